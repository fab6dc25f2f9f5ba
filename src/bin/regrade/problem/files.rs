//! The files that a user names: problems, tests and submissions.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::model::failure::{Failure, Result};

/// A whole text file, in UTF-8 or with a byte-order mark.
pub fn read_text(path: &Path) -> Result<String> {
    let bytes = fs::read(path).map_err(|error| unreadable(path, &error))?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// The files in and under a folder, by name. Hidden ones and linked folders are left out.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut found = Vec::new();
    for entry in entries.map_err(|error| unreadable(folder, &error))? {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || matches!(&*name, "__MACOSX" | "__pycache__") {
            continue;
        }
        match entry.file_type() {
            Ok(kind) if kind.is_dir() => found.extend(files_under(&entry.path())?),
            _ => found.push(entry.path()),
        }
    }
    found.sort();
    Ok(found)
}

pub fn unreadable(path: &Path, error: &io::Error) -> Failure {
    Failure::new(format!("cannot read this: {error}"), "check the path and its permissions")
        .in_file(&path.display().to_string())
}
