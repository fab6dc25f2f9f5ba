//! Alphabets, and values that are one of a few.

use super::bounds::plus;
use super::lookup::{each_meant, find};
use super::resolver::Resolver;
use super::syntax::{
    Claim, Form, Member, Result, Shape, Statement, Term, USE_A_VALIDATOR, fault, only_in_places,
};
use crate::description::{Comparison, Description, Expr, Item, NameId, Rule};
use crate::model::failure::quoted;

/// The names that the statements treat as strings.
pub fn strings(draft: &Description, statements: &[Statement]) -> Vec<String> {
    let mut names = Vec::new();
    for statement in statements {
        let found = |terms: &[Term]| {
            let terms = terms.iter().flat_map(|term| each_meant(draft, term));
            Vec::from_iter(terms.filter_map(|term| find(draft, term.named()?)))
        };
        let subjects = match &statement.claim {
            Claim::Alphabet(subjects, _) => found(subjects),
            Claim::Property(property, subjects) if property == "string" => found(subjects),
            Claim::OneOf(subjects, members) => {
                let has_words =
                    members.iter().any(|member| !matches!(member.form, Form::Number(_)));
                let mut found = found(subjects);
                found.retain(|each| {
                    has_words || each.subscripts.len() > draft.names[each.names[0].0].within.len()
                });
                found
            }
            Claim::Chain(chain) => {
                found(&Vec::from_iter(chain.pairs().filter_map(text_in).cloned()))
            }
            _ => Vec::new(),
        };
        names
            .extend(subjects.iter().filter(|each| each.names.len() == 1).map(|each| each.names[0]));
        for term in
            statement.terms().into_iter().filter(|term| matches!(term.shape, Shape::Length(_)))
        {
            if let Ok(Expr::Length(name)) = Resolver::new(draft, statement, &[]).integer(term) {
                names.push(name);
            }
        }
    }
    // What is not printed is a length.
    for item in draft.all_items() {
        names.retain(|name| !matches!(item, Item::Hidden(hidden) if hidden == name));
    }
    names.iter().map(|name| draft.names[name.0].text.clone()).collect()
}

/// The `s` of `s = "yes"`, and of `1 <= |s|` or `|s| = n`, which nobody writes of a number so called.
fn text_in<'t>((left, comparison, right): (&'t Term, Comparison, &'t Term)) -> Option<&'t Term> {
    let is_usual =
        |inner: &Term| inner.named().is_some_and(|named| named.text.eq_ignore_ascii_case("s"));
    match (&left.shape, comparison, &right.shape) {
        (.., Shape::Quoted(_)) => Some(left),
        (Shape::Number(1..), Comparison::AtMost, Shape::Bars(inner))
        | (Shape::Bars(inner), Comparison::Equal, _) => {
            Some(&**inner).filter(|inner| is_usual(inner))
        }
        _ => None,
    }
}

/// The strings whose length some statement speaks of.
pub fn measured(layout: &Description, statements: &[Statement]) -> Vec<NameId> {
    let lengths = statements.iter().flat_map(|statement| {
        let is_length = |term: &&Term| {
            matches!(term.shape, Shape::Length(_) | Shape::Bars(_) | Shape::Call(..))
        };
        let terms = statement.terms().into_iter().filter(is_length);
        terms.filter_map(move |term| Resolver::new(layout, statement, &[]).integer(term).ok())
    });
    lengths
        .filter_map(|length| if let Expr::Length(name) = length { Some(name) } else { None })
        .collect()
}

impl Resolver<'_> {
    /// A name meant as a whole, and how many subscripts it was written with.
    pub fn subject(&self, term: &Term) -> Result<(NameId, usize)> {
        let Some(named) = term.named() else {
            return fault(&term.span, "a name belongs here", USE_A_VALIDATOR);
        };
        let (found, mut own) = (self.found(named)?, self.clone());
        let (name, count) = (found.names[0], found.subscripts.len());
        let described = &self.layout.names[name.0];
        let is_whole = match &term.shape {
            // These subscripts may go on into the characters, which no sequence counts.
            _ if described.is_text && found.names.len() == 1 => {
                let from_start = |letter| {
                    self.range_of(letter).is_ok_and(|(low, _)| low.is_none_or(|low| low <= 1))
                };
                let is_run = matches!(term.shape, Shape::Run { .. });
                found.subscripts.iter().enumerate().all(|(at, subscript)| match subscript.shape {
                    Shape::Number(0 | 1) => is_run && at + 1 == count,
                    _ => self.letter_of(subscript).is_some_and(from_start),
                })
            }
            _ => own.value(term)? == Expr::Value(name),
        };
        if !is_whole {
            return only_in_places(&term.span);
        }
        Ok((name, count))
    }

    /// The length that the range of a character's index gives its string: `s_j … (1 ≤ j ≤ w)`.
    pub fn ranged_width(&self, subject: &Term) -> Result<Option<Rule>> {
        let Some(found) = subject.named().and_then(|named| find(self.layout, named)) else {
            return Ok(None);
        };
        let name = found.names[0];
        let in_string = found.subscripts.get(self.layout.names[name.0].within.len());
        let Some(letter) = in_string.and_then(Term::bare) else { return Ok(None) };
        let (Some(low), Some(high)) = self.range_of(letter)? else { return Ok(None) };
        self.compare(Expr::Length(name), Comparison::Equal, plus(high, 1 - low), &subject.span)
            .map(Some)
    }

    pub fn alphabet(&self, subject: &Term, letters: &[char]) -> Result<Rule> {
        let (name, _) = self.subject(subject)?;
        if !self.layout.names[name.0].is_text {
            return fault(
                &subject.span,
                "this is a length, not a string",
                "name a value that is printed",
            );
        }
        Ok(Rule::Alphabet(name, without_repeats(letters.iter().copied())))
    }

    /// `measured` holds the strings that have a length of their own.
    pub fn one_of(&self, subject: &Term, members: &[Member], measured: &[NameId]) -> Result<Rule> {
        let (name, subscripts) = self.subject(subject)?;
        let described = &self.layout.names[name.0];
        let number = |member: &Member| {
            if let Form::Number(number) = member.form { Some(number) } else { None }
        };
        let is_name = |member: &&Member| {
            member.form == Form::Word && self.layout.name_called(&member.text).is_some()
        };
        if let Some(member) = members.iter().find(is_name)
            && members.iter().all(|member| is_name(&member) || number(member).is_some())
        {
            let cause = format!(
                "{} is a name, but only fixed numbers or words can be listed",
                quoted(&member.text)
            );
            return fault(
                &subject.span,
                cause,
                "put it in double quotes if the word itself is meant",
            );
        }
        if !described.is_text {
            let numbers: Option<Vec<_>> = members.iter().map(number).collect();
            let Some(numbers) = numbers else {
                return fault(&subject.span, "this is a length, not a string", "list numbers");
            };
            return Ok(Rule::NumberIn(name, without_repeats(numbers)));
        }
        let letters: Option<Vec<char>> =
            members.iter().map(|member| member.text.parse().ok()).collect();
        let is_character = subscripts > described.within.len();
        let is_of_letters =
            subscripts > 0 || members.iter().any(|member| member.form == Form::Letter);
        match letters {
            Some(letters) if is_character || is_of_letters && measured.contains(&name) => {
                Ok(Rule::Alphabet(name, without_repeats(letters)))
            }
            _ if is_character => {
                fault(&subject.span, "this is one character", "list single characters")
            }
            _ if members
                .iter()
                .any(|member| member.text.split_whitespace().ne([member.text.as_str()])) =>
            {
                fault(
                    &subject.span,
                    "a word cannot be empty or hold a space",
                    "describe it as a string: `s in [a-z ]`",
                )
            }
            _ => Ok(Rule::WordIn(
                name,
                without_repeats(members.iter().map(|member| member.text.clone())),
            )),
        }
    }
}

fn without_repeats<T: Clone + Eq + std::hash::Hash>(all: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = std::collections::HashSet::new();
    all.into_iter().filter(|each| seen.insert(each.clone())).collect()
}
