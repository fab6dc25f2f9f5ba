//! The inputs that are small enough to run by the hundred.

use std::collections::HashSet;

use crate::description::input::{Input, Value};
use crate::inputs::edit::draft::Draft;
use crate::inputs::edit::mutate::mutate;
use crate::inputs::generate::distribution::Distribution::{self, *};
use crate::inputs::generate::enumerator::{SizeLimit, ValueSet};
use crate::inputs::generate::sampler::Sampling::{self, Mixed, Only};
use crate::inputs::recipe::LazyInput;
use crate::inputs::space::InputSpace;
use crate::inputs::tuning::{self, PACKED_TOKENS, SMALL, rarity};
use crate::model::random::Random;

/// Makes the inputs of each stage, and remembers them so that none is given twice.
pub struct StageBuilder<'a> {
    pub space: &'a InputSpace,
    pub seed: u64,
    pub random: Random,
    /// Whether every legal input has been given.
    pub is_exhausted: bool,
    seen: HashSet<Input>,
    /// Sizes count from here, so that size 1 is the least that a list can have.
    base: usize,
    /// The greatest size that keeps inputs small.
    most: usize,
    /// How many times too large the least input is. Fewer are made in proportion.
    overweight: usize,
    /// How many tries in a row brought nothing new.
    misses: usize,
}

impl<'a> StageBuilder<'a> {
    pub fn new(space: &'a InputSpace, seed: u64) -> Self {
        let (least, base) = (space.weight_at(1), space.least_size() - 1);
        let most = space.size_for(SMALL.max(2 * least)).max(base + 4);
        let (random, seen, overweight) =
            (Random::new(seed), HashSet::new(), least.div_ceil(SMALL).max(1));
        Self { space, seed, random, is_exhausted: false, seen, base, most, overweight, misses: 0 }
    }

    pub fn tiny(&mut self, count: usize) -> Vec<LazyInput> {
        let mut cases = self.families(count, tuning::TINY_FAMILIES, ValueSet::Small);
        for values in tuning::WIDER_TINY_VALUES {
            let left = self.quota(count).saturating_sub(cases.len());
            cases.extend(self.family(left.div_ceil(2), self.size(3), ValueSet::Small(values)));
        }
        cases
    }

    pub fn limits(&mut self, count: usize) -> Vec<LazyInput> {
        self.families(count, tuning::LIMIT_FAMILIES, ValueSet::Limits)
    }

    /// Random inputs whose sizes grow quadratically to `longest`, so that most are short.
    pub fn random(
        &mut self,
        effort: usize,
        (count, longest): (usize, usize),
        how: Sampling,
    ) -> Vec<LazyInput> {
        let count = self.quota(effort * count);
        let growth = longest.min(self.most - self.base).saturating_sub(3);
        self.gather(count, |this, made| {
            this.sample(this.size(3 + growth * (made + 1).pow(2) / count.pow(2)), how)
        })
    }

    /// A few inputs with many values each, any of which may show a bug.
    pub fn crowded(&mut self) -> Vec<LazyInput> {
        let small = Distribution::small;
        let all = [small(3), small(10), small(40), Uniform, Limits(5)];
        self.gather(self.quota(tuning::CROWDED_SIZES.len() * all.len()), |this, made| {
            let size = this.size(tuning::CROWDED_SIZES[made / all.len()]);
            this.sample(size, Only(all[made % all.len()]))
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
        let sampling = self.random.pick(&[Only(Awkward), Only(AnyScale), Mixed, Mixed]);
        let mut draft = Draft::of(self.space, &self.sample(size, sampling)?);
        for _ in 0..self.random.pick(tuning::EDITS_PER_COINCIDENCE) {
            mutate(&mut draft, &mut self.random);
        }
        draft.repair(None)
    }

    /// For a problem of many cases, inputs that hold hundreds of small ones of all kinds.
    pub fn packed(&mut self, count: usize) -> Vec<LazyInput> {
        let description = self.space.description();
        let count = description.case_items().map_or(0, |_| self.quota(count));
        self.gather(count, |this, made| {
            let (mut turns, mut tokens, mut tries) = (Vec::new(), 0, 0..PACKED_TOKENS);
            while tokens < PACKED_TOKENS && tries.next().is_some() {
                let size = 1 + this.random.below(4 + made % 5 * 3);
                let input = match this.random.one_in(rarity::PACKED_COINCIDENCE) {
                    true => this.coincidence(this.size(size)),
                    false => this.sample(this.size(size), Mixed),
                };
                let cases = input.and_then(|input| description.cases(&input)).unwrap_or_default();
                for mut case in cases.into_iter().take(tuning::PACKED_CASES_PER_SAMPLE) {
                    tokens += description.tokens(&case);
                    if let Some(Value::Repeat(alone)) = case.0.pop() {
                        turns.extend(alone);
                    }
                }
            }
            // A cap on the count or on a total may allow only some of them.
            let counts = std::iter::successors(Some(turns.len()), |count| Some(count * 3 / 4));
            let first = |count: usize| {
                Input(vec![Value::Integer(count as i128), Value::Repeat(turns[..count].to_vec())])
            };
            counts.take_while(|&count| count > 0).map(first).find(|input| description.allows(input))
        })
    }

    /// All the inputs not yet given, if they are small and no more than `count`.
    pub fn every(&mut self, count: usize) -> Vec<LazyInput> {
        let size = Some(self.space.greatest_size()).filter(|&it| self.space.weight_at(it) <= SMALL);
        let all = size.and_then(|size| self.whole_family(count, size, ValueSet::Whole));
        self.is_exhausted = all.is_some();
        all.unwrap_or_default()
    }

    pub fn unseen(&mut self, input: Input) -> Option<LazyInput> {
        self.seen.insert(input.clone()).then_some(LazyInput::Given(input))
    }

    fn quota(&self, count: usize) -> usize {
        if self.is_exhausted { 0 } else { count.div_ceil(self.overweight) }
    }

    fn size(&self, size: usize) -> usize {
        (self.base + size).min(self.most)
    }

    fn sample(&mut self, size: usize, sampling: Sampling) -> Option<Input> {
        let size = (size + self.misses / tuning::MISSES_PER_SIZE).min(self.most);
        let mut sampler = self.space.sampler(self.random.seed(), size, sampling);
        sampler.caps_counts = !self.random.one_in(rarity::UNCAPPED_COUNTS);
        self.space.generate(&mut sampler)
    }

    /// Shares `count` among the families, and hands on what one does not need to those after it.
    fn families(
        &mut self,
        count: usize,
        all: &[(usize, usize)],
        set: fn(usize) -> ValueSet,
    ) -> Vec<LazyInput> {
        let (count, mut cases) = (self.quota(count), Vec::new());
        let is_early = self.seen.len() < tuning::EARLY_TESTS;
        let families = if is_early { &all[..all.len().div_ceil(2)] } else { all };
        for (index, &(size, values)) in families.iter().enumerate() {
            let share = count.saturating_sub(cases.len()).div_ceil(families.len() - index);
            cases.extend(self.family(share, self.size(size), set(values)));
        }
        cases
    }

    /// Every input of that size over those values, or a sample if there are over twice `count`.
    fn family(&mut self, count: usize, size: usize, values: ValueSet) -> Vec<LazyInput> {
        let distribution = match values {
            ValueSet::Small(count) => Distribution::small(count as i128),
            ValueSet::Limits(count) => Limits(count),
            ValueSet::Whole => Uniform,
        };
        self.whole_family(2 * count, size, values)
            .unwrap_or_else(|| self.gather(count, |this, _| this.sample(size, Only(distribution))))
    }

    /// The family's new inputs, simplest first, unless there are more than `most`.
    fn whole_family(&mut self, most: usize, size: usize, set: ValueSet) -> Option<Vec<LazyInput>> {
        let steps = tuning::STEPS_PER_FAMILY_INPUT * most + tuning::STEPS_PER_FAMILY * most.min(1);
        let all = self.space.enumerate(set, SizeLimit::Size(size), steps);
        let new = all.filter(|input| input.as_ref().is_none_or(|it| !self.seen.contains(it)));
        let new: Vec<_> = new.take(most + 1).collect::<Option<_>>()?;
        (new.len() <= most).then(|| new.into_iter().filter_map(|it| self.unseen(it)).collect())
    }

    /// Up to `count` new inputs. `make` is told how far it has got.
    fn gather(
        &mut self,
        count: usize,
        make: impl Fn(&mut Self, usize) -> Option<Input>,
    ) -> Vec<LazyInput> {
        let (mut cases, mut skipped) = (Vec::new(), 0);
        while cases.len() + skipped < count {
            let case = make(self, cases.len() + skipped).and_then(|input| self.unseen(input));
            self.misses = if case.is_some() { 0 } else { self.misses + 1 };
            cases.extend(case);
            if self.misses == tuning::MOST_MISSES {
                (self.misses, skipped) = (0, skipped + count.div_ceil(4));
            }
        }
        cases
    }
}
