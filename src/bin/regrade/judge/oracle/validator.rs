//! The user's program that says whether an input is legal.

use std::sync::OnceLock;

use super::tool::{Tool, uncaught_exception};
use crate::judge::test::{Test, last_lines};
use crate::model::failure::Result;
use crate::run::runner::Start;

pub struct Validator<'a> {
    tool: Tool<'a>,
    /// The first reason that it gave for a refusal.
    pub first_reason: OnceLock<String>,
    /// The first input that it crashed on, with the exception.
    pub first_crash: OnceLock<String>,
}

impl<'a> Validator<'a> {
    pub fn new(tool: Tool<'a>) -> Self {
        Self { tool, first_reason: OnceLock::new(), first_crash: OnceLock::new() }
    }

    pub fn accepts(&self, test: &Test) -> Result<bool> {
        let start = if test.is_small() { Start::Warm } else { Start::Fresh };
        let run = self.tool.run(&test.bytes, &[], start)?;
        if run.excess.is_some() {
            return Err(self.tool.broken(&run, &format!("the input {}", test.in_brief())));
        }
        // 42 is how a Kattis validator says yes.
        if matches!(run.status.code(), Some(0 | 42)) {
            return Ok(true);
        }
        if let Some(line) = last_lines(&run.stderr_end, 1).pop() {
            self.first_reason.get_or_init(|| line);
        }
        if let Some(exception) = uncaught_exception(&run) {
            self.first_crash.get_or_init(|| format!("{}, with {exception}", test.in_brief()));
        }
        Ok(false)
    }
}
