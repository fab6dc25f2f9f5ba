//! Subjects, and what is said of them. Any predicate of `phrases` goes with any subject.

use super::phrases::{AMOUNTS, GRAPHS, LETTERS, PROPERTIES, PhraseTable, VALUES};
use super::placeholders::{TokenLine, amount, attempt, is_formula, names};
use super::readings::{self, ALL_SUBJECTS, EACH_SUBJECT, denied, look_up, replaced, template_line};
use super::vocabulary::{begins, skip};
use crate::description::grammar::*;
use crate::statement::pasted::supplied;

pub struct Subject {
    pub terms: Vec<TokenLine>,
    pub kind: SubjectKind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum SubjectKind {
    Names,
    /// "The elements of a"
    Elements,
    /// "Each character of s"
    Characters,
    /// "The sum of n"
    Measures,
    Graph,
}

/// The ways in which a subject may begin `input`, each with the words that are left.
pub fn subjects(input: TokenSlice<'_>) -> Vec<(Subject, TokenSlice<'_>)> {
    use SubjectKind::{Characters, Elements, Graph, Measures, Names};
    type Terms = fn(&mut TokenSlice) -> Option<Vec<TokenLine>>;
    const ENDS: PhraseTable = &[
        ("first CHARACTERS/PARTS/digit of/in @s", "first(@s)"),
        ("last CHARACTERS/PARTS/digit of/in @s", "last(@s)"),
    ];
    let forms: [(&str, SubjectKind, Terms); 7] = [
        ("given/these? GRAPH/EXISTS", Graph, |_| Some(Vec::new())),
        ("both?", Measures, readings::measures),
        ("both?", Names, |input| look_up(&[ENDS], input)),
        ("EVERY/of/given* CHARACTERS of/in", Characters, names),
        (
            "EVERY/of* PARTS~in/elements~of/element~of/values~of/value~of/integers~of/numbers~of/strings~of/entries~of/words~of/pairs~of",
            Elements,
            names,
        ),
        ("both/either?", Names, names),
        // Only a string has characters, so "it" needs nothing before it to refer to.
        ("both?", Names, |input| {
            let is_string = begins("it/its/they/their ONLY? CONSISTS/LENGTH/HAS~ONLY", input);
            is_string.then(|| vec![vec![supplied("string", &input[0].span)]])
        }),
    ];
    let read = |(opening, kind, terms): (&'static str, SubjectKind, Terms)| {
        let mut rest = input;
        let terms = skip(opening, &mut rest).then(|| terms(&mut rest))??;
        Some((Subject { terms, kind }, rest))
    };
    forms.into_iter().filter_map(read).collect()
}

impl Subject {
    /// Takes one predicate, with the words that lead up to it.
    pub fn predicate(&self, input: &mut TokenSlice, mut has_verb: bool) -> Option<Vec<TokenLine>> {
        let (start, mut is_denied) = (*input, false);
        loop {
            let tables: &[PhraseTable] = match self.kind {
                SubjectKind::Graph => &[GRAPHS],
                SubjectKind::Characters if has_verb => &[LETTERS],
                SubjectKind::Characters => &[],
                // A plain word is a name in "the length of s is limit", but not in "n is lucky".
                SubjectKind::Measures if has_verb => &[
                    AMOUNTS,
                    &[
                        ("equal/same", "@x = @o"),
                        ("INTEGER/numbers", ""),
                        ("@g", "@x = @g"),
                        ("@u", "@x = @u"),
                    ],
                ],
                SubjectKind::Measures => &[AMOUNTS, &[("INTEGER/number/numbers/CHARACTERS", "")]],
                _ if has_verb && is_denied => &[AMOUNTS, PROPERTIES, VALUES, &[("@u", "@x = @u")]],
                _ if has_verb => &[AMOUNTS, PROPERTIES, VALUES],
                _ => &[AMOUNTS, PROPERTIES],
            };
            if let Some(mut lines) = look_up(tables, input) {
                skip(",? INCLUSIVE", input);
                if let Some(span) = input.first().map(|word| word.span.clone())
                    && skip("in/by their/its? absolute value/magnitude", input)
                {
                    let size = template_line("abs(@x)", &span)?;
                    lines.iter_mut().for_each(|line| *line = replaced(line, EACH_SUBJECT, &size));
                }
                is_whole(taken(start, input), input).then_some(())?;
                return if is_denied { denied(lines) } else { Some(lines) };
            }
            if skip("IS", input) {
                has_verb = true;
            } else if is_denied {
                // "Not all" and "not always" deny less than "not" does.
                return None;
            } else if skip("NOT", input) {
                is_denied = true;
            } else if skip("each/either", input) {
                has_verb = true;
            } else if !skip("COMMA/but/that/which/of~which/EVERY/SURELY/it/they", input) {
                return None;
            }
        }
    }

    /// A predicate's reading with the subject in its place, as groups that stand or fall together.
    pub fn rules(&self, lines: &[TokenLine]) -> Vec<Vec<TokenLine>> {
        let Some(first) = self.terms.first() else { return vec![lines.to_vec()] };
        let mut lines = lines.to_vec();
        // The elements of a and b are distinct within each.
        for line in lines.iter_mut().filter(|_| self.kind == SubjectKind::Elements) {
            if line[0].is("different") {
                line[0].text = "inside".into();
                *line = replaced(line, ALL_SUBJECTS, &[supplied(EACH_SUBJECT, &first[0].span)]);
            }
        }
        let all = self.terms.join(&supplied(",", &first[0].span));
        let is_each = lines.iter().flatten().any(|token| token.is(EACH_SUBJECT));
        let is_paired = self.terms.len() > 1 && lines.iter().flatten().any(|token| token.is("@o"));
        let rule = |at: usize| {
            let fill = |line: &TokenLine| {
                let line =
                    replaced(&replaced(line, EACH_SUBJECT, &self.terms[at]), ALL_SUBJECTS, &all);
                replaced(&line, "@o", self.terms.get(at + 1).map_or(&[], |next| next))
            };
            lines.iter().map(fill).collect()
        };
        (0..if is_each { self.terms.len() - usize::from(is_paired) } else { 1 }).map(rule).collect()
    }
}

/// Whether a predicate's `words` say all that they seem to, given the `rest` after them.
fn is_whole(words: TokenSlice, rest: TokenSlice) -> bool {
    let last = &words[words.len() - 1..];
    // `x <= a <= b` and "at least 2 more than a" do not bound x twice.
    let goes_on =
        comparison(&mut &rest[..]).is_ok() || is_formula(last) && begins("MORE/LESS", rest);
    // In "the a_i greater than 0 are distinct", it only picks some of them out.
    let picks =
        begins("is/are/will/must/has/have", rest) && !begins("array/list/sequence/string", last);
    !goes_on && !picks
}

/// Takes "The first line contains two distinct integers n and m" or "You are given a binary string
/// s", and gives the subject with what the words before it said.
pub fn introduced(input: &mut TokenSlice) -> Option<(Subject, Vec<Vec<TokenLine>>)> {
    let line =
        "first/second/third/next/only/single/last/each/and* line of/each/input/CASES* contains";
    (skip(line, input) || skip("you are also? given", input)).then_some(())?;
    skip("single", input);
    attempt(input, |input| amount(input).filter(|count| is_formula(count)));
    let mut said = Vec::new();
    let unnamed = Subject { terms: Vec::new(), kind: SubjectKind::Names };
    let is_name = |input: TokenSlice| input.first().is_some_and(|word| word.is_marked);
    while !is_name(input)
        && !begins("IS", input)
        && let Some(lines) = attempt(input, |input| unnamed.predicate(input, false))
    {
        said.push(lines);
    }
    let terms = names(input).filter(|_| !said.is_empty())?;
    Some((Subject { terms, ..unnamed }, said))
}
