//! A class. The files and folders that a teacher names come in, and a mark for each submission goes
//! out. `gather.rs` finds the submissions, `mark.rs` has each judged, and `table.rs` lays the marks
//! out for a terminal or a spreadsheet. Nothing here runs a program itself.

mod gather;
mod mark;
pub mod table;

pub use gather::{Class, check_confinement, is_class};
pub use mark::Mark;
