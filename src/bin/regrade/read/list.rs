//! Lists as pasted from code or a statement: `heights = [5, 2, 3];` and its relatives.

use super::number::{self, Mark};
use super::rules::{self, Rules};
use super::series::{Collector, Habit};
use super::{Format, Notes, Options, span_of};
use crate::decimal::Row;
use crate::failure::{Excerpt, Failure, Result, quoted};

pub const MOST_NESTING: usize = 64;
const BRACKETS: [(char, char); 3] = [('[', ']'), ('{', '}'), ('(', ')')];

pub fn read(text: &str, options: &Options, rules: &Rules, notes: &mut Notes) -> Result<Row> {
    let at = |part: &str| Excerpt::within(text, 1, span_of(part, text));
    let content = content(text);
    if content.is_empty() {
        return Err(rules::empty_input());
    }
    let (body, is_bracketed) = unwrap(content).map_err(|(failure, part)| failure.at(at(part)))?;
    if options.format != Some(Format::List) {
        check_separators(body, is_bracketed).map_err(|(failure, part)| failure.at(at(part)))?;
        if !is_bracketed {
            check_not_one_number(body, notes).map_err(|failure| failure.at(at(body)))?;
        }
    }
    let mut collector = Collector::new(options, rules, Some(Mark::Point), Habit::Unknown, "item");
    for (Item { text, .. }, position) in items(body).zip(1..) {
        collector.push(position, (unquote(text), &|| at(text)), None)?;
    }
    Ok(collector.finish(notes)?.heights)
}

fn unquote(item: &str) -> &str {
    ['"', '\'']
        .iter()
        .find_map(|&quote| item.strip_prefix(quote)?.strip_suffix(quote))
        .unwrap_or(item)
}

/// The text without the comment lines and code fences around it.
pub fn content(text: &str) -> &str {
    let is_aside = |line: &str| ["//", "# ", "```"].iter().any(|start| line.starts_with(start));
    let mut text = text.trim();
    while is_aside(text) {
        text = text
            .split_once(['\n', '\r'])
            .map_or(&text[text.len()..], |(_, rest)| rest.trim_start());
    }
    while let Some((rest, _)) =
        text.rsplit_once(['\n', '\r']).filter(|(_, line)| is_aside(line.trim_start()))
    {
        text = rest.trim_end();
    }
    text
}

/// Whether it starts as `[5` or `name = {5`, and so is a list whatever its file is called.
pub fn opens_with_bracket(content: &str) -> bool {
    let is_assignment = |(name, _): &(&str, &str)| !name.contains([',', ';', '\n', '\r']);
    let value = content
        .split_once('=')
        .filter(is_assignment)
        .map_or(content, |(_, value)| value.trim_start());
    let inside = value.strip_prefix(['[', '{']).unwrap_or_default().trim_start();
    number::split_sign(inside).1.starts_with(|c: char| c.is_ascii_digit())
}

/// Whether text with no count can take the contest reader, which streams.
pub fn has_only_integers(head: &str, options: &Options) -> bool {
    !options.skip_missing && !head.contains(['.', ',', 'e', 'E'])
}

/// A failure, and the part of the text that it is about.
type Flawed<'a> = (Failure, &'a str);

fn starts_as_name(text: &str) -> bool {
    text.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$')
}

/// What follows `name =` or `name <-`. In `n = 3, a = [1, 2, 3]` that is the part in brackets.
fn assigned_value(text: &str) -> &str {
    let assignment = text.split_once('=').or_else(|| text.split_once("<-"));
    let is_name = |name: &str| starts_as_name(name) && !name.contains(['\n', '\r']);
    let Some((_, value)) = assignment.filter(|(name, _)| is_name(name)) else { return text };
    let (before, _) = value.split_once(['[', '{', '(']).unwrap_or_default();
    let is_assigned_again = before.trim_end().ends_with('=');
    value[if is_assigned_again { before.len() } else { 0 }..].trim_start()
}

/// Strips `name =`, calls such as `np.array(...)`, brackets and a final semicolon.
fn unwrap(content: &str) -> Result<(&str, bool), Flawed<'_>> {
    let mut text = assigned_value(content.trim_end_matches(';').trim_end());
    for depth in 0..=MOST_NESTING {
        let is_name_part = |c: char| c.is_alphanumeric() || "_.:!<> ".contains(c);
        let call = if starts_as_name(text) { text.trim_start_matches(is_name_part) } else { text };
        let call = call
            .strip_prefix("[]")
            .map(str::trim_start)
            .filter(|rest| rest.starts_with('{'))
            .unwrap_or(call);
        let Some(&(open, close)) = BRACKETS.iter().find(|pair| call.starts_with(pair.0)) else {
            return Ok((text, depth > 0));
        };
        text = call[1..].strip_suffix(close).map(str::trim).ok_or_else(|| {
            let cause = format!("the list opens with `{open}` but does not end with `{close}`");
            (
                Failure::new(
                    cause,
                    "give one whole list and nothing after it; it may be cut short",
                ),
                &call[..1],
            )
        })?;
        if text.starts_with(['[', '{', '('])
            && text[1..].trim_end_matches([']', '}', ')']).contains([']', '}', ')'])
        {
            let help = "give one flat list; for JSON rows, pick a value from each with --column";
            return Err((Failure::new("this is several lists, not one", help), &text[..1]));
        }
    }
    Err((too_deep(), &content[..0]))
}

pub fn too_deep() -> Failure {
    Failure::new(format!("brackets nest more than {MOST_NESTING} deep"), "give one flat list")
}

#[derive(Clone, Copy)]
struct Item<'a> {
    text: &'a str,
    /// The whitespace and comma, if any, that follow it.
    gap: &'a str,
}

/// Two commas with nothing between give an empty item. A final comma does not.
fn items(mut rest: &str) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let end = rest.find(|c: char| c == ',' || c.is_whitespace()).unwrap_or(rest.len());
        let (text, tail) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        rest = tail.trim_start();
        rest = rest.strip_prefix(',').map_or(rest, str::trim_start);
        Some(Item { text, gap: &tail[..tail.len() - rest.len()] })
    })
}

/// Refuses separators that may be part of a number, or the line ends of a table.
fn check_separators(body: &str, is_bracketed: bool) -> Result<(), Flawed<'_>> {
    let help = "if commas and spaces all separate heights, pass --format list; \
        for a table, --column; for decimal commas or thousands, --decimal-mark";
    let pairs = || {
        items(body).scan(None, |before, item| Some(before.replace(item).zip(Some(item)))).flatten()
    };
    let has_commas = pairs().any(|(left, _)| left.gap.contains(','));
    // A long list that was merely wrapped has line breaks after its commas, and no other spacing.
    let is_wrap = |gap: &str| gap.starts_with(",\n") || gap.starts_with(",\r");
    let is_spaced =
        pairs().any(|(left, _)| left.gap.contains([' ', '\t', '\n', '\r']) && !is_wrap(left.gap));
    if let Some((_, right)) = pairs().find(|(left, _)| has_commas && !left.gap.contains(',')) {
        let cause = "commas separate some of these numbers but not others, so this may be a table";
        return Err((Failure::new(cause, help), right.text));
    }
    for (left, right) in pairs().filter(|_| is_spaced) {
        let both = &body[span_of(left.text, body).start..span_of(right.text, body).end];
        let is_tight = left.gap == "," || !left.gap.contains(|c: char| c.is_ascii());
        let could_be_one = || {
            number::is_number(both, Mark::Point)
                || (!is_bracketed && number::is_number(both, Mark::Comma))
        };
        if is_tight && could_be_one() {
            return Err((
                Failure::new(format!("{} could be one number or two", quoted(both)), help),
                both,
            ));
        }
    }
    if !is_bracketed && is_table_with_final_commas(body) {
        let cause = "each line has the same few values and a final comma, so this may be a table";
        return Err((Failure::new(cause, help), &body[..0]));
    }
    Ok(())
}

fn is_table_with_final_commas(body: &str) -> bool {
    let mut widths =
        body.split(['\n', '\r']).map(|line| items(line.trim()).count()).filter(|&width| width > 0);
    let (first, second) = (widths.next(), widths.next());
    body.ends_with(',')
        && first > Some(1)
        && first == second
        && widths.all(|width| Some(width) == first)
}

/// `1,234` on its own may be one number. So may `100,200,300`, but hardly ever is.
pub fn check_not_one_number(text: &str, notes: &mut Notes) -> Result<()> {
    if !text.contains(',') || !number::is_number(text, Mark::Point) {
        return Ok(());
    }
    if text.matches(',').count() > 1 && !text.contains(",0") {
        notes.push(format!("read the commas in {} as separators, not as thousands", quoted(text)));
        return Ok(());
    }
    Err(Failure::new(
        format!("{} could be one number or several", quoted(text)),
        "for several, pass --format list; for one, --decimal-mark point or --decimal-mark comma",
    ))
}
