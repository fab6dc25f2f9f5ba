//! Gathers the cells of a list or table into a profile, and deals with the missing ones.

use std::borrow::Cow;

use super::limits::{self, MOST_VALUES};
use super::no_data;
use super::number::{self, DecimalMark};
use super::options::Options;
use super::rules::{self, RowRules};
use super::series::{MarkHint, NumberSeries};
use crate::model::decimal::Row;
use crate::model::failure::{Excerpt, Failure, Notes, Result};
use crate::model::length::LengthUnit;
use crate::model::profile::Profile;
use crate::model::text::counted;

/// A cell's text, and a way to point at it.
pub type Cell<'a> = (&'a str, &'a dyn Fn() -> Excerpt);

/// Gathers heights, and distances if there are any.
pub struct Collector<'a> {
    pub options: &'a Options,
    pub heights: NumberSeries<'a>,
    distances: NumberSeries<'a>,
    /// The row number of each distance, for when they turn out to be out of order.
    rows: Vec<u32>,
    /// What the input calls its entries: rows or items.
    entry: &'static str,
    skipped: Vec<u32>,
    /// Whether a distance is written as `1+500`.
    has_stations: bool,
}

impl<'a> Collector<'a> {
    pub fn new(options: &'a Options, hint: MarkHint, entry: &'static str) -> Self {
        const ANY: &RowRules = &RowRules { no_negatives: false, limits: None };
        let [heights, distances] =
            [&options.rules, ANY].map(|rules| NumberSeries::new(options, hint, rules));
        let (rows, skipped) = (Vec::new(), Vec::new());
        Self { options, heights, distances, rows, entry, skipped, has_stations: false }
    }

    pub fn push(&mut self, row: u64, height: Cell<'_>, distance: Option<Cell<'_>>) -> Result<()> {
        let position = self.heights.count() + self.skipped.len();
        if position == MOST_VALUES {
            return Err(limits::too_many_values());
        }
        let is_marked = self.options.no_data_marks().any(|mark| is_same_value(height.0, mark));
        let missing =
            [Some(height), distance].into_iter().flatten().find(|cell| number::is_missing(cell.0));
        if let Some((_, excerpt)) = missing.or(is_marked.then_some(height)) {
            self.skipped.push(position as u32);
            if self.options.skip_missing || is_marked {
                return Ok(());
            }
            let cause = format!("{} {row} has a missing value", self.entry);
            let help = "fill it in, or drop it with --skip-missing";
            return Err(Failure::new(cause, help).at(excerpt()));
        }

        self.heights.push(height.0, height.1)?;
        if let Some((text, excerpt)) = distance {
            let plain = without_station_plus(text);
            self.has_stations |= plain.len() < text.len();
            self.distances.push(&plain, excerpt)?;
            self.rows.push(row.try_into().unwrap_or(u32::MAX));
        }
        Ok(())
    }

    /// `names` are the headers over the distances and the heights. A plain list has no columns.
    pub fn finish(self, names: Option<[&str; 2]>, notes: &mut Notes) -> Result<Profile> {
        let (mut heights, mut distances) = (self.heights.finish()?, self.distances.finish()?);
        for (at, row) in [&mut distances.row, &mut heights.row].into_iter().enumerate() {
            row.name = names.map(|names| names[at].to_owned()).filter(|name| !name.is_empty());
            let told = self.options.units.map(|units| units[at]);
            if let Some(unit) = told.filter(|_| told != LengthUnit::of(row)) {
                let name = row.name.as_deref().unwrap_or(["distance", "height"][at]);
                row.name = Some(format!("{name} ({})", unit.symbol));
            }
        }
        // Under a header that says km, `1+500` is one kilometre and 500 metres.
        if self.has_stations && LengthUnit::of(&distances.row) == "km".parse().ok() {
            distances.row.places += 3;
        }
        if !self.skipped.is_empty() && heights.row.units.is_empty() {
            return Err(Failure::new("every value is missing", "check the file, or --column"));
        }
        if self.options.looks_for_no_data() {
            no_data::check(&heights.row, names.is_some())?;
        }
        notes.extend(check_order(&distances.row, &self.rows, self.entry)?);
        if !self.skipped.is_empty() {
            notes.push(format!("skipped {}", counted(self.skipped.len(), "missing value")));
        }
        let rounded = heights.rounded + distances.rounded;
        notes.extend(rules::rounding_note(rounded, self.options.places()));
        Ok(Profile {
            heights: heights.row,
            distances: self.options.distance.as_ref().map(|_| distances.row),
            skipped: self.skipped,
        })
    }
}

/// Whether a cell is `mark`, as `-9999.00` is `-9999`.
fn is_same_value(cell: &str, mark: &str) -> bool {
    let values = |text| {
        [DecimalMark::Point, DecimalMark::Comma].map(|mark| number::parse(text, mark, 18).ok())
    };
    let wanted = values(mark).into_iter().flatten().next();
    cell.eq_ignore_ascii_case(mark) || (wanted.is_some() && values(cell).contains(&wanted))
}

/// Refuses distances that turn back or go nowhere, and gives a note on any that repeat.
fn check_order(at: &Row, rows: &[u32], entry: &str) -> Result<Option<String>> {
    let later = 1..at.units.len();
    if let Some(index) = later.clone().find(|&index| at.units[index] < at.units[index - 1]) {
        let (row, this, before) = (rows[index], at.get(index), at.get(index - 1));
        let cause = format!("distances must increase, but {entry} {row} has {this} after {before}");
        return Err(Failure::new(cause, "sort by distance, or give one profile at a time"));
    }
    let mut walls = later.filter(|&index| at.units[index] == at.units[index - 1]);
    let Some(first) = walls.next() else { return Ok(None) };
    if at.units.first() == at.units.last() {
        let cause = format!("distances must increase, but every one is {}", at.get(0));
        let help = "give --distance another column; --decimals keeps close ones apart";
        return Err(Failure::new(cause, help));
    }
    let count = counted(1 + walls.count(), "repeated distance");
    Ok(Some(format!("read {count} as a vertical wall, first at {entry} {}", rows[first])))
}

/// Surveyors write 150 as `1+50`, and 1500 as `1+500`.
fn without_station_plus(text: &str) -> Cow<'_, str> {
    let digits = |part: &str| part.bytes().take_while(u8::is_ascii_digit).count();
    let (before, after) = text.split_at(digits(text));
    let is_station = |rest: &&str| !before.is_empty() && matches!(digits(rest), 2 | 3);
    let rest = after.strip_prefix('+').filter(is_station);
    rest.map_or(text.into(), |rest| format!("{before}{rest}").into())
}
