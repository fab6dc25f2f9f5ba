//! What the parts of a description mean, apart from any one input.

use super::{Comparison, Description, Expr, Item, NameId, Operator, Rule, SequenceId};

impl Operator {
    /// Nothing if the result is undefined or needs more than 128 bits.
    pub fn applied(self, left: i128, right: i128) -> Option<i128> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => {
                let rounded_up = left.checked_rem(right)? != 0 && (left < 0) != (right < 0);
                Some(left / right - i128::from(rounded_up))
            }
            Self::Remainder => left.checked_rem_euclid(right),
            Self::Power => left.checked_pow(right.try_into().ok()?),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
        }
    }
}

impl Comparison {
    pub fn is_met<T: Ord>(self, left: T, right: T) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::NotEqual => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }

    /// The same comparison with its sides exchanged.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Greater => Self::Less,
            Self::Equal | Self::NotEqual => self,
        }
    }

    /// Whether it goes up, as `<` does, or down. Nothing for `=` and `!=`.
    pub fn rises(self) -> Option<bool> {
        match self {
            Self::Less | Self::AtMost => Some(true),
            Self::AtLeast | Self::Greater => Some(false),
            Self::Equal | Self::NotEqual => None,
        }
    }
}

impl Expr {
    /// `self` and `right` under `operator`, folded where that is possible.
    pub fn joined(self, operator: Operator, right: Self) -> Self {
        let folded = match (&self, operator, &right) {
            (&Self::Number(left), _, &Self::Number(right)) => operator.applied(left, right),
            (_, Operator::Add | Operator::Subtract, Self::Number(0)) => return self,
            _ => None,
        };
        folded.map_or_else(|| Self::Binary(self.into(), operator, right.into()), Self::Number)
    }

    /// Every name in it, with repeats.
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Number(_) | Self::Position(_) => Vec::new(),
            Self::Value(name)
            | Self::Length(name)
            | Self::CountCharacter(name, _)
            | Self::CountInAll(name, _)
            | Self::CountNumber(name, _) => vec![*name],
            Self::At(name, index) => [vec![*name], index.names()].concat(),
            Self::Absolute(inner) | Self::Sum(inner) => inner.names(),
            Self::Binary(left, _, right) => [left.names(), right.names()].concat(),
        }
    }
}

impl Rule {
    /// Every name in it, with repeats.
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Compare(left, _, right) => [left.names(), right.names()].concat(),
            Self::Alphabet(name, _)
            | Self::NumberIn(name, _)
            | Self::WordIn(name, _)
            | Self::Neighbours(name, _)
            | Self::Permutation { name, .. } => vec![*name],
            Self::Distinct(names) => names.clone(),
            Self::Graph { ends, vertices, .. } => [ends.to_vec(), vertices.names()].concat(),
        }
    }
}

impl Item {
    /// Whether an [`Input`](super::input::Input) holds a value for it.
    pub fn has_value(&self) -> bool {
        !matches!(self, Self::Fixed(_) | Self::LineEnd)
    }

    pub fn is_printed(&self) -> bool {
        !matches!(self, Self::Hidden(_) | Self::LineEnd)
    }
}

impl Description {
    /// The sequences in each turn of which `expr` has a value, outermost first.
    pub fn scope_of(&self, expr: &Expr) -> Vec<SequenceId> {
        let within = |name: &NameId| self.names[name.0].within.clone();
        let around = |mut scope: Vec<SequenceId>| {
            scope.pop();
            scope
        };
        match expr {
            Expr::Number(_) => Vec::new(),
            Expr::Value(name) | Expr::Length(name) | Expr::CountCharacter(name, _) => within(name),
            Expr::CountInAll(name, _) | Expr::CountNumber(name, _) => around(within(name)),
            Expr::At(name, index) => deeper(around(within(name)), self.scope_of(index)),
            Expr::Position(sequence) => self.inside(*sequence),
            Expr::Absolute(inner) => self.scope_of(inner),
            Expr::Sum(inner) => around(self.scope_of(inner)),
            Expr::Binary(left, _, right) => deeper(self.scope_of(left), self.scope_of(right)),
        }
    }

    /// The sequences that hold `sequence`, and then itself.
    pub fn inside(&self, sequence: SequenceId) -> Vec<SequenceId> {
        [&self.sequences[sequence.0].within[..], &[sequence]].concat()
    }

    /// Whether two scopes pair up by position, as far as the shorter one goes.
    pub fn pair_up(&self, one: &[SequenceId], other: &[SequenceId]) -> bool {
        let length = |sequence: &SequenceId| &self.sequences[sequence.0].length;
        one.iter().zip(other).all(|(one, other)| length(one) == length(other))
    }

    /// Every item, the ones in repeats too.
    pub fn all_items(&self) -> Vec<&Item> {
        let mut items = Vec::from_iter(&self.items);
        let mut next = 0;
        while let Some(&item) = items.get(next) {
            if let Item::Repeat(_, alternatives) = item {
                items.extend(alternatives.iter().flatten());
            }
            next += 1;
        }
        items
    }
}

pub fn deeper(one: Vec<SequenceId>, other: Vec<SequenceId>) -> Vec<SequenceId> {
    if other.len() > one.len() { other } else { one }
}
