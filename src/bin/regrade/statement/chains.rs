//! Turns a chain of comparisons into rules.

use super::bounds::{constant_difference, plus};
use super::lookup::{each_meant, find};
use super::resolver::Resolver;
use super::syntax::{
    Chain, Form, Member, Named, Result, Shape, Span, Term, USE_A_VALIDATOR, fault, only_in_places,
};
use crate::description::{Comparison, Expr, NameId, Operator, Rule};

pub const MOST_RULES: usize = 2000;

impl Resolver<'_> {
    pub fn chain(&self, chain: &Chain, span: &Span, measured: &[NameId]) -> Result<Vec<Rule>> {
        let meant = |side: &Vec<Term>| {
            let terms = side.iter().flat_map(|term| each_meant(self.layout, term));
            terms.map(|term| self.unflattened(term)).collect()
        };
        let chain = Chain {
            sides: chain.sides.iter().map(meant).collect::<Result<_>>()?,
            comparisons: chain.comparisons.clone(),
        };
        let mut rules = Vec::new();
        for term in chain.sides.iter().flatten() {
            if let Shape::Run { first, last, order: Some(order) } = &term.shape {
                rules.push(Rule::Neighbours(self.clone().run(first, last, &term.span)?, *order));
            }
        }
        for (left, comparison, right) in chain.pairs().take(MOST_RULES + 1) {
            rules.extend(self.pair(left, comparison, right, span, measured)?);
        }
        rules.retain(|rule| match rule {
            Rule::Compare(Expr::Number(left), comparison, Expr::Number(right)) => {
                !comparison.is_met(left, right)
            }
            Rule::Compare(left, Comparison::Equal, right) => left != right,
            _ => true,
        });
        // The bound in `a[i] < a[i+1] <= 9` is meant for a lone value too.
        if let [
            ..,
            Rule::Neighbours(name, order),
            Rule::Compare(next @ Expr::At(..), comparison, _),
        ] = &mut rules[..]
            && next.names() == [*name]
            && (order.rises(), comparison.rises()) == (Some(true), Some(true))
        {
            *next = Expr::Value(*name);
        }
        if let [Rule::Compare(Expr::Number(1), Comparison::AtMost, parent), last] = &mut rules[..] {
            self.count_parents_from_2(parent, last);
        }
        Ok(rules)
    }

    /// A copy turns `a_{i+1}` into `ai+1`, which is plain only beside `ai` itself.
    fn unflattened(&self, term: Term) -> Result<Term> {
        let Shape::Binary(left, operator @ (Operator::Add | Operator::Subtract), by) = &term.shape
        else {
            return Ok(term);
        };
        let flattened = left.bare().and_then(|_| find(self.layout, left.named()?));
        let (Some(mut found), Shape::Number(1)) = (flattened, &by.shape) else { return Ok(term) };
        let Some(index) = found.subscripts.pop() else { return Ok(term) };
        let text = self.layout.names[found.names[0].0].text.clone();
        if self.terms.iter().filter(|other| other.bare() == left.bare()).count() > 1 {
            found.subscripts.push(index.binary(*operator, (**by).clone()));
            return Ok(Term::of_name(Named {
                text,
                subscripts: found.subscripts,
                span: term.span,
            }));
        }
        if left.span.end + 1 == by.span.start {
            let help = format!("write either `{text}[i+1]` or `{text}[i] + 1`");
            return fault(&term.span, "the 1 may or may not belong to the subscript", help);
        }
        Ok(term)
    }

    /// `1 ≤ p_i < i` cannot hold at position 1, so a row of n-1 parents is `p_2, …, p_n`.
    fn count_parents_from_2(&self, parent: &Expr, rule: &mut Rule) -> Option<()> {
        let Expr::Value(name) = parent else { return None };
        let row = *self.layout.names[name.0].within.last()?;
        let here = Expr::Position(row);
        let is_earlier = match &*rule {
            Rule::Compare(left, Comparison::Less, right) => left == parent && *right == here,
            Rule::Compare(left, Comparison::AtMost, right) => {
                left == parent && constant_difference(&here, right) == Some(1)
            }
            _ => false,
        };
        let lacks_root =
            matches!(plus(self.layout.sequences[row.0].length.clone(), 1), Expr::Value(_));
        (is_earlier && lacks_root && self.given.is_empty())
            .then(|| *rule = Rule::Compare(parent.clone(), Comparison::AtMost, here))
    }

    fn pair(
        &self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
        span: &Span,
        measured: &[NameId],
    ) -> Result<Vec<Rule>> {
        if let Some(rules) = self.every_two(left, comparison, right, span)? {
            return Ok(rules);
        }
        let is_related = |pair: (&Term, Comparison, &Term)| {
            [pair.0, pair.2]
                .iter()
                .all(|term| term.bare().is_some_and(|word| !self.users_of(word).is_empty()))
        };
        if self.given.iter().flat_map(Chain::pairs).any(is_related)
            && [left, right]
                .iter()
                .any(|term| term.named().is_some_and(|named| named.subscripts.len() > 1))
        {
            return only_in_places(span);
        }
        match (&left.shape, comparison, &right.shape) {
            (_, Comparison::Equal, Shape::Quoted(text)) => Ok(vec![self.one_of(
                left,
                &[Member { text: text.clone(), form: Form::Quoted }],
                measured,
            )?]),
            (Shape::Call(function, all), Comparison::Less | Comparison::AtMost, _)
                if function == "max" && all.len() == 1 =>
            {
                self.pair(&all[0], comparison, right, span, measured)
            }
            (_, Comparison::Less | Comparison::AtMost, Shape::Call(function, all))
                if function == "min" && all.len() == 1 =>
            {
                self.pair(left, comparison, &all[0], span, measured)
            }
            (Shape::Tuple(left), _, Shape::Tuple(right)) => {
                self.tuples(left, comparison, right, span)
            }
            (Shape::Run { last, order: Some(order), .. }, ..) => {
                self.end_of_run(left, last, *order, comparison, right, span)
            }
            (.., Shape::Run { first, order: Some(order), .. }) => {
                self.end_of_run(right, first, order.mirrored(), comparison.mirrored(), left, span)
            }
            _ => {
                let mut own = self.clone();
                let sides = (own.value(left)?, own.value(right)?);
                let (left, right) = match (sides, comparison) {
                    // A true fraction must not be rounded down where that would change the answer.
                    (
                        (Expr::Binary(above, Operator::Divide, below), other),
                        Comparison::AtMost | Comparison::Greater | Comparison::Equal,
                    ) if left.is_call("frac") => (*above, other.joined(Operator::Multiply, *below)),
                    (
                        (other, Expr::Binary(above, Operator::Divide, below)),
                        Comparison::Less | Comparison::AtLeast | Comparison::Equal,
                    ) if right.is_call("frac") => {
                        (other.joined(Operator::Multiply, *below), *above)
                    }
                    (sides, _) => sides,
                };
                Ok(vec![self.compare(left, comparison, right, span)?])
            }
        }
    }

    /// `end` is the value of an ordered run next to `other`, and `order` leads towards it.
    fn end_of_run(
        &self,
        run: &Term,
        end: &Named,
        order: Comparison,
        comparison: Comparison,
        other: &Term,
        span: &Span,
    ) -> Result<Vec<Rule>> {
        let (mut own, mut rules) = (self.clone(), Vec::new());
        let (every, other) = (own.value(run)?, own.value(other)?);
        let is_implied = comparison.rises().is_some() && comparison.rises() == order.rises();
        if !is_implied {
            let end = own.value(&Term::of_name(end.clone()))?;
            rules.push(self.compare(end, comparison, other.clone(), span)?);
        }
        match (order.rises(), comparison) {
            _ if is_implied => rules.push(self.compare(every, comparison, other, span)?),
            (Some(true), Comparison::Equal) => {
                rules.push(self.compare(every, Comparison::AtMost, other, span)?)
            }
            (Some(false), Comparison::Equal) => {
                rules.push(self.compare(every, Comparison::AtLeast, other, span)?)
            }
            _ => {}
        }
        Ok(rules)
    }

    pub fn compare(
        &self,
        left: Expr,
        comparison: Comparison,
        right: Expr,
        span: &Span,
    ) -> Result<Rule> {
        let follows = |earlier: &Expr, later: &Expr| {
            let (Expr::Value(name) | Expr::At(name, _)) = earlier else { return None };
            let here = Expr::Position(*self.layout.names[name.0].within.last()?);
            let at = |by| {
                if by == 0 {
                    Expr::Value(*name)
                } else {
                    Expr::At(*name, Box::new(plus(here.clone(), by)))
                }
            };
            [0, -1]
                .into_iter()
                .any(|by| *earlier == at(by) && *later == at(by + 1))
                .then_some(*name)
        };
        if let Some(name) = follows(&left, &right) {
            return Ok(Rule::Neighbours(name, comparison));
        }
        if let Some(name) = follows(&right, &left) {
            return Ok(Rule::Neighbours(name, comparison.mirrored()));
        }
        self.check_related(&left, &right, span)?;
        match (self.is_text(&left), self.is_text(&right), comparison.rises()) {
            (false, false, _) | (true, true, None) => Ok(Rule::Compare(left, comparison, right)),
            _ => fault(
                span,
                "a string can only equal another string, or differ from it",
                "for its length, write `|s|` or `s.length`",
            ),
        }
    }

    fn tuples(
        &self,
        left: &[Term],
        comparison: Comparison,
        right: &[Term],
        span: &Span,
    ) -> Result<Vec<Rule>> {
        if left.len() != right.len() || comparison.rises().is_some() {
            return fault(
                span,
                "tuples can only be equal or differ, and need equally many parts",
                USE_A_VALIDATOR,
            );
        }
        let (mut own, mut distance) = (self.clone(), None);
        for (left, right) in left.iter().zip(right) {
            let (left, right) = (own.integer(left)?, own.integer(right)?);
            let gap =
                Expr::Absolute(Box::new(own.combine(left, Operator::Subtract, right, span)?));
            distance = Some(match distance {
                Some(so_far) => own.combine(so_far, Operator::Add, gap, span)?,
                None => gap,
            });
        }
        Ok(Vec::from_iter(
            distance.map(|distance| Rule::Compare(distance, comparison, Expr::Number(0))),
        ))
    }

    /// `a_i ≠ a_j`, `(u_i, v_i) ≠ (u_j, v_j)`, and `a_i < a_j` for `i < j`.
    fn every_two(
        &self,
        left: &Term,
        comparison: Comparison,
        right: &Term,
        span: &Span,
    ) -> Result<Option<Vec<Rule>>> {
        let written = |term: &Term| {
            let parts = if let Shape::Tuple(parts) = &term.shape {
                &parts[..]
            } else {
                std::slice::from_ref(term)
            };
            let found: Vec<_> =
                parts.iter().map(|part| find(self.layout, part.named()?)).collect::<Option<_>>()?;
            let letters = |subscripts: &[Term]| {
                subscripts.iter().map(|each| self.letter_of(each).map(str::to_owned)).collect()
            };
            let mut all: Vec<Vec<String>> =
                found.iter().map(|each| letters(&each.subscripts)).collect::<Option<_>>()?;
            all.dedup();
            let mut outer = all.pop().filter(|_| all.is_empty())?;
            let letter = outer.pop()?;
            Some((Vec::from_iter(found.into_iter().flat_map(|each| each.names)), outer, letter))
        };
        let (Some((names, outer, one)), Some((same, same_outer, other))) =
            (written(left), written(right))
        else {
            return Ok(None);
        };
        if names != same || outer != same_outer || one == other {
            return Ok(None);
        }
        for part in
            [left, right].into_iter().flat_map(Term::parts).filter(|part| part.named().is_some())
        {
            if let [name] = self.fields(std::slice::from_ref(part))?[..]
                && !self.layout.names[name.0].within.is_empty()
            {
                let mut own = self.clone();
                own.value(part)?;
                if outer.len() + 1 < self.layout.names[name.0].within.len()
                    && part
                        .named()
                        .and_then(|named| find(self.layout, named))
                        .is_some_and(|found| found.label_depth.is_some())
                {
                    return fault(span, "whole rows cannot be made distinct", USE_A_VALIDATOR);
                }
            }
        }
        let order =
            self.given.iter().flat_map(Chain::pairs).find_map(|(low, order, high)| {
                match (low.bare(), high.bare()) {
                    (Some(low), Some(high)) if (low, high) == (&one, &other) => order.rises(),
                    (Some(low), Some(high)) if (low, high) == (&other, &one) => {
                        order.mirrored().rises()
                    }
                    _ => None,
                }
            });
        match (comparison, order, &names[..]) {
            (Comparison::NotEqual, ..) => self.distinct(&names, span).map(Some),
            (_, Some(true), &[name]) => Ok(Some(vec![Rule::Neighbours(name, comparison)])),
            (_, Some(false), &[name]) => {
                Ok(Some(vec![Rule::Neighbours(name, comparison.mirrored())]))
            }
            _ => Ok(None),
        }
    }
}
