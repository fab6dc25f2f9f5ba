//! Characters as a sentence lists them: "lowercase English letters, digits and `_`".

use super::phrases::longest;
use crate::description::grammar::{Token, TokenKind};

/// A pattern, and the ranges of characters that it means, as pairs of ends.
const CLASSES: &[(&str, &str)] = &[
    ("ENGLISH? LOWER AND UPPER ENGLISH? LETTERS", "azAZ"),
    ("ENGLISH? UPPER AND LOWER ENGLISH? LETTERS", "azAZ"),
    ("ENGLISH? letters ( both? LOWER/UPPER AND UPPER/LOWER )", "azAZ"),
    ("ENGLISH? LOWER ENGLISH? LETTERS", "az"),
    ("ENGLISH? UPPER ENGLISH? LETTERS", "AZ"),
    ("ENGLISH letters/letter", "azAZ"),
    ("decimal? digits/digit (~0~-~9~)?", "09"),
    ("decimal? digits/digit between 1 and 9 INCLUSIVE?", "19"),
    ("decimal? digits/digit between 0 and 9 INCLUSIVE?", "09"),
    ("non~-~zero/nonzero digits/digit", "19"),
    ("printable ascii characters", " ~"),
    ("round brackets/parentheses", "()"),
    ("alphanumeric characters", "azAZ09"),
    ("spaces/space character/characters?", "  "),
    ("underscores/underscore", "__"),
    ("question marks/mark", "??"),
    ("dots/periods", ".."),
    ("commas", ",,"),
    ("zeros/zeroes and ones", "01"),
];

/// The characters that `tokens` begins by listing, how many tokens do so, and whether one names a class.
pub fn listed(tokens: &[Token]) -> Option<(String, usize, bool)> {
    // Among quoted characters a bare letter is a name, as in "n `a`s and m `b`s".
    let is_quoted = |token: &Token| token.kind == TokenKind::Quoted || token.is_literal;
    let (mut letters, mut end, mut has_class) = entry(tokens)?;
    while let Some(gap) = longest(",/AND/,~and/,~or", &tokens[end..])
        && let Some((more, length, is_class)) = entry(&tokens[end + gap..])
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
    ("the/A? digits/digit from?", |c| c.is_ascii_digit()),
    ("the/A? letters/letter from?", |c| c.is_ascii_alphabetic()),
    (
        "the/A? special? round/square? characters/character/symbols/parentheses/brackets/operators from/in/only/:?",
        |_| true,
    ),
    ("the/A? MARK", |c| !c.is_alphanumeric()),
    ("the?", |_| true),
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
    let article = longest("the/A?", tokens)?;
    let class = |&(pattern, ends): &(&str, &'static str)| {
        Some((longest(pattern, &tokens[article..])?, ends))
    };
    let (length, ends) = CLASSES.iter().filter_map(class).max()?;
    let letters = ends.as_bytes().chunks(2).flat_map(|ends| ends[0]..=ends[1]).map(char::from);
    Some((letters.collect(), article + length, true))
}

/// One character, a range of them, or after a label several in one pair of quotes.
fn written_out(tokens: &[Token], is_labelled: bool) -> Option<(String, usize)> {
    let token = tokens.first()?;
    let Some(first) = character(token) else {
        let is_several = is_labelled && token.kind == TokenKind::Quoted && !token.text.is_empty();
        return is_several.then(|| (token.text.clone(), 1));
    };
    // The article in "a digit".
    if token.is("a")
        && !token.is_literal
        && longest("digit/space/LOWER/UPPER", &tokens[1..]).is_some()
    {
        return None;
    }
    let range = longest("to/through/-/,~...~,/...", &tokens[1..]).and_then(|gap| {
        let last = character(tokens.get(1 + gap)?)
            .filter(|&last| first < last && last.is_ascii_alphanumeric())?;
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
