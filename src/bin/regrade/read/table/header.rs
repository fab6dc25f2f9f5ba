//! Finds the header above a table's first number, and puts each of its names over its column.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::cells::{is_label, is_quantity, is_rule, is_spoilt_value};
use super::keys::KeyKind;
use super::records::Record;
use crate::model::length::LengthUnit;
use crate::read::names;
use crate::read::number::{is_missing, starts_like_number};
use crate::read::options::{Delimiter, Options};

/// The most rows of names, units and the like that one header spans.
const MOST_ROWS: usize = 4;

/// The first rows of a table's data.
pub struct OpeningRows<'a> {
    pub rows: &'a [&'a Record],
    /// Which columns hold numbers.
    pub numeric: &'a [bool],
    pub delimiter: Delimiter,
    pub options: &'a Options,
}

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

    /// Empty if the record cannot be a header, or it is unclear which columns it names.
    fn names_in(&self, header: &Record) -> Vec<String> {
        if header.is_comment() && (header.text.contains(':') || header.cells().any(is_quantity)) {
            return Vec::new();
        }
        let uncommented = header.is_comment().then(|| {
            Record::of_line(header.line, header.text.trim_start_matches(['#', '/']), self.delimiter)
        });
        let record = uncommented.as_ref().unwrap_or(header);
        let mut names = Vec::from_iter(record.cells().map(|cell| cell.replace("\"\"", "\"")));
        let width = self.numeric.len();
        if self.delimiter == Delimiter::Space {
            names = rejoin(names, &record.text, width);
        }
        if names.len() + 1 == width && !self.has_times() {
            match self.has_row_names(header, &names) {
                Some(true) => names.insert(0, String::new()),
                // After a comma or a space, the extra cell may as well be part of the one before.
                Some(false) if matches!(self.delimiter, Delimiter::Comma | Delimiter::Space) => {}
                Some(false) => names.push(String::new()),
                None => return Vec::new(),
            }
        }
        if self.delimiter == Delimiter::Space { self.line_up(names) } else { names }
    }

    /// Whether a header that is one name short lacks its first, as R and pandas write it, and not
    /// its last. `None` if nothing tells.
    fn has_row_names(&self, header: &Record, names: &[String]) -> Option<bool> {
        if !self.could_have_row_names() {
            return Some(false);
        }
        let is_quoted = |record: &Record| record.text.starts_with('"');
        let are_quoted = is_quoted(header) && self.rows.iter().all(|row| is_quoted(row));
        let is_last_explained = match self.delimiter {
            Delimiter::Space => self.rows.iter().any(|row| row.width() != self.numeric.len()),
            _ => self
                .rows
                .iter()
                .all(|row| row.text.trim_end_matches(' ').ends_with([',', ';', '\t'])),
        };
        // pandas prints no name above its row names, and so indents its header.
        let is_indented = header.span(0).start >= self.rows[0].span(0).end;
        match self.misfits(names, 1).cmp(&self.misfits(names, 0)) {
            Ordering::Greater => Some(false),
            _ if (are_quoted || is_indented) && !is_last_explained => Some(true),
            _ if self.delimiter == Delimiter::Comma => Some(false),
            Ordering::Equal if is_last_explained => Some(false),
            Ordering::Less if self.delimiter != Delimiter::Space && names.len() > 1 => Some(true),
            _ => None,
        }
    }

    /// Each row has a name of its own. Only a remark that spaces split makes one row wider.
    fn could_have_row_names(&self) -> bool {
        let mut seen = HashSet::new();
        self.rows.iter().all(|row| {
            let is_full = row.width() == self.numeric.len() || self.delimiter == Delimiter::Space;
            is_full && !row.cell(0).is_empty() && seen.insert(row.cell(0))
        })
    }

    /// How many names would stand over the wrong kind of cell, if the first is over column `start`.
    fn misfits(&self, names: &[String], start: usize) -> usize {
        let misfits = |(name, at): &(&String, usize)| match self.numeric[*at] {
            true => names::means_text(name),
            false => {
                self.is_text(*at)
                    && (names::is_wanted(name, self.options) || names::means_distance(name))
            }
        };
        // Labels go without a name more often than numbers do.
        let strands_numbers = start == 0 && self.numeric[names.len()] && !self.numeric[0];
        names.iter().zip(start..).filter(misfits).count() + usize::from(strands_numbers)
    }

    fn is_text(&self, at: usize) -> bool {
        !self.numeric[at] && self.rows.iter().any(|row| is_label(row.cell(at)))
    }

    /// The names, placed over the words that spaces split the rows into. Empty if they do not fit.
    fn line_up(&self, mut names: Vec<String>) -> Vec<String> {
        let width = self.numeric.len();
        for at in (1..width).filter(|&at| self.continues_date(at)) {
            if names.len() < width && at <= names.len() {
                names.insert(at, String::new());
            }
        }
        if names.len() == width || self.ends_in_remark(&names) { names } else { Vec::new() }
    }

    fn has_times(&self) -> bool {
        (1..self.numeric.len()).any(|at| self.continues_date(at))
    }

    /// Whether this column is the `10:30` or the `PM` of a date to its left.
    fn continues_date(&self, at: usize) -> bool {
        self.rows.iter().all(|row| {
            let (before, cell) = (row.cell(at - 1), row.cell(at));
            let is_time = starts_like_number(cell) && cell.contains(':');
            starts_like_number(before)
                && !is_quantity(before)
                && (is_time || matches!(cell, "AM" | "PM"))
        })
    }

    /// Whether the last name is over free text, and no earlier cell can be several words.
    fn ends_in_remark(&self, names: &[String]) -> bool {
        let named = names.len().saturating_sub(1);
        let Some((before, remark)) = self.numeric.split_at_checked(named) else { return false };
        remark.len() > 1
            && !remark.contains(&true)
            && before.last() == Some(&true)
            && before.iter().filter(|&&is_numeric| !is_numeric).count() <= 1
    }
}

/// Puts back together the names that spaces split: `Height (m)`, or words with wider gaps around.
fn rejoin(words: Vec<String>, text: &str, width: usize) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for word in words {
        match names.last_mut().filter(|_| word.starts_with(['(', '['])) {
            Some(name) => *name += &format!(" {word}"),
            None => names.push(word),
        }
    }
    let parts = text.split('\t').flat_map(|part| part.split("  ")).map(str::trim);
    let aligned = Vec::from_iter(parts.filter(|name| !name.is_empty()).map(String::from));
    if names.len() != width && aligned.len() == width { aligned } else { names }
}
