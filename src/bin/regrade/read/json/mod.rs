//! JSON: an array of numbers or of records, or an object that holds one. The text comes in and
//! a profile goes out. Read `fields.rs` first: it finds the columns, and `document.rs` walks the text.
//!
//! Values stay as raw text, so numbers are read exactly and errors can point at them.

mod document;
mod fields;

use super::collector::Collector;
use super::limits::{self, MOST_VALUES};
use super::number::{self, DecimalMark};
use super::options::Options;
use super::series::MarkHint;
use crate::model::decimal::Row;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::profile::Profile;
use document::{JsonDocument, unquote};
use fields::JsonTable;

pub enum Opening {
    /// `[5, 2`, which the list reader takes too, and more forgivingly.
    Flat,
    Structured,
}

/// How `text` begins, if it begins as JSON does.
pub fn opening(text: &str) -> Option<Opening> {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next()?, marks.next()?) {
        ('{', '"') | ('[', '{' | '[' | '"') => Some(Opening::Structured),
        ('[', '-' | '0'..='9') => Some(Opening::Flat),
        _ => None,
    }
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
        return Err(Failure::new(
            "the arrays of distances and heights differ in length",
            "give a height for each distance",
        ));
    }

    // JSON's own numbers have points. Only those in strings may be written another way.
    let is_quoted = heights
        .values()
        .find(|value| !number::is_missing(unquote(value)))
        .is_some_and(|value| value.starts_with('"'));
    let hint = if is_quoted { MarkHint::Nothing } else { MarkHint::Uses(DecimalMark::Point) };
    let mut collector = Collector::new(options, hint, "item");
    let mut distances = distances.map(|field| field.values());
    for (height, item) in heights.values().zip(1..) {
        let distance = distances.as_mut().and_then(Iterator::next);
        let at_distance = || document.at(distance.unwrap_or(height));
        let distance = distance.map(|text| (unquote(text), &at_distance as _));
        collector.push(item, (unquote(height), &|| document.at(height)), distance)?;
    }
    collector.finish(Some(columns.names_of(height, distance)), notes)
}
