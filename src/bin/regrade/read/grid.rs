//! Notices numbers that stand in columns, where one row of heights was expected. Taking them all
//! in turn would mix distances with heights.

use super::number;

/// More columns than this may well be one long row, wrapped.
pub const SURELY_A_TABLE: usize = 3;

/// The number of words that most of the first lines hold, if that is several.
pub fn width(head: &[u8]) -> Option<usize> {
    let head = String::from_utf8_lossy(&head[..head.len().min(4096)]);
    let has_number = |line: &&str| cells(line).any(number::is_number);
    let rows = head.split(['\n', '\r']).filter(|line| !line.contains(',')).filter(has_number);
    let mut widths = Vec::from_iter(rows.map(|line| cells(line).count()));
    widths.sort_unstable();
    let width = *widths.get(widths.len() / 2)?;
    let alike = widths.iter().filter(|&&other| other == width).count();
    (width > 1 && alike > 1 && 2 * alike > widths.len()).then_some(width)
}

fn cells(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ';').filter(|cell| !cell.is_empty())
}
