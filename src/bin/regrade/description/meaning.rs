//! What the parts of a description mean, apart from any one input.

use super::divisors::gcd;
use super::types::{
    Comparison, Description, Expr, Item, NameId, Operator, Relation, Rule, SequenceId, Structure,
};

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
            Self::Gcd => gcd(left.unsigned_abs(), right.unsigned_abs()).try_into().ok(),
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

    /// The comparison that holds just where this does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Less => Self::AtLeast,
            Self::AtMost => Self::Greater,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            Self::AtLeast => Self::Less,
            Self::Greater => Self::AtMost,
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

    /// `self + by`, merged with a number that it already adds.
    pub fn plus(self, by: i128) -> Self {
        if let Self::Binary(left, operator @ (Operator::Add | Operator::Subtract), right) = &self
            && let Self::Number(added) = **right
            && let Some(total) = operator.applied(by, added)
        {
            return left.clone().plus(total);
        }
        match by.checked_neg() {
            Some(less @ 1..) => self.joined(Operator::Subtract, Self::Number(less)),
            _ => self.joined(Operator::Add, Self::Number(by)),
        }
    }

    /// Itself and every expression in it.
    pub fn parts(&self) -> Vec<&Self> {
        match self {
            Self::At(_, inner) | Self::Absolute(inner) | Self::Sum(inner) => {
                [vec![self], inner.parts()].concat()
            }
            Self::Binary(left, _, right) => [vec![self], left.parts(), right.parts()].concat(),
            Self::Cell(_, indices) => {
                [self].into_iter().chain(indices.iter().flat_map(Self::parts)).collect()
            }
            _ => vec![self],
        }
    }

    /// Every name in it, with repeats.
    pub fn names(&self) -> Vec<NameId> {
        let name = |part: &Self| match *part {
            Self::Value(name)
            | Self::At(name, _)
            | Self::Cell(name, _)
            | Self::Length(name)
            | Self::CountCharacter(name, _)
            | Self::CountInAll(name, _)
            | Self::CountNumber(name, _) => Some(name),
            _ => None,
        };
        self.parts().into_iter().filter_map(name).collect()
    }
}

impl Rule {
    /// Every name in it, with repeats.
    pub fn names(&self) -> Vec<NameId> {
        match self {
            Self::Compare(..) | Self::Either { .. } => self.sides().flat_map(Expr::names).collect(),
            Self::Among { part, whole, .. } => vec![*part, *whole],
            Self::Alphabet(name, _)
            | Self::NumberIn(name, _)
            | Self::WordIn(name, _)
            | Self::Neighbours(name, _)
            | Self::TreeShape(name, _)
            | Self::Has(name, _)
            | Self::Permutation { name, .. } => vec![*name],
            Self::Distinct(names) => names.clone(),
            Self::Graph { ends, vertices, .. } => [ends.to_vec(), vertices.names()].concat(),
        }
    }

    /// Every expression in a comparison.
    pub fn parts(&self) -> Vec<&Expr> {
        self.sides().flat_map(Expr::parts).collect()
    }

    /// Whether it says that the row `name` has no value twice.
    pub fn forbids_repeats(&self, name: NameId) -> bool {
        match self {
            Self::Distinct(names) => *names == [name],
            Self::Neighbours(own, Comparison::Less | Comparison::Greater) => *own == name,
            _ => false,
        }
    }

    /// Both sides of each of its comparisons.
    pub fn sides(&self) -> impl Iterator<Item = &Expr> {
        let pairs = match self {
            Self::Compare(left, _, right) => vec![[left, right]],
            Self::Either { given, options } => {
                let all = given.iter().chain(options.iter().flatten());
                all.map(|(left, _, right)| [left, right]).collect()
            }
            _ => Vec::new(),
        };
        pairs.into_iter().flatten()
    }

    /// The ways to meet a rule that has options. To break what is given is one.
    pub fn ways(&self) -> Vec<Vec<(&Expr, Comparison, &Expr)>> {
        fn borrowed((left, how, right): &Relation) -> (&Expr, Comparison, &Expr) {
            (left, *how, right)
        }
        let Self::Either { given, options } = self else { return Vec::new() };
        let broken = given.iter().map(|(left, how, right)| vec![(left, how.negated(), right)]);
        broken.chain(options.iter().map(|option| option.iter().map(borrowed).collect())).collect()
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
        let within = |name: &NameId| self[*name].within.clone();
        let around = |mut scope: Vec<SequenceId>| {
            scope.pop();
            scope
        };
        match expr {
            Expr::Number(_) | Expr::Real(..) | Expr::Word(_) => Vec::new(),
            Expr::Cell(_, indices) => self.scope_of_all(indices),
            Expr::Value(name) | Expr::Length(name) | Expr::CountCharacter(name, _) => within(name),
            Expr::CountInAll(name, _) | Expr::CountNumber(name, _) => around(within(name)),
            Expr::At(name, index) => deeper(around(within(name)), self.scope_of(index)),
            Expr::Position(sequence) => self.inside(*sequence),
            Expr::Absolute(inner) => self.scope_of(inner),
            Expr::Sum(inner) => around(self.scope_of(inner)),
            Expr::Binary(left, _, right) => deeper(self.scope_of(left), self.scope_of(right)),
        }
    }

    pub fn scope_of_all<'e>(&self, all: impl IntoIterator<Item = &'e Expr>) -> Vec<SequenceId> {
        all.into_iter().map(|each| self.scope_of(each)).fold(Vec::new(), deeper)
    }

    /// The sequences in each turn of which `name` is one row, or one string of letters.
    pub fn around_row(&self, name: NameId) -> &[SequenceId] {
        let within = &self[name].within;
        &within[..within.len().saturating_sub(usize::from(!self[name].is_text))]
    }

    /// The sequences that hold `sequence`, and then itself.
    pub fn inside(&self, sequence: SequenceId) -> Vec<SequenceId> {
        [&self[sequence].within[..], &[sequence]].concat()
    }

    /// Whether two scopes pair up by position, as far as the shorter one goes.
    pub fn pair_up(&self, one: &[SequenceId], other: &[SequenceId]) -> bool {
        let length = |sequence: &SequenceId| &self[*sequence].length;
        one.iter().zip(other).all(|(one, other)| length(one) == length(other))
    }

    /// Whether they pair up all the way.
    pub fn run_together(&self, one: &[SequenceId], other: &[SequenceId]) -> bool {
        one.len() == other.len() && self.pair_up(one, other)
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

    pub fn name_ids(&self) -> impl Iterator<Item = NameId> + use<> {
        (0..self.names.len()).map(NameId)
    }

    pub fn name_called(&self, text: &str) -> Option<NameId> {
        self.names.iter().position(|name| name.text == text).map(NameId)
    }

    /// Whether it is written as a row, as a tree is too.
    pub fn is_row(&self, name: NameId) -> bool {
        self.structure_of(name) == Structure::Tree
            || self.all_items().iter().any(|item| matches!(item, Item::Row(_, row) if *row == name))
    }

    pub fn structure_of(&self, name: NameId) -> Structure {
        self[name].within.last().map_or(Structure::List, |&sequence| self[sequence].structure)
    }

    pub fn is_hidden(&self, name: NameId) -> bool {
        self.all_items().iter().any(|item| matches!(item, Item::Hidden(own) if *own == name))
    }

    /// How many values the innermost row or repeat around `name` has.
    pub fn length_around(&self, name: NameId) -> Option<&Expr> {
        self[name].within.last().map(|&sequence| &self[sequence].length)
    }

    /// Whether that length is not printed, as a function's array's is not.
    pub fn has_hidden_length(&self, name: NameId) -> bool {
        self.length_around(name).into_iter().flat_map(Expr::names).any(|each| self.is_hidden(each))
    }

    /// Whether its turns are separate cases, rather than lines of one.
    pub fn repeats_cases(&self, sequence: SequenceId) -> bool {
        let breaks_line = |item: &Item| matches!(item, Item::LineEnd | Item::Repeat(..));
        self[sequence].within.is_empty()
            && self.case_items().is_some_and(|items| {
                items.iter().any(breaks_line) || self.names[0].text.eq_ignore_ascii_case("t")
            })
    }

    /// How many rows and repeats hold `name`, apart from the cases.
    pub fn levels(&self, name: NameId) -> usize {
        self[name].within.iter().filter(|&&sequence| !self.repeats_cases(sequence)).count()
    }

    /// None for a row.
    pub fn alternatives_of(&self, sequence: SequenceId) -> &[Vec<Item>] {
        let of_repeat = self.all_items().into_iter().find_map(|item| match item {
            Item::Repeat(repeat, alternatives) if *repeat == sequence => Some(&alternatives[..]),
            _ => None,
        });
        of_repeat.unwrap_or(&[])
    }

    /// For each repeat, those of its alternatives in which all of `names` have a value.
    pub fn alternatives_with(&self, names: &[NameId]) -> Vec<Vec<&Vec<Item>>> {
        fn holds(items: &[Item], name: NameId) -> bool {
            items.iter().any(|item| match item {
                Item::Value(own) | Item::Hidden(own) | Item::Row(_, own) => *own == name,
                Item::Repeat(_, inner) => inner.iter().any(|items| holds(items, name)),
                Item::Fixed(_) | Item::LineEnd => false,
            })
        }
        let of_repeat = self.all_items().into_iter().filter_map(|item| {
            let Item::Repeat(repeat, alternatives) = item else { return None };
            let inside = || names.iter().filter(|&&name| self[name].within.contains(repeat));
            let holds_all = |items: &&Vec<Item>| inside().all(|&name| holds(items, name));
            Some(alternatives.iter().filter(holds_all).collect())
        });
        of_repeat.collect()
    }
}

fn deeper(one: Vec<SequenceId>, other: Vec<SequenceId>) -> Vec<SequenceId> {
    if other.len() > one.len() { other } else { one }
}
