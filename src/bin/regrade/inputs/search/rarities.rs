//! Follows up the inputs whose fate was rare for their length.
//!
//! Nearly every long random input has the answer "No", or is refused by the validator. The few
//! that fare otherwise are varied and grown, and so are their own rare relatives. So are those with
//! the greatest answers, since that is where a type or a stand-in for infinity gives out.

use std::collections::{BTreeMap, BTreeSet};

use super::{LazyInput, SMALL};
use crate::description::input::Input;
use crate::description::input::fingerprint;
use crate::inputs::InputSpace;
use crate::inputs::axes::{axes, less_a_thing};
use crate::inputs::draft::Draft;
use crate::inputs::plan::Role;
use crate::inputs::taste::{Style, Taste};
use crate::inputs::vary::{free_vars, vary};
use crate::model::random::Random;

/// No input with more values and letters is followed up.
pub const LONGEST: usize = 2 * SMALL;
/// Tries for each relative that is asked for. Many are illegal, or known.
const TRIES: usize = 5;
/// How many of the greatest answers are followed up.
const RECORDS: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Refused,
    Answered {
        /// The size of the greatest number in the answer.
        greatest: u128,
        /// Stands for the set of its tokens.
        tokens: u64,
    },
}

impl Fate {
    pub fn of_answer(answer: &str) -> Self {
        let tokens = BTreeSet::from_iter(answer.split_whitespace());
        let sizes = tokens.iter().filter_map(|token| token.parse().map(i128::unsigned_abs).ok());
        Self::Answered { greatest: sizes.max().unwrap_or(0), tokens: fingerprint(&tokens) }
    }
}

/// The inputs so far, by their fate, in bands whose lengths double.
#[derive(Default)]
pub struct Rarities(BTreeMap<u32, BTreeMap<Fate, Vec<Input>>>);

impl Rarities {
    pub fn record(&mut self, input: Input, length: usize, fate: Fate) {
        self.0.entry(length.max(1).ilog2()).or_default().entry(fate).or_default().push(input);
    }

    /// Up to `count` relatives of rare inputs. Each band gets an equal share.
    pub fn relatives(
        &self,
        form: &InputSpace,
        count: usize,
        random: &mut Random,
        is_known: &dyn Fn(&Input) -> bool,
    ) -> Vec<LazyInput> {
        let mut groups = Vec::from_iter(self.0.values().map(rare));
        groups.push(self.greatest());
        groups.retain(|group| !group.is_empty());
        let mut found = Vec::new();
        for group in groups.iter().rev().cycle().take(TRIES * count) {
            let relative = relative(form, random.pick(group), random);
            found.extend(relative.filter(|input| !is_known(input) && !found.contains(input)));
            if found.len() == count {
                break;
            }
        }
        found.into_iter().map(LazyInput::Given).collect()
    }

    /// The latest input for each of the few greatest answers.
    fn greatest(&self) -> Vec<&Input> {
        let is_large = |fate: &Fate| matches!(fate, Fate::Answered { greatest: 2.., .. });
        let tops = self.0.values().flat_map(|band| band.iter().rev().take(RECORDS));
        let mut tops = Vec::from_iter(tops.filter(|(fate, _)| is_large(fate)));
        tops.sort_by_key(|&(fate, _)| fate);
        tops.into_iter().rev().take(RECORDS).filter_map(|(_, inputs)| inputs.last()).collect()
    }
}

/// If one fate befell most of the band, the legal inputs that had another.
fn rare(band: &BTreeMap<Fate, Vec<Input>>) -> Vec<&Input> {
    let all: usize = band.values().map(Vec::len).sum();
    let Some((usual, _)) = band.iter().find(|(_, inputs)| 2 * inputs.len() >= all) else {
        return Vec::new();
    };
    let others = band.iter().filter(|&(fate, _)| fate != usual && *fate != Fate::Refused);
    others.flat_map(|(_, inputs)| inputs).collect()
}

fn relative(form: &InputSpace, parent: &Input, random: &mut Random) -> Option<Input> {
    let mut draft = Draft::of(form.plan(), parent);
    for _ in 0..random.pick(&[1, 1, 1, 2, 2, 3]) {
        let all = axes(form, &draft);
        match (all.get(random.below(all.len().max(1))), random.below(9)) {
            (Some(axis), way @ 0..=3) => {
                let [one, other] = [(); 2].map(|()| random.below(axis.extent));
                let part = match way {
                    0 | 1 => one..one + 1,
                    2 => one.min(other)..one.max(other) + 1,
                    _ => 0..axis.extent,
                };
                draft = axis.with_more(&draft, part, way == 0);
            }
            (Some(_), 4) => draft = less_a_thing(form, &draft, random)?,
            (_, 5) => push_to_a_bound(form, &mut draft, random),
            _ => vary(form, &mut draft, random),
        }
    }
    let seed = random.below(usize::MAX) as u64;
    form.mend(&draft, Some(&mut Taste::new(form.plan(), seed, SMALL, Style::Mixed)))
}

/// Sets all or some of one variable's values to its least or its greatest.
fn push_to_a_bound(form: &InputSpace, draft: &mut Draft<'_>, random: &mut Random) {
    let mut vars = free_vars(form);
    vars.retain(|&var| {
        form.plan().variables[var].role == Role::Value || form.plan().depth(var) > 0
    });
    if let Some(&var) = vars.get(random.below(vars.len().max(1))) {
        let (range, odds) = (form.range(var), random.pick(&[1, 2]));
        let bound = random.pick(&[range.low, range.high]);
        draft.change(var, &[], |value| if random.below(odds) == 0 { bound } else { value });
    }
}
