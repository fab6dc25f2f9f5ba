//! An input as the calls that are made on a class.
//!
//! Its layout is the constructor's arguments, and then a repeat whose alternatives each begin with
//! a method's name: `size; calls[] { "read" book | "holds" book }`.

use super::input::{Input, Value};
use super::types::{Description, Item, SequenceId};
use crate::model::call::{Method, Parameter};
use crate::model::value::TypedValue;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ClassCalls {
    pub constructor: Vec<TypedValue>,
    /// Each call's place in [`Description::methods`], and its arguments.
    pub calls: Vec<(usize, Vec<TypedValue>)>,
}

/// The parts of a class's layout.
pub struct ClassLayout<'a> {
    pub constructor: &'a [Item],
    pub calls: SequenceId,
    /// Each method's name, and the items after it.
    pub methods: Vec<(&'a str, &'a [Item])>,
}

impl Description {
    /// Nothing if the layout is not that of a class.
    pub fn class_layout(&self) -> Option<ClassLayout<'_>> {
        fn method(items: &[Item]) -> Option<(&str, &[Item])> {
            let [Item::Fixed(name), rest @ ..] = items else { return None };
            name.starts_with(|c: char| c.is_alphabetic() || c == '_').then_some((name, rest))
        }
        let [constructor @ .., Item::Repeat(calls, alternatives)] = &self.items[..] else {
            return None;
        };
        let methods = alternatives.iter().map(|items| method(items)).collect::<Option<_>>()?;
        Some(ClassLayout { constructor, calls: *calls, methods })
    }

    /// Nothing if the layout is not that of a class.
    pub fn methods(&self) -> Option<Vec<Method>> {
        let method = |(name, items): (&str, _)| Method {
            name: name.to_owned(),
            parameters: self.parameters_in(items),
            ..Method::default()
        };
        Some(self.class_layout()?.methods.into_iter().map(method).collect())
    }

    pub fn constructor(&self) -> Vec<Parameter> {
        self.class_layout().map_or(Vec::new(), |class| self.parameters_in(class.constructor))
    }

    /// Empty if the layout is not that of a class.
    pub fn calls(&self, input: &Input) -> ClassCalls {
        let (Some(class), [constructor @ .., Value::Repeat(turns)]) =
            (self.class_layout(), &input.0[..])
        else {
            return ClassCalls::default();
        };
        let calls = turns.iter().map(|turn| {
            (turn.alternative, self.each_argument(class.methods[turn.alternative].1, &turn.values))
        });
        let constructor = self.each_argument(class.constructor, constructor);
        ClassCalls { constructor, calls: calls.collect() }
    }

    /// The two lists that LeetCode shows: `["Shelf","read"]` and `[[2],[5]]`.
    pub fn class_arguments(&self, class: &str, input: &Input) -> Vec<TypedValue> {
        let ClassCalls { constructor, calls } = self.calls(input);
        let methods = self.class_layout().map_or(Vec::new(), |class| class.methods);
        let calls = calls.into_iter().map(|(method, arguments)| (methods[method].0, arguments));
        let (names, arguments) = std::iter::once((class, constructor))
            .chain(calls)
            .map(|(name, arguments)| {
                (TypedValue::Text(name.to_owned()), TypedValue::list(arguments))
            })
            .unzip();
        vec![TypedValue::List(names), TypedValue::List(arguments)]
    }
}
