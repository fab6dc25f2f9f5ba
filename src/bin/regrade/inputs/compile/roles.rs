//! Guesses what each variable is for. Roles guide the choice of values, never what is legal.

use super::schema::{Formula, Graph, Role, Schema, Var, VarKind};

pub fn assign(schema: &mut Schema) {
    find_sizes(schema);
    find_indices(schema);
    find_likely_graphs(schema);
    for var in schema.vars() {
        let is_beside =
            |other| schema.is_number(other) && schema.list_of(other) == schema.list_of(var);
        let is_above = |other| is_beside(other) && schema.order(var, other).is_some();
        schema.variables[var].is_lower_end = schema.is_number(var) && schema.vars().any(is_above);
    }
    file_variables_by_list(schema);
}

/// Lengths and numbers of vertices are sizes, and so is whatever an equation ties to one.
fn find_sizes(schema: &mut Schema) {
    let mut found = Vec::from_iter(schema.lists.iter().map(|list| list.length));
    found.extend(schema.graphs.iter().flat_map(|graph| graph.vertices.vars()));
    while let Some(var) = found.pop() {
        schema.variables[var].role = Role::Size;
        let others = Vec::from_iter(schema.equals(var).flat_map(Formula::vars));
        schema.variables[var].follows_position =
            schema.lists.iter().any(|list| others.contains(&list.position));
        let is_new = |&var: &Var| schema.is_number(var) && schema.variables[var].role != Role::Size;
        found.extend(others.into_iter().filter(is_new));
    }
}

/// A value that a size, a position or an outer value bounds from above is taken for an index.
fn find_indices(schema: &mut Schema) {
    let mut pairs: Vec<(Var, Var)> = Vec::new();
    let relations = schema.rules.iter().flat_map(|rule| match &rule.left {
        Formula::Any(options) => options.iter().flatten().map(|it| (&it.0, it.1, &it.2)).collect(),
        left => vec![(left, rule.comparison, &rule.right)],
    });
    for (left, _, right) in relations.filter(|relation| relation.1.rises() == Some(true)) {
        if let (&Formula::Value(low), &[high]) = (left, &right.vars()[..]) {
            pairs.extend(schema.is_number(low).then_some((low, high)));
        }
    }
    // Each round follows chains such as `l <= r <= n` one link further.
    for &(low, high) in pairs.iter().cycle().take(pairs.len().pow(2)) {
        let count = match (schema.variables[high].role, schema.list_of(high)) {
            (Role::Index(count), _) => count,
            (Role::Size, _) => high,
            (_, Some(list)) if schema.lists[list].position == high => schema.lists[list].length,
            _ if schema.depth(high) < schema.depth(low) => high,
            _ => continue,
        };
        if schema.variables[low].role == Role::Value {
            schema.variables[low].role = Role::Index(count);
        }
        if schema.variables[count].role == Role::Value && schema.is_number(count) {
            schema.variables[count].role = Role::Count;
        }
    }
}

/// Two indices with the same bound, side by side in a repeat, are often the ends of an edge.
fn find_likely_graphs(schema: &mut Schema) {
    for ends @ [from, to] in (1..schema.variables.len()).map(|to| [to - 1, to]) {
        let (one, other) = (&schema.variables[from], &schema.variables[to]);
        let Role::Index(count) = one.role else { continue };
        if other.role == one.role
            && one.within == other.within
            && schema.order(from, to) != Some(false)
            && schema.depth(count) < schema.depth(to)
            && !schema.graphs.iter().flat_map(|graph| &graph.ends).any(|end| ends.contains(end))
        {
            let vertices = Formula::Value(count);
            schema.graphs.push(Graph { ends, vertices, first: 1, properties: Vec::new() });
        }
    }
}

fn file_variables_by_list(schema: &mut Schema) {
    for id in 0..schema.lists.len() {
        for var in schema.vars() {
            let (variable, list) = (&schema.variables[var], schema.list_of(var));
            let is_own = list == Some(id) && variable.kind != VarKind::Derived;
            let is_paired = list.is_some_and(|list| list != id && schema.are_paired(list, id));
            let container = variable.within.get(schema.lists[id].depth);
            let is_per_turn = container.is_some_and(|it| schema.are_paired(it.list, id));
            let list = &mut schema.lists[id];
            list.own.extend(is_own.then_some(var));
            list.paired_vars.extend((is_paired && variable.keeps_history).then_some(var));
            list.per_turn.extend(is_per_turn.then_some(var));
        }
    }
}
