//! What the holes of a stock sentence take. [`SENTENCES`](super::sentences::SENTENCES) lists them.

use winnow::Parser;
use winnow::combinator::{alt, opt};

use super::alphabets::{character, listed};
use super::claims::{chain, counting, members};
use super::phrases::longest;
use super::syntax::{Chain, Form, Shape, Term};
use super::terms::{Tokens, eat, mark, term, terms};
use super::tokens::{Kind, Token};

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// A line is not cut at `and` after one of these, since the rest may belong to it.
const CONDITIONS: &str = "if/for/when/whenever/where/such/unless/except/or/not/no/implies/some";
const NO_SUBJECTS: &str = "the/each/every/all/both/there/it";

#[derive(Clone)]
pub enum Capture {
    /// What stands in the reading, for each subject in turn.
    Each(Vec<Vec<Token>>),
    Tokens(Vec<Token>),
    Ranges(Vec<Chain>),
    Alternatives(Vec<String>),
}

/// Each way in which `hole` can take the start of `tokens`, with how many it takes.
pub fn captures(hole: char, tokens: Tokens<'_>, is_last: bool) -> Vec<(Capture, usize)> {
    let run = |length: usize| (Capture::Tokens(tokens[..length].to_vec()), length);
    let shortest = if is_last { tokens.len().max(1) } else { 1 };
    match hole {
        'r' => vec![run(tokens.len())],
        'o' if longest(",/AND", tokens).is_some() => Vec::new(),
        'o' | 's' | 't' => (shortest..=tokens.len()).map(run).collect(),
        'p' => {
            let is_plain = |&length: &usize| longest(CONDITIONS, &tokens[length - 1..]).is_none();
            (1..=tokens.len()).take_while(is_plain).map(run).collect()
        }
        _ => {
            let mut rest = tokens;
            Vec::from_iter(
                parsed(hole, &mut rest).map(|capture| (capture, tokens.len() - rest.len())),
            )
        }
    }
}

fn parsed(hole: char, input: &mut Tokens) -> Option<Capture> {
    let start = *input;
    let span = start.first()?.span.clone();
    let made = |kind, text: &str| Token::new(kind, text, span.clone());
    let comma = made(Kind::Symbol, ",");
    let taken = |input: &Tokens| start[..start.len() - input.len()].to_vec();
    Some(Capture::Tokens(match hole {
        'x' => return subjects(input).map(Capture::Each),
        'l' => subjects(input)?.join(&comma),
        'a' | 'b' | 'g' | 'h' | 'y' | 'z' => match word_among(&NUMBERS, input) {
            Some(number) => vec![made(Kind::Number(number as i128), &number.to_string())],
            None => term(input).ok().map(|_| taken(input))?,
        },
        'u' => term(input)
            .ok()
            .filter(|run| matches!(run.shape, Shape::Run { .. }))
            .map(|_| taken(input))?,
        'c' | 'd' => {
            let (letters, length, _) = listed(input).filter(|listed| hole == 'c' || listed.2)?;
            *input = &input[length..];
            vec![made(Kind::Class, &letters)]
        }
        'e' | 'f' => {
            *input = &input[1..];
            vec![made(Kind::Quoted, &character(&start[0])?.to_string())]
        }
        'm' | 'v' | 'w' => choices(input, hole == 'm')?.join(&comma),
        'n' => {
            let close =
                [("(", ")"), ("{", "}"), ("[", "]")].into_iter().find(|pair| eat(input, pair.0));
            let (low, high) = counting(input).ok()?;
            let inside = taken(input);
            close.map_or(Some(()), |pair| mark(pair.1)(input).ok())?;
            let part = |end: &Term| {
                Vec::from_iter(
                    inside.iter().filter(|token| end.span.contains(&token.span.start)).cloned(),
                )
            };
            let high = match high.shape {
                Shape::Number(last) => vec![made(Kind::Number(last), &last.to_string())],
                _ => part(&high),
            };
            [part(&low), high].join(&comma)
        }
        'k' => {
            let kind = |input: &mut Tokens| {
                let number = word_among(&ORDINALS, input).map(|index| (index + 1).to_string());
                number.or_else(|| Some(members(input).ok()?.pop()?.text))
            };
            return list(input, ",/AND/,~and/,~or", kind).map(Capture::Alternatives);
        }
        _ => return ranges(input).map(Capture::Ranges),
    }))
}

fn word_among(words: &[&str], input: &mut Tokens) -> Option<usize> {
    let index = words.iter().position(|word| input.first().is_some_and(|token| token.is(word)))?;
    *input = &input[1..];
    Some(index)
}

/// As many entries as `entry` reads, parted by what matches `gap`.
fn list<'a, T>(
    input: &mut Tokens<'a>,
    gap: &str,
    entry: impl Fn(&mut Tokens<'a>) -> Option<T>,
) -> Option<Vec<T>> {
    let mut entries = vec![entry(input)?];
    while let Some(length) = longest(gap, input) {
        let mut ahead = &input[length..];
        let Some(next) = entry(&mut ahead) else { break };
        entries.push(next);
        *input = ahead;
    }
    Some(entries)
}

fn subjects(input: &mut Tokens) -> Option<Vec<Vec<Token>>> {
    list(input, ",/and/,~and", |input| {
        let (subject, tokens) = term.with_taken().parse_next(input).ok()?;
        let is_name =
            |part: &&Term| part.named().is_some() || matches!(part.shape, Shape::Length(_));
        let is_english = subject.bare().is_some() && longest(NO_SUBJECTS, tokens).is_some();
        (subject.parts().iter().any(is_name) && !is_english).then(|| tokens.to_vec())
    })
}

/// Fixed numbers or words. A plain lowercase word is more likely English, as in "is odd or even".
fn choices(input: &mut Tokens, are_several: bool) -> Option<Vec<Vec<Token>>> {
    let choice = |input: &mut Tokens| {
        let (members, tokens) = members.with_taken().parse_next(input).ok()?;
        let member = members.first()?;
        let is_english = member.form == Form::Word
            && member.text.len() > 1
            && member.text.starts_with(char::is_lowercase);
        (!is_english).then(|| tokens.to_vec())
    };
    if !are_several {
        return choice(input).map(|one| vec![one]);
    }
    let choices = list(input, ",/AND/,~or/,~and", choice)?;
    (choices.len() > 1 || choices[0][0].kind == Kind::Quoted || choices[0][0].is_in_backticks)
        .then_some(choices)
}

/// `1 ≤ i < j ≤ n`, `i = 1, 2, …, n`, `i ≠ j` or just `i`.
fn ranges(input: &mut Tokens) -> Option<Vec<Chain>> {
    let is_letter = |term: &Term| {
        term.bare()
            .is_some_and(|word| word.chars().count() == 1 && word.starts_with(char::is_lowercase))
    };
    let range = |input: &mut Tokens| {
        let start = *input;
        let open = (alt((mark("="), mark("in"))), opt(mark("{")));
        if let Ok((letters, (_, brace), (low, high))) = (terms, open, counting).parse_next(input) {
            brace.map_or(Some(()), |()| mark("}")(input).ok())?;
            return Some(Chain::between(low, letters, high));
        }
        *input = start;
        let interval = (terms, (mark("in"), mark("[")), term, mark(","), term, mark("]"));
        if let Ok((letters, _, low, (), high, ())) = { interval }.parse_next(input) {
            return Some(Chain::between(low, letters, high));
        }
        *input = start;
        if let Ok(chain) = chain(input) {
            return Some(chain)
                .filter(|chain| chain.pairs().all(|pair| is_letter(pair.0) || is_letter(pair.2)));
        }
        *input = start;
        let indices = term(input).ok()?;
        let is_index = |part: &&Term| {
            matches!(part.shape, Shape::Tuple(_)) || matches!(part.bare(), Some("i" | "j" | "k"))
        };
        indices.parts().iter().all(is_index).then(Chain::default)
    };
    list(input, ",/and/,~and/SUCH", range)
}
