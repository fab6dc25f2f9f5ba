//! Moves whose numbers may come from the input, as in `lower:k` or `both:i..i:cost`.

use regrade::moves::Move;

use super::rows::{self, NamedRows};
use crate::description::{Description, NameId};
use crate::model::failure::{Failure, Result, quoted};

pub struct MovePattern(Vec<MovePart>);

enum MovePart {
    Text(String),
    Name(NameId),
    /// `i`: the position, from 1, in the rows that the move names.
    Position,
}

impl MovePattern {
    pub fn parse(text: &str, description: &Description) -> Result<Self> {
        let mut parts = Vec::new();
        for piece in text.trim().split_inclusive([':', '.']) {
            let word = piece.trim_end_matches([':', '.']);
            parts.push(match rows::named(description, word) {
                Some(name) if !parts.is_empty() => MovePart::Name(name),
                _ if word == "i" => MovePart::Position,
                _ => MovePart::Text(word.into()),
            });
            parts.push(MovePart::Text(piece[word.len()..].into()));
        }
        let pattern = Self(parts);
        pattern.filled(0, |_| 1)?;
        Ok(pattern)
    }

    pub fn names(&self) -> impl Iterator<Item = NameId> {
        self.0
            .iter()
            .filter_map(|part| if let MovePart::Name(name) = part { Some(*name) } else { None })
    }

    /// A move for each position of the rows that it names, or just one if it names none.
    pub fn moves(
        &self,
        description: &Description,
        case: &NamedRows,
        heights: NameId,
    ) -> Result<Vec<Move>> {
        let depth = |name: NameId| description.names[name.0].within.len();
        let is_row = |name: NameId| depth(name) == depth(heights);
        let has_position = self.0.iter().any(|part| matches!(part, MovePart::Position));
        let shortest =
            self.names().filter(|&name| is_row(name)).map(|name| case.get(name).len()).min();
        let count = shortest.unwrap_or(if has_position { case.get(heights).len() } else { 1 });
        let value = |name, at| case.get(name).get(if is_row(name) { at } else { 0 }).copied();
        (0..count).map(|at| self.filled(at, |name| value(name, at).unwrap_or(0))).collect()
    }

    fn filled(&self, at: usize, value: impl Fn(NameId) -> i128) -> Result<Move> {
        let text = String::from_iter(self.0.iter().map(|part| match part {
            MovePart::Text(text) => text.clone(),
            MovePart::Name(name) => value(*name).to_string(),
            MovePart::Position => (at + 1).to_string(),
        }));
        text.parse().map_err(|error| {
            Failure::new(
                format!("{} is not a move: {error}", quoted(&text)),
                "write DIRECTION:SPAN[:COST], as in both:one; a name of the input may stand for a number",
            )
        })
    }
}
