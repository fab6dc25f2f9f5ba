//! Compares typed values. Languages spell one value differently, so `3.0` is `3` and `true` is `1`.

use std::cmp::Ordering;
use std::ops::Range;

use super::leeway::Leeway;
use crate::model::value::TypedValue;

/// The index in each list, outermost first, and what each side has there, if anything.
pub type Parting = (Vec<usize>, Option<String>, Option<String>);

pub fn first_difference(
    expected: &TypedValue,
    got: &TypedValue,
    leeway: Leeway,
) -> Option<Parting> {
    let (Some(ours), Some(theirs)) = (expected.items(), got.items()) else {
        let is_same = is_same_leaf(expected, got, leeway);
        return (!is_same).then(|| (Vec::new(), Some(expected.to_string()), Some(got.to_string())));
    };
    (0..ours.len().max(theirs.len())).find_map(|at| {
        let (mut path, ours, theirs) = match (ours.get(at), theirs.get(at)) {
            (Some(ours), Some(theirs)) => first_difference(ours, theirs, leeway)?,
            (ours, theirs) => {
                (Vec::new(), ours.map(ToString::to_string), theirs.map(ToString::to_string))
            }
        };
        path.insert(0, at);
        Some((path, ours, theirs))
    })
}

fn is_same_leaf(expected: &TypedValue, got: &TypedValue, leeway: Leeway) -> bool {
    let is_number = |value| matches!(value, &TypedValue::Integer(_) | &TypedValue::Real(_));
    let is_near = || leeway.is_near(expected.to_string().as_bytes(), got.to_string().as_bytes());
    order(expected, got, leeway).is_eq() || (is_number(expected) && is_number(got) && is_near())
}

/// With the lists at these `levels` in order. The value itself is at level 0.
pub fn sorted(value: TypedValue, levels: &Range<usize>, leeway: Leeway) -> TypedValue {
    let Some(items) = (!levels.is_empty()).then(|| value.items()).flatten() else { return value };
    let inner = levels.start.saturating_sub(1)..levels.end - 1;
    let mut items = Vec::from_iter(items.iter().map(|item| sorted(item.clone(), &inner, leeway)));
    if levels.start == 0 {
        items.sort_by(|one, other| order(one, other, leeway));
    }
    TypedValue::List(items)
}

pub fn is_flat_list(value: &TypedValue) -> bool {
    value.items().is_some_and(|items| items.iter().all(|item| item.items().is_none()))
}

/// As in a dictionary.
pub fn order_of_lists<T>(one: &[T], other: &[T], order: impl Fn(&T, &T) -> Ordering) -> Ordering {
    let mut orders = one.iter().zip(other).map(|(one, other)| order(one, other));
    orders.find(|order| order.is_ne()).unwrap_or(one.len().cmp(&other.len()))
}

/// A total order, in which two spellings of one value are equal.
fn order(one: &TypedValue, other: &TypedValue, leeway: Leeway) -> Ordering {
    use TypedValue::{Boolean, Integer, Integers, List, Null, Other, Real, Text};
    let rank = |value: &TypedValue| match value {
        Null => 0,
        Boolean(_) | Integer(_) | Real(_) => 1,
        Text(_) => 2,
        Integers(_) | List(_) => 3,
        Other(_) => 4,
    };
    match (one, other) {
        (Integer(one), Integer(other)) => one.cmp(other),
        (Integers(one), Integers(other)) => one.cmp(other),
        (Text(one), Text(other)) => leeway.order_of_texts(one.as_bytes(), other.as_bytes()),
        (Other(one), Other(other)) => one.cmp(other),
        _ if rank(one) != rank(other) => rank(one).cmp(&rank(other)),
        _ => match one.items().zip(other.items()) {
            Some((one, other)) => order_of_lists(&one, &other, |a, b| order(a, b, leeway)),
            None => {
                let [(one, one_digits), (other, other_digits)] = [one, other].map(magnitude);
                one.total_cmp(&other).then(one_digits.cmp(&other_digits))
            }
        },
    }
}

/// The nearest real number, and all the digits, which tell long integers apart.
fn magnitude(value: &TypedValue) -> (f64, String) {
    let text = match value {
        TypedValue::Boolean(truth) => u8::from(*truth).to_string(),
        _ => value.to_string(),
    };
    // Adding zero takes the sign off a negative one.
    let nearest = text.parse().unwrap_or(f64::NAN) + 0.0;
    let is_integer = text.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    (nearest, if is_integer && nearest != 0.0 { text } else { format!("{nearest:.0}") })
}
