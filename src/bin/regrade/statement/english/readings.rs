//! Looks words up in a table of `phrases`, and fills in the reading that it finds.

use super::alphabets::{character, listed};
use super::phrases::{AMOUNTS, MEASURES, PhraseTable};
use super::placeholders::{self, TokenLine};
use super::vocabulary::{article, begins, ends, is_grammar, skip};
use crate::description::Comparison::{AtLeast, AtMost, Equal, Greater, Less, NotEqual};
use crate::description::grammar::*;
use crate::statement::pasted::{TextRole, plain_runs, supplied, tokens};

/// What stands for the subject until it is known: each in turn, and all at once.
pub const EACH_SUBJECT: &str = "@x";
pub const ALL_SUBJECTS: &str = "@l";

/// What each placeholder took. For `@s` that is a line for each name, and for `@q` for each bound.
type Captures = Vec<(char, Vec<TokenLine>)>;

/// Takes the longest phrase of `tables` that comes next, and gives its reading.
pub fn look_up(tables: &[PhraseTable], input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    let mut best: Option<(TokenSlice, Captures, &str)> = None;
    for (pattern, reading) in tables.iter().copied().flatten() {
        if let Some((rest, captures)) = follow(pattern, input, Vec::new())
            && rest.len() < best.as_ref().map_or(input.len(), |best| best.0.len())
        {
            best = Some((rest, captures, reading));
        }
    }
    let (rest, captures, reading) = best?;
    let lines = filled(reading, &captures, &span_of(taken(input, rest)))?;
    *input = rest;
    Some(lines)
}

fn follow<'t>(
    pattern: &'static str,
    input: TokenSlice<'t>,
    captures: Captures,
) -> Option<(TokenSlice<'t>, Captures)> {
    if pattern.is_empty() {
        return Some((input, captures));
    }
    let (element, pattern) = pattern.split_once(' ').unwrap_or((pattern, ""));
    let Some(placeholder) = element.strip_prefix('@').and_then(|name| name.chars().next()) else {
        let mut all = ends(element, input).into_iter();
        return all.find_map(|end| follow(pattern, &input[end..], captures.clone()));
    };
    let (mut rest, mut more) = (&input[article(input)..], captures.clone());
    let taken =
        capture(placeholder, &mut rest, &mut more).and_then(|()| follow(pattern, rest, more));
    taken.or_else(|| element.ends_with('?').then(|| follow(pattern, input, captures))?)
}

fn capture(placeholder: char, input: &mut TokenSlice, captures: &mut Captures) -> Option<()> {
    let span = input.first()?.span.clone();
    let made = |kind, text: &str| vec![vec![Token::new(kind, text, span.clone())]];
    let comma = supplied(",", &span);
    let lines = match placeholder {
        'a' | 'b' | 'y' | 'z' => vec![placeholders::amount(input)?],
        'u' => vec![
            placeholders::amount(input)
                .filter(|_| input.is_empty() || begins("COMMA/./;/)", input))?,
        ],
        'g' | 'h' => {
            vec![placeholders::amount(input).filter(|term| placeholders::is_formula(term))?]
        }
        'c' | 'd' => {
            let (letters, length, _) =
                listed(input).filter(|listed| placeholder == 'c' || listed.2)?;
            *input = &input[length..];
            made(TokenKind::Class, &letters)
        }
        'e' | 'f' => {
            let letter = next(input, character).ok()?.to_string();
            let before = captures.iter().find(|each| each.0 == 'e');
            let both = before
                .map(|before| made(TokenKind::Class, &(before.1[0][0].text.clone() + &letter)));
            captures.extend(both.map(|both| ('c', both)));
            made(TokenKind::Quoted, &letter)
        }
        'm' => vec![placeholders::choices(input)?.join(&comma)],
        'v' => vec![placeholders::choice(input)?],
        'n' => {
            let [low, high] = placeholders::counting(input)?;
            captures.push(('a', vec![low]));
            captures.push(('b', vec![high]));
            return Some(());
        }
        'q' => amounts(input)?,
        's' => placeholders::names(input)?,
        'w' => {
            let is_noun = |word: &Token| word.kind == TokenKind::Word && !word.is_marked;
            let is_noun = is_noun(&input[0]) && !is_grammar(input);
            return is_noun.then(|| *input = &input[1..]);
        }
        't' => vec![placeholders::names(input)?.join(&comma)],
        'k' => vec![placeholders::kinds(input)?.join(&comma)],
        _ => placeholders::indices(input).map(|()| Vec::new())?,
    };
    // A placeholder that comes twice must take the same words both times.
    let texts = |lines: &[TokenLine]| Vec::from_iter(lines.concat().into_iter().map(|t| t.text));
    let mut earlier = captures.iter().filter(|earlier| earlier.0 == placeholder);
    earlier.all(|earlier| texts(&earlier.1) == texts(&lines)).then_some(())?;
    captures.push((placeholder, lines));
    Some(())
}

/// "at least 1 and no more than n", "1 to n", or just "n".
fn amounts(input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    const PLAIN: PhraseTable = &[("@g to @b", "@g <= @x <= @b"), ("only? @g", "@x = @g")];
    let one = |input: &mut TokenSlice| {
        let is_denied = skip("NOT", input);
        let lines = look_up(&[AMOUNTS], input)?;
        if is_denied { denied(lines) } else { Some(lines) }
    };
    let bounds = placeholders::list(input, "and/but", one).map(|all| all.concat());
    let lines = bounds.or_else(|| look_up(&[PLAIN], input))?;
    skip(",? INCLUSIVE", input);
    Some(lines)
}

/// Lengths, sums and counts: "the sum of n and the sum of m".
pub fn measures(input: &mut TokenSlice) -> Option<Vec<TokenLine>> {
    let one = |input: &mut TokenSlice| {
        let start = *input;
        let terms = look_up(&[MEASURES], input)?;
        // "The sum of a and b" may be a + b, but over the cases each has a sum of its own.
        let is_sum = terms[0][0].is("total");
        let is_over_cases = (0..start.len()).any(|at| placeholders::over_cases(&mut &start[at..]));
        if !(is_sum && is_over_cases) {
            return (!is_sum || terms.len() == 1).then_some(terms);
        }
        let overall =
            |term: TokenLine| [&[supplied("overall", &term[0].span)], &term[1..]].concat();
        placeholders::over_cases(input);
        Some(terms.into_iter().map(overall).collect())
    };
    placeholders::list(input, "COMMA/as~well~as/,~as~well~as", one).map(|all| all.concat())
}

/// The opposite of a reading that is one comparison, or one value.
pub fn denied(mut lines: Vec<TokenLine>) -> Option<Vec<TokenLine>> {
    let [line] = &mut lines[..] else { return None };
    if let [subject, word, _, value, _] = &line[..]
        && word.is("in")
    {
        let kind = if value.kind == TokenKind::Word { TokenKind::Quoted } else { value.kind };
        *line = vec![subject.clone(), supplied("!=", &word.span), Token { kind, ..value.clone() }];
        return Some(lines);
    }
    let mut found = line.iter_mut().filter_map(|token| {
        let how = comparison(&mut std::slice::from_ref(token)).ok()?;
        Some((token, how))
    });
    let (Some((token, how)), None) = (found.next(), found.next()) else { return None };
    let opposite = match how {
        Less => AtLeast,
        AtMost => Greater,
        Equal => NotEqual,
        NotEqual => Equal,
        AtLeast => Less,
        Greater => AtMost,
    };
    token.text = COMPARISONS.iter().find(|each| each.1 == opposite)?.0.into();
    Some(lines)
}

fn filled(reading: &str, captures: &Captures, span: &TextSpan) -> Option<Vec<TokenLine>> {
    let captured = |placeholder| captures.iter().find(|each| each.0 == placeholder).map(|c| &c.1);
    let mut lines = Vec::new();
    for template in reading.split_terminator("; ") {
        let measure = template.strip_suffix("@q");
        let mut line = template_line(measure.unwrap_or(template), span)?;
        for (placeholder, taken) in captures {
            if let [only] = &taken[..] {
                line = replaced(&line, &format!("@{placeholder}"), only);
            }
        }
        let each = match captured('s').filter(|_| template.contains("@s")) {
            Some(names) => names.iter().map(|name| replaced(&line, "@s", name)).collect(),
            None => vec![line],
        };
        // "There is a 0" is at least one.
        let some = vec![template_line("1 <= @x", span)?];
        for line in each.into_iter().map(plain_runs) {
            let bounds = captured('q').unwrap_or(&some).iter();
            match measure {
                Some(_) => lines.extend(bounds.map(|bound| replaced(bound, EACH_SUBJECT, &line))),
                None => lines.push(line),
            }
        }
    }
    Some(lines)
}

/// Each placeholder becomes one token.
pub fn template_line(template: &str, span: &TextSpan) -> Option<TokenLine> {
    let mut line = TokenLine::new();
    for token in tokens(template, TextRole::Constraints).ok()? {
        match line.last_mut().filter(|last| last.is("@")) {
            Some(sign) => sign.text += &token.text,
            None => line.push(Token { span: span.clone(), is_supplied: true, ..token }),
        }
    }
    Some(line)
}

pub fn replaced(line: TokenSlice, placeholder: &str, by: TokenSlice) -> TokenLine {
    let mut by = by.to_vec();
    by.iter_mut().take(1).for_each(|first| first.is_glued = false);
    let each = |token: &Token| if token.is(placeholder) { by.clone() } else { vec![token.clone()] };
    line.iter().flat_map(each).collect()
}
