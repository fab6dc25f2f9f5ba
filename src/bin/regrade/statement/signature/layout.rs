//! The layout that a function's parameters and its constraints imply.

use super::calls::{CALLS, counter_of};
use crate::description::grammar::*;
use crate::description::{Comparison, Operator};
use crate::model::call::{Kind, Parameter, Signature};

/// Entries of a fixed length up to this are tuples, whose parts can be told apart.
const MOST_FIELDS: i128 = 6;
/// What is said only of strings.
const TEXT_PROPERTIES: [&str; 3] = ["string", "balanced", "palindrome"];
/// The places of a real parameter, unless a line gives them. LeetCode shows this many.
const USUAL_PLACES: i128 = 5;

/// The layout's text, and clauses that say which of its names are not plain integers.
pub fn layout_of(signature: &Signature, clauses: &[Clause]) -> (String, Vec<Clause>) {
    let mut kinds = Vec::new();
    let mut item = |parameter| item_of(parameter, signature, clauses, &mut kinds);
    let mut lines = Vec::from_iter(signature.parameters.iter().map(&mut item));
    let calls = Vec::from_iter(signature.methods.iter().map(|method| {
        let mut call = format!("\"{}\"", method.name);
        let counter = counter_of(method);
        if clauses.iter().flat_map(Clause::terms).any(|term| term.bare() == Some(&counter)) {
            call += &format!(" ({counter})");
        }
        for parameter in &method.parameters {
            // A row or a string could not be told from what follows it on its line.
            let is_number =
                matches!(parameter.kind, Some(Kind::Integer | Kind::Real | Kind::Boolean));
            call += &format!(" {}{}", item(parameter), if is_number { "" } else { ";" });
        }
        call.trim_end_matches(';').to_owned()
    }));
    lines.extend((!calls.is_empty()).then(|| format!("{CALLS}[] {{ {} }}", calls.join(" | "))));
    (lines.join("; "), kinds)
}

/// One parameter's part of the layout. What its values are is added to `kinds`.
fn item_of(
    parameter: &Parameter,
    signature: &Signature,
    clauses: &[Clause],
    kinds: &mut Vec<Clause>,
) -> String {
    let Parameter { name, kind } = parameter;
    let uses = ParameterUses { name, clauses };
    let innermost = kind.as_ref().map(innermost);
    let fields =
        uses.fields().filter(|_| !matches!(innermost, Some(Kind::Tree | Kind::LinkedList)));
    let (depth, is_text) = kind.as_ref().map_or_else(|| uses.shape(fields.is_some()), shape_of);
    let (mut item, repeats) = match (fields.filter(|_| depth >= 2), depth) {
        (Some(fields), _) => (fields.join(" "), depth - 1),
        (None, 0) => (name.clone(), 0),
        (None, _) => (format!("{name}[]"), depth - 1),
    };
    for name in item.trim_end_matches("[]").split(' ') {
        kinds.extend(declaration(
            name,
            if is_text { Some(&Kind::Text) } else { innermost },
            clauses,
        ));
    }
    for _ in 0..repeats {
        item = format!("{name}[] {{ {item} }}");
    }
    let fixed = uses.fixed_length().filter(|_| depth == 1).map(|length| length.to_string());
    match fixed.or_else(|| uses.computed_length(&signature.parameters)) {
        Some(length) => item.replacen("[]", &format!("[{length}]"), 1),
        None => item,
    }
}

/// The clause that gives `name` its `kind`, unless it needs none.
fn declaration(name: &str, kind: Option<&Kind>, clauses: &[Clause]) -> Option<Clause> {
    let has_places = |clause: &Clause| {
        let subjects = clause.arguments_of("decimal").or(clause.arguments_of("fixed"));
        ParameterUses { name, clauses }.deepest(subjects.unwrap_or_default()).is_some()
    };
    let mut terms = vec![Term::plain(name, &NOWHERE)];
    let property = match kind? {
        Kind::Text => "string",
        Kind::Boolean => "boolean",
        Kind::LinkedList => "linkedlist",
        Kind::Tree => "binarytree",
        Kind::Real if !clauses.iter().any(has_places) => {
            terms.push(Term::number(USUAL_PLACES, &NOWHERE));
            "decimal"
        }
        _ => return None,
    };
    Some(Clause::property(property, terms, &NOWHERE))
}

/// What is inside all of its lists.
pub fn innermost(kind: &Kind) -> &Kind {
    if let Kind::List(inner) = kind { innermost(inner) } else { kind }
}

/// Whether `word` is a parameter, or some line says what it equals.
pub fn is_defined(word: &str, parameters: &[Parameter], clauses: &[Clause]) -> bool {
    let equates = |(left, comparison, right): TermPair| {
        comparison == Comparison::Equal && [left.bare(), right.bare()].contains(&Some(word))
    };
    parameters.iter().any(|parameter| parameter.name == word)
        || clauses.iter().flat_map(Clause::pairs).any(equates)
}

/// How deep its lists go, and whether they end in strings.
pub fn shape_of(kind: &Kind) -> (usize, bool) {
    match kind {
        Kind::Integer | Kind::Real | Kind::Boolean => (0, false),
        Kind::LinkedList | Kind::Tree => (1, false),
        Kind::Text => (0, true),
        Kind::List(inner) => {
            let (depth, is_text) = shape_of(inner);
            (depth + 1, is_text)
        }
    }
}

/// How the constraints speak of one parameter.
pub struct ParameterUses<'a> {
    pub name: &'a str,
    pub clauses: &'a [Clause],
}

impl ParameterUses<'_> {
    /// How many subscripts follow the parameter's name, if `named` begins with it.
    pub fn subscripts(&self, named: &Named) -> Option<usize> {
        let count = named.subscripts.len();
        let own = (0..=count).find(|&own| spelled(named, own).as_deref() == Some(self.name))?;
        Some(count - own)
    }

    pub fn deepest<'t>(&self, terms: impl IntoIterator<Item = &'t Term>) -> Option<usize> {
        terms.into_iter().filter_map(|term| self.subscripts(term.named()?)).max()
    }

    /// The most subscripts before a `.length`.
    pub fn measured(&self) -> Option<usize> {
        let length = |term: &Term| match &term.form {
            TermForm::Length(named) => self.subscripts(named),
            TermForm::Call(function, arguments) if function == "width" => self.deepest(arguments),
            _ => None,
        };
        self.clauses.iter().flat_map(Clause::terms).filter_map(length).max()
    }

    fn shape(&self, has_fields: bool) -> (usize, bool) {
        let measured = self.measured();
        let text_depth = |clause: &Clause| match &clause.form {
            ClauseForm::Property(property, subjects) if TEXT_PROPERTIES.contains(&&**property) => {
                self.deepest(subjects)
            }
            ClauseForm::Alphabet(subjects, _) => {
                self.deepest(subjects).map(|depth| self.string_depth(depth, measured))
            }
            ClauseForm::OneOf(subjects, members)
                if members.iter().any(|member| member.number().is_none()) =>
            {
                let depth = self.deepest(subjects)?;
                let are_letters = members.iter().all(|member| member.text.chars().count() == 1);
                // A grid of characters is passed as lists, which a solution may write to.
                Some(if are_letters && depth == 1 {
                    self.string_depth(depth, measured)
                } else {
                    depth
                })
            }
            _ => None,
        };
        if let Some(depth) = self.clauses.iter().filter_map(text_depth).max() {
            return (depth.max(measured.unwrap_or(0)), true);
        }
        let is_row = |clause: &Clause| match &clause.form {
            ClauseForm::Property(property, subjects) => {
                let is_alone = subjects.len() == 1 || property == "permutation";
                let is_of_one_value = matches!(&**property, "known" | "boolean" | "prime");
                !is_of_one_value && is_alone && self.deepest(subjects.first()).is_some()
            }
            _ => false,
        };
        let depths = [
            self.deepest(self.clauses.iter().flat_map(Clause::terms)),
            measured.map(|depth| depth + 1),
            has_fields.then_some(2),
            self.clauses.iter().any(is_row).then_some(1),
        ];
        (depths.into_iter().flatten().max().unwrap_or(0), false)
    }

    /// `s[i]` is a character, unless it has a length or the name is a plural such as `chars`.
    fn string_depth(&self, subscripts: usize, measured: Option<usize>) -> usize {
        let is_plural = self.name.len() > 1 && self.name.ends_with('s');
        let is_character = measured < Some(subscripts) && !(is_plural && subscripts == 1);
        subscripts.saturating_sub(is_character.into())
    }

    /// The names of an entry's parts: those of `edges[i] = [u, v]`, or else made-up ones.
    fn fields(&self) -> Option<Vec<String>> {
        let made_up = |field| format!("{}_part{field}", self.name);
        self.named_fields().or_else(|| Some((0..self.width()?).map(made_up).collect()))
    }

    pub fn named_fields(&self) -> Option<Vec<String>> {
        self.clauses.iter().find_map(|clause| {
            let (list, fields) = clause.arguments_of("fields")?.split_first()?;
            let names = fields.iter().map(|field| Some(without_index(&spelling_of(field)?)));
            names.collect::<Option<_>>().filter(|_| self.deepest([list]) == Some(1))
        })
    }

    /// The `2*n` of `nums.length == 2 * n`, and the `n-1` of `edges.length == n - 1`, if nothing else
    /// says what that letter is.
    fn computed_length(&self, parameters: &[Parameter]) -> Option<String> {
        let computed = |length: &Term, other: &Term| {
            let (TermForm::Length(named), TermForm::Binary(left, operator, right)) =
                (&length.form, &other.form)
            else {
                return None;
            };
            let (number, symbol, n) = match operator {
                Operator::Multiply => (left, "*", right),
                Operator::Add => (right, "+", left),
                Operator::Subtract => (right, "-", left),
                _ => return None,
            };
            let n = n
                .bare()
                .filter(|n| matches!(*n, "n" | "m") && !is_defined(n, parameters, self.clauses))?;
            let by = number.as_number().filter(|_| self.subscripts(named) == Some(0))?;
            Some(if symbol == "*" { format!("{by}*{n}") } else { format!("{n}{symbol}{by}") })
        };
        let pairs = self.clauses.iter().flat_map(Clause::pairs);
        let mut equations = pairs.filter(|pair| pair.1 == Comparison::Equal);
        equations
            .find_map(|(left, _, right)| computed(left, right).or_else(|| computed(right, left)))
    }

    /// The 2 of `start.length == 2`, for a row that is bounded value by value, as in `start[0] < m`.
    fn fixed_length(&self) -> Option<usize> {
        let is_cell = |term: &Term| {
            let named = term.named().filter(|named| self.subscripts(named) == Some(1));
            named.and_then(|named| named.subscripts.last()?.as_number()) == Some(0)
        };
        self.short_length(0).filter(|_| self.clauses.iter().flat_map(Clause::terms).any(is_cell))
    }

    /// The 2 of `edges[i].length == 2`.
    pub fn width(&self) -> Option<usize> {
        self.short_length(1)
    }

    /// The small number that the lists at this `level` are said to have as their length.
    fn short_length(&self, level: usize) -> Option<usize> {
        self.clauses.iter().find_map(|clause| {
            let chain = clause.chains().first()?;
            let terms = || chain.sides.iter().flatten();
            let has_length = |depth| {
                terms().any(|term| matches!(&term.form, TermForm::Length(named) if self.subscripts(named) == Some(depth)))
            };
            let is_equation = chain.comparisons.iter().all(|&each| each == Comparison::Equal);
            let width = terms().find_map(|term| match term.form {
                TermForm::Number(width @ 2..=MOST_FIELDS) => Some(width as usize),
                _ => None,
            });
            width.filter(|_| is_equation && has_length(level) && (level == 0 || !has_length(0)))
        })
    }
}

/// The name joined to its first `count` subscripts, if they are plain, as in `x_1` and `max_load`.
pub fn spelled(named: &Named, count: usize) -> Option<String> {
    named.subscripts[..count].iter().try_fold(named.text.clone(), |text, part| match part.form {
        TermForm::Number(number) => Some(format!("{text}_{number}")),
        _ => Some(format!("{text}_{}", part.bare()?)),
    })
}

pub fn spelling_of(term: &Term) -> Option<String> {
    term.named().and_then(|named| spelled(named, named.subscripts.len()))
}

/// `u_i` and `ui` are both `u`.
pub fn without_index(field: &str) -> String {
    let stem = field.strip_suffix(['i', 'j']).filter(|stem| !stem.is_empty());
    stem.map_or(field, |stem| stem.trim_end_matches('_')).to_owned()
}
