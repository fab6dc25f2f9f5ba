//! Puts what LeetCode has in scope around a Rust function, and writes the code that calls it.

use crate::languages::call::binding::{ArgumentSlot, Binding};
use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken, SourceEdit};
use crate::languages::text::source::Source;
use crate::languages::text::types::LeafType;

/// The file that [`caller`] is saved as, beside the source.
pub const CALLER: &str = "regrade_caller.rs";

const IN_SCOPE: &str = "use std::{cell::*, cmp::*, collections::*, rc::*};";
const LIST_NODE: &str = "#[derive(Clone, Debug, PartialEq, Eq)] \
    pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> } \
    impl ListNode { pub fn new(val: i32) -> Self { Self { val, next: None } } }";
const TREE_NODE: &str = "#[derive(Debug, PartialEq, Eq)] pub struct TreeNode { pub val: i32, \
    pub left: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>>, \
    pub right: Option<std::rc::Rc<std::cell::RefCell<TreeNode>>> } \
    impl TreeNode { pub fn new(val: i32) -> Self { Self { val, left: None, right: None } } }";

/// The source with all that is in scope and a `main`, which calls nothing if it `is_alone`.
/// No line moves.
pub fn around(source: &Source, function: &Function, is_alone: bool) -> String {
    let tokens = &source.tokens;
    // The file may have a main of its own, for trying the function by hand.
    let main = scan::outermost(tokens).find(|&at| scan::starts(&tokens[at..], "fn main"));
    let mut edits = Vec::from_iter(main.map(|at| tokens[at + 1].becomes("regrade_unused".into())));
    let (including, main) = match is_alone {
        true => (String::new(), "fn main() {}"),
        false => (
            format!("include!({CALLER:?});"),
            "mod regrade_harness; fn main() { regrade_harness::run() }",
        ),
    };
    let modules = &function.scope[..function.scope.len() - usize::from(function.is_member)];
    let inner = at_end_of(tokens, modules, format!(" use crate::*; {IN_SCOPE} {including} "));
    let outer = if inner.is_some() { "" } else { &including };
    edits.extend(inner);
    let owner = function.class().map(|name| (name, format!("pub struct {name};")));
    let nodes = [("ListNode", LIST_NODE.to_owned()), ("TreeNode", TREE_NODE.to_owned())];
    let is_lacking =
        |name: &str| source.has(name) && !source.has(&format!("struct {name}, enum {name}"));
    let supplied = nodes.into_iter().chain(owner).filter(|(name, _)| is_lacking(name));
    let supplied = String::from_iter(supplied.map(|(_, definition)| definition + "\n"));
    format!("{}\n{IN_SCOPE}\n{supplied}{outer}\n{main}\n", source.with(edits))
}

/// Adds the text inside the innermost of these modules. `None` if there are none.
fn at_end_of(tokens: &[CodeToken], modules: &[String], text: String) -> Option<SourceEdit> {
    let (name, inner) = modules.split_first()?;
    let opening = format!("mod {name} {{");
    let open = 2 + scan::outermost(tokens).find(|&at| scan::starts(&tokens[at..], &opening))?;
    if !inner.is_empty() {
        return at_end_of(scan::inside(tokens, open), inner, text);
    }
    let end = tokens.get(scan::closing(tokens, open))?.at;
    Some((end..end, text))
}

/// The code that reads one call, makes it and shows what came of it.
pub fn caller(call: &Binding) -> String {
    let uses = |leaf| {
        call.all()
            .any(|one| one.items.iter().chain([&one.function.result]).any(|of| of.leaf == leaf))
    };
    let list = if uses(LeafType::LinkedList) { include_str!("list.rs.in") } else { "" };
    let tree = if uses(LeafType::Tree) { include_str!("tree.rs.in") } else { "" };
    let body = if call.is_class() { case(call) } else { function(call) };
    format!(
        "{list}{tree}impl crate::regrade_harness::Caller for crate::regrade_harness::Wire {{\n\
         fn call(&mut self) {{\n{}{body}}}\n}}\n",
        reading(call)
    )
}

fn function(call: &Binding) -> String {
    let function = &call.function;
    let object =
        function.class().filter(|_| function.takes_self).map(|name| format!("{name} {{}}."));
    let callee = object.map_or_else(|| path(function), |object| object + &function.name);
    // What was moved cannot be looked at again.
    let reported = (0..call.items.len()).map(|at| match call.taker(at).is_none_or(borrows) {
        true => format!("self.show(\",\", item{at});\n"),
        false => "self.show(\",\", ());\n".into(),
    });
    let (arguments, reported) = (arguments(call), String::from_iter(reported));
    format!("self.show(\"\", {callee}({arguments}));\nif self.reports {{\n{reported}}}\n")
}

fn case(call: &Binding) -> String {
    let arms = call.methods.iter().enumerate().map(|(at, method)| {
        let made = format!("{}(&mut object, {})", path(&method.function), arguments(method));
        format!("{at} => {{\n{}self.show(\",\", {made});\n}}\n", reading(method))
    });
    let made = match call.function.name.as_str() {
        "new" => format!("{}({})", path(&call.function), arguments(call)),
        class => format!("<{class} as Default>::default()"),
    };
    format!(
        "let mut object = {made};\nself.out.push_str(\"[null\");\n\
         for _ in 0..self.read::<usize>(0) {{\nmatch self.read::<usize>(0) {{\n{}_ => {{}}\n}}\n}}\n\
         self.out.push(']');\n",
        String::from_iter(arms)
    )
}

/// Its name from inside its module.
fn path(function: &Function) -> String {
    function.class().map_or("self".into(), str::to_owned) + "::" + &function.name
}

fn reading(call: &Binding) -> String {
    let items = call.items.iter().enumerate().map(|(at, item)| {
        let spelling = call.taker(at).map_or("i128".into(), owned);
        format!("let mut item{at}: {spelling} = self.read({});\n", item.depth)
    });
    let lengths = call.slots.iter().filter_map(|slot| match slot {
        ArgumentSlot::Length(at) => Some(format!("let length{at} = item{at}.len();\n")),
        _ => None,
    });
    items.chain(lengths).collect()
}

fn arguments(call: &Binding) -> String {
    let arguments = call.slots.iter().zip(&call.function.parameters).map(|pair| match pair {
        (ArgumentSlot::Item(at), parameter) if borrows(parameter) => format!("&mut item{at}"),
        (ArgumentSlot::Item(at), _) => format!("item{at}"),
        (ArgumentSlot::Length(at), _) => format!("length{at} as _"),
        _ => String::new(),
    });
    Vec::from_iter(arguments).join(", ")
}

fn borrows(parameter: &DeclaredParameter) -> bool {
    scan::starts(&parameter.spelling, "&")
}

/// The type that owns what the parameter may only borrow.
fn owned(parameter: &DeclaredParameter) -> String {
    let words = parameter.spelling.iter().map(|token| token.text.as_str());
    let words = words.filter(|word| !word.starts_with('\''));
    match &Vec::from_iter(words.skip_while(|word| matches!(*word, "&" | "mut")))[..] {
        ["str"] => "String".into(),
        ["[", item @ .., "]"] => format!("Vec<{}>", item.join(" ")),
        words => words.join(" "),
    }
}
