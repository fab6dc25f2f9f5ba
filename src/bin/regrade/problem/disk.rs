//! Reads the files that a user names: problems, tests and folders of submissions.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;
use walkdir::{DirEntry, WalkDir};

use crate::model::decode::decode;
use crate::model::failure::{Failure, Result};

pub fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| unreadable(path, &error))
}

/// Settings, whose meaning is in ASCII. A wrong guess at the encoding can only spoil a name.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path)?).text.into_owned())
}

/// A test or its answer, byte for byte, unless a byte-order mark says that an editor saved it as text.
pub fn read_data(path: &Path) -> Result<Vec<u8>> {
    let bytes = read(path)?;
    Ok(if Encoding::for_bom(&bytes).is_some() {
        decode(&bytes).text.as_bytes().into()
    } else {
        bytes
    })
}

/// The files in and under a folder, by name. Hidden ones and linked folders are left out.
pub fn files_under(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = walk(folder, false)?.into_iter().map(DirEntry::into_path);
    Ok(entries.filter(|path| !path.is_dir()).collect())
}

/// All that is in and under a folder, by name, but for what editors and systems leave there.
pub fn walk(folder: &Path, follows_links: bool) -> Result<Vec<DirEntry>> {
    let is_wanted = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0
            || !(name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&&*name))
    };
    let entries = WalkDir::new(folder).follow_links(follows_links);
    let entries = entries.sort_by(|one, other| one.file_name().cmp(other.file_name()));
    let entries = entries.into_iter().filter_entry(is_wanted).skip(1);
    entries.collect::<Result<_, _>>().map_err(|error| unreadable(folder, &error))
}

pub fn unreadable(path: &Path, error: &dyn Display) -> Failure {
    Failure::new(format!("cannot read this: {error}"), "check the path and its permissions")
        .in_file(&path.display().to_string())
}
