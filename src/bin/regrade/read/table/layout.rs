//! Finds a table among a file's first lines: where its data starts, its header and its columns.

use super::cells::{
    differ_in_shape, has_quantity, is_label, is_quantity, is_spoilt_value, starts_with_label,
};
use super::records::{Delimiter, Lines, Record};
use crate::read::Options;
use crate::read::names::{self, Column};
use crate::read::number::{self, Mark};
use crate::read::series::Habit;

pub struct Layout {
    pub delimiter: Delimiter,
    pub columns: Vec<Column>,
    pub header: Option<Record>,
    /// Whether the header has a name for each number in a row of several.
    pub header_fits: bool,
    pub first_line: u64,
    /// The first line above the table that held a number.
    pub passed_over: Option<u64>,
    pub has_one_row: bool,
    pub is_ragged: bool,
    pub habit: Habit,
}

impl Layout {
    /// `None` if the lines read ahead hold no number.
    pub fn find(lines: &Lines, delimiter: Delimiter, options: &Options) -> Option<Self> {
        let sample = lines.sample(delimiter);
        let mut layout = Self::from(&sample, 0, delimiter)?;
        // `Year,2024` above a table looks like a table itself.
        while let Some(next) =
            Self::from(&sample, block_end(&sample, layout.index_in(&sample)), delimiter)
            && layout.is_preamble_to(&next, &sample, options)
        {
            layout = next;
        }
        let above = sample[..layout.index_in(&sample)].iter();
        let mut numbered =
            above.filter(|record| has_quantity(record) && delimiter != Delimiter::None);
        layout.passed_over = numbered.next().map(|record| record.line);
        Some(layout)
    }

    /// The first table at or after record `from`.
    fn from(sample: &[Record], from: usize, delimiter: Delimiter) -> Option<Self> {
        let mut start = from + sample[from..].iter().position(has_quantity)?;
        let end = block_end(sample, start);
        let mut rows =
            Vec::from_iter(sample[start..end].iter().filter(|record| has_quantity(record)));
        while let [first, second, ..] = rows[..]
            && is_heading(first, second, delimiter)
        {
            start = sample.partition_point(|record| record.line < second.line);
            rows.remove(0);
        }
        let mut widths = Vec::from_iter(rows.iter().map(|record| record.width()));
        widths.sort_unstable();
        let width = widths[widths.len() / 2];
        let numeric = Vec::from_iter((0..width).map(|index| is_numeric(&rows, index)));

        let (start, header) = find_header(&sample[from..start], &numeric);
        let header = header.map(|index| sample[from + index].clone());
        let names = header.as_ref().map_or(Vec::new(), |header| names_in(header, delimiter, width));
        let is_named = |index: usize| names.get(index).is_some_and(|name| !name.is_empty());
        let header_fits = width > 1
            && (1..width).all(|index| !numeric[index] || is_named(index))
            && names.len() > 1;
        let column = |index: usize| Column {
            name: names
                .get(index)
                .filter(|_| header_fits || width == 1)
                .cloned()
                .unwrap_or_default(),
            is_numeric: numeric.get(index).copied().unwrap_or_else(|| is_numeric(&rows, index)),
        };
        let fits = header_fits || width == 1;
        Some(Self {
            delimiter,
            columns: (0..if fits && !names.is_empty() {
                names.len().max(last_true(&numeric))
            } else {
                width
            })
                .map(column)
                .collect(),
            header: header.filter(|_| fits),
            header_fits,
            first_line: sample[from + start].line,
            passed_over: None,
            has_one_row: rows.len() == 1,
            is_ragged: widths[0] != widths[widths.len() - 1],
            habit: habit(&rows, delimiter),
        })
    }

    fn index_in(&self, sample: &[Record]) -> usize {
        let start = sample.partition_point(|record| record.line < self.first_line);
        start + sample[start..].iter().position(has_quantity).unwrap_or(0)
    }

    fn has_wanted_column(&self, options: &Options) -> bool {
        let is_wanted = |name: &str| {
            names::means_height(name)
                || options.column.iter().any(|wanted| names::is_called(name, wanted))
        };
        self.columns.iter().any(|column| is_wanted(&column.name))
    }

    fn is_preamble_to(&self, next: &Self, sample: &[Record], options: &Options) -> bool {
        let (start, next_start) = (self.index_in(sample), next.index_in(sample));
        let block = &sample[start..block_end(sample, start)];
        let is_labelled =
            block.iter().all(|record| !has_quantity(record) || starts_with_label(record));
        let is_set_off = sample[start..next_start].iter().any(Record::is_blank)
            || differ_in_shape(&sample[start], &sample[next_start]);
        let is_slight =
            !self.header_fits && (is_set_off || self.columns.len() != next.columns.len());
        let looks_like_settings =
            self.columns.iter().filter(|column| column.is_numeric).count() == 1 && self.has_one_row;
        is_labelled
            && block.len() <= 50
            && !(self.header_fits
                && (self.has_wanted_column(options) || !self.has_one_row && is_set_off))
            && (is_slight || next.has_wanted_column(options) || (is_set_off && looks_like_settings))
    }
}

fn last_true(flags: &[bool]) -> usize {
    flags.iter().rposition(|&flag| flag).map_or(0, |index| index + 1)
}

/// The end of the run of data rows that starts at `start`. Gaps and blank rows do not end it.
fn block_end(sample: &[Record], start: usize) -> usize {
    let mut last = &sample[start];
    let mut after_blank = false;
    for (index, record) in sample.iter().enumerate().skip(start + 1) {
        if record.is_blank() || record.is_comment() {
            after_blank = true;
        } else if has_quantity(record) && !(after_blank && differ_in_shape(last, record)) {
            (last, after_blank) = (record, false);
        } else if has_quantity(record)
            || (0..last.width()).any(|at| is_quantity(last.cell(at)) && is_label(record.cell(at)))
        {
            return index;
        }
    }
    sample.len()
}

/// A title or header that holds numbers: `Ditch 7`, `name,2023,2024`, or the `,0` that pandas writes.
fn is_heading(first: &Record, second: &Record, delimiter: Delimiter) -> bool {
    let is_year = |cell: &str| cell.parse().is_ok_and(|year: u16| (1900..2100).contains(&year));
    let has_years = first.cells().filter(|cell| is_quantity(cell)).all(is_year)
        && !second.cells().skip(1).any(is_year);
    let is_index = first.cell(0).is_empty()
        && second.cell(0) == "0"
        && first.cells().skip(1).zip(0..).all(|(cell, n)| cell.parse() == Ok(n));
    let is_unlike = differ_in_shape(first, second)
        && (delimiter == Delimiter::Space || first.width() != second.width());
    is_index
        || (starts_with_label(first)
            && (is_unlike || (has_years && (first.width() > 2 || differ_in_shape(first, second)))))
}

fn is_numeric(rows: &[&Record], index: usize) -> bool {
    let cells = || rows.iter().map(|record| record.cell(index));
    let numbers = cells().filter(|cell| is_quantity(cell)).count();
    numbers > 0 && 2 * numbers >= cells().filter(|cell| !number::is_missing(cell)).count()
}

/// Looks up from the first number. Gives the index of the first data row, and of the header.
fn find_header(above: &[Record], numeric: &[bool]) -> (usize, Option<usize>) {
    let values = |index: usize| {
        (0..numeric.len()).filter(|&at| numeric[at]).map(move |at| above[index].cell(at))
    };
    let mut candidates =
        (0..above.len()).rev().filter(|&index| !above[index].is_blank()).peekable();
    let mut start = above.len();
    while let Some(index) = candidates.next() {
        let record = &above[index];
        let upper = candidates.peek().copied();
        let is_units = values(index).any(names::is_unit)
            && values(index).all(|cell| names::is_unit(cell) || number::is_missing(cell));
        let upper_is_header =
            upper.is_some_and(|upper| values(upper).all(is_label) && !above[upper].is_comment());
        let is_gap = values(index).all(number::is_missing)
            && (values(index).any(|cell| !cell.is_empty())
                || record.cells().all(str::is_empty)
                || has_header_over(above, index, numeric));
        let is_spoilt = values(index).any(is_spoilt_value)
            && !values(index).any(is_label)
            && (upper_is_header || numeric.len() > 1);
        // Under a header that just says "height", even a word is a value gone wrong.
        let is_under_header = upper == index.checked_sub(1)
            && upper_is_header
            && upper.is_some_and(|upper| values(upper).any(names::is_height_word))
            && !values(index).any(names::means_height);
        let is_remark = upper == index.checked_sub(1)
            && upper
                .is_some_and(|upper| (0..numeric.len()).all(|at| is_label(above[upper].cell(at))))
            && numeric.len() > 1
            && values(index)
                .all(|cell| cell.split(' ').any(is_quantity) && !names::means_height(cell));
        if is_units && upper_is_header {
            continue;
        }
        if record.is_comment() {
            // A comment is the header only if nothing better lies above it.
            if upper_is_header && !is_comment_header(record, numeric) {
                continue;
            }
            return (start, is_comment_header(record, numeric).then_some(index));
        }
        if !(is_gap || is_spoilt || is_under_header || is_remark) || has_quantity(record) {
            return (start, Some(index));
        }
        start = index;
    }
    (start, None)
}

/// Whether only rows without values lie between record `index` and a header.
fn has_header_over(above: &[Record], index: usize, numeric: &[bool]) -> bool {
    let values = |record| {
        (0..numeric.len()).filter(|&at| numeric[at]).map(move |at| Record::cell(record, at))
    };
    let upper = above[..index].iter().rfind(|record| !values(record).all(number::is_missing));
    upper.is_some_and(|record| values(record).all(is_label))
}

fn is_comment_header(record: &Record, numeric: &[bool]) -> bool {
    let names = record.cells().filter(|cell| !matches!(*cell, "#" | "//"));
    !record.text.contains(':') && names.count() >= numeric.len()
}

/// The header's names. Between spaces, `Height (m)` must be put back together.
fn names_in(header: &Record, delimiter: Delimiter, width: usize) -> Vec<String> {
    let text =
        if header.is_comment() { header.text.trim_start_matches(['#', '/']) } else { &header.text };
    let mut record = Record::default();
    record.text.push_str(text);
    record.split(delimiter);
    let mut names: Vec<String> = Vec::new();
    for cell in record.cells() {
        match names
            .last_mut()
            .filter(|_| delimiter == Delimiter::Space && cell.starts_with(['(', '[']))
        {
            Some(name) => *name += &format!(" {cell}"),
            None => names.push(cell.replace("\"\"", "\"")),
        }
    }
    if delimiter != Delimiter::Space || names.len() == width {
        return names;
    }
    let aligned = Vec::from_iter(
        text.split(['\t'])
            .flat_map(|part| part.split("  "))
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(String::from),
    );
    if aligned.len() == width { aligned } else { Vec::new() }
}

fn habit(rows: &[&Record], delimiter: Delimiter) -> Habit {
    let marks = || {
        rows.iter()
            .flat_map(|record| record.cells())
            .filter(|cell| is_quantity(cell))
            .filter_map(number::only_mark)
    };
    match marks().next() {
        Some(Mark::Comma)
            if delimiter == Delimiter::Comma
                && rows
                    .iter()
                    .any(|row| row.cells().any(|cell| cell.contains('.') && is_quantity(cell))) =>
        {
            Habit::Unknown
        }
        Some(mark) if marks().all(|other| other == mark) => Habit::Uses(mark),
        _ if delimiter == Delimiter::Semicolon => Habit::LeansToComma,
        _ => Habit::Unknown,
    }
}
