//! Reads a description as people write and paste it.
//!
//! A layout, or a function's parameters, and a list of constraints come in. They are rewritten to
//! the strict grammar of `description`, which gives them their meaning, and a [`Description`] goes
//! out. Every rewriting keeps the spans of what it replaces, so errors point into the user's text.
//!
//! Read [`parse`] first. Its steps are a folder each: [`pasted`] turns spellings and formulas into
//! plain tokens, [`english`] turns lines of those into clauses, and [`implied`] spells out what can
//! be understood only beside the layout. For a function, `signature` writes the layout.

mod english;
mod implied;
mod omissions;
pub mod page;
mod pasted;
mod reading;
mod signature;
#[cfg(test)]
mod tests;

use crate::description::Description;
use crate::description::grammar::{Clause, LayoutItem, parse_layout};
use crate::model::call::Parameter;
use crate::model::failure::{Notes, Result};

pub fn parse(layout: &str, constraints: &str, notes: &mut Notes) -> Result<Description> {
    implied::describe((layout, items_of(layout)?), (constraints, clauses_of(constraints)?), notes)
}

/// The layout comes from `parameters`, and from the constraints where they have no kind.
pub fn parse_for_function(
    parameters: &[Parameter],
    constraints: &str,
    notes: &mut Notes,
) -> Result<Description> {
    let (mut text, mut clauses) = (constraints.to_owned(), clauses_of(constraints)?);
    // A guessed line joins the text, so that an error has something to quote.
    for (line, note) in omissions::missing_lines(parameters, &clauses) {
        text = format!("{}; ", text.trim_end());
        clauses.extend(clauses_of(&(" ".repeat(text.len()) + &line))?);
        text.push_str(&line);
        notes.push(note);
    }
    let (layout, strings) = signature::layout_of(parameters, &clauses);
    clauses.push(strings);
    implied::describe((&layout, items_of(&layout)?), (&text, clauses), notes)
}

fn clauses_of(text: &str) -> Result<Vec<Clause>> {
    pasted::constraint_tokens(text)
        .and_then(|tokens| english::read_lines(&tokens))
        .and_then(|clauses| pasted::check_numbers(text, &clauses).map(|()| clauses))
        .map_err(|error| error.in_constraints(text))
}

fn items_of(layout: &str) -> Result<Vec<LayoutItem>> {
    let items = pasted::layout_tokens(layout).and_then(|tokens| parse_layout(&tokens));
    items.map_err(|error| error.in_layout(layout))
}
