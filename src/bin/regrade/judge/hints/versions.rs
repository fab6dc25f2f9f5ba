//! A solution that fails at once may be right, and written for another judge's version of the problem.

use std::time::Duration;

use crate::inputs::Recipe;
use crate::judge::compile::{Builds, BuiltSubmission, entry};
use crate::judge::engine::Engine;
use crate::judge::oracle::Oracle;
use crate::judge::test::Limits;
use crate::languages::Entry;
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::model::text::shell_word;
use crate::problem::{Problem, ProblemFile, catalog};

/// Short inputs beyond the samples, so that a lucky answer sends nobody to the wrong problem.
const MORE_TESTS: u64 = 6;
/// The wrong layout can leave a program waiting or looping.
const TIME_LIMIT: Duration = Duration::from_secs(1);

/// Which command to run, if the solution passes another version.
pub fn hint(
    builds: &Builds<'_>,
    problem: &Problem,
    progress: &dyn Progress,
) -> Result<Option<String>> {
    let has_its_function = |file: &ProblemFile| {
        let entry = entry(builds.submission, builds.options, file);
        matches!(entry, Ok(Entry::Function(one)) if Some(&one.name) == file.function.as_ref())
    };
    let mut passed = Vec::new();
    for (name, file) in
        catalog::all().filter(|(name, _)| problem.file.is_built_in && *name != problem.name)
    {
        let is_candidate = catalog::is_same_problem(&problem.file, file)
            || (file.function.is_some() && has_its_function(file));
        if is_candidate && passes(builds, &Problem::new(name, file.clone(), None)?, progress)? {
            passed.push(name);
        }
    }
    let Some(last) = passed.last() else { return Ok(None) };
    let source = builds.submission.source();
    let solution = source.map_or("-- COMMAND".into(), |path| shell_word(&path.to_string_lossy()));
    let flag = builds.options.function.as_ref().map(|name| format!(" --function {name}"));
    let which = if passed.len() == 1 { "that" } else { "one of those" };
    Ok(Some(format!(
        "It passes the samples of {}. If it was written for {which}, name it: regrade judge {last} {solution}{}",
        passed.join(" and "),
        flag.unwrap_or_default()
    )))
}

fn passes(builds: &Builds<'_>, version: &Problem, progress: &dyn Progress) -> Result<bool> {
    let Ok(Ok(BuiltSubmission { solution, .. })) = builds.solution(version) else {
        return Ok(false);
    };
    let limits =
        Limits { time: TIME_LIMIT, ..builds.options.limits(&version.file, solution.speed) };
    let oracle = Oracle::of(version);
    let engine = Engine::new(&oracle, &solution, limits, progress);
    let samples = version.examples()?.into_iter().map(|sample| Ok(sample.input));
    let more = (1..=MORE_TESTS).map(|seed| version.make(&Recipe::new(seed, Some(5), None)));
    for input in samples.chain(more) {
        if engine.run(input?)?.is_some_and(|outcome| !outcome.is_pass()) {
            return Ok(false);
        }
    }
    Ok(true)
}
