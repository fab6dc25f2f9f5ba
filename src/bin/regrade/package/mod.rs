//! Problem packages for Kattis and DOMjudge: writing ours, and opening anyone's.

mod bounds;
mod cases;
mod catalogue;
mod set;
mod staging;
mod statement;
mod strength;
mod texts;
mod traps;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use crate::model::failure::{Failure, Notes, Result};
use crate::model::progress::Progress;
use crate::model::row_problem::RowProblem;
use crate::run::scratch::Scratch;
use crate::show::contest;
use bounds::Bounds;
use cases::Case;
pub use catalogue::Entry;
pub use set::{Set, SetTest, is_settings, open};
use staging::Staging;
pub use staging::is_archive;
use statement::{Sample, Statement};
use strength::{Test, Trial};
pub use texts::Format;
use texts::Texts;

pub struct Request<'a> {
    pub problem: RowProblem,
    /// A folder, or a `.zip`.
    pub target: &'a Path,
    pub format: Format,
    pub seed: u64,
    pub max_n: Option<usize>,
    pub values: Option<RangeInclusive<i64>>,
    pub time_limit: Option<Duration>,
}

pub struct Written {
    pub tests: usize,
    pub solutions: usize,
    pub notes: Notes,
}

pub fn write(request: &Request<'_>, progress: &dyn Progress) -> Result<Written> {
    let &Request { problem, target, format, seed, .. } = request;
    let entry = Entry::of(problem).ok_or_else(|| {
        Failure::new(format!("{problem} has no package"), "choose another problem")
    })?;
    let bounds = bounds_of(request, &entry)?;
    let time_limit = request.time_limit.unwrap_or(Duration::from_secs(entry.default_seconds));
    let seconds = time_limit.as_secs_f64();
    let (scratch, mut notes) = (Scratch::new()?, Notes::new());
    let mut staging = Staging::new(target)?;

    let (tests, samples) = write_tests(&mut staging, problem, cases::cases(&entry, bounds, seed))?;
    let submissions = entry.submissions(bounds, seconds);
    for submission in &submissions {
        staging.write(&submission.path(), &submission.source)?;
    }
    let folder = &staging.folder();
    let strength = Trial { scratch: &scratch, folder, tests: &tests, time_limit, progress }
        .table(&submissions, &mut notes)?;
    for (name, text) in (Texts { entry: &entry, format, seed, bounds, seconds }).files(strength) {
        staging.write(name, &text)?;
    }
    if is_archive(target) {
        let page = Statement { entry: &entry, bounds }.html(seconds, &samples);
        staging.write("problem.html", &page)?;
        progress.stage("packing the archive".into());
    }
    staging.finish()?;
    notes.extend(complaint_about_name(target));
    Ok(Written { tests: tests.len(), solutions: submissions.len(), notes })
}

fn bounds_of(request: &Request<'_>, entry: &Entry) -> Result<Bounds> {
    let limits = entry.problem.limits();
    let values = request.values.clone().unwrap_or(limits.heights);
    if *values.start() < 0 && !entry.has_depths {
        return Err(Failure::new(
            format!("in {}'s statement a column cannot be lower than 0", entry.problem),
            "start --values at 0 or above",
        ));
    }
    Bounds::new(request.max_n.unwrap_or(*limits.n.end()), values)
}

fn write_tests(
    staging: &mut Staging,
    problem: RowProblem,
    cases: impl Iterator<Item = Case>,
) -> Result<(Vec<Test>, Vec<Sample>)> {
    let (mut tests, mut samples) = (Vec::new(), Vec::new());
    for Case { name, heights } in cases {
        let answer = format!("{}\n", problem.answer(&heights)?);
        staging.write_with(&format!("data/{name}.in"), |out| contest::write_row(out, &heights))?;
        staging.write(&format!("data/{name}.ans"), &answer)?;
        if name.starts_with("sample/") {
            let input = String::from_utf8_lossy(&contest::bytes(&heights)).into_owned();
            samples.push(Sample { input, answer: answer.clone() });
        }
        tests.push(Test { name, answer });
    }
    Ok((tests, samples))
}

fn complaint_about_name(target: &Path) -> Option<String> {
    let real = target.canonicalize().ok()?;
    let (name, whose) = if is_archive(target) {
        (real.file_stem()?, "archive")
    } else {
        (real.file_name()?, "folder")
    };
    let is_allowed = |byte: &u8| byte.is_ascii_lowercase() || byte.is_ascii_digit();
    (!name.as_encoded_bytes().iter().all(is_allowed)).then(|| {
        format!("judges take the problem's id from the {whose}'s name, and allow only a–z and 0–9; rename it")
    })
}
