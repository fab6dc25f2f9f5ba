//! The range of every variable before any is chosen, and the errors if there is none.

use super::domains::Domains;
use crate::description::{Description, Rule};
use crate::inputs::compile::schema::{ConstraintSpan, Formula, Schema, Var, VarKind, VarSet};
use crate::inputs::interval::{Interval, is_infinite};
use crate::model::failure::{Excerpt, Failure, Result};

/// Past any likely bound, and within half of the integers.
const FAR: i128 = 1 << 120;

pub fn initial<'a>(description: &Description, schema: &'a Schema) -> Result<Domains<'a>> {
    let ranges = Vec::from_iter(schema.variables.iter().map(|variable| variable.domain()));
    if let Some(var) = ranges.iter().position(|range| range.is_empty()) {
        return Err(without_members(description, var));
    }
    // Adding the rules one at a time shows which is the first that cannot be met.
    let mut domains = Domains::new(schema, ranges, Vec::new());
    for rule in 0..schema.rules.len() {
        domains.rules.push(rule);
        if !domains.propagate(VarSet::MAX) || domains.conflict.is_some() {
            return Err(impossible(description, schema.rules[rule].span.clone()));
        }
    }
    // A length with no least value is taken to start at 1, since few solutions expect less.
    for list in &schema.lists {
        let is_unstated = is_infinite(domains.ranges[list.length].low);
        let mut least = |low| domains.narrow(list.length, Interval::at_least(low));
        if !(is_unstated && least(1) || least(0)) {
            return Err(impossible(description, domains.conflict.cloned().flatten()));
        }
    }
    bound_through_lists(&mut domains);
    for var in 0..description.names.len() {
        unbounded(description, &domains, var).map_or(Ok(()), Err)?;
        if schema.variables[var].is_prime && domains.ranges[var].high > u64::MAX.into() {
            let failure = Failure::new("a prime may have at most 64 bits", "lower its bound");
            return Err(at_name(failure, description, var));
        }
    }
    domains.rules = domains.undecided_rules();
    Ok(domains)
}

/// In `1 <= l <= n`, the chain is taken to bound n even if the list of l may be empty.
fn bound_through_lists(domains: &mut Domains<'_>) {
    let mut filled = domains.clone();
    for list in &domains.schema.lists {
        filled.narrow(list.length, Interval::at_least(1));
    }
    bound_by_trial(&mut filled);
    for (var, found) in filled.ranges.into_iter().enumerate() {
        let own = domains.ranges[var];
        let end = |own: i128, found: i128| if is_infinite(own) { found } else { own };
        domains.narrow(var, Interval::new(end(own.low, found.low), end(own.high, found.high)));
    }
}

/// Conditions may bound a value in each of their cases, as `if t = 1 …` and `if t = 2 …` do, while
/// none does so alone. Such a bound is where the values beyond it are found to break the rules.
fn bound_by_trial(domains: &mut Domains<'_>) {
    // A rule across turns might fail only because the trial moves the values of all turns at once.
    let rules = &domains.schema.rules;
    domains
        .rules
        .retain(|&rule| !rules[rule].looks_at_other_turns && rules[rule].watches_hulls == 0);
    for (var, sign) in domains.schema.vars().flat_map(|var| [(var, 1), (var, -1)]) {
        let facing = |range: Interval| if sign > 0 { range } else { range.negated() };
        let reaches = |least| domains.clone().narrow(var, facing(Interval::at_least(least)));
        let is_open =
            domains.schema.is_number(var) && is_infinite(facing(domains.ranges[var]).high);
        if is_open && !reaches(FAR) {
            let reached = Interval::new(0, 2 * FAR)
                .preimage(Interval::point(0), |at| (!reaches(at - FAR)).into());
            domains.narrow(var, facing(Interval::at_most(reached.high - FAR)));
        }
    }
}

fn unbounded(description: &Description, domains: &Domains<'_>, var: Var) -> Option<Failure> {
    let (schema, name) = (domains.schema, &description.names[var].text);
    let (measured, what, example) = match schema.variables[var].kind {
        VarKind::Letter(_) => {
            let length = schema.lists[schema.list_of(var)?].length;
            // A range of lengths would make a grid ragged.
            let grid = format!("`|{name}| = w` for a grid of width w, or else ");
            let grid = if schema.depth(var) > 1 { &grid } else { "" };
            (length, format!("the length of `{name}`"), format!("{grid}`1 <= |{name}| <= 100`"))
        }
        _ => (var, format!("`{name}`"), format!("`1 <= {name} <= 100`")),
    };
    let is_missing = |end: i128| {
        let mut sides = schema.rules.iter().flat_map(|rule| [&rule.left, &rule.right]);
        is_infinite(end) && !sides.any(|side| *side == Formula::Number(end))
    };
    let range = domains.ranges[measured];
    let side = match (is_missing(range.low), is_missing(range.high)) {
        (true, true) => "bounds",
        (true, false) => "lower bound",
        (false, true) => "upper bound",
        (false, false) => return None,
    };
    let help = format!("add a constraint such as {example}");
    Some(at_name(Failure::new(format!("{what} has no {side}"), help), description, var))
}

fn without_members(description: &Description, var: Var) -> Failure {
    let lists = |rule: &Rule| match rule {
        Rule::Alphabet(of, _) | Rule::NumberIn(of, _) | Rule::WordIn(of, _) => of.0 == var,
        _ => false,
    };
    if let Some(constraint) = description.constraints.iter().rfind(|each| lists(&each.rule)) {
        return impossible(description, Some(constraint.span.clone()));
    }
    let name = &description.names[var].text;
    let help = format!("add a constraint such as `{name} in [a-z]`");
    at_name(Failure::new(format!("the string `{name}` has no alphabet"), help), description, var)
}

/// Points `failure` at a name in the layout.
pub fn at_name(failure: Failure, description: &Description, var: Var) -> Failure {
    let span = description.names[var].span.clone();
    failure.at(Excerpt::within(&description.layout_text, 1, span)).in_file("--input")
}

fn impossible(description: &Description, span: ConstraintSpan) -> Failure {
    let help = "look for a mistyped bound, in it or in another on the same names";
    blaming(description, span, "nothing satisfies", help)
}

/// A failure that quotes the constraint at `span`, after the words of `cause`.
pub fn blaming(of: &Description, span: ConstraintSpan, cause: &str, help: &str) -> Failure {
    let Some(span) = span.filter(|span| of.constraints_text.get(span.clone()).is_some()) else {
        return Failure::new(format!("{cause} all the constraints"), help);
    };
    let excerpt = Excerpt::within(&of.constraints_text, 1, span);
    let cause = format!("{cause} `{}` along with the other constraints", excerpt.text);
    Failure::new(cause, help).at(excerpt).in_file("--constraints")
}
