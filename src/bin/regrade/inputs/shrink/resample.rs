//! The passes that search anew among simpler inputs, since no series of small edits may lead there.

use super::best::BestFailure;
use super::complexity::Complexity;
use crate::inputs::compile::schema::Role;
use crate::inputs::edit::dimensions::remove_any;
use crate::inputs::edit::draft::Draft;
use crate::inputs::edit::mutate::mutate;
use crate::inputs::generate::distribution::Distribution;
use crate::inputs::generate::enumerator::{SizeLimit, ValueSet};
use crate::inputs::generate::sampler::Sampling;
use crate::inputs::tuning::{self, HARMLESS_MAGNITUDE};
use crate::model::failure::Result;
use crate::model::random::{Random, weighted};

/// How a shorter candidate is made. All but the first remove a few items from the best failure.
#[derive(Clone, Copy, PartialEq)]
enum Resampling {
    WhollyNew,
    NewValues,
    SomeNewValues,
    Mutated,
}

pub fn sample_shorter(best: &mut BestFailure<'_>) -> Result<()> {
    use Resampling::*;
    let (space, draft, length) = (best.space, best.draft(), best.complexity.length());
    if best.complexity.shorter(space, 1).next().is_none() {
        return Ok(());
    }
    let needs_large = best.complexity.largest > HARMLESS_MAGNITUDE;
    let lists = 0..space.schema().lists.len();
    let longest = lists.map(|list| draft.longest(list, &[])).max().unwrap_or(0) + 1;
    let random = &mut Random::new(best.random.seed());
    let candidates = (0..tuning::SAMPLES_PER_RUN * best.runs_left).filter_map(|_| {
        let any_size = 1 + random.below(longest);
        let way =
            weighted! { random; 2 => WhollyNew, 2 => NewValues, 1 => SomeNewValues, 3 => Mutated, };
        let sampling = any_sampling(random, needs_large);
        if way == WhollyNew {
            return space.generate(&mut space.sampler(random.seed(), any_size, sampling));
        }
        let filler = space.sampler(random.seed(), longest, sampling);
        let mut shorter = remove_any(&draft, random)?;
        for _ in 0..random.pick(tuning::FURTHER_REMOVALS) {
            shorter = remove_any(&shorter, random)?;
        }
        if way == Mutated {
            scale_up(&mut shorter, random);
            (0..1 + random.below(3)).for_each(|_| mutate(&mut shorter, random));
        } else {
            // A huge count would only make the runs slow.
            let is_count = |var: usize| space.schema().variables[var].role == Role::Count;
            let vars = space.free_vars().filter(|&var| needs_large || !is_count(var));
            vars.filter(|_| way == NewValues || random.one_in(2))
                .for_each(|var| shorter.forget(var));
        }
        shorter.repair(Some(filler))
    });
    best.offer(candidates.filter(|input| Complexity::of(space, input).length() < length)).map(drop)
}

/// A bug that needs large values is sought mostly at the limits, and any other among small ones.
fn any_sampling(random: &mut Random, needs_large: bool) -> Sampling {
    let only = |random: &mut Random, is_large: bool| match is_large {
        true => Sampling::Only(Distribution::Limits(random.pick(&[2, 3, 3, 5]))),
        false => Sampling::Only(Distribution::small(random.pick(&[2, 3, 4, 5, 8]))),
    };
    weighted! { random;
        2 => Sampling::Mixed,
        1 => Sampling::Only(Distribution::Awkward),
        1 => only(random, !needs_large),
        4 => only(random, needs_large),
    }
}

/// Perhaps multiplies the values, since fewer of them may overflow if they are larger.
fn scale_up(draft: &mut Draft<'_>, random: &mut Random) {
    let (schema, factor) = (draft.schema(), random.pick(&[1, 1, 1, 1, 2, 3, i128::MAX]));
    for var in schema.with_role(Role::Value).filter(|&var| schema.is_number(var)) {
        let largest = draft.values(var, &[]).iter().map(|it| it.value.saturating_abs()).max();
        let most = (draft.space.range(var).absolute().high / largest.unwrap_or(1).max(1)).max(1);
        draft.change(var, &[], |value| value.saturating_mul(factor.min(most)));
    }
}

/// If they all pass, that proves the result minimal.
pub fn enumerate_shorter(best: &mut BestFailure<'_>) -> Result<()> {
    let all = best.complexity.shorter(best.space, tuning::SHORTER_STEPS_PER_RUN * best.runs_left);
    let new = all.filter(|input| input.as_ref().is_none_or(|it| !best.predicate.is_cleared(it)));
    let new: Option<Vec<_>> = new.take(best.runs_left + 1).collect();
    best.offer_sorted(new.filter(|new| new.len() <= best.runs_left).unwrap_or_default()).map(drop)
}

/// Uses as many values as leave the inputs few enough to list.
pub fn enumerate_simplest(best: &mut BestFailure<'_>) -> Result<()> {
    let steps = tuning::SIMPLEST_STEPS_PER_RUN * best.runs_left;
    let limit = SizeLimit::tokens(best.complexity.tokens);
    let all_over = |values| best.space.enumerate(ValueSet::Small(values), limit, steps).collect();
    best.offer_sorted((1..=9).map_while(all_over).last().unwrap_or_default()).map(drop)
}
