//! Hands a failure to the shrinker, with the solution as its predicate, and confirms what comes back.

use std::collections::{HashMap, HashSet};
use std::time::Instant;

use super::budgets::{SHRINKING, SHRINKING_PASS, SHRINKING_TIMEOUTS};
use super::engine::{Batch, Engine, TestStatus};
use super::search::Found;
use super::test::{Outcome, Purpose, Test};
use crate::description::input::{Input, fingerprint};
use crate::inputs::Recipe;
use crate::inputs::search::LazyInput;
use crate::inputs::shrink::{self, Budget, Predicate};
use crate::model::failure::Result;
use crate::model::verdict::Verdict;
use crate::run::runner::Start;

/// The simplest failure that was found.
pub struct Counterexample {
    pub outcome: Outcome,
    /// What makes the input again, if it is too long to show.
    pub recipe: Option<Recipe>,
    /// Whether it is proved that no shorter input fails.
    pub is_minimal: bool,
    /// A size at which the same recipe passed.
    pub passing_size: Option<usize>,
}

impl Counterexample {
    pub fn as_found(Found { input, outcome, .. }: &Found) -> Self {
        let recipe = input.recipe().filter(|_| !outcome.test.is_readable()).cloned();
        Self { outcome: outcome.clone(), recipe, is_minimal: false, passing_size: None }
    }

    pub fn lazy_input(&self) -> LazyInput {
        let given = || LazyInput::Given(self.outcome.test.input.clone());
        self.recipe.clone().map_or_else(given, LazyInput::Recipe)
    }
}

pub fn shrink(
    engine: &Engine<'_>,
    found: &Found,
    effort: usize,
    seed: u64,
) -> Result<Counterexample> {
    let Outcome { verdict, test, .. } = &found.outcome;
    engine.progress.stage(format!("{verdict}: shrinking"));
    let full = engine.batch(Purpose::Shrink, Start::Warm);
    // A small input that takes many times longer than any pass is worth following. Waiting out the
    // whole limit for each would take minutes.
    let hasty = (*verdict == Verdict::TimeLimit && test.is_small())
        .then(|| Batch { time: engine.short_time(), ..full });
    // What warm or hasty runs find may not hold up when it is confirmed. Then fresh runs start over.
    for batch in [hasty.unwrap_or(full), Batch { start: Start::Fresh, ..full }] {
        let mut predicate = StillFails {
            engine,
            verdict: *verdict,
            batch,
            failures: HashMap::new(),
            passes: HashSet::new(),
            timeouts: 0,
            start: Instant::now(),
            last_step: None,
        };
        let budget = Budget { effort, is_costly: verdict.is_costly(), seed };
        let shrunk = shrink::shrink(engine.problem.space()?, &found.input, &mut predicate, budget)?;
        let outcome = match predicate.failures.remove(&fingerprint(&shrunk.input)) {
            Some(Some(outcome)) => Some(engine.confirm(outcome)?),
            Some(None) => engine.run(shrunk.input)?.map(|long| engine.confirm(long)).transpose()?,
            None => Some(found.outcome.clone()),
        };
        if let Some(outcome) = outcome.filter(|outcome| !outcome.is_pass()) {
            let recipe = shrunk.recipe.filter(|_| !outcome.test.is_readable());
            return Ok(Counterexample {
                outcome,
                recipe,
                is_minimal: shrunk.is_minimal,
                passing_size: shrunk.passing_size,
            });
        }
    }
    Ok(Counterexample::as_found(found))
}

struct StillFails<'a> {
    engine: &'a Engine<'a>,
    verdict: Verdict,
    batch: Batch,
    /// Only a small one's outcome is kept.
    failures: HashMap<u64, Option<Outcome>>,
    /// The inputs that were tried and did not fail in the same way.
    passes: HashSet<u64>,
    /// Runs that used up a whole limit, and so did not fail in the way that is being shrunk.
    timeouts: usize,
    start: Instant,
    /// When the pass under way began, or last found something.
    last_step: Option<Instant>,
}

impl Predicate for StillFails<'_> {
    fn first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        let keys = Vec::from_iter(candidates.iter().map(fingerprint));
        let known = keys.iter().position(|key| self.failures.contains_key(key));
        let (mut next, end) = (0, known.unwrap_or(keys.len()));
        while next < end && !self.is_spent() {
            let make = |index: usize| {
                let input = &candidates[next + index];
                let is_new =
                    !self.passes.contains(&keys[next + index]) && !self.engine.is_cleared(input);
                (is_new && !self.is_spent())
                    .then(|| Test::new(self.engine.problem, input.clone()))
                    .transpose()
            };
            let mut statuses = self.engine.run_batch(end - next, &make, self.batch)?;
            let tried = next..next + statuses.len();
            next = tried.end;
            if let Some(TestStatus::Failed(outcome)) = statuses.pop() {
                if self.is_same_fault(&outcome) {
                    self.passes.extend(&keys[tried.start..next - 1]);
                    self.failures
                        .insert(keys[next - 1], outcome.test.is_small().then_some(*outcome));
                    self.last_step = self.last_step.map(|_| Instant::now());
                    return Ok(Some(next - 1));
                }
                self.count_other_fault(&outcome);
            }
            self.passes.extend(&keys[tried]);
        }
        Ok(known)
    }

    fn is_cleared(&self, input: &Input) -> bool {
        self.engine.is_cleared(input)
    }

    fn begin_pass(&mut self) {
        self.last_step = (!self.verdict.is_costly()).then(Instant::now);
    }

    fn is_spent(&self) -> bool {
        let is_stalled = self.last_step.is_some_and(|step| step.elapsed() > SHRINKING_PASS);
        is_stalled || self.timeouts > SHRINKING_TIMEOUTS || self.start.elapsed() > SHRINKING
    }
}

impl StillFails<'_> {
    /// On a small input, a crash and a wrong answer are usually one bug.
    fn is_same_fault(&self, Outcome { verdict, test, .. }: &Outcome) -> bool {
        *verdict == self.verdict
            || (test.is_small() && !verdict.is_costly() && !self.verdict.is_costly())
    }

    fn count_other_fault(&mut self, outcome: &Outcome) {
        self.timeouts += usize::from(outcome.verdict.is_costly());
        if outcome.verdict == Verdict::TimeLimit && outcome.test.is_small() {
            self.batch.time = self.engine.short_time();
        }
    }
}
