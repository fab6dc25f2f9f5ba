//! Reads the functions of JavaScript, with the types that their comments give.

use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken, Syntax};
use crate::languages::text::source::Source;
use crate::languages::text::types::DeclaredType;

pub fn functions(source: &Source) -> Vec<Function> {
    let mut found = block(source, &source.tokens, &[]);
    // A later definition replaces an earlier one.
    found.reverse();
    found
}

fn block(source: &Source, tokens: &[CodeToken], scope: &[String]) -> Vec<Function> {
    let (mut found, mut resume) = (Vec::new(), 0);
    for at in scan::outermost(tokens) {
        let rest = &tokens[at..];
        if at < resume {
            continue;
        }
        if scan::starts(rest, "class _") && scope.is_empty() {
            let open = scan::find(rest, "{").unwrap_or(rest.len());
            found.extend(block(source, scan::inside(rest, open), &[rest[1].text.clone()]));
        } else if let Some((name, listed, after)) = head(rest, !scope.is_empty()) {
            let body = body(&rest[after..]);
            let comment = comment_before(source, rest[0].at);
            let parameters = scan::items(listed).map(|item| parameter(item, comment)).collect();
            let result = documented(comment, "@return", None);
            let function = Function::new(&name.text, scope, parameters, body);
            let is_private = name.text.starts_with('_') || (at > 0 && tokens[at - 1].is("#"));
            found.push(Function { is_private, result: DeclaredType::read(&result), ..function });
            resume = at + after + body.len();
        }
    }
    found
}

/// If a function starts here: its name, its parameters, and the place after them.
fn head(tokens: &[CodeToken], is_in_class: bool) -> Option<(&CodeToken, &[CodeToken], usize)> {
    if scan::starts(tokens, "_ = _ =>") {
        return Some((&tokens[0], &tokens[2..3], 4));
    }
    let forms = [("function _ (", 1), ("_ = function (", 0), ("_ = function _ (", 0), ("_ = (", 0)];
    let method = is_in_class.then_some(("_ (", 0));
    let (form, name) = forms.into_iter().chain(method).find(|form| scan::starts(tokens, form.0))?;
    let open = form.matches(' ').count();
    let after = scan::closing(tokens, open) + 1;
    let next = tokens.get(after)?;
    let is_function = next.is(if form == "_ = (" { "=>" } else { "{" });
    (is_function && !tokens[name].is("constructor"))
        .then(|| (&tokens[name], scan::inside(tokens, open), after + usize::from(next.is("=>"))))
}

/// A block, or an arrow function's expression.
fn body(tokens: &[CodeToken]) -> &[CodeToken] {
    if scan::starts(tokens, "{") {
        return &tokens[..scan::closing(tokens, 0)];
    }
    let ends = |&at: &usize| tokens[at].is(";") || (at > 0 && tokens[at].indent == Some(0));
    &tokens[..scan::outermost(tokens).find(ends).unwrap_or(tokens.len())]
}

/// What lies between the statement that holds this byte and the one before.
fn comment_before(source: &Source, at: usize) -> &str {
    let earlier = &source.tokens[..source.tokens.partition_point(|token| token.at < at)];
    let last = earlier.iter().rfind(|token| !token.is_any("var let const export default static"));
    &source.text[last.map_or(0, CodeToken::end)..at]
}

fn parameter(item: &[CodeToken], comment: &str) -> DeclaredParameter {
    let name = item.iter().find(|token| token.is_word()).map_or("", |token| &token.text);
    let is_optional = item[0].is("...") || scan::outermost(item).any(|at| item[at].is("="));
    DeclaredParameter {
        is_optional,
        ..DeclaredParameter::new(name, &documented(comment, "@param", Some(name)))
    }
}

/// The type in a line such as `@param {number[]} heights`.
fn documented(comment: &str, tag: &str, name: Option<&str>) -> Vec<CodeToken> {
    let mut types = comment.split(tag).skip(1).filter_map(|line| {
        let (spelling, rest) = line.lines().next()?.split_once('{')?.1.split_once('}')?;
        let is_named = name.is_none() || rest.split_whitespace().next() == name;
        (is_named && spelling != "*").then(|| scan::scan(spelling, Syntax::JavaScript))
    });
    types.next().unwrap_or_default()
}
