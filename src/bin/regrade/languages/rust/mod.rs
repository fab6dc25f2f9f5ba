//! Rust. A source comes in and machine code goes out, from `rustc` alone.
//!
//! Read `build` first. A function gets `harness.rs.in` after it, in the same file.

use std::path::Path;

use super::advice::Advice;
use super::build::{Build, Built, BuiltProgram, mildest};
use super::call::binding::{ArgumentSlot, Binding};
use super::language::Language;
use super::mends::{FailedBuild, Mend, REPEATED_CLASSES, REPEATED_FUNCTIONS, UNSUBMITTED};
use super::native;
use super::text::function::{DeclaredParameter, Function};
use super::text::scan::{self, CodeToken, SourceEdit, Syntax};
use super::text::source::Source;
use super::text::types::DeclaredType;
use super::toolchain::{Toolchain, find_tool, words};
use crate::model::failure::Result;
use crate::model::template;

pub const RUST: Language = Language {
    extensions: &["rs"],
    tools: &["rustc"],
    syntax: Syntax::Rust,
    reading: "stdin, Stdin, input !, proconio, from_raw_fd, read ( 0, mmap (",
    trivial: "fn main() {}\n",
    functions,
    imports: None,
    locate,
    build,
    dialect: None,
    mends: &[REPEATED_CLASSES, REPEATED_FUNCTIONS, OUTER_MODULES, UNSUBMITTED],
    advice: ADVICE,
};

const CRATE: &str = "it needs a crate, and the judge builds with rustc alone. Build it with cargo, \
    then judge the executable: regrade judge PROBLEM target/release/NAME";
const ADVICE: &[Advice] = &[
    (&["can't find crate"], CRATE),
    (&["unresolved import", "crate"], CRATE),
    (&["unlinked crate"], CRATE),
];

const OUTER_MODULES: Mend = (outer_modules, "imports from a crate around the file were left out");

/// A file from a crate of solutions takes its `Solution` from there. The harness supplies one.
fn outer_modules(failed: &FailedBuild) -> Vec<SourceEdit> {
    failed.without("use", |statement| {
        matches!(statement, [_, root, .., last, _]
            if failed.function.is_some() && root.is_any("crate super") && last.is_any("Solution *"))
    })
}

fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let mut found = block(tokens, &[]);
    for at in scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "impl _ {")) {
        found.extend(block(scan::inside(tokens, at + 2), &[tokens[at + 1].text.clone()]));
    }
    found
}

fn block(tokens: &[CodeToken], scope: &[String]) -> Vec<Function> {
    let starts = scan::outermost(tokens).filter(|&at| scan::starts(&tokens[at..], "fn _"));
    let function = |at: usize| {
        let rest = &tokens[at..];
        let open = scan::outermost(rest).find(|&at| rest[at].is("("))?;
        let brace = scan::outermost(rest).find(|&at| rest[at].is("{"))?;
        let result = match rest.get(scan::closing(rest, open) + 1..brace)? {
            [] => DeclaredType::NOTHING,
            spelling => DeclaredType::read(spelling),
        };
        let listed = Vec::from_iter(scan::items(scan::inside(rest, open)));
        let parameters = listed.iter().filter_map(|item| {
            let (pattern, spelling) = scan::cut(item, ":");
            Some(DeclaredParameter::new(&pattern.last()?.text, spelling?))
        });
        Some(Function {
            takes_self: listed.first().is_some_and(|item| item.iter().any(|t| t.is("self"))),
            is_private: !scope.is_empty() && !tokens[..at].last().is_some_and(|t| t.is("pub")),
            result,
            ..Function::new(&rest[1].text, scope, parameters.collect(), scan::inside(rest, brace))
        })
    };
    starts.filter_map(function).collect()
}

fn locate(toolchain: &mut Toolchain, _: &Source) -> Result<()> {
    let answer = toolchain.ask(&["--print", "sysroot"])?;
    let sysroot = Path::new(answer.lines().next().unwrap_or_default());
    toolchain.allow_installation(&sysroot.join("lib"));
    toolchain.use_tool(sysroot.join("bin/rustc"));
    // It links with the C compiler. If there is none, it says so itself.
    find_tool(&["cc"]).map_or(Ok(()), |cc| native::locate::parts(toolchain, &cc))
}

fn build(build: &Build) -> Built<BuiltProgram> {
    let mut complaints = Vec::new();
    for edition in ["2021", "2024", "2018", "2015"] {
        let mut command = words![build.tool(), "-O", "--cap-lints=allow", "--crate-name=solution"];
        command.extend(words!["--edition", edition, "-o", build.executable()]);
        let file = match &build.call {
            None => build.files.source.clone(),
            Some(call) => build.write("solution.rs", with_harness(build.source, call, edition))?,
        };
        let shown = build.source.shown.to_string_lossy().replace('=', "-");
        command.extend(words![format!("--remap-path-prefix={}={shown}", file.display()), file]);
        let Err(complaint) = build.run(command)? else {
            let program = native::host::hosted(build.machine_code());
            return Ok(Ok(BuiltProgram { program, trial: None }));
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
        ArgumentSlot::Length(at) => Some(format!("let length{at} = item{at}.len();")),
        _ => None,
    });
    let values = [
        ("owner", missing.map(|owner| format!("pub struct {owner};")).unwrap_or_default()),
        ("reading", Vec::from_iter(reading.chain(lengths)).join("\n    ")),
        ("result", result(call)),
        ("extern", if edition == "2024" { "unsafe extern" } else { "extern" }.into()),
    ];
    text + "\n" + &template::fill(include_str!("harness.rs.in"), &values)
}

/// The expression that makes the call and gives its answer.
fn result(call: &Binding) -> String {
    let function = &call.function;
    let borrows = |parameter: &DeclaredParameter| scan::starts(&parameter.spelling, "&");
    let arguments = call.slots.iter().zip(&function.parameters).map(|pair| match pair {
        (ArgumentSlot::Item(at), parameter) if borrows(parameter) => format!("&mut item{at}"),
        (ArgumentSlot::Item(at), _) => format!("item{at}"),
        (ArgumentSlot::Length(at), _) => format!("length{at} as _"),
        _ => String::new(),
    });
    let joint = if function.takes_self { " {}." } else { "::" };
    let owner = function.scope.first().map(|owner| format!("{owner}{joint}")).unwrap_or_default();
    let made = format!("{owner}{}({})", function.name, Vec::from_iter(arguments).join(", "));
    match (0..call.items.len()).find(|&at| call.taker(at).is_some_and(borrows)) {
        Some(at) if function.result == DeclaredType::NOTHING => format!("{{ {made}; item{at} }}"),
        _ => made,
    }
}

/// The type that owns what the parameter may only borrow.
fn owned(parameter: &DeclaredParameter) -> String {
    let kept =
        parameter.spelling.iter().filter(|t| !t.is_any("& mut") && !t.text.starts_with('\''));
    let words =
        Vec::from_iter(kept.map(|token| if token.is("str") { "String" } else { &token.text }));
    match &words[..] {
        ["[", item @ .., "]"] => format!("Vec<{}>", item.join(" ")),
        _ => words.join(" "),
    }
}
