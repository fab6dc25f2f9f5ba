//! Says which inputs are legal and which outputs are right.

use std::ffi::OsString;
use std::fs;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::compare::Comparison;
use super::player::{self, Naming, Player};
use super::reference::{Need, Reference};
use super::test::{Test, last_lines};
use super::tool::Tool;
use crate::model::failure::{Failure, Result};
use crate::model::text::shorten;
use crate::problem::{Answer, Example, Problem};
use crate::run::program::Pace;
use crate::run::runner::{Run, Runner, Start};
use crate::run::scratch::{Scratch, unusable};
use crate::run::verdict::tokens;

pub struct Oracle<'a> {
    pub task: &'a Problem,
    reference: Option<Reference<'a>>,
    /// Whether the answers are a function's results, and not what a program printed.
    are_results: bool,
    checker: Option<(Tool<'a>, &'a Scratch)>,
    validator: Option<Tool<'a>>,
    /// The first reason that the validator gave for a refusal. It may show a crash.
    complaint: OnceLock<String>,
    /// The slowest of the programs that every test starts.
    pub pace: Pace,
}

pub enum Expected {
    /// The input breaks a promise of the problem.
    Illegal,
    Unknown,
    Known(Arc<str>),
}

pub enum Ruling {
    Right,
    /// With the checker's remark, if it made one.
    Wrong(Option<String>),
    Unchecked,
}

impl<'a> Oracle<'a> {
    /// With the task's own solver, if it has one, and none of the user's programs.
    pub fn of_solver(task: &'a Problem) -> Self {
        Self {
            task,
            reference: None,
            are_results: false,
            checker: None,
            validator: None,
            complaint: OnceLock::new(),
            pace: Pace::Native,
        }
    }

    /// The reference may have one of these `functions`, or another, or be a whole program.
    pub fn new(
        scratch: &'a Scratch,
        task: &'a Problem,
        functions: &[String],
        time_limit: Option<Duration>,
    ) -> Result<Self> {
        let mut oracle = Self::of_solver(task);
        if let Some(source) = &task.file.reference {
            let call = player::call(
                &Naming { usual: functions, ..Naming::default() }.entry(source)?,
                task,
            );
            oracle.are_results = call.is_some();
            let program = player::trusted(scratch, "reference", source, call)?;
            oracle.pace = program.pace;
            let time = program.pace.default_time_limit().max(time_limit.unwrap_or_default());
            let player = Player {
                runner: Runner::new(scratch, program),
                task: Some(task),
                is_function: oracle.are_results,
            };
            oracle.reference = Some(Reference::new(Box::new(player), time));
        }
        let tool = |role, source: &Option<_>| {
            source.as_deref().map(|source| Tool::new(scratch, role, source)).transpose()
        };
        oracle.checker = tool("checker", &task.file.checker)?.zip(Some(scratch));
        oracle.validator = tool("validator", &task.file.validator)?;
        Ok(oracle)
    }

    /// Whether anything can tell a wrong output from a right one.
    pub fn has_answers(&self) -> bool {
        self.task.solver.is_some() || self.reference.is_some() || self.checker.is_some()
    }

    pub fn is_valid(&self, test: &Test) -> Result<bool> {
        let Some(validator) = &self.validator else { return Ok(true) };
        let run = validator.run(
            &test.text,
            &[],
            if test.is_small() { Start::Warm } else { Start::Fresh },
        )?;
        if run.excess.is_some() {
            return Err(validator.broken(&run, &format!("the input {}", test.in_brief())));
        }
        let is_valid = matches!(run.status.code(), Some(0 | 42));
        if !is_valid && let Some(line) = last_lines(&run.stderr_end, 1).pop() {
            self.complaint.get_or_init(|| line);
        }
        Ok(is_valid)
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.get().map(String::as_str)
    }

    /// Fails if the reference contradicts an answer that came with an example.
    pub fn check_reference(&self, examples: &[Example]) -> Result<()> {
        let Some(reference) = &self.reference else { return Ok(()) };
        for Example { input, answer } in examples {
            let Some(answer) = answer.as_deref().map(str::trim) else { continue };
            let test = Test::new(self.task.description(), input.clone());
            let Some(own) = reference.answer(&test, Need::Shrink, &|| true)? else { continue };
            let way = self.comparison_with_given(self.are_results);
            if let Ruling::Wrong(_) =
                self.rule(&test, Some(answer), own.as_bytes(), way, Need::Search)?
            {
                let [own, answer] = [&*own, answer].map(|text| shorten(text, 60));
                return Err(Failure::new(
                    format!(
                        "the reference gives `{own}` for the example {}, whose answer is `{answer}`",
                        test.in_brief()
                    ),
                    "mend the reference or that answer; if both are right, give a --checker or a --tolerance",
                ));
            }
        }
        Ok(())
    }

    pub fn expected(
        &self,
        test: &Test,
        need: Need,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Expected> {
        Ok(match (&test.answer, &self.task.solver, &self.reference) {
            (Some(answer), ..) => Expected::Known(answer.clone()),
            (None, Some(solver), _) => solver
                .answer(&test.input)?
                .map_or(Expected::Illegal, |text| Expected::Known(text.into())),
            (None, None, Some(reference)) => {
                reference.answer(test, need, is_wanted)?.map_or(Expected::Unknown, Expected::Known)
            }
            (None, None, None) => Expected::Unknown,
        })
    }

    pub fn comparison(&self, is_function: bool) -> Comparison {
        self.comparison_across(is_function != self.are_results)
    }

    /// An answer that came with its test is text, whatever the reference is.
    pub fn comparison_with_given(&self, is_function: bool) -> Comparison {
        self.comparison_across(is_function)
    }

    fn comparison_across(&self, do_forms_differ: bool) -> Comparison {
        Comparison {
            tolerance: self.task.file.tolerance,
            ignores_case: self.task.file.ignore_case,
            is_across_forms: do_forms_differ && self.task.solver.is_none(),
        }
    }

    pub fn rule(
        &self,
        test: &Test,
        expected: Option<&str>,
        output: &[u8],
        comparison: Comparison,
        need: Need,
    ) -> Result<Ruling> {
        if expected
            .is_some_and(|expected| comparison.difference(expected.as_bytes(), output).is_none())
        {
            return Ok(Ruling::Right);
        }
        let any_row = self.task.solver.as_ref().filter(|solver| solver.answer == Answer::Row);
        Ok(match (&self.checker, any_row, expected) {
            (Some(_), _, None) if self.reference.is_some() => Ruling::Unchecked,
            (Some((checker, scratch)), ..) => {
                check(checker, scratch, test, output, expected, need)?
            }
            (None, Some(solver), _) => {
                let fault = solver.fault_in_rows(&test.input, &Vec::from_iter(tokens(output)))?;
                fault.map_or(Ruling::Right, |fault| Ruling::Wrong(Some(fault)))
            }
            (None, None, Some(_)) => Ruling::Wrong(None),
            (None, None, None) => Ruling::Unchecked,
        })
    }
}

fn check(
    checker: &Tool<'_>,
    scratch: &Scratch,
    test: &Test,
    output: &[u8],
    expected: Option<&str>,
    need: Need,
) -> Result<Ruling> {
    let answer = expected.map_or(String::new(), |answer| format!("{answer}\n"));
    let start = if need == Need::Confirm || !test.is_small() { Start::Fresh } else { Start::Warm };
    let run_on = |output: &[u8]| -> Result<Run> {
        let folder = tempfile::tempdir_in(scratch.path()).map_err(unusable)?;
        let paths = ["input", "output", "answer"].map(|name| folder.path().join(name));
        for (path, content) in paths.iter().zip([&test.text, output, answer.as_bytes()]) {
            fs::write(path, content).map_err(unusable)?;
        }
        checker.run(&[], &paths.map(OsString::from), start)
    };
    let run = run_on(output)?;
    // A script that crashes also exits with 1. With no answer to try it on, that cannot be told from a rejection.
    let has_crashed = run.stderr_end.contains("Traceback");
    match run.status.code().filter(|_| run.excess.is_none() && !(has_crashed && expected.is_none()))
    {
        Some(0) => return Ok(Ruling::Right),
        Some(1 | 2) => {}
        _ => return Err(checker.broken(&run, &format!("the input {}", test.in_brief()))),
    }
    if need == Need::Confirm && expected.is_some() {
        let own = run_on(answer.as_bytes())?;
        if !own.status.success() {
            let said = last_lines(&own.stderr_end, 6).join("\n");
            return Err(Failure::new(
                format!(
                    "the checker rejects the reference's own answer to {}\n{said}",
                    test.in_brief()
                ),
                "mend the checker or the reference; this says nothing about the solution",
            ));
        }
    }
    let said =
        [&*run.stderr_end, &String::from_utf8_lossy(&run.stdout)].map(|text| last_lines(text, 1));
    let remark = |line: String| match has_crashed && !line.starts_with("AssertionError") {
        true => format!(
            "The checker crashed on this output, with {line}. If the output is well formed, the fault is the checker's."
        ),
        false => format!("The checker says: {line}"),
    };
    Ok(Ruling::Wrong(said.concat().into_iter().next().map(remark)))
}

#[cfg(test)]
mod tests {
    use super::super::fakes::task;
    use super::*;

    fn rule(name: &str, input: &str, output: &str) -> Option<bool> {
        let task = task(name);
        let (oracle, test) =
            (Oracle::of_solver(&task), Test::new(task.description(), task.read(input).unwrap()));
        let Expected::Known(expected) = oracle.expected(&test, Need::Search, &|| true).unwrap()
        else {
            return None;
        };
        let ruling = oracle.rule(
            &test,
            Some(&expected),
            output.as_bytes(),
            oracle.comparison(false),
            Need::Search,
        );
        Some(matches!(ruling.unwrap(), Ruling::Right))
    }

    #[test]
    fn each_version_wants_its_own_form_of_the_answer() {
        for (name, input, right, wrong) in [
            ("drain", "3\n2 1 2", "1", "4"),
            ("leetcode-2866", "3\n2 1 2", "4", "1"),
            ("codeforces-1313c2", "3\n2 1 2", "2 1 1", "1 1 1"),
            ("codeforces-1313c2", "3\n2 1 2", "1 1 2", "1 2 1"),
            ("codeforces-1700c", "2\n1\n-3\n2\n1 2", "3\n2", "3\n5"),
            ("usaco-drought", "1\n2\n1 2", "-1", "2"),
        ] {
            assert_eq!(
                [right, wrong].map(|output| rule(name, input, output)),
                [Some(true), Some(false)],
                "{name}"
            );
        }
    }

    #[test]
    fn an_input_that_breaks_a_promise_is_no_test() {
        assert_eq!(rule("luogu-p3980", "2 1\n1 1\n1 1 5", "-1"), None);
        assert_eq!(rule("luogu-p3980", "2 1\n1 1\n1 2 5", "5"), Some(true));
    }
}
