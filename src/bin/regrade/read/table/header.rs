//! Finds the header above a table's first number.

use super::cells::{is_label, is_quantity, is_rule, is_spoilt_value, starts_like_number};
use super::column_names::OpeningRows;
use super::keys::KeyKind;
use super::records::Record;
use crate::model::length::LengthUnit;
use crate::read::names;
use crate::read::number::is_missing;
use crate::read::options::Delimiter;

/// The most rows of names, units and the like that one header spans.
const MOST_ROWS: usize = 4;

impl OpeningRows<'_> {
    /// Among the records `above` these rows: the index at which the data really starts, since its
    /// first values may be missing or spoilt, and the index of the header.
    pub fn find_header(&self, above: &[Record]) -> (usize, Option<usize>) {
        let mut start = above.len();
        let mut upwards =
            (0..start).rev().filter(|&at| !above[at].is_blank() && !is_rule(&above[at])).peekable();
        // `--rows` says where the data starts, and its header may be any way above.
        let is_told = self.options.rows.is_some();
        while let Some(at) =
            upwards.next_if(|&at| !is_told && self.is_data(&above[at], &above[..at]))
        {
            start = at;
        }
        if let Some(line) = self.options.header {
            let header = above.iter().position(|record| record.line == line);
            return (start.max(header.map_or(0, |at| at + 1)), header);
        }
        let could_be_header = |record| self.values(record).any(is_label) && self.fits(record);
        let mut found: Vec<usize> = Vec::new();
        for at in upwards.skip_while(|&at| is_told && !could_be_header(&above[at])).take(MOST_ROWS)
        {
            let is_just_above = |&below: &usize| above[below].line == above[at].lines().end() + 1;
            match (self.fits(&above[at]), found.last()) {
                (true, below) if below.is_none_or(is_just_above) => found.push(at),
                (false, None) if self.is_aside(&above[at]) => {}
                _ => break,
            }
        }
        let is_wanted = |&&at: &&usize| {
            self.names_in(&above[at]).iter().any(|name| names::is_wanted(name, self.options))
        };
        let named = found.iter().find(|&&at| !self.is_units(&above[at]));
        (start, found.iter().find(is_wanted).or(named).or(found.first()).copied())
    }

    /// The names in `header`, with any units of length that the rows `below` it give.
    pub fn names_with_units(&self, header: &Record, below: &[Record]) -> Vec<String> {
        let mut names = self.names_in(header);
        let count = names.len();
        for row in below.iter().take(MOST_ROWS).filter(|row| row.width() == count) {
            for (name, cell) in names.iter_mut().zip(row.cells()) {
                let unit = LengthUnit::in_header(cell).filter(|_| names::is_unit(cell));
                if let Some(unit) = unit.filter(|_| LengthUnit::in_header(name).is_none()) {
                    *name += &format!(" ({})", unit.symbol);
                }
            }
        }
        names
    }

    /// The cells of `record` in the columns of numbers.
    fn values<'r>(&self, record: &'r Record) -> impl Iterator<Item = &'r str> {
        (0..self.numeric.len()).filter(|&at| self.numeric[at]).map(|at| record.cell(at))
    }

    /// A comment, or a row that says something about only some of the columns.
    fn is_aside(&self, record: &Record) -> bool {
        record.is_comment()
            || (record.text.starts_with(' ') && record.cells().any(names::is_unit))
            || (record.width() == self.numeric.len() && record.cell(0).is_empty())
    }

    fn is_units(&self, record: &Record) -> bool {
        self.values(record).any(names::is_unit)
            && self.values(record).all(|cell| names::is_unit(cell) || is_missing(cell))
    }

    /// Whether a record with no number in it, below those `above`, is a row of data all the same.
    fn is_data(&self, record: &Record, above: &[Record]) -> bool {
        let (values, width) = (|| self.values(record), self.numeric.len());
        if record.is_comment() || record.cells().any(is_quantity) {
            return false;
        }
        let header = above.iter().rfind(|record| !self.values(record).all(is_missing));
        let header =
            header.filter(|header| !header.is_comment() && self.values(header).all(is_label));
        if values().all(is_missing) {
            return header.is_some()
                || values().any(|cell| !cell.is_empty())
                || record.first_filled().is_empty();
        }
        let keyed = |test: fn(&str) -> bool, row: &Record| !self.numeric[0] && test(row.cell(0));
        let shares_key =
            |test| record.width() == width && keyed(test, record) && keyed(test, self.rows[0]);
        if shares_key(starts_like_number) {
            return true;
        }
        if self.is_units(record) || values().any(|cell| names::is_wanted(cell, self.options)) {
            return false;
        }
        if !header.is_some_and(|header| header.line + 1 == record.line && self.fits(header)) {
            // `2m_temperature` starts like a number, but is a name.
            let is_wordy = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count() > 4;
            return width > 1 && values().all(|cell| is_spoilt_value(cell) && !is_wordy(cell));
        }
        // Straight under a header, a word is a value gone wrong if anything suggests a row.
        let has_number = |cell: &str| width > 1 && cell.split(' ').any(is_quantity);
        let mut names = header.into_iter().flat_map(|header| self.values(header));
        shares_key(|key| KeyKind::of(key) == KeyKind::Code)
            || (values().count() == 1 && names.any(names::is_height_word))
            || values().all(|cell| is_spoilt_value(cell) || has_number(cell))
    }

    /// Whether it has a name for each number, but perhaps for a leading index.
    fn fits(&self, header: &Record) -> bool {
        let (names, width) = (self.names_in(header), self.numeric.len());
        let is_named = |at: usize| names.get(at).is_some_and(|name| !name.is_empty());
        // Rows that outrun such a header have decimal commas, and must be refused.
        let is_plain = self.delimiter == Delimiter::Comma
            && names.iter().any(|name| names::is_height_word(name));
        match width {
            1 => is_named(0),
            _ => {
                names.len() > 1
                    && (is_plain || (1..width).all(|at| !self.numeric[at] || is_named(at)))
            }
        }
    }
}
