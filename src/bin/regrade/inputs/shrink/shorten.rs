//! The passes that remove items.

use std::ops::Range;

use super::best::BestFailure;
use crate::inputs::compile::schema::Var;
use crate::inputs::edit::dimensions::{Dimension, Reindex, dimensions};
use crate::inputs::edit::draft::Draft;
use crate::inputs::tuning::{EVERY_PAIR_UP_TO, MOST_PIECES, MOST_PIECES_WHEN_LONG};
use crate::model::failure::Result;

/// Delta debugging along every dimension. After a gain it goes back to larger cuts.
pub fn cut_items(best: &mut BestFailure<'_>) -> Result<()> {
    let most = |is_editable| if is_editable { MOST_PIECES } else { MOST_PIECES_WHEN_LONG };
    let mut parts = 1;
    while parts <= most(best.is_editable()) && !best.is_over() {
        let draft = &best.draft();
        let mut all = dimensions(draft);
        let longest = all.iter().map(|dimension| dimension.extent).max().unwrap_or(0);
        if !best.is_editable() {
            // The few runs must not go on trimming one short case among hundreds.
            all.retain(|dimension| dimension.scope.is_empty() || 4 * dimension.extent >= longest);
            all.truncate(2 * MOST_PIECES_WHEN_LONG);
        }
        let drafts = all.iter().flat_map(|dimension| {
            pieces(dimension.extent, parts).flat_map(move |cut| {
                let ways = dimension.ways(cut.len()).iter();
                ways.map(move |&way| dimension.without(draft, cut.clone(), way))
            })
        });
        if best.offer_drafts(drafts)? {
            parts = (parts / 2).max(1);
        } else if parts >= longest {
            break;
        } else {
            parts *= 2;
        }
    }
    Ok(())
}

/// Two neighbours often cancel, so pairs are never skipped, and in a short list they overlap.
fn pieces(extent: usize, parts: usize) -> impl Iterator<Item = Range<usize>> {
    let width = extent.div_ceil(parts);
    [width].into_iter().chain((width == 3).then_some(2)).flat_map(move |width| {
        let stride = if width == 2 && extent <= EVERY_PAIR_UP_TO { 1 } else { width };
        (0..extent).step_by(stride).rev().map(move |start| start..(start + width).min(extent))
    })
}

/// This keeps a tree a tree, and a connected graph connected.
pub fn contract_edges(best: &mut BestFailure<'_>) -> Result<()> {
    best.improve(|draft, best| {
        let (all, mut merges) = (dimensions(draft), Vec::new());
        for graph in &draft.schema().graphs {
            for vertices in all.iter().filter(|it| it.indices.contains(&graph.ends[0])) {
                for (a, b) in draft.edges(graph.ends, &vertices.scope) {
                    let (low, high) = (a.value.min(b.value), a.value.max(b.value));
                    merges.extend([(vertices, high, low), (vertices, low, high)]);
                }
            }
        }
        best.offer_drafts(merges.iter().filter_map(|&(of, from, to)| of.merged(draft, from, to)))
    })
}

/// Keeps a sum or a budget in balance: a neighbour gains the lost value, or a lone number loses it.
pub fn cut_and_compensate(best: &mut BestFailure<'_>) -> Result<()> {
    best.improve(|draft, best| {
        best.offer_drafts(dimensions(draft).iter().flat_map(|dimension| {
            let items = (0..dimension.extent.min(MOST_PIECES)).rev();
            items.flat_map(move |at| compensated(draft, dimension, at))
        }))
    })
}

fn compensated<'a>(draft: &Draft<'a>, of: &Dimension, at: usize) -> Vec<Draft<'a>> {
    let (schema, shorter) = (draft.schema(), of.without(draft, at..at + 1, Reindex::Shift));
    let numbers = Vec::from_iter(draft.space.free_vars().filter(|&var| schema.is_number(var)));
    let address = |turn: usize| [&of.scope[..], &[turn]].concat();
    let changed = |var, scope: &[usize], by: i128| {
        shorter.edited(|new| new.change(var, scope, |value| value.saturating_add(by)))
    };
    let is_cut = |&&var: &&Var| schema.list_of(var).is_some_and(|list| of.lists.contains(&list));
    let lost = numbers.iter().filter(is_cut).flat_map(|&var| draft.values(var, &address(at)));
    let lost = Vec::from_iter(lost.filter(|it| it.address.len() <= of.scope.len() + 1));
    let mut drafts = Vec::new();
    for lost in &lost {
        let neighbours = at.saturating_sub(1)..=at;
        drafts.extend(neighbours.map(|turn| changed(lost.var, &address(turn), lost.value)));
    }
    for &lone in numbers.iter().filter(|&&var| schema.depth(var) <= of.scope.len()) {
        let amounts = lost.iter().map(|lost| lost.value.saturating_neg()).chain([-1]);
        drafts.extend(amounts.map(|by| changed(lone, &of.scope, by)));
    }
    drafts
}
