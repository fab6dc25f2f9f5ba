//! Turns a description's expressions into terms, and comparisons of terms into rules.

use std::ops::Range;

use super::layout::Layout;
use super::plan::{EVERY, Holder, Kind, ListId, Plan, Rule, Term, Total, Var, only};
use crate::description::{Comparison, Expr, Operator};

pub type Span = Option<Range<usize>>;

impl Layout<'_> {
    /// Nothing if it speaks of strings as wholes.
    pub fn term(&mut self, expr: &Expr, span: &Span) -> Option<Term> {
        let plan = &self.plan;
        let number = |var: Var| (plan.variables[var].kind == Kind::Number).then_some(var);
        Some(match expr {
            Expr::Number(number) => Term::Number(*number),
            Expr::Value(name) => Term::Var(number(name.0)?),
            Expr::At(name, index) => Term::At(number(name.0)?, Box::new(self.term(index, span)?)),
            Expr::Position(sequence) => Term::Var(plan.lists[sequence.0].position),
            Expr::Length(name) => match &plan.variables[name.0].kind {
                Kind::Word(words) => per_word(name.0, words, |word| word.chars().count()),
                _ => Term::Var(plan.lists[plan.list_of(name.0)?].length),
            },
            Expr::Absolute(inner) => Term::Absolute(Box::new(self.term(inner, span)?)),
            Expr::Binary(left, Operator::Multiply, right) if left == right => {
                self.term(left, span)?.with(Operator::Power, Term::Number(2))
            }
            Expr::Binary(left, operator, right) => {
                self.term(left, span)?.with(*operator, self.term(right, span)?)
            }
            Expr::Sum(inner) => {
                let part = self.term(inner, span)?;
                self.total(part, span)?
            }
            Expr::CountNumber(name, number) => self.total(Term::Is(name.0, *number), span)?,
            Expr::CountCharacter(name, letter) => self.count(name.0, *letter, span)?,
            Expr::CountInAll(name, letter) => match self.count(name.0, *letter, span)? {
                none @ Term::Number(_) => none,
                in_one => self.total(in_one, span)?,
            },
        })
    }

    fn count(&mut self, var: Var, letter: char, span: &Span) -> Option<Term> {
        match &self.plan.variables[var].kind {
            Kind::Word(words) => Some(per_word(var, words, |word| word.matches(letter).count())),
            Kind::Letter(letters) => match letters.iter().position(|&other| other == letter) {
                Some(index) => self.total(Term::Is(var, index as i128), span),
                None => Some(Term::Number(0)),
            },
            _ => None,
        }
    }

    /// The variable that adds up `term` over its innermost list.
    fn total(&mut self, term: Term, span: &Span) -> Option<Term> {
        let is_same = |total: &&Total| {
            let defines = |rule: &Rule| rule.left == Term::Var(total.part) && rule.right == term;
            self.plan.rules.iter().any(defines)
        };
        if let Some(total) = self.plan.totals.iter().find(is_same) {
            return Some(Term::Var(total.sum));
        }
        let holders = holders(&self.plan, &term.vars())?;
        let list = holders
            .iter()
            .map(|holder| holder.list)
            .max_by_key(|&list| (self.plan.lists[list].depth, list))?;
        let mut place = self.plan.variables[self.plan.lists[list].position].place.clone();
        for holder in &mut place {
            *holder = *holders.iter().find(|other| other.list == holder.list)?;
        }
        let part = self.add(Kind::Derived, &place);
        let sum = self.add(Kind::Derived, &place[..place.len() - 1]);
        self.plan.totals.push(Total { list, sum, part, summand: None });
        let (length, others) = (self.plan.lists[list].length, self.plan.totals.len() - 1);
        let all_alike = Term::Var(length).with(Operator::Multiply, Term::Hull(part));
        let this_turn = Term::Var(part).with(Operator::Add, Term::Others(others));
        self.rule(Term::Var(part), Comparison::Equal, term, span);
        // As one equation, these two would ask for a mean that is whole.
        self.rule(Term::Var(sum), Comparison::AtMost, all_alike.clone(), span);
        self.rule(Term::Var(sum), Comparison::AtLeast, all_alike, span);
        self.rule(Term::Var(sum), Comparison::Equal, this_turn, span);
        Some(Term::Var(sum))
    }

    pub fn rule(&mut self, left: Term, comparison: Comparison, right: Term, span: &Span) {
        let (mut left, comparison, mut right) = match comparison {
            Comparison::Greater => (right, Comparison::Less, left),
            Comparison::AtLeast => (right, Comparison::AtMost, left),
            _ => (left, comparison, right),
        };
        let after = look_backwards(&self.plan, &mut left, &mut right);
        let plan = &mut self.plan;
        let (mut used, mut watches, mut watches_hulls) = (Vec::new(), 0, 0);
        let mut looks_at_other_turns = after.is_some();
        let mut note = |term: &Term| match *term {
            Term::Var(var) | Term::Is(var, _) => used.push(var),
            Term::Hull(var) => watches_hulls |= only(var),
            Term::At(var, _) => {
                looks_at_other_turns = true;
                plan.variables[var].is_recalled = true;
                let list = plan.list_of(var).map(|list| &plan.lists[list]);
                watches |= only(var) | list.map_or(0, |list| only(list.position));
                used.extend(list.map(|list| list.length));
            }
            Term::Others(total) => {
                looks_at_other_turns = true;
                used.push(plan.lists[plan.totals[total].list].position);
            }
            _ => {}
        };
        left.walk(&mut note);
        right.walk(&mut note);
        let Some(conditions) = holders(plan, &used) else { return };
        for &var in &used {
            let has_twin = |list: ListId| {
                conditions
                    .iter()
                    .any(|other| other.list != list && plan.are_paired(other.list, list))
            };
            plan.variables[var].is_recalled |= plan.list_of(var).is_some_and(has_twin);
        }
        let lengths = conditions.iter().map(|holder| plan.lists[holder.list].length);
        watches |= used.iter().copied().chain(lengths).fold(0, |set, var| set | only(var));
        let span = span.clone();
        plan.rules.push(Rule {
            left,
            comparison,
            right,
            conditions,
            after,
            watches,
            watches_hulls,
            looks_at_other_turns,
            span,
        });
    }
}

fn per_word(var: Var, words: &[String], measure: impl Fn(&str) -> usize) -> Term {
    let terms = words.iter().zip(0..).map(|(word, index)| {
        Term::Is(var, index).with(Operator::Multiply, Term::Number(measure(word) as i128))
    });
    terms.fold(Term::Number(0), |most, term| most.with(Operator::Max, term))
}

/// Where all of `vars` have a value together, outermost first. Nothing if that is nowhere.
pub fn holders(plan: &Plan, vars: &[Var]) -> Option<Vec<Holder>> {
    let mut holders: Vec<Holder> = Vec::new();
    for holder in vars.iter().flat_map(|&var| &plan.variables[var].place) {
        match holders.iter_mut().find(|known| known.list == holder.list) {
            Some(known) => known.alternatives &= holder.alternatives,
            None => holders.push(*holder),
        }
    }
    holders.sort_by_key(|holder| (plan.lists[holder.list].depth, holder.list));
    let is_chain = holders.windows(2).all(|pair| {
        let (one, other) = (pair[0].list, pair[1].list);
        plan.lists[one].depth < plan.lists[other].depth || plan.are_paired(one, other)
    });
    (is_chain && holders.iter().all(|holder| holder.alternatives != 0)).then_some(holders)
}

/// How far from the current position a term looks, and in which list.
fn offset(plan: &Plan, term: &Term) -> Option<(ListId, i128)> {
    let (Term::At(var, _) | Term::Var(var)) = *term else { return None };
    let list = plan.list_of(var).filter(|_| plan.variables[var].kind != Kind::Derived)?;
    let Term::At(_, index) = term else { return Some((list, 0)) };
    let is_here = |term: &Term| is_position(plan, term, list);
    match &**index {
        Term::Binary(left, operator, right) => match (&**left, operator, &**right) {
            (here, Operator::Add, &Term::Number(by)) if is_here(here) => Some((list, by)),
            (&Term::Number(by), Operator::Add, here) if is_here(here) => Some((list, by)),
            (here, Operator::Subtract, &Term::Number(by)) if is_here(here) => {
                Some((list, by.checked_neg()?))
            }
            _ => None,
        },
        here => is_here(here).then_some((list, 0)),
    }
}

fn is_position(plan: &Plan, term: &Term, like: ListId) -> bool {
    let Term::Var(var) = *term else { return false };
    plan.list_of(var)
        .is_some_and(|list| plan.lists[list].position == var && plan.are_paired(list, like))
}

/// Restates a rule that looks ahead, such as `a[i] < a[i+1]`, from the last turn that it reaches.
fn look_backwards(plan: &Plan, left: &mut Term, right: &mut Term) -> Option<(Var, i128)> {
    let mut offsets = Vec::new();
    for side in [&*left, &*right] {
        side.walk(&mut |term| offsets.extend(offset(plan, term)));
    }
    let (list, reach) = offsets.into_iter().max().filter(|&(_, reach)| reach > 0)?;
    shift(plan, left, list, reach);
    shift(plan, right, list, reach);
    Some((plan.lists[list].position, reach))
}

fn shift(plan: &Plan, term: &mut Term, list: ListId, by: i128) {
    let here = Term::Var(plan.lists[list].position);
    let is_whole = |var: Var| plan.variables[var].place.iter().all(|h| h.alternatives == EVERY);
    match (offset(plan, term).filter(|&(other, _)| plan.are_paired(other, list)), &mut *term) {
        (Some((_, reach)), &mut Term::At(var, _)) if reach == by && is_whole(var) => {
            *term = Term::Var(var);
        }
        (Some((_, reach)), &mut (Term::At(var, _) | Term::Var(var))) => {
            *term = Term::At(var, Box::new(here.plus(reach.saturating_sub(by))));
        }
        (_, Term::At(_, inner) | Term::Absolute(inner)) => shift(plan, inner, list, by),
        (_, Term::Binary(left, _, right)) => {
            shift(plan, left, list, by);
            shift(plan, right, list, by);
        }
        (_, term) if is_position(plan, term, list) => *term = here.plus(-by),
        _ => {}
    }
}
