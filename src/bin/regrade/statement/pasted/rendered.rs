//! Formulas as a browser copies them from a page that KaTeX has set.
//!
//! Whatever is raised or lowered comes on a line of its own, after a line that ends in a space. A
//! line with only a zero-width space follows if anything is lowered. Some browsers also put an echo
//! before each formula: its symbols, one to a line.

use super::spellings::upright;
use crate::description::grammar::TextSpan;

const LONGEST_ECHO: usize = 100;

/// The line ends that are parts of formulas, in order, each with its plain spelling.
pub fn line_ends_in_formulas(text: &str) -> Vec<(TextSpan, &'static str)> {
    let mut next = 0;
    let lines = Vec::from_iter(text.split('\n').map(|line| {
        next += line.len() + 1;
        CopiedLine { start: next - line.len() - 1, text: line.trim_end_matches('\r') }
    }));
    let (mut found, mut at) = (Vec::new(), 0);
    while at < lines.len() {
        if let Some(base) = lines[..at].last().filter(|line| line.text.ends_with(' '))
            && let Some((marks, length)) = scripts(base, &lines[at..])
        {
            let ends = lines[at - 1..].iter().map(CopiedLine::end);
            let resumed = lines.get(at + length).map_or(text.len(), |line| line.start);
            let starts = lines[at..at + marks.len() - 1].iter().map(|line| line.start);
            let gaps = ends.zip(starts.chain([resumed])).map(|(end, start)| end..start);
            found.extend(gaps.zip(marks.iter().copied()));
            at += length;
        } else if let Some(length) = echo(text, &lines[at..]) {
            found.push((lines[at].start..lines[at + length].start, ""));
            at += length;
        }
        at += 1;
    }
    found
}

struct CopiedLine<'a> {
    start: usize,
    text: &'a str,
}

impl CopiedLine<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn is_script(&self) -> bool {
        let is_plain = |c: char| c.is_alphanumeric() || "=,+-−×()".contains(c);
        !self.text.is_empty() && self.text.chars().all(is_plain)
    }
}

/// What comes before, between and after the scripts that `lines` begins with, and how many lines they take.
fn scripts(base: &CopiedLine, lines: &[CopiedLine]) -> Option<(&'static [&'static str], usize)> {
    let count = lines.iter().take(2).take_while(|line| line.is_script()).count();
    let line = |at: usize| lines.get(at).map_or("", |line| line.text);
    let after = line(count);
    // Editors drop the zero-width space.
    let is_lowered =
        matches!(after, "\u{200b}" | "\t") || after.is_empty() && line(count + 1).starts_with(' ');
    let takes_scripts = base.text.trim_end().ends_with(|c: char| c.is_alphanumeric() || c == '∑');
    let is_raised = || !line(0).contains('=') && (after.starts_with(' ') || after.is_empty());
    match (count, is_lowered, takes_scripts) {
        (1, true, true) => Some((&["_ {", "}"], 2)),
        (1, false, true) if is_raised() => Some((&["^ {", "}"], 1)),
        (2, true, true) => Some((&["_ {", "} ^ {", "}"], 3)),
        (2, true, false) => Some((&["under {", "} {", "}"], 3)),
        _ => None,
    }
}

/// How many of the lines only spell out the formula after them, though perhaps in another order.
fn echo(text: &str, lines: &[CopiedLine]) -> Option<usize> {
    let is_symbol = |line: &&CopiedLine| {
        let is_word = !line.text.is_empty() && line.text.chars().all(char::is_alphanumeric);
        is_word || line.text.chars().count() == 1
    };
    let most = lines[..lines.len() - 1].iter().take(LONGEST_ECHO).take_while(is_symbol).count();
    let sorted = |text: &str, most: usize| {
        let is_seen = |c: &char| !c.is_whitespace() && !"\u{200b}\u{2061}\u{e020}".contains(*c);
        let plain = |c| if c == '≠' { '=' } else { upright(c) };
        let mut symbols = Vec::from_iter(text.chars().filter(is_seen).map(plain).take(most));
        symbols.sort_unstable();
        symbols
    };
    (1..=most).rev().find(|&length| {
        let spelled = sorted(&text[lines[0].start..lines[length].start], usize::MAX);
        spelled == sorted(&text[lines[length].start..], spelled.len())
    })
}
