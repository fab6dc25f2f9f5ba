//! A row as contest text.

use std::io::{self, Write};

pub fn write_contest_text(
    out: &mut dyn Write,
    n: usize,
    heights: impl Iterator<Item = i64>,
) -> io::Result<()> {
    writeln!(out, "{n}")?;
    for (index, height) in heights.enumerate() {
        write!(out, "{}{height}", if index == 0 { "" } else { " " })?;
    }
    writeln!(out)
}
