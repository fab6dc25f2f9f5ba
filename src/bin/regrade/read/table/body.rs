//! Walks down a table to its end, which is the end of the file or the start of the next table.

use super::cells::differ_in_shape;
use super::line_kinds::{LineKind, LineSorter};
use super::lines::Lines;
use super::records::Record;
use crate::model::failure::{Failure, Result};
use crate::read::number::is_number;

/// More lines than this are not held to see whether rows follow them.
const MOST_HELD: usize = 10_000;
/// A run of rows with odd keys that is longer than this is data, and no footer.
const MOST_ODD: usize = 20;

/// Shows `visit` each line of the table, with its kind and whether it is below the last plain row.
/// Returns the first record of the next table, whose lines are put back.
pub fn walk(
    lines: &mut Lines,
    sorter: &LineSorter<'_>,
    visit: impl FnMut(&Record, LineKind, bool) -> Result<()>,
) -> Result<Option<Record>> {
    let next = walk_records(|record| lines.next(sorter.layout.delimiter, record), sorter, visit)?;
    next.iter().rev().for_each(|(line, _)| lines.unread(line));
    Ok(next.into_iter().find(|line| line.1 != LineKind::Blank).map(|line| line.0))
}

/// The same walk over whatever `next` reads. Returns what it has read of the next table.
pub fn walk_records(
    mut next: impl FnMut(&mut Record) -> Result<bool>,
    sorter: &LineSorter<'_>,
    mut visit: impl FnMut(&Record, LineKind, bool) -> Result<()>,
) -> Result<Vec<(Record, LineKind)>> {
    let layout = sorter.layout;
    let (mut record, mut last) = (Record::default(), Record::default());
    // Everything since the `last` row, which may turn out to be the footer.
    let mut held: Vec<(Record, LineKind)> = Vec::new();
    let (mut is_set_off, mut has_next) = (false, false);
    while !has_next && next(&mut record)? {
        let is_below_header =
            layout.header.as_ref().is_some_and(|header| header.line < record.line);
        if record.line < layout.first_line && !(is_below_header && record.is_comment()) {
            continue;
        }
        let kind = sorter.sort(&record, is_set_off);
        let is_row = kind == LineKind::Row
            || (kind == LineKind::Odd && !is_set_off && held.len() >= MOST_ODD)
            || (layout.is_json && held.len() == MOST_HELD);
        if is_row && (last.line == 0 || !starts_table(sorter, &last, &held, &record)) {
            held.drain(..).try_for_each(|(line, kind)| visit(&line, kind, false))?;
            visit(&record, kind, false)?;
            std::mem::swap(&mut last, &mut record);
            is_set_off = false;
        } else if held.len() == MOST_HELD {
            let cause = format!("more than {MOST_HELD} lines from here on hold no data");
            return Err(Failure::new(cause, "check --delimiter").at(held[0].0.excerpt(0)));
        } else if kind != LineKind::Blank || held.last().is_none_or(|line| line.1 != kind) {
            held.push((record.clone(), kind));
            is_set_off |= matches!(kind, LineKind::Blank | LineKind::Text | LineKind::Summary);
            has_next = is_row || (last.line > 0 && ends_in_other_table(&held));
        }
    }
    let end =
        held.iter().position(|line| has_next && matches!(line.1, LineKind::Blank | LineKind::Text));
    let next = held.split_off(end.unwrap_or(held.len()));
    held.iter().try_for_each(|(line, kind)| visit(line, *kind, true))?;
    Ok(next)
}

/// Whether `row` is in another table than `last`, given what lies `between` them.
fn starts_table(
    sorter: &LineSorter<'_>,
    last: &Record,
    between: &[(Record, LineKind)],
    row: &Record,
) -> bool {
    if between.is_empty() || sorter.is_told {
        return false;
    }
    let has = |kind| between.iter().any(|line| line.1 == kind);
    let mut after_gap = between.iter().skip_while(|line| line.1 != LineKind::Blank);
    between.iter().any(|(line, kind)| *kind == LineKind::Text && sorter.may_be_header(line))
        || after_gap
            .any(|line| matches!(line.1, LineKind::Text | LineKind::Comment | LineKind::Odd))
        || (has(LineKind::Blank) && last.width() != row.width() && differ_in_shape(last, row))
}

/// Two remarks that start with numbers are a table with other columns, or another delimiter.
fn ends_in_other_table(held: &[(Record, LineKind)]) -> bool {
    let starts_with_number = |(line, kind): &(Record, LineKind)| {
        *kind == LineKind::Text
            && line.text.split([',', ';', '\t']).next().is_some_and(|first| is_number(first.trim()))
    };
    held.last_chunk::<2>().is_some_and(|pair| pair.iter().all(starts_with_number))
}
