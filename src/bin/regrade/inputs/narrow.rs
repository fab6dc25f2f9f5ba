//! Narrows ranges until no rule has more to say. It removes no value that a legal input could have.

use super::interval::{Interval, power};
use super::plan::{EVERY, Holder, Rule, Term, Var, Vars, only};
use super::state::State;
use crate::description::{Comparison, Operator};

/// Rules such as `a < b` and `b < a` would whittle a wide range down one value at a time.
const MOST_ROUNDS: usize = 40;

/// The lists and alternatives in which a rule applies, but which may not occur.
type Doubts<'a> = &'a [Holder];

impl State<'_> {
    /// Narrows `var` and all that follows from it, unless that leaves no legal input.
    pub fn prefer(&mut self, var: Var, range: Interval) -> bool {
        self.trail.clear();
        let holds = self.set(var, range).is_some() && self.settle();
        if !holds {
            self.undo();
        }
        holds
    }

    /// What would be left of `range` for `var`.
    pub fn probe(&mut self, var: Var, range: Interval) -> Option<Interval> {
        let left = self.prefer(var, range).then(|| self.ranges[var]);
        self.undo();
        left
    }

    /// Tries again every rule that watches one of `vars`. False if one cannot be met.
    pub fn revisit(&mut self, vars: Vars) -> bool {
        self.trail.clear();
        self.changed = vars;
        self.settle()
    }

    /// The rules that might yet be broken.
    pub fn rules_in_doubt(&self) -> Vec<usize> {
        let is_sure = |rule: &Rule| match (self.evaluate(&rule.left), self.evaluate(&rule.right)) {
            (Some(left), Some(right)) if !rule.looks_at_other_turns => match rule.comparison {
                Comparison::Less => left.high < right.low,
                Comparison::AtMost => left.high <= right.low,
                Comparison::NotEqual => left.meet(right).is_empty(),
                _ => left == right && left.value().is_some(),
            },
            _ => false,
        };
        self.rules.iter().copied().filter(|&rule| !is_sure(&self.plan.rules[rule])).collect()
    }

    fn undo(&mut self) {
        self.changed = 0;
        while let Some((var, range)) = self.trail.pop() {
            self.ranges[var] = range;
        }
    }

    fn settle(&mut self) -> bool {
        for _ in 0..MOST_ROUNDS {
            let changed = std::mem::take(&mut self.changed);
            if changed == 0 {
                break;
            }
            for index in 0..self.rules.len() {
                let rule = &self.plan.rules[self.rules[index]];
                let is_stirred = (rule.watches | rule.watches_hulls & !self.open) & changed != 0;
                if is_stirred && self.revise(self.rules[index]).is_none() {
                    return false;
                }
            }
        }
        true
    }

    fn set(&mut self, var: Var, range: Interval) -> Option<()> {
        let mut range = range.meet(self.ranges[var]);
        if let Some(members) = self.plan.variables[var].members_in(range) {
            range = Interval::new(*members.first()?, *members.last()?);
        }
        if range.is_empty() {
            return None;
        }
        if range != self.ranges[var] {
            self.trail.push((var, std::mem::replace(&mut self.ranges[var], range)));
            self.changed |= only(var);
        }
        Some(())
    }

    /// Nothing if the rule does not apply here.
    fn doubts(&self, rule: &Rule) -> Option<Vec<Holder>> {
        if rule.after.is_some_and(|(position, last)| self.ranges[position].low <= last) {
            return None;
        }
        let mut doubts = Vec::new();
        for &holder in &rule.conditions {
            let (frame, is_everywhere) = (self.frame(holder.list), holder.alternatives == EVERY);
            let length = self.ranges[self.plan.lists[holder.list].length];
            match frame
                .filter(|frame| frame.list == holder.list)
                .and_then(|frame| frame.alternative)
            {
                Some(alternative) if holder.alternatives >> alternative & 1 == 0 => return None,
                Some(_) => {}
                None if length.high < 1 => return None,
                None if is_everywhere && (frame.is_some() || length.low >= 1) => {}
                None => doubts.push(holder),
            }
        }
        Some(doubts)
    }

    fn revise(&mut self, index: usize) -> Option<()> {
        let rule = &self.plan.rules[index];
        let Some(doubts) = self.doubts(rule) else { return Some(()) };
        if self.enforce(rule, &doubts).is_some() {
            return Some(());
        }
        self.blamed = Some(index);
        // A rule that cannot hold inside a list leaves that list no turns.
        let (innermost, outer) = doubts.split_last()?;
        let length = Term::Var(self.plan.lists[innermost.list].length);
        if innermost.alternatives == EVERY {
            self.confine(&length, Interval::at_most(0), outer)?;
        }
        Some(())
    }

    fn enforce(&mut self, rule: &Rule, doubts: Doubts<'_>) -> Option<()> {
        let (Some(left), Some(right)) = (self.evaluate(&rule.left), self.evaluate(&rule.right))
        else {
            return Some(());
        };
        if left.is_empty() || right.is_empty() {
            return None;
        }
        let apart =
            |one: Interval, other: Interval| other.value().map_or(one, |value| one.without(value));
        let (new_left, new_right) = match rule.comparison {
            Comparison::Equal => (right, left),
            Comparison::NotEqual => (apart(left, right), apart(right, left)),
            comparison => {
                let gap = Interval::at_least((comparison == Comparison::Less).into());
                (right.minus(gap), left.plus(gap))
            }
        };
        for (term, old, new) in [(&rule.left, left, new_left), (&rule.right, right, new_right)] {
            if old.meet(new) != old {
                self.confine(term, old.meet(new), doubts)?;
            }
        }
        Some(())
    }

    /// Whether `var` has a value only where the doubted lists and alternatives occur.
    fn lies_within(&self, var: Var, doubts: Doubts<'_>) -> bool {
        doubts.iter().all(|doubt| {
            let place = self.plan.variables[var].place.get(self.plan.lists[doubt.list].depth);
            place.is_some_and(|own| match doubt.alternatives {
                EVERY => self.plan.are_paired(own.list, doubt.list),
                some => own.list == doubt.list && own.alternatives & !some == 0,
            })
        })
    }

    /// Narrows the variables of `term` so that it can lie in `target`.
    fn confine(&mut self, term: &Term, target: Interval, doubts: Doubts<'_>) -> Option<()> {
        let Some(now) = self.evaluate(term) else { return Some(()) };
        let target = target.meet(now);
        if target.is_empty() {
            return None;
        }
        match term {
            _ if target == now => {}
            Term::Var(var) if self.lies_within(*var, doubts) => self.set(*var, target)?,
            Term::At(var, index) if self.is_current(*var, self.evaluate(index)?.low) => {
                self.confine(&Term::Var(*var), target, doubts)?;
            }
            Term::Is(var, value) => {
                let (exactly, apart) = (Interval::point(*value), self.ranges[*var].without(*value));
                self.confine(
                    &Term::Var(*var),
                    if target.low == 1 { exactly } else { apart },
                    doubts,
                )?;
            }
            Term::Absolute(inner) => {
                let range = self.evaluate(inner)?;
                self.confine(inner, range.meet(target).join(range.meet(target.negated())), doubts)?;
            }
            Term::Binary(left, operator, right) => {
                let (a, b) =
                    operands(self.evaluate(left)?, *operator, self.evaluate(right)?, target);
                self.confine(left, a, doubts)?;
                self.confine(right, b, doubts)?;
            }
            _ => {}
        }
        Some(())
    }
}

/// What `a` and `b` must lie in, for `a operator b` to lie in `target`.
fn operands(
    a: Interval,
    operator: Operator,
    b: Interval,
    target: Interval,
) -> (Interval, Interval) {
    let unless = |is_enough: bool, otherwise: Interval| if is_enough { otherwise } else { target };
    match (operator, a.value(), b.value()) {
        (Operator::Add, ..) => (target.minus(b), target.minus(a)),
        (Operator::Subtract, ..) => (target.plus(b), a.minus(target)),
        (Operator::Multiply, ..) => (target.undo_times(b), target.undo_times(a)),
        (Operator::Divide, ..) if b.low >= 1 => {
            let next = target.plus(Interval::point(1)).times(b).minus(Interval::point(1));
            (Interval::new(target.times(b).low, next.high), b)
        }
        (Operator::Remainder, _, Some(modulus)) if modulus > 0 && target.value().is_some() => {
            (a.congruent(target.low, modulus), b)
        }
        (Operator::Remainder, ..) if target.high == 0 && a.low > 0 => {
            (a, Interval::at_most(a.high))
        }
        (Operator::Power, _, Some(exponent))
            if exponent > 0 && (a.low >= 0 || exponent % 2 == 0) =>
        {
            let size = a.absolute().preimage(target, |base| power(base, exponent));
            (if size.is_empty() { size } else { a.meet(size).join(a.meet(size.negated())) }, b)
        }
        (Operator::Power, Some(base), _) if base > 0 && b.low >= 0 => {
            (a, b.preimage(target, |exponent| power(base, exponent)))
        }
        (Operator::Min, ..) => {
            let above = Interval::at_least(target.low);
            (unless(b.low <= target.high, above), unless(a.low <= target.high, above))
        }
        (Operator::Max, ..) => {
            let below = Interval::at_most(target.high);
            (unless(b.high >= target.low, below), unless(a.high >= target.low, below))
        }
        _ => (a, b),
    }
}

impl State<'_> {
    /// The first value that `var` can take, going from `from` by `direction`, which is 1 or -1.
    ///
    /// `skip` moves on from a value that is in use. Each try spends one of `tries`.
    pub fn first_possible(
        &mut self,
        var: Var,
        from: i128,
        direction: i128,
        tries: &mut usize,
        skip: &mut dyn FnMut(i128, i128) -> i128,
    ) -> Option<i128> {
        let (range, mut at, mut stride) = (self.ranges[var], from, 1i128);
        while *tries > 0 {
            *tries -= 1;
            at = skip(at, direction);
            if !range.contains(at) {
                return None;
            }
            let end = range.clamp(at.saturating_add(direction * (stride - 1)));
            match self.probe(var, Interval::new(at.min(end), at.max(end))) {
                None => (at, stride) = (end.checked_add(direction)?, stride.saturating_mul(2)),
                Some(left) if left.value() == Some(at) => return Some(at),
                Some(left) if left.contains(at) => stride = (stride / 2).max(1),
                Some(left) => (at, stride) = (left.clamp(at), 1),
            }
        }
        None
    }
}
