//! The rules for primes, brackets and the like, and for values that come from another row.

use super::layout::SchemaBuilder;
use super::schema::Formula::{At, Hull, Is, Number, Value};
use super::schema::{DistinctTuple, ListId, Supply, Var, VarKind};
use crate::description::Comparison::{AtLeast, AtMost, Equal, Less, NotEqual};
use crate::description::Operator::{Min, Multiply, Remainder, Subtract};
use crate::description::{BRACKETS, NameId, Quality};

impl SchemaBuilder<'_> {
    pub fn quality(&mut self, var: Var, quality: Quality) -> Option<()> {
        if quality == Quality::Prime {
            self.schema.variables[var].is_prime = true;
            self.rule(Value(var), AtLeast, Number(2));
            return Some(());
        }
        let is_word = matches!(self.schema.variables[var].kind, VarKind::Word(_));
        let list = self.schema.list_of(var).filter(|_| !is_word)?;
        match quality {
            Quality::Balanced => self.balanced(var, list),
            Quality::Spaced => self.spaced(var, list)?,
            Quality::Parents => self.parents(var, list),
            Quality::AllDistinct => self.all_distinct(var, list)?,
            _ => {
                let opposite = self.length(list).with(Subtract, self.position(list)).plus(1);
                self.rule(Value(var), Equal, At(var, opposite.into()));
            }
        }
        Some(())
    }

    fn balanced(&mut self, var: Var, list: ListId) {
        let variable = &mut self.schema.variables[var];
        variable.is_balanced = true;
        let is_bracket =
            |letter: &char| BRACKETS.iter().any(|pair| [pair.0, pair.1].contains(letter));
        if matches!(&variable.kind, VarKind::Letter(letters) if letters.iter().all(is_bracket)) {
            self.rule(self.length(list).with(Remainder, Number(2)), Equal, Number(0));
        }
    }

    fn spaced(&mut self, var: Var, list: ListId) -> Option<()> {
        let space = self.schema.variables[var].index_of(" ")?;
        self.schema.variables[var].space = Some(space);
        let (before, after) =
            (self.position(list).plus(-1), self.length(list).with(Subtract, self.position(list)));
        self.rule(Is(var, space), AtMost, before.clone().with(Min, after));
        let previous = At(var, before.into());
        self.any(vec![
            vec![(Value(var), NotEqual, Number(space))],
            vec![(previous, NotEqual, Number(space))],
        ]);
        Some(())
    }

    fn parents(&mut self, var: Var, list: ListId) {
        self.schema.variables[var].is_parent = true;
        // Both bounds are -1 at the first position, and are out of the way at any other.
        let past_root = self.position(list).plus(-1).with(Min, Number(1));
        self.rule(Value(var), AtLeast, past_root.clone().plus(-1));
        self.rule(Value(var), Less, past_root.with(Multiply, self.length(list)));
        // This one shows that it is an index.
        self.rule(Value(var), Less, self.length(list));
    }

    fn all_distinct(&mut self, var: Var, row: ListId) -> Option<()> {
        let [.., matrix, container] = self.schema.variables[var].within[..] else { return None };
        let (scope, span) = (matrix.list, self.span.clone());
        let tuple =
            DistinctTuple { container, scope, members: vec![var], is_unordered: false, span };
        self.schema.tuples.push(tuple);
        let width = &self.description.sequences[row].length;
        let cells = match self.description.scope_of(width).len() <= self.schema.lists[scope].depth {
            true => self.formula(width)?.with(Multiply, self.length(scope)),
            false => self.total(self.length(row))?,
        };
        self.rule(cells, AtMost, self.width(var));
        Some(())
    }

    /// Only the final check enforces it between two names whose values come mixed.
    pub fn among(&mut self, part: Var, whole: Var, is_rearranged: bool) -> Option<()> {
        let schema = &self.schema;
        let (row, around) = schema.variables[whole].within.split_last()?;
        let (row, scope) = (row.list, around.last().map(|container| container.list));
        let is_apart =
            !schema.is_inside(part, row) && schema.variables[part].within.starts_with(around);
        let (kind, own) = (&schema.variables[whole].kind, &schema.variables[part].kind);
        (is_apart && kind == own && !matches!(kind, VarKind::Word(_))).then_some(())?;
        let parts = match schema.variables[part].within[around.len()..] {
            [] => Some(Number(1)),
            [only] if schema.is_in_every_turn(part) => Some(self.length(only.list)),
            _ => None,
        };
        // Names are numbered in the order of the layout.
        let (is_only, is_all) = (is_rearranged || whole < part, is_rearranged || part < whole);
        let (earlier, later) = (part.min(whole), part.max(whole));
        self.schema.supplies.push(Supply { earlier, later, is_only, is_all, scope });
        for (one, other) in
            [(part, whole), (whole, part)].into_iter().take(1 + usize::from(is_rearranged))
        {
            self.rule(Value(one), Equal, Hull(other));
        }
        let mut rules = self.description.constraints.iter().map(|constraint| &constraint.rule);
        let is_distinct =
            rules.any(|rule| rule.forbids_repeats(NameId(part))) && self.schema.is_number(part);
        let length = self.schema.is_in_every_turn(whole).then(|| self.length(row))?;
        match (is_rearranged, is_distinct) {
            (true, _) => self.rule(length, Equal, parts?),
            (_, true) => self.rule(length, AtLeast, parts?),
            _ => self.rule(length, AtLeast, parts?.with(Min, Number(1))),
        }
        Some(())
    }
}
