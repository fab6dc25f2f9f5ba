//! Which inputs a solution is tried on, and in what order.

mod long;
pub mod rarities;
mod short;
#[cfg(test)]
mod tests;

use crate::description::input::Input;
use crate::inputs::taste::Style::{Corner, Mixed};
use crate::inputs::{InputSpace, Recipe};
use crate::model::failure::Result;
use short::Short;

/// Inputs of up to this many values and letters are cheap enough to run by the hundred.
pub const SMALL: usize = 400;

#[derive(Clone, Debug)]
pub enum LazyInput {
    Given(Input),
    Recipe(Recipe),
}

impl LazyInput {
    pub fn input(&self, form: &InputSpace) -> Result<Input> {
        match self {
            Self::Given(input) => Ok(input.clone()),
            Self::Recipe(recipe) => form.make(recipe),
        }
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        match self {
            Self::Given(_) => None,
            Self::Recipe(recipe) => Some(recipe),
        }
    }
}

pub struct Stage {
    pub name: &'static str,
    pub cases: Vec<LazyInput>,
    /// Whether it goes into depth, and so may be left out for a solution that is slow.
    pub is_optional: bool,
    /// Whether its inputs are there to measure time and memory.
    pub is_large: bool,
}

/// Makes a stage's cases, given the effort.
type Maker = fn(&mut Short<'_>, usize) -> Vec<LazyInput>;

/// These come round twice: for a solution so slow that it gets few tests, then so that common
/// faults show at once.
const BRIEF: [(&str, Maker); 7] = [
    ("tiny inputs", |short, _| short.tiny(18)),
    ("crowded inputs", |short, _| short.crowded()),
    ("inputs at the limits", |short, _| short.limits(12)),
    ("tiny inputs", |short, _| short.tiny(80)),
    ("inputs at the limits", |short, _| short.limits(55)),
    ("random inputs", |short, _| {
        [short.random(70, 40, Mixed), short.random(20, 60, Corner)].concat()
    }),
    ("many cases at once", |short, effort| short.packed(3 * effort)),
];
const EVERYTHING: (&str, Maker) = ("every input", |short, effort| short.everything(300 * effort));
/// These take turns, so that each has had a share if the time runs out.
const IN_DEPTH: [(&str, Maker); 4] = [
    ("more random inputs", |short, effort| short.random(85 * effort, 14, Mixed)),
    ("coincidences", |short, effort| short.coincidences(70 * effort)),
    ("growing inputs", |short, effort| {
        [short.random(32 * effort, SMALL, Mixed), short.random(20 * effort, SMALL, Corner)].concat()
    }),
    ("more tiny inputs", |short, effort| {
        [short.tiny(50 * effort), short.limits(20 * effort)].concat()
    }),
];
const LONGER: (&str, Maker) = ("longer inputs", long::longer);
const LARGEST: (&str, Maker) = ("the largest inputs", |short, _| long::largest(short));

/// A stage is made only when it is asked for.
pub fn stages(form: &InputSpace, effort: usize, seed: u64) -> impl Iterator<Item = Stage> {
    let mut plan = Vec::from_iter(BRIEF.map(|stage| (stage, effort, false)));
    plan.push((EVERYTHING, effort, true));
    let mut spent = 0;
    while spent < effort {
        let share = (2 * spent + 1).min(effort - spent);
        plan.extend(IN_DEPTH.map(|stage| (stage, share, true)));
        spent += share;
    }
    plan.extend([LONGER, LARGEST].map(|stage| (stage, effort, false)));

    let mut short = Short::new(form, seed);
    let stage = move |((name, make), effort, is_optional): ((_, Maker), _, _)| {
        let cases = make(&mut short, effort);
        let is_large = name == LARGEST.0 && cases.iter().any(|case| case.recipe().is_some());
        Stage { name, cases, is_optional, is_large }
    };
    plan.into_iter().map(stage).filter(|stage| !stage.cases.is_empty())
}
