//! Characters that brackets hold as a list: `[a, b, c]` or `['a', 'b']`.

use crate::description::grammar::*;

const OPENING_QUOTES: [char; 5] = ['\'', '"', '`', '‘', '“'];
const CLOSING_QUOTES: [char; 5] = ['\'', '"', '`', '’', '”'];

/// The characters of a list such as `['a', ']']` at the start of `line`, and where it ends.
pub fn quoted_list(line: &str) -> Option<(String, usize)> {
    let (mut rest, mut letters) = (line.strip_prefix('[')?, String::new());
    while letters.chars().count() < MOST_LETTERS {
        let inside = rest.trim_start().strip_prefix(OPENING_QUOTES)?;
        let escaped = inside.strip_prefix('\\').filter(|after| {
            after.strip_prefix(['\\', '\'', '"']).is_some_and(|end| end.starts_with(CLOSING_QUOTES))
        });
        let mut inside = escaped.unwrap_or(inside).chars();
        letters.push(inside.next()?);
        rest = inside.as_str().strip_prefix(CLOSING_QUOTES)?.trim_start();
        if let Some(after) = rest.strip_prefix(']') {
            return Some((letters, line.len() - after.len()));
        }
        rest = rest.strip_prefix(',')?;
    }
    None
}

/// `written` without the commas, spaces and quotes of a list, if it is one.
pub fn unlisted(written: &[ClassEntry], span: &TextSpan) -> TextResult<Vec<ClassEntry>> {
    let is_quoted_range = |run: &[ClassEntry]| {
        matches!(run, [(close, false), ('-', false), (open, false)]
            if CLOSING_QUOTES.contains(close) && OPENING_QUOTES.contains(open))
    };
    if written.windows(3).any(is_quoted_range) {
        return refuse(span, "a range takes no quotes", "write it as in `[a-z]`");
    }
    let items = Vec::from_iter(written.split(|&one| one == (',', false)));
    let is_spaced = |item: &&[ClassEntry]| matches!(item, [(' ', false), _, ..]);
    // No alphabet needs its comma twice, and `[a-z, ]` ends with its space.
    let is_list = items.len() > 2 || items[1..].iter().any(is_spaced);
    if !is_list || matches!(written, [('^', false), ..]) {
        return Ok(written.to_vec());
    }
    let Some(items) = items.into_iter().map(list_item).collect::<Option<Vec<_>>>() else {
        let help = r"list single characters, as in `[a, b]`, or words, as in `{add, del}`; `\,` is a comma";
        return refuse(span, "these commas may or may not be in the alphabet", help);
    };
    Ok(items.concat())
}

/// One character or one range, without its spaces and quotes.
fn list_item(mut item: &[ClassEntry]) -> Option<Vec<ClassEntry>> {
    while let [(' ', false), rest @ ..] | [rest @ .., (' ', false)] = item {
        item = rest;
    }
    match *item {
        [('…', false)] => None,
        [(only, _)] => Some(vec![(only, true)]),
        [(open, false), (only, _), (close, false)]
            if OPENING_QUOTES.contains(&open) && CLOSING_QUOTES.contains(&close) =>
        {
            Some(vec![(only, true)])
        }
        [_, ('-', false), _] => Some(item.to_vec()),
        _ => None,
    }
}
