//! A description's constraints as rules, with those that they imply.
//!
//! The implied rules look ahead: a row of distinct values is no longer than its range is wide, and
//! an increasing one leaves room for the values still to come.

use std::ops::Range;

use super::layout::Layout;
use super::plan::{
    EVERY, Graph, Kind, ListId, Plan, Summand, Term, Total, Trend, Tuple, Unlike, Var,
};
use super::roles;
use super::translate::{Span, holders};
use crate::description::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::description::Operator::{Add, Divide, Max, Multiply, Power, Subtract};
use crate::description::{Description, Expr, GraphProperty, NameId, Rule};

pub fn compile(description: &Description) -> Plan {
    let mut layout = Layout::new(description);
    layout.lengths();
    for constraint in &description.constraints {
        layout.constraint(&constraint.rule, &constraint.span);
    }
    (0..layout.plan.rules.len()).for_each(|rule| _ = layout.leave_room(rule));
    (0..layout.plan.tuples.len()).for_each(|tuple| layout.limit_to_capacity(tuple));
    (0..layout.plan.totals.len()).for_each(|total| _ = layout.find_summand(total));
    layout.share_lengths_among_counts();
    roles::assign(&mut layout.plan);
    layout.plan
}

impl Layout<'_> {
    fn length(&self, list: ListId) -> Term {
        Term::Var(self.plan.lists[list].length)
    }

    fn position(&self, list: ListId) -> Term {
        Term::Var(self.plan.lists[list].position)
    }

    fn lengths(&mut self) {
        for list in 0..self.plan.lists.len() {
            let sequence = self.description.sequences.get(list);
            if let Some(term) = sequence.and_then(|sequence| self.term(&sequence.length, &None)) {
                self.rule(self.length(list), Equal, term, &None);
            }
            self.rule(self.position(list), AtLeast, Term::Number(1), &None);
            self.rule(self.position(list), AtMost, self.length(list), &None);
            // What bounds the position bounds the length, as in `i <= a[i] <= 100`.
            self.rule(self.length(list), AtMost, Term::Hull(self.plan.lists[list].position), &None);
        }
    }

    fn constraint(&mut self, rule: &Rule, at: &Range<usize>) -> Option<()> {
        let span = &Some(at.clone());
        match rule {
            &Rule::Compare(Expr::Value(one), NotEqual, Expr::Value(other))
                if self.description.names[one.0].is_text && one != other =>
            {
                let pairs = [(one.0, other.0), (other.0, one.0)];
                self.plan.unlike.extend(pairs.map(|(var, from)| Unlike { var, from }));
            }
            &Rule::Neighbours(NameId(var), NotEqual) if self.is_one_of_strings(var) => {
                self.plan.unlike.push(Unlike { var, from: var });
            }
            Rule::Compare(left, comparison, right) => {
                let (left, right) = (self.term(left, span)?, self.term(right, span)?);
                self.rule(left, *comparison, right, span);
            }
            Rule::Alphabet(..) | Rule::NumberIn(..) | Rule::WordIn(..) => {}
            Rule::Distinct(names) => {
                self.distinct(names.iter().map(|name| name.0).collect(), false, at);
            }
            Rule::Neighbours(name, comparison) => self.neighbours(name.0, *comparison, at)?,
            Rule::Permutation { name, first } => {
                let last = self.length(self.plan.list_of(name.0)?).plus(first.saturating_sub(1));
                self.rule(Term::Var(name.0), AtLeast, Term::Number(*first), span);
                self.rule(Term::Var(name.0), AtMost, last, span);
                self.distinct(vec![name.0], false, at);
            }
            Rule::Graph { property, ends, vertices, first } => {
                self.graph(*property, ends.map(|end| end.0), vertices, *first, at)?;
            }
        }
        Some(())
    }

    /// Whether `var` is one of several strings, so that rules on its list compare whole strings.
    fn is_one_of_strings(&self, var: Var) -> bool {
        matches!(self.plan.variables[var].kind, Kind::Letter(_)) && self.plan.depth(var) > 1
    }

    fn neighbours(&mut self, var: Var, comparison: Comparison, at: &Range<usize>) -> Option<()> {
        if self.is_one_of_strings(var) {
            let trend = match comparison {
                Less | AtMost => Trend::Rising,
                Greater | AtLeast => Trend::Falling,
                Equal | NotEqual => return None,
            };
            let list = self.plan.variables[var].place.iter().nth_back(1)?.list;
            self.plan.lists[list].sorted_by = Some((var, trend));
            return matches!(comparison, Less | Greater)
                .then(|| self.distinct(vec![var], false, at))?;
        }
        let before = self.position(self.plan.list_of(var)?).plus(-1);
        self.rule(Term::At(var, Box::new(before)), comparison, Term::Var(var), &Some(at.clone()));
        Some(())
    }

    fn distinct(&mut self, names: Vec<Var>, is_unordered: bool, at: &Range<usize>) -> Option<()> {
        let (mut members, mut wholes) = (Vec::new(), Vec::new());
        for var in names {
            let list = self.plan.list_of(var).filter(|_| self.is_one_of_strings(var));
            let length = list.map(|list| self.plan.lists[list].length);
            members.extend(length.into_iter().chain([var]));
            wholes.push(length.unwrap_or(var));
        }
        let holder = *holders(&self.plan, &wholes)?.last()?;
        for &var in &wholes {
            self.plan.variables[var].is_recalled |= self.plan.list_of(var) != Some(holder.list);
        }
        self.plan.tuples.push(Tuple { holder, members, is_unordered, span: at.clone() });
        Some(())
    }

    fn graph(
        &mut self,
        property: GraphProperty,
        mut ends: [Var; 2],
        vertices: &Expr,
        first: i128,
        at: &Range<usize>,
    ) -> Option<()> {
        let span = &Some(at.clone());
        let vertices = self.term(vertices, span)?;
        ends.sort_unstable();
        for end in ends {
            self.rule(Term::Var(end), AtLeast, Term::Number(first), span);
            self.rule(Term::Var(end), AtMost, vertices.clone().plus(first.saturating_sub(1)), span);
        }
        let edges = self.length(holders(&self.plan, &ends)?.last()?.list);
        match property {
            GraphProperty::Connected => self.rule(edges, AtLeast, vertices.clone().plus(-1), span),
            GraphProperty::Tree => self.rule(edges, Equal, vertices.clone().plus(-1), span),
            GraphProperty::Simple => self.distinct(ends.to_vec(), true, at)?,
            GraphProperty::Acyclic => {}
        }
        if property != GraphProperty::Connected {
            self.rule(Term::Var(ends[0]), NotEqual, Term::Var(ends[1]), span);
        }
        self.plan.variables[ends[0]].is_recalled |=
            self.plan.list_of(ends[0]) != self.plan.list_of(ends[1]);
        match self.plan.graphs.iter_mut().find(|graph| graph.ends == ends) {
            Some(graph) => graph.properties.push(property),
            None => {
                self.plan.graphs.push(Graph { ends, vertices, first, properties: vec![property] })
            }
        }
        Some(())
    }

    /// If a rule makes values rise or fall from turn to turn, keeps room for the turns to come.
    fn leave_room(&mut self, rule: usize) -> Option<()> {
        let plan = &self.plan;
        let rule = &plan.rules[rule];
        let (lower, gap, higher) = rule.as_gap()?;
        let (earlier, index, later, trend) = match (lower, higher) {
            (Term::At(earlier, index), Term::Var(later)) => {
                (*earlier, index, *later, Trend::Rising)
            }
            (Term::Var(later), Term::At(earlier, index)) => {
                (*earlier, index, *later, Trend::Falling)
            }
            _ => return None,
        };
        let (list, span) = (plan.list_of(earlier)?, rule.span.clone());
        let is_previous = **index == self.position(list).plus(-1)
            || **index == self.position(list).with(Subtract, Term::Number(1));
        let within = match trend {
            _ if !is_previous || rule.after.is_some_and(|(_, skipped)| skipped > 1) => None,
            _ if earlier == later => Some(false),
            Trend::Rising => plan.order(later, earlier),
            Trend::Falling => plan.order(earlier, later),
        };
        let stride = gap.saturating_add(within?.into());
        [earlier, later].iter().for_each(|&var| self.plan.variables[var].trend = Some(trend));
        if stride > 0 && self.plan.is_in_every_turn(earlier) && self.plan.is_in_every_turn(later) {
            let room = |turns: Term| turns.with(Multiply, Term::Number(stride));
            let ahead = room(self.length(list).with(Subtract, self.position(list)));
            let (operator, order) =
                if trend == Trend::Rising { (Add, AtMost) } else { (Subtract, AtLeast) };
            self.rule(Term::Var(earlier).with(operator, ahead), order, Term::Hull(earlier), &span);
            let reach = Term::Hull(earlier).with(Subtract, Term::Hull(earlier));
            self.rule(room(self.length(list).plus(-1)), AtMost, reach, &span);
            self.rule(self.length(list), AtMost, self.width(earlier), &span);
        }
        Some(())
    }

    /// How many values `var` may take. Only the upper end of this term means anything.
    fn width(&self, var: Var) -> Term {
        let variable = &self.plan.variables[var];
        let width = Term::Hull(var).with(Subtract, Term::Hull(var)).plus(1);
        match (&variable.members, &variable.kind, self.plan.list_of(var)) {
            (Some(members), ..) => Term::Number(members.len() as i128),
            (_, Kind::Letter(letters), Some(list)) if self.is_one_of_strings(var) => {
                let (length, base) = (self.plan.lists[list].length, letters.len() as i128);
                let power = |exponent| Term::Number(base).with(Power, exponent);
                let all =
                    power(Term::Hull(length).plus(1)).with(Subtract, power(Term::Hull(length)));
                if base > 1 { all.with(Divide, Term::Number(base - 1)) } else { self.width(length) }
            }
            _ => width,
        }
        .with(Max, Term::Number(0))
    }

    fn limit_to_capacity(&mut self, tuple: usize) {
        let Tuple { holder, members, is_unordered, span } = &self.plan.tuples[tuple];
        let plan = &self.plan;
        let named = members.iter().filter(|&&var| plan.variables[var].kind != Kind::Derived);
        let product = named.map(|&var| self.width(var)).reduce(|a, b| a.with(Multiply, b));
        let mut limits = Vec::from_iter(product);
        if let [a, b] = members[..] {
            let order = plan.order(a, b).or(plan.order(b, a));
            let differ = plan.rules.iter().any(|rule| {
                let sides = [rule.left.clone(), rule.right.clone()];
                rule.comparison == NotEqual && [a, b].iter().all(|&v| sides.contains(&Term::Var(v)))
            });
            let reach = |a, b| Term::Hull(a).with(Subtract, Term::Hull(b)).plus(1);
            let both = reach(a, b).with(Max, reach(b, a)).with(Max, self.width(a));
            let both = both.with(Max, self.width(b));
            let partners = both.clone().plus(if differ || order == Some(true) { -1 } else { 1 });
            let pairs = both.with(Multiply, partners.with(Max, Term::Number(0)));
            if *is_unordered || order.is_some() {
                limits.push(pairs.with(Divide, Term::Number(2)));
            } else if differ {
                limits.push(pairs);
            }
        }
        let (holder, span) = (*holder, Some(span.clone()));
        for limit in limits.into_iter().filter(|_| holder.alternatives == EVERY) {
            self.rule(self.length(holder.list), AtMost, limit, &span);
        }
    }

    /// Notes what a plain sum adds up. Distinct values cannot all lie at a bound, which narrows it.
    fn find_summand(&mut self, index: usize) -> Option<()> {
        let Total { list, sum, part, .. } = self.plan.totals[index];
        let defining = self.plan.rules.iter().find(|rule| rule.left == Term::Var(part))?;
        let (&Term::Var(var), span) = (&defining.right, defining.span.clone()) else { return None };
        let is_distinct = self.description.constraints.iter().any(|each| match &each.rule {
            Rule::Distinct(names) => *names == [NameId(var)],
            Rule::Neighbours(name, Less | Greater) => name.0 == var,
            _ => false,
        });
        self.plan.is_in_every_turn(var).then_some(())?;
        self.plan.totals[index].summand = Some(Summand { var, is_distinct });
        if is_distinct {
            // n(n-1)/2, with n written once so that a bound on it can be worked backwards.
            let odd = self.length(list).with(Multiply, Term::Number(2)).plus(-1);
            let steps = odd.with(Power, Term::Number(2)).with(Divide, Term::Number(8));
            let all_alike = self.length(list).with(Multiply, Term::Hull(var));
            self.rule(Term::Var(sum), AtLeast, all_alike.clone().with(Add, steps.clone()), &span);
            self.rule(Term::Var(sum), AtMost, all_alike.with(Subtract, steps), &span);
        }
        Some(())
    }

    /// Counts of different values of one variable share its list's turns.
    fn share_lengths_among_counts(&mut self) {
        for var in 0..self.description.names.len() {
            let mut counts: Vec<(usize, Span)> = Vec::new();
            for (index, total) in self.plan.totals.iter().enumerate() {
                let defines = |rule: &&super::plan::Rule| {
                    rule.left == Term::Var(total.part)
                        && matches!(rule.right, Term::Is(of, _) if of == var)
                };
                counts.extend(
                    self.plan.rules.iter().find(defines).map(|rule| (index, rule.span.clone())),
                );
            }
            let Some((last, span)) = counts.last().filter(|_| counts.len() > 1) else { continue };
            let sums = counts.iter().map(|(total, _)| Term::Var(self.plan.totals[*total].sum));
            let all = sums.fold(Term::Number(0), |all, sum| all.with(Add, sum));
            self.rule(all, AtMost, self.length(self.plan.totals[*last].list), span);
        }
    }
}
