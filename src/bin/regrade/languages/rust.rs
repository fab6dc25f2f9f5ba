//! Rust.

use super::binding::{Binding, Slot};
use super::build::{Build, Built, mildest, program, words};
use super::text::function::{Declared, Function};
use super::text::scan::{self, Token};
use super::text::source::Source;
use super::text::types::Type;
use crate::languages::hosts::Runtime;
use crate::model::template;
use crate::run::program::{Pace, Program};

pub fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let mut found = block(tokens, &[]);
    for at in scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "impl _ {")) {
        found.extend(block(scan::inside(tokens, at + 2), &[tokens[at + 1].text.clone()]));
    }
    found
}

fn block(tokens: &[Token], scope: &[String]) -> Vec<Function> {
    let starts = scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "fn _"));
    let function = |at: usize| {
        let rest = &tokens[at..];
        let open = scan::outermost(rest).find(|&at| rest[at].is("("))?;
        let brace = scan::outermost(rest).find(|&at| rest[at].is("{"))?;
        let result = rest.get(scan::closing(rest, open) + 1..brace)?;
        let listed = Vec::from_iter(scan::items(scan::inside(rest, open)));
        let parameters = listed.iter().filter_map(|item| {
            let (pattern, spelling) = scan::cut(item, ":");
            Some(Declared::new(&pattern.last()?.text, spelling?))
        });
        Some(Function {
            takes_self: listed.first().is_some_and(|item| item.iter().any(|t| t.is("self"))),
            is_private: !scope.is_empty() && !tokens[..at].last().is_some_and(|t| t.is("pub")),
            result: if result.is_empty() { Type::NOTHING } else { Type::read(result) },
            ..Function::new(&rest[1].text, scope, parameters.collect(), scan::inside(rest, brace))
        })
    };
    starts.filter_map(function).collect()
}

pub fn build(build: &Build) -> Built {
    let mut complaints = Vec::new();
    for edition in ["2021", "2024", "2018", "2015"] {
        let mut command = words![build.tool, "-O", "--cap-lints=allow", "--crate-name=solution"];
        command.extend(words!["--edition", edition, "-o", build.executable()]);
        match &build.call {
            None => command.push(build.argument().into()),
            Some(call) => {
                let copy = build.write("solution.rs", with_harness(build.source, call, edition))?;
                let shown = build.source.shown.to_string_lossy().replace('=', "-");
                let naming = format!("--remap-path-prefix={}={shown}", copy.display());
                command.extend(words![naming, copy]);
            }
        }
        let mut tool = Program::of_command(command);
        tool.environment.push(("ONLINE_JUDGE".into(), "true".into()));
        let Err(complaint) = build.run_tool(&tool)? else {
            return Ok(Ok(program(words![build.executable()], Pace::Native, Runtime::Native)));
        };
        complaints.push(complaint);
    }
    Ok(Err(mildest(complaints)))
}

/// The source, then the harness. No line moves.
fn with_harness(source: &Source, call: &Binding, edition: &str) -> String {
    let (tokens, mut text) = (&source.tokens, source.text.clone());
    // The file may have a main of its own, for trying the function by hand.
    if let Some(at) = scan::outermost(tokens).find(|&at| scan::starts(&tokens[at..], "fn main")) {
        text.insert_str(tokens[at + 1].at, "regrade_unused_");
    }
    let function = &call.function;
    let missing = function.scope.first().filter(|owner| !source.has(&format!("struct {owner}")));
    let reading = call.items.iter().enumerate().map(|(at, item)| {
        let spelling = call.taker(at).map_or("i128".into(), owned);
        format!("let mut item{at}: {spelling} = input.read({});", item.depth)
    });
    let lengths = call.slots.iter().filter_map(|slot| match slot {
        Slot::Length(at) => Some(format!("let length{at} = item{at}.len();")),
        _ => None,
    });
    let values = [
        ("owner", missing.map(|owner| format!("pub struct {owner};")).unwrap_or_default()),
        ("reading", Vec::from_iter(reading.chain(lengths)).join("\n    ")),
        ("result", result(call)),
        ("extern", if edition == "2024" { "unsafe extern" } else { "extern" }.into()),
    ];
    text + "\n" + &template::fill(include_str!("harness/harness.rs.in"), &values)
}

/// The expression that makes the call and gives its answer.
fn result(call: &Binding) -> String {
    let function = &call.function;
    let borrows = |parameter: &Declared| scan::starts(&parameter.spelling, "&");
    let arguments = call.slots.iter().zip(&function.parameters).map(|pair| match pair {
        (Slot::Item(at), parameter) if borrows(parameter) => format!("&mut item{at}"),
        (Slot::Item(at), _) => format!("item{at}"),
        (Slot::Length(at), _) => format!("length{at} as _"),
        _ => String::new(),
    });
    let joint = if function.takes_self { " {}." } else { "::" };
    let owner = function.scope.first().map(|owner| format!("{owner}{joint}")).unwrap_or_default();
    let made = format!("{owner}{}({})", function.name, Vec::from_iter(arguments).join(", "));
    match (0..call.items.len()).find(|&at| call.taker(at).is_some_and(borrows)) {
        Some(at) if function.result == Type::NOTHING => format!("{{ {made}; item{at} }}"),
        _ => made,
    }
}

/// The type that owns what the parameter may only borrow.
fn owned(parameter: &Declared) -> String {
    let kept =
        parameter.spelling.iter().filter(|t| !t.is_any("& mut") && !t.text.starts_with('\''));
    let words =
        Vec::from_iter(kept.map(|token| if token.is("str") { "String" } else { &token.text }));
    match &words[..] {
        ["[", item @ .., "]"] => format!("Vec<{}>", item.join(" ")),
        _ => words.join(" "),
    }
}
