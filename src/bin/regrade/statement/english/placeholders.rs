//! What the placeholders of a stock sentence take. `sentences.rs` lists them.

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded};

use super::alphabets::{character, listed};
use super::phrases::longest;
use crate::description::grammar::*;
use crate::statement::pasted::run_in;

const NUMBERS: [&str; 11] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ORDINALS: [&str; 5] = ["first", "second", "third", "fourth", "fifth"];
/// A line is not cut at `and` after one of these, since the rest may belong to it.
const CONDITIONS: &str = "if/for/when/whenever/where/such/unless/except/or/not/no/implies/some";
/// After a comma, these go on with the sentence rather than with a list of names.
const CONNECTIVES: &[&str] =
    &["and", "or", "then", "if", "for", "where", "when", "in", "the", "there"];
const NO_SUBJECTS: &str = "the/each/every/all/both/there/it";

#[derive(Clone)]
pub enum Capture {
    /// What stands in the reading, for each subject in turn.
    Each(Vec<Vec<Token>>),
    Tokens(Vec<Token>),
    Ranges(Vec<Chain>),
}

/// Each way in which `placeholder` can take the start of `tokens`, with how many it takes.
pub fn captures(placeholder: char, tokens: TokenSlice<'_>, is_last: bool) -> Vec<(Capture, usize)> {
    let run = |length: usize| (Capture::Tokens(tokens[..length].to_vec()), length);
    let shortest = if is_last { tokens.len().max(1) } else { 1 };
    match placeholder {
        'r' => vec![run(tokens.len())],
        'o' if longest(",/AND", tokens).is_some() => Vec::new(),
        'o' | 's' | 't' => (shortest..=tokens.len()).map(run).collect(),
        'p' => {
            let is_plain = |&length: &usize| longest(CONDITIONS, &tokens[length - 1..]).is_none();
            let lists = inside_chains(tokens);
            let is_cut = |length: &usize| !lists.iter().any(|list| list.contains(length));
            (1..=tokens.len()).take_while(is_plain).filter(is_cut).map(run).collect()
        }
        _ => {
            let mut rest = tokens;
            let capture = parsed(placeholder, &mut rest);
            Vec::from_iter(capture.map(|capture| (capture, tokens.len() - rest.len())))
        }
    }
}

/// Runs a parser of the strict grammar, which must not take the `and` of `n, and` for a name.
pub fn up_to_english<T>(
    parser: fn(&mut TokenSlice) -> Matched<T>,
    input: &mut TokenSlice,
) -> Option<T> {
    let mut depth = 0;
    let end = input.windows(2).position(|pair| {
        depth += pair[0].nesting();
        depth <= 0 && pair[0].is(",") && pair[1].is_any(CONNECTIVES)
    });
    let (formula, english) = input.split_at(end.unwrap_or(input.len()));
    let mut rest = formula;
    let read = parser(&mut rest).ok()?;
    *input = &input[input.len() - english.len() - rest.len()..];
    Some(read)
}

/// Where each chain has its middle. To cut `1 <= n, m <= 40` there would lose two bounds.
fn inside_chains(tokens: TokenSlice) -> Vec<std::ops::Range<usize>> {
    let (mut middles, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        let mut rest = &tokens[at..];
        let end = up_to_english(chain, &mut rest).map_or(at + 1, |_| tokens.len() - rest.len());
        // In `1 <= a, b and a + b <= 9`, the last side is a list too.
        let is_closed = eat(&mut rest, "and") && chain(&mut rest).is_ok();
        let mut comparisons = (at..end).filter(|&at| comparison(&mut &tokens[at..]).is_ok());
        let (first, last) =
            (comparisons.next(), if is_closed { Some(end) } else { comparisons.next_back() });
        middles.extend(first.zip(last).map(|(first, last)| first..last));
        at = end;
    }
    middles
}

fn parsed(placeholder: char, input: &mut TokenSlice) -> Option<Capture> {
    let start = *input;
    let span = start.first()?.span.clone();
    let made = |kind, text: &str| Token::new(kind, text, span.clone());
    let comma = made(TokenKind::Symbol, ",");
    Some(Capture::Tokens(match placeholder {
        'x' => return subjects(input).map(Capture::Each),
        'l' => subjects(input)?.join(&comma),
        'a' | 'b' | 'g' | 'h' | 'y' | 'z' => match word_among(&NUMBERS, input) {
            Some(number) => vec![made(TokenKind::Number(number as i128), &number.to_string())],
            None => term.take().parse_next(input).ok()?.to_vec(),
        },
        'u' | 'j' => {
            let is_run =
                |run: &Term| run_in(run).is_some_and(|run| placeholder == 'u' || run.2.is_some());
            term.verify(is_run).take().parse_next(input).ok()?.to_vec()
        }
        'c' | 'd' => {
            let (letters, length, _) =
                listed(input).filter(|listed| placeholder == 'c' || listed.2)?;
            *input = &input[length..];
            vec![made(TokenKind::Class, &letters)]
        }
        'e' | 'f' => {
            *input = &input[1..];
            vec![made(TokenKind::Quoted, &character(&start[0])?.to_string())]
        }
        'm' | 'v' | 'w' => choices(input, placeholder == 'm')?.join(&comma),
        'n' => counting(input)?.join(&made(TokenKind::Word, "to")),
        'k' => {
            let kind = |input: &mut TokenSlice| {
                let number = word_among(&ORDINALS, input).map(|index| (index + 1).to_string());
                let word = number.or_else(|| Some(members(input).ok()?.pop()?.text))?;
                Some(vec![made(TokenKind::Quoted, &word)])
            };
            list(input, ",/AND/,~and/,~or", kind)?.join(&comma)
        }
        _ => return ranges(input).map(Capture::Ranges),
    }))
}

fn word_among(words: &[&str], input: &mut TokenSlice) -> Option<usize> {
    let index = words.iter().position(|word| input.first().is_some_and(|token| token.is(word)))?;
    *input = &input[1..];
    Some(index)
}

/// As many entries as `entry` reads, parted by what matches `gap`.
fn list<'a, T>(
    input: &mut TokenSlice<'a>,
    gap: &str,
    entry: impl Fn(&mut TokenSlice<'a>) -> Option<T>,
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

fn subjects(input: &mut TokenSlice) -> Option<Vec<Vec<Token>>> {
    list(input, ",/and/,~and", |input| {
        let (subject, tokens) = term.with_taken().parse_next(input).ok()?;
        let is_name = |part: &&Term| part.mentioned().is_some();
        let is_english = subject.bare().is_some() && longest(NO_SUBJECTS, tokens).is_some();
        (subject.parts().iter().any(is_name) && !is_english).then(|| tokens.to_vec())
    })
}

/// Fixed numbers or words. A plain lowercase word is more likely English, as in "is odd or even".
fn choices(input: &mut TokenSlice, are_several: bool) -> Option<Vec<Vec<Token>>> {
    let choice = |input: &mut TokenSlice| {
        let (members, tokens) = members.with_taken().parse_next(input).ok()?;
        let member = members.first()?;
        let is_english = member.form == MemberForm::Word
            && member.text.len() > 1
            && member.text.starts_with(char::is_lowercase);
        (!is_english).then(|| tokens.to_vec())
    };
    if !are_several {
        return choice(input).map(|one| vec![one]);
    }
    let choices = list(input, ",/AND/,~or/,~and", choice)?;
    (choices.len() > 1 || choices[0][0].kind == TokenKind::Quoted || choices[0][0].is_literal)
        .then_some(choices)
}

/// The two ends of `1, 2, …, n` or of `1, 2, 3`, perhaps in brackets.
fn counting(input: &mut TokenSlice) -> Option<[Vec<Token>; 2]> {
    let close = [("(", ")"), ("{", "}"), ("[", "]")].into_iter().find(|pair| eat(input, pair.0));
    let first = next(input, Some).ok()?;
    let mut last = first;
    while let [comma, following, rest @ ..] = *input
        && comma.is(",")
        && following.number().is_some_and(|number| Some(number - 1) == last.number())
    {
        (last, *input) = (following, rest);
    }
    let dots = (opt(mark(",")), mark("..."), opt(mark(",")), opt(alt((mark("or"), mark("and")))));
    let high = opt(preceded(dots, term.take())).parse_next(input).ok()?;
    let is_long = last.number()? - first.number()? > 1;
    let high = high.or(is_long.then_some(std::slice::from_ref(last)))?;
    close.is_none_or(|pair| eat(input, pair.1)).then(|| [vec![first.clone()], high.to_vec()])
}

/// `1 ≤ i < j ≤ n`, `i = 1, 2, …, n`, `i ≠ j` or just `i`.
fn ranges(input: &mut TokenSlice) -> Option<Vec<Chain>> {
    let is_letter = |term: &Term| {
        term.bare()
            .is_some_and(|word| word.chars().count() == 1 && word.starts_with(char::is_lowercase))
    };
    let range = |input: &mut TokenSlice| {
        let start = *input;
        if let Ok((letters, ())) = (terms, alt((mark("="), mark("in")))).parse_next(input)
            && let Some([Ok(low), Ok(high)]) =
                counting(input).map(|ends| ends.map(|end| term(&mut &end[..])))
        {
            return Some(Chain::between(low, letters, high));
        }
        *input = start;
        let interval = (terms, (mark("in"), mark("[")), term, mark(","), term, mark("]"));
        if let Ok((letters, _, low, (), high, ())) = { interval }.parse_next(input) {
            return Some(Chain::between(low, letters, high));
        }
        *input = start;
        if let Some(chain) = up_to_english(chain, input) {
            return Some(chain)
                .filter(|chain| chain.pairs().all(|pair| is_letter(pair.0) || is_letter(pair.2)));
        }
        *input = start;
        let indices = term(input).ok()?;
        let is_index = |part: &&Term| {
            matches!(part.form, TermForm::Tuple(_)) || matches!(part.bare(), Some("i" | "j" | "k"))
        };
        indices.parts().iter().all(is_index).then(Chain::default)
    };
    list(input, ",/;/and/,~and/SUCH", range)
}
