//! The grammar of constraints.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::error::EmptyError;

use super::syntax::{Chain, Claim, Form, Member, Shape, Statement, Term};
use super::terms::{Parsed, Tokens, comparison, eat, mark, named, next, term, terms};
use super::tokens::{Kind, Token, span_of};
use crate::description::Comparison;

pub const PROPERTIES: &[&str] =
    &["distinct", "sorted", "increasing", "permutation", "simple", "connected", "tree", "acyclic"];
/// These serve the readings of stock sentences.
const STOCK_PROPERTIES: &[&str] = &[
    "string",
    "known",
    "different",
    "inside",
    "letters",
    "sortable",
    "falling",
    "decreasing",
    "arranges",
    "occurs",
    "unrepeated",
];

/// After a comma, these go on with the sentence rather than with a list of names.
const CONNECTIVES: &[&str] =
    &["and", "or", "then", "if", "for", "where", "when", "in", "the", "there"];

/// As many constraints as `input` begins with, parted by commas.
pub fn statements(input: &mut Tokens) -> Parsed<Vec<Statement>> {
    separated(1.., statement, mark(",")).parse_next(input)
}

fn statement(input: &mut Tokens) -> Parsed<Statement> {
    let start = *input;
    let claim = alt((property, fields, membership, letter_range, chain.map(Claim::Chain)))
        .parse_next(input)?;
    Ok(Statement::new(claim, span_of(&start[..start.len() - input.len()])))
}

fn property(input: &mut Tokens) -> Parsed<Claim> {
    let word = next(input, |token| {
        let is_among = |words: &[&str]| words.iter().any(|word| token.is(word));
        (is_among(PROPERTIES) || token.is_stock && is_among(STOCK_PROPERTIES)).then_some(token)
    })?;
    let arguments = delimited(mark("("), opt(terms), mark(")")).parse_next(input)?;
    let arguments = arguments.or(word.is_stock.then(Vec::new)).ok_or(EmptyError)?;
    Ok(Claim::Property(word.text.clone(), arguments))
}

fn fields(input: &mut Tokens) -> Parsed<Claim> {
    let fields = delimited((mark("="), mark("[")), terms, mark("]"));
    (named, fields).map(|(list, fields)| Claim::Fields(list, fields)).parse_next(input)
}

fn membership(input: &mut Tokens) -> Parsed<Claim> {
    let (subjects, ()) = (terms, mark("in")).parse_next(input)?;
    if let Ok(letters) = next(input, |token| (token.kind == Kind::Class).then_some(&token.text)) {
        return Ok(Claim::Alphabet(subjects, letters.chars().collect()));
    }
    let interval = (mark("["), term, mark(","), term, mark("]")).map(|parts| (parts.1, parts.3));
    let ends = alt((interval, delimited(mark("{"), counting, mark("}"))));
    if let Some((low, high)) = opt(ends).parse_next(input)? {
        return Ok(Claim::Chain(Chain::between(low, subjects, high)));
    }
    let is_written = input.first().is_some_and(|brace| !brace.is_stock);
    let members: Vec<Vec<Member>> =
        delimited(mark("{"), separated(1.., members, mark(",")), mark("}")).parse_next(input)?;
    let mut members = members.concat();
    // In a sentence or among numbers, a word may be meant as a name.
    if is_written && members.iter().all(|member| member.form == Form::Word) {
        members.iter_mut().for_each(|member| member.form = Form::Quoted);
    }
    Ok(Claim::OneOf(subjects, members))
}

/// `'a' <= s[i] <= 'f'`
fn letter_range(input: &mut Tokens) -> Parsed<Claim> {
    let letter = |input: &mut Tokens| {
        let letter =
            next(input, |token| token.text.parse().ok().filter(|_| token.kind == Kind::Quoted));
        letter.and_then(|letter: char| letter.is_ascii().then_some(letter).ok_or(EmptyError))
    };
    let (first, (), subjects, (), last) = (letter, mark("<="), terms, mark("<="), letter)
        .verify(|parts| parts.0 <= parts.4)
        .parse_next(input)?;
    Ok(Claim::Alphabet(subjects, (first..=last).collect()))
}

/// The ends of `1, 2, …, n` or of `1, 2, 3`.
pub fn counting(input: &mut Tokens) -> Parsed<(Term, Term)> {
    let number =
        |token: &Token| if let Kind::Number(number) = token.kind { Some(number) } else { None };
    let at =
        |number, token: &Token| Term { shape: Shape::Number(number), span: token.span.clone() };
    let start = *input;
    let first = next(input, number)?;
    let mut last = first;
    while let [comma, following, rest @ ..] = *input
        && comma.is(",")
        && number(following).is_some_and(|following| following - 1 == last)
    {
        (last, *input) = (last + 1, rest);
    }
    let dots = (opt(mark(",")), mark("…"), opt(mark(",")), opt(alt((mark("or"), mark("and")))));
    let high = opt(preceded(dots, term)).parse_next(input)?;
    let high = high.or((last - first > 1).then(|| at(last, &start[0]))).ok_or(EmptyError)?;
    Ok((at(first, &start[0]), high))
}

/// One member of a set, or each character of a class.
pub fn members(input: &mut Tokens) -> Parsed<Vec<Member>> {
    if let Some(text) = opt(preceded(mark("-"), digits)).parse_next(input)? {
        return Ok(vec![Member { text: format!("-{}", text.0), form: Form::Number(-text.1) }]);
    }
    if let Some((text, number)) = opt(digits).parse_next(input)? {
        let power = opt(preceded(mark("^"), digits)).parse_next(input)?.map_or(1, |power| power.1);
        let number =
            number.checked_pow(power.try_into().map_err(|_| EmptyError)?).ok_or(EmptyError)?;
        return Ok(vec![Member { text, form: Form::Number(number) }]);
    }
    let word = |text: String, form| Member { text, form };
    next(input, |token| match token.kind {
        Kind::Class => {
            Some(token.text.chars().map(|letter| word(letter.into(), Form::Letter)).collect())
        }
        Kind::Quoted => Some(vec![word(token.text.clone(), Form::Quoted)]),
        Kind::Word if token.is_in_backticks => Some(vec![word(token.text.clone(), Form::Quoted)]),
        Kind::Word => Some(vec![word(token.text.clone(), Form::Word)]),
        Kind::Symbol if token.text.len() == 1 && !",{}".contains(&token.text) => {
            Some(vec![word(token.text.clone(), Form::Quoted)])
        }
        _ => None,
    })
}

fn digits(input: &mut Tokens) -> Parsed<(String, i128)> {
    next(input, |token| match token.kind {
        Kind::Number(number) => Some((token.text.clone(), number)),
        _ => None,
    })
}

pub fn chain(input: &mut Tokens) -> Parsed<Chain> {
    let mut chain = Chain { sides: vec![side(input, None)?], comparisons: Vec::new() };
    while let Ok(comparison) = comparison(input) {
        chain.sides.push(side(input, Some(comparison))?);
        chain.comparisons.push(comparison);
    }
    let is_ordered = |term: &Term| matches!(term.shape, Shape::Run { order: Some(_), .. });
    let says_something = chain.sides.len() > 1 || chain.sides[0].iter().all(is_ordered);
    if says_something { Ok(chain) } else { Err(EmptyError) }
}

/// A term, or a list of names and lengths. `before` is the comparison that leads to it.
fn side(input: &mut Tokens, before: Option<Comparison>) -> Parsed<Vec<Term>> {
    let mut list = vec![term(input)?];
    let after_first = *input;
    let mut ahead = *input;
    let are_sums = list[0].is_call("sum") && before.is_some();
    let is_listable = |term: &Term| if are_sums { term.is_call("sum") } else { is_listable(term) };
    while list.last().is_some_and(is_listable)
        && eat(&mut ahead, ",")
        && let Ok(following) = term.verify(is_listable).parse_next(&mut ahead)
    {
        list.push(following);
        *input = ahead;
    }
    // In `u <= n, u != v` and `s <= n, t in {1, 2}`, the comma parts two constraints.
    let after = comparison(&mut &input[..]).ok();
    let turns = before
        .zip(after)
        .is_some_and(|(before, after)| before.rises() != after.rises() || before.rises().is_none());
    let is_other = input.first().is_some_and(|token| token.is("in") || token.is("("));
    if list.len() > 1
        && before.is_some()
        && (turns || is_other && after.is_none() && !is_qualified(input))
    {
        list.truncate(1);
        *input = after_first;
    }
    Ok(list)
}

/// Whether a bracket here opens a remark, rather than the arguments of a property.
fn is_qualified(input: Tokens) -> bool {
    input.first().is_some_and(|token| token.is("(") && !token.is_glued)
}

fn is_listable(term: &Term) -> bool {
    !term.bare().is_some_and(|word| CONNECTIVES.contains(&word))
        && matches!(
            term.shape,
            Shape::Named(_) | Shape::Length(_) | Shape::Bars(_) | Shape::Run { .. }
        )
}
