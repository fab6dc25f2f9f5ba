//! Goes to the table that is asked for, in a file that may hold several.

use std::num::NonZeroUsize;

use super::body;
use super::delimiter;
use super::layout::TableLayout;
use super::line_kinds::LineSorter;
use super::lines::{FULL_SAMPLE, Lines};
use super::records::Record;
use crate::model::failure::{Failure, Result};
use crate::model::text::counted;
use crate::read::options::{Delimiter, Options};
use crate::read::rules;

pub fn find_table(lines: &mut Lines, options: &Options) -> Result<TableLayout> {
    if let Some(range) = &options.rows {
        if let Some(line) = options.header.filter(|&line| line >= range.first()) {
            let cause = format!("the header, on line {line}, must be above the rows");
            return Err(Failure::new(cause, "check --header"));
        }
        lines.narrow(range, options.header)?;
    }
    let mut layout = find_layout(lines, options)?;
    let wanted = options.table.map_or(1, NonZeroUsize::get);
    for number in 1..wanted {
        if table_below(lines, &layout)?.is_none() {
            let cause =
                format!("there is no table {wanted}: the file holds {}", counted(number, "table"));
            return Err(Failure::new(cause, "give --table a smaller number"));
        }
        layout =
            find_short_layout(lines, options)?.map_or_else(|| find_layout(lines, options), Ok)?;
    }
    Ok(layout)
}

/// Passes over a table, and gives the first record of the next.
pub fn table_below(lines: &mut Lines, layout: &TableLayout) -> Result<Option<Record>> {
    let sorter = LineSorter::new(layout, layout.columns.numeric().next_back().unwrap_or(0), false);
    body::walk(lines, &sorter, |_, _, _| Ok(()))
}

fn delimiter(lines: &Lines, options: &Options) -> Result<Delimiter> {
    options.delimiter.map_or_else(|| delimiter::detect(lines, options), Ok)
}

/// In a file of many tables, looks no further ahead than the start of the next.
fn find_short_layout(lines: &mut Lines, options: &Options) -> Result<Option<TableLayout>> {
    for reach in [16, 64, 256] {
        lines.look_ahead(reach)?;
        let layout = delimiter(lines, options)
            .ok()
            .and_then(|found| TableLayout::find(lines, found, options));
        if layout.as_ref().is_some_and(|layout| layout.is_seen_whole(lines)) {
            return Ok(layout);
        }
    }
    Ok(None)
}

fn find_layout(lines: &mut Lines, options: &Options) -> Result<TableLayout> {
    lines.look_ahead(FULL_SAMPLE)?;
    if let Some(layout) = TableLayout::find(lines, delimiter(lines, options)?, options) {
        return Ok(layout);
    }
    // An open quote may be why nothing was found, and reading on reports it.
    let (mut record, mut count, mut is_blank) = (Record::default(), 0, true);
    while count < FULL_SAMPLE
        && lines.next(options.delimiter.unwrap_or(Delimiter::Comma), &mut record)?
    {
        (count, is_blank) = (count + 1, is_blank && record.is_blank());
    }
    Err(match options.header {
        _ if options.rows.is_some() => no_numbers(),
        _ if is_blank && count < FULL_SAMPLE => rules::empty_input(),
        Some(line @ 1..) => Failure::new(
            format!("found no row of numbers below line {line}, within the first 1000 lines"),
            "give --header the line that names the columns, counting from 1",
        ),
        _ => no_numbers(),
    })
}

pub fn no_numbers() -> Failure {
    Failure::new(
        "found no row of numbers in the table's first 1000 lines",
        "check that it has data; --delimiter names the separator, and --format overrides detection",
    )
}
