//! What the user says about the input. Whatever is left unsaid is detected.

use std::num::NonZeroUsize;
use std::str::FromStr;

use super::number::Mark;
use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// A count, then that many integers
    Contest,
    /// Numbers with commas or spaces between, in brackets or not
    List,
    /// An array, or an object that holds one
    Json,
    /// Rows and columns, as in CSV
    #[strum(to_string = "table", serialize = "csv", serialize = "tsv")]
    Table,
}

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Display,
    EnumMessage,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Delimiter {
    #[strum(to_string = "comma", serialize = ",")]
    Comma,
    #[strum(to_string = "semicolon", serialize = ";")]
    Semicolon,
    Tab,
    /// Any run of spaces and tabs
    Space,
    /// Each line is one value
    None,
}

/// Lines of a file, from 1, ends included.
#[derive(Clone, Copy, Debug)]
pub struct LineRange {
    pub first: u64,
    /// `None` for the end of the file.
    pub last: Option<u64>,
}

impl FromStr for LineRange {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let line = |text: &str| text.trim().parse().ok().filter(|&line| line > 0);
        let range = text.split_once("..").and_then(|(first, last)| {
            let first = line(first)?;
            let last = if last.is_empty() { None } else { Some(line(last)?) };
            last.is_none_or(|last| first <= last).then_some(Self { first, last })
        });
        range.ok_or(
            "give the first and last lines, counting from 1, as in 7..120; 7.. reads to the end",
        )
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub format: Option<Format>,
    pub no_count: bool,
    pub cases: bool,
    pub threads: Option<NonZeroUsize>,
    pub column: Option<String>,
    pub distance: Option<String>,
    pub table: Option<NonZeroUsize>,
    /// The header's line, or 0 for none.
    pub header: Option<u64>,
    /// The lines that are a table's data, whatever they look like.
    pub rows: Option<LineRange>,
    pub delimiter: Option<Delimiter>,
    pub decimal_mark: Option<Mark>,
    pub decimals: Option<u32>,
    pub skip_missing: bool,
}

impl Options {
    pub(super) fn places(&self) -> u32 {
        self.decimals.unwrap_or(6)
    }

    pub(super) fn asks_for_table(&self) -> bool {
        let names_columns = self.column.is_some() || self.distance.is_some();
        let names_lines = self.table.is_some() || self.header.is_some() || self.rows.is_some();
        names_columns || names_lines || self.delimiter.is_some()
    }
}
