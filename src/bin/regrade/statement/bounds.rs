//! Small facts about expressions, and the bounds that rules give a name.

use crate::description::{Comparison, Constraint, Expr, NameId, Operator, Rule};

/// `expr + by`, merged with a number that `expr` already adds.
pub fn plus(expr: Expr, by: i128) -> Expr {
    if let Expr::Binary(left, operator @ (Operator::Add | Operator::Subtract), right) = &expr
        && let Expr::Number(added) = **right
        && let Some(total) = operator.applied(by, added)
    {
        return plus((**left).clone(), total);
    }
    match by.checked_neg() {
        Some(less @ 1..) => expr.joined(Operator::Subtract, Expr::Number(less)),
        _ => expr.joined(Operator::Add, Expr::Number(by)),
    }
}

/// How many values and operations it has.
pub fn size(expr: &Expr) -> usize {
    1 + match expr {
        Expr::At(_, inner) | Expr::Absolute(inner) | Expr::Sum(inner) => size(inner),
        Expr::Binary(left, _, right) => size(left) + size(right),
        _ => 0,
    }
}

/// `left - right`, if that is one small number for several unrelated values of the names.
pub fn constant_difference(left: &Expr, right: &Expr) -> Option<i128> {
    let at = |trial| sample(left, trial)?.checked_sub(sample(right, trial)?);
    let difference = at(0).filter(|difference| difference.unsigned_abs() < 1 << 20)?;
    (1..6).all(|trial| at(trial) == Some(difference)).then_some(difference)
}

fn sample(expr: &Expr, trial: usize) -> Option<i128> {
    let arbitrary = |key: usize| {
        Some(2 + ((key + 1) * (2 * trial + 3) + key * key * trial + key / 29 * trial) as i128 % 29)
    };
    match expr {
        Expr::Number(number) => Some(*number),
        Expr::Value(name) | Expr::Length(name) => arbitrary(name.0),
        Expr::Position(sequence) => arbitrary(sequence.0 + 101),
        Expr::Sum(part) => sample(part, trial + 7),
        Expr::Binary(left, operator, right) => {
            operator.applied(sample(left, trial)?, sample(right, trial)?)
        }
        _ => None,
    }
}

/// What `name` is at most, or at least, directly or through one other name such as in `u < v <= n`.
pub fn limits_of(constraints: &[Constraint], name: NameId, is_upper: bool) -> Vec<Expr> {
    let direct = |name: NameId| {
        let sides = constraints.iter().flat_map(|constraint| match &constraint.rule {
            Rule::Compare(left, comparison, right) => {
                vec![(left, *comparison, right), (right, comparison.mirrored(), left)]
            }
            _ => Vec::new(),
        });
        let own = sides
            .filter(move |side| *side.0 == Expr::Value(name) && side.1.rises() == Some(is_upper));
        own.map(|(_, comparison, limit)| (comparison, limit))
    };
    let tightened = |(comparison, limit): (Comparison, &Expr)| match comparison {
        Comparison::Less => plus(limit.clone(), -1),
        Comparison::Greater => plus(limit.clone(), 1),
        _ => limit.clone(),
    };
    let through = direct(name).flat_map(|(_, limit)| match limit {
        Expr::Value(other) => direct(*other).collect(),
        _ => Vec::new(),
    });
    direct(name).chain(through).map(tightened).collect()
}
