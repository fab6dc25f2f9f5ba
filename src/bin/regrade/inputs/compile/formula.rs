//! Expressions over a schema's variables.

use crate::description::{Comparison, Operator};

/// An index into a schema's variables. The first are the description's names, in their order.
pub type Var = usize;
pub type FormulaRelation = (Formula, Comparison, Formula);

/// An expression over variables. It evaluates to a range.
#[derive(Clone, PartialEq)]
pub enum Formula {
    Number(i128),
    /// The value in the current turn.
    Value(Var),
    /// The value at a position of its list.
    At(Var, Box<Formula>),
    /// The value at a position of each list around it.
    Cell(Var, Vec<Formula>),
    /// 1 if all the relations of some option hold, and else 0.
    Any(Vec<Vec<FormulaRelation>>),
    /// The range that holds the variable's values in all turns of its list.
    Hull(Var),
    /// What the other turns add to the total with this index.
    Others(usize),
    /// 1 if the variable has this value, and else 0.
    Is(Var, i128),
    Absolute(Box<Formula>),
    Binary(Box<Formula>, Operator, Box<Formula>),
}

impl Formula {
    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(other))
    }

    pub fn plus(self, number: i128) -> Self {
        if number == 0 { self } else { self.with(Operator::Add, Self::Number(number)) }
    }

    /// Calls `visit` on this formula and each one inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::At(_, inner) | Self::Absolute(inner) => inner.walk(visit),
            Self::Binary(left, _, right) => [left, right].iter().for_each(|side| side.walk(visit)),
            Self::Cell(_, indices) => indices.iter().for_each(|index| index.walk(visit)),
            Self::Any(options) => {
                let sides = options.iter().flatten().flat_map(|(left, _, right)| [left, right]);
                sides.for_each(|side| side.walk(visit));
            }
            _ => {}
        }
    }

    /// The variables whose current value it uses.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::new();
        self.walk(&mut |formula| {
            if let Self::Value(var) | Self::Is(var, _) = formula {
                vars.push(*var);
            }
        });
        vars
    }
}
