//! Tests that somebody wrote: a problem's samples, the user's `--tests`, and a package's data.

use std::path::{Path, PathBuf};

use super::disk::files_under;
use crate::description::input::Input;
use crate::model::failure::{Failure, Result};
use crate::model::paths;

/// A legal input, perhaps with its answer.
pub struct Example {
    pub input: Input,
    pub answer: Option<Vec<u8>>,
    /// It was written as LeetCode shows it, so its answer is a typed value.
    pub is_typed: bool,
}

/// A test that stays on disk until it is run.
pub struct TestFiles {
    /// For a package, its path under `data`, without an extension: `secret/03-tiny`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

impl TestFiles {
    /// The file itself, or the `.in` files in and under the folder, by name.
    pub fn at(path: &Path) -> Result<Vec<Self>> {
        if !path.is_dir() {
            return Ok(vec![Self::of_input(path.to_owned())]);
        }
        let mut inputs = files_under(path)?;
        inputs.retain(|path| paths::extension(path) == "in");
        if inputs.is_empty() {
            let help = "name each test NAME.in, and its answer NAME.ans";
            let failure = Failure::new("this folder holds no .in file", help);
            return Err(failure.in_file(&path.display().to_string()));
        }
        Ok(inputs.into_iter().map(Self::of_input).collect())
    }

    fn of_input(input: PathBuf) -> Self {
        let answers = ["ans", "out", "ANS", "OUT"].map(|ending| input.with_extension(ending));
        let answer = answers.into_iter().find(|answer| answer.is_file() && *answer != input);
        Self { name: input.display().to_string(), input, answer }
    }
}

/// An answer as a program would print it, whichever line ends its author's editor left.
pub fn as_printed(answer: &[u8]) -> Vec<u8> {
    let lines = answer.strip_suffix(b"\n").unwrap_or(answer).split(|&byte| byte == b'\n');
    let lines = lines.map(|line| line.strip_suffix(b"\r").unwrap_or(line));
    lines.flat_map(|line| [line, b"\n"]).flatten().copied().collect()
}
