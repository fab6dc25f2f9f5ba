//! Replaces the calls that `pasted` and `english` supply with the strict grammar's own.

use crate::description::Operator::{Add, Divide, Multiply, Power, Subtract};
use crate::description::grammar::*;
use crate::description::resolve::{PART_OF_A_ROW, Resolver, constant_difference};
use crate::description::{Description, NameId};
use crate::statement::pasted::run_in;

/// Some replacements use an argument twice, so nesting them doubles the size each time.
const MOST_PARTS: usize = 1000;
/// The index of a run. No writer can have used it.
pub const RUN_INDEX: &str = "*";

pub fn make_lengths_strict(items: &mut [LayoutItem]) -> TextResult<()> {
    for item in items {
        if let Some(length) = &mut item.length {
            make_strict(&Resolver::of_layout(&Description::default(), &[]), length)?;
        }
        item.alternatives.iter_mut().try_for_each(|inner| make_lengths_strict(inner))?;
    }
    Ok(())
}

pub fn make_strict(resolver: &Resolver, term: &mut Term) -> TextResult<()> {
    term.children_mut().into_iter().try_for_each(|child| make_strict(resolver, child))?;
    if let Some(plain) = replacement(resolver, term)? {
        term.form = plain.form;
    }
    if term.parts().len() > MOST_PARTS {
        return refuse(&term.span, "this formula is too involved", "write it more simply");
    }
    Ok(())
}

/// Nothing if the outermost part of `term` is strict already.
fn replacement(resolver: &Resolver, term: &Term) -> TextResult<Option<Term>> {
    let (layout, span) = (resolver.layout, &term.span);
    let TermForm::Call(function, arguments) = &term.form else {
        return Ok(whole_run(resolver, term)?.or_else(|| product_of_letters(layout, term)));
    };
    let summed = |part, levels| (0..levels).fold(part, |sum, _| Term::call("sum", [sum], span));
    Ok(Some(match (function.as_str(), &arguments[..]) {
        ("floor", [inner]) => inner.clone(),
        ("frac", [above, below]) => above.with(Divide, below),
        ("pow", [base, exponent]) => base.with(Power, exponent),
        ("ceil", [Term { form: TermForm::Binary(above, Divide, below), .. }]) => {
            above.with(Add, &below.plus(-1)).with(Divide, below)
        }
        ("ceil", _) => {
            let help = "write `(a + b - 1) / b`";
            return refuse(span, "only a quotient of names can be rounded up", help);
        }
        ("choose", [all, two]) if two.as_number() == Some(2) => {
            all.with(Multiply, &all.plus(-1)).with(Divide, two)
        }
        ("set", _) => return unsupported(span, "only sets of two values can be compared"),
        // The length of a string, even if it is one of a row, or else of a row.
        ("width", [inner]) => match inner.named() {
            Some(named) if !layout[layout.found(named)?.names[0]].is_text => {
                Term { form: TermForm::Length(named.clone()), span: span.clone() }
            }
            _ => Term::call("strlen", [inner.clone()], span),
        },
        ("first" | "last", [whole]) => {
            let (name, subscripts) = resolver.subject(whole)?;
            let Some(mut named) = whole.named().cloned().filter(|_| {
                subscripts + 1 == layout.levels(name) + usize::from(layout[name].is_text)
            }) else {
                return unsupported(span, "it is not clear which row or string this is the end of");
            };
            let first = i128::from(!resolver.from_zero.contains(&name));
            let length = Term { form: TermForm::Length(named.clone()), span: span.clone() };
            named.subscripts.push(if function == "first" {
                Term::number(first, span)
            } else {
                length.plus(first - 1)
            });
            Term { form: TermForm::Named(named), span: span.clone() }
        }
        // Over the cases too.
        ("overall", [part]) => {
            let each = Resolver::of_layout(layout, &[]).integer(part)?;
            summed(part.clone(), layout.scope_of(&each).len().max(1))
        }
        // Of a bare name, over all of its rows. With two indices, it is not clear which one runs.
        ("total", [part]) => {
            let names = part.parts().into_iter().filter_map(Term::mentioned);
            let subscripts = names.flat_map(|named| &named.subscripts);
            let letters = Vec::from_iter(subscripts.filter_map(|each| resolver.letter_of(each)));
            if letters.iter().any(|&other| other != letters[0] && other != RUN_INDEX) {
                return unsupported(&part.span, "a sum must run over one whole row");
            }
            let whole = part.bare().and(layout.name_of(part)).map(|name| layout.levels(name));
            summed(part.clone(), whole.unwrap_or(1).max(1))
        }
        // In all the rows or strings of one case.
        ("occurrences" | "places", [subject, wanted]) => {
            let (name, subscripts) = resolver.subject(subject)?;
            // "There is an `o` in s_i" is said of each string.
            let is_each = (1..=layout.levels(name)).contains(&subscripts) && !is_run(subject);
            if function == "occurrences" && layout[name].is_text && is_each {
                return Ok(Some(Term::call("count", arguments.clone(), span)));
            }
            let is_done = layout[name].is_text || subscripts == 1;
            let outer = if is_done { 0 } else { layout.levels(name).saturating_sub(1) };
            let whole = layout.term_for(name, &subject.span);
            summed(Term::call("count", [whole, wanted.clone()], span), outer)
        }
        _ => return Ok(None),
    }))
}

pub fn is_run(term: &Term) -> bool {
    term.named().and_then(|named| named.subscripts.last()?.bare()) == Some(RUN_INDEX)
}

/// `HW` for `H*W`
fn product_of_letters(layout: &Description, term: &Term) -> Option<Term> {
    let text = term.bare().filter(|text| text.len() <= 4 && layout.name_of(term).is_none())?;
    let is_number = |&name: &NameId| !layout[name].is_text && !layout.is_row(name);
    let factor =
        |letter| Some(layout.term_for(layout.name_called(letter).filter(is_number)?, &term.span));
    let factors: Vec<Term> = text.split_inclusive(|_| true).map(factor).collect::<Option<_>>()?;
    factors.into_iter().reduce(|product, factor| product.binary(Multiply, factor))
}

/// A run that covers its row, as that row with an index.
fn whole_run(resolver: &Resolver, term: &Term) -> TextResult<Option<Term>> {
    let (layout, mut resolver) = (resolver.layout, resolver.clone());
    let Some(((low, high, _), named)) = run_in(term).zip(term.mentioned()) else { return Ok(None) };
    let name = layout.found(named)?.names[0];
    // A run over the characters of a string cannot be checked beyond its start.
    let is_whole = if layout[name].is_text && named.subscripts.len() > layout.levels(name) {
        matches!(low.as_number(), Some(0 | 1))
    } else {
        high.named().filter(|end| end.text != "i").map(|end| layout.found(end)).transpose()?;
        let count = resolver.integer(&high.with(Subtract, low).plus(1))?;
        layout.length_around(name).and_then(|length| constant_difference(&count, length)) == Some(0)
    };
    let mut row = term.clone();
    match row.children_mut().pop().filter(|_| is_whole) {
        Some(run) => *run = Term::plain(RUN_INDEX, &run.span),
        None => refuse(&term.span, "this is not the whole of a row of the layout", PART_OF_A_ROW)?,
    }
    Ok(Some(row))
}
