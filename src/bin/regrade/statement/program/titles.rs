//! Takes a story's own nouns for numbers, as in "a weight w and a worth v" or "the n daily profits".
//! That can also find values where there are none, so it is tried only when no layout fits without it.

use super::phrases::{CASES, LINES, count_of, is_adjective};
use super::pieces::{Piece, PieceKind};

/// Each piece keeps its text, so messages still quote the statement.
pub fn as_numbers(mut pieces: Vec<Piece>) -> Vec<Piece> {
    let nouns = Vec::from_iter((0..pieces.len()).map(|at| number_noun(&pieces, at)));
    for (piece, noun) in pieces.iter_mut().zip(nouns) {
        if let Some(noun) = noun {
            piece.kind = PieceKind::Word(noun.into());
        }
    }
    pieces
}

fn number_noun(pieces: &[Piece], at: usize) -> Option<&'static str> {
    let is_unknown = |piece: &Piece| {
        is_adjective(piece) && ![CASES, LINES, "a an"].iter().any(|words| piece.is(words))
    };
    let next = pieces.get(at + 1);
    if !is_unknown(&pieces[at]) || next.is_some_and(is_unknown) {
        return None;
    }
    let determiner = pieces[..at].iter().rev().find(|piece| !is_unknown(piece))?;
    if pieces[at].text.ends_with('s') && count_of(determiner).is_some() {
        return Some("integers");
    }
    let is_named = next.is_some_and(|next| next.name().is_some());
    let is_bounded = next.is_some_and(|next| next.is("from between"));
    (determiner.is("a an the") && is_named || determiner.is("a an") && is_bounded)
        .then_some("integer")
}
