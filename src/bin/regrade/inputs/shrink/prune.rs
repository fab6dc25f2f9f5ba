//! The pass that cuts and hoists the subtrees of binary trees.

use std::cmp::Reverse;
use std::ops::Range;

use super::best::BestFailure;
use crate::description::binary_tree::subtree;
use crate::inputs::compile::schema::Var;
use crate::inputs::edit::dimensions::{Dimension, Reindex, dimensions};
use crate::inputs::edit::draft::Draft;
use crate::model::failure::Result;

/// One occurrence of a tree in a draft.
struct DraftTree {
    nodes: Dimension,
    var: Var,
    steps: Vec<i128>,
}

/// Puts the subtree `kept`, which may be empty, in the place of the subtree `gone` that holds it.
struct Pruning {
    gone: Range<usize>,
    kept: Range<usize>,
}

/// A fault may need two trees, or the two sides of one, to stay alike. So they are also pruned alike.
pub fn subtrees(best: &mut BestFailure<'_>) -> Result<()> {
    best.improve(|draft, best| {
        let trees = &trees_in(draft);
        best.offer_drafts(trees.iter().flat_map(|tree| {
            prunings(&tree.steps).into_iter().flat_map(move |pruning| {
                let alone = tree.pruned(draft.clone(), &pruning);
                let alike = trees.iter().filter(|other| other.steps == tree.steps);
                let together = alike.fold(draft.clone(), |draft, it| it.pruned(draft, &pruning));
                let mirrored = pruning.mirrored(tree.steps.len());
                let both_sides = mirrored.map(|other| tree.pruned(alone.clone(), &other));
                [together, alone].into_iter().chain(both_sides)
            })
        }))
    })
}

fn trees_in(draft: &Draft<'_>) -> Vec<DraftTree> {
    let mut trees = Vec::new();
    for nodes in dimensions(draft) {
        for (_, var) in nodes.lists.iter().filter_map(|&list| draft.schema().lists[list].tree) {
            let steps = Vec::from_iter(draft.values(var, &nodes.scope).iter().map(|it| it.value));
            if steps.len() == nodes.extent {
                trees.push(DraftTree { nodes: nodes.clone(), var, steps });
            }
        }
    }
    trees
}

/// Each subtree cut, or hoisted over its parent or to the root. Those that remove most come first.
fn prunings(steps: &[i128]) -> Vec<Pruning> {
    let mut all = Vec::new();
    for node in 0..steps.len() {
        let own = subtree(steps, node);
        all.push(Pruning { gone: 0..steps.len(), kept: own.clone() });
        for kept in [node..node, own.start..node, node + 1..own.end] {
            all.push(Pruning { gone: own.clone(), kept });
        }
    }
    all.sort_by_key(|pruning| Reverse(pruning.gone.len() - pruning.kept.len()));
    all
}

impl Pruning {
    /// If it lies in the right half of `count` nodes, its image in the left, which it does not move.
    fn mirrored(&self, count: usize) -> Option<Self> {
        let image = |nodes: &Range<usize>| count - nodes.end..count - nodes.start;
        let is_on_the_right = self.gone.start > count / 2;
        is_on_the_right.then(|| Self { gone: image(&self.gone), kept: image(&self.kept) })
    }
}

impl DraftTree {
    fn pruned<'a>(&self, mut draft: Draft<'a>, Pruning { gone, kept }: &Pruning) -> Draft<'a> {
        for node in kept.clone() {
            // The first node of a subtree has as many steps as its root.
            let rise = self.steps[kept.start] - self.steps[gone.start];
            draft.change(self.var, &[&self.nodes.scope[..], &[node]].concat(), |it| it - rise);
        }
        let cuts = [kept.end..gone.end, gone.start..kept.start].into_iter();
        cuts.fold(draft, |draft, cut| self.nodes.without(&draft, cut, Reindex::Unchanged))
    }
}
