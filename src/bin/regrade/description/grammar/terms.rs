//! The grammar of arithmetic.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, separated, terminated};
use winnow::error::EmptyError;

use super::syntax::{Named, Term, TermForm};
use super::tokens::{Token, TokenKind, span_of};
use crate::description::types::Operator;

/// A parser moves the start of the slice past what it reads.
pub type TokenSlice<'a> = &'a [Token];
pub type Matched<T> = Result<T, EmptyError>;

pub const FUNCTIONS: &[&str] = &["min", "max", "abs", "len", "strlen", "sum", "count", "gcd"];

/// Takes the next token if `read` makes something of it.
pub fn next<'a, T>(
    input: &mut TokenSlice<'a>,
    read: impl Fn(&'a Token) -> Option<T>,
) -> Matched<T> {
    let (first, rest) = input.split_first().ok_or(EmptyError)?;
    let value = read(first).ok_or(EmptyError)?;
    *input = rest;
    Ok(value)
}

pub fn mark<'a>(text: &'static str) -> impl FnMut(&mut TokenSlice<'a>) -> Matched<()> {
    move |input| next(input, |token| token.is(text).then_some(()))
}

/// Takes `text` if it comes next.
pub fn eat(input: &mut TokenSlice, text: &'static str) -> bool {
    mark(text)(input).is_ok()
}

pub fn is_next(input: TokenSlice, texts: &[&str]) -> bool {
    input.first().is_some_and(|token| token.is_any(texts))
}

/// The tokens that a parser has taken, to get from `start` to `rest`.
pub fn taken<'a>(start: TokenSlice<'a>, rest: TokenSlice) -> TokenSlice<'a> {
    &start[..start.len() - rest.len()]
}

pub fn terms(input: &mut TokenSlice) -> Matched<Vec<Term>> {
    separated(1.., term, mark(",")).parse_next(input)
}

pub fn term(input: &mut TokenSlice) -> Matched<Term> {
    let mut sum = product(input)?;
    let sign = || alt((mark("+").value(Operator::Add), mark("-").value(Operator::Subtract)));
    while let Some((operator, right)) = opt((sign(), product)).parse_next(input)? {
        sum = sum.binary(operator, right);
    }
    Ok(sum)
}

pub fn product(input: &mut TokenSlice) -> Matched<Term> {
    let mut product = signed(input)?;
    while let Some((operator, right)) = opt((times, signed)).parse_next(input)? {
        product = product.binary(operator, right);
    }
    Ok(product)
}

/// `2n` and `n(n-1)` are products too.
pub fn times(input: &mut TokenSlice) -> Matched<Operator> {
    let token = input.first().ok_or(EmptyError)?;
    if token.is_glued && (token.is("(") || token.kind == TokenKind::Word && !token.is("in")) {
        return Ok(Operator::Multiply);
    }
    let remainder = alt((mark("%"), mark("mod"))).value(Operator::Remainder);
    alt((mark("*").value(Operator::Multiply), mark("/").value(Operator::Divide), remainder))
        .parse_next(input)
}

fn signed(input: &mut TokenSlice) -> Matched<Term> {
    let start = *input;
    if eat(input, "-") {
        return Ok(Term::number(0, &start[0].span).binary(Operator::Subtract, signed(input)?));
    }
    eat(input, "+");
    let base = atom(input)?;
    Ok(if eat(input, "^") { base.binary(Operator::Power, signed(input)?) } else { base })
}

/// Whether `input` begins with a call of one of `names`, or with a supplied call.
pub fn is_call_of(names: &[&str], input: TokenSlice) -> bool {
    matches!(input, [word, open, ..] if word.kind == TokenKind::Word && open.is("(")
        && (word.is_any(names) || word.is_supplied && open.is_supplied && open.is_glued))
}

pub fn atom(input: &mut TokenSlice) -> Matched<Term> {
    let start = *input;
    let token = next(input, Some)?;
    let form = match token.kind {
        TokenKind::Number(number) => TermForm::Number(number),
        TokenKind::Decimal(units, places) => TermForm::Decimal(units, places),
        TokenKind::Quoted => TermForm::Quoted(token.text.clone()),
        TokenKind::Word if is_call_of(FUNCTIONS, start) => {
            let arguments = delimited(mark("("), terms, mark(")")).parse_next(input)?;
            match (&arguments[..], arguments[0].named()) {
                ([_], Some(named)) if token.is("len") => TermForm::Length(named.clone()),
                _ => TermForm::Call(token.text.clone(), arguments),
            }
        }
        TokenKind::Word => {
            let mut subscripts = Vec::new();
            while input.first().is_some_and(|token| token.is("[") && token.is_glued) {
                subscripts.extend(delimited(mark("["), terms, mark("]")).parse_next(input)?);
            }
            let span = span_of(taken(start, input));
            let named = Named { text: token.text.clone(), subscripts, span };
            let length = opt((mark("."), mark("length"))).parse_next(input)?;
            if length.is_some() { TermForm::Length(named) } else { TermForm::Named(named) }
        }
        _ if token.is("(") => {
            let mut terms = terminated(terms, mark(")")).parse_next(input)?;
            if terms.len() == 1 { terms.remove(0).form } else { TermForm::Tuple(terms) }
        }
        _ if token.is("|") => TermForm::Bars(terminated(term, mark("|")).parse_next(input)?.into()),
        _ => return Err(EmptyError),
    };
    Ok(Term { form, span: span_of(taken(start, input)) })
}
