//! What one run amounts to.

use super::runner::{Excess, Run};
use crate::model::verdict::Verdict;

impl Verdict {
    /// From limits and crashes alone. The judge compares the output.
    pub fn of(run: &Run) -> Self {
        let complaints =
            ["std::bad_alloc", "MemoryError", "heap out of memory", "memory allocation of"];
        match run.excess {
            Some(Excess::Time | Excess::Idle) => Self::TimeLimit,
            Some(Excess::Memory) => Self::MemoryLimit,
            Some(Excess::Output) => Self::OutputLimit,
            None if run.status.success() => Self::Accepted,
            None if complaints.iter().any(|complaint| run.stderr_end.contains(complaint)) => {
                Self::MemoryLimit
            }
            None => Self::RuntimeError,
        }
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
