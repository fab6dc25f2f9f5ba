//! Writes one of our problems as a package. A request comes in, and a whole folder or archive goes
//! out, or nothing. `data.rs` chooses the tests, `strength.rs` has the judge try the wrong solutions
//! on them, and `texts.rs` fills in the other files.

mod data;
mod staging;
mod statement;
mod strength;
mod texts;

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use super::bounds::PackageBounds;
use super::contents::Contents;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::paths::is_archive;
use crate::model::progress::Progress;
use crate::model::row_problem::RowProblem;
use crate::model::verdict::Verdict;
use crate::problem::{Problem, ProblemFile};
use crate::run::scratch::Scratch;
use staging::Staging;
use statement::StatementWriter;
use strength::Strength;
pub use texts::FormatVersion;
use texts::PackageTexts;

pub struct PackageRequest<'a> {
    pub problem: RowProblem,
    /// A folder, or a `.zip`.
    pub target: &'a Path,
    pub format: FormatVersion,
    pub seed: u64,
    pub max_n: Option<usize>,
    pub values: Option<RangeInclusive<i64>>,
    pub time_limit: Option<Duration>,
}

pub struct WrittenPackage {
    pub tests: usize,
    pub solutions: usize,
    pub notes: Notes,
}

pub fn write(request: &PackageRequest<'_>, progress: &dyn Progress) -> Result<WrittenPackage> {
    let &PackageRequest { problem, target, format, seed, .. } = request;
    let contents = Contents::of(problem).ok_or_else(|| {
        Failure::new(format!("{problem} has no package"), "choose another problem")
    })?;
    let bounds = bounds_of(request, &contents)?;
    let time_limit = request.time_limit.unwrap_or(Duration::from_secs(contents.default_seconds));
    let seconds = time_limit.as_secs_f64();
    // From here on Ctrl-C unwinds, so that the half-written package is removed.
    let (scratch, mut notes) = (Scratch::new()?, Notes::new());
    let mut staging = Staging::new(target)?;

    progress.stage("writing the tests".into());
    let (n, values) = (Some(1..=bounds.max_n), Some(bounds.low..=bounds.high));
    let file = ProblemFile { n, values, solver: Some(problem), ..ProblemFile::default() };
    let described = Problem::new(problem.into(), file, None)?;
    let (tests, samples) = data::write(&mut staging, (problem, &described), bounds, seed)?;
    let texts = PackageTexts { contents: &contents, format, seed, bounds, seconds };
    for (name, text) in texts.files() {
        staging.write(name, text)?;
    }

    let all = contents.solutions(bounds, seconds).into_iter();
    let (mut solutions, wrong): (Vec<_>, _) = all.partition(|one| one.verdict == Verdict::Accepted);
    let strength = strength::measure(&scratch, &staging.folder(), &wrong, progress)?;
    let Strength { defeated, table } = strength.unwrap_or_else(|reason| {
        notes.push(format!(
            "skipped the table of which test defeats which wrong solution: {reason}"
        ));
        // Other limits than the contest's may hide a bug, and nothing here can tell which.
        let has_usual_limits = request.max_n.is_none() && request.values.is_none();
        notes.extend((!has_usual_limits).then(|| {
            "left out the wrong solutions, since they could not be tried within these limits".into()
        }));
        let defeated = if has_usual_limits { wrong } else { Vec::new() };
        Strength { defeated, table: format!("This table was skipped: {reason}.") }
    });
    solutions.extend(defeated);
    for solution in &solutions {
        staging.write(&solution.path(), &solution.source)?;
    }
    staging.write("README.md", texts.readme(table))?;
    if is_archive(target) {
        let page = StatementWriter { contents: &contents, bounds }.html(seconds, &samples);
        staging.write("problem.html", &page)?;
        progress.stage("packing the archive".into());
    }
    staging.finish()?;
    notes.extend(complaint_about_name(target));
    Ok(WrittenPackage { tests, solutions: solutions.len(), notes })
}

fn bounds_of(request: &PackageRequest<'_>, contents: &Contents) -> Result<PackageBounds> {
    let limits = contents.problem.limits();
    let values = request.values.clone().unwrap_or(limits.heights);
    if *values.start() < 0 && !contents.has_depths {
        return Err(Failure::new(
            format!("in {}'s statement a column cannot be lower than 0", contents.problem),
            "start --values at 0 or above",
        ));
    }
    PackageBounds::new(request.max_n.unwrap_or(*limits.n.end()), values)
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
