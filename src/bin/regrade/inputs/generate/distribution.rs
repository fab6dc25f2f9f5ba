//! Value distributions: the ways to draw one value from a range.

use crate::inputs::interval::{Interval, power};
use crate::inputs::tuning::{COMMON_MODULI, NUMBER_SPREADS, SYMBOL_SPREADS};
use crate::model::random::{Random, weighted};

#[derive(Clone, Copy, PartialEq)]
pub enum Distribution {
    /// So many neighbouring values, as near to `centre` as the range allows.
    Near { centre: i128, count: i128 },
    /// Any value is as likely as any other.
    Uniform,
    /// Any number of digits is as likely as any other.
    AnyScale,
    /// So many of the values at and beside the bounds.
    Limits(usize),
    /// Bounds, round numbers, and coincidences with earlier values.
    Awkward,
    /// A few values, over and over. Variables with one range get the same few.
    Palette { seed: u64, count: usize },
    /// One value, but for one time in `rarity`.
    Mostly { seed: u64, rarity: usize },
    /// The value nearest to `end`, or one time in `rarity` one of the `reach` nearest.
    AtEnd { end: i128, rarity: usize, reach: i128 },
    /// Small multiples of one number.
    Multiples(i128),
    /// Powers, products of small primes, repeated digits and the like.
    Round,
}

impl Distribution {
    pub fn small(count: i128) -> Self {
        Self::Near { centre: 0, count }
    }

    /// Small values weigh most, since they tie and cancel, and most bugs show on them.
    pub fn for_numbers(random: &mut Random) -> Self {
        let (count, seed) = (random.pick(NUMBER_SPREADS), random.below(1 << 30) as u64);
        let near = |centre| Self::Near { centre, count };
        weighted! { random;
            3 => Self::Uniform,
            2 => Self::AnyScale,
            2 => Self::Awkward,
            1 => near(i128::MAX),
            1 => near(i128::MIN),
            2 => near(count / 2 + 1),
            1 => near(-count / 2 - 1),
            1 => Self::Palette { seed, count: 2 + random.below(3) },
            1 => Self::Limits(2 + random.below(6)),
            1 => Self::Multiples(round(random, Interval::new(2, 1_000_000))),
            1 => Self::Round,
            1 => Self::extreme(random),
            1 => Self::Mostly { seed, rarity: 2 + random.below(3) },
            14 => near(0),
        }
    }

    /// Keeps to a bound or to zero, where sums and counts are greatest or least.
    pub fn extreme(random: &mut Random) -> Self {
        let end = random.pick(&[i128::MAX, i128::MAX, i128::MIN, 0]);
        let rarity = random.pick(&[1, 2, 4, 10]);
        Self::AtEnd { end, rarity, reach: random.pick(&[1, 1, 1, 2, 2, 10, i128::MAX]) }
    }

    /// For letters, words and alternatives. Their order means little, but repeats matter.
    pub fn for_symbols(random: &mut Random) -> Self {
        let (seed, count) = (random.below(1 << 30) as u64, random.pick(SYMBOL_SPREADS));
        weighted! { random;
            3 => Self::Uniform,
            3 => Self::small(count as i128),
            1 => Self::Limits(count),
            2 => Self::Palette { seed, count },
            3 => Self::Mostly { seed, rarity: random.pick(&[2, 2, 3, 5]) },
        }
    }

    /// `earlier` holds some values that the input already has.
    pub fn draw(self, random: &mut Random, range: Interval, earlier: &[i128]) -> i128 {
        let fixed = |seed| uniform(&mut Random::new(seed), range);
        let value = match self {
            Self::Near { centre, count } => uniform(random, range.window(centre, count)),
            Self::Uniform => uniform(random, range),
            Self::AnyScale => any_scale(random, range),
            Self::Limits(count) => random.pick(&limits(range, count)),
            Self::Awkward => awkward(random, range, earlier),
            Self::Palette { seed, count } => fixed(seed + random.below(count) as u64),
            Self::Mostly { rarity, .. } if random.one_in(rarity) => uniform(random, range),
            Self::Mostly { seed, .. } => fixed(seed),
            Self::AtEnd { end, rarity, reach } if random.one_in(rarity) => {
                uniform(random, range.window(end, reach))
            }
            Self::AtEnd { end, .. } => end,
            Self::Multiples(of) => {
                of * uniform(random, Interval::new(range.low / of, range.high / of).window(0, 12))
            }
            Self::Round => round(random, range),
        };
        range.clamp(value)
    }

    /// A multiple of `grain`, if `range` holds one.
    pub fn draw_multiple(self, random: &mut Random, range: Interval, grain: i128) -> i128 {
        let factors = range.undo_times(Interval::point(grain));
        match factors.is_empty() {
            true => self.draw(random, range, &[]),
            false => range.clamp(self.draw(random, factors, &[]).saturating_mul(grain)),
        }
    }
}

pub fn uniform(random: &mut Random, range: Interval) -> i128 {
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

pub fn any_scale(random: &mut Random, range: Interval) -> i128 {
    let bits = random.below(range.span().max(1).ilog2() as usize + 2);
    uniform(random, range.window(0, power(2, bits as i128 + 1)))
}

/// Up to `count` of the values at and beside the bounds, the likeliest to show a bug first.
pub fn limits(range: Interval, count: usize) -> Vec<i128> {
    let Interval { low, high } = range;
    let (mut values, middle) = (Vec::new(), low.midpoint(high));
    let steps = [(high, 0), (low, 0), (middle, 0), (high, -1), (low, 1), (middle, 1), (low, 2)];
    for (anchor, step) in steps {
        let value = range.clamp(anchor.saturating_add(step));
        if !values.contains(&value) && values.len() < count {
            values.push(value);
        }
    }
    values
}

/// Values that a solution may mishandle. Three in ten are coincidences, if there are earlier ones.
fn awkward(random: &mut Random, range: Interval, earlier: &[i128]) -> i128 {
    match random.below(10) {
        0 | 1 => uniform(random, range.window(0, 4)),
        2 | 3 => round(random, range),
        4..=6 if !earlier.is_empty() => coincidence(random, earlier),
        4 | 7 => any_scale(random, range),
        _ => random.pick(&limits(range, 7)),
    }
}

/// One of `others`, or a sum, difference, product or part of them, or a neighbour of that.
pub fn coincidence(random: &mut Random, others: &[i128]) -> i128 {
    let (a, b, c) = (random.pick(others), random.pick(others), random.pick(others));
    let value = weighted! { random;
        3 => a.saturating_add(b),
        2 => a.saturating_sub(b).saturating_abs(),
        1 => a.saturating_add(b).saturating_sub(c),
        1 => a.saturating_mul(b),
        1 => a.saturating_mul(2 + random.up_to(2)),
        1 => a.checked_div(random.pick(&[2, 2, b])).unwrap_or(a),
        1 => random.pick(&[a.saturating_neg(), a ^ b, a.midpoint(b)]),
        6 => a,
    };
    value.saturating_add(random.pick(&[-1, 0, 0, 0, 1]))
}

/// A value on or beside one where types, roots, digits and hand-made sentinels give out.
pub fn round(random: &mut Random, range: Interval) -> i128 {
    let reach = range.absolute().high.max(2);
    let most = if random.one_in(2) { reach } else { any_scale(random, Interval::new(2, reach)) };
    let value = weighted! { random;
        3 => power(2, random.up_to(reach.ilog2().into())),
        2 => power(10, random.up_to(reach.ilog10().into()))
            .saturating_mul(random.pick(&[1, 1, 1, 2, 5, 9])),
        2 => uniform(random, Interval::new(1, most.isqrt())).pow(2),
        1 => higher_power(random, most),
        1 => product_of_small_primes(random, most),
        1 => multiple_of_a_modulus(random, reach).unwrap_or(most),
        2 => repeated_digits(random, most),
    };
    let value = value.saturating_add(random.pick(&[-1, 0, 0, 1]));
    let is_negative = range.high <= 0 || (range.low < 0 && random.one_in(2));
    range.clamp(if is_negative { -value } else { value })
}

/// Mostly a cube.
fn higher_power(random: &mut Random, most: i128) -> i128 {
    let exponent = 3 + random.up_to(2) / 2 * random.up_to(5);
    let powers = Interval::new(1, most);
    power(uniform(random, powers.preimage(powers, |root| power(root, exponent))), exponent)
}

fn product_of_small_primes(random: &mut Random, most: i128) -> i128 {
    let sets: [&[i128]; 5] = [&[2, 3], &[2, 3, 5, 7], &[2, 2, 3, 5, 7, 11, 13], &[3], &[5]];
    let primes = random.pick(&sets);
    let grown = |value: &i128| value.checked_mul(random.pick(primes)).filter(|&next| next <= most);
    std::iter::successors(Some(1), grown).last().unwrap_or(1)
}

fn multiple_of_a_modulus(random: &mut Random, most: i128) -> Option<i128> {
    let modulus = random.pick(COMMON_MODULI);
    let times = any_scale(random, Interval::new(1, (most / modulus).max(1)));
    (modulus <= most).then_some(modulus * times)
}

fn repeated_digits(random: &mut Random, most: i128) -> i128 {
    let (digits, lead) = ([random.pick(&[0, 0, 1, 9]), random.up_to(9)], 1 + random.up_to(8));
    let append = |value: i128, _| value.saturating_mul(10).saturating_add(random.pick(&digits));
    (0..most.ilog10()).fold(lead, append)
}
