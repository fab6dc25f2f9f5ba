//! The named shapes of a row, each aimed at a kind of bug.
//!
//! `regrade gen` promises the same row for a shape, length, range and seed in every release, so
//! nothing here may change a row. The variants' comments are its help text.

use std::ops::RangeInclusive;

use strum::{Display, EnumMessage, EnumString, IntoStaticStr, VariantArray};

use crate::model::random::Random;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
// Its name and its help text on the command line.
#[derive(Display, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Shape {
    /// Every height the least allowed. Hunts empty ranges and sentinels that are real values
    AllMinimum,
    /// Every height the greatest allowed. Hunts overflow in sums and products
    AllMaximum,
    /// Rises steadily. Hunts deep recursion and quadratic scans to the left
    Ascending,
    /// Falls steadily. Hunts deep recursion and quadratic scans to the right
    Descending,
    /// Greatest and least in turn. Hunts overflow in the answer, and trying every peak
    Zigzag,
    /// Rises, then falls. Hunts stacks that are too small
    Mountain,
    /// Falls, then rises. Hunts peaks at the ends
    Valley,
    /// Any height, at random. Hunts greedy rules
    Uniform,
    /// The longest possible text. Hunts short buffers and slow input
    Longest,
    /// Small random steps. Hunts scans that are quick only on noise
    Walk,
    /// Three neighbouring heights at random. Hunts mishandled ties
    Ties,
    /// Flat runs of random length and height. Hunts strict comparisons and rescanned runs
    Plateaus,
    /// Low ground between two tall ends. Hunts overflow in one puddle
    Basin,
    /// High ground with one deep pit. Hunts overflow in width times height
    Pit,
    /// A climb with a dip at every other column. Hunts pruning that keeps too many candidates
    Sawtooth,
    /// Hills of random size, with noise. Hunts choosing the tallest peak
    Hills,
    /// The longest text, but for a notch beside its end. Hunts input that is cut short
    Notch,
}

impl Shape {
    /// The heights come one at a time, so a row of any length can be printed in constant memory.
    pub fn row(self, n: usize, range: RangeInclusive<i64>, seed: u64) -> impl Iterator<Item = i64> {
        let (low, high) = range.into_inner();
        let (span, last) = (i128::from(high) - i128::from(low), n as i128 - 1);
        let longest = longest_written(low, high);
        let mut random = Random::new(seed);
        // Heights are worked out above `low`. Walks, plateaus and hills remember where they are.
        let mut level = random.up_to(span);
        let (mut target, mut length, mut left) = (level, 0, 0);
        let below_longest = i128::from(*longest.start()) - 1 - i128::from(low);
        let notch = if below_longest >= 0 { below_longest } else { span.min(1) };
        let pit = random.up_to(last.max(0) / 2) + last / 4;
        (0..n as i128).map(move |index| {
            let along = |part: i128, whole: i128| span * part / whole.max(1);
            let from_end = index.min(last - index);
            let above = match self {
                Shape::AllMinimum => 0,
                Shape::AllMaximum => span,
                Shape::Ascending => along(index, last),
                Shape::Descending => along(last - index, last),
                Shape::Zigzag => span * ((index + 1) % 2),
                Shape::Mountain => along(from_end, last / 2),
                Shape::Valley => span - along(from_end, last / 2),
                Shape::Uniform => random.up_to(span),
                Shape::Notch if index == last - 1 => notch,
                Shape::Longest | Shape::Notch => {
                    i128::from(random.within(&longest)) - i128::from(low)
                }
                Shape::Walk => {
                    let stride = (span / 2 / (last.max(1).isqrt() + 1)).max(1);
                    level = (level + random.up_to(2 * stride) - stride).clamp(0, span);
                    level
                }
                Shape::Ties => {
                    (-i128::from(low) - 1).clamp(0, (span - 2).max(0)) + random.up_to(span.min(2))
                }
                Shape::Plateaus => {
                    if left == 0 {
                        (level, left) = (random.up_to(span), 1 + random.up_to(last / 4 + 1));
                    }
                    left -= 1;
                    level
                }
                Shape::Basin => span * i128::from(from_end == 0),
                Shape::Pit => span * i128::from(index != pit),
                Shape::Sawtooth => along(index, last) / (1 + index % 2),
                Shape::Hills => {
                    if left == 0 {
                        (level, target) = (target, random.up_to(span));
                        length = 1 + random.up_to(last / 5 + 1);
                        left = length;
                    }
                    left -= 1;
                    (target + (level - target) * left / length - random.up_to(span / 16)).max(0)
                }
            };
            (i128::from(low) + above) as i64
        })
    }
}

/// The heights in `low..=high` that take the most characters.
fn longest_written(low: i64, high: i64) -> RangeInclusive<i64> {
    let first_of_its_length =
        |value: i64| value.unsigned_abs().checked_ilog10().map_or(0, |digits| 10i64.pow(digits));
    if low < 0 && low.to_string().len() >= high.to_string().len() {
        low..=high.min(-first_of_its_length(low))
    } else {
        low.max(first_of_its_length(high))..=high
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_shape_keeps_to_its_range() {
        for &shape in Shape::VARIANTS {
            for values in [0..=0, 1..=2, -5..=-3, -7..=1000, 1..=1_000_000_000, i64::MIN..=i64::MAX]
            {
                for n in [0, 1, 2, 3, 10, 257] {
                    let row = Vec::from_iter(shape.row(n, values.clone(), 3));
                    let is_inside = row.iter().all(|height| values.contains(height));
                    assert!(row.len() == n && is_inside, "{shape} {row:?}");
                }
            }
        }
    }

    #[test]
    fn the_longest_text_counts_the_sign() {
        assert_eq!(longest_written(-1000, 1000), -1000..=-1000);
        assert_eq!(longest_written(-5, 500), 100..=500);
        assert_eq!(longest_written(0, 7), 1..=7);
    }
}
