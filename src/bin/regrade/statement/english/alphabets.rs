//! Characters as a sentence lists them: "lowercase English letters, digits and `_`".

use super::placeholders::goes_on;
use super::vocabulary::{article, longest};
use crate::description::grammar::{Token, TokenKind};

/// A pattern, and the ranges of characters that it means, as pairs of ends.
const CLASSES: &[(&str, &str)] = &[
    ("ENGLISH? LOWER AND UPPER ENGLISH? LETTERS", "azAZ"),
    ("ENGLISH? UPPER AND LOWER ENGLISH? LETTERS", "azAZ"),
    ("ENGLISH? letters ( both? LOWER/UPPER AND UPPER/LOWER )", "azAZ"),
    ("ENGLISH? LOWER ENGLISH? LETTERS", "az"),
    ("ENGLISH? UPPER ENGLISH? LETTERS", "AZ"),
    ("ENGLISH letters/letter", "azAZ"),
    ("decimal? digits/digit", "09"),
    ("decimal? digits/digit between 1 and 9 INCLUSIVE?", "19"),
    ("decimal? digits/digit between 0 and 9 INCLUSIVE?", "09"),
    ("non~-~zero/nonzero digits/digit", "19"),
    ("printable ascii characters", " ~"),
    ("round~brackets/round~parentheses/parentheses", "()"),
    ("alphanumeric characters", "azAZ09"),
    ("spaces/space character/characters?", "  "),
    ("underscores/underscore", "__"),
    ("question marks/mark", "??"),
    ("dots/periods", ".."),
    ("commas", ",,"),
    ("zeros/zeroes AND ones", "01"),
];

/// The characters that `tokens` begins by listing, how many tokens do so, and whether one names a class.
pub fn listed(tokens: &[Token]) -> Option<(String, usize, bool)> {
    // Among quoted characters a bare letter is a name, as in "n `a`s and m `b`s".
    let is_quoted = |token: &Token| token.kind == TokenKind::Quoted || token.is_literal;
    let (mut letters, mut end, mut has_class) = entry(tokens)?;
    // "n digits" and "4 letters" give a length.
    if let [count, noun] = &tokens[..end]
        && count.text.parse().is_ok_and(char::is_alphanumeric)
        && noun.is_any(&["digits", "letters", "characters"])
        && (!is_quoted(count) || noun.is("digits") && letters.starts_with(char::is_alphabetic))
    {
        return None;
    }
    while let Some(gap) = longest(",/AND/,~and/,~or", &tokens[end..])
        && let Some((more, length, is_class)) = entry(&tokens[end + gap..])
        && !goes_on(&tokens[end + gap + length..])
        && (is_class
            || is_quoted(&tokens[end + gap + length - 1])
            || !is_quoted(&tokens[end - 1])
            || !more.starts_with(char::is_alphabetic))
    {
        letters.push_str(&more);
        (end, has_class) = (end + gap + length, has_class || is_class);
    }
    Some((letters, end, has_class))
}

type CharacterTest = fn(char) -> bool;

/// What may announce a character, and which characters.
const LABELS: &[(&str, CharacterTest)] = &[
    ("digits/digit from?", |c| c.is_ascii_digit()),
    ("letters/letter from?", |c| c.is_ascii_alphabetic()),
    (
        "one~of/special? round/square? following? CHARACTERS/parentheses/brackets/operators from/in/only/:?",
        |_| true,
    ),
    ("MARK", |c| !c.is_alphanumeric()),
    ("only?", |_| true),
];

fn entry(tokens: &[Token]) -> Option<(String, usize, bool)> {
    for (pattern, announces) in LABELS {
        if let Some(label) = longest(pattern, tokens)
            && let Some((letters, length)) = written_out(&tokens[label..], label > 0)
            && letters.chars().all(announces)
        {
            let end = label + length;
            let noun = longest("characters/character/letters/letter/digits?", &tokens[end..])?;
            // A range counts as a class.
            return Some((letters, end + noun, length > 1));
        }
    }
    let class =
        |&(pattern, ends): &(&'static str, &'static str)| Some((longest(pattern, tokens)?, ends));
    let (length, ends) = CLASSES.iter().filter_map(class).max()?;
    let letters = ends.as_bytes().chunks(2).flat_map(|ends| ends[0]..=ends[1]).map(char::from);
    let letters = String::from_iter(letters);
    // "lowercase letters from `a` to `f`", or "digits (`0`-`9`)"
    let rest = &tokens[length..];
    let named = longest("(? from?", rest).and_then(|open| {
        let (some, inside) =
            written_out(&rest[open..], false).filter(|range| range.1 > 1 || rest[0].is("("))?;
        let is_closed = rest.get(open + inside).is_some_and(|close| close.is(")"));
        let is_part = some.chars().all(|letter| letters.contains(letter));
        let end = open + inside + usize::from(rest[0].is("("));
        (is_part && (is_closed || !rest[0].is("("))).then_some((some, end))
    });
    let (letters, more) = named.unwrap_or((letters, 0));
    Some((letters, length + more, true))
}

/// One character, a range of them, or after a label several in one pair of quotes.
fn written_out(tokens: &[Token], is_labelled: bool) -> Option<(String, usize)> {
    let token = tokens.first()?;
    let Some(first) = character(token) else {
        let is_several = is_labelled && token.kind == TokenKind::Quoted && !token.text.is_empty();
        return is_several.then(|| (token.text.clone(), 1));
    };
    // The article in "a digit".
    if article(tokens) > 0 && longest("CHARACTERS", &tokens[1..]).is_none() {
        return None;
    }
    let range = longest("to/through/-/,~...~,/...", &tokens[1..]).and_then(|gap| {
        let last = character(tokens.get(1 + gap)?).filter(|&last| {
            first < last
                && last.is_ascii_alphanumeric()
                && last.is_ascii_digit() == first.is_ascii_digit()
        })?;
        Some(((first..=last).collect(), gap + 2))
    });
    Some(range.unwrap_or((first.into(), 1)))
}

pub fn character(token: &Token) -> Option<char> {
    let is_stop = token.is(".") && token.is_glued && !token.is_literal;
    let is_mark =
        token.kind == TokenKind::Symbol && (token.is(",") || is_stop || !token.text.is_ascii());
    token.text.parse().ok().filter(|_| !is_mark)
}
