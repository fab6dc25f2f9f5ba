//! What a function's or a class's signature adds to its constraints.
//!
//! A signature and its constraints come in. Out go a layout, and constraints that use only that
//! layout's names. Read `layout.rs` first. Before it, `wording` and `calls` turn what is said of nodes
//! and calls into bounds, and `omissions` guesses the lines that a list leaves to its statement. `words`
//! matches phrases for them.

mod calls;
mod layout;
mod omissions;
mod wording;
mod words;

pub use calls::CALLS;
pub use layout::{innermost, layout_of, shape_of, spelled};
pub use omissions::missing_lines;
pub use wording::{Vocabulary, node_kind};
pub use words::WordList;
