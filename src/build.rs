//! Build a row from zeros. A move raises any contiguous range of columns by 1.
//!
//! # Why the total rise is the answer
//!
//! Where a column stands k above its left neighbour, at least k ranges must start, and a range
//! starts only once. That many suffice: open k ranges at each rise of k, and close k at each fall.

use std::iter::once;

use crate::error::{Error, check_lengths};
use crate::plan::{Plan, Solution};
use crate::rises::Rises;

/// The fewest range raises that turn zeros into `heights`: the [total rise](self).
///
/// O(n) time, O(1) memory. Cannot overflow.
///
/// ```
/// assert_eq!(regrade::build::minimum(&[2, 3, 4, 1, 2]), Ok(5));
/// ```
///
/// # Errors
///
/// [`Error::NegativeHeight`] if a height is below zero.
pub fn minimum(heights: &[i64]) -> Result<i128, Error> {
    Ok(Rises::of_towers(heights, 0)?.build_moves())
}

/// The [`minimum`] with its plan, in O(n). Each step lays a slab on the ones before it.
///
/// ```
/// let solution = regrade::build::solve(&[1, 3, 1])?;
/// let slabs = solution.plan().steps().iter().map(|step| (step.columns(), step.times()));
/// assert!(slabs.eq([(0..3, 1), (1..2, 2)]));
/// # Ok::<(), regrade::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::NegativeHeight`] if a height is below zero.
pub fn solve(heights: &[i64]) -> Result<Solution, Error> {
    minimum(heights)?;
    Ok(slabs(heights.len(), |column| heights[column].into()))
}

/// The fewest range raises and lowerings that turn `start` into `target`. Heights may be negative.
///
/// Take `target - start`, with a zero added at each end. A move takes at most 1 off its total
/// rise, and building the parts above and below zero separately takes 1 off with every move.
/// O(n) time, O(1) memory. Cannot overflow.
///
/// ```
/// assert_eq!(regrade::build::minimum_from(&[1, 3, 2], &[2, 1, 4]), Ok(5));
/// ```
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the rows differ in length.
pub fn minimum_from(start: &[i64], target: &[i64]) -> Result<i128, Error> {
    let change = change_between(start, target)?;
    let changes = || (0..start.len()).map(&change);
    let pairs = once(0).chain(changes()).zip(changes().chain(once(0)));
    Ok(pairs.map(|(left, right)| (right - left).max(0)).sum())
}

/// The [`minimum_from`] with its plan, in O(n).
///
/// # Errors
///
/// [`Error::LengthMismatch`] if the rows differ in length.
pub fn solve_from(start: &[i64], target: &[i64]) -> Result<Solution, Error> {
    Ok(slabs(start.len(), change_between(start, target)?))
}

fn change_between(start: &[i64], target: &[i64]) -> Result<impl Fn(usize) -> i128, Error> {
    check_lengths(start.len(), target.len())?;
    Ok(|column: usize| i128::from(target[column]) - i128::from(start[column]))
}

/// Cuts the change into slabs. Scanning from the right closes them top first and right first, so
/// the reverse order builds from the ground up and from left to right.
fn slabs(width: usize, change: impl Fn(usize) -> i128) -> Solution {
    let mut plan = Plan::new(width);
    for sign in [-1, 1] {
        // The top and the right end of each open slab, lowest first.
        let mut open: Vec<(i128, usize)> = Vec::new();
        for edge in (0..=width).rev() {
            let height = if edge == 0 { 0 } else { (sign * change(edge - 1)).max(0) };
            let mut reach = edge;
            while let Some((top, end)) = open.pop_if(|slab| slab.0 >= height) {
                let base = open.last().map_or(0, |slab| slab.0).max(height);
                plan.add(edge..end, sign * (top - base));
                reach = end;
            }
            open.push((height, reach));
        }
    }
    Solution::new(plan.reversed())
}
