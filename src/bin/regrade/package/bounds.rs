//! The rows that one package allows.

use std::ops::RangeInclusive;

use crate::model::failure::{Failure, Result};

/// The most that the largest n times the largest height may be. No answer is over three times it,
/// so all of them fit in 64 bits.
const MOST_AREA: u128 = 1_000_000_000_000_000_000;

/// `low` is below `high`.
#[derive(Clone, Copy, Debug)]
pub struct PackageBounds {
    pub max_n: usize,
    pub low: i64,
    pub high: i64,
}

impl PackageBounds {
    pub fn new(max_n: usize, values: RangeInclusive<i64>) -> Result<Self> {
        let (low, high) = values.into_inner();
        if low >= high {
            return Err(Failure::new(
                format!("every height would be {low}, so every test would be flat"),
                "give --values a range, as in 1..100",
            ));
        }
        let most = MOST_AREA / max_n as u128;
        if u128::from(low.unsigned_abs().max(high.unsigned_abs())) > most {
            return Err(Failure::new(
                format!("with {max_n} heights so large, an answer might not fit in 64 bits"),
                format!("keep --values within {most} of zero, or lower --max-n"),
            ));
        }
        Ok(Self { max_n, low, high })
    }

    pub fn span(self) -> i64 {
        self.high - self.low
    }

    pub fn allows(self, row: &[i64]) -> bool {
        row.len() <= self.max_n && row.iter().all(|height| (self.low..=self.high).contains(height))
    }

    /// A row of small heights, moved as little as brings it within range, and flattened if it must be.
    pub fn fit(self, row: &[i64]) -> Vec<i64> {
        let least = row.iter().copied().min().unwrap_or(0);
        let span = row.iter().map(|height| height - least).max().unwrap_or(0);
        let kept = span.min(self.span());
        let floor = least.clamp(self.low, self.high - kept);
        row.iter().map(|height| floor + (height - least) * kept / span.max(1)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_kept_then_moved_then_flattened() {
        let fitted = |values| PackageBounds::new(5, values).unwrap().fit(&[2, 5, 3]);
        assert_eq!(fitted(0..=9), [2, 5, 3]);
        assert_eq!(fitted(100..=200), [100, 103, 101]);
        assert_eq!(fitted(-9..=-1), [-4, -1, -3]);
        assert_eq!(fitted(0..=1), [0, 1, 0]);
    }
}
