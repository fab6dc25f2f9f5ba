//! Whether edges make a graph of the kind that a rule asks for.

use std::collections::{HashMap, HashSet};

use super::types::GraphProperty;

/// `ends` holds two vertices for each edge. The error says what is wrong.
pub fn check_graph(property: GraphProperty, ends: &[i128], vertices: i128) -> Result<(), String> {
    let mut numbers = HashMap::new();
    let mut number = |vertex: i128| {
        let next = numbers.len();
        *numbers.entry(vertex).or_insert(next)
    };
    let edges = Vec::from_iter(ends.chunks(2).map(|edge| (number(edge[0]), number(edge[1]))));
    let is_connected = || vertices - joins(&edges, numbers.len()) as i128 <= 1;
    let (holds, reason) = match property {
        GraphProperty::Simple => {
            let mut seen = HashSet::new();
            let is_new = |&(u, v): &(usize, usize)| u != v && seen.insert((u.min(v), u.max(v)));
            (edges.iter().all(is_new), "an edge is a loop, or comes twice")
        }
        GraphProperty::Connected => (is_connected(), "some vertex cannot be reached"),
        GraphProperty::Tree => {
            (edges.len() as i128 + 1 == vertices && is_connected(), "the edges form no tree")
        }
        GraphProperty::Acyclic => (is_acyclic(&edges, numbers.len()), "the edges form a cycle"),
    };
    if holds { Ok(()) } else { Err(reason.to_owned()) }
}

/// The root must come first, with the parent -1.
pub fn is_rooted_tree(parents: &[i128]) -> bool {
    let Some((&root, others)) = parents.split_first() else { return true };
    let edge = |(&parent, child)| {
        Some((usize::try_from(parent).ok().filter(|&it| it < parents.len())?, child))
    };
    let edges: Option<Vec<_>> = others.iter().zip(1..).map(edge).collect();
    root == -1 && edges.is_some_and(|edges| is_acyclic(&edges, parents.len()))
}

/// How many of the edges join two parts that the edges before them left apart.
fn joins(edges: &[(usize, usize)], vertices: usize) -> usize {
    let mut parents = Vec::from_iter(0..vertices);
    let mut joins = |&&(u, v): &&(usize, usize)| {
        let [u, v] = [u, v].map(|mut vertex| {
            while parents[vertex] != vertex {
                parents[vertex] = parents[parents[vertex]];
                vertex = parents[vertex];
            }
            vertex
        });
        parents[u.max(v)] = u.min(v);
        u != v
    };
    edges.iter().filter(&mut joins).count()
}

fn is_acyclic(edges: &[(usize, usize)], vertices: usize) -> bool {
    let (mut after, mut waiting) = (vec![Vec::new(); vertices], vec![0_usize; vertices]);
    for &(from, to) in edges {
        after[from].push(to);
        waiting[to] += 1;
    }
    let mut free = Vec::from_iter((0..vertices).filter(|&vertex| waiting[vertex] == 0));
    while let Some(vertex) = free.pop() {
        for &next in &after[vertex] {
            waiting[next] -= 1;
            free.extend((waiting[next] == 0).then_some(next));
        }
    }
    waiting.iter().all(|&count| count == 0)
}
