//! Opens a package, ours or anyone's. A folder or a `.zip` comes in, and a problem whose tests are
//! given goes out. `settings.rs` reads its limits, `data.rs` finds its tests, and `flags.rs` says how
//! outputs are compared. A package that would be marked wrongly is refused.

mod data;
mod flags;
mod settings;
#[cfg(test)]
mod tests;
mod yaml;

use std::fs::File;
use std::path::Path;

use strum::VariantArray;
use tempfile::TempDir;
use zip::ZipArchive;

use super::contents::Contents;
use crate::model::failure::{Failure, Result};
use crate::model::paths::is_archive;
use crate::model::row_problem::RowProblem;
use crate::problem::disk::{files_under, walk};
use crate::problem::{Problem, ProblemFile, catalog};
use settings::PackageSettings;
use yaml::cannot_mark;

pub struct Package {
    pub problem: Problem,
    /// Holds the tests of an archive for as long as they are needed.
    _unpacked: Option<TempDir>,
}

impl Package {
    /// `None` if the path is neither an archive nor a package's folder.
    pub fn open(path: &Path) -> Result<Option<Self>> {
        let name = path.display().to_string();
        if is_archive(path) && path.is_file() {
            return Self::unpack(&name, path).map(Some).map_err(|failure| failure.in_file(&name));
        }
        let problem = is_package(path).then(|| read(&name, path)).transpose()?;
        Ok(problem.map(|problem| Self { problem, _unpacked: None }))
    }

    fn unpack(name: &str, path: &Path) -> Result<Self> {
        let unpack = || {
            let unpacked = tempfile::Builder::new().prefix("regrade-").tempdir()?;
            ZipArchive::new(File::open(path)?)?.extract(&unpacked)?;
            zip::result::ZipResult::Ok(unpacked)
        };
        let unpacked = unpack().map_err(|error| {
            Failure::new(
                format!("cannot unpack: {error}"),
                "unpack it yourself, and name the folder",
            )
        })?;
        // People zip the folder as often as its contents.
        let entries = walk(unpacked.path(), false)?;
        let inner = entries.iter().filter(|entry| entry.depth() == 1).map(|entry| entry.path());
        let folder = [unpacked.path()].into_iter().chain(inner).find(|folder| is_package(folder));
        let folder = folder.ok_or_else(|| {
            Failure::new(
                "this archive has no problem.yaml, so it is not a package",
                "if it holds solutions, unpack it and name the folder after the problem",
            )
        })?;
        Ok(Self { problem: read(name, folder)?, _unpacked: Some(unpacked) })
    }
}

/// Whether it is named as the file that makes its folder a package.
pub fn is_settings(path: &Path) -> bool {
    [settings::YAML, settings::INI].iter().any(|name| path.ends_with(name))
}

fn is_package(folder: &Path) -> bool {
    [settings::YAML, settings::INI].iter().any(|name| folder.join(name).is_file())
}

pub fn read(name: &str, folder: &Path) -> Result<Problem> {
    let settings = PackageSettings::read(folder)?;
    settings.check_kind()?;
    for (part, cause) in [
        ("output_validator", "has an output validator of its own"),
        ("output_validators", "has an output validator of its own"),
        ("include", "adds files to each submission"),
    ] {
        let part = folder.join(part);
        if part.is_dir() && !files_under(&part)?.is_empty() {
            return Err(cannot_mark(cause, &part));
        }
    }
    let (tests, flags) = data::find(folder)?;
    // One of ours has a known layout and solver, so a failure can be drawn.
    let mut ours = RowProblem::VARIANTS.iter().filter_map(|&problem| Contents::of(problem));
    let ours = ours.find(|contents| settings.is_ours(contents.title));
    let ours = ours.and_then(|contents| catalog::file(contents.problem.into())).unwrap_or_default();
    let file = ProblemFile {
        input: ours.input,
        constraints: ours.constraints,
        solver: ours.solver,
        program: true,
        time_limit: settings.time_limit()?,
        memory_limit: settings.memory_mb()?,
        ..flags::comparison(&[settings.validator_flags(), &flags].concat(), folder)?
    };
    Problem::of_package(name, file, tests)
}
