//! Comparisons that say more than they seem to: of runs, tuples, fractions and any two positions.

use super::functions::RUN_INDEX;
use crate::description::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::description::grammar::*;
use crate::description::resolve::{MOST_RULES, Resolver, constant_difference};
use crate::description::{Expr, NameId, Operator, Rule};
use crate::model::failure::Notes;
use crate::statement::pasted::run_in;

/// `clause` with each pair of its chains made a plain comparison, and the clauses that this adds.
/// `from_one` holds the names that are said to count from 1.
pub fn made_plain(
    resolver: &Resolver,
    clause: &Clause,
    from_one: &[NameId],
    notes: &mut Notes,
) -> TextResult<Vec<Clause>> {
    let mut plain = PlainPairs { resolver, clause, pairs: Vec::new(), added: Vec::new() };
    for term in clause.terms() {
        if let (Some((_, _, Some(order))), Some(name)) =
            (run_in(term), resolver.layout.name_of(term))
        {
            plain.put_in_order(name, order);
        }
    }
    let mut pairs = Vec::from_iter(clause.pairs().take(MOST_RULES + 1));
    let rule = |(left, how, right): (&Term, Comparison, &Term)| {
        resolver.pair(left, how, right, &clause.span).ok()
    };
    // The bound in `a[i] < a[i+1] <= 9` is meant for a lone value too.
    if let [.., step @ (_, Less | AtMost, _), bound @ (_, Less | AtMost, _)] = &mut pairs[..]
        && let Some(Rule::Neighbours(name, _)) = rule(*step)
        && matches!(resolver.clone().value(bound.0), Ok(Expr::At(own, _)) if own == name)
        && resolver.clone().value(step.0).is_ok_and(|value| value == Expr::Value(name))
    {
        bound.0 = step.0;
    }
    // `1 ≤ p_i < i` cannot hold at position 1, so a row of n-1 parents is `p_2, …, p_n`.
    if let [(Term { form: TermForm::Number(1), .. }, AtMost, _), top @ (_, Less | AtMost, _)] =
        &mut pairs[..]
        && let Some(Rule::Compare(Expr::Value(name), how, limit)) = rule(*top)
        && let Some(&row) = resolver.layout[name].within.last()
        && constant_difference(&Expr::Position(row), &limit) == Some((how == AtMost).into())
        && matches!(resolver.layout[row].length.clone().plus(1), Expr::Value(_))
        && let Some(index) = top.2.parts().into_iter().find(|part| part.bare().is_some())
        && clause.ranges.is_empty()
        && !from_one.contains(&name)
    {
        (top.1, top.2) = (AtMost, index);
        let name = &resolver.layout[name].text;
        let remedy = "to count from 1, add `for 1 <= i <= n-1` to the line";
        notes.push(format!("the row is read as {name}_2, {name}_3 and so on; {remedy}"));
    }
    pairs.into_iter().try_for_each(|(left, how, right)| plain.pair(left, how, right))?;
    let form = if clause.chains().is_empty() {
        clause.form.clone()
    } else {
        ClauseForm::Chains(plain.pairs)
    };
    plain.added.push(Clause { form, ranges: clause.ranges.clone(), span: clause.span.clone() });
    Ok(plain.added)
}

struct PlainPairs<'a> {
    resolver: &'a Resolver<'a>,
    clause: &'a Clause,
    pairs: Vec<Chain>,
    added: Vec<Clause>,
}

impl PlainPairs<'_> {
    fn pair(&mut self, left: &Term, how: Comparison, right: &Term) -> TextResult<()> {
        let span = &self.clause.span;
        let times =
            |one: &Term, other: &Term| one.clone().binary(Operator::Multiply, other.clone());
        let order = |term| run_in(term).and_then(|run| run.2);
        if self.any_two_positions(left, how, right)? {
        } else if let (Equal, TermForm::Quoted(text)) = (how, &right.form) {
            let word = SetMember { text: text.clone(), form: MemberForm::Quoted };
            let form = ClauseForm::OneOf(vec![left.clone()], vec![word]);
            self.added.push(Clause {
                form,
                ranges: self.clause.ranges.clone(),
                span: span.clone(),
            });
        } else if let (Some([every]), Less | AtMost) = (left.arguments_of("max"), how) {
            self.pair(every, how, right)?;
        } else if let (Some([every]), Less | AtMost) = (right.arguments_of("min"), how) {
            self.pair(left, how, every)?;
        } else if let (Some(left), Some(right)) = (tuple(left), tuple(right)) {
            if left.len() != right.len() || how.rises().is_some() {
                return unsupported(
                    span,
                    "tuples can only be equal or differ, and need equally many parts",
                );
            }
            let gap = |(one, other): (Term, Term)| {
                Term::call("abs", vec![one.binary(Operator::Subtract, other)], span)
            };
            let distance = left
                .into_iter()
                .zip(right)
                .map(gap)
                .reduce(|sum, gap| sum.binary(Operator::Add, gap));
            self.pairs
                .extend(distance.map(|distance| Chain::pair(distance, how, Term::number(0, span))));
        } else if let (Some(_), Some(_)) = (order(left), order(right)) {
            self.pairs.push(Chain::pair(end_of(left, true), how, end_of(right, false)));
            self.keep_in_view([left, right]);
        } else if let Some(order) = order(left) {
            self.beside_run(left, end_of(left, true), order, how, right);
        } else if let Some(order) = order(right) {
            self.beside_run(right, end_of(right, false), order.mirrored(), how.mirrored(), left);
        } else {
            // A true fraction must not be rounded down where that would change the answer.
            let (left, right) = match (left.arguments_of("frac"), how, right.arguments_of("frac")) {
                (Some([above, below]), AtMost | Greater | Equal, _) => {
                    (above.clone(), times(right, below))
                }
                (_, Less | AtLeast | Equal, Some([above, below])) => {
                    (times(left, below), above.clone())
                }
                _ => (left.clone(), right.clone()),
            };
            self.pairs.push(Chain::pair(left, how, right));
        }
        Ok(())
    }

    /// `end` is the value of an ordered run that stands next to `other`, and `order` leads to it.
    fn beside_run(
        &mut self,
        run: &Term,
        end: Term,
        order: Comparison,
        how: Comparison,
        other: &Term,
    ) {
        let for_all = match (order.rises(), how) {
            (Some(true), Equal) => Some(AtMost),
            (Some(false), Equal) => Some(AtLeast),
            (rises, _) => rises.filter(|_| rises == how.rises()).map(|_| how),
        };
        self.pairs.extend((for_all != Some(how)).then(|| Chain::pair(end, how, other.clone())));
        self.pairs.extend(for_all.map(|how| Chain::pair(run.clone(), how, other.clone())));
        self.keep_in_view([run]);
    }

    /// `x = x` comes to no rule, but has `x` checked, and keeps its index letters in the clause.
    fn keep_in_view<'t>(&mut self, terms: impl IntoIterator<Item = &'t Term>) {
        self.pairs
            .extend(terms.into_iter().map(|term| Chain::pair(term.clone(), Equal, term.clone())));
    }

    fn put_in_order(&mut self, name: NameId, order: Comparison) {
        let (text, span) = (&self.resolver.layout[name].text, &self.clause.span);
        self.added.push(match ORDERS.iter().find(|each| each.1 == order) {
            Some((property, _)) => Clause::property(property, vec![Term::plain(text, span)], span),
            None => {
                let at =
                    |by| Term::plain(RUN_INDEX, span).binary(Operator::Add, Term::number(by, span));
                let [this, next] = [0, 1].map(|by| Term::name(text, vec![at(by)], span));
                Clause::new(ClauseForm::Chains(vec![Chain::pair(this, order, next)]), span)
            }
        });
    }

    /// Takes `a_i ≠ a_j`, `(u_i, v_i) ≠ (u_j, v_j)`, and `a_i < a_j` for `i < j`.
    fn any_two_positions(
        &mut self,
        left: &Term,
        how: Comparison,
        right: &Term,
    ) -> TextResult<bool> {
        let (layout, span) = (self.resolver.layout, &self.clause.span);
        let (Some((names, outer, one)), Some((same, same_outer, other))) =
            (self.at_one_index(left), self.at_one_index(right))
        else {
            return Ok(false);
        };
        if names != same || outer != same_outer || one == other {
            return Ok(false);
        }
        let rises =
            self.clause.ranges.iter().flat_map(Chain::pairs).find_map(|(low, order, high)| {
                let letters = [low.bare()?, high.bare()?];
                let is_reversed = letters == [&other, &one];
                order
                    .rises()
                    .filter(|_| is_reversed || letters == [&one, &other])
                    .map(|rises| rises != is_reversed)
            });
        match (how, rises, &names[..]) {
            (NotEqual, ..) => {
                let property =
                    if left.arguments_of("set").is_some() { "unordered" } else { "distinct" };
                let names = names.iter().map(|&name| layout.term_for(name, span));
                self.added.push(Clause::property(property, names.collect(), span));
            }
            (_, Some(rises), &[name]) => {
                self.put_in_order(name, if rises { how } else { how.mirrored() })
            }
            _ => return Ok(false),
        }
        for part in [left, right].into_iter().flat_map(Term::parts) {
            let Some(found) = part.named().and_then(|named| layout.find(named)) else { continue };
            self.resolver.fields(std::slice::from_ref(part))?;
            let ([_], depth @ 1..) = (&found.names[..], layout[found.names[0]].within.len()) else {
                continue;
            };
            if found.label_depth.is_some() && outer.len() + 1 < depth {
                return unsupported(span, "whole rows cannot be made distinct");
            }
            self.keep_in_view([part]);
        }
        Ok(true)
    }

    /// The names in a name or tuple, if all have the same index letters: the outer ones, and the last.
    fn at_one_index(&self, term: &Term) -> Option<(Vec<NameId>, Vec<String>, String)> {
        let parts = match &term.form {
            TermForm::Tuple(parts) => parts,
            _ => term.arguments_of("set").unwrap_or(std::slice::from_ref(term)),
        };
        let (mut names, mut all) = (Vec::new(), Vec::<Vec<String>>::new());
        for part in parts {
            let found = self.resolver.layout.find(part.named()?)?;
            let letter = |subscript| self.resolver.letter_of(subscript).map(str::to_owned);
            all.push(found.subscripts.iter().map(letter).collect::<Option<_>>()?);
            names.extend(found.names);
        }
        let (last, outer) =
            all[0].split_last().filter(|_| all.iter().all(|each| *each == all[0]))?;
        Some((names, outer.to_vec(), last.clone()))
    }
}

/// A set of two is the tuple of its lesser and its greater member.
fn tuple(term: &Term) -> Option<Vec<Term>> {
    match (&term.form, term.arguments_of("set")) {
        (TermForm::Tuple(parts), _) => Some(parts.clone()),
        (_, Some(both @ [_, _])) => {
            Some(["min", "max"].map(|end| Term::call(end, both.to_vec(), &term.span)).into())
        }
        _ => None,
    }
}

/// The last or the first value of a run.
fn end_of(run: &Term, is_last: bool) -> Term {
    let mut end = run.clone();
    if let (Some((low, high, _)), Some(subscript)) = (run_in(run), end.children_mut().pop()) {
        *subscript = if is_last { high } else { low }.clone();
    }
    end
}
