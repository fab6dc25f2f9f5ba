//! The inner loop of one-pass drain: a monotone stack without branches.
//!
//! On a noisy row "pop or push?" is a coin toss, and a wrong guess costs more than doing both and
//! keeping one result. Each such step must wait for the one before it, so a batch is split into
//! two lanes whose steps alternate.

use std::hint::select_unpredictable;

use super::valley::Shelf;
use crate::narrow;

/// A power of two, so that a mask proves each index in bounds.
const SLOTS: usize = narrow::BATCH;
/// The most heights in one batch.
pub(super) const CAPACITY: usize = SLOTS - 1;
/// Shorter batches do not repay setting up.
pub(super) const WORTHWHILE: usize = 128;

/// Working memory, indexed by column. The stacks are linked lists within it.
#[derive(Clone, Debug)]
pub(super) struct Lanes {
    height: [i64; SLOTS],
    /// The nearest lower column to the left. The bottom of a stack names itself.
    lower: [usize; SLOTS],
    /// The most blocks that the columns between `lower` and this one can keep.
    kept_left: [i64; SLOTS],
}

impl Default for Lanes {
    fn default() -> Self {
        Self { height: [0; SLOTS], lower: [0; SLOTS], kept_left: [0; SLOTS] }
    }
}

#[derive(Clone, Copy)]
struct Lane {
    top: usize,
    next: usize,
    /// The most blocks that the columns between `top` and `next` can keep.
    kept: i64,
}

impl Lanes {
    /// Merges a batch of narrow heights, and hands what is left to `keep` from left to right.
    pub(super) fn merge(&mut self, batch: &[i64], mut keep: impl FnMut(Shelf)) {
        self.height[..batch.len()].copy_from_slice(batch);
        let (middle, end) = (batch.len() / 2, batch.len());
        let (mut left, mut right) = (self.start(0), self.start(middle));
        let (mut left_shelves, mut right_shelves) = (Vec::new(), Vec::new());
        while left.next < middle && right.next < end {
            left = self.step(left, &mut left_shelves);
            right = self.step(right, &mut right_shelves);
        }
        self.finish(left, middle, &mut left_shelves);
        self.finish(right, end, &mut right_shelves);
        left_shelves.into_iter().chain(right_shelves).for_each(&mut keep);
    }

    #[inline(always)]
    fn start(&mut self, column: usize) -> Lane {
        self.lower[column % SLOTS] = column;
        Lane { top: column, next: column + 1, kept: 0 }
    }

    /// Pushes the next column, or pops the top one if that is higher.
    #[inline(always)]
    fn step(&mut self, Lane { top, next, kept }: Lane, falling: &mut Vec<Shelf>) -> Lane {
        let (height, lower) = (self.height[top % SLOTS], self.lower[top % SLOTS]);
        let pops = height > self.height[next % SLOTS];
        let after = select_unpredictable(pops, lower, next);
        if after == top {
            // The bottom may yet be lower than what lies before the lane, so it stays unmerged.
            keep_bottom(falling, height, next - top, kept);
            return self.start(next);
        }
        let peak_on_left = self.kept_left[top % SLOTS] + height * (next - top) as i64;
        let peak_on_right = kept + height * (top - lower) as i64;
        self.lower[next % SLOTS] = top;
        self.kept_left[next % SLOTS] = kept;
        Lane {
            top: after,
            next: next + usize::from(!pops),
            kept: select_unpredictable(pops, peak_on_left.max(peak_on_right), 0),
        }
    }

    /// Runs a lane to its `end`, then adds its stack to `shelves`, bottom first.
    fn finish(&mut self, mut lane: Lane, end: usize, shelves: &mut Vec<Shelf>) {
        while lane.next < end {
            lane = self.step(lane, shelves);
        }
        let (falling, mut column) = (shelves.len(), lane.top);
        while self.lower[column] != column {
            let width = column - self.lower[column];
            shelves.push(shelf(self.height[column], width, self.kept_left[column]));
            column -= width;
        }
        shelves.push(shelf(self.height[column], 1, 0));
        shelves[falling..].reverse();
    }
}

#[cold]
fn keep_bottom(shelves: &mut Vec<Shelf>, height: i64, width: usize, kept: i64) {
    shelves.push(shelf(height, width, kept));
}

/// A column together with the `width - 1` higher ones beside it, which can keep `kept` blocks.
fn shelf(height: i64, width: usize, kept: i64) -> Shelf {
    Shelf { height, width: width as u64, bonus: (kept - height * (width as i64 - 1)).into() }
}
