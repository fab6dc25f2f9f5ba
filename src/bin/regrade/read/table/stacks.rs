//! Notices a second profile below the first, with no gap or header between them.

use super::cells::is_year;
use super::line_kinds::LineSorter;
use super::records::Record;
use super::summaries::is_in_calendar;
use crate::read::names;
use crate::read::number::{self, DecimalMark, is_number, starts_like_number};
use crate::read::options::Options;
use crate::read::series::MarkHint;

/// A column with no name gives positions only once it has moved on this many times. Other numbers,
/// such as a second row of heights, rise for a step or two by chance.
const LEAST_STEPS: usize = 3;

/// How sure a column's name makes it that the column says how far along a row is.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Certainty {
    /// Only a new group shows that it starts again.
    Unknown,
    Unnamed,
    /// It numbers or dates the rows, so its first value should not come again.
    Key,
    /// It may not go back at all.
    Distance,
}

/// Watches the rows go by, for a position that starts again or a profile's name that changes.
pub struct StackWatch<'a> {
    first: &'a Record,
    mark: DecimalMark,
    position: Option<(usize, Certainty)>,
    /// The column that says which profile a row is in, and whether its name says so.
    group: Option<(usize, bool)>,
    steps: usize,
    /// The first position and the latest, if they are numbers.
    ends: Option<(f64, f64)>,
    /// Once another profile has begun: whether its group told it apart.
    other: Option<bool>,
}

impl<'a> StackWatch<'a> {
    pub fn new(sorter: &LineSorter<'a>, options: &Options) -> Option<Self> {
        let LineSorter { layout, height, .. } = *sorter;
        let [first, rest @ ..] = &layout.opening[..] else { return None };
        let name = |at: usize| layout.columns.name(at);
        let is_used = |&at: &usize| at != height && !first.cell(at).is_empty();
        let others = || (0..layout.columns.count()).filter(is_used);
        let recurs = |at: usize| rest.iter().any(|row| row.cell(at) == first.cell(at));
        let moves = |at: usize| first.cell(at) != rest[0].cell(at);
        let named_group = others().find(|&at| names::means_profile(name(at)) && recurs(at));
        let certainty = |at: usize| match (name(at), first.cell(at)) {
            (name, _) if names::surely_means_distance(name) => Some(Certainty::Distance),
            (name, _) if moves(at) && names::words(name) == ["x"] => Some(Certainty::Unnamed),
            (name, _) if moves(at) && names::means_distance(name) => Some(Certainty::Key),
            _ => None,
        };
        // The hours start again each day, so the leftmost year, month or date is the position.
        let by_place = |at: usize| match (name(at), first.cell(at)) {
            (_, cell) if is_year(cell) || is_in_calendar(cell) => Some(Certainty::Key),
            (_, cell) if starts_like_number(cell) && !is_number(cell) => Some(Certainty::Key),
            (_, cell) if !moves(at) || !is_number(cell) => None,
            ("", _) => Some(Certainty::Unnamed),
            (name, _) if names::means_key(name) => Some(Certainty::Key),
            _ => Some(Certainty::Unknown),
        };
        let free = || others().filter(|&at| Some(at) != named_group);
        let position = (free().find_map(|at| Some((at, certainty(at)?)))).or_else(|| {
            free().take_while(|&at| at < height).find_map(|at| Some((at, by_place(at)?)))
        });
        let left_group = || others().find(|&at| position.is_some_and(|it| at < it.0) && !moves(at));
        let group = named_group.or_else(left_group).map(|at| (at, named_group.is_some()));
        let is_comma = layout.mark_hint == MarkHint::Uses(DecimalMark::Comma);
        let mark = if is_comma { DecimalMark::Comma } else { DecimalMark::Point };
        let mark = options.decimal_mark.unwrap_or(mark);
        Some(Self { first, mark, position, group, steps: 0, ends: None, other: None })
    }

    /// Whether this row, the next, may be in another profile than the first.
    pub fn is_in_other(&mut self, row: &Record) -> bool {
        let changed = self.group.filter(|&(at, _)| row.cell(at) != self.first.cell(at));
        if let Some(is_by_group) = self.other {
            return changed.is_some() || !is_by_group;
        }
        let changed = changed.filter(|&(at, _)| !row.cell(at).is_empty());
        let is_other = match self.position {
            Some((at, certainty)) => {
                self.starts_again(row.cell(at), at, certainty, changed.is_some())
            }
            None => changed.is_some_and(|(_, is_named)| is_named),
        };
        self.other = is_other.then_some(changed.is_some());
        is_other
    }

    fn starts_again(&mut self, cell: &str, at: usize, certainty: Certainty, is_new: bool) -> bool {
        let is_trusted = |steps| certainty == Certainty::Unnamed && self.steps >= steps;
        if cell == self.first.cell(at) && (is_new || self.steps > 0) {
            let is_key = certainty >= Certainty::Key;
            return is_new || is_key || is_trusted(LEAST_STEPS - 1);
        }
        let parse = |mark| number::parse(cell, mark, 6).ok();
        let number = parse(self.mark).or_else(|| parse(number::only_mark(cell)?));
        let now = number.map(|it| it.value.units as i64 as f64 / 10i64.pow(it.value.places) as f64);
        if let Some(((start, last), now)) = self.ends.zip(now)
            && (now - last) * (last - start) < 0.0
        {
            // A column that wanders back for no reason holds no positions.
            self.position = None;
            let is_leap = is_trusted(LEAST_STEPS) && start < last && now - start < last - now;
            return certainty == Certainty::Distance || is_new || is_leap;
        }
        self.ends = now.map(|now| (self.ends.map_or(now, |ends| ends.0), now)).or(self.ends);
        // In a column of numbers, a missing value is no step.
        let is_position = now.is_some() || certainty != Certainty::Unnamed;
        self.steps += usize::from(is_position && cell != self.first.cell(at));
        false
    }
}
