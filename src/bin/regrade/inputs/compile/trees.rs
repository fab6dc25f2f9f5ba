//! The rules that make a list of nodes a binary tree, in the terms of `description/binary_tree.rs`.

use super::layout::SchemaBuilder;
use super::schema::Formula::{self, At, Number, Value};
use super::schema::{ListId, Var, VarKind};
use crate::description::Comparison::{AtLeast, AtMost, Equal, Less};
use crate::description::Operator::{Add, Min, Multiply, Remainder};
use crate::description::{SequenceId, TreeProperty};

impl SchemaBuilder<'_> {
    pub fn trees(&mut self) {
        for list in 0..self.description.sequences.len() {
            let Some((value, steps)) = self.description.tree_names(SequenceId(list)) else {
                continue;
            };
            self.schema.lists[list].tree = Some((value.0, steps.0));
            self.schema.variables[steps.0].kind = VarKind::Steps;
            self.rule(Value(steps.0), AtLeast, Number(0));
            self.rule(Value(steps.0), Less, self.position(list));
            self.rule(Value(steps.0), AtMost, self.previous(steps.0, list).plus(1));
        }
    }

    pub fn tree_shape(&mut self, value: Var, property: TreeProperty) -> Option<()> {
        let list = self.schema.list_of(value)?;
        let ((_, steps), length) = (self.schema.lists[list].tree?, self.schema.lists[list].length);
        self.schema.lists[list].is_complete_tree |= property != TreeProperty::Full;
        match property {
            TreeProperty::Complete => {}
            TreeProperty::Perfect => {
                let sizes = (0..u64::BITS).map(|levels| (1 << levels) - 1);
                self.schema.variables[length].members = Some(sizes.collect());
            }
            // From the left, leaves and forks take turns, and each leaf is just right of a fork.
            TreeProperty::Full => {
                let is_odd = |formula: Formula| formula.with(Remainder, Number(2));
                let (is_leaf, previous) = (is_odd(self.position(list)), self.previous(steps, list));
                self.rule(is_odd(Value(length)), Equal, Value(length).with(Min, Number(1)));
                self.rule(Value(steps), AtMost, previous.clone().with(Add, is_leaf.clone()));
                self.rule(Value(steps), AtLeast, previous.plus(1).with(Multiply, is_leaf));
            }
        }
        Some(())
    }

    fn previous(&self, var: Var, list: ListId) -> Formula {
        At(var, Box::new(self.position(list).plus(-1)))
    }
}
