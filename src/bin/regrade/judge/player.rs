//! A program that takes tests: the solution, or its reference.

use std::borrow::Cow;
use std::path::Path;
use std::time::Duration;

use super::test::Test;
use crate::languages::{self, Call, CompileError, Entry, Order, Wanted};
use crate::model::failure::{Failure, Result};
use crate::problem::Problem;
use crate::problem::files::read_text;
use crate::run::program::Program;
use crate::run::runner::{Allowance, Job, Run, Runner, Start};
use crate::run::scratch::Scratch;

/// Lets the rest of the judge be tested with no process.
pub trait Plays: Sync {
    /// `None` if the run was no longer wanted.
    fn play(&self, test: &Test, terms: Terms, is_wanted: &dyn Fn() -> bool) -> Result<Option<Run>>;
}

#[derive(Clone, Copy)]
pub struct Terms {
    pub allowance: Allowance,
    pub start: Start,
}

pub struct Player<'a> {
    pub runner: Runner<'a>,
    /// `None` for tests that come with no description.
    pub task: Option<&'a Problem>,
    pub is_function: bool,
}

impl Plays for Player<'_> {
    fn play(&self, test: &Test, terms: Terms, is_wanted: &dyn Fn() -> bool) -> Result<Option<Run>> {
        let input = match self.task.filter(|_| self.is_function) {
            Some(task) => Cow::Owned(languages::encode(&task.arguments(&test.input))),
            None => Cow::Borrowed(&test.text[..]),
        };
        let job = Job {
            input_file: self.task.and_then(|task| task.file.input_file.as_deref()),
            output_file: self.task.and_then(|task| task.file.output_file.as_deref()),
            start: terms.start,
            ..Job::new(&input, terms.allowance)
        };
        self.runner.run(&job, is_wanted)
    }
}

/// What says whether a file is run as a program, or which of its functions is called.
#[derive(Clone, Copy, Default)]
pub struct Naming<'a> {
    /// From `--function`, which insists on it.
    pub given: Option<&'a str>,
    /// The problem's own function. It is called even if the file has a driver that reads input.
    pub own: Option<&'a str>,
    /// Names to prefer in a file that is not a whole program.
    pub usual: &'a [String],
}

impl Naming<'_> {
    pub fn entry(self, source: &Path) -> Result<Entry> {
        if let Some(name) = self.given {
            return languages::inspect(source, Wanted::Named(name));
        }
        // HackerRank takes the whole program, driver and all.
        let is_whole = || read_text(source).is_ok_and(|text| text.contains("OUTPUT_PATH"));
        if let Some(name) = self.own.filter(|_| languages::is_source(source) && !is_whole())
            && let entry @ Entry::Function { .. } = languages::inspect(source, Wanted::Named(name))?
            && matches!(&entry, Entry::Function { parameters, .. } if !parameters.is_empty())
        {
            return Ok(entry);
        }
        languages::inspect(source, Wanted::Usual(self.usual))
    }
}

/// How the task's input is handed to a function.
pub fn call(entry: &Entry, task: &Problem) -> Option<Call> {
    match entry {
        Entry::Program => None,
        Entry::Function { name, .. } => Some(Call { name: name.clone(), given: task.parameters() }),
    }
}

/// The memory for a program that is trusted, and not on trial.
pub const TRUSTED_MB: u64 = 4096;

/// A program that the problem relies on, so that a fault in it is bad usage and no verdict.
pub fn trusted(
    scratch: &Scratch,
    role: &str,
    source: &Path,
    call: Option<Call>,
) -> Result<Program> {
    match languages::prepare(
        scratch,
        &Order {
            source,
            call,
            memory_mb: TRUSTED_MB,
            author: languages::Author::User,
            is_trusted: false,
        },
    )? {
        Ok(prepared) => Ok(prepared.program),
        Err(CompileError { message, advice }) => {
            let start = Vec::from_iter(message.lines().take(12)).join("\n");
            let help = advice.unwrap_or(format!("mend it, or name another with --{role}"));
            Err(Failure::new(format!("the {role} does not compile\n{start}"), help))
        }
    }
}

pub fn trusted_allowance(time: Duration) -> Allowance {
    Allowance { time, memory_bytes: TRUSTED_MB << 20, output_bytes: 256 << 20 }
}
