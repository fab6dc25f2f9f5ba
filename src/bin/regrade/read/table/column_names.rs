//! Takes the names from a header, and puts each over its column.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::cells::{is_label, is_quantity, starts_like_number};
use super::records::Record;
use crate::read::names;
use crate::read::options::{Delimiter, Options};

/// The first rows of a table's data.
pub struct OpeningRows<'a> {
    pub rows: &'a [&'a Record],
    /// Which columns hold numbers.
    pub numeric: &'a [bool],
    pub delimiter: Delimiter,
    pub options: &'a Options,
}

impl OpeningRows<'_> {
    /// Empty if the record cannot be a header, or it is unclear which columns it names.
    pub fn names_in(&self, header: &Record) -> Vec<String> {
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
