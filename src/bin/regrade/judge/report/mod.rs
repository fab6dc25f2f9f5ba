//! The judge's result, as data. It is shown as a page, as JSON, or as a row of a class's table.

pub mod json;
mod page;
pub mod table;

use std::time::Duration;

use super::compare::Comparison;
use super::test::{Outcome, Size};
use super::tester::Limits;
use crate::languages::CompileError;
use crate::model::failure::Notes;
use crate::model::verdict::Verdict;
use crate::problem::{Problem, Solver, Subject};

pub struct Report {
    pub problem: String,
    pub seed: u64,
    /// Tests run, up to and including the one that failed.
    pub tests: usize,
    /// How many of them had no answer to compare with.
    pub unchecked: usize,
    /// For a package, whose tests are all run.
    pub score: Option<Score>,
    pub limits: Limits,
    pub result: Conclusion,
    pub notes: Notes,
}

#[derive(Clone, Copy)]
pub struct Score {
    pub passed: usize,
    pub of: usize,
}

pub enum Conclusion {
    Passed { slowest: Option<(Duration, Size)>, peak_bytes: u64 },
    DidNotCompile(String),
    Failed(Box<Fault>),
}

pub struct Fault {
    pub outcome: Outcome,
    pub comparison: Comparison,
    pub extent: Extent,
    /// The heights, if the input is one row.
    pub row: Option<Vec<i128>>,
    /// Whether the answer is always one integer.
    pub is_number: bool,
    /// The failing case, as the problem behind it, if we know which case that is.
    pub subject: Option<Subject>,
    pub hints: Vec<String>,
    /// What the sanitizers say of this input.
    pub sanitizer: Option<String>,
    /// Only they found it.
    pub is_undefined: bool,
}

/// How far a failing input was shrunk.
pub enum Extent {
    /// No shorter input fails.
    Minimal,
    /// No shorter one was found.
    Smallest,
    /// It stays long, and this command prints it.
    Long(String),
    /// It is the package's test of this name.
    Set(String),
}

impl Report {
    /// Of a solution that has not run yet.
    pub fn new(problem: &str, seed: u64, notes: Notes) -> Self {
        let (limits, result) = (
            Limits { time: Duration::ZERO, memory_mb: 0 },
            Conclusion::DidNotCompile(String::new()),
        );
        Self {
            problem: problem.into(),
            seed,
            tests: 0,
            unchecked: 0,
            score: None,
            limits,
            result,
            notes,
        }
    }

    pub fn did_not_compile(mut self, CompileError { message, advice }: CompileError) -> Self {
        self.notes.extend(advice);
        Self { result: Conclusion::DidNotCompile(message), ..self }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.result {
            Conclusion::Passed { .. } => Verdict::Accepted,
            Conclusion::DidNotCompile(_) => Verdict::CompileError,
            Conclusion::Failed(fault) => fault.outcome.verdict,
        }
    }

    pub fn fault(&self) -> Option<&Fault> {
        if let Conclusion::Failed(fault) = &self.result { Some(fault) } else { None }
    }
}

impl Fault {
    pub fn new(
        task: Option<&Problem>,
        outcome: Outcome,
        comparison: Comparison,
        extent: Extent,
    ) -> Self {
        let only = |mut cases: Vec<Subject>| cases.pop().filter(|_| cases.is_empty());
        Self {
            subject: task.map(|task| subjects(task, &outcome)).and_then(only),
            row: task
                .and_then(|task| task.description().row(&outcome.test.input))
                .map(<[i128]>::to_vec),
            is_number: task
                .and_then(|task| task.solver.as_ref())
                .is_some_and(Solver::prints_one_number),
            outcome,
            comparison,
            extent,
            hints: Vec::new(),
            sanitizer: None,
            is_undefined: false,
        }
    }

    /// Makes it that case, from 0, that is drawn.
    pub fn at_case(self, task: &Problem, index: usize) -> Self {
        Self { subject: subjects(task, &self.outcome).into_iter().nth(index), ..self }
    }

    /// The command that prints the input, if that is long.
    pub fn reproduce(&self) -> Option<&str> {
        if let Extent::Long(command) = &self.extent { Some(command) } else { None }
    }
}

/// One for each case, if the problem is one that we solve.
fn subjects(task: &Problem, outcome: &Outcome) -> Vec<Subject> {
    let solver = task.solver.as_ref();
    solver.and_then(|solver| solver.subjects(&outcome.test.input).ok()).unwrap_or_default()
}

fn megabytes(bytes: u64) -> u64 {
    bytes.div_ceil(1 << 20)
}

#[cfg(test)]
mod tests {
    use super::super::fakes::{printing, rows, with_tester};
    use super::*;

    #[test]
    fn no_case_of_several_is_drawn_until_it_is_named() {
        with_tester("codeforces-1700c", &rows(|_, _| printing(0)), |tester| {
            let task = tester.oracle.task;
            let fault = |text| {
                let outcome = tester.run(task.read(text).unwrap()).unwrap().unwrap();
                Fault::new(Some(task), outcome, tester.comparison(), Extent::Smallest)
            };
            let drawn = |fault: Fault| match fault.subject {
                Some(Subject::Ours(_, heights)) => heights,
                _ => Vec::new(),
            };
            assert_eq!(drawn(fault("1\n1\n4")), [4]);
            assert_eq!(drawn(fault("2\n1\n4\n1\n5")), [0; 0]);
            assert_eq!(drawn(fault("2\n1\n4\n1\n5").at_case(task, 1)), [5]);
        });
    }

    #[test]
    fn memory_that_was_not_measured_is_not_reported() {
        let page = |peak_bytes| {
            let result = Conclusion::Passed { slowest: None, peak_bytes };
            Report { result, tests: 1, ..Report::new("build", 1, Notes::new()) }
                .page(80)
                .to_string()
        };
        assert!(page(3 << 20).contains("Peak memory was 3 MB."));
        assert!(!page(0).contains("memory"));
    }
}
