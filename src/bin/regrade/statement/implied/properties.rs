//! Replaces the properties that `english` supplies with the strict grammar's own, or only checks them.

use super::functions::is_run;
use super::hidden_lengths::counter_for;
use crate::description::grammar::*;
use crate::description::resolve::Resolver;
use crate::description::{Comparison, Item};

/// For a real number whose places nothing gives. Samples seldom have more.
const USUAL_PLACES: i128 = 6;

/// Makes each `real(x)` a `decimal(x, …)`, unless another clause says how many places x has.
pub fn give_reals_places(clauses: &mut [Clause]) {
    let placed = |clause: &Clause| {
        let arguments = clause.arguments_of("decimal").or(clause.arguments_of("fixed"))?;
        Some(Vec::from_iter(arguments.iter().filter_map(|each| Some(each.named()?.text.clone()))))
    };
    let placed = Vec::from_iter(clauses.iter().filter_map(placed).flatten());
    for clause in clauses {
        let Some([real]) = clause.arguments_of("real") else { continue };
        clause.form = match real.named().is_some_and(|named| placed.contains(&named.text)) {
            true => ClauseForm::Property("known".into(), vec![real.clone()]),
            false => {
                let places = Term::number(USUAL_PLACES, &clause.span);
                ClauseForm::Property("decimal".into(), vec![real.clone(), places])
            }
        };
    }
}

/// Nothing, if the clause was only a check.
pub fn made_strict(resolver: &Resolver, clause: Clause) -> TextResult<Option<Clause>> {
    let ClauseForm::Property(property, arguments) = &clause.form else { return Ok(Some(clause)) };
    let (layout, span) = (resolver.layout, &clause.span);
    let all = layout.each_part(arguments);
    let distinct = clause.with_form(ClauseForm::Property("distinct".into(), all.clone()));
    match (property.as_str(), &all[..]) {
        ("known" | "sortable", _) => {
            all.iter().try_for_each(|term| check(resolver, term, property == "sortable"))?;
            Ok(None)
        }
        // `edges[i] = [u, v]` only repeats what the layout says.
        ("fields", [list, parts @ ..]) => {
            check(resolver, list, false)?;
            if layout.referent(list).map(|found| found.names) == Some(resolver.fields(parts)?) {
                return Ok(None);
            }
            let help = "use the same names in both: `edges[] { u v }`";
            refuse(&list.span, "the layout gives this other parts", help)
        }
        ("letters", [text, ..]) => match layout[resolver.subject(text)?.0].within.len() {
            0 => Ok(Some(distinct)),
            _ => unsupported(span, "only the characters of a lone string can be made distinct"),
        },
        ("inside", [row]) if is_innermost_list(resolver, row) => Ok(Some(distinct)),
        // In a sentence, "distinct" is said of the values of one row, or of a few single values.
        ("inside" | "different", [first, rest @ ..]) => {
            let names = resolver.fields(&all)?;
            let is_row = first.parts().into_iter().any(is_run) || layout.levels(names[0]) < 2;
            let are_single = all.iter().all(|term| term.bare().is_some())
                && !names.iter().any(|&name| layout.is_row(name));
            let help = "write `distinct(a)` or `u != v` if that is meant; else use --validator";
            match rest {
                [] if is_row => Ok(Some(distinct)),
                // All the cells of a matrix, unless they are taken a row at a time.
                [] if names.len() == 1
                    && clause.ranges.is_empty()
                    && layout.levels(names[0]) == 2
                    && first.named().is_some_and(|named| named.subscripts.len() != 1) =>
                {
                    Ok(Some(Clause::property(
                        "alldistinct",
                        [layout.term_for(names[0], span)],
                        span,
                    )))
                }
                [_, ..] if are_single && names.len() == all.len() => {
                    Ok(Some(Clause::comparing(resolver.all_unequal(&names, span), span)))
                }
                _ => refuse(span, "values can be distinct only within one row", help),
            }
        }
        // At least one turn is the alternative that begins with this word.
        ("occurs", [kind, rest @ ..]) => {
            let counter = kind.as_quoted().filter(|_| rest.is_empty()).map(counter_for);
            let Some(counter) = counter.and_then(|name| layout.name_called(&name)) else {
                let help = "begin an alternative with it, as in `q { 1 x | 2 }`, or write `count(t, 2) >= 1`";
                return refuse(span, "the layout has no such kind of line", help);
            };
            let (one, counter) = (Term::number(1, span), layout.term_for(counter, span));
            let is_one = Chain::between(one.clone(), vec![counter.clone()], one.clone());
            let occurs = Chain::pair(&one, Comparison::AtMost, &Term::call("sum", [counter], span));
            Ok(Some(Clause::comparing([is_one, occurs], span)))
        }
        // A rule for some kinds of line must bind no other kind.
        ("only_in", [kinds, terms @ ..]) => {
            let kinds = Vec::from_iter(kinds.parts().into_iter().filter_map(Term::as_quoted));
            let named = terms.iter().flat_map(Term::parts).filter_map(Term::mentioned);
            let found = named.filter_map(|named| layout.find(named));
            let names = Vec::from_iter(found.flat_map(|found| found.names));
            let is_meant = |items: &&Vec<_>| matches!(&items[0], Item::Fixed(word) if kinds.contains(&&**word));
            let is_placed =
                layout.alternatives_with(&names).iter().any(|all| all.iter().all(is_meant));
            if is_placed || names.is_empty() && !terms.is_empty() {
                return Ok(None);
            }
            let help = "give that alternative names of its own in the layout: `q { 1 x | 2 y }`";
            refuse(span, "these names are not particular to that kind of line", help)
        }
        _ => Ok(Some(clause)),
    }
}

/// A sentence's subject must be in the layout, and a run must be all of its row.
fn check(resolver: &Resolver, term: &Term, is_sorted: bool) -> TextResult<()> {
    let layout = resolver.layout;
    term.mentioned().map(|named| layout.found(named)).transpose()?;
    // "`s` is sorted", of one string in each case, is more likely about its letters.
    if (is_sorted || is_run(term))
        && let (name, 0) = resolver.subject(term)?
        && layout[name].is_text
        && !(layout[name].within.is_empty() || layout.is_row(name))
    {
        let help = "for the strings, write `sorted(s)`; for the letters of each, use --validator";
        return refuse(&term.span, "it is not clear whether strings or letters are in order", help);
    }
    Ok(())
}

/// Whether `term` is one row of many, reached by a label as `rooms[i]` is.
fn is_innermost_list(resolver: &Resolver, term: &Term) -> bool {
    resolver.layout.referent(term).is_some_and(|found| {
        let depth = found.label_depth.map(|label| label + found.subscripts.len() + 1);
        matches!(found.names[..], [name] if depth == Some(resolver.layout[name].within.len()))
    })
}
