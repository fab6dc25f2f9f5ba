//! What earlier turns rule out: tuples that were used, and edges that would close a cycle.

use std::collections::HashMap;

/// The tuples used so far, as a tree of their beginnings. The root is node 0.
#[derive(Default)]
pub struct Taken {
    children: HashMap<(usize, i128), usize>,
    /// For a value that nothing new can follow, a lower and a higher one to try instead.
    spent: HashMap<(usize, i128), [i128; 2]>,
    /// The node reached in this turn, and the one before it with the value between them.
    node: usize,
    last: Option<(usize, i128)>,
}

impl Taken {
    pub fn restart(&mut self) {
        (self.node, self.last) = (0, None);
    }

    /// The first value not spent, going from `from` by `direction`.
    pub fn skip(&mut self, from: i128, direction: i128) -> i128 {
        let (node, side) = (self.node(), usize::from(direction > 0));
        let mut free = from;
        while let Some(next) =
            self.spent.get(&(node, free)).map(|next| next[side]).filter(|&next| next != free)
        {
            free = next;
        }
        // Shortening the way keeps a whole row linear.
        let mut at = from;
        while let Some(next) = self.spent.get_mut(&(node, at)).filter(|_| at != free) {
            at = std::mem::replace(&mut next[side], free);
        }
        free
    }

    pub fn advance(&mut self, value: i128) {
        self.last = Some((self.node(), value));
        self.node = usize::MAX;
    }

    /// Rules out whatever begins as this turn did. False if that is nothing new.
    pub fn spend(&mut self) -> bool {
        let Some((node, value)) = self.last else { return false };
        let beside = [value.saturating_sub(1), value.saturating_add(1)];
        self.spent.insert((node, value), beside).is_none()
    }

    /// A node is made only when something follows it.
    fn node(&mut self) -> usize {
        if let (usize::MAX, Some(last)) = (self.node, self.last) {
            let next = self.children.len() + 1;
            self.node = *self.children.entry(last).or_insert(next);
        }
        self.node
    }
}

/// Which vertices the edges so far connect.
#[derive(Default)]
pub struct Components {
    parents: HashMap<i128, i128>,
}

impl Components {
    pub fn leader(&mut self, vertex: i128) -> i128 {
        let mut leader = vertex;
        while let Some(&parent) = self.parents.get(&leader) {
            leader = parent;
        }
        let mut at = vertex;
        while let Some(parent) = self.parents.get_mut(&at) {
            at = std::mem::replace(parent, leader);
        }
        leader
    }

    pub fn join(&mut self, one: i128, other: i128) {
        let (one, other) = (self.leader(one), self.leader(other));
        if one != other {
            self.parents.insert(one, other);
        }
    }

    /// How many edges joined two components.
    pub fn joins(&self) -> usize {
        self.parents.len()
    }
}
