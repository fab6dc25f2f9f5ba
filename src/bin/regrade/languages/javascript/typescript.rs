//! Turns TypeScript into JavaScript, with whatever is installed. No type is checked, since LeetCode
//! runs files that a strict compiler rejects.

use std::ffi::OsString;
use std::io::Read;
use std::path::PathBuf;
use std::{env, fs};

use crate::languages::build::{Build, Built};
use crate::languages::text::source::Source;
use crate::languages::toolchain::{Toolchain, find_tool, split, words};
use crate::run::scratch::unusable;

/// The quickest first.
const COMPILERS: [&str; 2] = ["esbuild", "tsc"];
const REMEDY: &str = "install a compiler, as with: npm install --global esbuild";
/// What `strip.cjs` says if this Node cannot do the work.
const UNABLE: &str = "regrade: unable";
/// Without its library it checks no types, which is most of its time.
const TSC_FLAGS: &str =
    "--target es2022 --module esnext --noResolve --noLib --inlineSourceMap --pretty false";

/// One that is installed around the source, or else on the `PATH`.
fn compiler(toolchain: &Toolchain) -> Option<PathBuf> {
    let packages =
        Vec::from_iter(toolchain.variable("NODE_PATH").into_iter().flat_map(env::split_paths));
    COMPILERS.into_iter().find_map(|name| {
        let near =
            packages.iter().find_map(|folder| which::which(folder.join(".bin").join(name)).ok());
        near.or_else(|| find_tool(&[name]).ok())
    })
}

pub fn locate(toolchain: &mut Toolchain) {
    let Some(compiler) = compiler(toolchain) else { return };
    toolchain.allow_installation(&compiler);
    // A compiler from npm is a script, which starts another package's program.
    let real = fs::canonicalize(&compiler).unwrap_or_default();
    real.ancestors()
        .filter(|one| one.ends_with("node_modules"))
        .for_each(|one| _ = toolchain.allow(one));
}

/// The same code as JavaScript. Unless its lines stayed in place, it ends in a map of them.
pub fn compile(build: &Build) -> Built<Source> {
    let source = build.source;
    let (input, output) =
        (build.write("solution.ts", &source.text)?, build.folder.join("solution.js"));
    let compiler = compiler(build.toolchain);
    let is_tsc =
        compiler.as_ref().is_some_and(|path| path.file_stem().is_some_and(|stem| stem == "tsc"));
    let command = match compiler {
        Some(tsc) if is_tsc => [started(build, tsc), words![input], split(TSC_FLAGS)].concat(),
        Some(esbuild) => {
            let outfile = format!("--outfile={}", output.display());
            let flags = words![
                input,
                outfile,
                "--target=es2022",
                "--sourcemap=inline",
                "--sources-content=false",
                "--log-level=error"
            ];
            [started(build, esbuild), flags].concat()
        }
        None => words![
            build.tool(),
            "--no-warnings",
            build.write("strip.cjs", include_str!("strip.cjs"))?,
            input,
            output
        ],
    };
    let complaint = match build.run(command)? {
        Ok(_) => String::new(),
        // It writes the file whatever it finds, and numbers its errors of syntax from 1000 to 1999.
        Err(said) if is_tsc && output.exists() => {
            said.split_inclusive('\n').filter(|line| is_syntax_error(line)).collect()
        }
        Err(said) if said.starts_with(UNABLE) => {
            let cause =
                "this Node cannot run this TypeScript, and neither esbuild nor tsc is installed";
            return Err(source.refusal(cause, REMEDY));
        }
        Err(said) => said,
    };
    if complaint.is_empty() {
        return Ok(Ok(source.with_text(fs::read_to_string(output).map_err(unusable)?)));
    }
    // Each tool names the copy by a path of its own making.
    let shown = source.shown.to_string_lossy();
    let own = |line: &str| match line.split_once("solution.ts") {
        Some((_, rest)) => format!("{shown}{rest}"),
        None => line.to_owned(),
    };
    Ok(Err(complaint.split_inclusive('\n').map(own).collect()))
}

/// A script's `#!/usr/bin/env node` may lead to a shim, which cannot run confined.
fn started(build: &Build, compiler: PathBuf) -> Vec<OsString> {
    let mut start = *b"#!/usr/bin/env node";
    let (wanted, read) =
        (start, fs::File::open(&compiler).and_then(|mut file| file.read_exact(&mut start)));
    let is_script = read.is_ok() && start == wanted;
    if is_script { words![build.tool(), compiler] } else { words![compiler] }
}

fn is_syntax_error(line: &str) -> bool {
    let code =
        line.split_once("error TS").and_then(|(_, rest)| rest.split(':').next()?.parse().ok());
    code.is_some_and(|code| (1000..2000).contains(&code))
}
