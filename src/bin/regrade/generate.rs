//! `regrade gen`, and contest text in general.

use std::io::{self, Write};
use std::ops::RangeInclusive;

use clap::Args;

use crate::console;
use crate::failure::{Failure, Result};
use crate::problem::{Subject, parse_range};
use crate::shapes::{Recipe, Shape};

#[derive(Args)]
#[command(after_help = "Example:\n  regrade gen drain --shape valley --n 1000 --seed 7")]
pub struct GenArgs {
    /// Whose limits the heights keep to
    problem: Subject,
    /// The kind of row; --help says what each one hunts
    #[arg(long, value_name = "S", default_value = "uniform")]
    shape: Shape,
    /// The number of heights [default: the contest's largest]
    #[arg(long, required_if_eq("problem", "custom"))]
    n: Option<usize>,
    /// The same seed gives the same row, in every release
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// The range of heights, ends included [default: the contest's]
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = parse_range::<i64>)]
    values: Option<RangeInclusive<i64>>,
}

pub fn run(args: &GenArgs) -> Result<()> {
    let limits = args.problem.built_in().map(|problem| problem.limits());
    let values = args.values.clone().or(limits.as_ref().map(|limits| limits.heights.clone()));
    let values = values.ok_or_else(|| {
        Failure::new(
            "a custom problem has no limits of its own",
            "give them with --values LOW..HIGH",
        )
    })?;
    let n = args.n.or(limits.as_ref().map(|limits| *limits.n.end())).unwrap_or(0);
    if n > u32::MAX as usize {
        return Err(Failure::new(
            format!("{n} heights is too many"),
            format!("give --n at most {}", u32::MAX),
        ));
    }
    if limits.is_some_and(|limits| {
        !limits.n.contains(&n)
            || !limits.heights.contains(values.start())
            || !limits.heights.contains(values.end())
    }) {
        console::note("this row is outside the contest's limits");
    }
    let recipe = Recipe { shape: args.shape, n, seed: args.seed, values };
    console::stream(|out| write_contest_text(out, n, recipe.heights()))
}

/// The command that prints a recipe's row.
pub fn command(subject: Subject, Recipe { shape, n, seed, values }: &Recipe) -> String {
    let is_usual = subject.built_in().is_some_and(|problem| problem.limits().heights == *values);
    let values = if is_usual {
        String::new()
    } else {
        format!(" --values {}..{}", values.start(), values.end())
    };
    format!("regrade gen {subject} --shape {shape} --n {n} --seed {seed}{values}")
}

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

pub fn write_row(out: &mut dyn Write, heights: &[i64]) -> io::Result<()> {
    write_contest_text(out, heights.len(), heights.iter().copied())
}
