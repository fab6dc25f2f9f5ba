//! The problems that the command knows, and their contest limits.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use clap::ValueEnum;
use regrade::Stream;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Problem {
    Build,
    Drain,
    Level,
    Water,
}

/// The rows that a contest allows.
#[derive(Clone, Debug)]
pub struct Limits {
    pub n: RangeInclusive<usize>,
    pub heights: RangeInclusive<i64>,
}

impl Problem {
    pub fn limits(self) -> Limits {
        const BILLION: i64 = 1_000_000_000;
        match self {
            Self::Build => Limits { n: 1..=100_000, heights: 0..=10_000 },
            Self::Drain | Self::Water => Limits { n: 1..=1_000_000, heights: 1..=BILLION },
            Self::Level => Limits { n: 1..=200_000, heights: -BILLION..=BILLION },
        }
    }

    /// The rows printed in the problem's statement.
    pub fn examples(self) -> &'static [&'static [i64]] {
        match self {
            Self::Build => &[&[2, 3, 4, 1, 2]],
            Self::Drain | Self::Water => {
                &[&[5, 2, 3, 4, 5], &[2, 5, 10, 9, 8, 7], &[4, 6, 1, 7, 4, 1, 10, 9, 4, 7]]
            }
            Self::Level => &[&[2, 4, 4], &[2, -2, -3, -1], &[2, -2, -3, 1]],
        }
    }

    pub fn solver(self) -> regrade::Problem {
        match self {
            Self::Build => regrade::Problem::Build,
            Self::Drain => regrade::Problem::Drain,
            Self::Level => regrade::Problem::Level,
            Self::Water => regrade::Problem::Water,
        }
    }

    pub fn answer(self, heights: &[i64]) -> Result<i128, regrade::Error> {
        let mut stream = Stream::new(self.solver());
        stream.push(heights)?;
        Ok(stream.finish())
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self, f)
    }
}

/// What can be judged: one of ours, or any problem with the same kind of input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Subject {
    Build,
    Drain,
    Level,
    Water,
    Custom,
}

impl Subject {
    pub fn built_in(self) -> Option<Problem> {
        <Problem as ValueEnum>::from_str(&self.to_string(), false).ok()
    }
}

impl Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_name(self, f)
    }
}

/// Writes a choice as the command line spells it.
pub fn write_name(choice: &impl ValueEnum, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(choice.to_possible_value().unwrap_or_default().get_name())
}

/// Reads `1..200000`, with both ends included, or a single number.
pub fn parse_range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.trim_start_matches('=').parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write two whole numbers, the lower first, as in 1..200000"),
    }
}
