//! What a problem's input looks like, and the rules that it meets.
//!
//! Two texts in the strict [`grammar`] come in, a layout and its constraints, and [`resolve`] turns
//! them into a [`Description`]. That can `check` an input, `print` one, `read` one back, and write
//! itself as `strict` text again. For a function or a class, `arguments` and `class_calls` give an
//! input as typed values, and `read_arguments` takes those back. Nothing here knows English or a
//! pasted spelling: `statement` rewrites those first. Read `types.rs` first.
//!
//! A new constraint is a [`Rule`] in `types.rs` and a name in `grammar/clauses.rs`, resolved in
//! `resolve/rules.rs`. The compiler then asks for it in `check.rs`, `strict/` and `inputs`.

mod arguments;
pub mod binary_tree;
mod check;
pub mod class_calls;
pub mod divisors;
mod evaluate;
pub mod grammar;
mod graphs;
pub mod input;
mod lengths;
mod meaning;
mod notation;
mod one_row;
mod print;
mod read;
mod read_arguments;
mod reals;
pub mod resolve;
mod strict;
mod types;

#[allow(unused_imports, reason = "outside this folder, only tests may need strict text")]
pub use resolve::parse;
pub use strict::{as_sum, lost_power};
pub use types::*;
