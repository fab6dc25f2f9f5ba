//! A Python program that reads a layout. A repeat becomes a list, with a tuple for each turn.

use super::lines::{self, LayoutLine, LengthSpelling, SourceText, Telltale, WordKind, literal};
use crate::description::{Description, Expr, Item, NameId, Operator, SequenceId, Structure};

const NEXT_LINE: &str = "lines.popleft()";

pub fn program(description: &Description) -> String {
    let body =
        PythonReader::read(description, |names| vec![format!("# Print the answer for {names}.")]);
    let opening = "    lines = deque(sys.stdin.read().splitlines())\n";
    match body.replace(NEXT_LINE, "").contains("lines") {
        true => script("import sys\nfrom collections import deque\n\n\n", opening, &body),
        false => script("", "", &body.replace(NEXT_LINE, "input()")),
    }
}

/// A function's arguments come as the layout's text, and its result as plain words.
pub fn checker(description: &Description, is_for_function: bool) -> String {
    let result = if is_for_function { "result" } else { "output" };
    let body = PythonReader::read(description, |names| {
        vec![
            format!(
                "# Take this {result}'s words with output.popleft(), and check them against {names}."
            ),
            "# `answer` has a right one, if any is known. Call reject(why) for a wrong one.".into(),
            "unfinished()".into(),
        ]
    });
    let head = r#""""Run as `checker INPUT OUTPUT ANSWER`. It exits 0 to accept the output, and 1 to reject it."""

import sys
from collections import deque
from pathlib import Path
from typing import NoReturn


def reject(why: str) -> NoReturn:
    sys.exit(why)


def unfinished() -> None:
    print("This checker is only a starter, and checks nothing yet.", file=sys.stderr)
    sys.exit(3)


"#;
    let opening = "    texts = [Path(name).read_text() for name in sys.argv[1:4]]
    lines = deque(texts[0].splitlines())
    output, answer = deque(texts[1].split()), deque(texts[2].split())
";
    let closing = "    if output:\n        reject(\"there is more output than expected\")\n";
    script(head, opening, &(body + closing))
}

fn script(head: &str, opening: &str, body: &str) -> String {
    format!("{head}def main() -> None:\n{opening}{body}\n\nmain()\n")
}

struct PythonReader<'a> {
    description: &'a Description,
    source: SourceText,
    /// The lengths that are not printed, but have been counted.
    counted: Vec<NameId>,
}

impl<'a> PythonReader<'a> {
    /// `task` gives the lines for where the names have been read: once, or in each case.
    fn read(description: &'a Description, task: impl Fn(String) -> Vec<String>) -> String {
        let source = SourceText { depth: 1, ..SourceText::default() };
        let mut reader = Self { description, source, counted: Vec::new() };
        let mut items = &description.items[..];
        if let (Some(case), [Item::Value(count), ..]) = (lines::cases(description), items) {
            let count = reader.name(*count);
            reader.source.line(format!("{count} = int({NEXT_LINE})"));
            reader.source.line(format!("for _ in range({count}):"));
            reader.source.depth += 1;
            items = case;
        }
        let names = reader.items(items, "0");
        task(names.join(", ")).into_iter().for_each(|line| reader.source.line(line));
        reader.source.text
    }

    fn name(&self, name: NameId) -> String {
        lines::identifier(&self.description[name].text)
    }

    fn length(&self, sequence: SequenceId) -> Option<String> {
        let spelling = LengthSpelling {
            description: self.description,
            value: &|name| self.name(name),
            size: |text| format!("len({text})"),
            binary: |left, operator, right| match operator {
                Operator::Divide => format!("{left} // {right}"),
                _ => lines::common_binary(left, operator, right),
            },
        };
        spelling.of(&self.description[sequence].length, &self.counted)
    }

    /// Gives a length that is not printed its value, if something later needs it.
    fn count(&mut self, sequence: SequenceId, list: &str) {
        let all = &self.description.sequences;
        if let Expr::Value(name) = self.description[sequence].length
            && all.iter().filter(|one| one.length.names().contains(&name)).count() > 1
        {
            self.source.line(format!("{} = len({list})", self.name(name)));
            self.counted.push(name);
        }
    }

    /// Returns what holds each item. `after` is how many lines of the input come after these.
    fn items(&mut self, items: &[Item], after: &str) -> Vec<String> {
        let (all, mut held) = (lines::lines_of(items), Vec::new());
        for (at, line) in all.iter().enumerate() {
            match line {
                LayoutLine::Words(words) => held.extend(self.words(words)),
                LayoutLine::Repeat(sequence, alternatives) => {
                    let after = self.line_count(&all[at + 1..], *sequence, after);
                    held.push(self.repeat(*sequence, alternatives, after));
                }
            }
        }
        held
    }

    /// The lines to leave for what follows the `open` repeat: a number, and how many for each turn.
    fn line_count(&self, rest: &[LayoutLine], open: SequenceId, after: &str) -> (String, usize) {
        let is_alike = |line: &&LayoutLine| {
            let length = |sequence: SequenceId| &self.description[sequence].length;
            matches!(line, LayoutLine::Repeat(other, _) if length(*other) == length(open))
        };
        let plain = rest.iter().filter(|line| match line {
            LayoutLine::Words(_) => true,
            LayoutLine::Repeat(sequence, _) => self.is_tree(*sequence),
        });
        let fixed = plain.count() + after.parse().unwrap_or(0);
        (fixed.to_string(), rest.iter().filter(is_alike).count())
    }

    fn is_tree(&self, sequence: SequenceId) -> bool {
        self.description[sequence].structure == Structure::Tree
    }

    fn words(&mut self, words: &[&Item]) -> Vec<String> {
        let description = self.description;
        let kind = |item: &Item| match item {
            Item::Value(name) | Item::Row(_, name) => lines::word_kind(description, *name),
            _ => WordKind::Text,
        };
        let convert = |item: &Item| match kind(item) {
            WordKind::Integer => "int",
            WordKind::Real => "float",
            WordKind::Text => "str",
        };
        let held = Vec::from_iter(words.iter().map(|item| match item {
            Item::Value(name) | Item::Row(_, name) => self.name(*name),
            Item::Fixed(word) if word.parse::<i64>().is_ok_and(|it| it.to_string() == *word) => {
                word.clone()
            }
            Item::Fixed(word) => literal(word),
            _ => String::new(),
        }));
        let (first, all) = (words[0], held.join(", "));
        let is_uniform =
            words.iter().all(|item| matches!(item, Item::Value(_)) && kind(item) == kind(first));
        let is_text = kind(first) == WordKind::Text;
        let is_number =
            |item: &Item| matches!(item, Item::Value(_)) && kind(item) != WordKind::Text;
        match (words, convert(first)) {
            ([Item::Value(_)], _) if is_text => self.source.line(format!("{all} = {NEXT_LINE}")),
            ([Item::Value(_)], to) => self.source.line(format!("{all} = {to}({NEXT_LINE})")),
            ([Item::Fixed(_)], _) => self.source.line(NEXT_LINE),
            ([Item::Fixed(_), value], _) if is_number(value) => {
                let word = format!("{NEXT_LINE}.split()[1]");
                self.source.line(format!("{} = {}({word})", held[1], convert(value)))
            }
            ([Item::Fixed(_), values @ ..], _)
                if values.iter().all(|one| is_number(one) && kind(one) == kind(values[0])) =>
            {
                let (names, to) = (held[1..].join(", "), convert(values[0]));
                self.source.line(format!("{names} = map({to}, {NEXT_LINE}.split()[1:])"))
            }
            ([Item::Row(..)], _) if is_text => {
                self.source.line(format!("{all} = {NEXT_LINE}.split()"))
            }
            ([Item::Row(..)], to) => {
                self.source.line(format!("{all} = list(map({to}, {NEXT_LINE}.split()))"));
            }
            (_, to) if is_uniform && !is_text => {
                self.source.line(format!("{all} = map({to}, {NEXT_LINE}.split())"));
            }
            _ => {
                self.source.line(format!("words = iter({NEXT_LINE}.split(\" \"))"));
                for (item, name) in words.iter().zip(&held) {
                    let next = match convert(item) {
                        "str" => "next(words, \"\")".into(),
                        to => format!("{to}(next(words))"),
                    };
                    self.source.line(match item {
                        Item::Value(own) if lines::has_spaces(description, *own) => {
                            format!("{name} = \" \".join(words)")
                        }
                        Item::Value(_) => format!("{name} = {next}"),
                        Item::Row(sequence, _) => match self.length(*sequence) {
                            Some(length) => format!("{name} = [{next} for _ in range({length})]"),
                            None => format!(
                                "{name} = [{}(word) for word in words if word]",
                                convert(item)
                            ),
                        },
                        _ => "next(words)".into(),
                    });
                }
            }
        }
        for (item, name) in words.iter().zip(&held) {
            if let Item::Row(sequence, _) = item
                && self.length(*sequence).is_none()
            {
                self.count(*sequence, name);
            }
        }
        held
    }

    fn repeat(
        &mut self,
        sequence: SequenceId,
        alternatives: &[Vec<Item>],
        after: (String, usize),
    ) -> String {
        let list = lines::list_name(self.description, sequence, alternatives);
        if self.is_tree(sequence) {
            let node = "None if word == \"null\" else int(word)";
            self.source.line(format!("{list} = [{node} for word in {NEXT_LINE}.split()]"));
            return list;
        }
        let length = self.length(sequence);
        self.source.line(format!("{list} = []"));
        self.source.line(match (&length, after) {
            (Some(length), _) => {
                let is_used =
                    self.description.sequences.iter().any(|one| uses(&one.length, sequence));
                let counter = lines::counter(self.description, sequence);
                format!("for {} in range({length}):", if is_used { &counter } else { "_" })
            }
            (None, (after, 0)) if after == "0" => "while lines:".into(),
            (None, (after, 0)) => format!("while len(lines) > {after}:"),
            (None, (after, alike)) => {
                format!("while len(lines) > {after} + {alike} * len({list}):")
            }
        });
        self.source.depth += 1;
        for (at, items) in alternatives.iter().enumerate() {
            let is_choice = alternatives.len() > 1;
            if is_choice {
                self.source.line(match at {
                    _ if at + 1 == alternatives.len() => "else:".into(),
                    0 => format!("if {}:", condition(items)),
                    _ => format!("elif {}:", condition(items)),
                });
            }
            self.source.depth += usize::from(is_choice);
            let turn = match &self.items(items, "0")[..] {
                [one] if !is_choice => one.clone(),
                [one] => format!("({one},)"),
                held => format!("({})", held.join(", ")),
            };
            self.source.line(format!("{list}.append({turn})"));
            self.source.depth -= usize::from(is_choice);
        }
        self.source.depth -= 1;
        if length.is_none() {
            self.count(sequence, &list);
        }
        list
    }
}

fn uses(length: &Expr, sequence: SequenceId) -> bool {
    length.parts().contains(&&Expr::Position(sequence))
}

fn condition(alternative: &[Item]) -> String {
    let test = |telltale| match telltale {
        Telltale::WordAt(at, word) => format!("lines[0].split()[{at}] == {}", literal(word)),
        Telltale::WordCount(count) => format!("len(lines[0].split()) == {count}"),
    };
    let tests = Vec::from_iter(lines::telltales(alternative).into_iter().map(test));
    if tests.is_empty() { "True".into() } else { tests.join(" and ") }
}
