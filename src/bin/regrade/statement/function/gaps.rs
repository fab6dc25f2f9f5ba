//! Bounds, from the samples, what no claim has bounded.

use super::claims::{ArgumentClaim, Claims, literal};
use super::examples::{Examples, ShownParameter, items_of};
use crate::description::Description;
use crate::description::grammar::{NOWHERE, Term};
use crate::inputs::InputSpace;
use crate::model::failure::Result;
use crate::model::value::TypedValue;
use crate::statement::signature::CALLS;

/// What a parameter is taken to show if no sample calls its method.
const UNSHOWN: [TypedValue; 2] = [TypedValue::Integer(1), TypedValue::Integer(10)];

fn has_inputs(claims: &Claims) -> Result<()> {
    InputSpace::new(claims.description().clone()).map(drop)
}

/// Adds the fewest bounds with which inputs can be made. Gives words for them, to list as unchecked.
pub fn fill(claims: &mut Claims, examples: &Examples) -> Result<Option<String>> {
    if has_inputs(claims).is_ok() {
        return Ok(None);
    }
    let shown = examples.parameters.iter();
    let mut bounds = Vec::from_iter(shown.flat_map(|one| bounds_shown(one, claims.description())));
    bounds.extend(examples.most_calls().map(|most| length_bounds(CALLS, [1, most].into_iter())));
    let bounded = |claims: &Claims, bounds: &[String]| {
        has_inputs(&claims.with(bounds.iter().cloned().map(ArgumentClaim::ours))?)
    };
    // The samples meet every claim, but an input that does may be too rare to find.
    if let Err(failure) = bounded(claims, &bounds) {
        let rest = claims.each_without_one().find(|rest| bounded(rest, &bounds).is_ok());
        *claims = rest.ok_or(failure)?;
    }
    for at in (0..bounds.len()).rev() {
        let bound = bounds.remove(at);
        if bounded(claims, &bounds).is_err() {
            bounds.insert(at, bound);
        }
    }
    *claims = claims.with(bounds.iter().cloned().map(ArgumentClaim::ours))?;
    let bounds = bounds.join("; ");
    Ok((!bounds.is_empty()).then(|| {
        format!("bounds that were not found, for which the samples' own stand in: {bounds}")
    }))
}

/// The tightest bounds that the samples meet, at each level of a parameter.
fn bounds_shown(parameter: &ShownParameter, description: &Description) -> Vec<String> {
    let (mut path, mut values, mut lines) =
        (parameter.name.clone(), parameter.values.clone(), Vec::new());
    let parts =
        description.referent(&Term::plain(&path, &NOWHERE)).map_or(Vec::new(), |all| all.names);
    for (level, index) in (1..=parameter.depth).zip(["[i]", "[j]", "[k]"]) {
        let rows = Vec::from_iter(values.iter().filter_map(TypedValue::items));
        if level == parameter.depth && parts.len() > 1 {
            for (at, &part) in parts.iter().enumerate() {
                let column = Vec::from_iter(rows.iter().filter_map(|row| row.get(at).cloned()));
                lines.extend(value_bounds(&description[part].text, &column));
            }
            return lines;
        }
        lines.push(length_bounds(&path, rows.iter().map(|row| row.len())));
        values = items_of(&values);
        path += index;
    }
    lines.extend(value_bounds(&path, &values));
    lines
}

fn length_bounds(path: &str, lengths: impl Iterator<Item = usize> + Clone) -> String {
    let (least, most) = (lengths.clone().min().unwrap_or(1), lengths.max().unwrap_or(1));
    format!("{} <= {path}.length <= {}", literal(least as i128), literal(most as i128))
}

fn value_bounds(path: &str, values: &[TypedValue]) -> Vec<String> {
    let (mut numbers, mut texts) = (Vec::new(), Vec::new());
    for value in if values.is_empty() { &UNSHOWN } else { values } {
        match value {
            TypedValue::Integer(number) => numbers.push(*number),
            TypedValue::Real(real) => {
                let real = real.parse::<f64>().unwrap_or(0.0);
                numbers.extend([real.floor() as i128, real.ceil() as i128]);
            }
            TypedValue::Text(text) => texts.push(text),
            _ => {}
        }
    }
    if let Some((least, most)) = numbers.iter().min().zip(numbers.iter().max()) {
        return vec![
            format!("{} <= {path}", literal(*least)),
            format!("{path} <= {}", literal(*most)),
        ];
    }
    let letters = std::collections::BTreeSet::from_iter(texts.iter().flat_map(|text| text.chars()));
    let escaped = |&c: &char| if c.is_alphanumeric() { c.to_string() } else { format!("\\{c}") };
    let alphabet = format!("{path} in [{}]", String::from_iter(letters.iter().map(escaped)));
    let lengths = length_bounds(path, texts.iter().map(|text| text.chars().count()));
    if texts.is_empty() { Vec::new() } else { vec![alphabet, lengths] }
}
