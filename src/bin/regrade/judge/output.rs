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

/// Whether a result is a linked list or a tree that never ends. No problem wants one.
pub fn has_cycle(result: &[u8]) -> bool {
    fn within(value: &TypedValue) -> bool {
        match value {
            TypedValue::Other(words) => words.ends_with("cycle"),
            TypedValue::List(items) => items.iter().any(within),
            _ => false,
        }
    }
    result.contains(&b'<') && OutputForm::Typed.value(result).is_some_and(|value| within(&value))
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
