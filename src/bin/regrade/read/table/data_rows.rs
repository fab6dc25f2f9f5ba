//! Decides which of a table's lines are its data, and reads their heights. A line that may or may
//! not be data stops it, with the `--rows` for each reading.

use super::cells::is_quantity;
use super::keys::KeyKind;
use super::line_kinds::{LineKind, LineSorter};
use super::records::Record;
use super::slips;
use super::stacks::StackWatch;
use super::summaries::{self, MOST_FOOTER_ROWS, NamedRow};
use super::unit_columns::UnitColumns;
use crate::model::failure::{Excerpt, Failure, Notes, Result, quoted};
use crate::model::profile::Profile;
use crate::model::text::counted;
use crate::read::collector::Collector;
use crate::read::line_ranges::{END, LineRanges};
use crate::read::options::Options;

/// A first subtotal is looked for among this many named rows. Past them, only the footer is.
const MOST_NAMED: usize = 10_000;

/// Where a record's cell is in the input.
pub type Locate<'a> = &'a dyn Fn(&Record, usize) -> Excerpt;

pub struct DataRows<'a> {
    locate: Locate<'a>,
    sorter: &'a LineSorter<'a>,
    distance: Option<usize>,
    collector: Collector<'a>,
    stack: Option<StackWatch<'a>>,
    units: UnitColumns,
    seen: SeenLines,
}

#[derive(Default)]
struct SeenLines {
    /// The lines that are surely data, and those that may be.
    sure: LineRanges,
    possible: LineRanges,
    /// Those with the summaries too, and the last line that this set may not take in.
    every: LineRanges,
    unread: u64,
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

impl SeenLines {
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
}

impl<'a> DataRows<'a> {
    pub fn new(
        sorter: &'a LineSorter<'a>,
        distance: Option<usize>,
        options: &'a Options,
        locate: Locate<'a>,
    ) -> Self {
        let entry = if sorter.layout.is_json { "item" } else { "row" };
        let collector = Collector::new(options, sorter.layout.mark_hint, entry);
        // Distances that start again are refused anyway.
        let stack =
            StackWatch::new(sorter, options).filter(|_| !sorter.is_told && distance.is_none());
        let units = UnitColumns::new(sorter.layout, [Some(sorter.height), distance]);
        Self { locate, sorter, distance, collector, stack, units, seen: SeenLines::default() }
    }

    /// Takes the next line. `is_footer` says that no plain row follows it.
    pub fn see(&mut self, line: &Record, kind: LineKind, is_footer: bool) -> Result<()> {
        let Self { sorter, collector, stack, seen, .. } = self;
        let is_first = seen.possible.0.is_empty();
        let is_hashed = line.text.starts_with('#') && !sorter.layout.is_json;
        let is_odd_footer = is_footer && matches!(kind, LineKind::Odd | LineKind::Suspect);
        // With no key, or a word that may mean total, the exact sum can be nothing else.
        let is_total = || {
            let is_unnamed =
                KeyKind::of(sorter.key_of(line)) == KeyKind::Empty || sorter.label(line).is_some();
            (is_unnamed || (kind == LineKind::Suspect && !is_hashed))
                && collector.heights.adds_up_to(line.cell(sorter.height))
        };
        let mut is_stacked = || stack.as_mut().is_some_and(|stack| stack.is_in_other(line));
        let has_value = || is_quantity(line.cell(sorter.height));
        match kind {
            LineKind::Blank => {}
            LineKind::Comment | LineKind::Text => seen.unread = line.line,
            LineKind::Summary if !has_value() => seen.unread = line.line,
            _ => seen.every.extend(line.lines(), seen.unread),
        }
        let follows_doubt = seen.doubt.is_some() && seen.doubted + 1 == line.line;
        match kind {
            LineKind::Blank => seen.is_after_gap = !is_first,
            LineKind::Comment if sorter.is_bare_comment(line) => {}
            LineKind::Comment => seen.left_out = line.line,
            LineKind::Text if is_footer && !is_first => seen.ignore(line, false),
            LineKind::Summary => seen.ignore(line, true),
            _ if is_odd_footer && (seen.is_below_summary || is_total()) => seen.ignore(line, true),
            LineKind::Suspect => {
                seen.doubt(line, if is_hashed { "a comment" } else { "a summary" })
            }
            LineKind::Odd if is_footer => seen.doubt(line, "a footer"),
            LineKind::Odd if is_first && sorter.layout.header.is_some() => {
                seen.doubt(line, "a title")
            }
            _ if seen.is_below_summary && sorter.label(line).is_some() => seen.ignore(line, true),
            _ if seen.is_below_summary => seen.doubt(line, "another part, below a summary"),
            _ if follows_doubt && summaries::is_name_or_statistic(sorter.name_of(line)) => {
                seen.doubt(line, "a summary")
            }
            _ if is_stacked() => seen.doubt(line, "the start of another profile"),
            _ => self.take(line)?,
        }
        Ok(())
    }

    fn take(&mut self, row: &Record) -> Result<()> {
        let Self { locate, sorter, distance, ref mut collector, ref mut seen, .. } = *self;
        seen.possible.extend(row.lines(), seen.left_out);
        seen.sure.extend(row.lines(), seen.left_out.max(seen.doubted));
        if seen.doubt.is_some() {
            return Ok(());
        }
        let (height, index) = (sorter.height, collector.heights.count());
        slips::check(sorter.layout, [height, distance.unwrap_or(height)], row, &mut seen.above)?;
        let at_distance = || locate(row, distance.unwrap_or_default());
        let distance = distance.map(|at| (row.cell(at), &at_distance as _));
        collector.push(row.line, (row.cell(height), &|| locate(row, height)), distance)?;
        if collector.heights.count() > index {
            self.units.check(row).map_err(|(failure, at)| failure.at(locate(row, at)))?;
        }
        // `--header 0` says that the first line is data.
        let is_told = sorter.is_told || (index == 0 && collector.options.header == Some(0));
        if is_told || collector.heights.count() == index {
            return Ok(());
        }
        if sorter.may_name_summary(row).unwrap_or(seen.is_after_gap) {
            let is_statistic = summaries::is_name_or_statistic(sorter.name_of(row));
            if seen.named.len() == MOST_NAMED + MOST_FOOTER_ROWS {
                seen.named.remove(MOST_NAMED);
            }
            seen.named.push(NamedRow { index, lines: row.lines(), is_statistic });
        }
        if std::mem::take(&mut seen.is_after_gap) && seen.gaps.len() < 2 {
            seen.gaps.push((index, row.line));
        }
        Ok(())
    }

    pub fn finish(self, notes: &mut Notes) -> Result<Profile> {
        let Self { locate, sorter, distance, collector, seen, .. } = self;
        let noun = if sorter.layout.is_json { "item" } else { "line" };
        // The refusal for a `line` that may be `otherwise`, and the ranges `without` it.
        let either = |line: u64, otherwise: &str, without: &LineRanges| {
            let mut help = format!("--rows {} reads it", seen.possible);
            if !without.0.is_empty() {
                help = format!("--rows {without} leaves it out; {help}");
            }
            if seen.ignored.is_some() && seen.every.0 != seen.possible.0 {
                help += &format!("; --rows {} reads the totals too", seen.every);
            }
            Failure::new(format!("{noun} {line} could be a row of the data or {otherwise}"), help)
        };
        if let Some((line, otherwise)) = &seen.doubt {
            // `Max` and `Min` just above `Median` go with it.
            let top = seen.named.iter().rev().fold(line.line, |top, row| {
                if row.is_statistic && row.lines.end() + 1 == top {
                    *row.lines.start()
                } else {
                    top
                }
            });
            let without = seen.sure.without(top, line.line);
            return Err(either(line.line, otherwise, &without).at(locate(line, 0)));
        }
        if seen.possible.0.is_empty() {
            return Err(Failure::new("the table holds nothing but totals", "check the file"));
        }
        if let Some((count, Record { line, text, .. })) = &seen.ignored {
            let (lines, text) = (counted(count, noun), quoted(text.trim()));
            notes.push(format!("ignored {lines} of totals or remarks, from {noun} {line}: {text}"));
        }
        let name = |at| sorter.layout.columns.name(at);
        let names = [distance.map_or("", name), name(sorter.height)];
        let profile = collector.finish(Some(names), notes)?;
        let count = profile.heights.units.len();
        if let Some((row, what)) = summaries::find_by_value(&profile.heights, &seen.named) {
            let is_footer = row.index > 0 && count - row.index <= MOST_FOOTER_ROWS;
            let (first, last) =
                (*row.lines.start(), if is_footer { END } else { *row.lines.end() });
            let what = format!("{what}, since it holds {}", profile.heights.get(row.index));
            return Err(either(first, &what, &seen.possible.without(first, last)));
        }
        // Among names, a gap sets a short footer apart. Several gaps divide the rows into groups.
        if let [(above, line)] = seen.gaps[..]
            && sorter.usual_key == KeyKind::Word
            && count - above <= MOST_FOOTER_ROWS.min(above.saturating_sub(1))
        {
            return Err(either(line, "a footer", &seen.possible.without(line, END)));
        }
        Ok(profile)
    }
}
