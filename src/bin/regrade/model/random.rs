//! Seeded random numbers. A seed gives the same ones in every release, as `regrade gen` promises.

use std::ops::RangeInclusive;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::Rng;

/// Ranges are mapped here, since no crate promises to keep its own mapping.
pub struct Random(Pcg64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg64::new(seed.into(), 0))
    }

    /// From 0 to `most`, which is below 2^64.
    pub fn up_to(&mut self, most: i128) -> i128 {
        ((u128::from(self.0.next_u64()) * (most as u128 + 1)) >> 64) as i128
    }

    pub fn within(&mut self, range: &RangeInclusive<i64>) -> i64 {
        let low = i128::from(*range.start());
        (low + self.up_to(i128::from(*range.end()) - low)) as i64
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count as i128 - 1) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    /// A seed for another generator.
    pub fn seed(&mut self) -> u64 {
        self.up_to(i128::from(u64::MAX - 1)) as u64
    }

    /// Nothing if there are no items.
    pub fn choose<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len().max(1)))
    }

    /// There must be an item.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// Evaluates one option, with a chance in proportion to the weight before it.
macro_rules! weighted {
    ($random:expr; $($weight:literal => $option:expr,)+) => {{
        let (draw, mut total) = ($random.below(0 $(+ $weight)+), 0);
        $(if { total += $weight; draw < total } { $option } else)+ {
            unreachable!("the draw is below the total weight")
        }
    }};
}
pub(crate) use weighted;
