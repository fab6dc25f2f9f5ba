//! Constraints as they are written, before any name is looked up.

use std::ops::Range;

use crate::description::{Comparison, Operator};

pub type Span = Range<usize>;

/// What is wrong with a piece of one of the two texts.
#[derive(Debug)]
pub struct Fault {
    pub cause: String,
    pub help: String,
    pub span: Span,
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

pub fn fault<T>(span: &Span, cause: impl Into<String>, help: impl Into<String>) -> Result<T> {
    Err(Fault { cause: cause.into(), help: help.into(), span: span.clone() })
}

pub fn too_large<T>(span: &Span) -> Result<T> {
    let help = "describe a longer number as a string of digits: `s in [0-9]`";
    fault(span, "this number needs more than 128 bits", help)
}

pub fn only_in_places<T>(span: &Span) -> Result<T> {
    fault(span, "this rule would have to hold for some positions only", USE_A_VALIDATOR)
}

/// The remedy for a rule that is understood, but that no input can be built for.
pub const USE_A_VALIDATOR: &str =
    "leave it out, and give a program that checks it with --validator";

#[derive(Clone, Debug)]
pub struct Term {
    pub shape: Shape,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Number(i128),
    /// Its digits, and how many of them come after the point.
    Decimal(i128, u32),
    Quoted(String),
    Named(Named),
    Length(Named),
    /// A length or an absolute value.
    Bars(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
    Call(String, Vec<Term>),
    Tuple(Vec<Term>),
    /// `a_1, …, a_n`, or with a comparison in place of the commas.
    Run {
        first: Named,
        last: Named,
        order: Option<Comparison>,
    },
    /// `∑ a_i`, perhaps with the range of its index.
    Total(Option<Chain>, Box<Term>),
}

#[derive(Clone, Debug)]
pub struct Named {
    pub text: String,
    pub subscripts: Vec<Term>,
    pub span: Span,
}

/// Lists of terms, with a comparison between each list and the next.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub sides: Vec<Vec<Term>>,
    pub comparisons: Vec<Comparison>,
}

#[derive(Clone, Debug)]
pub enum Claim {
    Chain(Chain),
    Alphabet(Vec<Term>, Vec<char>),
    OneOf(Vec<Term>, Vec<Member>),
    /// `distinct(a)` and the like.
    Property(String, Vec<Term>),
    /// `edges[i] = [u, v]`
    Fields(Named, Vec<Term>),
}

#[derive(Clone, Debug)]
pub struct Member {
    pub text: String,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Number(i128),
    Word,
    Quoted,
    /// One character of a class such as "lowercase letters".
    Letter,
}

#[derive(Clone, Debug)]
pub struct Statement {
    pub claim: Claim,
    /// The ranges of its indices, as in a trailing `(1 ≤ i ≤ n)`.
    pub given: Vec<Chain>,
    /// The fixed words of the alternatives that it is said of, if it is not said of all.
    pub alternatives: Vec<String>,
    pub span: Span,
}

impl Term {
    pub fn of_name(named: Named) -> Self {
        Self { span: named.span.clone(), shape: Shape::Named(named) }
    }

    pub fn plain(text: &str, span: &Span) -> Self {
        Self::of_name(Named { text: text.to_owned(), subscripts: Vec::new(), span: span.clone() })
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        let span = self.span.start.min(right.span.start)..self.span.end.max(right.span.end);
        Self { shape: Shape::Binary(self.into(), operator, right.into()), span }
    }

    /// Its text, if it is a name with no subscript.
    pub fn bare(&self) -> Option<&str> {
        match &self.shape {
            Shape::Named(named) if named.subscripts.is_empty() => Some(&named.text),
            _ => None,
        }
    }

    pub fn is_call(&self, function: &str) -> bool {
        matches!(&self.shape, Shape::Call(called, _) if called == function)
    }

    /// The name that it is, or is a run of.
    pub fn named(&self) -> Option<&Named> {
        match &self.shape {
            Shape::Named(named) | Shape::Run { first: named, .. } => Some(named),
            _ => None,
        }
    }

    /// Itself and every term in it, apart from subscripts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match &self.shape {
            Shape::Bars(inner) | Shape::Total(_, inner) => vec![inner],
            Shape::Binary(left, _, right) => vec![left, right],
            Shape::Call(_, terms) | Shape::Tuple(terms) => terms.iter().collect(),
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::parts)).collect()
    }
}

impl Named {
    /// Its text with the first `count` subscripts, if they are plain, as in `x_1` and `max_load`.
    pub fn spelled(&self, count: usize) -> Option<String> {
        self.subscripts[..count].iter().try_fold(self.text.clone(), |text, part| match part.shape {
            Shape::Number(number) => Some(format!("{text}_{number}")),
            _ => Some(format!("{text}_{}", part.bare()?)),
        })
    }
}

impl Chain {
    pub fn between(low: Term, middle: Vec<Term>, high: Term) -> Self {
        Self {
            sides: vec![vec![low], middle, vec![high]],
            comparisons: vec![Comparison::AtMost; 2],
        }
    }

    /// Each term with each term of the next list.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, Comparison, &Term)> {
        self.sides.windows(2).zip(&self.comparisons).flat_map(|(sides, &comparison)| {
            let with_next = move |left| sides[1].iter().map(move |right| (left, comparison, right));
            sides[0].iter().flat_map(with_next)
        })
    }
}

impl Statement {
    pub fn new(claim: Claim, span: Span) -> Self {
        Self { claim, given: Vec::new(), alternatives: Vec::new(), span }
    }

    /// The pairs that it compares.
    pub fn pairs(&self) -> impl Iterator<Item = (&Term, Comparison, &Term)> {
        let chain = if let Claim::Chain(chain) = &self.claim { Some(chain) } else { None };
        chain.into_iter().flat_map(Chain::pairs)
    }

    /// Every term in its claim, apart from subscripts.
    pub fn terms(&self) -> Vec<&Term> {
        let outer: Vec<&Term> = match &self.claim {
            Claim::Chain(chain) => chain.sides.iter().flatten().collect(),
            Claim::Alphabet(terms, _) | Claim::OneOf(terms, _) | Claim::Property(_, terms) => {
                terms.iter().collect()
            }
            Claim::Fields(..) => Vec::new(),
        };
        outer.into_iter().flat_map(Term::parts).collect()
    }
}
