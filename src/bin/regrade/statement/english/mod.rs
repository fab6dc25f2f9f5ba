//! Reads English. Lines of plain tokens come in, and clauses go out.
//!
//! A sentence is a subject and what is said of it, with qualifiers around them. Read the grammar in
//! `sentences.rs` first, and then `phrases.rs`, which says what each predicate means. `predicates`
//! puts those to their subjects, `readings` looks them up, and `vocabulary` matches their words.
//! `placeholders` and `alphabets` read the formulas in between, and `lines` makes the clauses.

mod alphabets;
mod lines;
mod phrases;
mod placeholders;
mod predicates;
mod readings;
mod sentences;
mod vocabulary;

pub use lines::{read_line, read_lines};
#[cfg(test)]
pub use vocabulary::SYNONYMS;
