//! An input as the text that a program reads.

use std::io::Write;

use super::input::{Input, Value};
use super::types::{Description, Item};

impl Description {
    pub fn print(&self, input: &Input) -> Vec<u8> {
        let mut printer = InputPrinter::default();
        printer.lines(&self.items, &input.0);
        printer.text
    }

    /// How many values and fixed words are printed.
    pub fn tokens(&self, input: &Input) -> usize {
        count(&self.items, &input.0)
    }
}

/// Each item with its value, if it has one.
pub fn with_values<'a>(
    items: &'a [Item],
    values: &'a [Value],
) -> impl Iterator<Item = (&'a Item, Option<&'a Value>)> {
    let mut values = values.iter();
    items.iter().map(move |item| (item, item.has_value().then(|| values.next()).flatten()))
}

fn count(items: &[Item], values: &[Value]) -> usize {
    let tokens = |(item, value): (&Item, Option<&Value>)| match (item, value) {
        (Item::Repeat(_, alternatives), Some(Value::Repeat(turns))) => {
            turns.iter().map(|turn| count(&alternatives[turn.alternative], &turn.values)).sum()
        }
        (_, Some(Value::Integers(row))) => row.len(),
        (_, Some(Value::Texts(row))) => row.len(),
        _ => usize::from(item.is_printed()),
    };
    with_values(items, values).map(tokens).sum()
}

#[derive(Default)]
struct InputPrinter {
    text: Vec<u8>,
    /// Whether the line holds an item, be it only an empty row.
    is_begun: bool,
    needs_space: bool,
}

impl InputPrinter {
    fn lines(&mut self, items: &[Item], values: &[Value]) {
        for (item, value) in with_values(items, values) {
            self.is_begun |= matches!(item, Item::Row(..));
            match (item, value) {
                (Item::LineEnd, _) => self.end_line(),
                (Item::Fixed(word), _) | (_, Some(Value::Text(word))) => self.word(word),
                (Item::Repeat(_, alternatives), Some(Value::Repeat(turns))) => {
                    self.end_line();
                    for turn in turns {
                        self.lines(&alternatives[turn.alternative], &turn.values);
                    }
                }
                (Item::Value(_), Some(Value::Integer(number))) => self.number(*number),
                (_, Some(Value::Integers(row))) => row.iter().for_each(|&each| self.number(each)),
                (_, Some(Value::Texts(row))) => row.iter().for_each(|word| self.word(word)),
                _ => {}
            }
        }
        self.end_line();
    }

    fn word(&mut self, word: &str) {
        if self.needs_space {
            self.text.push(b' ');
        }
        self.text.extend_from_slice(word.as_bytes());
        (self.is_begun, self.needs_space) = (true, true);
    }

    fn number(&mut self, number: i128) {
        self.word("");
        // Dividing 128 bits is slow.
        let written = match i64::try_from(number) {
            Ok(narrow) => write!(self.text, "{narrow}"),
            Err(_) => write!(self.text, "{number}"),
        };
        written.expect("writing to memory cannot fail");
    }

    fn end_line(&mut self) {
        if self.is_begun {
            self.text.push(b'\n');
        }
        (self.is_begun, self.needs_space) = (false, false);
    }
}
