//! Runs all of a package's own tests, with no search, as the judge that it was written for would. The
//! user's tests are run this way too, where nothing describes the input.

use super::engine::{Batch, Engine, TestStatus};
use super::test::{Outcome, Purpose, Test};
use crate::description::input::Input;
use crate::model::failure::Result;
use crate::model::text::escaped;
use crate::model::verdict::Verdict;
use crate::problem::disk::read_data;
use crate::problem::{KeptTest, Problem, TestFiles, as_printed};
use crate::run::runner::Start;

pub const NO_SEARCH: &str = "Only the given tests were run. To search for an input that breaks it, name the problem's saved page in place of `custom`.";

/// For each test that was run, its outcome if it failed. Then how many passed with no answer checked.
pub fn failures(
    engine: &Engine<'_>,
    stops_at_failure: bool,
) -> Result<(Vec<Option<Outcome>>, usize)> {
    engine.progress.stage("the given tests".into());
    let batch = Batch { stops_at_failure, ..engine.batch(Purpose::Search, Start::Fresh) };
    let (mut failures, mut is_too_slow) = (Vec::<Option<Outcome>>::new(), false);
    let (count, mut unchecked) = (engine.problem.test_names().count(), 0);
    while failures.len() < count && failures.last().is_none_or(Option::is_none) {
        let done = failures.len();
        let make = |at: usize| load(engine.problem, done + at).map(Some);
        for status in engine.run_batch(count - done, &make, batch)? {
            let TestStatus::Failed(mut outcome) = status else {
                unchecked +=
                    usize::from(!matches!(status, TestStatus::Cleared(one) if !one.is_unchecked));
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
    Ok((failures, unchecked))
}

fn load(problem: &Problem, at: usize) -> Result<Test> {
    if let Some(files) = problem.tests.get(at) {
        return load_files(problem, files);
    }
    let KeptTest { name, input, answer } = &problem.kept.tests[at - problem.tests.len()];
    if problem.description().is_ok() {
        let example = problem.example(input, answer.as_deref()).map_err(|why| why.in_file(name))?;
        return Test::of_example(problem, &example);
    }
    let answer = answer.as_deref().map(|answer| as_printed(answer).into());
    Ok(Test { answer, is_example: true, ..Test::of_bytes(as_printed(input), Input::default()) })
}

fn load_files(problem: &Problem, files: &TestFiles) -> Result<Test> {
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
