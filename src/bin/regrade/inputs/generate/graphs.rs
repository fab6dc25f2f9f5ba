//! The edges of graphs: a spanning tree of some topology, and then random edges.

use std::collections::HashSet;

use strum::VariantArray;

use super::distribution::uniform;
use crate::inputs::interval::Interval;
use crate::model::random::Random;

/// The tree that a graph is grown from.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Topology {
    /// No tree at all, unless the graph must be connected.
    Scattered,
    Path,
    Star,
    Binary,
    Caterpillar,
    /// Each vertex hangs from one of the last few.
    Deep,
    /// A path that ends in a star.
    Broom,
    /// Each vertex hangs from any earlier one.
    Bushy,
}

impl Topology {
    /// Each vertex's parent, with -1 for the root, which is vertex 0.
    pub fn parents(self, random: &mut Random, vertices: usize, is_tidy: bool) -> Vec<i128> {
        let (mut labels, mut parents) = (Vec::from_iter(0..vertices), vec![-1; vertices]);
        if !is_tidy && vertices > 1 {
            random.shuffle(&mut labels[1..]);
        }
        for vertex in 1..vertices {
            parents[labels[vertex]] = labels[self.parent(random, vertex, vertices)] as i128;
        }
        parents
    }

    fn parent(self, random: &mut Random, vertex: usize, vertices: usize) -> usize {
        match self {
            Self::Path => vertex - 1,
            Self::Star => 0,
            Self::Binary => (vertex - 1) / 2,
            Self::Caterpillar => (vertex - 1) / 2 * 2,
            Self::Deep => vertex - 1 - random.below(vertex.min(3)),
            Self::Broom => (vertex - 1).min(vertices / 2),
            Self::Scattered | Self::Bushy => random.below(vertex),
        }
    }
}

pub struct GraphRequest {
    pub topology: Topology,
    pub labels: Interval,
    pub edges: usize,
    pub is_connected: bool,
    pub is_acyclic: bool,
    /// Whether loops and repeated edges are left out while there is room.
    pub is_simple: bool,
    /// Whether the labels, and the edges, come in the order in which the graph grew.
    pub is_tidy: bool,
}

impl GraphRequest {
    pub fn edges(&self, random: &mut Random) -> Vec<[i128; 2]> {
        let labels = self.labels(random);
        let mut edges = self.spanning_tree(random, labels.len());
        self.add_random_edges(random, labels.len(), &mut edges);
        if !self.is_tidy {
            random.shuffle(&mut edges);
        }
        // None, half or all of the edges point back towards the root.
        let flips = if self.is_acyclic || self.is_tidy { 0 } else { random.pick(&[0, 1, 1, 1, 2]) };
        let mut label = |[a, b]: [usize; 2]| {
            if random.below(2) < flips { [labels[b], labels[a]] } else { [labels[a], labels[b]] }
        };
        edges.into_iter().map(&mut label).collect()
    }

    /// All the labels, or a sample if the edges could touch but few of them.
    fn labels(&self, random: &mut Random) -> Vec<i128> {
        let mut labels = Vec::new();
        if self.labels.span() <= 4 * self.edges as u128 + 16 {
            labels.extend(self.labels.low..=self.labels.high);
        } else {
            labels.extend([self.labels.low, self.labels.high]);
            labels.extend((0..self.edges).map(|_| uniform(random, self.labels)));
            labels.sort_unstable();
            labels.dedup();
        }
        // Half are shuffled. The rest put the root at one end, where solutions start their walks.
        match (self.is_tidy, random.below(4)) {
            (true, _) | (false, 0) => {}
            (false, 1) => labels.reverse(),
            _ => random.shuffle(&mut labels),
        }
        labels
    }

    fn spanning_tree(&self, random: &mut Random, vertices: usize) -> Vec<[usize; 2]> {
        if self.topology == Topology::Scattered && !self.is_connected {
            return Vec::new();
        }
        let edge = |vertex| [self.topology.parent(random, vertex, vertices), vertex];
        let mut edges = Vec::from_iter((1..vertices).map(edge));
        if !self.is_tidy {
            random.shuffle(&mut edges);
        }
        edges.truncate(self.edges);
        // One edge more closes a path into a ring.
        let is_ring = self.topology == Topology::Path && !self.is_acyclic && vertices > 2;
        edges.extend((is_ring && edges.len() < self.edges).then_some([vertices - 1, 0]));
        edges
    }

    fn add_random_edges(&self, random: &mut Random, vertices: usize, edges: &mut Vec<[usize; 2]>) {
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let any = |random: &mut Random| [random.below(vertices), random.below(vertices)];
        if (self.is_simple || self.is_acyclic) && edges.len() < self.edges {
            let mut seen: HashSet<_> = edges.iter().copied().map(sorted).collect();
            let is_dense = vertices.saturating_mul(vertices - 1) <= 4 * self.edges;
            let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| [a, b]));
            let mut all = if is_dense { pairs.collect() } else { Vec::new() };
            random.shuffle(&mut all);
            while edges.len() < self.edges {
                let edge = if is_dense { all.pop() } else { Some(sorted(any(random))) };
                let Some(edge) = edge else { break };
                edges.extend((edge[0] != edge[1] && seen.insert(edge)).then_some(edge));
            }
        }
        while edges.len() < self.edges {
            let must_repeat = self.is_acyclic && !edges.is_empty();
            edges.push(if must_repeat { random.pick(edges) } else { any(random) });
        }
    }
}
