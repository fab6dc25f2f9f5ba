//! Reads people's words: a problem's page, or a description as they write and paste it.
//!
//! A page's text comes in to [`page`], which sorts it into a [`Statement`]. [`read`] then finds its
//! layout and constraints, through [`program`] or [`function`], and a [`Reading`] goes out.
//!
//! A layout, or a function's parameters, and a list of constraints come in to `rules.rs`, which is the
//! file to read first. They are rewritten to the strict grammar of `description`, and every rewriting
//! keeps the spans of what it replaces, so errors point into the user's text. The steps are a folder
//! each: [`pasted`] turns spellings and formulas into plain tokens, [`english`] turns lines of those
//! into clauses, and [`implied`] spells out what can be understood only beside the layout. For a
//! function, `signature` writes the layout.

mod directions;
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
    let mut reading = match statement.wants_function() {
        true => function::read(statement, signature),
        false => program::read(statement),
    };
    let reach = directions::unchecked_reach(statement, &reading.constraints);
    let reach = reach.filter(|sentence| !reading.unchecked.contains(sentence));
    reading.unchecked.extend(reach);
    reading
}
