//! Tells a title or header that happens to hold numbers from a first row of data.

use super::cells::{is_label, is_quantity, is_year};
use super::keys::KeyKind;
use super::records::Record;
use crate::read::names;
use crate::read::number::starts_like_number;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FirstRow {
    #[default]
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
    let is_heading =
        (key.is_empty() && second.cell(0) == "0" && counts(first.cells().skip(1), 0, 1))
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

/// Whether its numbers are all years, which rise or are unlike those below.
fn holds_years(first: &Record, rest: &[&Record]) -> bool {
    let years = || numbers(first).map(|at| first.cell(at));
    let is_near = |cell: &str| cell.parse().is_ok_and(|it: f64| (1000.0..3000.0).contains(&it));
    let is_unlike = |at: usize| !rest.iter().any(|row| is_near(row.cell(at)));
    let are_rising = years().nth(1).is_some() && years().is_sorted_by(|a, b| a < b);
    let is_alone = || !numbers(first).all(|at| is_year(rest[0].cell(at)));
    years().all(is_year) && ((are_rising && is_alone()) || numbers(first).any(is_unlike))
}

/// Whether it is `0,1` or `10,20,30`, as columns are numbered, and unlike the rows below.
fn numbers_columns(first: &Record, rest: &[&Record]) -> bool {
    let last = first.width() - 1;
    let are_decimals = rest.iter().all(|row| row.cell(last).contains(['.', ',']));
    if last == 0 {
        // A program that writes `5.0` would not have written a height as `0`.
        let has_needless_zero = rest.iter().any(|row| row.cell(0).ends_with(".0"));
        return first.cell(0) == "0" && are_decimals && has_needless_zero;
    }
    let keys = std::iter::once(&first).chain(rest).map(|row| row.cell(0).parse::<f64>().ok());
    let [start, next] = [0, 1].map(|at| first.cell(at).parse().unwrap_or(0));
    let (start, step) = if last > 1 && start < next { (start, next - start) } else { (0, 1) };
    counts(first.cells(), start, step) && (are_decimals || !keys.is_sorted())
}

fn counts<'a>(cells: impl Iterator<Item = &'a str>, start: u32, step: u32) -> bool {
    cells.zip(0..).all(|(cell, at)| cell.parse() == Ok(u64::from(start) + at * u64::from(step)))
}
