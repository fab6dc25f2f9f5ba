//! Rules on whole rows: `distinct`, `sorted`, `permutation` and the graphs.

use super::bounds::{constant_difference, limits_of, plus};
use super::lookup::{each_meant, find};
use super::resolver::Resolver;
use super::syntax::{Result, Shape, Span, Term, USE_A_VALIDATOR, fault};
use super::ties::counter_of;
use crate::description::{Comparison, Constraint, Expr, GraphProperty, Item, NameId, Rule};
use crate::model::failure::quoted;

impl Resolver<'_> {
    /// `known` holds the other constraints, whose bounds say what counts from 0.
    pub fn property(
        &self,
        property: &str,
        arguments: &[Term],
        span: &Span,
        known: &[Constraint],
    ) -> Result<Vec<Rule>> {
        let arguments =
            Vec::from_iter(arguments.iter().flat_map(|term| each_meant(self.layout, term)));
        let each = |rule: &dyn Fn(NameId) -> Rule| {
            arguments.iter().map(|term| self.row(term).map(rule)).collect()
        };
        let graph = |property| self.graph(property, &arguments, span, known).map(|rule| vec![rule]);
        match property {
            "string" | "known" => {
                for named in arguments.iter().filter_map(Term::named) {
                    self.found(named)?;
                }
                Ok(Vec::new())
            }
            "distinct" => self.distinct(&self.fields(&arguments)?, span),
            "different" => self.different(&arguments, span),
            "inside" => self.inside(&arguments, span),
            "letters" => match self.subject(&arguments[0])? {
                (name, _) if self.layout.names[name.0].within.is_empty() => {
                    self.distinct(&[name], span)
                }
                _ => fault(
                    span,
                    "only the characters of a lone string can be made distinct",
                    USE_A_VALIDATOR,
                ),
            },
            "unrepeated" => self.unrepeated(span, known).map(|rule| vec![rule]),
            "sortable" => {
                arguments.iter().try_for_each(|term| self.check_sortable(term))?;
                Ok(Vec::new())
            }
            "sorted" => each(&|name| Rule::Neighbours(name, Comparison::AtMost)),
            "increasing" => each(&|name| Rule::Neighbours(name, Comparison::Less)),
            "falling" => each(&|name| Rule::Neighbours(name, Comparison::AtLeast)),
            "decreasing" => each(&|name| Rule::Neighbours(name, Comparison::Greater)),
            "permutation" => {
                arguments.iter().map(|term| self.permutation(term, None, known)).collect()
            }
            "arranges" => match &arguments[..] {
                [row, low, high] => Ok(vec![self.permutation(row, Some((low, high)), known)?]),
                _ => fault(span, "only a row can be a permutation", "make it a row in the layout"),
            },
            "simple" => graph(GraphProperty::Simple),
            "connected" => graph(GraphProperty::Connected),
            "tree" => graph(GraphProperty::Tree),
            _ => graph(GraphProperty::Acyclic),
        }
    }

    /// A name with several values, or a lone string, which is a row of characters.
    fn row(&self, term: &Term) -> Result<NameId> {
        let (name, _) = self.subject(term)?;
        let described = &self.layout.names[name.0];
        if described.within.is_empty() && !described.is_text {
            let help = format!("make it a row in the layout: `{}[n]`", described.text);
            return fault(
                &term.span,
                format!("{} has just one value", quoted(&described.text)),
                help,
            );
        }
        Ok(name)
    }

    /// "`s` is sorted", of one string in each case, is more likely about its letters.
    fn check_sortable(&self, term: &Term) -> Result<()> {
        let (name, subscripts) = self.subject(term)?;
        let described = &self.layout.names[name.0];
        let is_repeated = !described.within.is_empty() && !self.layout.is_row(name);
        if described.is_text && is_repeated && subscripts == 0 && term.named().is_some() {
            let help =
                "for the strings, write `sorted(s)`; for the letters of each, use --validator";
            return fault(
                &term.span,
                "it is not clear whether strings or letters are in order",
                help,
            );
        }
        Ok(())
    }

    /// The names in `terms`, with tuples such as `(u, v)` and `edges[i]` opened.
    pub fn fields(&self, terms: &[Term]) -> Result<Vec<NameId>> {
        let mut names = Vec::new();
        for term in terms {
            let found = term.named().map(|named| self.found(named)).transpose()?;
            match (&term.shape, found) {
                (Shape::Tuple(parts), _) => names.extend(self.fields(parts)?),
                (_, Some(found)) if found.names.len() > 1 => names.extend(found.names),
                _ => names.push(self.subject(term)?.0),
            }
        }
        Ok(names)
    }

    pub fn distinct(&self, names: &[NameId], span: &Span) -> Result<Vec<Rule>> {
        let within = |name: &NameId| &self.layout.names[name.0].within;
        let first = within(&names[0]);
        if names
            .iter()
            .map(within)
            .any(|other| other.len() != first.len() || !self.layout.pair_up(first, other))
        {
            return fault(
                span,
                "these values are in unrelated rows",
                "list names of one repeat, or of rows of one length",
            );
        }
        match names {
            [name] if first.is_empty() && !self.layout.names[name.0].is_text => {
                fault(span, "this has just one value", "make it a row in the layout")
            }
            [_, _, ..] if first.is_empty() => self.unequal(names, span),
            _ => Ok(vec![Rule::Distinct(names.to_vec())]),
        }
    }

    fn unequal(&self, names: &[NameId], span: &Span) -> Result<Vec<Rule>> {
        let mut rules = Vec::new();
        for (at, &one) in names.iter().enumerate() {
            for &other in &names[at + 1..] {
                rules.push(self.compare(
                    Expr::Value(one),
                    Comparison::NotEqual,
                    Expr::Value(other),
                    span,
                )?);
            }
        }
        Ok(rules)
    }

    /// What a sentence means by "distinct": the values of one row, or a few single values.
    fn different(&self, subjects: &[Term], span: &Span) -> Result<Vec<Rule>> {
        let names = self.fields(subjects)?;
        let is_single = |term: &Term| {
            self.subject(term)
                .is_ok_and(|(name, subscripts)| subscripts == 0 && !self.layout.is_row(name))
        };
        match subjects {
            [one] if one.parts().iter().any(|part| matches!(part.shape, Shape::Run { .. })) => {
                self.distinct(&names, span)
            }
            [_] if self.layout.levels(names[0]) < 2 => self.distinct(&names, span),
            [_, _, ..] if subjects.iter().all(is_single) => self.unequal(&names, span),
            _ => fault(
                span,
                "values can be distinct only within one row",
                "write `distinct(a)` or `u != v` if that is meant; else use --validator",
            ),
        }
    }

    /// "The values of `x` are distinct", where `x` may be one row of many, such as `rooms[i]`.
    fn inside(&self, subjects: &[Term], span: &Span) -> Result<Vec<Rule>> {
        if let [subject] = subjects
            && let Some(found) = subject.named().and_then(|named| find(self.layout, named))
            && let [name] = found.names[..]
            && found.label_depth.is_some_and(|depth| {
                depth + found.subscripts.len() + 1 == self.layout.names[name.0].within.len()
            })
        {
            return self.distinct(&[self.subject(subject)?.0], span);
        }
        self.different(subjects, span)
    }

    fn permutation(
        &self,
        row: &Term,
        ends: Option<(&Term, &Term)>,
        known: &[Constraint],
    ) -> Result<Rule> {
        let name = self.row(row)?;
        let described = &self.layout.names[name.0];
        let Some(sequence) = described.within.last().filter(|_| !described.is_text) else {
            return fault(
                &row.span,
                "only a row of integers can be a permutation",
                USE_A_VALIDATOR,
            );
        };
        let length = &self.layout.sequences[sequence.0].length;
        let Some((low, high)) = ends else {
            return Ok(Rule::Permutation { name, first: first_value(known, name, length) });
        };
        let (low, high) = (self.clone().integer(low)?, self.clone().integer(high)?);
        match low {
            Expr::Number(first @ -1000..1000)
                if constant_difference(&high, length) == Some(first - 1) =>
            {
                Ok(Rule::Permutation { name, first })
            }
            _ => fault(
                &row.span,
                "the row is not as long as this range",
                "check its length in the layout",
            ),
        }
    }

    fn graph(
        &self,
        property: GraphProperty,
        arguments: &[Term],
        span: &Span,
        known: &[Constraint],
    ) -> Result<Rule> {
        let help = "name both ends of an edge and the number of vertices, as in `tree(u, v, n)`";
        let (ends, vertices) = match arguments.split_last() {
            Some((vertices, ends @ ([_] | [_, _]))) => {
                (self.fields(ends)?, self.clone().integer(vertices)?)
            }
            Some(_) => return fault(span, "a graph takes three arguments", help),
            None => match self.only_graph(property, known) {
                Some(graph) => graph,
                None => {
                    return fault(
                        span,
                        "it is not clear which values are the edges of this graph",
                        help,
                    );
                }
            },
        };
        let is_end = |name: &NameId| {
            !self.layout.names[name.0].is_text && !self.layout.names[name.0].within.is_empty()
        };
        let (u, v) = match ends[..] {
            [u, v, ..] if u != v && is_end(&u) && is_end(&v) => (u, v),
            _ => return fault(span, "edges need two rows of integers", help),
        };
        self.distinct(&[u, v], span)?;
        self.check_related(&Expr::Value(u), &vertices, span)?;
        if self.layout.scope_of(&vertices).len() >= self.layout.names[u.0].within.len() {
            return fault(span, "the number of vertices must be one value", help);
        }
        Ok(Rule::Graph {
            property,
            ends: [u, v],
            first: first_value(known, u, &vertices),
            vertices,
        })
    }

    /// Edges that come once each are a simple graph, if none is a loop.
    fn unrepeated(&self, span: &Span, known: &[Constraint]) -> Result<Rule> {
        let graph = self.graph(GraphProperty::Simple, &[], span, known)?;
        let ends = &graph.names()[..2];
        let forbids_loops = |constraint: &Constraint| match &constraint.rule {
            Rule::Compare(Expr::Value(u), comparison, Expr::Value(v)) => {
                u != v && ends.contains(u) && ends.contains(v) && !comparison.is_met(0, 0)
            }
            _ => false,
        };
        if known.iter().any(forbids_loops) {
            return Ok(graph);
        }
        let help = "write `simple(u, v, n)`, or `distinct(u, v)` for directed edges and loops";
        fault(span, "it is not clear which edges count as the same", help)
    }

    /// At least one turn is the alternative that begins with the one word in `kinds`.
    pub fn occurs(&self, kinds: &[String], span: &Span) -> Result<Vec<Rule>> {
        let counter =
            if let [word] = kinds { self.layout.name_called(&counter_of(word)) } else { None };
        let Some(counter) = counter.map(Expr::Value) else {
            let help =
                "begin an alternative with it, as in `q { 1 x | 2 }`, or write `count(t, 2) >= 1`";
            return fault(span, "the layout has no such kind of line", help);
        };
        let (one, turns) = (Expr::Number(1), Expr::Sum(Box::new(counter.clone())));
        let pairs = [(one.clone(), counter.clone()), (counter, one.clone()), (one, turns)];
        Ok(pairs.map(|(low, high)| Rule::Compare(low, Comparison::AtMost, high)).into())
    }

    /// The two neighbouring names that are bounded as vertices are, and the number of vertices.
    fn only_graph(
        &self,
        property: GraphProperty,
        known: &[Constraint],
    ) -> Option<(Vec<NameId>, Expr)> {
        let items = self.layout.all_items().into_iter().filter_map(|item| match item {
            Item::Repeat(_, alternatives) if alternatives.len() == 1 => Some(&alternatives[0]),
            _ => None,
        });
        let candidate = |pair: &[Item]| {
            let [Item::Value(u), Item::Value(v)] = *pair else { return None };
            let edges = &self.layout.sequences[self.layout.names[u.0].within.last()?.0];
            let depth = self.layout.names[u.0].within.len();
            let is_count = |limit: &Expr| {
                !limit.names().is_empty() && self.layout.scope_of(limit).len() < depth
            };
            let last = limits_of(known, u, true)
                .into_iter()
                .find(|limit| is_count(limit) && limits_of(known, v, true).contains(limit))?;
            let from_zero = limits_of(known, u, false).contains(&Expr::Number(0));
            let vertices = plus(last, from_zero.into());
            let fits = property != GraphProperty::Tree
                || edges.label.is_some()
                || constant_difference(&vertices, &edges.length) == Some(1);
            (fits && matches!(vertices, Expr::Value(_))).then_some((vec![u, v], vertices))
        };
        let mut graphs =
            Vec::from_iter(items.flat_map(|items| items.windows(2)).filter_map(candidate));
        if graphs.len() > 1 {
            let label = |end: NameId| {
                self.layout.sequences[self.layout.names[end.0].within.last()?.0].label.as_deref()
            };
            graphs.retain(|(ends, _)| match label(ends[0]) {
                Some(label) => label == "edges",
                None => self.layout.names[ends[0].0].text.eq_ignore_ascii_case("u"),
            });
        }
        graphs.pop().filter(|_| graphs.is_empty())
    }
}

/// 0 if `name` is bounded by 0 and `count - 1`, and else 1.
fn first_value(known: &[Constraint], name: NameId, count: &Expr) -> i128 {
    let is_below = limits_of(known, name, true)
        .iter()
        .any(|limit| constant_difference(limit, count) == Some(-1));
    (!(is_below && limits_of(known, name, false).contains(&Expr::Number(0)))).into()
}
