//! Reads a package's small files of settings, and words the refusals.

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_norway::Value;

use crate::model::failure::{Failure, Result};
use crate::problem::disk::read_text;

/// The words of a value. One format writes them in a string, and the other in a list.
#[derive(Default, Deserialize)]
#[serde(from = "Value")]
pub struct FlagWords(pub Vec<String>);

impl From<Value> for FlagWords {
    fn from(value: Value) -> Self {
        Self(match value {
            Value::Sequence(items) => {
                items.into_iter().flat_map(|item| Self::from(item).0).collect()
            }
            Value::String(text) => text.split_whitespace().map(String::from).collect(),
            Value::Number(number) => vec![number.to_string()],
            _ => Vec::new(),
        })
    }
}

/// A file that is missing or empty has the defaults.
pub fn read<T: DeserializeOwned + Default>(path: &Path) -> Result<T> {
    let settings: Option<T> = serde_norway::from_str(&text(path)?).map_err(|error| {
        let cause = format!("this is not YAML that holds settings: {error}");
        refusal(cause, "write each setting as `key: value`", path)
    })?;
    Ok(settings.unwrap_or_default())
}

/// Empty if there is no such file.
pub fn text(path: &Path) -> Result<String> {
    if matches!(path.try_exists(), Ok(false)) { Ok(String::new()) } else { read_text(path) }
}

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
