//! Measure the rain that a row traps. Water runs off both ends.
//!
//! # Why the lower bank sets the level
//!
//! Water over a column escapes as soon as it tops everything on one side. So it stands at the
//! lower of two heights: the tallest column up to here, and the tallest from here on.

use crate::narrow;

/// The depth of water over each column, up to its [lower bank](self). O(n).
///
/// ```
/// assert_eq!(regrade::water::depths(&[5, 2, 3, 4, 5]), [0, 3, 2, 1, 0]);
/// ```
pub fn depths(heights: &[i64]) -> Vec<u64> {
    let (left, right) = heights.split_at(summit(heights));
    let mut depths: Vec<u64> = depths_behind_bank(left.iter()).collect();
    depths.extend(depths_behind_bank(right.iter().rev()));
    depths[left.len()..].reverse();
    depths
}

/// The sum of the [`depths`]. O(n) time, O(1) memory. Cannot overflow.
///
/// ```
/// assert_eq!(regrade::water::total(&[5, 2, 3, 4, 5]), 6);
/// ```
pub fn total(heights: &[i64]) -> i128 {
    let (left, right) = heights.split_at(summit(heights));
    let depths = depths_behind_bank(left.iter()).chain(depths_behind_bank(right.iter().rev()));
    depths.map(i128::from).sum()
}

/// A tallest column. It is the higher bank of every other.
fn summit(heights: &[i64]) -> usize {
    let top = heights.iter().copied().max();
    heights.iter().position(|&height| Some(height) == top).unwrap_or(0)
}

/// Depths along a walk from an open end towards a wall that nothing tops.
pub(crate) fn depths_behind_bank<'a>(
    heights: impl Iterator<Item = &'a i64>,
) -> impl Iterator<Item = u64> {
    let mut bank = i64::MIN;
    heights.map(move |&height| {
        bank = bank.max(height);
        bank.abs_diff(height)
    })
}

/// Neighbouring columns whose surface, water included, is flat.
#[derive(Clone, Copy, Debug)]
struct Terrace {
    height: i64,
    width: u64,
}

/// Part of a row with its puddles filled: terraces that rise and then fall.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mound {
    terraces: Vec<Terrace>,
    trapped: i128,
    /// With nothing to their left the rising terraces can never flood, so they are not kept.
    starts_row: bool,
}

impl Mound {
    pub(crate) fn at_row_start() -> Self {
        Self { starts_row: true, ..Self::default() }
    }

    pub(crate) fn push(&mut self, heights: &[i64]) {
        let mut terraces = Vec::new();
        for batch in heights.chunks(narrow::BATCH) {
            let (left, right) = batch.split_at(summit(batch));
            self.trapped += flood(left.iter(), &mut terraces);
            let rising = terraces.len();
            self.trapped += flood(right.iter().rev(), &mut terraces);
            terraces[rising..].reverse();
            terraces.drain(..).for_each(|terrace| self.add(terrace));
        }
    }

    pub(crate) fn append(&mut self, next: Self) {
        self.trapped += next.trapped;
        next.terraces.into_iter().for_each(|terrace| self.add(terrace));
    }

    pub(crate) fn trapped(&self) -> i128 {
        self.trapped
    }

    fn add(&mut self, mut new: Terrace) {
        while let [.., bank, pit] = &mut self.terraces[..]
            && pit.height <= bank.height.min(new.height)
        {
            let shore = if bank.height < new.height { bank } else { &mut new };
            self.trapped += i128::from(shore.height.abs_diff(pit.height)) * i128::from(pit.width);
            shore.width += pit.width;
            self.terraces.pop();
        }
        if self.starts_row && matches!(self.terraces[..], [only] if only.height <= new.height) {
            self.terraces.clear();
        }
        self.terraces.push(new);
    }
}

/// Adds the terraces on a walk towards a summit, and returns the water that they hold.
fn flood<'a>(mut heights: impl Iterator<Item = &'a i64>, terraces: &mut Vec<Terrace>) -> i128 {
    let Some(&height) = heights.next() else { return 0 };
    let (mut terrace, mut trapped) = (Terrace { height, width: 1 }, 0);
    for &height in heights {
        if height > terrace.height {
            terraces.push(terrace);
            terrace = Terrace { height, width: 0 };
        }
        terrace.width += 1;
        trapped += i128::from(terrace.height.abs_diff(height));
    }
    terraces.push(terrace);
    trapped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rising_row_is_not_stored() {
        let mut mound = Mound::at_row_start();
        mound.push(&Vec::from_iter(0..100_000));
        assert_eq!(mound.terraces.len(), 1);
    }
}
