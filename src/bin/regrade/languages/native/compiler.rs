//! Builds C and C++, plainly or under the sanitizers.

use std::env;
use std::ffi::OsString;

use super::{c, cpp, precompiled};
use crate::languages::build::{Build, Built, mildest, program, words};
use crate::languages::hosts::Runtime;
use crate::languages::text::scan::Token;
use crate::model::failure::Result;
use crate::model::paths;
use crate::run::program::{Pace, Program};

/// The checks left out are those that right solutions trip and GCC gives a meaning all the same:
/// an array of no items, a shift into the sign bit, `memcpy` of nothing, an unaligned read, and a
/// copy of a value not yet set. What `object-size` finds, the address sanitizer explains better.
/// Fixed addresses let a stack be symbolised later.
const SANITIZING: &str = "-Og -g1 -fno-pie -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fno-sanitize=vla-bound,shift-base,nonnull-attribute,alignment,bool,enum,vptr,object-size \
    -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";
/// Symbolising takes far longer than a test, so stacks are left as addresses.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:symbolize=0:handle_abort=1:print_legend=0:\
    malloc_context_size=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    detect_stack_use_after_return=0:detect_odr_violation=0:allocator_may_return_null=1:\
    quarantine_size_mb=16:print_stacktrace=1:color=never:stack_trace_format=\"@%p\"";

/// Judges' compilers take what GCC 14 made errors, such as `qsort` with a comparer of `int*`. And a
/// plain `inline` function would link only where it was inlined.
const OLDER_C: &str =
    "-fgnu89-inline -Wno-implicit -Wno-incompatible-pointer-types -Wno-int-conversion";
/// A function that lacks its `return` runs on into other code, and may loop or flood. This makes it
/// a crash, which the sanitized build then explains.
const PLAIN_CPP: &str = "-O2 -fsanitize=return -fsanitize-undefined-trap-on-error";
/// A `main` beside a function is never run, and may call code from the rest of its project.
const DROPPING_UNUSED: &str = "-ffunction-sections -Wl,--gc-sections";
/// Signs of a standard after C++17, whose headers take longer to compile.
const NEWER: &str = "ranges ::, views ::, concept _, requires, <=>, . contains (, ssize (, span <";
/// What a compiler says when a newer standard has taken a name or dropped a feature.
const OUTDATED: [&str; 6] = ["ambiguous", "redeclared", "conflict", "gets", "ISO C++", "narrowing"];

pub fn build_c(build: &Build) -> Built {
    Compiler { build, is_cpp: false, is_sanitized: false }.build()
}

pub fn build_cpp(build: &Build) -> Built {
    Compiler { build, is_cpp: true, is_sanitized: false }.build()
}

pub fn sanitize_c(build: &Build) -> Built {
    Compiler { build, is_cpp: false, is_sanitized: true }.build()
}

pub fn sanitize_cpp(build: &Build) -> Built {
    Compiler { build, is_cpp: true, is_sanitized: true }.build()
}

struct Compiler<'a> {
    build: &'a Build<'a>,
    is_cpp: bool,
    is_sanitized: bool,
}

fn split(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

/// Windows' names, which Codeforces has, and ours for them.
const WINDOWS_NAMES: [(&str, &str); 7] = [
    ("__int64", "long long"),
    ("scanf_s", "scanf"),
    ("printf_s", "printf"),
    ("_getchar_nolock", "getchar"),
    ("_putchar_nolock", "putchar"),
    ("_fread_nolock", "fread"),
    ("_fwrite_nolock", "fwrite"),
];

/// The text to compile, under the user's own name and line numbers, if their file will not do.
/// It has `%lld` for `%I64d`, and so on.
fn portable(build: &Build) -> Option<String> {
    let source = build.source;
    let is_users = |name: &str| {
        source.macros().any(|tokens| tokens[0].is(name)) || source.has(&format!("long {name}"))
    };
    let change = |token: &Token| match token.string() {
        Some(text) => (text.contains('%') && text.contains("I64"))
            .then(|| token.becomes(token.text.replace("I64", "ll"))),
        None => {
            let (_, ours) = WINDOWS_NAMES.iter().find(|(name, _)| token.is(name))?;
            (!is_users(&token.text)).then(|| token.becomes(ours.to_string()))
        }
    };
    let tokens = source.tokens.iter().chain(source.macros().flatten());
    let edits = Vec::from_iter(tokens.filter(|_| !cfg!(windows)).filter_map(change));
    let name = build.path.to_string_lossy().replace('\\', "\\\\").replace('"', "\\\"");
    (!edits.is_empty() || build.copy.is_some())
        .then(|| format!("#line 1 \"{name}\"\n{}", source.with(edits)))
}

impl Compiler<'_> {
    fn build(&self) -> Built {
        let inputs = self.inputs()?;
        let (usual, older) = self.standards();
        let mut complaints = Vec::<String>::new();
        for (tried, standard) in usual.iter().chain(older).enumerate() {
            let is_outdated = || complaints.iter().any(|c| OUTDATED.iter().any(|s| c.contains(s)));
            if tried >= usual.len() && !is_outdated() {
                break;
            }
            match self.attempt(standard, &inputs, tried == 0)? {
                None => return Ok(Ok(self.program())),
                Some(complaint) => complaints.push(complaint),
            }
        }
        Ok(Err(mildest(complaints)))
    }

    /// Those to try in turn, and older ones to try if the complaints suggest it. Each is a list of
    /// names, of which the first that the compiler knows is used.
    fn standards(&self) -> (Vec<&'static str>, &'static [&'static str]) {
        const NEWEST: &str = "gnu++2c gnu++2b gnu++2a";
        let is_standard = |flag: &OsString| flag.to_string_lossy().starts_with("-std=");
        match (self.is_cpp, self.build.call.is_some()) {
            // The user's flags come last, so theirs is the one that counts.
            (true, _) if self.users_flags().iter().any(is_standard) => (vec!["gnu++17"], &[]),
            (false, _) => (vec!["gnu11", "gnu2x"], &[]),
            (true, is_function) => {
                let source = self.build.source;
                let is_newer = source.has(NEWER) || source.text.contains("__cplusplus");
                let usual = if is_newer { [NEWEST, "gnu++17"] } else { ["gnu++17", NEWEST] };
                (usual.into(), if is_function { &[] } else { &["gnu++14", "gnu++11", "gnu++98"] })
            }
        }
    }

    fn users_flags(&self) -> Vec<OsString> {
        split(&env::var(if self.is_cpp { "CXXFLAGS" } else { "CFLAGS" }).unwrap_or_default())
    }

    fn inputs(&self) -> Result<Vec<OsString>> {
        let build = self.build;
        build.write("include/bits/stdc++.h", include_str!("../harness/standard.hpp"))?;
        let language = if self.is_cpp { "c++" } else { "c" };
        let mut words = words!["-idirafter", build.folder.join("include"), "-x", language];
        let copy = portable(build).map(|text| build.write("portable", text)).transpose()?;
        words.extend(words!["-iquote", paths::folder_of(&build.path)]);
        // `#include __FILE__` gives the path from where we were run.
        words.extend(words!["-iquote", "."]);
        words.extend(match &build.call {
            None => words![copy.as_deref().unwrap_or(build.argument())],
            Some(call) => {
                let (before, after) = match self.is_cpp {
                    true => {
                        (include_str!("../harness/before.hpp"), cpp::harness(build.source, call))
                    }
                    false => (include_str!("../harness/before.h"), c::harness(call)),
                };
                let (before, after) = (build.write("before", before)?, build.write("main", after)?);
                words!["-include", before, "-include", copy.as_ref().unwrap_or(&build.path), after]
            }
        });
        let has_driver = build.call.is_some() && build.source.has("main (");
        words.extend(split(if has_driver && cfg!(target_os = "linux") {
            DROPPING_UNUSED
        } else {
            ""
        }));
        Ok([words, words!["-x", "none", "-o", build.executable(), "-lm"]].concat())
    }

    /// The compiler's complaint, if it has one.
    fn attempt(&self, names: &str, inputs: &[OsString], is_first: bool) -> Result<Option<String>> {
        let mut complaint = None;
        for name in names.split(' ') {
            let plain = if self.is_cpp { PLAIN_CPP } else { "-O2" };
            let mut flags = split(if self.is_sanitized { SANITIZING } else { plain });
            flags.extend(words!["-w", "-pthread", "-DONLINE_JUDGE", format!("-std={name}")]);
            flags.extend(split(if self.is_cpp { "" } else { OLDER_C }));
            complaint = self.compile(&flags, inputs, is_first)?;
            let first_line = complaint.as_ref().and_then(|complaint| complaint.lines().next());
            if !first_line.is_some_and(|line| line.contains(&format!("-std={name}"))) {
                break;
            }
        }
        Ok(complaint)
    }

    /// Tries the quick ways first: a precompiled header, and linking statically.
    fn compile(
        &self,
        flags: &[OsString],
        inputs: &[OsString],
        is_first: bool,
    ) -> Result<Option<String>> {
        let (build, users) = (self.build, self.users_flags());
        let opens = build.call.is_some() || precompiled::opens(build.source);
        let mut header = match self.is_cpp && is_first && opens && users.is_empty() {
            true => precompiled::header(build, flags, self.is_sanitized)?,
            false => None,
        };
        let mut linking = self.quick_linking();
        loop {
            let first =
                header.as_ref().map(|header| words!["-include", header]).unwrap_or_default();
            let fixed = split(if self.is_sanitized { "-no-pie" } else { "" });
            let command = [&words![build.tool], flags, &first, inputs, &fixed, &linking, &users];
            let Err(complaint) = build.run(command.concat())? else { return Ok(None) };
            let complaint = build.as_shown(&complaint, &build.path);
            let says = |signs: &[&str]| signs.iter().any(|sign| complaint.contains(sign));
            if let Some(header) =
                header.take_if(|_| says(&["PCH", "precompiled", "internal compiler error"]))
            {
                precompiled::forget(&header);
            } else if !linking.is_empty() && says(&["-static", "ld returned", "linker command"]) {
                linking.clear();
            } else {
                return Ok(Some(complaint));
            }
        }
    }

    /// A sanitized program starts sooner with its libraries linked in. A plain one stays dynamic,
    /// which lets the runner fork it from a warm copy.
    fn quick_linking(&self) -> Vec<OsString> {
        let is_static = cfg!(target_os = "linux") && self.is_sanitized;
        let flags = "-static-libasan -static-libubsan -static-libgcc -static-libstdc++";
        split(if is_static { flags } else { "" })
    }

    fn program(&self) -> Program {
        let runtime = if self.is_sanitized { Runtime::Sanitized } else { Runtime::Native };
        let mut program = program(words![self.build.executable()], Pace::Native, runtime);
        if self.is_sanitized {
            let options = |key: &str| (key.into(), SANITIZER_OPTIONS.into());
            program.environment.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(options));
        }
        program
    }
}
