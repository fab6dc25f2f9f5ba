//! A second pass for C and C++, which finds undefined behaviour that happened to do no harm here.

use std::path::Path;

use super::hunt::Found;
use super::player::Player;
use super::reference::Need;
use super::test::{Outcome, Test};
use super::tester::{Entrant, Limits, Status, Tester};
use crate::inputs::search::{LazyInput, stages};
use crate::languages;
use crate::model::failure::Result;
use crate::model::verdict::Verdict;
use crate::problem::Example;
use crate::run::runner::{Run, Start};

/// Small inputs from each stage. A sanitized program is many times slower to start.
const FROM_EACH_STAGE: usize = 20;
/// Large inputs are taken until they come to this many bytes, but at least [`FEWEST_LARGE`].
const LARGE_BYTES: usize = 16 << 20;
const FEWEST_LARGE: usize = 4;
/// Sanitizers slow a program about this much.
const SLOWDOWN: u32 = 5;

pub struct Sanitized<'a> {
    pub player: Player<'a>,
    pub source: &'a Path,
}

impl Sanitized<'_> {
    /// The error and the user's own line, if the run ended in one.
    pub fn finding(&self, run: &Run) -> Option<String> {
        languages::sanitizer_finding(self.player.runner.program(), run, self.source)
    }

    /// Works with a tester that is like `plain`, but for which only findings are failures.
    pub fn with_tester<T>(&self, plain: &Tester<'_>, work: impl FnOnce(&Tester<'_>) -> T) -> T {
        let is_finding = |run: &Run| self.finding(run).is_some();
        let limits = Limits { time: plain.entrant.limits.time * SLOWDOWN, ..plain.entrant.limits };
        let entrant = Entrant {
            player: &self.player,
            limits,
            is_finding: Some(&is_finding),
            ..plain.entrant
        };
        work(&Tester::new(plain.oracle, entrant, plain.progress))
    }
}

/// The first finding among a spread of the search's inputs, leaving out any that is as big as one that was `too_slow`.
pub fn search(
    tester: &Tester<'_>,
    examples: &[Example],
    too_slow: Option<&Outcome>,
    seed: u64,
) -> Result<Option<Found>> {
    tester.progress.stage("under the sanitizers".into());
    let form = &tester.oracle.task.space;
    let test = |case: &LazyInput| -> Result<Test> { tester.test_of(case.input(form)?) };
    let (mut cases, mut large) = (
        Vec::from_iter(examples.iter().map(|one| LazyInput::Given(one.input.clone()))),
        Vec::new(),
    );
    for stage in stages(form, 1, seed) {
        if stage.is_large {
            large.extend(stage.cases);
        } else {
            cases.extend(spread(&stage.cases, FROM_EACH_STAGE));
        }
    }
    if let Some(last) = large.last().filter(|_| too_slow.is_none()) {
        cases.extend(spread(
            &large,
            (LARGE_BYTES / test(last)?.text.len().max(1)).max(FEWEST_LARGE),
        ));
    }
    let is_quick = |test: &Test| {
        too_slow.is_none_or(|slow| test.is_readable() && test.size.length < slow.test.size.length)
    };
    let make = |index: usize| Ok(Some(test(&cases[index])?).filter(is_quick));
    let mut statuses =
        tester.until_failure(cases.len(), &make, tester.manner(Need::Search, Start::Warm))?;
    // Time means nothing here, but whatever comes after a timeout would likely take as long.
    let Some(Status::Failed(outcome)) = statuses.pop() else { return Ok(None) };
    if outcome.verdict != Verdict::RuntimeError {
        return Ok(None);
    }
    let found = Found {
        case: cases.swap_remove(statuses.len()),
        outcome: tester.confirm(*outcome)?,
        number: statuses.len() + 1,
    };
    Ok(Some(found).filter(|found| found.outcome.verdict == Verdict::RuntimeError))
}

/// At most `count` of the cases, evenly from first to last.
fn spread(cases: &[LazyInput], count: usize) -> impl Iterator<Item = LazyInput> {
    let count = count.min(cases.len());
    (0..count).map(move |index| cases[index * cases.len() / count].clone())
}
