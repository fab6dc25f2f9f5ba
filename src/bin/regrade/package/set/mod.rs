//! Opens a package that was set, ours or anyone's, to mark solutions against it.

mod comparison;
mod data;
mod files;
mod settings;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::Path;
use std::time::Duration;

use tempfile::TempDir;
use zip::ZipArchive;

use super::catalogue::Entry;
use super::staging::is_archive;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::row_problem::RowProblem;
use comparison::Comparison;
pub use data::SetTest;
use files::{cannot_mark, children};
use settings::Settings;
use strum::VariantArray;

pub struct Set {
    /// Samples first, then the secret tests, in the order that judges run them. Never empty.
    pub tests: Vec<SetTest>,
    pub time_limit: Option<Duration>,
    pub memory_mb: Option<u64>,
    /// A number passes if its absolute or its relative error is within this.
    pub tolerance: Option<f64>,
    pub is_case_sensitive: bool,
    /// The problem, if the package is one of ours.
    pub problem: Option<RowProblem>,
    pub notes: Notes,
    /// Holds the tests of an archive for as long as they are needed.
    _unpacked: Option<TempDir>,
}

/// Opens a folder or a `.zip`. `None` if it is neither an archive nor a package.
pub fn open(path: &Path) -> Result<Option<Set>> {
    if is_archive(path) && path.is_file() {
        return open_archive(path)
            .map(Some)
            .map_err(|failure| failure.in_file(&path.display().to_string()));
    }
    if !is_package(path) {
        return Ok(None);
    }
    read(path).map(Some)
}

/// Whether it is named as the file that makes its folder a package.
pub fn is_settings(path: &Path) -> bool {
    [settings::YAML, settings::INI].iter().any(|name| path.ends_with(name))
}

fn is_package(folder: &Path) -> bool {
    [settings::YAML, settings::INI].iter().any(|name| folder.join(name).is_file())
}

fn open_archive(path: &Path) -> Result<Set> {
    let unpack = || {
        let unpacked = tempfile::Builder::new().prefix("regrade-").tempdir()?;
        ZipArchive::new(File::open(path)?)?.extract(&unpacked)?;
        zip::result::ZipResult::Ok(unpacked)
    };
    let unpacked = unpack().map_err(|error| {
        Failure::new(format!("cannot unpack: {error}"), "unpack it yourself, and name the folder")
    })?;
    // People zip the folder as often as its contents.
    let folders = [vec![unpacked.path().to_owned()], children(unpacked.path())?].concat();
    let folder = folders.iter().find(|folder| is_package(folder)).ok_or_else(|| {
        Failure::new(
            "this archive has no problem.yaml, so it is not a package",
            "if it holds solutions, unpack it and name the folder after the problem",
        )
    })?;
    let set = read(folder)?;
    Ok(Set { _unpacked: Some(unpacked), ..set })
}

fn read(folder: &Path) -> Result<Set> {
    let settings = Settings::read(folder)?;
    settings.check_kind()?;
    for (part, cause) in [
        ("output_validator", "has an output validator of its own"),
        ("output_validators", "has an output validator of its own"),
        ("include", "adds files to each submission"),
    ] {
        let part = folder.join(part);
        if part.is_dir() && !children(&part)?.is_empty() {
            return Err(cannot_mark(cause, &part));
        }
    }
    let (tests, flags) = data::find(folder)?;
    let comparison = Comparison::of(&[settings.validator_flags(), flags].concat(), folder)?;
    let title = settings.title().filter(|_| settings.is_from_regrade());
    let mut entries = RowProblem::VARIANTS.iter().filter_map(|&problem| Entry::of(problem));
    let ours = entries.find(|entry| title.as_deref() == Some(entry.title));
    Ok(Set {
        tests,
        time_limit: settings.time_limit()?,
        memory_mb: settings.memory_mb()?,
        tolerance: comparison.tolerance(),
        is_case_sensitive: comparison.is_case_sensitive,
        problem: ours.map(|entry| entry.problem),
        notes: Vec::from_iter(comparison.caveat()),
        _unpacked: None,
    })
}
