//! Tables, as spreadsheets and loggers export them. A stream of text comes in, and one column goes
//! out as a profile.
//!
//! The first lines settle the delimiter, the header and the columns (`layout.rs`). The rest is
//! streamed: `body.rs` walks down to the table's end, `line_kinds.rs` says what each line is, and
//! `data_rows.rs` reads those that are data or stops at one that may be. Read that file first.

mod body;
mod cells;
mod column_names;
mod data_rows;
mod delimiter;
mod finder;
mod first_row;
mod header;
mod keys;
mod layout;
mod line_kinds;
mod lines;
mod records;
mod slips;
mod stacks;
mod summaries;

use super::collector::Collector;
use super::number::DecimalMark;
use super::options::{Delimiter, Options};
use super::rules::{RowRules, with_help};
use super::series::MarkHint;
use super::stream::TextStream;
use super::{limits, list, names};
use crate::model::failure::{Failure, Notes, Refusal, Result};
use crate::model::profile::Profile;
use data_rows::DataRows;
use layout::TableLayout;
use line_kinds::{LineKind, LineSorter};
use lines::Lines;
use records::Record;
use stacks::StackWatch;

pub fn read(
    source: TextStream,
    options: &Options,
    rules: &RowRules,
    notes: &mut Notes,
) -> Result<Profile> {
    if options.rows.is_none() && options.table.is_none() {
        limits::check_lines(&source)?;
    }
    let is_guessed = source.is_guessed;
    let mut lines = Lines::new(source.into_reader());
    let profile = finder::find_table(&mut lines, options).and_then(|layout| {
        let collector =
            Collector::new(options, rules, options.decimal_mark, layout.mark_hint, "row");
        let table = Table { layout: &layout, options };
        table.check_start(is_guessed)?;
        match table.is_read_across() {
            true => table.read_across(&mut lines, collector, notes),
            false => table.read_down(&mut lines, collector, notes),
        }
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

struct Table<'a> {
    layout: &'a TableLayout,
    options: &'a Options,
}

impl Table<'_> {
    /// Refuses a first row that may be a header, and numbers that a guessed encoding may hide.
    fn check_start(&self, is_guessed: bool) -> Result<()> {
        let TableLayout { columns, header, opening, .. } = self.layout;
        let is_picked = self.options.column.is_some()
            || columns.names.iter().any(|name| names::means_height(name));
        let garbled = header.iter().chain(opening).filter(|_| is_guessed && !is_picked);
        if let Some(excerpt) = garbled
            .filter_map(|row| {
                Some(row.excerpt(row.cells().position(cells::may_be_garbled_number)?))
            })
            .next()
        {
            let cause = "this could be a number, in another encoding than the one guessed";
            return Err(Failure::new(
                cause,
                "save the file as UTF-8, or pick the heights with --column",
            )
            .at(excerpt));
        }
        let Some(first) = opening.first().filter(|_| self.layout.may_start_with_header) else {
            return Ok(());
        };
        let is_top =
            header.is_none() && !self.layout.has_numbers_above && self.options.table.is_none();
        let as_data = if is_top { "--header 0".into() } else { format!("--rows {}..", first.line) };
        Err(Failure::new(
            format!("line {} could be a row of the data or a header", first.line),
            format!("--header {} leaves it out; {as_data} reads it", first.line),
        )
        .at(first.excerpt(0)))
    }

    /// Whether the table is one row of heights, as against one station.
    fn is_read_across(&self) -> bool {
        let Self { layout: layout @ TableLayout { columns, .. }, options } = *self;
        let count =
            |means: fn(&str) -> bool| columns.names.iter().filter(|name| means(name)).count();
        layout.has_one_row()
            && (options.column.is_none() && options.distance.is_none())
            && (count(names::means_height) != 1 && count(names::surely_means_distance) == 0)
            && columns.numeric().nth(1).is_some()
    }

    fn read_down(
        &self,
        lines: &mut Lines,
        collector: Collector<'_>,
        notes: &mut Notes,
    ) -> Result<Profile> {
        let Self { layout, options } = *self;
        let choice = layout.columns.choose(options, notes).map_err(|failure| {
            // The wanted column may be in a table further down.
            let next = options.rows.is_none().then(|| finder::table_below(lines, layout).ok()?);
            self.check_is_last(next.flatten()).err().unwrap_or(failure)
        })?;
        let sorter = LineSorter::new(layout, choice.height, options.rows.is_some());
        let mark = options.decimal_mark.unwrap_or(match layout.mark_hint {
            MarkHint::Uses(mark) => mark,
            _ => DecimalMark::Point,
        });
        // Distances that start again are refused anyway.
        let stack = StackWatch::new(layout, choice.height, mark)
            .filter(|_| options.rows.is_none() && choice.distance.is_none());
        let mut rows = DataRows::new(&sorter, &choice, collector, stack);
        let next =
            body::walk(lines, &sorter, |line, kind, is_footer| rows.see(line, kind, is_footer))?;
        self.check_is_last(next)?;
        rows.finish(notes)
    }

    /// Reads a table whose one row holds the heights, perhaps between a label and a total.
    fn read_across(
        &self,
        lines: &mut Lines,
        mut collector: Collector<'_>,
        notes: &mut Notes,
    ) -> Result<Profile> {
        let TableLayout { columns, delimiter, header, .. } = self.layout;
        let sorter = LineSorter::new(
            self.layout,
            columns.numeric().next().unwrap_or(0),
            self.options.rows.is_some(),
        );
        let mut is_read = false;
        let next = body::walk(lines, &sorter, |row, kind, is_footer| {
            if matches!(kind, LineKind::Blank | LineKind::Comment)
                || (is_footer && kind == LineKind::Text)
            {
                return Ok(());
            }
            if std::mem::replace(&mut is_read, true) {
                let cause = "this row does not match the one above";
                return Err(Failure::new(cause, "pick a column with --column").at(row.excerpt(0)));
            }
            if *delimiter == Delimiter::Comma
                && header.is_none()
                && self.options.delimiter.is_none()
            {
                let text = row.text.trim();
                list::check_commas_separate(text, false)
                    .map_err(|(failure, _)| failure)
                    .and_then(|()| list::check_not_one_number(text))
                    .map_err(|failure| failure.at(row.excerpt(0)))?;
            }
            notes.push(format!("read the heights across row {}", row.line));
            let is_key = row.cell(0).is_empty()
                || cells::is_label(row.cell(0))
                || (names::means_key(columns.name(0)) && !names::means_key(columns.name(1)));
            let last = row.cells().rposition(|cell| !cell.is_empty()).unwrap_or(0);
            (usize::from(is_key)..=last)
                .filter(|&at| {
                    at >= columns.names.len() || summaries::label(columns.name(at), "").is_none()
                })
                .try_for_each(|at| {
                    collector.push(row.line, (row.cell(at), &|| row.excerpt(at)), None)
                })
        })?;
        self.check_is_last(next)?;
        collector.finish(Some([""; 2]), notes)
    }

    /// Refuses a `next` table, unless `--table` chose this one.
    fn check_is_last(&self, next: Option<Record>) -> Result<()> {
        let Some(start) = next.filter(|_| self.options.table.is_none()) else { return Ok(()) };
        let cause = format!("a second table seems to start at row {}", start.line);
        Err(Failure::new(cause, "pick one with --table 1 or --table 2").at(start.excerpt(0)))
    }
}
