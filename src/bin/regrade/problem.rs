//! The problems that the command knows, and their contest limits.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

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
        f.write_str(self.to_possible_value().unwrap_or_default().get_name())
    }
}
