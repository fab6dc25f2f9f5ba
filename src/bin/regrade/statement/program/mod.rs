//! Finds a program's layout and constraints in its statement. A [`Statement`] comes in, and a
//! [`Reading`] goes out. Read [`read`] first.
//!
//! 1. Sentences are cut into `atoms`, which are grouped as `pieces`, `runs` and `phrases`.
//! 2. Each `outline` is a set of `proposal`s, from a `picture` of the lines or from `prose`, with
//!    its `nesting` and the `kinds` of query.
//!    Its values have `names` of their own.
//! 3. A proposal must `fit` every sample. If none does, `titles` gives a second try.
//! 4. The statement's `claims` go to `english`, and `settle` checks the result against the samples.
//!    `gaps` adds what only the samples show, `structures` the story's trees and the like, and
//!    `cues` finds the rules that went unread.

mod atoms;
mod claims;
mod cues;
mod digits;
mod fit;
mod gaps;
mod kinds;
mod names;
mod nesting;
mod outline;
mod phrases;
mod picture;
mod pieces;
mod proposal;
mod prose;
mod runs;
mod settle;
mod structures;
#[cfg(test)]
mod tests;
mod titles;

use self::fit::{Misfit, Sightings, fit, sample_tokens};
use self::outline::{Outline, StatementText, outlines};
use self::proposal::{Proposal, layout_text};
use self::settle::{Settled, Settler};
use super::page::Statement;
use super::reading::Reading;
use crate::model::failure::{Failure, quoted};

/// Settling a layout is the slow step.
const MOST_SETTLED: usize = 5;
const FINISH_IT: &str = "mend `input` in the file that `regrade describe` prints, or give --input";

struct Candidate<'a> {
    outline: &'a Outline,
    proposal: Proposal,
    seen: Sightings,
}

pub fn read(statement: &Statement) -> Reading {
    let Some(text) = StatementText::of(statement) else {
        let misfit = Failure::new(
            "the statement says too much of its input to be read",
            "give --input and --constraints",
        );
        return Reading { misfit: Some(misfit), ..Reading::default() };
    };
    let plain = read_text(statement, &text);
    if plain.misfit.is_none() || statement.samples.is_empty() {
        return plain;
    }
    let titled = read_text(statement, &StatementText { has_titles: true, ..text });
    if titled.misfit.is_none() { titled } else { plain }
}

fn read_text(statement: &Statement, text: &StatementText) -> Reading {
    let outlines = outlines(text, &statement.format);
    let samples = Vec::from_iter(statement.samples.iter().map(|sample| sample.0.as_str()));
    let settle = |Candidate { outline, proposal, seen }: &Candidate, samples| {
        Settler { text, outline, slots: &proposal.slots, seen, samples }.settle().ok()
    };
    let (fitting, nearest) = candidates(&outlines, &samples);

    let mut settled = Vec::<(u32, Settled)>::new();
    for candidate in fitting.iter().take(MOST_SETTLED) {
        let doubt = candidate.proposal.doubt;
        if settled.iter().any(|(other, best)| *other < doubt && best.broken == 0) {
            break;
        }
        settled.extend(settle(candidate, &samples).map(|own| (doubt, own)));
    }
    let rank = |(doubt, own): &(u32, Settled)| *doubt as usize + 2 * own.broken;
    settled.sort_by_key(rank);
    if let [first, second, ..] = &settled[..]
        && rank(first) == rank(second)
    {
        let [one, other] =
            [first, second].map(|(_, own)| own.reading.layout.clone().unwrap_or_default());
        let cause = format!("the samples fit two layouts: `{one}` and `{other}`");
        return Reading {
            misfit: Some(Failure::new(cause, FINISH_IT)),
            ..settled.swap_remove(0).1.reading
        };
    }
    if let Some((_, mut best)) = settled.into_iter().next() {
        best.reading.notes.extend(
            samples.is_empty().then(|| "the statement has no sample to confirm the layout".into()),
        );
        return best.reading;
    }
    let Some((misfit, candidate)) = nearest else {
        let misfit =
            Failure::new("no layout was found in the statement's section on input", FINISH_IT);
        return Reading { misfit: Some(misfit), ..Reading::default() };
    };
    let layout = layout_text(&candidate.proposal.slots);
    let found = settle(&candidate, &[]).map(|own| own.reading).unwrap_or_default();
    Reading { misfit: Some(unplaced(misfit, &samples, &layout)), layout: Some(layout), ..found }
}

/// The proposals that fit the samples, likeliest first, and the likeliest of those that do not.
fn candidates<'a>(
    outlines: &'a [Outline],
    samples: &[&str],
) -> (Vec<Candidate<'a>>, Option<(Misfit, Candidate<'a>)>) {
    let tokens = Vec::from_iter(samples.iter().map(|sample| sample_tokens(sample)));
    let own =
        |outline: &'a Outline| outline.proposals.0.iter().map(move |proposal| (outline, proposal));
    let mut all = Vec::from_iter(
        outlines.iter().flat_map(own).filter(|(_, proposal)| !proposal.slots.is_empty()),
    );
    all.sort_by_key(|(_, proposal)| proposal.doubt);
    let (mut fitting, mut nearest) = (Vec::<Candidate>::new(), None);
    for (outline, proposal) in all {
        let mut proposal = proposal.clone();
        match fit(&mut proposal.slots, &tokens) {
            Ok(seen) => {
                let layout = layout_text(&proposal.slots);
                if fitting.iter().all(|other| layout_text(&other.proposal.slots) != layout) {
                    fitting.push(Candidate { outline, proposal, seen });
                }
            }
            Err(misfit) => {
                nearest = nearest
                    .or(Some((misfit, Candidate { outline, proposal, seen: Sightings::new() })))
            }
        }
    }
    (fitting, nearest)
}

fn unplaced(Misfit { sample, line }: Misfit, samples: &[&str], layout: &str) -> Failure {
    let place = match samples[sample].lines().nth(line).filter(|text| !text.trim().is_empty()) {
        Some(text) => {
            format!("cannot place line {} of sample {}, {}", line + 1, sample + 1, quoted(text))
        }
        None => format!("wants more lines than sample {} has", sample + 1),
    };
    Failure::new(
        format!("no layout fits the samples: the likeliest, `{layout}`, {place}"),
        FINISH_IT,
    )
}
