//! Says what each line below a table's header is, from that line and the table's first rows.

use super::cells::{is_label, is_quantity, is_rule, is_spoilt_value};
use super::keys::KeyKind;
use super::layout::TableLayout;
use super::records::Record;
use super::summaries::SummaryLabel::{Mean, Perhaps, Statistic, Total};
use super::summaries::{self, SummaryLabel};
use crate::read::number::{is_missing, is_number, starts_like_number};
use crate::read::options::Delimiter;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineKind {
    Blank,
    Comment,
    /// A remark, or the title or header of the next table.
    Text,
    /// Plainly labelled as a total, a mean or the like.
    Summary,
    Row,
    /// A row with a key unlike the rest. It is data among them, but doubtful at either end.
    Odd,
    /// Doubtful anywhere: it starts with `#` where others do not, a later cell says `Total`, or
    /// it says `Median` among names.
    Suspect,
}

pub struct LineSorter<'a> {
    pub layout: &'a TableLayout,
    pub height: usize,
    /// Whether `--rows` chose the lines, so that all are data.
    pub is_told: bool,
    /// The first column in use, if it is left of the heights.
    pub key: Option<usize>,
    pub usual_key: KeyKind,
    /// Whether the keys are numbers, dates or times.
    are_numbered: bool,
    /// Whether rows usually start with `#`, or say `Total`, so that doing so means nothing.
    are_hashed: bool,
    are_totals: bool,
}

impl<'a> LineSorter<'a> {
    pub fn new(layout: &'a TableLayout, height: usize, is_told: bool) -> Self {
        let rows = Vec::from_iter(&layout.opening);
        let key = (0..height).find(|&at| rows.iter().any(|row| !row.cell(at).is_empty()));
        let numbered = rows.iter().filter(|row| starts_like_number(row.cell(key.unwrap_or(0))));
        let is_total = |cell| summaries::label(cell, "").is_some_and(|is| is != Statistic);
        Self {
            layout,
            height,
            is_told,
            key,
            usual_key: key.map_or(KeyKind::Empty, |at| KeyKind::usual(&rows, at)),
            are_numbered: numbered.take(2).count() == 2,
            are_hashed: rows.iter().all(|row| row.text.starts_with('#')),
            are_totals: rows.iter().take(2).all(|row| row.cells().any(is_total)),
        }
    }

    pub fn key_of<'r>(&self, record: &'r Record) -> &'r str {
        self.key.map_or("", |at| record.cell(at))
    }

    /// Whether `--rows` passes over it.
    pub fn is_bare_comment(&self, record: &Record) -> bool {
        record.is_comment() && !is_quantity(record.cell(self.height))
    }

    /// `is_set_off` says that a gap, a remark or a summary parts it from the last row.
    pub fn sort(&self, record: &Record, is_set_off: bool) -> LineKind {
        let has_digit_first =
            |at: usize| record.cell(at).as_bytes().first().is_some_and(u8::is_ascii_digit);
        // Nearly every row of a large table, and so worth knowing quickly.
        let is_usual = self.usual_key == KeyKind::Numbered
            || record.cell(0).bytes().all(|byte| byte > b'/' || byte == b'.');
        let is_plain = is_usual && record.text.bytes().all(|byte| byte < b'A');
        if is_plain && has_digit_first(0) && has_digit_first(self.height) {
            return LineKind::Row;
        }
        let (key, value) = (self.key_of(record), record.cell(self.height));
        let is_struck_out = value.strip_prefix('#').is_some_and(starts_like_number);
        // JSON has no gaps, comments or remarks.
        let (is_text, has_value) = (!self.layout.is_json, is_quantity(value));
        match self.label(record) {
            _ if is_text && record.is_blank() => LineKind::Blank,
            _ if is_text && self.is_bare_comment(record) => LineKind::Comment,
            _ if self.is_told => LineKind::Row,
            _ if is_text && has_value && self.may_be_struck_out(record) => LineKind::Suspect,
            _ if is_text && (record.is_comment() || is_struck_out) => LineKind::Comment,
            Some(Total | Mean) => LineKind::Summary,
            Some(Statistic) if self.are_numbered => LineKind::Summary,
            _ if is_text && self.is_remark(record, is_set_off) => LineKind::Text,
            _ if is_text && !has_value && !self.lacks_value(record, is_set_off) => LineKind::Text,
            _ if !has_value => LineKind::Row,
            _ if self.says_total_later(record) => LineKind::Suspect,
            _ if self.names_statistic(record) => LineKind::Suspect,
            // `SD` may be a state.
            Some(Statistic) if key.eq_ignore_ascii_case("sd") => LineKind::Odd,
            label if label == Some(Perhaps) || self.usual_key.finds_odd(key) => LineKind::Odd,
            _ => LineKind::Row,
        }
    }

    /// What its first word, left of the height, says about it.
    pub fn label(&self, record: &Record) -> Option<SummaryLabel> {
        let first = record.cells().take(self.height).find(|cell| !cell.is_empty());
        summaries::label(first.filter(|_| !self.are_totals)?, self.layout.columns.name(self.height))
    }

    /// Whether its key could mean "total" in some language. `None` if it has no key.
    pub fn may_name_summary(&self, row: &Record) -> Option<bool> {
        let at = self.key.or_else(|| row.cells().position(is_label))?;
        if is_number(row.cell(at)) {
            return Some(false);
        }
        let (key, kind) = (row.cell(at), KeyKind::of(row.cell(at)));
        let is_repeat = |other: &Record| other.line != row.line && other.cell(at) == key;
        let is_unlike = |first: &Record| is_number(first.cell(at));
        let is_name = kind == KeyKind::Word
            || (kind == KeyKind::Empty && kind != self.usual_key)
            || self.layout.opening.first().is_some_and(is_unlike);
        let mut first_rows = self.layout.opening.iter().take(3);
        Some(is_name && !summaries::is_in_calendar(key) && !first_rows.any(is_repeat))
    }

    /// Its key, or else its first word right of the height.
    pub fn name_of<'r>(&self, record: &'r Record) -> &'r str {
        let at = self.key.or_else(|| record.cells().position(is_label));
        at.map_or("", |at| record.cell(at))
    }

    fn names_statistic(&self, record: &Record) -> bool {
        let (name, header) = (self.name_of(record), self.layout.columns.name(self.height));
        matches!(summaries::label(name, header), Some(Mean | Statistic))
            && !(self.are_totals || summaries::is_name_or_statistic(name))
            && self.may_name_summary(record) == Some(true)
    }

    fn says_total_later(&self, record: &Record) -> bool {
        let mut words = record.cells().skip(1).filter(|cell| cell.starts_with(char::is_alphabetic));
        !self.are_totals && words.any(|cell| summaries::label(cell, "") == Some(Total))
    }

    /// `# 3,7.5` may be post number 3, or a row that someone has commented out.
    fn may_be_struck_out(&self, record: &Record) -> bool {
        let (key, TableLayout { columns, delimiter, .. }) = (record.cell(0), self.layout);
        // Any prose splits at its spaces, or at a comma and a space, so there the key must fit too.
        let may_be_prose = *delimiter == Delimiter::Space || record.text.contains(", ");
        let fits = !may_be_prose || KeyKind::of(key) == self.usual_key;
        let is_row = fits && record.width() <= columns.count() && !key.contains([':', '=']);
        key.starts_with('#') && if record.is_comment() { is_row } else { !self.are_hashed }
    }

    /// Whether it is prose that happens to be split, as `Source: us, 2024` is at its comma and
    /// `Surveyed in 2024` at its spaces.
    fn is_remark(&self, record: &Record, is_set_off: bool) -> bool {
        let TableLayout { columns, delimiter, opening, .. } = self.layout;
        let first = record.first_filled();
        let has_colon = |text: &str| text.ends_with(':') || text.contains(": ");
        if has_colon(first) && opening.first().is_some_and(|row| !has_colon(row.cell(0))) {
            let is_prose = record.text.contains(", ") || is_missing(record.cell(self.height));
            return is_set_off || first.ends_with(':') || is_prose;
        }
        let is_spaced = *delimiter == Delimiter::Space && columns.is_numeric(columns.count() - 1);
        let is_misplaced = |at: usize| Some(at) != self.key && is_label(record.cell(at));
        self.usual_key.finds_odd(self.key_of(record))
            && ((is_spaced && record.width() > columns.count())
                || columns.numeric().any(is_misplaced))
    }

    /// Whether it is a row whose height is missing or spoilt, which must be reported and not passed over.
    fn lacks_value(&self, record: &Record, is_set_off: bool) -> bool {
        let (key, value) = (self.key_of(record), record.cell(self.height));
        let is_full = record.width() >= self.layout.columns.count();
        let is_like_rows = !self.usual_key.finds_odd(key) && !self.repeats_header(record);
        let is_numbered = self.are_numbered && starts_like_number(record.first_filled());
        match () {
            () if is_rule(record) => false,
            () if is_missing(value) && !value.is_empty() => true,
            () if is_set_off => is_numbered && is_full,
            () if is_missing(value) => {
                is_like_rows && (is_full || !is_label(record.first_filled()))
            }
            () => {
                is_spoilt_value(value)
                    || is_numbered
                    || (is_like_rows && is_full && !key.is_empty())
            }
        }
    }

    fn repeats_header(&self, record: &Record) -> bool {
        self.layout.header.as_ref().is_some_and(|header| header.cells().eq(record.cells()))
    }

    pub fn may_be_header(&self, record: &Record) -> bool {
        let mut numeric = self.layout.columns.numeric();
        self.repeats_header(record)
            || (numeric.clone().nth(1).is_some() && numeric.all(|at| is_label(record.cell(at))))
    }
}
