//! The grammar of layouts.

use winnow::Parser;
use winnow::combinator::{delimited, opt, terminated};

use super::error::{TextResult, TextSpan, refuse};
use super::syntax::Term;
use super::terms::{TokenSlice, eat, mark, term};
use super::tokens::{Token, TokenKind, span_of};
use crate::model::failure::quoted;

const MOST_DEPTH: usize = 6;
const MOST_ALTERNATIVES: usize = 30;

/// An item of a layout, before any name is looked up.
#[derive(Clone, Debug, Default)]
pub struct LayoutItem {
    pub form: LayoutForm,
    /// A name, a repeat's label, or a fixed word. Empty if it has none.
    pub text: String,
    /// Of a row or repeat. `nums[]` has none: see [`length_name`].
    pub length: Option<Term>,
    /// Of a repeat.
    pub alternatives: Vec<Vec<LayoutItem>>,
    pub span: TextSpan,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum LayoutForm {
    Value,
    /// `(n)`: an integer that is not printed.
    Hidden,
    Row,
    Repeat,
    Fixed,
    #[default]
    LineEnd,
}

impl LayoutItem {
    pub fn new(form: LayoutForm, text: &str, span: &TextSpan) -> Self {
        Self { form, text: text.to_owned(), span: span.clone(), ..Self::default() }
    }

    /// Whether it is a row or repeat written with `[]`.
    pub fn is_open(&self) -> bool {
        matches!(self.form, LayoutForm::Row | LayoutForm::Repeat) && self.length.is_none()
    }
}

/// What the length of `own[]` is called, inside repeats with these labels: `grid[i].length`.
pub fn length_name(own: &str, labels: &[&str]) -> String {
    format!("{own}{}.length", "[i]".repeat(labels.iter().filter(|label| **label == own).count()))
}

pub fn parse_layout(mut input: TokenSlice) -> TextResult<Vec<LayoutItem>> {
    let items = block(&mut input, 0)?;
    match input.first() {
        Some(token) if token.is("|") => {
            let help = "write them as in `q { 1 x | 2 l r }`";
            refuse(&token.span, "alternatives belong inside a repeat", help)
        }
        Some(token) => refuse(&token.span, "this `}` closes nothing", "remove it, or add its `{`"),
        None if items.is_empty() => {
            refuse(&(0..0), "the layout is empty", "name what the input holds, as in `n; a[n]`")
        }
        None => Ok(items),
    }
}

/// Up to a `|` or `}`. No line is empty, and the last has no end of its own.
fn block(input: &mut TokenSlice, depth: usize) -> TextResult<Vec<LayoutItem>> {
    let mut items = Vec::new();
    while let Some(token) = input.first().filter(|token| !token.is_any(&["|", "}"])) {
        if token.kind != TokenKind::LineEnd {
            items.push(item(input, depth)?);
            continue;
        }
        *input = &input[1..];
        if items.last().is_some_and(|last| last.form != LayoutForm::LineEnd) {
            items.push(LayoutItem::default());
        }
    }
    items.pop_if(|last| last.form == LayoutForm::LineEnd);
    Ok(items)
}

fn item(input: &mut TokenSlice, depth: usize) -> TextResult<LayoutItem> {
    let (first, rest) = (&input[0], &input[1..]);
    if first.kind == TokenKind::Word && rest.first().is_some_and(|next| next.is("[")) {
        *input = &rest[1..];
        return bracketed(first, input, depth);
    }
    if let Ok(Some(length)) = opt(terminated(term, mark("{"))).parse_next(input) {
        let repeat = LayoutItem::new(LayoutForm::Repeat, "", &length.span);
        return with_body(LayoutItem { length: Some(length), ..repeat }, input, depth);
    }
    let name = term.verify(|name| name.mentioned().is_some()).take();
    if let Ok(Some(name)) = opt(delimited(mark("("), name, mark(")"))).parse_next(input) {
        let text = String::from_iter(name.iter().map(|token| token.text.as_str()));
        return Ok(LayoutItem::new(LayoutForm::Hidden, &text, &span_of(name)));
    }
    let is_factor = |next: &Token| next.is_glued && next.kind == TokenKind::Word;
    let (form, count) = match (first.kind, rest.first()) {
        (TokenKind::Word, _) => (LayoutForm::Value, 1),
        (TokenKind::Number(_), next) if !next.is_some_and(is_factor) => (LayoutForm::Fixed, 1),
        (TokenKind::Quoted, _) if is_one_word(&first.text) => (LayoutForm::Fixed, 1),
        (_, Some(next)) if first.is("-") && !first.is_glued && next.number().is_some() => {
            (LayoutForm::Fixed, 2)
        }
        _ => {
            let help = match first.text.as_str() {
                "," => "part the names with spaces: `n m`",
                "." | "..." => "write a row as `a[n]`, and lines that repeat as `m { u v }`",
                "{" => "say how often before the braces, on the same line: `m { u v }`",
                _ => "a layout holds names, rows, repeats and \"words\": `n m; a[n]; m { u v }`",
            };
            let cause = format!("{} does not belong here", quoted(&first.text));
            return refuse(&first.span, cause, help);
        }
    };
    let text = String::from_iter(input[..count].iter().map(|token| token.text.as_str()));
    *input = &input[count..];
    Ok(LayoutItem::new(form, &text, &first.span))
}

pub fn is_one_word(text: &str) -> bool {
    text.split_whitespace().eq([text])
}

/// What follows `name[`: a row, or a repeat with a label.
fn bracketed(name: &Token, input: &mut TokenSlice, depth: usize) -> TextResult<LayoutItem> {
    let Ok(length) = terminated(opt(term), mark("]")).parse_next(input) else {
        let cause = format!("the length of {} is not understood", quoted(&name.text));
        return refuse(&name.span, cause, "write a row as `a[n]`, `p[n-1]` or `nums[]`");
    };
    if let Some(token) = input.first().filter(|token| token.is("[")) {
        let help = format!("write a grid as a repeat of rows: `h {{ {}[w] }}`", name.text);
        return refuse(&token.span, "a row has just one length", help);
    }
    let row = LayoutItem { length, ..LayoutItem::new(LayoutForm::Row, &name.text, &name.span) };
    if eat(input, "{") { with_body(row, input, depth) } else { Ok(row) }
}

/// Makes `head` a repeat of what follows a `{`.
fn with_body(head: LayoutItem, input: &mut TokenSlice, depth: usize) -> TextResult<LayoutItem> {
    let span = &head.span;
    if depth == MOST_DEPTH {
        let cause = format!("repeats nest more than {MOST_DEPTH} deep");
        return refuse(span, cause, "describe a flatter input");
    }
    let mut alternatives = vec![block(input, depth + 1)?];
    while eat(input, "|") {
        alternatives.push(block(input, depth + 1)?);
    }
    if !eat(input, "}") {
        refuse(span, "this repeat is never closed", "end it with `}`")
    } else if alternatives.iter().any(Vec::is_empty) {
        let help = "name what each line holds: `m { u v }`";
        refuse(span, "this repeat, or one of its alternatives, is empty", help)
    } else if alternatives.len() > MOST_ALTERNATIVES {
        let cause = format!("this repeat has more than {MOST_ALTERNATIVES} alternatives");
        refuse(span, cause, "join those of one shape: `q { op x }` with `op in {add, del}`")
    } else {
        Ok(LayoutItem { form: LayoutForm::Repeat, alternatives, ..head })
    }
}
