//! All that a language supplies.

use std::path::{Path, PathBuf};

use super::advice::Advice;
use super::build::{BuildStep, BuiltProgram};
use super::mends::Mend;
use super::text::function::Function;
use super::text::scan::Syntax;
use super::text::source::Source;
use super::toolchain::Toolchain;
use crate::model::failure::Result;
use crate::run::program::Program;
use crate::run::runner::Run;

pub struct Language {
    /// The most usual first.
    pub extensions: &'static [&'static str],
    /// The programs that can compile or run it, the most usual first.
    pub tools: &'static [&'static str],
    pub syntax: Syntax,
    /// Whether it runs from its first line, with no `main`, and leaves types unchecked.
    pub is_script: bool,
    /// Whether an integer is a floating-point number, unless it is declared `bigint`.
    pub rounds_integers: bool,
    /// Patterns of code that reads standard input, as [`Source::has`] takes them.
    pub reading: &'static str,
    /// A program that does nothing. If this cannot be built or started, the machine is at fault.
    pub trivial: &'static str,
    pub functions: fn(&Source) -> Vec<Function>,
    /// For a script, the paths that it may import from this folder. They need not exist. A
    /// compiler finds what it needs by itself.
    pub imports: fn(&Source, &Path) -> Vec<PathBuf>,
    /// Notes the folders and variables that the installed tool needs.
    pub locate: fn(&mut Toolchain, &Source) -> Result<()>,
    pub build: BuildStep<BuiltProgram>,
    pub sanitizers: Option<Sanitizers>,
    /// The first that changes anything is used.
    pub mends: &'static [Mend],
    /// The first that matches is used.
    pub advice: &'static [Advice],
}

/// The means to find undefined behaviour.
pub struct Sanitizers {
    pub build: BuildStep<BuiltProgram>,
    /// What the installed compiler's sanitized builds cannot find.
    pub gap: fn(&Toolchain) -> Option<String>,
    /// The error that ended a run of that build, with the user's line.
    pub finding: fn(&Program, &Run, &Source) -> Option<String>,
    /// The compiler's warning that a variable is read before it is set, with the user's line.
    pub unset_variable: BuildStep<Option<String>>,
}

pub fn no_imports(_: &Source, _: &Path) -> Vec<PathBuf> {
    Vec::new()
}
