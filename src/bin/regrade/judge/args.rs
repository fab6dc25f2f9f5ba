//! The flags of `regrade judge`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::failure::{Failure, Result};
use crate::problem::{Limits, Subject, parse_range};

/// Each worker holds a row of this many heights.
const MOST_N: usize = 10_000_000;

const EXAMPLES: &str = "\
Examples:
  regrade judge drain solution.cpp
  regrade judge level solution.py --function regulateTemperatures
  regrade judge build -- ruby solution.rb
  regrade judge custom fast.cpp --reference brute.py --n 1..200000 --values -5..1000000000

This is not a sandbox: the solution can do anything that you can.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct JudgeArgs {
    /// The problem that the solution is for
    pub problem: Subject,
    /// A C, C++, Rust, Python, Java or JavaScript source file, or an executable
    #[arg(required_unless_present = "command")]
    pub solution: Option<PathBuf>,
    /// A command to run in place of SOLUTION
    #[arg(last = true, conflicts_with_all = ["solution", "function"])]
    pub command: Vec<OsString>,
    /// Judge this function, free or in class Solution (Python and C++)
    #[arg(long, value_name = "NAME", value_parser = parse_identifier)]
    pub function: Option<String>,
    /// The time for each test [default: 2, or 6 for interpreted and JVM languages]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// The memory for each test
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(1..=1 << 24))]
    pub memory_limit: u64,
    /// The same seed gives the same run
    #[arg(long, value_name = "K", default_value_t = 1)]
    pub seed: u64,
    /// Write the failing input here, as contest text
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    pub json: bool,
    /// A slow but trusted solution, whose output is taken as right
    #[arg(long, value_name = "BRUTE", help_heading = "Custom problems")]
    pub reference: Option<PathBuf>,
    /// The range of the count, ends included
    #[arg(long, value_name = "LOW..HIGH", value_parser = parse_range::<usize>, help_heading = "Custom problems")]
    n: Option<RangeInclusive<usize>>,
    /// The range of the values, ends included
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = parse_range::<i64>, help_heading = "Custom problems")]
    values: Option<RangeInclusive<i64>>,
}

impl JudgeArgs {
    pub fn limits(&self) -> Result<Limits> {
        match (self.problem.built_in(), &self.reference, self.n.clone(), self.values.clone()) {
            (Some(problem), None, None, None) => Ok(problem.limits()),
            (Some(problem), ..) => Err(Failure::new(
                format!(
                    "--reference, --n and --values describe a custom problem, but {problem} is built in"
                ),
                "drop them, or judge `custom`",
            )),
            (None, Some(_), Some(n), Some(heights)) if *n.end() <= MOST_N => {
                Ok(Limits { n, heights })
            }
            (None, Some(_), Some(_), Some(_)) => Err(Failure::new(
                "--n is too large to test",
                format!("keep it to {MOST_N} or less"),
            )),
            (None, ..) => Err(Failure::new(
                "a custom problem needs --reference, --n and --values",
                "for example: --reference brute.py --n 1..200000 --values -5..1000000000",
            )),
        }
    }
}

/// The name is written into a harness, so it must be a name and nothing more.
fn parse_identifier(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name
        .then(|| text.into())
        .ok_or("give just the function's name, such as regulateTemperatures")
}

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.01 to 3600")
}
