//! Lists as pasted from code or a statement: `heights = [5, 2, 3];` and its relatives.
//!
//! The text comes in and a profile goes out. `wrapping.rs` strips what surrounds the numbers, and
//! this file splits them, refusing commas that may be part of a number or of a table.

mod wrapping;

use super::collector::Collector;
use super::number::{self, DecimalMark};
use super::options::{Format, Options};
use super::rules;
use super::series::MarkHint;
use super::span::span_of;
use crate::model::failure::{Excerpt, Failure, Notes, Result, quoted};
use crate::model::profile::Profile;
use wrapping::{Flawed, unwrap};
pub use wrapping::{MOST_NESTING, content, is_code, opens_with_bracket, too_deep};

const HELP: &str = "for a table, pass --column; for decimal commas or thousands, --decimal-mark; \
    if every number is a height, --format list";

pub fn read(text: &str, options: &Options, notes: &mut Notes) -> Result<Profile> {
    let at = |part: &str| Excerpt::within(text, 1, span_of(part, text));
    let content = content(text);
    if content.is_empty() {
        return Err(rules::empty_input());
    }
    let locate = |(failure, part): Flawed<'_>| failure.at(at(part));
    let (body, is_bracketed) = unwrap(content).map_err(locate)?;
    let commas_join = options.decimal_mark.is_some() && is_spaced(body);
    if options.format != Some(Format::List) && !commas_join {
        check_separators(body, is_bracketed).map_err(locate)?;
    }
    // Code and commas mean decimal points. A bare column may have come from any spreadsheet.
    let is_column = !is_bracketed && !body.contains([',', ' ']);
    let decimal_mark = options.decimal_mark.or((!is_column).then_some(DecimalMark::Point));
    let options = Options { decimal_mark, ..options.clone() };
    let mut collector = Collector::new(&options, MarkHint::Nothing, "item");
    for (ListItem { text, .. }, position) in items(body, commas_join).zip(1..) {
        collector.push(position, (unquote(text), &|| at(text)), None)?;
    }
    collector.finish(None, notes)
}

/// Whether it is in brackets, or one line such as `1,200, 1,300`, and so no table.
pub fn is_surely_list(content: &str) -> bool {
    let first = items(content, true).next().map_or("", |item| item.text);
    let is_bare = content.contains(", ")
        && !content.contains(['\n', '\r', ';', '\t', '"'])
        && number::is_number(first);
    is_bare || opens_with_bracket(content)
}

fn unquote(item: &str) -> &str {
    let within = |quote: char| item.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(item)
}

/// Whether text with no count can take the contest reader, which streams.
pub fn has_only_integers(head: &str, options: &Options) -> bool {
    !options.skip_missing
        && options.no_data_marks().next().is_none()
        && !head.contains(['.', ',', 'e', 'E'])
}

#[derive(Clone, Copy)]
struct ListItem<'a> {
    text: &'a str,
    /// The whitespace and comma, if any, that follow it.
    gap: &'a str,
}

/// Two commas with nothing between give an empty item. A final comma does not. If `commas_join`,
/// one before a digit is part of the number.
fn items(mut rest: &str, commas_join: bool) -> impl Iterator<Item = ListItem<'_>> {
    std::iter::from_fn(move || {
        let end = item_end(rest, commas_join).unwrap_or(rest.len());
        let (text, tail) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        rest = tail.trim_start();
        rest = rest.strip_prefix(',').map_or(rest, str::trim_start);
        Some(ListItem { text, gap: &tail[..tail.len() - rest.len()] })
    })
}

fn item_end(text: &str, commas_join: bool) -> Option<usize> {
    if !commas_join {
        return text.find(|c: char| c == ',' || c.is_whitespace());
    }
    let breaks = text.match_indices(|c: char| c == ',' || c.is_ascii_whitespace());
    breaks.map(|(at, _)| at).find(|&at| !matches!(text.as_bytes()[at..], [b',', b'0'..=b'9', ..]))
}

/// Each item with the next.
fn pairs(body: &str) -> impl Iterator<Item = (ListItem<'_>, ListItem<'_>)> {
    items(body, false)
        .scan(None, |before, item| Some(before.replace(item).zip(Some(item))))
        .flatten()
}

/// A long list that was merely wrapped has line breaks after its commas, and no other spacing.
fn is_spaced(body: &str) -> bool {
    let is_wrap = |gap: &str| gap.starts_with(",\n") || gap.starts_with(",\r");
    pairs(body).any(|(left, _)| left.gap.contains([' ', '\t', '\n', '\r']) && !is_wrap(left.gap))
}

/// Refuses separators that may be part of a number, or the line ends of a table.
fn check_separators(body: &str, is_bracketed: bool) -> Result<(), Flawed<'_>> {
    let has_commas = pairs(body).any(|(left, _)| left.gap.contains(','));
    if has_commas && let Some((_, right)) = pairs(body).find(|(left, _)| !left.gap.contains(',')) {
        let cause = "commas separate some of these numbers but not others, so this may be a table";
        return Err((Failure::new(cause, HELP), right.text));
    }
    check_commas_separate(body, is_bracketed)?;
    if !is_bracketed && is_table_with_final_commas(body) {
        let cause = "each line has the same few values and a final comma, so this may be a table";
        return Err((Failure::new(cause, HELP), &body[..0]));
    }
    Ok(())
}

/// Where spaces set other numbers apart, `1,200` may be one number.
pub fn check_commas_separate(body: &str, is_bracketed: bool) -> Result<(), Flawed<'_>> {
    for (left, right) in is_spaced(body).then(|| pairs(body)).into_iter().flatten() {
        let both = &body[span_of(left.text, body).start..span_of(right.text, body).end];
        let is_tight = left.gap == "," || !left.gap.contains(|c: char| c.is_ascii());
        let could_be_one = || {
            number::fits_mark(both, DecimalMark::Point)
                || (!is_bracketed && number::fits_mark(both, DecimalMark::Comma))
        };
        if is_tight && could_be_one() {
            let cause = format!("{} could be one number or two", quoted(both));
            return Err((Failure::new(cause, HELP), both));
        }
    }
    // `1,234` and `1,000,000` may be one number too. `100,200,300` is no likely row of one height.
    let is_likely = || body.matches(',').count() == 1 || body.contains(",0");
    if !is_bracketed && is_likely() && number::fits_mark(body, DecimalMark::Point) {
        let cause = format!("{} could be one number or several", quoted(body));
        let help = "for several, pass --format list; for one, --decimal-mark point or --decimal-mark comma";
        return Err((Failure::new(cause, help), body));
    }
    Ok(())
}

fn is_table_with_final_commas(body: &str) -> bool {
    if !body.ends_with(',') {
        return false;
    }
    let mut widths = body
        .split(['\n', '\r'])
        .map(|line| items(line.trim(), false).count())
        .filter(|&width| width > 0);
    let (first, second) = (widths.next(), widths.next());
    first > Some(1) && first == second && widths.all(|width| Some(width) == first)
}
