//! Picks columns by name or number, or by what their names mean.

use super::names;
use super::options::Options;
use crate::model::failure::{Failure, Notes, Result, quoted};
use crate::model::text::shorten;

/// Ends the note that says which column was read.
pub const COLUMN_HINT: &str = "--column picks another";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ColumnContent {
    /// Only missing values.
    Nothing,
    Text,
    Numbers,
}

/// A table read across has millions of columns, so each costs a byte unless it has a name.
#[derive(Default)]
pub struct Columns {
    /// Empty where there is no header.
    pub names: Vec<String>,
    pub contents: Vec<ColumnContent>,
}

impl Columns {
    pub fn count(&self) -> usize {
        self.contents.len()
    }

    pub fn is_numeric(&self, index: usize) -> bool {
        self.contents.get(index) == Some(&ColumnContent::Numbers)
    }

    pub fn numeric(&self) -> impl DoubleEndedIterator<Item = usize> + Clone {
        (0..self.count()).filter(|&index| self.is_numeric(index))
    }

    pub fn name(&self, index: usize) -> &str {
        self.names.get(index).map_or("", String::as_str)
    }

    fn named(&self, test: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        (0..self.names.len()).filter(|&at| test(at, &self.names[at])).collect()
    }

    /// The indexes of the heights and the distances.
    pub fn choose(&self, options: &Options, notes: &mut Notes) -> Result<(usize, Option<usize>)> {
        let find = |flag, wanted: &Option<String>| {
            wanted.as_ref().map(|wanted| self.find(flag, wanted)).transpose()
        };
        let distance = find("--distance", &options.distance)?;
        let given = find("--column", &options.column)?;
        let height = given.map_or_else(|| self.guess(distance), Ok)?;
        if distance == Some(height) {
            let cause = "--column and --distance name the same column";
            return Err(Failure::new(cause, format!("the columns are {}", self.listing())));
        }
        if given.is_none() && (self.count() > 1 || !self.name(height).is_empty()) {
            let label = self.label(height);
            notes.push(format!("read the heights from column {label}; {COLUMN_HINT}"));
        }
        let beside = self
            .named(|at, name| at != height && self.is_numeric(at) && names::means_distance(name));
        if let Some(&index) = beside.first().filter(|_| distance.is_none()) {
            let (label, number) = (self.label(index), index + 1);
            if options.needs_distance {
                return Err(Failure::new(
                    format!("the slope could be for each unit of column {label}, or for each row"),
                    format!(
                        "--distance {number} uses that column; --distance none sets the rows 1 apart"
                    ),
                ));
            }
            notes.push(format!("column {label} is not used, so each height is 1 wide; `drain --distance {number}` uses it"));
        }
        Ok((height, distance))
    }

    fn find(&self, flag: &str, wanted: &str) -> Result<usize> {
        if let Some(number) =
            wanted.trim().parse().ok().filter(|number| (1..=self.count()).contains(number))
        {
            return Ok(number - 1);
        }
        let mut found =
            self.named(|_, name| !name.is_empty() && names::fold(name) == names::fold(wanted));
        if found.is_empty() {
            found = self.named(|_, name| names::is_called(name, wanted));
        }
        let cause = match found[..] {
            [index] => return Ok(index),
            [] if self.names.iter().all(String::is_empty) => format!(
                "there is no column {}: found no header with one name for each column",
                quoted(wanted)
            ),
            [] => format!("there is no column {}", quoted(wanted)),
            _ => format!("more than one column is called {}", quoted(wanted)),
        };
        Err(Failure::new(cause, format!("give {flag} a name or a number from: {}", self.listing())))
    }

    fn guess(&self, distance: Option<usize>) -> Result<usize> {
        let is_free = |index: &usize| Some(*index) != distance;
        // A column that is called just "height" is the one even if its cells are spoilt.
        let mut plain = self.named(|at, name| {
            is_free(&at)
                && names::means_height(name)
                && (self.is_numeric(at) || names::is_height_word(name))
        });
        if plain.is_empty() {
            let is_empty = |at: usize| self.contents[at] == ColumnContent::Nothing;
            plain =
                self.named(|at, name| is_free(&at) && is_empty(at) && names::means_height(name));
        }
        let mut numeric = Vec::from_iter(self.numeric().filter(is_free).take(3));
        // R and pandas export their row numbers as a first column with no name.
        if matches!(numeric[..], [0, other] if self.name(0).is_empty() && !self.name(other).is_empty())
        {
            numeric.remove(0);
        }
        let cause = match (&plain[..], &numeric[..]) {
            ([index], _) => return Ok(*index),
            ([], &[index]) if !names::surely_means_distance(self.name(index)) => return Ok(index),
            (_, []) | ([], [_]) => "no column holds numbers for the heights",
            _ => "more than one column could hold the heights",
        };
        let help = format!("pick one with --column NAME or --column NUMBER: {}", self.listing());
        Err(Failure::new(cause, help))
    }

    fn label(&self, index: usize) -> String {
        match self.name(index) {
            "" => format!("{}", index + 1),
            name => format!("{} `{}`", index + 1, shorten(name, 48)),
        }
    }

    fn listing(&self) -> String {
        let count = self.count();
        let shown = Vec::from_iter((0..count.min(20)).map(|index| self.label(index))).join(", ");
        if count > 20 { format!("{shown}, … {count}") } else { shown }
    }
}
