//! Reads the samples with a proposed layout. They must be read to the last token, and where a line
//! ends once it must end always.

use std::collections::BTreeMap;

use super::proposal::{Amount, Slot, SlotForm};
use crate::description::grammar::{Term, TermForm};

/// What the samples hold for one name.
#[derive(Clone, Debug, Default)]
pub struct Sighting {
    pub tokens: Vec<String>,
    /// The integers that always equalled its length.
    pub lengths: Vec<String>,
    /// The integers that it never exceeded, each with whether it ever equalled that.
    pub ceilings: Vec<(String, bool)>,
}

impl Sighting {
    /// `None` if any is not written as an integer is.
    pub fn integers(&self) -> Option<Vec<i128>> {
        let integer =
            |token: &String| token.parse().ok().filter(|n: &i128| n.to_string() == *token);
        self.tokens.iter().map(integer).collect()
    }
}

pub type Sightings = BTreeMap<String, Sighting>;

/// Where a layout and a sample part ways. Both count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Misfit {
    pub sample: usize,
    pub line: usize,
}

pub struct SampleToken<'a> {
    text: &'a str,
    line: usize,
    begins_line: bool,
}

pub fn sample_tokens(sample: &str) -> Vec<SampleToken<'_>> {
    let mut tokens = Vec::new();
    for (line, words) in sample.lines().enumerate() {
        let token = |(at, text)| SampleToken { text, line, begins_line: at == 0 };
        tokens.extend(words.split_whitespace().enumerate().map(token));
    }
    tokens
}

/// Also settles where the lines of `slots` end.
pub fn fit(slots: &mut [Slot], samples: &[Vec<SampleToken>]) -> Result<Sightings, Misfit> {
    let mut seen = Sightings::new();
    for (sample, tokens) in samples.iter().enumerate() {
        let mut reader = SampleReader { rest: tokens, integers: BTreeMap::new(), seen: &mut seen };
        if reader.slots(slots, 1).is_none() || !reader.rest.is_empty() {
            let past_the_end = tokens.last().map_or(0, |last| last.line + 1);
            return Err(Misfit {
                sample,
                line: reader.rest.first().map_or(past_the_end, |next| next.line),
            });
        }
    }
    Ok(seen)
}

struct SampleReader<'a> {
    rest: &'a [SampleToken<'a>],
    /// The latest value of each, and under `|s|` the latest length of each.
    integers: BTreeMap<String, i128>,
    seen: &'a mut Sightings,
}

impl SampleReader<'_> {
    /// They begin a line.
    fn slots(&mut self, slots: &mut [Slot], turn: i128) -> Option<()> {
        let mut must_begin = true;
        for slot in slots {
            if must_begin && slot.begins_line.replace(true) == Some(false) {
                return None;
            }
            let Slot { form, begins_line, is_column } = slot;
            match form {
                SlotForm::Value(name) => self.value(name, begins_line, |_| true)?,
                SlotForm::Fixed(word) => drop(self.token(begins_line, |text| text == word)?),
                SlotForm::Letters(name, length) => {
                    let length = self.count(length, turn)?;
                    self.value(name, begins_line, |text| text.chars().count() == length)?;
                }
                SlotForm::Row(name, length) => {
                    for at in 0..self.count(length, turn)? {
                        self.value(name, if at == 0 { begins_line } else { is_column }, |_| true)?;
                    }
                    self.integers.remove(name);
                    (*is_column != Some(true) || *begins_line != Some(false)).then_some(())?;
                }
                SlotForm::Repeat(count, alternatives) => self.repeat(count, alternatives, turn)?,
            }
            must_begin = slot.fills_lines();
        }
        Some(())
    }

    fn repeat(&mut self, count: &Amount, alternatives: &mut [Vec<Slot>], turn: i128) -> Option<()> {
        let (count, outside) = (self.count(count, turn)?, self.integers.clone());
        // A turn may hold nothing, but hardly more often than there are tokens.
        for turn in 1..=count.min(2 * self.rest.len() + 2) {
            let next = self.rest.first().map(|token| token.text);
            let is_next = |body: &&mut Vec<Slot>| match body.first().map(|slot| &slot.form) {
                Some(SlotForm::Fixed(word)) => next == Some(word),
                _ => true,
            };
            self.slots(alternatives.iter_mut().find(is_next)?, turn as i128)?;
        }
        self.integers = outside;
        Some(())
    }

    fn token(
        &mut self,
        begins_line: &mut Option<bool>,
        fits: impl Fn(&str) -> bool,
    ) -> Option<String> {
        let (token, rest) = self.rest.split_first().filter(|(token, _)| fits(token.text))?;
        (*begins_line.get_or_insert(token.begins_line) == token.begins_line).then_some(())?;
        self.rest = rest;
        Some(token.text.to_owned())
    }

    fn value(
        &mut self,
        name: &str,
        begins_line: &mut Option<bool>,
        fits: impl Fn(&str) -> bool,
    ) -> Option<()> {
        let token = self.token(begins_line, fits)?;
        let others = || {
            self.integers.keys().filter(|other| *other != name && !other.starts_with('|')).cloned()
        };
        let first = || Sighting {
            tokens: Vec::new(),
            lengths: others().collect(),
            ceilings: others().map(|other| (other, false)).collect(),
        };
        let sighting = self.seen.entry(name.to_owned()).or_insert_with(first);
        let (length, integer) = (token.chars().count() as i128, token.parse().ok());
        sighting.lengths.retain(|other| self.integers.get(other) == Some(&length));
        sighting.ceilings.retain_mut(|(other, is_reached)| {
            let other = self.integers.get(other).copied();
            *is_reached |= other == integer;
            integer.is_some() && integer <= other
        });
        self.integers.insert(format!("|{name}|"), length);
        match integer {
            Some(integer) => self.integers.insert(name.to_owned(), integer),
            None => self.integers.remove(name),
        };
        sighting.tokens.push(token);
        Some(())
    }

    fn count(&self, amount: &Amount, turn: i128) -> Option<usize> {
        self.worth(&amount.term, turn)?.try_into().ok()
    }

    fn worth(&self, term: &Term, turn: i128) -> Option<i128> {
        match &term.form {
            TermForm::Number(number) => Some(*number),
            TermForm::Named(named) => {
                self.integers.get(&named.text).copied().or((named.text == "i").then_some(turn))
            }
            TermForm::Bars(string) => self.integers.get(&format!("|{}|", string.bare()?)).copied(),
            TermForm::Binary(left, operator, right) => {
                operator.applied(self.worth(left, turn)?, self.worth(right, turn)?)
            }
            _ => None,
        }
    }
}
