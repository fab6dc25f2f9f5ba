//! Turns claims into constraints beside one layout. One that a sample breaks, or that leaves no
//! input to generate, was misread, and is listed instead.

use std::collections::BTreeSet;

use super::atoms::{Symbol, is_among, symbols};
use super::claims::{Claim, Duty, claims};
use super::fit::Sightings;
use super::outline::{Outline, StatementText};
use super::pieces::{has_word, pieces};
use super::proposal::{Slot, SlotForm, all_slots, layout_text};
use super::{cues, gaps};
use crate::inputs::InputSpace;
use crate::model::failure::{Failure, Result};
use crate::statement::reading::Reading;
use crate::statement::rules::{InputShape, Sentences, Understanding};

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
        let (layout, naming) = (layout_text(self.slots), &self.outline.naming);
        let mut all = gaps::facts(self.slots, naming, self.seen);
        all.extend(claims(self.text, self.outline, self.slots));
        all.extend(gaps::lengths(self.text, naming, self.seen));
        let (mut dropped, mut broken, mut has_guessed) = (BTreeSet::new(), 0, false);
        for round in 1.. {
            let texts = all
                .iter()
                .enumerate()
                .map(|(at, claim)| if dropped.contains(&at) { "" } else { &claim.text });
            let understanding =
                Sentences::read(&Vec::from_iter(texts)).beside(InputShape::Layout(&layout))?;
            if !std::mem::replace(&mut has_guessed, true) {
                let guesses = self.guesses(&understanding.constraints.join("\n"));
                if !guesses.is_empty() {
                    all.extend(guesses);
                    continue;
                }
            }
            let description = &understanding.description;
            let legal = self
                .samples
                .iter()
                .try_for_each(|sample| description.check(&description.read(sample)?));
            let is_broken = legal.is_err();
            let mut misfit =
                legal.and_then(|()| InputSpace::new(description.clone()).map(drop)).err();
            if let Some(Failure::Refused(refusal)) = &misfit
                && round < MOST_ROUNDS
            {
                let blamed = refusal
                    .excerpt
                    .as_ref()
                    .filter(|_| refusal.file.as_deref() == Some("--constraints"));
                if let Some(at) = blamed
                    .map(|excerpt| excerpt.line as usize - 1)
                    .filter(|&at| at < all.len() && dropped.insert(at))
                {
                    broken += usize::from(is_broken && matches!(all[at].duty, Duty::List(_)));
                    continue;
                }
                if let Some(claim) =
                    gaps::mend(refusal, self.text, naming, self.slots, self.seen, &all)
                {
                    all.push(claim);
                    continue;
                }
            }
            dropped.extend(&understanding.unchecked);
            let misfit = misfit.take();
            return Ok(Settled {
                reading: Reading { misfit, ..self.reading(understanding, &all, &dropped) },
                broken,
            });
        }
        unreachable!()
    }

    /// The structures that the story or the input section speaks of, each with its first sentence.
    fn structures(&self) -> Vec<(&'static str, usize)> {
        let has_lists = self.has_lists();
        let has_edges =
            gaps::paired_lines(self.slots).len() > usize::from(self.has_cases() && !has_lists);
        let mut all = Vec::<(&str, usize)>::new();
        for at in 0..self.text.input.start {
            let sentence = &self.text.sentences[at];
            // A list of constraints repeats all that matters, and a story has values of its own.
            let is_value = |symbol: &Symbol| {
                self.outline.naming.find(symbol, at).is_some() || is_among(&symbol.stem, "i j G T")
            };
            let is_given = sentence.contains("given") || sentence.contains("Given");
            if cues::is_no_rule(sentence)
                || !is_given
                    && (!self.text.constraints.is_empty()
                        || !symbols(sentence).iter().all(is_value))
            {
                continue;
            }
            for structure in cues::told_structures(sentence) {
                let is_possible = match structure {
                    "connected" | "simple" | "acyclic" => has_edges,
                    "special" => true,
                    _ => has_lists,
                };
                all.extend(
                    (is_possible && all.iter().all(|known| known.0 != structure))
                        .then_some((structure, at)),
                );
            }
        }
        all
    }

    /// Other than that of the cases.
    fn has_lists(&self) -> bool {
        let is_list = |slot: &&Slot| matches!(slot.form, SlotForm::Row(..) | SlotForm::Repeat(..));
        all_slots(self.slots).into_iter().filter(is_list).count() > usize::from(self.has_cases())
    }

    fn has_cases(&self) -> bool {
        let says_cases = self.text.sentences[self.text.input.clone()]
            .iter()
            .any(|sentence| sentence.contains("test"));
        says_cases && matches!(self.slots, [_, Slot { form: SlotForm::Repeat(..), .. }])
    }

    fn guesses(&self, constraints: &str) -> Vec<Claim> {
        let said = &self.text.sentences[..self.text.constraints.end];
        let is_said = |word: &str| said.iter().any(|sentence| sentence.contains(word));
        let told = self.structures();
        let is_told = |structure| told.iter().any(|own| own.0 == structure);
        let (mut all, mut graphs) = (Vec::new(), Vec::new());
        if (is_said("tree") || is_told("connected") || is_said("any other") || is_said("path"))
            && !constraints.contains("tree(")
        {
            all.extend(gaps::guesses("tree", self.slots, self.seen));
        }
        // Of directed edges, these words say more than the constraints of those names do.
        let words = Vec::from_iter(said.iter().flat_map(|sentence| pieces(sentence)));
        if !has_word(&words, "directed one-way unidirectional oriented") {
            let promised =
                said[self.text.input.start..].iter().filter(|sentence| !cues::is_no_rule(sentence));
            let promised =
                Vec::from_iter(promised.flat_map(|sentence| cues::told_structures(sentence)));
            for structure in ["simple", "connected"] {
                let is_wanted = is_told(structure) || promised.contains(&structure);
                let is_met = cues::is_accounted_for(structure, constraints) || !all.is_empty();
                graphs.extend(
                    (is_wanted && !is_met)
                        .then(|| Claim::plain(format!("The graph is {structure}."))),
                );
            }
        }
        all.extend(graphs);
        let in_input = self.text.sentences[self.text.input.clone()]
            .iter()
            .any(|sentence| sentence.contains("permutation"));
        if (is_told("permutation") || in_input)
            && !cues::is_accounted_for("permutation", constraints)
        {
            all.extend(gaps::guesses("permutation", self.slots, self.seen));
        }
        all
    }

    fn reading(
        &self,
        understanding: Understanding,
        all: &[Claim],
        dropped: &BTreeSet<usize>,
    ) -> Reading {
        let Understanding { layout, constraints, mut notes, .. } = understanding;
        let rules = constraints.join("\n") + "\n";
        let has_structure = self.has_lists() || rules.contains(" in [");
        let is_hint = |words| if has_structure { cues::hints_at_rule(words, &rules) } else { cues::hints_at_plain_rule(words) };
        let (mut listed, mut confessed) = (BTreeSet::new(), Vec::new());
        for (at, claim) in all.iter().enumerate() {
            match (&claim.duty, dropped.contains(&at)) {
                (Duty::List(sentence), true) => drop(listed.insert(*sentence)),
                (Duty::ListIfHinted(sentence, words), true)
                    if is_hint(words) =>
                {
                    drop(listed.insert(*sentence))
                }
                (Duty::Note(note), false) => notes.push(note.clone()),
                (Duty::Confess(words), _) => confessed.push(words.clone()),
                _ => {}
            }
        }
        for (structure, at) in self.structures() {
            let is_listed =
                listed.iter().any(|&other: &usize| self.text.sentences[other].contains(structure));
            listed.extend((!is_listed && !cues::is_accounted_for(structure, &rules)).then_some(at));
        }
        let mut unchecked =
            Vec::from_iter(listed.iter().map(|&at| self.text.sentences[at].clone()));
        for gaps::PairedLines { ends: [u, v], count } in gaps::paired_lines(self.slots) {
            let Some(vertices) = count.strip_suffix("-1") else { continue };
            // A tree's edges are made in either direction.
            let has_direction =
                |sentence: &&String| has_word(&pieces(sentence), "parent child directed son");
            unchecked.extend(
                self.text.sentences[self.text.input.clone()]
                    .iter()
                    .filter(|sentence| symbols(sentence).iter().any(|symbol| symbol.stem == v))
                    .find(has_direction)
                    .cloned(),
            );
            let tree = format!("tree({u}, {v}, {vertices})");
            if !rules.contains(&tree) && self.samples_meet(&layout, &tree) {
                unchecked.push(format!("The {count} pairs {u} {v} form a tree, if they are meant to, as they do in the samples."));
            }
        }
        let has_blank_line =
            |sample: &&str| sample.trim().lines().any(|line| line.trim().is_empty());
        let speaks_of_it = |sentence: &String| {
            (sentence.contains("blank") || sentence.contains("empty")) && sentence.contains("case")
        };
        if self.samples.iter().any(has_blank_line) && !unchecked.iter().any(speaks_of_it) {
            unchecked.extend(
                self.text.sentences[self.text.input.clone()]
                    .iter()
                    .find(|sentence| speaks_of_it(sentence))
                    .cloned(),
            );
        }
        unchecked.extend(confessed);
        let mut known = BTreeSet::new();
        unchecked.retain(|sentence| known.insert(sentence.clone()));
        Reading { layout: Some(layout), constraints, unchecked, notes, ..Reading::default() }
    }

    fn samples_meet(&self, layout: &str, rule: &str) -> bool {
        let facts = gaps::facts(self.slots, &self.outline.naming, self.seen);
        let lines = Vec::from_iter(facts.iter().map(|fact| fact.text.as_str()).chain([rule]));
        Sentences::read(&lines).beside(InputShape::Layout(layout)).is_ok_and(
            |Understanding { description, .. }| {
                self.samples.iter().all(|sample| {
                    description.read(sample).is_ok_and(|input| description.allows(&input))
                })
            },
        )
    }
}
