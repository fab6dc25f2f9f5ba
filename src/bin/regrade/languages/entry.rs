//! Whether a file is run as a program or one of its functions is called, and with what.

use std::borrow::Borrow;

use super::call::binding::{self, Binding};
use super::language::Language;
use super::order::{Call, CompileError, Entry, Wanted};
use super::text::files;
use super::text::function::{self, DeclaredParameter, Function};
use super::text::scan::{self, CodeToken, Syntax};
use super::text::source::Source;
use crate::model::failure::{Failure, Result};
use crate::model::value::TypedValue;

pub fn choose(language: &Language, source: &Source, wanted: Wanted) -> Result<Entry> {
    let functions = (language.functions)(source);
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
        Wanted::Usual(names) if !is_whole_program(language, source) => names,
        Wanted::Usual(_) => return Ok(Entry::Program),
    };
    if let Some(entry) = usual.iter().find_map(|name| named(name)) {
        return Ok(entry);
    }
    match function::candidates(&functions)[..] {
        [] => Ok(Entry::Program),
        [only] => Ok(entry(only)),
        ref several => Err(source.refusal(
            format!("it reads no input, and has several functions: {}", names(several)),
            "name the one to judge with --function NAME",
        )),
    }
}

fn is_whole_program(language: &Language, source: &Source) -> bool {
    let names_input = |token: &CodeToken| token.string().is_some_and(|s| s.ends_with("/stdin"));
    // The reading may be in a header of the user's own.
    let is_own = |header: &CodeToken| header.string().is_some_and(|s| !s.starts_with("bits/"));
    let includes_own = |line: &Vec<CodeToken>| line[0].is("include") && line.iter().any(is_own);
    let renames_input = |tokens: &[CodeToken]| tokens.last().is_some_and(|last| last.is("cin"));
    let reads = source.has(language.reading)
        || source.macros().any(renames_input)
        || source.tokens.iter().any(names_input)
        || source.directives.iter().any(includes_own)
        || !files::opened_for_reading(source).is_empty();
    // A file that includes itself is read twice, and half of it only the second time.
    let includes_itself =
        source.directives.iter().any(|line| scan::starts(line, "include __FILE__"));
    includes_itself || (reads && (language.is_script() || source.has("main (")))
}

/// Finds the function, and which of the input's items each parameter gets.
pub fn bind(language: &Language, source: &Source, call: &Call) -> Result<Binding, CompileError> {
    let error = |message, advice: &str| CompileError { message, advice: Some(advice.into()) };
    let functions = (language.functions)(source);
    let mut found = Vec::from_iter(function::named(&functions, &call.name).into_iter().cloned());
    // A script may import its function, or compute it.
    if found.is_empty() && language.is_script() && source.has(&call.name) {
        let parameters = call.given.iter().map(|item| DeclaredParameter::new(&item.name, &[]));
        found.push(Function::new(&call.name, &[], parameters.collect(), &[]));
    }
    let Some(first) = found.first() else {
        let defined = if functions.is_empty() { "none".into() } else { names(&functions) };
        let message = format!("found no function {}; the file defines: {defined}", call.name);
        return Err(CompileError { message, advice: None });
    };
    let mut spellings = first.parameters.iter().flat_map(|parameter| &parameter.spelling);
    if let Some(node) = spellings.find(|token| token.is_any("ListNode TreeNode")) {
        return Err(error(
            format!("{} takes a {}, which the judge cannot make", first.name, node.text),
            "add a function that builds it from a list and calls this one, and name that with --function",
        ));
    }
    // A script runs whatever its annotations say.
    let untyped = || Binding::new(&first.untyped(), &call.given).filter(|_| language.is_script());
    let typed = found.iter().find_map(|function| Binding::new(function, &call.given));
    let binding = typed.or_else(untyped).map(|binding| binding.with_writable_grids(&source.tokens));
    binding.ok_or_else(|| {
        error(
            binding::mismatch(first, &call.given),
            "name another function with --function, or the judge's version that it was written \
             for; `regrade problems` lists them",
        )
    })
}

fn names(functions: &[impl Borrow<Function>]) -> String {
    Vec::from_iter(functions.iter().map(|function| function.borrow().name.as_str())).join(", ")
}

/// The parameters of a function that are floating-point numbers, and so cannot take every integer.
pub struct ExactLimit {
    /// The place of each one's item in the input, and its name.
    parameters: Vec<(usize, String)>,
    file: String,
}

impl ExactLimit {
    /// Every integer of at most this size is passed exactly.
    pub const LARGEST: u128 = (1 << 53) - 1;

    pub(super) fn of(language: &Language, source: &Source, call: &Call) -> Option<Self> {
        // Only there is an integer a floating-point number, unless it is declared `bigint`.
        let binding =
            bind(language, source, call).ok().filter(|_| source.syntax == Syntax::JavaScript)?;
        let rounded = (0..binding.items.len()).filter(|&at| binding.conversion(at) == "integer");
        let named = rounded.filter_map(|at| Some((at, binding.taker(at)?.name.clone())));
        let (parameters, file) = (Vec::from_iter(named), source.shown.display().to_string());
        (!parameters.is_empty()).then_some(Self { parameters, file })
    }

    /// Refuses, with the remedy, if the function would not get exactly these arguments.
    pub fn check(&self, arguments: &[TypedValue]) -> Result<()> {
        let is_rounded = |(at, _): &&(usize, String)| arguments.get(*at).is_some_and(is_too_large);
        let Some((_, name)) = self.parameters.iter().find(is_rounded) else { return Ok(()) };
        let cause = format!("`{name}` may be 2^53 or more, which a JavaScript number would round");
        let help = format!(
            "take it as a BigInt, by writing /** @param {{bigint}} {name} */ above the function \
             ({{bigint[]}} for a list), or keep it below 2^53 in the constraints"
        );
        Err(Failure::new(cause, help).in_file(&self.file))
    }
}

fn is_too_large(argument: &TypedValue) -> bool {
    let exceeds = |value: &i128| value.unsigned_abs() > ExactLimit::LARGEST;
    match argument {
        TypedValue::Integer(value) => exceeds(value),
        TypedValue::Integers(values) => values.iter().any(exceeds),
        TypedValue::List(items) => items.iter().any(is_too_large),
        _ => false,
    }
}
