//! JavaScript, on Node.

use super::binding::Binding;
use super::build::{Build, Built, program, words};
use super::text::function::{Declared, Function};
use super::text::scan::{self, Syntax, Token};
use super::text::source::Source;
use super::text::types::Type;
use crate::languages::hosts::Runtime;
use crate::model::template;
use crate::run::program::{Pace, Program};

pub fn functions(source: &Source) -> Vec<Function> {
    let mut found = block(source, &source.tokens, &[]);
    // A later definition replaces an earlier one.
    found.reverse();
    found
}

fn block(source: &Source, tokens: &[Token], scope: &[String]) -> Vec<Function> {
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
            found.push(Function { is_private, result: Type::read(&result), ..function });
            resume = at + after + body.len();
        }
    }
    found
}

/// If a function starts here: its name, its parameters, and the place after them.
fn head(tokens: &[Token], is_in_class: bool) -> Option<(&Token, &[Token], usize)> {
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
fn body(tokens: &[Token]) -> &[Token] {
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
    &source.text[last.map_or(0, Token::end)..at]
}

fn parameter(item: &[Token], comment: &str) -> Declared {
    let name = item.iter().find(|token| token.is_word()).map_or("", |token| &token.text);
    let is_optional = item[0].is("...") || scan::outermost(item).any(|at| item[at].is("="));
    Declared { is_optional, ..Declared::new(name, &documented(comment, "@param", Some(name))) }
}

/// The type in a line such as `@param {number[]} heights`.
fn documented(comment: &str, tag: &str, name: Option<&str>) -> Vec<Token> {
    let mut types = comment.split(tag).skip(1).filter_map(|line| {
        let (spelling, rest) = line.lines().next()?.split_once('{')?.1.split_once('}')?;
        let is_named = name.is_none() || rest.split_whitespace().next() == name;
        (is_named && spelling != "*").then(|| scan::scan(spelling, Syntax::JavaScript))
    });
    types.next().unwrap_or_default()
}

pub fn build(build: &Build) -> Built {
    let source = build.source;
    let mut words = words![build.tool, format!("--max-old-space-size={}", build.memory_mb)];
    words.push("--stack-size=200000".into());
    let script_at = words.len();
    let is_for_shell = source.has("readline ( )")
        && !source.has("require (, import, readline =, function readline");
    let mut checked = build.argument().to_owned();
    if build.call.is_some() || is_for_shell {
        checked = build.write("solution.cjs", as_script(source))?;
        let harness = build.write("harness.cjs", harness(build.call.as_ref()))?;
        words.extend(words![harness, build.path, checked]);
    } else {
        words.push(build.file().into());
    }
    if let Err(complaint) =
        build.run_tool(&quick(Program::of_command(words![build.tool, "--check", checked])))?
    {
        let own = complaint.split("\n    at ").next().unwrap_or_default();
        return Ok(Err(build.as_shown(own, &checked)));
    }
    Ok(Ok(quick(program(words, Pace::VirtualMachine, Runtime::Node { script_at }))))
}

/// With no call, it runs a program for the V8 shell.
fn harness(call: Option<&Binding>) -> String {
    let part = |of: fn(&Binding) -> String| call.map(of).unwrap_or_default();
    let values = [
        ("name", part(|call| call.function.name.clone())),
        ("owner", part(|call| call.function.scope.first().map_or("null", |class| class).into())),
        ("depths", part(Binding::depths)),
        ("conversions", part(Binding::conversions)),
        ("slots", part(Binding::numbered_slots)),
        ("void", part(|call| call.function.may_be_void().to_string())),
    ];
    template::fill(include_str!("harness/harness.js"), &values)
}

/// Where this variable is set, Node spends most of its start parsing certificates.
fn quick(mut node: Program) -> Program {
    node.environment.push(("NODE_EXTRA_CA_CERTS".into(), "".into()));
    node
}

/// The source with spaces for the words that only a module may have.
fn as_script(source: &Source) -> String {
    let tokens = &source.tokens;
    let exports = scan::outermost(tokens).filter(|&at| tokens[at].is("export"));
    let words = |at| &tokens[at..=at + usize::from(scan::starts(&tokens[at..], "export default"))];
    source.with(exports.flat_map(words).map(Token::blanked))
}
