//! A description, restated for making inputs: integer variables in nested lists, and rules on them.
//!
//! A string is a list of letters, and each list's length and position are variables too. So rows,
//! grids and strings share all their code.

use std::ops::Range;

use super::interval::Interval;
use crate::description::{Comparison, GraphProperty, Operator};

/// A place in [`Plan::variables`]. The first are the description's names, in their order.
pub type Var = usize;
/// A place in [`Plan::lists`]. The first are the description's sequences, in their order.
pub type ListId = usize;
/// A set of variables, which may hold more than was put in.
pub type Vars = u128;
/// A set of a list's alternatives. The grammar allows fewer than this has bits.
pub type Alternatives = u64;
pub const EVERY: Alternatives = Alternatives::MAX;

pub fn only(var: Var) -> Vars {
    1 << (var % Vars::BITS as usize)
}

#[derive(Default)]
pub struct Plan {
    pub variables: Vec<Variable>,
    pub lists: Vec<List>,
    pub steps: Vec<Step>,
    pub rules: Vec<Rule>,
    pub totals: Vec<Total>,
    pub tuples: Vec<Tuple>,
    pub graphs: Vec<Graph>,
    pub unlike: Vec<Unlike>,
}

#[derive(Default)]
pub struct Variable {
    pub kind: Kind,
    /// The lists that hold it, outermost first.
    pub place: Vec<Holder>,
    /// The only values allowed, in order, if they were listed.
    pub members: Option<Vec<i128>>,
    pub role: Role,
    pub trend: Option<Trend>,
    /// It stays at or below another value of its own turn.
    pub is_lower_end: bool,
    /// It is a size that is given by its turn, as for the rows of a triangle.
    pub follows_position: bool,
    /// Rules look back at its earlier values.
    pub is_recalled: bool,
}

#[derive(Default, PartialEq)]
pub enum Kind {
    #[default]
    Number,
    /// A place in the alphabet.
    Letter(Vec<char>),
    /// A place among the words.
    Word(Vec<String>),
    /// The alternative that a turn takes.
    Choice,
    /// A length, position or total, which the input does not spell out.
    Derived,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Value,
    /// It decides the length of a list, or the number of vertices.
    Size,
    /// It counts things that other values point at.
    Count,
    /// It points at one of so many things.
    Index(Var),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Trend {
    Rising,
    Falling,
}

/// A list, and those of its alternatives in which something occurs.
#[derive(Clone, Copy, PartialEq)]
pub struct Holder {
    pub list: ListId,
    pub alternatives: Alternatives,
}

#[derive(Clone, Copy)]
pub enum Step {
    Value(Var),
    Hidden(Var),
    List(ListId),
    Fixed,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum ListKind {
    #[default]
    Repeat,
    Row,
    Text,
}

#[derive(Default)]
pub struct List {
    pub kind: ListKind,
    pub length: Var,
    /// From 1.
    pub position: Var,
    /// It has a value in every turn: a repeat's choice, or else the element.
    pub marker: Var,
    /// The steps of each alternative.
    pub bodies: Vec<Vec<Step>>,
    /// How many lists hold it.
    pub depth: usize,
    /// Lists of one class pair up by position.
    pub class: ListId,
    /// A string by which its turns are sorted, once they are all made.
    pub sorted_by: Option<(Var, Trend)>,
    /// The variables chosen once in a turn.
    pub own: Vec<Var>,
    /// The lists inside it, at any depth.
    pub nested: Vec<ListId>,
    /// Recalled variables of the other lists of its class.
    pub borrowed: Vec<Var>,
    /// The variables that begin anew with each turn.
    pub renewed: Vec<Var>,
}

#[derive(Clone, PartialEq)]
pub enum Term {
    Number(i128),
    Var(Var),
    /// The value at a position of its list.
    At(Var, Box<Term>),
    /// Whatever the variable might be in any turn of its list.
    Hull(Var),
    /// What the other turns add to a total.
    Others(usize),
    /// 1 if the variable has this value, and else 0.
    Is(Var, i128),
    Absolute(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
}

impl Term {
    pub fn with(self, operator: Operator, other: Self) -> Self {
        Self::Binary(Box::new(self), operator, Box::new(other))
    }

    pub fn plus(self, number: i128) -> Self {
        if number == 0 { self } else { self.with(Operator::Add, Self::Number(number)) }
    }

    /// Calls `visit` on this term and each one inside it.
    pub fn walk(&self, visit: &mut dyn FnMut(&Self)) {
        visit(self);
        match self {
            Self::At(_, inner) | Self::Absolute(inner) => inner.walk(visit),
            Self::Binary(left, _, right) => [left, right].iter().for_each(|side| side.walk(visit)),
            _ => {}
        }
    }

    /// The variables whose current value it uses.
    pub fn vars(&self) -> Vec<Var> {
        let mut vars = Vec::new();
        self.walk(&mut |term| {
            if let Self::Var(var) | Self::Is(var, _) = term {
                vars.push(*var);
            }
        });
        vars
    }
}

pub struct Rule {
    pub left: Term,
    /// Never `AtLeast` or `Greater`.
    pub comparison: Comparison,
    pub right: Term,
    /// It applies in the turns of all these.
    pub conditions: Vec<Holder>,
    /// It applies only once this position is past this number.
    pub after: Option<(Var, i128)>,
    pub watches: Vars,
    pub watches_hulls: Vars,
    /// Whether it can never be set aside as sure to hold.
    pub looks_at_other_turns: bool,
    /// The constraint that it comes from. Rules of the layout have none.
    pub span: Option<Range<usize>>,
}

impl Rule {
    /// The rule as `lower + gap <= higher`, if it can be put so with a gap that is not negative.
    pub fn as_gap(&self) -> Option<(&Term, i128, &Term)> {
        let mut gap = match self.comparison {
            Comparison::AtMost => 0_i128,
            Comparison::Less => 1,
            _ => return None,
        };
        let (mut pending, mut lower, mut higher) =
            (vec![(&self.left, 1), (&self.right, -1)], Vec::new(), Vec::new());
        while let Some((term, sign)) = pending.pop() {
            match term {
                Term::Number(number) => gap = gap.checked_add(number.checked_mul(sign)?)?,
                Term::Binary(a, Operator::Add, b) => pending.extend([(&**a, sign), (b, sign)]),
                Term::Binary(a, Operator::Subtract, b) => {
                    pending.extend([(&**a, sign), (b, -sign)])
                }
                _ if sign > 0 => lower.push(term),
                _ => higher.push(term),
            }
        }
        let (&[lower], &[higher]) = (&lower[..], &higher[..]) else { return None };
        (gap >= 0).then_some((lower, gap, higher))
    }
}

/// `sum` adds up `part` over the turns of `list`.
pub struct Total {
    pub list: ListId,
    pub sum: Var,
    pub part: Var,
    /// Set if it adds up just a variable that every turn has.
    pub summand: Option<Summand>,
}

#[derive(Clone, Copy)]
pub struct Summand {
    pub var: Var,
    pub is_distinct: bool,
}

/// Values that together never come twice in `holder`.
pub struct Tuple {
    pub holder: Holder,
    pub members: Vec<Var>,
    /// Whether a pair also rules out its mirror image.
    pub is_unordered: bool,
    pub span: Range<usize>,
}

/// The string `var` differs from `from`. If those are one name, it differs from the one before it.
pub struct Unlike {
    pub var: Var,
    pub from: Var,
}

pub struct Graph {
    /// In the order in which they are chosen.
    pub ends: [Var; 2],
    pub vertices: Term,
    pub first: i128,
    /// None if the pairs merely look like edges.
    pub properties: Vec<GraphProperty>,
}

impl Graph {
    pub fn is_connected(&self) -> bool {
        self.properties.iter().any(|p| matches!(p, GraphProperty::Connected | GraphProperty::Tree))
    }
}

impl Plan {
    /// The innermost list that holds `var`.
    pub fn list_of(&self, var: Var) -> Option<ListId> {
        self.variables[var].place.last().map(|holder| holder.list)
    }

    pub fn depth(&self, var: Var) -> usize {
        self.variables[var].place.len()
    }

    pub fn are_paired(&self, one: ListId, other: ListId) -> bool {
        self.lists[one].class == self.lists[other].class
    }

    pub fn with_role(&self, role: Role) -> impl Iterator<Item = Var> {
        (0..self.variables.len()).filter(move |&var| self.variables[var].role == role)
    }

    /// Each term that an equation sets `var` equal to.
    pub fn equals(&self, var: Var) -> impl Iterator<Item = &Term> {
        let equations = self.rules.iter().filter(|rule| rule.comparison == Comparison::Equal);
        equations
            .flat_map(|rule| [(&rule.left, &rule.right), (&rule.right, &rule.left)])
            .filter_map(move |(side, other)| (*side == Term::Var(var)).then_some(other))
    }

    pub fn is_in_every_turn(&self, var: Var) -> bool {
        self.variables[var].place.last().is_some_and(|holder| holder.alternatives == EVERY)
    }

    /// Whether a rule says in so many words that `low` is at most `high`, and if so whether strictly.
    pub fn order(&self, low: Var, high: Var) -> Option<bool> {
        let relates = |rule: &&Rule| rule.left == Term::Var(low) && rule.right == Term::Var(high);
        let strictness = |rule: &Rule| match rule.comparison {
            Comparison::Less => Some(true),
            Comparison::AtMost => Some(false),
            _ => None,
        };
        self.rules.iter().filter(relates).filter_map(strictness).max()
    }
}

impl Variable {
    /// All that is known before any rule.
    pub fn domain(&self) -> Interval {
        match (&self.members, &self.kind) {
            (Some(members), _) => match (members.first(), members.last()) {
                (Some(&low), Some(&high)) => Interval::new(low, high),
                _ => Interval::EMPTY,
            },
            (_, Kind::Letter(letters)) => Interval::new(0, letters.len() as i128 - 1),
            (_, Kind::Word(words)) => Interval::new(0, words.len() as i128 - 1),
            _ => Interval::ALL,
        }
    }

    /// The listed values that lie in `range`, if values were listed.
    pub fn members_in(&self, range: Interval) -> Option<&[i128]> {
        let members = self.members.as_deref()?;
        let members = &members[..members.partition_point(|&member| member <= range.high)];
        Some(&members[members.partition_point(|&member| member < range.low)..])
    }
}
