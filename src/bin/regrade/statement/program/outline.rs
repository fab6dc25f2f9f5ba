//! A statement's sentences, and the layouts that they may mean.

use std::ops::Range;

use super::atoms::sentences;
use super::kinds::{QueryKind, query_kinds};
use super::names::Naming;
use super::phrases::{Passage, passages};
use super::pieces::pieces;
use super::proposal::Proposals;
use super::prose::Introduction;
use super::{picture, prose, titles};
use crate::statement::page::Statement;

/// No statement's sentence is nearly this long, and taking one apart takes quadratic time.
const LONGEST_SENTENCE: usize = 1500;

/// Of any paragraph, and of the sections on input and constraints together.
const MOST_BYTES: usize = 10_000;
const MOST_SENTENCES: usize = 500;

/// The story's sentences, then those of the input, of the constraints, and the rest.
pub struct StatementText {
    pub sentences: Vec<String>,
    pub input: Range<usize>,
    pub constraints: Range<usize>,
    /// Whether unknown nouns stand for numbers, as `titles` has it.
    pub has_titles: bool,
}

impl StatementText {
    /// `None` past the limits above.
    pub fn of(statement: &Statement) -> Option<Self> {
        let Statement { story, input, format, constraints, output, notes, .. } = statement;
        let mut paragraphs = [story, input, constraints, output, notes].into_iter().flatten();
        let of_input = [input, format, constraints].into_iter().flatten().map(String::len);
        if paragraphs.any(|paragraph| paragraph.len() > MOST_BYTES)
            || of_input.sum::<usize>() > MOST_BYTES
        {
            return None;
        }
        let mut all = Vec::new();
        let mut add = |paragraphs: &[String]| {
            let start = all.len();
            all.extend(paragraphs.iter().flat_map(|paragraph| sentences(&rejoined(paragraph))));
            start..all.len()
        };
        add(&statement.story);
        let (input, constraints) = (add(&statement.input), add(&statement.constraints));
        add(&statement.output);
        add(&statement.notes);
        (all.len() <= MOST_SENTENCES).then_some(Self {
            sentences: all,
            input,
            constraints,
            has_titles: false,
        })
    }

    pub fn passages(&self, range: Range<usize>) -> Vec<Passage> {
        let short = range.filter(|&at| self.sentences[at].len() <= LONGEST_SENTENCE);
        let of_sentence = |at: usize| {
            let all = pieces(&self.sentences[at]);
            passages(&if self.has_titles { titles::as_numbers(all) } else { all }, at)
        };
        short.flat_map(of_sentence).collect()
    }
}

/// A page may set a name and its subscript as two formulas.
fn rejoined(text: &str) -> String {
    text.replace("$$_", "_")
}

/// Layouts that share their names.
pub struct Outline {
    pub proposals: Proposals,
    pub naming: Naming,
    pub introductions: Vec<Introduction>,
    pub kinds: Vec<QueryKind>,
}

pub fn outlines(text: &StatementText, format: &[String]) -> Vec<Outline> {
    let input = text.passages(text.input.clone());
    let mut kinds = query_kinds(&input);
    if kinds.is_empty() {
        kinds = query_kinds(&text.passages(0..text.input.start));
    }
    let blank = Naming::for_sentences(&text.sentences[text.input.start..text.constraints.end]);
    let mut all = Vec::new();
    if !format.is_empty() {
        let (format, mut naming) =
            (Vec::from_iter(format.iter().map(|block| rejoined(block))), blank.clone());
        let proposals = picture::propose(&format, &kinds, &mut naming, text.input.start);
        all.push(Outline { proposals, naming, introductions: Vec::new(), kinds: Vec::new() });
    }
    let has_kinds = !kinds.is_empty();
    for kinds in [kinds].into_iter().chain(has_kinds.then(Vec::new)) {
        let mut naming = blank.clone();
        let (proposals, introductions) = prose::propose(&input, &kinds, &mut naming);
        // A picture is surer than prose, and kinds that were told are surer than none.
        let doubt = 2 * u32::from(!format.is_empty()) + u32::from(has_kinds && kinds.is_empty());
        all.push(Outline { proposals: proposals.doubted(doubt), naming, introductions, kinds });
    }
    all
}
