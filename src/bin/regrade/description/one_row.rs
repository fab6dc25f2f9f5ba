//! Problems whose input is one row of integers.

use std::ops::RangeInclusive;

use super::input::{Input, Value};
use super::resolve::parse;
use super::types::{Comparison, Constraint, Description, Expr, Item, NameId, Notation, Rule};
use crate::model::failure::{Failure, Result};
use crate::model::row_problem::RowLimits;

impl Description {
    /// `n; a[n]`, within `limits`.
    pub fn of_row(limits: &RowLimits) -> Self {
        parse("n; a[n]", "")
            .and_then(|row| {
                row.with_row_limits(Some(limits.n.clone()), Some(limits.heights.clone()))
            })
            .expect("this layout is one row")
    }

    /// Whether the input is just a row of integers, and its length if that is printed.
    pub fn is_one_row(&self) -> bool {
        self.lone_row(&self.items).is_some()
    }

    pub fn row<'a>(&self, input: &'a Input) -> Option<&'a [i128]> {
        match input.0.last() {
            Some(Value::Integers(row)) if self.is_one_row() => Some(row),
            _ => None,
        }
    }

    /// Replaces the bounds on the length and the values of the one row, or of each case's.
    pub fn with_row_limits(
        &self,
        n: Option<RangeInclusive<usize>>,
        values: Option<RangeInclusive<i64>>,
    ) -> Result<Self> {
        let mut changed = self.clone();
        if n.is_none() && values.is_none() {
            return Ok(changed);
        }
        let found = self.lone_row(&self.items).or_else(|| self.lone_row(self.case_items()?));
        let (length, row) = found.ok_or_else(|| {
            Failure::new(
                "--n and --values apply only to an input that is one row of integers",
                "give the bounds in --constraints instead",
            )
        })?;
        if let Some(n) = n {
            changed.rebound(length, *n.start() as i128, *n.end() as i128);
            changed.make_room_for(length, *n.end() as i128);
        }
        if let Some(values) = values {
            changed.rebound(row, (*values.start()).into(), (*values.end()).into());
        }
        Ok(changed)
    }

    /// The names of the length and of the row.
    fn lone_row(&self, items: &[Item]) -> Option<(NameId, NameId)> {
        match Vec::from_iter(items.iter().filter(|item| !matches!(item, Item::LineEnd)))[..] {
            [Item::Value(length) | Item::Hidden(length), Item::Row(sequence, row)]
                if self[*sequence].length == Expr::Value(*length)
                    && !self[*row].is_text
                    && self[*row].notation == Notation::Plain =>
            {
                Some((*length, *row))
            }
            _ => None,
        }
    }

    fn rebound(&mut self, name: NameId, least: i128, most: i128) {
        let value = Expr::Value(name);
        let bounds = |side: &Expr, other: &Expr| {
            (*side == value || *side == Expr::Absolute(Box::new(value.clone())))
                && other.names().iter().all(|&earlier| earlier < name)
        };
        self.constraints.retain(|constraint| match &constraint.rule {
            Rule::Compare(_, Comparison::NotEqual, _) => true,
            Rule::Compare(left, _, right) => !bounds(left, right) && !bounds(right, left),
            rule => !matches!(rule, Rule::NumberIn(of, _) if *of == name),
        });
        let text = format!("{least} <= {} <= {most}", self[name].text);
        self.add_line(&text, [(Expr::Number(least), value.clone()), (value, Expr::Number(most))]);
    }

    /// Raises a cap on the sum of `length` over all cases, if one case could not reach `most`.
    fn make_room_for(&mut self, length: NameId, most: i128) {
        let (sum, count) = (Expr::Sum(Box::new(Expr::Value(length))), self.constraints.len());
        self.constraints.retain(|constraint| {
            !matches!(&constraint.rule, Rule::Compare(total, Comparison::AtMost, Expr::Number(cap))
                if *total == sum && *cap < most)
        });
        if self.constraints.len() < count {
            let text = format!("sum({}) <= {most}", self[length].text);
            self.add_line(&text, [(sum, Expr::Number(most))]);
        }
    }

    fn add_line(&mut self, text: &str, at_most: impl IntoIterator<Item = (Expr, Expr)>) {
        if !self.constraints_text.is_empty() && !self.constraints_text.ends_with('\n') {
            self.constraints_text.push('\n');
        }
        let span = self.constraints_text.len()..self.constraints_text.len() + text.len();
        self.constraints_text.push_str(text);
        self.constraints.extend(at_most.into_iter().map(|(low, high)| Constraint {
            rule: Rule::Compare(low, Comparison::AtMost, high),
            span: span.clone(),
        }));
    }
}
