//! Tables, as spreadsheets and loggers export them. A stream of text comes in, and one column goes
//! out as a profile.
//!
//! The first lines settle the delimiter, the header and the columns (`layout.rs`). The rest is
//! streamed: `body.rs` walks down to the table's end, `line_kinds.rs` says what each line is, and
//! `data_rows.rs` reads those that are data or stops at one that may be. Read that file first.
//! `items.rs` takes the records of JSON down the same way.

mod body;
mod cells;
mod data_rows;
mod delimiter;
mod finder;
mod first_row;
mod header;
mod items;
mod keys;
mod layout;
mod line_kinds;
mod lines;
mod records;
mod slips;
mod stacks;
mod summaries;
mod unit_columns;

use super::collector::Collector;
use super::options::{Delimiter, Options};
use super::rules::with_help;
use super::stream::TextStream;
use super::{limits, list, names};
use crate::model::failure::{Failure, Notes, Refusal, Result};
use crate::model::profile::Profile;
use data_rows::DataRows;
use first_row::FirstRow;
pub use items::read_items;
use layout::TableLayout;
use line_kinds::{LineKind, LineSorter};
use lines::Lines;
use records::Record;
use summaries::SummaryLabel;

pub fn read(source: TextStream, options: &Options, notes: &mut Notes) -> Result<Profile> {
    if options.rows.is_none() && options.table.is_none() {
        limits::check_lines(&source)?;
    }
    let is_guessed = source.is_guessed;
    let mut lines = Lines::new(source.into_reader());
    let profile = finder::find_table(&mut lines, options).and_then(|layout| {
        check_is_legible(&layout, options, is_guessed).and_then(|()| check_first_row(&layout))?;
        let read = if is_read_across(&layout, options) { read_across } else { read_down };
        read(&layout, options, &mut lines, notes)
    });
    profile.map_err(|failure| with_help(failure, |refusal| offer_rows(refusal, options)))
}

/// Any refusal may come of where the data was taken to be, so each names the way to say.
fn offer_rows(refusal: &Refusal, options: &Options) -> Option<&'static str> {
    let is_at = |line| refusal.excerpt.as_ref().is_none_or(|excerpt| excerpt.line == line);
    match &options.rows {
        Some(rows) => {
            is_at(rows.first()).then_some("--rows names the data alone, below the header")
        }
        None if refusal.help.contains("--rows") => options.table.map(|_| "either replaces --table"),
        None => Some("--rows FIRST..LAST says which lines hold the data"),
    }
}

/// A guessed encoding may turn the heights into text, and so leave another column to be picked.
fn check_is_legible(layout: &TableLayout, options: &Options, is_guessed: bool) -> Result<()> {
    let TableLayout { columns, header, opening, .. } = layout;
    let is_named = columns.names.iter().any(|name| names::means_height(name));
    let is_at_risk = is_guessed && !is_named && options.column.is_none();
    for row in header.iter().chain(opening).filter(|_| is_at_risk) {
        if let Some(at) = row.cells().position(cells::may_be_garbled_number) {
            let cause = "this could be a number, in another encoding than the one guessed";
            let help = "save the file as UTF-8, or pick the heights with --column";
            return Err(Failure::new(cause, help).at(row.excerpt(at)));
        }
    }
    Ok(())
}

fn check_first_row(layout: &TableLayout) -> Result<()> {
    let TableLayout { first_row: FirstRow::Either, opening, .. } = layout else {
        return Ok(());
    };
    let line = opening[0].line;
    let as_data = if line == 1 { "--header 0".into() } else { format!("--rows {line}..") };
    let cause = format!("line {line} could be a row of the data or a header");
    let help = format!("--header {line} leaves it out; {as_data} reads it");
    Err(Failure::new(cause, help).at(opening[0].excerpt(0)))
}

/// Whether the table is one row of heights, as against one station.
fn is_read_across(layout: &TableLayout, options: &Options) -> bool {
    let (columns, Options { column, distance, .. }) = (&layout.columns, options);
    let count = |test: fn(&str) -> bool| columns.names.iter().filter(|name| test(name)).count();
    (layout.has_one_row() && column.is_none() && distance.is_none())
        && (count(names::means_height) != 1 && count(names::surely_means_distance) == 0)
        && columns.numeric().nth(1).is_some()
}

fn read_down(
    layout: &TableLayout,
    options: &Options,
    lines: &mut Lines,
    notes: &mut Notes,
) -> Result<Profile> {
    let (height, distance) = layout.columns.choose(options, notes).map_err(|failure| {
        // The wanted column may be in a table further down.
        let next = options.rows.is_none().then(|| finder::table_below(lines, layout).ok()?);
        check_is_last(options, next.flatten()).err().unwrap_or(failure)
    })?;
    let sorter = LineSorter::new(layout, height, options.rows.is_some());
    let mut rows = DataRows::new(&sorter, distance, options, &Record::excerpt);
    let next = body::walk(lines, &sorter, |line, kind, is_end| rows.see(line, kind, is_end))?;
    check_is_last(options, next)?;
    rows.finish(notes)
}

/// Reads a table whose one row holds the heights, perhaps between a label and a total.
fn read_across(
    layout: &TableLayout,
    options: &Options,
    lines: &mut Lines,
    notes: &mut Notes,
) -> Result<Profile> {
    let TableLayout { columns, header, .. } = layout;
    let first = columns.numeric().next().unwrap_or(0);
    let sorter = LineSorter::new(layout, first, options.rows.is_some());
    let mut collector = Collector::new(options, layout.mark_hint, "row");
    let is_bare = layout.delimiter == Delimiter::Comma && header.is_none();
    // `Max` may head someone's column, but not beside the months.
    let is_calendar = columns.names.iter().any(|name| summaries::is_in_calendar(name));
    let is_summary = |at: usize| match summaries::label(columns.name(at), "") {
        Some(SummaryLabel::Total | SummaryLabel::Mean) => true,
        label => label.is_some() && is_calendar,
    };
    let next = body::walk(lines, &sorter, |row, kind, is_footer| {
        match kind {
            LineKind::Blank | LineKind::Comment => return Ok(()),
            LineKind::Text if is_footer => return Ok(()),
            _ if collector.heights.count() > 0 => {
                let cause = "this row does not match the one above";
                return Err(Failure::new(cause, "pick a --column").at(row.excerpt(0)));
            }
            _ => notes.push(format!("read the heights across row {}", row.line)),
        }
        if is_bare && options.delimiter.is_none() {
            list::check_commas_separate(row.text.trim(), false)
                .map_err(|(failure, _)| failure.at(row.excerpt(0)))?;
        }
        let is_key = (row.cell(0).is_empty() || cells::is_label(row.cell(0)))
            || (names::means_key(columns.name(0)) && !names::means_key(columns.name(1)));
        let last = row.cells().rposition(|cell| !cell.is_empty()).unwrap_or(0);
        let mut read =
            (usize::from(is_key)..=last).filter(|&at| header.is_none() || !is_summary(at));
        read.try_for_each(|at| collector.push(row.line, (row.cell(at), &|| row.excerpt(at)), None))
    })?;
    check_is_last(options, next)?;
    collector.finish(Some([""; 2]), notes)
}

/// Refuses a `next` table, unless `--table` chose this one.
fn check_is_last(options: &Options, next: Option<Record>) -> Result<()> {
    let Some(start) = next.filter(|_| options.table.is_none()) else { return Ok(()) };
    let cause = format!("a second table seems to start at row {}", start.line);
    Err(Failure::new(cause, "pick one with --table 1 or --table 2").at(start.excerpt(0)))
}
