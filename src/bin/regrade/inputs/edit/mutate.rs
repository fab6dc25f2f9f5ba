//! Small random changes to a draft, above all those that make one value depend on others.

use super::draft::{Draft, DraftValue, ListEdit};
use crate::inputs::compile::schema::Role;
use crate::inputs::generate::distribution::{coincidence, limits, round, uniform};
use crate::inputs::tuning::rarity;
use crate::model::random::{Random, weighted};

/// Changes one value, or the order of one list. No length changes.
pub fn mutate(draft: &mut Draft<'_>, random: &mut Random) {
    let space = draft.space;
    let by_var = space.free_vars().map(|var| draft.values(var, &[]));
    let by_var = Vec::from_iter(by_var.filter(|values| !values.is_empty()));
    if by_var.is_empty() {
        return;
    }
    // Choosing the variable first gives a lone number as much attention as a whole row.
    let values = &by_var[random.below(by_var.len())];
    let old @ &DraftValue { var, ref address, .. } = &values[random.below(values.len())];
    match (random.one_in(rarity::REORDERING), address.split_last(), space.schema().list_of(var)) {
        (true, Some((&turn, scope)), Some(list)) => {
            let other = random.below(draft.longest(list, scope));
            let edits =
                [ListEdit::Swap(turn, other), ListEdit::Copy(other, turn), ListEdit::Reverse];
            draft.edit(list, scope, &edits[random.below(edits.len())]);
        }
        _ if !space.schema().is_number(var) => {
            let options =
                [values[random.below(values.len())].value, uniform(random, space.range(var))];
            draft.set(var, address, random.pick(&options));
        }
        _ => draft.set(var, address, new_number(draft, &by_var, old, random)),
    }
}

fn new_number(
    draft: &Draft<'_>,
    by_var: &[Vec<DraftValue>],
    old: &DraftValue,
    random: &mut Random,
) -> i128 {
    let (schema, range) = (draft.schema(), draft.space.range(old.var));
    // In an input of many cases, only the values of the same case count.
    let is_near = |other: &&DraftValue| {
        let shared = old.address.len().min(other.address.len()).saturating_sub(1);
        let is_same = other.var == old.var && other.address == old.address;
        schema.is_number(other.var) && !is_same && other.address[..shared] == old.address[..shared]
    };
    let rows =
        by_var.iter().map(|row| Vec::from_iter(row.iter().filter(is_near).map(|it| it.value)));
    let rows = Vec::from_iter(rows.filter(|row| !row.is_empty()));
    let size = schema.with_role(Role::Size).find_map(|var| draft.get(var, &old.address));
    let mut others = Vec::from_iter(size);
    others.extend(rows.iter().flat_map(|row| [(); 3].map(|()| random.pick(row))));
    let nudge = random.pick(&[-1, 0, 0, 1]);
    let related = |random: &mut Random| match others[..] {
        [] => round(random, range),
        _ => coincidence(random, &others),
    };
    weighted! { random;
        2 => old.value.saturating_add(random.pick(&[-1, 1])),
        1 => random.pick(&limits(range, 5)),
        1 => round(random, range),
        3 => match rows.len() {
            0 => related(random),
            count => summary(&rows[random.below(count)], random).saturating_add(nudge),
        },
        5 => related(random),
    }
}

/// A total that a solution may well compare with: of all, a part or a few of `row`, or the like.
fn summary(row: &[i128], random: &mut Random) -> i128 {
    let sum = |values: &[i128]| values.iter().copied().fold(0, i128::saturating_add);
    let (one, other) = (random.below(row.len()), random.below(row.len()));
    weighted! { random;
        2 => sum(row),
        1 => sum(&row[..=one]),
        1 => sum(&row[one.min(other)..=one.max(other)]),
        1 => sum(&Vec::from_iter(row.iter().copied().filter(|_| random.one_in(2)))),
        1 => sum(row) / random.pick(&[2, row.len() as i128]),
        1 => sum(row).saturating_mul(1 + random.up_to(3)).saturating_add(sum(&row[..one])),
        1 => row.iter().copied().fold(1, i128::saturating_mul),
        1 => row.iter().copied().max().unwrap_or(0),
        1 => row.iter().copied().min().unwrap_or(0),
    }
}
