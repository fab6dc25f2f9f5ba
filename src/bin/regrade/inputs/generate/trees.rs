//! The forms of binary trees, each as the steps of its nodes from left to right.

use strum::VariantArray;

use super::graphs::Topology;
use crate::description::binary_tree::{steps_in_complete_tree, subtree};
use crate::inputs::tuning::{SMALL, rarity};
use crate::model::random::Random;

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum TreeForm {
    LeftPath,
    RightPath,
    Zigzag,
    /// A path that turns at random, with a leaf beside some of its nodes.
    Comb,
    Complete,
    /// The two sides of each node are about as large.
    Balanced,
    /// Each node parts those below it anywhere.
    Any,
    /// The right side of the root is the mirror image of the left.
    Mirrored,
    /// The right side of the root is a copy of the left.
    Twinned,
}

impl TreeForm {
    /// Worst cases name a topology, so that one seed serves graphs and trees alike.
    pub fn like(topology: Topology) -> Self {
        match topology {
            Topology::Path => Self::LeftPath,
            Topology::Star => Self::RightPath,
            Topology::Deep => Self::Zigzag,
            Topology::Caterpillar => Self::Comb,
            Topology::Binary => Self::Complete,
            Topology::Broom => Self::Mirrored,
            Topology::Scattered | Topology::Bushy => Self::Any,
        }
    }

    pub fn steps(self, random: &mut Random, count: usize) -> Vec<i128> {
        let seed = random.seed();
        match self {
            _ if count == 0 => Vec::new(),
            Self::Complete => (0..count).map(|node| steps_in_complete_tree(node, count)).collect(),
            Self::Mirrored | Self::Twinned => {
                let side = random.pick(&[Self::Any, Self::Any, Self::Comb, Self::Balanced]);
                let left = side.grown(seed, count / 2, false);
                let right = side.grown(seed, (count - 1) / 2, self == Self::Mirrored);
                left.into_iter().chain([0]).chain(right.iter().map(|steps| steps + 1)).collect()
            }
            _ => self.grown(seed, count, random.one_in(2) && self == Self::Zigzag),
        }
    }

    /// Gives the two sides of the root the same values, if they have the same form.
    pub fn match_sides(self, values: &mut [i128]) {
        let count = values.len();
        for node in 0..count.saturating_sub(1) / 2 {
            match self {
                Self::Mirrored => values[count - 1 - node] = values[node],
                Self::Twinned => values[count / 2 + 1 + node] = values[node],
                _ => return,
            }
        }
    }

    /// One seed gives a tree and, if `is_flipped`, its mirror image.
    fn grown(self, seed: u64, count: usize, is_flipped: bool) -> Vec<i128> {
        let (random, mut all) = (&mut Random::new(seed), vec![0; count]);
        let mut pending = vec![(0..count, 0, 0)];
        while let Some((nodes, steps, depth)) = pending.pop() {
            let Some(below) = nodes.len().checked_sub(1) else { continue };
            let share = self.on_the_left(random, below, depth);
            let root = nodes.start + if is_flipped { below - share } else { share };
            all[root] = steps;
            let left = (nodes.start..root, steps, depth + 1);
            let right = (root + 1..nodes.end, steps + 1, depth + 1);
            pending.extend(if is_flipped { [right, left] } else { [left, right] });
        }
        all
    }

    /// How many of the nodes `below` one at this `depth` are on its left.
    fn on_the_left(self, random: &mut Random, below: usize, depth: usize) -> usize {
        match self {
            Self::LeftPath => below,
            Self::RightPath => 0,
            Self::Zigzag => below * (depth % 2),
            Self::Comb => {
                let leaf = random.below(2).min(below);
                random.pick(&[leaf, below - leaf])
            }
            Self::Balanced => (below + random.below(2)) / 2,
            _ => random.below(below + 1),
        }
    }
}

/// The values and the steps of a tree's nodes.
#[derive(Clone, Default)]
pub struct PlannedTree {
    pub values: Vec<i128>,
    pub steps: Vec<i128>,
}

impl PlannedTree {
    /// Takes the form, the values or both from `model`, or from a subtree of it that is as large.
    pub fn imitate(&mut self, random: &mut Random, model: &Self) {
        let (count, all) = (self.steps.len(), model.steps.len());
        // Looking at every subtree takes quadratic time.
        let subtrees = (0..all).filter(|_| all <= SMALL).map(|node| subtree(&model.steps, node));
        let fitting = Vec::from_iter(
            subtrees.chain(std::iter::once(0..all)).filter(|nodes| nodes.len() == count),
        );
        let Some(nodes) = random.choose(&fitting).filter(|_| count > 0) else { return };
        if !random.one_in(rarity::HALF_COPIED_TREE) {
            let least = model.steps[nodes.start];
            self.steps = model.steps[nodes.clone()].iter().map(|steps| steps - least).collect();
        }
        if !random.one_in(rarity::HALF_COPIED_TREE) {
            self.values = model.values[nodes.clone()].to_vec();
        }
    }
}
