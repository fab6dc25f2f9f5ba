//! Lengths that the constraints name or equate, as `n == a.length == b.length` does.

use super::lookup::{find, has_near_miss};
use super::resolver::Resolver;
use super::syntax::{Claim, Shape, Statement, Term};
use crate::description::{Comparison, Description, Expr, Item, NameId};

#[derive(Default)]
pub struct Ties {
    /// The name that stands in for the length of a `[]`.
    renames: Vec<(String, String)>,
    /// How many repeats hold a name that is not printed.
    depths: Vec<(String, usize)>,
    /// A name that only the constraints define, and a name of the layout that it must precede.
    measures: Vec<(String, String)>,
    /// The fixed words of the alternatives that must occur.
    counted: Vec<String>,
}

#[derive(Clone, PartialEq)]
enum End {
    /// A name that the layout lacks.
    New(String),
    /// The length of a `[]`, which may be replaced.
    Open(NameId),
    Other(NameId),
    /// The length of a string.
    Text(NameId),
}

impl Ties {
    pub fn of(draft: &Description, statements: &[Statement]) -> Self {
        // Each end comes with the depth at which it has one value: `grid[i].length` at that of `grid`.
        let mut classes: Vec<Vec<(End, usize)>> = Vec::new();
        for statement in statements {
            for (left, _, right) in statement.pairs().filter(|pair| pair.1 == Comparison::Equal) {
                let ends = [left, right].map(|term| end(draft, statement, term));
                let [Some(left), Some(right)] = ends else { continue };
                let meets = |class: &mut Vec<(End, usize)>| {
                    class.iter().any(|(end, _)| *end == left.0 || *end == right.0)
                };
                let mut class = Vec::from_iter(classes.extract_if(.., meets).flatten());
                class.extend([left, right]);
                classes.push(class);
            }
        }
        let occurring = statements
            .iter()
            .filter(|each| matches!(&each.claim, Claim::Property(word, _) if word == "occurs"));
        let counted = occurring.flat_map(|each| each.alternatives.clone()).collect();
        let mut ties = Self { counted, ..Self::default() };
        classes.iter().for_each(|class| ties.tie(draft, class));
        ties
    }

    fn tie(&mut self, draft: &Description, class: &[(End, usize)]) {
        let ends = || class.iter().map(|(end, _)| end);
        let text = |name: NameId| draft.names[name.0].text.clone();
        let depth = class.iter().map(|&(_, depth)| depth).min().unwrap_or(0);
        let open = Vec::from_iter(
            ends().filter_map(|end| if let End::Open(name) = end { Some(*name) } else { None }),
        );
        let mut new =
            Vec::from_iter(ends().filter_map(|end| {
                if let End::New(name) = end { Some(name.clone()) } else { None }
            }));
        let first_open = open.iter().min().copied();
        let holds = |outer: NameId, inner: &NameId| {
            draft.names[inner.0].within.starts_with(&draft.names[outer.0].within)
        };
        let earlier = ends().find_map(|end| match *end {
            End::Other(name)
                if Some(name) < first_open && open.iter().all(|each| holds(name, each)) =>
            {
                Some(text(name))
            }
            _ => None,
        });
        let stand_in = earlier.or_else(|| {
            let first = first_open?;
            let outer = draft.names[first.0].within.get(..depth)?;
            let is_shared = open.iter().all(|each| draft.names[each.0].within.starts_with(outer));
            is_shared.then(|| new.first().cloned().unwrap_or_else(|| text(first)))
        });
        if let Some(stand_in) = &stand_in {
            self.renames.extend(open.iter().map(|&name| (text(name), stand_in.clone())));
            self.depths.push((stand_in.clone(), depth));
            new.retain(|name| name != stand_in);
        }
        let measured = ends().filter_map(|end| match *end {
            End::Text(name) => Some(name),
            End::Open(name) | End::Other(name) => sized_by(draft, name),
            End::New(_) => None,
        });
        if let Some(first) = measured.min() {
            self.depths.extend(new.iter().map(|name| (name.clone(), depth)));
            self.measures.extend(new.into_iter().map(|name| (name, text(first))));
        }
    }

    /// The unprinted name that counts the turns of this alternative, if they must be counted.
    pub fn counter(&self, word: &str) -> Option<String> {
        self.counted.iter().any(|counted| counted == word).then(|| counter_of(word))
    }

    pub fn renamed(&self, open: String) -> String {
        self.renames.iter().find(|rename| rename.0 == open).map_or(open, |rename| rename.1.clone())
    }

    pub fn depth_of(&self, hidden: &str) -> Option<usize> {
        self.depths.iter().find(|each| each.0 == hidden).map(|each| each.1)
    }

    pub fn measures_of(&self, name: &str) -> impl Iterator<Item = &String> {
        self.measures.iter().filter(move |each| each.1 == name).map(|each| &each.0)
    }
}

pub fn counter_of(word: &str) -> String {
    format!("{word}.count")
}

/// The first printed name in a sequence of that length.
fn sized_by(draft: &Description, length: NameId) -> Option<NameId> {
    let printed = draft.all_items().into_iter().filter_map(|item| match item {
        Item::Value(name) | Item::Row(_, name) => Some(*name),
        _ => None,
    });
    let is_sized = |name: &NameId| {
        draft.names[name.0]
            .within
            .iter()
            .any(|each| draft.sequences[each.0].length == Expr::Value(length))
    };
    printed.filter(is_sized).min()
}

fn end(draft: &Description, statement: &Statement, term: &Term) -> Option<(End, usize)> {
    let named = term.parts().into_iter().find_map(|part| match &part.shape {
        Shape::Named(named) | Shape::Length(named) => Some(named),
        _ => None,
    })?;
    let Some(found) = find(draft, named) else {
        let is_new = Resolver::new(draft, statement, &[]).integer(term).is_err();
        // In a sentence, a longer word is more likely English than a name.
        let is_in_sentence = statement.terms().iter().any(|term| term.is_call("width"));
        let is_name =
            |text: &str| !has_near_miss(draft, text) && (!is_in_sentence || text.len() == 1);
        let text = term.bare().filter(|text| is_new && is_name(text))?;
        return Some((End::New(text.to_owned()), usize::MAX));
    };
    let (end, name) = match Resolver::new(draft, statement, &[]).integer(term).ok()? {
        Expr::Value(name) if draft.names[name.0].text.ends_with(".length") => {
            (End::Open(name), name)
        }
        Expr::Value(name) => (End::Other(name), name),
        Expr::Length(name) => (End::Text(name), name),
        _ => return None,
    };
    let within = &draft.names[name.0].within;
    // The strings of a grid share their width, though they be written without a subscript.
    let in_cases = usize::from(within.first().is_some_and(|&outer| draft.repeats_cases(outer)));
    let depth = if found.subscripts.is_empty() && !matches!(end, End::Text(_)) {
        within.len()
    } else {
        in_cases
    };
    Some((end, depth))
}
