//! What other turns rule out: values used or reserved, and edges inside one component.

use std::collections::{BTreeMap, HashMap};

use crate::description::Comparison;
use crate::inputs::compile::schema::{Formula, Var, VarRule};
use crate::inputs::interval::Interval;
use crate::inputs::propagate::domains::Domains;

/// The values that a distinct `var` must leave for later positions, by rules such as `p[n] = 2`. With
/// `p[n] <= 2`, that is whichever of the two is the last unused.
pub fn reserved(domains: &Domains<'_>, var: Var, used: &mut UsedTuples) -> Vec<i128> {
    let (schema, mut later) = (domains.schema, BTreeMap::new());
    for rule in domains.rules.iter().map(|&rule| &schema.rules[rule]) {
        if let Some((position, allowed)) = later_bound(domains, var, rule) {
            let range = later.entry(position).or_insert(domains.hull(var));
            *range = range.meet(allowed);
        }
    }
    let mut only_unused = |range: Interval| {
        let first = used.skip(range.low, 1);
        (!range.contains(used.skip(first.saturating_add(1), 1))).then_some(first)
    };
    later.into_values().filter_map(&mut only_unused).collect()
}

/// A later position of `var` that `rule` is sure to bound, and the range that it leaves there.
fn later_bound(domains: &Domains<'_>, var: Var, rule: &VarRule) -> Option<(i128, Interval)> {
    let (index, comparison, other) = match (&rule.left, &rule.right) {
        (Formula::At(of, index), other) if *of == var => (index, rule.comparison, other),
        (other, Formula::At(of, index)) if *of == var => (index, rule.comparison.mirrored(), other),
        _ => return None,
    };
    let (open, position) = (domains.open.last()?, domains.evaluate(index)?.value()?);
    let is_later = (open.turn as i128 + 2..=open.length as i128).contains(&position);
    let is_sure = domains.schema.is_in_every_turn(var) && domains.optional(rule)?.is_empty();
    let other = domains.evaluate(other).filter(|_| is_later && is_sure)?;
    let gap =
        Interval::at_least(matches!(comparison, Comparison::Less | Comparison::Greater).into());
    match comparison.rises() {
        Some(true) => Some((position, other.minus(gap))),
        Some(false) => Some((position, other.plus(gap))),
        None => (comparison == Comparison::Equal).then_some((position, other)),
    }
}

/// A node of the trie, and a value that follows it.
type TrieEdge = (usize, i128);

/// The tuples used so far, as a trie, and the prefix that the current turn has made.
#[derive(Default)]
pub struct UsedTuples {
    /// The root is node 0. A node is made only when something follows it.
    children: HashMap<TrieEdge, usize>,
    /// For a prefix that no new tuple can have, a lower and a higher last value to try instead.
    ruled_out: HashMap<TrieEdge, [i128; 2]>,
    prefix: Option<TrieEdge>,
}

impl UsedTuples {
    pub fn restart(&mut self, prefix: impl Iterator<Item = i128>) {
        self.prefix = None;
        prefix.for_each(|value| self.advance(value));
    }

    pub fn advance(&mut self, value: i128) {
        self.prefix = Some((self.node(), value));
    }

    /// The first value that may follow the prefix, going from `from` by `direction`.
    pub fn skip(&mut self, from: i128, direction: i128) -> i128 {
        let (node, side, mut free) = (self.node(), usize::from(direction > 0), from);
        while let Some(next) = self.ruled_out.get(&(node, free)).filter(|next| next[side] != free) {
            free = next[side];
        }
        // Path compression keeps a whole row linear.
        let mut at = from;
        while let Some(next) = self.ruled_out.get_mut(&(node, at)).filter(|_| at != free) {
            at = std::mem::replace(&mut next[side], free);
        }
        free
    }

    /// Rules out every tuple with the current prefix. False if that is nothing new.
    pub fn rule_out(&mut self) -> bool {
        let Some((node, value)) = self.prefix else { return false };
        let beside = [value.saturating_sub(1), value.saturating_add(1)];
        self.ruled_out.insert((node, value), beside).is_none()
    }

    fn node(&mut self) -> usize {
        let next = self.children.len() + 1;
        self.prefix.map_or(0, |edge| *self.children.entry(edge).or_insert(next))
    }
}

/// Which vertices the edges so far connect, as a union-find.
#[derive(Default)]
pub struct Components {
    parents: HashMap<i128, i128>,
}

impl Components {
    pub fn connects(&mut self, one: i128, other: i128) -> bool {
        self.root(one) == self.root(other)
    }

    pub fn join(&mut self, one: i128, other: i128) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents.extend((one != other).then_some((one, other)));
    }

    /// How many edges joined two components.
    pub fn joins(&self) -> usize {
        self.parents.len()
    }

    fn root(&mut self, mut vertex: i128) -> i128 {
        let mut root = vertex;
        while let Some(&parent) = self.parents.get(&root) {
            root = parent;
        }
        while let Some(parent) = self.parents.get_mut(&vertex) {
            vertex = std::mem::replace(parent, root);
        }
        root
    }
}
