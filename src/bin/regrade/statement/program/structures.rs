//! Trees, permutations and other structures that a story gives its input, which the section on
//! input may never repeat.

use super::atoms::{Symbol, is_among, symbols};
use super::claims::{Duty, InputClaim};
use super::cues::{is_accounted_for, is_no_rule, states_a_fact, told_structures};
use super::fit::Sightings;
use super::names::Naming;
use super::outline::StatementText;
use super::pieces::{has_word, pieces};
use super::proposal::{Slot, SlotForm, all_slots};

/// In sentences. A longer story has too many facts that are not about the input.
const SHORT_STORY: usize = 4;
const DIRECTED: &str = "directed one-way unidirectional oriented";

/// Two values on each of some lines, which may be the edges of a graph.
pub struct PairedLines<'a> {
    pub ends: [&'a str; 2],
    pub count: &'a str,
}

impl PairedLines<'_> {
    /// The rule that they form a tree, if there are n-1 of them.
    pub fn tree(&self) -> Option<String> {
        let ([u, v], vertices) = (self.ends, self.count.strip_suffix("-1")?);
        Some(format!("tree({u}, {v}, {vertices})"))
    }
}

pub struct Structures<'a> {
    text: &'a StatementText,
    slots: &'a [Slot],
    /// Whether the input has a row or repeat, other than that of the cases.
    pub has_lists: bool,
    pub pairs: Vec<PairedLines<'a>>,
    /// The structures that the input could have, each with the first sentence that speaks of it.
    pub told: Vec<(&'static str, usize)>,
}

impl<'a> Structures<'a> {
    pub fn of(text: &'a StatementText, naming: &Naming, slots: &'a [Slot]) -> Self {
        let says_cases =
            text.sentences[text.input.clone()].iter().any(|each| each.contains("test"));
        let inner = match slots {
            [_, Slot { form: SlotForm::Repeat(_, bodies), .. }] if says_cases => &bodies[0],
            _ => slots,
        };
        let is_list = |slot: &Slot| matches!(slot.form, SlotForm::Row(..) | SlotForm::Repeat(..));
        let has_lists = inner.iter().any(is_list);
        let pairs = Vec::from_iter(all_slots(inner).into_iter().filter_map(paired_lines));
        let mut told = Vec::<(&str, usize)>::new();
        for (at, sentence) in text.sentences[..text.input.start].iter().enumerate() {
            // A list of constraints repeats all that matters, and a story has values of its own.
            let is_value = |symbol: &Symbol| {
                naming.find(symbol, at).is_some() || is_among(&symbol.stem, "i j G T")
            };
            let is_of_input = has_word(&pieces(sentence), "given")
                || text.constraints.is_empty() && symbols(sentence).iter().all(is_value);
            if !is_of_input || is_no_rule(sentence) {
                continue;
            }
            for structure in told_structures(sentence) {
                let is_possible = match structure {
                    "connected" | "simple" | "acyclic" => !pairs.is_empty(),
                    "special" => true,
                    _ => has_lists,
                };
                if is_possible && told.iter().all(|known| known.0 != structure) {
                    told.push((structure, at));
                }
            }
        }
        // A short story before prose is a teacher's, where the rules are often told just once.
        let is_prose =
            text.sentences[text.input.clone()].iter().any(|each| each.contains(" line "));
        if is_prose && has_lists && text.input.start <= SHORT_STORY {
            let facts = (0..text.input.start).filter(|&at| states_a_fact(&text.sentences[at]));
            told.extend(facts.map(|at| ("a fact", at)));
        }
        Self { text, slots, has_lists, pairs, told }
    }

    /// Rules for the structures that `constraints` lack. The samples must still bear them out.
    pub fn guesses(&self, constraints: &str, seen: &Sightings) -> Vec<InputClaim> {
        let said = &self.text.sentences[..self.text.constraints.end];
        let words = Vec::from_iter(said.iter().flat_map(|sentence| pieces(sentence)));
        let promises =
            said[self.text.input.start..].iter().filter(|sentence| !is_no_rule(sentence));
        let promised = promises.flat_map(|sentence| told_structures(sentence));
        let spoken = Vec::from_iter(promised.chain(self.told.iter().map(|told| told.0)));
        let is_wanted =
            |structure| spoken.contains(&structure) && !is_accounted_for(structure, constraints);
        let guess = |text: String| InputClaim {
            duty: Duty::Note(format!("the story is read as {text}")),
            text,
        };

        let mut all = Vec::new();
        if (has_word(&words, "tree trees path") || spoken.contains(&"connected"))
            && !constraints.contains("tree(")
        {
            all.extend(self.pairs.iter().filter_map(PairedLines::tree).map(guess));
        }
        // Of directed edges, these words say more than the constraints of those names do.
        if all.is_empty() && !has_word(&words, DIRECTED) {
            let wanted =
                ["simple", "connected"].into_iter().filter(|structure| is_wanted(structure));
            all.extend(
                wanted.map(|structure| InputClaim::plain(format!("The graph is {structure}."))),
            );
        }
        // A row that never reaches 3 may be a permutation by chance.
        let is_telling =
            |name| seen.get(name).is_some_and(|seen| seen.tokens.contains(&"3".into()));
        for slot in all_slots(self.slots).into_iter().filter(|_| is_wanted("permutation")) {
            if let SlotForm::Row(name, _) = &slot.form
                && is_telling(name)
            {
                all.push(guess(format!("permutation({name})")));
            }
        }
        all
    }

    /// A sentence that gives a tree's edges a direction, which generated ones do not keep to.
    pub fn direction(&self) -> Option<usize> {
        let is_end = |symbol: &Symbol| {
            self.pairs.iter().any(|pair| pair.tree().is_some() && pair.ends[1] == symbol.stem)
        };
        self.text.input.clone().find(|&at| {
            let sentence = &self.text.sentences[at];
            has_word(&pieces(sentence), "parent child directed son")
                && symbols(sentence).iter().any(is_end)
        })
    }
}

fn paired_lines(slot: &Slot) -> Option<PairedLines<'_>> {
    let SlotForm::Repeat(count, alternatives) = &slot.form else { return None };
    let [body] = &alternatives[..] else { return None };
    let [u, v, ..] = &body[..] else { return None };
    let is_value = |slot: &Slot| matches!(slot.form, SlotForm::Value(_));
    let lines = PairedLines { ends: [u.name()?, v.name()?], count: &count.text };
    (v.begins_line != Some(true) && body.iter().all(is_value)).then_some(lines)
}
