//! Bring a row to all zeros. A move lowers a prefix by 1, lowers a suffix by 1, or raises every
//! column by 1.
//!
//! # Why the gaps plus the remainder are the answer
//!
//! A move changes at most one gap between neighbours, by 1. So a fall of k needs k moves on the
//! prefix that ends there, and a rise of k needs k on the suffix that starts there. Those forced
//! moves leave a flat row, at the first height less all the falls. A further move brings that
//! remainder at most 1 nearer to zero, and a whole-row move always does.

use crate::plan::{Plan, Solution};
use crate::rises::Rises;

/// The fewest moves that bring `heights` to zero: the [gaps plus the flat remainder](self).
///
/// O(n) time, O(1) memory. Cannot overflow.
///
/// ```
/// assert_eq!(regrade::level::minimum(&[2, -2, -3, -1]), 10);
/// ```
pub fn minimum(heights: &[i64]) -> i128 {
    Rises::of(heights).level_moves()
}

/// The [`minimum`] with its plan, in O(n): a step for each gap, then one for the remainder.
///
/// ```
/// let solution = regrade::level::solve(&[2, 4, 4]);
/// let steps = solution.plan().steps().iter().map(|step| (step.columns(), step.times()));
/// assert!(steps.eq([(1..3, 2), (0..3, 2)]));
/// ```
pub fn solve(heights: &[i64]) -> Solution {
    let width = heights.len();
    let mut plan = Plan::new(width);
    let mut flat = heights.first().map_or(0, |&first| i128::from(first));
    for edge in 1..width {
        let gap = i128::from(heights[edge]) - i128::from(heights[edge - 1]);
        plan.add(if gap < 0 { 0..edge } else { edge..width }, -gap.abs());
        flat += gap.min(0);
    }
    plan.add(0..width, -flat);
    Solution::new(plan)
}

/// The [`minimum`], with the signature that the Regulate Temperatures statement asks for.
///
/// O(n) time, O(1) memory.
///
/// ```
/// assert_eq!(regrade::level::regulate_temperatures(&[2, 4, 4]), 4);
/// ```
///
/// The answer is exact for up to 2^30 temperatures. Past that it may exceed `i64`, and then
/// saturates at `i64::MAX`; [`minimum`] has no such limit.
pub fn regulate_temperatures(temperatures: &[i32]) -> i64 {
    let mut rises = Rises::default();
    let mut widened = [0; 256];
    for batch in temperatures.chunks(widened.len()) {
        widened.iter_mut().zip(batch).for_each(|(wide, &value)| *wide = value.into());
        rises.append(Rises::of(&widened[..batch.len()]));
    }
    i64::try_from(rises.level_moves()).unwrap_or(i64::MAX)
}
