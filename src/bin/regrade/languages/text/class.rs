//! The classes that a source file's functions make up, and which of them is the solution.

use super::function::{Function, folded};
use super::scan::{self, CodeToken, Syntax};
use super::source::Source;

/// These hold a function that is the solution, and are no solution themselves.
const HOLDERS: [&str; 3] = ["Solution", "Result", "Main"];
/// LeetCode's template has a comment that starts so, and goes on to call each method.
const USAGES: [&str; 2] = ["object will be instantiated", "struct will be instantiated"];

pub struct DeclaredClass {
    /// There is at least one, which takes nothing if the source has none.
    pub constructors: Vec<Function>,
    has_own_constructor: bool,
    /// The public ones.
    pub methods: Vec<Function>,
    /// All its functions.
    members: Vec<Function>,
}

/// Each class that has a public method.
pub fn classes(source: &Source, functions: &[Function]) -> Vec<DeclaredClass> {
    let mut found = Vec::<DeclaredClass>::new();
    // A base is defined before the classes that extend it.
    let mut in_order = Vec::from_iter(functions);
    in_order.sort_by_key(|one| one.body.first().map_or(usize::MAX, |token| token.at));
    for first in in_order {
        let Some(name) = first.class().filter(|name| found.iter().all(|one| one.name() != *name))
        else {
            continue;
        };
        let mut members =
            Vec::from_iter(functions.iter().filter(|one| one.class() == Some(name)).cloned());
        for base in found.iter().filter(|base| extends(source, name, base.name())) {
            let is_new = |one: &&Function| members.iter().all(|own| own.name != one.name);
            let as_own = |one: &Function| Function { scope: first.scope.clone(), ..one.clone() };
            let inherited = Vec::from_iter(base.members.iter().filter(is_new).map(as_own));
            members.extend(inherited);
        }
        let (mut constructors, mut methods): (Vec<_>, Vec<_>) =
            members.iter().cloned().partition(|member| member.is_constructor);
        methods.retain(|method| !method.is_private && method.name != "main");
        methods.sort_by_key(|method| method.body.first().map_or(usize::MAX, |token| token.at));
        // LeetCode calls the public one, and the others serve a class that holds more of its kind.
        constructors.sort_by_key(|one| (one.is_private, std::cmp::Reverse(one.parameters.len())));
        let has_own_constructor = !constructors.is_empty();
        if !has_own_constructor {
            let implied = Function::new(name, &first.scope, Vec::new(), &[]);
            constructors.push(Function { is_constructor: true, ..implied });
        }
        found.push(DeclaredClass { constructors, has_own_constructor, methods, members });
    }
    found.retain(|class| !class.methods.is_empty());
    found
}

/// Only a script's harness finds a method that is inherited.
fn extends(source: &Source, class: &str, base: &str) -> bool {
    match source.syntax {
        Syntax::Python => source.has(&format!("class {class} ( {base}")),
        Syntax::JavaScript => source.has(&format!("class {class} extends {base}")),
        _ => false,
    }
}

/// The class of this name, or else of this name in another case.
pub fn named<'a>(classes: &'a [DeclaredClass], name: &str) -> Option<&'a DeclaredClass> {
    let exact = classes.iter().find(|class| class.name() == name);
    exact.or_else(|| classes.iter().find(|class| folded(class.name()) == folded(name)))
}

/// The classes that could be the solution. There are none if a function is likelier.
pub fn candidates<'a>(
    source: &Source,
    classes: &'a [DeclaredClass],
    functions: &[Function],
) -> Vec<&'a DeclaredClass> {
    let is_plain_solution = |class: &&DeclaredClass| {
        let takes_some = class.constructors[0].parameters.iter().any(|one| !one.is_optional);
        class.usage(source).is_some() || (class.name() == "Solution" && takes_some)
    };
    if let Some(class) = classes.iter().rfind(is_plain_solution) {
        return vec![class];
    }
    let code = Vec::from_iter(functions.iter().filter(|function| !function.is_driver()));
    let is_solution = |function: &&Function| match function.class() {
        Some(class) => HOLDERS.contains(&class),
        None => {
            !function.parameters.is_empty() && !code.iter().any(|one| one.mentions(&function.name))
        }
    };
    if code.iter().any(is_solution) {
        return Vec::new();
    }
    let is_possible = |class: &&DeclaredClass| {
        let own = class.methods.iter().filter(|method| !class.is_helper(source, method));
        let is_node = matches!(class.name(), "ListNode" | "TreeNode");
        (class.has_own_constructor || own.count() > 1) && !is_node
    };
    let is_used = |class: &DeclaredClass| {
        let name = class.name();
        let is_in = |tokens: &[CodeToken]| tokens.iter().any(|token| token.is(name));
        let mut outside = code.iter().filter(|function| function.class() != Some(name));
        let mut others = classes.iter().filter(|other| other.name() != name);
        outside.any(|function| function.mentions(name))
            || others
                .any(|other| is_in(other.definition(source)) || extends(source, other.name(), name))
    };
    classes.iter().filter(is_possible).filter(|class| !is_used(class)).collect()
}

impl DeclaredClass {
    pub fn name(&self) -> &str {
        self.constructors[0].class().unwrap_or_default()
    }

    /// Whether this public method seems meant only for the class's own use.
    pub fn is_helper(&self, source: &Source, method: &Function) -> bool {
        if let Some(usage) = self.usage(source) {
            return !folded(usage).contains(&format!("{}(", folded(&method.name)));
        }
        let is_call = |tokens: &[CodeToken], at: usize| {
            let before = |back: usize| at.checked_sub(back).map(|place| &tokens[place]);
            // `self.items.get(` is some other object's.
            let is_others = before(1).is_some_and(|mark| mark.is_any(". -> ::"))
                && !before(2).is_some_and(|owner| owner.is_any("self this Self"));
            tokens[at].is(&method.name)
                && tokens.get(at + 1).is_some_and(|next| next.is("("))
                && !is_others
        };
        let mut others =
            self.members.iter().filter(|one| one.name != method.name && one.name != "main");
        others.any(|other| (0..other.body.len()).any(|at| is_call(&other.body, at)))
    }

    /// The text from LeetCode's comment on how the class is called, to the next line of code.
    fn usage<'a>(&self, source: &'a Source) -> Option<&'a str> {
        let find = |usage| source.text.find(&format!("Your {} {usage}", self.name()));
        let start = USAGES.into_iter().find_map(find)?;
        let lines = source.text[start..].split_inclusive('\n').skip(1);
        let is_remark =
            |line: &&str| line.trim_start().chars().next().is_none_or(|c| "*#/".contains(c));
        let start = start + source.text[start..].find('\n')? + 1;
        let length: usize = lines.take_while(is_remark).map(str::len).sum();
        Some(&source.text[start..start + length]).filter(|usage| usage.contains('('))
    }

    /// What lies between the braces that declare its fields, if it has such.
    fn definition<'a>(&self, source: &'a Source) -> &'a [CodeToken] {
        let name = self.name();
        let forms =
            [format!("class {name} {{"), format!("struct {name} {{"), format!("{name} struct {{")];
        let start = forms.iter().find_map(|form| scan::find(&source.tokens, form));
        start.map(|at| scan::inside(&source.tokens, at + 2)).unwrap_or_default()
    }
}
