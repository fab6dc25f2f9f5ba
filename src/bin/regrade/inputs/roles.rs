//! What each variable is for, as far as the rules show. It guides choices, and never decides legality.

use super::plan::{Graph, Kind, Plan, Role, Term, Var};
use crate::description::Comparison;

pub fn assign(plan: &mut Plan) {
    find_sizes(plan);
    find_indices(plan);
    find_likely_graphs(plan);
    for var in 0..plan.variables.len() {
        let is_above =
            |other| plan.list_of(other) == plan.list_of(var) && plan.order(var, other).is_some();
        plan.variables[var].is_lower_end = plan.variables[var].kind == Kind::Number
            && (0..plan.variables.len())
                .any(|other| plan.variables[other].kind == Kind::Number && is_above(other));
    }
    gather_lists(plan);
}

fn find_sizes(plan: &mut Plan) {
    let mut found = Vec::from_iter(plan.lists.iter().map(|list| list.length));
    found.extend(plan.graphs.iter().flat_map(|graph| graph.vertices.vars()));
    while let Some(var) = found.pop() {
        plan.variables[var].role = Role::Size;
        let others = Vec::from_iter(plan.equals(var).flat_map(Term::vars));
        plan.variables[var].follows_position =
            plan.lists.iter().any(|list| others.contains(&list.position));
        found.extend(others.into_iter().filter(|&other| {
            let variable = &plan.variables[other];
            variable.kind == Kind::Number && variable.role != Role::Size
        }));
    }
}

/// A value that an outer one bounds from above is taken to point at one of that many things.
fn find_indices(plan: &mut Plan) {
    let mut pairs: Vec<(Var, Var)> = Vec::new();
    for rule in &plan.rules {
        if let (&Term::Var(low), Comparison::Less | Comparison::AtMost, &[high]) =
            (&rule.left, rule.comparison, &rule.right.vars()[..])
            && plan.variables[low].kind == Kind::Number
        {
            pairs.push((low, high));
        }
    }
    for _ in 0..pairs.len() {
        for &(low, high) in &pairs {
            let count = match (plan.variables[high].role, plan.list_of(high)) {
                (Role::Index(count), _) => count,
                (Role::Size, _) => high,
                (_, Some(list)) if plan.lists[list].position == high => plan.lists[list].length,
                _ if plan.depth(high) < plan.depth(low) => high,
                _ => continue,
            };
            if plan.variables[low].role == Role::Value {
                plan.variables[low].role = Role::Index(count);
            }
            if plan.variables[count].role == Role::Value
                && plan.variables[count].kind == Kind::Number
            {
                plan.variables[count].role = Role::Count;
            }
        }
    }
}

/// Two indices into the same things, on each line of a repeat, are often the ends of an edge.
fn find_likely_graphs(plan: &mut Plan) {
    for second in 1..plan.variables.len() {
        let (one, other) = (&plan.variables[second - 1], &plan.variables[second]);
        let Role::Index(count) = one.role else { continue };
        let is_known =
            |graph: &Graph| graph.ends.iter().any(|&end| end + 1 == second || end == second);
        if other.role == one.role
            && one.place == other.place
            && plan.order(second - 1, second) != Some(false)
            && plan.depth(count) < plan.depth(second)
            && !plan.graphs.iter().any(is_known)
        {
            let (ends, vertices) = ([second - 1, second], Term::Var(count));
            plan.graphs.push(Graph { ends, vertices, first: 1, properties: Vec::new() });
        }
    }
}

fn gather_lists(plan: &mut Plan) {
    for id in 0..plan.lists.len() {
        let (vars, depth) = (0..plan.variables.len(), plan.lists[id].depth);
        let is_own =
            |&var: &Var| plan.list_of(var) == Some(id) && plan.variables[var].kind != Kind::Derived;
        let is_borrowed = |&var: &Var| {
            plan.variables[var].is_recalled
                && plan.list_of(var).is_some_and(|list| list != id && plan.are_paired(list, id))
        };
        let is_renewed = |&var: &Var| {
            plan.variables[var]
                .place
                .get(depth)
                .is_some_and(|holder| plan.are_paired(holder.list, id))
        };
        let (own, borrowed) =
            (vars.clone().filter(is_own).collect(), vars.clone().filter(is_borrowed).collect());
        let renewed = vars.filter(is_renewed).collect();
        let list = &mut plan.lists[id];
        (list.own, list.borrowed, list.renewed) = (own, borrowed, renewed);
    }
}
