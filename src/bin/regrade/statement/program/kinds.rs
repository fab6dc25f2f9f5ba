//! Finds the kinds of query that a statement tells of, such as `1 p x` and `2 l r`.

use super::atoms::{is_among, symbols};
use super::names::Naming;
use super::phrases::Passage;
use super::pieces::{ORDINALS, Piece, PieceKind, pieces};
use super::proposal::{Slot, SlotForm};
use super::runs::{Mention, mentions};

#[derive(Clone, Debug)]
pub struct QueryKind {
    /// What its line begins with.
    pub word: String,
    pub names: Vec<Mention>,
    pub sentence: usize,
    /// Whether its sentence bounds the values, which then need names of their own.
    pub has_bounds: bool,
}

/// Empty unless there are several.
pub fn query_kinds(passages: &[Passage]) -> Vec<QueryKind> {
    let shown = passages.iter().flat_map(shown_in).collect();
    let told = passages.iter().filter_map(told_in).collect();
    let distinct = |all: Vec<QueryKind>| {
        let mut kinds = Vec::<QueryKind>::new();
        for kind in all {
            match kinds.iter_mut().find(|other| other.word == kind.word) {
                Some(other) if other.names.is_empty() => *other = kind,
                Some(_) => {}
                None => kinds.push(kind),
            }
        }
        (kinds.len() > 1 && kinds.iter().any(|kind| !kind.names.is_empty())).then_some(kinds)
    };
    distinct(shown).or_else(|| distinct(told)).unwrap_or_default()
}

fn kind(passage: &Passage, word: &str, names: Vec<Mention>) -> QueryKind {
    let is_bound = |piece: &Piece| {
        matches!(piece.kind, PieceKind::Aside | PieceKind::Bound)
            && symbols(&piece.text)
                .iter()
                .any(|symbol| names.iter().any(|name| name.symbol.stem == symbol.stem))
    };
    let has_bounds = passage.pieces.iter().any(is_bound);
    QueryKind { word: word.to_owned(), names, sentence: passage.sentence, has_bounds }
}

/// Lines that are written out, in a formula or as code.
fn shown_in(passage: &Passage) -> Vec<QueryKind> {
    let (all, mut kinds) = (&passage.pieces, Vec::new());
    for (at, piece) in all.iter().enumerate() {
        let before = all[..at].last();
        let is_set_off = piece.text.starts_with(['"', '“', '«'])
            || before.is_none_or(|before| before.is_mark("\"“«:"));
        let (word, mut values) = match &piece.kind {
            PieceKind::Code(code) => match code.split_once(' ') {
                Some((word, values)) => (word, pieces(&format!("${values}$"))),
                None => (code.as_str(), Vec::new()),
            },
            PieceKind::Amount if piece.number().is_some() => (piece.bare(), Vec::new()),
            PieceKind::Word(_) | PieceKind::Mark('+' | '-' | '?' | '!')
                if !piece.is_spaced && before.is_some_and(|mark| mark.is_mark("\"“«")) =>
            {
                (piece.bare(), Vec::new())
            }
            _ => continue,
        };
        let has_commas = before.is_some_and(|before| before.is_mark(":"));
        let is_value = |piece: &&Piece| {
            matches!(piece.kind, PieceKind::Name(_) | PieceKind::Dots)
                || has_commas && (piece.is_mark(",") || piece.is("and"))
        };
        values.extend(all[at + 1..].iter().take_while(is_value).cloned());
        let is_alone = piece.text.ends_with(['"', '”', '»'])
            || all.get(at + 1).is_none_or(|next| next.is_mark("\"”»:—–-"));
        let is_line = match mentions(&values).is_empty() {
            true => is_set_off && is_alone && values.is_empty(),
            false => values.iter().all(|value| is_value(&value)),
        };
        if is_line && !word.is_empty() && !word.contains('"') {
            values.retain(|value| !value.is_mark(",") && !value.is("and"));
            kinds.push(kind(passage, word, mentions(&values)));
        }
    }
    kinds
}

/// "If t = 2, two integers l and r follow", or "A query of the second type has …".
fn told_in(passage: &Passage) -> Option<QueryKind> {
    let word = passage.pieces.windows(2).find_map(|pair| match pair {
        [condition, bound] if condition.is("if when for") && bound.kind == PieceKind::Bound => {
            let value = bound.bare().split_once('=')?.1.trim();
            value.parse::<u8>().is_ok().then(|| value.to_owned())
        }
        [noun, number] if noun.is("type kind") => number.number().map(|number| number.to_string()),
        [ordinal, noun] if noun.is("type kind") => ORDINALS
            .split(' ')
            .position(|word| ordinal.is(word))
            .map(|place| (place + 1).to_string()),
        _ => None,
    })?;
    let names = passage.phrases.iter().flat_map(|phrase| phrase.names.clone());
    Some(kind(passage, &word, names.filter(|name| !is_among(&name.symbol.stem, "type")).collect()))
}

pub fn alternatives(kinds: &[QueryKind], naming: &mut Naming) -> Vec<Vec<Slot>> {
    let outside = naming.all.len();
    let mut all = Vec::new();
    for kind in kinds {
        let (mut slots, earlier) =
            (vec![Slot::new(SlotForm::Fixed(kind.word.clone()))], naming.all.len());
        for mention in &kind.names {
            let is_same =
                |name: &String| naming.all[outside..earlier].iter().any(|own| own.name == *name);
            let found = naming.find(&mention.symbol, usize::MAX).map(|own| own.name.clone());
            let shared =
                found.filter(|name| is_same(name) && !kind.has_bounds && mention.run.is_none());
            let name =
                shared.unwrap_or_else(|| naming.declare(mention, None, kind.sentence).name.clone());
            let length =
                mention.run.as_ref().and_then(|run| naming.amount(&run.length(), kind.sentence));
            slots.push(Slot::new(match length {
                Some(length) => SlotForm::Row(name, length),
                None => SlotForm::Value(name),
            }));
        }
        all.push(slots);
    }
    all
}
