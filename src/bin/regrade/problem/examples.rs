//! Reads the tests that somebody wrote, in the layout's text or as LeetCode shows a function's.

use super::given::{Example, as_printed};
use crate::description::input::Input;
use crate::model::failure::{Failure, Result};
use crate::model::value::{self, TypedValue};

pub struct ExampleReader<'a> {
    pub in_layout: &'a dyn Fn(&[u8]) -> Result<Input>,
    pub of_arguments: &'a dyn Fn(Vec<(Option<String>, TypedValue)>) -> Result<Input>,
    /// The problem is a function's, so text that reads both ways is its arguments.
    pub prefers_arguments: bool,
    /// The result is a list's leading items.
    pub is_cut: bool,
}

impl ExampleReader<'_> {
    pub fn read(&self, input: &[u8], answer: Option<&[u8]>) -> Result<Example> {
        let text = str::from_utf8(input).unwrap_or_default();
        let as_arguments = || value::arguments(text).and_then(self.of_arguments);
        // Bare numbers are the same in both forms, and say nothing about the answer's.
        let is_marked = text.contains(['=', '[', '"']);
        let as_printed = |input| Example { input, answer: answer.map(as_printed), is_typed: false };
        let input = match (self.in_layout)(input) {
            Ok(input) if !(is_marked && self.prefers_arguments) => return Ok(as_printed(input)),
            Ok(input) => match as_arguments() {
                Ok(input) => input,
                Err(_) => return Ok(as_printed(input)),
            },
            Err(_) if is_marked && (self.prefers_arguments || value::arguments(text).is_ok()) => {
                as_arguments()?
            }
            Err(failure) => return as_arguments().map(as_printed).or(Err(failure)),
        };
        let answer = answer.map(|answer| self.typed_answer(answer)).transpose()?;
        Ok(Example { input, answer, is_typed: true })
    }

    fn typed_answer(&self, answer: &[u8]) -> Result<Vec<u8>> {
        let text = str::from_utf8(answer)
            .map_err(|_| Failure::new("its answer is not UTF-8 text", "save it as UTF-8"))?;
        let value = match text.find('[').filter(|_| self.is_cut) {
            Some(start) => leading_items(&text[..start], &text[start..])?,
            None => TypedValue::parse(text)?,
        };
        Ok(format!("{value}\n").into())
    }
}

/// From `2, nums = ` and `[1,2,_]`, where `_` is an item that does not count.
fn leading_items(before: &str, list: &str) -> Result<TypedValue> {
    let open = list.trim_end().trim_end_matches([']', '_', ',', ' ']);
    let list = TypedValue::parse(&format!("{open}]"))?;
    let length = before.split(|c: char| !c.is_ascii_digit()).find_map(|word| word.parse().ok());
    let items = list.items().unwrap_or_default();
    Ok(TypedValue::list(items.iter().take(length.unwrap_or(usize::MAX)).cloned().collect()))
}

/// Whether an input is written as LeetCode's examples are, such as `nums = [1], k = 2`.
pub fn has_named_arguments(input: &str) -> bool {
    value::arguments(input).is_ok_and(|all| all.first().is_some_and(|(name, _)| name.is_some()))
}
