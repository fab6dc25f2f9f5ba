//! Reads the arguments of a function, or the calls on a class, back into an input.

use super::arguments::{is_single, printed};
use super::evaluate::Scalar;
use super::input::{Input, Turn, Value};
use super::lengths::ValuesSoFar;
use super::types::{Description, Item, NameId, Notation, SequenceId};
use crate::model::failure::{Failure, Result, quoted};
use crate::model::text::{counted, shorten};
use crate::model::value::TypedValue;

/// The error is its cause.
type OrCause<T> = std::result::Result<T, String>;

impl Description {
    /// The inverse of [`Self::arguments`]. [`Self::check`] looks at the constraints.
    pub fn input_of_arguments(&self, arguments: &[TypedValue]) -> Result<Input> {
        let mut reader = ArgumentReader { description: self, known: ValuesSoFar::new(self) };
        let mut values =
            reader.arguments(&self.items, arguments, 0).map_err(|it| self.misfit(it))?;
        reader.known.fill_in(&self.items, &mut values);
        Ok(Input(values))
    }

    /// The inverse of [`Self::class_arguments`]. The class's own name is not looked at.
    pub fn input_of_class_arguments(&self, lists: &[TypedValue]) -> Result<Input> {
        let mut reader = ArgumentReader { description: self, known: ValuesSoFar::new(self) };
        reader.class(lists).map(Input).map_err(|cause| self.misfit(cause))
    }

    fn misfit(&self, cause: String) -> Failure {
        let layout = quoted(&self.layout_text);
        Failure::new(cause, format!("the layout is {layout}; correct one or the other"))
    }
}

struct ArgumentReader<'a> {
    description: &'a Description,
    known: ValuesSoFar<'a>,
}

impl<'a> ArgumentReader<'a> {
    fn class(&mut self, lists: &'a [TypedValue]) -> OrCause<Vec<Value>> {
        let class = self.description.class_layout().ok_or("the layout is not that of a class")?;
        let (names, arguments) = match lists {
            [TypedValue::List(names), TypedValue::List(arguments)]
                if names.len() == arguments.len() && !names.is_empty() =>
            {
                (names, arguments)
            }
            _ => return Err("a class takes two equally long lists: names, and arguments".into()),
        };
        let mut values = self
            .call(class.constructor, &arguments[0], 0)
            .map_err(|cause| format!("in the constructor, {cause}"))?;
        let mut turns = Vec::new();
        let numbers = self.known.evaluator.occur(class.calls, 0, names.len() - 1);
        for (turn, (name, given)) in numbers.zip(names.iter().zip(arguments).skip(1)) {
            let is_named = |(own, _): &(&str, _)| matches!(name, TypedValue::Text(it) if it == own);
            let alternative = (class.methods.iter().position(is_named))
                .ok_or_else(|| format!("there is no method {}", shorten(&name.to_string(), 40)))?;
            let (method, items) = class.methods[alternative];
            self.known.place = vec![turns.len()];
            let mut values = self
                .call(items, given, turn)
                .map_err(|cause| format!("in call {}, of `{method}`, {cause}", turns.len() + 1))?;
            self.known.fill_in(items, &mut values);
            turns.push(Turn { alternative, values });
        }
        self.known.place.clear();
        self.expect_length(class.calls, turns.len())?;
        self.known.fill_in(class.constructor, &mut values);
        values.push(Value::Repeat(turns));
        Ok(values)
    }

    fn call(
        &mut self,
        items: &'a [Item],
        given: &'a TypedValue,
        turn: usize,
    ) -> OrCause<Vec<Value>> {
        match ArgumentPart::Typed(given).entries() {
            // Statements write `[null]` for a call with no arguments too.
            Ok(all)
                if matches!(all[..], [ArgumentPart::Typed(TypedValue::Null)])
                    && printed(items).next().is_none() =>
            {
                self.each(items, &[], turn)
            }
            all => self.each(items, &all?, turn),
        }
    }

    fn arguments(
        &mut self,
        items: &'a [Item],
        all: &'a [TypedValue],
        turn: usize,
    ) -> OrCause<Vec<Value>> {
        self.each(items, &Vec::from_iter(all.iter().map(ArgumentPart::Typed)), turn)
    }

    /// One argument for each item that is printed. The hidden names are still to be filled in.
    fn each(
        &mut self,
        items: &'a [Item],
        all: &[ArgumentPart<'a>],
        turn: usize,
    ) -> OrCause<Vec<Value>> {
        let titles = || printed(items).map(|item| self.description.title(item));
        if all.len() != printed(items).count() {
            let (wanted, titles) =
                (counted(titles().count(), "argument"), Vec::from_iter(titles()));
            return Err(format!(
                "expected {wanted} ({}), but found {}",
                titles.join(", "),
                all.len()
            ));
        }
        let (mut values, mut all) = (Vec::new(), all.iter());
        for item in items {
            if let Item::Hidden(name) = item {
                values.push(self.known.hide(*name, turn));
            } else if item.is_printed()
                && let Some(&given) = all.next()
            {
                values.extend(self.item(item, given, turn).map_err(|cause| {
                    format!("{} does not fit: {cause}", quoted(&self.description.title(item)))
                })?);
            }
        }
        Ok(values)
    }

    /// Nothing for a fixed word.
    fn item(
        &mut self,
        item: &'a Item,
        given: ArgumentPart<'a>,
        turn: usize,
    ) -> OrCause<Option<Value>> {
        Ok(Some(match item {
            Item::Value(name) => {
                let cell = self.cell(*name, given)?;
                self.known.store(*name, turn, cell);
                cell.into()
            }
            Item::Row(sequence, name) => self.row(*sequence, *name, &given.entries()?, turn)?,
            Item::Repeat(sequence, alternatives) => {
                Value::Repeat(self.repeat(*sequence, alternatives, &given.entries()?, turn)?)
            }
            Item::Fixed(word) if *word != given.word() => return Err(given.is_not(&quoted(word))),
            _ => return Ok(None),
        }))
    }

    fn cell(&self, name: NameId, given: ArgumentPart<'a>) -> OrCause<Scalar<'a>> {
        let name = &self.description[name];
        match given {
            ArgumentPart::Typed(TypedValue::Text(text)) if name.is_text => Ok(Scalar::text(text)),
            _ if name.is_text => Err(given.is_not("a string")),
            ArgumentPart::Integer(number) if name.notation == Notation::Plain => {
                Ok(Scalar::Integer(number))
            }
            _ => (name.notation.read(&given.to_text()).map(Scalar::Integer))
                .ok_or_else(|| given.is_not(&name.notation.wanted())),
        }
    }

    fn row(
        &mut self,
        row: SequenceId,
        name: NameId,
        all: &[ArgumentPart<'a>],
        turn: usize,
    ) -> OrCause<Value> {
        self.expect_length(row, all.len())?;
        let (mut numbers, mut words) = (Vec::new(), Vec::new());
        for (turn, &given) in self.known.evaluator.occur(row, turn, all.len()).zip(all) {
            let cell = self.cell(name, given)?;
            self.known.store(name, turn, cell);
            match cell {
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
        all: &[ArgumentPart<'a>],
        around: usize,
    ) -> OrCause<Vec<Turn>> {
        if let Some((name, _)) = self.description.tree_names(sequence) {
            let node = |&given: &ArgumentPart<'a>| match given {
                ArgumentPart::Typed(TypedValue::Null) => Ok(None),
                _ => self.cell(name, given).map(|cell| Some(cell.into())),
            };
            let order = all.iter().map(node).collect::<OrCause<_>>()?;
            return self.known.tree(sequence, order);
        }
        self.expect_length(sequence, all.len())?;
        let mut turns = Vec::new();
        for (turn, &given) in self.known.evaluator.occur(sequence, around, all.len()).zip(all) {
            self.known.place.push(turns.len());
            let read = self.turn(alternatives, given, turn);
            self.known.place.pop();
            turns.push(read?);
        }
        Ok(turns)
    }

    /// The first alternative that fits.
    fn turn(
        &mut self,
        alternatives: &'a [Vec<Item>],
        given: ArgumentPart<'a>,
        turn: usize,
    ) -> OrCause<Turn> {
        let is_single = is_single(alternatives);
        let parts = if is_single { vec![given] } else { given.entries()? };
        for (alternative, items) in alternatives.iter().enumerate() {
            match self.parts(items, &parts, turn, !is_single) {
                Ok(values) => return Ok(Turn { alternative, values }),
                Err(cause) if alternatives.len() == 1 => return Err(cause),
                Err(_) => {}
            }
        }
        Err(given.is_not("one of the alternatives"))
    }

    /// If `is_spread`, the values of a row stand in line with the other parts of the turn.
    fn parts(
        &mut self,
        items: &'a [Item],
        parts: &[ArgumentPart<'a>],
        turn: usize,
        is_spread: bool,
    ) -> OrCause<Vec<Value>> {
        let (mut values, mut rest) = (Vec::new(), parts);
        let too_few = || format!("an entry of {} is too short", counted(parts.len(), "value"));
        for (index, item) in items.iter().enumerate() {
            match *item {
                Item::LineEnd => {}
                Item::Hidden(name) => values.push(self.known.hide(name, turn)),
                Item::Row(row, name) if is_spread => {
                    if let Some(unknown) = self.known.unknown_in(row) {
                        self.known.learn_from_line(unknown, &items[index..], rest.len());
                    }
                    let own = rest.split_off(..self.known.length(row)?).ok_or_else(too_few)?;
                    values.push(self.row(row, name, own, turn)?);
                }
                _ => {
                    let given = rest.split_off_first().ok_or_else(too_few)?;
                    values.extend(self.item(item, *given, turn)?);
                }
            }
        }
        if !rest.is_empty() {
            return Err(format!("an entry of {} is too long", counted(parts.len(), "value")));
        }
        self.known.fill_in(items, &mut values);
        Ok(values)
    }

    fn expect_length(&mut self, sequence: SequenceId, found: usize) -> OrCause<()> {
        self.known.learn(sequence, found);
        match self.known.length(sequence)? {
            length if length == found => Ok(()),
            length => Err(format!("expected a list of {length}, but found one of {found}")),
        }
    }
}

/// An argument or a part of one. A list of integers has no typed values to point at.
#[derive(Clone, Copy)]
enum ArgumentPart<'a> {
    Typed(&'a TypedValue),
    Integer(i128),
}

impl ArgumentPart<'_> {
    fn entries(self) -> OrCause<Vec<Self>> {
        match self {
            Self::Typed(TypedValue::Integers(row)) => {
                Ok(row.iter().copied().map(Self::Integer).collect())
            }
            Self::Typed(TypedValue::List(items)) => Ok(items.iter().map(Self::Typed).collect()),
            _ => Err(self.is_not("a list")),
        }
    }

    /// A string keeps its quotes, so that it is read as no number.
    fn to_text(self) -> String {
        match self {
            Self::Typed(value) => value.to_string(),
            Self::Integer(number) => number.to_string(),
        }
    }

    fn word(self) -> String {
        if let Self::Typed(TypedValue::Text(text)) = self { text.clone() } else { self.to_text() }
    }

    fn is_not(self, wanted: &str) -> String {
        format!("expected {wanted}, but found {}", shorten(&self.to_text(), 40))
    }
}
