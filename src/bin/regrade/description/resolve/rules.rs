//! Turns clauses into rules.

use std::collections::HashSet;
use std::hash::Hash;

use super::bounds::{constant_difference, first_value};
use super::declared::Declaration;
use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::types::{
    Comparison, Constraint, Description, Expr, NameId, Operator, Rule,
};
use crate::model::failure::quoted;

pub const MOST_RULES: usize = 2000;

/// In the order of the text.
pub fn constraints(layout: &Description, clauses: &[Clause]) -> TextResult<Vec<Constraint>> {
    let (from_zero, mut constraints) = (names_indexed_from(0, layout, clauses), Vec::new());
    // Properties come last, since they look at the bounds that the other clauses give.
    let (properties, others): (Vec<_>, Vec<_>) =
        clauses.iter().partition(|each| matches!(each.form, ClauseForm::Property(..)));
    for clause @ Clause { span, .. } in others.into_iter().chain(properties) {
        let resolver = Resolver::new(layout, clause).counting_from_zero(&from_zero);
        resolver.check_ranges()?;
        let each = |subjects: &[Term], rule: &dyn Fn(&Term) -> TextResult<Rule>| {
            layout.each_part(subjects).iter().map(rule).collect()
        };
        let rules = match &clause.form {
            ClauseForm::Chains(chains) => resolver.chains(chains, span),
            ClauseForm::Either { given, options } => resolver.either(given, options),
            ClauseForm::Alphabet(all, letters) => each(all, &|one| resolver.alphabet(one, letters)),
            ClauseForm::OneOf(all, members) => each(all, &|one| resolver.one_of(one, members)),
            ClauseForm::Property(name, arguments) => {
                resolver.property(name, &layout.each_part(arguments), &constraints)
            }
        }?;
        for rule in rules {
            // A total gathers values from different turns, so its names need not meet in one.
            let is_total = |part: &&Expr| {
                let depth = layout.scope_of(part).len();
                part.names().iter().any(|&name| layout[name].within.len() > depth)
            };
            if !(rule.parts().iter().any(is_total) || matches!(rule, Rule::Among { .. }))
                && layout.alternatives_with(&rule.names()).iter().any(Vec::is_empty)
            {
                let help = "relate only names that one line holds together";
                return refuse(span, "no alternative holds all of these names", help);
            }
            check_reals(layout, clause, &rule)?;
            constraints.push(Constraint { rule, span: span.clone() });
        }
        if constraints.len() > MOST_RULES {
            let cause = format!("the constraints come to more than {MOST_RULES} rules");
            return refuse(span, cause, "gather values of one kind in a row");
        }
    }
    constraints.sort_by_key(|constraint| constraint.span.start);
    Ok(constraints)
}

fn check_reals(layout: &Description, clause: &Clause, rule: &Rule) -> TextResult<()> {
    if !layout.has_reals(rule) {
        return Ok(());
    }
    let divides = |term: &&Term| matches!(term.form, TermForm::Binary(_, Operator::Divide, _));
    if let Some(quotient) = clause.terms().into_iter().find(divides) {
        let help = "write a decimal such as 0.5, or multiply the other side";
        return refuse(&quotient.span, "division rounds down, so it cannot bound a real", help);
    }
    // Such a bound on an integer is far likelier to be on a real that nobody has declared.
    if let Rule::Compare(Expr::Real(..), ..) | Rule::Compare(.., Expr::Real(..)) = rule
        && let names @ [name, ..] = &rule.names()[..]
        && !names.iter().any(|&name| layout.is_real(name))
    {
        let help =
            format!("if it is a real, give its places: `decimal({}, 3)`", layout[*name].text);
        return refuse(&clause.span, "this bounds an integer by a number that is not whole", help);
    }
    layout.whole_rule(rule).map_or_else(|| not_whole(&clause.span), |_| Ok(()))
}

/// The names that a clause such as `indexed(a, 0)` gives this first position.
pub fn names_indexed_from(first: i128, layout: &Description, clauses: &[Clause]) -> Vec<NameId> {
    let declared = clauses.iter().filter_map(|clause| clause.arguments_of("indexed"));
    let rows =
        declared.filter(|arguments| arguments.last().and_then(Term::as_number) == Some(first));
    rows.filter_map(|arguments| layout.referent(&arguments[0])).flat_map(|row| row.names).collect()
}

impl Resolver<'_> {
    fn chains(&self, chains: &[Chain], span: &TextSpan) -> TextResult<Vec<Rule>> {
        let (mut rules, relates_indices) = (Vec::new(), !self.related_indices().is_empty());
        let is_cell = |term: &Term| term.named().is_some_and(|named| named.subscripts.len() > 1);
        for Chain { sides, comparisons } in chains {
            let sides = sides.iter().map(|side| self.layout.each_part(side)).collect();
            let chain = Chain { sides, comparisons: comparisons.clone() };
            for (left, how, right) in chain.pairs().take(MOST_RULES + 1) {
                match self.pair((left, how, right), span)? {
                    Rule::Compare(Expr::Number(a), _, Expr::Number(b)) if how.is_met(a, b) => {}
                    // A reader writes `x = x` to have it checked that x stands for whole rows.
                    Rule::Compare(cell @ Expr::Cell(..), Comparison::Equal, same)
                        if cell == same =>
                    {
                        return only_in_places(&left.span);
                    }
                    Rule::Compare(left, Comparison::Equal, right) if left == right => {}
                    _ if relates_indices && (is_cell(left) || is_cell(right)) => {
                        rules.extend(self.either(&[], &[vec![Chain::pair(left, how, right)]])?);
                    }
                    rule => rules.push(rule),
                }
            }
        }
        Ok(rules)
    }

    pub fn pair(&self, (left, how, right): TermPair, span: &TextSpan) -> TextResult<Rule> {
        let (left, _, right) = self.clone().relation((left, how, right), span)?;
        let follows = |earlier: &Expr, later: &Expr| {
            let (Expr::Value(name) | Expr::At(name, _)) = *earlier else { return None };
            let here = Expr::Position(*self.layout[name].within.last()?);
            let [before, after] = [-1, 1].map(|by| Expr::At(name, here.clone().plus(by).into()));
            let pairs = [(&before, &Expr::Value(name)), (&Expr::Value(name), &after)];
            pairs.contains(&(earlier, later)).then_some(name)
        };
        if let Some(name) = follows(&left, &right) {
            return Ok(Rule::Neighbours(name, how));
        }
        if let Some(name) = follows(&right, &left) {
            return Ok(Rule::Neighbours(name, how.mirrored()));
        }
        Ok(Rule::Compare(left, how, right))
    }

    fn alphabet(&self, subject: &Term, letters: &[char]) -> TextResult<Rule> {
        if self.is_single(subject) {
            let quoted = |letter: &char| Term {
                form: TermForm::Quoted(letter.to_string()),
                span: subject.span.clone(),
            };
            return self.equal_to_any(subject, letters.iter().map(quoted));
        }
        let (name, _) = self.subject(subject)?;
        if !self.layout[name].is_text {
            let help = "name a value that is printed";
            return refuse(&subject.span, "this is a length, not a string", help);
        }
        Ok(Rule::Alphabet(name, without_repeats(letters.iter().copied())))
    }

    fn one_of(&self, subject: &Term, members: &[SetMember]) -> TextResult<Rule> {
        let (has_names, span) = (self.layout.name_among(members).is_some(), &subject.span);
        if has_names || self.is_single(subject) {
            return self.equal_to_any(subject, members.iter().map(|it| it.term(has_names, span)));
        }
        let (name, subscripts) = self.subject(subject)?;
        if !self.layout[name].is_text {
            return match members.iter().map(SetMember::number).collect::<Option<Vec<_>>>() {
                Some(numbers) => Ok(Rule::NumberIn(name, without_repeats(numbers))),
                None => refuse(span, "this is a length, not a string", "list numbers"),
            };
        }
        if subscripts > self.layout[name].within.len() {
            refuse(span, "this is one character", "list single characters")
        } else if !members.iter().all(|member| is_one_word(&member.text)) {
            let help = "describe it as a string: `s in [a-z ]`";
            refuse(span, "a word cannot be empty or hold a space", help)
        } else {
            Ok(Rule::WordIn(name, without_repeats(members.iter().map(|each| each.text.clone()))))
        }
    }

    /// `known` holds the other constraints, whose bounds say whether values start at 0.
    fn property(
        &self,
        name: &str,
        arguments: &[Term],
        known: &[Constraint],
    ) -> TextResult<Vec<Rule>> {
        let span = &self.span;
        if let Some(&(_, order)) = ORDERS.iter().find(|order| order.0 == name) {
            let ordered = |row| Ok(Rule::Neighbours(self.row(row)?, order));
            return arguments.iter().map(ordered).collect();
        }
        if let Some(declaration) = Declaration::of(name, arguments) {
            return declaration?.rules(self, name);
        }
        if let Ok(quality) = name.parse() {
            return arguments.iter().map(|subject| self.quality(quality, subject)).collect();
        }
        let is_constant = |term: &Term| term.parts().iter().all(|part| part.mentioned().is_none());
        match (name, arguments) {
            ("string", names)
            | ("indexed", names @ [_, Term { form: TermForm::Number(0 | 1), .. }]) => {
                let mut names = names.iter().filter_map(Term::named);
                names.try_for_each(|named| self.layout.found(named).map(drop)).map(|()| Vec::new())
            }
            ("indexed", _) => refuse(span, "positions start at 0 or 1", "write `indexed(a, 0)`"),
            ("among" | "rearranged", [parts @ .., whole]) if !parts.is_empty() => {
                parts.iter().map(|part| self.among(name, part, whole)).collect()
            }
            ("among" | "rearranged", _) => {
                refuse(span, "this takes two names", format!("write `{name}(b, a)`"))
            }
            ("distinct", _) => self.distinct(&self.fields(arguments)?, span),
            ("permutation", [row, low, high]) if is_constant(low) => {
                Ok(vec![self.permutation(row, &[low, high], known)?])
            }
            ("permutation", rows) => {
                rows.iter().map(|row| self.permutation(row, &[], known)).collect()
            }
            _ => Ok(vec![self.graph(name, arguments, known)?]),
        }
    }

    /// A name with several values, or a lone string, which is a row of characters.
    fn row(&self, term: &Term) -> TextResult<NameId> {
        let (name, _) = self.subject(term)?;
        let text = &self.layout[name].text;
        if self.layout[name].within.is_empty() && !self.layout[name].is_text {
            let help = format!("make it a row in the layout: `{text}[n]`");
            return refuse(&term.span, format!("{} has just one value", quoted(text)), help);
        }
        Ok(name)
    }

    fn distinct(&self, names: &[NameId], span: &TextSpan) -> TextResult<Vec<Rule>> {
        let within = &self.layout[names[0]].within;
        if !names.iter().all(|&name| self.layout.run_together(within, &self.layout[name].within)) {
            let help = "list names of one repeat, or of rows of one length";
            return refuse(span, "these values are in unrelated rows", help);
        }
        match *names {
            [name] if within.is_empty() && !self.layout[name].is_text => {
                refuse(span, "this has just one value", "make it a row in the layout")
            }
            [_, _, ..] if within.is_empty() => self.chains(&self.all_unequal(names, span), span),
            _ => Ok(vec![Rule::Distinct(names.to_vec())]),
        }
    }

    /// `!=` between every two of `names`.
    pub fn all_unequal(&self, names: &[NameId], span: &TextSpan) -> Vec<Chain> {
        let terms = Vec::from_iter(names.iter().map(|&name| self.layout.term_for(name, span)));
        let with_later = |at: usize| Chain {
            sides: vec![terms[at - 1..at].to_vec(), terms[at..].to_vec()],
            comparisons: vec![Comparison::NotEqual],
        };
        (1..terms.len()).map(with_later).collect()
    }

    fn permutation(&self, row: &Term, ends: &[&Term], known: &[Constraint]) -> TextResult<Rule> {
        let name = self.row(row)?;
        let (Some(length), false) = (self.layout.length_around(name), self.layout[name].is_text)
        else {
            return unsupported(&row.span, "only a row of integers can be a permutation");
        };
        let [low, high] = ends else {
            return Ok(Rule::Permutation { name, first: first_value(known, name, length) });
        };
        if let Expr::Number(first @ -1000..1000) = self.clone().integer(low)?
            && constant_difference(&self.clone().integer(high)?, length) == Some(first - 1)
        {
            return Ok(Rule::Permutation { name, first });
        }
        refuse(&row.span, "the row is not as long as this range", "check its length in the layout")
    }

    fn graph(&self, name: &str, arguments: &[Term], known: &[Constraint]) -> TextResult<Rule> {
        let span = &self.span;
        let (Ok(property), Some((vertices, ends @ ([_] | [_, _])))) =
            (name.parse(), arguments.split_last())
        else {
            return refuse(span, "a graph takes three arguments", NAME_THE_GRAPH);
        };
        let (ends, vertices) = (self.fields(ends)?, self.clone().integer(vertices)?);
        let is_end = |end: NameId| !self.layout[end].is_text && !self.layout[end].within.is_empty();
        let (u, v) = match ends[..] {
            [u, v, ..] if u != v && is_end(u) && is_end(v) => (u, v),
            _ => return refuse(span, "edges need two rows of integers", NAME_THE_GRAPH),
        };
        self.distinct(&[u, v], span)?;
        self.check_related(&Expr::Value(u), &vertices, span)?;
        if self.layout.scope_of(&vertices).len() >= self.layout[u].within.len() {
            return refuse(span, "the number of vertices must be one value", NAME_THE_GRAPH);
        }
        let first = first_value(known, u, &vertices);
        Ok(Rule::Graph { property, ends: [u, v], vertices, first })
    }
}

pub const NAME_THE_GRAPH: &str =
    "name both ends of an edge and the number of vertices, as in `tree(u, v, n)`";

fn without_repeats<T: Clone + Eq + Hash>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    all.into_iter().filter(|each| seen.insert(each.clone())).collect()
}
