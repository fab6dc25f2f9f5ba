//! The problems that the command knows, and their contest limits.

use std::ops::RangeInclusive;

use regrade::Stream;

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
pub enum RowProblem {
    Build,
    Drain,
    Level,
    Water,
}

/// The rows that a contest allows.
#[derive(Clone, Debug)]
pub struct RowLimits {
    pub n: RangeInclusive<usize>,
    pub heights: RangeInclusive<i64>,
}

impl RowProblem {
    pub fn limits(self) -> RowLimits {
        const BILLION: i64 = 1_000_000_000;
        match self {
            Self::Build => RowLimits { n: 1..=100_000, heights: 0..=10_000 },
            Self::Drain | Self::Water => RowLimits { n: 1..=1_000_000, heights: 1..=BILLION },
            Self::Level => RowLimits { n: 1..=200_000, heights: -BILLION..=BILLION },
        }
    }

    /// What `--strict` allows and the judge tries. LeetCode's water has empty columns, though its seeded rows have none.
    pub fn strict_limits(self) -> RowLimits {
        let RowLimits { n, heights } = self.limits();
        match self {
            Self::Water => RowLimits { n, heights: 0..=*heights.end() },
            Self::Build | Self::Drain | Self::Level => RowLimits { n, heights },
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

    /// Whether a height may be below zero.
    pub fn allows_negatives(self) -> bool {
        match self {
            Self::Build => false,
            Self::Drain | Self::Level | Self::Water => true,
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
