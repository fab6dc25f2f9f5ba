//! What one run of a solution amounts to.

use std::fmt::{self, Display};

use super::runner::{Excess, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    RuntimeError,
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    CompileError,
}

impl Verdict {
    pub fn in_words(self) -> &'static str {
        self.names().1
    }

    fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Accepted => ("AC", "accepted"),
            Self::WrongAnswer => ("WA", "wrong answer"),
            Self::RuntimeError => ("RE", "runtime error"),
            Self::TimeLimit => ("TLE", "time limit exceeded"),
            Self::MemoryLimit => ("MLE", "memory limit exceeded"),
            Self::OutputLimit => ("OLE", "output limit exceeded"),
            Self::CompileError => ("CE", "compile error"),
        }
    }

    /// Whether each run that ends this way uses up a whole limit.
    pub fn is_costly(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }

    /// With no `expected` output, only limits and crashes count.
    pub fn of(run: &Run, expected: Option<&str>) -> Self {
        let complaints =
            ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];
        let is_wrong = |expected: &str| !tokens(&run.stdout).eq(tokens(expected.as_bytes()));
        match run.excess {
            Some(Excess::Time) => Self::TimeLimit,
            Some(Excess::Memory) => Self::MemoryLimit,
            Some(Excess::Output) => Self::OutputLimit,
            None if run.status.success() && expected.is_some_and(is_wrong) => Self::WrongAnswer,
            None if run.status.success() => Self::Accepted,
            None if complaints.iter().any(|complaint| run.stderr_end.contains(complaint)) => {
                Self::MemoryLimit
            }
            None => Self::RuntimeError,
        }
    }
}

impl Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.names().0)
    }
}

/// Whether the language's own runtime said so.
pub fn recursed_too_deep(run: &Run) -> bool {
    let complaints =
        ["RecursionError", "StackOverflowError", "Maximum call stack", "overflowed its stack"];
    complaints
        .iter()
        .any(|complaint| run.stderr_start.contains(complaint) || run.stderr_end.contains(complaint))
}

pub fn tokens(output: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    output.split(|&byte| matches!(byte, b' ' | b'\t'..=b'\r')).filter(|token| !token.is_empty())
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub heights: Vec<i64>,
    /// `None` where a custom problem's reference was too slow to say.
    pub expected: Option<String>,
    pub run: Run,
}

impl Outcome {
    pub fn got(&self) -> String {
        String::from_utf8_lossy(&self.run.stdout).trim().to_owned()
    }
}
