//! What can be known of values without an input: constant differences, and bounds.

use crate::description::types::{Comparison, Constraint, Expr, NameId, Rule};

/// `left - right`, if that is a constant. In place of algebra, both sides are worked out for six
/// unrelated choices of the names' values, which must all give one small difference.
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
        Comparison::Less => limit.clone().plus(-1),
        Comparison::Greater => limit.clone().plus(1),
        _ => limit.clone(),
    };
    let through = direct(name).flat_map(|(_, limit)| match limit {
        Expr::Value(other) => direct(*other).collect(),
        _ => Vec::new(),
    });
    direct(name).chain(through).map(tightened).collect()
}

/// Where a permutation or the vertices start: 0 if `name` is bounded by 0 and `count - 1`, else 1.
pub fn first_value(constraints: &[Constraint], name: NameId, count: &Expr) -> i128 {
    let is_last = |limit: &Expr| constant_difference(limit, count) == Some(-1);
    let from_zero = limits_of(constraints, name, true).iter().any(is_last)
        && limits_of(constraints, name, false).contains(&Expr::Number(0));
    (!from_zero).into()
}
