//! Looks for state that one call, or one case, leaves to the next. An engine comes in, whose solution
//! has passed the first tests. Out goes the shortest run of inputs whose last passes only alone. It
//! needs no reference. Read `succession.rs` first, for how inputs are put together and compared.

mod succession;

use std::time::Instant;

pub use succession::Succession;

use super::budgets::{LEFTOVER_INPUTS, LEFTOVER_SHRINKING_RUNS, LEFTOVERS, REPEATS};
use super::engine::Engine;
use super::test::{Outcome, Test};
use crate::description::input::{Input, fingerprint};
use crate::inputs::search::{LazyInput, spread, stages};
use crate::inputs::shrink::{Budget, Predicate, shrink};
use crate::model::failure::Result;
use crate::model::random::Random;
use crate::problem::Example;
use crate::run::runner::Start;
use crate::run::side_by_side;

/// The longest runs that are tried first. A problem may allow only a few cases at once.
const RUN_LENGTHS: [usize; 3] = [400, 10, 2];

pub struct Leftover {
    pub succession: Succession,
    /// It is not for a function whose judge may start a process for each call.
    pub is_fault: bool,
    /// Each input's outcome alone.
    pub alone: Vec<Outcome>,
    pub together: Outcome,
}

pub fn search(engine: &Engine<'_>, examples: &[Example], seed: u64) -> Result<Option<Leftover>> {
    let Some(succession) = Succession::of(engine)? else { return Ok(None) };
    engine.progress.stage("one input after another".into());
    let mut search = LeftoverSearch { engine, succession, seed, start: Instant::now() };
    if search.is_meant_by(examples)? {
        return Ok(None);
    }
    let Some(run) = search.first_failing_run()? else { return Ok(None) };
    search.start = Instant::now();
    let run = search.simplest(search.shortest(run)?)?;
    search.confirmed(&run)
}

struct LeftoverSearch<'a> {
    engine: &'a Engine<'a>,
    succession: Succession,
    seed: u64,
    start: Instant,
}

impl LeftoverSearch<'_> {
    fn is_late(&self) -> bool {
        self.start.elapsed() > LEFTOVERS
    }

    /// `None` unless the input is legal, and passes.
    fn alone(&self, input: &Input, start: Start) -> Result<Option<Outcome>> {
        Ok(self.engine.run_as(input.clone(), start)?.filter(Outcome::is_pass))
    }

    /// The place of the first input that does otherwise than it did alone.
    fn first_changed(&self, run: &[Outcome]) -> Result<Option<usize>> {
        let changed = self.succession.run(self.engine, run, Start::Warm)?;
        Ok(changed.and_then(|(_, at)| at))
    }

    /// Whether an example, which the solution passed, has cases that depend on each other.
    fn is_meant_by(&self, examples: &[Example]) -> Result<bool> {
        for example in examples.iter().filter(|example| example.answer.is_some()) {
            let parts = self.succession.parts(self.engine, example.input.clone())?;
            let alone = parts.iter().take(LEFTOVER_INPUTS).map(|one| self.alone(one, Start::Warm));
            let run: Option<Vec<_>> = alone.collect::<Result<_>>()?;
            if let Some(run) = run.filter(|run| run.len() > 1)
                && self.first_changed(&run)?.is_some()
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Short inputs of every kind that pass alone, the shortest first.
    fn passing_inputs(&self) -> Result<Vec<Outcome>> {
        let (problem, space) = (self.engine.problem, self.engine.problem.space()?);
        let mut inputs = Vec::new();
        for stage in
            stages(space, 1, self.seed).take_while(|stage| !stage.is_optional && !stage.is_large)
        {
            for input in spread(&stage.cases, LEFTOVER_INPUTS / 4) {
                for part in
                    self.succession.parts(self.engine, input.input(space))?.drain(..).take(2)
                {
                    let test = Test::new(problem, part)?;
                    inputs.extend(test.is_readable().then_some((test.bytes, test.input)));
                }
            }
        }
        inputs.sort_by(|(one, _), (other, _)| (one.len(), one).cmp(&(other.len(), other)));
        inputs.dedup();
        let chosen = Vec::from_iter(spread(&inputs, LEFTOVER_INPUTS));
        let alone = |(_, input): &&(_, Input)| match self.is_late() {
            true => Ok(None),
            false => self.alone(input, Start::Warm),
        };
        let outcomes = match self.engine.solution.shares_folder {
            true => chosen.iter().map(alone).collect(),
            false => side_by_side::map(&chosen, alone),
        };
        outcomes.into_iter().filter_map(Result::transpose).collect()
    }

    fn first_failing_run(&self) -> Result<Option<Vec<Outcome>>> {
        let growing = self.passing_inputs()?;
        let mut shuffled = growing.clone();
        Random::new(self.seed).shuffle(&mut shuffled);
        // What a long input leaves in an array shows only in a shorter one.
        let shrinking = Vec::from_iter(growing.iter().rev().cloned());
        let all = [growing, shrinking, shuffled].concat();
        for length in RUN_LENGTHS {
            let mut were_all_legal = true;
            for run in all.chunks(length).filter(|run| run.len() > 1) {
                match self.succession.run(self.engine, run, Start::Warm)? {
                    Some((_, Some(at))) => return Ok(Some(run[..=at].to_vec())),
                    Some((_, None)) => {}
                    None => were_all_legal = false,
                }
                if self.start.elapsed() > 2 * LEFTOVERS {
                    return Ok(None);
                }
            }
            if were_all_legal {
                break;
            }
        }
        Ok(None)
    }

    /// Drops a half of the earlier inputs, a quarter, and so on down to one.
    fn shortest(&self, mut run: Vec<Outcome>) -> Result<Vec<Outcome>> {
        let mut step = run.len() / 2;
        while step > 0 && !self.is_late() {
            let mut from = 0;
            while from + step < run.len() && run.len() - step > 1 && !self.is_late() {
                let shorter = [&run[..from], &run[from + step..]].concat();
                match self.first_changed(&shorter)? {
                    Some(at) => run = shorter[..=at].to_vec(),
                    None => from += step,
                }
            }
            step /= 2;
        }
        Ok(run)
    }

    /// Shrinks each input in turn, twice over, since one may have been held up by another.
    fn simplest(&self, mut run: Vec<Outcome>) -> Result<Vec<Outcome>> {
        let (space, count) = (self.engine.problem.space()?, run.len());
        for at in (0..count).rev().cycle().take(2 * count).take_while(|_| !self.is_late()) {
            let input = LazyInput::Given(run[at].test.input.clone());
            let mut predicate = StillChanges { search: self, run, at, tried: Vec::new() };
            let budget = Budget { effort: 1, is_costly: false, seed: self.seed };
            shrink(space, &input, &mut predicate, budget)?;
            run = predicate.run;
        }
        Ok(run)
    }

    /// A solution that draws lots also changes its answers, so fresh runs must agree time after time.
    fn confirmed(&self, run: &[Outcome]) -> Result<Option<Leftover>> {
        let Some(last) = run.last() else { return Ok(None) };
        let mut found = None::<Outcome>;
        for _ in 0..REPEATS {
            let alone = self.alone(&last.test.input, Start::Fresh)?;
            let is_steady = alone.is_some_and(|alone| alone.run.stdout == last.run.stdout);
            match self.succession.run(self.engine, run, Start::Fresh)? {
                Some((together, Some(at))) if is_steady && at + 1 == run.len() => {
                    found = Some(together);
                }
                _ => return Ok(None),
            }
        }
        let succession = self.succession;
        let is_fault =
            self.engine.solution.callee.as_ref().is_none_or(|callee| callee.is_leetcodes);
        Ok(found.map(|together| Leftover { succession, is_fault, alone: run.to_vec(), together }))
    }
}

/// Whether the run still goes wrong at its end, with another input in one place.
struct StillChanges<'a> {
    search: &'a LeftoverSearch<'a>,
    run: Vec<Outcome>,
    at: usize,
    tried: Vec<u64>,
}

impl Predicate for StillChanges<'_> {
    fn first_failing(&mut self, candidates: &[Input]) -> Result<Option<usize>> {
        for (index, input) in candidates.iter().enumerate() {
            if self.is_spent() || self.tried.contains(&fingerprint(input)) {
                continue;
            }
            self.tried.push(fingerprint(input));
            let Some(alone) = self.search.alone(input, Start::Warm)? else { continue };
            let mut run = self.run.clone();
            run[self.at] = alone;
            if self.search.first_changed(&run)? == Some(run.len() - 1) {
                self.run = run;
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn is_cleared(&self, _: &Input) -> bool {
        false
    }

    fn is_spent(&self) -> bool {
        self.tried.len() >= LEFTOVER_SHRINKING_RUNS || self.search.is_late()
    }
}
