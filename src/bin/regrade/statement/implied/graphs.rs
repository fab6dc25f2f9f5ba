//! Finds the edges that a sentence about "the graph" means, by their bounds.

use crate::description::grammar::*;
use crate::description::resolve::{NAME_THE_GRAPH, constant_difference, limits_of};
use crate::description::{Comparison, Description, Expr, Item, NameId, Rule};
use crate::model::failure::Notes;

/// Whether it can be made strict only once the other clauses are resolved.
pub fn needs_bounds(clause: &Clause) -> bool {
    matches!(&clause.form, ClauseForm::Property(name, arguments)
        if name == "unordered" || name != "string" && arguments.is_empty())
}

/// `tree()` as `tree(u, v, n)`, and so on.
pub fn named(known: &Description, clause: Clause, notes: &mut Notes) -> TextResult<Clause> {
    let ClauseForm::Property(property, arguments) = &clause.form else { return Ok(clause) };
    let span = &clause.span;
    let compared = |ends: &[NameId], test: fn(Comparison) -> bool| {
        known.constraints.iter().any(|each| {
            matches!(&each.rule, Rule::Compare(Expr::Value(u), how, Expr::Value(v))
                if u != v && ends.contains(u) && ends.contains(v) && test(*how))
        })
    };
    // `{u_i, v_i} ≠ {u_j, v_j}` is `distinct(u, v)` if each pair is written in order.
    let ends = Vec::from_iter(arguments.iter().filter_map(|end| known.name_of(end)));
    if ends.len() == 2 && compared(&ends, |how| how.rises().is_some()) {
        return Ok(Clause::property("distinct", arguments.clone(), span));
    }
    let graph = only_graph(known, property == "tree");
    let Some(graph) = graph.filter(|graph| ends.is_empty() || graph[..2] == ends) else {
        let cause = "it is not clear which values are the edges of this graph";
        return refuse(span, cause, NAME_THE_GRAPH);
    };
    if property == "loopless" {
        let [u, v, _] = graph.map(|name| known.term_for(name, span));
        return Ok(Clause::comparing([Chain::pair(&u, Comparison::NotEqual, &v)], span));
    }
    // Edges that come once each are a simple graph, if none is a loop.
    let is_once = matches!(property.as_str(), "unrepeated" | "unordered");
    if is_once && !compared(&graph[..2], |how| !how.is_met(0, 0)) {
        let help = "write `simple(u, v, n)`, or `distinct(u, v)` for directed edges and loops";
        return refuse(span, "it is not clear which edges count as the same", help);
    }
    let property = if is_once { "simple" } else { property };
    let kind = if is_once || property == "connected" { "undirected edges" } else { "edges" };
    let [u, v, n] = graph.map(|name| &known[name].text);
    notes.push(format!("the graph is read as {kind} {u} {v} on {n} vertices"));
    Ok(Clause::property(property, graph.map(|name| known.term_for(name, span)), span))
}

/// The two neighbouring names that are bounded as vertices are, and the number of vertices.
fn only_graph(known: &Description, is_tree: bool) -> Option<[NameId; 3]> {
    let limits = |name, is_upper| limits_of(&known.constraints, name, is_upper);
    let candidate = |pair: &[Item]| {
        let [Item::Value(u), Item::Value(v)] = *pair else { return None };
        let edges = &known[*known[u].within.last()?];
        let is_count = |limit: &Expr| known.scope_of(limit).len() < known[u].within.len();
        let is_last = |limit: &Expr| !limit.names().is_empty() && limits(v, true).contains(limit);
        let last = limits(u, true).into_iter().find(|limit| is_count(limit) && is_last(limit))?;
        let vertices = last.plus(limits(u, false).contains(&Expr::Number(0)).into());
        let Expr::Value(n) = vertices else { return None };
        let spans =
            edges.label.is_some() || constant_difference(&vertices, &edges.length) == Some(1);
        let called = edges.label.as_ref().unwrap_or(&known[u].text);
        (spans || !is_tree).then_some(([u, v, n], matches!(&**called, "edges" | "u" | "U")))
    };
    let lines = known.all_items().into_iter().filter_map(|item| match item {
        Item::Repeat(_, alternatives) if alternatives.len() == 1 => Some(&alternatives[0]),
        _ => None,
    });
    let mut graphs = Vec::from_iter(lines.flat_map(|items| items.windows(2)).filter_map(candidate));
    let is_alone = graphs.len() == 1;
    graphs.retain(|&(_, is_usual)| is_alone || is_usual);
    if let [(graph, _)] = graphs[..] { Some(graph) } else { None }
}
