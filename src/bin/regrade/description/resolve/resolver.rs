//! Turns written terms into expressions.

use super::lookup::{Referent, printed_values};
use crate::description::grammar::*;
use crate::description::notation::MOST_PLACES;
use crate::description::types::{Description, Expr, NameId, Operator, SequenceId};
use crate::model::failure::quoted;

/// Works out the terms of one clause. It learns what each index letter runs over as it goes, so
/// each rule of the clause takes a fresh clone.
#[derive(Clone)]
pub struct Resolver<'a> {
    pub layout: &'a Description,
    /// The names whose first position is written as 0.
    pub from_zero: &'a [NameId],
    pub(super) span: TextSpan,
    pub(super) terms: Vec<&'a Term>,
    pub(super) ranges: Vec<Chain>,
    pub(super) indices: Vec<IndexLetter>,
}

#[derive(Clone)]
pub struct IndexLetter {
    pub letter: String,
    pub sequence: SequenceId,
    /// How the sequence's first position is written.
    pub first: i128,
    /// The letter's value at the rule's first turn.
    pub start: i128,
}

impl IndexLetter {
    pub fn value(&self) -> Expr {
        Expr::Position(self.sequence).plus(self.start - 1)
    }
}

impl<'a> Resolver<'a> {
    pub fn new(layout: &'a Description, clause: &'a Clause) -> Self {
        let (terms, ranges) = (clause.terms(), clause.ranges.clone());
        Self { terms, ranges, span: clause.span.clone(), ..Self::of_layout(layout, &[]) }
    }

    /// For a length, where `i` is the turn of the repeat around it.
    pub fn of_layout(layout: &'a Description, within: &[SequenceId]) -> Self {
        let turn = within.last().filter(|_| layout.name_called("i").is_none());
        let index = |&sequence| IndexLetter { letter: "i".into(), sequence, first: 1, start: 1 };
        let indices = Vec::from_iter(turn.map(index));
        Self { layout, from_zero: &[], span: NOWHERE, terms: vec![], ranges: vec![], indices }
    }

    pub fn counting_from_zero(self, from_zero: &'a [NameId]) -> Self {
        Self { from_zero, ..self }
    }

    pub fn is_text(&self, expr: &Expr) -> bool {
        match *expr {
            Expr::Value(name) | Expr::At(name, _) | Expr::Cell(name, _) => {
                self.layout[name].is_text
            }
            _ => matches!(expr, Expr::Word(_)),
        }
    }

    pub fn integer(&mut self, term: &Term) -> TextResult<Expr> {
        let expr = self.value(term)?;
        if self.is_text(&expr) {
            let help = "for its length, write `|s|` or `s.length`";
            return refuse(&term.span, "this is a string, but a number belongs here", help);
        }
        Ok(expr)
    }

    /// An integer or a string.
    pub fn value(&mut self, Term { form, span }: &Term) -> TextResult<Expr> {
        match form {
            TermForm::Number(number) => Ok(Expr::Number(*number)),
            TermForm::Decimal(units, places) if *places <= 2 * MOST_PLACES => {
                Ok(Expr::constant(*units, *places))
            }
            TermForm::Decimal(..) => too_large(span),
            TermForm::Named(named) => {
                if named.subscripts.is_empty()
                    && let Some(position) = self.index_value(named)?
                {
                    return Ok(position);
                }
                self.element_or_cell(&self.layout.found(named)?, &named.span)
            }
            TermForm::Length(named) => self.length(named),
            TermForm::Bars(inner) => match inner.named().filter(|named| self.has_length(named)) {
                Some(named) => self.length(named),
                None => self.absolute(inner),
            },
            TermForm::Binary(left, operator, right) => self.binary(left, *operator, right, span),
            TermForm::Call(function, arguments) => self.call(function, arguments, span),
            TermForm::Quoted(word) => Ok(Expr::Word(word.clone())),
            TermForm::Tuple(_) => unsupported(span, "a number belongs here"),
        }
    }

    /// A name meant as a whole, and how many subscripts it was written with.
    pub fn subject(&self, term: &Term) -> TextResult<(NameId, usize)> {
        let Some(named) = term.named() else {
            return unsupported(&term.span, "a name belongs here");
        };
        let Referent { names, subscripts, .. } = self.layout.found(named)?;
        let from_start = |letter| self.range_of(letter).is_ok_and(|(low, _)| low <= Some(1));
        let is_whole = match names[..] {
            // A string's subscripts may go on into its characters, which no sequence counts.
            [name] if self.layout[name].is_text => {
                subscripts.iter().all(|each| self.letter_of(each).is_some_and(from_start))
            }
            _ => self.clone().value(term)? == Expr::Value(names[0]),
        };
        if is_whole { Ok((names[0], subscripts.len())) } else { only_in_places(&term.span) }
    }

    /// The names in `terms`, with tuples such as `(u, v)` and `edges[i]` opened.
    pub fn fields(&self, terms: &[Term]) -> TextResult<Vec<NameId>> {
        let mut names = Vec::new();
        for term in terms {
            match (&term.form, term.named().map(|named| self.layout.found(named)).transpose()?) {
                (TermForm::Tuple(parts), _) => names.extend(self.fields(parts)?),
                (_, Some(found)) if found.names.len() > 1 => names.extend(found.names),
                _ => names.push(self.subject(term)?.0),
            }
        }
        Ok(names)
    }

    /// The row or repeat that `found` is, unless it is a string or a single value.
    fn list_meant(&self, found: &Referent) -> Option<SequenceId> {
        let (name, count) = (&self.layout[found.names[0]], found.subscripts.len());
        let is_whole_row = count == 0 || !name.is_text && count < name.within.len();
        match found.label_depth {
            Some(depth) if found.names.len() == 1 || count == 0 => name.within.get(depth + count),
            None if self.layout.is_row(found.names[0]) && is_whole_row => name.within.last(),
            _ => None,
        }
        .copied()
    }

    /// Whether `|named|` is a length rather than an absolute value.
    fn has_length(&self, named: &Named) -> bool {
        self.layout.find(named).is_some_and(|found| {
            let is_whole = found.subscripts.is_empty() || found.label_depth.is_some();
            let is_list = found.names.len() > 1 || is_whole && self.list_meant(&found).is_some();
            is_list || self.layout[found.names[0]].is_text
        })
    }

    fn length(&mut self, named: &Named) -> TextResult<Expr> {
        // While a layout is being built, `a.length` can only be known by its name.
        let own = format!("{}{}.length", named.text, "[i]".repeat(named.subscripts.len()));
        if let Some(hidden) = self.layout.name_called(&own).filter(|_| self.layout.items.is_empty())
        {
            return Ok(Expr::Value(hidden));
        }
        // A repeat of fixed words has no name inside it to be found by.
        if let Some(repeat) =
            self.layout.labelled(&named.text).filter(|_| named.subscripts.is_empty())
            && self.layout.find(named).is_none()
        {
            return Ok(self.layout[repeat].length.clone());
        }
        let (layout, mut found) = (self.layout, self.layout.found(named)?);
        // `grid[0].length` is the width of every row.
        if let [Term { form: TermForm::Number(0), span }] = &found.subscripts[..] {
            found.subscripts = vec![Term::plain("i", span)];
        }
        if let Some(list) = self.list_meant(&found).map(|list| &layout[list]) {
            // Where all the rows are equally long, it does not matter which one is asked.
            if layout.scope_of(&list.length).len() + found.subscripts.len() > list.within.len() {
                self.run_over(&list.within, &found, &named.span)?;
            }
            return Ok(list.length.clone());
        }
        let (last, width) = (layout[found.names[0]].within.last(), found.names.len());
        let is_tuple = |items: &Vec<_>| printed_values(items) == Some(width);
        if width > 1 && last.is_some_and(|&last| layout.alternatives_of(last).iter().all(is_tuple))
        {
            return Ok(Expr::Number(width as i128));
        }
        self.string_length(&found, &named.span)
    }

    fn string_length(&mut self, found: &Referent, span: &TextSpan) -> TextResult<Expr> {
        match self.element(found, span)? {
            Expr::Value(name) => Ok(Expr::Length(name)),
            _ => unsupported(span, "a rule cannot single out the length of one string of many"),
        }
    }

    fn absolute(&mut self, inner: &Term) -> TextResult<Expr> {
        Ok(match self.integer(inner)? {
            Expr::Number(number) if number > i128::MIN => Expr::Number(number.abs()),
            inner => Expr::Absolute(Box::new(inner)),
        })
    }

    fn binary(&mut self, a: &Term, by: Operator, b: &Term, span: &TextSpan) -> TextResult<Expr> {
        // 2^127 itself is too large, but the bounds that are written with it are not.
        let is_2_to_127 = |term: &Term| {
            matches!(&term.form, TermForm::Binary(base, Operator::Power, exponent)
                if by == Operator::Subtract && [base, exponent].map(|n| n.as_number()) == [Some(2), Some(127)])
        };
        match (a.as_number(), b.as_number()) {
            (Some(0), _) if is_2_to_127(b) => return Ok(Expr::Number(i128::MIN)),
            (_, Some(n @ 1..)) if is_2_to_127(a) => return Ok(Expr::Number(i128::MAX - (n - 1))),
            _ => {}
        }
        let (left, right) = (self.integer(a)?, self.integer(b)?);
        self.combine(left, by, right, span)
    }

    fn combine(&self, left: Expr, by: Operator, right: Expr, span: &TextSpan) -> TextResult<Expr> {
        self.check_related(&left, &right, span)?;
        match (&left, by, &right) {
            (_, Operator::Divide | Operator::Remainder, Expr::Number(0)) => {
                refuse(span, "this divides by zero", "correct the divisor")
            }
            (Expr::Number(10), Operator::Power, &Expr::Number(exponent @ -36..0)) => {
                Ok(Expr::Real(1, exponent.unsigned_abs() as u32))
            }
            (_, Operator::Power, Expr::Number(..0)) => not_whole(span),
            (&Expr::Number(a), _, &Expr::Number(b)) if by.applied(a, b).is_none() => {
                too_large(span)
            }
            (Expr::Number(_) | Expr::Real(..), _, Expr::Number(_) | Expr::Real(..)) => {
                match self.layout.in_units(&left.joined(by, right)) {
                    Some((Expr::Number(units), places)) if places <= 2 * MOST_PLACES => {
                        Ok(Expr::constant(units, places))
                    }
                    Some(_) => too_large(span),
                    None => not_whole(span),
                }
            }
            _ => Ok(left.joined(by, right)),
        }
    }

    pub fn check_related(&self, left: &Expr, right: &Expr, span: &TextSpan) -> TextResult<()> {
        if self.layout.pair_up(&self.layout.scope_of(left), &self.layout.scope_of(right)) {
            return Ok(());
        }
        let help =
            "only rows of one length pair up; give them that, or check the rule with --validator";
        refuse(span, "these values are in unrelated rows", help)
    }

    fn call(&mut self, function: &str, arguments: &[Term], span: &TextSpan) -> TextResult<Expr> {
        match (function, arguments) {
            ("min" | "max" | "gcd", [first, rest @ ..]) if !rest.is_empty() => {
                let operator = match function {
                    "min" => Operator::Min,
                    "max" => Operator::Max,
                    _ => Operator::Gcd,
                };
                rest.iter().try_fold(self.integer(first)?, |best, next| {
                    let next = self.integer(next)?;
                    self.combine(best, operator, next, span)
                })
            }
            ("abs", [inner]) => self.absolute(inner),
            ("len" | "strlen", [inner]) => match inner.named() {
                Some(named) => self.string_length(&self.layout.found(named)?, &inner.span),
                None => {
                    let help = "write `|s|` or `a.length`";
                    refuse(&inner.span, "only a string or a row has a length", help)
                }
            },
            ("sum", [part, range @ ..]) if matches!(range.len(), 0 | 3) => self.sum(part, range),
            ("count", [subject, wanted]) => self.count(subject, wanted),
            _ => {
                let help = "write it as in `min(n, 500)`, `sum(a)` or `count(s, \"#\")`";
                refuse(span, format!("{} does not take these arguments", quoted(function)), help)
            }
        }
    }

    /// Over the innermost row or repeat. `sum(a[i], i, 1, n)` gives the index a `range`.
    fn sum(&self, part: &Term, range: &[Term]) -> TextResult<Expr> {
        let chain = |[letter, low, high]: [Term; 3]| Chain::between(low, vec![letter], high);
        let ranges = Vec::from_iter(range.first_chunk().cloned().map(chain));
        let mut inner = Resolver { ranges, indices: Vec::new(), ..self.clone() };
        let each = inner.integer(part)?;
        let depth = self.layout.scope_of(&each).len();
        let covers = |index: &IndexLetter| {
            range[0].bare() == Some(&index.letter)
                && index.start == index.first
                && self.layout.inside(index.sequence).len() == depth
        };
        if depth == 0 {
            let help = "sum a row, or a name inside a repeat such as `t { n; a[n] }`";
            refuse(&part.span, "this has just one value, so there is nothing to add up", help)
        } else if !range.is_empty() && !inner.indices.iter().any(covers) {
            unsupported(&part.span, "a sum must run over one whole row")
        } else {
            Ok(Expr::Sum(Box::new(each)))
        }
    }

    /// Of many strings, `count(s, "#")` counts in all, and `count(s[i], "#")` in each by itself.
    fn count(&mut self, subject: &Term, wanted: &Term) -> TextResult<Expr> {
        let (name, subscripts) = self.subject(subject)?;
        let written = match &wanted.form {
            TermForm::Quoted(text) => text.clone(),
            TermForm::Number(number) => number.to_string(),
            _ => wanted.bare().unwrap_or("").to_owned(),
        };
        if self.layout[name].is_text {
            let levels = self.layout.levels(name);
            let Ok(letter) = written.parse() else {
                let help = "write it as in `count(s, \"#\")`";
                return refuse(&wanted.span, "only one character can be counted", help);
            };
            let is_each = levels == 0 || (1..=levels).contains(&subscripts);
            let count = if is_each { Expr::CountCharacter } else { Expr::CountInAll };
            return Ok(count(name, letter));
        }
        let number = match wanted.form {
            TermForm::Quoted(_) => written.parse().ok().map(Expr::Number),
            _ => Some(self.integer(wanted)?),
        };
        if let (Some(Expr::Number(number)), [_, ..]) = (number, &self.layout[name].within[..]) {
            return Ok(Expr::CountNumber(name, number));
        }
        let help =
            "count a fixed number in a row, or say first that this is a string: `s in [a-z]`";
        refuse(&subject.span, "this cannot be counted", help)
    }
}
