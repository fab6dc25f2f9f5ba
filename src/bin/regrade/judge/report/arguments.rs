//! A function's input, as LeetCode shows it and as its test box takes it.

use crate::model::value::TypedValue;

/// The arguments of one call. A class has its two lists, which have no names.
pub struct ShownCall(pub Vec<(Option<String>, TypedValue)>);

impl ShownCall {
    /// `nums = [-1], k = 1`.
    pub fn named(&self) -> String {
        let shown = self.0.iter().map(|argument| match argument {
            (Some(name), value) => format!("{name} = {value}"),
            (None, value) => value.to_string(),
        });
        Vec::from_iter(shown).join(if self.is_class() { "\n" } else { ", " })
    }

    /// One argument to a line.
    pub fn for_test_box(&self) -> String {
        String::from_iter(self.0.iter().map(|(_, value)| format!("{value}\n")))
    }

    pub fn is_class(&self) -> bool {
        self.0.iter().any(|(name, _)| name.is_none())
    }

    /// A class's call at this place, as in `get(1)`. The constructor is at 0.
    pub fn method_call(&self, at: usize) -> Option<String> {
        let [(None, names), (None, arguments)] = &self.0[..] else { return None };
        let (names, arguments) = (names.items()?, arguments.items()?);
        let arguments = Vec::from_iter(arguments.get(at)?.items()?.iter().map(ToString::to_string));
        Some(format!("{}({})", names.get(at)?.as_tokens(), arguments.join(", ")))
    }
}
