//! Turns a source file, exactly as it would be submitted, into a program that can be run.

mod advice;
mod binding;
mod build;
mod go;
mod hosts;
mod java;
mod javascript;
mod mends;
mod native;
mod python;
mod rust;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod wire;

use std::fs;
use std::path::Path;

use self::binding::Binding;
use self::build::{Build, Built, find_tool};
use self::mends::Failed;
use self::table::Language;
use self::text::function::{self, Declared, Function};
use self::text::scan::{self, Token};
use self::text::source::{Source, decoded};
pub use self::wire::encode;
use crate::languages::hosts::Runtime;
use crate::model::call::Parameter;
use crate::model::failure::{Failure, Result};
use crate::run::program::{Pace, Program};
use crate::run::runner::Run;
use crate::run::scratch::{Scratch, unusable};
use crate::run::sys;

/// What to look for in a source file.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Named(&'a str),
    /// A whole program, or else a function of one of these names, or else the only function.
    Usual(&'a [String]),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    Program,
    /// A named function that the file lacks has no parameters here, and fails to compile.
    Function {
        name: String,
        parameters: Vec<Parameter>,
    },
}

#[derive(Clone)]
pub struct Order<'a> {
    pub source: &'a Path,
    /// `None` for a whole program.
    pub call: Option<Call>,
    /// For runtimes that must be told their limit.
    pub memory_mb: u64,
    pub author: Author<'a>,
    /// With `--trusted`, neither its compiler nor the program is confined.
    pub is_trusted: bool,
}

/// Whose file it is, which settles whether it is mended and which other files are its own.
#[derive(Clone, Copy)]
pub enum Author<'a> {
    /// It may be mended, and brings the files that it includes or imports.
    User,
    /// It is marked as it was handed in, and owns no other file but those in `folder`.
    Student { folder: Option<&'a Path> },
}

#[derive(Clone)]
pub struct Call {
    pub name: String,
    /// The input's outermost items, in the order that `encode` gets them.
    pub given: Vec<Parameter>,
}

#[derive(Clone)]
pub struct Prepared {
    pub program: Program,
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct CompileError {
    pub message: String,
    /// The remedy, where the fault is in the set-up and not in the solution.
    pub advice: Option<String>,
}

pub enum Sanitized {
    NotApplicable,
    /// A note on why there is no such build.
    Missing(String),
    Ready(Program),
}

/// Says how the file is to be run, from its text alone.
pub fn inspect(path: &Path, wanted: Wanted) -> Result<Entry> {
    let Some((language, source)) = open(path, matches!(wanted, Wanted::Named(_)))? else {
        return Ok(Entry::Program);
    };
    let functions = (language.functions)(&source);
    let entry = |function: &Function| Entry::Function {
        name: function.name.clone(),
        parameters: binding::parameters(function),
    };
    let named = |name: &str| function::named(&functions, name).first().copied().map(entry);
    let usual = match wanted {
        Wanted::Named(name) => {
            let absent = || Entry::Function { name: name.to_owned(), parameters: Vec::new() };
            return Ok(named(name).unwrap_or_else(absent));
        }
        Wanted::Usual(names) if !is_whole_program(language, &source) => names,
        Wanted::Usual(_) => return Ok(Entry::Program),
    };
    if let Some(entry) = usual.iter().find_map(|name| named(name)) {
        return Ok(entry);
    }
    match function::candidates(&functions)[..] {
        [] => Ok(Entry::Program),
        [only] => Ok(entry(only)),
        ref several => {
            let cause = format!("it reads no input, and has several functions: {}", names(several));
            Err(refusal(path, &cause, "name the one to judge with --function NAME"))
        }
    }
}

fn is_whole_program(language: &Language, source: &Source) -> bool {
    let names_input = |token: &Token| token.string().is_some_and(|text| text.ends_with("/stdin"));
    // The reading may be in a header of the user's own.
    let includes_own = |line: &Vec<Token>| line[0].is("include") && line[1..].iter().any(is_own);
    let renames_input = |tokens: &[Token]| tokens.last().is_some_and(|last| last.is("cin"));
    let reads = source.has(language.reading)
        || source.macros().any(renames_input)
        || source.tokens.iter().any(names_input)
        || source.directives.iter().any(includes_own)
        || !text::files::opened_for_reading(source).is_empty();
    // A file that includes itself is read twice, and half of it only the second time.
    let includes_itself =
        source.directives.iter().any(|line| scan::starts(line, "include __FILE__"));
    includes_itself || (reads && (language.is_script || source.has("main (")))
}

fn is_own(header: &Token) -> bool {
    header.string().is_some_and(|name| !name.starts_with("bits/"))
}

/// Compiles the source, as a program or inside a harness. An executable is run as it is.
pub fn prepare(scratch: &Scratch, order: &Order) -> Result<Result<Prepared, CompileError>> {
    let Some((language, source)) = open(order.source, order.call.is_some())? else {
        let path = std::path::absolute(order.source).map_err(unusable)?;
        let mut program = Program::of_command(vec![path.into()]);
        // A script may name files beside it. Machine code is a solution like those that we build.
        if program.pace == Pace::Native {
            program = build::program(program.words, Pace::Native, Runtime::Native);
        }
        return Ok(Ok(Prepared { program, notes: Vec::new() }));
    };
    let built = build(scratch, order, language, source, language.build)?;
    Ok(built.map_err(|message| CompileError {
        advice: advice::for_message(&message, order.source),
        message,
    }))
}

/// Compiles C or C++ so that undefined behaviour ends the run.
pub fn prepare_sanitized(scratch: &Scratch, order: &Order) -> Result<Sanitized> {
    let Some((language, source)) = open(order.source, order.call.is_some())? else {
        return Ok(Sanitized::NotApplicable);
    };
    let Some(sanitize) = language.sanitize else { return Ok(Sanitized::NotApplicable) };
    Ok(match build(scratch, order, language, source, sanitize)? {
        Ok(prepared) => Sanitized::Ready(prepared.program),
        Err(_) => Sanitized::Missing(
            "undefined behaviour was not looked for: it does not build with -fsanitize=address,undefined; \
             install the compiler's sanitizer libraries, or give --no-sanitize"
                .into(),
        ),
    })
}

/// The error that ended a sanitized run, and the user's line of code. `None` if the run ended for
/// another reason, such as the sanitizer's own need for stack or memory.
pub fn sanitizer_finding(program: &Program, run: &Run, source: &Path) -> Option<String> {
    let text = decoded(&read(source).ok().filter(|_| !run.status.success())?);
    let reports = [&run.stderr_start, &run.stderr_end];
    let findings =
        reports.map(|report| native::finding::finding(&program.words[0], report, source, &text));
    findings.into_iter().flatten().max_by_key(|finding| finding.lines().count())
}

/// The files that the source opens for reading when it is on a judge.
pub fn named_files(path: &Path) -> Vec<String> {
    let opened = open(path, false).ok().flatten();
    opened.map(|(_, source)| text::files::opened_for_reading(&source)).unwrap_or_default()
}

/// The remedy, if this run failed for a fault in the set-up.
pub fn setup_advice(source: &Path, run: &Run) -> Option<String> {
    let is_interpreted = Language::of(source).is_some_and(|language| language.is_script);
    advice::for_message(&run.stderr_end, source).filter(|_| is_interpreted && !run.status.success())
}

pub fn is_source(path: &Path) -> bool {
    Language::of(path).is_some()
}

/// The usual tool for this source file, if no tool for it is installed.
pub fn missing_tool(source: &Path) -> Option<&'static str> {
    let tools = Language::of(source)?.tools;
    find_tool(tools).is_err().then_some(tools[0])
}

fn refusal(path: &Path, cause: &str, help: &str) -> Failure {
    Failure::new(cause, help).in_file(&path.display().to_string())
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).map_err(|error| {
        refusal(path, &format!("cannot read: {error}"), "check the file's permissions")
    })
}

/// `None` for an executable.
fn open(path: &Path, needs_source: bool) -> Result<Option<(&'static Language, Source)>> {
    let (cause, help) = match Language::of(path) {
        _ if !path.is_file() => {
            ("there is no such file", "give a source file or an executable, or a command after --")
        }
        Some(language) => {
            return Ok(Some((language, Source::new(path, decoded(&read(path)?), language.syntax))));
        }
        None if !sys::is_executable(path) => (
            "this is neither an executable nor source in a known language",
            "use .c, .cpp, .rs, .go, .py, .java or .js; run anything else with: regrade judge PROBLEM -- COMMAND...",
        ),
        None if needs_source => {
            ("--function needs a source file", "give the source, or drop --function")
        }
        None => return Ok(None),
    };
    Err(refusal(path, cause, help))
}

/// Builds the source, and mends it for as long as that answers the compiler's complaint.
fn build(
    scratch: &Scratch,
    order: &Order,
    language: &Language,
    mut source: Source,
    step: fn(&Build) -> Built,
) -> Result<Result<Prepared, String>> {
    const MOST_MENDS: usize = 8;
    let (function, mut notes) = (order.call.as_ref().map(|call| call.name.as_str()), Vec::new());
    loop {
        let complaint = match attempt(scratch, order, language, &source, step)? {
            Ok(mut prepared) => {
                notes.dedup();
                prepared.notes.extend(notes);
                return Ok(Ok(prepared));
            }
            Err(complaint) => complaint,
        };
        let failed = Failed { language, source: &source, complaint: &complaint, function };
        let Some((text, note)) = mends::mended(&failed).filter(|_| notes.len() < MOST_MENDS) else {
            return Ok(Err(complaint));
        };
        notes.push(note.to_owned());
        source = Source::new(order.source, text, language.syntax);
    }
}

fn attempt(
    scratch: &Scratch,
    order: &Order,
    language: &Language,
    source: &Source,
    step: fn(&Build) -> Built,
) -> Result<Result<Prepared, String>> {
    let tool = find_tool(language.tools)?;
    let call = match order.call.as_ref().map(|call| bind(language, source, call)).transpose() {
        Ok(call) => call,
        Err(message) => return Ok(Err(message)),
    };
    let notes = call.as_ref().map(|call| call.notes.clone()).unwrap_or_default();
    let path = std::path::absolute(order.source).map_err(unusable)?;
    let folder = tempfile::tempdir_in(scratch.path()).map_err(unusable)?.keep();
    let memory_mb = order.memory_mb;
    let mut build = Build { scratch, tool, source, path, copy: None, folder, call, memory_mb };
    if !source.is_saved_as(&read(order.source)?) {
        let name = build.path.file_name().unwrap_or_default().to_string_lossy();
        build.copy = Some(build.write(&format!("copy/{name}"), &source.text)?);
    }
    Ok(step(&build)?.map(|program| Prepared { program, notes }))
}

fn bind(language: &Language, source: &Source, call: &Call) -> Result<Binding, String> {
    let functions = (language.functions)(source);
    let mut found = Vec::from_iter(function::named(&functions, &call.name).into_iter().cloned());
    // A script may import its function, or compute it.
    if found.is_empty() && language.is_script && source.has(&call.name) {
        let parameters = call.given.iter().map(|item| Declared::new(&item.name, &[]));
        found.push(Function::new(&call.name, &[], parameters.collect(), &[]));
    }
    let Some(first) = found.first() else {
        let defined = if functions.is_empty() { "none".into() } else { names(&functions) };
        return Err(format!("found no function {}; the file defines: {defined}", call.name));
    };
    let mut spellings = first.parameters.iter().flat_map(|parameter| &parameter.spelling);
    if let Some(node) = spellings.find(|token| token.is_any("ListNode TreeNode")) {
        return Err(format!("{} takes a {}, which the judge cannot make", first.name, node.text));
    }
    // A script runs whatever its annotations say.
    let untyped = || Binding::new(&first.untyped(), &call.given).filter(|_| language.is_script);
    let typed = found.iter().find_map(|function| Binding::new(function, &call.given));
    let binding = typed.or_else(untyped).map(|binding| binding.with_writable_grids(&source.tokens));
    binding.ok_or_else(|| binding::mismatch(first, &call.given))
}

fn names(functions: &[impl std::borrow::Borrow<Function>]) -> String {
    Vec::from_iter(functions.iter().map(|function| function.borrow().name.as_str())).join(", ")
}
