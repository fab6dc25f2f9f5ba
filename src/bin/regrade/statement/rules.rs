//! Turns statements into the rules of a description.

use super::chains::MOST_RULES;
use super::lookup::each_meant;
use super::positions::{array_indices, counted_from_zero, parents_remark, uses_position};
use super::resolver::Resolver;
use super::sets::measured;
use super::syntax::{Chain, Claim, Named, Result, Statement, Term, USE_A_VALIDATOR, fault};
use crate::description::{Comparison, Constraint, Description, Expr, Item, NameId, Rule};
use crate::model::failure::Notes;

/// `arrays` are the names whose positions may count from 0 without a word about it.
pub fn constraints(
    layout: &Description,
    statements: &[Statement],
    arrays: &[NameId],
    notes: &mut Notes,
) -> Result<Vec<Constraint>> {
    let mut from_zero = counted_from_zero(layout, statements);
    let is_said = from_zero.clone();
    from_zero
        .extend(array_indices(layout, statements).into_iter().filter(|name| arrays.contains(name)));
    let measured = measured(layout, statements);
    let mut constraints = Vec::new();
    // A property looks at the bounds that the other statements give.
    let (properties, others): (Vec<_>, Vec<_>) =
        statements.iter().partition(|each| matches!(each.claim, Claim::Property(..)));
    for statement in others.into_iter().chain(properties) {
        let (resolver, span) = (Resolver::new(layout, statement, &from_zero), &statement.span);
        resolver.check_given()?;
        let each = |subjects: &[Term], rule: &dyn Fn(&Term) -> Result<Rule>| {
            let mut rules = Vec::new();
            for term in subjects.iter().flat_map(|term| each_meant(layout, term)) {
                rules.push(rule(&term)?);
                rules.extend(resolver.ranged_width(&term)?);
            }
            Ok(rules)
        };
        let rules: Vec<Rule> = match &statement.claim {
            Claim::Chain(chain) => resolver.chain(chain, span, &measured),
            Claim::Alphabet(subjects, letters) => {
                each(subjects, &|term| resolver.alphabet(term, letters))
            }
            Claim::OneOf(subjects, members) => {
                each(subjects, &|term| resolver.one_of(term, members, &measured))
            }
            Claim::Property(property, _) if property == "occurs" => {
                resolver.occurs(&statement.alternatives, span)
            }
            Claim::Property(property, arguments) => {
                resolver.property(property, arguments, span, &constraints)
            }
            Claim::Fields(list, fields) => resolver.check_fields(list, fields).map(|()| Vec::new()),
        }?;
        for rule in rules {
            check_alternatives(layout, &rule, statement)?;
            let is_among = |names: &[NameId]| rule.names().iter().any(|name| names.contains(name));
            let is_guess = is_among(arrays) && statement.given.is_empty() && !is_among(&is_said);
            let counting = (is_guess && uses_position(&rule)).then(|| match is_among(&from_zero) {
                true => {
                    "positions count from 0; to count from 1, add `for 1 <= i <= n` to the line"
                }
                false => {
                    "positions count from 1; to count from 0, add `for 0 <= i < n` to the line"
                }
            });
            let remark = counting
                .map(str::to_owned)
                .or_else(|| parents_remark(layout, statement, &rule))
                .or_else(|| graph_remark(layout, statement, &rule));
            notes.extend(remark.filter(|remark| !notes.contains(remark)));
            constraints.push(Constraint { rule, span: span.clone() });
        }
        if constraints.len() > MOST_RULES {
            return fault(
                span,
                format!("the constraints come to more than {MOST_RULES} rules"),
                "gather values of one kind in a row",
            );
        }
    }
    constraints.sort_by_key(|constraint| constraint.span.start);
    Ok(constraints)
}

/// Says how a sentence about a graph was read.
fn graph_remark(layout: &Description, statement: &Statement, rule: &Rule) -> Option<String> {
    let (Rule::Graph { ends: [u, v], vertices: Expr::Value(n), .. }, Claim::Property(word, named)) =
        (rule, &statement.claim)
    else {
        return None;
    };
    let [u, v, n] = [u, v, n].map(|name| &layout.names[name.0].text);
    let kind = if word == "unrepeated" { "undirected edges" } else { "edges" };
    named.is_empty().then(|| format!("the graph is read as {kind} {u} {v} on {n} vertices"))
}

/// A rule whose names never meet would bind nothing, and one for a single kind of line must bind no other.
fn check_alternatives(layout: &Description, rule: &Rule, statement: &Statement) -> Result<()> {
    let is_total = |side: &Expr| {
        side.names()
            .iter()
            .any(|name| layout.names[name.0].within.len() > layout.scope_of(side).len())
    };
    if matches!(rule, Rule::Compare(left, _, right) if is_total(left) || is_total(right))
        && (statement.alternatives.is_empty() || matches!(statement.claim, Claim::Property(..)))
    {
        return Ok(());
    }
    let mut is_placed = statement.alternatives.is_empty();
    for item in layout.all_items() {
        let Item::Repeat(sequence, alternatives) = item else { continue };
        let mut names = rule.names();
        names.retain(|name| layout.names[name.0].within.contains(sequence));
        let holds_all = |items: &&Vec<Item>| names.iter().all(|&name| holds(items, name));
        let holders = Vec::from_iter(alternatives.iter().filter(holds_all));
        if holders.is_empty() {
            let help = "relate only names that one line holds together";
            return fault(&statement.span, "no alternative holds all of these names", help);
        }
        let is_meant = |items: &&Vec<Item>| matches!(&items[0], Item::Fixed(word) if statement.alternatives.contains(word));
        is_placed |= holders.iter().all(is_meant);
    }
    if is_placed {
        return Ok(());
    }
    let help = "give that alternative names of its own in the layout: `q { 1 x | 2 y }`";
    fault(&statement.span, "these names are not particular to that kind of line", help)
}

fn holds(items: &[Item], name: NameId) -> bool {
    items.iter().any(|item| match item {
        Item::Value(own) | Item::Hidden(own) | Item::Row(_, own) => *own == name,
        Item::Repeat(_, alternatives) => alternatives.iter().any(|items| holds(items, name)),
        Item::Fixed(_) | Item::LineEnd => false,
    })
}

impl Resolver<'_> {
    /// What follows a constraint may give the range of an index, but no condition on the values.
    fn check_given(&self) -> Result<()> {
        let is_index = |term: &Term| {
            term.bare().is_some_and(|word| {
                self.is_index(word)
                    && (self.layout.name_called(word).is_none() || !self.users_of(word).is_empty())
            })
        };
        for (left, comparison, right) in self.given.iter().flat_map(Chain::pairs) {
            let is_range = comparison.rises().is_some() && (is_index(left) || is_index(right));
            let is_apart = comparison == Comparison::NotEqual && is_index(left) && is_index(right);
            if !is_range && !is_apart {
                return fault(
                    &(left.span.start..right.span.end.max(left.span.end)),
                    "a rule cannot depend on a condition",
                    USE_A_VALIDATOR,
                );
            }
        }
        Ok(())
    }

    /// `edges[i] = [u, v]` only repeats what the layout says.
    fn check_fields(&self, list: &Named, fields: &[Term]) -> Result<()> {
        if self.found(list)?.names == self.fields(fields)? {
            return Ok(());
        }
        fault(
            &list.span,
            "the layout gives this other parts",
            "use the same names in both: `edges[] { u v }`",
        )
    }
}
