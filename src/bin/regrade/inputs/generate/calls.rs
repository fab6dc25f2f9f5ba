//! The calls on a class: the order of their methods, and arguments that come again.

use crate::inputs::compile::schema::{Node, VarList};
use crate::inputs::interval::Interval;
use crate::inputs::tuning::{RECENT_ARGUMENTS, rarity};
use crate::model::random::{Random, weighted};

/// The method of each call. Nothing says which calls are legal when, but most often one method
/// fills a store, and another needs it not to be empty. So some orders keep the first ahead.
pub fn order(random: &mut Random, calls: &VarList, count: usize) -> Vec<i128> {
    let methods = calls.bodies.len();
    let filler = likely_filler(random, calls);
    let (mut order, mut ahead) = (Vec::new(), 0);
    let (opening, longest_run, keeps_ahead) = weighted! { random;
        2 => (0, 1, false),
        1 => (0, 1 + random.below(count.max(1)), false),
        1 => (1, 1, false),
        3 => (0, 1, true),
        2 => (random.below(count + 1), 1, true),
        1 => (count / 2, 1 + random.below(count.max(1)), true),
    };
    while order.len() < count {
        let drawn = random.below(methods);
        for _ in 0..=random.below(longest_run) {
            let must_fill = order.len() < opening || (keeps_ahead && ahead == 0);
            let method = if must_fill { filler } else { drawn };
            ahead += if method == filler { 1 } else { -1 };
            order.push(method as i128);
        }
    }
    order.truncate(count);
    order
}

/// Mostly the first method that takes an argument, since classes list `push` before `pop`.
fn likely_filler(random: &mut Random, calls: &VarList) -> usize {
    let takes_any = |body: &Vec<Node>| body.iter().any(|&node| node != Node::Fixed);
    let likely = calls.bodies.iter().position(takes_any);
    let any = random.below(calls.bodies.len());
    likely.filter(|_| !random.one_in(rarity::OTHER_FILLER)).unwrap_or(any)
}

/// What the calls so far were given, whatever their methods and the parameters' names.
#[derive(Default)]
pub struct EarlierArguments {
    numbers: Vec<i128>,
    strings: Vec<Vec<i128>>,
    /// The string that the next one is to repeat, once its length has been asked for.
    repeated: Vec<i128>,
}

impl EarlierArguments {
    /// Often an earlier number within `range`, and else the `new` one.
    pub fn number(&mut self, random: &mut Random, range: Interval, new: i128) -> i128 {
        let earlier = again(random, &self.numbers).filter(|&&number| range.contains(number));
        let number = earlier.copied().unwrap_or(new);
        self.numbers.push(number);
        number
    }

    /// Often chooses an earlier string, and gives its length. With the `new` length, the string is
    /// sometimes still its start, or starts with it.
    pub fn string_length(&mut self, random: &mut Random, new: i128) -> i128 {
        self.repeated = again(random, &self.strings).cloned().unwrap_or_default();
        let is_whole = !self.repeated.is_empty() && !random.one_in(rarity::SHARED_PREFIX);
        if is_whole { self.repeated.len() as i128 } else { new }
    }

    pub fn string(&mut self, letters: &mut [i128]) {
        letters.iter_mut().zip(self.repeated.drain(..)).for_each(|(own, earlier)| *own = earlier);
        self.strings.push(letters.to_vec());
    }
}

/// Half of the time one of the last few, which a cache still holds.
fn again<'a, T>(random: &mut Random, earlier: &'a [T]) -> Option<&'a T> {
    let start = random.pick(&[0, earlier.len().saturating_sub(RECENT_ARGUMENTS)]);
    random.choose(&earlier[start..]).filter(|_| !random.one_in(rarity::NEW_ARGUMENT))
}
