//! Finds what a sentence means by "the string", "the array" or "the points".

use crate::description::grammar::*;
use crate::description::{Description, Item, NameId};
use crate::model::failure::Notes;

/// `clause` with names in place of a noun. A plural may make several clauses of it.
pub fn named(layout: &Description, clause: &Clause, notes: &mut Notes) -> Vec<Clause> {
    let unknown = clause.terms().into_iter().filter_map(Term::mentioned);
    let mut nouns =
        unknown.filter(|named| named.subscripts.is_empty() && layout.find(named).is_none());
    let found = nouns.find_map(|noun| Some((noun, meanings(layout, &noun.text.to_lowercase())?)));
    // "The strings are distinct" and "their total length" are not said of each by itself.
    let is_of_each = !matches!(&clause.form, ClauseForm::Property(name, _) if name != "known")
        && !clause
            .terms()
            .iter()
            .any(|term| matches!(&term.form, TermForm::Call(name, _) if name != "width"));
    let Some((noun, all)) = found.filter(|(_, all)| all.len() == 1 || is_of_each) else {
        return vec![clause.clone()];
    };
    let texts = Vec::from_iter(all.iter().flatten().map(|&name| &*layout[name].text));
    notes.push(format!("\"the {}\" is read as {}", noun.text, texts.join(", ")));
    let with = |names: &Vec<NameId>| {
        let mut clause = clause.clone();
        let terms = clause.lists_mut().into_iter().flatten();
        terms.for_each(|term| rename(layout, term, &noun.text, names));
        clause
    };
    all.iter().map(with).collect()
}

fn rename(layout: &Description, term: &mut Term, noun: &str, names: &[NameId]) {
    match (&mut term.form, names) {
        (TermForm::Named(named) | TermForm::Length(named), &[name]) if named.text == noun => {
            named.text = layout[name].text.clone();
        }
        (TermForm::Named(named), _) if named.text == noun => {
            let parts = names.iter().map(|&name| layout.term_for(name, &term.span));
            term.form = TermForm::Tuple(parts.collect());
        }
        _ => term.children_mut().into_iter().for_each(|child| rename(layout, child, noun, names)),
    }
}

/// Each thing that `noun` stands for: a name, or the names of a pair. Nothing if that is in doubt.
fn meanings(layout: &Description, noun: &str) -> Option<Vec<Vec<NameId>>> {
    let printed = || layout.name_ids().filter(|&name| !layout.is_hidden(name));
    let those = |test: &dyn Fn(bool, usize) -> bool| {
        let names = printed().filter(|&name| test(layout[name].is_text, layout.levels(name)));
        Vec::from_iter(names.map(|name| vec![name]))
    };
    let rows = || those(&|is_text, levels| !is_text && levels > 0);
    let (all, may_be_several) = match noun {
        "string" | "word" | "name" | "line" => (those(&|is_text, _| is_text), false),
        "strings" | "words" | "names" | "lines" => {
            let all = those(&|is_text, _| is_text);
            let is_lone = matches!(&all[..], [only] if layout[only[0]].within.is_empty());
            (if is_lone { Vec::new() } else { all }, true)
        }
        "grid" | "matrix" => (those(&|is_text, levels| levels + usize::from(is_text) == 2), false),
        "array" | "sequence" | "permutation" | "elements" | "numbers" | "integers" | "values" => {
            (rows(), false)
        }
        "points" | "coordinates" | "positions" if rows().len() == 1 => (rows(), false),
        "points" | "positions" | "pairs" | "segments" | "intervals" | "cells" => {
            (pairs(layout), false)
        }
        "input" => (those(&|is_text, _| !is_text), true),
        _ => return None,
    };
    (all.len() == 1 || may_be_several && !all.is_empty()).then_some(all)
}

/// The repeats of just two values.
fn pairs(layout: &Description) -> Vec<Vec<NameId>> {
    let pair = |item: &Item| {
        let Item::Repeat(repeat, alternatives) = item else { return None };
        let [items] = &alternatives[..] else { return None };
        let [Item::Value(x), Item::Value(y)] = items[..] else { return None };
        (!layout.repeats_cases(*repeat)).then(|| vec![x, y])
    };
    layout.all_items().into_iter().filter_map(pair).collect()
}
