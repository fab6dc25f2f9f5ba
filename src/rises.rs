//! The three numbers from which both build and level follow.

use crate::narrow;

/// A row's first height, last height and total rise between neighbours.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rises {
    ends: Option<(i64, i64)>,
    total: i128,
}

impl Rises {
    pub(crate) fn of(heights: &[i64]) -> Self {
        let mut rises = Self::default();
        for batch in heights.chunks(narrow::BATCH) {
            let ends = Some((batch[0], batch[batch.len() - 1]));
            rises.append(Self { ends, total: rise_within(batch) });
        }
        rises
    }

    pub(crate) fn append(&mut self, next: Self) {
        match (self.ends, next.ends) {
            (Some((first, left)), Some((right, last))) => {
                self.total += rise(left, right) + next.total;
                self.ends = Some((first, last));
            }
            (None, _) => *self = next,
            (_, None) => {}
        }
    }

    pub(crate) fn build_moves(self) -> i128 {
        self.ends.map_or(0, |(first, _)| i128::from(first) + self.total)
    }

    pub(crate) fn level_moves(self) -> i128 {
        self.ends.map_or(0, |(first, last)| {
            let fall = self.total + i128::from(first) - i128::from(last);
            let flat = i128::from(first) - fall;
            self.total + fall + flat.abs()
        })
    }
}

fn rise(from: i64, to: i64) -> i128 {
    (i128::from(to) - i128::from(from)).max(0)
}

fn rise_within(batch: &[i64]) -> i128 {
    let pairs = || batch.iter().zip(&batch[1..]);
    let (mut total, mut excess) = (0i64, narrow::excess(batch[0]));
    for (&from, &to) in pairs() {
        let gap = to.wrapping_sub(from);
        total = total.wrapping_add(gap & !(gap >> 63));
        excess |= narrow::excess(to);
    }
    if excess == 0 { total.into() } else { pairs().map(|(&from, &to)| rise(from, to)).sum() }
}
