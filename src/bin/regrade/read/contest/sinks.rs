//! Where heights go as they are read.

use crate::model::failure::Result;
use crate::model::profile::Cases;

pub trait Sink {
    fn take(&mut self, heights: &[i64]) -> Result<()>;
    fn end_row(&mut self);
}

/// Boils a row down to one number, in order or from pieces that are made side by side.
pub trait Digest: Sync {
    /// What is known of the row from its start.
    type Running: Send;
    /// What is known of a piece that is not yet joined to it.
    type Partial: Send;

    fn whole(&self) -> Self::Running;
    fn piece(&self) -> Self::Partial;
    fn extend(whole: &mut Self::Running, heights: &[i64]) -> Result<()>;
    fn extend_piece(piece: &mut Self::Partial, heights: &[i64]) -> Result<()>;
    fn join(whole: &mut Self::Running, piece: Self::Partial) -> Result<()>;
    fn finish(whole: Self::Running) -> i128;

    fn of(&self, heights: &[i64]) -> Result<i128> {
        let mut whole = self.whole();
        Self::extend(&mut whole, heights)?;
        Ok(Self::finish(whole))
    }
}

pub struct Digests<'a, D: Digest> {
    digest: &'a D,
    open: D::Running,
    pub finished: Vec<i128>,
}

impl<'a, D: Digest> Digests<'a, D> {
    pub fn new(digest: &'a D) -> Self {
        Self { digest, open: digest.whole(), finished: Vec::new() }
    }
}

impl<D: Digest> Sink for Digests<'_, D> {
    fn take(&mut self, heights: &[i64]) -> Result<()> {
        D::extend(&mut self.open, heights)
    }

    fn end_row(&mut self) {
        self.finished.push(D::finish(std::mem::replace(&mut self.open, self.digest.whole())));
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
