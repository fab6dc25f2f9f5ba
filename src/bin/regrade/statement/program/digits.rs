//! `1 ≤ n < 10^{100}` is beyond any integer, so n is read as a string of digits.

use super::atoms::{Atom, AtomKind, Symbol, atoms, is_among};
use super::proposal::{Slot, SlotForm};

/// What such a formula says of the string.
pub fn as_digits(formula: &str, slots: &[Slot]) -> Option<String> {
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
        let own = format!("{stem}{}", ["[i]", "[j]", "[k]"].get(..depth(stem, slots)?)?.concat());
        let unless = if least == "0" { format!("|{own}| = 1 or ") } else { String::new() };
        Some(format!(
            "{stem} in [0-9]; {} <= |{own}| <= ({digits}); {unless}{own}[1] != \"0\"",
            least.len()
        ))
    };
    let symbols = names.iter().filter(|atom| atom.kind != AtomKind::Mark(','));
    Some(symbols.map(rules).collect::<Option<Vec<_>>>()?.join("; "))
}

/// How many rows and repeats hold `name`.
fn depth(name: &str, slots: &[Slot]) -> Option<usize> {
    slots.iter().find_map(|slot| match &slot.form {
        SlotForm::Repeat(_, bodies) => Some(1 + bodies.iter().find_map(|body| depth(name, body))?),
        form => (slot.name() == Some(name)).then_some(matches!(form, SlotForm::Row(..)).into()),
    })
}
