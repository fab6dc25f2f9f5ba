//! Writes a description back as strict text, which parses to the same items and rules.
//!
//! The text leaves nothing to be guessed, so it also means the same to `statement::parse`. Read this
//! file first: it puts the two texts together, and `writer` writes each rule and formula.

mod writer;

use super::grammar::length_name;
use super::types::{Comparison, Constraint, Description, Expr, Item, NameId, Notation, Rule};
use super::types::{SequenceId, Structure};
use writer::{StrictWriter, in_quotes, is_positional};
pub use writer::{as_sum, lost_power};

impl Description {
    /// On one line. A length that is not printed stands in round brackets: `(n) a[n]; b[n]`.
    pub fn strict_layout(&self) -> String {
        self.strict_items(&self.items, &[])
    }

    /// One constraint to a line, with no line end after the last. A `; ` may replace each line end.
    pub fn strict_constraints(&self) -> String {
        let compares = |each: &Constraint| matches!(each.rule, Rule::Compare(..));
        let is_chain =
            |a: &Constraint, b: &Constraint| a.span == b.span && compares(a) && compares(b);
        let mut lines = Vec::from_iter(self.name_ids().flat_map(|name| self.declarations(name)));
        for line in self.constraints.chunk_by(is_chain) {
            let rules = Vec::from_iter(line.iter().map(|constraint| &constraint.rule));
            lines.extend(StrictWriter::new(self, &rules).lines(&rules));
        }
        let rules = || self.constraints.iter().map(|constraint| &constraint.rule);
        for (name, text) in self.name_ids().map(|name| (name, &self[name].text)) {
            let lists = |rule: &Rule| matches!(rule, Rule::Alphabet(own, _) | Rule::WordIn(own, _) if *own == name);
            let is_unsaid = self[name].is_text && !rules().any(lists);
            let is_doubtful = rules().any(|rule| self.invites_another_count(rule, name));
            lines.extend(is_unsaid.then(|| format!("string({text})")));
            lines.extend(is_doubtful.then(|| format!("indexed({text}, 1)")));
        }
        lines.join("\n")
    }

    fn declarations(&self, name: NameId) -> impl Iterator<Item = String> {
        let text = &self[name].text;
        let structure = match self.structure_of(name) {
            Structure::LinkedList => Some(format!("linkedlist({text})")),
            Structure::Tree if !self.is_hidden(name) => Some(format!("binarytree({text})")),
            _ => None,
        };
        let notation = match self[name].notation {
            Notation::Plain => None,
            Notation::Boolean => Some(format!("boolean({text})")),
            Notation::Real { places, is_fixed: false } => {
                Some(format!("decimal({text}, {places})"))
            }
            Notation::Real { places, is_fixed: true } => Some(format!("fixed({text}, {places})")),
        };
        structure.into_iter().chain(notation)
    }

    /// Readers take an array to count from 0, and the parents in `p[i] < i` from 2.
    fn invites_another_count(&self, rule: &Rule, row: NameId) -> bool {
        let may_be_parents = matches!(self.length_around(row), Some(Expr::Binary(..)))
            && !matches!(rule, Rule::Compare(_, Comparison::AtMost, Expr::Position(_)));
        rule.parts().into_iter().any(is_positional)
            && self.rows_in(rule).contains(&row)
            && (self.has_hidden_length(row) || may_be_parents)
    }

    fn strict_items(&self, items: &[Item], labels: &[&str]) -> String {
        let mut text = String::new();
        for item in items {
            let mut length = |own: &str, sequence: SequenceId| {
                let writer = StrictWriter::of_length(self, sequence);
                let (length, own) =
                    (writer.formula(&self[sequence].length), length_name(own, labels));
                // `a[]` declares its own length.
                text.truncate(text.trim_end_matches(&format!(" ({own})")).len());
                if length == own { String::new() } else { length }
            };
            let word = match item {
                Item::Value(name) => format!(" {}", self[*name].text),
                Item::Hidden(name) => format!(" ({})", self[*name].text),
                &Item::Row(row, name) => {
                    format!(" {}[{}]", self[name].text, length(&self[name].text, row))
                }
                Item::Repeat(sequence, alternatives) => {
                    if let Some((name, _)) = self.tree_names(*sequence) {
                        let row = format!(
                            " {}[{}]",
                            self[name].text,
                            length(&self[name].text, *sequence)
                        );
                        text += &row;
                        continue;
                    }
                    let label = self[*sequence].label.as_deref().unwrap_or("");
                    let head = match length(label, *sequence) {
                        count if !label.is_empty() => format!("{label}[{count}]"),
                        count if count.contains('[') || count.starts_with('-') => {
                            format!("({count})")
                        }
                        count => count,
                    };
                    let labels = [labels, &[label]].concat();
                    let bodies = alternatives.iter().map(|items| self.strict_items(items, &labels));
                    format!(" {head} {{ {} }}", Vec::from_iter(bodies).join(" | "))
                }
                Item::Fixed(word) if word.bytes().all(|c| c.is_ascii_digit()) => format!(" {word}"),
                Item::Fixed(word) => format!(" {}", in_quotes(word)),
                Item::LineEnd => ";".to_owned(),
            };
            text += &word;
        }
        text.trim_start().to_owned()
    }
}
