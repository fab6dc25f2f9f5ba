//! One build in progress: its folder, and the running of its tools.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::binding::Binding;
use super::text::source::Source;
use crate::languages::hosts::Runtime;
use crate::model::failure::{Failure, Result};
use crate::run::program::{Pace, Program};
use crate::run::runner::{self, Allowance, Run};
use crate::run::scratch::{Scratch, unusable};

macro_rules! words {
    ($($word:expr),* $(,)?) => {
        Vec::from([$(std::ffi::OsString::from(AsRef::<std::ffi::OsStr>::as_ref(&$word))),*])
    };
}
pub(super) use words;

/// A program, or the compiler's complaint.
pub type Built = Result<Result<Program, String>>;

pub struct Build<'a> {
    pub scratch: &'a Scratch,
    pub tool: PathBuf,
    pub source: &'a Source,
    /// The source's absolute path.
    pub path: PathBuf,
    /// A file that holds the source's text, if the user's does not hold it as UTF-8 or it was mended.
    pub copy: Option<PathBuf>,
    pub folder: PathBuf,
    /// `None` for a whole program.
    pub call: Option<Binding>,
    /// For runtimes that must be told their limit.
    pub memory_mb: u64,
}

impl Build<'_> {
    pub fn executable(&self) -> PathBuf {
        self.folder.join(format!("solution{}", std::env::consts::EXE_SUFFIX))
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.folder.join(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.folder)).map_err(unusable)?;
        fs::write(&path, content).map_err(unusable).map(|()| path)
    }

    /// The absolute path of the text that is built.
    pub fn file(&self) -> &Path {
        self.copy.as_ref().unwrap_or(&self.path)
    }

    /// The same for a compiler: as the user spelled it, unless that would look like a flag.
    pub fn argument(&self) -> &Path {
        let shown = &self.source.shown;
        let is_unusable = self.copy.is_some() || shown.to_string_lossy().starts_with(['-', '@']);
        if is_unusable { self.file() } else { shown }
    }

    /// Runs a tool where we were run. If it fails, this gives its complaint.
    pub fn run(&self, words: Vec<OsString>) -> Result<Result<Run, String>> {
        self.run_tool(&Program::of_command(words))
    }

    pub fn run_tool(&self, tool: &Program) -> Result<Result<Run, String>> {
        let allowance = Allowance {
            time: Duration::from_secs(120),
            memory_bytes: 4 << 30,
            output_bytes: 1 << 20,
        };
        let run = runner::run(self.scratch, tool, &[], allowance, &|| true)?;
        Ok(match run.ok_or(Failure::Interrupted)? {
            run if run.excess.is_some() => Err("the compiler ran out of time or memory".into()),
            run if run.status.success() => Ok(run),
            run => Err(self.as_shown(&run.stderr_start, self.file())),
        })
    }

    /// The message, with the user's own name for the file in place of `path`.
    pub fn as_shown(&self, message: &str, path: &Path) -> String {
        message.replace(&*path.to_string_lossy(), &self.source.shown.to_string_lossy())
    }
}

/// Of the complaints under several standards, the one with the fewest errors is nearest the mark.
pub fn mildest(complaints: Vec<String>) -> String {
    complaints.into_iter().min_by_key(|one| one.matches("error").count()).unwrap_or_default()
}

/// A program that runs in a folder of its own.
pub fn program(words: Vec<OsString>, pace: Pace, runtime: Runtime) -> Program {
    let environment = vec![("ONLINE_JUDGE".into(), "true".into())];
    let is_sanitized = matches!(runtime, Runtime::Sanitized);
    let host = (!matches!(runtime, Runtime::Unknown)).then(|| -> crate::run::program::HostMaker {
        std::sync::Arc::new(move |scratch, program| {
            super::hosts::host_for(scratch, program, &runtime)
        })
    });
    let policy = crate::run::program::Policy::Confined(crate::run::program::Access {
        readable: Vec::new(),
        writable: vec!["/".into()],
    });
    Program { words, environment, policy, pace, is_sanitized, host }
}

pub fn find_tool(names: &[&str]) -> Result<PathBuf> {
    let locate = |name| std::path::absolute(which::which(name).ok()?).ok();
    names.iter().find_map(locate).ok_or_else(|| {
        let help = format!(
            "install {}, or give your own command: regrade judge PROBLEM -- COMMAND...",
            names.join(" or ")
        );
        Failure::new(format!("`{}` is not installed, or not on the PATH", names[0]), help)
    })
}
