//! The one kind of value that functions take and return, written and read as LeetCode shows it.

use std::borrow::Cow;
use std::fmt::{self, Display};

use super::failure::{Excerpt, Failure, Result};

/// Lists inside lists, at most. Reading recurses, and no problem comes near this.
const DEEPEST: usize = 64;

/// A linked list is a list of its values, and a tree is its level order, with nulls.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypedValue {
    Null,
    Boolean(bool),
    Integer(i128),
    /// Any other number, as it was written.
    Real(String),
    Text(String),
    /// A list of integers alone, in less memory.
    Integers(Vec<i128>),
    List(Vec<TypedValue>),
    /// Words for a result that is none of these, such as a list with a cycle.
    Other(String),
}

impl TypedValue {
    pub fn list(items: Vec<Self>) -> Self {
        let integer = |item: &Self| if let Self::Integer(n) = item { Some(*n) } else { None };
        let integers: Option<_> = items.iter().map(integer).collect();
        integers.map_or(Self::List(items), Self::Integers)
    }

    /// `None` unless it is a list.
    pub fn items(&self) -> Option<Cow<'_, [Self]>> {
        match self {
            Self::Integers(row) => Some(row.iter().copied().map(Self::Integer).collect()),
            Self::List(items) => Some(items.into()),
            _ => None,
        }
    }

    /// Reads JSON without its objects. Python's spellings will do too.
    pub fn parse(text: &str) -> Result<Self> {
        let mut reader = ValueReader { text, at: 0 };
        let value = reader.value(0)?;
        match reader.rest() {
            "" => Ok(value),
            _ => Err(reader.unexpected()),
        }
    }

    /// As a program would print it: spaces between values, and a line for each inner list.
    pub fn as_tokens(&self) -> String {
        match (self, self.items()) {
            (Self::Text(text), _) => text.clone(),
            (_, Some(items)) => {
                let is_nested = items.iter().any(|item| item.items().is_some());
                let parts = Vec::from_iter(items.iter().map(Self::as_tokens));
                parts.join(if is_nested { "\n" } else { " " })
            }
            (Self::Real(real), _) => real.strip_suffix(".0").unwrap_or(real).to_owned(),
            (other, None) => other.to_string(),
        }
    }
}

/// Reads `nums = [1], k = 2`, or values with no names, one to a line.
pub fn arguments(text: &str) -> Result<Vec<(Option<String>, TypedValue)>> {
    let mut reader = ValueReader { text, at: 0 };
    let mut arguments = Vec::new();
    while !reader.rest().is_empty() {
        arguments.push((reader.name(), reader.value(0)?));
        reader.skips(",");
    }
    Ok(arguments)
}

impl Display for TypedValue {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fn list(out: &mut fmt::Formatter, items: &[impl Display]) -> fmt::Result {
            out.write_str("[")?;
            for (at, item) in items.iter().enumerate() {
                write!(out, "{}{item}", if at == 0 { "" } else { "," })?;
            }
            out.write_str("]")
        }
        match self {
            Self::Null => out.write_str("null"),
            Self::Boolean(truth) => truth.fmt(out),
            Self::Integer(number) => number.fmt(out),
            Self::Real(digits) => out.write_str(digits),
            Self::Text(text) => serde_json::Value::from(text.as_str()).fmt(out),
            Self::Integers(row) => list(out, row),
            Self::List(items) => list(out, items),
            Self::Other(words) => write!(out, "<{words}>"),
        }
    }
}

struct ValueReader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> ValueReader<'a> {
    /// From the next character that is no space.
    fn rest(&mut self) -> &'a str {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn skips(&mut self, symbol: &str) -> bool {
        let is_next = self.rest().starts_with(symbol);
        self.at += if is_next { symbol.len() } else { 0 };
        is_next
    }

    fn word(&mut self) -> &'a str {
        let rest = self.rest();
        let is_part = |c: char| c.is_alphanumeric() || "_+-.".contains(c);
        let word = &rest[..rest.find(|c| !is_part(c)).unwrap_or(rest.len())];
        self.at += word.len();
        word
    }

    fn name(&mut self) -> Option<String> {
        let (start, word) = (self.at, self.word());
        if !word.is_empty() && self.skips("=") {
            return Some(word.to_owned());
        }
        self.at = start;
        None
    }

    fn value(&mut self, depth: usize) -> Result<TypedValue> {
        match self.rest().chars().next() {
            Some('[') if depth < DEEPEST => self.list("]", depth),
            Some('(') if depth < DEEPEST => self.list(")", depth),
            Some(quote @ ('"' | '\'')) => self.string(quote),
            Some('<') => {
                let (words, _) =
                    self.rest()[1..].split_once('>').ok_or_else(|| self.unexpected())?;
                self.at += words.len() + 2;
                Ok(TypedValue::Other(words.to_owned()))
            }
            _ => self.scalar(),
        }
    }

    fn scalar(&mut self) -> Result<TypedValue> {
        let (start, word) = (self.at, self.word());
        if let Ok(number) = word.parse() {
            return Ok(TypedValue::Integer(number));
        }
        Ok(match word {
            "null" | "None" => TypedValue::Null,
            "true" | "True" => TypedValue::Boolean(true),
            "false" | "False" => TypedValue::Boolean(false),
            _ if word.parse::<f64>().is_ok() => TypedValue::Real(word.to_owned()),
            _ => {
                self.at = start;
                return Err(self.unexpected());
            }
        })
    }

    fn list(&mut self, closing: &str, depth: usize) -> Result<TypedValue> {
        self.at += 1;
        let mut items = Vec::new();
        while !self.skips(closing) {
            items.push(self.value(depth + 1)?);
            if !self.skips(",") && !self.rest().starts_with(closing) {
                return Err(self.unexpected());
            }
        }
        Ok(TypedValue::list(items))
    }

    fn string(&mut self, quote: char) -> Result<TypedValue> {
        let rest = self.rest();
        let text = if quote == '"' {
            let mut strings = serde_json::Deserializer::from_str(rest).into_iter::<String>();
            strings.next().and_then(Result::ok).map(|text| (text, strings.byte_offset()))
        } else {
            rest[1..].split_once(quote).map(|(text, _)| (text.to_owned(), text.len() + 2))
        };
        let (text, length) = text.ok_or_else(|| self.unexpected())?;
        self.at += length;
        Ok(TypedValue::Text(text))
    }

    fn unexpected(&mut self) -> Failure {
        let next = self.rest().chars().next();
        let cause = if next.is_some() { "this is not a value" } else { "a value is cut short" };
        let span = self.at..self.at + next.map_or(0, char::len_utf8);
        Failure::new(cause, r#"write values as LeetCode shows them, such as [1,2], "text" or true"#)
            .at(Excerpt::within(self.text, 1, span))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_prints_as_leetcode_shows_it() {
        for (text, shown, tokens) in [
            ("[ [1, 2], [] ]", "[[1,2],[]]", "1 2\n"),
            ("(None, True, 'a b',)", r#"[null,true,"a b"]"#, "null true a b"),
            (r#""\"\u00e9\\""#, r#""\"é\\""#, "\"é\\"),
            ("[2.50,-1e-3,3.0,NaN]", "[2.50,-1e-3,3.0,NaN]", "2.50 -1e-3 3 NaN"),
            ("[<a cycle>]", "[<a cycle>]", "<a cycle>"),
        ] {
            let value = TypedValue::parse(text).unwrap();
            assert_eq!((&*value.to_string(), &*value.as_tokens()), (shown, tokens));
            assert_eq!(TypedValue::parse(shown).unwrap(), value);
        }
    }

    #[test]
    fn what_is_no_value_is_refused() {
        let deep = "[".repeat(100_000);
        for text in ["", "[1 2]", "[1,", "1 2", "\"a", "'a", "abc", "<a", "[,]", "é", &deep] {
            assert!(TypedValue::parse(text).is_err(), "{text}");
        }
    }

    #[test]
    fn arguments_come_with_or_without_names() {
        let values = [TypedValue::Integers(vec![1]), TypedValue::Text("k = 2".into())];
        let named = ["nums", "s"].map(|name| Some(name.to_owned()));
        let read = arguments(r#"nums = [1], s = "k = 2""#).unwrap();
        assert_eq!(read, Vec::from_iter(named.into_iter().zip(values.clone())));
        assert_eq!(arguments("[1]\r\n\"k = 2\"\r\n").unwrap(), values.map(|value| (None, value)));
    }
}
