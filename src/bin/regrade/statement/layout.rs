//! The grammar of layouts.

use winnow::Parser;
use winnow::combinator::{opt, terminated};

use super::syntax::{Result, Span, Term, fault};
use super::terms::{Tokens, eat, mark, term};
use super::tokens::{Dialect, Kind, Token, tokens};
use crate::model::failure::quoted;

const MOST_DEPTH: usize = 6;
const MOST_ALTERNATIVES: usize = 30;

/// An item of a layout, before any name is looked up.
#[derive(Clone, Debug)]
pub enum Piece {
    Value(String, Span),
    /// A length of `None` is not printed and has no name of its own: `nums[]`.
    Row(String, Span, Option<Term>),
    Repeat {
        label: Option<String>,
        span: Span,
        length: Option<Term>,
        alternatives: Vec<Vec<Piece>>,
    },
    Fixed(String),
    LineEnd,
}

pub fn pieces(text: &str) -> Result<Vec<Piece>> {
    let tokens = tokens(text, Dialect::Layout)?;
    let mut input = &tokens[..];
    let pieces = block(&mut input, 0)?;
    match input.first() {
        Some(token) if token.is("|") => fault(
            &token.span,
            "alternatives belong inside a repeat",
            "write them as in `q { 1 x | 2 l r }`",
        ),
        Some(token) => fault(&token.span, "this `}` closes nothing", "remove it, or add its `{`"),
        None if pieces.is_empty() => {
            fault(&(0..0), "the layout is empty", "name what the input holds, as in `n; a[n]`")
        }
        None => Ok(pieces),
    }
}

/// Up to a `|` or `}`. No line is empty, and the last has no end of its own.
fn block(input: &mut Tokens, depth: usize) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while let Some(token) = input.first().filter(|token| !token.is("|") && !token.is("}")) {
        if token.kind != Kind::LineEnd {
            pieces.push(piece(input, depth)?);
            continue;
        }
        *input = &input[1..];
        if !matches!(pieces.last(), None | Some(Piece::LineEnd)) {
            pieces.push(Piece::LineEnd);
        }
    }
    pieces.pop_if(|last| matches!(last, Piece::LineEnd));
    Ok(pieces)
}

fn piece(input: &mut Tokens, depth: usize) -> Result<Piece> {
    let start = *input;
    if let Some((name, span)) = name(input, false)
        && eat(input, "[")
    {
        let Ok(length) = terminated(opt(term), mark("]")).parse_next(input) else {
            let help = "write a row as `a[n]`, `p[n-1]` or `nums[]`";
            return fault(
                &span,
                format!("the length of {} is not understood", quoted(&name)),
                help,
            );
        };
        if let Some(token) = input.first().filter(|token| token.is("[")) {
            let help = format!("write a grid as a repeat of rows: `h {{ {name}[w] }}`");
            return fault(&token.span, "a row has just one length", help);
        }
        if !eat(input, "{") {
            return Ok(Piece::Row(name, span, length));
        }
        let alternatives = body(input, &span, depth)?;
        return Ok(Piece::Repeat { label: Some(name), span, length, alternatives });
    }
    *input = start;
    if let Ok(Some(length)) = opt(terminated(term, mark("{"))).parse_next(input) {
        let (span, alternatives) = (length.span.clone(), body(input, &length.span, depth)?);
        return Ok(Piece::Repeat { label: None, span, length: Some(length), alternatives });
    }
    match name(input, depth == 0) {
        Some((name, span)) => Ok(Piece::Value(name, span)),
        None => fixed(input),
    }
}

/// `x_1` and `max_load` are names, and `u_i` is just `u`, unless it `is_single` as in `S_i S_j`.
fn name(input: &mut Tokens, is_single: bool) -> Option<(String, Span)> {
    let (first, mut rest) = input.split_first().filter(|(first, _)| first.kind == Kind::Word)?;
    let (mut text, mut span) = (first.text.clone(), first.span.clone());
    while let [line, part, after @ ..] = rest
        && line.is("_")
        && matches!(part.kind, Kind::Word | Kind::Number(_))
    {
        if is_single || !part.is("i") && !part.is("j") {
            text = format!("{text}_{}", part.text);
        }
        (span.end, rest) = (part.span.end, after);
    }
    *input = rest;
    Some((text, span))
}

fn fixed(input: &mut Tokens) -> Result<Piece> {
    let is_number = |token: &Token| matches!(token.kind, Kind::Number(_));
    let is_word = |token: &Token| {
        token.kind == Kind::Quoted && token.text.split_whitespace().eq([token.text.as_str()])
    };
    let (text, rest) = match *input {
        [sign, number, rest @ ..] if sign.is("-") && is_number(number) && !sign.is_glued => {
            (format!("-{}", number.text), rest)
        }
        [token, rest @ ..]
            if is_word(token)
                || is_number(token)
                    && !rest
                        .first()
                        .is_some_and(|next| next.is_glued && next.kind == Kind::Word) =>
        {
            (token.text.clone(), rest)
        }
        _ => {
            let token = &input[0];
            let help = match token.text.as_str() {
                "," => "part the names with spaces: `n m`",
                "…" => "write a row as `a[n]`, and lines that repeat as `m { u v }`",
                "{" => "say how often before the braces, on the same line: `m { u v }`",
                _ => "a layout holds names, rows, repeats and \"words\": `n m; a[n]; m { u v }`",
            };
            return fault(
                &token.span,
                format!("{} does not belong here", quoted(&token.text)),
                help,
            );
        }
    };
    *input = rest;
    Ok(Piece::Fixed(text))
}

/// What follows a `{`.
fn body(input: &mut Tokens, span: &Span, depth: usize) -> Result<Vec<Vec<Piece>>> {
    if depth == MOST_DEPTH {
        return fault(
            span,
            format!("repeats nest more than {MOST_DEPTH} deep"),
            "describe a flatter input",
        );
    }
    let mut alternatives = vec![block(input, depth + 1)?];
    while eat(input, "|") {
        alternatives.push(block(input, depth + 1)?);
    }
    if !eat(input, "}") {
        fault(span, "this repeat is never closed", "end it with `}`")
    } else if alternatives.iter().any(Vec::is_empty) {
        fault(
            span,
            "this repeat, or one of its alternatives, is empty",
            "name what each line holds: `m { u v }`",
        )
    } else if alternatives.len() > MOST_ALTERNATIVES {
        let cause = format!("this repeat has more than {MOST_ALTERNATIVES} alternatives");
        fault(span, cause, "join those of one shape: `q { op x }` with `op in {add, del}`")
    } else {
        Ok(alternatives)
    }
}
