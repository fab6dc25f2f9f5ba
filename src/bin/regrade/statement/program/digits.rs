//! `1 ≤ n < 10^{100}` is beyond any integer, so n is read as a string of digits.

use super::atoms::{Atom, AtomKind, Symbol, atoms, is_among};

/// What such a formula says of the string.
pub fn as_digits(formula: &str) -> Option<String> {
    let all = atoms(formula.trim_end_matches('.'));
    let text = |atom: &Atom| &formula[atom.span.clone()];
    let [least, from, names @ .., to, ten, raised, exponent] = &all[..] else { return None };
    let digits =
        text(exponent).parse::<u32>().ok().filter(|&digits| digits > i128::MAX.ilog10())?;
    let is_name = |atom: &Atom| matches!(atom.kind, AtomKind::Symbol(_) | AtomKind::Mark(','));
    let is_chain = is_among(text(from), r"\le \leq ≤ ≦")
        && to.kind == AtomKind::Relation
        && names.iter().all(is_name);
    let least = text(least);
    if !is_chain || [text(ten), text(raised)] != ["10", "^"] || !is_among(least, "0 1 10") {
        return None;
    }
    let rules = |name: &Atom| {
        let AtomKind::Symbol(Symbol { stem, .. }) = &name.kind else { return None };
        let start = match least {
            "0" => format!("${stem}$ has no leading zeros"),
            _ => format!("the first character of ${stem}$ is not `0`"),
        };
        Some(format!("{stem} in [0-9]; {} <= |{stem}| <= ({digits}); {start}", least.len()))
    };
    Some(Vec::from_iter(names.iter().filter_map(rules)).join("; "))
}
