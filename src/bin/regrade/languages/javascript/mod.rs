//! JavaScript. A source comes in, and a command for Node goes out.
//!
//! Read `build` first. `harness.js` calls a function, or runs a program for the V8 shell, and
//! `host.cjs` is the warm host.

mod functions;

use std::path::{Path, PathBuf};
use std::{env, fs};

use self::functions::functions;
use super::advice::Advice;
use super::build::{Build, Built, BuiltProgram};
use super::call::binding::Binding;
use super::host;
use super::language::Language;
use super::mends::{REPEATED_CLASSES, REPEATED_FUNCTIONS, UNSUBMITTED};
use super::text::scan::{self, CodeToken, Syntax};
use super::text::source::Source;
use super::toolchain::{Toolchain, words};
use crate::model::failure::Result;
use crate::model::template;
use crate::run::program::RuntimeSpeed;

pub const JAVASCRIPT: Language = Language {
    extensions: &["js", "mjs", "cjs"],
    tools: &["node", "nodejs"],
    syntax: Syntax::JavaScript,
    reading: "stdin, readFileSync, readSync, readFile, createReadStream, readline",
    trivial: "",
    functions,
    imports: Some(imports),
    locate,
    build,
    dialect: None,
    mends: &[REPEATED_CLASSES, REPEATED_FUNCTIONS, UNSUBMITTED],
    advice: ADVICE,
};

const NODE_PACKAGE: &str =
    "it needs a package that Node cannot find. In the solution's folder, run: npm install NAME";
const OWN_FILE: &str = "it loads a file of its own that is not there. Judge it where it lies in its \
    project, with --trusted if the file's name is absolute or computed";
const ADVICE: &[Advice] = &[
    (&["Cannot find module '."], OWN_FILE),
    (&["Cannot find module '/"], OWN_FILE),
    (&["Cannot find module"], NODE_PACKAGE),
    (&["Cannot find package"], NODE_PACKAGE),
];

/// Each file that it names by a relative path, and the `package.json` that says if it is a module.
fn imports(source: &Source, folder: &Path) -> Vec<PathBuf> {
    let tokens = &source.tokens;
    let named = (1..tokens.len()).filter(|&at| {
        let mut before = tokens[..at].iter().rev().filter(|token| !token.is("("));
        before.next().is_some_and(|word| word.is_any("require import from"))
    });
    let names = named.filter_map(|at| tokens[at].string()).filter(|name| name.starts_with('.'));
    let endings = ["", ".js", ".json", ".node", "/package.json", "/index.js"];
    let files = names.flat_map(|name| endings.map(|ending| folder.join([name, ending].concat())));
    let package = folder.ancestors().map(|one| one.join("package.json")).find(|one| one.exists());
    files.filter(|path| path.is_file()).chain(package).collect()
}

fn locate(toolchain: &mut Toolchain, source: &Source) -> Result<()> {
    // Where this variable is set, Node spends most of its start parsing certificates.
    let quick = ("NODE_EXTRA_CA_CERTS", "".as_ref());
    toolchain.set(quick.0, quick.1);
    // Node does not start if it is refused OpenSSL's settings, which no solution needs.
    toolchain.set("OPENSSL_CONF", toolchain.scratch.path().join("absent"));
    let answer = toolchain.ask_tool(&toolchain.tool, &["-p", "process.execPath"], &[quick])?;
    toolchain.use_tool(answer.lines().next().unwrap_or_default().into());
    // Packages installed around the original count as the toolchain's. A link may be a student's.
    let original = fs::canonicalize(&source.shown).unwrap_or_default();
    let around = original.ancestors().map(|folder| folder.join("node_modules"));
    let chosen = env::var_os("NODE_PATH");
    let chosen = chosen.iter().flat_map(env::split_paths);
    toolchain.set_paths("NODE_PATH", around.filter(|path| !path.is_symlink()).chain(chosen));
    Ok(())
}

fn build(build: &Build) -> Built<BuiltProgram> {
    let (source, file) = (build.source, &build.files.source);
    // A module's `import` ignores NODE_PATH, and looks in the folders above the copy.
    #[cfg(unix)]
    if let Some(nearest) =
        build.toolchain.variable("NODE_PATH").and_then(|l| env::split_paths(l).next())
    {
        let _ = std::os::unix::fs::symlink(nearest, build.folder.join("node_modules"));
    }
    let mut node = words![build.tool(), format!("--max-old-space-size={}", build.memory_mb)];
    node.push("--stack-size=200000".into());
    let is_for_shell = source.has("readline ( )")
        && !source.has("require (, import, readline =, function readline");
    let (checked, script) = if build.call.is_some() || is_for_shell {
        let checked = build.write("solution.cjs", as_script(source))?;
        let harness = build.write("harness.cjs", harness(build.call.as_ref()))?;
        (checked.clone(), words![harness, file, checked])
    } else {
        (file.clone(), words![file])
    };
    if let Err(complaint) = build.run([node.clone(), words!["--check", checked]].concat())? {
        let own = complaint.split("\n    at ").next().unwrap_or_default();
        return Ok(Err(own.replace(&*checked.to_string_lossy(), &source.shown.to_string_lossy())));
    }
    let program = build.program([&node[..], &script].concat(), RuntimeSpeed::VirtualMachine);
    let program = host::run_by(program, node.len(), ("host.cjs", include_str!("host.cjs")));
    Ok(Ok(BuiltProgram { program, trial: None }))
}

/// With no call, it runs a program for the V8 shell.
fn harness(call: Option<&Binding>) -> String {
    const HARNESS: &str = include_str!("harness.js");
    let Some(call) = call else {
        let blanks = ["name", "owner", "depths", "conversions", "slots", "void"];
        return template::fill(HARNESS, &blanks.map(|blank| (blank, String::new())));
    };
    let owner = call.function.scope.first().map_or("null", |class| class).into();
    call.fill(
        HARNESS,
        &[("owner", owner), ("void", call.function.result_spelling.is_empty().to_string())],
    )
}

/// The source with spaces for the words that only a module may have.
fn as_script(source: &Source) -> String {
    let tokens = &source.tokens;
    let exports = scan::outermost(tokens).filter(|&at| tokens[at].is("export"));
    let words = |at| &tokens[at..=at + usize::from(scan::starts(&tokens[at..], "export default"))];
    source.with(exports.flat_map(words).map(CodeToken::blanked))
}
