//! From the two texts of a description to its meaning.
//!
//! `tokens` undoes the `spellings`, and what copying does to `rendered` formulas.
//! The grammar is in `layout`, `terms` and `claims`; a line outside
//! it is brought into it by `rewrite`, from the table of `sentences`. Then `outline` builds the
//! items, and `rules` the constraints.

mod alphabets;
mod bounds;
mod brackets;
mod chains;
mod claims;
mod holes;
mod indices;
mod layout;
mod lookup;
mod omissions;
mod outline;
mod phrases;
mod positions;
mod properties;
mod rendered;
mod resolver;
mod rewrite;
mod rules;
mod sentences;
mod sets;
mod signature;
mod spellings;
mod syntax;
mod terms;
#[cfg(test)]
mod tests;
mod ties;
mod tokens;
mod totals;

use self::omissions::Guess;
use self::syntax::{Fault, Shape, Statement};
use self::ties::Ties;
use crate::description::Description;
use crate::model::call::Parameter;
use crate::model::failure::{Excerpt, Failure, Notes, Result};

pub fn parse(layout: &str, constraints: &str, notes: &mut Notes) -> Result<Description> {
    let pieces = layout::pieces(layout).map_err(in_layout(layout))?;
    let statements = rewrite::statements_of(constraints).map_err(in_constraints(constraints))?;
    describe(layout, &pieces, constraints, &statements, Vec::new(), notes)
}

/// The layout comes from `parameters`, and from the constraints where they have no kind.
pub fn parse_for_function(
    parameters: &[Parameter],
    constraints: &str,
    notes: &mut Notes,
) -> Result<Description> {
    let mut statements =
        rewrite::statements_of(constraints).map_err(in_constraints(constraints))?;
    // The text gains each guess, so that it means the same beside the layout with no signature.
    let mut completed = constraints.to_owned();
    for Guess { mut statement, line, note } in omissions::supplied(parameters, &statements) {
        completed = format!("{}; {line}", completed.trim_end());
        statement.span = completed.len() - line.len()..completed.len();
        statements.push(statement);
        notes.push(note);
    }
    let (layout, texts) = signature::layout_of(parameters, &statements);
    let pieces = layout::pieces(&layout).map_err(in_layout(&layout))?;
    describe(&layout, &pieces, &completed, &statements, texts, notes)
}

/// If the layout comes from a signature, `texts` names what that says is a string.
fn describe(
    layout: &str,
    pieces: &[layout::Piece],
    constraints: &str,
    statements: &[Statement],
    mut texts: Vec<String>,
    notes: &mut Notes,
) -> Result<Description> {
    let build = |ties: &Ties, texts: &[String]| {
        outline::build(pieces, ties, texts).map_err(in_layout(layout))
    };
    // The constraints say which names are strings and which lengths are one, in terms of a draft.
    texts.extend(sets::strings(&build(&Ties::default(), &texts)?, statements));
    let ties = Ties::of(&build(&Ties::default(), &texts)?, statements);
    let mut description = build(&ties, &texts)?;
    let arrays = positions::in_arrays(&description, pieces);
    description.constraints = rules::constraints(&description, statements, &arrays, notes)
        .map_err(in_constraints(constraints))?;
    description.layout_text = layout.to_owned();
    description.constraints_text = constraints.to_owned();
    note_slips_of_copying(constraints, statements, notes);
    Ok(description)
}

fn in_layout(text: &str) -> impl Fn(Fault) -> Failure {
    move |fault| pointing(fault, text).in_file("--input")
}

fn in_constraints(text: &str) -> impl Fn(Fault) -> Failure {
    move |fault| pointing(fault, text).in_file("--constraints")
}

fn pointing(Fault { cause, help, span }: Fault, text: &str) -> Failure {
    Failure::new(cause, help).at(Excerpt::within(text, 1, span))
}

fn note_slips_of_copying(text: &str, statements: &[Statement], notes: &mut Notes) {
    let mut note = |note: String| notes.extend((!notes.contains(&note)).then_some(note));
    for term in statements.iter().flat_map(Statement::terms) {
        if let Shape::Number(number) = term.shape
            && let Some(power) = spellings::flattened_power(number)
        {
            note(format!("{number} is read as written; if the statement has {power}, write that"));
        }
    }
    let lines = Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty()));
    let dashed = Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix("- ")));
    if dashed.len() < lines.len() && dashed.iter().any(|line| line.starts_with(char::is_numeric)) {
        note("a `- ` that begins a line is read as a bullet; a minus sign takes no space".into());
    }
}
