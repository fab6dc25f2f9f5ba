//! Subscripts: which row each index letter runs over, and from where.

use super::bounds::constant_difference;
use super::lookup::{Referent, printed_values};
use super::resolver::{IndexLetter, Resolver};
use crate::description::grammar::*;
use crate::description::types::{Comparison, Expr, NameId, Operator, SequenceId};

/// In a subscript these are indices, even where the layout has a value of that name.
pub const INDEX_LETTERS: [&str; 3] = ["i", "j", "k"];
pub const PART_OF_A_ROW: &str =
    "check the length in the layout; a rule for part of a row needs --validator";

impl Resolver<'_> {
    /// Whether this word, in a subscript, runs over positions rather than naming one.
    pub fn is_index(&self, word: &str) -> bool {
        let is_ranged = self.ranges.iter().any(|chain| {
            chain.sides.len() > 2 && chain.sides[1].iter().any(|term| term.bare() == Some(word))
        });
        let is_name = self.layout.name_called(word).is_some();
        INDEX_LETTERS.contains(&word) || word.chars().count() == 1 && (is_ranged || !is_name)
    }

    pub fn letter_of<'t>(&self, subscript: &'t Term) -> Option<&'t str> {
        subscript.bare().filter(|word| self.is_index(word))
    }

    /// The index letters in a subscript. Within arithmetic, `k` may be a value, as in `a[n-k]`.
    pub(super) fn letters_in<'t>(&self, subscript: &'t Term) -> Vec<&'t str> {
        let is_value = |word: &str| {
            word == "k" && subscript.bare().is_none() && self.layout.name_called(word).is_some()
        };
        let letters = subscript.parts().into_iter().filter_map(|part| self.letter_of(part));
        letters.filter(|word| !is_value(word)).collect()
    }

    /// Each name of the clause that has `letter` in a subscript.
    pub fn users_of(&self, letter: &str) -> Vec<Referent> {
        let found = self.terms.iter().filter_map(|term| self.layout.find(term.mentioned()?));
        let has_letter = |subscript: &Term| self.letters_in(subscript).contains(&letter);
        found.filter(|found| found.subscripts.iter().any(has_letter)).collect()
    }

    /// A range says where an index runs. It can put no condition on the values.
    pub fn check_ranges(&self) -> TextResult<()> {
        let is_index = |term: &Term| {
            self.letter_of(term).is_some_and(|word| {
                self.layout.name_called(word).is_none() || !self.users_of(word).is_empty()
            })
        };
        for (left, comparison, right) in self.ranges.iter().flat_map(Chain::pairs) {
            let is_range = comparison.rises().is_some() && (is_index(left) || is_index(right));
            let is_apart = comparison == Comparison::NotEqual && is_index(left) && is_index(right);
            if !is_range && !is_apart {
                let span = left.span.start..right.span.end.max(left.span.end);
                return refuse(&span, "a range cannot hold a condition", "write `if A then B`");
            }
        }
        Ok(())
    }

    /// The parts of the ranges that tie two indices together, as `i != j` does.
    pub fn related_indices(&self) -> Vec<TermPair<'_>> {
        let is_used = |term: &Term| term.bare().is_some_and(|word| !self.users_of(word).is_empty());
        let pairs = self.ranges.iter().flat_map(Chain::pairs);
        pairs.filter(|pair| is_used(pair.0) && is_used(pair.2)).collect()
    }

    /// The value of `named` if it is an index letter, as in `p[i] <= i`.
    pub fn index_value(&mut self, named: &Named) -> TextResult<Option<Expr>> {
        let letter = named.text.as_str();
        if !self.indices.iter().any(|index| index.letter == letter) && self.is_index(letter) {
            let is_name = self.layout.name_called(letter).is_some();
            if let Some(user) = self.users_of(letter).first().filter(|_| !is_name) {
                self.bind_all(user, &named.span)?;
            } else if letter == "i" && !is_name {
                let names = self.terms.iter().filter_map(|term| self.layout.name_of(term));
                if let Some(name) = names.max_by_key(|&name| self.layout[name].within.len())
                    && let Some(&sequence) = self.layout[name].within.last()
                {
                    self.bind(letter, sequence, name, &named.span)?;
                }
            }
        }
        // `a[k] <= k` may speak of a value called k, but `a[i] <= i` never of one called i.
        let is_value = letter == "k" && self.layout.name_called(letter).is_some();
        Ok(self
            .indices
            .iter()
            .find(|index| index.letter == letter && !is_value)
            .map(IndexLetter::value))
    }

    /// The sequence that each subscript of `found` is a position in.
    fn aligned(
        &self,
        within: &[SequenceId],
        found: &Referent,
        span: &TextSpan,
    ) -> TextResult<Vec<SequenceId>> {
        let count = found.subscripts.len();
        let start = found.label_depth.or(within.len().checked_sub(count));
        let name = &self.layout[found.names[0]];
        // With cases, the subscript of `s[i]` picks a character, unless a case is only that string.
        let picks_character = |sequences: &[SequenceId]| {
            matches!(*sequences, [outer, ..] if name.is_text
                && count == within.len()
                && self.layout.repeats_cases(outer)
                && printed_values(&self.layout.alternatives_of(outer)[0]) != Some(1))
        };
        match start.and_then(|start| within.get(start..start + count)) {
            Some(sequences) if !picks_character(sequences) => Ok(sequences.to_vec()),
            _ if name.is_text => {
                unsupported(span, "an index cannot run over the characters of a string")
            }
            _ => {
                let text = &name.text;
                let cause = format!("`{text}` has more subscripts here than the layout gives it");
                let help = format!("drop a subscript, or make it a row in the layout: `{text}[n]`");
                refuse(span, cause, help)
            }
        }
    }

    fn bind_all(&mut self, found: &Referent, span: &TextSpan) -> TextResult<Vec<SequenceId>> {
        let sequences = self.aligned(&self.layout[found.names[0]].within, found, span)?;
        for (subscript, &sequence) in found.subscripts.iter().zip(&sequences) {
            for letter in self.letters_in(subscript) {
                self.bind(letter, sequence, found.names[0], span)?;
            }
        }
        Ok(sequences)
    }

    /// Requires that each subscript of `found` runs over the whole of its sequence.
    pub fn run_over(
        &mut self,
        within: &[SequenceId],
        found: &Referent,
        span: &TextSpan,
    ) -> TextResult<()> {
        let sequences = self.aligned(within, found, span)?;
        for (subscript, sequence) in found.subscripts.iter().zip(sequences) {
            let Some(letter) = self.letter_of(subscript) else { return only_in_places(span) };
            let index = self.bind(letter, sequence, found.names[0], span)?;
            if !self.is_current(&index.value().plus(1 - index.first), sequence) {
                return only_in_places(span);
            }
        }
        Ok(())
    }

    fn is_current(&self, position: &Expr, sequence: SequenceId) -> bool {
        matches!(position, Expr::Position(other) if self.runs_with(*other, sequence))
    }

    fn runs_with(&self, one: SequenceId, other: SequenceId) -> bool {
        self.layout.run_together(&self.layout.inside(one), &self.layout.inside(other))
    }

    /// The value that a name with its subscripts stands for.
    pub fn element(&mut self, found: &Referent, span: &TextSpan) -> TextResult<Expr> {
        let [name] = found.names[..] else {
            return refuse(span, "this holds several values", "name one, as in `edges[i][0]`");
        };
        let within = &self.layout[name].within;
        let sequences = self.bind_all(found, span)?;
        let (Some((last, outer)), Some(&sequence)) =
            (found.subscripts.split_last(), sequences.last())
        else {
            return Ok(Expr::Value(name));
        };
        if within.last() != Some(&sequence) {
            return self.run_over(within, found, span).map(|()| Expr::Value(name));
        }
        let rows = Referent {
            names: vec![name],
            subscripts: outer.to_vec(),
            label_depth: found.label_depth,
        };
        self.run_over(&within[..within.len() - 1], &rows, span)?;
        let index_of = |letter: &str| self.indices.iter().find(|index| index.letter == letter);
        let mut indices = self.letters_in(last).into_iter().filter_map(index_of);
        let own = indices.find(|index| self.runs_with(index.sequence, sequence));
        let first = own.map_or(self.first_of(name), |index| index.first);
        let written = match self.letter_of(last).and_then(index_of) {
            Some(index) => index.value(),
            None => self.integer(last)?,
        };
        let position = written.plus(1 - first);
        if self.is_current(&position, sequence) {
            return Ok(Expr::Value(name));
        }
        check_position(&position, &self.layout[sequence].length, span)?;
        self.check_related(&Expr::Value(name), &position, span)?;
        Ok(Expr::At(name, Box::new(position)))
    }

    pub(super) fn first_of(&self, name: NameId) -> i128 {
        (!self.from_zero.contains(&name)).into()
    }

    /// Makes `letter` run over `sequence`. The top of its range shows how positions are numbered.
    pub(super) fn bind(
        &mut self,
        letter: &str,
        sequence: SequenceId,
        name: NameId,
        span: &TextSpan,
    ) -> TextResult<IndexLetter> {
        if let Some(index) = self.indices.iter().find(|index| index.letter == letter) {
            return Ok(index.clone());
        }
        let depth = |sequence: SequenceId| self.layout[sequence].within.len();
        if self.indices.iter().any(|index| depth(index.sequence) == depth(sequence)) {
            return unsupported(span, "a rule cannot relate every position to every other");
        }
        let (low, high) = self.range_of(letter)?;
        let usual = self.first_of(name).min(low.unwrap_or(1).max(0));
        let subscripts = self.users_of(letter).into_iter().flat_map(|user| user.subscripts);
        let reaches = Vec::from_iter(subscripts.filter_map(|each| reach(&each, letter)));
        let (back, ahead) =
            (reaches.iter().fold(0, |a, &b| b.min(a)), reaches.iter().fold(0, |a, &b| b.max(a)));
        let length = &self.layout[sequence].length;
        let first =
            high.map_or(Some(usual), |high| constant_difference(&high.plus(ahead + 1), length));
        let (first, start) = match (first, low) {
            (Some(first), Some(low)) if first == low + back => (first, first),
            (Some(first), None) if first == usual || first == 0 => (first, first),
            (Some(first), Some(low)) if first == usual && low > first => (first, low),
            _ => {
                let cause = format!("the range of {letter} is not the whole of this row");
                return refuse(span, cause, PART_OF_A_ROW);
            }
        };
        let index = IndexLetter { letter: letter.to_owned(), sequence, first, start };
        self.indices.push(index.clone());
        Ok(index)
    }

    /// The least and greatest value that the clause gives to an index.
    pub fn range_of(&self, letter: &str) -> TextResult<(Option<i128>, Option<Expr>)> {
        let (mut low, mut high) = (None, None);
        for (left, comparison, right) in self.ranges.iter().flat_map(|chain| chain.pairs()) {
            let (comparison, bound) = match (left.bare(), right.bare()) {
                (Some(word), _) if word == letter => (comparison, right),
                (_, Some(word)) if word == letter => (comparison.mirrored(), left),
                _ => continue,
            };
            let is_other_index = |word: &str| !self.users_of(word).is_empty();
            if bound.bare().is_some_and(is_other_index) {
                continue;
            }
            // The bound may have subscripts of its own, as in `1 <= j <= k[i]`.
            let limit = Resolver { ranges: Vec::new(), ..self.clone() }.integer(bound)?;
            match (comparison, limit) {
                (Comparison::AtLeast, Expr::Number(least @ -1000..1000)) => low = Some(least),
                (Comparison::Greater, Expr::Number(below @ -1000..1000)) => low = Some(below + 1),
                (Comparison::AtMost, limit) => high = Some(limit),
                (Comparison::Less, limit) => high = Some(limit.plus(-1)),
                _ => return only_in_places(&bound.span),
            }
        }
        Ok((low, high))
    }
}

pub fn check_position(position: &Expr, length: &Expr, span: &TextSpan) -> TextResult<()> {
    if matches!(position, Expr::Number(..1))
        || constant_difference(position, length).is_some_and(|past| past > 0)
    {
        let help = "count positions from 1, or from 0 throughout";
        return refuse(span, "the row has no such position", help);
    }
    Ok(())
}

/// How far `i+1` or `i-2` is from `letter`.
fn reach(subscript: &Term, letter: &str) -> Option<i128> {
    let TermForm::Binary(left, operator, right) = &subscript.form else { return None };
    match (left.bare() == Some(letter), operator, &right.form) {
        (true, Operator::Add, &TermForm::Number(by @ ..1000)) => Some(by),
        (true, Operator::Subtract, &TermForm::Number(by @ ..1000)) => Some(-by),
        _ => None,
    }
}
