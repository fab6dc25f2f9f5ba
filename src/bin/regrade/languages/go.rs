//! Go.

use std::env;

use super::build::{Build, Built, program, words};
use super::text::function::{Declared, Function};
use super::text::scan::{self, Token};
use super::text::source::Source;
use super::text::types::{Leaf, Type};
use crate::languages::hosts::Runtime;
use crate::model::template;
use crate::run::program::{Pace, Program};

/// LeetCode imports these for a function that uses them.
const IN_SCOPE: &str = "bufio bytes cmp container/heap container/list container/ring errors fmt \
    index/suffixarray maps math math/big math/bits math/rand os reflect regexp runtime \
    runtime/debug slices sort strconv strings sync time unicode unicode/utf8 unsafe";

pub fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let starts = scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "func _ ("));
    let function = |at: usize| {
        let rest = &tokens[at..];
        let brace = scan::outermost(rest).find(|&at| rest[at].is("{"))?;
        let parameters = parameters(scan::inside(rest, 2));
        Some(Function::new(&rest[1].text, &[], parameters, scan::inside(rest, brace)))
    };
    starts.filter_map(function).collect()
}

/// In `a, b []int`, a name takes the next type that is given.
fn parameters(listed: &[Token]) -> Vec<Declared> {
    let items = Vec::from_iter(scan::items(listed));
    let parameter = |at: usize| {
        let typed = items[at..].iter().find(|item| item.len() > 1);
        let declared = Declared::new(&items[at][0].text, typed.map_or(&[], |item| &item[1..]));
        let is_character = declared.spelling.iter().any(|token| token.is_any("byte rune"));
        let leaf = if is_character { Leaf::Character } else { declared.of.leaf };
        Declared { of: Type { leaf, ..declared.of }, ..declared }
    };
    (0..items.len()).map(parameter).collect()
}

pub fn build(build: &Build) -> Built {
    let copy = build.write("solution.go", as_main_package(build))?;
    let mut command = words![build.tool, "build", "-ldflags=-s -w", "-o", build.executable(), copy];
    if let Some(call) = &build.call {
        let values = [
            ("name", call.function.name.clone()),
            ("depths", call.depths()),
            ("slots", call.numbered_slots()),
        ];
        let harness = template::fill(include_str!("harness/harness.go"), &values);
        command.push(build.write("harness.go", harness)?.into());
    }
    // In a folder of its own, no module around ours has a say. Nothing is downloaded.
    let mut tool =
        Program { policy: crate::run::program::Policy::Trusted, ..Program::of_command(command) };
    let settings =
        [("GO111MODULE", "on"), ("GOPROXY", "off"), ("GOTOOLCHAIN", "local"), ("CGO_ENABLED", "0")];
    tool.environment.extend(settings.map(|(key, value)| (key.into(), value.into())));
    let homes = ["GOCACHE", "XDG_CACHE_HOME", "HOME", "LocalAppData"];
    if homes.iter().all(|key| env::var_os(key).is_none()) {
        tool.environment.push(("GOCACHE".into(), build.scratch.path().join("go").into()));
    }
    Ok(match build.run_tool(&tool)? {
        Ok(_) => Ok(program(words![build.executable()], Pace::Native, Runtime::Native)),
        Err(complaint) => Err(complaint.replace("# command-line-arguments\n", "")),
    })
}

/// The source in package `main`, under the user's own file name and line numbers.
fn as_main_package(build: &Build) -> String {
    let (source, mut text) = (build.source, build.source.text.clone());
    let tokens = &source.tokens;
    // A function may come with a main of its own, for trying it by hand.
    let main = scan::find(tokens, "func main (").filter(|_| build.call.is_some());
    main.inspect(|&at| text.insert_str(tokens[at + 1].at, "regradeUnused_"));
    if scan::starts(tokens, "package _") {
        let end = tokens.get(2).filter(|next| next.is(";")).unwrap_or(&tokens[1]).end();
        text.replace_range(tokens[0].at..end, "");
    }
    let imports = if build.call.is_some() { missing_imports(source) } else { String::new() };
    format!("package main\n{imports}//line {}:1\n{text}", build.file().display())
}

fn missing_imports(source: &Source) -> String {
    let is_missing = |path: &&str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        // A package's members are capitalised. A variable's, such as `list.next`, seldom are.
        let is_use = |three: &[Token]| {
            scan::starts(three, &format!("{name} . _"))
                && three[2].text.starts_with(char::is_uppercase)
        };
        let is_imported =
            |token: &Token| token.string().is_some_and(|p| p.rsplit('/').next() == Some(name));
        source.tokens.windows(3).any(is_use)
            && !source.tokens.iter().any(is_imported)
            && !source.has(&format!("{name} : =, var {name}"))
    };
    IN_SCOPE
        .split_whitespace()
        .filter(is_missing)
        .map(|path| format!("import \"{path}\"\n"))
        .collect()
}
