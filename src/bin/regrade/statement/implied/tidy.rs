//! Writes a description as a person would, leaving out again what was only spelled out for it.

use super::hidden_lengths::counter_for;
use crate::description::grammar::{Clause, Term};
use crate::description::{Constraint, Description, Rule};

/// The layout, and the constraints one to a line. `clauses` are what `description` was made of.
pub fn tidy_texts<'c>(
    description: &Description,
    clauses: impl Iterator<Item = &'c Clause>,
) -> (String, Vec<String>) {
    let mut tidy = description.clone();
    let places = (0..tidy.constraints.len()).filter(|&at| !is_repeat(&description.constraints, at));
    tidy.constraints = places.map(|at| description.constraints[at].clone()).collect();
    let (mut layout, mut lines) = (tidy.strict_layout(), Vec::<String>::new());
    for line in tidy.strict_constraints().lines() {
        if !lines.iter().any(|each| each == line) {
            lines.push(line.into());
        }
    }
    let kinds = clauses.filter_map(|clause| clause.arguments_of("occurs")).flatten();
    for kind in kinds.filter_map(Term::as_quoted) {
        let counter = counter_for(kind);
        layout = layout.replace(&format!(" ({counter})"), "");
        lines.retain(|line| !line.split([' ', '(', ')', '[']).any(|word| word == counter));
        let is_plain = kind.parse::<u32>().is_ok();
        let kind = if is_plain { kind.to_owned() } else { format!("\"{kind}\"") };
        lines.push(format!("There is at least one query of type {kind}"));
    }
    (layout, lines)
}

/// Whether a longer chain says the same, as `1 <= n <= 9` does of "n is positive".
fn is_repeat(all: &[Constraint], at: usize) -> bool {
    let rank = |at: usize| (all.iter().filter(|other| other.span == all[at].span).count(), at);
    let is_same = |other: &usize| match (&all[at].rule, &all[*other].rule) {
        (Rule::Compare(a, how, b), Rule::Compare(c, too, d)) => (a, how, b) == (c, too, d),
        _ => false,
    };
    (0..all.len()).filter(is_same).any(|other| rank(other) > rank(at))
}
