//! Reads the functions of JavaScript and TypeScript, with the types that they or their comments give.

use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken, Syntax};
use crate::languages::text::source::Source;
use crate::languages::text::types::DeclaredType;
use crate::languages::text::untyped;

const MODIFIERS: &str =
    "var let const export default static public private protected readonly override";

/// What is around a function, which decides the forms that it may take.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Enclosure {
    File,
    Class,
    /// The object in `module.exports = { … }`.
    Exports,
}

pub fn functions(source: &Source) -> Vec<Function> {
    let mut found = block(source, &source.tokens, &[], Enclosure::File);
    // Before `class`, a class was a function, with methods on its prototype.
    let classes = Vec::from_iter(found.iter().flat_map(|function| function.scope.clone()));
    for function in found.iter_mut().filter(|function| function.scope.is_empty()) {
        let sets_fields = scan::find(&function.body, "this . _ =").is_some();
        if classes.contains(&function.name)
            || (sets_fields && function.name.starts_with(char::is_uppercase))
        {
            function.scope.push(function.name.clone());
            (function.is_member, function.is_constructor) = (true, true);
        }
    }
    // A later definition replaces an earlier one.
    found.into_iter().rev().map(|function| untyped::inferred(function, source)).collect()
}

fn block(
    source: &Source,
    tokens: &[CodeToken],
    scope: &[String],
    within: Enclosure,
) -> Vec<Function> {
    let (mut found, mut resume) = (Vec::new(), 0);
    for at in scan::outermost(tokens) {
        let rest = &tokens[at..];
        if at < resume {
            continue;
        }
        let is_class = scan::starts(rest, "class _") || scan::starts(rest, "_ = class");
        if is_class && scope.is_empty() {
            let open = scan::find(rest, "{").unwrap_or(rest.len());
            let name = rest[usize::from(rest[0].is("class"))].text.clone();
            found.extend(block(source, scan::inside(rest, open), &[name], Enclosure::Class));
            resume = at + open;
            continue;
        }
        if scan::starts(rest, "exports = {") && within == Enclosure::File {
            found.extend(block(source, scan::inside(rest, 2), &[], Enclosure::Exports));
        }
        let is_on_prototype = scan::starts(rest, "_ . prototype . _ =");
        let (skipped, scope) =
            if is_on_prototype { (4, vec![rest[0].text.clone()]) } else { (0, scope.to_vec()) };
        let Some(head) = FunctionHead::read(&rest[skipped..], within) else { continue };
        let body = body(&rest[skipped + head.length..], within);
        let mut marks = tokens[..at]
            .iter()
            .rev()
            .take_while(|token| token.is_any(MODIFIERS) || token.is_any("# get set"));
        let is_private = head.name.starts_with('_')
            || marks.any(|mark| mark.is_any("# private protected get set"));
        let function = head.function(source, comment_before(source, rest[0].at), &scope, body);
        found.push(Function { is_private, ..function });
        resume = at + skipped + head.length + body.len();
    }
    found
}

/// All of a function but its body.
struct FunctionHead<'a> {
    name: &'a str,
    listed: &'a [CodeToken],
    result: &'a [CodeToken],
    /// In tokens.
    length: usize,
}

impl<'a> FunctionHead<'a> {
    fn read(tokens: &'a [CodeToken], within: Enclosure) -> Option<Self> {
        let name = tokens.get(usize::from(tokens.first()?.is("function")))?;
        let value = Self::value_at(tokens, within);
        if let Some(at) = value.filter(|&at| scan::starts(&tokens[at..], "_ =>")) {
            let listed = &tokens[at..=at];
            return Some(Self { name: &name.text, listed, result: &[], length: at + 2 });
        }
        let start = value.unwrap_or(0);
        let has = |form| scan::starts(&tokens[start..], form);
        let is_arrow = value.is_some() && !has("function");
        let mut open = match () {
            () if is_arrow => start,
            () if has("function _") || has("default function") => start + 2,
            () if value.is_some() || (within != Enclosure::File && has("_")) => start + 1,
            () => return None,
        };
        if tokens.get(open)?.is("<") {
            open += scan::find(&tokens[open..], "> (")? + 1;
        }
        if !tokens[open].is("(") {
            return None;
        }
        let after = scan::closing(tokens, open) + 1;
        let rest = tokens.get(after..)?;
        // TypeScript's result lies between a colon and the body, and may itself start with a brace.
        let ends_result =
            |&at: &usize| at > 1 && rest[at].is_any(if is_arrow { "=> ;" } else { "{ ;" });
        let end = if rest.first()?.is(":") { scan::outermost(rest).find(ends_result)? } else { 0 };
        rest[end].is(if is_arrow { "=>" } else { "{" }).then(|| Self {
            name: &name.text,
            listed: scan::inside(tokens, open),
            result: rest.get(1..end).unwrap_or_default(),
            length: after + end + usize::from(is_arrow),
        })
    }

    /// Where the value starts in `name = …`, `name: Type = …` or an object's `name: …`.
    fn value_at(tokens: &[CodeToken], within: Enclosure) -> Option<usize> {
        if !scan::starts(tokens, "_ :") {
            return scan::starts(tokens, "_ =").then_some(2);
        }
        let ends =
            |&at: &usize| tokens[at].is_any("= ; ,") || (at > 1 && tokens[at].indent.is_some());
        let equals = scan::outermost(tokens).find(ends).filter(|&at| tokens[at].is("="));
        equals.map(|at| at + 1).or((within == Enclosure::Exports).then_some(2))
    }

    fn function(
        &self,
        source: &Source,
        comment: &str,
        scope: &[String],
        body: &[CodeToken],
    ) -> Function {
        let parameters = scan::items(self.listed).map(|item| parameter(source, item, comment));
        let result = match self.result {
            [] => documented(comment, "@return", None),
            spelling => declared(source, spelling),
        };
        let function =
            Function::new(self.name, scope, parameters.collect(), body).returning(&result);
        let is_void = function.result == DeclaredType::UNKNOWN && !returns_value(body);
        Function {
            is_constructor: self.name == "constructor",
            // A parameter's default may call a helper too.
            body: [body, self.listed].concat(),
            result: if is_void { DeclaredType::NOTHING } else { function.result },
            ..function
        }
    }
}

/// A block without its last brace, or an arrow function's expression.
fn body(tokens: &[CodeToken], within: Enclosure) -> &[CodeToken] {
    if scan::starts(tokens, "{") {
        return &tokens[..scan::closing(tokens, 0)];
    }
    let whole = scan::expression(tokens);
    // An object has commas between its methods.
    let comma =
        scan::outermost(whole).find(|&at| within == Enclosure::Exports && whole[at].is(","));
    &whole[..comma.unwrap_or(whole.len())]
}

/// What a function inside it returns does not count.
fn returns_value(body: &[CodeToken]) -> bool {
    let mut at = 0;
    while let [token, next, ..] = &body[at.min(body.len())..] {
        if token.is("return") && next.indent.is_none() && !next.is_any("; } undefined") {
            return true;
        }
        if token.is_any("function class") || (token.is("=>") && next.is("{")) {
            let inner = scan::outermost(&body[at..]).find(|&open| body[at + open].is("{"));
            at = inner.map_or(at, |open| scan::closing(body, at + open));
        }
        at += 1;
    }
    !scan::starts(body, "{")
}

/// What lies between the statement that holds this byte and the one before.
fn comment_before(source: &Source, at: usize) -> &str {
    let earlier = &source.tokens[..source.tokens.partition_point(|token| token.at < at)];
    let last = earlier.iter().rfind(|token| !token.is_any(MODIFIERS));
    &source.text[last.map_or(0, CodeToken::end)..at]
}

fn parameter(source: &Source, item: &[CodeToken], comment: &str) -> DeclaredParameter {
    let name = item.iter().find(|token| token.is_word() && !token.is_any(MODIFIERS));
    let name = name.map_or("", |token| &token.text);
    let place = |symbol| scan::outermost(item).find(|&at| item[at].is(symbol));
    let end = place("=").unwrap_or(item.len());
    let colon = place(":").filter(|&colon| colon < end);
    let spelling = match colon {
        Some(colon) => declared(source, &item[colon + 1..end]),
        None => documented(comment, "@param", Some(name)),
    };
    let is_optional = item[0].is("...") || end < item.len() || place("?").is_some();
    DeclaredParameter { is_optional, ..DeclaredParameter::new(name, &spelling) }
}

fn declared(source: &Source, spelling: &[CodeToken]) -> Vec<CodeToken> {
    let words = source.unaliased(spelling);
    // The types of an object's fields are not its own.
    if scan::find(&words, "{").is_some() { scan::scan("Record", Syntax::JavaScript) } else { words }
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
