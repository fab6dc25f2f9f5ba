//! Reads Rust's functions: bare, in an `impl`, or in a `mod`.

use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken};
use crate::languages::text::source::Source;
use crate::languages::text::types::DeclaredType;

/// Modules inside modules, at most. Reading recurses.
const DEEPEST: usize = 16;

pub fn functions(source: &Source) -> Vec<Function> {
    let mut found = module(&source.tokens, &[]);
    let declared = |spelling: &[CodeToken]| DeclaredType::read(&source.unaliased(spelling));
    for function in &mut found {
        function.parameters.iter_mut().for_each(|one| one.of = declared(&one.spelling));
        if function.result != DeclaredType::NOTHING {
            function.result = declared(&function.result_spelling);
        }
    }
    found
}

fn module(tokens: &[CodeToken], scope: &[String]) -> Vec<Function> {
    let mut found = Vec::from_iter(block(tokens, scope).into_iter().map(|function| Function {
        is_member: false,
        is_private: false,
        ..function
    }));
    for at in scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "_ _ {")) {
        let (body, scope) =
            (scan::inside(tokens, at + 2), [scope, &[tokens[at + 1].text.clone()]].concat());
        let is_test = scan::find(head(tokens, at), "cfg ( test )").is_some();
        if tokens[at].is("impl") {
            found.extend(members(block(body, &scope)));
        } else if tokens[at].is("mod") && !is_test && scope.len() < DEEPEST {
            found.extend(module(body, &scope));
        }
    }
    found
}

/// LeetCode's classes have a `new`, and methods that take `self` and need not be `pub`.
fn members(mut functions: Vec<Function>) -> Vec<Function> {
    let is_new = |function: &Function| function.name == "new" && !function.takes_self;
    let has_public_new = functions.iter().any(|one| is_new(one) && !one.is_private);
    let marks_public =
        has_public_new && functions.iter().any(|one| one.takes_self && !one.is_private);
    let is_class = functions.iter().any(is_new) && functions.iter().any(|one| one.takes_self);
    for function in functions.iter_mut().filter(|_| is_class) {
        function.is_constructor = is_new(function);
        function.is_private = !function.takes_self || (marks_public && function.is_private);
    }
    functions
}

/// The attributes and modifiers before the keyword at this place.
fn head(tokens: &[CodeToken], at: usize) -> &[CodeToken] {
    tokens[..at].rsplit(|token| token.is_any("; }")).next().unwrap_or_default()
}

fn block(tokens: &[CodeToken], scope: &[String]) -> Vec<Function> {
    let starts = scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "fn _"));
    let function = |at: usize| {
        let rest = &tokens[at..];
        let open = scan::outermost(rest).find(|&at| rest[at].is("("))?;
        let brace = scan::outermost(rest).find(|&at| rest[at].is("{"))?;
        let (result, _) = scan::cut(rest.get(scan::closing(rest, open) + 1..brace)?, "where");
        let listed = Vec::from_iter(scan::items(scan::inside(rest, open)));
        let parameters = listed.iter().filter_map(|item| {
            let (pattern, spelling) = scan::cut(item, ":");
            Some(DeclaredParameter::new(&pattern.last()?.text, spelling?))
        });
        let function = Function {
            takes_self: listed.first().is_some_and(|item| item.iter().any(|t| t.is("self"))),
            is_private: !head(tokens, at).iter().any(|token| token.is("pub")),
            result: DeclaredType::NOTHING,
            ..Function::new(&rest[1].text, scope, parameters.collect(), scan::inside(rest, brace))
        };
        let returns = !matches!(&*scan::joined(result), "" | "->()");
        Some(if returns { function.returning(&result[1..]) } else { function })
    };
    starts.filter_map(function).collect()
}
