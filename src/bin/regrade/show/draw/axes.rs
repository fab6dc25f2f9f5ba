//! The range that a picture covers, and round numbers to mark on it.

use crate::model::decimal::Decimal;
use crate::model::work::Work;

/// A range of exact values. `high` is above `low`.
#[derive(Clone, Copy)]
pub struct Scale {
    pub low: i128,
    pub high: i128,
    pub places: u32,
}

pub struct Tick {
    /// From 0 to 1 along the axis.
    pub at: f64,
    pub label: String,
}

impl Scale {
    pub fn new(low: i128, high: i128, places: u32) -> Self {
        Self { low, high: high.max(low + 1), places }
    }

    /// A scale for `heights`. Unless zero matters, the ground stands on a floor, which is zero only
    /// where that wastes little of the picture.
    pub fn of_heights(work: &Work, heights: impl Iterator<Item = i128>) -> Self {
        let (low, high) = extremes(heights);
        let one = 10i128.pow(work.places - work.heights.places);
        let fits_zero = low >= 0 && (low <= 2 * (high - low) || (work.places == 0 && high <= 12));
        if work.is_from_zero() || (fits_zero && work.distances().is_none()) {
            return Self::new(low.min(0), high.max(0), work.places);
        }
        Self::new(low - ((high - low) / 8).max(one), high, work.places)
    }

    pub fn fraction(self, value: i128) -> f64 {
        (value - self.low) as f64 / (self.high - self.low) as f64
    }

    pub fn label(self, value: i128) -> String {
        Decimal::new(value, self.places).to_string()
    }

    /// The least of 1, 2, 5, 10, 20… that covers the range in at most `most` steps.
    pub fn round_step(self, most: i128) -> i128 {
        let mut steps = (0..38).flat_map(|power| [1, 2, 5].map(|digit| digit * 10i128.pow(power)));
        let range = self.high - self.low;
        steps.find(|&step| range / most <= step && range <= step * most).unwrap_or(1)
    }

    /// The multiples of a round step that lie in the range.
    pub fn round_values(self, most: i128) -> impl Iterator<Item = i128> {
        let step = self.round_step(most);
        (-(-self.low).div_euclid(step)..=self.high.div_euclid(step)).map(move |index| index * step)
    }

    pub fn ticks(self, most: i128) -> Vec<Tick> {
        self.round_values(most)
            .map(|value| Tick { at: self.fraction(value), label: self.label(value) })
            .collect()
    }
}

/// The least and the greatest, or zeros if there are none.
pub fn extremes(values: impl Iterator<Item = i128>) -> (i128, i128) {
    let pairs = values.map(|value| (value, value));
    pairs.reduce(|(low, high), (value, _)| (low.min(value), high.max(value))).unwrap_or_default()
}
