//! The characters that brackets hold: `[a-z_]`, `[a, b, c]` or `['a', 'b']`.

const MOST_LETTERS: usize = 1000;
const OPENING_QUOTES: [char; 5] = ['\'', '"', '`', '‘', '“'];
const CLOSING_QUOTES: [char; 5] = ['\'', '"', '`', '’', '”'];

/// A character, and whether it was escaped.
type Written = (char, bool);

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

/// The error is a cause and its remedy.
pub fn class_letters(written: &[Written]) -> Result<String, (String, &'static str)> {
    if let [('^', false), _, ..] = written {
        let help = r"list the characters that may occur; `\^` is a caret";
        return Err(("an alphabet cannot be given by what it leaves out".into(), help));
    }
    let is_quoted_range = |run: &[Written]| {
        matches!(run, [(close, false), ('-', false), (open, false)]
            if CLOSING_QUOTES.contains(close) && OPENING_QUOTES.contains(open))
    };
    if written.windows(3).any(is_quoted_range) {
        return Err(("a range takes no quotes".into(), "write it as in `[a-z]`"));
    }
    let items = Vec::from_iter(written.split(|&one| one == (',', false)));
    let is_spaced = |item: &&[Written]| matches!(item, [(' ', false), _, ..]);
    // No alphabet needs its comma twice, and `[a-z, ]` ends with its space.
    let is_list = items.len() > 2 || items[1..].iter().any(is_spaced);
    let letters = if is_list {
        let items: Option<Vec<_>> = items.into_iter().map(list_item).collect();
        let help = r"list single characters, as in `[a, b]`, or words, as in `{add, del}`; `\,` is a comma";
        let items = items.ok_or(("these commas may or may not be in the alphabet".into(), help))?;
        expanded(&items.concat())
    } else {
        expanded(written)
    };
    letters.ok_or_else(|| {
        let help = r"write ranges upwards, as in `[a-z]`; `\-` is a dash";
        (format!("brackets must list from 1 to {MOST_LETTERS} characters"), help)
    })
}

/// One character or one range, without its spaces and quotes.
fn list_item(mut item: &[Written]) -> Option<Vec<Written>> {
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

fn expanded(mut written: &[Written]) -> Option<String> {
    let mut letters = String::new();
    while let [(first, _), rest @ ..] = written {
        let (last, rest) = match rest {
            [('-', false), (last, _), rest @ ..] => (last, rest),
            _ => (first, rest),
        };
        letters.extend((*first..=*last).take(MOST_LETTERS + 1));
        if first > last || letters.chars().count() > MOST_LETTERS {
            return None;
        }
        written = rest;
    }
    Some(letters).filter(|letters| !letters.is_empty())
}
