//! Rules that have options or a condition, and the comparisons that they are made of.

use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::types::{Comparison, Expr, Relation, Rule};

impl Resolver<'_> {
    pub fn relation(
        &mut self,
        (left, how, right): TermPair,
        span: &TextSpan,
    ) -> TextResult<Relation> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        let (left, right) = (self.as_beside(left, &right, span)?, right);
        let right = self.as_beside(right, &left, span)?;
        self.check_related(&left, &right, span)?;
        match (self.is_text(&left), self.is_text(&right), how.rises()) {
            (false, false, _) | (true, true, None) => Ok((left, how, right)),
            _ => {
                let help = "for its length, write `|s|` or `s.length`";
                refuse(span, "a string can only equal another string, or differ from it", help)
            }
        }
    }

    /// Beside a character, a digit is a character too, and a longer word is a slip.
    fn as_beside(&self, own: Expr, other: &Expr, span: &TextSpan) -> TextResult<Expr> {
        let is_character =
            matches!(other, Expr::Cell(name, all) if all.len() > self.layout[*name].within.len());
        match own {
            Expr::Number(digit @ 0..=9) if is_character => Ok(Expr::Word(digit.to_string())),
            Expr::Word(word) if is_character && word.chars().count() != 1 => {
                refuse(span, "this is one character", "compare it with a single character")
            }
            _ => Ok(own),
        }
    }

    /// One rule for each way in which the condition can be met.
    pub fn either(&self, given: &[Vec<Chain>], options: &[Vec<Chain>]) -> TextResult<Vec<Rule>> {
        let unconditional = given.is_empty().then_some(&[][..]);
        let conditions = given.iter().map(Vec::as_slice).chain(unconditional);
        conditions.map(|condition| self.conditional(condition, options)).collect()
    }

    fn conditional(&self, given: &[Chain], options: &[Vec<Chain>]) -> TextResult<Rule> {
        // An index letter means the same throughout.
        let (mut own, span) = (self.clone(), &self.span);
        let mut relations = |pairs: Vec<TermPair>| {
            pairs.into_iter().map(|pair| own.relation(pair, span)).collect::<TextResult<Vec<_>>>()
        };
        let options =
            options.iter().map(|option| relations(option.iter().flat_map(Chain::pairs).collect()));
        let options = options.collect::<TextResult<Vec<_>>>()?;
        let given =
            relations(given.iter().flat_map(Chain::pairs).chain(self.related_indices()).collect())?;
        if let ([], [option]) = (&given[..], &options[..])
            && let [(left, how, right)] = &option[..]
        {
            return Ok(Rule::Compare(left.clone(), *how, right.clone()));
        }
        let rule = Rule::Either { given, options };
        self.check_all_related(&Vec::from_iter(rule.sides()), span).map(|()| rule)
    }

    /// For a set that a name cannot simply be given: one of names, or one for a single cell.
    pub fn equal_to_any(
        &self,
        subject: &Term,
        members: impl Iterator<Item = Term>,
    ) -> TextResult<Rule> {
        let options = members.map(|member| vec![Chain::pair(subject, Comparison::Equal, &member)]);
        self.conditional(&[], &Vec::from_iter(options))
    }

    /// Whether `subject` is one value of many, as `a[1]` and `s[n]` are.
    pub fn is_single(&self, subject: &Term) -> bool {
        self.subject(subject).is_err()
            && matches!(self.clone().value(subject), Ok(Expr::At(..) | Expr::Cell(..)))
    }
}
