//! Rewrites mathematical notation as subscripts in brackets and as calls.
//!
//! | Written | Becomes |
//! |---|---|
//! | `a_i`, `a_{i,j}`, `10^{18}` | `a[i]`, `a[i, j]`, `10^(18)` |
//! | `\frac{a}{b}`, `\binom{n}{2}`, `{a, b} = …` | `frac(a, b)`, `choose(n, 2)`, `set(a, b) = …` |
//! | `∑ a_i`, `∑_{i=1}^{n} a_i` | `total(a[i])`, `sum(a[i], i, 1, n)` |
//! | A run: `a_1, …, a_n`, `a_1 < … < a_n` | `a[run(1, n)]`, `a[run(1, n, "<")]` |
//!
//! The calls that the strict grammar lacks are replaced in `implied`, once the layout is known.

use winnow::Parser;
use winnow::combinator::opt;

use super::lexer::{TextRole, supplied};
use crate::description::Comparison;
use crate::description::grammar::*;

/// What stands in place of some tokens. Its text is cut at spaces, and each `#` is the next part.
type Replacement = (&'static str, Vec<Vec<Token>>);

pub fn plain_formulas(line: TokenSlice, role: TextRole) -> Vec<Token> {
    // From the right, so that the inside of a formula is plain before the formula is looked at.
    let sweep = |mut tokens: Vec<Token>| {
        for at in (0..tokens.len()).rev() {
            replace(&mut tokens, at, &|before, input| notation(before, input, role));
        }
        tokens
    };
    // A run holds subscripts, and may itself stand in braces.
    sweep(plain_runs(sweep(line.to_vec())))
}

pub fn plain_runs(mut tokens: Vec<Token>) -> Vec<Token> {
    let mut at = 0;
    while tokens.iter().skip(at).any(|token| token.is("...")) {
        replace(&mut tokens, at, &run);
        at += 1;
    }
    tokens
}

/// The two ends of the run that `term` is, and its order if it has one.
pub fn run_in(term: &Term) -> Option<(&Term, &Term, Option<Comparison>)> {
    let run = term.mentioned()?.subscripts.last()?.arguments_of("run")?;
    let order =
        COMPARISONS.iter().find(|each| Some(each.0) == run.get(2).and_then(Term::as_quoted));
    Some((run.first()?, run.get(1)?, order.map(|each| each.1)))
}

/// Sees the tokens before a place, and takes those after it that it replaces.
type NotationRule<'a> = &'a dyn Fn(TokenSlice, &mut TokenSlice) -> Option<Replacement>;

fn replace(tokens: &mut Vec<Token>, at: usize, rule: NotationRule) {
    let (before, mut rest) = tokens.split_at(at);
    let Some((template, parts)) = rule(before, &mut rest) else { return };
    let (end, mut parts) = (tokens.len() - rest.len(), parts.into_iter());
    let span = span_of(&tokens[at..end]);
    let word = |text: &str| match text {
        "#" => parts.next().unwrap_or_default(),
        _ => vec![supplied(text, &span)],
    };
    let mut plain = Vec::from_iter(template.split(' ').flat_map(word));
    plain[0].is_glued =
        plain[0].is("[") || tokens[at].is_glued && tokens[at].kind == TokenKind::Word;
    tokens.splice(at..end, plain);
}

/// The tokens that `read` takes.
fn part<T>(read: fn(&mut TokenSlice) -> Matched<T>, input: &mut TokenSlice) -> Option<Vec<Token>> {
    let start = *input;
    read(input).ok().map(|_| taken(start, input).to_vec())
}

fn notation(before: TokenSlice, input: &mut TokenSlice, role: TextRole) -> Option<Replacement> {
    let token = next(input, Some).ok().filter(|token| token.kind != TokenKind::Quoted)?;
    let follows = |texts: &[&str]| before.last().is_some_and(|last| last.is_any(texts));
    let had_braces =
        input.first().is_some_and(|next| next.is("(") && next.is_supplied && !next.is_glued);
    let call = |template, input: &mut TokenSlice| eat(input, "(").then(|| (template, Vec::new()));
    // In a layout, most braces are those of repeats.
    let is_formula = role == TextRole::Constraints
        || follows(&["^", "frac", "choose"])
        || follows(&["}"]) && token.is_glued;
    let two = |input: &mut TokenSlice| Some(vec![part(atom, input)?, part(atom, input)?]);
    match token.text.as_str() {
        "_" => subscript(before, token, input),
        "{" if is_formula && !follows(&["_", "in"]) => {
            let (inside, tokens) = terms.with_taken().parse_next(input).ok()?;
            mark("}")(input).ok()?;
            let is_compared = follows(&["=", "!="]) || is_next(input, &["=", "!="]);
            let is_set = inside.len() > 1 && is_compared && !follows(FUNCTIONS);
            Some((if is_set { "set ( # )" } else { "( # )" }, vec![tokens.to_vec()]))
        }
        "frac" if had_braces => Some(("frac ( # , # )", two(input)?)),
        "choose" if had_braces => Some(("choose ( # , # )", two(input)?)),
        // A browser copies the lower half of a fraction first.
        "under" if had_braces => Some(("frac ( # , # )", two(input)?.into_iter().rev().collect())),
        "floor" => call("floor (", input),
        "ceil" => call("ceil (", input),
        "pow" => call("pow (", input),
        "length" | "size" | "len" if follows(&["."]) => {
            opt((mark("("), mark(")"))).parse_next(input).ok().map(|_| ("length", Vec::new()))
        }
        "∑" => sigma(input),
        _ => None,
    }
}

/// What follows the `_` at `line`.
fn subscript(before: TokenSlice, line: &Token, input: &mut TokenSlice) -> Option<Replacement> {
    let (last, earlier) = before.split_last()?;
    let is_subscript = earlier.last().is_some_and(|token| token.is("_"));
    if last.kind != TokenKind::Word && !last.is_any(&["]", "}"]) && !is_subscript {
        return None;
    }
    if eat(input, "{") {
        let inside = part(terms, input)?;
        return eat(input, "}").then(|| ("[ # ]", vec![inside]));
    }
    let small = next(input, Some).ok()?;
    let is_small = small.kind == TokenKind::Word || small.number().is_some();
    // In "consists of _ and digits", the `_` is a character.
    let is_english = !line.is_glued && last.text.len() > 1 && small.text.len() > 1;
    (is_small && !is_english).then(|| ("[ # ]", vec![vec![small.clone()]]))
}

/// What follows a `∑`: perhaps `_{i=1}^{n}`, `_{1 ≤ i ≤ n}` or `_i`, and then what is added up.
fn sigma(input: &mut TokenSlice) -> Option<Replacement> {
    let has_subscript = eat(input, "_");
    if !has_subscript || !eat(input, "{") {
        *input = input.get(usize::from(has_subscript)..)?;
        return Some(("total ( # )", vec![part(product, input)?]));
    }
    let (left, from, right) = (part(atom, input)?, comparison(input).ok()?, part(term, input)?);
    let (to, letter, low, high) = if from == Comparison::Equal {
        (mark("}"), mark("^")).parse_next(input).ok()?;
        (Comparison::AtMost, left, right, part(atom, input)?)
    } else {
        let (to, high) = (comparison(input).ok()?, part(term, input)?);
        mark("}")(input).ok().map(|()| (to, right, left, high))?
    };
    let template = match (from, to) {
        (Comparison::Equal | Comparison::AtMost, Comparison::AtMost) => "sum ( # , # , # , # )",
        (Comparison::AtMost, Comparison::Less) => "sum ( # , # , # , # - 1 )",
        (Comparison::Less, Comparison::AtMost) => "sum ( # , # , # + 1 , # )",
        _ => return None,
    };
    Some((template, vec![part(product, input)?, letter, low, high]))
}

/// `a_1, a_2, …, a_n`, with commas, with `+` or with one comparison throughout.
fn run(before: TokenSlice, input: &mut TokenSlice) -> Option<Replacement> {
    let (first, operators) = (input.first()?, ["*", "/", "%", "^", "-", "+"]);
    let is_operand =
        |last: &Token| last.is_any(&operators) || first.is_glued && last.number().is_some();
    if first.kind != TokenKind::Word || before.last().is_some_and(is_operand) {
        return None;
    }
    // A copy flattens `a_1, …, a_n` to `a1, …, an`.
    let stem = first.text.strip_suffix(['0', '1']).filter(|_| !is_next(&input[1..], &["["]));
    let stem = stem.unwrap_or(&first.text);
    let (name, low) = element(stem, input)?;
    let number = |subscript: &[Token]| if let [only] = subscript { only.number() } else { None };
    let (link, mut position) = (input.first()?, number(&low)?);
    let linked =
        |input: &mut TokenSlice| next(input, |token| token.is(&link.text).then_some(())).is_ok();
    while linked(input) && !input.first()?.is("...") {
        position = number(&element(stem, input)?.1).filter(|&next| next - 1 == position)?;
    }
    mark("...")(input).ok()?;
    linked(input);
    eat(input, "and");
    let (_, high) = element(stem, input)?;
    let quoted = vec![Token { kind: TokenKind::Quoted, ..link.clone() }];
    match link.text.as_str() {
        _ if is_next(input, &operators[..4]) => None,
        "," | "..." => Some(("# run ( # , # ) ]", vec![name, low, high])),
        "+" => Some(("sum ( # run ( # , # ) ] )", vec![name, low, high])),
        "<" | "<=" | "=" | "!=" | ">=" | ">" => {
            Some(("# run ( # , # , # ) ]", vec![name, low, high, quoted]))
        }
        _ => None,
    }
}

/// One value of the row `stem`, cut in two before its last subscript, and without the final `]`.
fn element(stem: &str, input: &mut TokenSlice) -> Option<(Vec<Token>, Vec<Token>)> {
    let tokens = part(atom, input)?;
    let ending = tokens[0].text.strip_prefix(stem)?;
    if let [word] = &tokens[..] {
        let [stem, open, subscript] = [stem, "[", ending].map(|text| supplied(text, &word.span));
        return (!ending.is_empty()).then(|| (vec![stem, open], vec![subscript]));
    }
    let inside = tokens.split_last().filter(|(last, _)| last.is("]") && ending.is_empty())?.1;
    let is_cut =
        |&at: &usize| inside[at - 1].is_any(&["[", ","]) && term.parse(&inside[at..]).is_ok();
    let (name, subscript) = inside.split_at((1..inside.len()).rfind(is_cut)?);
    Some((name.to_vec(), subscript.to_vec()))
}
