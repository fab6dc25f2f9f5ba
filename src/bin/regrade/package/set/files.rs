//! Reads a package's folders and its small files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use yaml_rust2::{Yaml, YamlLoader};

use crate::model::failure::{Failure, Result};
use crate::problem::files::{read_text, unreadable};

pub fn refusal(cause: impl Into<String>, help: &str, path: &Path) -> Failure {
    Failure::new(cause, help).in_file(&path.display().to_string())
}

/// For a package whose verdicts do not follow from comparing output with its answers.
pub fn cannot_mark(what_it_does: &str, path: &Path) -> Failure {
    refusal(
        format!("this package {what_it_does}, so regrade would mark it wrongly"),
        "use its own judge, or `verifyproblem` from problemtools",
        path,
    )
}

/// In order of name, without hidden files.
pub fn children(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| unreadable(folder, &error))?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut paths = Vec::from_iter(entries.iter().map(fs::DirEntry::path));
    paths.sort();
    Ok(paths)
}

/// Empty if there is no such file.
pub fn text(path: &Path) -> Result<String> {
    if matches!(path.try_exists(), Ok(false)) { Ok(String::new()) } else { read_text(path) }
}

/// A file of keys and values. It has none if it is missing.
pub fn yaml(path: &Path) -> Result<Yaml> {
    let help = "write each setting as `key: value`";
    let documents = YamlLoader::load_from_str(&text(path)?)
        .map_err(|error| refusal(format!("this is not YAML: {error}"), help, path))?;
    match documents.into_iter().next() {
        None | Some(Yaml::Null | Yaml::BadValue) => Ok(Yaml::Null),
        Some(settings @ Yaml::Hash(_)) => Ok(settings),
        Some(_) => Err(refusal("this file holds no settings", help, path)),
    }
}

/// A single value as text.
pub fn scalar(value: &Yaml) -> Option<String> {
    match value {
        Yaml::String(text) | Yaml::Real(text) => Some(text.clone()),
        Yaml::Integer(number) => Some(number.to_string()),
        _ => None,
    }
}

/// The words of a value. One format writes them in a string, and the other in a list.
pub fn words(value: &Yaml) -> Vec<String> {
    match value {
        Yaml::Array(items) => items.iter().flat_map(words).collect(),
        _ => scalar(value).unwrap_or_default().split_whitespace().map(String::from).collect(),
    }
}
