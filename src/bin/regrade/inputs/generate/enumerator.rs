//! The strategy that goes through every input over a set of values, depth first.
//!
//! Each comes once, unless it has strings that are sorted only after they are all made.

use super::distribution;
use super::strategy::Strategy;
use crate::inputs::compile::schema::{ListKind, Role, Var, VarKind};
use crate::inputs::interval::Interval;
use crate::inputs::propagate::domains::Domains;
use crate::inputs::propagate::sizes;

/// The values that each number, letter or word may take. Sizes and indices take all of theirs.
#[derive(Clone, Copy)]
pub enum ValueSet {
    /// So many of those nearest to zero.
    Small(usize),
    /// So many of those at and beside the bounds.
    Limits(usize),
    Whole,
}

#[derive(Clone, Copy)]
pub enum SizeLimit {
    /// No list is longer, unless it must be.
    Size(usize),
    /// Every input with up to so many tokens, and so many letters in its strings.
    Printed { tokens: usize, letters: usize },
}

impl SizeLimit {
    pub fn tokens(tokens: usize) -> Self {
        Self::Printed { tokens, letters: usize::MAX }
    }
}

pub struct Enumerator {
    values: ValueSet,
    limit: SizeLimit,
    /// For each choice of the input under way, the option taken and the last option.
    choices: Vec<(u128, u128)>,
    used: usize,
}

impl Enumerator {
    pub fn new(values: ValueSet, limit: SizeLimit) -> Self {
        Self { values, limit, choices: Vec::new(), used: 0 }
    }

    /// Moves past every input that begins as the last input or dead end did. False at the end.
    pub fn advance(&mut self) -> bool {
        self.choices.truncate(std::mem::take(&mut self.used));
        while let Some((option, last)) = self.choices.pop() {
            if option < last {
                self.choices.push((option + 1, last));
                return true;
            }
        }
        false
    }

    fn option(&mut self, last: u128) -> u128 {
        if self.used == self.choices.len() {
            self.choices.push((0, last));
        }
        self.used += 1;
        self.choices[self.used - 1].0
    }

    fn pick(&mut self, options: &[i128]) -> i128 {
        options[self.option(options.len() as u128 - 1) as usize]
    }

    /// The values nearest to zero come first.
    fn outwards(&mut self, range: Interval) -> i128 {
        let (step, centre) = (self.option(range.span()), range.simplest());
        let both_ways = centre.abs_diff(range.low).min(centre.abs_diff(range.high));
        match step.checked_sub(2 * both_ways + 1) {
            None if step % 2 == 1 => centre + step.div_ceil(2) as i128,
            None => centre - (step / 2) as i128,
            Some(_) if centre.abs_diff(range.high) > both_ways => {
                centre.wrapping_add_unsigned(step - both_ways)
            }
            Some(_) => centre.wrapping_sub_unsigned(step - both_ways),
        }
    }
}

impl Strategy for Enumerator {
    fn is_exact(&self) -> bool {
        true
    }

    fn before_input(&mut self, domains: &mut Domains<'_>) {
        let (tokens, letters) = match self.limit {
            SizeLimit::Size(size) => {
                sizes::cap_lengths(domains, size);
                return sizes::cap_counts(domains, size);
            }
            SizeLimit::Printed { tokens, letters } => (tokens as u128, letters as u128),
        };
        for list in &domains.schema.lists {
            let turn = list.bodies.iter().map(|body| sizes::least_tokens(domains, body)).min();
            let turns = turn.and_then(|turn| tokens.checked_div(turn));
            if let Some(most) = if list.kind == ListKind::Text { Some(letters) } else { turns } {
                domains.narrow(list.length, Interval::at_most(most as i128));
            }
        }
    }

    fn propose(&mut self, domains: &Domains<'_>, var: Var, _attempt: usize) -> i128 {
        let (variable, range) = (&domains.schema.variables[var], domains.ranges[var]);
        let is_few = matches!(self.limit, SizeLimit::Size(size) if range.span() <= size as u128);
        let takes_all = matches!(variable.kind, VarKind::Choice | VarKind::Steps)
            || variable.role == Role::Size
            || (variable.role != Role::Value && is_few);
        // A value that must differ from the earlier ones needs more to choose from.
        let open = domains.open.last().filter(|_| domains.schema.is_distinct(var));
        let more = open.map_or(0, |open| open.length - 1);
        let values = if takes_all { ValueSet::Whole } else { self.values };
        match (values, variable.members_in(range)) {
            (ValueSet::Whole, Some(members)) => self.pick(members),
            (ValueSet::Small(n) | ValueSet::Limits(n), Some(members)) => {
                self.pick(&members[..members.len().min(n + more)])
            }
            (ValueSet::Whole, None) => self.outwards(range),
            (ValueSet::Small(n), None) => self.outwards(range.window(0, (n + more) as i128)),
            (ValueSet::Limits(n), None) => self.pick(&distribution::limits(range, n + more)),
        }
    }
}
