//! The edges of graphs of telling shapes.

use std::collections::HashSet;

use super::interval::Interval;
use super::numbers::{between, shuffle};
use crate::model::random::Random;

/// The tree that a graph is grown from.
#[derive(Clone, Copy, PartialEq)]
pub enum Network {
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
    Bushy,
}

impl Network {
    pub const ALL: [Self; 8] = [
        Self::Scattered,
        Self::Path,
        Self::Star,
        Self::Binary,
        Self::Caterpillar,
        Self::Deep,
        Self::Broom,
        Self::Bushy,
    ];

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

pub struct Wanted {
    pub network: Network,
    pub labels: Interval,
    pub edges: usize,
    pub is_connected: bool,
    pub is_acyclic: bool,
    /// Whether loops and repeated edges are left out while there is room.
    pub is_simple: bool,
    /// Whether the labels, and the edges, come in the order in which the graph grew.
    pub is_tidy: bool,
}

impl Wanted {
    pub fn edges(&self, random: &mut Random) -> Vec<[i128; 2]> {
        let labels = self.labels(random);
        let mut edges = self.skeleton(random, labels.len());
        self.fill(random, labels.len(), &mut edges);
        if !self.is_tidy {
            shuffle(random, &mut edges);
        }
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
            labels.extend((0..self.edges).map(|_| between(random, self.labels)));
            labels.sort_unstable();
            labels.dedup();
        }
        match (self.is_tidy, random.below(4)) {
            (true, _) | (false, 0) => {}
            (false, 1) => labels.reverse(),
            _ => shuffle(random, &mut labels),
        }
        labels
    }

    fn skeleton(&self, random: &mut Random, vertices: usize) -> Vec<[usize; 2]> {
        if self.network == Network::Scattered && !self.is_connected {
            return Vec::new();
        }
        let edge = |vertex| [self.network.parent(random, vertex, vertices), vertex];
        let mut edges = Vec::from_iter((1..vertices).map(edge));
        if !self.is_tidy {
            shuffle(random, &mut edges);
        }
        edges.truncate(self.edges);
        // One edge more closes a path into a ring.
        if self.network == Network::Path
            && !self.is_acyclic
            && vertices > 2
            && edges.len() < self.edges
        {
            edges.push([vertices - 1, 0]);
        }
        edges
    }

    fn fill(&self, random: &mut Random, vertices: usize, edges: &mut Vec<[usize; 2]>) {
        let sorted = |[a, b]: [usize; 2]| [a.min(b), a.max(b)];
        let any = |random: &mut Random| [random.below(vertices), random.below(vertices)];
        if (self.is_simple || self.is_acyclic) && edges.len() < self.edges {
            let mut seen: HashSet<_> = edges.iter().copied().map(sorted).collect();
            let is_dense = vertices.saturating_mul(vertices - 1) <= 4 * self.edges;
            let pairs = (0..vertices).flat_map(|b| (0..b).map(move |a| [a, b]));
            let mut all = if is_dense { pairs.collect() } else { Vec::new() };
            shuffle(random, &mut all);
            while edges.len() < self.edges {
                let Some(edge) = (if is_dense { all.pop() } else { Some(sorted(any(random))) })
                else {
                    break;
                };
                edges.extend((edge[0] != edge[1] && seen.insert(edge)).then_some(edge));
            }
        }
        while edges.len() < self.edges {
            edges.push(if self.is_acyclic && !edges.is_empty() {
                random.pick(edges)
            } else {
                any(random)
            });
        }
    }
}
