//! Finds what a written name refers to.

use super::syntax::{Fault, Named, Shape, Term};
use crate::description::{Description, Item, NameId, SequenceId};
use crate::model::failure::quoted;
use crate::model::text::shorten;

pub const INDEX_LETTERS: [&str; 3] = ["i", "j", "k"];

pub struct Found {
    /// Several for a repeat of tuples, such as `edges[i]`.
    pub names: Vec<NameId>,
    pub subscripts: Vec<Term>,
    /// If it was reached through a repeat's label, how many repeats hold that one.
    pub label_depth: Option<usize>,
}

impl Description {
    pub(super) fn name_called(&self, text: &str) -> Option<NameId> {
        self.names.iter().position(|name| name.text == text).map(NameId)
    }

    pub(super) fn is_row(&self, name: NameId) -> bool {
        self.all_items().iter().any(|item| matches!(item, Item::Row(_, row) if *row == name))
    }

    /// Whether its turns are separate cases, rather than lines of one.
    pub(super) fn repeats_cases(&self, sequence: SequenceId) -> bool {
        self.case_items().is_some_and(|items| {
            let has_lines =
                items.iter().any(|item| matches!(item, Item::LineEnd | Item::Repeat(..)));
            self.sequences[sequence.0].within.is_empty()
                && (has_lines || self.names[0].text.eq_ignore_ascii_case("t"))
        })
    }

    /// How many rows and repeats hold `name`, apart from the cases.
    pub(super) fn levels(&self, name: NameId) -> usize {
        self.names[name.0].within.iter().filter(|&&sequence| !self.repeats_cases(sequence)).count()
    }

    pub(super) fn alternatives_of(&self, sequence: SequenceId) -> &[Vec<Item>] {
        let of_repeat = self.all_items().into_iter().find_map(|item| match item {
            Item::Repeat(repeat, alternatives) if *repeat == sequence => Some(&alternatives[..]),
            _ => None,
        });
        of_repeat.unwrap_or(&[])
    }
}

/// How many values a turn prints, if it has no row or repeat.
pub fn printed_values(items: &[Item]) -> Option<usize> {
    let is_flat = !items.iter().any(|item| matches!(item, Item::Row(..) | Item::Repeat(..)));
    is_flat.then(|| items.iter().filter(|item| item.is_printed()).count())
}

pub fn find(layout: &Description, named: &Named) -> Option<Found> {
    let subscripts = Vec::from_iter(named.subscripts.iter().flat_map(|each| unglued(layout, each)));
    let named = &Named { subscripts, ..named.clone() };
    let spelled = |count| by_text(layout, &named.spelled(count)?, &named.subscripts[count..]);
    (0..=named.subscripts.len()).rev().find_map(spelled).or_else(|| {
        // `ui` for `u_i`
        let whole = named.spelled(named.subscripts.len())?;
        let stem = |letters: usize| {
            let (stem, ending) = whole.split_at_checked(whole.len().checked_sub(letters)?)?;
            let indices = indices_in(&Term::plain(ending, &named.span))?;
            by_text(layout, stem, &indices)
                .filter(|found| !layout.names[found.names[0].0].within.is_empty())
        };
        stem(1).or_else(|| stem(2))
    })
}

/// `A_{ij}` has two subscripts.
fn unglued(layout: &Description, subscript: &Term) -> Vec<Term> {
    let is_name = subscript.bare().is_some_and(|text| layout.name_called(text).is_some());
    indices_in(subscript).filter(|_| !is_name).unwrap_or_else(|| vec![subscript.clone()])
}

fn indices_in(term: &Term) -> Option<Vec<Term>> {
    let index = |letter| INDEX_LETTERS.contains(&letter).then(|| Term::plain(letter, &term.span));
    term.bare()?.split_inclusive(|_| true).map(index).collect()
}

fn by_text(layout: &Description, text: &str, subscripts: &[Term]) -> Option<Found> {
    let labelled = layout.sequences.iter().position(|each| each.label.as_deref() == Some(text));
    let by_label = labelled.and_then(|index| through_label(layout, SequenceId(index), subscripts));
    by_label.or_else(|| {
        let plain = text.replace('_', "");
        let alike = || layout.names.iter().position(|name| name.text.replace('_', "") == plain);
        let name = layout.name_called(text).or_else(|| alike().map(NameId))?;
        Some(Found { names: vec![name], subscripts: subscripts.to_vec(), label_depth: None })
    })
}

fn through_label(layout: &Description, repeat: SequenceId, subscripts: &[Term]) -> Option<Found> {
    let label_depth = Some(layout.sequences[repeat.0].within.len());
    let items = layout.alternatives_of(repeat).iter().flatten().filter(|item| item.is_printed());
    let items = Vec::from_iter(items);
    if let [Item::Repeat(inner, _)] = items[..] {
        let mut found = through_label(layout, *inner, subscripts.get(1..).unwrap_or(&[]))?;
        found.subscripts.splice(..0, subscripts.first().cloned());
        return Some(Found { label_depth, ..found });
    }
    let name = |item: &&Item| match item {
        Item::Value(name) | Item::Row(_, name) => Some(*name),
        _ => None,
    };
    let (mut names, mut subscripts) =
        (Vec::from_iter(items.iter().filter_map(name)), subscripts.to_vec());
    if items.len() > 1
        && let Some(&Term { shape: Shape::Number(field), .. }) = subscripts.get(1)
    {
        names = vec![name(items.get(usize::try_from(field).ok()?)?)?];
        subscripts.remove(1);
    }
    (!names.is_empty()).then_some(Found { names, subscripts, label_depth })
}

/// The terms that `term` stands for, one by one: each field for `edges[i][j]`, and each of
/// `x_1`, `x_2`, … for `x_i` if those are the layout's names.
pub fn each_meant(layout: &Description, term: &Term) -> Vec<Term> {
    let Some(named) = term.named() else { return vec![term.clone()] };
    let with = |name: &NameId, subscripts: &[Term]| {
        let text = layout.names[name.0].text.clone();
        Term::of_name(Named { text, subscripts: subscripts.to_vec(), span: term.span.clone() })
    };
    let meant = match (find(layout, named), &term.shape) {
        (Some(found), _)
            if found.names.len() > 1
                && found.subscripts.get(1).is_some_and(|last| last.bare().is_some()) =>
        {
            found.names.iter().map(|name| with(name, &found.subscripts[..1])).collect()
        }
        (Some(found), Shape::Run { last, order: None, .. }) if found.subscripts.is_empty() => {
            let last = find(layout, last).map(|last| last.names[0]);
            let is_inside = |name: &&NameId| **name >= found.names[0] && Some(**name) <= last;
            numbered(layout, &named.text)
                .iter()
                .filter(is_inside)
                .map(|name| with(name, &[]))
                .collect()
        }
        (None, _) if matches!(&named.subscripts[..], [index] if indices_in(index).is_some()) => {
            numbered(layout, &named.text).iter().map(|name| with(name, &[])).collect()
        }
        _ => Vec::new(),
    };
    if meant.is_empty() { vec![term.clone()] } else { meant }
}

fn numbered(layout: &Description, stem: &str) -> Vec<NameId> {
    let is_numbered = |name: &NameId| {
        let ending = layout.names[name.0].text.strip_prefix(stem);
        ending.is_some_and(|ending| ending.trim_start_matches('_').parse::<u8>().is_ok())
    };
    (0..layout.names.len()).map(NameId).filter(is_numbered).collect()
}

/// Whether `text` differs from a name of the layout only in case.
pub fn has_near_miss(layout: &Description, text: &str) -> bool {
    layout.names.iter().any(|name| name.text.eq_ignore_ascii_case(text))
}

pub fn unknown(layout: &Description, named: &Named) -> Fault {
    let text = &named.text;
    let labels = layout.sequences.iter().filter_map(|sequence| sequence.label.as_deref());
    let names =
        layout.names.iter().map(|name| name.text.as_str()).filter(|name| !name.contains('.'));
    let mut known = Vec::from_iter(labels.clone().chain(names));
    known.dedup();
    let help = match (
        known.iter().find(|name| name.eq_ignore_ascii_case(text)),
        labels.into_iter().next(),
    ) {
        (Some(near), _) => format!("names are case-sensitive; the layout has {}", quoted(near)),
        (None, Some(label)) if text.ends_with(['i', 'j']) => {
            format!("name the parts of each entry in a line such as `{label}[i] = [ui, vi]`")
        }
        _ => format!("the layout has {}", shorten(&known.join(", "), 80)),
    };
    Fault {
        cause: format!("{} is not a name of the layout", quoted(text)),
        help,
        span: named.span.clone(),
    }
}
