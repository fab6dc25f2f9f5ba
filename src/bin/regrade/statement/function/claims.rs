//! Keeps as many of a statement's claims as the layout can hold and every sample meets.

use super::examples::Examples;
use crate::description::{Description, as_sum, lost_power};
use crate::model::call::{Parameter, Signature};
use crate::model::failure::{Failure, Result};
use crate::statement::rules::{InputShape, Sentences, Understanding};
use crate::statement::signature::{Vocabulary, WordList, shape_of};

/// Something that is said of the input.
#[derive(Clone)]
pub struct ArgumentClaim {
    /// The words to list if it is not enforced. One of our own guesses has none.
    pub written: Option<String>,
    /// The lines that it may mean, likeliest first. Those that fail are taken off.
    pub readings: Vec<String>,
}

impl ArgumentClaim {
    pub fn ours(line: String) -> Self {
        Self { written: None, readings: vec![line] }
    }

    pub fn of_line(line: &str, vocabulary: &Vocabulary) -> Self {
        let plain = vocabulary.plain(line);
        let words = WordList::of(&plain);
        let mut readings = vec![words.rewritten(|at| {
            let number =
                words.word(at).parse().ok().filter(|&number| lost_power(number).is_some())?;
            Some((at + 1, literal(number)))
        })];
        readings.extend(trees(&words, vocabulary).or_else(|| sorted_by(&words)));
        // Only its samples tell that a search tree may hold a value twice.
        if readings[0].starts_with("bst(") {
            readings.push(readings[0].replace("bst(", "sorted("));
        }
        Self { written: Some(line.to_owned()), readings }
    }
}

/// `number`, written so that 105 is not taken for a flattened power. A page has none of those.
pub fn literal(number: i128) -> String {
    lost_power(number).map_or(number.to_string(), |_| format!("({})", as_sum(number)))
}

/// "`parent` represents a valid tree", and the same of two lists of edges.
fn trees(line: &WordList, vocabulary: &Vocabulary) -> Option<String> {
    let end = line.find("represent/represents/form/forms a? valid? tree/trees .?")?;
    let start = line.find("such/so that").map_or(0, |lead_in| lead_in.end);
    let tree =
        |at: usize| tree_rule(vocabulary.parameters().find(|one| one.name == line.word(at))?);
    let lists = (start..end.start).filter(|&at| line.word(at) != "and");
    let lines: Vec<_> = lists.map(tree).collect::<Option<_>>()?;
    (end.end == line.count() && !lines.is_empty()).then(|| lines.join("; "))
}

/// "`jobs` is sorted by `start_i` in ascending order" is said of `start_i`.
fn sorted_by(line: &WordList) -> Option<String> {
    let sorted = line.find("is already? sorted")?;
    let order =
        line.find("in a? strictly? non~-? increasing/decreasing/ascending/descending order")?;
    let key = match line.word(sorted.end) {
        "by" => (order.start == sorted.end + 2).then_some(sorted.end + 1)?,
        _ => line.end_of("of/by", order.end).filter(|_| order.start == sorted.end)?,
    };
    let is_whole = line.end_of(".?", order.end.max(key + 1)) == Some(line.count());
    is_whole.then(|| format!("{} is sorted {}", line.word(key), line.part(order).replace('`', "")))
}

/// That `list` holds the edges of a tree, or each vertex's parent.
pub fn tree_rule(list: &Parameter) -> Option<String> {
    let name = &list.name;
    match shape_of(list.kind.as_ref()?) {
        (1, false) => Some(format!("parents({name})")),
        (2, false) => Some(format!("tree({name}[i][0], {name}[i][1], {name}.length + 1)")),
        _ => None,
    }
}

/// Claims, and the description that they come to. Every sample is legal under it.
pub struct Claims<'a> {
    all: Vec<ArgumentClaim>,
    understood: Understanding,
    signature: &'a Signature,
    examples: &'a Examples<'a>,
}

impl<'a> Claims<'a> {
    pub fn settled(
        mut all: Vec<ArgumentClaim>,
        signature: &'a Signature,
        examples: &'a Examples,
    ) -> Result<Self> {
        loop {
            let understood = understand(&all, signature)?;
            let unread =
                understood.unchecked.iter().copied().find(|&at| all[at].readings.len() > 1);
            let failed = match (unread, examples.check(&understood.description)) {
                (Some(at), _) => at,
                (None, Ok(())) => return Ok(Self { all, understood, signature, examples }),
                (None, Err(failure)) => broken(&all, signature, examples, failure)?,
            };
            all[failed].readings.remove(0);
        }
    }

    /// These claims and `more`, which come after them.
    pub fn with(&self, more: impl IntoIterator<Item = ArgumentClaim>) -> Result<Self> {
        Self::settled(self.all.iter().cloned().chain(more).collect(), self.signature, self.examples)
    }

    /// For each claim in turn from the last, all of these claims but that one.
    pub fn each_without_one(&self) -> impl Iterator<Item = Self> {
        let held = (0..self.all.len()).rev().filter(|&at| !self.all[at].readings.is_empty());
        held.filter_map(|at| {
            Self::settled(without(&self.all, at), self.signature, self.examples).ok()
        })
    }

    pub fn description(&self) -> &Description {
        &self.understood.description
    }

    /// The words of those that are not enforced in full.
    pub fn unchecked(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for (at, ArgumentClaim { written, readings }) in self.all.iter().enumerate() {
            let is_missed = readings.is_empty() || self.understood.unchecked.contains(&at);
            sentences.extend(
                written.clone().filter(|written| is_missed && !sentences.contains(written)),
            );
        }
        sentences
    }

    pub fn into_understanding(self) -> Understanding {
        self.understood
    }
}

fn understand(all: &[ArgumentClaim], signature: &Signature) -> Result<Understanding> {
    let lines =
        Vec::from_iter(all.iter().map(|claim| claim.readings.first().map_or("", |line| line)));
    Sentences::read(&lines).beside(InputShape::Function(signature))
}

fn without(all: &[ArgumentClaim], at: usize) -> Vec<ArgumentClaim> {
    let mut rest = all.to_vec();
    rest[at].readings.clear();
    rest
}

/// The claim that a sample breaks: the last one without which the samples fare otherwise.
fn broken(
    all: &[ArgumentClaim],
    signature: &Signature,
    examples: &Examples,
    failure: Failure,
) -> Result<usize> {
    let outcome =
        |at: usize| examples.check(&understand(&without(all, at), signature)?.description);
    let held = Vec::from_iter((0..all.len()).rev().filter(|&at| !all[at].readings.is_empty()));
    let outcomes =
        Vec::from_iter(held.iter().map(|&at| (at, outcome(at).map_err(|why| why.in_brief()))));
    let brief = Err(failure.in_brief());
    let mended = outcomes.iter().find(|each| each.1.is_ok());
    let changed = mended.or(outcomes.iter().find(|each| each.1 != brief));
    // Two claims may say the same, so that neither makes a difference alone.
    changed.or(outcomes.first()).map(|each| each.0).ok_or(failure)
}
