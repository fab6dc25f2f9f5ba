//! The lengths of an input's lists: capping them, making them greatest, and adding them up.

use strum::VariantArray;

use super::domains::Domains;
use crate::inputs::compile::schema::{EVERY_TURN, ListKind, Node, Role, Schema, Var, VarKind};
use crate::inputs::interval::Interval;
use crate::inputs::tuning::{LARGEST_COUNT, PROBES_PER_VALUE};

/// Which lengths are favoured, when not all can be greatest at once.
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Proportion {
    /// The last is greatest and the others least: a dense graph, or many queries on little.
    OnlyLast,
    /// The most cases, or the tallest grid.
    FirstGreatest,
    /// One huge case, or the widest grid.
    LastGreatest,
    /// A square grid.
    Balanced,
    /// The first is greatest and the others least: a sparse graph.
    OnlyFirst,
}

impl Proportion {
    pub fn keeps_others_least(self) -> bool {
        matches!(self, Self::OnlyLast | Self::OnlyFirst)
    }
}

/// The sizes in the order in which they are chosen, but for those that the position dictates.
fn sizes(schema: &Schema, nodes: &[Node]) -> Vec<Var> {
    let in_node = |&node: &Node| match node {
        Node::Value(var) | Node::Hidden(var) => vec![var],
        Node::List(list) => {
            let inside = schema.lists[list].bodies.iter().flat_map(|body| sizes(schema, body));
            [schema.lists[list].length].into_iter().chain(inside).collect()
        }
        Node::Fixed => Vec::new(),
    };
    let is_size = |&var: &Var| schema.variables[var].role == Role::Size;
    let vars = nodes.iter().flat_map(in_node).filter(is_size);
    vars.filter(|&var| !schema.variables[var].follows_position).collect()
}

fn all_sizes(schema: &Schema) -> Vec<Var> {
    sizes(schema, &schema.nodes)
}

/// Keeps each length to `size`, or as near to that as the rules allow.
pub fn cap_lengths(domains: &mut Domains<'_>, size: usize) {
    all_sizes(domains.schema).into_iter().for_each(|var| cap(domains, var, size));
}

/// Does the same for the counts that bound indices.
pub fn cap_counts(domains: &mut Domains<'_>, size: usize) {
    for var in domains.schema.with_role(Role::Count) {
        if domains.ranges[var].high <= LARGEST_COUNT {
            cap(domains, var, size);
        }
    }
}

fn cap(domains: &mut Domains<'_>, var: Var, size: usize) {
    let mut most = domains.ranges[var].low.max(size as i128);
    while most < domains.ranges[var].high && !domains.narrow(var, Interval::at_most(most)) {
        most = most.saturating_add(most / 4 + 1);
    }
}

/// Fixes every size at its greatest in that proportion, the same in all turns.
pub fn maximise(domains: &mut Domains<'_>, proportion: Proportion) {
    let mut vars = all_sizes(domains.schema);
    vars.retain(|&var| domains.ranges[var].value().is_none());
    match proportion {
        Proportion::OnlyLast | Proportion::LastGreatest => vars.reverse(),
        Proportion::Balanced => balance(domains, &vars),
        Proportion::FirstGreatest | Proportion::OnlyFirst => {}
    }
    for (index, &var) in vars.iter().enumerate() {
        let (range, mut probes) = (domains.ranges[var], PROBES_PER_VALUE);
        let is_least = index > 0 && proportion.keeps_others_least();
        let (from, way) = if is_least { (range.low, 1) } else { (range.high, -1) };
        if let Some(value) = domains.first_feasible(var, from, way, &mut probes, &mut |at, _| at) {
            domains.narrow(var, Interval::point(value));
        }
        share_evenly(domains);
    }
}

/// Raises all the sizes together, as far as they go.
fn balance(domains: &mut Domains<'_>, vars: &[Var]) {
    let raised = |least: i128| {
        let mut raised = domains.clone();
        let mut raise =
            |&var: &Var| raised.narrow(var, Interval::at_least(domains.ranges[var].clamp(least)));
        vars.iter().all(&mut raise).then_some(raised)
    };
    let possible = Interval::new(0, 1 << 32)
        .preimage(Interval::point(0), |least| raised(least).is_none().into());
    if let Some(raised) = raised(possible.high) {
        *domains = raised;
    }
}

/// Divides each total evenly among its turns. The rules do not, where a turn might lack the part.
fn share_evenly(domains: &mut Domains<'_>) {
    let schema = domains.schema;
    for total in &schema.totals {
        let within = &schema.variables[total.part].within;
        let is_optional = within.iter().any(|container| container.alternatives != EVERY_TURN);
        let turns = domains.ranges[schema.lists[total.list].length].value();
        if let Some(turns) = turns.filter(|&turns| is_optional && turns > 0) {
            let share =
                (domains.ranges[total.sum].high / turns).max(domains.ranges[total.part].low);
            domains.narrow(total.part, Interval::at_most(share));
        }
    }
}

/// The most values and letters that `nodes` can hold.
pub fn most_weight(domains: &Domains<'_>, nodes: &[Node]) -> u128 {
    let weigh = |&node: &Node| match node {
        Node::List(list) => {
            let list = &domains.schema.lists[list];
            let turn = list.bodies.iter().map(|body| most_weight(domains, body)).max();
            (domains.ranges[list.length].high.max(0) as u128)
                .saturating_mul(turn.unwrap_or(0).max(1))
        }
        Node::Value(_) => 1,
        Node::Hidden(_) | Node::Fixed => 0,
    };
    nodes.iter().map(weigh).fold(0, u128::saturating_add)
}

/// The fewest tokens that `nodes` can print.
pub fn least_tokens(domains: &Domains<'_>, nodes: &[Node]) -> u128 {
    let count = |&node: &Node| match node {
        Node::List(list) => {
            let list = &domains.schema.lists[list];
            let turns = domains.ranges[list.length].low.max(0) as u128;
            let turn = list.bodies.iter().map(|body| least_tokens(domains, body)).min();
            let is_text = list.kind == ListKind::Text;
            if is_text { turns.min(1) } else { turns.saturating_mul(turn.unwrap_or(0)) }
        }
        Node::Value(_) | Node::Fixed => 1,
        Node::Hidden(_) => 0,
    };
    nodes.iter().map(count).fold(0, u128::saturating_add)
}

/// A cap that holds back no length and no count.
pub fn greatest_cap(domains: &Domains<'_>) -> usize {
    let high = |var: Var| domains.ranges[var].high;
    let counts =
        domains.schema.with_role(Role::Count).map(high).filter(|&count| count <= LARGEST_COUNT);
    let greatest = all_sizes(domains.schema).into_iter().map(high).chain(counts).max();
    greatest.unwrap_or(0).clamp(1, isize::MAX as i128) as usize
}

/// The name to point at when an input can be too large: the size that can be greatest.
pub fn longest_name(domains: &Domains<'_>) -> Option<Var> {
    let schema = domains.schema;
    let var = all_sizes(schema).into_iter().rev().max_by_key(|&var| domains.ranges[var].high)?;
    if schema.is_number(var) {
        return Some(var);
    }
    let list = schema.lists.iter().find(|list| list.length == var)?;
    list.own.iter().copied().find(|&own| schema.variables[own].kind != VarKind::Choice)
}
