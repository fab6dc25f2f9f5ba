//! `regrade judge` with a folder or several files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::bar::Bar;
use super::console;
use crate::judge::Submission;
use crate::judge::report::table::{self, Mark};
use crate::judge::report::{Report, json};
use crate::languages;
use crate::model::failure::{Failure, Result};
use crate::model::text::{counted, shorten};
use crate::model::verdict::Verdict;
use crate::problem::ProblemFile;
use crate::problem::files::files_under;
use crate::run::sys;

/// The files themselves, and the source files in the folders but for the problem's own programs.
pub fn gather(paths: &[PathBuf], problem: &ProblemFile) -> Result<Vec<Submission>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            found.push(path.clone());
            continue;
        }
        let is_own = |file: &PathBuf| problem.paths().any(|own| sys::is_same_file(own, file));
        let files = files_under(path)?.into_iter().filter(|file| !is_own(file));
        let (sources, rest): (Vec<_>, Vec<_>) = files.partition(|file| languages::is_source(file));
        if sources.is_empty() {
            let failure = Failure::new(
                "this folder holds no source file in a known language",
                "unpack any archives, or name the files",
            );
            return Err(failure.in_file(&path.display().to_string()));
        }
        found.extend(sources);
        others.extend(rest);
    }
    if !others.is_empty() {
        let names = Vec::from_iter(others.iter().map(|path| path.display().to_string())).join(", ");
        console::note(format_args!(
            "left out {} in no known language: {}",
            counted(others.len(), "file"),
            shorten(&names, 400)
        ));
    }
    Ok(found.into_iter().map(Submission::File).collect())
}

pub fn name(submission: &Submission) -> String {
    submission.source().unwrap_or(Path::new("the command")).display().to_string()
}

/// A submission that cannot be judged gets the reason as its mark.
pub fn mark(
    submissions: &[Submission],
    judge: &dyn Fn(&Submission) -> Result<Report>,
    bar: &Bar,
) -> Result<Vec<Mark>> {
    let mark = |submission| {
        let file = name(submission);
        bar.next_file(&file);
        match judge(submission) {
            Ok(report) => Ok(Mark { file, report: Ok(report) }),
            Err(Failure::Refused(refusal)) => {
                // A quoted message ends with what went wrong.
                let mut lines = refusal.cause.trim_end().lines().map(str::trim);
                let cause =
                    Vec::from_iter(lines.next().into_iter().chain(lines.next_back())).join(": ");
                Ok(Mark { file, report: Err(format!("{cause}; {}", refusal.help)) })
            }
            Err(failure) => Err(failure),
        }
    };
    submissions.iter().map(mark).collect()
}

pub fn show(problem: &str, marks: &[Mark], as_json: bool) -> Result<()> {
    if as_json {
        return console::stream(|out| {
            marks.iter().try_for_each(|mark| json::write_mark(problem, mark, out))
        });
    }
    console::print(table::text(marks, console::width()))?;
    // What was left unchecked matters to those who passed.
    let passes = marks
        .iter()
        .filter_map(|mark| mark.report.as_ref().ok())
        .filter(|report| report.verdict() == Verdict::Accepted);
    let notes = BTreeSet::from_iter(passes.flat_map(|report| &report.notes));
    notes.iter().take(8).for_each(console::note);
    Ok(())
}
