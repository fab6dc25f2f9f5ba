//! Finds the rows in a list of names, such as `a_1, a_2, …, a_n`, and how long they are.

use super::atoms::Symbol;
use super::pieces::{Piece, PieceKind};

/// One name of a list, or a run of them.
#[derive(Clone, Debug, PartialEq)]
pub struct Mention {
    /// The first, if it is a run.
    pub symbol: Symbol,
    pub run: Option<IndexRange>,
    /// Whether no space parts the run's names, as in a string.
    pub is_glued: bool,
}

/// How one subscript changes along a run.
#[derive(Clone, Debug, PartialEq)]
pub struct IndexRange {
    /// Which subscript it is.
    pub place: usize,
    pub first: String,
    pub last: String,
}

impl Mention {
    pub fn of(symbol: &Symbol) -> Self {
        Self { symbol: symbol.clone(), run: None, is_glued: false }
    }
}

impl IndexRange {
    pub fn between(first: &Symbol, last: &Symbol) -> Option<Self> {
        let mut pairs = first.subscripts.iter().zip(&last.subscripts).enumerate();
        let (place, (first, last)) = pairs.find(|(_, (first, last))| first != last)?;
        Some(Self { place, first: first.clone(), last: last.clone() })
    }

    /// In TeX.
    pub fn length(&self) -> String {
        match self.first.parse::<i32>() {
            Ok(first) => plus(&self.last, 1 - i64::from(first)),
            Err(_) => format!("{}-({})+1", self.last, self.first),
        }
    }
}

/// `n-1` plus 1 is `n`.
pub fn plus(formula: &str, by: i64) -> String {
    let at = formula.rfind(['+', '-', '−']).unwrap_or(0);
    let constant = formula[at..].replace('−', "-").replace(' ', "").parse::<i32>();
    let (rest, constant) = constant.map_or((formula, 0), |constant| (&formula[..at], constant));
    match (rest, i64::from(constant) + by) {
        ("", sum) => sum.to_string(),
        (_, 0) => rest.to_owned(),
        (_, sum) => format!("{rest}{sum:+}"),
    }
}

/// The mention that `pieces` open with, and how many of them it takes. Commas must be gone.
pub fn first_mention(pieces: &[Piece]) -> Option<(Mention, usize)> {
    let first = pieces.first()?.name()?;
    let (mut members, mut taken, mut has_dots) = (vec![first.clone()], 1, false);
    for piece in pieces[1..].iter().take_while(|_| !first.subscripts.is_empty()) {
        match piece.name().and_then(|name| member(first, name, has_dots)) {
            Some(member) => members.push(member),
            None if piece.kind == PieceKind::Dots => has_dots = true,
            None => break,
        }
        taken += 1;
    }
    let is_glued = pieces[1..taken].iter().any(|piece| piece.name().is_some() && !piece.is_spaced);
    // `a_{11} … a_{1W}` has two subscripts, unlike `a_{10} … a_{20}`.
    let lead = |member: &Symbol| member.subscripts[0].chars().next();
    if matches!(&first.subscripts[..], [both] if both.len() == 2 && both.ends_with(['0', '1']))
        && members.iter().all(|each| lead(each) == lead(first) && each.subscripts[0].len() > 1)
        && first.subscripts[0].is_ascii()
    {
        for Symbol { subscripts, .. } in &mut members {
            let rest = subscripts[0].split_off(1);
            let inner = rest.strip_prefix('{').and_then(|rest| rest.strip_suffix('}'));
            subscripts.insert(1, inner.unwrap_or(&rest).to_owned());
        }
    }
    let run = IndexRange::between(&members[0], members.last()?);
    let is_counted = run.as_ref().is_some_and(|run| {
        let is_long = members.len() > 2 || is_glued || run.place > 0;
        is_long
            && run.place + 1 == members[0].subscripts.len()
            && run.length() == members.len().to_string()
    });
    Some(match has_dots || is_counted {
        true => (Mention { symbol: members.swap_remove(0), run, is_glued }, taken),
        false => (Mention::of(first), 1),
    })
}

/// A browser's copy turns the last of `a_1 … a_n` into `an`.
fn member(first: &Symbol, name: &Symbol, is_after_dots: bool) -> Option<Symbol> {
    match name.stem.strip_prefix(&first.stem)? {
        "" if !name.subscripts.is_empty() => Some(name.clone()),
        last if is_after_dots && last.len() == 1 && name.subscripts.is_empty() => {
            Some(Symbol { stem: first.stem.clone(), subscripts: vec![last.into()] })
        }
        _ => None,
    }
}

pub fn mentions(mut pieces: &[Piece]) -> Vec<Mention> {
    let mut all = Vec::new();
    while !pieces.is_empty() {
        let (mention, taken) = first_mention(pieces).unzip();
        all.extend(mention);
        pieces = &pieces[taken.unwrap_or(1)..];
    }
    all
}
