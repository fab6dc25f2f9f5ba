//! One submission's mark.

use std::io::{self, Write};

use crate::judge::Submission;
use crate::judge::report::{Report, json};
use crate::model::failure::{Failure, Result};
use crate::model::verdict::Verdict;
use crate::show::json::FORMAT;

pub struct Mark {
    pub file: String,
    /// Or why it could not be judged.
    pub report: Result<Report, String>,
}

impl Mark {
    /// A submission that cannot be judged gets the reason as its mark, and does not stop the rest.
    pub fn new(submission: &Submission, judged: Result<Report>) -> Result<Self> {
        let report = match judged {
            Err(failure @ Failure::Refused(_)) => Err(failure.in_brief()),
            judged => Ok(judged?),
        };
        Ok(Self { file: submission.name(), report })
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.report.as_ref().ok().map(Report::verdict)
    }

    pub fn write_json(&self, problem: &str, out: &mut dyn Write) -> io::Result<()> {
        #[derive(serde::Serialize)]
        struct Unjudged<'a> {
            format: u32,
            problem: &'a str,
            file: &'a str,
            verdict: (),
            error: &'a str,
        }
        match &self.report {
            Ok(report) => json::write(report, Some(&self.file), out),
            Err(error) => {
                let object =
                    Unjudged { format: FORMAT, problem, file: &self.file, verdict: (), error };
                writeln!(out, "{}", serde_json::to_string(&object)?)
            }
        }
    }
}
