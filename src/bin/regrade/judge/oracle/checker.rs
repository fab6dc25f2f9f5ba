//! The user's program that says whether an output is right, run as `checker INPUT OUTPUT ANSWER`.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::sync::Mutex;

use super::leeway::number;
use super::tool::{Tool, uncaught_exception};
use crate::judge::test::{Purpose, Test, last_lines};
use crate::model::failure::{Failure, Result};
use crate::model::text::{escaped, shorten};
use crate::run::runner::{Run, Start};
use crate::run::scratch::{locked, unusable};
use crate::run::verdict::tokens;

pub enum Ruling {
    Right,
    /// With the checker's remark, if it made one.
    Wrong(Option<String>),
    /// Nothing could say.
    Unchecked,
}

pub struct Checker<'a> {
    /// One for each worker, with the folder for its three files. A program can be kept warm only
    /// while its arguments stay the same.
    copies: Vec<(Tool<'a>, Mutex<PathBuf>)>,
}

impl<'a> Checker<'a> {
    pub fn new(copies: Vec<(Tool<'a>, PathBuf)>) -> Self {
        Self { copies: copies.into_iter().map(|(tool, folder)| (tool, folder.into())).collect() }
    }

    pub fn rule(
        &self,
        test: &Test,
        output: &[u8],
        answer: Option<&[u8]>,
        purpose: Purpose,
    ) -> Result<Ruling> {
        let is_warm = purpose != Purpose::Confirm && test.is_small();
        let start = if is_warm { Start::Warm } else { Start::Fresh };
        let run_on = |output| self.run([&test.bytes, output, answer.unwrap_or_default()], start);
        let run = run_on(output)?;
        let broken = || {
            let output = shorten(&escaped(output.trim_ascii()), 60);
            let on = format!("the input {} and the output `{output}`", test.in_brief());
            self.copies[0].0.broken(&run, &on)
        };
        match run.status.code().filter(|_| run.excess.is_none()) {
            Some(0) => return Ok(Ruling::Right),
            Some(1 | 2) => {}
            _ => return Err(broken()),
        }
        if let Some(answer) = answer.filter(|_| purpose == Purpose::Confirm)
            && let own = run_on(answer)?
            && !own.status.success()
        {
            let (input, said) = (test.in_brief(), last_lines(&own.stderr_end, 6).join("\n"));
            return Err(Failure::new(
                format!("the checker rejects the reference's own answer to {input}\n{said}"),
                "mend the checker or the reference; this says nothing about the solution",
            ));
        }
        let Some(exception) = uncaught_exception(&run) else {
            let said = [&*run.stderr_end, &escaped(&run.stdout)].map(|text| last_lines(text, 1));
            let remark = said.concat().first().map(|line| format!("The checker says: {line}"));
            return Ok(Ruling::Wrong(remark));
        };
        // An output that looks like the answer may be right, and the crash the checker's own fault.
        if purpose == Purpose::Confirm && answer.is_none_or(|answer| looks_like(answer, output)) {
            return Err(broken());
        }
        Ok(Ruling::Wrong(Some(format!("The checker could not read this output: {exception}"))))
    }

    fn run(&self, contents: [&[u8]; 3], start: Start) -> Result<Run> {
        let idle =
            self.copies.iter().find_map(|(tool, folder)| Some((tool, folder.try_lock().ok()?)));
        let (tool, folder) = idle.unwrap_or_else(|| (&self.copies[0].0, locked(&self.copies[0].1)));
        let paths = ["input", "output", "answer"].map(|name| folder.join(name));
        for (path, content) in paths.iter().zip(contents) {
            fs::write(path, content).map_err(unusable)?;
        }
        tool.run(&[], &paths.map(OsString::from), start)
    }
}

/// Whether it has as many tokens, with numbers in the same places.
fn looks_like(answer: &[u8], output: &[u8]) -> bool {
    let is_number = |token| number(token).is_some();
    tokens(answer).map(is_number).eq(tokens(output).map(is_number))
}
