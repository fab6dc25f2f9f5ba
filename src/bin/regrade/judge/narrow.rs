//! Hands a failure to the shrinker, with the solution as its predicate, and confirms what comes back.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use super::hunt::Found;
use super::reference::Need;
use super::test::{Outcome, fingerprint};
use super::tester::{Manner, Status, Tester};
use crate::description::input::Input;
use crate::inputs::Recipe;
use crate::inputs::shrink::{self, Budget, Predicate};
use crate::model::failure::Result;
use crate::model::verdict::Verdict;
use crate::run::runner::Start;

const PATIENCE: Duration = Duration::from_secs(45);
/// One pass gives way to the next after this long without a find.
const PATIENCE_IN_A_PASS: Duration = Duration::from_secs(10);
/// Runs that may use up a whole limit while some other failure is being shrunk.
const MOST_STRAYS: usize = 20;

pub struct Finding {
    pub outcome: Outcome,
    /// What makes the input again, if it is too long to show.
    pub recipe: Option<Recipe>,
    /// Whether it is proved that no shorter input fails.
    pub is_minimal: bool,
    /// A size at which the same recipe passed.
    pub passing_size: Option<usize>,
}

pub fn narrow(tester: &Tester<'_>, found: &Found, effort: usize, seed: u64) -> Result<Finding> {
    let Outcome { verdict, test, .. } = &found.outcome;
    tester.progress.stage(format!("{verdict}: shrinking"));
    let full = tester.manner(Need::Shrink, Start::Warm);
    // A small input that takes many times longer than any pass is worth following. Waiting out the
    // whole limit for each would take minutes.
    let hasty = (*verdict == Verdict::TimeLimit && test.is_small())
        .then(|| Manner { time: tester.short_time(), ..full });
    // What a quick way finds may not hold up. The last way is the one that the verdict is held to.
    for manner in [hasty.unwrap_or(full), Manner { start: Start::Fresh, ..full }] {
        let mut predicate = StillFails {
            tester,
            verdict: *verdict,
            manner,
            failures: HashMap::new(),
            passes: HashSet::new(),
            strays: 0,
            start: Instant::now(),
            last_step: None,
        };
        let budget = Budget { effort, is_costly: verdict.is_costly(), seed };
        let shrunk =
            shrink::shrink(&tester.oracle.task.space, &found.case, &mut predicate, budget)?;
        let outcome = match predicate.failures.remove(&fingerprint(&shrunk.input)) {
            Some(Some(outcome)) => Some(tester.confirm(outcome)?),
            Some(None) => tester.run(shrunk.input)?,
            None => Some(found.outcome.clone()),
        };
        if let Some(outcome) = outcome.filter(|outcome| outcome.verdict != Verdict::Accepted) {
            let recipe = shrunk.recipe.filter(|_| !outcome.test.is_readable());
            return Ok(Finding {
                outcome,
                recipe,
                is_minimal: shrunk.is_minimal,
                passing_size: shrunk.passing_size,
            });
        }
    }
    let recipe = found.case.recipe().filter(|_| !test.is_readable()).cloned();
    Ok(Finding { outcome: found.outcome.clone(), recipe, is_minimal: false, passing_size: None })
}

struct StillFails<'a> {
    tester: &'a Tester<'a>,
    verdict: Verdict,
    manner: Manner,
    /// Only a small one's outcome is kept.
    failures: HashMap<u64, Option<Outcome>>,
    /// The inputs that were tried and did not fail in the same way.
    passes: HashSet<u64>,
    strays: usize,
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
                    !self.passes.contains(&keys[next + index]) && !self.tester.is_cleared(input);
                (is_new && !self.is_spent()).then(|| self.tester.test_of(input.clone())).transpose()
            };
            let mut statuses = self.tester.until_failure(end - next, &make, self.manner)?;
            let tried = next..next + statuses.len();
            next = tried.end;
            if let Some(Status::Failed(outcome)) = statuses.pop() {
                if self.is_same_fault(&outcome) {
                    self.passes.extend(&keys[tried.start..next - 1]);
                    self.failures
                        .insert(keys[next - 1], outcome.test.is_small().then_some(*outcome));
                    self.last_step = self.last_step.map(|_| Instant::now());
                    return Ok(Some(next - 1));
                }
                self.stray(&outcome);
            }
            self.passes.extend(&keys[tried]);
        }
        Ok(known)
    }

    fn is_cleared(&self, input: &Input) -> bool {
        self.tester.is_cleared(input)
    }

    fn begin_pass(&mut self) {
        self.last_step = (!self.verdict.is_costly()).then(Instant::now);
    }

    fn is_spent(&self) -> bool {
        let is_stalled = self.last_step.is_some_and(|step| step.elapsed() > PATIENCE_IN_A_PASS);
        is_stalled || self.strays > MOST_STRAYS || self.start.elapsed() > PATIENCE
    }
}

impl StillFails<'_> {
    /// On a small input, a crash and a wrong answer are usually one bug.
    fn is_same_fault(&self, Outcome { verdict, test, .. }: &Outcome) -> bool {
        *verdict == self.verdict
            || (test.is_small() && !verdict.is_costly() && !self.verdict.is_costly())
    }

    fn stray(&mut self, outcome: &Outcome) {
        self.strays += usize::from(outcome.verdict.is_costly());
        if outcome.verdict == Verdict::TimeLimit && outcome.test.is_small() {
            self.manner.time = self.tester.short_time();
        }
    }
}
