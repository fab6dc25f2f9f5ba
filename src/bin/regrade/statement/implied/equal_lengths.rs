//! Lengths that the constraints name or equate, as `n == a.length == b.length` does.

use super::functions::make_strict;
use crate::description::grammar::{Clause, Term};
use crate::description::resolve::Resolver;
use crate::description::{Comparison, Description, Expr, NameId, SequenceId};

/// What the layout must change to make those lengths one.
#[derive(Default)]
pub struct EqualLengths {
    /// The name that stands in for the length of a `[]`.
    renames: Vec<(String, String)>,
    /// How many repeats hold a name that is not printed.
    depths: Vec<(String, usize)>,
    /// A name that only the constraints define, and a name of the layout that it must precede.
    new_names: Vec<(String, String)>,
}

/// One side of an `==`.
#[derive(Clone, PartialEq)]
enum Equated {
    /// A name that the layout lacks.
    New(String),
    /// The length of a `[]`, which may be replaced.
    Open(NameId),
    Other(NameId),
    /// The length of a string.
    Text(NameId),
}

impl EqualLengths {
    pub fn of(draft: &Description, clauses: &[Clause]) -> Self {
        // Each side comes with the depth at which it has one value: `grid[i].length` at that of `grid`.
        let mut classes: Vec<Vec<(Equated, usize)>> = Vec::new();
        for clause in clauses {
            for (left, _, right) in clause.pairs().filter(|pair| pair.1 == Comparison::Equal) {
                let sides = [left, right].map(|term| side(draft, clause, term));
                let [Some(left), Some(right)] = sides else { continue };
                let meets = |class: &mut Vec<(Equated, usize)>| {
                    class.iter().any(|(side, _)| *side == left.0 || *side == right.0)
                };
                let mut class = Vec::from_iter(classes.extract_if(.., meets).flatten());
                class.extend([left, right]);
                classes.push(class);
            }
        }
        let mut equal = Self::default();
        classes.iter().for_each(|class| equal.merge(draft, class));
        equal
    }

    /// Picks one name for all the `[]` in a class of equal lengths: an earlier value, or else a hidden one.
    fn merge(&mut self, draft: &Description, class: &[(Equated, usize)]) {
        let sides = || class.iter().map(|(side, _)| side);
        let text = |name: NameId| draft[name].text.clone();
        let depth = class.iter().map(|&(_, depth)| depth).min().unwrap_or(0);
        let (mut open, mut new) = (Vec::new(), Vec::new());
        for side in sides() {
            match side {
                Equated::Open(name) => open.push(*name),
                Equated::New(name) => new.push(name.clone()),
                _ => {}
            }
        }
        let first_open = open.iter().min().copied();
        let holds =
            |outer: NameId, inner: &NameId| draft[*inner].within.starts_with(&draft[outer].within);
        let earlier = sides().find_map(|side| {
            let Equated::Other(name) = *side else { return None };
            (Some(name) < first_open && open.iter().all(|each| holds(name, each)))
                .then(|| text(name))
        });
        let stand_in = earlier.or_else(|| {
            let first = first_open?;
            let outer = draft[first].within.get(..depth)?;
            let is_shared = open.iter().all(|each| draft[*each].within.starts_with(outer));
            is_shared.then(|| new.first().cloned().unwrap_or_else(|| text(first)))
        });
        if let Some(stand_in) = &stand_in {
            self.renames.extend(open.iter().map(|&name| (text(name), stand_in.clone())));
            self.depths.push((stand_in.clone(), depth));
            new.retain(|name| name != stand_in);
        }
        let measured = sides().filter_map(|side| match *side {
            Equated::Text(name) => Some(name),
            Equated::Open(name) | Equated::Other(name) => sized_by(draft, name),
            Equated::New(_) => None,
        });
        if let Some(first) = measured.min() {
            self.depths.extend(new.iter().map(|name| (name.clone(), depth)));
            self.new_names.extend(new.into_iter().map(|name| (name, text(first))));
        }
    }

    pub fn renamed(&self, open: String) -> String {
        self.renames.iter().find(|rename| rename.0 == open).map_or(open, |rename| rename.1.clone())
    }

    pub fn depth_of(&self, hidden: &str) -> Option<usize> {
        self.depths.iter().find(|each| each.0 == hidden).map(|each| each.1)
    }

    pub fn named_before(&self, name: &str) -> impl Iterator<Item = &String> {
        self.new_names.iter().filter(move |each| each.1 == name).map(|each| &each.0)
    }
}

/// The first printed name in a sequence of that length.
fn sized_by(draft: &Description, length: NameId) -> Option<NameId> {
    let is_length = |&each: &SequenceId| draft[each].length == Expr::Value(length);
    let is_sized = |&name: &NameId| draft[name].within.iter().any(is_length);
    draft.name_ids().filter(is_sized).find(|&name| !draft.is_hidden(name))
}

fn side(draft: &Description, clause: &Clause, term: &Term) -> Option<(Equated, usize)> {
    let named = term.parts().into_iter().find_map(Term::mentioned)?;
    let (mut resolver, mut strict) = (Resolver::new(draft, clause), term.clone());
    let value = make_strict(&resolver, &mut strict).and_then(|()| resolver.integer(&strict));
    let Some(found) = draft.find(named) else {
        let text = term.bare().filter(|_| value.is_err())?;
        // In a sentence, a longer word is more likely English than a name.
        let is_english = text.len() > 1
            && clause.terms().iter().any(|term| term.arguments_of("width").is_some());
        let is_mistyped = draft.names.iter().any(|name| name.text.eq_ignore_ascii_case(text));
        return (!is_english && !is_mistyped).then(|| (Equated::New(text.to_owned()), usize::MAX));
    };
    let (side, name) = match value.ok()? {
        Expr::Value(name) if draft[name].text.ends_with(".length") => (Equated::Open(name), name),
        Expr::Value(name) => (Equated::Other(name), name),
        Expr::Length(name) => (Equated::Text(name), name),
        _ => return None,
    };
    let within = &draft[name].within;
    // The strings of a grid share their width, though they be written without a subscript.
    let in_cases = usize::from(within.first().is_some_and(|&outer| draft.repeats_cases(outer)));
    let is_per_turn = found.subscripts.is_empty() && !matches!(side, Equated::Text(_));
    Some((side, if is_per_turn { within.len() } else { in_cases }))
}
