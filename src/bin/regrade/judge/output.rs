//! The forms that an output takes: a program's text, or a function's typed result.

use std::borrow::Cow;

use crate::model::value::TypedValue;

/// How an output is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputForm {
    /// As a program prints it.
    #[default]
    Printed,
    /// A typed value, as LeetCode shows it.
    Typed,
    /// The same, with an item for each call to a class.
    Calls,
}

impl OutputForm {
    /// The output as a program would print it.
    pub fn printed(self, output: &[u8]) -> Cow<'_, [u8]> {
        match self.value(output) {
            Some(value) => Cow::Owned((value.as_tokens() + "\n").into()),
            None => output.into(),
        }
    }

    pub fn value(self, output: &[u8]) -> Option<TypedValue> {
        let text = (self != Self::Printed).then(|| str::from_utf8(output))?;
        TypedValue::parse(text.ok()?).ok()
    }
}

/// The words for any part of a result that is no typed value, such as "a dict".
pub fn foreign_part(result: &[u8]) -> Option<String> {
    fn within(value: &TypedValue) -> Option<String> {
        match value {
            TypedValue::Other(words) => Some(words.clone()),
            TypedValue::List(items) => items.iter().find_map(within),
            _ => None,
        }
    }
    within(&result.contains(&b'<').then(|| OutputForm::Typed.value(result))??)
}

/// Whether a result is a linked list or a tree that never ends. No problem wants one.
pub fn has_cycle(result: &[u8]) -> bool {
    foreign_part(result).is_some_and(|words| words.ends_with("cycle"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_real_cycle_is_one() {
        assert!(has_cycle(b"[[1],<a list with a cycle>]"));
        assert!(!has_cycle(br#""<a list with a cycle>""#) && !has_cycle(b"<a dict>"));
    }
}
