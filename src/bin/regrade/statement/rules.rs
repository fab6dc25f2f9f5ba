//! Takes constraints from text to a description: all of them or none, for what a user typed, and
//! as many as can be understood, for the sentences of a statement.

use super::{english, implied, pasted, signature};
use crate::description::Description;
use crate::description::grammar::{Clause, LayoutItem, TextResult, parse_layout};
use crate::model::call::Signature;
use crate::model::failure::{Failure, Notes, Result};

/// Each sentence that clashes costs a pass over all the rest. Real statements have a few dozen.
const MOST_SENTENCES: usize = 300;

pub fn parse(layout: &str, constraints: &str, notes: &mut Notes) -> Result<Description> {
    // A fault in the layout is reported first.
    items_of(layout)?;
    InputShape::Layout(layout).describe(constraints, typed_clauses(constraints)?, notes)
}

/// The layout comes from `signature`, and from the constraints where a parameter has no kind.
pub fn parse_for_function(
    signature: &Signature,
    constraints: &str,
    notes: &mut Notes,
) -> Result<Description> {
    let vocabulary =
        signature::Vocabulary::of(signature, constraints).without_helpers(constraints, notes);
    let text = vocabulary.plain_text(constraints);
    InputShape::Function(&vocabulary.signature).describe(&text, typed_clauses(&text)?, notes)
}

/// What constraints are read beside.
#[derive(Clone, Copy)]
pub enum InputShape<'a> {
    Layout(&'a str),
    Function(&'a Signature),
}

impl InputShape<'_> {
    fn describe(
        self,
        text: &str,
        mut clauses: Vec<Clause>,
        notes: &mut Notes,
    ) -> Result<Description> {
        let function = match self {
            Self::Function(function) => function,
            Self::Layout(layout) => {
                return implied::describe((layout, items_of(layout)?), (text, clauses), notes);
            }
        };
        // A guessed line joins the text, so that an error has something to quote.
        let mut text = text.to_owned();
        for (line, note) in signature::missing_lines(&function.parameters, &clauses) {
            text = format!("{}; ", text.trim_end());
            clauses.extend(typed_clauses(&(" ".repeat(text.len()) + &line))?);
            text.push_str(&line);
            notes.push(note);
        }
        let (layout, kinds) = signature::layout_of(function, &clauses);
        clauses.extend(kinds);
        implied::describe((&layout, items_of(&layout)?), (&text, clauses), notes)
    }
}

fn typed_clauses(text: &str) -> Result<Vec<Clause>> {
    clauses_of(text).map_err(|error| error.in_constraints(text))
}

fn clauses_of(text: &str) -> TextResult<Vec<Clause>> {
    let clauses = english::read_lines(&pasted::constraint_tokens(text)?)?;
    pasted::check_numbers(text, &clauses).map(|()| clauses)
}

fn items_of(layout: &str) -> Result<Vec<LayoutItem>> {
    let items = pasted::layout_tokens(layout).and_then(|tokens| parse_layout(&tokens));
    items.map_err(|error| error.in_layout(layout))
}

/// A statement's lines or sentences, read once so that they can be tried beside many layouts.
pub struct Sentences {
    /// One sentence to a line. The clauses' spans point into it.
    text: String,
    parts: Vec<SentencePart>,
    /// The sentences that have words which no part accounts for.
    unread: Vec<usize>,
}

/// Clauses that stand or fall together.
struct SentencePart {
    sentence: usize,
    clauses: Vec<Clause>,
}

/// What some sentences come to beside one layout.
#[derive(Debug)]
pub struct Understanding {
    pub description: Description,
    /// The layout that `constraints` go with. It spells out any length that is not printed.
    pub layout: String,
    /// One to a line, as `parse` takes them.
    pub constraints: Vec<String>,
    /// The places of the sentences that are not enforced in full, in order.
    pub unchecked: Vec<usize>,
    pub notes: Notes,
}

impl Sentences {
    pub fn read(sentences: &[impl AsRef<str>]) -> Self {
        let mut all = Self { text: String::new(), parts: Vec::new(), unread: Vec::new() };
        // Where one power has kept its `^`, a 105 is no flattened 10^5.
        let has_powers = sentences.iter().any(|words| words.as_ref().contains('^'));
        for (sentence, words) in sentences.iter().enumerate() {
            let words = words.as_ref().replace(['\n', '\r'], " ");
            let start = all.text.len();
            all.text += &words;
            let reading =
                pasted::sentence_tokens(&words, start).map(|line| english::read_line(&line));
            let reading = reading.ok().filter(|_| sentence < MOST_SENTENCES);
            let mut is_read = reading.as_ref().is_some_and(|reading| reading.unread.is_none());
            for clauses in reading.into_iter().flat_map(|reading| reading.parts) {
                if has_powers || pasted::check_numbers(&all.text, &clauses).is_ok() {
                    all.parts.push(SentencePart { sentence, clauses });
                } else {
                    is_read = false;
                }
            }
            all.unread.extend((!is_read).then_some(sentence));
            all.text.push('\n');
        }
        all
    }

    /// Whether every word of that sentence is accounted for, whatever the layout.
    pub fn is_read(&self, sentence: usize) -> bool {
        !self.unread.contains(&sentence)
    }

    /// Fails only if the layout itself is at fault. Values may be left without bounds.
    pub fn beside(&self, shape: InputShape) -> Result<Understanding> {
        let describe = |parts: &[&SentencePart]| {
            let clauses = parts.iter().flat_map(|part| part.clauses.clone()).collect();
            let mut notes = Notes::new();
            shape.describe(&self.text, clauses, &mut notes).map(|described| (described, notes))
        };
        // Each failure points at a sentence, which is set aside.
        let (mut kept, mut set_aside) = (Vec::from_iter(&self.parts), Vec::new());
        let (mut description, mut notes) = loop {
            let failure = match describe(&kept) {
                Ok(described) => break described,
                Err(failure) => failure,
            };
            let blamed = sentence_of(&failure)
                .filter(|&blamed| kept.iter().any(|part| part.sentence == blamed));
            let Some(blamed) = blamed.or(kept.last().map(|part| part.sentence)) else {
                return Err(failure);
            };
            set_aside.extend(kept.extract_if(.., |part| part.sentence == blamed));
        };
        // Its other parts may still fit.
        let mut unchecked = self.unread.clone();
        for part in set_aside {
            let at = kept.partition_point(|other| other.sentence <= part.sentence);
            kept.insert(at, part);
            match describe(&kept) {
                Ok(described) => (description, notes) = described,
                Err(_) => unchecked.push(kept.remove(at).sentence),
            }
        }
        unchecked.sort_unstable();
        unchecked.dedup();
        let clauses = kept.iter().flat_map(|part| &part.clauses);
        let (layout, constraints) = implied::tidy_texts(&description, clauses);
        Ok(Understanding { description, layout, constraints, unchecked, notes })
    }
}

fn sentence_of(failure: &Failure) -> Option<usize> {
    let Failure::Refused(refusal) = failure else { return None };
    let excerpt =
        refusal.excerpt.as_ref().filter(|_| refusal.file.as_deref() != Some("--input"))?;
    usize::try_from(excerpt.line - 1).ok()
}
