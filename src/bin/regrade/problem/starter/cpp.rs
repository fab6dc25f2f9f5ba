//! A C++ program that reads a layout. A name inside a repeat becomes a vector, with a value for each turn.

use super::lines::{self, LayoutLine, LengthSpelling, SourceText, Telltale, WordKind, literal};
use crate::description::{Description, Expr, Item, NameId, Operator, Rule, SequenceId};

const HEAD: &str = "#include <algorithm>
#include <cmath>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>
using namespace std;

";

/// For a layout whose line ends matter.
const LINES: &str = "istringstream line;
vector<string> words;

bool next_line() {
    string text;
    bool is_read = bool(getline(cin, text));
    line = istringstream(text);
    words.assign(istream_iterator<string>(line), {});
    line = istringstream(text);
    return is_read;
}

";

const WIDE: &str = "istream& operator>>(istream& in, __int128& number) {
    string text;
    in >> text;
    number = 0;
    for (char c : text)
        if (c != '-') number = 10 * number + (text[0] == '-' ? '0' - c : c - '0');
    return in;
}

";

pub fn program(description: &Description) -> String {
    let is_wide =
        description.constraints.iter().any(|one| one.rule.parts().into_iter().any(is_wide));
    let mut reader = CppReader {
        description,
        source: SourceText { depth: 1, ..SourceText::default() },
        counted: Vec::new(),
        is_by_lines: needs_lines(description),
        integer: if is_wide { "__int128" } else { "long long" },
        outer: 0,
        is_line_read: false,
    };
    let (mut items, cases) = (&description.items[..], lines::cases(description));
    if let (Some(case), [count @ Item::Value(name), ..]) = (cases, items) {
        reader.declare(&items[..1]);
        reader.words(&[count]);
        reader.source.line(format!("while ({}--) {{", reader.place(*name)));
        (reader.source.depth, reader.outer, items) = (2, 1, case);
    }
    let names = reader.declare(items);
    reader.items(items);
    reader.source.line(format!("// Print the answer for {}.", names.join(", ")));
    let closing = if cases.is_some() { "    }\n}\n" } else { "}\n" };
    let helpers = [(LINES, reader.is_by_lines), (WIDE, is_wide)];
    let helpers = String::from_iter(helpers.iter().filter(|one| one.1).map(|one| one.0));
    format!("{HEAD}{helpers}int main() {{\n{}{closing}", reader.source.text)
}

fn is_wide(expr: &Expr) -> bool {
    matches!(expr, Expr::Number(number) if i64::try_from(*number).is_err())
}

/// `cin >>` cannot see a line end, an empty string or a space.
fn needs_lines(description: &Description) -> bool {
    let may_be_empty = |rule: &Rule| {
        let parts = rule.parts();
        parts.contains(&&Expr::Number(0)) && parts.iter().any(|one| matches!(one, Expr::Length(_)))
    };
    description.constraints.iter().any(|constraint| may_be_empty(&constraint.rule))
        || description.name_ids().any(|name| lines::has_spaces(description, name))
        || description.all_items().iter().any(|item| match item {
            Item::Repeat(_, alternatives) => alternatives.len() > 1,
            _ => matches!(item, Item::Hidden(_)),
        })
}

struct CppReader<'a> {
    description: &'a Description,
    source: SourceText,
    /// The lengths that are not printed, but have been counted.
    counted: Vec<NameId>,
    is_by_lines: bool,
    integer: &'static str,
    /// 1 inside the cases, whose values are not kept.
    outer: usize,
    /// The next line has been read already, to see what it is.
    is_line_read: bool,
}

impl CppReader<'_> {
    /// The repeats around a name for which it has an index.
    fn repeats_around(&self, name: NameId) -> &[SequenceId] {
        let within = &self.description[name].within;
        let end = within.len() - usize::from(self.description.is_row(name));
        &within[self.outer.min(end)..end]
    }

    fn indexed(&self, name: &str, repeats: &[SequenceId]) -> String {
        let index =
            |repeat: &SequenceId| format!("[{}]", lines::counter(self.description, *repeat));
        lines::identifier(name) + &String::from_iter(repeats.iter().map(index))
    }

    /// The name's value, or its row, in the current turn.
    fn place(&self, name: NameId) -> String {
        self.indexed(&self.description[name].text, self.repeats_around(name))
    }

    fn plain_type(&self, name: NameId) -> &'static str {
        match lines::word_kind(self.description, name) {
            WordKind::Integer => self.integer,
            WordKind::Real => "double",
            WordKind::Text => "string",
        }
    }

    /// Each variable that the items fill, with its plain type and the rows and repeats around it.
    fn variables(&self, items: &[Item], all: &mut Vec<(String, &'static str, usize)>) {
        for item in items {
            let variable = match item {
                Item::Value(name) | Item::Row(_, name) | Item::Hidden(name) => {
                    let own = &self.description[*name];
                    (lines::identifier(&own.text), self.plain_type(*name), own.within.len())
                }
                Item::Repeat(sequence, alternatives) => {
                    let depth = self.description[*sequence].within.len() + 1;
                    all.extend(
                        (alternatives.len() > 1).then(|| (kind_name(*sequence), "string", depth)),
                    );
                    alternatives.iter().for_each(|items| self.variables(items, all));
                    continue;
                }
                _ => continue,
            };
            all.extend((!all.contains(&variable)).then_some(variable));
        }
    }

    fn declare(&mut self, items: &[Item]) -> Vec<String> {
        let mut all = Vec::new();
        self.variables(items, &mut all);
        for alike in all.chunk_by(|one, other| (one.1, one.2) == (other.1, other.2)) {
            let depth = alike[0].2.saturating_sub(self.outer);
            let kind = format!("{}{}{}", "vector<".repeat(depth), alike[0].1, ">".repeat(depth));
            let names = Vec::from_iter(alike.iter().map(|one| one.0.as_str()));
            self.source.line(format!("{kind} {};", names.join(", ")));
        }
        let hidden = self.description.name_ids().filter(|&name| self.description.is_hidden(name));
        let hidden =
            Vec::from_iter(hidden.map(|name| self.indexed(&self.description[name].text, &[])));
        all.into_iter().map(|variable| variable.0).filter(|name| !hidden.contains(name)).collect()
    }

    fn length(&self, sequence: SequenceId) -> Option<String> {
        let spelling = LengthSpelling {
            description: self.description,
            value: &|name| self.place(name),
            size: |text| format!("(long long){text}.size()"),
            binary: |left, operator, right| match operator {
                Operator::Power => format!("llround(pow({left}, {right}))"),
                Operator::Min => format!("min<long long>({left}, {right})"),
                Operator::Max => format!("max<long long>({left}, {right})"),
                _ => lines::common_binary(left, operator, right),
            },
        };
        spelling.of(&self.description[sequence].length, &self.counted)
    }

    /// Gives a length that is not printed its value.
    fn count(&mut self, sequence: SequenceId, list: &str) {
        if let Expr::Value(name) = self.description[sequence].length {
            self.source.line(format!("{} = {list}.size();", self.place(name)));
            self.counted.push(name);
        }
    }

    fn items(&mut self, items: &[Item]) {
        for line in lines::lines_of(items) {
            match line {
                LayoutLine::Words(words) => self.words(&words),
                LayoutLine::Repeat(sequence, alternatives) => self.repeat(sequence, alternatives),
            }
        }
    }

    fn words(&mut self, words: &[&Item]) {
        let stream = if self.is_by_lines { "line" } else { "cin" };
        if self.is_by_lines && !std::mem::take(&mut self.is_line_read) {
            self.source.line("next_line();");
        }
        let description = self.description;
        let is_word = |item: &Item| matches!(item, Item::Value(name) if !lines::has_spaces(description, *name));
        for (at, run) in words.chunk_by(|one, other| is_word(one) && is_word(other)).enumerate() {
            match run[0] {
                Item::Value(name) if !is_word(run[0]) => {
                    let from = if at == 0 { "line" } else { "line.ignore()" };
                    self.source.line(format!("getline({from}, {});", self.place(*name)));
                }
                Item::Value(_) => {
                    let names = run.iter().filter_map(|item| match item {
                        Item::Value(name) => Some(format!(" >> {}", self.place(*name))),
                        _ => None,
                    });
                    self.source.line(format!("{stream}{};", String::from_iter(names)));
                }
                Item::Row(sequence, name) => self.row(stream, *sequence, *name),
                Item::Fixed(word) => {
                    self.source.line(format!("({stream} >> ws).ignore({});", word.len()))
                }
                _ => {}
            }
        }
    }

    fn row(&mut self, stream: &str, sequence: SequenceId, name: NameId) {
        let (row, kind) = (self.place(name), self.plain_type(name));
        let Some(length) = self.length(sequence) else {
            self.source.line(format!("for ({kind} word; line >> word;) {row}.push_back(word);"));
            return self.count(sequence, &row);
        };
        self.source.line(format!("{row}.resize({length});"));
        self.source.line(format!("for (auto& word : {row}) {stream} >> word;"));
    }

    fn repeat(&mut self, sequence: SequenceId, alternatives: &[Vec<Item>]) {
        let (counter, length) = (lines::counter(self.description, sequence), self.length(sequence));
        let around = &self.description[sequence].within[self.outer..];
        let mut inside = Vec::new();
        self.variables(&[Item::Repeat(sequence, alternatives.to_vec())], &mut inside);
        let lists = Vec::from_iter(inside.iter().map(|one| self.indexed(&one.0, around)));
        let resize = |length: &str| {
            Vec::from_iter(lists.iter().map(|list| format!("{list}.resize({length});"))).join(" ")
        };
        if let Some(length) = &length {
            self.source.line(resize(length));
        }
        let goes_on =
            length.as_ref().map_or("next_line()".into(), |length| format!("{counter} < {length}"));
        self.source.line(format!("for (int {counter} = 0; {goes_on}; {counter}++) {{"));
        self.source.depth += 1;
        if length.is_none() {
            self.source.line(resize(&format!("{counter} + 1")));
            self.is_line_read = true;
        }
        match alternatives {
            [only] => self.items(only),
            _ => self.choice(sequence, alternatives),
        }
        self.source.depth -= 1;
        self.source.line("}");
        if let Some(list) = lists.first().filter(|_| length.is_none()) {
            self.count(sequence, list);
        }
    }

    fn choice(&mut self, sequence: SequenceId, alternatives: &[Vec<Item>]) {
        if !self.is_line_read {
            self.source.line("next_line();");
        }
        let around = self.description.inside(sequence);
        let kind = self.indexed(&kind_name(sequence), &around[self.outer..]);
        for (at, items) in alternatives.iter().enumerate() {
            self.source.line(match at {
                _ if at + 1 == alternatives.len() => "} else {".into(),
                0 => format!("if ({}) {{", condition(items)),
                _ => format!("}} else if ({}) {{", condition(items)),
            });
            (self.source.depth, self.is_line_read) = (self.source.depth + 1, true);
            let word =
                if let [Item::Fixed(word), ..] = &items[..] { word } else { &(at + 1).to_string() };
            self.source.line(format!("{kind} = {};", literal(word)));
            self.items(items);
            self.source.depth -= 1;
        }
        self.source.line("}");
    }
}

/// The variable that says which alternative each turn is: its first word, or else its number.
fn kind_name(sequence: SequenceId) -> String {
    format!("kind{}", sequence.0)
}

fn condition(alternative: &[Item]) -> String {
    let test = |telltale| match telltale {
        Telltale::WordAt(at, word) => format!("words[{at}] == {}", literal(word)),
        Telltale::WordCount(count) => format!("words.size() == {count}"),
    };
    let tests = Vec::from_iter(lines::telltales(alternative).into_iter().map(test));
    if tests.is_empty() { "true".into() } else { tests.join(" && ") }
}
