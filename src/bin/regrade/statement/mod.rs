//! Reads a description as people write and paste it.
//!
//! A layout, or a function's parameters, and a list of constraints come in. They are rewritten to
//! the strict grammar of `description`, which gives them their meaning, and a [`Description`] goes
//! out. Every rewriting keeps the spans of what it replaces, so errors point into the user's text.
//!
//! Read `rules.rs` first. Its steps are a folder each: [`pasted`] turns spellings and formulas into
//! plain tokens, [`english`] turns lines of those into clauses, and [`implied`] spells out what can
//! be understood only beside the layout. For a function, `signature` writes the layout.

mod english;
mod function;
mod implied;
pub mod page;
mod pasted;
mod program;
mod reading;
mod rules;
mod signature;
#[cfg(test)]
mod tests;

pub use function::{describe_tests, kind_of};
pub use rules::{parse, parse_for_function};

use crate::model::call::Signature;
use page::Statement;
use reading::Reading;

/// What the statement says of its input. A function's `signature` names its arguments.
pub fn read(statement: &Statement, signature: Option<&Signature>) -> Reading {
    if statement.wants_function() {
        return function::read(statement, signature);
    }

    program::read(statement)
}
