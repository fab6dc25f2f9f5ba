//! Finds the rows of heights in a described input.

use crate::description::input::{Input, Turn, Value};
use crate::description::{Description, Expr, Item, NameId};

/// One case of an input: for each name, its integers in order.
#[derive(Clone)]
pub struct NamedRows(Vec<Vec<i128>>);

impl NamedRows {
    /// One for each case if `heights` lies inside a repeat of cases, or else just one.
    pub fn of(description: &Description, input: &Input, heights: NameId) -> Vec<Self> {
        let within = &description.names[heights.0].within;
        let (mut shared, mut cases) = (Self(vec![Vec::new(); description.names.len()]), None);
        for (item, value) in valued(&description.items).zip(&input.0) {
            match (item, value) {
                (Item::Repeat(id, alternatives), Value::Repeat(turns))
                    if within.len() > 1 && within[0] == *id =>
                {
                    cases = Some((alternatives, turns));
                }
                _ => shared.gather(item, value),
            }
        }
        let Some((alternatives, turns)) = cases else { return vec![shared] };
        let case = |turn: &Turn| {
            let mut case = shared.clone();
            let items = valued(&alternatives[turn.alternative]);
            items.zip(&turn.values).for_each(|(item, value)| case.gather(item, value));
            case
        };
        turns.iter().map(case).collect()
    }

    pub fn get(&self, name: NameId) -> &[i128] {
        &self.0[name.0]
    }

    fn gather(&mut self, item: &Item, value: &Value) {
        match (item, value) {
            (Item::Value(name) | Item::Hidden(name), Value::Integer(one)) => {
                self.0[name.0].push(*one)
            }
            (Item::Row(_, name), Value::Integers(row)) => self.0[name.0].extend(row),
            (Item::Repeat(_, alternatives), Value::Repeat(turns)) => {
                for turn in turns {
                    let items = valued(&alternatives[turn.alternative]);
                    items.zip(&turn.values).for_each(|(item, value)| self.gather(item, value));
                }
            }
            _ => {}
        }
    }
}

/// Applies `change` to every integer of that name.
pub fn change_all(items: &[Item], values: &mut [Value], name: NameId, change: &dyn Fn(&mut i128)) {
    for (item, value) in valued(items).zip(values) {
        match (item, value) {
            (Item::Value(own), Value::Integer(one)) if *own == name => change(one),
            (Item::Row(_, own), Value::Integers(row)) if *own == name => {
                row.iter_mut().for_each(change);
            }
            (Item::Repeat(_, alternatives), Value::Repeat(turns)) => {
                for turn in turns {
                    change_all(&alternatives[turn.alternative], &mut turn.values, name, change);
                }
            }
            _ => {}
        }
    }
}

/// Whether some row or repeat is exactly that long.
pub fn is_length(description: &Description, name: NameId) -> bool {
    description.sequences.iter().any(|sequence| sequence.length == Expr::Value(name))
}

pub fn named(description: &Description, text: &str) -> Option<NameId> {
    description.names.iter().position(|name| name.text == text && !name.is_text).map(NameId)
}

fn valued(items: &[Item]) -> impl Iterator<Item = &Item> {
    items.iter().filter(|item| !matches!(item, Item::Fixed(_) | Item::LineEnd))
}
