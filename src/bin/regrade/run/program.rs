//! Something that is ready to run.

use std::ffi::OsString;
use std::fs;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

pub use super::policy::{Access, Policy};
use super::scratch::Scratch;

#[derive(Clone)]
pub struct Program {
    /// The command that starts it in a fresh process.
    pub words: Vec<OsString>,
    /// Added to the variables that the policy gives it. The last value of a name counts.
    pub environment: Vec<(OsString, OsString)>,
    pub policy: Policy,
    pub speed: RuntimeSpeed,
    /// Under a sanitizer, time and memory mean nothing.
    pub is_sanitized: bool,
    /// `None` if only fresh processes will do.
    pub host: Option<HostMaker>,
    /// Paths of copies, each with the name that takes its place in a fresh run's standard error.
    pub shown_paths: Vec<(String, String)>,
}

/// Makes the command that starts a warm host for a program, if one can be built here.
pub type HostMaker = Arc<dyn Fn(&Scratch, &Program) -> Option<Program> + Send + Sync>;

/// How quickly a program starts, which sets its default time limit and how many tests it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RuntimeSpeed {
    VirtualMachine,
    Interpreter,
    Native,
}

impl RuntimeSpeed {
    pub fn default_time_limit(self) -> Duration {
        Duration::from_secs(if self == Self::Native { 2 } else { 6 })
    }

    /// Multiplies the number of tests. It is fixed for each speed, so that a seed fixes the run.
    pub fn effort(self) -> usize {
        match self {
            Self::VirtualMachine => 1,
            Self::Interpreter => 3,
            Self::Native => 10,
        }
    }

    fn of_command(program: &Path) -> Self {
        let name = program.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_any = |names: &str| {
            names.split(' ').any(|known| {
                name.trim_end_matches(".exe")
                    .trim_end_matches(|c: char| c.is_ascii_digit() || c == '.')
                    == known
            })
        };
        let mut start = [0; 2];
        let is_script = which::which(program)
            .ok()
            .and_then(|path| fs::File::open(path).ok()?.read_exact(&mut start).ok())
            .is_some()
            && &start == b"#!";
        match () {
            () if is_any("java kotlin scala dotnet mono node nodejs deno bun pypy") => {
                Self::VirtualMachine
            }
            () if is_script
                || is_any(
                    "python ruby perl php lua luajit julia rscript sh bash env uv awk tclsh",
                ) =>
            {
                Self::Interpreter
            }
            () => Self::Native,
        }
    }
}

impl Program {
    /// A command that is run as it is, where we were run.
    pub fn of_command(words: Vec<OsString>) -> Self {
        let speed = RuntimeSpeed::of_command(Path::new(&words[0]));
        Self {
            words,
            environment: Vec::new(),
            policy: Policy::AsItIs,
            speed,
            is_sanitized: false,
            host: None,
            shown_paths: Vec::new(),
        }
    }

    /// Whether its runs share our folder, and so may trip over each other's files.
    pub fn is_in_place(&self) -> bool {
        matches!(self.policy, Policy::AsItIs)
    }
}
