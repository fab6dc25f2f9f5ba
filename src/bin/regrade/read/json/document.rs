//! Walks a JSON text without building it, so that it needs no memory beyond the text's own.

use std::borrow::Cow;

use serde::Deserialize;
use serde_json::Deserializer;
use serde_json::value::RawValue;

use crate::model::failure::{Excerpt, Failure, Result};
use crate::read::span::span_of;

/// Python writes a missing value as a bare `NaN`, which is not JSON. This takes its place, and is
/// as long, so errors still point at the right place.
const NAN: &str = "\"\u{7f}\"";

pub struct JsonDocument {
    pub text: String,
}

impl JsonDocument {
    pub fn new(mut text: String) -> Self {
        let (mut is_in_string, mut is_escaped) = (false, false);
        for at in 0..memchr::memmem::rfind(text.as_bytes(), b"NaN").map_or(0, |last| last + 1) {
            let rest = &text.as_bytes()[at..];
            if !is_in_string && rest.starts_with(b"NaN") {
                text.replace_range(at..at + NAN.len(), NAN);
            }
            let byte = text.as_bytes()[at];
            is_in_string ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        Self { text }
    }

    pub fn at(&self, part: &str) -> Excerpt {
        let span = span_of(part, &self.text);
        match self.text.contains(NAN) {
            true => Excerpt::within(&self.text.replace(NAN, "NaN"), 1, span),
            false => Excerpt::within(&self.text, 1, span),
        }
    }

    /// Refuses `content` unless it is one valid value.
    pub fn check(&self, content: &str) -> Result<()> {
        let Err(error) = serde_json::from_str::<&RawValue>(content) else { return Ok(()) };
        let line = content.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(content);
        let starts = line.char_indices().map(|(at, _)| at);
        let start = starts.take_while(|&at| at < error.column()).last().unwrap_or(0);
        let cause = error.to_string();
        let cause = cause.rsplit_once(" at line").unwrap_or((&cause, "")).0;
        let help = "mend it, or keep just the list of heights";
        Err(Failure::new(format!("this is not valid JSON: {cause}"), help)
            .at(self.at(&line[start..start])))
    }
}

/// Whether `content` is several valid objects, one after another.
pub fn is_record_per_line(content: &str) -> bool {
    if !content.starts_with('{') {
        return false;
    }
    let mut records = Deserializer::from_str(content).into_iter::<&RawValue>();
    let count = records.try_fold(0, |count, record| {
        record.ok().filter(|record| record.get().starts_with('{')).map(|_| count + 1)
    });
    count > Some(1usize)
}

/// The text between the brackets of an array or object.
pub fn inside(container: &str) -> &str {
    &container[1..container.len() - 1]
}

/// Each value in a run of valid JSON, as written. An object's keys come between its values.
pub fn values(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = &rest[rest.bytes().position(|byte| !matches!(byte, b',' | b':' | ..=b' '))?..];
        let value = <&RawValue>::deserialize(&mut Deserializer::from_str(rest)).ok()?.get();
        rest = &rest[value.len()..];
        Some(value)
    })
}

/// An object's keys and values in order, with any key that is repeated.
pub fn members(object: &str) -> impl Iterator<Item = (Cow<'_, str>, &str)> + Clone {
    let mut parts = values(inside(object));
    std::iter::from_fn(move || {
        let key = parts.next()?;
        let unescaped =
            key.bytes().any(|byte| byte == b'\\').then(|| serde_json::from_str(key).ok()).flatten();
        Some((unescaped.map_or(inside(key).into(), Cow::Owned), parts.next()?))
    })
}

pub fn is_container(value: &str) -> bool {
    value.starts_with(['[', '{'])
}

/// A value as a table's cell would hold it.
pub fn unquote(value: &str) -> &str {
    if value == NAN { "NaN" } else { value.trim_matches('"').trim() }
}
