//! Restates rules on reals as rules on the integers that an input holds, so that all stays exact.
//!
//! With `decimal(x, 2)`, x is held in hundredths, and `x <= 1.5` becomes `x <= 150`.

use std::borrow::Cow;

use super::types::{
    Constraint, Description, Expr, NameId, Notation, Operator, Quality, Relation, Rule,
};

impl Description {
    /// The constraints as the checker and the generator apply them.
    pub fn whole_constraints(&self) -> Cow<'_, [Constraint]> {
        if !self.constraints.iter().any(|each| self.has_reals(&each.rule)) {
            return Cow::Borrowed(&self.constraints);
        }
        let whole = |Constraint { rule, span }: &Constraint| {
            let rule = self.whole_rule(rule).expect("the resolver refuses any other rule");
            Constraint { rule, span: span.clone() }
        };
        self.constraints.iter().map(whole).collect()
    }

    pub fn is_real(&self, name: NameId) -> bool {
        matches!(self[name].notation, Notation::Real { .. })
    }

    pub fn has_reals(&self, rule: &Rule) -> bool {
        rule.names().into_iter().any(|name| self.is_real(name))
            || rule.parts().iter().any(|part| matches!(part, Expr::Real(..)))
    }

    /// Nothing if the rule has a real where only an integer has a meaning.
    pub fn whole_rule(&self, rule: &Rule) -> Option<Rule> {
        Some(match rule {
            _ if !self.has_reals(rule) => rule.clone(),
            Rule::Compare(left, how, right) => {
                let ([left, right], _) = self.in_common_units(left, right)?;
                Rule::Compare(left, *how, right)
            }
            Rule::Either { given, options } => {
                let options = options.iter().map(|option| self.whole_relations(option));
                Rule::Either {
                    given: self.whole_relations(given)?,
                    options: options.collect::<Option<_>>()?,
                }
            }
            Rule::Among { part, whole, .. } if self[*part].notation == self[*whole].notation => {
                rule.clone()
            }
            Rule::Has(_, Quality::Palindrome | Quality::AllDistinct) => rule.clone(),
            Rule::NumberIn(name, numbers) => {
                let units = numbers.iter().map(|&number| self.units(*name, number));
                Rule::NumberIn(*name, units.collect::<Option<_>>()?)
            }
            Rule::Distinct(_) | Rule::Neighbours(..) | Rule::TreeShape(..) => rule.clone(),
            _ => return None,
        })
    }

    fn whole_relations(&self, all: &[Relation]) -> Option<Vec<Relation>> {
        let whole = |(left, how, right): &Relation| {
            self.in_common_units(left, right).map(|([left, right], _)| (left, *how, right))
        };
        all.iter().map(whole).collect()
    }

    /// An integer expression, and the places of the units that it counts.
    pub fn in_units(&self, expr: &Expr) -> Option<(Expr, u32)> {
        let whole = |expr: &Expr| self.in_units(expr).filter(|it| it.1 == 0).map(|it| it.0);
        Some(match expr {
            &Expr::Real(units, places) => (Expr::Number(units), places),
            Expr::Value(name) => (expr.clone(), self[*name].notation.places()),
            Expr::At(name, index) => {
                (Expr::At(*name, whole(index)?.into()), self[*name].notation.places())
            }
            Expr::Cell(name, indices) => {
                let indices = indices.iter().map(whole).collect::<Option<_>>()?;
                (Expr::Cell(*name, indices), self[*name].notation.places())
            }
            Expr::Absolute(inner) => self
                .in_units(inner)
                .map(|(inner, places)| (Expr::Absolute(inner.into()), places))?,
            Expr::Sum(inner) => {
                self.in_units(inner).map(|(inner, places)| (Expr::Sum(inner.into()), places))?
            }
            &Expr::CountNumber(name, number) => {
                (Expr::CountNumber(name, self.units(name, number)?), 0)
            }
            Expr::Binary(left, operator, right) => match (operator, &**right) {
                (Operator::Add | Operator::Subtract | Operator::Min | Operator::Max, _) => {
                    let ([left, right], places) = self.in_common_units(left, right)?;
                    (left.joined(*operator, right), places)
                }
                (Operator::Multiply, _) => {
                    let (left, right) = (self.in_units(left)?, self.in_units(right)?);
                    (left.0.joined(*operator, right.0), left.1.checked_add(right.1)?)
                }
                (Operator::Power, &Expr::Number(exponent)) => {
                    let (base, places) = self.in_units(left)?;
                    let places = i128::from(places).checked_mul(exponent)?.try_into().ok()?;
                    (base.joined(*operator, Expr::Number(exponent)), places)
                }
                _ => (whole(left)?.joined(*operator, whole(right)?), 0),
            },
            _ => (expr.clone(), 0),
        })
    }

    fn in_common_units(&self, left: &Expr, right: &Expr) -> Option<([Expr; 2], u32)> {
        let (left, right) = (self.in_units(left)?, self.in_units(right)?);
        let most = left.1.max(right.1);
        let finer = |(expr, places): (Expr, u32)| match (10_i128.checked_pow(most - places)?, expr)
        {
            (1, expr) => Some(expr),
            (scale, Expr::Number(number)) => number.checked_mul(scale).map(Expr::Number),
            (scale, expr) => Some(expr.joined(Operator::Multiply, Expr::Number(scale))),
        };
        Some(([finer(left)?, finer(right)?], most))
    }

    fn units(&self, name: NameId, number: i128) -> Option<i128> {
        number.checked_mul(10_i128.pow(self[name].notation.places()))
    }
}

impl Expr {
    /// `units / 10^places`, with no needless zeros, and so as an integer if it is one.
    pub fn constant(mut units: i128, mut places: u32) -> Self {
        while places > 0 && units % 10 == 0 {
            (units, places) = (units / 10, places - 1);
        }
        if places == 0 { Self::Number(units) } else { Self::Real(units, places) }
    }
}
