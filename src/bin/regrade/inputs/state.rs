//! What is known of each variable part of the way through an input.
//!
//! A variable of a turn that is under way has the range of its value in that turn. Any other has a
//! range that holds all the values that it takes.

use super::interval::Interval;
use super::plan::{EVERY, ListId, Plan, Term, Var, Vars, only};

/// Marks a turn whose alternative lacks the variable.
const ABSENT: i128 = i128::MIN;

/// A list that is under way.
#[derive(Clone)]
pub struct Frame {
    pub list: ListId,
    pub length: usize,
    /// From 0.
    pub turn: usize,
    pub alternative: Option<usize>,
    /// The ranges, and the rules still in doubt, before its first turn.
    hulls: Vec<Interval>,
    outer_rules: Vec<usize>,
    outer_open: Vars,
}

#[derive(Clone)]
pub struct State<'a> {
    pub plan: &'a Plan,
    pub ranges: Vec<Interval>,
    pub frames: Vec<Frame>,
    /// The rules that are not yet sure to hold.
    pub rules: Vec<usize>,
    /// The variables of the turns under way.
    pub open: Vars,
    pub changed: Vars,
    /// Earlier ranges, to undo a failed attempt.
    pub trail: Vec<(Var, Interval)>,
    /// The last rule that could not be met, even where that only empties a list.
    pub blamed: Option<usize>,
    /// Each recalled variable's values, one for every finished turn of its list.
    columns: Vec<Vec<i128>>,
    /// For each list, its finished turns in the whole input, and where the latest run of them starts.
    turns: Vec<(usize, usize)>,
    /// For each total, what the finished turns add.
    sums: Vec<i128>,
}

/// How much of the input was made, so that a turn can be made again.
pub struct Mark(Vec<(usize, usize)>, Vec<Interval>);

impl<'a> State<'a> {
    pub fn new(plan: &'a Plan, ranges: Vec<Interval>, rules: Vec<usize>) -> Self {
        Self {
            plan,
            ranges,
            frames: Vec::new(),
            rules,
            open: 0,
            changed: 0,
            trail: Vec::new(),
            blamed: None,
            columns: vec![Vec::new(); plan.variables.len()],
            turns: vec![(0, 0); plan.lists.len()],
            sums: vec![0; plan.totals.len()],
        }
    }

    /// The frame of `list`, or of one that pairs with it.
    pub fn frame(&self, list: ListId) -> Option<&Frame> {
        let frame = self.frames.get(self.plan.lists[list].depth)?;
        self.plan.are_paired(frame.list, list).then_some(frame)
    }

    /// The range of `var` over all the turns of its list.
    pub fn hull(&self, var: Var) -> Interval {
        match self.plan.list_of(var).and_then(|list| self.frame(list)) {
            Some(frame) => frame.hulls[var],
            None => self.ranges[var],
        }
    }

    /// As [`Self::hull`], but the part of a total is 0 in a turn that lacks it.
    pub fn hull_in_any_turn(&self, var: Var) -> Interval {
        let is_part = self.plan.totals.iter().any(|total| total.part == var);
        match self.plan.variables[var].place.last() {
            Some(holder) if is_part && holder.alternatives != EVERY => {
                self.hull(var).join(Interval::point(0))
            }
            _ => self.hull(var),
        }
    }

    /// What the finished turns add to a total.
    pub fn sum_so_far(&self, total: usize) -> i128 {
        self.sums[total]
    }

    pub fn others(&self, index: usize) -> Interval {
        let total = &self.plan.totals[index];
        let (each, length) =
            (self.hull_in_any_turn(total.part), self.plan.lists[total.list].length);
        match self.frame(total.list).filter(|frame| frame.list == total.list) {
            Some(frame) => {
                let left = Interval::point((frame.length - frame.turn - 1) as i128);
                Interval::point(self.sums[index]).plus(left.times(each))
            }
            None => self.ranges[length]
                .minus(Interval::point(1))
                .meet(Interval::at_least(0))
                .times(each),
        }
    }

    /// Whether `position` of the list of `var` is the turn under way.
    pub fn is_current(&self, var: Var, position: i128) -> bool {
        let frame = self.plan.list_of(var).and_then(|list| self.frame(list));
        frame.is_some_and(|frame| frame.turn as i128 + 1 == position)
    }

    /// The range of `var` at `position`. Nothing if there may be no such value.
    pub fn at(&self, var: Var, position: i128) -> Option<Interval> {
        let list = self.plan.list_of(var)?;
        if position < 1 || position > self.ranges[self.plan.lists[list].length].low {
            return None;
        }
        let start = match self.frame(list) {
            Some(frame) => Some(self.turns[frame.list].1),
            None => (self.plan.lists[list].depth == 0).then_some(0),
        };
        match start.and_then(|start| {
            self.columns[var].get(start.checked_add(usize::try_from(position - 1).ok()?)?)
        }) {
            Some(&ABSENT) => None,
            Some(&value) => Some(Interval::point(value)),
            None if !self.plan.is_in_every_turn(var) => None,
            None if self.is_current(var, position) => Some(self.ranges[var]),
            None => Some(self.hull(var)),
        }
    }

    /// The range of a term. Nothing if it may have no value.
    pub fn evaluate(&self, term: &Term) -> Option<Interval> {
        let range = match term {
            Term::Number(number) => Interval::point(*number),
            Term::Var(var) => self.ranges[*var],
            Term::At(var, index) => self.at(*var, self.evaluate(index)?.value()?)?,
            Term::Hull(var) => self.hull_in_any_turn(*var),
            Term::Others(total) => self.others(*total),
            Term::Is(var, value) => {
                let range = self.ranges[*var];
                Interval::new((range.value() == Some(*value)).into(), range.contains(*value).into())
            }
            Term::Absolute(inner) => self.evaluate(inner)?.absolute(),
            Term::Binary(left, operator, right) => {
                let (left, right) = (self.evaluate(left)?, self.evaluate(right)?);
                if left.is_empty() || right.is_empty() {
                    Interval::EMPTY
                } else {
                    left.apply(*operator, right)
                }
            }
        };
        Some(range)
    }

    /// Starts a list, in whose turns only `rules` need be tried.
    pub fn push(&mut self, list: ListId, length: usize, rules: Vec<usize>) {
        let outer_rules = std::mem::replace(&mut self.rules, rules);
        let (hulls, outer_open) = (self.ranges.clone(), self.open);
        self.frames.push(Frame {
            list,
            length,
            turn: 0,
            alternative: None,
            hulls,
            outer_rules,
            outer_open,
        });
        self.open =
            self.plan.lists[list].renewed.iter().fold(self.open, |set, &var| set | only(var));
        self.turns[list].1 = self.turns[list].0;
        let totals = self.plan.totals.iter().zip(&mut self.sums);
        totals.filter(|(total, _)| total.list == list).for_each(|(_, sum)| *sum = 0);
    }

    /// Forgets the last turn's values, and says which variables are known at once in the next.
    pub fn renew(&mut self) -> Vars {
        let Some(frame) = self.frames.last_mut() else { return 0 };
        let (plan, mut known) = (self.plan, 0);
        let list = &plan.lists[frame.list];
        frame.alternative = (list.bodies.len() == 1).then_some(0);
        list.renewed.iter().for_each(|&var| self.ranges[var] = frame.hulls[var]);
        for twin in plan.lists.iter().filter(|twin| twin.class == list.class) {
            self.ranges[twin.position] = Interval::point(frame.turn as i128 + 1);
            known |= only(twin.position);
        }
        for &var in &list.borrowed {
            if let Some(&value) =
                self.columns[var].get(self.turns[frame.list].0).filter(|&&value| value != ABSENT)
            {
                self.ranges[var] = Interval::point(value);
                known |= only(var);
            }
        }
        known
    }

    /// Whether the turn under way in the list of `var` has a value for it.
    pub fn is_present(&self, var: Var) -> bool {
        let Some(holder) = self.plan.variables[var].place.last() else { return true };
        let alternative = self.frame(holder.list).and_then(|frame| frame.alternative);
        alternative.is_some_and(|alternative| holder.alternatives >> alternative & 1 == 1)
    }

    pub fn finish_turn(&mut self) {
        let Some(list) = self.frames.last().map(|frame| frame.list) else { return };
        let plan = self.plan;
        for &var in &plan.lists[list].renewed {
            if plan.variables[var].is_recalled && plan.list_of(var) == Some(list) {
                let value = if self.is_present(var) { self.ranges[var].low } else { ABSENT };
                self.columns[var].push(value);
            }
        }
        for (index, total) in plan.totals.iter().enumerate() {
            if total.list == list && self.is_present(total.part) {
                self.sums[index] = self.sums[index].saturating_add(self.ranges[total.part].low);
            }
        }
        self.turns[list].0 += 1;
        self.frames.last_mut().into_iter().for_each(|frame| frame.turn += 1);
    }

    pub fn pop(&mut self) {
        let Some(frame) = self.frames.pop() else { return };
        self.plan.lists[frame.list]
            .renewed
            .iter()
            .for_each(|&var| self.ranges[var] = frame.hulls[var]);
        (self.rules, self.open) = (frame.outer_rules, frame.outer_open);
    }

    pub fn mark(&self) -> Mark {
        Mark(self.turns.clone(), self.ranges.clone())
    }

    pub fn rewind(&mut self, mark: &Mark) {
        self.turns.clone_from(&mark.0);
        self.ranges.clone_from(&mark.1);
        for (var, column) in self.columns.iter_mut().enumerate() {
            column.truncate(self.plan.list_of(var).map_or(0, |list| self.turns[list].0));
        }
    }
}
