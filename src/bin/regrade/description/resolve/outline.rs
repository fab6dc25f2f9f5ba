//! Builds the names, sequences and items of a layout.

use std::collections::HashMap;

use super::declared::{DeclaredKind, declared_kinds};
use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::types::{
    Description, Expr, Item, Name, NameId, Sequence, SequenceId, Structure,
};
use crate::model::failure::quoted;

const MOST_NAMES: usize = 100;

/// A description with no constraints yet. `clauses` only say of what kind each name is.
pub fn outline(items: &[LayoutItem], clauses: &[Clause]) -> TextResult<Description> {
    let build = |kinds| {
        let mut builder = Outliner { layout: Description::default(), kinds, visible: Vec::new() };
        builder.layout.items = builder.block(items, &[])?;
        Ok(builder.layout)
    };
    build(declared_kinds(&build(HashMap::new())?, clauses))
}

struct Outliner {
    layout: Description,
    kinds: HashMap<String, DeclaredKind>,
    /// The names so far, less those of other alternatives.
    visible: Vec<NameId>,
}

impl Outliner {
    fn block(&mut self, written: &[LayoutItem], within: &[SequenceId]) -> TextResult<Vec<Item>> {
        let mut items = Vec::new();
        for item @ LayoutItem { form, text, span, .. } in written {
            let item = match form {
                LayoutForm::Value => Item::Value(self.declare(text, span, within)?),
                LayoutForm::Hidden => Item::Hidden(self.declare(text, span, within)?),
                LayoutForm::Fixed => Item::Fixed(text.clone()),
                LayoutForm::LineEnd => Item::LineEnd,
                LayoutForm::Row => {
                    let length = self.length(item, within, &mut items)?;
                    // Alternatives that share a row share its sequence.
                    let twin = self.layout.name_called(text).map(|twin| &self.layout[twin].within);
                    let sequence = twin
                        .and_then(|twin| twin.get(within.len()).copied())
                        .filter(|&shared| self.layout[shared].length == length)
                        .unwrap_or_else(|| self.add_sequence(length, within, ""));
                    self.row(sequence, text, span)?
                }
                LayoutForm::Repeat => {
                    let length = self.length(item, within, &mut items)?;
                    let sequence = self.add_sequence(length, within, text);
                    let (mut bodies, mut declared) = (Vec::new(), Vec::new());
                    let before = self.visible.len();
                    for alternative in &item.alternatives {
                        bodies.push(self.block(alternative, &self.layout.inside(sequence))?);
                        declared.extend(self.visible.drain(before..));
                    }
                    self.visible.extend(declared);
                    Item::Repeat(sequence, bodies)
                }
            };
            items.push(item);
        }
        Ok(items)
    }

    fn row(&mut self, sequence: SequenceId, text: &str, span: &TextSpan) -> TextResult<Item> {
        let (inside, structure) = (self.layout.inside(sequence), self.kind(text).structure);
        let name = self.declare(text, span, &inside)?;
        self.layout.sequences[sequence.0].structure = structure;
        if structure != Structure::Tree {
            return Ok(Item::Row(sequence, name));
        }
        let steps = self.declare(&format!("{text}.steps"), span, &inside)?;
        Ok(Item::Repeat(sequence, vec![vec![Item::Value(name), Item::Hidden(steps)]]))
    }

    fn kind(&self, text: &str) -> DeclaredKind {
        self.kinds.get(text).copied().unwrap_or_default()
    }

    /// The length of a `[]` is added to `items` as a hidden name, unless it is declared already.
    fn length(
        &mut self,
        item: &LayoutItem,
        within: &[SequenceId],
        items: &mut Vec<Item>,
    ) -> TextResult<Expr> {
        let Some(term) = &item.length else {
            let labels = within.iter().filter_map(|&each| self.layout[each].label.as_deref());
            let text = length_name(&item.text, &Vec::from_iter(labels));
            if let Some(declared) = self.find_visible(&text) {
                return Ok(Expr::Value(declared));
            }
            let name = self.declare(&text, &item.span, within)?;
            items.push(Item::Hidden(name));
            return Ok(Expr::Value(name));
        };
        let is_known =
            |text| self.find_visible(text).is_some() || text == "i" && !within.is_empty();
        if !term.parts().into_iter().filter_map(Term::named).all(|named| is_known(&named.text)) {
            let help = "print it first, or use a name that is not printed";
            return refuse(&term.span, "a length may use only what comes before it", help);
        }
        let length = Resolver::of_layout(&self.layout, within).integer(term)?;
        if self.layout.in_units(&length).is_none_or(|(whole, places)| places > 0 || whole != length)
        {
            return not_whole(&term.span);
        }
        let scope = self.layout.scope_of(&length);
        if scope.len() > within.len() || !self.layout.pair_up(&scope, within) {
            let help = "use a single value, or a total such as `sum(k)`";
            return refuse(&term.span, "this length has many values here", help);
        }
        match length {
            Expr::Number(..0) => refuse(&term.span, "this length is negative", "use 0 or more"),
            _ => Ok(length),
        }
    }

    fn add_sequence(&mut self, length: Expr, within: &[SequenceId], label: &str) -> SequenceId {
        let label = (!label.is_empty()).then(|| label.to_owned());
        let (within, structure) = (within.to_vec(), Structure::List);
        self.layout.sequences.push(Sequence { length, within, label, structure });
        SequenceId(self.layout.sequences.len() - 1)
    }

    fn find_visible(&self, text: &str) -> Option<NameId> {
        self.layout.name_called(text).filter(|name| self.visible.contains(name))
    }

    fn declare(
        &mut self,
        text: &str,
        span: &TextSpan,
        within: &[SequenceId],
    ) -> TextResult<NameId> {
        let name = match self.layout.name_called(text) {
            Some(name) if !self.visible.contains(&name) && self.layout[name].within == within => {
                name
            }
            Some(_) => {
                let help = "rename one; only the alternatives of one repeat can share a name";
                return refuse(span, format!("{} is in the layout twice", quoted(text)), help);
            }
            None if self.layout.names.len() == MOST_NAMES => {
                let cause = format!("the layout has more than {MOST_NAMES} names");
                return refuse(span, cause, "gather values of one kind in a row: `a[100]`");
            }
            None => {
                let DeclaredKind { is_text, notation, .. } = self.kind(text);
                let (text, within, span) = (text.into(), within.into(), span.clone());
                self.layout.names.push(Name { text, is_text, notation, within, span });
                NameId(self.layout.names.len() - 1)
            }
        };
        self.visible.push(name);
        Ok(name)
    }
}
