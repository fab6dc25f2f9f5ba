//! Writes a description back as strict text, which parses to the same items and rules.
//!
//! The text leaves nothing to be guessed, so it also means the same to `statement::parse`.

use super::grammar::{COMPARISONS, ORDERS, length_name};
use super::resolve::{INDEX_LETTERS, first_value};
use super::types::{
    Comparison, Constraint, Description, Expr, Item, NameId, Operator, Rule, SequenceId,
};

/// How tightly a formula holds together. An operand that is too loose gets brackets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Sum,
    Product,
    Power,
    Atom,
}

/// The power that `number` spells without its `^`, if bounds are often that power and seldom that
/// number. A reader could not trust such a number, so it is written [`as_sum`].
pub fn lost_power(number: i128) -> Option<String> {
    let base = match number {
        102..=109 | 1010..=1018 | 10_100 | 101_000 | 1_010_000 | 10_100_000 => "10",
        215..=218 | 220 | 230..=232 | 253 | 260..=264 => "2",
        _ => return None,
    };
    Some(format!("{base}^{}", &number.to_string()[base.len()..]))
}

/// `100+5` for 105.
pub fn as_sum(number: i128) -> String {
    let rest = number % 10_i128.pow(number.ilog10());
    format!("{}+{rest}", number - rest)
}

impl Description {
    /// On one line. A length that is not printed stands in round brackets: `(n) a[n]; b[n]`.
    pub fn strict_layout(&self) -> String {
        self.strict_items(&self.items, &[])
    }

    /// One constraint to a line, with no line end after the last. A `; ` may replace each line end.
    pub fn strict_constraints(&self) -> String {
        let (mut lines, mut is_numbered) = (Vec::new(), vec![false; self.names.len()]);
        let compares = |each: &Constraint| matches!(each.rule, Rule::Compare(..));
        for line in self.constraints.chunk_by(|a, b| a.span == b.span && compares(a) && compares(b))
        {
            let rules = Vec::from_iter(line.iter().map(|constraint| &constraint.rule));
            lines.extend(StrictWriter::new(self, &rules).lines(&rules));
            for rule in rules.into_iter().filter(|rule| rule.parts().into_iter().any(is_positional))
            {
                let is_plain =
                    matches!(rule, Rule::Compare(_, Comparison::AtMost, Expr::Position(_)));
                let uses_index = rule.parts().iter().any(|part| matches!(part, Expr::Position(_)));
                // Readers take an array to count from 0, and the parents in `p[i] < i` from 2.
                for name in self.rows_in(rule) {
                    let is_short = matches!(self.length_around(name), Some(Expr::Binary(..)));
                    is_numbered[name.0] |=
                        self.has_hidden_length(name) || is_short && uses_index && !is_plain;
                }
            }
        }
        for (at, name) in self.names.iter().enumerate() {
            let has_letters = |each: &Constraint| matches!(each.rule, Rule::Alphabet(own, _) | Rule::WordIn(own, _) if own.0 == at);
            let is_unsaid = name.is_text && !self.constraints.iter().any(has_letters);
            lines.extend(is_unsaid.then(|| format!("string({})", name.text)));
            lines.extend(is_numbered[at].then(|| format!("indexed({}, 1)", name.text)));
        }
        lines.join("\n")
    }

    fn strict_items(&self, items: &[Item], labels: &[&str]) -> String {
        let (mut words, mut hidden) = (Vec::new(), None);
        for item in items {
            let mut length = |own: &str, sequence: SequenceId| match self[sequence].length {
                Expr::Value(name) if self[name].text == length_name(own, labels) => {
                    // `a[]` declares its own length.
                    words.truncate(words.len() - usize::from(hidden == Some(name)));
                    String::new()
                }
                ref length => {
                    let skipped = self[sequence].within.len().saturating_sub(1);
                    StrictWriter {
                        description: self,
                        skipped,
                        is_length: true,
                        subscripts_all: false,
                    }
                    .formula(length)
                }
            };
            let word = match item {
                Item::Value(name) => self[*name].text.clone(),
                Item::Hidden(name) => format!("({})", self[*name].text),
                Item::Row(row, name) => {
                    format!("{}[{}]", self[*name].text, length(&self[*name].text, *row))
                }
                Item::Repeat(sequence, alternatives) => {
                    let label = self[*sequence].label.as_deref().unwrap_or("");
                    let head = match length(label, *sequence) {
                        length if !label.is_empty() => format!("{label}[{length}]"),
                        length if length.contains(['[', ' ']) || length.starts_with('-') => {
                            format!("({length})")
                        }
                        length => length,
                    };
                    let inside =
                        |items: &Vec<Item>| self.strict_items(items, &[labels, &[label]].concat());
                    format!(
                        "{head} {{ {} }}",
                        Vec::from_iter(alternatives.iter().map(inside)).join(" | ")
                    )
                }
                Item::Fixed(word) if word.parse::<u64>().is_ok() && !word.starts_with('+') => {
                    word.clone()
                }
                Item::Fixed(word) => in_quotes(word),
                Item::LineEnd => ";".to_owned(),
            };
            words.push(word);
            hidden = if let Item::Hidden(name) = item { Some(*name) } else { None };
        }
        let spaced =
            words.iter().map(|word| if word == ";" { word.clone() } else { format!(" {word}") });
        String::from_iter(spaced).trim_start().to_owned()
    }
}

fn is_positional(part: &Expr) -> bool {
    matches!(part, Expr::Position(_) | Expr::At(..))
}

/// Writes one line, or one length of the layout.
#[derive(Clone, Copy)]
struct StrictWriter<'a> {
    description: &'a Description,
    /// How many of the outermost repeats get no index letter.
    skipped: usize,
    /// Whether every name gets its subscripts, to show what the letters run over. Else only rows do.
    subscripts_all: bool,
    is_length: bool,
}

impl<'a> StrictWriter<'a> {
    fn new(description: &'a Description, rules: &[&Rule]) -> Self {
        let parts = Vec::from_iter(rules.iter().flat_map(|rule| rule.parts()));
        let numbers_cases = parts.iter().any(|part| match **part {
            Expr::Position(sequence) => description.repeats_cases(sequence),
            Expr::At(name, _) => description.levels(name) == 0,
            _ => false,
        });
        let has_cases =
            !description.sequences.is_empty() && description.repeats_cases(SequenceId(0));
        let subscripts_all = parts.into_iter().any(is_positional);
        Self {
            description,
            skipped: (has_cases && !numbers_cases).into(),
            subscripts_all,
            is_length: false,
        }
    }

    /// `rules` are comparisons that were written together, or else just one rule.
    fn lines(self, rules: &[&Rule]) -> Vec<String> {
        let layout = self.description;
        let text = |name: &NameId| &layout[*name].text;
        let list = |entries: Vec<String>| entries.join(", ");
        vec![match rules[0] {
            Rule::Compare(..) => return self.chains(rules),
            Rule::Alphabet(name, letters) => format!("{} in [{}]", text(name), class(letters)),
            Rule::NumberIn(name, numbers) => {
                format!(
                    "{} in {{{}}}",
                    self.value(*name),
                    list(numbers.iter().map(i128::to_string).collect())
                )
            }
            Rule::WordIn(name, words) => {
                format!(
                    "{} in {{{}}}",
                    text(name),
                    list(words.iter().map(|word| in_quotes(word)).collect())
                )
            }
            Rule::Distinct(names) => {
                format!("distinct({})", list(names.iter().map(text).cloned().collect()))
            }
            Rule::Neighbours(name, how) => match ORDERS.iter().find(|order| order.1 == *how) {
                Some((order, _)) => format!("{order}({})", text(name)),
                None => {
                    let next = layout[*name]
                        .within
                        .last()
                        .map_or(Expr::Number(1), |&row| Expr::Position(row))
                        .plus(1);
                    let rule =
                        Rule::Compare(Expr::Value(*name), *how, Expr::At(*name, next.into()));
                    return Self::new(layout, &[&rule]).chains(&[&rule]);
                }
            },
            &Rule::Permutation { name, first } => match layout.length_around(name) {
                Some(length) if first != first_value(&layout.constraints, name, length) => {
                    let [low, high] = [Expr::Number(first), length.clone().plus(first - 1)];
                    format!(
                        "permutation({}, {}, {})",
                        text(&name),
                        self.formula(&low),
                        self.formula(&high)
                    )
                }
                _ => format!("permutation({})", text(&name)),
            },
            Rule::Graph { property, ends: [u, v], vertices, .. } => {
                format!("{property}({}, {}, {})", text(u), text(v), self.formula(vertices))
            }
        }]
    }

    /// Gathers pairs back into chains such as `1 <= n, m <= 100`, which split into the same pairs.
    fn chains(self, rules: &[&Rule]) -> Vec<String> {
        let pairs = Vec::from_iter(rules.iter().filter_map(|rule| match rule {
            Rule::Compare(left, how, right) => Some((left, *how, right)),
            _ => None,
        }));
        let listable = |expr: &Expr| matches!(expr, Expr::Value(_) | Expr::Length(_));
        let side =
            |side: &[&Expr]| Vec::from_iter(side.iter().map(|each| self.formula(each))).join(", ");
        let (mut lines, mut rest) = (Vec::<String>::new(), &pairs[..]);
        let mut before: Option<(Comparison, Vec<&Expr>)> = None;
        while let Some(&(left, how, right)) = rest.first() {
            let same_left =
                rest.iter().take_while(|pair| (pair.0, pair.1) == (left, how) && listable(pair.2));
            let rights =
                Vec::from_iter([right].into_iter().chain(same_left.skip(1).map(|pair| pair.2)));
            let has_all_rights = |row: &&[(&Expr, Comparison, &Expr)]| {
                listable(row[0].0)
                    && row.iter().copied().eq(rights.iter().map(|&right| (row[0].0, how, right)))
            };
            let more = rest.chunks(rights.len()).take_while(has_all_rights).skip(1);
            let lefts = Vec::from_iter([left].into_iter().chain(more.map(|row| row[0].0)));
            let symbol = COMPARISONS.iter().find(|each| each.1 == how).map_or("", |each| each.0);
            let goes_on = before.is_some_and(|(last, middle)| {
                middle == lefts
                    && (lefts.len() == 1 || last.rises().is_some() && last.rises() == how.rises())
            });
            let start = lines.pop_if(|_| goes_on).unwrap_or_else(|| side(&lefts));
            lines.push(format!("{start} {symbol} {}", side(&rights)));
            (rest, before) = (&rest[lefts.len() * rights.len()..], Some((how, rights)));
        }
        lines
    }

    /// The index of the sequence that `depth` repeats hold.
    fn letter(self, depth: usize) -> String {
        let letters = ('i'..='z').chain('a'..'i').map(String::from);
        let mut free = letters.filter(|letter| self.description.name_called(letter).is_none());
        free.nth(depth.saturating_sub(self.skipped)).unwrap_or_else(|| "i".into())
    }

    /// `name` with a letter for each sequence around it, down to `depth`.
    fn subscripted(self, name: NameId, depth: usize) -> String {
        let (layout, text) = (self.description, &self.description[name].text);
        let from = layout.labelled(text).map_or(self.skipped, |repeat| layout[repeat].within.len());
        (from..depth).fold(text.clone(), |text, depth| format!("{text}[{}]", self.letter(depth)))
    }

    fn value(self, name: NameId) -> String {
        let (layout, text) = (self.description, &self.description[name].text);
        let depth = layout[name].within.len();
        if let Some(list) = text.strip_suffix(".length").filter(|_| !self.is_length) {
            let letters = (0..list.matches("[i]").count())
                .rev()
                .map(|back| self.letter(depth.saturating_sub(back + 1)));
            let subscripts = String::from_iter(letters.map(|letter| format!("[{letter}]")));
            return format!("{}{subscripts}.length", list.trim_end_matches("[i]"));
        }
        let is_list = layout.is_row(name) || layout.labelled(text).is_some();
        let is_bare = !self.subscripts_all && !is_list || self.is_length && !layout[name].is_text;
        self.subscripted(name, if is_bare { 0 } else { depth })
    }

    fn formula(self, expr: &Expr) -> String {
        self.operand(expr, Tightness::Sum)
    }

    fn operand(self, expr: &Expr, least: Tightness) -> String {
        let layout = self.description;
        let atom = |text: String| (text, Tightness::Atom);
        let count = |name: String, wanted: String| atom(format!("count({name}, {wanted})"));
        let (text, tightness) = match *expr {
            Expr::Number(number) => number_text(number),
            Expr::Value(name) => atom(self.value(name)),
            Expr::Length(name) => atom(self.value(name) + ".length"),
            Expr::Position(sequence) => atom(self.letter(layout[sequence].within.len())),
            Expr::At(name, ref position) => {
                let row = self.subscripted(name, layout[name].within.len().saturating_sub(1));
                // Alone in a subscript, a value called k would be an index.
                let is_letter = matches!(**position, Expr::Value(k) if INDEX_LETTERS.contains(&&*layout[k].text));
                atom(format!(
                    "{row}[{}{}]",
                    self.formula(position),
                    if is_letter { "+0" } else { "" }
                ))
            }
            Expr::Absolute(ref inner) => atom(format!("abs({})", self.formula(inner))),
            Expr::Sum(ref part) => match **part {
                Expr::Value(name) if !self.subscripts_all && !layout.is_hidden(name) => {
                    atom(format!("sum({})", layout[name].text))
                }
                _ => atom(format!("sum({})", self.formula(part))),
            },
            Expr::CountCharacter(name, letter) => count(
                self.subscripted(name, layout[name].within.len()),
                in_quotes(&letter.to_string()),
            ),
            Expr::CountInAll(name, letter) => {
                count(layout[name].text.clone(), in_quotes(&letter.to_string()))
            }
            Expr::CountNumber(name, number) => count(self.value(name), number_text(number).0),
            Expr::Binary(ref left, operator, ref right) => self.binary(left, operator, right),
        };
        if tightness < least { format!("({text})") } else { text }
    }

    fn binary(self, left: &Expr, operator: Operator, right: &Expr) -> (String, Tightness) {
        use Tightness::{Atom, Power, Product, Sum};
        let (symbol, own, [on_left, on_right]) = match operator {
            Operator::Min | Operator::Max => {
                let function = if operator == Operator::Min { "min" } else { "max" };
                return (
                    format!("{function}({}, {})", self.formula(left), self.formula(right)),
                    Atom,
                );
            }
            Operator::Subtract if *left == Expr::Number(0) => {
                return (format!("-{}", self.operand(right, Power)), Sum);
            }
            Operator::Add => ("+", Sum, [Sum, Product]),
            Operator::Subtract => ("-", Sum, [Sum, Product]),
            Operator::Multiply => ("*", Product, [Product, Power]),
            Operator::Divide => ("/", Product, [Product, Power]),
            Operator::Remainder => ("%", Product, [Product, Power]),
            Operator::Power => ("^", Power, [Atom, Atom]),
        };
        (format!("{}{symbol}{}", self.operand(left, on_left), self.operand(right, on_right)), own)
    }
}

/// Round numbers from 10^4 up are written as bounds usually are: `2*10^5`.
fn number_text(number: i128) -> (String, Tightness) {
    let digits = number.to_string();
    let front = digits.trim_end_matches('0');
    match (front, digits.len() - front.len()) {
        _ if number == i128::MIN => ("-2^127".into(), Tightness::Sum),
        _ if number < 0 => match number_text(-number) {
            (size, Tightness::Sum) => (format!("-({size})"), Tightness::Sum),
            (size, _) => (format!("-{size}"), Tightness::Sum),
        },
        _ if lost_power(number).is_some() => (as_sum(number), Tightness::Sum),
        ("1", zeros @ 4..) => (format!("10^{zeros}"), Tightness::Power),
        (_, zeros @ 4..) if front.len() == 1 => (format!("{front}*10^{zeros}"), Tightness::Product),
        _ => (digits, Tightness::Atom),
    }
}

fn in_quotes(word: &str) -> String {
    if word.contains('"') { format!("'{word}'") } else { format!("\"{word}\"") }
}

/// What stands between the brackets of `s in [a-z]`.
fn class(letters: &[char]) -> String {
    let escaped = |c: &char| match c {
        _ if c.is_alphanumeric() || c.is_ascii() && !r#"\]-^,'"`"#.contains(*c) => c.to_string(),
        _ => format!("\\{c}"),
    };
    let runs = letters.chunk_by(|&one, &next| u32::from(one) + 1 == u32::from(next));
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{}-{}", escaped(first), escaped(last)),
        _ => run.iter().map(escaped).collect(),
    };
    runs.map(run).collect()
}
