//! Constraints as they are written, before any name is looked up.

use super::error::TextSpan;
use crate::description::types::{Comparison, Operator};

/// One constraint.
#[derive(Clone, Debug)]
pub struct Clause {
    pub form: ClauseForm,
    /// Where its indices run, as in `for 1 <= i <= n`.
    pub ranges: Vec<Chain>,
    pub span: TextSpan,
}

#[derive(Clone, Debug)]
pub enum ClauseForm {
    /// Comparisons, in which an index letter means the same throughout.
    Chains(Vec<Chain>),
    /// `s in [a-z]`
    Alphabet(Vec<Term>, Vec<char>),
    /// `x in {1, 5}`
    OneOf(Vec<Term>, Vec<SetMember>),
    /// `if A then B or C and D`. Each part is met by all the chains of any one of its lists.
    Either { given: Vec<Vec<Chain>>, options: Vec<Vec<Chain>> },
    /// `distinct(a)`
    Property(String, Vec<Term>),
}

/// Lists of terms, with a comparison between each list and the next: `1 <= n, m <= 100`.
#[derive(Clone, Debug, Default)]
pub struct Chain {
    pub sides: Vec<Vec<Term>>,
    pub comparisons: Vec<Comparison>,
}

pub type TermPair<'a> = (&'a Term, Comparison, &'a Term);

#[derive(Clone, Debug)]
pub struct SetMember {
    pub text: String,
    pub form: MemberForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MemberForm {
    Number(i128),
    /// A word that might be meant as a name.
    Word,
    Quoted,
    /// One character of a class.
    Letter,
}

#[derive(Clone, Debug)]
pub struct Term {
    pub form: TermForm,
    pub span: TextSpan,
}

#[derive(Clone, Debug)]
pub enum TermForm {
    Number(i128),
    /// Its digits, and how many of them follow the point.
    Decimal(i128, u32),
    Quoted(String),
    Named(Named),
    Length(Named),
    /// `|x|`: a length or an absolute value.
    Bars(Box<Term>),
    Binary(Box<Term>, Operator, Box<Term>),
    Call(String, Vec<Term>),
    Tuple(Vec<Term>),
}

/// `a`, `a[i]`, `grid[i][j+1]`
#[derive(Clone, Debug)]
pub struct Named {
    pub text: String,
    pub subscripts: Vec<Term>,
    pub span: TextSpan,
}

impl Clause {
    pub fn new(form: ClauseForm, span: &TextSpan) -> Self {
        Self { form, ranges: Vec::new(), span: span.clone() }
    }

    pub fn property(name: &str, of: impl IntoIterator<Item = Term>, span: &TextSpan) -> Self {
        Self::new(ClauseForm::Property(name.to_owned(), Vec::from_iter(of)), span)
    }

    pub fn comparing(chains: impl Into<Vec<Chain>>, span: &TextSpan) -> Self {
        Self::new(ClauseForm::Chains(chains.into()), span)
    }

    pub fn with_form(&self, form: ClauseForm) -> Self {
        Self { form, ranges: self.ranges.clone(), span: self.span.clone() }
    }

    /// Its arguments, if it is the property `name`.
    pub fn arguments_of(&self, name: &str) -> Option<&[Term]> {
        let ClauseForm::Property(own, arguments) = &self.form else { return None };
        (own == name).then_some(arguments)
    }

    pub fn chains(&self) -> &[Chain] {
        if let ClauseForm::Chains(chains) = &self.form { chains } else { &[] }
    }

    pub fn pairs(&self) -> impl Iterator<Item = TermPair<'_>> {
        self.chains().iter().flat_map(Chain::pairs)
    }

    /// Every term in it, apart from subscripts and ranges.
    pub fn terms(&self) -> Vec<&Term> {
        use ClauseForm::{Alphabet, Chains, Either, OneOf, Property};
        let outer: Vec<&Term> = match &self.form {
            Chains(chains) => chains.iter().flat_map(|chain| &chain.sides).flatten().collect(),
            Either { given, options } => {
                let chains = given.iter().chain(options).flatten();
                chains.flat_map(|chain| &chain.sides).flatten().collect()
            }
            Alphabet(terms, _) | OneOf(terms, _) | Property(_, terms) => terms.iter().collect(),
        };
        outer.into_iter().flat_map(Term::parts).collect()
    }

    /// Its outermost lists of terms, those of its ranges too.
    pub fn lists_mut(&mut self) -> Vec<&mut Vec<Term>> {
        use ClauseForm::{Alphabet, Chains, Either, OneOf, Property};
        let own: Vec<_> = match &mut self.form {
            Chains(chains) => chains.iter_mut().flat_map(|chain| &mut chain.sides).collect(),
            Either { given, options } => given
                .iter_mut()
                .chain(options)
                .flatten()
                .flat_map(|chain| &mut chain.sides)
                .collect(),
            Alphabet(terms, _) | OneOf(terms, _) | Property(_, terms) => vec![terms],
        };
        own.into_iter().chain(self.ranges.iter_mut().flat_map(|chain| &mut chain.sides)).collect()
    }
}

impl Chain {
    pub fn pair(left: &Term, how: Comparison, right: &Term) -> Self {
        Self { sides: vec![vec![left.clone()], vec![right.clone()]], comparisons: vec![how] }
    }

    pub fn between(low: Term, middle: Vec<Term>, high: Term) -> Self {
        let comparisons = vec![Comparison::AtMost; 2];
        Self { sides: vec![vec![low], middle, vec![high]], comparisons }
    }

    /// Each term with each term of the next list.
    pub fn pairs(&self) -> impl Iterator<Item = TermPair<'_>> {
        self.sides.windows(2).zip(&self.comparisons).flat_map(|(sides, &comparison)| {
            let with_next = move |left| sides[1].iter().map(move |right| (left, comparison, right));
            sides[0].iter().flat_map(with_next)
        })
    }
}

impl SetMember {
    /// A word with no quotes is taken for a name if `is_name`.
    pub fn term(&self, is_name: bool, span: &TextSpan) -> Term {
        match self.form {
            MemberForm::Number(number) => Term::number(number, span),
            MemberForm::Word if is_name => Term::plain(&self.text, span),
            _ => Term { form: TermForm::Quoted(self.text.clone()), span: span.clone() },
        }
    }

    pub fn number(&self) -> Option<i128> {
        if let MemberForm::Number(number) = self.form { Some(number) } else { None }
    }
}

impl Term {
    pub fn number(number: i128, span: &TextSpan) -> Self {
        Self { form: TermForm::Number(number), span: span.clone() }
    }

    pub fn name(text: &str, subscripts: Vec<Self>, span: &TextSpan) -> Self {
        let named = Named { text: text.to_owned(), subscripts, span: span.clone() };
        Self { form: TermForm::Named(named), span: span.clone() }
    }

    pub fn plain(text: &str, span: &TextSpan) -> Self {
        Self::name(text, Vec::new(), span)
    }

    pub fn call(function: &str, arguments: impl Into<Vec<Self>>, span: &TextSpan) -> Self {
        Self { form: TermForm::Call(function.to_owned(), arguments.into()), span: span.clone() }
    }

    pub fn binary(self, operator: Operator, right: Self) -> Self {
        let span = self.span.start.min(right.span.start)..self.span.end.max(right.span.end);
        Self { form: TermForm::Binary(self.into(), operator, right.into()), span }
    }

    pub fn with(&self, operator: Operator, right: &Self) -> Self {
        self.clone().binary(operator, right.clone())
    }

    pub fn plus(&self, by: i128) -> Self {
        let operator = if by < 0 { Operator::Subtract } else { Operator::Add };
        self.with(operator, &Self::number(by.abs(), &self.span))
    }

    pub fn as_number(&self) -> Option<i128> {
        if let TermForm::Number(number) = self.form { Some(number) } else { None }
    }

    pub fn as_quoted(&self) -> Option<&str> {
        if let TermForm::Quoted(text) = &self.form { Some(text) } else { None }
    }

    pub fn named(&self) -> Option<&Named> {
        if let TermForm::Named(named) = &self.form { Some(named) } else { None }
    }

    /// The name that it is, or is the length of.
    pub fn mentioned(&self) -> Option<&Named> {
        if let TermForm::Length(named) = &self.form { Some(named) } else { self.named() }
    }

    /// Its text, if it is a name with no subscript.
    pub fn bare(&self) -> Option<&str> {
        self.named().filter(|named| named.subscripts.is_empty()).map(|named| named.text.as_str())
    }

    /// Its arguments, if it is a call of `function`.
    pub fn arguments_of(&self, function: &str) -> Option<&[Self]> {
        let TermForm::Call(called, arguments) = &self.form else { return None };
        (called == function).then_some(arguments)
    }

    /// Itself and every term in it, apart from subscripts.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match &self.form {
            TermForm::Bars(inner) => vec![inner],
            TermForm::Binary(left, _, right) => vec![left, right],
            TermForm::Call(_, terms) | TermForm::Tuple(terms) => terms.iter().collect(),
            _ => Vec::new(),
        };
        std::iter::once(self).chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// The terms directly in it, subscripts too.
    pub fn children_mut(&mut self) -> Vec<&mut Self> {
        match &mut self.form {
            TermForm::Number(_) | TermForm::Decimal(..) | TermForm::Quoted(_) => Vec::new(),
            TermForm::Named(named) | TermForm::Length(named) => {
                named.subscripts.iter_mut().collect()
            }
            TermForm::Bars(inner) => vec![inner],
            TermForm::Binary(left, _, right) => vec![left, right],
            TermForm::Call(_, terms) | TermForm::Tuple(terms) => terms.iter_mut().collect(),
        }
    }
}
