//! How long an input's lists are: capped, or stretched as far as they go.

use super::interval::Interval;
use super::plan::{EVERY, Kind, ListKind, Plan, Role, Step, Var};
use super::state::State;

/// A count of things that may be greater than this is a coordinate or an amount, and is never capped.
const LARGEST_COUNT: i128 = 1_000_000;

/// Which lengths get their way, when not all can be greatest at once.
#[derive(Clone, Copy, PartialEq)]
pub enum Stretch {
    /// The last is greatest and the others least: a dense graph, or many queries on little.
    LastAlone,
    /// The most cases, or the tallest grid.
    FirstFirst,
    /// One huge case, or the widest grid.
    LastFirst,
    /// A square grid.
    Balanced,
    /// The first is greatest and the others least: a sparse graph.
    FirstAlone,
}

impl Stretch {
    pub const ALL: [Self; 5] =
        [Self::LastAlone, Self::FirstFirst, Self::LastFirst, Self::Balanced, Self::FirstAlone];
}

/// The variables that decide sizes, in the order in which they are chosen.
fn sizes(plan: &Plan, steps: &[Step], found: &mut Vec<Var>) {
    for &step in steps {
        match step {
            Step::Value(var) | Step::Hidden(var) if plan.variables[var].role == Role::Size => {
                found.push(var)
            }
            Step::List(list) => {
                found.push(plan.lists[list].length);
                plan.lists[list].bodies.iter().for_each(|body| sizes(plan, body, found));
            }
            _ => {}
        }
    }
}

/// One that differs from turn to turn by rule can be neither capped nor fixed.
fn all_sizes(plan: &Plan) -> Vec<Var> {
    let mut found = Vec::new();
    sizes(plan, &plan.steps, &mut found);
    found.retain(|&var| !plan.variables[var].follows_position);
    found
}

/// Keeps each length to `size`, or as near to that as the rules allow.
pub fn cap_lengths(state: &mut State<'_>, size: usize) {
    all_sizes(state.plan).into_iter().for_each(|var| cap(state, var, size));
}

/// Does the same for counts of things that are only pointed at.
pub fn cap_counts(state: &mut State<'_>, size: usize) {
    for var in state.plan.with_role(Role::Count) {
        if state.ranges[var].high <= LARGEST_COUNT {
            cap(state, var, size);
        }
    }
}

fn cap(state: &mut State<'_>, var: Var, size: usize) {
    let mut most = state.ranges[var].low.max(size as i128);
    while most < state.ranges[var].high && !state.prefer(var, Interval::at_most(most)) {
        most = most.saturating_add(most / 4 + 1);
    }
}

/// Fixes every size, the same in all turns.
pub fn stretch(state: &mut State<'_>, stretch: Stretch) {
    let mut vars = all_sizes(state.plan);
    vars.retain(|&var| state.ranges[var].value().is_none());
    match stretch {
        Stretch::LastAlone | Stretch::LastFirst => vars.reverse(),
        Stretch::Balanced => balance(state, &vars),
        Stretch::FirstFirst | Stretch::FirstAlone => {}
    }
    let is_alone = matches!(stretch, Stretch::LastAlone | Stretch::FirstAlone);
    for (index, &var) in vars.iter().enumerate() {
        let range = state.ranges[var];
        let (from, direction) =
            if is_alone && index > 0 { (range.low, 1) } else { (range.high, -1) };
        if let Some(value) = state.first_possible(var, from, direction, &mut 400, &mut |at, _| at) {
            state.prefer(var, Interval::point(value));
        }
        share_evenly(state);
    }
}

/// Raises all the sizes together, as far as they go.
fn balance(state: &mut State<'_>, vars: &[Var]) {
    let raised = |least: i128| {
        let mut raised = state.clone();
        let mut raise =
            |&var: &Var| raised.prefer(var, Interval::at_least(state.ranges[var].clamp(least)));
        vars.iter().all(&mut raise).then_some(raised)
    };
    let possible = Interval::new(0, 1 << 32)
        .preimage(Interval::point(0), |least| raised(least).is_none().into());
    if let Some(raised) = raised(possible.high) {
        *state = raised;
    }
}

/// Rules alone do not divide a total among turns that might take another alternative.
fn share_evenly(state: &mut State<'_>) {
    let plan = state.plan;
    for total in &plan.totals {
        let is_optional =
            plan.variables[total.part].place.iter().any(|holder| holder.alternatives != EVERY);
        let turns = state.ranges[plan.lists[total.list].length].value();
        if let Some(turns) = turns.filter(|&turns| is_optional && turns > 0) {
            let share = state.ranges[total.sum].high / turns;
            state.prefer(total.part, Interval::at_most(share.max(state.ranges[total.part].low)));
        }
    }
}

/// The most values and letters that `steps` can hold.
pub fn most_weight(state: &State<'_>, steps: &[Step]) -> u128 {
    let weigh = |&step: &Step| match step {
        Step::List(list) => {
            let list = &state.plan.lists[list];
            let turn = list.bodies.iter().map(|body| most_weight(state, body)).max();
            (state.ranges[list.length].high.max(0) as u128).saturating_mul(turn.unwrap_or(0).max(1))
        }
        Step::Value(_) => 1,
        Step::Hidden(_) | Step::Fixed => 0,
    };
    steps.iter().map(weigh).fold(0, u128::saturating_add)
}

/// The fewest tokens that `steps` can print.
pub fn least_tokens(state: &State<'_>, steps: &[Step]) -> u128 {
    let count = |&step: &Step| match step {
        Step::List(list) => {
            let list = &state.plan.lists[list];
            let turns = state.ranges[list.length].low.max(0) as u128;
            let turn = list.bodies.iter().map(|body| least_tokens(state, body)).min();
            if list.kind == ListKind::Text {
                turns.min(1)
            } else {
                turns.saturating_mul(turn.unwrap_or(0))
            }
        }
        Step::Value(_) | Step::Fixed => 1,
        Step::Hidden(_) => 0,
    };
    steps.iter().map(count).fold(0, u128::saturating_add)
}

/// A cap that holds back no length and no count.
pub fn greatest_cap(state: &State<'_>) -> usize {
    let high = |var: Var| state.ranges[var].high;
    let counts =
        state.plan.with_role(Role::Count).map(high).filter(|&count| count <= LARGEST_COUNT);
    let greatest = all_sizes(state.plan).into_iter().map(high).chain(counts).max();
    greatest.unwrap_or(0).clamp(1, isize::MAX as i128) as usize
}

/// The name to point at when an input can be too large: the size that can be greatest.
pub fn longest_name(state: &State<'_>) -> Option<Var> {
    let plan = state.plan;
    let var = all_sizes(plan).into_iter().rev().max_by_key(|&var| state.ranges[var].high)?;
    if plan.variables[var].kind == Kind::Number {
        return Some(var);
    }
    let list = plan.lists.iter().find(|list| list.length == var)?;
    list.own.iter().copied().find(|&own| plan.variables[own].kind != Kind::Choice)
}
