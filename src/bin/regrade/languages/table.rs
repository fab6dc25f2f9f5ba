//! The languages that the judge knows.

use std::path::Path;

use super::build::{Build, Built};
use super::native::compiler;
use super::text::declarations;
use super::text::function::Function;
use super::text::scan::Syntax;
use super::text::source::Source;
use super::{go, java, javascript, python, rust};
use crate::model::paths;

pub struct Language {
    pub extensions: &'static [&'static str],
    /// The programs that can compile or run it, the most usual first.
    pub tools: &'static [&'static str],
    pub syntax: Syntax,
    /// Whether it runs from its first line, with no `main`, and leaves types unchecked.
    pub is_script: bool,
    /// Patterns of code that reads standard input.
    pub reading: &'static str,
    pub functions: fn(&Source) -> Vec<Function>,
    pub build: fn(&Build) -> Built,
    pub sanitize: Option<fn(&Build) -> Built>,
}

const C_READING: &str = "cin >, cin . get, cin . read, cin . rdbuf, cin ), cin ,, cin ;, scanf, \
    scanf_s, stdin, getchar, getchar_unlocked, _getchar_nolock, gets, read (, mmap (";

pub const LANGUAGES: [Language; 7] = [
    Language {
        extensions: &["c"],
        tools: &["gcc", "clang", "cc"],
        syntax: Syntax::C,
        is_script: false,
        reading: C_READING,
        functions: declarations::functions,
        build: compiler::build_c,
        sanitize: Some(compiler::sanitize_c),
    },
    Language {
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "clang++", "c++"],
        syntax: Syntax::C,
        is_script: false,
        reading: C_READING,
        functions: declarations::functions,
        build: compiler::build_cpp,
        sanitize: Some(compiler::sanitize_cpp),
    },
    Language {
        extensions: &["rs"],
        tools: &["rustc"],
        syntax: Syntax::Rust,
        is_script: false,
        reading: "stdin, Stdin, input !, proconio, from_raw_fd, read ( 0, mmap (",
        functions: rust::functions,
        build: rust::build,
        sanitize: None,
    },
    Language {
        extensions: &["go"],
        tools: &["go"],
        syntax: Syntax::Go,
        is_script: false,
        reading: "Stdin, Scan (, Scanf (, Scanln (, Read ( 0",
        functions: go::functions,
        build: go::build,
        sanitize: None,
    },
    Language {
        extensions: &["py", "py3"],
        tools: &["python3", "python", "pypy3"],
        syntax: Syntax::Python,
        is_script: true,
        reading: "input (, = input, raw_input, stdin, __stdin__, fileinput, open ( 0, read ( 0, \
            FileIO ( 0, fdopen ( 0, mmap (, ( input ,",
        functions: python::functions,
        build: python::build,
        sanitize: None,
    },
    Language {
        extensions: &["java"],
        tools: &["javac"],
        syntax: Syntax::Java,
        is_script: false,
        reading: "System . in, FileDescriptor . in, System . console, System . *",
        functions: declarations::functions,
        build: java::build,
        sanitize: None,
    },
    Language {
        extensions: &["js", "mjs", "cjs"],
        tools: &["node", "nodejs"],
        syntax: Syntax::JavaScript,
        is_script: true,
        reading: "stdin, readFileSync, readSync, readFile, createReadStream, readline",
        functions: javascript::functions,
        build: javascript::build,
        sanitize: None,
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let with = |extension: &str| LANGUAGES.iter().find(|l| l.extensions.contains(&extension));
        with(path.extension()?.to_str()?).or_else(|| with(&paths::extension(path)))
    }
}
