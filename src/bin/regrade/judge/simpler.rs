//! Rows that are like a failing one, but shorter or with smaller values.

use super::rows::Rows;

/// Less is simpler: fewer columns, then smaller values, then fewer negative ones.
pub fn complexity(row: &[i64]) -> impl Ord + use<> {
    let sizes = Vec::from_iter(row.iter().map(|height| height.unsigned_abs()));
    let total: u128 = sizes.iter().map(|&size| u128::from(size)).sum();
    (
        row.len(),
        sizes.iter().copied().max(),
        total,
        row.iter().filter(|&&height| height < 0).count(),
        sizes,
    )
}

/// The row without each run of `size` columns in turn.
pub fn deletions(row: &[i64], size: usize) -> Vec<Vec<i64>> {
    (0..row.len())
        .step_by(size)
        .rev()
        .map(|start| [&row[..start], &row[(start + size).min(row.len())..]].concat())
        .collect()
}

/// About `count` rows of `n` columns: small and extreme families, variations on `row`, and random ones.
pub fn afresh(rows: &mut Rows, row: &[i64], n: usize, count: usize) -> Vec<Vec<i64>> {
    let share = count / 8 + 1;
    let fitting = (2..=40u64)
        .rev()
        .find(|size| size.checked_pow(n as u32).is_some_and(|all| all <= 2 * share as u64));
    let mut found = rows.family(n, &rows.small_values(fitting.unwrap_or(3).max(3)), 2 * share);
    found.extend(rows.family(n, &rows.limit_values(2), share));
    found.extend(rows.family(n, &rows.limit_values(5), share));
    for _ in 0..share {
        let random = rows.recipe(n).heights().collect();
        found.extend([variation(rows, row, n), variation(rows, row, n), random, rows.awkward(n)]);
    }
    found
}

/// `n` of the row's columns, perhaps stretched, with a value or two changed.
fn variation(rows: &mut Rows, row: &[i64], n: usize) -> Vec<i64> {
    let mut kept = row.to_vec();
    while kept.len() > n {
        kept.remove(rows.random.below(kept.len()));
    }
    let largest = kept.iter().map(|height| height.unsigned_abs()).max().unwrap_or(0).max(1);
    let stretch =
        rows.random.pick(&[1, 1, 1, 2, 3, (rows.values.end().unsigned_abs() / largest).max(1)]);
    kept.iter_mut()
        .for_each(|height| *height = rows.clamp(i128::from(*height) * i128::from(stretch)));
    for _ in 0..rows.random.below(3).min(n) {
        let (at, other) = (rows.random.below(n), i128::from(rows.random.pick(row)));
        let own = i128::from(kept[at]);
        let value = rows.random.pick(&[
            other,
            own + 1,
            own - 1,
            own + other,
            own * 2,
            own / 2,
            -own,
            i128::MIN,
            i128::MAX,
        ]);
        kept[at] = rows.clamp(value);
    }
    kept
}

fn distinct(row: &[i64]) -> Vec<i64> {
    let mut values = row.to_vec();
    values.sort_unstable();
    values.dedup();
    values
}

/// The whole row replaced by rank, shifted or scaled. Its order and ties mostly survive.
pub fn rescalings(rows: &Rows, row: &[i64]) -> Vec<Vec<i64>> {
    let (values, simplest) = (distinct(row), i128::from(rows.simplest()));
    let rank = |height: i128| values.partition_point(|&value| i128::from(value) < height) as i128;
    let mapped = |change: &dyn Fn(i128) -> i128| {
        Vec::from_iter(row.iter().map(|&height| rows.clamp(change(height.into()))))
    };
    let has_simplest = values.contains(&rows.simplest());
    let mut found = Vec::new();
    for spacing in [1, 2, 3, 10] {
        found.push(mapped(&|height| simplest + spacing * rank(height)));
        found.push(mapped(&|height| {
            simplest
                + spacing
                    * (rank(height) - rank(simplest)
                        + i128::from(height > simplest && !has_simplest))
        }));
    }
    for &anchor in values.iter().take(8) {
        found.push(mapped(&|height| simplest + height - i128::from(anchor)));
        found.push(mapped(&|height| simplest + rank(height) - rank(anchor.into())));
    }
    for divisor in [1_000_000_000_000, 100_000_000, 1_000_000, 10_000, 100, 10, 2] {
        found.push(mapped(&|height| simplest + (height - simplest) / divisor));
    }
    found.push(mapped(&i128::abs));
    found
}

/// Columns moved up to `step` towards the simplest value: all past some value, all at it, or one.
pub fn nudges(rows: &Rows, row: &[i64], step: u64) -> Vec<Vec<i64>> {
    let simplest = rows.simplest();
    let is_far = |height: i64| height.abs_diff(simplest) >= step;
    let moved = |is_moved: &dyn Fn(usize, i64) -> bool| {
        let towards = |height: i64| {
            if height > simplest {
                height.wrapping_sub_unsigned(step)
            } else {
                height.wrapping_add_unsigned(step)
            }
        };
        Vec::from_iter(row.iter().enumerate().map(|(at, &height)| {
            if is_moved(at, height) && is_far(height) { towards(height) } else { height }
        }))
    };
    let mut found = Vec::new();
    for value in distinct(row).into_iter().filter(|&value| is_far(value)) {
        found.push(moved(&|_, height| height.abs_diff(simplest) >= value.abs_diff(simplest)));
        found.push(moved(&|_, height| height == value));
    }
    found.extend((0..row.len()).map(|one| moved(&|at, _| at == one)));
    found
}
