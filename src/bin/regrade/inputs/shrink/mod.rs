//! Turns a failing input into the simplest one that a bounded number of runs can find.

mod afresh;
mod climb;
mod key;
mod resize;
mod shorten;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod twins;
mod values;

pub use climb::{Budget, Predicate};

use super::search::{LazyInput, SMALL};
use crate::description::input::Input;
use crate::inputs::{InputSpace, Recipe};
use crate::model::failure::Result;
use climb::Climb;
use key::Key;

/// Inputs and dead ends that a proof of minimality may go through.
const PROOF_STEPS: usize = 50_000;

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
    form: &InputSpace,
    case: &LazyInput,
    predicate: &mut dyn Predicate,
    budget: Budget,
) -> Result<Shrunk> {
    let (mut recipe, mut passing_size) = (None, None);
    if let Some(found) = case.recipe() {
        let resized = resize::least_failing(form, found, predicate, budget.is_costly)?;
        (recipe, passing_size) = (Some(resized.recipe), resized.passing_size);
    }
    let start = recipe.as_ref().map_or_else(|| case.input(form), |recipe| form.make(recipe))?;
    let mut climb = Climb::new(form, start.clone(), predicate, budget);
    if climb.is_small() || !budget.is_costly {
        run_passes(&mut climb)?;
    }
    let Climb { best, key, .. } = climb;
    // A long input that a short command makes again is more use than a somewhat shorter one.
    if recipe.is_some() && (key.weight > SMALL || best == start) {
        return Ok(Shrunk {
            is_minimal: is_minimal(form, &start, predicate),
            input: start,
            recipe,
            passing_size,
        });
    }
    Ok(Shrunk {
        is_minimal: is_minimal(form, &best, predicate),
        input: best,
        recipe: None,
        passing_size: None,
    })
}

/// Each pass has so many runs for each unit of effort.
fn run_passes(climb: &mut Climb<'_>) -> Result<()> {
    climb.pass(60, shorten::cut_turns)?;
    if !climb.is_small() {
        return Ok(());
    }
    loop {
        climb.pass(30, values::rescale)?;
        let size = climb.key.size();
        climb.pass(60, shorten::cut_turns)?;
        climb.pass(30, shorten::contract_edges)?;
        climb.pass(40, shorten::cut_and_make_up)?;
        if climb.key.size() == size {
            climb.pass(160, afresh::among_shorter)?;
        }
        if climb.key.size() == size {
            break;
        }
    }
    climb.pass(60, afresh::through_all_shorter)?;
    // Lowering the values of a slow input would only find where it is barely slow.
    if !climb.budget.is_costly {
        climb.pass(100, values::lower)?;
        climb.pass(20, shorten::cut_turns)?;
        climb.pass(30, values::reorder)?;
        climb.pass(20, afresh::among_simplest)?;
        climb.pass(30, values::lower)?;
    }
    Ok(())
}

fn is_minimal(form: &InputSpace, input: &Input, predicate: &dyn Predicate) -> bool {
    Key::of(form, input).each_shorter(form, PROOF_STEPS, &mut |other| predicate.is_cleared(&other))
}
