//! `regrade package`.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use clap::builder::{RangedU64ValueParser, TypedValueParser};

use super::values::{among, choice};
use super::{bar, console};
use crate::model::failure::Result;
use crate::model::row_problem::RowProblem;
use crate::model::settings;
use crate::model::text::{counted, printable};
use crate::package::{self, Contents, FormatVersion, PackageRequest};
use strum::VariantArray;

#[derive(Args)]
#[command(
    after_help = "Examples:\n  regrade package drain nopuddles --max-n 100000\n  regrade package level road.zip --values -100..100"
)]
pub struct PackageArgs {
    /// The problem to set
    #[arg(value_parser = packaged())]
    problem: RowProblem,
    /// A new or empty folder, or a new .zip for DOMjudge; judges want its name in lower-case letters and digits
    dir: PathBuf,
    /// The version of the problem package format
    #[arg(long, default_value = "legacy", value_parser = choice::<FormatVersion>())]
    format: FormatVersion,
    /// The same options give the same tests
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// The largest n, from 5 to 1000000 [default: the contest's]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(5..=1_000_000))]
    max_n: Option<usize>,
    /// The range of heights, ends included [default: the contest's]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = settings::range::<i64>)]
    values: Option<RangeInclusive<i64>>,
    /// The time for each test [default: 2, or 4 for drain]
    #[arg(long, value_name = "SECONDS", value_parser = settings::seconds)]
    time_limit: Option<Duration>,
}

fn packaged() -> impl TypedValueParser<Value = RowProblem> {
    among(RowProblem::VARIANTS.iter().copied().filter(|&problem| Contents::of(problem).is_some()))
}

pub fn run(args: &PackageArgs) -> Result<()> {
    let PackageArgs { problem, ref dir, format, seed, max_n, ref values, time_limit } = *args;
    let request = PackageRequest {
        problem,
        target: dir,
        format,
        seed,
        max_n,
        values: values.clone(),
        time_limit,
    };
    let written = package::write(&request, &bar::start())?;
    written.notes.iter().for_each(console::note);
    let (tests, solutions) =
        (counted(written.tests, "test"), counted(written.solutions, "solution"));
    let target = printable(&dir.display().to_string());
    console::print(format_args!(
        "Wrote {tests} and {solutions} to {target}. Start with its README.md.\n"
    ))
}
