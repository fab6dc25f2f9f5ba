//! Follows up the inputs whose answer was rare for their length.
//!
//! Nearly every long random input has the answer "No", or is refused by the validator. The few
//! others are mutated and grown, and so are their own rare relatives. So are the inputs with the
//! greatest answers, since that is where a type or a stand-in for infinity gives out.

use std::collections::{BTreeMap, BTreeSet};

use crate::description::input::{Input, fingerprint};
use crate::inputs::compile::schema::{Role, Var};
use crate::inputs::edit::dimensions::{dimensions, remove_any};
use crate::inputs::edit::draft::Draft;
use crate::inputs::edit::mutate::mutate;
use crate::inputs::generate::sampler::Sampling;
use crate::inputs::recipe::LazyInput;
use crate::inputs::space::InputSpace;
pub use crate::inputs::tuning::EDITABLE as LONGEST;
use crate::inputs::tuning::{EDITS_PER_RELATIVE, RECORD_ANSWERS, SMALL, TRIES_PER_RELATIVE};
use crate::model::random::Random;

/// Inputs that were all refused, or whose answers have the same set of tokens.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum AnswerClass {
    /// The validator did not allow them.
    Refused,
    /// The greatest magnitude in the answer, and a fingerprint of its tokens.
    Answered { greatest: u128, tokens: u64 },
}

impl AnswerClass {
    pub fn of_answer(answer: &str) -> Self {
        let tokens = BTreeSet::from_iter(answer.split_whitespace());
        let sizes = tokens.iter().filter_map(|token| token.parse().map(i128::unsigned_abs).ok());
        Self::Answered { greatest: sizes.max().unwrap_or(0), tokens: fingerprint(&tokens) }
    }
}

/// The inputs so far, in bands whose lengths double, by the class of their answer.
#[derive(Default)]
pub struct Rarities(BTreeMap<u32, BTreeMap<AnswerClass, Vec<Input>>>);

impl Rarities {
    pub fn record(&mut self, input: Input, length: usize, class: AnswerClass) {
        self.0.entry(length.max(1).ilog2()).or_default().entry(class).or_default().push(input);
    }

    /// Up to `count` new relatives of rare inputs. Each band gets an equal share.
    pub fn relatives(
        &self,
        space: &InputSpace,
        count: usize,
        random: &mut Random,
        is_known: &dyn Fn(&Input) -> bool,
    ) -> Vec<LazyInput> {
        let mut groups = Vec::from_iter(self.0.values().map(rare).chain([self.greatest()]));
        groups.retain(|group| !group.is_empty());
        let mut found = Vec::new();
        for group in groups.iter().rev().cycle().take(TRIES_PER_RELATIVE * count) {
            let relative = relative(space, random.pick(group), random);
            found.extend(relative.filter(|input| !is_known(input) && !found.contains(input)));
            if found.len() == count {
                break;
            }
        }
        found.into_iter().map(LazyInput::Given).collect()
    }

    /// The latest input for each of the greatest answers. 0 and 1 mean only no and yes.
    fn greatest(&self) -> Vec<&Input> {
        let tops = self.0.values().flat_map(|band| band.iter().rev().take(RECORD_ANSWERS));
        let mut tops = Vec::from_iter(tops);
        tops.retain(|(class, _)| matches!(class, AnswerClass::Answered { greatest: 2.., .. }));
        tops.sort_by_key(|&(class, _)| class);
        tops.iter().rev().take(RECORD_ANSWERS).filter_map(|(_, inputs)| inputs.last()).collect()
    }
}

/// If one class holds half of the band, the legal inputs in the others.
fn rare(band: &BTreeMap<AnswerClass, Vec<Input>>) -> Vec<&Input> {
    let all: usize = band.values().map(Vec::len).sum();
    let usual = band.keys().find(|class| 2 * band[class].len() >= all);
    let is_rare =
        |class| usual.is_some_and(|usual| ![usual, &AnswerClass::Refused].contains(&class));
    band.iter().filter(|(class, _)| is_rare(class)).flat_map(|(_, inputs)| inputs).collect()
}

/// Growing outweighs cutting four to one, so that rare inputs get longer than chance makes them.
fn relative(space: &InputSpace, parent: &Input, random: &mut Random) -> Option<Input> {
    let mut draft = Draft::of(space, parent);
    for _ in 0..random.pick(EDITS_PER_RELATIVE) {
        match (random.choose(&dimensions(&draft)), random.below(9)) {
            (Some(dimension), way @ 0..=3) => {
                let [one, other] = [(); 2].map(|()| random.below(dimension.extent));
                let part = match way {
                    0 | 1 => one..one + 1,
                    2 => one.min(other)..one.max(other) + 1,
                    _ => 0..dimension.extent,
                };
                draft = dimension.doubled(&draft, part, way == 0);
            }
            (Some(_), 4) => draft = remove_any(&draft, random)?,
            (_, 5) => push_to_a_bound(&mut draft, random),
            _ => mutate(&mut draft, random),
        }
    }
    draft.repair(Some(space.sampler(random.seed(), SMALL, Sampling::Mixed)))
}

/// Sets all or half of one variable's values to its least or its greatest.
fn push_to_a_bound(draft: &mut Draft<'_>, random: &mut Random) {
    let (space, schema) = (draft.space, draft.schema());
    let is_value = |&var: &Var| schema.variables[var].role == Role::Value || schema.depth(var) > 0;
    if let Some(&var) = random.choose(&Vec::from_iter(space.free_vars().filter(is_value))) {
        let (range, rarity) = (space.range(var), random.pick(&[1, 2]));
        let bound = random.pick(&[range.low, range.high]);
        draft.change(var, &[], |value| if random.one_in(rarity) { bound } else { value });
    }
}
