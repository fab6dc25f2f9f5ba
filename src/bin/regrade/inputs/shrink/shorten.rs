//! The passes that take things away.

use std::ops::Range;

use super::climb::Climb;
use crate::inputs::axes::{Axis, Pointers, axes};
use crate::inputs::draft::Draft;
use crate::inputs::plan::Kind;
use crate::inputs::vary::free_vars;
use crate::model::failure::Result;

/// An axis is never cut into more pieces than this, however long it is.
const MOST_PIECES: usize = 400;
const MOST_PIECES_WHEN_LONG: usize = 4;

fn pieces(axis: &Axis, width: usize) -> impl Iterator<Item = Range<usize>> + use<> {
    let extent = axis.extent;
    // Two neighbours often cancel, wherever they start.
    let stride = if width == 2 && extent <= 12 { 1 } else { width };
    (0..extent).step_by(stride).rev().map(move |start| start..(start + width).min(extent))
}

/// Cuts every axis in halves, then in quarters, and so on down to single things.
pub fn cut_turns(climb: &mut Climb<'_>) -> Result<()> {
    let mut parts = 1;
    while parts <= (if climb.is_small() { MOST_PIECES } else { MOST_PIECES_WHEN_LONG })
        && !climb.is_over()
    {
        let draft = climb.draft();
        let mut all = axes(climb.form, &draft);
        let longest = all.iter().map(|axis| axis.extent).max().unwrap_or(0);
        if !climb.is_small() {
            // The few runs must not go on trimming one short case among hundreds.
            all.retain(|axis| axis.scope.is_empty() || 4 * axis.extent >= longest);
            all.truncate(2 * MOST_PIECES_WHEN_LONG);
        }
        let cuts = all.iter().flat_map(|axis| {
            let width = axis.extent.div_ceil(parts);
            let widths = if width == 3 { vec![3, 2] } else { vec![width] };
            let cuts = widths.into_iter().flat_map(|width| pieces(axis, width));
            cuts.flat_map(move |cut| {
                axis.ways(cut.len()).iter().map(move |&way| (axis, cut.clone(), way))
            })
        });
        if climb.attempt_drafts(cuts.map(|(axis, cut, way)| axis.without(&draft, cut, way)))? {
            parts = (parts / 2).max(1);
        } else if parts >= longest {
            break;
        } else {
            parts *= 2;
        }
    }
    Ok(())
}

/// Merges the two ends of an edge, which keeps a tree a tree and a connected graph connected.
pub fn contract_edges(climb: &mut Climb<'_>) -> Result<()> {
    loop {
        let draft = climb.draft();
        let (all, mut merges) = (axes(climb.form, &draft), Vec::new());
        for [from, to] in draft.plan.graphs.iter().map(|graph| graph.ends) {
            for axis in all.iter().filter(|axis| axis.indices.contains(&from)) {
                for (a, b) in
                    draft.cells_of(from, &axis.scope).iter().zip(draft.cells_of(to, &axis.scope))
                {
                    let (low, high) = (a.value.min(b.value), a.value.max(b.value));
                    merges.extend([(axis, high, low), (axis, low, high)]);
                }
            }
        }
        let drafts =
            merges.into_iter().filter_map(|(axis, gone, kept)| axis.merged(&draft, gone, kept));
        if !climb.attempt_drafts(drafts)? {
            return Ok(());
        }
    }
}

/// Cuts one thing, and makes up for it: a neighbour takes its value, or a lone number gives it up.
pub fn cut_and_make_up(climb: &mut Climb<'_>) -> Result<()> {
    loop {
        let (form, draft) = (climb.form, climb.draft());
        let all = axes(form, &draft);
        let mut numbers = free_vars(form);
        numbers.retain(|&var| form.plan().variables[var].kind == Kind::Number);
        let things = all
            .iter()
            .flat_map(|axis| (0..axis.extent.min(MOST_PIECES)).rev().map(move |at| (axis, at)));
        if !climb
            .attempt_drafts(things.flat_map(|(axis, at)| made_up(&draft, axis, at, &numbers)))?
        {
            return Ok(());
        }
    }
}

fn made_up<'a>(draft: &Draft<'a>, axis: &Axis, at: usize, numbers: &[usize]) -> Vec<Draft<'a>> {
    let (plan, shorter) = (draft.plan, axis.without(draft, at..at + 1, Pointers::Shift));
    let path = |turn: usize| [&axis.scope[..], &[turn]].concat();
    let changed = |var, path: &[usize], by: i128| {
        let mut changed = shorter.clone();
        changed.change(var, path, |value| value.saturating_add(by));
        changed
    };
    let is_along =
        |&&var: &&usize| plan.list_of(var).is_some_and(|list| axis.lists.contains(&list));
    let lost = Vec::from_iter(
        numbers.iter().filter(is_along).filter_map(|&var| Some((var, draft.get(var, &path(at))?))),
    );
    let mut drafts = Vec::new();
    for &(var, value) in &lost {
        drafts.extend(
            at.checked_sub(1).into_iter().chain([at]).map(|turn| changed(var, &path(turn), value)),
        );
    }
    for &lone in numbers.iter().filter(|&&var| plan.depth(var) <= axis.scope.len()) {
        let amounts = lost.iter().map(|(_, value)| value.saturating_neg()).chain([-1]);
        drafts.extend(amounts.map(|by| changed(lone, &axis.scope, by)));
    }
    drafts
}
