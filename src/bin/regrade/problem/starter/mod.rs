//! Starters: programs that already read a problem's input, for someone to finish as a brute force or
//! a checker. A description comes in, and source text goes out.
//!
//! Read `lines.rs` first: it cuts a layout into the lines that `python.rs` and `cpp.rs` each spell
//! out. A function's problem needs no reading, and `function.rs` writes its signature.

mod cpp;
mod function;
mod lines;
mod python;

use std::path::Path;

use super::examples::has_named_arguments;
use super::file::ProblemFile;
use crate::description::Description;
use crate::model::failure::{Failure, Result};
use crate::model::paths;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starter {
    PythonSolution,
    CppSolution,
    PythonChecker,
}

impl Starter {
    /// By the name that its file is to have.
    pub fn named(path: &Path) -> Result<Self> {
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        match (&*paths::extension(path), stem.contains("check")) {
            ("py", false) => Ok(Self::PythonSolution),
            ("py", true) => Ok(Self::PythonChecker),
            ("cpp" | "cc" | "cxx", false) => Ok(Self::CppSolution),
            _ => {
                let help = "name it like brute.py, brute.cpp or checker.py";
                let failure = Failure::new("there is no starter of this kind", help);
                Err(failure.in_file(&path.display().to_string()))
            }
        }
    }

    /// Unless the file says which it wants, only a function's layout has lengths that are not printed.
    pub fn source(self, file: &ProblemFile, description: &Description) -> String {
        let has_arguments = file.sample.iter().any(|sample| has_named_arguments(&sample.input));
        let has_lists = description.name_ids().any(|name| description.is_hidden(name));
        let is_function = !file.program && (file.function.is_some() || has_arguments || has_lists);
        match self {
            Self::PythonChecker => python::checker(description, is_function),
            Self::PythonSolution if is_function => function::in_python(file, description),
            Self::CppSolution if is_function => function::in_cpp(file, description),
            Self::PythonSolution => python::program(description),
            Self::CppSolution => cpp::program(description),
        }
    }
}
