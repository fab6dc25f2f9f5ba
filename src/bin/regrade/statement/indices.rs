//! Subscripts: which row each index letter runs over, and from where.

use super::bounds::{constant_difference, plus};
use super::lookup::{Found, INDEX_LETTERS, find, printed_values};
use super::resolver::Resolver;
use super::syntax::{Named, Result, Shape, Span, Term, USE_A_VALIDATOR, fault, only_in_places};
use crate::description::{Comparison, Expr, NameId, Operator, SequenceId};

#[derive(Clone)]
pub struct Index {
    pub letter: String,
    pub sequence: SequenceId,
    /// How the sequence's first position is written.
    pub first: i128,
    /// The letter's value at the rule's first turn.
    pub start: i128,
}

impl Index {
    fn value(&self) -> Expr {
        plus(Expr::Position(self.sequence), self.start - 1)
    }
}

impl Resolver<'_> {
    /// Whether this word, in a subscript, runs over positions rather than naming one.
    pub fn is_index(&self, word: &str) -> bool {
        let is_ranged = self.given.iter().any(|chain| {
            chain.sides.len() > 2 && chain.sides[1].iter().any(|term| term.bare() == Some(word))
        });
        let is_name = self.layout.name_called(word).is_some();
        INDEX_LETTERS.contains(&word) || word.chars().count() == 1 && (is_ranged || !is_name)
    }

    pub fn letter_of<'t>(&self, subscript: &'t Term) -> Option<&'t str> {
        subscript.bare().filter(|word| self.is_index(word))
    }

    /// The index letters in a subscript. Within arithmetic, `k` may be a value, as in `a[n-k]`.
    fn letters_in<'t>(&self, subscript: &'t Term) -> Vec<&'t str> {
        let is_value = |word: &str| {
            word == "k" && subscript.bare().is_none() && self.layout.name_called(word).is_some()
        };
        subscript
            .parts()
            .into_iter()
            .filter_map(|part| self.letter_of(part))
            .filter(|word| !is_value(word))
            .collect()
    }

    /// Each name of the statement that has `letter` in a subscript.
    pub fn users_of(&self, letter: &str) -> Vec<Found> {
        let found = self.terms.iter().filter_map(|term| match &term.shape {
            Shape::Named(named) | Shape::Length(named) => find(self.layout, named),
            _ => None,
        });
        found
            .filter(|found| {
                found.subscripts.iter().any(|each| self.letters_in(each).contains(&letter))
            })
            .collect()
    }

    /// The value of `named` if it is an index letter, as in `p[i] <= i`.
    pub fn index_value(&mut self, named: &Named) -> Result<Option<Expr>> {
        let letter = named.text.as_str();
        if !self.indices.iter().any(|index| index.letter == letter) && self.is_index(letter) {
            let is_name = self.layout.name_called(letter).is_some();
            if let Some(user) = self.users_of(letter).first().filter(|_| !is_name) {
                self.bind_all(user, &named.span)?;
            } else if letter == "i" && !is_name {
                let names = self.terms.iter().filter_map(|term| find(self.layout, term.named()?));
                let deepest = names
                    .map(|found| found.names[0])
                    .max_by_key(|name| self.layout.names[name.0].within.len());
                if let Some((name, &sequence)) =
                    deepest.and_then(|name| Some((name, self.layout.names[name.0].within.last()?)))
                {
                    self.bind(letter, sequence, name, &named.span)?;
                }
            }
        }
        // `a_k <= k` may speak of the value k, but never `a_i <= i`.
        let is_value = letter == "k" && self.layout.name_called(letter).is_some();
        Ok(self.indices.iter().find(|index| index.letter == letter && !is_value).map(Index::value))
    }

    /// The sequence that each subscript of `found` is a position in.
    fn aligned(
        &self,
        within: &[SequenceId],
        found: &Found,
        span: &Span,
    ) -> Result<Vec<SequenceId>> {
        let count = found.subscripts.len();
        let start = found.label_depth.or(within.len().checked_sub(count));
        let name = &self.layout.names[found.names[0].0];
        match start.and_then(|start| within.get(start..start + count)) {
            Some([outer, ..])
                if name.is_text
                    && count == within.len()
                    && self.layout.repeats_cases(*outer)
                    && printed_values(&self.layout.alternatives_of(*outer)[0]) != Some(1) =>
            {
                fault(span, "a rule cannot single out a character", USE_A_VALIDATOR)
            }
            Some(sequences) => Ok(sequences.to_vec()),
            None if name.is_text => {
                fault(span, "a rule cannot single out a character", USE_A_VALIDATOR)
            }
            None => {
                let help =
                    format!("drop a subscript, or make it a row in the layout: `{}[n]`", name.text);
                fault(
                    span,
                    format!("`{}` has more subscripts here than the layout gives it", name.text),
                    help,
                )
            }
        }
    }

    fn bind_all(&mut self, found: &Found, span: &Span) -> Result<Vec<SequenceId>> {
        let sequences = self.aligned(&self.layout.names[found.names[0].0].within, found, span)?;
        for (subscript, &sequence) in found.subscripts.iter().zip(&sequences) {
            for letter in self.letters_in(subscript) {
                self.bind(letter, sequence, found.names[0], span)?;
            }
        }
        Ok(sequences)
    }

    /// Requires that each subscript of `found` runs over the whole of its sequence.
    pub fn run_over(&mut self, within: &[SequenceId], found: &Found, span: &Span) -> Result<()> {
        for (subscript, sequence) in found.subscripts.iter().zip(self.aligned(within, found, span)?)
        {
            let letter = self.letter_of(subscript);
            let index = letter
                .map(|letter| self.bind(letter, sequence, found.names[0], span))
                .transpose()?;
            if !index.is_some_and(|index| {
                self.is_current(&plus(index.value(), 1 - index.first), sequence)
            }) {
                return only_in_places(span);
            }
        }
        Ok(())
    }

    fn is_current(&self, position: &Expr, sequence: SequenceId) -> bool {
        matches!(position, Expr::Position(other) if self.runs_with(*other, sequence))
    }

    fn runs_with(&self, one: SequenceId, other: SequenceId) -> bool {
        let (one, other) = (self.layout.inside(one), self.layout.inside(other));
        one.len() == other.len() && self.layout.pair_up(&one, &other)
    }

    /// The value that a name with its subscripts stands for.
    pub fn element(&mut self, found: &Found, span: &Span) -> Result<Expr> {
        let [name] = found.names[..] else {
            return fault(span, "this holds several values", "name one, as in `edges[i][0]`");
        };
        let within = &self.layout.names[name.0].within;
        let sequences = self.bind_all(found, span)?;
        let (Some((last, outer)), Some(&sequence)) =
            (found.subscripts.split_last(), sequences.last())
        else {
            return Ok(Expr::Value(name));
        };
        if within.last() != Some(&sequence) {
            return self.run_over(within, found, span).map(|()| Expr::Value(name));
        }
        let rows =
            Found { names: vec![name], subscripts: outer.to_vec(), label_depth: found.label_depth };
        self.run_over(&within[..within.len() - 1], &rows, span)?;
        let index_of = |letter: &str| self.indices.iter().find(|index| index.letter == letter);
        let own = self
            .letters_in(last)
            .into_iter()
            .filter_map(index_of)
            .find(|index| self.runs_with(index.sequence, sequence));
        let first = own.map_or(self.first_of(name), |index| index.first);
        let written = match self.letter_of(last).and_then(index_of) {
            Some(index) => index.value(),
            None => self.integer(last)?,
        };
        let position = plus(written, 1 - first);
        if self.is_current(&position, sequence) {
            return Ok(Expr::Value(name));
        }
        let length = &self.layout.sequences[sequence.0].length;
        if matches!(position, Expr::Number(..1))
            || constant_difference(&position, length).is_some_and(|past| past > 0)
        {
            return fault(
                span,
                "the row has no such position",
                "count positions from 1, or from 0 throughout",
            );
        }
        self.check_related(&Expr::Value(name), &position, span)?;
        Ok(Expr::At(name, Box::new(position)))
    }

    fn first_of(&self, name: NameId) -> i128 {
        (!self.from_zero.contains(&name)).into()
    }

    fn bind(
        &mut self,
        letter: &str,
        sequence: SequenceId,
        name: NameId,
        span: &Span,
    ) -> Result<Index> {
        if let Some(index) = self.indices.iter().find(|index| index.letter == letter) {
            return Ok(index.clone());
        }
        let depth = |sequence: SequenceId| self.layout.sequences[sequence.0].within.len();
        if self.indices.iter().any(|index| depth(index.sequence) == depth(sequence)) {
            return fault(
                span,
                "a rule cannot relate every position to every other",
                USE_A_VALIDATOR,
            );
        }
        let (low, high) = self.range_of(letter)?;
        let usual = self.first_of(name).min(low.unwrap_or(1).max(0));
        let reaches = Vec::from_iter(
            self.users_of(letter)
                .iter()
                .flat_map(|user| &user.subscripts)
                .filter_map(|each| reach(each, letter)),
        );
        let (back, ahead) =
            (reaches.iter().fold(0, |a, &b| b.min(a)), reaches.iter().fold(0, |a, &b| b.max(a)));
        let length = &self.layout.sequences[sequence.0].length;
        let first =
            high.map_or(Some(usual), |high| constant_difference(&plus(high, ahead + 1), length));
        let (first, start) = match (first, low) {
            (Some(first), Some(low)) if first == low + back => (first, first),
            (Some(first), None) if first == usual || first == 0 => (first, first),
            (Some(first), Some(low)) if first == usual && low > first => (first, low),
            _ => {
                let help =
                    "check the length in the layout; a rule for part of a row needs --validator";
                return fault(
                    span,
                    format!("the range of {letter} is not the whole of this row"),
                    help,
                );
            }
        };
        let index = Index { letter: letter.to_owned(), sequence, first, start };
        self.indices.push(index.clone());
        Ok(index)
    }

    /// The least and greatest value that the statement gives to an index.
    pub fn range_of(&self, letter: &str) -> Result<(Option<i128>, Option<Expr>)> {
        let (mut low, mut high) = (None, None);
        for (left, comparison, right) in self.given.iter().flat_map(|chain| chain.pairs()) {
            let (comparison, bound) = match (left.bare(), right.bare()) {
                (Some(word), _) if word == letter => (comparison, right),
                (_, Some(word)) if word == letter => (comparison.mirrored(), left),
                _ => continue,
            };
            let is_other_index = |word: &str| !self.users_of(word).is_empty();
            if bound.bare().is_some_and(is_other_index) {
                continue;
            }
            // The bound may have subscripts of its own, as in `1 ≤ j ≤ k_i`.
            let limit = Resolver { given: Vec::new(), ..self.clone() }.integer(bound)?;
            match (comparison, limit) {
                (Comparison::AtLeast, Expr::Number(least @ -1000..1000)) => low = Some(least),
                (Comparison::Greater, Expr::Number(below @ -1000..1000)) => low = Some(below + 1),
                (Comparison::AtMost, limit) => high = Some(limit),
                (Comparison::Less, limit) => high = Some(plus(limit, -1)),
                _ => {
                    return only_in_places(&bound.span);
                }
            }
        }
        Ok((low, high))
    }

    /// The name that `a_1, …, a_n` covers, which must be all of it.
    pub fn run(&mut self, first: &Named, last: &Named, span: &Span) -> Result<NameId> {
        let (mut start, end) = (self.found(first)?, self.found(last)?);
        let name = start.names[0];
        let within = &self.layout.names[name.0].within;
        if let (Some(low), Some(high), Some((own, outer))) =
            (start.subscripts.pop(), end.subscripts.last(), within.split_last())
            && start.names == end.names
        {
            self.run_over(outer, &start, span)?;
            let count =
                plus(self.integer(high)?.joined(Operator::Subtract, self.integer(&low)?), 1);
            if constant_difference(&count, &self.layout.sequences[own.0].length) == Some(0) {
                return Ok(name);
            }
        }
        let help = "check the length in the layout; a rule for part of a row needs --validator";
        fault(span, "this is not the whole of a row of the layout", help)
    }
}

/// How far `i+1` or `i-2` is from `letter`.
fn reach(subscript: &Term, letter: &str) -> Option<i128> {
    let Shape::Binary(left, operator, right) = &subscript.shape else { return None };
    match (left.bare() == Some(letter), operator, &right.shape) {
        (true, Operator::Add, &Shape::Number(by @ ..1000)) => Some(by),
        (true, Operator::Subtract, &Shape::Number(by @ ..1000)) => Some(-by),
        _ => None,
    }
}
