//! Judging: a problem's inputs are run, a failure is shrunk, and the report says what it suggests.

mod compare;
#[cfg(test)]
mod fakes;
mod hints;
mod hunt;
mod judging;
mod legal;
mod marking;
mod narrow;
mod oracle;
mod player;
mod reference;
pub mod report;
mod sanitize;
mod submission;
mod test;
mod tester;
mod tool;
mod versions;

pub use judging::Judge;
pub use legal::first_legal;
pub use marking::Marker;
pub use submission::{Options, Submission};
