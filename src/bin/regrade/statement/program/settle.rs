//! Turns claims into constraints beside one layout. One that a sample breaks, or that leaves no
//! input to generate, was misread, and is listed instead.

use std::collections::BTreeSet;

use super::claims::{Duty, InputClaim, claims};
use super::fit::Sightings;
use super::outline::{Outline, StatementText};
use super::proposal::{Slot, layout_text};
use super::structures::{PairedLines, Structures};
use super::{cues, gaps};
use crate::description::Description;
use crate::inputs::InputSpace;
use crate::model::failure::{Failure, Refusal, Result};
use crate::statement::reading::Reading;
use crate::statement::rules::{InputShape, Sentences, Understanding, parse};

/// Each round drops a claim or adds one. A statement that needs more was not understood.
const MOST_ROUNDS: usize = 40;

pub struct Settled {
    pub reading: Reading,
    /// How many of the statement's own claims a sample broke.
    pub broken: usize,
}

pub struct Settler<'a> {
    pub text: &'a StatementText,
    pub outline: &'a Outline,
    pub slots: &'a [Slot],
    pub seen: &'a Sightings,
    pub samples: &'a [&'a str],
}

impl Settler<'_> {
    /// Fails if the layout is none that can be written.
    pub fn settle(&self) -> Result<Settled> {
        let naming = &self.outline.naming;
        let story = Structures::of(self.text, naming, self.slots);
        let mut all = gaps::facts(self.slots, naming, self.seen);
        all.extend(claims(self.text, self.outline, self.slots));
        all.extend(gaps::lengths(self.text, naming, self.seen));
        let (mut dropped, mut broken) = (BTreeSet::new(), 0);
        let mut understanding = self.understand(&all, &dropped)?;
        let guesses = story.guesses(&(understanding.constraints.join("\n") + "\n"), self.seen);
        if !guesses.is_empty() {
            all.extend(guesses);
            understanding = self.understand(&all, &dropped)?;
        }
        let mut rounds = 0..MOST_ROUNDS;
        let misfit = loop {
            let legal = self.check_samples(&understanding.description);
            let is_broken = legal.is_err();
            let refusal =
                match legal.and_then(|()| InputSpace::new(understanding.description.clone())) {
                    Err(Failure::Refused(refusal)) if rounds.next().is_some() => refusal,
                    outcome => break outcome.err(),
                };
            if let Some(at) = blamed(&refusal).filter(|&at| at < all.len() && dropped.insert(at)) {
                broken += usize::from(is_broken && matches!(all[at].duty, Duty::List(_)));
            } else if let Some(claim) =
                gaps::mend(&refusal, self.text, naming, self.slots, self.seen, &all)
            {
                all.push(claim);
            } else {
                break Some(Failure::Refused(refusal));
            }
            understanding = self.understand(&all, &dropped)?;
        };
        let Understanding { layout, constraints, mut notes, unchecked, .. } = understanding;
        dropped.extend(unchecked);
        // The text is what the user gets, so it too must hold.
        let written =
            || self.check_samples(&parse(&layout, &constraints.join("\n"), &mut Vec::new())?);
        let misfit = misfit.or_else(|| written().err());
        for (at, claim) in all.iter().enumerate() {
            if let Duty::Note(note) = &claim.duty
                && !dropped.contains(&at)
            {
                notes.push(note.clone());
            }
        }
        let unchecked = self.unchecked(&story, &all, &dropped, &(constraints.join("\n") + "\n"));
        let reading = Reading {
            layout: Some(layout),
            constraints,
            unchecked,
            notes,
            misfit,
            ..Reading::default()
        };
        Ok(Settled { reading, broken })
    }

    /// A dropped claim leaves an empty line, so that a failure's line is its claim's place.
    fn understand(&self, all: &[InputClaim], dropped: &BTreeSet<usize>) -> Result<Understanding> {
        let lines = all
            .iter()
            .enumerate()
            .map(|(at, claim)| if dropped.contains(&at) { "" } else { &claim.text });
        Sentences::read(&Vec::from_iter(lines)).beside(InputShape::Layout(&layout_text(self.slots)))
    }

    fn check_samples(&self, description: &Description) -> Result<()> {
        self.samples.iter().try_for_each(|sample| description.check(&description.read(sample)?))
    }

    /// The statement's sentences that `rules` do not enforce, and then our own doubts.
    fn unchecked(
        &self,
        story: &Structures,
        all: &[InputClaim],
        dropped: &BTreeSet<usize>,
        rules: &str,
    ) -> Vec<String> {
        let is_hint = |words| match story.has_lists || rules.contains(" in [") {
            true => cues::hints_at_rule(words, rules),
            false => cues::hints_at_plain_rule(words),
        };
        let owed = |&at: &usize| match &all[at].duty {
            Duty::List(sentence) => Some(*sentence),
            Duty::ListIfHinted(sentence, words) => is_hint(words).then_some(*sentence),
            _ => None,
        };
        let mut listed = BTreeSet::from_iter(dropped.iter().filter_map(owed));
        for &(structure, at) in &story.told {
            let is_listed =
                listed.iter().any(|&other| self.text.sentences[other].contains(structure));
            listed.extend((!is_listed && !cues::is_accounted_for(structure, rules)).then_some(at));
        }
        // What was not read of a value is likeliest to be where it is brought in.
        let is_confessed = |name: &String| {
            all.iter().any(|claim| matches!(&claim.duty, Duty::Confess(own, _) if own == name))
        };
        let introductions =
            self.outline.introductions.iter().filter(|each| each.names.iter().any(is_confessed));
        listed.extend(introductions.map(|each| each.sentence));
        listed.extend(story.direction().into_iter().chain(self.blank_lines()));

        let mut unchecked =
            Vec::from_iter(listed.iter().map(|&at| self.text.sentences[at].clone()));
        unchecked.extend(story.pairs.iter().filter_map(|pairs| self.unsaid_tree(pairs, rules)));
        for claim in all {
            if let Duty::Confess(_, words) = &claim.duty {
                unchecked.push(words.clone());
            }
        }
        let mut known = BTreeSet::new();
        unchecked.retain(|sentence| known.insert(sentence.clone()));
        unchecked
    }

    /// The sentence that puts blank lines between cases, which no layout prints.
    fn blank_lines(&self) -> Option<usize> {
        let has_one = |sample: &&str| sample.trim().lines().any(|line| line.trim().is_empty());
        let says_so = |&at: &usize| {
            let sentence = &self.text.sentences[at];
            (sentence.contains("blank") || sentence.contains("empty"))
                && (sentence.contains("line") || sentence.contains("case"))
        };
        self.text.input.clone().find(says_so).filter(|_| self.samples.iter().any(has_one))
    }

    fn unsaid_tree(&self, pairs: &PairedLines, rules: &str) -> Option<String> {
        let tree = pairs.tree().filter(|tree| !rules.contains(tree))?;
        let mut all = gaps::facts(self.slots, &self.outline.naming, self.seen);
        all.push(InputClaim::plain(tree));
        self.check_samples(&self.understand(&all, &BTreeSet::new()).ok()?.description).ok()?;
        let PairedLines { ends: [u, v], count } = pairs;
        Some(format!(
            "The {count} pairs {u} {v} form a tree as in the samples, if they are meant to."
        ))
    }
}

/// The place of the claim that `refusal` points at.
fn blamed(refusal: &Refusal) -> Option<usize> {
    let excerpt =
        refusal.excerpt.as_ref().filter(|_| refusal.file.as_deref() == Some("--constraints"))?;
    usize::try_from(excerpt.line - 1).ok()
}
