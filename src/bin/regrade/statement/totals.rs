//! Sums and counts.

use super::indices::Index;
use super::resolver::Resolver;
use super::syntax::{Chain, Result, Shape, Term, USE_A_VALIDATOR, fault};
use crate::description::Expr;

impl Resolver<'_> {
    /// Over the innermost row or repeat, or over all of them.
    pub fn sum(&self, part: &Term, is_overall: bool) -> Result<Expr> {
        let (each, depth, _) = self.addend(part, None)?;
        Ok(summed(each, if is_overall { depth } else { 1 }))
    }

    /// A `∑`, or a run of `+`.
    pub fn sigma(&self, range: Option<&Chain>, part: &Term) -> Result<Expr> {
        let (each, depth, indices) = self.addend(part, range)?;
        let is_whole = match (range.and_then(|range| range.sides.get(1)?[0].bare()), &part.shape) {
            (_, Shape::Run { .. }) => true,
            (Some(letter), _) => indices.iter().any(|index| {
                index.letter == letter
                    && index.start == index.first
                    && self.layout.inside(index.sequence).len() == depth
            }),
            (None, _) => indices.len() < 2,
        };
        if !is_whole {
            return fault(&part.span, "a sum must run over one whole row", USE_A_VALIDATOR);
        }
        // "The sum of grid" is that of all its rows.
        let whole = part.bare().and(each.names().first()).map(|&name| self.layout.levels(name));
        Ok(summed(each, whole.unwrap_or(1).max(1)))
    }

    /// What is added up, how many rows and repeats hold it, and the indices that it uses.
    fn addend(&self, part: &Term, range: Option<&Chain>) -> Result<(Expr, usize, Vec<Index>)> {
        let mut inner =
            Resolver { given: Vec::from_iter(range.cloned()), indices: Vec::new(), ..self.clone() };
        let each = inner.integer(part)?;
        match self.layout.scope_of(&each).len() {
            0 => fault(
                &part.span,
                "this has just one value, so there is nothing to add up",
                "sum a row, or a name inside a repeat such as `t { n; a[n] }`",
            ),
            depth => Ok((each, depth, inner.indices)),
        }
    }

    /// With `may_be_each`, one subscript on a row of strings counts in each string by itself.
    pub fn count(&mut self, subject: &Term, wanted: &Term, may_be_each: bool) -> Result<Expr> {
        let (name, subscripts) = self.subject(subject)?;
        let described = &self.layout.names[name.0];
        let letter = match &wanted.shape {
            Shape::Quoted(text) => text.parse::<char>().ok(),
            Shape::Number(digit) => digit.to_string().parse().ok(),
            _ => wanted.bare().and_then(|text| text.parse().ok()),
        };
        if described.is_text {
            let Some(letter) = letter else {
                return fault(
                    &wanted.span,
                    "only one character can be counted",
                    "write it as in `count(s, \"#\")`",
                );
            };
            let is_alone =
                described.within.last().is_none_or(|&last| self.layout.repeats_cases(last));
            let is_each = is_alone || may_be_each && subscripts == 1;
            return Ok(if is_each {
                Expr::CountCharacter(name, letter)
            } else {
                Expr::CountInAll(name, letter)
            });
        }
        let number = match &wanted.shape {
            Shape::Quoted(text) => text.parse().ok().map(Expr::Number),
            _ => Some(self.integer(wanted)?),
        };
        match number {
            Some(Expr::Number(number)) if !described.within.is_empty() => {
                let is_in_all = !may_be_each && subscripts != 1;
                let outer = if is_in_all { self.layout.levels(name).saturating_sub(1) } else { 0 };
                Ok(summed(Expr::CountNumber(name, number), outer))
            }
            _ => {
                let help = "count a fixed number in a row, or say first that this is a string: `s in [a-z]`";
                fault(&subject.span, "this cannot be counted", help)
            }
        }
    }
}

/// `part` added up over that many of the rows and repeats around it.
fn summed(part: Expr, levels: usize) -> Expr {
    (0..levels).fold(part, |sum, _| Expr::Sum(Box::new(sum)))
}
