//! Replaces the properties that `english` supplies with the strict grammar's own, or only checks them.

use super::functions::RUN_INDEX;
use super::hidden_lengths::counter_for;
use crate::description::grammar::*;
use crate::description::resolve::Resolver;
use crate::description::{Comparison, Item};

/// Nothing, if the clause was only a check.
pub fn made_strict(resolver: &Resolver, clause: Clause) -> TextResult<Option<Clause>> {
    let ClauseForm::Property(property, arguments) = &clause.form else { return Ok(Some(clause)) };
    let (layout, span) = (resolver.layout, &clause.span);
    let arguments = layout.each_part(arguments);
    let distinct = || {
        Ok(Some(Clause {
            form: ClauseForm::Property("distinct".into(), arguments.clone()),
            ..clause.clone()
        }))
    };
    let chains = |chains| Ok(Some(Clause::new(ClauseForm::Chains(chains), span)));
    match (property.as_str(), &arguments[..]) {
        ("known", all) => {
            for term in all {
                term.named().map(|named| layout.found(named)).transpose()?;
                is_run(term).then(|| resolver.subject(term)).transpose()?;
            }
        }
        // `edges[i] = [u, v]` only repeats what the layout says.
        ("fields", [list, parts @ ..]) => {
            let names = list.named().map(|named| layout.found(named)).transpose()?;
            if names.map(|found| found.names) != Some(resolver.fields(parts)?) {
                let help = "use the same names in both: `edges[] { u v }`";
                return refuse(&list.span, "the layout gives this other parts", help);
            }
        }
        // "`s` is sorted", of one string in each case, is more likely about its letters.
        ("sortable", all) => {
            for term in all {
                let (name, subscripts) = resolver.subject(term)?;
                if layout[name].is_text
                    && !layout[name].within.is_empty()
                    && !layout.is_row(name)
                    && subscripts == 0
                {
                    let help = "for the strings, write `sorted(s)`; for the letters of each, use --validator";
                    return refuse(
                        &term.span,
                        "it is not clear whether strings or letters are in order",
                        help,
                    );
                }
            }
        }
        ("letters", [string, ..]) if layout[resolver.subject(string)?.0].within.is_empty() => {
            return distinct();
        }
        ("letters", _) => {
            return unsupported(span, "only the characters of a lone string can be made distinct");
        }
        ("inside", [row]) if is_innermost_list(resolver, row) => return distinct(),
        // In a sentence, "distinct" is said of the values of one row, or of a few single values.
        ("inside" | "different", all) => {
            let names = resolver.fields(all)?;
            let is_single = |term| {
                resolver.subject(term).is_ok_and(|(name, count)| count == 0 && !layout.is_row(name))
            };
            return match all {
                [one] if one.parts().into_iter().any(is_run) || layout.levels(names[0]) < 2 => {
                    distinct()
                }
                [_, _, ..] if all.iter().all(is_single) => {
                    chains(resolver.all_unequal(&names, span))
                }
                _ => {
                    let help =
                        "write `distinct(a)` or `u != v` if that is meant; else use --validator";
                    refuse(span, "values can be distinct only within one row", help)
                }
            };
        }
        // At least one turn is the alternative that begins with this word.
        ("occurs", kinds) => {
            let counter = counter_for(&kinds[0]).and_then(|name| layout.name_called(&name));
            let (Some(counter), [_]) = (counter.map(|name| layout.term_for(name, span)), kinds)
            else {
                let help = "begin an alternative with it, as in `q { 1 x | 2 }`, or write `count(t, 2) >= 1`";
                return refuse(span, "the layout has no such kind of line", help);
            };
            let (one, turns) =
                (Term::number(1, span), Term::call("sum", vec![counter.clone()], span));
            let is_one = Chain::between(one.clone(), vec![counter], one.clone());
            return chains(vec![is_one, Chain::pair(one, Comparison::AtMost, turns)]);
        }
        // A rule for some kinds of line must bind no other kind.
        ("only_in", [Term { form: TermForm::Tuple(kinds), .. }, terms @ ..]) => {
            let found = terms
                .iter()
                .flat_map(Term::parts)
                .filter_map(Term::mentioned)
                .map(|named| layout.found(named).ok());
            let names = Vec::from_iter(found.flatten().flat_map(|found| found.names));
            let is_meant = |items: &&Vec<Item>| {
                kinds.iter().any(|kind| matches!((&items[0], &kind.form), (Item::Fixed(a), TermForm::Quoted(b)) if a == b))
            };
            if !names.is_empty()
                && !layout
                    .alternatives_with(&names)
                    .iter()
                    .any(|holders| holders.iter().all(is_meant))
                || terms.is_empty()
            {
                let help =
                    "give that alternative names of its own in the layout: `q { 1 x | 2 y }`";
                return refuse(span, "these names are not particular to that kind of line", help);
            }
        }
        _ => return Ok(Some(clause)),
    }
    Ok(None)
}

fn is_run(term: &Term) -> bool {
    term.named().and_then(|named| named.subscripts.last()?.bare()) == Some(RUN_INDEX)
}

/// Whether `term` is one row of many, reached by a label as `rooms[i]` is.
fn is_innermost_list(resolver: &Resolver, term: &Term) -> bool {
    term.named().and_then(|named| resolver.layout.find(named)).is_some_and(|found| {
        let depth = resolver.layout[found.names[0]].within.len();
        found.names.len() == 1
            && found.label_depth.is_some_and(|label| label + found.subscripts.len() + 1 == depth)
    })
}
