//! Whether an input meets its description, by reading each rule literally.

use std::collections::{HashMap, HashSet};

use super::evaluate::{Evaluator, NoValue, Positions, Scalar};
use super::input::{Input, Value};
use super::meaning::deeper;
use super::print::with_values;
use super::types::{Description, Expr, GraphProperty, Item, NameId, Rule, SequenceId};
use crate::model::failure::{Excerpt, Failure, Result, quoted};
use crate::model::text::shorten;

impl Description {
    /// The error quotes the first constraint that is broken, with the values that break it.
    pub fn check(&self, input: &Input) -> Result<()> {
        let help = "correct the input, or the description if the input is right";
        let checker = RuleChecker::of(self, input)
            .ok_or_else(|| Failure::new("the input does not follow the layout", help))?;
        for constraint in &self.constraints {
            checker.rule(&constraint.rule).map_err(|reason| {
                let (text, span) = (&self.constraints_text, constraint.span.clone());
                let cause = format!("the input breaks {}: {reason}", quoted(&text[span.clone()]));
                Failure::new(cause, help)
                    .at(Excerpt::within(text, 1, span))
                    .in_file("--constraints")
            })?;
        }
        Ok(())
    }

    pub fn allows(&self, input: &Input) -> bool {
        RuleChecker::of(self, input).is_some_and(|checker| {
            self.constraints.iter().all(|constraint| checker.rule(&constraint.rule).is_ok())
        })
    }
}

/// The error says how a rule is broken.
type RuleResult = Result<(), String>;

struct RuleChecker<'a> {
    description: &'a Description,
    evaluator: Evaluator<'a>,
}

impl<'a> RuleChecker<'a> {
    /// Nothing if the input has not the layout's shape.
    fn of(description: &'a Description, input: &'a Input) -> Option<Self> {
        let mut checker = Self { description, evaluator: Evaluator::new(description) };
        checker.store(&description.items, &input.0, 0, &mut Vec::new())?;
        Some(checker)
    }

    fn store(
        &mut self,
        items: &'a [Item],
        values: &'a [Value],
        turn: usize,
        place: &mut Vec<usize>,
    ) -> Option<()> {
        for (item, value) in with_values(items, values).filter(|(item, _)| item.has_value()) {
            match (item, value?) {
                (Item::Value(name) | Item::Hidden(name), Value::Integer(number)) => {
                    self.set(*name, turn, Scalar::Integer(*number))?;
                }
                (Item::Value(name), Value::Text(text)) => {
                    self.set(*name, turn, Scalar::text(text))?
                }
                (Item::Row(sequence, name), Value::Integers(row)) => {
                    let mut turns = self.occur(*sequence, turn, row.len(), place)?.zip(row);
                    turns.try_for_each(|(turn, &each)| {
                        self.set(*name, turn, Scalar::Integer(each))
                    })?;
                }
                (Item::Row(sequence, name), Value::Texts(row)) => {
                    let mut turns = self.occur(*sequence, turn, row.len(), place)?.zip(row);
                    turns.try_for_each(|(turn, text)| self.set(*name, turn, Scalar::text(text)))?;
                }
                (Item::Repeat(sequence, alternatives), Value::Repeat(turns)) => {
                    let first = self.occur(*sequence, turn, turns.len(), place)?.start;
                    for (position, inner) in turns.iter().enumerate() {
                        let items = alternatives.get(inner.alternative)?;
                        place.push(position);
                        self.store(items, &inner.values, first + position, place)?;
                        place.pop();
                    }
                }
                _ => return None,
            }
        }
        (values.len() == items.iter().filter(|item| item.has_value()).count()).then_some(())
    }

    fn set(&mut self, name: NameId, turn: usize, cell: Scalar<'a>) -> Option<()> {
        let fits = self.description[name].is_text == matches!(cell, Scalar::Text(..));
        fits.then(|| self.evaluator.set(name, turn, cell))
    }

    fn occur(
        &mut self,
        sequence: SequenceId,
        turn: usize,
        length: usize,
        place: &Positions,
    ) -> Option<std::ops::Range<usize>> {
        let wanted = self.evaluator.integer(&self.description[sequence].length, place);
        (wanted == Ok(length as i128)).then(|| self.evaluator.occur(sequence, turn, length))
    }

    fn rule(&self, rule: &Rule) -> RuleResult {
        let description = self.description;
        let within = |name: &NameId| &description[*name].within[..];
        let around = |name| within(name).split_last().map_or(Vec::new(), |split| split.1.to_vec());
        let scope = match rule {
            Rule::Compare(left, _, right) => {
                deeper(description.scope_of(left), description.scope_of(right))
            }
            Rule::Alphabet(name, _) | Rule::NumberIn(name, _) | Rule::WordIn(name, _) => {
                within(name).to_vec()
            }
            Rule::Distinct(names) => around(&names[0]),
            Rule::Neighbours(name, _)
            | Rule::Permutation { name, .. }
            | Rule::Graph { ends: [name, _], .. } => around(name),
        };
        self.evaluator.visit(&scope, &mut Vec::new(), &mut |place| self.rule_at(rule, place))
    }

    fn rule_at(&self, rule: &Rule, place: &Positions) -> RuleResult {
        let cell = |name: &NameId| self.evaluator.cell(*name, place);
        let holds = match rule {
            Rule::Compare(left, comparison, right) => {
                match (self.evaluator.cell_of(left, place), self.evaluator.cell_of(right, place)) {
                    (Ok(left), Ok(right)) => comparison.is_met(left, right),
                    (left, right) => [left, right].contains(&Err(NoValue::Absent)),
                }
            }
            Rule::Alphabet(name, letters) => cell(name).is_none_or(
                |cell| matches!(cell, Scalar::Text(text, _) if text.chars().all(|c| letters.contains(&c))),
            ),
            Rule::NumberIn(name, numbers) => cell(name)
                .is_none_or(|cell| numbers.iter().any(|&number| cell == Scalar::Integer(number))),
            Rule::WordIn(name, words) => {
                cell(name).is_none_or(|cell| words.iter().any(|word| cell == Scalar::text(word)))
            }
            _ => return self.whole_row(rule, place),
        };
        if holds { Ok(()) } else { Err(self.values_in(rule, place)) }
    }

    fn whole_row(&self, rule: &Rule, place: &Positions) -> RuleResult {
        let names = match rule {
            Rule::Graph { ends, .. } => ends.to_vec(),
            _ => rule.names(),
        };
        let Some(cells) = self.tuples(&names, place) else { return Ok(()) };
        match rule {
            Rule::Neighbours(_, comparison) => {
                let wrong = cells.windows(2).find(|pair| !comparison.is_met(pair[0], pair[1]));
                wrong.map_or(Ok(()), |pair| {
                    Err(format!("{} comes before {}", shown(&pair[..1]), shown(&pair[1..])))
                })
            }
            Rule::Permutation { first, .. } => {
                offsets(&cells, *first, cells.len() as i128).and_then(|_| all_differ(&cells, 1))
            }
            Rule::Graph { property, vertices, first, .. } => {
                let Ok(vertices) = self.evaluator.integer(vertices, place) else { return Ok(()) };
                graph(*property, &offsets(&cells, *first, vertices)?, vertices)
            }
            _ => all_differ(&cells, names.len()),
        }
    }

    /// The values of `names`, turn by turn, where all have one. A lone string is a row of letters.
    fn tuples(&self, names: &[NameId], place: &Positions) -> Option<Vec<Scalar<'a>>> {
        if self.description[names[0]].within.is_empty() {
            let Scalar::Text(text, _) = self.evaluator.cell(names[0], place)? else { return None };
            return Some(text.split_inclusive(|_| true).map(Scalar::text).collect());
        }
        let rows: Vec<_> =
            names.iter().map(|&name| self.evaluator.row(name, place)).collect::<Option<_>>()?;
        let tuple = |at: usize| rows.iter().map(move |row| row.get(at).copied().flatten());
        let whole = (0..rows[0].len()).filter(|&at| tuple(at).all(|cell| cell.is_some()));
        Some(whole.flat_map(tuple).flatten().collect())
    }

    fn values_in(&self, rule: &Rule, place: &Positions) -> String {
        let mut names = rule.names();
        names.sort_unstable();
        names.dedup();
        let value = |&name: &NameId| {
            let cell = self.evaluator.cell(name, place)?;
            let name = &self.description[name];
            let indices = place[..name.within.len()].iter().map(|at| format!("[{}]", at + 1));
            Some(format!("{}{} is {}", name.text, String::from_iter(indices), shown(&[cell])))
        };
        let mut facts = Vec::from_iter(names.iter().filter_map(value));
        if let Rule::Compare(left, _, right) = rule {
            let is_plain = |side: &Expr| matches!(side, Expr::Number(_) | Expr::Value(_));
            for side in [left, right].into_iter().filter(|side| !is_plain(side)) {
                facts.push(match self.evaluator.cell_of(side, place) {
                    Ok(cell) => format!("one side comes to {}", shown(&[cell])),
                    Err(_) => "one side overflows or divides by zero".to_owned(),
                });
            }
        }
        if facts.is_empty() { "it never holds".to_owned() } else { facts.join(", ") }
    }
}

fn shown(cells: &[Scalar]) -> String {
    let show = |cell: &Scalar| match cell {
        Scalar::Integer(number) => number.to_string(),
        Scalar::Text(text, _) => format!("\"{}\"", shorten(text, 24)),
    };
    Vec::from_iter(cells.iter().map(show)).join(" ")
}

fn all_differ(cells: &[Scalar], width: usize) -> RuleResult {
    let mut seen = HashSet::with_capacity(cells.len() / width);
    let again = cells.chunks(width).find(|&tuple| !seen.insert(tuple));
    again.map_or(Ok(()), |tuple| Err(format!("{} comes twice", shown(tuple))))
}

/// How far each value is from `first`, if all are among the `count` numbers that start there.
fn offsets(cells: &[Scalar], first: i128, count: i128) -> Result<Vec<i128>, String> {
    let offset = |cell: &Scalar| {
        let offset =
            if let Scalar::Integer(value) = cell { value.checked_sub(first) } else { None };
        offset.filter(|offset| (0..count).contains(offset)).ok_or_else(|| {
            format!("{} is outside {first} to {}", shown(&[*cell]), count.saturating_add(first - 1))
        })
    };
    cells.iter().map(offset).collect()
}

/// `ends` holds two vertices for each edge.
fn graph(property: GraphProperty, ends: &[i128], vertices: i128) -> RuleResult {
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
