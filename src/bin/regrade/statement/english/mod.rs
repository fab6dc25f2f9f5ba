//! Reads English. Lines of plain tokens come in, and clauses go out.
//!
//! A line that the strict grammar cannot read is rewritten by a table of stock sentences until it
//! can. Read that table, `sentences.rs`, first. `rewrite` searches it, `phrases` matches a
//! pattern's words, and `placeholders` matches the rest, with `alphabets` for lists of characters.

mod alphabets;
mod phrases;
mod placeholders;
mod rewrite;
mod sentences;

pub use rewrite::read_lines;
#[cfg(test)]
pub use sentences::SENTENCES;
