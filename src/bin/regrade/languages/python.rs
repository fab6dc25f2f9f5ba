//! Python.

use std::path::Path;

use super::build::{Build, Built, find_tool, program, words};
use super::text::function::{Declared, Function};
use super::text::scan::{self, Syntax, Token};
use super::text::source::Source;
use super::text::types::Type;
use crate::languages::hosts::Runtime;
use crate::model::template;
use crate::run::program::Pace;

pub fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let lines = Vec::from_iter(scan::outermost(tokens).filter(|&at| tokens[at].indent.is_some()));
    let mut found = Vec::new();
    // The classes around this line, with their indents. A function's own lines are skipped.
    let (mut classes, mut resume) = (Vec::<&[Token]>::new(), 0);
    for (line, &start) in lines.iter().enumerate() {
        if start < resume {
            continue;
        }
        let indent = tokens[start].indent;
        let end = lines[line + 1..].iter().find(|&&next| tokens[next].indent <= indent);
        let statement = &tokens[start..*end.unwrap_or(&tokens.len())];
        classes.retain(|class| class[0].indent < indent);
        let scope = Vec::from_iter(classes.iter().map(|class| class[1].text.clone()));
        if scan::starts(statement, "class _") {
            classes.push(statement);
        } else if scan::starts(statement, "def _ (") {
            let is_static = start > 0 && tokens[start - 1].is("staticmethod");
            found.push(definition(statement, &scope, is_static));
            resume = start + statement.len();
        } else if scan::starts(statement, "_ = lambda") {
            let (listed, body) = scan::cut(&statement[3..], ":");
            let parameters = parameters(listed, !scope.is_empty());
            found.push(Function::new(&statement[0].text, &scope, parameters, body.unwrap_or(&[])));
        } else if scan::starts(statement, "_ = _") && statement.len() == 3 {
            let original = found.iter().rfind(|function| statement[2].is(&function.name)).cloned();
            found.extend(original.map(|f| Function {
                name: statement[0].text.clone(),
                scope,
                ..f
            }));
        }
    }
    // A later definition replaces an earlier one.
    found.reverse();
    found
}

fn definition(statement: &[Token], scope: &[String], is_static: bool) -> Function {
    let name = &statement[1].text;
    let rest = statement.get(scan::closing(statement, 2) + 1..).unwrap_or_default();
    let (result, body) = scan::cut(rest, ":");
    let mut parameters = parameters(scan::inside(statement, 2), !scope.is_empty() && !is_static);
    // LeetCode's older template gives types in the docstring, as `:type nums: List[int]`.
    let docstring = body.and_then(|body| body.first()?.string()).unwrap_or_default();
    for parameter in parameters.iter_mut().filter(|parameter| parameter.spelling.is_empty()) {
        let label = format!(":type {}:", parameter.name);
        let line = docstring.split_once(&label).and_then(|(_, rest)| rest.lines().next());
        parameter.spelling = scan::scan(line.unwrap_or_default(), Syntax::Python);
        parameter.of = Type::read(&parameter.spelling);
    }
    Function {
        is_private: name.starts_with('_'),
        result: Type::read(result),
        ..Function::new(name, scope, parameters, body.unwrap_or_default())
    }
}

fn parameters(listed: &[Token], has_self: bool) -> Vec<Declared> {
    let parameter = |item: &[Token]| {
        let (item, default) = scan::cut(item, "=");
        let (name, annotation) = scan::cut(item, ":");
        let annotation = match annotation.unwrap_or_default() {
            [only] => scan::scan(only.string().unwrap_or(&only.text), Syntax::Python),
            tokens => tokens.to_vec(),
        };
        let declared = Declared::new(&name.last().filter(|name| name.is_word())?.text, &annotation);
        Some(Declared { is_optional: default.is_some() || name.len() > 1, ..declared })
    };
    let has_self = has_self || scan::starts(listed, "self");
    scan::items(listed).filter_map(parameter).skip(has_self.into()).collect()
}

/// Start-up is most of a small test. So this skips any version manager's shim, and skips the
/// `site` module unless the solution imports more than the standard library.
pub fn build(build: &Build) -> Built {
    let wants_pypy = build.source.has("pypyjit, __pypy__");
    let pypy = find_tool(&["pypy3"]).ok().filter(|_| wants_pypy);
    let tool = pypy.as_ref().unwrap_or(&build.tool);
    let check = build.write("check.py", include_str!("harness/check.py"))?;
    let role = match &build.call {
        Some(call) if build.source.submitted(&call.function.name).is_some() => "marked",
        Some(_) => "function",
        None => "program",
    };
    let printed = match build.run(words![tool, check, build.argument(), role])? {
        Ok(run) => String::from_utf8_lossy(&run.stdout).into_owned(),
        Err(complaint) => return Ok(Err(complaint)),
    };
    let mut lines = printed.lines();
    let (named, needs) = (Path::new(lines.next().unwrap_or_default()), lines.next());
    let hides_a_module = lines.next() == Some("hides");
    let mut words = words![if named.is_file() { named } else { tool }];
    words.extend((needs != Some("packages")).then(|| "-S".into()));
    words.extend(words!["-X", "int_max_str_digits=0"]);
    let script_at = words.len();
    if let Some(call) = &build.call {
        let function = &call.function;
        let values = [
            ("imports", Vec::from_iter(lines).join(" ")),
            ("classes", function.scope.join(" ")),
            ("name", function.name.clone()),
            ("depths", call.depths()),
            ("conversions", call.conversions().replace('"', "")),
            ("slots", call.numbered_slots()),
            ("result", if function.may_be_void() { "optional" } else { "required" }.into()),
        ];
        let harness = template::fill(include_str!("harness/harness.py"), &values);
        words.push(build.write("harness.py", harness)?.into());
    } else if hides_a_module
        || needs == Some("exit")
        || (build.source.has("fractions") && build.source.has("gcd"))
    {
        words.push(build.write("launch.py", include_str!("harness/launch.py"))?.into());
    }
    words.push(build.file().into());
    Ok(Ok(program(words, Pace::Interpreter, Runtime::Python { script_at })))
}
