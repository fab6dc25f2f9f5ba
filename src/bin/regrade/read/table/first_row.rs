//! Tells a title or header that happens to hold numbers from a first row of data.

use super::cells::{is_label, is_quantity, is_year, starts_like_number};
use super::keys::KeyKind;
use super::records::Record;
use crate::read::names;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FirstRow {
    Data,
    /// Such as `Ditch 7`, `Month,2023`, `time,10,20`, or the `,0` that pandas writes.
    Heading,
    /// Such as `2023,2024`, or `Inlet,9` above numbered stations.
    Either,
}

/// What the first of `rows` is. `has_header` says that a line above names its columns.
pub fn judge(rows: &[&Record], has_header: bool) -> FirstRow {
    let [first, second, ..] = rows else { return FirstRow::Data };
    let (key, rest) = (first.cell(0), &rows[1..]);
    if has_header {
        let is_second_header = numbers(first).nth(1).is_some() && holds_years(first, rest);
        return if is_second_header { FirstRow::Either } else { FirstRow::Data };
    }
    let are_numbered = rest.iter().all(|row| starts_like_number(row.cell(0)));
    let is_odd = KeyKind::usual(rest, 0).finds_odd(key);
    let is_column_name =
        names::means_key(key) && names::words(key).len() == 1 && (are_numbered || key.len() > 1);
    let lacks_a_number =
        numbers(second).any(|at| at > 0 && (at >= first.width() || is_label(first.cell(at))));
    let is_heading = (key.is_empty() && second.cell(0) == "0" && counts(first.cells().skip(1), 0))
        || (key.ends_with(':') && !second.cell(0).ends_with(':'))
        || (is_column_name && (are_numbered || holds_years(first, rest)))
        || (is_odd && lacks_a_number)
        || numbers(second).any(|at| names::means_height(first.cell(at)));
    if is_heading {
        FirstRow::Heading
    } else if is_odd || is_column_name || holds_years(first, rest) || numbers_columns(first, rest) {
        FirstRow::Either
    } else {
        FirstRow::Data
    }
}

fn numbers(record: &Record) -> impl Iterator<Item = usize> + Clone {
    (0..record.width()).filter(|&at| is_quantity(record.cell(at)))
}

/// Whether its numbers are all years, which follow each other or are unlike those below.
fn holds_years(first: &Record, rest: &[&Record]) -> bool {
    let years = || numbers(first).map(|at| first.cell(at));
    let is_near =
        |cell: &str| cell.parse().is_ok_and(|value: f64| (1000.0..3000.0).contains(&value));
    let start = years().next().and_then(|year| year.parse().ok()).unwrap_or(0);
    let is_run = years().nth(1).is_some()
        && counts(years(), start)
        && !numbers(first).all(|at| is_year(rest[0].cell(at)));
    years().all(is_year)
        && (is_run || numbers(first).any(|at| !rest.iter().any(|row| is_near(row.cell(at)))))
}

/// Whether it is `0,1` or `1,2,3`, as programs number their columns, and unlike the rows below.
fn numbers_columns(first: &Record, rest: &[&Record]) -> bool {
    let last = first.width() - 1;
    let are_decimals = rest.iter().all(|row| row.cell(last).contains(['.', ',']));
    if last == 0 {
        // A program that writes `5.0` would not have written a height as `0`.
        return first.cell(0) == "0"
            && are_decimals
            && rest.iter().any(|row| row.cell(0).ends_with(".0"));
    }
    let keys = std::iter::once(&first).chain(rest).map(|row| row.cell(0).parse::<f64>().ok());
    (counts(first.cells(), 0) || (last > 1 && counts(first.cells(), 1)))
        && (are_decimals || !keys.is_sorted())
}

fn counts<'a>(cells: impl Iterator<Item = &'a str>, from: u32) -> bool {
    cells.enumerate().all(|(at, cell)| cell.parse() == Ok(u64::from(from) + at as u64))
}
