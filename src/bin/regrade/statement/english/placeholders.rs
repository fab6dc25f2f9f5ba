//! The formulas inside a sentence: amounts, names, choices and the ranges of indices.

use winnow::Parser;
use winnow::combinator::{alt, opt, preceded};

use super::vocabulary::{article, begins, holds, is_grammar, longest, skip};
use crate::description::Comparison;
use crate::description::grammar::*;
use crate::statement::pasted::{plain_runs, supplied};

pub type TokenLine = Vec<Token>;

const NUMBERS: &str = "zero one/once two/twice three four five six seven eight nine ten";
const COUNTED: &str = "numbers/integers/elements/strings/words/points/pairs/positions/coordinates/segments/edges/values~IS";
const ORDINALS: &str = "zeroth first second third fourth fifth";

/// Runs `read`, and leaves `input` alone if that fails.
pub fn attempt<'t, T>(
    input: &mut TokenSlice<'t>,
    read: impl FnOnce(&mut TokenSlice<'t>) -> Option<T>,
) -> Option<T> {
    let mut rest = *input;
    read(&mut rest).inspect(|_| *input = rest)
}

/// As many entries as `entry` reads, parted by what matches `gap`.
pub fn list<'t, T>(
    input: &mut TokenSlice<'t>,
    gap: &'static str,
    entry: impl Fn(&mut TokenSlice<'t>) -> Option<T>,
) -> Option<Vec<T>> {
    let mut entries = vec![attempt(input, &entry)?];
    while let Some(next) = attempt(input, |input| skip(gap, input).then(|| entry(input))?) {
        entries.push(next);
    }
    Some(entries)
}

/// The clauses that the strict grammar reads, which must not take the `and` of `n, and` for a name.
pub fn formula(input: &mut TokenSlice) -> Option<TokenLine> {
    let (start, mut depth) = (*input, 0);
    let is_cut = |&at: &usize| {
        depth += start[at].nesting();
        let rest = &start[at + 1..];
        depth <= 0 && start[at].is(",") && is_grammar(rest) && !is_compared(&rest[1..])
    };
    let mut rest = &start[..(0..start.len()).find(is_cut).unwrap_or(start.len())];
    let (_, mut own) = clauses.with_taken().parse_next(&mut rest).ok()?;
    // In `1 <= n, m is odd`, the list is of subjects.
    if begins("IS/HAS/CONSISTS", &start[own.len()..]) {
        let last = own.iter().rposition(|token| is_compared(std::slice::from_ref(token)))?;
        own = &own[..last + own[last..].iter().position(|token| token.is(","))?];
    }
    *input = &start[own.len()..];
    Some(own.to_vec())
}

fn is_compared(mut rest: TokenSlice) -> bool {
    comparison(&mut rest).is_ok()
}

/// Whether what came just before `rest` is the subject of a clause, and so no entry of a list.
pub fn goes_on(rest: TokenSlice) -> bool {
    begins("is/are/has/have/contains/consists/[", rest) || is_compared(rest)
}

fn word_among(words: &'static str, input: &mut TokenSlice) -> Option<TokenLine> {
    let span = input.first()?.span.clone();
    let index = words.split(' ').position(|word| skip(word, input))?;
    Some(vec![supplied(&index.to_string(), &span)])
}

/// A term, or a small number in words.
pub fn amount(input: &mut TokenSlice) -> Option<TokenLine> {
    let is_english = is_grammar(input);
    word_among(NUMBERS, input)
        .or_else(|| Some(term.take().parse_next(input).ok().filter(|_| !is_english)?.to_vec()))
}

/// Whether a term could not be a word of the sentence, as `prime` could.
pub fn is_formula(term: TokenSlice) -> bool {
    let word = &term[0];
    let is_hyphened = matches!(term, [_, dash, _] if dash.is("-") && dash.is_glued);
    let is_plain = word.text.len() > 2 && word.text.chars().all(char::is_lowercase);
    word.is_marked || !is_plain || word.kind != TokenKind::Word || term.len() > 1 && !is_hyphened
}

/// "n, m and k", "the strings s and t". With no name, "the string" is a name for `implied` to find.
pub fn names(input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    list(input, "COMMA", |input| {
        skip("EVERY/of/given/these/this*", input);
        *input = &input[article(input)..];
        // The count in "the n points".
        attempt(input, |input| amount(input).filter(|n| is_formula(n) && begins(COUNTED, input)));
        attempt(input, |input| (skip("input", input) && begins("LABEL", input)).then_some(()));
        let is_label = input.first().is_some_and(|word| !word.is_marked);
        let labelled =
            |input: &mut TokenSlice| (is_label && skip("LABEL", input)).then(|| name(input))?;
        attempt(input, labelled).or_else(|| name(input))
    })
}

fn name(input: &mut TokenSlice) -> Option<TokenLine> {
    if let Some(tuples) = attempt(input, run_of_tuples) {
        return Some(tuples);
    }
    if let [open, inside @ ..] = *input
        && open.is("[")
    {
        // `grid[i]` is not the grid `[i]`.
        (!open.is_glued).then_some(())?;
        *input = inside;
        let parts = terms.take().parse_next(input).ok()?;
        return eat(input, "]").then(|| bracketed(parts));
    }
    let is_english = is_grammar(input);
    let (name, tokens) = term.with_taken().parse_next(input).ok()?;
    let is_name = name.parts().iter().any(|part| part.mentioned().is_some());
    // `A = (A_1, …, A_N) is …`
    attempt(input, |input| {
        let run = preceded(mark("="), term.take()).parse_next(input).ok()?;
        (run.iter().any(|token| token.is("run")) && begins("IS", input)).then_some(())
    });
    (is_name && !is_english).then(|| tokens.to_vec())
}

fn bracketed(inside: TokenSlice) -> TokenLine {
    let [open, close] = ["(", ")"].map(|text| vec![supplied(text, &span_of(inside))]);
    [&open, inside, &close].concat()
}

/// `(x_1, y_1), …, (x_n, y_n)`, as one tuple of runs.
fn run_of_tuples(input: &mut TokenSlice) -> Option<TokenLine> {
    let comma = supplied(",", &input.first()?.span);
    let entry = |input: &mut TokenSlice| {
        if let Ok(dots) = mark("...").take().parse_next(input) {
            return Some(vec![dots.to_vec()]);
        }
        mark("(")(input).ok()?;
        list(input, ",", amount).filter(|parts| parts.len() > 1 && eat(input, ")"))
    };
    let tuples = list(input, "COMMA", entry)?;
    let is_fit = |tuple: &Vec<_>| tuple.len() == 1 || tuple.len() == tuples[0].len();
    (tuples.iter().any(|tuple| tuple.len() == 1) && tuples.iter().all(is_fit)).then_some(())?;
    let column =
        |at: usize| Vec::from_iter(tuples.iter().map(|t| t[at % t.len()].clone())).join(&comma);
    let runs = Vec::from_iter((0..tuples[0].len()).map(|at| plain_runs(column(at))));
    Some(bracketed(&runs.join(&comma)))
}

/// A fixed number or word. A plain lowercase word is more likely English, as in "is odd or even".
pub fn choice(input: &mut TokenSlice) -> Option<TokenLine> {
    let is_article = article(input) > 0;
    let (members, tokens) = members.with_taken().parse_next(input).ok()?;
    let member = members.first()?;
    let is_english = member.form == MemberForm::Word
        && member.text.len() > 1
        && member.text.starts_with(char::is_lowercase);
    (!is_english && !is_article).then(|| tokens.to_vec())
}

pub fn choices(input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    let choices = list(input, "COMMA/or/,~or", |input| choice(input).filter(|_| !goes_on(input)))?;
    let first = &choices[0][0];
    let is_text = first.kind == TokenKind::Quoted || first.is_literal && first.number().is_none();
    (choices.len() > 1 || is_text).then_some(choices)
}

/// The two ends of `1, 2, …, n`, of `1, 2, 3`, of `from 1 to n` or of `[1, n]`.
pub fn counting(input: &mut TokenSlice) -> Option<[TokenLine; 2]> {
    let ends = |input: &mut TokenSlice, [open, gap, close]: [&'static str; 3]| {
        let low = skip(open, input).then(|| amount(input))??;
        let high = skip(gap, input).then(|| amount(input))??;
        (is_formula(&low) && skip(close, input)).then_some([low, high])
    };
    let forms =
        [["from?", "to/through", "INCLUSIVE?"], ["between", "and", "INCLUSIVE?"], ["[", ",", "]"]];
    if let Some(ends) = forms.into_iter().find_map(|form| attempt(input, |input| ends(input, form)))
    {
        return Some(ends);
    }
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

/// The numbers or words in "queries of type 1 or 3", "a type-2 query" and "the first kind of event".
pub fn kinds(input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    let start = *input;
    skip("QUERY/KIND/IS/of/in/-*", input);
    let kinds = list(input, "COMMA/or/,~or", |input| {
        *input = &input[article(input)..];
        let kind = word_among(ORDINALS, input).or_else(|| choice(input))?;
        let words = kind[0].text.split(' ').next().filter(|_| !goes_on(input))?;
        Some(vec![Token::new(TokenKind::Quoted, words, span_of(&kind))])
    })?;
    skip("QUERY/KIND/of~QUERY*", input);
    let words = taken(start, input);
    (holds("QUERY", words) && holds("KIND", words)).then_some(kinds)
}

/// Takes "over all test cases" or "in a single input file".
pub fn over_cases(input: &mut TokenSlice) -> bool {
    let one_input = "contained? in/within/for/per/of single/one/each? INPUT";
    let all_cases = "over/across/in/for/among all/t/input* CASES";
    if longest(all_cases, input).is_none() && begins("in/for/of EVERY? CASES", input) {
        return false;
    }
    skip(all_cases, input) | skip(one_input, input)
}

/// Takes `i`, `(i, j)` or `i (1 ≤ i ≤ n)`.
pub fn indices(input: &mut TokenSlice) -> Option<()> {
    let bounded = |input: &mut TokenSlice| {
        mark("(")(input).ok()?;
        ranges(input, &[]).filter(|_| eat(input, ")"))
    };
    skip("INDEX*", input);
    ranges(input, &[])?;
    attempt(input, bounded);
    Some(())
}

/// `1 ≤ i < j ≤ n`, `i = 1, 2, …, n`, `i ≠ j` or just `i`. Any other letter is an index only if
/// `sentence` has it as a subscript.
pub fn ranges(input: &mut TokenSlice, sentence: TokenSlice) -> Option<Vec<Chain>> {
    let is_subscript = |letter: &str| {
        let is_it = |run: &[Token]| run[1].is(letter) && run[2].is_any(&["]", ",", "+", "-"]);
        let is_inside = |run: &[Token]| run[0].is("[") || run[0].is(",") && run[2].is("]");
        sentence.windows(3).any(|run| is_it(run) && is_inside(run))
    };
    let is_letter = |term: &Term| {
        term.bare()
            .is_some_and(|word| matches!(word, "i" | "j") || word.len() == 1 && is_subscript(word))
    };
    let listed = |input: &mut TokenSlice| {
        let letters = terms(input).ok().filter(|all| all.iter().all(is_letter))?;
        skip("=/in?", input);
        let [low, high] = counting(input)?.map(|end| term(&mut &end[..]).ok());
        Some(Chain::between(low?, letters, high?))
    };
    let compared = |input: &mut TokenSlice| {
        // `1 <= i <= n, a_i > 0` is a range and then a rule.
        let ends = (1..=input.len()).rev().filter(|&end| input.get(end).is_none_or(|t| t.is(",")));
        ends.into_iter().find_map(|end| {
            let mut rest = &input[..end];
            let chain = chain(&mut rest).ok()?;
            let is_range = |(left, how, right): TermPair| {
                let is_list_cut = chain.sides.last().is_some_and(|side| side.len() > 1);
                how != Comparison::Equal && !is_list_cut && (is_letter(left) || is_letter(right))
            };
            let is_range = chain.pairs().all(is_range);
            is_range.then(|| *input = &input[end - rest.len()..]).map(|()| chain)
        })
    };
    let alone = |input: &mut TokenSlice| {
        let is_index = |part: &&Term| {
            matches!(part.form, TermForm::Tuple(_)) || is_letter(part) || part.bare() == Some("k")
        };
        let indices = term(input).ok().filter(|_| !goes_on(input))?;
        indices.parts().iter().all(is_index).then(Chain::default)
    };
    list(input, "COMMA/;/SUCH", |input| {
        attempt(input, listed).or_else(|| attempt(input, compared)).or_else(|| alone(input))
    })
}
