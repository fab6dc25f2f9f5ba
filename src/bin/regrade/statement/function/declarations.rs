//! The methods that a story declares, as in "`void put(int key, int value)` adds the pair".

use crate::model::call::{Kind, Method, Parameter};
use crate::statement::signature::WordList;

pub struct MethodDeclaration {
    pub method: Method,
    /// A mere mention, such as `put(key, value)`, gives none.
    pub has_types: bool,
}

/// Those that give types come first.
pub fn declared(story: &[String]) -> Vec<MethodDeclaration> {
    let mut all = Vec::from_iter(story.iter().filter_map(|paragraph| declaration(paragraph)));
    all.sort_by_key(|one| one.method.parameters.iter().any(|each| each.kind.is_none()));
    all
}

fn is_name(word: &str) -> bool {
    word.starts_with(char::is_alphabetic)
}

/// The one that the paragraph opens with.
fn declaration(paragraph: &str) -> Option<MethodDeclaration> {
    let is_numbering = |c: char| c.is_ascii_digit() || "`. ".contains(c);
    let (head, rest) = paragraph.trim_start_matches(is_numbering).split_once('(')?;
    let head = Vec::from_iter(WordList::of(head).all());
    let (name, result) = head.split_last().filter(|(name, _)| is_name(name))?;
    let has_result_type = result == ["void"] || kind(result).is_some();
    let list = rest.split_once(')').filter(|_| has_result_type || result.is_empty())?.0;
    let parameter = |text: &str| {
        let words = Vec::from_iter(WordList::of(text).all());
        let (name, written_type) = words.split_last().filter(|(name, _)| is_name(name))?;
        Some(Parameter { name: (*name).to_owned(), kind: kind(written_type) })
    };
    let parameters = list.split(',').filter(|text| !text.trim().is_empty()).map(parameter);
    let method = Method {
        name: (*name).to_owned(),
        parameters: parameters.collect::<Option<_>>()?,
        ..Method::default()
    };
    let has_types = has_result_type || method.parameters.iter().any(|each| each.kind.is_some());
    Some(MethodDeclaration { method, has_types })
}

/// Of a type as Java or C++ writes it.
fn kind(words: &[&str]) -> Option<Kind> {
    let (mut innermost, mut depth) = (None, 0);
    for word in words {
        match &*word.to_ascii_lowercase() {
            "list" | "vector" | "[" => depth += 1,
            "int" | "integer" | "long" => innermost = Some(Kind::Integer),
            "double" | "float" => innermost = Some(Kind::Real),
            "bool" | "boolean" => innermost = Some(Kind::Boolean),
            "string" | "char" | "character" => innermost = Some(Kind::Text),
            "treenode" => innermost = Some(Kind::Tree),
            "listnode" => innermost = Some(Kind::LinkedList),
            "]" | "<" | ">" | "&" | "*" => {}
            _ => return None,
        }
    }
    // No problem nests its lists deeper, and what reads a kind recurses.
    let innermost = innermost.filter(|_| depth <= 4)?;
    Some((0..depth).fold(innermost, |inner, _| Kind::List(Box::new(inner))))
}
