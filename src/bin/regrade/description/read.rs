//! Reads a test or a generator's output back into an input.
//!
//! Line ends matter only where nothing else says how long something is.

use std::ops::Range;

use super::evaluate::{Evaluator, NoValue, Scalar};
use super::input::{Input, Turn, Value};
use super::types::{Comparison, Description, Expr, Item, NameId, Rule, SequenceId};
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
    evaluator: Evaluator<'a>,
    place: Vec<usize>,
    /// For each hidden name, the turn that it belongs to and its value once that is known.
    hidden: Vec<(usize, Option<i128>)>,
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
            evaluator: Evaluator::new(description),
            place: Vec::new(),
            hidden: vec![(0, Some(0)); description.names.len()],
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
                Item::Hidden(name) => {
                    self.hidden[name.0] = (turn, None);
                    values.push(Value::Integer(0));
                }
                Item::Value(name) => {
                    values.push(match self.cell(*name, turn, &items[index + 1..])? {
                        Scalar::Integer(number) => Value::Integer(number),
                        Scalar::Text(text, _) => Value::Text(text.to_owned()),
                    })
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
        for (item, value) in items.iter().filter(|item| item.has_value()).zip(&mut values) {
            if let Item::Hidden(name) = item {
                let known = self.hidden[name.0].1;
                *value = Value::Integer(known.unwrap_or_else(|| self.least(*name)));
            }
        }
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
            match self.token() {
                ("", span) => return Err(unexpected(&quoted(&described.text), "", span)),
                (word, _) if described.is_text => Scalar::text(word),
                (word, span) => Scalar::Integer(word.parse().map_err(|_| {
                    unexpected(&format!("an integer for {}", quoted(&described.text)), word, span)
                })?),
            }
        };
        self.evaluator.set(name, turn, cell);
        if let Scalar::Text(_, length) = cell {
            self.learn_from_text(name, length);
        }
        Ok(cell)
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

    /// Gives a hidden name the length of the string that defines it.
    fn learn_from_text(&mut self, text: NameId, length: usize) {
        for constraint in &self.description.constraints {
            if let Rule::Compare(left, Comparison::Equal, right) = &constraint.rule
                && let (Expr::Value(name), Expr::Length(of)) | (Expr::Length(of), Expr::Value(name)) =
                    (left, right)
                && *of == text
                && self.hidden[name.0].1.is_none()
            {
                self.settle(*name, length);
            }
        }
    }

    /// `line` is the row and the items after it.
    fn row(
        &mut self,
        sequence: SequenceId,
        name: NameId,
        turn: usize,
        line: &[Item],
    ) -> Result<Value, ReadError> {
        if let Some(unknown) = self.unknown_in(sequence) {
            if !self.keeps_blanks {
                self.at = self.text.len() - self.text[self.at..].trim_start().len();
            }
            let tokens = self.line().split_whitespace().count();
            self.met_blank |= tokens == 0;
            let on_line =
                line.iter().take_while(|item| !matches!(item, Item::LineEnd | Item::Repeat(..)));
            self.solve(unknown, tokens, |reader| {
                let size = |item: &Item| match item {
                    Item::Row(sequence, _) => reader.length(*sequence).unwrap_or(0),
                    _ => usize::from(item.is_printed()),
                };
                on_line.clone().map(size).fold(0, usize::saturating_add)
            });
        }
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        let length = self.length(sequence)?;
        // No row is longer than the text, so that much room is enough to find where it ends.
        for turn in self.evaluator.occur(sequence, turn, length.min(self.text.len() + 1)) {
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
        let unknown = self.unknown_in(sequence);
        let count = if unknown.is_some() { usize::MAX } else { self.length(sequence)? };
        let end = if unknown.is_some() { self.end_before(after) } else { usize::MAX };
        let mut turns = Vec::new();
        while turns.len() < count && self.at < end {
            let (start, position) = (self.at, turns.len());
            let turn = self.evaluator.occur(sequence, around, position + 1).end - 1;
            self.place.push(position);
            let read = self.turn(alternatives, turn);
            self.place.pop();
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
        self.evaluator.occur(sequence, around, turns.len());
        if let Some(unknown) = unknown.filter(|name| self.hidden[name.0].1.is_none()) {
            self.solve(unknown, turns.len(), |reader| reader.length(sequence).unwrap_or(0));
        }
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
                        !self.description[*name].is_text && word.parse::<i128>().is_err()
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
        let length = self.evaluator.integer(&self.description[sequence].length, &self.place);
        let cause = match length {
            Ok(length @ 0..) => return Ok(length.try_into().unwrap_or(usize::MAX)),
            Ok(length) => format!("a row or repeat would have length {length}"),
            Err(NoValue::Absent | NoValue::Undefined) => "a length cannot be worked out".to_owned(),
        };
        Err(ReadError { cause, span: self.at..self.at })
    }

    fn unknown_in(&self, sequence: SequenceId) -> Option<NameId> {
        let names = self.description[sequence].length.names();
        names.into_iter().find(|name| self.hidden[name.0].1.is_none())
    }

    /// Gives `name` the least value, from its own least, at which `measure` reaches `wanted`.
    fn solve(&mut self, name: NameId, wanted: usize, measure: impl Fn(&Self) -> usize) {
        let least = if wanted == 0 { self.least(name).clamp(0, 1) as usize } else { 0 };
        self.settle(name, least);
        if measure(self) == wanted {
            return;
        }
        let (mut low, mut high) = (0, 4 * wanted + 64);
        while low < high {
            let middle = low.midpoint(high);
            self.settle(name, middle);
            if measure(self) < wanted { low = middle + 1 } else { high = middle }
        }
        self.settle(name, low);
    }

    fn settle(&mut self, name: NameId, value: usize) {
        self.hidden[name.0].1 = Some(value as i128);
        self.evaluator.set(name, self.hidden[name.0].0, Scalar::Integer(value as i128));
    }

    /// For a hidden name that nothing shows, such as the width of a grid with no rows.
    fn least(&self, name: NameId) -> i128 {
        let bound = |rule: &Rule| match *rule {
            Rule::Compare(Expr::Number(bound), comparison, Expr::Value(of)) if of == name => {
                (comparison.rises() == Some(true))
                    .then(|| bound.saturating_add((comparison == Comparison::Less).into()))
            }
            _ => None,
        };
        self.description.constraints.iter().filter_map(|each| bound(&each.rule)).max().unwrap_or(0)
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
