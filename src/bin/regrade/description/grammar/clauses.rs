//! The grammar of constraints.

use winnow::Parser;
use winnow::combinator::{alt, delimited, opt, preceded, separated};
use winnow::error::EmptyError;

use super::error::{TextResult, refuse};
use super::syntax::{Chain, Clause, ClauseForm, MemberForm, SetMember, Term, TermForm};
use super::terms::{Matched, TokenSlice, eat, is_call_of, mark, next, taken, term, terms};
use super::tokens::{Token, TokenKind, span_of};
use crate::description::types::Comparison::{
    self, AtLeast, AtMost, Equal, Greater, Less, NotEqual,
};

#[rustfmt::skip]
pub const PROPERTIES: &[&str] = &[
    "distinct", "sorted", "increasing", "nonincreasing", "decreasing", "permutation",
    "simple", "connected", "tree", "acyclic", "string", "indexed", "boolean", "decimal", "fixed",
    "linkedlist", "binarytree", "bst", "complete", "perfect", "full",
    "prime", "balanced", "palindrome", "spaced", "alldistinct", "parents", "among", "rearranged",
];

/// The properties that put a row in order, and how each value then stands to the next.
pub const ORDERS: [(&str, Comparison); 4] =
    [("sorted", AtMost), ("increasing", Less), ("nonincreasing", AtLeast), ("decreasing", Greater)];

pub const COMPARISONS: [(&str, Comparison); 6] =
    [("<", Less), ("<=", AtMost), ("=", Equal), ("!=", NotEqual), (">=", AtLeast), (">", Greater)];

/// Each `and` multiplies the options on its two sides.
const MOST_OPTIONS: usize = 64;

pub const HOW_TO_WRITE: &str = "write it as in `1 <= a[i] <= n`, `s in [a-z]` or `distinct(a)`, or move it to --unchecked, or check it with --validator";

/// The clauses of a whole text.
pub fn parse_constraints(tokens: TokenSlice) -> TextResult<Vec<Clause>> {
    let mut all = Vec::new();
    let lines = tokens.split(|token| token.kind == TokenKind::LineEnd);
    for mut line in lines.filter(|line| !line.is_empty()) {
        let ranges = opt(preceded(mark("for"), separated(1.., chain, mark(","))));
        let (span, read) = (span_of(line), (clauses, ranges).parse_next(&mut line));
        let (Ok((clauses, ranges)), []) = (read, line) else {
            return refuse(&span, "this constraint is not understood", HOW_TO_WRITE);
        };
        let ranges: Vec<Chain> = ranges.unwrap_or_default();
        all.extend(clauses.into_iter().map(|clause| Clause { ranges: ranges.clone(), ..clause }));
    }
    Ok(all)
}

/// As many clauses as `input` begins with, parted by commas. One with options stands alone, since
/// a comma beside it might bind either way.
pub fn clauses(input: &mut TokenSlice) -> Matched<Vec<Clause>> {
    if input.iter().any(|token| token.is_any(&["if", "or"]))
        && let Some((form, tokens)) = opt(either.with_taken()).parse_next(input)?
    {
        return Ok(vec![Clause::new(as_set(tokens).unwrap_or(form), &span_of(tokens))]);
    }
    let form = alt((membership, chain.map(|chain| ClauseForm::Chains(vec![chain])), property));
    let clause = form.with_taken().map(|(form, tokens)| Clause::new(form, &span_of(tokens)));
    separated(1.., clause, mark(",")).parse_next(input)
}

fn either(input: &mut TokenSlice) -> Matched<ClauseForm> {
    let then = (opt(mark(",")), mark("then"));
    let given = opt(delimited(mark("if"), options, then)).parse_next(input)?.unwrap_or_default();
    let (options, tokens) = options.with_taken().parse_next(input)?;
    let has_options = !given.is_empty() || tokens.iter().any(|token| token.is("or"));
    if has_options { Ok(ClauseForm::Either { given, options }) } else { Err(EmptyError) }
}

/// `x = a or x = b` is `x in {a, b}`.
fn as_set(tokens: TokenSlice) -> Option<ClauseForm> {
    let mut rest = tokens;
    let equation = (term.with_taken(), mark("="), members);
    let all: Vec<_> = separated(2.., equation, mark("or")).parse_next(&mut rest).ok()?;
    let texts =
        |subject: TokenSlice| Vec::from_iter(subject.iter().map(|token| token.text.clone()));
    let ((subject, written), ..) = &all[0];
    let is_same =
        subject.named().is_some() && all.iter().all(|((_, own), ..)| texts(own) == texts(written));
    let listed = all.iter().flat_map(|(.., members)| members.clone()).collect();
    (is_same && rest.is_empty()).then(|| ClauseForm::OneOf(vec![subject.clone()], listed))
}

/// Multiplied out, as options that each join chains by `and`.
fn options(input: &mut TokenSlice) -> Matched<Vec<Vec<Chain>>> {
    let (mut all, mut product) = (Vec::new(), factor(input)?);
    while let Some((word, next)) =
        opt((alt((mark("and"), mark("or"))).take(), factor)).parse_next(input)?
    {
        if word[0].is("or") {
            all.append(&mut product);
            product = next;
        } else {
            let joined = |left: &Vec<Chain>| {
                Vec::from_iter(next.iter().map(|right| [&left[..], right].concat()))
            };
            product = product.iter().flat_map(joined).collect();
        }
        if all.len() + product.len() > MOST_OPTIONS {
            return Err(EmptyError);
        }
    }
    Ok([all, product].concat())
}

fn factor(input: &mut TokenSlice) -> Matched<Vec<Vec<Chain>>> {
    let listed = membership.verify_map(|form| {
        let ClauseForm::OneOf(subjects, members) = form else { return None };
        let [subject] = &subjects[..] else { return None };
        let equals =
            |member: &SetMember| Chain::pair(subject, Equal, &member.term(true, &subject.span));
        Some(members.iter().map(|member| vec![equals(member)]).collect())
    });
    let bracketed = delimited(mark("("), options, mark(")"));
    alt((listed, chain.map(|chain| vec![vec![chain]]), bracketed)).parse_next(input)
}

fn property(input: &mut TokenSlice) -> Matched<ClauseForm> {
    let is_property = is_call_of(PROPERTIES, input);
    let word = next(input, |word| is_property.then_some(word))?;
    let arguments = delimited(mark("("), opt(terms), mark(")")).parse_next(input)?;
    let arguments = arguments.or(word.is_supplied.then(Vec::new)).ok_or(EmptyError)?;
    Ok(ClauseForm::Property(word.text.clone(), arguments))
}

fn membership(input: &mut TokenSlice) -> Matched<ClauseForm> {
    let (subjects, ()) = (terms, mark("in")).parse_next(input)?;
    if let Ok(class) = next(input, |token| (token.kind == TokenKind::Class).then_some(token)) {
        return Ok(ClauseForm::Alphabet(subjects, class.text.chars().collect()));
    }
    let is_written = input.first().is_some_and(|brace| !brace.is_supplied);
    let members: Vec<Vec<SetMember>> =
        delimited(mark("{"), separated(1.., members, mark(",")), mark("}")).parse_next(input)?;
    let mut members = members.concat();
    // `{add, del}` lists words, even if the layout has a name `add`.
    if is_written && members.iter().all(|member| member.form == MemberForm::Word) {
        members.iter_mut().for_each(|member| member.form = MemberForm::Quoted);
    }
    Ok(ClauseForm::OneOf(subjects, members))
}

/// One member of a set, or each character of a class.
pub fn members(input: &mut TokenSlice) -> Matched<Vec<SetMember>> {
    let (start, member) = (*input, |text: String, form| SetMember { text, form });
    let digits = |input: &mut TokenSlice| next(input, Token::number);
    let mut number = opt((opt(mark("-")), digits, opt(preceded(mark("^"), digits))));
    if let Some((minus, base, power)) = number.parse_next(input)? {
        let power = u32::try_from(power.unwrap_or(1)).ok();
        let size = power.and_then(|power| base.checked_pow(power)).ok_or(EmptyError)?;
        let text = taken(start, input).iter().map(|token| token.text.as_str()).collect();
        return Ok(vec![member(text, MemberForm::Number(minus.map_or(size, |()| -size)))]);
    }
    let token = next(input, Some)?;
    let form = match token.kind {
        TokenKind::Class => {
            return Ok(token.text.chars().map(|c| member(c.into(), MemberForm::Letter)).collect());
        }
        TokenKind::Word if !token.is_literal => MemberForm::Word,
        TokenKind::Word | TokenKind::Quoted => MemberForm::Quoted,
        _ if token.text.len() == 1 && !token.is_any(&[",", "{", "}", ";"]) => MemberForm::Quoted,
        _ => return Err(EmptyError),
    };
    Ok(vec![member(token.text.clone(), form)])
}

pub fn comparison(input: &mut TokenSlice) -> Matched<Comparison> {
    next(input, |token| COMPARISONS.iter().find(|each| token.is(each.0)).map(|each| each.1))
}

pub fn chain(input: &mut TokenSlice) -> Matched<Chain> {
    let mut chain = Chain { sides: vec![side(input, None)?], comparisons: Vec::new() };
    while let Ok(comparison) = comparison(input) {
        chain.sides.push(side(input, Some(comparison))?);
        chain.comparisons.push(comparison);
    }
    if chain.sides.len() > 1 { Ok(chain) } else { Err(EmptyError) }
}

/// A term, or a list of names and lengths. `before` is the comparison that leads to it.
fn side(input: &mut TokenSlice, before: Option<Comparison>) -> Matched<Vec<Term>> {
    let mut list = vec![term(input)?];
    let (after_first, mut ahead) = (*input, *input);
    let are_sums = list[0].arguments_of("sum").is_some() && before.is_some();
    let is_listable = |term: &Term| match term.form {
        _ if are_sums => term.arguments_of("sum").is_some(),
        TermForm::Named(_) | TermForm::Length(_) | TermForm::Bars(_) => true,
        _ => false,
    };
    while list.last().is_some_and(is_listable)
        && eat(&mut ahead, ",")
        && let Ok(following) = term.verify(is_listable).parse_next(&mut ahead)
    {
        list.push(following);
        *input = ahead;
    }
    // In `u <= n, u != v` and `s <= n, t in {1, 2}`, the comma parts two clauses.
    let begins_clause = |before: Comparison| match comparison(&mut &input[..]) {
        Ok(after) => before.rises() != after.rises() || before.rises().is_none(),
        Err(_) => input.first().is_some_and(|next| next.is("in") || next.is("(") && next.is_glued),
    };
    if before.is_some_and(begins_clause) {
        list.truncate(1);
        *input = after_first;
    }
    Ok(list)
}
