//! Cuts a text into tokens in their plain spelling, each with its place in the text as given.

use super::brackets::{class_letters, quoted_list};
use super::rendered::stand_ins;
use super::spellings::{
    BULLETS, LOWERED_DIGITS, QUOTES, RAISED_DIGITS, SYMBOLS, THOUSANDS, TYPEFACES, upright,
};
use super::syntax::{Result, Span, fault, too_large};

const MOST_BYTES: usize = 20_000;
const MOST_TOKENS_IN_A_LINE: usize = 400;
const MOST_BRACKETS: usize = 16;
/// Web pages leave it inside words.
const ZERO_WIDTH: char = '\u{200b}';

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Word,
    Symbol,
    Number(i128),
    Decimal(i128, u32),
    Quoted,
    /// `[a-z]`. Its text is the characters that it stands for.
    Class,
    LineEnd,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Token {
    pub kind: Kind,
    pub text: String,
    pub span: Span,
    /// Whether it follows the token before with no space between.
    pub is_glued: bool,
    pub is_in_backticks: bool,
    /// Whether it comes from the reading of a stock sentence, rather than from the user.
    pub is_stock: bool,
}

impl Token {
    pub fn new(kind: Kind, text: impl Into<String>, span: Span) -> Self {
        let text = text.into();
        Self { kind, text, span, is_glued: false, is_in_backticks: false, is_stock: false }
    }

    pub fn is(&self, text: &str) -> bool {
        matches!(self.kind, Kind::Word | Kind::Symbol) && self.text == text
    }
}

pub fn span_of(tokens: &[Token]) -> Span {
    let start = tokens.iter().map(|token| token.span.start).min().unwrap_or(0);
    start..tokens.iter().map(|token| token.span.end).max().unwrap_or(0)
}

/// A layout has no bullets, and there a space always parts two numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Layout,
    Constraints,
}

pub fn tokens(text: &str, dialect: Dialect) -> Result<Vec<Token>> {
    if text.len() > MOST_BYTES {
        let cause = format!("this text is longer than {MOST_BYTES} bytes");
        return fault(&(0..0), cause, "keep only the layout and the constraints");
    }
    let mut lexer =
        Lexer { text, dialect, at: 0, tokens: Vec::new(), braces: Vec::new(), in_backticks: false };
    lexer.skip_bullet();
    let stand_ins = if dialect == Dialect::Constraints { stand_ins(text) } else { Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        match stand_ins
            .binary_search_by_key(&lexer.at, |(span, _)| span.start)
            .map(|at| &stand_ins[at])
        {
            Ok((span, plain)) if !span.is_empty() => lexer.spell(plain, span.len()),
            _ => lexer.step(next)?,
        }
    }
    lexer.tokens.split(|token| token.kind == Kind::LineEnd).try_for_each(check_size)?;
    Ok(lexer.tokens)
}

pub fn check_size(line: &[Token]) -> Result<()> {
    let mut depth = 0_usize;
    for (index, token) in line.iter().enumerate() {
        depth += usize::from(["(", "[", "{"].iter().any(|open| token.is(open)));
        depth = depth.saturating_sub([")", "]", "}"].iter().any(|close| token.is(close)).into());
        if depth > MOST_BRACKETS {
            let cause = format!("brackets nest more than {MOST_BRACKETS} deep");
            return fault(&token.span, cause, "write it with fewer brackets");
        }
        if index == MOST_TOKENS_IN_A_LINE {
            let cause =
                format!("this line has more than {MOST_TOKENS_IN_A_LINE} words and symbols");
            return fault(&token.span, cause, "cut it into several lines");
        }
    }
    Ok(())
}

struct Lexer<'a> {
    text: &'a str,
    dialect: Dialect,
    at: usize,
    tokens: Vec<Token>,
    /// For each open brace, whether it only set a typeface.
    braces: Vec<bool>,
    in_backticks: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: Kind, text: impl Into<String>, bytes: usize) {
        let is_glued = self.tokens.last().is_some_and(|last| last.span.end == self.at);
        let is_in_backticks = self.in_backticks || self.braces.last() == Some(&true);
        let token = Token::new(kind, text, self.at..self.at + bytes);
        self.tokens.push(Token { is_glued, is_in_backticks, ..token });
        self.at += bytes;
    }

    fn step(&mut self, next: char) -> Result<()> {
        let rest = self.rest();
        if let Some(typeface) = TYPEFACES.iter().find(|typeface| rest.starts_with(**typeface)) {
            self.braces.push(true);
            self.at += typeface.len();
        } else if let Some((plain, written)) = spelling(rest) {
            self.spell(plain, written.len());
        } else if matches!(next, '\n' | '\r' | ';') {
            self.push(Kind::LineEnd, next, 1);
            self.in_backticks &= next == ';';
            self.skip_bullet();
        } else if next.is_whitespace() {
            self.at += next.len_utf8();
        } else if next.is_ascii_digit() {
            self.number()?;
        } else if is_letter(next) {
            let end = rest.find(|c: char| !is_letter(c) && !c.is_ascii_digit() && c != ZERO_WIDTH);
            let word = &rest[..end.unwrap_or(rest.len())];
            let letters = word.chars().filter(|&c| c != ZERO_WIDTH).map(upright);
            self.push(Kind::Word, String::from_iter(letters), word.len());
        } else if next == '`' {
            self.backtick();
        } else if next == '[' && self.opens_class() {
            self.class()?;
        } else if next == '}' && self.braces.last() == Some(&true) {
            self.braces.pop();
            self.at += 1;
        } else if !self.quote(next) && !self.small_digits() {
            self.spell(&rest[..next.len_utf8()], next.len_utf8());
        }
        Ok(())
    }

    fn spell(&mut self, plain: &str, bytes: usize) {
        let start = self.at;
        for part in plain.split_whitespace() {
            match part {
                "{" => self.braces.push(false),
                "}" => drop(self.braces.pop()),
                _ => {}
            }
            self.at = start;
            self.push(
                if part.starts_with(is_letter) { Kind::Word } else { Kind::Symbol },
                part,
                bytes,
            );
        }
        self.at = start + bytes;
    }

    fn skip_bullet(&mut self) {
        let line = self.rest().trim_start_matches([' ', '\t', '\u{feff}']);
        let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let after = line
            .strip_prefix(BULLETS)
            .or_else(|| numbered.strip_prefix(['.', ')']).filter(|_| numbered.len() < line.len()));
        if let Some(after) = after.filter(|after| {
            self.dialect == Dialect::Constraints
                && (after.starts_with([' ', '\t', '\u{a0}']) || line.starts_with(['•', '・']))
        }) {
            self.at = self.text.len() - after.len();
        }
    }

    fn number(&mut self) -> Result<()> {
        let rest = self.rest();
        let (mut text, mut end) = (digits(rest).to_owned(), digits(rest).len());
        let is_small = self.tokens.last().is_some_and(|last| last.is("^") || last.is("_"));
        let may_group = self.dialect == Dialect::Constraints && end <= 3 && !is_small;
        while let Some((mark, group)) = next_group(&rest[end..]).filter(|_| may_group) {
            // `{1,100}` lists two numbers.
            if mark == "," && self.braces.last() == Some(&false) && !group.starts_with('0') {
                break;
            }
            text.push_str(group);
            end += mark.len() + 3;
        }
        let fraction = rest[end..].strip_prefix('.').map_or("", digits);
        end += fraction.len() + usize::from(!fraction.is_empty());
        let exponent = rest[end..].strip_prefix(['e', 'E']).map_or("", digits);
        end += exponent.len() + usize::from(!exponent.is_empty());
        let Some(kind) = number_kind(&(text + fraction), fraction.len() as u32, exponent) else {
            return too_large(&(self.at..self.at + end));
        };
        self.push(kind, &rest[..end], end);
        // The `x` in `2 x 10^5`.
        let after = self.rest().trim_start_matches(' ');
        let is_times =
            after.strip_prefix('x').is_some_and(|ten| ten.trim_start().starts_with("10"));
        if is_times && self.dialect == Dialect::Constraints {
            self.at = self.text.len() - after.len();
            self.push(Kind::Symbol, "*", 1);
        }
        Ok(())
    }

    /// `10⁵` and `a₁`.
    fn small_digits(&mut self) -> bool {
        for (mark, small) in [("^", RAISED_DIGITS), ("_", LOWERED_DIGITS)] {
            let values =
                self.rest().chars().map_while(|c| small.iter().position(|&digit| digit == c));
            let values = Vec::from_iter(values.take(9));
            if !values.is_empty() {
                let number = values.iter().fold(0, |number, &digit| 10 * number + digit as i128);
                let bytes = values.iter().map(|&digit| small[digit].len_utf8()).sum();
                self.push(Kind::Symbol, mark, 0);
                self.push(Kind::Number(number), number.to_string(), bytes);
                return true;
            }
        }
        false
    }

    /// Around one mark, backticks are quotes. Otherwise they are dressing.
    fn backtick(&mut self) {
        let mut after = self.rest()[1..].chars();
        match (after.next(), after.next()) {
            (Some(mark), Some('`'))
                if !self.in_backticks && !mark.is_alphanumeric() && mark != '`' =>
            {
                self.push(Kind::Quoted, mark, mark.len_utf8() + 2);
            }
            _ => {
                self.in_backticks = !self.in_backticks;
                self.at += 1;
            }
        }
        if !self.in_backticks {
            self.skip_plural(&["'s", "’s", "s"]);
        }
    }

    fn skip_plural(&mut self, endings: &[&str]) -> bool {
        let is_whole =
            |after: &&str| !after.starts_with(|c: char| c.is_alphanumeric() || c == '\'');
        let after =
            endings.iter().find_map(|ending| self.rest().strip_prefix(ending).filter(is_whole));
        after.inspect(|after| self.at = self.text.len() - after.len()).is_some()
    }

    fn quote(&mut self, open: char) -> bool {
        let follows_word =
            self.text[..self.at].ends_with(|c: char| !c.is_whitespace() && !"({[,=".contains(c));
        if follows_word && self.skip_plural(&["'s", "’s"]) {
            return true;
        }
        let Some(&(_, close)) = QUOTES.iter().find(|quotes| quotes.0 == open) else { return false };
        let inside = self.rest()[open.len_utf8()..].lines().next().unwrap_or("");
        let Some(end) = inside.find(close) else { return false };
        self.push(Kind::Quoted, &inside[..end], open.len_utf8() + end + close.len_utf8());
        self.skip_plural(&["s"]);
        true
    }

    /// After `in`, brackets hold characters, unless they hold the two ends of a range of numbers.
    fn opens_class(&self) -> bool {
        let Some(word) = self.tokens.last().filter(|last| last.is("in")) else { return false };
        let inside = self.rest()[1..].split([']', '\n']).next().unwrap_or("");
        let is_number = |end: &str| {
            end.trim().trim_start_matches(['-', '−']).starts_with(|c: char| c.is_ascii_digit())
        };
        let is_range = inside.split_once(',').is_some_and(|(low, high)| {
            let is_mathematics = &self.text[word.span.clone()] != "in";
            let is_end = high.trim().trim_start_matches('-').starts_with(char::is_alphanumeric);
            is_mathematics
                || is_number(low) && !low.contains("0-9") && is_end && !high.contains(',')
        });
        !is_range
    }

    fn class(&mut self) -> Result<()> {
        let line = self.rest().lines().next().unwrap_or("");
        if let Some((letters, end)) = quoted_list(line) {
            self.push(Kind::Class, letters, end);
            return Ok(());
        }
        let (mut characters, mut written) = (line.char_indices().skip(1), Vec::new());
        let end = loop {
            match characters.next() {
                Some((at, ']')) => break at + 1,
                Some((_, '\\')) => written.extend(characters.next().map(|(_, c)| (c, true))),
                Some((_, c)) => written.push((c, false)),
                None => {
                    let help = r"end the characters with `]`; `\]` is that character itself";
                    return fault(&(self.at..self.at + 1), "this `[` is never closed", help);
                }
            }
        };
        let letters = class_letters(&written)
            .or_else(|(cause, help)| fault(&(self.at..self.at + end), cause, help))?;
        self.push(Kind::Class, letters, end);
        Ok(())
    }
}

fn is_letter(c: char) -> bool {
    c.is_alphabetic() && (c.is_ascii() || spelling(c.encode_utf8(&mut [0; 4])).is_none())
}

/// The plain form of what `text` begins with, and how it is written there.
fn spelling(text: &str) -> Option<(&'static str, &'static str)> {
    let is_here = |written: &str| {
        text.strip_prefix(written).is_some_and(|after| {
            let is_word = |c: char| c.is_ascii_alphabetic();
            !(written.ends_with(is_word) && after.starts_with(is_word))
        })
    };
    let all =
        SYMBOLS.iter().flat_map(|&(plain, others)| others.iter().map(move |&each| (plain, each)));
    let first = text.as_bytes().first();
    all.filter(|(_, written)| written.as_bytes().first() == first && is_here(written))
        .max_by_key(|(_, written)| written.len())
}

fn digits(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len())]
}

/// A mark and exactly three digits.
fn next_group(text: &str) -> Option<(&'static str, &str)> {
    let group = |&mark: &&'static str| Some((mark, digits(text.strip_prefix(mark)?)));
    THOUSANDS.iter().filter_map(group).find(|(_, group)| group.len() == 3)
}

fn number_kind(digits: &str, places: u32, exponent: &str) -> Option<Kind> {
    let exponent: u32 = if exponent.is_empty() { 0 } else { exponent.parse().ok()? };
    let digits: i128 = digits.parse().ok()?;
    Some(match exponent.checked_sub(places) {
        Some(zeros) => Kind::Number(digits.checked_mul(10_i128.checked_pow(zeros)?)?),
        None => Kind::Decimal(digits, places - exponent),
    })
}
