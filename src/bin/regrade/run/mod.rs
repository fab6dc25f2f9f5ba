//! Compiles programs and runs them within limits: bytes in, bytes out.

mod fresh;
mod job;
mod meter;
pub mod program;
mod room;
pub mod runner;
pub mod scratch;
pub mod side_by_side;
pub mod sys;
pub mod verdict;
pub mod warm;
