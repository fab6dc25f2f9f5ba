//! Writes rules and formulas as strict text.

use std::iter::once;

use crate::description::grammar::{COMPARISONS, ORDERS};
use crate::description::resolve::{INDEX_LETTERS, first_value};
use crate::description::types::{Comparison, Description, Expr, NameId, Operator, Relation, Rule};
use crate::description::types::{SequenceId, Structure};
use crate::model::decimal::Decimal;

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

fn listed(entries: impl IntoIterator<Item = impl ToString>) -> String {
    Vec::from_iter(entries.into_iter().map(|entry| entry.to_string())).join(", ")
}

pub fn is_positional(part: &Expr) -> bool {
    matches!(part, Expr::Position(_) | Expr::At(..) | Expr::Cell(..))
}

/// Writes one line, or one length of the layout.
#[derive(Clone, Copy)]
pub struct StrictWriter<'a> {
    layout: &'a Description,
    /// How many of the outermost repeats get no index letter.
    skipped: usize,
    /// Whether every name gets its subscripts, to show what the letters run over. Else only rows do.
    shows_all: bool,
    is_length: bool,
}

impl<'a> StrictWriter<'a> {
    pub fn of_length(layout: &'a Description, sequence: SequenceId) -> Self {
        let skipped = layout[sequence].within.len().saturating_sub(1);
        Self { layout, skipped, is_length: true, shows_all: false }
    }

    pub fn new(layout: &'a Description, rules: &[&Rule]) -> Self {
        let parts = Vec::from_iter(rules.iter().flat_map(|rule| rule.parts()));
        // A cell of the current case holds the case's position, which need not be written.
        let implied = Vec::from_iter(parts.iter().filter_map(|part| match part {
            Expr::Cell(_, indices) => indices.first(),
            _ => None,
        }));
        let numbers_cases = parts.iter().any(|&part| match *part {
            Expr::Position(_) if implied.iter().any(|&index| std::ptr::eq(index, part)) => false,
            Expr::Position(sequence) => layout.repeats_cases(sequence),
            Expr::Cell(name, ref indices) => {
                layout.levels(name) < layout[name].within.len()
                    && !matches!(indices[0], Expr::Position(_))
            }
            Expr::At(name, _) => layout.levels(name) == 0,
            _ => false,
        });
        let has_cases = !layout.sequences.is_empty() && layout.repeats_cases(SequenceId(0));
        let skipped = (has_cases && !numbers_cases).into();
        Self { layout, skipped, shows_all: parts.into_iter().any(is_positional), is_length: false }
    }

    /// `rules` are comparisons that were written together, or else just one rule.
    pub fn lines(self, rules: &[&Rule]) -> Vec<String> {
        let (layout, text) = (self.layout, |name: &NameId| &self.layout[*name].text);
        vec![match rules[0] {
            Rule::Compare(..) => return self.chains(rules),
            Rule::Alphabet(name, letters) => format!("{} in [{}]", text(name), class(letters)),
            Rule::NumberIn(name, all) => format!("{} in {{{}}}", self.value(*name), listed(all)),
            Rule::WordIn(name, all) => {
                format!("{} in {{{}}}", text(name), listed(all.iter().map(in_quotes)))
            }
            Rule::Either { given, options } => {
                let options =
                    Vec::from_iter(options.iter().map(|option| self.all_of(option))).join(" or ");
                if given.is_empty() {
                    options
                } else {
                    format!("if {} then {options}", self.all_of(given))
                }
            }
            Rule::Has(name, quality) => format!("{quality}({})", text(name)),
            Rule::Among { part, whole, is_rearranged } => {
                let property = if *is_rearranged { "rearranged" } else { "among" };
                format!("{property}({}, {})", text(part), text(whole))
            }
            Rule::TreeShape(name, property) => format!("{property}({})", text(name)),
            Rule::Distinct(names) => format!("distinct({})", listed(names.iter().map(text))),
            Rule::Neighbours(name, Comparison::Less)
                if layout.structure_of(*name) == Structure::Tree =>
            {
                format!("bst({})", text(name))
            }
            &Rule::Neighbours(name, how) => {
                if let Some((order, _)) = ORDERS.iter().find(|order| order.1 == how) {
                    return vec![format!("{order}({})", text(&name))];
                }
                let here =
                    layout[name].within.last().map_or(Expr::Number(1), |&row| Expr::Position(row));
                let rule =
                    Rule::Compare(Expr::Value(name), how, Expr::At(name, here.plus(1).into()));
                return Self::new(layout, &[&rule]).chains(&[&rule]);
            }
            &Rule::Permutation { name, first } => {
                let is_unusual =
                    |length: &&Expr| first != first_value(&layout.constraints, name, length);
                let last = layout
                    .length_around(name)
                    .filter(is_unusual)
                    .map(|n| n.clone().plus(first - 1));
                let ends = last.into_iter().flat_map(|last| [Expr::Number(first), last]);
                let ends = String::from_iter(ends.map(|end| format!(", {}", self.formula(&end))));
                format!("permutation({}{ends})", text(&name))
            }
            Rule::Graph { property, ends: [u, v], vertices, .. } => {
                format!("{property}({}, {}, {})", text(u), text(v), self.formula(vertices))
            }
        }]
    }

    fn all_of(self, relations: &[Relation]) -> String {
        let rule = |(left, how, right): &Relation| Rule::Compare(left.clone(), *how, right.clone());
        let rules = Vec::from_iter(relations.iter().map(rule));
        self.chains(&Vec::from_iter(&rules)).join(" and ")
    }

    /// Gathers pairs back into chains such as `1 <= n, m <= 100`, which split into the same pairs.
    fn chains(self, rules: &[&Rule]) -> Vec<String> {
        let pairs = Vec::from_iter(rules.iter().filter_map(|rule| match rule {
            Rule::Compare(left, how, right) => Some((left, *how, right)),
            _ => None,
        }));
        let listable = |expr: &Expr| matches!(expr, Expr::Value(_) | Expr::Length(_));
        let side = |side: &[&Expr]| listed(side.iter().map(|each| self.formula(each)));
        let (mut lines, mut rest) = (Vec::<String>::new(), &pairs[..]);
        let mut before: Option<(Comparison, Vec<&Expr>)> = None;
        while let Some(&(left, how, right)) = rest.first() {
            let row = rest.iter().take_while(|p| (p.0, p.1) == (left, how) && listable(p.2));
            let rights = Vec::from_iter(once(right).chain(row.skip(1).map(|pair| pair.2)));
            let is_full = |row: &&[(&Expr, Comparison, &Expr)]| {
                let wanted = rights.iter().map(|&right| (row[0].0, how, right));
                listable(row[0].0) && row.iter().copied().eq(wanted)
            };
            let rows = rest.chunks(rights.len()).take_while(is_full);
            let lefts = Vec::from_iter(once(left).chain(rows.skip(1).map(|row| row[0].0)));
            let symbol = COMPARISONS.iter().find(|each| each.1 == how).map_or("", |each| each.0);
            let goes_on = before.is_some_and(|(last, middle)| {
                let is_one_way = last.rises().is_some() && last.rises() == how.rises();
                middle == lefts && (lefts.len() == 1 || is_one_way)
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
        let mut free = letters.filter(|letter| self.layout.name_called(letter).is_none());
        free.nth(depth.saturating_sub(self.skipped)).unwrap_or_else(|| "i".into())
    }

    /// `name` with a letter for each sequence around it, down to `depth`.
    fn subscripted(self, name: NameId, depth: usize) -> String {
        let letters =
            (self.unwritten(name)..depth).map(|depth| format!("[{}]", self.letter(depth)));
        self.layout[name].text.clone() + &String::from_iter(letters)
    }

    fn value(self, name: NameId) -> String {
        let (layout, text) = (self.layout, &self.layout[name].text);
        let depth = layout[name].within.len();
        if let Some(list) = text.strip_suffix(".length").filter(|_| !self.is_length) {
            let outer = (1..=list.matches("[i]").count()).rev().map(|up| depth.saturating_sub(up));
            let subscripts = String::from_iter(outer.map(|at| format!("[{}]", self.letter(at))));
            return format!("{}{subscripts}.length", list.trim_end_matches("[i]"));
        }
        let is_list = layout.is_row(name) || layout.labelled(text).is_some();
        let is_bare = !self.shows_all && !is_list || self.is_length && !layout[name].is_text;
        self.subscripted(name, if is_bare { 0 } else { depth })
    }

    fn subscript(self, position: &Expr) -> String {
        // Alone in a subscript, a value called k would be an index.
        let position = self.formula(position);
        let is_letter =
            INDEX_LETTERS.contains(&&*position) && self.layout.name_called(&position).is_some();
        format!("[{position}{}]", if is_letter { "+0" } else { "" })
    }

    /// How many of the sequences around `name` get no subscript.
    fn unwritten(self, name: NameId) -> usize {
        let repeat = self.layout.labelled(&self.layout[name].text);
        repeat.map_or(self.skipped, |repeat| self.layout[repeat].within.len())
    }

    pub fn formula(self, expr: &Expr) -> String {
        self.operand(expr, Tightness::Sum)
    }

    fn operand(self, expr: &Expr, least: Tightness) -> String {
        let layout = self.layout;
        let atom = |text: String| (text, Tightness::Atom);
        let count = |name: String, wanted: String| atom(format!("count({name}, {wanted})"));
        let (text, tightness) = match *expr {
            Expr::Number(number) => number_text(number),
            Expr::Real(units, places) => {
                let tightness = if units < 0 { Tightness::Sum } else { Tightness::Atom };
                (Decimal::new(units, places).to_string(), tightness)
            }
            Expr::Value(name) => atom(self.value(name)),
            Expr::Length(name) => atom(self.value(name) + ".length"),
            Expr::Position(sequence) => atom(self.letter(layout[sequence].within.len())),
            Expr::At(name, ref position) => {
                let row = self.subscripted(name, layout[name].within.len().saturating_sub(1));
                atom(row + &self.subscript(position))
            }
            Expr::Cell(name, ref indices) => {
                let written =
                    indices.iter().skip(self.unwritten(name).min(layout[name].within.len()));
                atom(written.fold(layout[name].text.clone(), |text, at| text + &self.subscript(at)))
            }
            Expr::Word(ref word) => atom(in_quotes(word)),
            Expr::Absolute(ref inner) => atom(format!("abs({})", self.formula(inner))),
            Expr::Sum(ref part) => match **part {
                Expr::Value(name) if !self.shows_all && !layout.is_hidden(name) => {
                    atom(format!("sum({})", layout[name].text))
                }
                _ => atom(format!("sum({})", self.formula(part))),
            },
            Expr::CountCharacter(name, c) => {
                count(self.subscripted(name, layout[name].within.len()), in_quotes(c))
            }
            Expr::CountInAll(name, c) => count(layout[name].text.clone(), in_quotes(c)),
            Expr::CountNumber(name, number) => count(self.value(name), number_text(number).0),
            Expr::Binary(ref left, operator, ref right) => self.binary(left, operator, right),
        };
        if tightness < least { format!("({text})") } else { text }
    }

    fn binary(self, left: &Expr, operator: Operator, right: &Expr) -> (String, Tightness) {
        use Tightness::{Atom, Power, Product, Sum};
        let (symbol, own, [on_left, on_right]) = match operator {
            Operator::Min | Operator::Max | Operator::Gcd => {
                let function = format!("{operator:?}").to_lowercase();
                let both = listed([left, right].map(|side| self.formula(side)));
                return (format!("{function}({both})"), Atom);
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

pub fn in_quotes(word: impl ToString) -> String {
    let word = word.to_string();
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
