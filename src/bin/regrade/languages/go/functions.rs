//! Reads Go's functions, and its methods and `Constructor` as those of a class.

use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken};
use crate::languages::text::source::Source;
use crate::languages::text::types::{DeclaredType, LeafType};

pub fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let starts = scan::outermost(tokens).filter(|&at| tokens[at].is("func"));
    starts.filter_map(|at| function(&tokens[at + 1..])).collect()
}

/// From what follows `func`.
fn function(tokens: &[CodeToken]) -> Option<Function> {
    let (receiver, rest) = match tokens.first()?.is("(") {
        true => (scan::inside(tokens, 0), tokens.get(scan::closing(tokens, 0) + 1..)?),
        false => (&[][..], tokens),
    };
    // In `type less func(a, b int) bool`, the next declaration is on a line of its own.
    if !scan::starts(rest, "_ (") || rest[0].is("func") || rest[1].indent.is_some() {
        return None;
    }
    let opens_body = |&at: &usize| rest[at].is("{") && !rest[at - 1].is_any("interface struct");
    let brace = scan::outermost(rest).find(opens_body)?;
    let result = result(rest.get(scan::closing(rest, 1) + 1..brace)?);
    let name = &rest[0].text;
    let made = result.iter().find(|word| word.is_word()).filter(|made| {
        receiver.is_empty() && (name == "Constructor" || *name == format!("New{}", made.text))
    });
    let class = made.or(scan::cut(receiver, "[").0.last());
    let scope = Vec::from_iter(class.map(|class| class.text.clone()));
    Some(Function {
        is_constructor: made.is_some(),
        is_private: class.is_some() && !name.starts_with(char::is_uppercase),
        result: if result.is_empty() { DeclaredType::NOTHING } else { declared(&result) },
        result_spelling: result,
        ..Function::new(name, &scope, parameters(scan::inside(rest, 1)), scan::inside(rest, brace))
    })
}

/// The results' types, without any names.
fn result(tokens: &[CodeToken]) -> Vec<CodeToken> {
    if !scan::starts(tokens, "(") {
        return tokens.to_vec();
    }
    let is_named = |item: &[CodeToken]| {
        matches!(item, [first, next, ..]
            if first.is_word() && !first.is_any("map func chan struct interface") && !next.is("."))
    };
    let items = Vec::from_iter(scan::items(scan::inside(tokens, 0)));
    let has_names = items.iter().any(|item| is_named(item));
    items.iter().flat_map(|item| &item[usize::from(has_names)..]).cloned().collect()
}

/// In `a, b []int`, a name takes the next type that is given.
fn parameters(listed: &[CodeToken]) -> Vec<DeclaredParameter> {
    let items = Vec::from_iter(scan::items(listed));
    let parameter = |at: usize| {
        let typed = items[at..].iter().find(|item| item.len() > 1);
        let spelling = typed.map_or(&[][..], |item| &item[1..]);
        DeclaredParameter {
            of: declared(spelling),
            ..DeclaredParameter::new(&items[at][0].text, spelling)
        }
    };
    (0..items.len()).map(parameter).collect()
}

fn declared(spelling: &[CodeToken]) -> DeclaredType {
    let of = DeclaredType::read(spelling);
    let is_character = spelling.iter().any(|token| token.is_any("byte rune"));
    DeclaredType { leaf: if is_character { LeafType::Character } else { of.leaf }, ..of }
}
