//! Spells out what a writer leaves to the reader who has seen the layout. A layout's items and
//! clauses come in. They are rewritten until they are strict, and go out resolved.
//!
//! Read [`describe`] first. Each step has a file: loosely spelled `names` and `nouns`, which names are
//! `strings`, `equal_lengths` and other `hidden_lengths`, where `positions` start, and then the
//! notation that the strict grammar lacks, in `comparisons`, `functions`, `properties` and `graphs`.
//! `tidy` goes the other way, from a description to the texts of a problem file.

mod comparisons;
mod equal_lengths;
mod functions;
mod graphs;
mod hidden_lengths;
mod names;
mod nouns;
mod positions;
mod properties;
mod strings;
mod tidy;

pub use tidy::tidy_texts;

use self::equal_lengths::EqualLengths;
use crate::description::Description;
use crate::description::grammar::{Clause, LayoutItem, TextError, TextResult};
use crate::description::resolve::{Resolver, names_indexed_from, outline, resolve};
use crate::model::failure::{Notes, Result};

/// Each tree comes with the text that its spans point into.
pub fn describe(
    (layout_text, mut written): (&str, Vec<LayoutItem>),
    (text, mut clauses): (&str, Vec<Clause>),
    notes: &mut Notes,
) -> Result<Description> {
    let in_layout = |error: TextError| error.in_layout(layout_text);
    let in_text = |error: TextError| error.in_constraints(text);

    properties::give_reals_places(&mut clauses);
    // The constraints settle the layout, but can be understood only beside a draft of it.
    functions::make_lengths_strict(&mut written).map_err(in_layout)?;
    let items = hidden_lengths::declared(&written, &EqualLengths::default(), &[]);
    let draft = outline(&items, &[]).map_err(in_layout)?;
    clauses.iter_mut().try_for_each(|clause| names::respell(&draft, clause)).map_err(in_text)?;
    clauses.push(strings::implied(&draft, &clauses));
    let draft = outline(&items, &clauses).map_err(in_layout)?;
    let mut remarks = Notes::new();
    clauses = clauses.iter().flat_map(|each| nouns::named(&draft, each, &mut remarks)).collect();
    clauses.iter_mut().for_each(|clause| strings::spell_out_unpadded(&draft, clause));
    let items = hidden_lengths::declared(&written, &EqualLengths::of(&draft, &clauses), &clauses);
    let layout = outline(&items, &clauses).map_err(in_layout)?;

    let guessed =
        positions::settle(&layout, &written, &mut clauses, &mut remarks).map_err(in_text)?;
    let strict = strict_clauses(&layout, &clauses).map_err(in_text)?;
    let (mut graphs, mut strict): (Vec<_>, Vec<_>) =
        strict.into_iter().partition(graphs::needs_bounds);
    let mut description = resolve((layout_text, &items), (text, &strict))?;
    // Whether edges repeat can be said only once it is known that none is a loop.
    graphs.sort_by_key(|clause| clause.arguments_of("loopless").is_none());
    for clause in graphs {
        strict.push(graphs::named(&description, clause, &mut remarks).map_err(in_text)?);
        description = resolve((layout_text, &items), (text, &strict))?;
    }
    remarks.extend(positions::remarks(&description, &strict, &guessed));
    for remark in remarks {
        notes.extend((!notes.contains(&remark)).then_some(remark));
    }
    Ok(description)
}

fn strict_clauses(layout: &Description, clauses: &[Clause]) -> TextResult<Vec<Clause>> {
    let (from_zero, mut strict) = (names_indexed_from(0, layout, clauses), Vec::new());
    for written in clauses {
        let resolver = Resolver::new(layout, written).counting_from_zero(&from_zero);
        resolver.check_ranges()?;
        for mut clause in comparisons::made_plain(&resolver, written)? {
            let mut terms = clause.lists_mut().into_iter().flatten();
            terms.try_for_each(|term| functions::make_strict(&resolver, term))?;
            strict.extend(properties::made_strict(&resolver, clause)?);
        }
    }
    Ok(strings::with_alphabets(layout, &strict))
}
