//! The simplest failing input so far, and the runs that are left to improve on it.

use std::collections::HashSet;

use super::complexity::Complexity;
use crate::description::input::{Input, fingerprint};
use crate::inputs::edit::draft::Draft;
use crate::inputs::space::InputSpace;
use crate::inputs::tuning::{self, runs_in};
use crate::model::failure::Result;
use crate::model::random::Random;

/// The solution, as the shrinker sees it.
pub trait Predicate {
    /// The first candidate that fails in the same way. A batch may be run side by side.
    fn first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>>;

    /// Whether the input is known to pass, or to be refused by the user's validator.
    fn is_cleared(&self, input: &Input) -> bool;

    /// A pass begins. One that takes long and finds nothing may be cut short.
    fn begin_pass(&mut self) {}

    /// Whether no more should be tried in this pass.
    fn is_spent(&self) -> bool;
}

#[derive(Clone, Copy)]
pub struct Budget {
    pub effort: usize,
    /// Whether each failing run uses up a whole limit of time or memory.
    pub is_costly: bool,
    pub seed: u64,
}

pub struct BestFailure<'a> {
    pub space: &'a InputSpace,
    pub input: Input,
    pub complexity: Complexity,
    pub budget: Budget,
    pub random: Random,
    pub predicate: &'a mut dyn Predicate,
    /// The runs that the current pass may still make.
    pub runs_left: usize,
    costly_failures: usize,
    tried: HashSet<u64>,
}

impl<'a> BestFailure<'a> {
    pub fn new(
        space: &'a InputSpace,
        input: Input,
        predicate: &'a mut dyn Predicate,
        budget: Budget,
    ) -> Self {
        Self {
            complexity: Complexity::of(space, &input),
            space,
            input,
            budget,
            random: Random::new(!budget.seed),
            predicate,
            runs_left: 0,
            costly_failures: 0,
            tried: HashSet::new(),
        }
    }

    pub fn is_editable(&self) -> bool {
        self.complexity.weight <= tuning::EDITABLE
    }

    pub fn draft(&self) -> Draft<'a> {
        Draft::of(self.space, &self.input)
    }

    /// Runs a pass, with so many `runs` for each unit of effort.
    pub fn pass(&mut self, runs: usize, pass: fn(&mut Self) -> Result<()>) -> Result<()> {
        let effort = self.budget.effort.max(runs_in::LEAST_EFFORT);
        self.runs_left = if self.is_editable() { runs * effort } else { runs_in::LONG_INPUT };
        self.predicate.begin_pass();
        if self.is_over() { Ok(()) } else { pass(self) }
    }

    pub fn is_over(&self) -> bool {
        let is_too_costly = self.costly_failures == tuning::COSTLY_FAILURES;
        self.runs_left == 0 || is_too_costly || self.predicate.is_spent()
    }

    /// Repeats `step` on the best failure's draft for as long as it says that it gained.
    pub fn improve(&mut self, step: impl Fn(&Draft<'a>, &mut Self) -> Result<bool>) -> Result<()> {
        while !self.is_over() && step(&self.draft(), self)? {}
        Ok(())
    }

    /// Repairs each draft, and goes on as [`Self::offer`] does.
    pub fn offer_drafts(&mut self, drafts: impl IntoIterator<Item = Draft<'a>>) -> Result<bool> {
        self.offer(drafts.into_iter().filter_map(|draft| draft.repair(None)))
    }

    /// Offers the inputs in order of simplicity.
    pub fn offer_sorted(&mut self, mut inputs: Vec<Input>) -> Result<bool> {
        inputs.sort_by_cached_key(|input| Complexity::of(self.space, input));
        self.offer(inputs.into_iter())
    }

    /// Moves to the first candidate that is simpler and still fails. Says whether there was one.
    pub fn offer(&mut self, mut candidates: impl Iterator<Item = Input>) -> Result<bool> {
        let (mut size, was_editable) = (*tuning::BATCH_SIZES.start(), self.is_editable());
        let fitting = tuning::BATCH_WEIGHT / self.complexity.weight.max(1) + 1;
        while !self.is_over() {
            let mut in_batch = HashSet::new();
            let is_worth_a_run = |input: &Input| {
                let print = fingerprint(input);
                (!self.tried.contains(&print) && in_batch.insert(print))
                    && Complexity::of(self.space, input) < self.complexity
                    && !self.predicate.is_cleared(input)
            };
            let most = size.min(self.runs_left).min(fitting);
            let mut batch = Vec::from_iter(candidates.by_ref().filter(is_worth_a_run).take(most));
            if batch.is_empty() {
                break;
            }
            let found = self.predicate.first_failing(&batch)?;
            let used = found.map_or(batch.len(), |index| index + 1);
            self.tried.extend(batch[..used].iter().map(fingerprint));
            self.runs_left -= used;
            if let Some(index) = found {
                self.input = batch.swap_remove(index);
                self.complexity = Complexity::of(self.space, &self.input);
                self.costly_failures += usize::from(self.budget.is_costly);
                // Runs have just become cheap, so the pass gets more.
                self.runs_left +=
                    runs_in::LONG_INPUT * usize::from(self.is_editable() && !was_editable);
                return Ok(true);
            }
            size = (2 * size).min(*tuning::BATCH_SIZES.end());
        }
        Ok(false)
    }
}
