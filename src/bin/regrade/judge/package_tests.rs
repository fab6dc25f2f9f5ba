//! Runs all of a package's own tests, with no search, as the judge that it was written for would.

use super::engine::{Batch, Engine, TestStatus};
use super::test::{Outcome, Purpose, Test};
use crate::description::input::Input;
use crate::model::failure::Result;
use crate::model::text::escaped;
use crate::model::verdict::Verdict;
use crate::problem::disk::read_data;
use crate::problem::{Problem, TestFiles};
use crate::run::runner::Start;

/// For each test that was run, its outcome if it failed.
pub fn failures(engine: &Engine<'_>, stops_at_failure: bool) -> Result<Vec<Option<Outcome>>> {
    engine.progress.stage("the package's tests".into());
    let batch = Batch { stops_at_failure, ..engine.batch(Purpose::Search, Start::Fresh) };
    let (mut failures, mut is_too_slow) = (Vec::<Option<Outcome>>::new(), false);
    while let rest @ [_, ..] = &engine.problem.tests[failures.len()..]
        && failures.last().is_none_or(Option::is_none)
    {
        let make = |at: usize| load(engine.problem, &rest[at]).map(Some);
        for status in engine.run_batch(rest.len(), &make, batch)? {
            let TestStatus::Failed(mut outcome) = status else {
                failures.push(None);
                continue;
            };
            // A run that is slow in company is repeated alone, until one is slow that way too.
            if outcome.verdict == Verdict::TimeLimit && !is_too_slow {
                *outcome = engine.confirm(*outcome)?;
                is_too_slow = outcome.verdict == Verdict::TimeLimit;
            }
            failures.push(Some(*outcome).filter(|outcome| !outcome.is_pass()));
        }
    }
    Ok(failures)
}

fn load(problem: &Problem, files: &TestFiles) -> Result<Test> {
    let bytes = read_data(&files.input)?;
    let input = match problem.description() {
        Ok(description) => description
            .read(&escaped(&bytes))
            .map_err(|failure| failure.in_file(&files.input.display().to_string()))?,
        Err(_) => Input::default(),
    };
    let answer = files.answer.as_deref().map(read_data).transpose()?;
    Ok(Test { answer: answer.map(Into::into), ..Test::of_bytes(bytes, input) })
}
