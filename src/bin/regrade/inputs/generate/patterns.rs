//! Patterns across the values that one variable takes in a list.

use crate::inputs::compile::schema::Supply;
use crate::inputs::interval::Interval;
use crate::inputs::shapes::Shape;
use crate::inputs::tuning::rarity;
use crate::model::random::{Random, weighted};

/// Sometimes makes `values` sorted, a palindrome, runs, periodic or a mountain.
pub fn arrange(random: &mut Random, values: &mut [i128]) {
    let length = values.len();
    if length < 2 {
        return;
    }
    weighted! { random;
        2 => values.sort_unstable(),
        1 => values.sort_unstable_by(|a, b| b.cmp(a)),
        1 => (0..length / 2).for_each(|at| values[length - 1 - at] = values[at]),
        2 => {
            let run = 2 + random.below(length / 2);
            (1..length).filter(|_| !random.one_in(run)).for_each(|at| values[at] = values[at - 1]);
        },
        1 => {
            let period = 1 + random.below(length / 2);
            (period..length).for_each(|at| values[at] = values[at - period]);
        },
        1 => {
            let top = random.below(length);
            values[..top].sort_unstable();
            values[top..].sort_unstable_by(|a, b| b.cmp(a));
        },
        16 => return,
    };
    if random.one_in(rarity::FLAWED_PATTERN) {
        values.swap(random.below(length), random.below(length));
    }
}

/// `model`, perhaps rearranged, cut or padded to the length of `values`, and with a few of those.
pub fn near_copy(random: &mut Random, model: &[i128], values: &[i128]) -> Vec<i128> {
    let (length, mut copy) = (values.len(), model.to_vec());
    weighted! { random;
        1 => copy.reverse(),
        1 => random.shuffle(&mut copy),
        1 => copy.rotate_left(random.below(model.len())),
        5 => {},
    };
    // A subsequence or a substring. The first costs linear time for each value of difference.
    let is_scattered = random.one_in(2) && length.abs_diff(copy.len()) < 100;
    while is_scattered && copy.len() > length {
        copy.remove(random.below(copy.len()));
    }
    while is_scattered && copy.len() < length {
        copy.insert(random.below(copy.len() + 1), values[copy.len()]);
    }
    let slack = length.abs_diff(copy.len());
    let start = random.pick(&[0, slack, slack / 2]);
    if copy.len() > length {
        copy = copy[start..start + length].to_vec();
    } else {
        copy = [&values[..start], &copy, &values[start + copy.len()..]].concat();
    }
    for _ in 0..random.pick(&[0, 0, 1, 1, 2]).min(length) {
        let at = random.below(length);
        copy[at] = values[at];
    }
    copy
}

/// Makes `values` use those that were `made` earlier, as `supply` asks.
pub fn supply(random: &mut Random, values: &mut [i128], supply: &Supply, made: &[i128]) {
    let mut order = made.to_vec();
    weighted! { random;
        1 => {},
        1 => order.reverse(),
        1 => order.rotate_left(random.below(made.len().max(1))),
        3 => random.shuffle(&mut order),
    };
    if supply.is_only {
        let repeats = !supply.is_all && random.one_in(2);
        for (value, &next) in values.iter_mut().zip(order.iter().cycle()) {
            *value = if repeats { random.pick(made) } else { next };
        }
    } else {
        let mut places = Vec::from_iter(0..values.len());
        random.shuffle(&mut places);
        places.into_iter().zip(order).for_each(|(at, value)| values[at] = value);
    }
}

/// A row of a named shape, rescaled if `range` needs more than 64 bits.
pub fn shaped(shape: Shape, n: usize, seed: u64, range: Interval) -> Vec<i128> {
    if let (Ok(low), Ok(high)) = (range.low.try_into(), range.high.try_into()) {
        return shape.row(n, low..=high, seed).map(i128::from).collect();
    }
    let narrow = Interval::new(0, range.span().min(i64::MAX as u128) as i128);
    shaped(shape, n, seed, narrow).into_iter().map(|value| rescale(value, narrow, range)).collect()
}

/// The value that stands in `to` about where `value` stands in `from`.
pub fn rescale(value: i128, from: Interval, to: Interval) -> i128 {
    let offset = from.clamp(value).abs_diff(from.low);
    match offset.checked_mul(to.span()) {
        _ if value >= from.high => to.high,
        Some(product) => to.low.wrapping_add_unsigned(product / from.span().max(1)),
        None => {
            let scaled = offset as f64 / from.span() as f64 * to.span() as f64;
            to.low.wrapping_add_unsigned((scaled as u128).min(to.span()))
        }
    }
}

/// Replaces `values` by their ranks from `first`, which makes a permutation. Ties fall at random.
pub fn rank(random: &mut Random, values: &mut [i128], first: i128) {
    let mut order = Vec::from_iter(0..values.len());
    random.shuffle(&mut order);
    order.sort_by_key(|&at| values[at]);
    order.into_iter().zip(0..).for_each(|(at, rank)| values[at] = first + rank);
}

/// Moves `values` so that they lie `gap` apart in `range` and add up to a `sum`, in the same order.
pub fn fit_to_sum(values: &mut [i128], range: Interval, gap: i128, sum: Interval) {
    let mut order = Vec::from_iter(0..values.len());
    order.sort_by_key(|&at| values[at]);
    let least = |rank: usize| range.low.saturating_add(rank as i128 * gap);
    let room = range.high.saturating_sub(least(values.len().saturating_sub(1))).max(0);
    // How far each lies above the least that its rank allows. It never falls.
    let mut highest = 0;
    let mut heights = Vec::from_iter(order.iter().enumerate().map(|(rank, &at)| {
        highest = values[at].saturating_sub(least(rank)).clamp(highest, room);
        highest
    }));
    let total = |heights: &[i128]| heights.iter().copied().fold(0, i128::saturating_add);
    let base = (0..values.len()).map(least).fold(0, i128::saturating_add);
    let (wanted, now) = (sum.minus(Interval::point(base)), total(&heights));
    if now > wanted.high {
        let (from, to) = (Interval::new(0, now), Interval::new(0, wanted.high.max(0)));
        heights.iter_mut().for_each(|height| *height = rescale(*height, from, to));
    }
    let mut lacking = wanted.low.saturating_sub(total(&heights)).max(0);
    for (below, height) in heights.iter_mut().enumerate().rev() {
        let share = ((lacking as u128).div_ceil(below as u128 + 1) as i128).min(room - *height);
        (*height, lacking) = (*height + share, lacking - share);
    }
    for (rank, (at, height)) in order.into_iter().zip(heights).enumerate() {
        values[at] = least(rank).saturating_add(height);
    }
}

/// Makes a permutation of `first..` one of few cycles, or of many short ones.
pub fn make_cycles(random: &mut Random, values: &mut [i128], first: i128) {
    let order = values.to_vec();
    let longest = random.pick(&[2, 3, order.len().isqrt() + 1, order.len(), usize::MAX]);
    let mut rest = &order[..];
    while !rest.is_empty() {
        let cycle;
        (cycle, rest) = rest.split_at((1 + random.below(longest)).min(rest.len()));
        for (at, member) in cycle.iter().enumerate() {
            values[(member - first) as usize] = cycle[(at + 1) % cycle.len()];
        }
    }
}
