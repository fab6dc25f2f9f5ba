//! The passes that make values smaller, and put them in order.

use super::climb::Climb;
use super::key::{Key, PLAINLY_SMALL};
use crate::inputs::InputSpace;
use crate::inputs::axes::axes;
use crate::inputs::draft::{Cell, Draft, Edit};
use crate::inputs::plan::{Kind, Role, Var};
use crate::inputs::vary::free_vars;
use crate::model::failure::Result;

/// The variables that may move, with those that count things but decide no length.
fn movable(form: &InputSpace) -> Vec<Var> {
    let mut vars = free_vars(form);
    let graphs = form.plan().graphs.iter().filter(|graph| !graph.is_connected());
    vars.extend(
        graphs
            .flat_map(|graph| graph.vertices.vars())
            .filter(|&var| form.plan().variables[var].role == Role::Size),
    );
    vars.retain(|&var| form.plan().variables[var].kind != Kind::Derived);
    vars
}

/// Sets of variables whose values may be compared with each other: all of a kind, and each alone.
fn groups(form: &InputSpace) -> Vec<Vec<Var>> {
    let (vars, variables) = (movable(form), &form.plan().variables);
    let mut groups: Vec<Vec<Var>> = Vec::new();
    for level in 0..4 {
        for &var in &vars {
            let is_alike = |&other: &Var| {
                let (one, two) = (&variables[var], &variables[other]);
                let likeness = [
                    true,
                    one.role == two.role,
                    form.range(var) == form.range(other),
                    var == other,
                ];
                one.kind == two.kind && likeness[level]
            };
            let group = Vec::from_iter(vars.iter().copied().filter(is_alike));
            if !groups.contains(&group) {
                groups.push(group);
            }
        }
    }
    groups
}

fn cells(draft: &Draft<'_>, group: &[Var]) -> Vec<Cell> {
    group.iter().flat_map(|&var| draft.cells_of(var, &[])).collect()
}

fn distinct(cells: &[Cell]) -> Vec<i128> {
    let mut values = Vec::from_iter(cells.iter().map(|cell| cell.value));
    values.sort_unstable();
    values.dedup();
    values
}

fn mapped<'a>(draft: &Draft<'a>, group: &[Var], change: &dyn Fn(Var, i128) -> i128) -> Draft<'a> {
    let mut draft = draft.clone();
    group.iter().for_each(|&var| draft.change(var, &[], |value| change(var, value)));
    draft
}

/// Replaces whole groups by rank, or shifts or scales them. Their order and ties mostly survive.
pub fn rescale(climb: &mut Climb<'_>) -> Result<()> {
    let form = climb.form;
    loop {
        let mut has_moved = false;
        for group in groups(form) {
            let drafts = rescalings(form, &climb.draft(), &group);
            let mended = drafts.iter().filter_map(|draft| form.mend(draft, None));
            let mut candidates = Vec::from_iter(mended.map(|input| (Key::of(form, &input), input)));
            // Halving the values of a slow input would only find where it is barely slow.
            candidates.retain(|(key, _)| !climb.budget.is_costly || key.largest <= PLAINLY_SMALL);
            candidates.sort_by(|one, other| one.0.cmp(&other.0));
            has_moved |= climb.attempt(candidates.into_iter().map(|(_, input)| input))?;
        }
        if !has_moved || climb.is_over() {
            return Ok(());
        }
    }
}

fn rescalings<'a>(form: &InputSpace, draft: &Draft<'a>, group: &[Var]) -> Vec<Draft<'a>> {
    let values = distinct(&cells(draft, group));
    let simplest = group
        .iter()
        .map(|&var| form.range(var).simplest())
        .min_by_key(|value| value.unsigned_abs())
        .unwrap_or(0);
    let rank = |value: i128| values.partition_point(|&other| other < value) as i128;
    let from_simplest = |offset: &dyn Fn(i128) -> i128| {
        mapped(draft, group, &|_, value| simplest.saturating_add(offset(value)))
    };
    let lacks_simplest = !values.contains(&simplest);
    let mut found =
        vec![from_simplest(&|_| 0), mapped(draft, group, &|_, value| value.saturating_abs())];
    for spacing in [1, 2, 3, 10] {
        found.push(from_simplest(&|value| spacing * rank(value)));
        let side = |value| i128::from(value > simplest && lacks_simplest);
        found.push(from_simplest(&|value| spacing * (rank(value) - rank(simplest) + side(value))));
    }
    for &anchor in values.iter().take(8) {
        found.push(from_simplest(&|value| value.saturating_sub(anchor)));
        found.push(from_simplest(&|value| rank(value) - rank(anchor)));
    }
    for divisor in [1_000_000_000_000, 100_000_000, 1_000_000, 10_000, 100, 10, 2] {
        found.push(from_simplest(&|value| value.saturating_sub(simplest) / divisor));
    }
    let common =
        values.iter().fold(0, |common, value| greatest_divisor(common, value.unsigned_abs()));
    found.push(mapped(draft, group, &|_, value| value / (common as i128).max(1)));
    found
}

fn greatest_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_divisor(b, a % b) }
}

/// Moves values straight to their simplest, and then towards it by ever smaller steps.
pub fn lower(climb: &mut Climb<'_>) -> Result<()> {
    let (form, vars) = (climb.form, movable(climb.form));
    let distance = |cell: &Cell| cell.value.abs_diff(form.range(cell.var).simplest());
    for cell in cells(&climb.draft(), &vars).iter().filter(|cell| distance(cell) > 0) {
        let mut draft = climb.draft();
        draft.set(cell.var, &cell.path, form.range(cell.var).simplest());
        climb.attempt_drafts([draft].into_iter())?;
    }
    loop {
        let (before, reach) =
            (climb.key.clone(), cells(&climb.draft(), &vars).iter().map(distance).max());
        let steps = reach.and_then(u128::checked_ilog2).map_or(0, |top| top.min(126) + 1);
        for step in (0..steps).rev().map(|power| 1 << power) {
            while !climb.is_over() && nudge(climb, step)? {}
        }
        if climb.key == before || climb.is_over() {
            return Ok(());
        }
    }
}

/// Moves some values by `step`: all that lie past some value, all that equal it, or one.
fn nudge(climb: &mut Climb<'_>, step: i128) -> Result<bool> {
    let (form, draft) = (climb.form, climb.draft());
    let offset = |var: Var, value: i128| value.saturating_sub(form.range(var).simplest());
    let moved = |var: Var, value: i128| value - step * offset(var, value).signum();
    let is_far = |var: Var, value: i128| offset(var, value).saturating_abs() >= step;
    let far = |group: &[Var]| {
        Vec::from_iter(cells(&draft, group).into_iter().filter(|cell| is_far(cell.var, cell.value)))
    };
    let (groups, draft) = (groups(form), &draft);
    let together = groups.iter().flat_map(|group| {
        let tests =
            distinct(&far(group)).into_iter().flat_map(|pivot| [(pivot, true), (pivot, false)]);
        tests.map(move |(pivot, is_past)| {
            let is_moved = |value: i128| {
                value == pivot || (is_past && value.unsigned_abs() >= pivot.unsigned_abs())
            };
            mapped(draft, group, &|var, value| {
                if is_far(var, value) && is_moved(value) { moved(var, value) } else { value }
            })
        })
    });
    let alone = far(&movable(form)).into_iter().map(|cell| {
        let mut draft = draft.clone();
        draft.set(cell.var, &cell.path, moved(cell.var, cell.value));
        draft
    });
    climb.attempt_drafts(together.chain(alone))
}

/// Exchanges the labels of vertices, the ends of edges and neighbouring turns, to put small values first.
pub fn reorder(climb: &mut Climb<'_>) -> Result<()> {
    loop {
        let draft = climb.draft();
        let mut drafts = Vec::new();
        for axis in axes(climb.form, &draft).iter().filter(|axis| axis.extent <= 16) {
            let pairs = (0..axis.extent).flat_map(|b| (0..b).map(move |a| (a, b)));
            drafts.extend(pairs.map(|(a, b)| axis.relabelled(&draft, a, b)));
        }
        for [from, to] in draft.plan.graphs.iter().map(|graph| graph.ends) {
            for (one, other) in draft.cells_of(from, &[]).into_iter().zip(draft.cells_of(to, &[])) {
                let mut turned = draft.clone();
                turned.set(from, &one.path, other.value);
                turned.set(to, &other.path, one.value);
                drafts.push(turned);
            }
        }
        for list in 0..draft.plan.lists.len() {
            for (path, length) in draft.lengths(list, &[]) {
                drafts.extend(
                    (1..length).map(|turn| Edit::Swap(turn - 1, turn)).chain([Edit::Reverse]).map(
                        |edit| {
                            let mut swapped = draft.clone();
                            swapped.edit(list, &path, &edit);
                            swapped
                        },
                    ),
                );
            }
        }
        if climb.key.weight > 100 || !climb.attempt_drafts(drafts.into_iter())? {
            return Ok(());
        }
    }
}
