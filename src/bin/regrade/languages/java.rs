//! Java, which names its files and its entry point after classes.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::thread;

use super::binding::Binding;
use super::build::{Build, Built, find_tool, program, words};
use super::text::function::Function;
use super::text::source::Source;
use super::text::{declarations, scan};
use crate::languages::hosts::Runtime;
use crate::model::failure::Result;
use crate::model::{paths, template};
use crate::run::program::Pace;

const IN_SCOPE: &str = "import java.io.*; import java.math.*; import java.text.*; \
    import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.function.*; import java.util.regex.*; import java.util.stream.*; ";
/// The compiler runs too briefly to gain from its own optimiser. Inline concatenation spares each
/// run the slow start of the newer kind.
const COMPILING: &str = "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData \
    -J-Duser.language=en -nowarn -proc:none -XDstringConcat=inline -encoding UTF-8";
const RUNNING: &str = "-Xss64m -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=true \
    -Duser.language=en -Duser.country=US";

pub fn build(build: &Build) -> Built {
    let source = build.source;
    let text = build.call.as_ref().map_or(source.text.clone(), |call| in_scope(source, call));
    // javac insists that a file is named after its public class. Stack traces show the name.
    let own = source.shown.file_stem().unwrap_or_default().to_string_lossy();
    let copy = build.write(&format!("own/{}.java", public_class(source).unwrap_or(&own)), text)?;
    let mut command = words![build.tool, "-d", build.folder, copy];
    command.extend(COMPILING.split_whitespace().map(Into::into));
    if let Some(call) = &build.call {
        command.push(harness(build, call)?.into());
    }
    command.extend(pair(build)?.map(Into::into));
    let java = find_tool(&["java"])?;
    let compiled = thread::scope(|scope| {
        scope.spawn(|| super::hosts::java_host(build.scratch, &java));
        compile(build, &command)
    });
    if let Err(complaint) = compiled? {
        return Ok(Err(build.as_shown(&without_scope(&complaint), &copy)));
    }
    let class =
        if build.call.is_some() { Some("RegradeHarness".into()) } else { main_class(source) };
    let Some(class) = class else {
        return Ok(Err("no class has `public static void main(String[] args)`".into()));
    };
    let mut words = words![java, format!("-Xmx{}m", build.memory_mb)];
    words.extend(RUNNING.split_whitespace().map(Into::into));
    let flags_end = words.len();
    let runtime = match env::var_os("CLASSPATH") {
        None => Runtime::Java { flags_end, class_path: build.folder.clone(), class: class.clone() },
        Some(_) => Runtime::Unknown,
    };
    words.extend(words!["-cp", class_path(build, &[]), class]);
    Ok(Ok(program(words, Pace::VirtualMachine, runtime)))
}

/// A judge has the one file, so a `Queue.java` that lies beside it must not hide the library's.
/// Files nearby are used only if it does not compile without them.
fn compile(build: &Build, command: &[OsString]) -> Result<Result<(), String>> {
    let with = |nearby| build.run([command, &words!["-cp", class_path(build, nearby)]].concat());
    let Err(complaint) = with(&[])? else { return Ok(Ok(())) };
    let may_be_nearby = complaint.contains("cannot find symbol") || complaint.contains("not exist");
    let nearby = [paths::folder_of(&build.path), Path::new(".")];
    Ok(if may_be_nearby && with(&nearby)?.is_ok() { Ok(()) } else { Err(complaint) })
}

fn class_path(build: &Build, nearby: &[&Path]) -> OsString {
    let chosen = env::var_os("CLASSPATH");
    let libraries = chosen.iter().flat_map(env::split_paths).flat_map(std::path::absolute);
    let folders = [&[build.folder.as_path()], nearby].concat().into_iter().map(Path::to_owned);
    env::join_paths(folders.chain(libraries)).unwrap_or(build.folder.clone().into())
}

/// Where the statements that start with one of `keywords` end.
fn end_of(source: &Source, keywords: &str) -> usize {
    let statements = source.tokens.split_inclusive(|token| token.is(";"));
    let last = statements.take_while(|statement| statement[0].is_any(keywords)).last();
    last.and_then(<[_]>::last).map_or(0, scan::Token::end)
}

/// The source with LeetCode's imports, and a class around bare functions. No line moves.
fn in_scope(source: &Source, call: &Binding) -> String {
    let mut text = source.text.clone();
    if call.function.scope.is_empty() {
        text.insert_str(end_of(source, "package import"), "class Solution { ");
        text.push_str("\n}");
    }
    text.insert_str(end_of(source, "package"), IN_SCOPE);
    text
}

/// Takes the added imports out of a quoted line, and moves the caret below it to match.
fn without_scope(complaint: &str) -> String {
    let padding = format!("\n{}", " ".repeat(IN_SCOPE.len()));
    complaint.replace(IN_SCOPE, "").replace(&padding, "\n")
}

fn harness(build: &Build, call: &Binding) -> Result<PathBuf> {
    let source = build.source;
    let values = [
        ("class", binary_name(source, &call.function)),
        ("name", call.function.name.clone()),
        ("depths", call.depths()),
        ("slots", call.numbered_slots()),
    ];
    build
        .write("RegradeHarness.java", template::fill(include_str!("harness/Harness.java"), &values))
}

/// JavaFX's `Pair`, which LeetCode puts in scope and Codeforces' Java 8 has.
fn pair(build: &Build) -> Result<Option<PathBuf>> {
    let source = build.source;
    let is_assumed = build.call.is_some() && !source.has("class Pair, record Pair, . Pair ;");
    let package = match () {
        () if source.has("javafx . util") => "javafx.util".into(),
        () if is_assumed && source.has("Pair") => package(source),
        () => return Ok(None),
    };
    let line = if package.is_empty() { package } else { format!("package {package};") };
    let pair = template::fill(include_str!("harness/Pair.java"), &[("package", line)]);
    build.write("supplied/Pair.java", pair).map(Some)
}

fn package(source: &Source) -> String {
    let (statement, _) = scan::cut(&source.tokens, ";");
    let is_package = scan::starts(statement, "package");
    statement.iter().skip(1).filter(|_| is_package).map(|token| token.text.as_str()).collect()
}

fn binary_name(source: &Source, function: &Function) -> String {
    let class =
        if function.scope.is_empty() { "Solution".into() } else { function.scope.join("$") };
    format!("{}.{class}", package(source)).trim_start_matches('.').to_owned()
}

fn public_class(source: &Source) -> Option<&str> {
    let outer = Vec::from_iter(scan::outermost(&source.tokens).map(|at| &source.tokens[at]));
    outer.split(|token| token.is_any("; {")).find_map(|head| {
        let keyword = head.iter().position(|token| token.is_any("class interface enum record"))?;
        let is_public = head[..keyword].iter().any(|token| token.is("public"));
        head.get(keyword + 1).filter(|_| is_public).map(|name| name.text.as_str())
    })
}

/// The class that declares `main`. The public class is tried first, and then `Main`.
fn main_class(source: &Source) -> Option<String> {
    let functions = declarations::functions(source);
    let rank = |function: &&Function| {
        let class = function.scope.last().map(String::as_str);
        (function.parameters.len() != 1, class != public_class(source), class != Some("Main"))
    };
    let main = functions.iter().filter(|function| function.name == "main").min_by_key(rank)?;
    Some(binary_name(source, main))
}
