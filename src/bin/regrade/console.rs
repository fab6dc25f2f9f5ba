//! Writing to the terminal: results to standard output, everything else to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use clap::builder::styling::{AnsiColor, Style};

use crate::failure::{Failure, Result};

pub const BOLD: Style = Style::new().bold();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default().bold();

/// Streams plain text to standard output.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(unwritable)
}

/// Prints styled text. The styles are dropped unless a terminal wants them.
pub fn print(text: impl Display) -> Result<()> {
    write!(anstream::stdout(), "{text}").map_err(unwritable)
}

fn unwritable(error: io::Error) -> Failure {
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Failure::ClosedPipe;
    }
    Failure::new(format!("cannot write the output: {error}"), "check where it is redirected")
}

pub fn note(text: impl Display) {
    tell(format_args!("{BOLD}note{BOLD:#}: {}\n", printable(&text.to_string())));
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn tell(text: impl Display) {
    let _ = write!(anstream::stderr(), "{text}");
}

/// The terminal's width, or what `COLUMNS` says, or 80.
pub fn width() -> usize {
    let stated = std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok());
    let measured = || terminal_size::terminal_size_of(io::stdout()).map(|size| size.0.0.into());
    stated.or_else(measured).unwrap_or(80usize).clamp(30, 240)
}

/// Replaces the characters that a terminal would obey or that XML forbids.
pub fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.chars().map(shown).collect()
}

/// Printable, and at most `most` characters.
pub fn shorten(text: &str, most: usize) -> String {
    match (text.char_indices().nth(most.saturating_sub(1)), text.chars().nth(most)) {
        (Some((end, _)), Some(_)) => printable(&text[..end]) + "…",
        _ => printable(text),
    }
}

/// "1 move", "2 moves".
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
