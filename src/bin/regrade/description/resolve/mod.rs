//! Gives syntax trees their meaning. A layout's items and the constraints' clauses come in, and a
//! [`Description`] goes out. Every name must be spelled as the layout spells it.
//!
//! Read [`resolve`] first. `outline` builds the layout, with the kinds that are `declared`, and
//! `rules` the constraints, with `conditions` and `qualities`. Both work out terms with the
//! `resolver`, which finds names by `lookup` and follows subscripts in `indices` and `cells`.

mod bounds;
mod cells;
mod conditions;
mod declared;
mod indices;
mod lookup;
mod outline;
mod qualities;
mod resolver;
mod rules;

pub use bounds::{constant_difference, first_value, limits_of};
pub use indices::{INDEX_LETTERS, PART_OF_A_ROW};
pub use outline::outline;
pub use resolver::Resolver;
pub use rules::{MOST_RULES, NAME_THE_GRAPH, names_indexed_from};

use super::grammar::{Clause, LayoutItem, parse_constraints, parse_layout, strict_tokens};
use super::types::Description;
use crate::model::failure::Result;

/// Reads the strict grammar alone. What people write goes through `statement::parse`.
pub fn parse(layout: &str, constraints: &str) -> Result<Description> {
    let items = strict_tokens(layout).and_then(|tokens| parse_layout(&tokens));
    let items = items.map_err(|error| error.in_layout(layout))?;
    let clauses = strict_tokens(constraints).and_then(|tokens| parse_constraints(&tokens));
    let clauses = clauses.map_err(|error| error.in_constraints(constraints))?;
    resolve((layout, &items), (constraints, &clauses))
}

/// Each tree comes with the text that its spans point into.
pub fn resolve(
    (layout_text, items): (&str, &[LayoutItem]),
    (constraints_text, clauses): (&str, &[Clause]),
) -> Result<Description> {
    let layout = outline(items, clauses).map_err(|error| error.in_layout(layout_text))?;
    let constraints = rules::constraints(&layout, clauses)
        .map_err(|error| error.in_constraints(constraints_text))?;
    let (layout_text, constraints_text) = (layout_text.into(), constraints_text.into());
    Ok(Description { constraints, layout_text, constraints_text, ..layout })
}
