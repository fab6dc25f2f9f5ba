//! The least size at which a recipe still fails.

use super::best::Predicate;
use crate::inputs::recipe::Recipe;
use crate::inputs::space::InputSpace;
use crate::inputs::tuning::{EDITABLE, SIZE_MARGIN, SMALL};
use crate::model::failure::Result;

/// Tries doubling sizes, and then bisects. Gives the recipe, and a lesser size at which it passed.
pub fn least_failing(
    space: &InputSpace,
    recipe: &Recipe,
    predicate: &mut dyn Predicate,
    is_costly: bool,
) -> Result<(Recipe, Option<usize>)> {
    let (found, mut passing_size) = (recipe.size().unwrap_or(space.greatest_size()), None);
    let mut failing = vec![found];
    let mut fails_at = |size: usize| -> Result<bool> {
        let fails = !predicate.is_spent()
            && predicate.first_failing(&[space.make(&recipe.resized(size))])?.is_some();
        passing_size = passing_size.max((!fails && !predicate.is_spent()).then_some(size));
        failing.extend(fails.then_some(size));
        Ok(fails)
    };
    let (mut passing, mut least) = (space.least_size() - 1, found);
    let halves = (1..usize::BITS).rev().map(|halvings| found >> halvings);
    for size in halves.filter(|&size| size >= space.least_size().max(4)) {
        if fails_at(size)? {
            least = size;
            break;
        }
        passing = size;
    }
    if space.weight_at(least) > SMALL && is_costly {
        // A run that only just exceeds a limit may not do so again, so the first find stands.
        least = found;
    } else if space.weight_at(least) > SMALL {
        // An array that is one too short is common enough to try first.
        let mut next = least - 1;
        while passing < next {
            *if fails_at(next)? { &mut least } else { &mut passing } = next;
            next = passing.midpoint(least);
        }
        if space.weight_at(least) > EDITABLE {
            let safe = (least + least / SIZE_MARGIN).min(found);
            if safe < found {
                fails_at(safe)?;
            }
            least = failing.into_iter().filter(|&size| size >= safe).min().unwrap_or(found);
        }
    }
    let recipe = if least == found { recipe.clone() } else { recipe.resized(least) };
    Ok((recipe, passing_size.filter(|&size| size < least)))
}
