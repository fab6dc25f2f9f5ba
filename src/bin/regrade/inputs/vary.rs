//! Small random changes to a draft, above all those that make one value depend on others.

use super::draft::{Cell, Draft, Edit};
use super::numbers::{self, between};
use super::plan::{Kind, Role, Var};
use super::space::InputSpace;
use crate::model::random::Random;

/// The variables whose values can change while every length stays.
pub fn free_vars(form: &InputSpace) -> Vec<Var> {
    let is_free = |&var: &Var| {
        let variable = &form.plan().variables[var];
        variable.kind != Kind::Derived
            && variable.role != Role::Size
            && form.range(var).value().is_none()
    };
    (0..form.plan().variables.len()).filter(is_free).collect()
}

pub fn vary(form: &InputSpace, draft: &mut Draft<'_>, random: &mut Random) {
    let columns = free_vars(form).into_iter().map(|var| draft.cells_of(var, &[]));
    let columns = Vec::from_iter(columns.filter(|cells| !cells.is_empty()));
    if columns.is_empty() {
        return;
    }
    // Choosing the variable first gives a lone number as much attention as a whole row.
    let column = &columns[random.below(columns.len())];
    let cell = &column[random.below(column.len())];
    match (random.below(8), cell.path.split_last(), form.plan().list_of(cell.var)) {
        (0, Some((&turn, scope)), Some(list)) => {
            let other = random.below(draft.lengths(list, scope).first().map_or(1, |found| found.1));
            let edits = [Edit::Swap(turn, other), Edit::Copy(other, turn), Edit::Reverse];
            draft.edit(list, scope, &edits[random.below(edits.len())]);
        }
        _ if form.plan().variables[cell.var].kind != Kind::Number => {
            let others =
                [column[random.below(column.len())].value, between(random, form.range(cell.var))];
            draft.set(cell.var, &cell.path, random.pick(&others));
        }
        _ => draft.set(cell.var, &cell.path, new_number(form, draft, &columns, cell, random)),
    }
}

fn new_number(
    form: &InputSpace,
    draft: &Draft<'_>,
    columns: &[Vec<Cell>],
    cell: &Cell,
    random: &mut Random,
) -> i128 {
    let (plan, range) = (form.plan(), form.range(cell.var));
    // In an input of many cases, only the cell's own case matters to it.
    let sizes = plan.with_role(Role::Size).filter(|&var| plan.variables[var].kind == Kind::Number);
    let is_near = |other: &&Cell| {
        let shared = plan.depth(cell.var).min(plan.depth(other.var)).saturating_sub(1);
        let is_own = other.var == cell.var && other.path == cell.path;
        plan.variables[other.var].kind == Kind::Number
            && !is_own
            && other.path[..shared] == cell.path[..shared]
    };
    let near =
        |column: &Vec<Cell>| Vec::from_iter(column.iter().filter(is_near).map(|other| other.value));
    let rows = Vec::from_iter(columns.iter().map(near).filter(|row| !row.is_empty()));
    let mut others = Vec::from_iter(sizes.filter_map(|var| draft.get(var, &cell.path)).take(1));
    others
        .extend(rows.iter().flat_map(|row| [random.pick(row), random.pick(row), random.pick(row)]));
    let nudge = random.pick(&[-1, 0, 0, 1]);
    match random.below(12) {
        0 | 1 => cell.value.saturating_add(random.pick(&[-1, 1])),
        2 => random.pick(&numbers::limits(range, 5)),
        3 => numbers::round(random, range),
        4..=6 if !rows.is_empty() => {
            summary(&rows[random.below(rows.len())], random).saturating_add(nudge)
        }
        _ if others.is_empty() => numbers::round(random, range),
        _ => numbers::coincidence(random, &others),
    }
}

/// The sum of all, a stretch or a few of `row`, or its least, greatest or mean value.
fn summary(row: &[i128], random: &mut Random) -> i128 {
    let sum =
        |values: &[i128]| values.iter().fold(0, |sum: i128, &value| sum.saturating_add(value));
    let (one, other) = (random.below(row.len()), random.below(row.len()));
    match random.below(10) {
        0 | 1 => sum(row),
        2 => sum(&row[..=one]),
        3 => sum(&row[one.min(other)..=one.max(other)]),
        4 => sum(&Vec::from_iter(row.iter().copied().filter(|_| random.below(2) == 0))),
        5 => sum(row) / random.pick(&[2, row.len() as i128]),
        6 => sum(row).saturating_mul(1 + random.up_to(3)).saturating_add(sum(&row[..one])),
        7 => row.iter().fold(1, |product: i128, &value| product.saturating_mul(value)),
        8 => row.iter().copied().max().unwrap_or(0),
        _ => row.iter().copied().min().unwrap_or(0),
    }
}
