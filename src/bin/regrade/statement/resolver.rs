//! Turns written terms into expressions.

use super::bounds::size;
use super::indices::Index;
use super::lookup::{Found, find, printed_values, unknown};
use super::syntax::{
    Chain, Named, Result, Shape, Span, Statement, Term, USE_A_VALIDATOR, fault, too_large,
};
use crate::description::{Description, Expr, NameId, Operator, SequenceId};
use crate::model::failure::quoted;

/// Some functions use an argument twice, so nesting them doubles the size each time.
const LARGEST_CALL: usize = 1000;

/// Serves one rule, in which each index letter runs over one row.
#[derive(Clone)]
pub struct Resolver<'a> {
    pub layout: &'a Description,
    /// Every term of the statement.
    pub terms: Vec<&'a Term>,
    pub given: Vec<Chain>,
    /// The names whose first position is written as 0.
    pub from_zero: &'a [NameId],
    pub indices: Vec<Index>,
}

impl<'a> Resolver<'a> {
    pub fn new(layout: &'a Description, statement: &'a Statement, from_zero: &'a [NameId]) -> Self {
        let (terms, given) = (statement.terms(), statement.given.clone());
        Self { layout, terms, given, from_zero, indices: Vec::new() }
    }

    /// For a length, where `i` is the turn of the repeat around it.
    pub fn of_layout(layout: &'a Description, within: &[SequenceId]) -> Self {
        let turn = within.last().filter(|_| layout.name_called("i").is_none());
        let index =
            |&sequence: &SequenceId| Index { letter: "i".into(), sequence, first: 1, start: 1 };
        Self {
            layout,
            terms: Vec::new(),
            given: Vec::new(),
            from_zero: &[],
            indices: Vec::from_iter(turn.map(index)),
        }
    }

    pub fn found(&self, named: &Named) -> Result<Found> {
        find(self.layout, named).ok_or_else(|| unknown(self.layout, named))
    }

    pub fn is_text(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Value(name) | Expr::At(name, _) if self.layout.names[name.0].is_text)
    }

    pub fn integer(&mut self, term: &Term) -> Result<Expr> {
        let expr = self.value(term)?;
        if self.is_text(&expr) {
            let help = "for its length, write `|s|` or `s.length`";
            return fault(&term.span, "this is a string, but a number belongs here", help);
        }
        Ok(expr)
    }

    /// An integer or a string.
    pub fn value(&mut self, term: &Term) -> Result<Expr> {
        let span = &term.span;
        match &term.shape {
            Shape::Number(number) => Ok(Expr::Number(*number)),
            Shape::Named(named) => self.named(named),
            Shape::Length(named) => self.length(named),
            Shape::Bars(inner) => self.bars(inner),
            Shape::Binary(left, operator, right) => self.binary(left, *operator, right, span),
            Shape::Call(function, arguments) => match self.call(function, arguments, span)? {
                expr if size(&expr) <= LARGEST_CALL => Ok(expr),
                _ => fault(span, "this formula is too involved", "write it more simply"),
            },
            Shape::Run { first, last, .. } => self.run(first, last, span).map(Expr::Value),
            Shape::Total(range, part) => self.sigma(range.as_ref(), part),
            Shape::Decimal(..) => fault(
                span,
                "inputs hold integers and strings, not real numbers",
                "scale the values to whole numbers",
            ),
            Shape::Quoted(_) | Shape::Tuple(_) => {
                fault(span, "a number belongs here", USE_A_VALIDATOR)
            }
        }
    }

    fn named(&mut self, named: &Named) -> Result<Expr> {
        if named.subscripts.is_empty()
            && let Some(position) = self.index_value(named)?
        {
            return Ok(position);
        }
        match self.found(named) {
            Ok(found) => self.element(&found, &named.span),
            Err(unknown) => self.glued_product(named).ok_or(unknown),
        }
    }

    /// `HW` for `H*W`
    fn glued_product(&self, named: &Named) -> Option<Expr> {
        let factor = |letter| {
            let name = self.layout.name_called(letter)?;
            (!self.layout.names[name.0].is_text && !self.layout.is_row(name))
                .then_some(Expr::Value(name))
        };
        let mut factors = named.text.split_inclusive(|_| true).map(factor);
        let first =
            factors.next()?.filter(|_| named.subscripts.is_empty() && named.text.len() <= 4)?;
        factors.try_fold(first, |product, factor| {
            self.combine(product, Operator::Multiply, factor?, &named.span).ok()
        })
    }

    /// The sequence whose length `found` has, unless it is a string or a single value.
    fn list_meant(&self, found: &Found) -> Option<SequenceId> {
        let name = found.names[0];
        let described = &self.layout.names[name.0];
        let count = found.subscripts.len();
        match found.label_depth {
            Some(depth) if found.names.len() == 1 || count == 0 => {
                described.within.get(depth + count).copied()
            }
            None if self.layout.is_row(name)
                && (count == 0 || !described.is_text && count < described.within.len()) =>
            {
                described.within.last().copied()
            }
            _ => None,
        }
    }

    fn length(&mut self, named: &Named) -> Result<Expr> {
        let mut found = self.found(named)?;
        let list = self.list_meant(&found);
        // Statements give the width of a grid as `grid[0].length`.
        if let [Term { shape: Shape::Number(0), span }] = &found.subscripts[..] {
            found.subscripts = vec![Term::plain("i", span)];
        }
        if let Some(list) = list {
            self.run_over(&self.layout.sequences[list.0].within.clone(), &found, &named.span)?;
            return Ok(self.layout.sequences[list.0].length.clone());
        }
        if found.names.len() > 1 {
            let within = &self.layout.names[found.names[0].0].within;
            let is_flat = |items: &Vec<_>| printed_values(items) == Some(found.names.len());
            if within
                .last()
                .is_some_and(|&last| self.layout.alternatives_of(last).iter().all(is_flat))
            {
                return Ok(Expr::Number(found.names.len() as i128));
            }
        }
        self.text_length(&found, &named.span)
    }

    fn text_length(&mut self, found: &Found, span: &Span) -> Result<Expr> {
        match self.element(found, span)? {
            Expr::Value(name) => Ok(Expr::Length(name)),
            _ => fault(
                span,
                "a rule cannot single out the length of one string of many",
                USE_A_VALIDATOR,
            ),
        }
    }

    /// The length of a string, even if it is one of a row.
    fn width(&mut self, term: &Term) -> Result<Expr> {
        let Some(named) = term.named() else {
            return fault(
                &term.span,
                "only a string or a row has a length",
                "write `|s|` or `a.length`",
            );
        };
        let found = self.found(named)?;
        match &term.shape {
            Shape::Run { first, last, .. } => self.run(first, last, &term.span).map(Expr::Length),
            _ if self.layout.names[found.names[0].0].is_text => {
                self.text_length(&found, &term.span)
            }
            _ => self.length(named),
        }
    }

    fn bars(&mut self, inner: &Term) -> Result<Expr> {
        if let Shape::Named(named) = &inner.shape
            && let Some(found) = find(self.layout, named)
            && (self.layout.names[found.names[0].0].is_text
                || found.names.len() > 1
                || self.list_meant(&found).is_some()
                    && (found.subscripts.is_empty() || found.label_depth.is_some()))
        {
            return self.length(named);
        }
        self.absolute(inner)
    }

    fn absolute(&mut self, inner: &Term) -> Result<Expr> {
        Ok(match self.integer(inner)? {
            Expr::Number(number) if number > i128::MIN => Expr::Number(number.abs()),
            inner => Expr::Absolute(Box::new(inner)),
        })
    }

    fn binary(
        &mut self,
        left: &Term,
        operator: Operator,
        right: &Term,
        span: &Span,
    ) -> Result<Expr> {
        // 2^127 itself is too large, but the bounds that are written with it are not.
        match (&left.shape, operator, &right.shape) {
            (Shape::Number(0), Operator::Subtract, _) if is_2_to_127(right) => {
                Ok(Expr::Number(i128::MIN))
            }
            (_, Operator::Subtract, &Shape::Number(less @ 1..)) if is_2_to_127(left) => {
                Ok(Expr::Number(i128::MAX - (less - 1)))
            }
            (_, Operator::Multiply, _) if as_fraction(left).is_some() => {
                let (digits, unit) = as_fraction(left).unwrap_or((0, 1));
                match self.integer(right)? {
                    Expr::Number(scale) if scale % unit == 0 => self.combine(
                        Expr::Number(digits),
                        operator,
                        Expr::Number(scale / unit),
                        span,
                    ),
                    _ => fault(
                        span,
                        "this is not a whole number",
                        "scale the values to whole numbers",
                    ),
                }
            }
            _ => {
                let (left, right) = (self.integer(left)?, self.integer(right)?);
                self.combine(left, operator, right, span)
            }
        }
    }

    pub fn combine(
        &self,
        left: Expr,
        operator: Operator,
        right: Expr,
        span: &Span,
    ) -> Result<Expr> {
        self.check_related(&left, &right, span)?;
        match (&left, operator, &right) {
            (_, Operator::Divide | Operator::Remainder, Expr::Number(0)) => {
                fault(span, "this divides by zero", "correct the divisor")
            }
            (_, Operator::Power, Expr::Number(..0)) => {
                fault(span, "this is not a whole number", "scale the values to whole numbers")
            }
            (&Expr::Number(left), _, &Expr::Number(right))
                if operator.applied(left, right).is_none() =>
            {
                too_large(span)
            }
            _ => Ok(left.joined(operator, right)),
        }
    }

    pub fn check_related(&self, left: &Expr, right: &Expr, span: &Span) -> Result<()> {
        if self.layout.pair_up(&self.layout.scope_of(left), &self.layout.scope_of(right)) {
            return Ok(());
        }
        let help =
            "only rows of one length pair up; give them that, or check the rule with --validator";
        fault(span, "these values are in unrelated rows", help)
    }

    fn call(&mut self, function: &str, arguments: &[Term], span: &Span) -> Result<Expr> {
        match (function, arguments) {
            ("min" | "max", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = if function == "min" { Operator::Min } else { Operator::Max };
                rest.iter().try_fold(self.integer(first)?, |best, next| {
                    let next = self.integer(next)?;
                    self.combine(best, operator, next, span)
                })
            }
            ("abs", [inner]) => self.absolute(inner),
            ("width" | "len", [inner]) => self.width(inner),
            ("pow", [base, exponent]) => self.binary(base, Operator::Power, exponent, span),
            ("frac", [above, below]) => self.binary(above, Operator::Divide, below, span),
            ("floor", [inner]) => self.integer(inner),
            ("ceil", [inner]) => {
                let Expr::Binary(above, Operator::Divide, below) = self.integer(inner)? else {
                    return fault(
                        span,
                        "only a quotient of names can be rounded up",
                        "write `(a + b - 1) / b`",
                    );
                };
                let above = above.joined(
                    Operator::Add,
                    (*below).clone().joined(Operator::Subtract, Expr::Number(1)),
                );
                Ok(above.joined(Operator::Divide, *below))
            }
            ("choose", [all, Term { shape: Shape::Number(2), .. }]) => {
                let all = self.integer(all)?;
                let pairs = all
                    .clone()
                    .joined(Operator::Multiply, all.joined(Operator::Subtract, Expr::Number(1)));
                Ok(pairs.joined(Operator::Divide, Expr::Number(2)))
            }
            ("sum" | "overall", [part]) => self.sum(part, function == "overall"),
            ("count" | "occurrences", [subject, wanted]) => {
                self.count(subject, wanted, function == "count")
            }
            _ => fault(
                span,
                format!("{} does not take these arguments", quoted(function)),
                "write it as in `min(n, 500)`, `sum(a)` or `count(s, \"#\")`",
            ),
        }
    }
}

fn is_2_to_127(term: &Term) -> bool {
    matches!(&term.shape, Shape::Binary(base, Operator::Power, exponent)
        if matches!((&base.shape, &exponent.shape), (Shape::Number(2), Shape::Number(127))))
}

/// The digits of a decimal, perhaps a negative one, and what they are to be divided by.
fn as_fraction(term: &Term) -> Option<(i128, i128)> {
    match &term.shape {
        Shape::Decimal(digits, places) => Some((*digits, 10_i128.checked_pow(*places)?)),
        Shape::Binary(zero, Operator::Subtract, inner)
            if matches!(zero.shape, Shape::Number(0)) =>
        {
            as_fraction(inner).map(|(digits, unit)| (-digits, unit))
        }
        _ => None,
    }
}
