//! Groups a sentence's atoms by the part that they play: names, counts, bounds and asides.

use super::atoms::{Atom, AtomKind, Symbol, atoms, is_among, source};

#[derive(Clone, Debug, PartialEq)]
pub enum PieceKind {
    Word(String),
    Name(Symbol),
    /// A number, or arithmetic such as `n - 1`.
    Amount,
    Dots,
    /// A formula that compares.
    Bound,
    /// What stood in round brackets.
    Aside,
    Code(String),
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Piece {
    pub kind: PieceKind,
    /// As it was written, with whole formulas.
    pub text: String,
    pub is_spaced: bool,
    /// Where it begins in its sentence.
    pub start: usize,
}

impl Piece {
    pub fn is(&self, words: &str) -> bool {
        matches!(&self.kind, PieceKind::Word(word) if is_among(word, words))
    }

    pub fn is_mark(&self, marks: &str) -> bool {
        matches!(self.kind, PieceKind::Mark(mark) if marks.contains(mark))
    }

    pub fn name(&self) -> Option<&Symbol> {
        if let PieceKind::Name(symbol) = &self.kind { Some(symbol) } else { None }
    }

    /// Its text outside a formula.
    pub fn bare(&self) -> &str {
        self.text.trim_matches('$')
    }

    pub fn number(&self) -> Option<i128> {
        self.bare().parse().ok()
    }
}

pub fn has_word(pieces: &[Piece], words: &str) -> bool {
    pieces.iter().any(|piece| piece.is(words))
}

pub fn joined<'a>(pieces: impl IntoIterator<Item = &'a Piece>) -> String {
    let mut text = String::new();
    for piece in pieces {
        let is_aside = piece.kind == PieceKind::Aside;
        let space = if piece.is_spaced || piece.text.starts_with('$') { " " } else { "" };
        text +=
            &if is_aside { format!(" ({})", piece.text) } else { format!("{space}{}", piece.text) };
    }
    text.trim().to_owned()
}

pub fn pieces(text: &str) -> Vec<Piece> {
    let (atoms, mut all) = (atoms(text), Vec::<Piece>::new());
    let mut rest = &atoms[..];
    while let Some(first) = rest.first() {
        if let Some(length) = aside_length(rest) {
            let is_closed = rest[length - 1].kind == AtomKind::Mark(')');
            let text = source(text, &rest[1..length - usize::from(is_closed)]);
            all.push(Piece {
                kind: PieceKind::Aside,
                text,
                is_spaced: true,
                start: first.span.start,
            });
            rest = &rest[length..];
            continue;
        }
        let goes_on = |&at: &usize| {
            first.formula.is_some()
                && rest[at].formula == first.formula
                && aside_length(&rest[at..]).is_none()
        };
        let (own, after) = rest.split_at(1 + (1..rest.len()).take_while(goes_on).count());
        for part in parts_of(own) {
            add(&mut all, piece(text, part));
        }
        rest = after;
    }
    all
}

/// In a formula, brackets are an aside only if they hold a comparison.
fn aside_length(atoms: &[Atom]) -> Option<usize> {
    let first = atoms.first().filter(|first| first.kind == AtomKind::Mark('('))?;
    let mut depth = 0;
    let closes = |atom: &Atom| {
        depth += i32::from(atom.kind == AtomKind::Mark('('))
            - i32::from(atom.kind == AtomKind::Mark(')'));
        depth == 0
    };
    let dash = || atoms.iter().position(|atom| atom.kind == AtomKind::Mark('—'));
    let length =
        atoms.iter().position(closes).map(|last| last + 1).or_else(dash).unwrap_or(atoms.len());
    let compares = atoms[..length].iter().any(|atom| atom.kind == AtomKind::Relation);
    (length > 1 && (compares || first.formula.is_none())).then_some(length)
}

/// A formula that compares stays whole. A list falls into its entries.
fn parts_of(formula: &[Atom]) -> Vec<&[Atom]> {
    if formula.iter().any(|atom| atom.kind == AtomKind::Relation) {
        let is_stop = |atom: &Atom| matches!(atom.kind, AtomKind::Mark('.' | ','));
        let stop = formula.last().is_some_and(is_stop);
        let (bound, stop) = formula.split_at(formula.len() - usize::from(stop));
        return [bound, stop].into_iter().filter(|part| !part.is_empty()).collect();
    }
    let formula = match formula {
        [open, inner @ .., close]
            if matches!(
                (&open.kind, &close.kind),
                (AtomKind::Mark('(' | '['), AtomKind::Mark(')' | ']'))
            ) && inner.iter().any(|atom| atom.kind == AtomKind::Mark(',')) =>
        {
            inner
        }
        whole => whole,
    };
    let is_apart = |atom: &Atom| {
        matches!(atom.kind, AtomKind::Dots | AtomKind::Code(_) | AtomKind::Mark(',' | '.' | ':'))
    };
    let is_operand = |atom: &Atom| matches!(atom.kind, AtomKind::Symbol(_) | AtomKind::Number);
    let has_subscript =
        |atom: &Atom| matches!(&atom.kind, AtomKind::Symbol(own) if !own.subscripts.is_empty());
    let belong_together = |left: &Atom, right: &Atom| {
        let are_entries =
            is_operand(left) && is_operand(right) && (right.is_spaced || has_subscript(left));
        !(is_apart(left) || is_apart(right) || are_entries)
    };
    formula.chunk_by(belong_together).collect()
}

fn piece(text: &str, atoms: &[Atom]) -> Piece {
    let kind = match atoms {
        [only] => match &only.kind {
            AtomKind::Word(word) => PieceKind::Word(word.clone()),
            AtomKind::Symbol(symbol) => PieceKind::Name(symbol.clone()),
            AtomKind::Number => PieceKind::Amount,
            AtomKind::Dots => PieceKind::Dots,
            AtomKind::Relation => PieceKind::Bound,
            AtomKind::Code(code) => PieceKind::Code(code.clone()),
            AtomKind::Mark(mark) => PieceKind::Mark(*mark),
        },
        _ if atoms.iter().any(|atom| atom.kind == AtomKind::Relation) => PieceKind::Bound,
        _ => PieceKind::Amount,
    };
    Piece {
        kind,
        text: source(text, atoms),
        is_spaced: atoms[0].is_spaced,
        start: atoms[0].span.start,
    }
}

/// `$i$-th` is one word, and `$n$ - 1` one amount.
fn add(all: &mut Vec<Piece>, next: Piece) {
    let is_operand = |piece: &Piece| matches!(piece.kind, PieceKind::Name(_) | PieceKind::Amount);
    let is_ordinal = next.is("th st nd rd");
    let (kind, taken) = match &all[..] {
        [.., own, dash] if is_ordinal && is_operand(own) && dash.is_mark("-‑–") => {
            (ordinal(own), 2)
        }
        [.., own] if is_ordinal && is_operand(own) => (ordinal(own), 1),
        [.., own, sign] if own.name().is_some() && sign.is_mark("-−+") && next.text == "1" => {
            (PieceKind::Amount, 2)
        }
        _ => return all.push(next),
    };
    let parts = Vec::from_iter(all.drain(all.len() - taken..).chain([next]));
    let text = match kind {
        PieceKind::Amount => format!("${}$", String::from_iter(parts.iter().map(Piece::bare))),
        _ => joined(&parts),
    };
    all.push(Piece { kind, text, ..parts[0] });
}

pub const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth";

/// The word for `2-nd`, and `ith` for any that is not a small number.
fn ordinal(count: &Piece) -> PieceKind {
    let place = count.number().and_then(|number| usize::try_from(number - 1).ok());
    PieceKind::Word(place.and_then(|place| ORDINALS.split(' ').nth(place)).unwrap_or("ith").into())
}

/// With its asides opened.
pub fn unfolded(text: &str) -> Vec<Piece> {
    let open = |piece: Piece| {
        if piece.kind == PieceKind::Aside { pieces(&piece.text) } else { vec![piece] }
    };
    pieces(text).into_iter().flat_map(open).collect()
}
