//! An input as the arguments of a function, and as separate cases.

use super::binary_tree::level_order;
use super::input::{Input, Turn, Value};
use super::print::with_values;
use super::types::{Description, Expr, Item, NameId, Notation, Structure};
use crate::model::call::{Kind, Parameter};
use crate::model::value::TypedValue;

impl Description {
    /// One for each outermost item that is printed. A list of mixed values has no kind.
    pub fn parameters(&self) -> Vec<Parameter> {
        self.parameters_in(&self.items)
    }

    pub(super) fn parameters_in(&self, items: &[Item]) -> Vec<Parameter> {
        let parameter = |item| Parameter { name: self.title(item), kind: self.kind(item) };
        printed(items).map(parameter).collect()
    }

    pub fn arguments(&self, input: &Input) -> Vec<TypedValue> {
        self.each_argument(&self.items, &input.0)
    }

    /// For `t; t { ... }`, each case as an input of its own.
    pub fn cases(&self, input: &Input) -> Option<Vec<Input>> {
        self.case_items()?;
        let [_, Value::Repeat(turns)] = &input.0[..] else { return None };
        let alone = |turn: &Turn| Input(vec![Value::Integer(1), Value::Repeat(vec![turn.clone()])]);
        Some(turns.iter().map(alone).collect())
    }

    /// What one case holds, if the layout is a count and that many cases.
    pub fn case_items(&self) -> Option<&[Item]> {
        match Vec::from_iter(self.items.iter().filter(|item| item.has_value()))[..] {
            [Item::Value(count), Item::Repeat(sequence, alternatives)]
                if self[*sequence].length == Expr::Value(*count)
                    && alternatives.len() == 1
                    && self[*sequence].structure != Structure::Tree =>
            {
                Some(&alternatives[0])
            }
            _ => None,
        }
    }

    pub(super) fn title(&self, item: &Item) -> String {
        match item {
            Item::Value(name) | Item::Row(_, name) => self[*name].text.clone(),
            Item::Repeat(sequence, alternatives) => {
                self[*sequence].label.clone().unwrap_or_else(|| {
                    let named = printed(&alternatives[0]).filter(|item| item.has_value());
                    Vec::from_iter(named.map(|item| self.title(item))).join("_")
                })
            }
            _ => String::new(),
        }
    }

    fn kind(&self, item: &Item) -> Option<Kind> {
        let plain = |is_text| if is_text { Kind::Text } else { Kind::Integer };
        let of = |name: &NameId| {
            if self[*name].is_text { Kind::Text } else { self[*name].notation.kind() }
        };
        let list = |kind| Kind::List(Box::new(kind));
        match item {
            Item::Value(name) => Some(of(name)),
            Item::Row(row, _) if self[*row].structure == Structure::LinkedList => {
                Some(Kind::LinkedList)
            }
            Item::Repeat(nodes, _) if self[*nodes].structure == Structure::Tree => Some(Kind::Tree),
            Item::Row(_, name) => Some(list(of(name))),
            Item::Fixed(word) => Some(plain(word.parse::<i128>().is_err())),
            Item::Repeat(_, alternatives) if is_single(alternatives) => {
                self.kind(printed(&alternatives[0]).next()?).map(list)
            }
            Item::Repeat(_, alternatives) => {
                let mut kinds = alternatives.iter().flat_map(|items| printed(items)).map(|item| {
                    if let Item::Row(_, name) = item { Some(of(name)) } else { self.kind(item) }
                });
                let first = kinds.next()??;
                kinds.all(|kind| kind.as_ref() == Some(&first)).then(|| list(list(first)))
            }
            Item::Hidden(_) | Item::LineEnd => None,
        }
    }

    pub(super) fn each_argument(&self, items: &[Item], values: &[Value]) -> Vec<TypedValue> {
        let printed = with_values(items, values).filter(|(item, _)| item.is_printed());
        printed.filter_map(|(item, value)| self.argument(item, value)).collect()
    }

    fn argument(&self, item: &Item, value: Option<&Value>) -> Option<TypedValue> {
        Some(match (item, value) {
            (Item::Fixed(word), _) => {
                word.parse().map_or_else(|_| TypedValue::Text(word.clone()), TypedValue::Integer)
            }
            (Item::Value(name), Some(Value::Integer(number))) => {
                self[*name].notation.typed(*number)
            }
            (_, Some(Value::Text(text))) => TypedValue::Text(text.clone()),
            (Item::Row(_, name), Some(Value::Integers(row))) => match self[*name].notation {
                Notation::Plain => TypedValue::Integers(row.clone()),
                notation => {
                    TypedValue::List(row.iter().map(|&each| notation.typed(each)).collect())
                }
            },
            (Item::Repeat(tree, node), Some(Value::Repeat(nodes)))
                if self[*tree].structure == Structure::Tree =>
            {
                let typed = |value| self.argument(&node[0][0], value).unwrap_or(TypedValue::Null);
                TypedValue::list(level_order(nodes).into_iter().map(typed).collect())
            }
            (_, Some(Value::Texts(row))) => {
                TypedValue::List(row.iter().cloned().map(TypedValue::Text).collect())
            }
            (Item::Repeat(_, alternatives), Some(Value::Repeat(turns))) => {
                let is_single = is_single(alternatives);
                let entries = turns.iter().flat_map(|turn| {
                    let items = &alternatives[turn.alternative];
                    let parts = self.each_argument(items, &turn.values);
                    if is_single { parts } else { vec![spread(items, parts)] }
                });
                match self.kind(item) {
                    Some(Kind::List(inner)) if *inner == Kind::Integer => {
                        TypedValue::list(entries.collect())
                    }
                    _ => TypedValue::List(entries.collect()),
                }
            }
            _ => return None,
        })
    }
}

pub fn printed(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| item.is_printed())
}

/// Whether a turn is one thing, which then needs no list around it.
pub fn is_single(alternatives: &[Vec<Item>]) -> bool {
    matches!(alternatives, [items] if printed(items).count() == 1)
}

/// A turn as one list, with the values of its rows in line with the others.
fn spread(items: &[Item], parts: Vec<TypedValue>) -> TypedValue {
    let values = printed(items).zip(parts).flat_map(|(item, part)| match (item, part) {
        (Item::Row(..), TypedValue::Integers(row)) => {
            row.into_iter().map(TypedValue::Integer).collect()
        }
        (Item::Row(..), TypedValue::List(row)) => row,
        (_, part) => vec![part],
    });
    TypedValue::list(values.collect())
}
