//! Binary trees: how an input holds one, and its level order, in which people write it.
//!
//! A tree is held as a repeat of its nodes from left to right. Each has its value and, unprinted,
//! its *steps*: how many of the edges from the root down to it go right. A row of steps is a tree
//! just if it starts at 0 and never rises by more than 1, and each tree has just one such row. So a
//! tree is made, listed and cut as any list is, and a search tree is one whose values increase.

use std::collections::VecDeque;
use std::ops::Range;

use super::input::{Turn, Value};
use super::types::{Description, Item, NameId, SequenceId, Structure};

/// A node's left and right child.
type Children = [Option<usize>; 2];

impl Description {
    /// The names of a node's value and of its steps, if `sequence` is a tree.
    pub fn tree_names(&self, sequence: SequenceId) -> Option<(NameId, NameId)> {
        (self[sequence].structure == Structure::Tree).then_some(())?;
        let [Item::Value(value), Item::Hidden(steps)] = self.alternatives_of(sequence)[0][..]
        else {
            return None;
        };
        Some((value, steps))
    }
}

pub fn steps_of(nodes: &[Turn]) -> Vec<i128> {
    let steps = |node: &Turn| if let [_, Value::Integer(n)] = node.values[..] { n } else { -1 };
    nodes.iter().map(steps).collect()
}

pub fn is_tree(steps: &[i128]) -> bool {
    let previous = std::iter::once(&-1).chain(steps);
    steps.iter().zip(previous).all(|(&own, &previous)| 0 <= own && own - 1 <= previous)
}

/// The root, and each node's children.
pub fn links(steps: &[i128]) -> (Option<usize>, Vec<Children>) {
    let (mut right_edge, mut children) = (Vec::<usize>::new(), vec![[None; 2]; steps.len()]);
    for (node, &steps) in steps.iter().enumerate() {
        children[node][0] = right_edge.get(steps as usize).copied();
        right_edge.truncate(steps as usize);
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    (right_edge.first().copied(), children)
}

/// `node` and all the nodes below it.
pub fn subtree(steps: &[i128], node: usize) -> Range<usize> {
    let left = steps[..node].iter().rev().take_while(|&&other| other >= steps[node]).count();
    let right = steps[node + 1..].iter().take_while(|&&other| other > steps[node]).count();
    node - left..node + 1 + right
}

/// The steps of `node` in the complete tree that has `count` nodes.
pub fn steps_in_complete_tree(mut node: usize, mut count: usize) -> i128 {
    let mut steps = 0;
    loop {
        // Each side has at least a perfect tree, and the last level fills the left side first.
        let last_level = 1 << count.ilog2();
        let left = (last_level - 1).min(count - last_level / 2);
        match node.checked_sub(left) {
            None => count = left,
            Some(0) => return steps,
            Some(past) => (node, count, steps) = (past - 1, count - left - 1, steps + 1),
        }
    }
}

/// The values level by level, with nothing for a missing child, less those at the end.
pub fn level_order(nodes: &[Turn]) -> Vec<Option<&Value>> {
    let (root, children) = links(&steps_of(nodes));
    let (mut order, mut next) = (vec![root], 0);
    while let Some(&place) = order.get(next) {
        order.extend(place.into_iter().flat_map(|node| children[node]));
        next += 1;
    }
    while order.pop_if(|last| last.is_none()).is_some() {}
    order.into_iter().map(|place| nodes[place?].values.first()).collect()
}

/// The inverse of [`level_order`]. Nothing if some value is left with no parent.
pub fn from_level_order(mut order: Vec<Option<Value>>) -> Option<Vec<Turn>> {
    let mut children: Vec<Children> = vec![[None; 2]; order.len()];
    let mut open = VecDeque::from([None]);
    for (node, value) in order.iter().enumerate() {
        let place: Option<Option<(usize, usize)>> = open.pop_front();
        if value.is_some() {
            if let Some((parent, side)) = place? {
                children[parent][side] = Some(node);
            }
            open.extend([Some((node, 0)), Some((node, 1))]);
        }
    }
    // A path may be too deep to recurse on.
    let (mut nodes, mut waiting) = (Vec::new(), Vec::new());
    let (mut next, mut steps) = (order.first().and_then(|root| root.as_ref().map(|_| 0)), 0);
    loop {
        while let Some(node) = next {
            waiting.push((node, steps));
            next = children[node][0];
        }
        let Some((node, own)) = waiting.pop() else { return Some(nodes) };
        nodes.push(Turn { alternative: 0, values: vec![order[node].take()?, Value::Integer(own)] });
        (next, steps) = (children[node][1], own + 1);
    }
}
