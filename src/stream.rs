use crate::drain::valley::Valley;
use crate::error::Error;
use crate::rises::Rises;
use crate::water::Mound;

/// What a [`Stream`] computes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Problem {
    /// [`build::minimum`](crate::build::minimum)
    Build,
    /// [`drain::minimum`](crate::drain::minimum)
    Drain,
    /// [`level::minimum`](crate::level::minimum)
    Level,
    /// [`water::total`](crate::water::total)
    Water,
}

/// Solves a row that arrives in pieces, from left to right, without holding it.
///
/// Build and level take O(1) memory. Drain keeps the columns that are lower than all after them,
/// and water those that are higher. To use several threads, have each summarise a [`Chunk`].
///
/// ```
/// use regrade::{Chunk, Problem, Stream};
///
/// let mut stream = Stream::new(Problem::Drain);
/// stream.push(&[4, 6, 1, 7, 4])?;
///
/// let mut rest = Chunk::new(Problem::Drain);
/// rest.push(&[1, 10, 9, 4, 7])?;
///
/// stream.append(rest)?;
/// assert_eq!(stream.finish(), 20);
/// # Ok::<(), regrade::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stream(Chunk);

impl Stream {
    /// An empty row.
    pub fn new(problem: Problem) -> Self {
        let mut chunk = Chunk::new(problem);
        match &mut chunk.summary {
            Summary::Drain(valley) => *valley = Valley::at_row_start(),
            Summary::Water(mound) => *mound = Mound::at_row_start(),
            Summary::Build(_) | Summary::Level(_) => {}
        }
        Self(chunk)
    }

    /// Adds columns on the right. A few thousand at a time is fastest.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeHeight`] for build, and then nothing is added.
    pub fn push(&mut self, heights: &[i64]) -> Result<(), Error> {
        self.0.push(heights)
    }

    /// Adds a chunk's columns on the right.
    ///
    /// # Errors
    ///
    /// [`Error::ProblemMismatch`] if the chunk is for another problem, and then nothing is added.
    pub fn append(&mut self, chunk: Chunk) -> Result<(), Error> {
        match (&mut self.0.summary, chunk.summary) {
            (Summary::Build(rises), Summary::Build(next))
            | (Summary::Level(rises), Summary::Level(next)) => rises.append(next),
            (Summary::Drain(valley), Summary::Drain(next)) => valley.append(next),
            (Summary::Water(mound), Summary::Water(next)) => mound.append(next),
            _ => return Err(Error::ProblemMismatch),
        }
        self.0.columns = self.0.columns.saturating_add(chunk.columns);
        Ok(())
    }

    /// The answer for all the columns added.
    pub fn finish(self) -> i128 {
        match self.0.summary {
            Summary::Build(rises) => rises.build_moves(),
            Summary::Level(rises) => rises.level_moves(),
            Summary::Drain(valley) => valley.least_broken(),
            Summary::Water(mound) => mound.trapped(),
        }
    }
}

/// A summary of consecutive columns from anywhere in a row, for [`Stream::append`].
#[derive(Clone, Debug)]
pub struct Chunk {
    summary: Summary,
    columns: usize,
}

#[derive(Clone, Debug)]
enum Summary {
    Build(Rises),
    Level(Rises),
    Drain(Valley),
    Water(Mound),
}

impl Chunk {
    /// A chunk of no columns.
    pub fn new(problem: Problem) -> Self {
        let summary = match problem {
            Problem::Build => Summary::Build(Rises::default()),
            Problem::Level => Summary::Level(Rises::default()),
            Problem::Drain => Summary::Drain(Valley::default()),
            Problem::Water => Summary::Water(Mound::default()),
        };
        Self { summary, columns: 0 }
    }

    /// Adds columns on the right.
    ///
    /// # Errors
    ///
    /// [`Error::NegativeHeight`] for build, counting columns from the chunk's start, and then
    /// nothing is added.
    pub fn push(&mut self, heights: &[i64]) -> Result<(), Error> {
        match &mut self.summary {
            Summary::Build(rises) => rises.append(Rises::of_towers(heights, self.columns)?),
            Summary::Level(rises) => rises.append(Rises::of(heights)),
            Summary::Drain(valley) => valley.push(heights),
            Summary::Water(mound) => mound.push(heights),
        }
        self.columns = self.columns.saturating_add(heights.len());
        Ok(())
    }
}
