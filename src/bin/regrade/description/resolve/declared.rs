//! What the constraints say each name is: a string, a boolean, a real, a linked list or a tree.

use std::collections::HashMap;

use super::resolver::Resolver;
use crate::description::grammar::*;
use crate::description::notation::MOST_PLACES;
use crate::description::types::{Comparison, Description, Expr, NameId, Notation, Rule, Structure};
use crate::model::failure::quoted;

#[derive(Clone, Copy, Default)]
pub struct DeclaredKind {
    pub is_text: bool,
    pub notation: Notation,
    pub structure: Structure,
}

/// A property that gives its subjects a kind.
pub struct Declaration<'a> {
    subjects: &'a [Term],
    notation: Option<Notation>,
    structure: Option<Structure>,
}

impl<'a> Declaration<'a> {
    /// Nothing for any other property.
    pub fn of(property: &str, arguments: &'a [Term]) -> Option<TextResult<Self>> {
        let mut found = Self { subjects: arguments, notation: None, structure: None };
        match property {
            "boolean" => found.notation = Some(Notation::Boolean),
            "decimal" | "fixed" => {
                let (last, subjects) = arguments.split_last()?;
                let places = last.as_number().and_then(|places| places.try_into().ok());
                let (Some(places @ 1..=MOST_PLACES), [_, ..]) = (places, subjects) else {
                    let cause = format!("a real has from 1 to {MOST_PLACES} decimal places");
                    return Some(refuse(&last.span, cause, format!("write `{property}(x, 3)`")));
                };
                found.subjects = subjects;
                found.notation = Some(Notation::Real { places, is_fixed: property == "fixed" });
            }
            "linkedlist" => found.structure = Some(Structure::LinkedList),
            "binarytree" | "bst" | "complete" | "perfect" | "full" => {
                found.structure = Some(Structure::Tree)
            }
            _ => return None,
        }
        Some(Ok(found))
    }

    /// Checks that the layout took it, and gives what more `property` asks of a tree.
    pub fn rules(&self, resolver: &Resolver, property: &str) -> TextResult<Vec<Rule>> {
        let (layout, mut rules) = (resolver.layout, Vec::new());
        for subject in self.subjects {
            let (name, _) = resolver.subject(subject)?;
            let (own, span) = (&layout[name], &subject.span);
            if self.structure.is_some() && !layout.is_row(name) {
                let help = format!("make it a row in the layout: `{}[]`", own.text);
                return refuse(span, format!("{} is not a row", quoted(&own.text)), help);
            }
            if self.notation.is_some_and(|notation| own.is_text || notation != own.notation)
                || self.structure.is_some_and(|structure| structure != layout.structure_of(name))
            {
                let cause = format!("{} is of another kind", quoted(&own.text));
                return refuse(span, cause, "look for another line that says what it is");
            }
            rules.extend((property == "bst").then_some(Rule::Neighbours(name, Comparison::Less)));
            rules.extend(property.parse().ok().map(|shape| Rule::TreeShape(name, shape)));
        }
        Ok(rules)
    }
}

/// By the name's text, since a tree adds a name to the layout. What is wrong is refused later.
pub fn declared_kinds(draft: &Description, clauses: &[Clause]) -> HashMap<String, DeclaredKind> {
    let mut kinds = HashMap::<String, DeclaredKind>::new();
    for clause in clauses {
        for name in strings(draft, clause) {
            kinds.entry(draft[name].text.clone()).or_default().is_text = true;
        }
        if let ClauseForm::Property(property, arguments) = &clause.form
            && let Some(Ok(declaration)) = Declaration::of(property, arguments)
        {
            for name in names_in(draft, declaration.subjects) {
                let kind = kinds.entry(draft[name].text.clone()).or_default();
                kind.notation = declaration.notation.unwrap_or(kind.notation);
                kind.structure = declaration.structure.unwrap_or(kind.structure);
            }
        }
    }
    kinds.retain(|text, _| draft.name_called(text).is_some_and(|name| !draft.is_hidden(name)));
    kinds
}

fn names_in(draft: &Description, subjects: &[Term]) -> Vec<NameId> {
    let found = draft.each_part(subjects).into_iter().filter_map(|term| draft.referent(&term));
    found.filter(|each| each.names.len() == 1).map(|each| each.names[0]).collect()
}

/// The names that `clause` gives characters, words or a length of their own.
fn strings(draft: &Description, clause: &Clause) -> Vec<NameId> {
    let subjects = match &clause.form {
        ClauseForm::Alphabet(subjects, _) => subjects,
        ClauseForm::OneOf(subjects, all)
            if all.iter().any(|one| one.number().is_none()) && draft.name_among(all).is_none() =>
        {
            subjects
        }
        ClauseForm::Property(name, subjects)
            if ["string", "balanced", "spaced"].contains(&&**name) =>
        {
            subjects
        }
        _ => &[][..],
    };
    let mut names = names_in(draft, subjects);
    for term in clause.terms().into_iter().filter(|term| {
        matches!(term.form, TermForm::Length(_)) || term.arguments_of("strlen").is_some()
    }) {
        if let Ok(Expr::Length(name)) = Resolver::new(draft, clause).integer(term) {
            names.push(name);
        }
    }
    names
}
