//! Runs the wrong solutions on the tests, to show which test defeats which.

use std::fs;
use std::path::Path;
use std::time::Duration;

use super::catalogue::Submission;
use crate::languages::{self, Order, missing_tool};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::paths::unwritable;
use crate::model::progress::Progress;
use crate::model::verdict::Verdict;
use crate::run::runner::{Allowance, Job, Runner};
use crate::run::scratch::Scratch;
use crate::run::side_by_side;

const MEMORY_MB: u64 = 1024;

pub struct Test {
    /// Its path under `data`, without an extension.
    pub name: String,
    pub answer: String,
}

pub struct Trial<'a> {
    pub scratch: &'a Scratch,
    /// Where the tests and submissions have been written.
    pub folder: &'a Path,
    pub tests: &'a [Test],
    pub time_limit: Duration,
    pub progress: &'a dyn Progress,
}

impl Trial<'_> {
    /// The table in Markdown, or why there is none.
    pub fn table(&self, submissions: &[Submission], notes: &mut Notes) -> Result<String> {
        let wrong = Vec::from_iter(
            submissions.iter().filter(|submission| submission.verdict != Verdict::Accepted),
        );
        let mut columns = Vec::new();
        for submission in &wrong {
            match self.verdicts(submission)? {
                Ok(verdicts) => columns.push(verdicts),
                Err(reason) => {
                    notes.push(format!(
                        "skipped the table of which test defeats which wrong solution: {reason}"
                    ));
                    return Ok(format!("This table was skipped: {reason}."));
                }
            }
        }
        let line =
            |first: &str, cells: Vec<String>| format!("| {first} | {} |\n", cells.join(" | "));
        let mut table = format!(
            "Each was run on every test, with a limit of {} s. A dot is a pass.\n\n",
            self.time_limit.as_secs_f64()
        );
        table += &line(
            "Test",
            wrong.iter().map(|submission| format!("`{}`", submission.name)).collect(),
        );
        table += &line("---", vec![":-:".into(); wrong.len()]);
        for (index, test) in self.tests.iter().enumerate() {
            let cell = |verdict: Verdict| {
                if verdict == Verdict::Accepted { "·".into() } else { verdict.to_string() }
            };
            table +=
                &line(&test.name, columns.iter().map(|verdicts| cell(verdicts[index])).collect());
        }
        for (submission, _) in wrong
            .iter()
            .zip(&columns)
            .filter(|(submission, verdicts)| !verdicts.contains(&submission.verdict))
        {
            let warning = format!(
                "no test gave {} its expected verdict, {}",
                submission.name, submission.verdict
            );
            table += &format!("\nWarning: {warning}.\n");
            notes.push(warning);
        }
        Ok(table.trim_end().into())
    }

    /// The verdict on each test, or why the submission cannot be run here.
    fn verdicts(&self, submission: &Submission) -> Result<Result<Vec<Verdict>, String>> {
        let (source, scratch) = (self.folder.join(submission.path()), self.scratch);
        if let Some(tool) = missing_tool(&source) {
            return Ok(Err(format!("`{tool}` is not installed")));
        }
        self.progress.stage(format!("running {}", submission.name));
        let order = Order {
            source: &source,
            call: None,
            memory_mb: MEMORY_MB,
            author: languages::Author::User,
            is_trusted: false,
        };
        let Ok(prepared) = languages::prepare(scratch, &order)? else {
            return Ok(Err(format!("the installed compiler does not accept {}", submission.name)));
        };
        let runner = Runner::new(scratch, prepared.program);
        let allowance = Allowance {
            time: self.time_limit,
            memory_bytes: MEMORY_MB << 20,
            output_bytes: 1 << 20,
        };
        let verdict = |test: &Test| {
            let path = self.folder.join(format!("data/{}.in", test.name));
            let input = fs::read(&path).map_err(|error| unwritable(&path, &error))?;
            let run = runner.run(&Job::new(&input, allowance), &|| true)?;
            self.progress.tick();
            Ok(Verdict::of(&run.ok_or(Failure::Interrupted)?, Some(&test.answer)))
        };
        side_by_side::map(self.tests, verdict).into_iter().collect::<Result<_>>().map(Ok)
    }
}
