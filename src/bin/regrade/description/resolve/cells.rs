//! Subscripts that pick one cell of a grid, or one character of a string.

use super::indices::check_position;
use super::lookup::Referent;
use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::types::{Expr, NameId};

impl Resolver<'_> {
    /// What [`Self::element`] gives where it can, since far more is known of such a value.
    pub fn element_or_cell(&mut self, found: &Referent, span: &TextSpan) -> TextResult<Expr> {
        let is_character = self.picks_character(found);
        let before = self.clone();
        if !is_character {
            match self.element(found, span) {
                Err(_)
                    if found.names.len() == 1 && self.first_subscripted(found, false).is_some() => {
                }
                element => return element,
            }
        }
        *self = before;
        self.cell(found, is_character, span)
    }

    /// With cases, `s[1]` is the first character of each case's string, and not the first string.
    fn picks_character(&self, Referent { names, subscripts, label_depth }: &Referent) -> bool {
        let (&[name], Some(last)) = (&names[..], subscripts.last()) else { return false };
        let (depth, levels) = (self.layout[name].within.len(), self.layout.levels(name));
        let is_past = match label_depth {
            Some(start) => start + subscripts.len() == depth + 1,
            None => subscripts.len() == depth + 1 || subscripts.len() == levels + 1,
        };
        // An index may have got its range from an earlier row, but no string can give it one.
        let outer = &subscripts[..subscripts.len() - 1];
        let is_bound = |letter: &&str| {
            outer.iter().any(|each| self.letters_in(each).contains(letter))
                || levels == depth && self.indices.iter().any(|index| index.letter == *letter)
        };
        self.layout[name].is_text && is_past && self.letters_in(last).iter().all(is_bound)
    }

    /// How many of the repeats around the name have no subscript, if the others all have one.
    fn first_subscripted(&self, found: &Referent, is_character: bool) -> Option<usize> {
        let name = found.names[0];
        let count = found.subscripts.len() - usize::from(is_character);
        let start = self.layout[name].within.len().checked_sub(count)?;
        // With cases, the one subscript too many of `s[i]` or `s[i][j]` is a character's.
        let is_too_deep = self.layout[name].is_text && count > self.layout.levels(name);
        let is_aligned = found.label_depth.is_none_or(|depth| depth == start);
        (is_aligned && (is_character || !is_too_deep)).then_some(start)
    }

    fn cell(&mut self, found: &Referent, is_character: bool, span: &TextSpan) -> TextResult<Expr> {
        let (layout, name) = (self.layout, found.names[0]);
        let Some(start) = self.first_subscripted(found, is_character) else {
            return only_in_places(span);
        };
        let (outer, own) = layout[name].within.split_at(start);
        let mut indices = Vec::from_iter(outer.iter().map(|&sequence| Expr::Position(sequence)));
        for (subscript, &sequence) in found.subscripts.iter().zip(own) {
            for letter in self.letters_in(subscript) {
                self.bind(letter, sequence, name, span)?;
            }
            let position = self.position(subscript, name)?;
            check_position(&position, &layout[sequence].length, span)?;
            indices.push(position);
        }
        if let Some(subscript) = found.subscripts.last().filter(|_| is_character) {
            let position = self.position(subscript, name)?;
            check_position(&position, &Expr::Length(name), span)?;
            indices.push(position);
        }
        self.check_all_related(&Vec::from_iter(&indices), span)?;
        Ok(Expr::Cell(name, indices))
    }

    /// From 1, however the subscript counts.
    fn position(&mut self, subscript: &Term, name: NameId) -> TextResult<Expr> {
        let letters = self.letters_in(subscript);
        let index = self.indices.iter().find(|index| letters.contains(&&*index.letter)).cloned();
        let first = index.as_ref().map_or(self.first_of(name), |index| index.first);
        let written = match index.filter(|_| subscript.bare().is_some()) {
            Some(index) => index.value(),
            None => self.integer(subscript)?,
        };
        Ok(written.plus(1 - first))
    }

    pub fn check_all_related(&self, all: &[&Expr], span: &TextSpan) -> TextResult<()> {
        let deepest = all.iter().max_by_key(|each| self.layout.scope_of(each).len());
        all.iter().zip(deepest.iter().cycle()).try_for_each(|(a, b)| self.check_related(a, b, span))
    }
}
