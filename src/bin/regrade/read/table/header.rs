//! Finds the header above a table's first number, and the names in it.

use super::cells::{is_label, is_quantity, is_spoilt_value, starts_like_number};
use super::records::{Delimiter, Record};
use crate::read::{Options, names, number};

/// The most rows of names, units and the like that one header spans.
const MOST_ROWS: usize = 4;

/// What lies above a run of data rows.
pub struct Above<'a> {
    /// Every record from the last table, or the top of the file, down to `rows`.
    pub records: &'a [Record],
    pub rows: &'a [&'a Record],
    /// Which columns hold numbers.
    pub numeric: &'a [bool],
    pub delimiter: Delimiter,
    pub options: &'a Options,
}

pub struct Header {
    /// Its index among the records above.
    pub index: usize,
    pub names: Vec<String>,
}

impl Above<'_> {
    /// The index at which the data really starts, since its first values may be missing or spoilt,
    /// and the header.
    pub fn search(&self) -> (usize, Option<Header>) {
        let mut start = self.records.len();
        let mut upwards =
            (0..start).rev().filter(|&index| !self.records[index].is_blank()).peekable();
        while let Some(index) = upwards.next_if(|&index| self.is_data(index)) {
            start = index;
        }
        let is_rule =
            |record: &Record| record.text.contains("--") && record.cells().all(number::is_missing);
        let mut candidates = Vec::new();
        for index in upwards.filter(|&index| !is_rule(&self.records[index])).take(MOST_ROWS) {
            let names = self.names_in(&self.records[index]);
            let is_adjacent =
                candidates.last().is_none_or(|below: &Header| below.index == index + 1);
            match self.fits(&names) {
                true if is_adjacent => candidates.push(Header { index, names }),
                false if candidates.is_empty() && self.is_aside(&self.records[index]) => {}
                _ => break,
            }
        }
        let is_wanted =
            |header: &Header| header.names.iter().any(|name| names::is_wanted(name, self.options));
        let is_named = |header: &Header| !self.is_units(&self.records[header.index]);
        let best = candidates
            .iter()
            .position(is_wanted)
            .or(candidates.iter().position(is_named))
            .unwrap_or(0);
        (start, candidates.into_iter().nth(best))
    }

    fn values<'r>(&self, record: &'r Record) -> impl Iterator<Item = &'r str> {
        (0..self.numeric.len()).filter(|&at| self.numeric[at]).map(|at| record.cell(at))
    }

    /// A comment, or a full-width row that says something about only some of the columns.
    fn is_aside(&self, record: &Record) -> bool {
        record.is_comment() || (record.width() == self.numeric.len() && record.cell(0).is_empty())
    }

    fn is_units(&self, record: &Record) -> bool {
        self.values(record).any(names::is_unit)
            && self.values(record).all(|cell| names::is_unit(cell) || number::is_missing(cell))
    }

    /// Whether a record with no number in it is a row of data all the same.
    fn is_data(&self, index: usize) -> bool {
        let record = &self.records[index];
        let values = || self.values(record);
        if record.is_comment() || record.cells().any(is_quantity) || record.text.contains("--") {
            return false;
        }
        let names_all =
            |record: &&Record| !record.is_comment() && self.values(record).all(is_label);
        let header = self.records[..index]
            .iter()
            .rfind(|record| !self.values(record).all(number::is_missing))
            .filter(names_all);
        if values().all(number::is_missing) {
            return header.is_some()
                || values().any(|cell| !cell.is_empty())
                || record.cells().all(str::is_empty);
        }
        let shares_key = |at: usize| {
            !self.numeric[at]
                && starts_like_number(record.cell(at))
                && self.rows.iter().all(|row| starts_like_number(row.cell(at)))
        };
        if record.width() == self.numeric.len() && (0..self.numeric.len()).any(shares_key) {
            return true;
        }
        let is_wordy = |cell: &str| cell.chars().filter(|c| c.is_alphabetic()).count() > 4;
        let Some(header) = header
            .filter(|header| header.line + 1 == record.line && self.fits(&self.names_in(header)))
        else {
            return self.numeric.len() > 1
                && values().all(|cell| is_spoilt_value(cell) && !is_wordy(cell));
        };
        // With one value in each row, a word under a header that plainly names it is a value gone wrong.
        let is_plainly_named =
            values().count() == 1 && self.values(header).any(names::is_height_word);
        let is_remark = |cell: &str| {
            is_spoilt_value(cell) || (self.numeric.len() > 1 && cell.split(' ').any(is_quantity))
        };
        let is_heading =
            self.is_units(record) || values().any(|cell| names::is_wanted(cell, self.options));
        !is_heading && (is_plainly_named || values().all(is_remark))
    }

    /// Whether there is a name for each number, but perhaps for a leading index.
    fn fits(&self, names: &[String]) -> bool {
        let is_named = |at: usize| names.get(at).is_some_and(|name| !name.is_empty());
        let width = self.numeric.len();
        if width == 1 {
            return is_named(0);
        }
        // Rows that outrun such a header have decimal commas, and must be refused.
        let is_plain = self.delimiter == Delimiter::Comma
            && names.iter().any(|name| names::is_height_word(name));
        names.len() > 1 && (is_plain || (1..width).all(|at| !self.numeric[at] || is_named(at)))
    }

    fn names_in(&self, header: &Record) -> Vec<String> {
        let mut record = header.clone();
        if header.is_comment() {
            if header.text.contains(':') {
                return Vec::new();
            }
            record.text = header.text.trim_start_matches(['#', '/']).into();
            record.split(self.delimiter);
        }
        let mut names = Vec::from_iter(record.cells().map(|cell| cell.replace("\"\"", "\"")));
        let width = self.numeric.len();
        if self.delimiter == Delimiter::Space {
            names = rejoin(names, &record.text, width);
        }
        // R and pandas print no name over their row numbers.
        let numbers = || self.rows.iter().map(|row| row.cell(0).parse::<usize>().ok());
        let is_counted = [0, 1]
            .iter()
            .any(|&first| numbers().zip(first..).all(|(number, wanted)| number == Some(wanted)));
        if names.len() + 1 == width
            && is_counted
            && matches!(self.delimiter, Delimiter::Space | Delimiter::Tab)
            && (width > 2 || header.text.starts_with(['"', ' ']))
        {
            names.insert(0, String::new());
        }
        if self.delimiter == Delimiter::Space && names.len() != width { Vec::new() } else { names }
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

/// Whether the first of `rows` is a title or header that happens to hold numbers: `Ditch 7`,
/// `Month,2023`, `time,10,20`, or the `,0` that pandas writes.
pub fn is_heading(rows: &[&Record], delimiter: Delimiter) -> bool {
    let [first, rest @ ..] = rows else { return false };
    let Some(second) = rest.first() else { return false };
    let numbered = || (1..first.width()).filter(|&at| is_quantity(first.cell(at)));
    let is_within = |cell: &str, years: std::ops::Range<u16>| {
        cell.parse().is_ok_and(|year| years.contains(&year))
    };
    let is_year = |at: usize| {
        is_within(first.cell(at), 1900..2100)
            && !rest.iter().any(|row| is_within(row.cell(at), 1000..3000))
    };
    let is_whole = |at: usize| !first.cell(at).contains(['.', ',']);
    let names_keys =
        rest.iter().all(|row| starts_like_number(row.cell(0))) && numbered().all(is_whole);
    let is_narrower = first.width() < second.width()
        || (delimiter == Delimiter::Space && first.width() != second.width());
    let is_index = first.cell(0).is_empty()
        && second.cell(0) == "0"
        && first.cells().skip(1).zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
    is_index
        || (is_label(first.cell(0))
            && (names_keys
                || numbered().all(is_year)
                || (is_narrower && super::cells::differ_in_shape(first, second))))
}
