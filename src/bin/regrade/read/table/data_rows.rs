//! Decides which of a table's lines are its data, and reads their heights. A line that may or may
//! not be data stops it, with the `--rows` for each reading.

use std::ops::RangeInclusive;

use super::cells::is_label;
use super::keys::KeyKind;
use super::line_kinds::{LineKind, LineSorter};
use super::records::Record;
use super::slips;
use super::stacks::StackWatch;
use super::summaries::{self, MOST_FOOTER_ROWS, NamedRow, SummaryLabel};
use crate::model::failure::{Failure, Notes, Result, quoted};
use crate::model::profile::Profile;
use crate::model::text::counted;
use crate::read::collector::Collector;
use crate::read::columns::ColumnChoice;
use crate::read::line_ranges::{END, LineRanges};

pub struct DataRows<'a> {
    sorter: &'a LineSorter<'a>,
    choice: &'a ColumnChoice,
    collector: Collector<'a>,
    stack: Option<StackWatch<'a>>,
    /// The lines that are surely data, and those that may be.
    sure: LineRanges,
    possible: LineRanges,
    /// The last line that neither set may take in, and the last that was doubtful.
    left_out: u64,
    doubted: u64,
    /// The first doubtful line, and what else it could be.
    doubt: Option<(Record, &'static str)>,
    is_below_summary: bool,
    /// How many lines of text and summaries were passed over, and the first.
    ignored: Option<(usize, Record)>,
    named: Vec<NamedRow>,
    /// For the first two gaps among the rows: how many heights are above, and the line below.
    gaps: Vec<(usize, u64)>,
    is_after_gap: bool,
    /// The row above, where spaces line up the columns.
    above: Option<Record>,
}

impl<'a> DataRows<'a> {
    pub fn new(
        sorter: &'a LineSorter<'a>,
        choice: &'a ColumnChoice,
        collector: Collector<'a>,
        stack: Option<StackWatch<'a>>,
    ) -> Self {
        Self {
            sorter,
            choice,
            collector,
            stack,
            sure: LineRanges::default(),
            possible: LineRanges::default(),
            left_out: 0,
            doubted: 0,
            doubt: None,
            is_below_summary: false,
            ignored: None,
            named: Vec::new(),
            gaps: Vec::new(),
            is_after_gap: false,
            above: None,
        }
    }

    /// Takes the next line. `is_footer` says that no plain row follows it.
    pub fn see(&mut self, line: &Record, kind: LineKind, is_footer: bool) -> Result<()> {
        let sorter = self.sorter;
        let is_first = self.sure.0.is_empty() && sorter.layout.header.is_some();
        let is_unusual = matches!(kind, LineKind::Odd | LineKind::Suspect);
        // With no key, or the word in a later cell, the exact sum can be nothing but a total.
        let is_bare_total = || {
            (sorter.key_of(line).is_empty()
                || (kind == LineKind::Suspect && !line.text.starts_with('#')))
                && self.collector.adds_up_to(line.cell(sorter.height))
        };
        match kind {
            LineKind::Blank => self.is_after_gap = !self.sure.0.is_empty(),
            LineKind::Comment if sorter.is_bare_comment(line) => {}
            LineKind::Comment => self.left_out = line.line,
            LineKind::Text if is_footer && !self.possible.0.is_empty() => self.ignore(line, false),
            LineKind::Summary => self.ignore(line, true),
            _ if is_unusual && is_footer && (self.is_below_summary || is_bare_total()) => {
                self.ignore(line, true)
            }
            LineKind::Suspect if line.text.starts_with('#') => self.doubt(line, "a comment"),
            LineKind::Suspect => self.doubt(line, "a total"),
            LineKind::Odd if is_footer => self.doubt(line, "a footer"),
            LineKind::Odd if is_first => self.doubt(line, "a heading"),
            _ if self.is_below_summary && sorter.label(line).is_some() => self.ignore(line, true),
            _ if self.is_below_summary => self.doubt(line, "another part, below a summary"),
            _ if self.stack.as_mut().is_some_and(|stack| stack.is_in_other(line)) => {
                self.doubt(line, "the start of another profile");
            }
            _ => self.take(line)?,
        }
        Ok(())
    }

    fn ignore(&mut self, line: &Record, is_summary: bool) {
        self.left_out = line.line;
        self.is_below_summary |= is_summary && !self.sure.0.is_empty();
        self.ignored.get_or_insert_with(|| (0, line.clone())).0 += 1;
    }

    fn doubt(&mut self, line: &Record, otherwise: &'static str) {
        self.possible.extend(line.lines(), self.left_out);
        self.doubted = line.line;
        self.doubt.get_or_insert_with(|| (line.clone(), otherwise));
    }

    fn take(&mut self, row: &Record) -> Result<()> {
        self.possible.extend(row.lines(), self.left_out);
        self.sure.extend(row.lines(), self.left_out.max(self.doubted));
        if self.doubt.is_some() {
            return Ok(());
        }
        slips::check(self.sorter.layout, self.choice, row, &mut self.above)?;
        let (ColumnChoice { height, distance }, index) = (*self.choice, self.collector.count());
        let at_distance = || row.excerpt(distance.unwrap_or_default());
        let distance = distance.map(|at| (row.cell(at), &at_distance as _));
        self.collector.push(row.line, (row.cell(height), &|| row.excerpt(height)), distance)?;
        if self.sorter.is_told || self.collector.count() == index {
            return Ok(());
        }
        if self.is_named(row) {
            let is_statistic = self.sorter.label(row) == Some(SummaryLabel::Statistic);
            self.named.push(NamedRow { index, lines: row.lines(), is_statistic });
        }
        if std::mem::take(&mut self.is_after_gap) && self.gaps.len() < 2 {
            self.gaps.push((index, row.line));
        }
        Ok(())
    }

    /// Whether its key could mean "total" in some language. One that the first rows repeat cannot.
    fn is_named(&self, row: &Record) -> bool {
        let LineSorter { layout, key, usual_key, .. } = self.sorter;
        let Some(at) = key.or_else(|| row.cells().position(is_label)) else {
            return self.is_after_gap;
        };
        let (key, kind) = (row.cell(at), KeyKind::of(row.cell(at)));
        let is_repeat = || {
            layout
                .opening
                .iter()
                .take(MOST_FOOTER_ROWS)
                .any(|other| other.line != row.line && other.cell(at) == key)
        };
        (kind == KeyKind::Word || (kind == KeyKind::Empty && kind != *usual_key))
            && !summaries::is_in_calendar(key)
            && !is_repeat()
    }

    pub fn finish(self, notes: &mut Notes) -> Result<Profile> {
        let (sorter, possible) = (self.sorter, &self.possible);
        let either = |line: u64, otherwise: &str, without: &LineRanges| {
            let with = format!("--rows {possible} reads it");
            let help = if without.0.is_empty() {
                with
            } else {
                format!("--rows {without} leaves it out; {with}")
            };
            Failure::new(format!("line {line} could be a row of the data or {otherwise}"), help)
        };
        if let Some((line, otherwise)) = &self.doubt {
            return Err(either(line.line, otherwise, &self.sure).at(line.excerpt(0)));
        }
        if possible.0.is_empty() {
            return Err(Failure::new(
                "the table holds nothing but totals",
                "--rows FIRST..LAST reads them as data",
            ));
        }
        if let Some((count, first)) = &self.ignored {
            let (lines, text) = (counted(count, "line"), quoted(first.text.trim()));
            notes.push(format!(
                "ignored {lines} of totals or remarks, from line {}: {text}",
                first.line
            ));
        }
        let profile =
            self.collector.finish(Some(sorter.layout.columns.names_of(self.choice)), notes)?;
        let count = profile.heights.units.len();
        let from = |line: u64| -> RangeInclusive<u64> { line..=END };
        if let Some((row, what)) = summaries::find_by_value(&profile.heights, &self.named) {
            let is_footer = row.index > 0 && count - row.index <= MOST_FOOTER_ROWS;
            let lines = if is_footer { from(*row.lines.start()) } else { row.lines.clone() };
            let otherwise = format!("{what}, since it holds {}", profile.heights.get(row.index));
            return Err(either(*lines.start(), &otherwise, &possible.without(&lines)));
        }
        // Among names, only a gap sets a short footer apart. Several gaps divide the rows into groups.
        if let [(above, line)] = self.gaps[..]
            && sorter.usual_key == KeyKind::Word
            && count - above <= MOST_FOOTER_ROWS.min(above.saturating_sub(1))
        {
            return Err(either(line, "a footer", &possible.without(&from(line))));
        }
        Ok(profile)
    }
}
