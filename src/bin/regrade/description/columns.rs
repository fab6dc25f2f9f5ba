//! An input filed by name, so that an expression can be worked out at any place in it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use super::{Description, Expr, NameId, SequenceId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cell<'a> {
    Integer(i128),
    /// With its length in characters.
    Text(&'a str, usize),
}

impl<'a> Cell<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::Text(text, text.chars().count())
    }
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    /// One of its names has none at that place.
    Absent,
    /// It overflows, or divides by zero.
    Undefined,
}

/// The position, from 0, in each sequence of a scope.
pub type Place = [usize];

/// All turns of a sequence are numbered through, across its occurrences. The whole input is turn 0.
pub struct Columns<'a> {
    description: &'a Description,
    /// For each name, its value in each turn of its innermost sequence.
    cells: Vec<Vec<Option<Cell<'a>>>>,
    /// For each sequence, its turns within each turn of the repeat around it.
    turns: Vec<Vec<Option<Range<usize>>>>,
    turns_so_far: Vec<usize>,
    /// The last value of each total, since a rule may ask for it at every value of a row.
    totals: RefCell<HashMap<*const Expr, Total>>,
}

struct Total {
    scope: Vec<SequenceId>,
    last: Option<(Vec<usize>, Result<i128, Gap>)>,
}

impl<'a> Columns<'a> {
    pub fn new(description: &'a Description) -> Self {
        let sequences = description.sequences.len();
        Self {
            description,
            cells: vec![Vec::new(); description.names.len()],
            turns: vec![Vec::new(); sequences],
            turns_so_far: vec![0; sequences],
            totals: RefCell::default(),
        }
    }

    pub fn set(&mut self, name: NameId, turn: usize, cell: Cell<'a>) {
        put(&mut self.cells[name.0], turn, cell);
    }

    /// Makes `sequence` occur in the turn `around`, or grow there, and gives its turns.
    pub fn occur(&mut self, sequence: SequenceId, around: usize, length: usize) -> Range<usize> {
        let known = self.turns[sequence.0].get(around).cloned().flatten();
        let start = known.map_or(self.turns_so_far[sequence.0], |turns| turns.start);
        self.turns_so_far[sequence.0] = start + length;
        put(&mut self.turns[sequence.0], around, start..start + length);
        start..start + length
    }

    fn turn(&self, scope: &[SequenceId], place: &Place) -> Option<usize> {
        scope.iter().zip(place.get(..scope.len())?).try_fold(0, |around, (sequence, &position)| {
            self.turns[sequence.0].get(around)?.clone()?.nth(position)
        })
    }

    /// The turns of the last sequence in `scope`, where `place` says which occurrence.
    fn occurrence(&self, scope: &[SequenceId], place: &Place) -> Option<Range<usize>> {
        let (sequence, outer) = scope.split_last()?;
        self.turns[sequence.0].get(self.turn(outer, place)?)?.clone()
    }

    pub fn cell(&self, name: NameId, place: &Place) -> Option<Cell<'a>> {
        *self.cells[name.0].get(self.turn(&self.description.names[name.0].within, place)?)?
    }

    /// The value of `name` at each position of its innermost sequence.
    pub fn row(&self, name: NameId, place: &Place) -> Option<Vec<Option<Cell<'a>>>> {
        let turns = self.occurrence(&self.description.names[name.0].within, place)?;
        Some(turns.map(|turn| self.cells[name.0].get(turn).copied().flatten()).collect())
    }

    /// Visits every place of `scope` that begins with `place`, until a visit fails.
    pub fn visit<E>(
        &self,
        scope: &[SequenceId],
        place: &mut Vec<usize>,
        visit: &mut impl FnMut(&Place) -> Result<(), E>,
    ) -> Result<(), E> {
        let Some(outer) = scope.get(..=place.len()) else { return visit(place) };
        for position in 0..self.occurrence(outer, place).map_or(0, |turns| turns.len()) {
            place.push(position);
            self.visit(scope, place, visit)?;
            place.pop();
        }
        Ok(())
    }

    /// The string or integer that `expr` stands for.
    pub fn cell_of(&self, expr: &Expr, place: &Place) -> Result<Cell<'a>, Gap> {
        match expr {
            Expr::Value(name) => self.cell(*name, place).ok_or(Gap::Absent),
            Expr::At(name, index) => {
                let position = usize::try_from(self.integer(index, place)?.saturating_sub(1)).ok();
                let turns = self.occurrence(&self.description.names[name.0].within, place);
                let turn = turns.zip(position).and_then(|(mut turns, at)| turns.nth(at));
                turn.and_then(|turn| *self.cells[name.0].get(turn)?).ok_or(Gap::Absent)
            }
            _ => self.integer(expr, place).map(Cell::Integer),
        }
    }

    pub fn integer(&self, expr: &Expr, place: &Place) -> Result<i128, Gap> {
        match expr {
            Expr::Number(number) => Ok(*number),
            Expr::Value(_) | Expr::At(..) => match self.cell_of(expr, place)? {
                Cell::Integer(number) => Ok(number),
                Cell::Text(..) => Err(Gap::Undefined),
            },
            Expr::Position(sequence) => {
                let depth = self.description.sequences[sequence.0].within.len();
                place.get(depth).map(|&position| position as i128 + 1).ok_or(Gap::Absent)
            }
            Expr::Length(name) => match self.cell(*name, place).ok_or(Gap::Absent)? {
                Cell::Text(_, length) => Ok(length as i128),
                Cell::Integer(_) => Err(Gap::Undefined),
            },
            Expr::Absolute(inner) => {
                self.integer(inner, place)?.checked_abs().ok_or(Gap::Undefined)
            }
            Expr::Binary(left, operator, right) => {
                let (left, right) = (self.integer(left, place)?, self.integer(right, place)?);
                operator.applied(left, right).ok_or(Gap::Undefined)
            }
            _ => self.total(expr, place),
        }
    }

    fn total(&self, expr: &Expr, place: &Place) -> Result<i128, Gap> {
        let key = std::ptr::from_ref(expr);
        let known = self.totals.borrow_mut().remove(&key);
        let mut total =
            known.unwrap_or_else(|| Total { scope: self.description.scope_of(expr), last: None });
        let place = place.get(..total.scope.len()).ok_or(Gap::Absent)?;
        let value = match &total.last {
            Some((last_place, value)) if last_place == place => *value,
            _ => total.last.insert((place.to_vec(), self.add_up(expr, place))).1,
        };
        self.totals.borrow_mut().insert(key, total);
        value
    }

    fn add_up(&self, expr: &Expr, place: &Place) -> Result<i128, Gap> {
        let letters = |cell: Cell, letter: char| match cell {
            Cell::Text(text, _) => text.matches(letter).count() as i128,
            Cell::Integer(_) => 0,
        };
        let row = |name| Ok(self.row(name, place).ok_or(Gap::Absent)?.into_iter().flatten());
        match *expr {
            Expr::CountCharacter(name, letter) => {
                Ok(letters(self.cell(name, place).ok_or(Gap::Absent)?, letter))
            }
            Expr::CountInAll(name, letter) => {
                Ok(row(name)?.map(|cell| letters(cell, letter)).sum())
            }
            Expr::CountNumber(name, number) => {
                Ok(row(name)?.filter(|&cell| cell == Cell::Integer(number)).count() as i128)
            }
            Expr::Sum(ref part) => {
                let (scope, mut sum) = (self.description.scope_of(part), 0_i128);
                self.occurrence(&scope, place).ok_or(Gap::Absent)?;
                self.visit(&scope, &mut place.to_vec(), &mut |place| {
                    match self.integer(part, place) {
                        Err(Gap::Absent) => {}
                        part => sum = sum.checked_add(part?).ok_or(Gap::Undefined)?,
                    }
                    Ok(())
                })?;
                Ok(sum)
            }
            _ => self.integer(expr, place),
        }
    }
}

fn put<T: Clone>(column: &mut Vec<Option<T>>, index: usize, value: T) {
    if column.len() <= index {
        column.resize(index + 1, None);
    }
    column[index] = Some(value);
}
