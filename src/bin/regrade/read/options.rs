//! What the user says about the input. Whatever is left unsaid is detected.

use std::num::NonZeroUsize;

use super::line_ranges::LineRanges;
use super::number::DecimalMark;
use super::rules::RowRules;
use crate::model::length::LengthUnit;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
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

#[derive(Clone, Copy, Default, PartialEq, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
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
    #[default]
    None,
}

#[derive(Clone, Default)]
pub struct Options {
    pub rules: RowRules,
    pub format: Option<Format>,
    pub no_count: bool,
    pub cases: bool,
    pub threads: Option<NonZeroUsize>,
    pub column: Option<String>,
    pub distance: Option<String>,
    /// Whether the answer depends on distances, so that a column of them may not go unused.
    pub needs_distance: bool,
    /// Those of the distances and of the heights, whatever the header says.
    pub units: Option<[LengthUnit; 2]>,
    pub table: Option<NonZeroUsize>,
    /// The header's line, or 0 for none.
    pub header: Option<u64>,
    /// The lines of a table, or the items of JSON, that are the data, whatever they look like.
    pub rows: Option<LineRanges>,
    pub delimiter: Option<Delimiter>,
    pub decimal_mark: Option<DecimalMark>,
    pub decimals: Option<u32>,
    pub skip_missing: bool,
    /// The values that mark gaps. `none` says that no number does.
    pub no_data: Vec<String>,
}

impl Options {
    pub(super) fn looks_for_no_data(&self) -> bool {
        !self.no_data.iter().any(|mark| mark == "none")
    }

    pub(super) fn no_data_marks(&self) -> impl Iterator<Item = &str> {
        self.no_data.iter().map(String::as_str).filter(|&mark| mark != "none")
    }

    /// The decimal places to keep in a list or table.
    pub fn places(&self) -> u32 {
        self.decimals.unwrap_or(6)
    }

    pub(super) fn asks_for_table(&self) -> bool {
        let names_columns = self.column.is_some() || self.distance.is_some();
        let names_lines = self.table.is_some() || self.header.is_some() || self.rows.is_some();
        names_columns || names_lines || self.delimiter.is_some()
    }
}
