//! Reads the functions of Python, with the types that their annotations or docstrings give.

use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken, Syntax};
use crate::languages::text::source::Source;
use crate::languages::text::types::DeclaredType;

pub fn functions(source: &Source) -> Vec<Function> {
    let tokens = &source.tokens;
    let lines = Vec::from_iter(scan::outermost(tokens).filter(|&at| tokens[at].indent.is_some()));
    let mut found = Vec::new();
    // The classes around this line, with their indents. A function's own lines are skipped.
    let (mut classes, mut resume) = (Vec::<&[CodeToken]>::new(), 0);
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
            let name = statement[0].text.clone();
            found.extend(original.map(|original| Function { name, scope, ..original }));
        }
    }
    // A later definition replaces an earlier one.
    found.reverse();
    found
}

fn definition(statement: &[CodeToken], scope: &[String], is_static: bool) -> Function {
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
        parameter.of = DeclaredType::read(&parameter.spelling);
    }
    Function {
        is_private: name.starts_with('_'),
        result: DeclaredType::read(result),
        ..Function::new(name, scope, parameters, body.unwrap_or_default())
    }
}

fn parameters(listed: &[CodeToken], has_self: bool) -> Vec<DeclaredParameter> {
    let parameter = |item: &[CodeToken]| {
        let (item, default) = scan::cut(item, "=");
        let (name, annotation) = scan::cut(item, ":");
        let annotation = match annotation.unwrap_or_default() {
            [only] => scan::scan(only.string().unwrap_or(&only.text), Syntax::Python),
            tokens => tokens.to_vec(),
        };
        let declared =
            DeclaredParameter::new(&name.last().filter(|name| name.is_word())?.text, &annotation);
        Some(DeclaredParameter { is_optional: default.is_some() || name.len() > 1, ..declared })
    };
    let has_self = has_self || scan::starts(listed, "self");
    scan::items(listed).filter_map(parameter).skip(has_self.into()).collect()
}
