//! Comparisons that say more than they seem to: of runs, tuples, fractions and any two positions.

use super::functions::RUN_INDEX;
use crate::description::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::description::Operator::{Add, Multiply, Subtract};
use crate::description::grammar::*;
use crate::description::resolve::{MOST_RULES, Resolver};
use crate::description::{Expr, NameId, Rule};
use crate::statement::pasted::run_in;

/// `clause` with each pair of its chains made a plain comparison, and the clauses that this adds.
pub fn made_plain(resolver: &Resolver, clause: &Clause) -> TextResult<Vec<Clause>> {
    let mut plain = PlainPairs { resolver, clause, pairs: Vec::new(), added: Vec::new() };
    for term in clause.terms() {
        if let Some((order, name)) = order_of(term).zip(resolver.layout.name_of(term)) {
            plain.put_in_order(name, order);
        }
    }
    if let Some((left, right)) = unequal_tuples(clause) {
        return made_plain(
            resolver,
            &clause.with_form(ClauseForm::Chains(vec![Chain::pair(&left, NotEqual, &right)])),
        );
    }
    let mut pairs = Vec::from_iter(clause.pairs().take(MOST_RULES + 1));
    // The bound in `a[i] < a[i+1] <= 9` is meant for a lone value too.
    if let [.., step @ (_, Less | AtMost, _), bound @ (_, Less | AtMost, _)] = &mut pairs[..]
        && let Ok(Rule::Neighbours(name, _)) = resolver.pair(*step, &clause.span)
        && resolver.clone().value(step.0).is_ok_and(|value| value == Expr::Value(name))
        && step.2.span == bound.0.span
    {
        bound.0 = step.0;
    }
    pairs.into_iter().try_for_each(|pair| plain.pair(pair))?;
    let rest = clause.with_form(ClauseForm::Chains(plain.pairs));
    plain.added.push(if clause.chains().is_empty() { clause.clone() } else { rest });
    Ok(plain.added)
}

struct PlainPairs<'a> {
    resolver: &'a Resolver<'a>,
    clause: &'a Clause,
    pairs: Vec<Chain>,
    added: Vec<Clause>,
}

impl PlainPairs<'_> {
    fn push(&mut self, left: &Term, how: Comparison, right: &Term) {
        self.pairs.push(Chain::pair(left, how, right));
    }

    fn pair(&mut self, (left, how, right): TermPair) -> TextResult<()> {
        let (span, rises) = (&self.clause.span, how.rises() == Some(true));
        if self.any_two_positions((left, how, right))? {
            return Ok(());
        }
        if let (Equal, Some(text)) = (how, right.as_quoted()) {
            let word = SetMember { text: text.into(), form: MemberForm::Quoted };
            let form = ClauseForm::OneOf(vec![left.clone()], vec![word]);
            self.added.push(self.clause.with_form(form));
        } else if rises && let Some([every]) = left.arguments_of("max") {
            self.pair((every, how, right))?;
        } else if rises && let Some([every]) = right.arguments_of("min") {
            self.pair((left, how, every))?;
        } else if let (Some(left), Some(right)) = (tuple(left), tuple(right)) {
            let gap = |(one, other)| Term::call("abs", [Term::binary(one, Subtract, other)], span);
            let is_fit = left.len() == right.len() && how.rises().is_none();
            let gaps = left.into_iter().zip(right).map(gap).filter(|_| is_fit);
            let Some(distance) = gaps.reduce(|sum, gap| sum.binary(Add, gap)) else {
                let cause = "tuples can only be equal or differ, and need equally many parts";
                return unsupported(span, cause);
            };
            self.push(&distance, how, &Term::number(0, span));
        } else if let Some(order) = order_of(left) {
            self.beside_run((left, how, right), order, true);
        } else if let Some(order) = order_of(right) {
            self.beside_run((right, how.mirrored(), left), order.mirrored(), false);
        } else if let (Some([up, down]), AtMost | Greater | Equal) =
            (left.arguments_of("frac"), how)
        {
            // A true fraction must not be rounded down where that would change the answer.
            self.push(up, how, &right.with(Multiply, down));
        } else if let (Less | AtLeast | Equal, Some([up, down])) = (how, right.arguments_of("frac"))
        {
            self.push(&left.with(Multiply, down), how, up);
        } else {
            self.push(left, how, right);
        }
        Ok(())
    }

    /// One end of an ordered `run` stands next to `other`, and `order` leads to that end.
    fn beside_run(&mut self, (run, how, other): TermPair, order: Comparison, is_last: bool) {
        let for_all = match (order.rises(), how) {
            _ if order_of(other).is_some() => None,
            (Some(rises), Equal) => Some(if rises { AtMost } else { AtLeast }),
            (rises, _) => rises.filter(|_| rises == how.rises()).map(|_| how),
        };
        if for_all != Some(how) {
            self.push(&end_of(run, is_last), how, &end_of(other, !is_last));
        }
        self.pairs.extend(for_all.map(|how| Chain::pair(run, how, other)));
        [run, other].into_iter().for_each(|term| self.keep(term));
    }

    /// `x = x` comes to no rule, but has `x` checked, and keeps its index letters in the clause.
    fn keep(&mut self, term: &Term) {
        self.push(term, Equal, term);
    }

    fn put_in_order(&mut self, name: NameId, order: Comparison) {
        let (text, span) = (&self.resolver.layout[name].text, &self.clause.span);
        let at = |by| Term::name(text, vec![Term::plain(RUN_INDEX, span).plus(by)], span);
        self.added.push(match ORDERS.iter().find(|each| each.1 == order) {
            Some((property, _)) => Clause::property(property, [Term::plain(text, span)], span),
            None => Clause::comparing([Chain::pair(&at(0), order, &at(1))], span),
        });
    }

    /// Takes `a_i ≠ a_j`, `(u_i, v_i) ≠ (u_j, v_j)`, and `a_i < a_j` for `i < j`.
    fn any_two_positions(&mut self, (left, how, right): TermPair) -> TextResult<bool> {
        let (layout, span) = (self.resolver.layout, &self.clause.span);
        let sides = self.at_one_index(left).zip(self.at_one_index(right));
        let sides = sides.filter(|(a, b)| a.0 == b.0 && a.1 == b.1 && a.2 != b.2);
        let Some(((names, outer, one), (.., other))) = sides else { return Ok(false) };
        let mut ranges = self.clause.ranges.iter().flat_map(Chain::pairs);
        let rises = ranges.find_map(|(low, order, high)| match [low.bare()?, high.bare()?] {
            letters if letters == [&one, &other] => order.rises(),
            letters => order.mirrored().rises().filter(|_| letters == [&other, &one]),
        });
        if how == NotEqual {
            let property = left.arguments_of("set").map_or("distinct", |_| "unordered");
            let names = names.iter().map(|&name| layout.term_for(name, span));
            self.added.push(Clause::property(property, names, span));
        } else if let (Some(rises), &[name]) = (rises, &names[..]) {
            self.put_in_order(name, if rises { how } else { how.mirrored() });
        } else {
            return Ok(false);
        }
        for part in [left, right].into_iter().flat_map(Term::parts) {
            if let Some(found) = layout.referent(part)
                && let [name] = self.resolver.fields(std::slice::from_ref(part))?[..]
                && let depth @ 1.. = layout[name].within.len()
            {
                if found.label_depth.is_some() && outer.len() + 1 < depth {
                    return unsupported(span, "whole rows cannot be made distinct");
                }
                self.keep(part);
            }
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
            let found = self.resolver.layout.referent(part)?;
            let letter = |subscript| self.resolver.letter_of(subscript).map(str::to_owned);
            all.push(found.subscripts.iter().map(letter).collect::<Option<_>>()?);
            names.extend(found.names);
        }
        all.dedup();
        let mut outer = all.pop().filter(|_| all.is_empty())?;
        outer.pop().map(|last| (names, outer, last))
    }
}

/// `u_i ≠ u_j or v_i ≠ v_j` says that two tuples differ.
fn unequal_tuples(clause: &Clause) -> Option<(Term, Term)> {
    let ClauseForm::Either { given, options } = &clause.form else { return None };
    let sides = |option: &Vec<Chain>| match Vec::from_iter(option.iter().flat_map(Chain::pairs))[..]
    {
        [(left, NotEqual, right)] if left.named()?.text == right.named()?.text => {
            Some((left.clone(), right.clone()))
        }
        _ => None,
    };
    let (left, right) = options.iter().map(sides).collect::<Option<(Vec<_>, Vec<_>)>>()?;
    let tuple = |parts| Term { form: TermForm::Tuple(parts), span: clause.span.clone() };
    given.is_empty().then(|| (tuple(left), tuple(right)))
}

/// A set of two is the tuple of its lesser and its greater member.
fn tuple(term: &Term) -> Option<Vec<Term>> {
    if let Some(both @ [_, _]) = term.arguments_of("set") {
        return Some(["min", "max"].map(|end| Term::call(end, both.to_vec(), &term.span)).into());
    }
    if let TermForm::Tuple(parts) = &term.form { Some(parts.clone()) } else { None }
}

fn order_of(term: &Term) -> Option<Comparison> {
    run_in(term)?.2
}

/// The last or the first value of an ordered run. Any other term stays as it is.
fn end_of(run: &Term, is_last: bool) -> Term {
    let mut end = run.clone();
    if let (Some((low, high, Some(_))), Some(subscript)) = (run_in(run), end.children_mut().pop()) {
        *subscript = if is_last { high } else { low }.clone();
    }
    end
}
