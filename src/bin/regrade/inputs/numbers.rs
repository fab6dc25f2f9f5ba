//! Ways to draw one value from a range.

use super::interval::{Interval, power};
use crate::model::random::Random;

/// The kind of values that a variable takes throughout an input.
#[derive(Clone, Copy, Debug)]
pub enum Flavour {
    /// So many neighbouring values, as near to `centre` as the range allows.
    Near {
        centre: i128,
        count: i128,
    },
    Uniform,
    /// Any number of digits is as likely as any other.
    AnyScale,
    /// So many of the values at and beside the bounds.
    Limits(usize),
    /// Bounds, round numbers, and coincidences with earlier values.
    Awkward,
    /// A few values, over and over. Variables with one range get the same few.
    Palette {
        seed: u64,
        count: usize,
    },
    /// One value, but for one time in `rarity`.
    Mostly {
        seed: u64,
        rarity: usize,
    },
    /// The value nearest to `end`, but for one time in `rarity`, when it is one of the `reach` nearest.
    AtEnd {
        end: i128,
        rarity: usize,
        reach: i128,
    },
    /// Small multiples of one number.
    Multiples(i128),
    /// Powers, products of small primes, repeated digits and the like.
    Round,
}

impl Flavour {
    pub fn small(count: i128) -> Self {
        Self::Near { centre: 0, count }
    }

    pub fn for_numbers(random: &mut Random) -> Self {
        let count = random.pick(&[2, 3, 3, 4, 5, 6, 8, 10, 10, 16, 20, 30, 50, 100, 1000, 100_000]);
        let near = |centre| Self::Near { centre, count };
        let seed = random.below(1 << 30) as u64;
        match random.below(32) {
            0..=2 => Self::Uniform,
            3 | 4 => Self::AnyScale,
            5 | 6 => Self::Awkward,
            7 => near(i128::MAX),
            8 => near(i128::MIN),
            9 | 10 => near(count / 2 + 1),
            11 => near(-count / 2 - 1),
            12 => Self::Palette { seed, count: 2 + random.below(3) },
            13 => Self::Limits(2 + random.below(6)),
            14 => Self::Multiples(round(random, Interval::new(2, 1_000_000))),
            15 => Self::Round,
            16 => Self::extreme(random),
            17 => Self::Mostly { seed, rarity: 2 + random.below(3) },
            _ => near(0),
        }
    }

    /// Keeps to a bound or to zero, where sums and counts are greatest or least.
    pub fn extreme(random: &mut Random) -> Self {
        let end = random.pick(&[i128::MAX, i128::MAX, i128::MIN, 0]);
        let (rarity, reach) =
            (random.pick(&[1, 2, 4, 10]), random.pick(&[1, 1, 1, 2, 2, 10, i128::MAX]));
        Self::AtEnd { end, rarity, reach }
    }

    /// For letters, words and alternatives, whose order means little.
    pub fn for_symbols(random: &mut Random) -> Self {
        let (seed, count) = (random.below(1 << 30) as u64, random.pick(&[2, 2, 3, 3, 4, 5]));
        match random.below(12) {
            0..=2 => Self::Uniform,
            3..=5 => Self::small(count),
            6 => Self::Limits(count as usize),
            7 | 8 => Self::Palette { seed, count: count as usize },
            _ => Self::Mostly { seed, rarity: random.pick(&[2, 2, 3, 5]) },
        }
    }

    /// `earlier` holds some values that the input already has.
    pub fn draw(self, random: &mut Random, range: Interval, earlier: &[i128]) -> i128 {
        let value = match self {
            Self::Near { centre, count } => between(random, range.window(centre, count)),
            Self::Uniform => between(random, range),
            Self::AnyScale => any_scale(random, range),
            Self::Limits(count) => random.pick(&limits(range, count)),
            Self::Awkward => awkward(random, range, earlier),
            Self::Palette { seed, count } => {
                between(&mut Random::new(seed + random.below(count) as u64), range)
            }
            Self::Mostly { rarity, .. } if random.below(rarity) == 0 => between(random, range),
            Self::Mostly { seed, .. } => between(&mut Random::new(seed), range),
            Self::AtEnd { end, rarity, reach } if random.below(rarity) == 0 => {
                between(random, range.window(end, reach))
            }
            Self::AtEnd { end, .. } => end,
            Self::Multiples(of) => {
                of * between(random, Interval::new(range.low / of, range.high / of).window(0, 12))
            }
            Self::Round => round(random, range),
        };
        range.clamp(value)
    }
}

pub fn between(random: &mut Random, range: Interval) -> i128 {
    let word = i128::from(u64::MAX);
    let offset = match i128::try_from(range.span()) {
        Ok(span) if span <= word => random.up_to(span) as u128,
        _ => {
            let bits = (random.up_to(word) as u128) << 64 | random.up_to(word) as u128;
            bits.checked_rem(range.span().wrapping_add(1)).unwrap_or(bits)
        }
    };
    range.low.wrapping_add_unsigned(offset)
}

pub fn shuffle<T>(random: &mut Random, items: &mut [T]) {
    (1..items.len()).for_each(|last| items.swap(last, random.below(last + 1)));
}

pub fn any_scale(random: &mut Random, range: Interval) -> i128 {
    let bits = random.below(range.span().max(1).ilog2() as usize + 2);
    between(random, range.window(0, power(2, bits as i128 + 1)))
}

/// Up to `count` of the values at and beside the bounds, the most telling first.
pub fn limits(range: Interval, count: usize) -> Vec<i128> {
    let Interval { low, high } = range;
    let mut values = Vec::new();
    let middle = low.midpoint(high);
    for (anchor, step) in
        [(high, 0), (low, 0), (middle, 0), (high, -1), (low, 1), (middle, 1), (low, 2)]
    {
        let value = range.clamp(anchor.saturating_add(step));
        if !values.contains(&value) && values.len() < count {
            values.push(value);
        }
    }
    values
}

fn awkward(random: &mut Random, range: Interval, earlier: &[i128]) -> i128 {
    match random.below(10) {
        0 | 1 => between(random, range.window(0, 4)),
        2 | 3 => round(random, range),
        4..=6 if !earlier.is_empty() => coincidence(random, earlier),
        4 | 7 => any_scale(random, range),
        _ => random.pick(&limits(range, 7)),
    }
}

/// One of `others`, or a sum, difference, product or part of them, or a neighbour of that.
pub fn coincidence(random: &mut Random, others: &[i128]) -> i128 {
    let (a, b, c) = (random.pick(others), random.pick(others), random.pick(others));
    let value = match random.below(16) {
        0..=2 => a.saturating_add(b),
        3 | 4 => a.saturating_sub(b).saturating_abs(),
        5 => a.saturating_add(b).saturating_sub(c),
        6 => a.saturating_mul(b),
        7 => a.saturating_mul(2 + random.up_to(2)),
        8 => a.checked_div(random.pick(&[2, 2, b])).unwrap_or(a),
        9 => random.pick(&[a.saturating_neg(), a ^ b, a.midpoint(b)]),
        _ => a,
    };
    value.saturating_add(random.pick(&[-1, 0, 0, 0, 1]))
}

/// A value on or beside one where types, roots, digits and hand-made sentinels give out.
pub fn round(random: &mut Random, range: Interval) -> i128 {
    let reach = range.absolute().high.max(2);
    let most =
        if random.below(2) == 0 { reach } else { any_scale(random, Interval::new(2, reach)) };
    let value = match random.below(12) {
        0..=2 => power(2, random.up_to(reach.ilog2().into())),
        3 | 4 => power(10, random.up_to(reach.ilog10().into()))
            .saturating_mul(random.pick(&[1, 1, 1, 2, 5, 9])),
        5 | 6 => between(random, Interval::new(1, most.isqrt())).pow(2),
        7 => {
            let exponent = 3 + random.up_to(2) / 2 * random.up_to(5);
            let roots = Interval::new(1, most)
                .preimage(Interval::at_most(most), |root| power(root, exponent));
            power(between(random, roots), exponent)
        }
        8 => {
            let factors = random.pick::<&[i128]>(&[
                &[2, 3],
                &[2, 3, 5, 7],
                &[2, 2, 3, 5, 7, 11, 13],
                &[3],
                &[5],
            ]);
            let grown =
                |value: &i128| value.checked_mul(random.pick(factors)).filter(|&next| next <= most);
            std::iter::successors(Some(1), grown).last().unwrap_or(1)
        }
        9 => {
            let modulus = random.pick(&[998_244_353, 1_000_000_007, 1 << 32]);
            let times = any_scale(random, Interval::new(1, (reach / modulus).max(1)));
            if modulus <= reach { modulus * times } else { most }
        }
        _ => {
            let digits = [random.pick(&[0, 0, 1, 9]), random.up_to(9)];
            let lead = 1 + random.up_to(8);
            (0..most.ilog10()).fold(lead, |value, _| {
                value.saturating_mul(10).saturating_add(random.pick(&digits))
            })
        }
    };
    let value = value.saturating_add(random.pick(&[-1, 0, 0, 1]));
    let is_negative = range.high <= 0 || (range.low < 0 && random.below(2) == 0);
    range.clamp(if is_negative { -value } else { value })
}
