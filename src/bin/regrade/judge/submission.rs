//! What is judged, and on what terms.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::player::Naming;
use super::tester::Limits;
use crate::languages::{self, Call, CompileError, Entry, Order, Prepared};
use crate::model::failure::Result;
use crate::problem::{self as catalog, ProblemFile};
use crate::run::program::{Pace, Program};
use crate::run::scratch::Scratch;

pub enum Submission {
    File(PathBuf),
    Command(Vec<OsString>),
}

/// The flags that are about the judging, and not the problem.
pub struct Options {
    pub function: Option<String>,
    pub time_limit: Option<Duration>,
    pub memory_mb: Option<u64>,
    pub seed: u64,
    pub sanitizes: bool,
    /// Every submission gets the same tests, whatever its language.
    pub is_class: bool,
}

impl Submission {
    pub fn source(&self) -> Option<&Path> {
        if let Self::File(path) = self { Some(path) } else { None }
    }

    pub fn entry(&self, options: &Options, file: &ProblemFile) -> Result<Entry> {
        let (given, own) = (options.function.as_deref(), file.function.as_deref());
        let naming = Naming { given, own, usual: &catalog::usual_functions(file) };
        self.source().map_or(Ok(Entry::Program), |path| naming.entry(path))
    }

    pub fn prepare(
        &self,
        scratch: &Scratch,
        call: Option<Call>,
        memory_mb: u64,
    ) -> Result<Result<Prepared, CompileError>> {
        match self {
            Self::File(source) => languages::prepare(
                scratch,
                &Order {
                    source,
                    call,
                    memory_mb,
                    author: languages::Author::User,
                    is_trusted: false,
                },
            ),
            Self::Command(words) => {
                Ok(Ok(Prepared { program: Program::of_command(words.clone()), notes: Vec::new() }))
            }
        }
    }
}

impl Options {
    pub const DEFAULT_MB: u64 = 1024;
    /// What a runtime may use for itself, beyond a real judge's limit.
    const RUNTIME_MB: u64 = 256;

    /// The memory that a runtime is told it may use.
    pub fn heap_mb(&self, file: &ProblemFile) -> u64 {
        self.memory_mb.or(file.memory_limit).unwrap_or(Self::DEFAULT_MB)
    }

    /// A limit that the user gave stands as it is. A real judge's is eased for slower languages,
    /// which such judges offer with more time, or in a faster form than is installed here.
    pub fn limits(&self, file: &ProblemFile, pace: Pace) -> Limits {
        let is_eased = file.has_judges_limits && pace != Pace::Native;
        let stated = file.time_limit.map(|time| if is_eased { time * 3 } else { time });
        let has_room = is_eased && self.memory_mb.is_none() && file.memory_limit.is_some();
        Limits {
            time: self.time_limit.or(stated).unwrap_or(pace.default_time_limit()),
            memory_mb: self.heap_mb(file) + if has_room { Self::RUNTIME_MB } else { 0 },
        }
    }
}
