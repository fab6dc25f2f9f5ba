//! Whether a row's positions count from 0, 1 or 2.

use crate::description::Comparison::{AtMost, Less};
use crate::description::grammar::*;
use crate::description::resolve::{Resolver, constant_difference, names_indexed_from};
use crate::description::{Description, Expr, NameId, Rule};
use crate::model::failure::Notes;
use crate::statement::pasted::run_in;

/// Adds `indexed(a, 0)` for each row that seems to count from 0. Gives the rows for which that was
/// a guess either way: those that come without their length, as a function's arrays do.
pub fn settle(
    layout: &Description,
    written: &[LayoutItem],
    clauses: &mut Vec<Clause>,
    notes: &mut Notes,
) -> TextResult<Vec<NameId>> {
    let declared = [0, 1].map(|first| names_indexed_from(first, layout, clauses)).concat();
    let said = Vec::from_iter(clauses.iter().flat_map(|clause| given_position_0(layout, clause)));
    let (open, mut guessed) = (in_empty_brackets(written, false), Vec::new());
    for name in layout.name_ids().filter(|name| !declared.contains(name)) {
        let is_array = open.contains(&&layout[name].text) || layout.has_hidden_length(name);
        guessed.extend((is_array && !said.contains(&name)).then_some(name));
        if said.contains(&name) || is_array && looks_like_code(layout, clauses, name)? {
            let row = layout.term_for(name, &NOWHERE);
            clauses.push(Clause::property("indexed", [row, Term::number(0, &NOWHERE)], &NOWHERE));
        } else {
            notes.extend(clauses.iter_mut().filter_map(|each| count_from_2(layout, each, name)));
        }
    }
    Ok(guessed)
}

/// `1 ≤ p_i < i` cannot hold at position 1, so a row of n-1 parents is `p_2, …, p_n`. Gives a note.
fn count_from_2(layout: &Description, clause: &mut Clause, name: NameId) -> Option<String> {
    let mut pairs = clause.pairs().filter(|_| clause.ranges.is_empty());
    let (Some((one, AtMost, _)), Some(top @ (parent, Less | AtMost, limit)), None) =
        (pairs.next(), pairs.next(), pairs.next())
    else {
        return None;
    };
    let row = *layout[name].within.last().filter(|_| layout.name_of(parent) == Some(name))?;
    let rule = Resolver::new(layout, clause).pair(top, &clause.span);
    let Ok(Rule::Compare(Expr::Value(_), how, most)) = rule else { return None };
    let is_parents = one.as_number() == Some(1)
        && constant_difference(&Expr::Position(row), &most) == Some((how == AtMost).into())
        && matches!(layout[row].length.clone().plus(1), Expr::Value(_));
    let index = limit.parts().into_iter().find(|part| is_parents && part.bare().is_some())?;
    let chain = Chain::between(one.clone(), vec![parent.clone()], index.clone());
    drop(pairs);
    clause.form = ClauseForm::Chains(vec![chain]);
    let (name, remedy) = (&layout[name].text, "add `for 1 <= i <= n-1` to the line");
    Some(format!("the row is read as {name}_2, {name}_3 and so on; to count from 1, {remedy}"))
}

/// Says what was assumed, wherever a rule depends on the first position of one of `guessed`.
pub fn remarks(description: &Description, clauses: &[Clause], guessed: &[NameId]) -> Notes {
    fn depends(expr: &Expr) -> bool {
        match expr {
            Expr::Position(_) => true,
            // `a[i+1]` is the next value, wherever the count starts.
            Expr::At(_, position) => !depends(position),
            Expr::Cell(_, positions) => !positions.iter().all(depends),
            Expr::Absolute(inner) | Expr::Sum(inner) => depends(inner),
            Expr::Binary(left, _, right) => depends(left) || depends(right),
            _ => false,
        }
    }
    let (from_zero, mut notes) = (names_indexed_from(0, description, clauses), Notes::new());
    for each in &description.constraints {
        if matches!(&each.rule, Rule::Compare(left, _, right) if depends(left) || depends(right))
            && clauses.iter().all(|clause| clause.span != each.span || clause.ranges.is_empty())
            && let Some(&name) =
                description.rows_in(&each.rule).iter().find(|row| guessed.contains(row))
        {
            let (text, other) = (&description[name].text, i32::from(from_zero.contains(&name)));
            let remedy = format!("to count from {other}, add the line `indexed({text}, {other})`");
            notes.push(format!("positions count from {}; {remedy}", 1 - other));
        }
    }
    notes
}

/// The names of `nums[]` and `edges[] { u v }`.
fn in_empty_brackets(items: &[LayoutItem], is_inside: bool) -> Vec<&String> {
    let mut names = Vec::new();
    for item in items {
        let is_open = if item.form == LayoutForm::Value { is_inside } else { item.is_open() };
        names.extend((is_open && item.form != LayoutForm::Repeat).then_some(&item.text));
        names.extend(item.alternatives.iter().flat_map(|inner| in_empty_brackets(inner, is_open)));
    }
    names
}

/// Whether the values start at 0 or -1, as places in an array do, or the last is `a[n-1]`.
fn looks_like_code(layout: &Description, clauses: &[Clause], name: NameId) -> TextResult<bool> {
    let is_own = |term: &Term| layout.name_of(term) == Some(name);
    let value = |term: &Term| Resolver::of_layout(layout, &[]).integer(term).ok();
    let pairs = || clauses.iter().flat_map(Clause::pairs);
    let is_low = |term| matches!(value(term), Some(Expr::Number(-1 | 0)));
    let starts_low = pairs().any(|(low, how, own)| how == AtMost && is_own(own) && is_low(low));
    // `0 <= p[i] < i` could not be met at a position 0.
    let is_parents =
        pairs().any(|(own, how, i)| how == Less && is_own(own) && i.bare() == Some("i"));
    let uses = clauses.iter().flat_map(Clause::terms).filter(|term| is_own(term));
    let mut places =
        uses.filter_map(|term| Some((term, value(layout.referent(term)?.subscripts.last()?)?)));
    let from_end =
        places.clone().filter_map(|(_, at)| constant_difference(layout.length_around(name)?, &at));
    let is_code = starts_low && !is_parents || from_end.min() == Some(1);
    let Some((term, _)) = places.find(|(_, at)| is_code && *at == Expr::Number(1)) else {
        return Ok(is_code);
    };
    let text = &layout[name].text;
    let help = format!("add the line `indexed({text}, 1)` or `indexed({text}, 0)`");
    refuse(&term.span, "this may be the first value or the second", help)
}

/// The names that `clause` gives a position 0.
fn given_position_0(layout: &Description, clause: &Clause) -> Vec<NameId> {
    let resolver = Resolver::new(layout, clause);
    let names = |term: &Term| {
        let found = layout.referent(term)?;
        let subscript = run_in(term).map(|run| run.0).or(found.subscripts.last())?;
        let low = subscript.as_number().or_else(|| resolver.range_of(subscript.bare()?).ok()?.0);
        (low == Some(0)).then_some(found.names)
    };
    clause.terms().into_iter().filter_map(names).flatten().collect()
}
