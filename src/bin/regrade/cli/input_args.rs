//! The flags that say where a row is and how to read it.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::values::choice;
use crate::read::{DecimalMark, Delimiter, Format, LineRanges, Options, RowSource};

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputArgs {
    /// Contest text, a list, JSON or a table; with none, or -, standard input
    #[arg(help_heading = None::<&str>)]
    file: Option<PathBuf>,
    /// The heights themselves, with no count
    #[arg(long, value_name = "ROW", allow_hyphen_values = true, conflicts_with_all = ["file", "cases"])]
    heights: Option<String>,
    /// The first number is a height, not a count
    #[arg(long, conflicts_with = "cases")]
    no_count: bool,
    /// The first number is a count of cases; print an answer for each
    #[arg(long)]
    cases: bool,
    /// Also enforce the contest's limits
    #[arg(long)]
    pub strict: bool,
    /// Threads for a large file [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Read the input as this, without detecting its form
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Decimal places to keep [default: 6]; also allows decimals in contest text
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=18))]
    decimals: Option<u32>,
    /// Drop missing values (empty, -, NaN, NA) from a list or table
    #[arg(long)]
    skip_missing: bool,
    /// Drop this value, such as -9999, as a gap; none reads every number as a height
    #[arg(long, value_name = "VALUE|none", allow_hyphen_values = true)]
    no_data: Vec<String>,
    /// The column of heights, by name or by number from 1
    #[arg(long, value_name = "NAME|NUMBER", help_heading = "Tables")]
    column: Option<String>,
    /// Which of several tables in the file to read, from 1
    #[arg(long, value_name = "N", help_heading = "Tables")]
    table: Option<NonZeroUsize>,
    /// The line that names the columns, from 1, or 0 if none does [default: detected]
    #[arg(long, value_name = "LINE", help_heading = "Tables", conflicts_with = "table")]
    header: Option<u64>,
    /// The lines, or JSON items, that hold the data, from 1, ends included, as in 2..9,12.. [default: detected]
    #[arg(long, value_name = "FIRST..LAST", help_heading = "Tables", conflicts_with = "table")]
    rows: Option<LineRanges>,
    /// What separates the cells [default: detected]
    #[arg(long, help_heading = "Tables", value_parser = choice::<Delimiter>())]
    delimiter: Option<Delimiter>,
    /// What starts the decimals [default: detected]
    #[arg(long, value_name = "MARK", help_heading = "Tables", value_parser = choice::<DecimalMark>())]
    decimal_mark: Option<DecimalMark>,
}

impl InputArgs {
    pub fn source(&self) -> RowSource<'_> {
        match (&self.heights, &self.file) {
            (Some(text), _) => RowSource::Inline(text),
            (None, Some(path)) => RowSource::of_path(path),
            (None, None) => RowSource::Stdin,
        }
    }

    pub fn options(&self) -> Options {
        Options {
            format: self.format,
            no_count: self.no_count,
            cases: self.cases,
            threads: self.threads,
            column: self.column.clone(),
            table: self.table,
            header: self.header,
            rows: self.rows.clone(),
            delimiter: self.delimiter,
            decimal_mark: self.decimal_mark,
            decimals: self.decimals,
            skip_missing: self.skip_missing,
            no_data: self.no_data.clone(),
            ..Options::default()
        }
    }
}
