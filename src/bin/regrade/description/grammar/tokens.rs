//! Cuts strict text into tokens.

use super::error::{NOWHERE, TextResult, TextSpan, refuse, too_large};

const MOST_BYTES: usize = 20_000;
/// These two bound how deep the parser recurses.
const MOST_TOKENS_IN_A_LINE: usize = 400;
const MOST_BRACKETS: i32 = 16;
pub const MOST_LETTERS: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Word,
    Symbol,
    Number(i128),
    /// Its digits, and how many of them follow the point.
    Decimal(i128, u32),
    Quoted,
    /// `[a-z]`. Its text is the characters that it stands for.
    Class,
    LineEnd,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    pub kind: TokenKind,
    pub text: String,
    pub span: TextSpan,
    /// Whether it follows the token before with no space between.
    pub is_glued: bool,
    /// Whether its writer set it off as literal text, so that in a set it is no name.
    pub is_literal: bool,
    /// Whether its writer set it off as a formula or as code, so that it is no English word.
    pub is_marked: bool,
    /// Whether a rewriting put it there. Such tokens may call any function or property, which
    /// their supplier must replace before the clause is resolved.
    pub is_supplied: bool,
}

impl Token {
    pub fn new(kind: TokenKind, text: impl Into<String>, span: TextSpan) -> Self {
        let text = text.into();
        Self {
            kind,
            text,
            span,
            is_glued: false,
            is_literal: false,
            is_marked: false,
            is_supplied: false,
        }
    }

    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, TokenKind::Word | TokenKind::Symbol) && self.text == text
    }

    pub fn is_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.is(text))
    }

    /// 1 if it opens a bracket, and -1 if it closes one.
    pub fn nesting(&self) -> i32 {
        i32::from(self.is_any(&["(", "[", "{"])) - i32::from(self.is_any(&[")", "]", "}"]))
    }

    pub fn number(&self) -> Option<i128> {
        if let TokenKind::Number(number) = self.kind { Some(number) } else { None }
    }
}

pub fn span_of(tokens: &[Token]) -> TextSpan {
    let start = tokens.iter().map(|token| token.span.start).min().unwrap_or(0);
    start..tokens.iter().map(|token| token.span.end).max().unwrap_or(0)
}

pub fn strict_tokens(text: &str) -> TextResult<Vec<Token>> {
    check_bytes(text)?;
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    while let Some(next) = text[at..].chars().next() {
        let rest = &text[at..];
        let line = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
        let run =
            |is_part: fn(char) -> bool| &line[..line.find(|c| !is_part(c)).unwrap_or(line.len())];
        let plain = |kind, text: &str| Token::new(kind, text, at..at + text.len());
        let token = match next {
            '\n' | '\r' | ';' => plain(TokenKind::LineEnd, &rest[..1]),
            _ if next.is_whitespace() => {
                at += next.len_utf8();
                continue;
            }
            '0'..='9' => number(line, at)?,
            _ if next.is_alphabetic() => {
                plain(TokenKind::Word, run(|c| c.is_alphanumeric() || c == '_'))
            }
            '"' | '\'' if line[1..].contains(next) => {
                let inside = line[1..].split(next).next().unwrap_or("");
                Token::new(TokenKind::Quoted, inside, at..at + inside.len() + 2)
            }
            '[' if tokens.last().is_some_and(|last| last.is("in")) => {
                let (entries, span) = class_entries(line, at)?;
                Token::new(TokenKind::Class, class_letters(&entries, &span)?, span)
            }
            '<' | '>' | '!' if line[1..].starts_with('=') => plain(TokenKind::Symbol, &line[..2]),
            _ => plain(TokenKind::Symbol, &line[..next.len_utf8()]),
        };
        let is_glued = tokens.last().is_some_and(|last| last.span.end == at);
        at = token.span.end;
        tokens.push(Token { is_glued, ..token });
    }
    check_lines(&tokens).map(|()| tokens)
}

/// The number that begins `line`, at byte `at` of the text.
fn number(line: &str, at: usize) -> TextResult<Token> {
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let whole = digits(line);
    let places = line[whole..].strip_prefix('.').map_or(0, digits);
    let text = &line[..whole + usize::from(places > 0) + places];
    let span = at..at + text.len();
    let units = text.replace('.', "").parse().or_else(|_| too_large(&span))?;
    let kind = match places {
        0 => TokenKind::Number(units),
        _ => TokenKind::Decimal(units, places as u32),
    };
    Ok(Token::new(kind, text, span))
}

/// A character between a class's brackets, and whether it was escaped.
pub type ClassEntry = (char, bool);

/// What the class that begins `line`, at byte `at` of the text, holds, and its span.
pub fn class_entries(line: &str, at: usize) -> TextResult<(Vec<ClassEntry>, TextSpan)> {
    let (mut characters, mut entries) = (line.char_indices().skip(1), Vec::new());
    while let Some((end, character)) = characters.next() {
        match character {
            ']' => return Ok((entries, at..at + end + 1)),
            '\\' => entries.extend(characters.next().map(|(_, escaped)| (escaped, true))),
            _ => entries.push((character, false)),
        }
    }
    let help = r"end the characters with `]`; `\]` is that character itself";
    refuse(&(at..at + 1), "this `[` is never closed", help)
}

/// The characters of a class, with its ranges spelled out.
pub fn class_letters(mut entries: &[ClassEntry], span: &TextSpan) -> TextResult<String> {
    if let [('^', false), _, ..] = entries {
        let help = r"list the characters that may occur; `\^` is a caret";
        return refuse(span, "an alphabet cannot be given by what it leaves out", help);
    }
    let mut letters = Vec::new();
    while let [(first, _), rest @ ..] = entries {
        let (last, rest) = match rest {
            [('-', false), (last, _), rest @ ..] => (last, rest),
            _ => (first, rest),
        };
        letters.extend((*first..=*last).take(MOST_LETTERS + 1));
        if first > last || letters.len() > MOST_LETTERS {
            break;
        }
        entries = rest;
    }
    if letters.is_empty() || !entries.is_empty() {
        let cause = format!("brackets must list from 1 to {MOST_LETTERS} characters");
        return refuse(span, cause, r"write ranges upwards, as in `[a-z]`; `\-` is a dash");
    }
    Ok(String::from_iter(letters))
}

pub fn check_bytes(text: &str) -> TextResult<()> {
    if text.len() > MOST_BYTES {
        let cause = format!("this text is longer than {MOST_BYTES} bytes");
        return refuse(&NOWHERE, cause, "keep only the layout and the constraints");
    }
    Ok(())
}

pub fn check_lines(tokens: &[Token]) -> TextResult<()> {
    let (mut depth, mut count) = (0, 0);
    for token in tokens {
        depth = (depth + token.nesting()).max(0);
        (depth, count) = if token.kind == TokenKind::LineEnd { (0, 0) } else { (depth, count + 1) };
        if depth > MOST_BRACKETS {
            let cause = format!("brackets nest more than {MOST_BRACKETS} deep");
            return refuse(&token.span, cause, "write it with fewer brackets");
        }
        if count > MOST_TOKENS_IN_A_LINE {
            let cause =
                format!("this line has more than {MOST_TOKENS_IN_A_LINE} words and symbols");
            return refuse(&token.span, cause, "cut it into several lines");
        }
    }
    Ok(())
}
