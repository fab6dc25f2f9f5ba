//! Reads each line by the grammar, or else rewrites it by the stock sentences until the grammar can.
//!
//! A line is understood only if every one of its words is accounted for.

use std::collections::HashSet;

use super::claims::statements;
use super::holes::{Capture, captures};
use super::phrases::ends;
use super::sentences::{ADVICE, SENTENCES};
use super::syntax::{Fault, Result, Span, Statement};
use super::terms::Tokens;
use super::tokens::{Dialect, Kind, Token, check_size, span_of, tokens};

/// Tokens looked at in all, and rewritings inside one another. Real lists need far fewer.
const MOST_EFFORT: usize = 10_000_000;
const MOST_DEPTH: usize = 24;
const MOST_JOINS: usize = 16;
const MOST_STATEMENTS: usize = 1000;

pub fn statements_of(text: &str) -> Result<Vec<Statement>> {
    let mut rewriter = Rewriter { effort: 0, depth: 0, line: 0..0, unreadable: HashSet::new() };
    let tokens = tokens(text, Dialect::Constraints)?;
    let mut lines = tokens.split_inclusive(|token| token.kind == Kind::LineEnd);
    let mut all = Vec::new();
    while let Some(line) = lines.next() {
        let words = without_end(line);
        let read = rewriter.read_line(words);
        let is_too_much = rewriter.effort > MOST_EFFORT;
        let read = read.or_else(|| rewriter.read_on(line, &mut lines));
        all.extend(read.ok_or_else(|| not_understood(words, is_too_much))?);
        if all.len() > MOST_STATEMENTS {
            return Err(not_understood(words, true));
        }
    }
    Ok(all)
}

fn without_end(line: Tokens<'_>) -> Tokens<'_> {
    line.split_last().filter(|(last, _)| last.kind == Kind::LineEnd).map_or(line, |split| split.1)
}

fn not_understood(line: Tokens, is_too_much: bool) -> Fault {
    if is_too_much {
        let help = "write fewer and shorter lines, as chains such as `1 <= n <= 100`".to_owned();
        return Fault {
            cause: "the constraints are too involved to read".into(),
            help,
            span: span_of(line),
        };
    }
    let mut rest = line;
    let rest = if statements(&mut rest).is_ok() && !rest.is_empty() { rest } else { line };
    let has = |words: &str| {
        words.split(' ').any(|word| line.iter().any(|token| token.text.eq_ignore_ascii_case(word)))
    };
    let help = ADVICE.iter().find(|advice| has(advice.0)).map_or(
        "write it as in `1 <= a[i] <= n`, `s in [a-z]` or `distinct(a)`, or check it with --validator",
        |advice| advice.1,
    );
    Fault {
        cause: "this constraint is not understood".into(),
        help: help.into(),
        span: span_of(rest),
    }
}

struct Rewriter {
    effort: usize,
    depth: usize,
    line: Span,
    /// What has no reading, or is being read now. Many rewritings lead to the same words.
    unreadable: HashSet<Vec<Token>>,
}

type Captures = Vec<(char, Capture)>;

impl Rewriter {
    /// A final stop is dressing, unless the line needs it, as "consists of # and ." does.
    fn read_line(&mut self, line: Tokens) -> Option<Vec<Statement>> {
        self.line = span_of(line);
        let undressed = line.split_last().filter(|(last, _)| last.is(".") || last.is(","));
        undressed.and_then(|split| self.read(split.1)).or_else(|| self.read(line))
    }

    /// Joins a line that has no reading to those after it, until it has one. A copy breaks lines at
    /// each formula, and `(1 ≤ n ≤ 9; 0 ≤ k ≤ n)` has a `;` inside.
    fn read_on<'t>(
        &mut self,
        first: Tokens<'t>,
        following: impl Iterator<Item = Tokens<'t>>,
    ) -> Option<Vec<Statement>> {
        let mut joined = first.to_vec();
        for line in following.take(MOST_JOINS) {
            let end = joined.pop()?;
            if end.text == ";" {
                let parts = [(Kind::Symbol, ","), (Kind::Word, "and")];
                joined.extend(parts.map(|(kind, text)| Token::new(kind, text, end.span.clone())));
            }
            let start = joined.len();
            joined.extend_from_slice(line);
            joined[start].is_glued = false;
            check_size(&joined).ok()?;
            if let Some(read) = self.read_line(without_end(&joined)) {
                return Some(read);
            }
        }
        None
    }

    fn read(&mut self, line: Tokens) -> Option<Vec<Statement>> {
        let mut rest = line;
        if line.is_empty() {
            return Some(Vec::new());
        }
        if let Ok(read) = statements(&mut rest)
            && rest.is_empty()
        {
            return Some(read);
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
        line: Tokens,
        taken: &mut Captures,
        reading: &str,
    ) -> Option<Vec<Statement>> {
        self.effort += 8;
        if self.effort > MOST_EFFORT {
            return None;
        }
        if pattern.is_empty() {
            return line.is_empty().then(|| self.rewritten(reading, taken))?;
        }
        let (element, pattern) = pattern.split_once(' ').unwrap_or((pattern, ""));
        let Some(hole) = element.strip_prefix('@').and_then(|name| name.chars().next()) else {
            return ends(element, line)
                .into_iter()
                .find_map(|end| self.follow(pattern, &line[end..], taken, reading));
        };
        self.effort += line.len() * if "stp".contains(hole) { line.len() / 4 + 1 } else { 4 };
        captures(hole, line, pattern.is_empty()).into_iter().find_map(|(capture, length)| {
            if taken.iter().any(|(earlier, before)| *earlier == hole && !is_same(before, &capture))
            {
                return None;
            }
            taken.push((hole, capture));
            let read = self.follow(pattern, &line[length..], taken, reading);
            taken.pop();
            read
        })
    }

    fn rewritten(&mut self, reading: &str, taken: &Captures) -> Option<Vec<Statement>> {
        self.effort += 40 * reading.len();
        let template = tokens(reading, Dialect::Constraints).ok()?;
        let subjects = taken.iter().find_map(|(_, capture)| {
            if let Capture::Each(each) = capture { Some(each.len()) } else { None }
        });
        let mut all = Vec::new();
        for subject in 0..subjects.unwrap_or(1) {
            for line in template.split(|token| token.kind == Kind::LineEnd) {
                let line = self.filled(line, taken, subject);
                all.extend(self.read(&line)?);
            }
        }
        for statement in &mut all {
            statement.span = self.line.clone();
            for (_, capture) in taken {
                match capture {
                    Capture::Ranges(ranges) => statement.given.extend(ranges.iter().cloned()),
                    Capture::Alternatives(words) => statement.alternatives.clone_from(words),
                    _ => {}
                }
            }
        }
        Some(all)
    }

    fn filled(&self, mut template: Tokens, taken: &Captures, subject: usize) -> Vec<Token> {
        let mut line = Vec::new();
        while let Some((token, rest)) = template.split_first() {
            template = rest;
            if !token.is("@") {
                line.push(Token { span: self.line.clone(), is_stock: true, ..token.clone() });
                continue;
            }
            let start = line.len();
            match taken.iter().find(|(hole, _)| rest[0].text.starts_with(*hole)) {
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

/// A hole that comes twice in a pattern must take the same words both times.
fn is_same(one: &Capture, other: &Capture) -> bool {
    match (one, other) {
        (Capture::Tokens(one), Capture::Tokens(other)) => {
            one.iter().map(|token| &token.text).eq(other.iter().map(|token| &token.text))
        }
        _ => true,
    }
}
