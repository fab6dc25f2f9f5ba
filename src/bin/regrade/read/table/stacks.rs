//! Notices a second profile below the first, with no gap or header between them.

use super::cells::{is_number, is_year, starts_like_number};
use super::layout::TableLayout;
use super::line_kinds::LineSorter;
use super::records::Record;
use crate::read::names;
use crate::read::number::{self, DecimalMark};
use crate::read::options::Options;
use crate::read::series::MarkHint;

/// A column with no telling name gives positions only if it rose for this many rows. Other
/// numbers, such as a second row of heights, rise for a few by chance.
const LEAST_RISE: usize = 3;

/// Watches the rows go by, for a position that starts again or a profile's name that changes.
pub struct StackWatch<'a> {
    first: &'a Record,
    mark: DecimalMark,
    /// The column that says how far along a row is: a distance, a number or a date.
    position: Option<usize>,
    is_distance: bool,
    is_unnamed: bool,
    /// The column that says which profile a row is in.
    group: Option<usize>,
    is_group_named: bool,
    /// How many times the position has moved on.
    steps: usize,
    last: Option<f64>,
    /// Once another profile has begun: whether its group told it apart.
    other: Option<bool>,
}

impl<'a> StackWatch<'a> {
    pub fn new(sorter: &LineSorter<'a>, options: &Options) -> Option<Self> {
        let LineSorter { layout: TableLayout { columns, opening, mark_hint, .. }, height, .. } =
            *sorter;
        let mark = if let MarkHint::Uses(mark) = mark_hint { *mark } else { DecimalMark::Point };
        let [first, second, ..] = &opening[..] else { return None };
        let others =
            || (0..columns.count()).filter(|&at| at != height && !first.cell(at).is_empty());
        let recurs = |at: usize| opening[1..].iter().any(|row| row.cell(at) == first.cell(at));
        let named_group = others().find(|&at| names::means_profile(columns.name(at)) && recurs(at));
        let moves = |at: usize| first.cell(at) != second.cell(at);
        let is_x = |at: usize| names::words(columns.name(at)) == ["x"];
        let is_distance = |at: usize| names::surely_means_distance(columns.name(at));
        // The hours start again each day, so a year or a date to their left is the position.
        let is_date = |at: usize| is_year(first.cell(at)) || !is_number(first.cell(at));
        let is_key = |at: usize| {
            at < height && (columns.name(at).is_empty() || names::means_key(columns.name(at)))
        };
        let numbered =
            || others().filter(|&at| starts_like_number(first.cell(at)) && Some(at) != named_group);
        let position = numbered()
            .find(|&at| {
                is_distance(at)
                    || (moves(at) && (is_x(at) || names::means_distance(columns.name(at))))
            })
            .or_else(|| numbered().find(|&at| is_key(at) && (moves(at) || is_date(at))));
        Some(Self {
            first,
            mark: options.decimal_mark.unwrap_or(mark),
            position,
            is_distance: position.is_some_and(is_distance),
            is_unnamed: position.is_some_and(|at| is_x(at) || columns.name(at).is_empty()),
            group: named_group.or_else(|| others().find(|&at| Some(at) < position && !moves(at))),
            is_group_named: named_group.is_some(),
            steps: 0,
            last: None,
            other: None,
        })
    }

    /// Whether this row, the next, may be in another profile than the first.
    pub fn is_in_other(&mut self, row: &Record) -> bool {
        let first = self.first;
        let is_regrouped = self.group.is_some_and(|at| row.cell(at) != first.cell(at));
        if let Some(is_by_group) = self.other {
            return is_regrouped || !is_by_group;
        }
        let is_regrouped = is_regrouped && self.group.is_some_and(|at| !row.cell(at).is_empty());
        let is_other = match self.position {
            Some(at) => self.starts_again(first.cell(at), row.cell(at), is_regrouped),
            None => is_regrouped && self.is_group_named,
        };
        self.other = is_other.then_some(is_regrouped);
        is_other
    }

    fn starts_again(&mut self, first: &str, now: &str, is_regrouped: bool) -> bool {
        let least_steps = if self.is_unnamed && !is_regrouped { LEAST_RISE - 1 } else { 1 };
        if now == first && (self.steps >= least_steps || (is_regrouped && self.is_group_named)) {
            return true;
        }
        let value = self.value(now);
        let (Some(start), Some(last), Some(now)) = (self.value(first), self.last, value) else {
            (self.last, self.steps) = (value.or(self.last), self.steps + usize::from(now != first));
            return false;
        };
        self.last = value;
        if (now - last) * (last - start) >= 0.0 {
            self.steps += usize::from(now != last);
            return false;
        }
        let is_leap_back =
            self.is_unnamed && self.steps >= LEAST_RISE && start < last && now - start < last - now;
        // A column that wanders back for no reason holds no positions.
        self.position = None;
        self.is_distance || is_regrouped || is_leap_back
    }

    fn value(&self, cell: &str) -> Option<f64> {
        let parse = |mark| number::parse(cell, mark, 6).ok();
        let value = parse(self.mark).or_else(|| parse(number::only_mark(cell)?))?.value;
        Some(value.units as i64 as f64 / 10i64.pow(value.places) as f64)
    }
}
