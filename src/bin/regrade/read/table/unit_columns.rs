//! Refuses a table whose column of units says that its rows are not all in one unit.

use super::layout::TableLayout;
use super::records::Record;
use crate::model::failure::{Failure, quoted};
use crate::model::length::LengthUnit;
use crate::read::names;
use crate::read::number::is_missing;

const UNIT_WORDS: &str = "unit units uom einheit unite unidad";

/// Each column that may give the unit of the numbers in use, and the first unit in it.
pub struct UnitColumns(Vec<(usize, Option<String>)>);

fn unit(cell: &str) -> Option<LengthUnit> {
    cell.trim_matches(['.', '(', ')', '[', ']']).parse().ok()
}

impl UnitColumns {
    pub fn new(layout: &TableLayout, used: [Option<usize>; 2]) -> Self {
        let TableLayout { columns, opening, .. } = layout;
        let words = |at| names::words(columns.name(at));
        let holds_units = |&at: &usize| {
            let cells = || opening.iter().map(|row| row.cell(at)).filter(|cell| !is_missing(cell));
            let is_named = || words(at).iter().any(|word| names::is_in(UNIT_WORDS, word));
            cells().find_map(unit).is_some() && (cells().all(|it| unit(it).is_some()) || is_named())
        };
        // `width_unit` is about the column `width`.
        let is_about =
            |at, other| words(other).starts_with(&[words(at).concat().replace("unit", "")]);
        let is_unused = |other: &usize| !used.contains(&Some(*other));
        let matters = |&at: &usize| !columns.numeric().filter(is_unused).any(|it| is_about(at, it));
        let found = (0..columns.count()).filter(holds_units).filter(matters);
        Self(found.map(|at| (at, None)).collect())
    }

    /// A refusal comes with the column that it is about.
    pub fn check(&mut self, row: &Record) -> Result<(), (Failure, usize)> {
        for (at, first) in self.0.iter_mut().filter(|(at, _)| !is_missing(row.cell(*at))) {
            let cell = row.cell(*at);
            let first = first.get_or_insert_with(|| cell.into());
            if cell != first && unit(cell) != unit(first) {
                let cause = format!("the unit changes from {} to {}", quoted(first), quoted(cell));
                let help = "convert the rows to one unit, or pick those in one with --rows; \
                    if this column is about something else, delete it";
                return Err((Failure::new(cause, help), *at));
            }
        }
        Ok(())
    }
}
