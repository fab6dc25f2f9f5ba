//! Goes through the tests in search of a failure. Slowness is kept as a last finding.

use std::ffi::OsString;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::reference::Need;
use super::test::{Outcome, Size, Test, fingerprint};
use super::tester::{Harmless, Manner, Status, Tester};
use super::tool::Tool;
use crate::inputs::search::rarities::{Fate, Rarities};
use crate::inputs::search::{LazyInput, Stage};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::random::Random;
use crate::model::text::counted;
use crate::model::verdict::Verdict;
use crate::problem::Example;
use crate::run::runner::Start;

/// After this long, the in-depth stages give way to the large inputs.
const PATIENCE: Duration = Duration::from_secs(60);
/// The time for each other stage but the largest inputs, so that slow runs still reach every kind.
const PATIENCE_IN_A_STAGE: Duration = Duration::from_secs(20);
/// Once a solution is known to be too slow, the time that it may waste while wrong answers are sought.
const PATIENCE_WITH_SLOWNESS: Duration = Duration::from_secs(8);
/// Relatives of rare inputs that are run before the next are chosen.
const GENERATION: usize = 16;

pub struct Found {
    pub case: LazyInput,
    pub outcome: Outcome,
    /// Its place among the tests that were run, from 1.
    pub number: usize,
}

pub struct Hunt<'a> {
    tester: &'a Tester<'a>,
    start: Instant,
    /// When the stage under way must give way to the next.
    deadline: Option<Instant>,
    pub tests: usize,
    /// The tests that had no answer to compare with.
    pub unchecked: Vec<Size>,
    /// For lengths of each number of digits, how many inputs the validator saw, and how many it refused.
    validated: Vec<(usize, usize)>,
    rarities: Rarities,
    left_for_time: usize,
    slow: Vec<Size>,
    wasted: Duration,
    pub too_slow: Option<Found>,
    /// Any other failure. It ends the hunt.
    pub failure: Option<Found>,
}

impl<'a> Hunt<'a> {
    pub fn new(tester: &'a Tester<'a>) -> Self {
        Self {
            tester,
            start: Instant::now(),
            deadline: None,
            tests: 0,
            unchecked: Vec::new(),
            validated: Vec::new(),
            rarities: Rarities::default(),
            left_for_time: 0,
            slow: Vec::new(),
            wasted: Duration::ZERO,
            too_slow: None,
            failure: None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.failure.is_some() || self.wasted > PATIENCE_WITH_SLOWNESS
    }

    pub fn examples(&mut self, examples: &[Example]) -> Result<()> {
        let tester = self.tester;
        tester.progress.stage("examples".into());
        let test = |Example { input, answer }: &Example| {
            let answer = answer.as_deref().map(|answer| answer.trim().into());
            Ok(Test { answer, ..Test::new(tester.oracle.task.description(), input.clone()) })
        };
        for example in examples {
            let test: Test = test(example)?;
            if !tester.oracle.is_valid(&test)? {
                let cause = format!("the validator refuses the example {}", test.in_brief());
                return Err(Failure::new(cause, "mend the validator or the example"));
            }
        }
        self.batch(examples, Start::Fresh, &test, &|example, _| {
            LazyInput::Given(example.input.clone())
        })
    }

    pub fn stage(&mut self, stage: &Stage) -> Result<()> {
        self.tester.progress.stage(stage.name.into());
        // Time and memory are measured in fresh processes, so every search has at least one.
        let (first, rest) =
            stage.cases.split_at(stage.cases.len().min(usize::from(self.tests == 0)));
        self.cases(first, Start::Fresh)?;
        self.deadline = match stage {
            Stage { is_large: true, .. } => None,
            Stage { is_optional: true, .. } => Some(self.start + PATIENCE),
            _ => Some(Instant::now() + PATIENCE_IN_A_STAGE),
        };
        self.cases(rest, if stage.is_large { Start::Fresh } else { Start::Warm })?;
        // Our own problems have no such rare corners.
        if stage.is_optional && self.tester.oracle.task.solver.is_none() {
            self.follow_up(&stage.cases)?;
        }
        Ok(())
    }

    /// Runs about half as many relatives of rare inputs as there were `cases`, which also seed them.
    fn follow_up(&mut self, cases: &[LazyInput]) -> Result<()> {
        let (tester, form) = (self.tester, &self.tester.oracle.task.space);
        let mut random = Random::new(fingerprint(&cases[0].input(form)?));
        for _ in 0..(cases.len() / 2).div_ceil(GENERATION) {
            if !self.is_over() && !self.is_late() {
                let is_known = |input: &_| tester.is_cleared(input);
                let relatives = self.rarities.relatives(form, GENERATION, &mut random, &is_known);
                self.cases(&relatives, Start::Warm)?;
            }
        }
        Ok(())
    }

    fn cases(&mut self, cases: &[LazyInput], start: Start) -> Result<()> {
        let tester = self.tester;
        let test = |case: &LazyInput| tester.test_of(case.input(&tester.oracle.task.space)?);
        self.batch(cases, start, &test, &|case, _| case.clone())
    }

    /// Inputs from the user's generator, for seeds that follow from `seed`.
    pub fn generated(&mut self, generator: &Tool<'_>, count: u64, seed: u64) -> Result<()> {
        let tester = self.tester;
        tester.progress.stage("inputs from the generator".into());
        let test = |seed: &u64| {
            let run = generator.run(&[], &[OsString::from(seed.to_string())], Start::Warm)?;
            if !run.status.success() || run.excess.is_some() {
                return Err(generator.broken(&run, &format!("seed {seed}")));
            }
            let input = tester.oracle.task.read(&String::from_utf8_lossy(&run.stdout));
            tester.test_of(input.map_err(|failure| {
                failure.in_file(&format!("the generator's input for seed {seed}"))
            })?)
        };
        // Many generators read the seed into 32 bits.
        let first = seed.wrapping_sub(1) % 1_000_000 * count;
        self.deadline = Some(Instant::now() + PATIENCE_IN_A_STAGE);
        self.batch(&Vec::from_iter(first + 1..=first + count), Start::Warm, &test, &|_, outcome| {
            LazyInput::Given(outcome.test.input.clone())
        })
    }

    fn is_late(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() > deadline)
    }

    fn batch<T: Sync>(
        &mut self,
        mut items: &[T],
        start: Start,
        test: &(dyn Fn(&T) -> Result<Test> + Sync),
        case: &dyn Fn(&T, &Outcome) -> LazyInput,
    ) -> Result<()> {
        while !items.is_empty() && !self.is_over() {
            let mut manner = self.tester.manner(Need::Search, start);
            if self.too_slow.is_some() && start == Start::Warm {
                manner = Manner { time: self.tester.short_time(), ..manner };
            }
            // One slow input may be slow for its shape, but two say that it is the size.
            let is_hopeless =
                |size: Size| self.slow.iter().filter(|&&slow| size.is_at_least(slow)).count() >= 2;
            let late = AtomicUsize::new(0);
            let make = |index: usize| {
                if self.is_late() {
                    late.fetch_add(1, Relaxed);
                    return Ok(None);
                }
                Ok(Some(test(&items[index])?).filter(|test| !is_hopeless(test.size)))
            };
            let statuses = self.tester.until_failure(items.len(), &make, manner)?;
            self.left_for_time += late.into_inner();
            let (done, rest) = items.split_at(statuses.len());
            items = rest;
            for (status, item) in statuses.into_iter().zip(done) {
                if let Some(outcome) = self.record(status)? {
                    let found = Found { case: case(item, &outcome), number: self.tests, outcome };
                    let is_slow = found.outcome.verdict == Verdict::TimeLimit;
                    *if is_slow { &mut self.too_slow } else { &mut self.failure } = Some(found);
                }
            }
        }
        Ok(())
    }

    /// The confirmed failure, if it is news.
    fn record(&mut self, status: Status) -> Result<Option<Outcome>> {
        let outcome = match status {
            Status::LeftOut => return Ok(None),
            Status::Harmless(Harmless { size, fate, is_unchecked, input }) => {
                self.tests += usize::from(fate != Fate::Refused);
                self.count_validated(size, fate == Fate::Refused);
                self.unchecked.extend(is_unchecked.then_some(size));
                if let Some(input) = input {
                    self.rarities.record(input, size.length, fate);
                }
                return Ok(None);
            }
            Status::Failed(outcome) => *outcome,
        };
        self.tests += 1;
        if outcome.verdict == Verdict::TimeLimit && self.too_slow.is_some() {
            self.slow.push(outcome.test.size);
            self.wasted += outcome.run.elapsed;
            return Ok(None);
        }
        let outcome = self.tester.confirm(outcome)?;
        self.slow.extend((outcome.verdict == Verdict::TimeLimit).then_some(outcome.test.size));
        Ok(Some(outcome).filter(|outcome| outcome.verdict != Verdict::Accepted))
    }

    fn count_validated(&mut self, size: Size, is_refused: bool) {
        let band = size.length.max(1).ilog10() as usize;
        self.validated.resize(self.validated.len().max(band + 1), (0, 0));
        self.validated[band].0 += 1;
        self.validated[band].1 += usize::from(is_refused);
    }

    /// What was left unchecked.
    pub fn notes(&self) -> Notes {
        let mut notes = Notes::new();
        let (oracle, count) = (self.tester.oracle, counted(self.unchecked.len(), "test"));
        match self.unchecked.iter().map(|size| size.length).min() {
            None => {}
            Some(_) if !oracle.has_answers() => notes.push(format!(
                "There is no reference, so {count} looked only for crashes, undefined behaviour and slowness. Give one with --reference."
            )),
            Some(least) => notes.push(format!(
                "The reference was too slow or gave up on some inputs, the shortest of {}, so {count} checked time and crashes only.",
                counted(least, "value")
            )),
        }
        // The rest says how far a pass can be trusted.
        if self.failure.is_some() {
            return notes;
        }
        let is_barren = |&(seen, refused): &(usize, usize)| {
            seen >= 3 && refused * 10 >= seen * 9 && seen - refused < 20
        };
        if let Some(band) = self.validated.iter().position(is_barren) {
            let (seen, refused) = self.validated[band];
            let said =
                oracle.complaint().map_or(String::new(), |line| format!(" It first said: {line}"));
            notes.push(format!(
                "The validator refused {refused} of {seen} inputs of {} to {} values, so few of that size were tried. Supply them with --generator.{said}",
                10u64.pow(band as u32),
                10u64.pow(band as u32 + 1) - 1
            ));
        }
        if self.left_for_time > 0 {
            notes.push(format!(
                "The runs were slow, so the search left out {}.",
                counted(self.left_for_time, "test")
            ));
        }
        notes
    }
}

#[cfg(test)]
mod tests {
    use super::super::fakes::{printing, rows, with_tester};
    use super::*;
    use crate::inputs::search::stages;
    use crate::run::runner::{Excess, Run};

    fn rises(row: &[i128]) -> i128 {
        [0].iter().chain(row).zip(row).map(|(left, right)| (right - left).max(0)).sum()
    }

    fn verdict(program: impl Fn(&[i128], Start) -> Run + Sync) -> Verdict {
        with_tester("atcoder-abc116c", &rows(program), |tester| {
            let mut hunt = Hunt::new(tester);
            stages(&tester.oracle.task.space, 1, 1).for_each(|stage| hunt.stage(&stage).unwrap());
            hunt.failure.or(hunt.too_slow).map_or(Verdict::Accepted, |found| found.outcome.verdict)
        })
    }

    #[test]
    fn a_wrong_answer_is_found_behind_slowness() {
        let slow = |row: &[i128]| row.contains(&100).then_some(Excess::Time);
        assert_eq!(
            verdict(|row, _| Run { excess: slow(row), ..printing(rises(row)) }),
            Verdict::TimeLimit
        );
        let wrong = |row: &[i128]| rises(row) + i128::from(row.len() > 20);
        assert_eq!(
            verdict(|row, _| Run { excess: slow(row), ..printing(wrong(row)) }),
            Verdict::WrongAnswer
        );
    }

    #[test]
    fn a_failure_that_only_a_warm_run_shows_is_not_reported() {
        let leaky = |row: &[i128], start| {
            let was_warm = start == Start::Warm;
            Run { was_warm, ..printing(rises(row) + i128::from(was_warm)) }
        };
        assert_eq!(verdict(leaky), Verdict::Accepted);
    }
}
