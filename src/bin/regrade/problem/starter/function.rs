//! The empty function or class of a problem that wants one. Its samples show what each returns.

use super::lines::identifier;
use crate::description::Description;
use crate::model::call::{Kind, Method, Parameter};
use crate::model::value::{self, TypedValue};
use crate::problem::file::ProblemFile;
use crate::statement::kind_of;

/// A class's constructor if it has one, and each method with the kind of its result.
struct ClassOutline {
    class: String,
    constructor: Option<Vec<Parameter>>,
    methods: Vec<(Method, Option<Kind>)>,
}

impl ClassOutline {
    fn of(file: &ProblemFile, description: &Description) -> Self {
        let outputs =
            file.sample.iter().map(|sample| TypedValue::parse(sample.output.as_ref()?).ok());
        let (Some(methods), Some(class)) = (description.methods(), file.function.clone()) else {
            let (name, parameters) =
                (file.function.clone().unwrap_or("solve".into()), description.parameters());
            let result = match &file.result {
                Some(result) => result.is_cut.then_some(Kind::Integer),
                None => Some(result_kind(&Vec::from_iter(outputs.flatten()), &parameters)),
            };
            let methods = vec![(Method { name, parameters, ..Method::default() }, result)];
            return Self { class: "Solution".into(), constructor: None, methods };
        };
        let mut calls = Vec::new();
        for (sample, results) in file.sample.iter().zip(outputs) {
            let names = value::arguments(&sample.input).unwrap_or_default().into_iter().next();
            let items = |list: Option<TypedValue>| Some(list?.items()?.into_owned());
            let (names, results) = (items(names.map(|names| names.1)), items(results));
            calls.extend(names.into_iter().flatten().zip(results.into_iter().flatten()));
        }
        let with_result = |method: Method| {
            let name = TypedValue::Text(method.name.clone());
            let own = calls
                .iter()
                .filter(|(called, result)| *called == name && *result != TypedValue::Null);
            let results = Vec::from_iter(own.map(|(_, result)| result.clone()));
            (method, (!results.is_empty()).then(|| kind_of(&results)))
        };
        let methods = methods.into_iter().map(with_result).collect();
        Self { class, constructor: Some(description.constructor()), methods }
    }
}

/// A list of numbers that is made from a linked list is most likely one too.
fn result_kind(results: &[TypedValue], parameters: &[Parameter]) -> Kind {
    let kind = kind_of(results);
    let has_nodes = parameters.iter().any(|one| one.kind == Some(Kind::LinkedList));
    if has_nodes && kind == Kind::List(Box::new(Kind::Integer)) { Kind::LinkedList } else { kind }
}

pub fn in_python(file: &ProblemFile, description: &Description) -> String {
    let ClassOutline { class, constructor, methods } = ClassOutline::of(file, description);
    let method = |name: &str, parameters: &[Parameter], result: Option<&Kind>| {
        let parameter = |Parameter { name, kind }: &Parameter| match kind {
            Some(kind) => format!(", {}: {}", identifier(name), python_type(kind)),
            None => format!(", {}", identifier(name)),
        };
        let parameters = String::from_iter(parameters.iter().map(parameter));
        let result = result.map_or("None".into(), python_type);
        format!("    def {name}(self{parameters}) -> {result}:\n        pass\n")
    };
    let mut all =
        Vec::from_iter(constructor.map(|parameters| method("__init__", &parameters, None)));
    all.extend(
        methods.iter().map(|(one, result)| method(&one.name, &one.parameters, result.as_ref())),
    );
    format!("class {class}:\n{}", all.join("\n"))
}

fn python_type(kind: &Kind) -> String {
    match kind {
        Kind::Integer => "int".into(),
        Kind::Real => "float".into(),
        Kind::Boolean => "bool".into(),
        Kind::Text => "str".into(),
        Kind::LinkedList => "Optional[ListNode]".into(),
        Kind::Tree => "Optional[TreeNode]".into(),
        Kind::List(inner) => format!("list[{}]", python_type(inner)),
    }
}

pub fn in_cpp(file: &ProblemFile, description: &Description) -> String {
    let ClassOutline { class, constructor, methods } = ClassOutline::of(file, description);
    let listed = |parameters: &[Parameter]| {
        let parameter = |Parameter { name, kind }: &Parameter| match kind {
            Some(kind @ Kind::List(_)) => format!("{}& {}", cpp_type(kind), identifier(name)),
            Some(kind) => format!("{} {}", cpp_type(kind), identifier(name)),
            None => format!("vector<vector<string>>& {}", identifier(name)),
        };
        Vec::from_iter(parameters.iter().map(parameter)).join(", ")
    };
    let mut all = Vec::from_iter(
        constructor.map(|own| format!("    {class}({}) {{\n    }}\n", listed(&own))),
    );
    for (Method { name, parameters, .. }, result) in &methods {
        let body = if result.is_some() { "        return {};\n" } else { "" };
        let result = result.as_ref().map_or("void".into(), cpp_type);
        all.push(format!("    {result} {name}({}) {{\n{body}    }}\n", listed(parameters)));
    }
    format!("class {class} {{\npublic:\n{}}};\n", all.join("\n"))
}

fn cpp_type(kind: &Kind) -> String {
    match kind {
        Kind::Integer => "long long".into(),
        Kind::Real => "double".into(),
        Kind::Boolean => "bool".into(),
        Kind::Text => "string".into(),
        Kind::LinkedList => "ListNode*".into(),
        Kind::Tree => "TreeNode*".into(),
        Kind::List(inner) => format!("vector<{}>", cpp_type(inner)),
    }
}
