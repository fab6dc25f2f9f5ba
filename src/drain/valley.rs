//! Drain in one pass, without storing the row.
//!
//! A column that is no lower than both neighbours keeps its full height only if it is the peak.
//! Seen from any other peak it is no higher than its higher neighbour. So it can be merged into
//! that neighbour, remembering just what being the peak would gain. When nothing more merges, the
//! row falls and then rises: a valley. Two valleys side by side merge by the same rule.

use super::lanes::{self, Lanes};
use crate::narrow;

/// Merged columns. They keep `height` blocks each, and `bonus` more if the peak is among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shelf {
    pub(super) height: i64,
    pub(super) width: u64,
    pub(super) bonus: i128,
}

impl Shelf {
    fn column(height: i64) -> Self {
        Self { height, width: 1, bonus: 0 }
    }

    /// Merges in a neighbour that is no lower.
    fn absorb(mut self, higher: Self) -> Self {
        let step = i128::from(higher.height.abs_diff(self.height));
        self.bonus = self.bonus.max(higher.bonus + step * i128::from(higher.width));
        self.width += higher.width;
        self
    }
}

/// A stack of shelves. On sorted input nearly all are single columns, and page faults are the
/// main cost, so a single column stores only its height.
#[derive(Clone, Debug, Default)]
struct Shelves {
    heights: Vec<i64>,
    /// The index, width and bonus of each other shelf.
    merged: Vec<(usize, u64, i128)>,
}

impl Shelves {
    fn push(&mut self, shelf: Shelf) {
        if shelf.width != 1 || shelf.bonus != 0 {
            self.merged.push((self.heights.len(), shelf.width, shelf.bonus));
        }
        self.heights.push(shelf.height);
    }

    fn pop(&mut self) -> Option<Shelf> {
        let height = self.heights.pop()?;
        let merged = self.merged.pop_if(|merged| merged.0 == self.heights.len());
        Some(merged.map_or(Shelf::column(height), |(_, width, bonus)| Shelf { height, width, bonus }))
    }

    fn iter(&self) -> impl Iterator<Item = Shelf> {
        let mut merged = self.merged.iter().peekable();
        self.heights.iter().enumerate().map(move |(index, &height)| {
            let merged = merged.next_if(|merged| merged.0 == index);
            merged.map_or(Shelf::column(height), |&(_, width, bonus)| Shelf { height, width, bonus })
        })
    }

    /// Pushes `new` after merging away each shelf that it leaves as a local top.
    #[inline]
    fn settle(&mut self, mut new: Shelf) {
        while let [.., left, top] = self.heights[..]
            && top >= left.max(new.height)
            && let Some(top) = self.pop()
        {
            if left > new.height
                && let Some(left) = self.pop()
            {
                self.push(left.absorb(top));
            } else {
                new = new.absorb(top);
            }
        }
        self.push(new);
    }
}

/// Part of a row, merged as far as it can be without knowing its neighbours.
#[derive(Clone, Debug, Default)]
pub(crate) struct Valley {
    shelves: Shelves,
    blocks: i128,
    lanes: Option<Box<Lanes>>,
}

impl Valley {
    /// A bottomless shelf of no width stands for the row's edge, so the falling side merges too.
    pub(crate) fn at_row_start() -> Self {
        let mut valley = Self::default();
        valley.shelves.push(Shelf { height: i64::MIN, width: 0, bonus: 0 });
        valley
    }

    pub(crate) fn push(&mut self, heights: &[i64]) {
        for batch in heights.chunks(lanes::CAPACITY) {
            let (sum, excess) = batch.iter().fold((0i64, 0), |(sum, excess), &height| {
                (sum.wrapping_add(height), excess | narrow::excess(height))
            });
            let wide_sum = || batch.iter().copied().map(i128::from).sum::<i128>();
            self.blocks += if excess == 0 { sum.into() } else { wide_sum() };

            let is_orderly = || batch.is_sorted() || batch.iter().rev().is_sorted();
            if excess != 0 || batch.len() < lanes::WORTHWHILE || is_orderly() {
                batch.iter().for_each(|&height| self.shelves.settle(Shelf::column(height)));
            } else {
                let lanes = self.lanes.get_or_insert_default();
                lanes.merge(batch, |shelf| self.shelves.settle(shelf));
            }
        }
    }

    pub(crate) fn append(&mut self, next: Self) {
        self.blocks += next.blocks;
        next.shelves.iter().for_each(|shelf| self.shelves.settle(shelf));
    }

    /// The answer for a valley that began [`at_row_start`](Self::at_row_start), and so only rises.
    pub(crate) fn least_broken(mut self) -> i128 {
        let downhill = std::iter::from_fn(|| self.shelves.pop());
        let whole = downhill.reduce(|higher, lower| lower.absorb(higher));
        let kept = |row: Shelf| i128::from(row.height) * i128::from(row.width) + row.bonus;
        self.blocks - whole.map_or(0, kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn falling_flat_and_jagged_rows_are_not_stored() {
        for height in [|i: i64| -i, |_| 7, |i| i % 5] {
            let mut valley = Valley::at_row_start();
            valley.push(&Vec::from_iter((0..100_000).map(height)));
            assert!(valley.shelves.heights.len() < 10);
        }
    }
}
