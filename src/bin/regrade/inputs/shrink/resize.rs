//! The least size at which a recipe still fails.

use super::climb::Predicate;
use crate::inputs::search::SMALL;
use crate::inputs::{InputSpace, Recipe};
use crate::model::failure::Result;

pub struct Resized {
    pub recipe: Recipe,
    pub passing_size: Option<usize>,
}

/// Tries the same recipe at doubling sizes, then homes in on where it starts to fail.
pub fn least_failing(
    form: &InputSpace,
    recipe: &Recipe,
    predicate: &mut dyn Predicate,
    is_costly: bool,
) -> Result<Resized> {
    let (found, mut passing_size) = (recipe.size().unwrap_or(form.greatest_size()), None);
    let mut failing = vec![found];
    let mut fails_at = |size: usize| -> Result<bool> {
        if predicate.is_spent() {
            return Ok(false);
        }
        let fails = predicate.first_failing(&[form.make(&recipe.resized(size))?])?.is_some();
        passing_size = passing_size.max((!fails && !predicate.is_spent()).then_some(size));
        failing.extend(fails.then_some(size));
        Ok(fails)
    };
    let (mut passing, mut least) = (form.least_size() - 1, found);
    let halves = (1..usize::BITS).rev().map(|halvings| found >> halvings);
    for size in halves.filter(|&size| size >= form.least_size().max(4)) {
        if fails_at(size)? {
            least = size;
            break;
        }
        passing = size;
    }
    if form.weight_at(least) > SMALL && is_costly {
        // A run that only just exceeds a limit may not do so again, so the first find stands.
        least = found;
    } else if form.weight_at(least) > SMALL {
        // An array that is one too short is common enough to try first.
        let mut next = least - 1;
        while passing < next {
            *if fails_at(next)? { &mut least } else { &mut passing } = next;
            next = passing.midpoint(least);
        }
        // Where a stack overflows varies from run to run, so a long input keeps a margin.
        let safe = (least + least / 16).min(found);
        if form.weight_at(least) > 2 * SMALL {
            if safe < found {
                fails_at(safe)?;
            }
            least = failing.into_iter().filter(|&size| size >= safe).min().unwrap_or(found);
        }
    }
    let recipe = if least == found { recipe.clone() } else { recipe.resized(least) };
    Ok(Resized { recipe, passing_size: passing_size.filter(|&size| size < least) })
}
