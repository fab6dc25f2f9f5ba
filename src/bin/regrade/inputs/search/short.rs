//! Inputs that are short enough to run by the hundred. None is given twice.

use std::collections::HashSet;

use super::{LazyInput, SMALL};
use crate::description::input::{Input, Value};
use crate::inputs::InputSpace;
use crate::inputs::draft::Draft;
use crate::inputs::numbers::Flavour;
use crate::inputs::odometer::{Alphabet, Reach};
use crate::inputs::taste::{Style, Taste};
use crate::inputs::vary::vary;
use crate::model::random::Random;

/// Caps on lengths, with the number of values to go with each, the most telling first.
const TINY: [(usize, usize); 17] = [
    (1, 2),
    (1, 7),
    (2, 2),
    (2, 5),
    (3, 2),
    (3, 3),
    (4, 2),
    (4, 3),
    (3, 5),
    (4, 4),
    (5, 2),
    (5, 3),
    (6, 2),
    (2, 10),
    (5, 4),
    (6, 3),
    (7, 2),
];
const AT_THE_LIMITS: [(usize, usize); 9] =
    [(1, 7), (2, 5), (3, 2), (4, 2), (5, 2), (3, 5), (6, 2), (4, 3), (7, 3)];
/// The values and letters in an input that is packed with small cases.
const PACKED: usize = 2000;
/// So many tries in a row that bring nothing new mean that little is left.
const MOST_REPEATS: usize = 60;

pub struct Short<'a> {
    pub form: &'a InputSpace,
    pub seed: u64,
    pub random: Random,
    seen: HashSet<Input>,
    /// The least cap on lengths that leaves a choice, less one.
    base: usize,
    /// The cap that keeps inputs short.
    most: usize,
    /// If even the least input is long, fewer are made in proportion.
    heaviness: usize,
    /// How many tries in a row brought nothing new.
    repeats: usize,
    /// Whether every legal input has been given.
    pub is_done: bool,
}

impl<'a> Short<'a> {
    pub fn new(form: &'a InputSpace, seed: u64) -> Self {
        let (least, base) = (form.weight_at(1), form.least_size() - 1);
        let most = form.size_for(SMALL.max(2 * least)).max(base + 4);
        let heaviness = least.div_ceil(SMALL).max(1);
        Self {
            form,
            seed,
            random: Random::new(seed),
            seen: HashSet::new(),
            base,
            most,
            heaviness,
            repeats: 0,
            is_done: false,
        }
    }

    pub fn tiny(&mut self, count: usize) -> Vec<LazyInput> {
        let mut cases =
            self.families(count, &TINY, Alphabet::Small, |values| Flavour::small(values as i128));
        // With few lists or none, it is the values that must grow.
        for values in [4, 10, 20, 50, 200, 1000] {
            let (size, left) = (self.size(3), self.quota(count).saturating_sub(cases.len()));
            cases.extend(self.family(
                left.div_ceil(2),
                size,
                Alphabet::Small(values),
                Flavour::small(values as i128),
            ));
        }
        cases
    }

    pub fn limits(&mut self, count: usize) -> Vec<LazyInput> {
        self.families(count, &AT_THE_LIMITS, Alphabet::Limits, Flavour::Limits)
    }

    /// Random inputs whose lengths grow to `longest`, with most of them short.
    pub fn random(&mut self, count: usize, longest: usize, style: Style) -> Vec<LazyInput> {
        let count = self.quota(count);
        let growth = longest.min(self.most - self.base).saturating_sub(3);
        self.gather(count, |this, made| {
            let size = this.size(3 + growth * (made + 1).pow(2) / count.pow(2));
            this.sample(size, style)
        })
    }

    /// A few full inputs, each of which tries many things at once.
    pub fn crowded(&mut self) -> Vec<LazyInput> {
        let flavours = [
            Flavour::small(3),
            Flavour::small(10),
            Flavour::small(40),
            Flavour::Uniform,
            Flavour::Limits(5),
        ];
        self.gather(self.quota(2 * flavours.len()), |this, made| {
            let size = this.size(if made < flavours.len() { 8 } else { 30 });
            this.sample(size, Style::Only(flavours[made % flavours.len()]))
        })
    }

    /// Inputs with round values, and with values that are made from the others.
    pub fn coincidences(&mut self, count: usize) -> Vec<LazyInput> {
        let count = self.quota(count);
        self.gather(count, |this, made| {
            let size = 2 + this.random.below(3 + 6 * made / count);
            this.coincidence(this.size(size))
        })
    }

    fn coincidence(&mut self, size: usize) -> Option<Input> {
        let [awkward, any_scale] = [Flavour::Awkward, Flavour::AnyScale].map(Style::Only);
        let style = self.random.pick(&[awkward, any_scale, Style::Mixed, Style::Mixed]);
        let mut draft = Draft::of(self.form.plan(), &self.sample(size, style)?);
        for _ in 0..self.random.pick(&[1, 1, 2, 3]) {
            vary(self.form, &mut draft, &mut self.random);
        }
        self.form.mend(&draft, None)
    }

    /// For a problem of many cases, inputs that hold hundreds of small ones, each to its own taste.
    pub fn packed(&mut self, count: usize) -> Vec<LazyInput> {
        if self.form.description().case_items().is_none() {
            return Vec::new();
        }
        self.gather(self.quota(count), |this, made| {
            let (description, mut turns, mut weight) = (this.form.description(), Vec::new(), 0);
            for _ in 0..PACKED {
                let size = 1 + this.random.below(4 + made % 5 * 3);
                let size = this.size(size);
                let input = match this.random.below(3) {
                    0 => this.coincidence(size),
                    _ => this.sample(size, Style::Mixed),
                };
                // Cases of one taste are alike, so only a few of each are taken.
                for case in
                    input.and_then(|input| description.cases(&input)).into_iter().flatten().take(3)
                {
                    weight += description.tokens(&case);
                    if let Some(Value::Repeat(alone)) = case.0.into_iter().last() {
                        turns.extend(alone);
                    }
                }
                if weight >= PACKED {
                    break;
                }
            }
            let counts = std::iter::successors(Some(turns.len()), |count| Some(count * 3 / 4));
            let first = |count: usize| {
                Input(vec![Value::Integer(count as i128), Value::Repeat(turns[..count].to_vec())])
            };
            counts.take_while(|&count| count > 0).map(first).find(|input| description.allows(input))
        })
    }

    /// All the inputs not yet given, if there are no more than `count` in all.
    pub fn everything(&mut self, count: usize) -> Vec<LazyInput> {
        let is_short = self.form.weight_at(self.form.greatest_size()) <= SMALL;
        let all =
            is_short.then(|| self.all(count, self.form.greatest_size(), Alphabet::Whole)).flatten();
        let cases = all.iter().flatten().filter_map(|input| self.unseen(input.clone())).collect();
        self.is_done = all.is_some();
        cases
    }

    pub fn unseen(&mut self, input: Input) -> Option<LazyInput> {
        self.seen.insert(input.clone()).then_some(LazyInput::Given(input))
    }

    fn quota(&self, count: usize) -> usize {
        if self.is_done { 0 } else { count.div_ceil(self.heaviness) }
    }

    /// `size`, moved up if no list can be so short.
    fn size(&self, size: usize) -> usize {
        (self.base + size).min(self.most)
    }

    /// Where nothing new turns up, the inputs grow.
    fn sample(&mut self, size: usize, style: Style) -> Option<Input> {
        let size = (size + self.repeats / 4).min(self.most);
        let mut taste =
            Taste::new(self.form.plan(), self.random.below(usize::MAX) as u64, size, style);
        taste.caps_counts = self.random.below(4) > 0;
        self.form.sample(&mut taste)
    }

    /// Shares `count` among the families, and hands on what one does not need to those after it.
    fn families(
        &mut self,
        count: usize,
        families: &[(usize, usize)],
        alphabet: fn(usize) -> Alphabet,
        flavour: fn(usize) -> Flavour,
    ) -> Vec<LazyInput> {
        let count = self.quota(count);
        let families =
            if self.seen.len() < 200 { &families[..families.len().div_ceil(2)] } else { families };
        let mut cases = Vec::new();
        for (index, &(size, values)) in families.iter().enumerate() {
            let share = count.saturating_sub(cases.len()).div_ceil(families.len() - index);
            cases.extend(self.family(share, self.size(size), alphabet(values), flavour(values)));
        }
        cases
    }

    /// Every input of the family, or `count` at random if there are many more than that.
    fn family(
        &mut self,
        count: usize,
        size: usize,
        alphabet: Alphabet,
        flavour: Flavour,
    ) -> Vec<LazyInput> {
        match self.all(2 * count, size, alphabet) {
            Some(all) => all.into_iter().filter_map(|input| self.unseen(input)).collect(),
            None => self.gather(count, |this, _| this.sample(size, Style::Only(flavour))),
        }
    }

    /// The whole family, simplest first, unless it has more than `most` new inputs.
    fn all(&self, most: usize, size: usize, alphabet: Alphabet) -> Option<Vec<Input>> {
        let mut all = Vec::new();
        let is_whole = self.form.each_input(
            alphabet,
            Reach::Size(size),
            4 * most + 300 * most.min(1),
            &mut |input| {
                all.extend(Some(input).filter(|input| !self.seen.contains(input)));
                all.len() <= most
            },
        );
        is_whole.then_some(all)
    }

    /// Up to `count` new inputs. `make` is told how many there are so far.
    fn gather(
        &mut self,
        count: usize,
        mut make: impl FnMut(&mut Self, usize) -> Option<Input>,
    ) -> Vec<LazyInput> {
        let (mut cases, mut skipped) = (Vec::new(), 0);
        while cases.len() + skipped < count {
            let case = make(self, cases.len() + skipped).and_then(|input| self.unseen(input));
            self.repeats = if case.is_some() { 0 } else { self.repeats + 1 };
            cases.extend(case);
            if self.repeats == MOST_REPEATS {
                (self.repeats, skipped) = (0, skipped + count.div_ceil(4));
            }
        }
        cases
    }
}
