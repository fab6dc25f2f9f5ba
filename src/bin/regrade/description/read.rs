//! Reads a test or a generator's output back into an input.
//!
//! Line ends matter only where nothing else says how long something is.

use std::ops::Range;

use super::evaluate::Scalar;
use super::input::{Input, Turn, Value};
use super::lengths::ValuesSoFar;
use super::types::{Description, Item, Name, NameId, Rule, SequenceId};
use crate::model::failure::{Excerpt, Failure, Result, quoted};

/// Turns that may hold no text, such as empty rows at the end of the input.
const SPARE_TURNS: usize = 1_000_000;

impl Description {
    /// Follows the layout alone. [`Description::check`] looks at the constraints.
    pub fn read(&self, text: &str) -> Result<Input> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let mut exact = InputReader::new(self, text, true);
        let input = match exact.whole() {
            Ok(input) if !exact.met_blank || self.allows(&input) => Ok(input),
            first => InputReader::new(self, text, false).whole().or(first),
        };
        input.map_err(|ReadError { cause, span }| {
            let help =
                format!("the layout is {}; correct one or the other", quoted(&self.layout_text));
            Failure::new(cause, help).at(Excerpt::within(text, 1, span))
        })
    }
}

/// Cheaper to make than a `Failure`, for the readings that are tried and dropped.
struct ReadError {
    cause: String,
    span: Range<usize>,
}

struct InputReader<'a> {
    description: &'a Description,
    text: &'a str,
    at: usize,
    known: ValuesSoFar<'a>,
    has_spaces: Vec<bool>,
    /// Whether a blank line is an empty string or row, rather than decoration.
    keeps_blanks: bool,
    met_blank: bool,
    turns_left: usize,
}

impl<'a> InputReader<'a> {
    fn new(description: &'a Description, text: &'a str, keeps_blanks: bool) -> Self {
        let mut has_spaces = vec![false; description.names.len()];
        for constraint in &description.constraints {
            if let Rule::Alphabet(name, letters) = &constraint.rule {
                has_spaces[name.0] |= letters.contains(&' ');
            }
        }
        Self {
            description,
            text,
            at: 0,
            known: ValuesSoFar::new(description),
            has_spaces,
            keeps_blanks,
            met_blank: false,
            turns_left: text.len().saturating_mul(64) + SPARE_TURNS,
        }
    }

    fn whole(&mut self) -> Result<Input, ReadError> {
        let values = self.items(&self.description.items, 0)?;
        match self.token() {
            ("", _) => Ok(Input(values)),
            (_, span) => {
                Err(ReadError { cause: "the input goes on after the layout ends".into(), span })
            }
        }
    }

    fn items(&mut self, items: &'a [Item], turn: usize) -> Result<Vec<Value>, ReadError> {
        let mut values = Vec::new();
        for (index, item) in items.iter().enumerate() {
            match item {
                Item::LineEnd if index == 0 || !matches!(items[index - 1], Item::Repeat(..)) => {
                    self.end_line();
                }
                Item::LineEnd => {}
                Item::Fixed(word) => match self.token() {
                    (found, _) if found == word => {}
                    (found, span) => return Err(unexpected(&quoted(word), found, span)),
                },
                Item::Hidden(name) => values.push(self.known.hide(*name, turn)),
                Item::Value(name) => {
                    values.push(self.cell(*name, turn, &items[index + 1..])?.into())
                }
                Item::Row(sequence, name) => {
                    values.push(self.row(*sequence, *name, turn, &items[index..])?);
                }
                Item::Repeat(sequence, alternatives) => {
                    if items[..index]
                        .iter()
                        .rfind(|item| !matches!(item, Item::Hidden(_)))
                        .is_some_and(|before| !matches!(before, Item::LineEnd | Item::Repeat(..)))
                    {
                        self.end_line();
                    }
                    values.push(self.repeat(*sequence, alternatives, turn, &items[index + 1..])?);
                }
            }
        }
        if !matches!(items.last(), Some(Item::Repeat(..) | Item::LineEnd)) {
            self.end_line();
        }
        self.known.fill_in(items, &mut values);
        Ok(values)
    }

    fn cell(&mut self, name: NameId, turn: usize, after: &[Item]) -> Result<Scalar<'a>, ReadError> {
        let described = &self.description[name];
        let cell = if described.is_text && self.takes_line(name, after) {
            let line = self.line();
            self.at += line.len();
            self.met_blank |= line.is_empty();
            Scalar::text(line)
        } else {
            self.word(name)?
        };
        self.known.store(name, turn, cell);
        Ok(cell)
    }

    /// The next word, as a value of `name`.
    fn word(&mut self, name: NameId) -> Result<Scalar<'a>, ReadError> {
        let Name { text, is_text, notation, .. } = &self.description[name];
        match self.token() {
            ("", span) => Err(unexpected(&quoted(text), "", span)),
            (word, _) if *is_text => Ok(Scalar::text(word)),
            (word, span) => notation.read(word).map(Scalar::Integer).ok_or_else(|| {
                unexpected(&format!("{} for {}", notation.wanted(), quoted(text)), word, span)
            }),
        }
    }

    /// How many words the line has left, for something whose length nothing else gives.
    fn words_left(&mut self) -> usize {
        if !self.keeps_blanks {
            self.at = self.text.len() - self.text[self.at..].trim_start().len();
        }
        let words = self.line().split_whitespace().count();
        self.met_blank |= words == 0;
        words
    }

    /// One line, in level order.
    fn tree(&mut self, sequence: SequenceId, name: NameId) -> Result<Value, ReadError> {
        let (start, mut order) = (self.at, Vec::new());
        for _ in 0..self.words_left() {
            let before = self.at;
            if self.token().0 == "null" {
                order.push(None);
            } else {
                self.at = before;
                order.push(Some(self.word(name)?.into()));
            }
        }
        let span = start..self.at;
        self.end_line();
        self.known
            .tree(sequence, order)
            .map(Value::Repeat)
            .map_err(|cause| ReadError { cause, span })
    }

    /// Whether the string is what is left of the line, spaces and all, or nothing.
    fn takes_line(&mut self, name: NameId, after: &[Item]) -> bool {
        let next = after.iter().find(|item| !matches!(item, Item::Hidden(_)));
        if !matches!(next, None | Some(Item::LineEnd | Item::Repeat(..))) {
            return false;
        }
        if self.has_spaces[name.0] {
            let is_inside_line = !matches!(self.text[..self.at].chars().last(), None | Some('\n'));
            self.at += usize::from(is_inside_line && self.line().starts_with(' '));
            return true;
        }
        let is_blank = self.keeps_blanks && self.skip_to_line_end();
        self.met_blank |= is_blank;
        is_blank
    }

    /// `line` is the row and the items after it.
    fn row(
        &mut self,
        sequence: SequenceId,
        name: NameId,
        turn: usize,
        line: &[Item],
    ) -> Result<Value, ReadError> {
        if let Some(unknown) = self.known.unknown_in(sequence) {
            let end = line.iter().position(|item| matches!(item, Item::LineEnd | Item::Repeat(..)));
            let words = self.words_left();
            self.known.learn_from_line(unknown, &line[..end.unwrap_or(line.len())], words);
        }
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        let length = self.length(sequence)?;
        // No row is longer than the text, so that much room is enough to find where it ends.
        for turn in self.known.evaluator.occur(sequence, turn, length.min(self.text.len() + 1)) {
            match self.cell(name, turn, line)? {
                Scalar::Integer(number) => numbers.push(number),
                Scalar::Text(text, _) => words.push(text.to_owned()),
            }
        }
        let is_text = self.description[name].is_text;
        Ok(if is_text { Value::Texts(words) } else { Value::Integers(numbers) })
    }

    fn repeat(
        &mut self,
        sequence: SequenceId,
        alternatives: &'a [Vec<Item>],
        around: usize,
        after: &[Item],
    ) -> Result<Value, ReadError> {
        if let Some((name, _)) = self.description.tree_names(sequence) {
            return self.tree(sequence, name);
        }
        let unknown = self.known.unknown_in(sequence);
        let count = if unknown.is_some() { usize::MAX } else { self.length(sequence)? };
        let end = if unknown.is_some() { self.end_before(after) } else { usize::MAX };
        let mut turns = Vec::new();
        while turns.len() < count && self.at < end {
            let (start, position) = (self.at, turns.len());
            let turn = self.known.evaluator.occur(sequence, around, position + 1).end - 1;
            self.known.place.push(position);
            let read = self.turn(alternatives, turn);
            self.known.place.pop();
            match read {
                Ok(turn) if unknown.is_none() || self.at > start => turns.push(turn),
                Err(error) if unknown.is_none() || after.is_empty() && !error.span.is_empty() => {
                    return Err(error);
                }
                _ => {
                    self.at = start;
                    break;
                }
            }
        }
        self.known.evaluator.occur(sequence, around, turns.len());
        self.known.learn(sequence, turns.len());
        Ok(Value::Repeat(turns))
    }

    /// The first alternative that fits and ends a line, or else the first that fits.
    fn turn(&mut self, alternatives: &'a [Vec<Item>], turn: usize) -> Result<Turn, ReadError> {
        let (start, mut chosen) = (self.at, 0);
        if alternatives.len() > 1 {
            self.at = self.text.len() - self.text[start..].trim_start().len();
            let words = Vec::from_iter(self.line().split_whitespace().take(64));
            let misfit = |items: &&Vec<Item>| {
                let line = items.iter().take_while(|item| !matches!(item, Item::LineEnd));
                let line = Vec::from_iter(line.filter(|item| item.is_printed()));
                let single =
                    line.iter().take_while(|item| matches!(item, Item::Fixed(_) | Item::Value(_)));
                let is_wrong = |(item, word): (&&Item, &&str)| match item {
                    Item::Value(name) => {
                        let Name { is_text, notation, .. } = self.description[*name];
                        !is_text && notation.read(word).is_none()
                    }
                    _ => matches!(item, Item::Fixed(fixed) if fixed != word),
                };
                let wrong_count = single.clone().count() == line.len() && line.len() != words.len();
                (
                    single.zip(&words).any(is_wrong),
                    wrong_count,
                    !matches!(line.first(), Some(Item::Fixed(_))),
                )
            };
            let best = alternatives.iter().enumerate().min_by_key(|(_, items)| misfit(items));
            chosen = best.map_or(0, |(index, _)| index);
        }
        self.turns_left = self.turns_left.checked_sub(1).ok_or_else(|| ReadError {
            cause: "a count is far larger than the input".into(),
            span: start..start,
        })?;
        Ok(Turn { alternative: chosen, values: self.items(&alternatives[chosen], turn)? })
    }

    /// Where a repeat of unknown length must stop, to leave a line for each line of `after`.
    fn end_before(&self, after: &[Item]) -> usize {
        let lines = after.split(|item| matches!(item, Item::LineEnd | Item::Repeat(..)));
        let needed = lines.filter(|line| line.iter().any(Item::is_printed)).count();
        let text = if self.keeps_blanks { self.text } else { self.text.trim_end() };
        text.len() - text.split_inclusive('\n').rev().take(needed).map(str::len).sum::<usize>()
    }

    fn length(&self, sequence: SequenceId) -> Result<usize, ReadError> {
        self.known.length(sequence).map_err(|cause| ReadError { cause, span: self.at..self.at })
    }

    /// Empty at the end of the text.
    fn token(&mut self) -> (&'a str, Range<usize>) {
        let rest = self.text[self.at..].trim_start();
        let word = &rest[..rest.find(char::is_whitespace).unwrap_or(rest.len())];
        let start =
            if word.is_empty() { self.text.trim_end().len() } else { self.text.len() - rest.len() };
        self.at = self.text.len() - rest.len() + word.len();
        (word, start..start + word.len())
    }

    /// What is left of the current line.
    fn line(&self) -> &'a str {
        self.text[self.at..].lines().next().unwrap_or("")
    }

    /// Passes over spaces, and says whether the line ends there.
    fn skip_to_line_end(&mut self) -> bool {
        let rest = self.text[self.at..].trim_start_matches([' ', '\t', '\r']);
        self.at = self.text.len() - rest.len();
        rest.is_empty() || rest.starts_with('\n')
    }

    fn end_line(&mut self) {
        if self.skip_to_line_end() {
            self.at = self.text.len().min(self.at + 1);
        }
    }
}

fn unexpected(wanted: &str, found: &str, span: Range<usize>) -> ReadError {
    let cause = match found {
        "" => format!("the input ends where {wanted} should be"),
        _ => format!("expected {wanted}, but found {}", quoted(found)),
    };
    ReadError { cause, span }
}
