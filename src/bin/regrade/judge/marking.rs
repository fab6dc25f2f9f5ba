//! Marks a solution on the very tests of a package, with no search.

use std::sync::Arc;

use super::compare::Comparison;
use super::hints;
use super::player::{self, Player, Plays, Terms};
use super::report::{Conclusion, Extent, Fault, Report, Score};
use super::submission::{Options, Submission};
use super::test::{Outcome, Test};
use super::tester::Limits;
use crate::languages::Entry;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::progress::Progress;
use crate::model::verdict::Verdict;
use crate::package::{Set, SetTest};
use crate::problem::files::read_text;
use crate::problem::{self as catalog, Problem, ProblemFile};
use crate::run::runner::{Allowance, Runner, Start};
use crate::run::scratch::Scratch;
use crate::run::side_by_side;

pub struct Marker<'a> {
    scratch: &'a Scratch,
    name: &'a str,
    set: &'a Set,
    /// For one of ours: what lets a function be marked, and a failure be drawn.
    task: Option<Problem>,
    options: &'a Options,
    progress: &'a dyn Progress,
}

impl<'a> Marker<'a> {
    pub fn new(
        scratch: &'a Scratch,
        name: &'a str,
        set: &'a Set,
        options: &'a Options,
        progress: &'a dyn Progress,
    ) -> Result<Self> {
        let file = set.problem.and_then(|problem| catalog::file(&problem.to_string()));
        let task =
            file.map(|file| Problem::new(name, file, None, &mut Notes::new())).transpose()?;
        Ok(Self { scratch, name, set, task, options, progress })
    }

    pub fn mark(&self, submission: &Submission) -> Result<Report> {
        let Self { scratch, set, options, .. } = *self;
        let call = match &self.task {
            Some(task) => player::call(&submission.entry(options, &task.file)?, task),
            None => match submission.entry(options, &ProblemFile::default()) {
                Ok(Entry::Function { .. }) => {
                    return Err(Failure::new(
                        "this package does not say how to call a function",
                        "give a whole program, and no --function",
                    ));
                }
                Err(failure) if options.function.is_some() => return Err(failure),
                Ok(Entry::Program) | Err(_) => None,
            },
        };
        let memory_mb = options.memory_mb.or(set.memory_mb).unwrap_or(Options::DEFAULT_MB);
        let score = |passed| Some(Score { passed, of: set.tests.len() });
        let mut report = Report::new(self.name, options.seed, set.notes.clone());
        self.progress.stage("compiling".into());
        let prepared = match submission.prepare(scratch, call.clone(), memory_mb)? {
            Ok(prepared) => prepared,
            Err(error) => return Ok(Report { score: score(0), ..report.did_not_compile(error) }),
        };
        report.notes.extend(prepared.notes);
        let time = options.time_limit.or(set.time_limit).unwrap_or_else(|| {
            let time = prepared.program.pace.default_time_limit();
            report.notes.push(format!(
                "The package states no time limit, so it was {} s; --time-limit sets it.",
                time.as_secs()
            ));
            time
        });
        let limits = Limits { time, memory_mb };
        let player = Player {
            runner: Runner::new(scratch, prepared.program),
            task: self.task.as_ref(),
            is_function: call.is_some(),
        };
        let outcomes = self.outcomes(&player, limits)?;

        let failures = Vec::from_iter(
            outcomes.iter().zip(&set.tests).filter(|(one, _)| one.verdict != Verdict::Accepted),
        );
        // The verdict is the first failure's, as on a real judge.
        let alike = failures.iter().filter(|(one, _)| one.verdict == failures[0].0.verdict);
        let result = match alike.min_by_key(|(one, _)| one.test.text.len()) {
            Some(&(outcome, test)) => {
                let fault = Fault::new(
                    self.task.as_ref(),
                    outcome.clone(),
                    self.comparison(),
                    Extent::Set(test.name.clone()),
                );
                let hint = hints::at_a_glance(outcome, self.comparison(), call.is_some());
                Conclusion::Failed(Box::new(Fault { hints: Vec::from_iter(hint), ..fault }))
            }
            None => Conclusion::Passed {
                slowest: outcomes
                    .iter()
                    .map(|one| (one.run.time, one.test.size))
                    .max_by_key(|&(time, _)| time),
                peak_bytes: outcomes.iter().map(|one| one.run.peak_bytes).max().unwrap_or(0),
            },
        };
        Ok(Report {
            tests: outcomes.len(),
            score: score(outcomes.len() - failures.len()),
            limits,
            result,
            ..report
        })
    }

    fn outcomes(&self, player: &Player<'_>, limits: Limits) -> Result<Vec<Outcome>> {
        self.progress.stage("the package's tests".into());
        let (tests, run) = (&self.set.tests, |test: &SetTest| self.outcome(player, test, limits));
        if player.runner.program().is_in_place() {
            return tests.iter().map(run).collect();
        }
        let mut outcomes: Vec<Outcome> =
            side_by_side::map(tests, run).into_iter().collect::<Result<_>>()?;
        // A run that is slow in company is repeated alone, until one is slow that way too.
        for (outcome, test) in
            outcomes.iter_mut().zip(tests).filter(|(one, _)| one.verdict == Verdict::TimeLimit)
        {
            *outcome = run(test)?;
            if outcome.verdict == Verdict::TimeLimit {
                break;
            }
        }
        Ok(outcomes)
    }

    fn outcome(&self, player: &Player<'_>, given: &SetTest, limits: Limits) -> Result<Outcome> {
        let (text, expected) = (read_text(&given.input)?, read_text(&given.answer)?);
        let input = self.task.as_ref().map(|task| task.description().read(&text)).transpose();
        let input = input.map_err(|failure| failure.in_file(&given.input.display().to_string()))?;
        let test = Test::of_text(text.into(), input.unwrap_or_default());
        let output_bytes = (8 << 20) + 20 * expected.len() as u64;
        let allowance =
            Allowance { time: limits.time, memory_bytes: limits.memory_mb << 20, output_bytes };
        let run = player
            .play(&test, Terms { allowance, start: Start::Fresh }, &|| true)?
            .ok_or(Failure::Interrupted)?;
        self.progress.tick();
        let verdict = match Verdict::of(&run, None) {
            Verdict::Accepted
                if self.comparison().difference(expected.as_bytes(), &run.stdout).is_some() =>
            {
                Verdict::WrongAnswer
            }
            verdict => verdict,
        };
        // Only a failure's input is shown, and all of them together can be large.
        let test = if verdict == Verdict::Accepted {
            Test { size: test.size, ..Test::of_text(Vec::new(), Default::default()) }
        } else {
            test
        };
        Ok(Outcome {
            verdict,
            test: Arc::new(test),
            expected: Some(expected.trim().into()),
            is_checked: true,
            remark: None,
            run,
        })
    }

    fn comparison(&self) -> Comparison {
        Comparison {
            tolerance: self.set.tolerance,
            ignores_case: !self.set.is_case_sensitive,
            is_across_forms: false,
        }
    }
}
