//! The passes that search anew among simpler inputs, since no series of small changes may lead there.

use super::climb::Climb;
use super::key::{Key, PLAINLY_SMALL};
use crate::description::input::Input;
use crate::inputs::InputSpace;
use crate::inputs::axes::less_a_thing;
use crate::inputs::draft::Draft;
use crate::inputs::numbers::Flavour;
use crate::inputs::odometer::{Alphabet, Reach};
use crate::inputs::plan::{Kind, Role};
use crate::inputs::taste::{Style, Taste};
use crate::inputs::vary::{free_vars, vary};
use crate::model::failure::Result;
use crate::model::random::Random;

/// Candidates made for each run that is left. Many turn out to be no shorter, or known.
const TRIES_FOR_A_RUN: usize = 4;

/// Variations on the input less a thing or two, new values in its lengths, and wholly new inputs.
pub fn among_shorter(climb: &mut Climb<'_>) -> Result<()> {
    let (form, draft, size) = (climb.form, climb.draft(), climb.key.size());
    let needs_large = climb.key.largest > PLAINLY_SMALL;
    if climb.key.each_shorter(form, 1, &mut |_| false) {
        return Ok(());
    }
    let lengths = (0..form.plan().lists.len()).flat_map(|list| draft.lengths(list, &[]));
    let longest = lengths.map(|(_, length)| length).max().unwrap_or(0) + 1;
    let mut random = Random::new(climb.random.below(usize::MAX) as u64);
    let candidates = (0..TRIES_FOR_A_RUN * climb.runs_left).filter_map(|_| {
        let (cap, way) = (1 + random.below(longest), random.below(8));
        let mut taste =
            any_taste(form, &mut random, if way < 2 { cap } else { longest }, needs_large);
        if way < 2 {
            return form.sample(&mut taste);
        }
        let mut shorter = less_a_thing(form, &draft, &mut random)?;
        for _ in 0..random.pick(&[0, 0, 0, 1, 2]) {
            shorter = less_a_thing(form, &shorter, &mut random)?;
        }
        if way < 5 {
            free_vars(form)
                .into_iter()
                // A huge count of things would only make the runs slow.
                .filter(|&var| needs_large || form.plan().variables[var].role != Role::Count)
                .filter(|_| way < 4 || random.below(2) == 0)
                .for_each(|var| shorter.forget(var));
        } else {
            stretch(form, &mut shorter, &mut random);
            (0..1 + random.below(3)).for_each(|_| vary(form, &mut shorter, &mut random));
        }
        form.mend(&shorter, Some(&mut taste))
    });
    climb.attempt(candidates.filter(|input| Key::of(form, input).size() < size)).map(drop)
}

/// A fault that needs large values is sought mostly at the limits, and any other among small ones.
fn any_taste(form: &InputSpace, random: &mut Random, size: usize, needs_large: bool) -> Taste {
    let style = match random.below(8) {
        0 | 1 => Style::Mixed,
        2 => Style::Only(Flavour::Awkward),
        way if (way > 3) == needs_large => Style::Only(Flavour::Limits(random.pick(&[2, 3, 3, 5]))),
        _ => Style::Only(Flavour::small(random.pick(&[2, 3, 4, 5, 8]))),
    };
    Taste::new(form.plan(), random.below(usize::MAX) as u64, size, style)
}

/// Perhaps multiplies the values, since fewer of them may overflow if they are larger.
fn stretch(form: &InputSpace, draft: &mut Draft<'_>, random: &mut Random) {
    let factor = random.pick(&[1, 1, 1, 1, 2, 3, i128::MAX]);
    for var in free_vars(form) {
        let variable = &form.plan().variables[var];
        if variable.kind == Kind::Number && variable.role == Role::Value {
            let largest =
                draft.cells_of(var, &[]).iter().map(|cell| cell.value.saturating_abs()).max();
            let room = (form.range(var).absolute().high / largest.unwrap_or(1).max(1)).max(1);
            draft.change(var, &[], |value| value.saturating_mul(factor.min(room)));
        }
    }
}

/// Tries every shorter input if there are few, which proves the result minimal.
pub fn through_all_shorter(climb: &mut Climb<'_>) -> Result<()> {
    let mut all = Vec::new();
    let is_whole = climb.key.each_shorter(climb.form, 20 * climb.runs_left, &mut |input| {
        all.extend(Some(input).filter(|input| !climb.is_cleared(input)));
        all.len() <= climb.runs_left
    });
    if is_whole { simplest_first(climb, all) } else { Ok(()) }
}

/// Tries the inputs over the fewest values, up to as many tokens as the best has.
pub fn among_simplest(climb: &mut Climb<'_>) -> Result<()> {
    let (most, mut found) = (8 * climb.runs_left, Vec::new());
    for values in 1..=9 {
        let mut all = Vec::new();
        let is_whole = climb.form.each_input(
            Alphabet::Small(values),
            Reach::tokens(climb.key.tokens),
            most,
            &mut |input| {
                all.push(input);
                true
            },
        );
        if !is_whole {
            break;
        }
        found = all;
    }
    simplest_first(climb, found)
}

fn simplest_first(climb: &mut Climb<'_>, mut inputs: Vec<Input>) -> Result<()> {
    inputs.sort_by_cached_key(|input| Key::of(climb.form, input));
    climb.attempt(inputs.into_iter()).map(drop)
}
