//! A description's constraints as rules, with those that they imply.
//!
//! The implied rules look ahead: a row of distinct values is no longer than its range is wide, and
//! an increasing one leaves room for the values still to come.

use super::expressions::containers;
use super::layout::SchemaBuilder;
use super::roles;
use super::schema::Formula::{self, At, Hull, Is, Number, Value};
use super::schema::{DistinctTuple, EVERY_TURN, Graph, ListId, ListTotal, Schema};
use super::schema::{Trend, Var, VarKind};
use crate::description::Comparison::{self, AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::description::Operator::{Add, Divide, Max, Multiply, Power, Subtract};
use crate::description::{Constraint, Description, Expr, GraphProperty, NameId, Rule};

pub fn compile(description: &Description) -> Schema {
    let constraints = description.whole_constraints();
    let mut builder = SchemaBuilder::new(description, &constraints);
    builder.lengths();
    builder.trees();
    for constraint in constraints.iter() {
        builder.span = Some(constraint.span.clone());
        builder.constraint(&constraint.rule);
        if let Some(both) = with_diagonal(&constraint.rule, &constraints) {
            builder.constraint(&both);
        }
    }
    (0..builder.schema.rules.len()).for_each(|rule| _ = builder.leave_room(rule));
    (0..builder.schema.tuples.len()).for_each(|tuple| builder.limit_to_capacity(tuple));
    (0..builder.schema.totals.len()).for_each(|total| _ = builder.find_summand(total));
    builder.share_lengths_among_counts();
    roles::assign(&mut builder.schema);
    builder.schema
}

/// Joins `if i != j then 1 <= a[i][j]` to `a[i][i] = 0`. Only together do they bound a cell.
fn with_diagonal(rule: &Rule, all: &[Constraint]) -> Option<Rule> {
    let Rule::Either { given, options } = rule else { return None };
    let [(one @ Expr::Position(_), NotEqual, other @ Expr::Position(_))] = &given[..] else {
        return None;
    };
    let diagonal = all.iter().find_map(|constraint| match &constraint.rule {
        Rule::Compare(Expr::At(name, at), Equal, value @ Expr::Number(_))
            if [one, other].contains(&&**at) && rule.names().iter().all(|it| it == name) =>
        {
            Some(vec![(Expr::Value(*name), Equal, value.clone())])
        }
        _ => None,
    })?;
    Some(Rule::Either { given: Vec::new(), options: [&options[..], &[diagonal]].concat() })
}

impl SchemaBuilder<'_> {
    pub fn length(&self, list: ListId) -> Formula {
        Value(self.schema.lists[list].length)
    }

    pub fn position(&self, list: ListId) -> Formula {
        Value(self.schema.lists[list].position)
    }

    fn lengths(&mut self) {
        for list in 0..self.schema.lists.len() {
            let sequence = self.description.sequences.get(list);
            if let Some(formula) = sequence.and_then(|it| self.formula(&it.length)) {
                self.rule(self.length(list), Equal, formula);
            }
            self.rule(self.position(list), AtLeast, Number(1));
            self.rule(self.position(list), AtMost, self.length(list));
            // What bounds the position bounds the length, as in `i <= a[i] <= 100`.
            self.rule(self.length(list), AtMost, Hull(self.schema.lists[list].position));
        }
    }

    fn constraint(&mut self, rule: &Rule) -> Option<()> {
        match rule {
            &Rule::Compare(Expr::Value(one), NotEqual, Expr::Value(other))
                if self.description.names[one.0].is_text && one != other =>
            {
                self.schema.unequal.extend([(one.0, other.0), (other.0, one.0)]);
            }
            &Rule::Neighbours(NameId(var), NotEqual) if self.is_one_of_strings(var) => {
                self.schema.unequal.push((var, var));
            }
            Rule::Compare(left, comparison, right) => {
                let (left, comparison, right) = self.relation((left, *comparison, right))?;
                self.as_condition(&left, comparison, &right);
                self.as_condition(&right, comparison.mirrored(), &left);
                self.rule(left, comparison, right);
            }
            Rule::Either { .. } => {
                let mut way = |way: Vec<_>| way.into_iter().map(|it| self.relation(it)).collect();
                let ways = rule.ways().into_iter().map(&mut way).collect::<Option<_>>()?;
                self.any(ways);
            }
            Rule::Has(name, quality) => self.quality(name.0, *quality)?,
            Rule::Among { part, whole, is_rearranged } => {
                self.among(part.0, whole.0, *is_rearranged)?
            }
            Rule::Alphabet(..) | Rule::NumberIn(..) | Rule::WordIn(..) => {}
            Rule::Distinct(names) => {
                self.distinct(names.iter().map(|name| name.0).collect(), false);
            }
            Rule::Neighbours(name, comparison) => self.neighbours(name.0, *comparison)?,
            Rule::Permutation { name, first } => {
                let last = self.length(self.schema.list_of(name.0)?).plus(first.saturating_sub(1));
                self.rule(Value(name.0), AtLeast, Number(*first));
                self.rule(Value(name.0), AtMost, last);
                self.distinct(vec![name.0], false);
            }
            Rule::Graph { property, ends, vertices, first } => {
                self.graph(*property, ends.map(|end| end.0), vertices, *first)?;
            }
            Rule::TreeShape(name, property) => self.tree_shape(name.0, *property)?,
        }
        Some(())
    }

    /// Restates `a[2] < m` as `if i = 2 then a[i] < m`, if the row has a fixed length. Such a row may
    /// have no bounds but one for each position.
    fn as_condition(&mut self, own: &Formula, how: Comparison, other: &Formula) -> Option<()> {
        let At(var, position) = own else { return None };
        let list = self.schema.list_of(*var)?;
        let is_fixed = matches!(self.description.sequences[list].length, Expr::Number(_));
        let is_outside =
            other.vars().iter().all(|&it| self.schema.depth(it) < self.schema.depth(*var));
        (is_fixed && is_outside && matches!(**position, Number(_))).then_some(())?;
        let elsewhere = (self.position(list), NotEqual, (**position).clone());
        self.any(vec![vec![elsewhere], vec![(Value(*var), how, other.clone())]]);
        Some(())
    }

    /// Whether `var` is one of several strings, so that rules on its list compare whole strings.
    fn is_one_of_strings(&self, var: Var) -> bool {
        self.schema.is_letter(var) && self.schema.depth(var) > 1
    }

    fn neighbours(&mut self, var: Var, comparison: Comparison) -> Option<()> {
        if self.is_one_of_strings(var) {
            let trend = if comparison.rises()? { Trend::Rising } else { Trend::Falling };
            let list = self.schema.variables[var].within.iter().nth_back(1)?.list;
            self.schema.lists[list].sorted_by = Some((var, trend));
            return matches!(comparison, Less | Greater)
                .then(|| self.distinct(vec![var], false))?;
        }
        let before = self.position(self.schema.list_of(var)?).plus(-1);
        self.rule(At(var, Box::new(before)), comparison, Value(var));
        Some(())
    }

    /// A string joins the tuple as its length and then its letters.
    fn distinct(&mut self, names: Vec<Var>, is_unordered: bool) -> Option<()> {
        let (mut members, mut wholes) = (Vec::new(), Vec::new());
        for var in names {
            let list = self.schema.list_of(var).filter(|_| self.is_one_of_strings(var));
            let length = list.map(|list| self.schema.lists[list].length);
            members.extend(length.into_iter().chain([var]));
            wholes.push(length.unwrap_or(var));
        }
        let container = *containers(&self.schema, &wholes)?.last()?;
        for &var in &wholes {
            self.schema.variables[var].keeps_history |=
                self.schema.list_of(var) != Some(container.list);
        }
        let span = self.span.clone();
        self.schema.tuples.push(DistinctTuple {
            container,
            scope: container.list,
            members,
            is_unordered,
            span,
        });
        Some(())
    }

    fn graph(
        &mut self,
        property: GraphProperty,
        mut ends: [Var; 2],
        vertices: &Expr,
        first: i128,
    ) -> Option<()> {
        let vertices = self.formula(vertices)?;
        ends.sort_unstable();
        for end in ends {
            self.rule(Value(end), AtLeast, Number(first));
            self.rule(Value(end), AtMost, vertices.clone().plus(first.saturating_sub(1)));
        }
        let edges = self.length(containers(&self.schema, &ends)?.last()?.list);
        match property {
            GraphProperty::Connected => self.rule(edges, AtLeast, vertices.clone().plus(-1)),
            GraphProperty::Tree => self.rule(edges, Equal, vertices.clone().plus(-1)),
            GraphProperty::Simple => self.distinct(ends.to_vec(), true)?,
            GraphProperty::Acyclic => {}
        }
        if property != GraphProperty::Connected {
            self.rule(Value(ends[0]), NotEqual, Value(ends[1]));
        }
        self.schema.variables[ends[0]].keeps_history |=
            self.schema.list_of(ends[0]) != self.schema.list_of(ends[1]);
        let graphs = &mut self.schema.graphs;
        match graphs.iter_mut().find(|graph| graph.ends == ends) {
            Some(graph) => graph.properties.push(property),
            None => graphs.push(Graph { ends, vertices, first, properties: vec![property] }),
        }
        Some(())
    }

    /// If a rule makes values rise or fall from turn to turn, keeps room for the turns to come.
    fn leave_room(&mut self, rule: usize) -> Option<()> {
        let schema = &self.schema;
        let rule = &schema.rules[rule];
        let (lower, gap, higher) = rule.as_gap()?;
        let (earlier, index, later, trend) = match (lower, higher) {
            (&At(earlier, ref index), &Value(later)) => (earlier, index, later, Trend::Rising),
            (&Value(later), &At(earlier, ref index)) => (earlier, index, later, Trend::Falling),
            _ => return None,
        };
        let list = schema.list_of(earlier)?;
        self.span = rule.span.clone();
        let is_previous = **index == self.position(list).plus(-1)
            || **index == self.position(list).with(Subtract, Number(1));
        let is_strict_in_turn = match trend {
            _ if !is_previous || rule.after.is_some_and(|(_, skipped)| skipped > 1) => None,
            _ if earlier == later => Some(false),
            Trend::Rising => schema.order(later, earlier),
            Trend::Falling => schema.order(earlier, later),
        };
        let stride = gap.saturating_add(is_strict_in_turn?.into());
        [earlier, later].iter().for_each(|&var| self.schema.variables[var].trend = Some(trend));
        if stride > 0 && [earlier, later].iter().all(|&var| self.schema.is_in_every_turn(var)) {
            let room = |turns: Formula| turns.with(Multiply, Number(stride));
            let ahead = room(self.length(list).with(Subtract, self.position(list)));
            let (operator, order) =
                if trend == Trend::Rising { (Add, AtMost) } else { (Subtract, AtLeast) };
            self.rule(Value(earlier).with(operator, ahead), order, Hull(earlier));
            let reach = Hull(earlier).with(Subtract, Hull(earlier));
            self.rule(room(self.length(list).plus(-1)), AtMost, reach);
            self.rule(self.length(list), AtMost, self.width(earlier));
        }
        Some(())
    }

    /// How many values `var` may take. Only the upper end of this formula means anything.
    pub fn width(&self, var: Var) -> Formula {
        let variable = &self.schema.variables[var];
        match (&variable.members, &variable.kind, self.schema.list_of(var)) {
            (Some(members), ..) => Number(members.len() as i128),
            (_, VarKind::Letter(letters), Some(list)) if self.is_one_of_strings(var) => {
                let (length, base) = (self.schema.lists[list].length, letters.len() as i128);
                let power = |exponent| Number(base).with(Power, exponent);
                let all = power(Hull(length).plus(1)).with(Subtract, power(Hull(length)));
                if base > 1 { all.with(Divide, Number(base - 1)) } else { self.width(length) }
            }
            _ => Hull(var).with(Subtract, Hull(var)).plus(1),
        }
        .with(Max, Number(0))
    }

    /// A list of distinct tuples is no longer than the number of tuples that there are.
    fn limit_to_capacity(&mut self, tuple: usize) {
        let DistinctTuple { container, members, is_unordered, span, .. } =
            &self.schema.tuples[tuple];
        let schema = &self.schema;
        let named = members.iter().filter(|&&var| schema.variables[var].kind != VarKind::Derived);
        let product = named.map(|&var| self.width(var)).reduce(|a, b| a.with(Multiply, b));
        let mut limits = Vec::from_iter(product);
        if let [a, b] = members[..] {
            let order = schema.order(a, b).or(schema.order(b, a));
            let differ = schema.rules.iter().any(|rule| {
                let sides = [rule.left.clone(), rule.right.clone()];
                rule.comparison == NotEqual && [a, b].iter().all(|&v| sides.contains(&Value(v)))
            });
            let reach = |a, b| Hull(a).with(Subtract, Hull(b)).plus(1);
            let both = reach(a, b).with(Max, reach(b, a)).with(Max, self.width(a));
            let both = both.with(Max, self.width(b));
            let partners = both.clone().plus(if differ || order == Some(true) { -1 } else { 1 });
            let pairs = both.with(Multiply, partners.with(Max, Number(0)));
            if *is_unordered || order.is_some() {
                limits.push(pairs.with(Divide, Number(2)));
            } else if differ {
                limits.push(pairs);
            }
        }
        let container = *container;
        self.span = span.clone();
        for limit in limits.into_iter().filter(|_| container.alternatives == EVERY_TURN) {
            self.rule(self.length(container.list), AtMost, limit);
        }
    }

    /// Records which variable a plain sum adds up. If its values are distinct, they cannot all lie
    /// at one bound, which narrows the sum.
    fn find_summand(&mut self, index: usize) -> Option<()> {
        let ListTotal { list, sum, .. } = self.schema.totals[index];
        let defining = self.definition(&self.schema.totals[index])?;
        let Value(var) = defining.right else { return None };
        self.span = defining.span.clone();
        let is_distinct =
            self.description.constraints.iter().any(|it| it.rule.forbids_repeats(NameId(var)));
        self.schema.is_in_every_turn(var).then_some(())?;
        self.schema.totals[index].summand = Some(var);
        self.schema.totals[index].is_distinct = is_distinct;
        if is_distinct {
            // n(n-1)/2, with n written once so that a bound on it can be worked backwards.
            let odd = self.length(list).with(Multiply, Number(2)).plus(-1);
            let spread = odd.with(Power, Number(2)).with(Divide, Number(8));
            let all_alike = self.length(list).with(Multiply, Hull(var));
            self.rule(Value(sum), AtLeast, all_alike.clone().with(Add, spread.clone()));
            self.rule(Value(sum), AtMost, all_alike.with(Subtract, spread));
        }
        Some(())
    }

    /// Counts of different values of one variable add up to no more than the length of its list.
    fn share_lengths_among_counts(&mut self) {
        for var in 0..self.description.names.len() {
            let count = |total: &ListTotal| {
                let rule = self.definition(total)?;
                let is_count = matches!(rule.right, Is(of, _) if of == var);
                is_count.then(|| (total.sum, total.list, rule.span.clone()))
            };
            let counts = Vec::from_iter(self.schema.totals.iter().filter_map(count));
            if let [_, .., (_, list, span)] = &counts[..] {
                let all = counts.iter().fold(Number(0), |all, count| all.with(Add, Value(count.0)));
                self.span = span.clone();
                self.rule(all, AtMost, self.length(*list));
            }
        }
    }
}
