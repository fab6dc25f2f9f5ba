//! Bytes to heights. A file, a pipe or a flag's text comes in, with what the user said about it in
//! [`Options`], and a row of exact decimals goes out.
//!
//! Read this file first. It opens the input (`stream.rs`), decides its form, and hands it to that
//! form's reader: `contest/`, `list/`, `json/` or `table/`. The last three give their cells to
//! `collector.rs`, which makes the row. One rule holds throughout: where two readings are plausible
//! and give different rows, the reader stops and names the flag that settles it.

mod collector;
mod columns;
mod contest;
mod disk;
mod grid;
mod json;
mod limits;
mod line_ranges;
mod list;
mod names;
mod no_data;
mod number;
mod options;
mod rules;
mod series;
mod slope;
mod span;
mod stream;
mod table;

use std::path::Path;

use crate::model::decimal::{Decimal, Row};
use crate::model::failure::{Failure, Notes, Refusal, Result};
use crate::model::profile::{Cases, Profile};
use crate::model::row_problem::RowProblem;
pub use columns::COLUMN_HINT;
pub use line_ranges::LineRanges;
pub use number::DecimalMark;
pub use options::{Delimiter, Format, Options};
use rules::with_help;
use stream::TextStream;

#[derive(Clone, Copy)]
pub enum RowSource<'a> {
    Stdin,
    File(&'a Path),
    Inline(&'a str),
}

impl<'a> RowSource<'a> {
    pub fn of_path(path: &'a Path) -> Self {
        if path == Path::new("-") { Self::Stdin } else { Self::File(path) }
    }

    /// A name by which to recognise the file, even one behind standard input.
    pub fn path(self) -> Option<&'a Path> {
        match self {
            Self::Stdin => Some(Path::new("/dev/stdin")),
            Self::File(path) => Some(path),
            Self::Inline(_) => None,
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Stdin => "<stdin>".into(),
            Self::File(path) => path.display().to_string(),
            Self::Inline(_) => "--heights".into(),
        }
    }

    /// All of it, unpacked and decoded.
    pub fn text(self) -> Result<String> {
        let text = self.open().and_then(|source| limits::whole_text(source, false));
        text.map_err(|failure| failure.in_file(&self.name()))
    }

    fn open(self) -> Result<TextStream> {
        match self {
            Self::Stdin => TextStream::open(None),
            Self::File(path) => TextStream::open(Some(path)),
            Self::Inline(text) => TextStream::of_text(text),
        }
    }
}

pub struct Reader<'a> {
    pub input: RowSource<'a>,
    pub options: &'a Options,
}

impl Reader<'_> {
    /// The answer for each row. Contest text streams past, and is never held.
    pub fn answers(&self, problem: RowProblem, notes: &mut Notes) -> Result<Vec<Decimal>> {
        self.read(notes, |source, format, notes| {
            if format == Format::Contest {
                return contest::answers(source, problem, self.options, notes);
            }
            let Profile { heights, .. } = self.one_row(source, format, notes)?;
            Ok(vec![Decimal::new(problem.answer(&heights.units)?, heights.places)])
        })
    }

    /// The row, where there are no `--cases`.
    pub fn row(&self, notes: &mut Notes) -> Result<Profile> {
        self.read(notes, |source, format, notes| self.one_row(source, format, notes))
    }

    /// The rows under `--cases`.
    pub fn cases(&self, notes: &mut Notes) -> Result<Cases> {
        self.read(notes, |source, _, notes| contest::cases(source, self.options, notes))
    }

    fn read<T>(
        &self,
        notes: &mut Notes,
        read: impl FnOnce(TextStream, Format, &mut Notes) -> Result<T>,
    ) -> Result<T> {
        let mut is_guessed = false;
        let result = self.input.open().and_then(|source| {
            is_guessed = source.is_guessed;
            let format = self.options.format.unwrap_or_else(|| self.detect(&source.head));
            self.check_flags_suit(format)?;
            let hint = self.check_is_no_grid(&source.head, format)?;
            read(source, format, notes).map_err(|failure| with_help(failure, |_| hint))
        });
        // A refusal may come of letters that were decoded wrongly.
        let ask_for_utf8 = |refusal: &Refusal| {
            let is_garbled = is_guessed || refusal.cause.contains(char::REPLACEMENT_CHARACTER);
            (is_garbled && !refusal.help.contains("UTF-8"))
                .then_some("if its letters look wrong, save the file as UTF-8")
        };
        result.map_err(|failure| with_help(failure, ask_for_utf8).in_file(&self.input.name()))
    }

    /// Refuses a few columns with no count above them. Gives a hint if they may be one row.
    fn check_is_no_grid(&self, head: &[u8], format: Format) -> Result<Option<String>> {
        let Options { format: said, cases, no_count, .. } = *self.options;
        let is_said = said.is_some() || cases || matches!(self.input, RowSource::Inline(_));
        let is_one_row = !is_said && matches!(format, Format::Contest | Format::List);
        let text = String::from_utf8_lossy(head);
        let width =
            grid::width(head).filter(|_| is_one_row && !list::is_code(list::content(&text)));
        let Some(width) = width else { return Ok(None) };
        let hint = format!("if this is a table of {width} columns, pick one with --column NUMBER");
        let first_line = text.trim_start().split(['\n', '\r']).next().unwrap_or_default();
        let count = contest::read_count(first_line.trim());
        if width > grid::SURELY_A_TABLE || (!no_count && count.is_some()) {
            return Ok(Some(hint));
        }
        let help = format!("{hint}; if it is one row, pass --format {}", <&str>::from(format));
        Err(Failure::new("these lines could be one row or a table", help))
    }

    fn one_row(&self, source: TextStream, format: Format, notes: &mut Notes) -> Result<Profile> {
        let profile = match format {
            Format::Table => table::read(source, self.options, notes)?,
            Format::Json => json::read(limits::whole_text(source, false)?, self.options, notes)?,
            Format::List => {
                // With a decimal mark, spaces and commas may lie within a number.
                let text = limits::whole_text(source, self.options.decimal_mark.is_none())?;
                list::read(&text, self.options, notes)?
            }
            Format::Contest => {
                let Cases { units, places, .. } = contest::cases(source, self.options, notes)?;
                Row { units, places, name: None }.into()
            }
        };
        self.options.rules.check_length(profile.heights.units.len())?;
        Ok(profile)
    }

    fn detect(&self, head: &[u8]) -> Format {
        let head = String::from_utf8_lossy(head);
        let content = list::content(&head);
        let extension = self.extension();
        let first_line = content.split(['\n', '\r']).next().unwrap_or_default();
        if json::opens(content, self.options) {
            Format::Json
        } else if self.options.asks_for_table() {
            Format::Table
        } else if self.options.decimal_mark.is_some() {
            if list::is_surely_list(content) { Format::List } else { Format::Table }
        } else if matches!(&*extension, "csv" | "tsv") && !list::opens_with_bracket(content) {
            Format::Table
        } else if self.options.cases {
            Format::Contest
        } else if !matches!(self.input, RowSource::Inline(_)) && opens_as_table(content) {
            Format::Table
        } else if matches!(self.input, RowSource::Inline(_))
            || first_line.contains(['[', '{', '(', '=', ','])
            || (self.options.no_count
                && !(head.is_ascii() && list::has_only_integers(&head, self.options)))
        {
            Format::List
        } else {
            Format::Contest
        }
    }

    /// In lower case, and looking through `.gz`.
    fn extension(&self) -> String {
        let RowSource::File(path) = self.input else { return String::new() };
        let name = path.to_string_lossy().to_lowercase();
        name.trim_end_matches(".gz").rsplit_once('.').unwrap_or_default().1.to_owned()
    }

    fn check_flags_suit(&self, format: Format) -> Result<()> {
        let (options, is_contest) = (self.options, format == Format::Contest);
        let (flag, other) = match format {
            _ if options.cases && !is_contest => ("--cases", "contest"),
            _ if is_contest && options.decimal_mark.is_some() => ("--decimal-mark", "list"),
            _ if is_contest && options.no_data_marks().count() > 0 => ("--no-data", "list"),
            Format::Json | Format::Table => return Ok(()),
            _ if options.asks_for_table() => ("a flag for tables", "table"),
            _ => return Ok(()),
        };
        let cause = format!("{flag} does not apply to the format `{}`", <&str>::from(format));
        Err(Failure::new(cause, format!("drop it, or pass --format {other}")))
    }
}

/// Whether it starts with a title, a header or a label, above lines of several cells or heights.
fn opens_as_table(content: &str) -> bool {
    let Some((first_line, rest)) = content.split_once(['\n', '\r']) else { return false };
    let first = first_line.split([',', ';', '\t', ' ']).next().unwrap_or_default();
    let is_value = number::is_number(first.trim_matches(['"', '\'']))
        || (!first.is_empty() && number::is_missing(first))
        || contest::read_count(first).is_some();
    !is_value
        && !first.starts_with(['[', '{', '('])
        && (rest.contains([',', ';', '\t'])
            || grid::width(content.as_bytes()).is_some()
            || names::means_height(first_line))
        && !list::is_code(content)
}
