//! Whether a row's positions count from 0 or from 1.

use crate::description::grammar::*;
use crate::description::resolve::{Resolver, constant_difference, names_indexed_from};
use crate::description::{Comparison, Constraint, Description, Expr, NameId, Rule};
use crate::statement::pasted::run_in;

/// Adds `indexed(a, 0)` for each row that seems to count from 0. Gives the rows for which nothing
/// said where they start, and which come without their length, as a function's arrays do.
pub fn declare_first(
    layout: &Description,
    written: &[LayoutItem],
    clauses: &mut Vec<Clause>,
) -> TextResult<Vec<NameId>> {
    let declared = [0, 1].map(|first| names_indexed_from(first, layout, clauses)).concat();
    let (said, open) = (given_position_zero(layout, clauses), in_empty_brackets(written, false));
    let undeclared = (0..layout.names.len()).map(NameId).filter(|name| !declared.contains(name));
    let is_array =
        |&name: &NameId| open.contains(&&layout[name].text) || layout.has_hidden_length(name);
    let (mut from_zero, mut guessed): (Vec<_>, Vec<_>) =
        undeclared.partition(|name| said.contains(name));
    guessed.retain(is_array);
    for &name in &guessed {
        from_zero.extend(looks_like_code(layout, clauses, name)?.then_some(name));
    }
    let span = &(0..0);
    let indexed = |name| vec![layout.term_for(name, span), Term::number(0, span)];
    clauses
        .extend(from_zero.into_iter().map(|name| Clause::property("indexed", indexed(name), span)));
    Ok(guessed)
}

/// Says what was assumed, wherever a rule depends on the first position of one of `guessed`.
pub fn remarks(description: &Description, clauses: &[Clause], guessed: &[NameId]) -> Vec<String> {
    fn depends(expr: &Expr) -> bool {
        match expr {
            Expr::Position(_) => true,
            // `a[i+1]` is the next value, wherever the count starts.
            Expr::At(_, position) => !depends(position),
            Expr::Absolute(inner) | Expr::Sum(inner) => depends(inner),
            Expr::Binary(left, _, right) => depends(left) || depends(right),
            _ => false,
        }
    }
    let from_zero = names_indexed_from(0, description, clauses);
    let remark = |constraint: &Constraint| {
        let Rule::Compare(left, _, right) = &constraint.rule else { return None };
        let has_range =
            clauses.iter().any(|each| each.span == constraint.span && !each.ranges.is_empty());
        let name = description
            .rows_in(&constraint.rule)
            .into_iter()
            .find(|name| guessed.contains(name))?;
        let (text, other) = (&description[name].text, i32::from(from_zero.contains(&name)));
        let remedy = format!("to count from {other}, add the line `indexed({text}, {other})`");
        (!has_range && (depends(left) || depends(right)))
            .then(|| format!("positions count from {}; {remedy}", 1 - other))
    };
    description.constraints.iter().filter_map(remark).collect()
}

/// The names of `nums[]` and `edges[] { u v }`.
fn in_empty_brackets(items: &[LayoutItem], is_inside: bool) -> Vec<&String> {
    let names = items.iter().flat_map(|item| match item.form {
        LayoutForm::Value if is_inside => vec![&item.text],
        LayoutForm::Row if item.is_open() => vec![&item.text],
        _ => item
            .alternatives
            .iter()
            .flat_map(|each| in_empty_brackets(each, item.is_open()))
            .collect(),
    });
    names.collect()
}

/// Whether the values start at 0 or -1, as places in an array do, or the last is `a[n-1]`.
fn looks_like_code(layout: &Description, clauses: &[Clause], name: NameId) -> TextResult<bool> {
    let is_own = |term: &Term| layout.name_of(term) == Some(name);
    let (mut starts_low, mut is_parents, mut from_end) = (false, false, Vec::new());
    for clause in clauses {
        let value = |term: &Term| Resolver::new(layout, clause).integer(term).ok();
        for (left, comparison, right) in clause.pairs() {
            starts_low |= comparison == Comparison::AtMost
                && is_own(right)
                && matches!(value(left), Some(Expr::Number(-1 | 0)));
            // `0 <= p[i] < i` could not be met at a position 0.
            is_parents |=
                comparison == Comparison::Less && right.bare() == Some("i") && is_own(left);
        }
        let distance = |term: &Term| {
            let position = value(layout.find(term.named()?)?.subscripts.last()?)?;
            constant_difference(layout.length_around(name)?, &position)
        };
        from_end
            .extend(clause.terms().into_iter().filter(|term| is_own(term)).filter_map(distance));
    }
    let is_code = starts_low && !is_parents || from_end.iter().min() == Some(&1);
    let is_at_1 = |term: &&Term| {
        let last = term.named().and_then(|named| layout.find(named)?.subscripts.pop());
        is_own(term) && matches!(last, Some(Term { form: TermForm::Number(1), .. }))
    };
    if is_code && let Some(term) = clauses.iter().flat_map(Clause::terms).find(is_at_1) {
        let help =
            format!("add the line `indexed({0}, 1)` or `indexed({0}, 0)`", layout[name].text);
        return refuse(&term.span, "this may be the first value or the second", help);
    }
    Ok(is_code)
}

/// The names that some clause gives a position 0.
fn given_position_zero(layout: &Description, clauses: &[Clause]) -> Vec<NameId> {
    let mut names = Vec::new();
    for clause in clauses {
        let resolver = Resolver::new(layout, clause);
        let is_zero = |subscript: &Term| match subscript.bare() {
            Some(letter) => resolver.range_of(letter).is_ok_and(|(low, _)| low == Some(0)),
            None => matches!(subscript.form, TermForm::Number(0)),
        };
        for term in clause.terms() {
            if let Some(found) = term.named().and_then(|named| layout.find(named))
                && run_in(term).map(|run| run.0).or(found.subscripts.last()).is_some_and(is_zero)
            {
                names.extend(found.names);
            }
        }
    }
    names
}
