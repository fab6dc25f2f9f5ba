//! Cuts a text into tokens in their plain spelling, each with its place in the text as given.

use super::brackets::{quoted_list, unlisted};
use super::rendered::line_ends_in_formulas;
use super::spellings::{
    BULLETS, LOWERED_DIGITS, QUOTES, RAISED_DIGITS, SYMBOLS, THOUSANDS, TYPEFACES, upright,
};
use crate::description::grammar::*;

/// Web pages leave it inside words.
const ZERO_WIDTH: char = '\u{200b}';

/// The text of a token for a bullet, and for a `- ` before a digit, which may be a minus sign.
pub const BULLET: &str = "<bullet>";
pub const DASH: &str = "<dash>";

/// A layout has no bullets, and there a space always parts two numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum TextRole {
    Layout,
    Constraints,
}

pub fn tokens(text: &str, role: TextRole) -> TextResult<Vec<Token>> {
    check_bytes(text)?;
    let mut lexer = PastedLexer {
        text,
        role,
        at: 0,
        tokens: Vec::new(),
        braces: Vec::new(),
        in_backticks: false,
        in_formula: false,
    };
    lexer.bullet();
    let breaks =
        if role == TextRole::Constraints { line_ends_in_formulas(text) } else { Vec::new() };
    while let Some(next) = lexer.rest().chars().next() {
        match breaks.binary_search_by_key(&lexer.at, |each| each.0.start).map(|at| &breaks[at]) {
            Ok((span, plain)) if !span.is_empty() => lexer.spell(plain, span.len()),
            _ => lexer.step(next)?,
        }
    }
    check_lines(&lexer.tokens).map(|()| lexer.tokens)
}

/// A token that stands for the text at `span` in another spelling.
pub fn supplied(text: &str, span: &TextSpan) -> Token {
    let kind = if text.starts_with(is_letter) { TokenKind::Word } else { TokenKind::Symbol };
    let token = Token::new(text.parse().map_or(kind, TokenKind::Number), text, span.clone());
    Token { is_supplied: true, is_glued: matches!(text, "(" | "["), ..token }
}

struct PastedLexer<'a> {
    text: &'a str,
    role: TextRole,
    at: usize,
    tokens: Vec<Token>,
    /// For each open brace, whether it only set a typeface.
    braces: Vec<bool>,
    in_backticks: bool,
    in_formula: bool,
}

impl<'a> PastedLexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: TokenKind, text: impl Into<String>, bytes: usize) {
        let is_glued = self.tokens.last().is_some_and(|last| last.span.end == self.at);
        let is_literal = self.in_backticks || self.braces.last() == Some(&true);
        let token = Token::new(kind, text, self.at..self.at + bytes);
        let is_marked = self.in_backticks || self.in_formula && !is_literal;
        self.tokens.push(Token { is_glued, is_literal, is_marked, ..token });
        self.at += bytes;
    }

    fn step(&mut self, next: char) -> TextResult<()> {
        let rest = self.rest();
        if let Some(typeface) = TYPEFACES.iter().find(|typeface| rest.starts_with(**typeface)) {
            self.braces.push(true);
            self.at += typeface.len();
        } else if let Some((plain, written)) = spelling(rest) {
            self.in_formula ^= matches!(written, "$" | r"\(" | r"\)");
            self.spell(plain, written.len());
        } else if matches!(next, '\n' | '\r' | ';') {
            self.push(TokenKind::LineEnd, next, 1);
            self.in_backticks &= next == ';';
            self.in_formula &= next == ';';
            self.bullet();
        } else if next.is_whitespace() {
            self.at += next.len_utf8();
        } else if next.is_ascii_digit() {
            self.number()?;
        } else if is_letter(next) {
            let end = rest.find(|c: char| !is_letter(c) && !c.is_ascii_digit() && c != ZERO_WIDTH);
            let word = &rest[..end.unwrap_or(rest.len())];
            let letters = word.chars().filter(|&c| c != ZERO_WIDTH).map(upright);
            self.push(TokenKind::Word, String::from_iter(letters), word.len());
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
            let kind =
                if part.starts_with(is_letter) { TokenKind::Word } else { TokenKind::Symbol };
            self.at = start;
            self.push(kind, part, bytes);
            // `\land` is English, though it stands in a formula.
            self.tokens.last_mut().into_iter().for_each(|word| word.is_marked &= part.len() == 1);
        }
        self.at = start + bytes;
    }

    fn bullet(&mut self) {
        let line = self.rest().trim_start_matches([' ', '\t', '\u{feff}']);
        let numbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let after = line
            .strip_prefix(BULLETS)
            .or_else(|| numbered.strip_prefix(['.', ')']).filter(|_| numbered.len() < line.len()));
        if let Some(after) = after.filter(|after| {
            self.role == TextRole::Constraints
                && (after.starts_with([' ', '\t', '\u{a0}']) || line.starts_with(['•', '・']))
        }) {
            let is_dash = line.starts_with('-')
                && after.trim_start().starts_with(|c: char| c.is_ascii_digit());
            self.at = self.text.len() - line.len();
            self.push(
                TokenKind::Symbol,
                if is_dash { DASH } else { BULLET },
                line.len() - after.len(),
            );
        }
    }

    fn number(&mut self) -> TextResult<()> {
        let rest = self.rest();
        let (mut text, mut end) = (digits(rest).to_owned(), digits(rest).len());
        let is_small = self.tokens.last().is_some_and(|last| last.is("^") || last.is("_"));
        let may_group = self.role == TextRole::Constraints && end <= 3 && !is_small;
        // `{1,100}` and `[1,100]` hold two numbers each.
        let is_listed = self.braces.last() == Some(&false)
            || self.text[..self.at].trim_end_matches([' ', '-', '−']).ends_with('[')
                && rest.split(']').next().is_some_and(|inside| inside.matches(',').count() == 1);
        while let Some((mark, group)) = next_group(&rest[end..]).filter(|_| may_group) {
            if (mark == "," && is_listed || mark == "$ $") && !group.starts_with('0') {
                break;
            }
            text.push_str(group);
            end += mark.len() + 3;
        }
        let fraction = rest[end..].strip_prefix('.').map_or("", digits);
        end += fraction.len() + usize::from(!fraction.is_empty());
        let exponent = rest[end..].strip_prefix(['e', 'E']).map_or("", |after| {
            let sign = usize::from(after.starts_with('-'));
            let size = digits(&after[sign..]).len();
            &after[..if size > 0 { sign + size } else { 0 }]
        });
        end += exponent.len() + usize::from(!exponent.is_empty());
        let Some((digits, unit)) = as_fraction(&(text + fraction), fraction.len() as u32, exponent)
        else {
            return too_large(&(self.at..self.at + end));
        };
        let kind = match unit {
            1 => TokenKind::Number(digits),
            _ => TokenKind::Decimal(digits, unit.ilog10()),
        };
        self.push(kind, &rest[..end], end);
        // The `x` in `2 x 10^5`.
        let after = self.rest().trim_start_matches(' ');
        let is_times =
            after.strip_prefix('x').is_some_and(|ten| ten.trim_start().starts_with("10"));
        if is_times && self.role == TextRole::Constraints {
            self.at = self.text.len() - after.len();
            self.push(TokenKind::Symbol, "*", 1);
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
                self.push(TokenKind::Symbol, mark, 0);
                self.push(TokenKind::Number(number), number.to_string(), bytes);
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
                self.push(TokenKind::Quoted, mark, mark.len_utf8() + 2);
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
        self.push(
            TokenKind::Quoted,
            undressed(&inside[..end]),
            open.len_utf8() + end + close.len_utf8(),
        );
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
                || is_number(low)
                    && !low.contains("0-9")
                    && !low.ends_with('\\')
                    && is_end
                    && !high.contains(',')
        });
        !is_range
    }

    fn class(&mut self) -> TextResult<()> {
        let line = self.rest().lines().next().unwrap_or("");
        if let Some((letters, end)) = quoted_list(line) {
            self.push(TokenKind::Class, letters, end);
            return Ok(());
        }
        let (written, span) = class_entries(line, self.at)?;
        self.push(TokenKind::Class, class_letters(&unlisted(&written, &span)?, &span)?, span.len());
        Ok(())
    }
}

/// What quotes hold, without the backticks or TeX that only set its type.
fn undressed(text: &str) -> &str {
    let wrappers = TYPEFACES.iter().map(|open| (*open, "}")).chain([("`", "`"), ("$", "$")]);
    let mut insides =
        wrappers.filter_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close));
    match insides.find(|inside| !inside.is_empty()).map(undressed) {
        Some(inside) => inside.strip_prefix('\\').filter(|mark| mark.len() == 1).unwrap_or(inside),
        None => text,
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

/// The number as an integer, and the power of ten that it is to be divided by.
fn as_fraction(digits: &str, places: u32, exponent: &str) -> Option<(i128, i128)> {
    let exponent: i32 = if exponent.is_empty() { 0 } else { exponent.parse().ok()? };
    let shift = i64::from(exponent) - i64::from(places);
    let [zeros, unit] =
        [shift, -shift].map(|power| 10_i128.checked_pow(power.max(0).try_into().ok()?));
    Some((digits.parse::<i128>().ok()?.checked_mul(zeros?)?, unit?))
}
