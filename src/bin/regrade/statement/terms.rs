//! The grammar of arithmetic.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::error::EmptyError;

use super::syntax::{Chain, Named, Shape, Term};
use super::tokens::{Kind, Token, span_of};
use crate::description::{Comparison, Operator};

pub type Tokens<'a> = &'a [Token];
pub type Parsed<T> = Result<T, EmptyError>;

const FUNCTIONS: &[&str] = &["min", "max", "abs", "len", "sum", "count", "floor", "ceil", "pow"];
/// These serve the readings of stock sentences.
const STOCK_FUNCTIONS: &[&str] = &["overall", "occurrences", "width"];

/// Takes the next token if `read` makes something of it.
pub fn next<'a, T>(input: &mut Tokens<'a>, read: impl FnOnce(&'a Token) -> Option<T>) -> Parsed<T> {
    let (first, rest) = input.split_first().ok_or(EmptyError)?;
    let value = read(first).ok_or(EmptyError)?;
    *input = rest;
    Ok(value)
}

pub fn mark<'a>(text: &'static str) -> impl FnMut(&mut Tokens<'a>) -> Parsed<()> {
    move |input| next(input, |token| token.is(text).then_some(()))
}

/// Takes `text` if it comes next.
pub fn eat(input: &mut Tokens, text: &'static str) -> bool {
    mark(text)(input).is_ok()
}

pub fn comparison(input: &mut Tokens) -> Parsed<Comparison> {
    next(input, |token| match (&token.kind, token.text.as_str()) {
        (Kind::Symbol, "<") => Some(Comparison::Less),
        (Kind::Symbol, "<=") => Some(Comparison::AtMost),
        (Kind::Symbol, "=") => Some(Comparison::Equal),
        (Kind::Symbol, "!=") => Some(Comparison::NotEqual),
        (Kind::Symbol, ">=") => Some(Comparison::AtLeast),
        (Kind::Symbol, ">") => Some(Comparison::Greater),
        _ => None,
    })
}

pub fn terms(input: &mut Tokens) -> Parsed<Vec<Term>> {
    separated(1.., term, mark(",")).parse_next(input)
}

pub fn term(input: &mut Tokens) -> Parsed<Term> {
    let mut sum = alt((run, product)).parse_next(input)?;
    let sign = || alt((mark("+").value(Operator::Add), mark("-").value(Operator::Subtract)));
    while let Some((operator, right)) = opt((sign(), product)).parse_next(input)? {
        sum = sum.binary(operator, right);
    }
    Ok(sum)
}

fn product(input: &mut Tokens) -> Parsed<Term> {
    let mut product = signed(input)?;
    while let Some((operator, right)) = opt((times, signed)).parse_next(input)? {
        product = product.binary(operator, right);
    }
    Ok(product)
}

/// `2n` and `n(n-1)` are products too.
fn times(input: &mut Tokens) -> Parsed<Operator> {
    let token = input.first().ok_or(EmptyError)?;
    if token.is_glued && (token.is("(") || token.kind == Kind::Word && !token.is("in")) {
        return Ok(Operator::Multiply);
    }
    next(input, |token| match token.text.as_str() {
        _ if token.kind == Kind::Quoted => None,
        "*" => Some(Operator::Multiply),
        "/" => Some(Operator::Divide),
        "%" | "mod" => Some(Operator::Remainder),
        _ => None,
    })
}

fn signed(input: &mut Tokens) -> Parsed<Term> {
    let start = *input;
    if eat(input, "-") {
        let zero = Term { shape: Shape::Number(0), span: start[0].span.clone() };
        return Ok(zero.binary(Operator::Subtract, signed(input)?));
    }
    eat(input, "+");
    let base = atom(input)?;
    Ok(if eat(input, "^") { base.binary(Operator::Power, signed(input)?) } else { base })
}

fn atom(input: &mut Tokens) -> Parsed<Term> {
    let start = *input;
    let (token, after) = start.split_first().ok_or(EmptyError)?;
    let opens = |bracket| after.first().is_some_and(|next| next.is(bracket));
    let text = token.text.as_str();
    let is_function =
        FUNCTIONS.contains(&text) || token.is_stock && STOCK_FUNCTIONS.contains(&text);
    *input = after;
    let shape = match token.kind {
        Kind::Number(number) => Shape::Number(number),
        Kind::Decimal(digits, places) => Shape::Decimal(digits, places),
        Kind::Quoted => Shape::Quoted(text.to_owned()),
        Kind::Word if is_function && (opens("(") || opens("{")) => call(text, input)?,
        Kind::Word if matches!(text, "frac" | "choose") && opens("{") => {
            Shape::Call(text.to_owned(), vec![atom(input)?, atom(input)?])
        }
        Kind::Word if text == "under" && opens("{") => {
            let below = atom(input)?;
            Shape::Call("frac".to_owned(), vec![atom(input)?, below])
        }
        Kind::Word => {
            *input = start;
            let named = named(input)?;
            if opt(length).parse_next(input)?.is_some() {
                Shape::Length(named)
            } else {
                Shape::Named(named)
            }
        }
        Kind::Symbol => match text {
            "(" => group(input, ")")?,
            "{" => group(input, "}")?,
            "|" => Shape::Bars(Box::new((term, mark("|")).parse_next(input)?.0)),
            "∑" => Shape::Total(opt(total_range).parse_next(input)?, Box::new(product(input)?)),
            _ => return Err(EmptyError),
        },
        Kind::Class | Kind::LineEnd => return Err(EmptyError),
    };
    Ok(Term { shape, span: span_of(&start[..start.len() - input.len()]) })
}

fn group(input: &mut Tokens, close: &'static str) -> Parsed<Shape> {
    let (mut terms, ()) = (terms, mark(close)).parse_next(input)?;
    Ok(if terms.len() == 1 { terms.remove(0).shape } else { Shape::Tuple(terms) })
}

fn call(function: &str, input: &mut Tokens) -> Parsed<Shape> {
    let close = if eat(input, "(") { ")" } else { mark("{")(input).map(|()| "}")? };
    let (arguments, ()) = (terms, mark(close)).parse_next(input)?;
    Ok(match (function, &arguments[..]) {
        ("len", [Term { shape: Shape::Named(named), .. }]) => Shape::Length(named.clone()),
        _ => Shape::Call(function.to_owned(), arguments),
    })
}

/// `.length`, `.size()`
fn length(input: &mut Tokens) -> Parsed<()> {
    let word = alt((mark("length"), mark("size"), mark("len")));
    (mark("."), word, opt((mark("("), mark(")")))).void().parse_next(input)
}

/// `_{i=1}^{n}`, `_{1 ≤ i ≤ n}`, or just `_i`
fn total_range(input: &mut Tokens) -> Parsed<Chain> {
    mark("_")(input)?;
    if opt(small).parse_next(input)?.is_some() {
        return Ok(Chain::default());
    }
    let (left, from, right) = (preceded(mark("{"), atom), comparison, term).parse_next(input)?;
    if from == Comparison::Equal {
        let high = alt((small, delimited(mark("{"), term, mark("}"))));
        let high = preceded((mark("}"), mark("^")), high).parse_next(input)?;
        return Ok(Chain::between(right, vec![left], high));
    }
    let (to, high, ()) = (comparison, term, mark("}")).parse_next(input)?;
    let sides = vec![vec![left], vec![right], vec![high]];
    Ok(Chain { sides, comparisons: vec![from, to] })
}

/// A word or number, as after `_`.
fn small(input: &mut Tokens) -> Parsed<Term> {
    next(input, |token| match token.kind {
        Kind::Word => Some(Term::plain(&token.text, &token.span)),
        Kind::Number(number) => {
            Some(Term { shape: Shape::Number(number), span: token.span.clone() })
        }
        _ => None,
    })
}

pub fn named(input: &mut Tokens) -> Parsed<Named> {
    let start = *input;
    let text = next(input, |token| (token.kind == Kind::Word).then(|| token.text.clone()))?;
    let mut subscripts = Vec::new();
    loop {
        if eat(input, "_") {
            let braced = delimited(mark("{"), terms, mark("}"));
            subscripts.extend(alt((small.map(|term| vec![term]), braced)).parse_next(input)?);
        } else if input.first().is_some_and(|token| token.is("[") && token.is_glued) {
            subscripts.extend(delimited(mark("["), terms, mark("]")).parse_next(input)?);
        } else {
            return Ok(Named {
                text,
                subscripts,
                span: span_of(&start[..start.len() - input.len()]),
            });
        }
    }
}

/// `named` as `stem` and subscripts, if it begins so.
fn with_stem(named: Named, stem: &str) -> Option<Named> {
    let ending = named.text.strip_prefix(stem)?;
    let subscript = match ending.parse() {
        _ if ending.is_empty() => return Some(named),
        _ if !named.subscripts.is_empty() => return None,
        Ok(number) => Term { shape: Shape::Number(number), span: named.span.clone() },
        Err(_) => Term::plain(ending, &named.span),
    };
    Some(Named { text: stem.to_owned(), subscripts: vec![subscript], span: named.span })
}

/// `a_1, a_2, …, a_n`, with commas, with `+` or with one comparison throughout.
fn run(input: &mut Tokens) -> Parsed<Term> {
    // Looking for the dots first keeps nested subscripts from being parsed twice over.
    let is_flat = |token: &&Token| !["(", "|", "["].iter().any(|open| token.is(open));
    let start = *input;
    if !start.iter().take(48).take_while(is_flat).any(|token| token.is("…")) {
        return Err(EmptyError);
    }
    let first = named(input)?;
    // A copy flattens `a_1, …, a_n` to `a1, …, an`.
    let stem = first.text.strip_suffix(['0', '1']).filter(|_| first.subscripts.is_empty());
    let stem = stem.unwrap_or(&first.text).to_owned();
    let first = with_stem(first, &stem).ok_or(EmptyError)?;
    let link = input.first().ok_or(EmptyError)?;
    let order = comparison(&mut &input[..]).ok();
    let Some(&Term { shape: Shape::Number(mut position), .. }) = first.subscripts.last() else {
        return Err(EmptyError);
    };
    let linked = |input: &mut Tokens| next(input, |token| token.is(&link.text).then_some(()));
    let same = |input: &mut Tokens| with_stem(named(input)?, &stem).ok_or(EmptyError);
    while let Some(following) = opt(preceded(linked, same)).parse_next(input)? {
        position = position.saturating_add(1);
        if !matches!(following.subscripts.last(), Some(Term { shape: Shape::Number(at), .. }) if *at == position)
        {
            return Err(EmptyError);
        }
    }
    let last = preceded((opt(linked), mark("…"), opt(linked), opt(mark("and"))), same)
        .parse_next(input)?;
    let span = span_of(&start[..start.len() - input.len()]);
    let run = Term { shape: Shape::Run { first, last, order }, span: span.clone() };
    match link.text.as_str() {
        "+" => Ok(Term { shape: Shape::Total(None, Box::new(run)), span }),
        text if text == "," || order.is_some() => Ok(run),
        _ => Err(EmptyError),
    }
}
