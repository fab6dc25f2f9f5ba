//! The simplest failing input so far, and the runs that are left to better it.

use std::collections::HashSet;

use super::key::Key;
use crate::description::input::Input;
use crate::description::input::fingerprint;
use crate::inputs::InputSpace;
use crate::inputs::draft::Draft;
use crate::inputs::search::SMALL;
use crate::model::failure::Result;
use crate::model::random::Random;

/// Failures that may each use up a whole limit.
const MOST_COSTLY: usize = 14;
/// The runs of a pass over a long input, whatever the effort.
const RUNS_WHEN_LONG: usize = 80;
/// The values and letters in one batch of candidates.
const BATCH_WEIGHT: usize = 200_000;

pub trait Predicate {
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
    /// Whether each failure uses up a whole limit.
    pub is_costly: bool,
    pub seed: u64,
}

pub struct Climb<'a> {
    pub form: &'a InputSpace,
    pub best: Input,
    pub key: Key,
    pub budget: Budget,
    pub random: Random,
    pub runs_left: usize,
    costly_left: usize,
    predicate: &'a mut dyn Predicate,
    tried: HashSet<u64>,
}

impl<'a> Climb<'a> {
    pub fn new(
        form: &'a InputSpace,
        best: Input,
        predicate: &'a mut dyn Predicate,
        budget: Budget,
    ) -> Self {
        let (key, random, tried) =
            (Key::of(form, &best), Random::new(!budget.seed), HashSet::new());
        Self {
            form,
            best,
            key,
            budget,
            random,
            runs_left: 0,
            costly_left: MOST_COSTLY,
            predicate,
            tried,
        }
    }

    pub fn is_small(&self) -> bool {
        self.key.weight <= 2 * SMALL
    }

    pub fn draft(&self) -> Draft<'a> {
        Draft::of(self.form.plan(), &self.best)
    }

    pub fn pass(&mut self, runs: usize, pass: fn(&mut Self) -> Result<()>) -> Result<()> {
        self.runs_left =
            if self.is_small() { runs * self.budget.effort.max(2) } else { RUNS_WHEN_LONG };
        self.predicate.begin_pass();
        if self.is_over() { Ok(()) } else { pass(self) }
    }

    pub fn is_over(&self) -> bool {
        self.runs_left == 0 || self.costly_left == 0 || self.predicate.is_spent()
    }

    pub fn is_cleared(&self, input: &Input) -> bool {
        self.predicate.is_cleared(input)
    }

    /// Mends each draft, and goes on as [`Self::attempt`] does.
    pub fn attempt_drafts(&mut self, drafts: impl Iterator<Item = Draft<'a>>) -> Result<bool> {
        let form = self.form;
        self.attempt(drafts.filter_map(|draft| form.mend(&draft, None)))
    }

    /// Moves to the first candidate that is simpler and still fails. Says whether there was one.
    pub fn attempt(&mut self, mut candidates: impl Iterator<Item = Input>) -> Result<bool> {
        let (mut size, was_small) = (4, self.is_small());
        while !self.is_over() {
            let most = size.min(self.runs_left).min(BATCH_WEIGHT / self.key.weight.max(1) + 1);
            let (mut batch, mut marks) = (Vec::new(), Vec::new());
            while let Some(input) = (batch.len() < most).then(|| candidates.next()).flatten() {
                let mark = fingerprint(&input);
                let is_new = !self.tried.contains(&mark) && !marks.contains(&mark);
                if is_new && Key::of(self.form, &input) < self.key && !self.is_cleared(&input) {
                    batch.push(input);
                    marks.push(mark);
                }
            }
            if batch.is_empty() {
                break;
            }
            let found = self.predicate.first_failing(&batch)?;
            let used = found.map_or(batch.len(), |index| index + 1);
            self.tried.extend(&marks[..used]);
            self.runs_left -= used;
            if let Some(index) = found {
                self.best = batch.swap_remove(index);
                self.key = Key::of(self.form, &self.best);
                self.costly_left -= usize::from(self.budget.is_costly);
                self.runs_left += if self.is_small() && !was_small { RUNS_WHEN_LONG } else { 0 };
                return Ok(true);
            }
            size = (2 * size).min(64);
        }
        Ok(false)
    }
}
