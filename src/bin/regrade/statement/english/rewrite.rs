//! Reads each line by the grammar, or else rewrites it by the stock sentences until the grammar can.
//!
//! A line is understood only if every one of its words is accounted for.

use std::collections::HashSet;

use super::phrases::ends;
use super::placeholders::{Capture, captures, up_to_english};
use super::sentences::{ADVICE, SENTENCES};
use crate::description::Comparison;
use crate::description::grammar::*;
use crate::statement::pasted::{TextRole, plain_formulas, plain_runs, tokens};

/// Tokens looked at in all, and rewritings inside one another. Real lists need far fewer.
const MOST_EFFORT: usize = 10_000_000;
const MOST_DEPTH: usize = 24;
const MOST_JOINS: usize = 16;
const MOST_CLAUSES: usize = 1000;

#[rustfmt::skip]
const FORMULAS: &[&str] = &[
    "sum", "total", "overall", "count", "occurrences", "len", "width", "set",
    "frac", "choose", "floor", "ceil", "pow",
];

pub fn read_lines(tokens: TokenSlice) -> TextResult<Vec<Clause>> {
    let mut rewriter = Rewriter { effort: 0, depth: 0, line: 0..0, unreadable: HashSet::new() };
    let mut lines = tokens.split_inclusive(|token| token.kind == TokenKind::LineEnd);
    let mut all = Vec::new();
    while let Some(line) = lines.next() {
        let words = without_end(line);
        let read = rewriter.read_line(words);
        let is_too_much = rewriter.effort > MOST_EFFORT;
        let read = read.or_else(|| rewriter.read_on(line, &mut lines));
        let Some(read) = read else { return not_understood(words, is_too_much) };
        all.extend(read);
        if all.len() > MOST_CLAUSES {
            return not_understood(words, true);
        }
    }
    Ok(all)
}

fn without_end(line: TokenSlice<'_>) -> TokenSlice<'_> {
    line.split(|token| token.kind == TokenKind::LineEnd).next().unwrap_or(line)
}

fn not_understood<T>(line: TokenSlice, is_too_much: bool) -> TextResult<T> {
    if is_too_much {
        let help = "write fewer and shorter lines, as chains such as `1 <= n <= 100`";
        return refuse(&span_of(line), "the constraints are too involved to read", help);
    }
    let line = &plain_formulas(line, TextRole::Constraints)[..];
    let mut rest = line;
    let rest =
        if up_to_english(clauses, &mut rest).is_some() && !rest.is_empty() { rest } else { line };
    let has = |words: &str| {
        words.split(' ').any(|word| line.iter().any(|token| token.text.eq_ignore_ascii_case(word)))
    };
    let help = ADVICE.iter().find(|advice| has(advice.0)).map_or(HOW_TO_WRITE, |advice| advice.1);
    refuse(&span_of(rest), "this constraint is not understood", help)
}

struct Rewriter {
    effort: usize,
    depth: usize,
    line: TextSpan,
    /// What has no reading, or is being read now. Many rewritings lead to the same words.
    unreadable: HashSet<Vec<Token>>,
}

type Captures = Vec<(char, Capture)>;

impl Rewriter {
    /// A final stop is dressing, unless the line needs it, as "consists of # and ." does.
    fn read_line(&mut self, line: TokenSlice) -> Option<Vec<Clause>> {
        self.line = span_of(line);
        let line = &plain_formulas(line, TextRole::Constraints);
        let undressed = line.split_last().filter(|(last, _)| last.is(".") || last.is(","));
        undressed.and_then(|split| self.read(split.1)).or_else(|| self.read(line))
    }

    /// Joins a line that has no reading to those after it, until it has one. A copy breaks lines at
    /// each formula, and `(1 ≤ n ≤ 9; 0 ≤ k ≤ n)` has a `;` inside.
    fn read_on<'t>(
        &mut self,
        first: TokenSlice<'t>,
        following: impl Iterator<Item = TokenSlice<'t>>,
    ) -> Option<Vec<Clause>> {
        let mut joined = first.to_vec();
        for line in following.take(MOST_JOINS) {
            let end = joined.pop()?;
            joined.extend((end.text == ";").then_some(Token { kind: TokenKind::Symbol, ..end }));
            let start = joined.len();
            joined.extend_from_slice(line);
            joined[start].is_glued = false;
            check_lines(&joined).ok()?;
            if let Some(read) = self.read_line(without_end(&joined)) {
                return Some(read);
            }
        }
        None
    }

    fn read(&mut self, line: TokenSlice) -> Option<Vec<Clause>> {
        let mut rest = line;
        if line.is_empty() {
            return Some(Vec::new());
        }
        // A formula that stands alone looks like a property.
        let is_formula =
            |clause: &Clause| FORMULAS.iter().any(|name| clause.arguments_of(name).is_some());
        if let Some(read) = up_to_english(clauses, &mut rest)
            && rest.is_empty()
            && !read.iter().any(is_formula)
        {
            return Some(read.into_iter().map(with_letter_range).collect());
        }
        if self.depth == MOST_DEPTH || !self.unreadable.insert(line.to_vec()) {
            return None;
        }
        self.depth += 1;
        let read = SENTENCES
            .iter()
            .find_map(|(pattern, reading)| self.follow(pattern, line, &mut Vec::new(), reading));
        self.depth -= 1;
        if read.is_some() {
            self.unreadable.remove(line);
        }
        read
    }

    /// Matches what is left of a pattern, and then reads what it is rewritten to.
    fn follow(
        &mut self,
        pattern: &str,
        line: TokenSlice,
        taken: &mut Captures,
        reading: &str,
    ) -> Option<Vec<Clause>> {
        self.effort += 8;
        if self.effort > MOST_EFFORT {
            return None;
        }
        if pattern.is_empty() {
            return line.is_empty().then(|| self.rewritten(reading, taken))?;
        }
        let (element, pattern) = pattern.split_once(' ').unwrap_or((pattern, ""));
        let Some(placeholder) = element.strip_prefix('@').and_then(|name| name.chars().next())
        else {
            return ends(element, line)
                .into_iter()
                .find_map(|end| self.follow(pattern, &line[end..], taken, reading));
        };
        self.effort +=
            line.len() * if "stp".contains(placeholder) { line.len() / 4 + 1 } else { 4 };
        captures(placeholder, line, pattern.is_empty()).into_iter().find_map(|(capture, length)| {
            let mut earlier = taken.iter().filter(|earlier| earlier.0 == placeholder);
            earlier.all(|earlier| is_same(&earlier.1, &capture)).then_some(())?;
            taken.push((placeholder, capture));
            let read = self.follow(pattern, &line[length..], taken, reading);
            taken.pop();
            read
        })
    }

    fn rewritten(&mut self, reading: &str, taken: &Captures) -> Option<Vec<Clause>> {
        self.effort += 40 * reading.len();
        let template = tokens(reading, TextRole::Constraints).ok()?;
        let subjects = taken.iter().find_map(|(_, capture)| {
            if let Capture::Each(each) = capture { Some(each.len()) } else { None }
        });
        let mut all = Vec::new();
        for subject in 0..subjects.unwrap_or(1) {
            for line in template.split(|token| token.kind == TokenKind::LineEnd) {
                let line = plain_runs(self.filled(line, taken, subject));
                all.extend(self.read(&line)?);
            }
        }
        all.iter_mut().for_each(|clause| clause.span = self.line.clone());
        for capture in taken {
            if let (_, Capture::Ranges(ranges)) = capture {
                all.iter_mut().for_each(|clause| clause.ranges.extend(ranges.clone()));
            } else if let (('k', Capture::Tokens(kinds)), false) = (capture, reading.contains("@k"))
            {
                let kinds = Term::call("kinds", terms(&mut &kinds[..]).ok()?, &self.line);
                all.extend(Vec::from_iter(all.iter().flat_map(|clause| only_in(&kinds, clause))));
            }
        }
        Some(all)
    }

    fn filled(&self, mut template: TokenSlice, taken: &Captures, subject: usize) -> Vec<Token> {
        let mut line = Vec::new();
        while let Some((token, rest)) = template.split_first() {
            template = rest;
            if !token.is("@") {
                line.push(Token { span: self.line.clone(), is_supplied: true, ..token.clone() });
                continue;
            }
            let start = line.len();
            match taken.iter().find(|(placeholder, _)| rest[0].text.starts_with(*placeholder)) {
                Some((_, Capture::Each(subjects))) => line.extend_from_slice(&subjects[subject]),
                Some((_, Capture::Tokens(tokens))) => line.extend_from_slice(tokens),
                _ => {}
            }
            line.get_mut(start).into_iter().for_each(|first| first.is_glued = false);
            template = &rest[1..];
        }
        line
    }
}

/// For each rule of `clause`, a check that it binds only these kinds of query.
fn only_in(kinds: &Term, clause: &Clause) -> Vec<Clause> {
    let check = |terms: &[&Term]| {
        Clause::property("only_in", [&[kinds], terms].concat().into_iter().cloned(), &clause.span)
    };
    let pairs = clause.pairs().take(MOST_CLAUSES);
    match &clause.form {
        ClauseForm::Property(name, _) if matches!(&**name, "known" | "string") => Vec::new(),
        ClauseForm::Property(_, all) => vec![check(&Vec::from_iter(all))],
        ClauseForm::Alphabet(all, _) | ClauseForm::OneOf(all, _) => {
            all.iter().map(|one| check(&[one])).collect()
        }
        ClauseForm::Either { .. } => vec![check(&clause.terms())],
        ClauseForm::Chains(_) => pairs.map(|pair| check(&[pair.0, pair.2])).collect(),
    }
}

/// `'a' <= s[i] <= 'f'` is an alphabet.
fn with_letter_range(clause: Clause) -> Clause {
    let letter = |side: &[Term]| side[0].as_quoted()?.parse().ok().filter(char::is_ascii);
    if let [Chain { sides, comparisons }] = clause.chains()
        && comparisons == &[Comparison::AtMost; 2]
        && let Some((first, last)) = letter(&sides[0]).zip(letter(&sides[2]))
        && first <= last
    {
        return clause.with_form(ClauseForm::Alphabet(sides[1].clone(), (first..=last).collect()));
    }
    clause
}

/// A placeholder that comes twice in a pattern must take the same words both times.
fn is_same(one: &Capture, other: &Capture) -> bool {
    match (one, other) {
        (Capture::Tokens(one), Capture::Tokens(other)) => {
            one.iter().map(|token| &token.text).eq(other.iter().map(|token| &token.text))
        }
        _ => true,
    }
}
