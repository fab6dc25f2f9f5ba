//! A layout as the lines that a program reads, and what every starter needs to spell them out.

use crate::description::{
    Description, Expr, Item, NameId, Notation, Operator, Rule, SequenceId, Structure,
};

/// Words that Python or C++ keeps for itself, or that a starter uses.
const TAKEN: &str = "and as assert auto bool break case char cin class const continue cout def default \
    del delete do double elif else end enum except false finally float for from global if import in \
    input int is lambda len line lines list long main map max min new not or output pass pow print \
    raise range return short sizeof split str string struct switch sys this true try type union \
    vector void while with word words xor yield answer";

pub enum LayoutLine<'a> {
    /// Values, rows and fixed words.
    Words(Vec<&'a Item>),
    Repeat(SequenceId, &'a [Vec<Item>]),
}

pub fn lines_of(items: &[Item]) -> Vec<LayoutLine<'_>> {
    let (mut lines, mut is_open) = (Vec::new(), false);
    for item in items {
        match (item, lines.last_mut()) {
            (Item::Hidden(_), _) => continue,
            (Item::LineEnd, _) => {}
            (Item::Repeat(sequence, all), _) => lines.push(LayoutLine::Repeat(*sequence, all)),
            (_, Some(LayoutLine::Words(words))) if is_open => words.push(item),
            _ => lines.push(LayoutLine::Words(vec![item])),
        }
        is_open = !matches!(item, Item::LineEnd | Item::Repeat(..));
    }
    lines
}

/// What shows that a line opens one of a repeat's alternatives.
pub enum Telltale<'a> {
    WordAt(usize, &'a str),
    WordCount(usize),
}

/// Nothing where only the values could tell.
pub fn telltales(alternative: &[Item]) -> Vec<Telltale<'_>> {
    let Some(LayoutLine::Words(words)) = lines_of(alternative).into_iter().next() else {
        return Vec::new();
    };
    let placed = words.iter().take_while(|item| !matches!(item, Item::Row(..)));
    let fixed = placed.clone().enumerate().filter_map(|(at, item)| match item {
        Item::Fixed(word) => Some(Telltale::WordAt(at, word)),
        _ => None,
    });
    let mut all = Vec::from_iter(fixed);
    if !matches!(all.first(), Some(Telltale::WordAt(0, _))) && placed.count() == words.len() {
        all.insert(0, Telltale::WordCount(words.len()));
    }
    all
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WordKind {
    Integer,
    Real,
    Text,
}

pub fn word_kind(description: &Description, name: NameId) -> WordKind {
    match description[name].notation {
        Notation::Real { .. } => WordKind::Real,
        Notation::Plain if !description[name].is_text => WordKind::Integer,
        _ => WordKind::Text,
    }
}

/// Such a string takes the rest of its line.
pub fn has_spaces(description: &Description, name: NameId) -> bool {
    description.constraints.iter().any(|constraint| {
        matches!(&constraint.rule, Rule::Alphabet(own, letters) if *own == name && letters.contains(&' '))
    })
}

pub fn identifier(name: &str) -> String {
    let plain = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    let is_taken =
        TAKEN.split(' ').any(|word| word == plain) || plain.starts_with(char::is_numeric);
    if is_taken { format!("{plain}_") } else { plain }
}

/// The loop's variable for a repeat, which no name of the layout has.
pub fn counter(description: &Description, sequence: SequenceId) -> String {
    let letters = ["i", "j", "k", "ii", "jj", "kk", "iii", "jjj", "kkk"].into_iter();
    let mut free = letters.filter(|letter| description.name_called(letter).is_none());
    let depth = description[sequence].within.len();
    free.nth(depth).map_or(format!("turn{depth}"), String::from)
}

/// How a language writes the parts of a length.
pub struct LengthSpelling<'a> {
    pub description: &'a Description,
    pub value: &'a dyn Fn(NameId) -> String,
    pub size: fn(String) -> String,
    pub binary: fn(String, Operator, String) -> String,
}

impl LengthSpelling<'_> {
    /// `None` if it depends on a number that is not printed, and that is not among the `known`.
    pub fn of(&self, length: &Expr, known: &[NameId]) -> Option<String> {
        let inner = |part: &Expr| match part {
            Expr::Binary(..) => Some(format!("({})", self.of(part, known)?)),
            _ => self.of(part, known),
        };
        Some(match length {
            Expr::Number(number) => number.to_string(),
            Expr::Value(name) if self.description.is_hidden(*name) && !known.contains(name) => {
                return None;
            }
            Expr::Value(name) => (self.value)(*name),
            Expr::Length(name) => (self.size)((self.value)(*name)),
            Expr::Position(sequence) => format!("({} + 1)", counter(self.description, *sequence)),
            Expr::Absolute(part) => format!("abs({})", self.of(part, known)?),
            Expr::Binary(left, operator, right) => {
                (self.binary)(inner(left)?, *operator, inner(right)?)
            }
            _ => return None,
        })
    }
}

/// The operators that Python and C++ write alike.
pub fn common_binary(left: String, operator: Operator, right: String) -> String {
    let sign = match operator {
        Operator::Add => "+",
        Operator::Subtract => "-",
        Operator::Multiply => "*",
        Operator::Divide => "/",
        Operator::Remainder => "%",
        Operator::Power => return format!("pow({left}, {right})"),
        Operator::Min => return format!("min({left}, {right})"),
        Operator::Max => return format!("max({left}, {right})"),
        Operator::Gcd => return format!("gcd({left}, {right})"),
    };
    format!("{left} {sign} {right}")
}

/// Source text, a line at a time.
#[derive(Default)]
pub struct SourceText {
    pub text: String,
    pub depth: usize,
}

impl SourceText {
    pub fn line(&mut self, line: impl AsRef<str>) {
        self.text += &format!("{}{}\n", "    ".repeat(self.depth), line.as_ref());
    }
}

/// As a string in either language.
pub fn literal(word: &str) -> String {
    format!("\"{}\"", word.replace('\\', "\\\\").replace('"', "\\\""))
}

/// What one case holds, if the layout is a count and that many cases, and not just a list of pairs.
pub fn cases(description: &Description) -> Option<&[Item]> {
    let items = description.case_items()?;
    let count = description.names.first()?.text.to_lowercase();
    ["t", "tc", "tests", "cases"].contains(&&*count).then_some(items)
}

/// What to call the list of a repeat's turns.
pub fn list_name(description: &Description, sequence: SequenceId, all: &[Vec<Item>]) -> String {
    let inside = description.names.iter().filter(|name| name.within.contains(&sequence));
    let names =
        Vec::from_iter(inside.map(|name| name.text.as_str()).filter(|name| !name.contains('.')));
    let own = &description[sequence];
    let is_shared = |label: &String| own.structure != Structure::Tree && names.contains(&&**label);
    match own.label.clone() {
        Some(label) if !is_shared(&label) => identifier(&label),
        _ if own.structure == Structure::Tree => identifier(names.first().unwrap_or(&"root")),
        _ if all.len() > 1 => format!("queries{}", "_".repeat(own.within.len())),
        _ => identifier(&format!(
            "all{}_{}",
            "_".repeat(own.within.len().saturating_sub(usize::from(cases(description).is_some()))),
            names.join("_")
        )),
    }
}
