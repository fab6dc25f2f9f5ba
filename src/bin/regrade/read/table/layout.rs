//! Finds a table among a file's first lines: where its data starts, its header and its columns.

use super::cells::{differ_in_shape, has_quantity, is_label, is_quantity};
use super::first_row::{self, FirstRow};
use super::header::OpeningRows;
use super::lines::Lines;
use super::records::Record;
use crate::read::columns::{ColumnContent, Columns};
use crate::read::names;
use crate::read::number::{self, DecimalMark};
use crate::read::options::{Delimiter, Options};
use crate::read::series::MarkHint;

/// Settings above a table, such as `Year,2024`, take no more lines than this.
const MOST_SETTINGS: usize = 50;
/// This many rows show what a table's rows are like.
pub const OPENING_ROWS: usize = 100;

#[derive(Default)]
pub struct TableLayout {
    /// Whether its rows are the items of a JSON array, and not lines.
    pub is_json: bool,
    pub delimiter: Delimiter,
    pub columns: Columns,
    pub header: Option<Record>,
    /// Whether the header has a name for each number in a row of several.
    pub header_fits: bool,
    pub first_line: u64,
    /// The first rows with numbers. Empty if there is just one, which may be very long.
    pub opening: Vec<Record>,
    pub first_row: FirstRow,
    /// The fewest and the most cells in a row.
    pub widths: [usize; 2],
    pub mark_hint: MarkHint,
}

impl TableLayout {
    /// `None` if the lines read ahead hold no number.
    pub fn find(lines: &Lines, delimiter: Delimiter, options: &Options) -> Option<Self> {
        let sample = lines.sample(delimiter);
        let around =
            |rows: &[&Record], above: &[Record]| Self::new(rows, above, delimiter, options);
        if options.rows.is_some() {
            let rows = Vec::from_iter(sample.iter().filter(|record| has_quantity(record)));
            let layout = rows.first().map(|_| around(&rows, &lines.above(delimiter)))?;
            return Some(Self { first_line: 0, ..layout });
        }
        if let Some(line) = options.header {
            let rows = first_rows(&sample, sample.partition_point(|record| record.line <= line))?;
            return Some(around(&rows, &sample));
        }
        let first_from = |from: usize| {
            let rows = first_rows(&sample, from)?;
            (0..rows.len()).map(|skipped| &rows[skipped..]).find_map(|rows| {
                let layout = around(rows, &sample[from..]);
                let is_headed =
                    layout.header_fits || (layout.header.is_some() && rows[0].width() == 1);
                let first_row = first_row::judge(rows, is_headed);
                (first_row != FirstRow::Heading).then_some(Self { first_row, ..layout })
            })
        };
        let mut layout = first_from(0)?;
        // `Year,2024` above a table looks like a table itself.
        while let Some(next) = first_from(block_end(&sample, layout.index_in(&sample)))
            && layout.is_settings_for(&next, &sample, options)
        {
            layout = next;
        }
        Some(layout)
    }

    pub fn has_one_row(&self) -> bool {
        self.opening.is_empty()
    }

    /// Whether its rows differ in width.
    pub fn is_ragged(&self) -> bool {
        self.widths[0] < self.widths[1]
    }

    /// Whether the sample runs on past this table, to numbers that could be another.
    pub fn is_seen_whole(&self, lines: &Lines) -> bool {
        let sample = lines.sample(self.delimiter);
        first_rows(&sample, block_end(&sample, self.index_in(&sample))).is_some()
    }

    /// The table whose first rows with numbers are `rows`. `sample` has the lines above them.
    fn new(rows: &[&Record], sample: &[Record], delimiter: Delimiter, options: &Options) -> Self {
        let mut widths = Vec::from_iter(rows.iter().map(|record| record.width()));
        widths.sort_unstable();
        let width = widths[(widths.len() - usize::from(delimiter == Delimiter::Space)) / 2];
        let numeric = Vec::from_iter((0..width).map(|index| is_numeric(rows, index)));
        let records = &sample[..sample.partition_point(|record| record.line < rows[0].line)];
        let opening = OpeningRows { rows, numeric: &numeric, delimiter, options };
        let (start, at) = opening.find_header(records);
        let names =
            at.map_or(Vec::new(), |at| opening.names_with_units(&records[at], &records[at + 1..]));
        let header = at.filter(|_| !names.is_empty()).map(|at| records[at].clone());
        let count = if header.is_some() { names.len() } else { width };
        // In a row that is too long, the cells may be in the wrong columns.
        let fitting = Vec::from_iter(rows.iter().copied().filter(|row| row.width() <= count));
        let fitting = if fitting.is_empty() { rows } else { &fitting };
        let content = |at: usize| match is_numeric(fitting, at) {
            true => ColumnContent::Numbers,
            _ if rows.iter().all(|row| number::is_missing(row.cell(at))) => ColumnContent::Nothing,
            _ => ColumnContent::Text,
        };
        let kept = if rows.len() > 1 { OPENING_ROWS } else { 0 };
        Self {
            delimiter,
            columns: Columns { contents: (0..count).map(content).collect(), names },
            header_fits: header.is_some() && width > 1,
            header,
            first_line: records.get(start).unwrap_or(rows[0]).line,
            opening: rows.iter().take(kept).map(|&row| row.clone()).collect(),
            widths: [widths[0], widths[widths.len() - 1]],
            mark_hint: mark_hint(rows, delimiter),
            ..Self::default()
        }
    }

    fn index_in(&self, sample: &[Record]) -> usize {
        let start = sample.partition_point(|record| record.line < self.first_line);
        start + sample[start..].iter().position(has_quantity).unwrap_or(0)
    }

    fn has_wanted_column(&self, options: &Options) -> bool {
        self.columns.names.iter().any(|name| names::is_wanted(name, options))
    }

    /// Whether this is only a few labelled values, and `next` the table that they describe.
    fn is_settings_for(&self, next: &Self, sample: &[Record], options: &Options) -> bool {
        let (start, next_start) = (self.index_in(sample), next.index_in(sample));
        let block = &sample[start..block_end(sample, start)];
        let is_labelled =
            block.iter().all(|record| !has_quantity(record) || is_label(record.first_filled()));
        let is_set_off = sample[start..next_start].iter().any(Record::is_blank)
            || differ_in_shape(&sample[start], &sample[next_start]);
        let is_one_value = self.has_one_row() && self.columns.numeric().count() == 1;
        let is_slight = (!self.header_fits || is_one_value)
            && (self.columns.count() != next.columns.count()
                || (is_set_off && next.header.is_some()));
        let is_table = self.header_fits
            && (self.has_wanted_column(options) || (!self.has_one_row() && is_set_off));
        is_labelled
            && block.len() <= MOST_SETTINGS
            && !is_table
            && (is_slight || next.has_wanted_column(options))
    }
}

/// The rows with numbers in the first run of data at or after record `from`.
fn first_rows(sample: &[Record], from: usize) -> Option<Vec<&Record>> {
    let start = from + sample[from..].iter().position(has_quantity)?;
    let block = sample[start..block_end(sample, start)].iter();
    Some(block.filter(|record| has_quantity(record)).collect())
}

/// The end of the run of data rows that starts at `start`. Gaps and blank rows do not end it.
fn block_end(sample: &[Record], start: usize) -> usize {
    let mut last = &sample[start];
    let mut after_blank = false;
    for (index, record) in sample.iter().enumerate().skip(start + 1) {
        if record.is_blank() || record.is_comment() {
            after_blank = true;
        } else if has_quantity(record)
            && !(after_blank && last.width() != record.width() && differ_in_shape(last, record))
        {
            (last, after_blank) = (record, false);
        } else if has_quantity(record)
            || (0..last.width()).any(|at| is_quantity(last.cell(at)) && is_label(record.cell(at)))
        {
            return index;
        }
    }
    sample.len()
}

fn is_numeric(rows: &[&Record], index: usize) -> bool {
    let cells = || rows.iter().map(|record| record.cell(index));
    let numbers = cells().filter(|cell| is_quantity(cell)).count();
    numbers > 0 && 2 * numbers >= cells().filter(|cell| !number::is_missing(cell)).count()
}

fn mark_hint(rows: &[&Record], delimiter: Delimiter) -> MarkHint {
    let cells = rows.iter().flat_map(|record| record.cells());
    let mut marks = cells.filter(|cell| is_quantity(cell)).filter_map(number::only_mark);
    match marks.next().filter(|&mark| marks.all(|other| other == mark)) {
        Some(DecimalMark::Comma) => MarkHint::Uses(DecimalMark::Comma),
        mark if delimiter == Delimiter::Semicolon => {
            MarkHint::Semicolons { has_points: mark.is_some() }
        }
        mark => mark.map_or(MarkHint::Nothing, MarkHint::Uses),
    }
}
