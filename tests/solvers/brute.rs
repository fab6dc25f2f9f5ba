//! The problems solved straight from their statements.

use std::collections::HashSet;
use std::ops::{Range, RangeInclusive};

type Move = (Range<usize>, i64);

/// Breadth-first search over rows whose heights stay within `bounds`.
fn search(start: &[i64], goal: &[i64], moves: &[Move], bounds: RangeInclusive<i64>) -> i128 {
    let mut seen = HashSet::from([start.to_vec()]);
    let mut frontier = vec![start.to_vec()];
    let mut depth = 0;
    while !seen.contains(goal) {
        assert!(!frontier.is_empty(), "{goal:?} is out of reach");
        for row in std::mem::take(&mut frontier) {
            for (columns, change) in moves {
                let mut next = row.clone();
                next[columns.clone()].iter_mut().for_each(|height| *height += change);
                if next.iter().all(|height| bounds.contains(height)) && seen.insert(next.clone()) {
                    frontier.push(next);
                }
            }
        }
        depth += 1;
    }
    depth
}

fn range_moves(n: usize, change: i64) -> Vec<Move> {
    (0..n).flat_map(|start| (start + 1..=n).map(move |end| (start..end, change))).collect()
}

pub fn build(target: &[i64]) -> i128 {
    let top = target.iter().copied().max().unwrap_or(0);
    search(&vec![0; target.len()], target, &range_moves(target.len(), 1), 0..=top)
}

pub fn build_from(start: &[i64], target: &[i64]) -> i128 {
    let moves = [range_moves(start.len(), 1), range_moves(start.len(), -1)].concat();
    search(start, target, &moves, -4..=4)
}

pub fn level(row: &[i64]) -> i128 {
    let n = row.len();
    let mut moves = range_moves(n, -1);
    moves.retain(|(columns, _)| columns.start == 0 || columns.end == n);
    moves.push((0..n, 1));
    // Moves commute, and alternating raises with lowerings keeps well inside these bounds.
    search(row, &vec![0; n], &moves, -9..=9)
}

/// Floods the row, then lets water spill to any lower neighbour until nothing moves.
pub fn water(row: &[i64]) -> Vec<u64> {
    let mut surface = vec![i64::MAX; row.len() + 2];
    (surface[0], surface[row.len() + 1]) = (i64::MIN, i64::MIN);
    for _ in 0..row.len() {
        for i in 1..=row.len() {
            surface[i] = surface[i].min(surface[i - 1]).min(surface[i + 1]).max(row[i - 1]);
        }
    }
    row.iter().zip(&surface[1..]).map(|(ground, top)| top.abs_diff(*ground)).collect()
}

/// Tries every lower row.
pub fn drain(row: &[i64]) -> i128 {
    let floor = row.iter().copied().min().unwrap_or(0) - 1;
    let mut lower_rows = vec![vec![]];
    for &height in row {
        let extend = |start: Vec<i64>| (floor..=height).map(move |h| [&start[..], &[h]].concat());
        lower_rows = lower_rows.into_iter().flat_map(extend).collect();
    }
    lower_rows.retain(|lower| water(lower).iter().all(|&depth| depth == 0));
    let kept = lower_rows.iter().map(|lower| lower.iter().sum::<i64>()).max().unwrap();
    (row.iter().sum::<i64>() - kept).into()
}
