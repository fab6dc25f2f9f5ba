//! JSON: an array of numbers or of records, or an object that holds one. The text comes in and
//! a profile goes out. Read `fields.rs` first: it finds the columns, and `document.rs` walks the text.
//!
//! Values stay as raw text, so numbers are read exactly and errors can point at them. The table
//! reader decides which items are data.

mod document;
mod fields;

use std::collections::BTreeSet;

use super::columns::Columns;
use super::limits::{self, MOST_VALUES};
use super::line_ranges::END;
use super::number::{self, DecimalMark};
use super::options::Options;
use super::series::MarkHint;
use super::table;
use crate::model::decimal::Row;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::profile::Profile;
use document::{JsonDocument, unquote};
use fields::{JsonTable, cells};

/// A label or a position is looked for among this many fields. Each costs a search of every record.
const MOST_WATCHED: usize = 8;

/// Whether `text` begins as JSON does. The list reader takes `[5, 2` too, and more forgivingly.
pub fn opens(text: &str, options: &Options) -> bool {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    let is_json = match (marks.next(), marks.next()) {
        (Some('{'), Some('"')) | (Some('['), Some('{' | '[' | '"')) => true,
        (Some('['), Some('-' | '0'..='9')) => options.asks_for_table(),
        _ => false,
    };
    is_json && (options.rows.is_none() || !is_above_table(text))
}

/// Whether the first line is closed off, as a title is, and other text than a record follows it.
fn is_above_table(text: &str) -> bool {
    text.split_once(['\n', '\r']).is_some_and(|(first, rest)| {
        first.matches(['[', '{']).count() <= first.matches([']', '}']).count()
            && !rest.trim_start().starts_with('{')
    })
}

pub fn read(text: String, options: &Options, notes: &mut Notes) -> Result<Profile> {
    let document = JsonDocument::new(text);
    let JsonTable { columns, fields, .. } = JsonTable::of(&document)?;
    match &fields[..] {
        [] => {
            let help = "give an array, or an object that holds one";
            return Err(Failure::new("this JSON holds no array of numbers", help));
        }
        [only] if only.length == 0 => return Ok(Row::default().into()),
        _ => {}
    }
    let (height, distance) = columns.choose(options, notes)?;
    let (heights, distances) = (&fields[height], distance.map(|at| &fields[at]));
    if heights.length > MOST_VALUES {
        return Err(limits::too_many_values());
    }
    if distances.is_some_and(|distances| distances.length != heights.length) {
        let cause = "the arrays of distances and heights differ in length";
        return Err(Failure::new(cause, "give a height for each distance"));
    }

    let mut ends =
        options.rows.iter().flat_map(|rows| &rows.0).flat_map(|it| [*it.start(), *it.end()]);
    if ends.any(|end| end != END && end > heights.length as u64) {
        let cause = format!("--rows runs past the last item, which is item {}", heights.length);
        return Err(Failure::new(cause, "in JSON, --rows counts items and not lines"));
    }
    if heights.length == 0 {
        return Ok(Row::default().into());
    }

    // JSON's own numbers have points. Only those in strings may be written another way.
    let first = cells(&[heights]).find(|value| !number::is_missing(unquote(value)));
    let is_quoted = first.is_some_and(|value| value.starts_with('"'));
    let hint = if is_quoted { MarkHint::Nothing } else { MarkHint::Uses(DecimalMark::Point) };

    let beside = (0..fields.len()).filter(|&at| fields[at].length == heights.length);
    let kept = BTreeSet::from_iter(beside.take(MOST_WATCHED).chain([height]).chain(distance));
    let place = |column| kept.range(..column).count();
    let watched = Vec::from_iter(kept.iter().map(|&at| &fields[at]));
    let columns = Columns {
        names: kept.iter().map(|&at| columns.name(at).into()).collect(),
        contents: kept.iter().map(|&at| columns.contents[at]).collect(),
    };
    let locate = |item: u64, at: usize| {
        document.at(cells(&watched[at..=at]).nth(item as usize - 1).unwrap_or(&document.text))
    };
    let read = (place(height), distance.map(place));
    table::read_items(cells(&watched).map(unquote), locate, columns, read, hint, options, notes)
}
