//! Runs a solution on many tests side by side, with the result that running them in order would give.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::compare::Comparison;
use super::oracle::{Expected, Oracle, Ruling};
use super::player::{Plays, Terms};
use super::reference::Need;
use super::test::{Outcome, Size, Test, fingerprint};
use crate::description::input::Input;
use crate::inputs::search::rarities::{Fate, LONGEST};
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::model::verdict::Verdict;
use crate::run::runner::{Allowance, Run, Start};
use crate::run::side_by_side::side_by_side;

/// Room for output beyond twice the expected length.
const SPARE_OUTPUT: u64 = 1 << 20;
/// The output that is allowed where nothing says how long it should be.
const UNKNOWN_OUTPUT: u64 = 64 << 20;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_mb: u64,
}

/// What the solution is, as far as running it goes.
#[derive(Clone, Copy)]
pub struct Entrant<'a> {
    pub player: &'a dyn Plays,
    pub limits: Limits,
    pub is_function: bool,
    /// Its runs share one folder, so they may trip over each other's files.
    pub is_in_place: bool,
    /// For a sanitized build: whether a run's failure is a finding. No other failure counts.
    pub is_finding: Option<&'a (dyn Fn(&Run) -> bool + Sync)>,
}

pub struct Tester<'a> {
    pub oracle: &'a Oracle<'a>,
    pub entrant: Entrant<'a>,
    pub progress: &'a dyn Progress,
    /// A failure once went away when it was run fresh and alone, so now all are run so.
    is_careful: AtomicBool,
    tally: Mutex<Tally>,
}

#[derive(Default)]
pub struct Tally {
    /// The slowest pass in a fresh process, and the size of its input.
    pub slowest: Option<(Duration, Size)>,
    pub peak_bytes: u64,
    /// The inputs that are known to pass, or to be illegal.
    cleared: HashSet<u64>,
}

/// How a batch of tests is run.
#[derive(Clone, Copy)]
pub struct Manner {
    pub need: Need,
    pub time: Duration,
    pub start: Start,
}

/// What became of one input.
pub enum Status {
    LeftOut,
    /// It passed, or the validator refused it.
    Harmless(Harmless),
    Failed(Box<Outcome>),
}

pub struct Harmless {
    pub size: Size,
    pub fate: Fate,
    /// Whether it passed with no answer to compare with.
    pub is_unchecked: bool,
    /// Kept only if it is short.
    pub input: Option<Input>,
}

impl<'a> Tester<'a> {
    pub fn new(oracle: &'a Oracle<'a>, entrant: Entrant<'a>, progress: &'a dyn Progress) -> Self {
        Self {
            oracle,
            entrant,
            progress,
            is_careful: AtomicBool::new(false),
            tally: Mutex::default(),
        }
    }

    pub fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn comparison(&self) -> Comparison {
        self.oracle.comparison(self.entrant.is_function)
    }

    pub fn manner(&self, need: Need, start: Start) -> Manner {
        Manner { need, time: self.entrant.limits.time, start }
    }

    /// A time that is long beside any pass so far, for following slowness without waiting out the limit.
    pub fn short_time(&self) -> Duration {
        let slowest = self.tally().slowest.map_or(Duration::ZERO, |(time, _)| time);
        (slowest * 3).max(Duration::from_millis(400)).min(self.entrant.limits.time)
    }

    pub fn test_of(&self, input: Input) -> Result<Test> {
        let task = self.oracle.task;
        Ok(Test::new(task.description(), task.within_promise(input)?))
    }

    pub fn is_cleared(&self, input: &Input) -> bool {
        self.tally().cleared.contains(&fingerprint(input))
    }

    /// One fresh run with the full limits. `None` if the input is not legal.
    pub fn run(&self, input: Input) -> Result<Option<Outcome>> {
        let test = Arc::new(self.test_of(input)?);
        if !self.oracle.task.description().allows(&test.input) || !self.oracle.is_valid(&test)? {
            return Ok(None);
        }
        self.outcome(test, self.manner(Need::Shrink, Start::Fresh), &|| true)
    }

    /// What a failure comes to in a fresh process that has the machine to itself.
    pub fn confirm(&self, first: Outcome) -> Result<Outcome> {
        let manner = self.manner(Need::Confirm, Start::Fresh);
        let again = self.outcome(first.test.clone(), manner, &|| true)?;
        let Some(again) = again else { return Ok(first) };
        let may_be_ours =
            first.run.was_warm || (self.entrant.is_in_place && !self.is_careful.load(Relaxed));
        if again.verdict == Verdict::Accepted && !first.verdict.is_costly() {
            // Otherwise it truly failed once, and is erratic.
            if !may_be_ours && again.expected == first.expected && first.remark.is_none() {
                return Ok(first);
            }
            self.is_careful.store(true, Relaxed);
        }
        Ok(again)
    }

    /// What became of each test, up to and including the first that fails.
    pub fn until_failure(
        &self,
        count: usize,
        make: &(dyn Fn(usize) -> Result<Option<Test>> + Sync),
        manner: Manner,
    ) -> Result<Vec<Status>> {
        let (next, earliest) = (AtomicUsize::new(0), AtomicUsize::new(count));
        let work = || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Relaxed);
                let is_wanted = || index < earliest.load(Relaxed);
                if !is_wanted() {
                    return done;
                }
                let status = make(index).and_then(|test| self.status(test, manner, &is_wanted));
                if matches!(status, Ok(Status::Failed(_)) | Err(_)) {
                    earliest.fetch_min(index, Relaxed);
                }
                done.push((index, status));
            }
        };
        let is_serial = self.entrant.is_in_place && self.is_careful.load(Relaxed);
        let shares = side_by_side(if is_serial { 1 } else { count }, work);
        let mut done = Vec::from_iter(shares.into_iter().flatten());
        done.retain(|(index, _)| *index <= earliest.load(Relaxed));
        done.sort_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, status)| status).collect()
    }

    fn status(
        &self,
        test: Option<Test>,
        manner: Manner,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Status> {
        let Some(test) = test else { return Ok(Status::LeftOut) };
        let test = Arc::new(test);
        let is_short = test.size.length <= LONGEST;
        let (fate, is_unchecked) = if self.oracle.is_valid(&test)? {
            let Some(outcome) = self.outcome(test.clone(), manner, is_wanted)? else {
                return Ok(Status::LeftOut);
            };
            if outcome.verdict != Verdict::Accepted {
                return Ok(Status::Failed(Box::new(outcome)));
            }
            let answer = outcome.expected.as_deref().filter(|_| is_short);
            (Fate::of_answer(answer.unwrap_or_default()), !outcome.is_checked)
        } else {
            (Fate::Refused, false)
        };
        if test.is_small() && !(is_unchecked && self.oracle.has_answers()) {
            self.tally().cleared.insert(fingerprint(&test.input));
        }
        let input = is_short.then(|| test.input.clone());
        Ok(Status::Harmless(Harmless { size: test.size, fate, is_unchecked, input }))
    }

    /// `None` if the input breaks a promise, or the run was no longer wanted.
    fn outcome(
        &self,
        test: Arc<Test>,
        manner: Manner,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Outcome>> {
        let expected = match self.oracle.expected(&test, manner.need, is_wanted)? {
            Expected::Illegal => return Ok(None),
            Expected::Unknown => None,
            Expected::Known(answer) => Some(answer),
        };
        let Some(run) = self.play(&test, expected.as_deref(), manner, is_wanted)? else {
            return Ok(None);
        };
        self.progress.tick();
        let mut outcome = Outcome {
            verdict: Verdict::of(&run, None),
            test,
            expected,
            is_checked: false,
            remark: None,
            run,
        };
        if let Some(is_finding) = self.entrant.is_finding {
            outcome.is_checked = outcome.verdict == Verdict::Accepted;
            if outcome.verdict != Verdict::TimeLimit {
                let is_found = !outcome.is_checked && is_finding(&outcome.run);
                outcome.verdict = if is_found { Verdict::RuntimeError } else { Verdict::Accepted };
            }
        } else if outcome.verdict == Verdict::Accepted {
            let Outcome { test, expected, run, .. } = &outcome;
            let comparison = match test.answer {
                Some(_) => self.oracle.comparison_with_given(self.entrant.is_function),
                None => self.comparison(),
            };
            match self.oracle.rule(
                test,
                expected.as_deref(),
                &run.stdout,
                comparison,
                manner.need,
            )? {
                Ruling::Unchecked => {}
                Ruling::Right => outcome.is_checked = true,
                Ruling::Wrong(remark) => {
                    (outcome.verdict, outcome.remark) = (Verdict::WrongAnswer, remark)
                }
            }
        }
        if outcome.verdict == Verdict::Accepted && !outcome.run.was_warm {
            self.tally().record(&outcome);
        }
        Ok(Some(outcome))
    }

    fn play(
        &self,
        test: &Test,
        expected: Option<&str>,
        manner: Manner,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Option<Run>> {
        let Entrant { player, limits, .. } = self.entrant;
        // Another right answer may be far longer than the reference's.
        let length = expected.filter(|_| self.oracle.task.file.checker.is_none()).map(str::len);
        let output_bytes = length.map_or(UNKNOWN_OUTPUT, |length| self.room_for(length as u64));
        let allowance =
            Allowance { time: manner.time, memory_bytes: limits.memory_mb << 20, output_bytes };
        let is_warm = test.is_small() && !self.is_careful.load(Relaxed);
        let start = if is_warm { manner.start } else { Start::Fresh };
        match player.play(test, Terms { allowance, start }, is_wanted)? {
            // Close to the limit, only a fresh process can tell.
            Some(run) if run.was_warm && run.excess.is_none() && run.time > limits.time / 2 => {
                player.play(test, Terms { allowance, start: Start::Fresh }, is_wanted)
            }
            run => Ok(run),
        }
    }

    fn room_for(&self, expected_bytes: u64) -> u64 {
        // Under a tolerance, or where any row will do, a short number may be printed at length.
        let file = &self.oracle.task.file;
        let stretch = if file.tolerance.is_some() || file.answer.is_some() { 20 } else { 2 };
        stretch * expected_bytes + SPARE_OUTPUT
    }
}

impl Tally {
    fn record(&mut self, Outcome { test, run, .. }: &Outcome) {
        if self.slowest.is_none_or(|(time, _)| time < run.time) {
            self.slowest = Some((run.time, test.size));
        }
        self.peak_bytes = self.peak_bytes.max(run.peak_bytes);
    }
}
