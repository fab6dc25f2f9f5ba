//! The passes that make values smaller, and put them in order.

use std::collections::BTreeSet;

use super::best::BestFailure;
use super::complexity::Complexity;
use crate::description::divisors::gcd;
use crate::inputs::compile::schema::{Role, Var};
use crate::inputs::edit::dimensions::dimensions;
use crate::inputs::edit::draft::{Draft, DraftValue, ListEdit};
use crate::inputs::space::InputSpace;
use crate::inputs::tuning::{self, HARMLESS_MAGNITUDE};
use crate::model::failure::Result;

/// The free variables, and the number of vertices of a graph that need not be connected.
fn movable(space: &InputSpace) -> Vec<Var> {
    let schema = space.schema();
    let graphs = schema.graphs.iter().filter(|graph| !graph.is_connected());
    let is_size = |&var: &Var| schema.is_number(var) && schema.variables[var].role == Role::Size;
    let vertices = graphs.flat_map(|graph| graph.vertices.vars()).filter(is_size);
    space.free_vars().chain(vertices).collect()
}

/// The sets of variables that a solution may compare with each other, and that so move together:
/// those of one kind, of one role, of one range, and each alone.
fn groups(space: &InputSpace) -> Vec<Vec<Var>> {
    let (vars, variables, mut groups) = (movable(space), &space.schema().variables, Vec::new());
    for (level, &var) in (0..4).flat_map(|level| vars.iter().map(move |var| (level, var))) {
        let is_alike = |&other: &Var| {
            let (a, b) = (&variables[var], &variables[other]);
            let same =
                [true, a.role == b.role, space.range(var) == space.range(other), var == other];
            a.kind == b.kind && same[level]
        };
        let group = Vec::from_iter(vars.iter().copied().filter(is_alike));
        groups.extend((!groups.contains(&group)).then_some(group));
    }
    groups
}

fn values_of(draft: &Draft<'_>, group: &[Var]) -> Vec<DraftValue> {
    group.iter().flat_map(|&var| draft.values(var, &[])).collect()
}

fn distinct(values: impl IntoIterator<Item = DraftValue>) -> BTreeSet<i128> {
    values.into_iter().map(|it| it.value).collect()
}

fn mapped<'a>(draft: &Draft<'a>, group: &[Var], change: &dyn Fn(Var, i128) -> i128) -> Draft<'a> {
    draft.edited(|it| group.iter().for_each(|&var| it.change(var, &[], |old| change(var, old))))
}

/// The order and the ties within a group mostly survive, and so does a bug that rests on them.
pub fn rescale(best: &mut BestFailure<'_>) -> Result<()> {
    best.improve(|_, best| {
        let (space, mut has_moved) = (best.space, false);
        for group in groups(space) {
            let drafts = rescalings(&best.draft(), &group);
            let mut inputs = Vec::from_iter(drafts.iter().filter_map(|it| it.repair(None)));
            // Halving the values of a slow input would only find where it is barely slow.
            if best.budget.is_costly {
                inputs.retain(|input| Complexity::of(space, input).largest <= HARMLESS_MAGNITUDE);
            }
            has_moved |= best.offer_sorted(inputs)?;
        }
        Ok(has_moved)
    })
}

fn rescalings<'a>(draft: &Draft<'a>, group: &[Var]) -> Vec<Draft<'a>> {
    let values = Vec::from_iter(distinct(values_of(draft, group)));
    let simplest = group.iter().map(|&var| draft.space.range(var).simplest());
    let simplest = simplest.min_by_key(|value| value.unsigned_abs()).unwrap_or(0);
    let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
    let from_simplest = |offset: &dyn Fn(i128) -> i128| {
        mapped(draft, group, &|_, value| simplest.saturating_add(offset(value)))
    };
    let mut found = vec![from_simplest(&|_| 0), mapped(draft, group, &|_, it| it.saturating_abs())];
    for spacing in tuning::RANK_SPACINGS {
        found.push(from_simplest(&|value| spacing * rank(value)));
        // These ranks keep each value on its own side of the simplest, so signs survive.
        let side = |value| i128::from(value > simplest && !values.contains(&simplest));
        found.push(from_simplest(&|value| spacing * (rank(value) - rank(simplest) + side(value))));
    }
    for &anchor in values.iter().take(tuning::SHIFT_ANCHORS) {
        found.push(from_simplest(&|value| value.saturating_sub(anchor)));
        found.push(from_simplest(&|value| rank(value) - rank(anchor)));
    }
    for divisor in tuning::DIVISORS {
        found.push(from_simplest(&|value| value.saturating_sub(simplest) / divisor));
    }
    let common = values.iter().map(|value| value.unsigned_abs()).fold(0, gcd);
    found.push(mapped(draft, group, &|_, value| value / (common as i128).max(1)));
    found
}

/// Rounds reals to fewer places, all of one variable or each alone.
pub fn round(best: &mut BestFailure<'_>) -> Result<()> {
    best.improve(|draft, best| {
        let (schema, mut drafts) = (draft.schema(), Vec::new());
        for var in schema.vars() {
            for grain in (1..=schema.variables[var].places).rev().map(|zeros| 10_i128.pow(zeros)) {
                let down = |value: i128| value.div_euclid(grain).saturating_mul(grain);
                let up = |value: i128| down(value.saturating_add(grain - 1));
                let least = |value: i128| value.signum() * grain;
                // The same digits with the point moved, since a fault often lies in the digits.
                let moved = |value: i128| value.saturating_mul(grain);
                for way in [&down as &dyn Fn(i128) -> i128, &up, &least, &moved] {
                    drafts.push(mapped(draft, &[var], &|_, value| way(value)));
                    let values = draft.values(var, &[]).into_iter().take(tuning::ROUNDED_ALONE);
                    drafts.extend(values.map(|it| draft.with(&it, way(it.value))));
                }
            }
        }
        best.offer_drafts(drafts)
    })
}

/// Moves each value straight to its simplest, and then towards that by falling powers of two.
pub fn lower(best: &mut BestFailure<'_>) -> Result<()> {
    let (space, vars) = (best.space, movable(best.space));
    let simplest = |it: &DraftValue| space.range(it.var).simplest();
    for it in values_of(&best.draft(), &vars).iter().filter(|it| it.value != simplest(it)) {
        best.offer_drafts([best.draft().with(it, simplest(it))])?;
    }
    best.improve(|draft, best| {
        let farthest =
            values_of(draft, &vars).iter().map(|it| it.value.abs_diff(simplest(it))).max();
        let powers = farthest.and_then(u128::checked_ilog2).map_or(0, |top| top.min(126) + 1);
        let before = best.complexity.clone();
        for power in (0..powers).rev() {
            best.improve(|draft, best| best.offer_drafts(steps(draft, 1 << power)))?;
        }
        Ok(best.complexity != before)
    })
}

/// Drafts with some values moved by `step`: all at or past some value, all that equal it, or one.
fn steps<'a>(draft: &Draft<'a>, step: i128) -> impl Iterator<Item = Draft<'a>> {
    let space = draft.space;
    let moved = move |var: Var, value: i128| {
        let offset = value.saturating_sub(space.range(var).simplest());
        // A real keeps its places.
        let step = step.saturating_mul(space.schema().variables[var].grain(value));
        if offset.saturating_abs() >= step { value - step * offset.signum() } else { value }
    };
    let is_far = move |it: &DraftValue| moved(it.var, it.value) != it.value;
    let far = move |group: &[Var]| values_of(draft, group).into_iter().filter(is_far);
    let together = groups(space).into_iter().flat_map(move |group| {
        let pivots = distinct(far(&group)).into_iter().flat_map(|at| [(at, true), (at, false)]);
        pivots.map(move |(pivot, takes_past)| {
            mapped(draft, &group, &|var, value| {
                let is_past = takes_past && value.unsigned_abs() >= pivot.unsigned_abs();
                if value == pivot || is_past { moved(var, value) } else { value }
            })
        })
    });
    let alone = move |it: DraftValue| draft.with(&it, moved(it.var, it.value));
    together.chain(far(&movable(space)).map(alone))
}

pub fn reorder(best: &mut BestFailure<'_>) -> Result<()> {
    if best.complexity.weight > tuning::REORDERED_WEIGHT {
        return Ok(());
    }
    best.improve(|draft, best| {
        let mut drafts = Vec::new();
        let all = dimensions(draft);
        for of in all.iter().filter(|it| it.extent <= tuning::RELABELLED_ITEMS) {
            let pairs = (0..of.extent).flat_map(|b| (0..b).map(move |a| (a, b)));
            drafts.extend(pairs.map(|(a, b)| of.relabelled(draft, a, b)));
        }
        for (a, b) in draft.schema().graphs.iter().flat_map(|graph| draft.edges(graph.ends, &[])) {
            drafts.push(draft.with(&a, b.value).with(&b, a.value));
        }
        for list in 0..draft.schema().lists.len() {
            for (scope, length) in draft.lengths(list, &[]) {
                let swaps = (1..length).map(|turn| ListEdit::Swap(turn - 1, turn));
                let edits = swaps.chain([ListEdit::Reverse]);
                drafts.extend(edits.map(|edit| draft.edited(|new| new.edit(list, &scope, &edit))));
            }
        }
        best.offer_drafts(drafts)
    })
}
