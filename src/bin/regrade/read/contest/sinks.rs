//! Where heights go as they are read.

use regrade::{Problem, Stream};

use crate::model::failure::Result;
use crate::model::profile::Cases;

pub trait Sink {
    fn take(&mut self, heights: &[i64]) -> Result<()>;
    fn end_row(&mut self);
}

/// Solves each row as it streams past.
pub struct Answers {
    problem: Problem,
    open: Stream,
    pub finished: Vec<i128>,
}

impl Answers {
    pub fn new(problem: Problem) -> Self {
        Self { problem, open: Stream::new(problem), finished: Vec::new() }
    }
}

impl Sink for Answers {
    fn take(&mut self, heights: &[i64]) -> Result<()> {
        Ok(self.open.push(heights)?)
    }

    fn end_row(&mut self) {
        self.finished.push(std::mem::replace(&mut self.open, Stream::new(self.problem)).finish());
    }
}

impl Sink for Cases {
    fn take(&mut self, heights: &[i64]) -> Result<()> {
        self.units.extend_from_slice(heights);
        Ok(())
    }

    fn end_row(&mut self) {
        self.ends.push(self.units.len());
    }
}
