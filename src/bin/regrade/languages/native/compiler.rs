//! Builds C and C++: plainly, under the sanitizers, or for the compiler's warnings.

use std::ffi::OsString;

use super::{findings, host, locate, precompiled};
use crate::languages::build::{Build, Built, BuiltProgram, mildest};
use crate::languages::call::binding::Binding;
use crate::languages::text::source::Source;
use crate::languages::toolchain::{Toolchain, words};
use crate::model::failure::Result;
use crate::run::program::{Access, Program, RuntimeSpeed};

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

/// A local variable that is never set then holds the same wild value in every run.
const FILLING: &str = "-ftrivial-auto-var-init=pattern";
/// A `main` beside a function is never run, and may call code from the rest of its project.
const DROPPING_UNUSED: &str = "-ffunction-sections -Wl,--gc-sections";
/// What a compiler says when a newer standard has taken a name or dropped a feature.
const OUTDATED: [&str; 6] = ["ambiguous", "redeclared", "conflict", "gets", "ISO C++", "narrowing"];

/// All that differs between C and C++.
pub struct NativeDialect {
    /// As `-x` takes it.
    pub name: &'static str,
    /// The variable that holds the user's own flags.
    pub variable: &'static str,
    pub flags: &'static str,
    /// Flags for the build that is timed.
    pub plain_flags: &'static str,
    /// Those to try in turn, and older ones to try if the complaints suggest it. Each is a list of
    /// names, of which the first that the compiler knows is used.
    pub standards: fn(&Build) -> [&'static [&'static str]; 2],
    /// What comes before a function, and what comes after it to call it.
    pub before: &'static str,
    pub harness: fn(&Source, &Binding) -> String,
}

impl NativeDialect {
    pub fn build(&self, build: &Build) -> Built<BuiltProgram> {
        let flags = split(&format!("{} -w", self.plain_flags));
        let built = NativeCompiler { build, dialect: self, flags, is_sanitized: false }.run()?;
        Ok(built
            .map(|_| with_trial(build.program(words![build.executable()], RuntimeSpeed::Native))))
    }

    pub fn sanitize(&self, build: &Build) -> Built<BuiltProgram> {
        let filling = if gap(build.toolchain).is_none() { FILLING } else { "" };
        let flags = split(&format!("{SANITIZING} {filling} -w"));
        let built = NativeCompiler { build, dialect: self, flags, is_sanitized: true }.run()?;
        let mut program = build.program(words![build.executable()], RuntimeSpeed::Native);
        let options = |key: &str| (key.into(), SANITIZER_OPTIONS.into());
        program.environment.extend(["ASAN_OPTIONS", "UBSAN_OPTIONS"].map(options));
        Ok(built.map(|_| with_trial(Program { is_sanitized: true, ..program })))
    }

    /// Each level of optimising shows the compiler some reads that the other hides. GCC and clang
    /// both take `-Wuninitialized` to cover reads on only some paths.
    pub fn unset_variable(&self, build: &Build) -> Built<Option<String>> {
        for level in ["-O2", "-Og"] {
            let flags = words![level, "-Wuninitialized", "-S"];
            let built =
                NativeCompiler { build, dialect: self, flags, is_sanitized: false }.run()?;
            match built.map(|said| findings::unset_variable(&said, build.source)) {
                Ok(None) => {}
                ended => return Ok(ended),
            }
        }
        Ok(Ok(None))
    }
}

/// What this compiler's sanitized builds cannot find.
pub fn gap(toolchain: &Toolchain) -> Option<String> {
    let note = "local variables that are never set were not looked for: that needs GCC 12 or \
        clang 8, or later";
    toolchain.ask(&[FILLING, "-E", "-xc", "-"]).is_err().then(|| note.into())
}

fn with_trial(program: Program) -> BuiltProgram {
    let mut trial = program.clone();
    trial.environment.push(("REGRADE_TRIAL".into(), "1".into()));
    BuiltProgram {
        program: host::hosted(program),
        trial: cfg!(target_os = "linux").then_some(trial),
    }
}

fn split(flags: &str) -> Vec<OsString> {
    flags.split_whitespace().map(OsString::from).collect()
}

struct NativeCompiler<'a> {
    build: &'a Build<'a>,
    dialect: &'a NativeDialect,
    flags: Vec<OsString>,
    is_sanitized: bool,
}

impl NativeCompiler<'_> {
    /// Tries each standard, and gives what the compiler printed.
    fn run(&self) -> Built<String> {
        let inputs = self.inputs()?;
        let [mut usual, mut older] = (self.dialect.standards)(self.build);
        // The user's flags come last, so their standard is the one that counts.
        if self.users_flags().iter().any(|flag| flag.to_string_lossy().starts_with("-std=")) {
            (usual, older) = (&usual[..1], &[]);
        }
        let mut complaints = Vec::<String>::new();
        for (tried, standard) in usual.iter().chain(older).enumerate() {
            let is_outdated = || complaints.iter().any(|c| OUTDATED.iter().any(|s| c.contains(s)));
            if tried >= usual.len() && !is_outdated() {
                break;
            }
            match self.attempt(standard, &inputs, tried == 0)? {
                Ok(said) => return Ok(Ok(said)),
                Err(complaint) => complaints.push(complaint),
            }
        }
        Ok(Err(mildest(complaints)))
    }

    fn users_flags(&self) -> Vec<OsString> {
        locate::users_flags(self.dialect.variable).into_iter().map(|(word, _)| word).collect()
    }

    fn inputs(&self) -> Result<Vec<OsString>> {
        let (build, file) = (self.build, &self.build.files.source);
        build.write("include/bits/stdc++.h", include_str!("standard.hpp"))?;
        let mut words = words!["-idirafter", build.folder.join("include"), "-x", self.dialect.name];
        words.extend(build.files.neighbours.iter().flat_map(|folder| words!["-iquote", folder]));
        words.extend(words!["-include", build.write("trial", include_str!("trial.h"))?]);
        words.extend(match &build.call {
            None => words![file],
            Some(call) => {
                let before = build.write("before", self.dialect.before)?;
                let after = build.write("main", (self.dialect.harness)(build.source, call))?;
                words!["-include", before, "-include", file, after]
            }
        });
        if cfg!(target_os = "linux") && build.call.is_some() && build.source.has("main (") {
            words.extend(split(DROPPING_UNUSED));
        }
        Ok([words, words!["-x", "none", "-o", build.executable(), "-lm"]].concat())
    }

    fn attempt(&self, names: &str, inputs: &[OsString], is_first: bool) -> Built<String> {
        let mut built = Err(String::new());
        for standard in names.split(' ').map(|name| format!("-std={name}")) {
            let shared = words!["-pthread", "-DONLINE_JUDGE", standard];
            let flags = [self.flags.clone(), shared, split(self.dialect.flags)].concat();
            built = self.compile(&flags, inputs, is_first)?;
            let first_line = built.as_ref().err().and_then(|complaint| complaint.lines().next());
            if !first_line.is_some_and(|line| line.contains(&standard)) {
                break;
            }
        }
        Ok(built)
    }

    /// Tries the quick ways first: a precompiled header, and linking statically.
    fn compile(&self, flags: &[OsString], inputs: &[OsString], is_first: bool) -> Built<String> {
        let (build, users) = (self.build, self.users_flags());
        let opens = build.call.is_some() || precompiled::opens(build.source);
        // Warnings are asked for too seldom to be worth a header of their own.
        let is_usual = is_first && users.is_empty() && flags.contains(&"-w".into());
        let mut header = match self.dialect.name == "c++" && opens && is_usual {
            true => precompiled::header(build, flags, self.is_sanitized),
            false => None,
        };
        let (mut linking, mut doubted) = (self.quick_linking(), None);
        loop {
            let first = Vec::from_iter(header.iter().flat_map(|path| words!["-include", path]));
            let fixed = split(if self.is_sanitized { "-no-pie" } else { "" });
            let command = [&words![build.tool()], flags, &first, inputs, &fixed, &linking, &users];
            let readable = header.iter().filter_map(|path| Some(path.parent()?.into())).collect();
            let built =
                build.run_with(command.concat(), Access { readable, ..Access::default() })?;
            let Err(complaint) = &built else {
                doubted.as_deref().inspect(|header| precompiled::forget(header));
                return Ok(built);
            };
            let says = |signs: &[&str]| signs.iter().any(|sign| complaint.contains(sign));
            if header.is_some() && says(&precompiled::DAMAGE) {
                doubted = header.take();
            } else if !linking.is_empty() && says(&["-static", "ld returned", "linker command"]) {
                linking.clear();
            } else {
                return Ok(built);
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
}
