//! The range of every variable before any is chosen, and the descriptions that have none.

use std::ops::Range;

use super::interval::{Interval, is_endless};
use super::plan::{Kind, Plan, Term, Var, Vars};
use super::state::State;
use crate::description::{Description, Rule};
use crate::model::failure::{Excerpt, Failure, Result};

pub fn bounded<'a>(description: &Description, plan: &'a Plan) -> Result<State<'a>> {
    let ranges = Vec::from_iter(plan.variables.iter().map(|variable| variable.domain()));
    if let Some(var) = ranges.iter().position(|range| range.is_empty()) {
        return Err(without_members(description, var));
    }
    // Taking the rules one at a time shows which is the one too many.
    let mut state = State::new(plan, ranges.clone(), Vec::new());
    for rule in 0..plan.rules.len() {
        state.rules.push(rule);
        if !state.revisit(Vars::MAX) || state.blamed.is_some() {
            return Err(impossible(description, plan.rules[rule].span.clone()));
        }
    }
    // A length with no least value is taken to start at 1, since few solutions expect less.
    for list in &plan.lists {
        let is_unstated = is_endless(state.ranges[list.length].low);
        let mut least = |low| state.prefer(list.length, Interval::at_least(low));
        if !(is_unstated && least(1) || least(0)) {
            return Err(impossible(description, blamed_span(&state)));
        }
    }
    borrow_missing_bounds(&mut state);
    if let Some(failure) =
        (0..description.names.len()).find_map(|var| unbounded(description, &state, var))
    {
        return Err(failure);
    }
    state.rules = state.rules_in_doubt();
    Ok(state)
}

/// In `1 <= l <= n`, the chain bounds n even if there may be no l.
fn borrow_missing_bounds(state: &mut State<'_>) {
    let mut filled = state.clone();
    for list in &state.plan.lists {
        filled.prefer(list.length, Interval::at_least(1));
    }
    for (var, found) in filled.ranges.into_iter().enumerate() {
        let own = state.ranges[var];
        let end = |own: i128, found: i128| if is_endless(own) { found } else { own };
        state.prefer(var, Interval::new(end(own.low, found.low), end(own.high, found.high)));
    }
}

fn unbounded(description: &Description, state: &State<'_>, var: Var) -> Option<Failure> {
    let (plan, name) = (state.plan, &description.names[var].text);
    let (measured, what, example) = match plan.variables[var].kind {
        Kind::Letter(_) => {
            let length = plan.lists[plan.list_of(var)?].length;
            // A range of lengths would make a grid ragged.
            let grid = format!("`|{name}| = w` for a grid of width w, or else ");
            let grid = if plan.depth(var) > 1 { &grid } else { "" };
            (length, format!("the length of `{name}`"), format!("{grid}`1 <= |{name}| <= 100`"))
        }
        _ => (var, format!("`{name}`"), format!("`1 <= {name} <= 100`")),
    };
    let is_missing = |end: i128| {
        let states =
            |rule: &super::plan::Rule| [&rule.left, &rule.right].contains(&&Term::Number(end));
        is_endless(end) && !plan.rules.iter().any(states)
    };
    let range = state.ranges[measured];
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
    let lists = |rule: &Rule| matches!(rule, Rule::Alphabet(of, _) | Rule::NumberIn(of, _) | Rule::WordIn(of, _) if of.0 == var);
    match description.constraints.iter().rfind(|constraint| lists(&constraint.rule)) {
        Some(constraint) => impossible(description, Some(constraint.span.clone())),
        None => {
            let name = &description.names[var].text;
            let help = format!("add a constraint such as `{name} in [a-z]`");
            at_name(
                Failure::new(format!("the string `{name}` has no alphabet"), help),
                description,
                var,
            )
        }
    }
}

/// Points `failure` at a name in the layout.
pub fn at_name(failure: Failure, description: &Description, var: Var) -> Failure {
    let span = description.names[var].span.clone();
    failure.at(Excerpt::within(&description.layout_text, 1, span)).in_file("--input")
}

fn blamed_span(state: &State<'_>) -> Option<Range<usize>> {
    state.plan.rules[state.blamed?].span.clone()
}

fn impossible(description: &Description, span: Option<Range<usize>>) -> Failure {
    let help = "look for a mistyped bound, in it or in another on the same names";
    blaming(description, span, "nothing satisfies", help)
}

/// A failure that quotes the constraint at `span`, after the words of `cause`.
pub fn blaming(
    description: &Description,
    span: Option<Range<usize>>,
    cause: &str,
    help: &str,
) -> Failure {
    let text = &description.constraints_text;
    match span.filter(|span| text.get(span.clone()).is_some()) {
        Some(span) => {
            let excerpt = Excerpt::within(text, 1, span);
            Failure::new(
                format!("{cause} `{}` along with the other constraints", excerpt.text),
                help,
            )
            .at(excerpt)
            .in_file("--constraints")
        }
        None => Failure::new(format!("{cause} all the constraints"), help),
    }
}
