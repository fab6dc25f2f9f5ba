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

/// In a file of many tables, the search looks little further ahead than the start of the next.
const SHORT_SAMPLES: [usize; 3] = [16, 64, 256];

pub fn find_table(lines: &mut Lines, options: &Options) -> Result<TableLayout> {
    if let Some(range) = &options.rows {
        if let Some(line) = options.header.filter(|&line| line >= range.first()) {
            let cause = format!("the header, on line {line}, must be above the rows");
            return Err(Failure::new(cause, "check --header"));
        }
        lines.narrow(range, options.header)?;
    }
    let mut layout = find_layout(lines, options, &[])?;
    let wanted = options.table.map_or(1, NonZeroUsize::get);
    for number in 1..wanted {
        if table_below(lines, &layout)?.is_none() {
            let cause =
                format!("there is no table {wanted}: the file holds {}", counted(number, "table"));
            return Err(Failure::new(cause, "give --table a smaller number"));
        }
        layout = find_layout(lines, options, &SHORT_SAMPLES)?;
    }
    Ok(layout)
}

/// Passes over a table, and gives the first record of the next.
pub fn table_below(lines: &mut Lines, layout: &TableLayout) -> Result<Option<Record>> {
    let sorter = LineSorter::new(layout, layout.columns.numeric().next_back().unwrap_or(0), false);
    body::walk(lines, &sorter, |_, _, _| Ok(()))
}

/// Tries samples of `short` lengths before the full one.
fn find_layout(lines: &mut Lines, options: &Options, short: &[usize]) -> Result<TableLayout> {
    for &reach in short.iter().chain(&[FULL_SAMPLE]) {
        lines.look_ahead(reach)?;
        let delimiter = options.delimiter.map_or_else(|| delimiter::detect(lines, options), Ok);
        match delimiter.map(|delimiter| TableLayout::find(lines, delimiter, options)) {
            Ok(Some(found)) if reach == FULL_SAMPLE || found.is_seen_whole(lines) => {
                return Ok(found);
            }
            Err(failure) if reach == FULL_SAMPLE => return Err(failure),
            _ => {}
        }
    }
    // An open quote may be why nothing was found, and reading on reports it.
    let (mut record, mut count, mut is_blank) = (Record::default(), 0, true);
    while count < FULL_SAMPLE
        && lines.next(options.delimiter.unwrap_or(Delimiter::Comma), &mut record)?
    {
        (count, is_blank) = (count + 1, is_blank && record.is_blank());
    }
    if is_blank && count < FULL_SAMPLE && options.rows.is_none() {
        return Err(rules::empty_input());
    }
    let place = options.header.map_or(String::new(), |line| format!(" below line {line}"));
    Err(Failure::new(
        format!("found no row of numbers{place} in the table's first {FULL_SAMPLE} lines"),
        "check that it has data; --delimiter names the separator, and --header the line of names",
    ))
}
