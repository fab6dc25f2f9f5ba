//! Turns a failing input into the simplest one that a bounded number of runs can find.
//!
//! In come a failing input and a [`Predicate`] that says which candidates fail too. The contract:
//!
//! - Every candidate is legal. The result is the input itself, or a candidate that failed.
//! - A pass only moves to an input that is simpler, in the order of `complexity.rs`.
//! - The result is called minimal only if the predicate has cleared every shorter legal input.
//! - The same seed, and the same answers from the predicate, give the same result.
//!
//! An input that has a recipe is first made again at smaller sizes, by `resize`. Then the passes
//! run, in the order of [`run_passes`]. Each offers candidates to the best failure so far (`best`).
//!
//! | Pass | Candidates |
//! |---|---|
//! | `shorten::cut_items` | The input less a half of its items, a quarter, and so on down to one |
//! | `shorten::contract_edges` | A graph with the two ends of an edge merged |
//! | `prune::subtrees` | A binary tree less a subtree, or with a subtree hoisted |
//! | `shorten::cut_and_compensate` | One item less, with its value moved to another |
//! | `values::rescale` | All values of a kind replaced by their ranks, shifted or divided |
//! | `values::round` | Reals with fewer places |
//! | `values::lower` | Values moved towards zero, together or alone |
//! | `values::reorder` | Vertices relabelled and turns swapped, so that small values come first |
//! | `resample::sample_shorter` | New shorter inputs, at random or like the best |
//! | `resample::enumerate_shorter` | Every shorter input, if there are few |
//! | `resample::enumerate_simplest` | Every input that is no longer, over the few smallest values |

mod best;
mod complexity;
#[cfg(test)]
mod planted;
mod prune;
mod resample;
mod resize;
mod shorten;
#[cfg(test)]
pub(super) mod tests;
mod values;

use super::recipe::{LazyInput, Recipe};
use super::space::InputSpace;
use super::tuning::{PROOF_STEPS, SMALL, runs_in as runs};
use crate::description::input::Input;
use crate::model::failure::Result;
use best::BestFailure;
pub use best::{Budget, Predicate};
use complexity::Complexity;

pub struct Shrunk {
    pub input: Input,
    /// What makes the input again, if it stayed long.
    pub recipe: Option<Recipe>,
    /// Whether it is proved that no shorter legal input fails.
    pub is_minimal: bool,
    /// A size at which the same recipe passed.
    pub passing_size: Option<usize>,
}

pub fn shrink(
    space: &InputSpace,
    case: &LazyInput,
    predicate: &mut dyn Predicate,
    budget: Budget,
) -> Result<Shrunk> {
    let resize = |recipe| resize::least_failing(space, recipe, predicate, budget.is_costly);
    let resized = case.recipe().map(resize).transpose()?;
    let start = resized.as_ref().map_or_else(|| case.input(space), |(it, _)| space.make(it));
    let mut best = BestFailure::new(space, start.clone(), predicate, budget);
    if best.is_editable() || !budget.is_costly {
        run_passes(&mut best)?;
    }
    // A long input that a short command makes again is more use than a somewhat shorter one.
    let resized = resized.filter(|_| best.complexity.weight > SMALL || best.input == start);
    let input = if resized.is_some() { start } else { best.input };
    let is_cleared = |other: Option<Input>| other.is_some_and(|it| predicate.is_cleared(&it));
    let is_minimal = Complexity::of(space, &input).shorter(space, PROOF_STEPS).all(is_cleared);
    let (recipe, passing_size) = resized.unzip();
    Ok(Shrunk { input, recipe, is_minimal, passing_size: passing_size.flatten() })
}

/// Length comes first, until no pass shortens the input. Only then are values made small.
fn run_passes(best: &mut BestFailure<'_>) -> Result<()> {
    best.pass(runs::CUT, shorten::cut_items)?;
    if !best.is_editable() {
        return Ok(());
    }
    loop {
        best.pass(runs::QUICK, values::rescale)?;
        let length = best.complexity.length();
        best.pass(runs::CUT, prune::subtrees)?;
        best.pass(runs::CUT, shorten::cut_items)?;
        best.pass(runs::QUICK, shorten::contract_edges)?;
        best.pass(runs::COMPENSATE, shorten::cut_and_compensate)?;
        if best.complexity.length() == length {
            best.pass(runs::SAMPLE, resample::sample_shorter)?;
        }
        if best.complexity.length() == length {
            break;
        }
    }
    best.pass(runs::ENUMERATE, resample::enumerate_shorter)?;
    // Lowering the values of a slow input would only find where it is barely slow.
    if !best.budget.is_costly {
        best.pass(runs::QUICK, values::round)?;
        best.pass(runs::LOWER, values::lower)?;
        best.pass(runs::TIDY, values::round)?;
        best.pass(runs::TIDY, shorten::cut_items)?;
        best.pass(runs::QUICK, values::reorder)?;
        best.pass(runs::TIDY, resample::enumerate_simplest)?;
        best.pass(runs::QUICK, values::lower)?;
    }
    Ok(())
}
