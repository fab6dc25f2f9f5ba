//! What a cell or a record seems to be, before anything is read from it.

use super::records::Record;
use crate::read::names;
use crate::read::number::{self, is_number, starts_like_number};

/// A number, perhaps with a short unit. Such a column is refused, rather than passed over for another.
pub fn is_quantity(cell: &str) -> bool {
    if !starts_like_number(cell) || cell.as_bytes()[cell.len() - 1].is_ascii_digit() {
        return is_number(cell);
    }
    let digits = cell.trim_end_matches(|c: char| c.is_alphabetic() || "°%' ".contains(c));
    let unit = &cell[digits.len()..];
    let is_long_unit = || !unit.trim().contains(' ') && names::is_unit(unit);
    (unit.chars().count() <= 4 || is_long_unit()) && is_number(digits)
}

/// A value gone wrong, as against a name or a note.
pub fn is_spoilt_value(cell: &str) -> bool {
    if starts_like_number(cell) {
        return true;
    }
    let unsigned = number::split_sign(cell).1;
    let is_error = cell.starts_with("##") || (cell.starts_with('#') && cell.ends_with(['!', '?']));
    let is_bracketed = cell.strip_prefix(['(', '<', '>', '~', '$']).is_some_and(starts_like_number);
    let is_infinite =
        ["inf", "infinity", "∞"].iter().any(|word| unsigned.eq_ignore_ascii_case(word));
    is_error || is_bracketed || is_infinite
}

pub fn is_label(cell: &str) -> bool {
    !number::is_missing(cell) && !is_spoilt_value(cell)
}

pub fn has_quantity(record: &Record) -> bool {
    !record.is_comment() && record.cells().any(is_quantity)
}

/// A line such as `---- ------`.
pub fn is_rule(record: &Record) -> bool {
    record.text.contains("--") && record.cells().all(number::is_missing)
}

pub fn is_year(cell: &str) -> bool {
    cell.parse().is_ok_and(|number: u16| (1800..2100).contains(&number))
}

/// Whether it could be a number whose spaces or sign were decoded as letters.
pub fn may_be_garbled_number(cell: &str) -> bool {
    let has = |test: fn(&u8) -> bool| cell.as_bytes().iter().any(test);
    !cell.is_ascii()
        && has(u8::is_ascii_digit)
        && !has(u8::is_ascii_alphabetic)
        && !is_quantity(cell)
}

/// Whether two records have their numbers in different columns.
pub fn differ_in_shape(one: &Record, other: &Record) -> bool {
    let clashes =
        |(a, b): (&str, &str)| (is_quantity(a) && is_label(b)) || (is_label(a) && is_quantity(b));
    let count = |record: &Record| record.cells().filter(|cell| is_quantity(cell)).count();
    one.cells().zip(other.cells()).any(clashes)
        || (one.width() != other.width() && count(one) != count(other))
}
