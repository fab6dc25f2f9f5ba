//! What comes before a C++ function or class, and the `main` that calls it.

use crate::languages::call::binding::{ArgumentSlot, Binding};
use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::languages::text::{declarations, scan, source::Source};
use crate::model::template;

/// It has each type of node that the file uses, unless the file or a header of its own defines it.
pub fn before(source: &Source) -> String {
    let is_own =
        |header: &scan::CodeToken| header.string().is_some_and(|name| !name.starts_with("bits/"));
    let has_own_header =
        source.directives.iter().any(|line| line[0].is("include") && line.iter().any(is_own));
    let supplies = |node: &str| {
        let definitions =
            "struct @ {, class @ {, struct @ :, class @ :, } @ ;, using @ =".replace('@', node);
        (source.has(node) && !source.has(&definitions) && !has_own_header).to_string()
    };
    let values = [("supplies_list", supplies("ListNode")), ("supplies_tree", supplies("TreeNode"))];
    template::fill(include_str!("before.hpp"), &values)
}

pub fn harness(source: &Source, call: &Binding) -> String {
    let (function, all) = (&call.function, declarations::functions(source));
    let scope = String::from_iter(function.scope.iter().map(|name| format!("::{name}")));
    let (listed, mut statements) = (arguments(call, &all), reading(call, source));
    let answer = |callee: &str, listed: &str| {
        format!("regrade_harness::answer([&] {{ return {callee}({listed}); }});")
    };
    if call.is_class() {
        statements
            .push(format!("auto* regrade_object = regrade_harness::own(new {scope}({listed}));"));
        statements.push("regrade_harness::answer_each([&](signed regrade_method) {".into());
        for (at, method) in call.methods.iter().enumerate() {
            let callee = format!("regrade_object->{}", method.function.name);
            statements.push(format!("if (regrade_method == {at}) {{"));
            statements.extend(reading(method, source));
            statements.push(answer(&callee, &arguments(method, &all)) + " }");
        }
        statements.push("});".into());
    } else {
        let owner = match function.is_member {
            true => format!("regrade_harness::own(new {scope}())->"),
            false => format!("{scope}::"),
        };
        statements.push(answer(&(owner + &function.name), &listed));
        statements.extend(
            (0..call.items.len()).map(|at| format!("regrade_harness::report(regrade_item{at});")),
        );
    }
    template::fill(include_str!("harness.cpp"), &[("statements", statements.join("\n        "))])
}

/// A statement for each item of one call.
fn reading(call: &Binding, source: &Source) -> Vec<String> {
    let may_free = call.function.result != DeclaredType::NOTHING && source.has("delete, free (");
    let statement = |(at, item): (usize, &DeclaredType)| {
        let (depth, may_be_read) = (item.flattened().depth, !(item.is_nodes() && may_free));
        format!("const auto regrade_item{at} = regrade_harness::next_item({depth}, {may_be_read});")
    };
    call.items.iter().enumerate().map(statement).collect()
}

fn arguments(call: &Binding, all: &[Function]) -> String {
    let function = &call.function;
    let is_overloaded = all.iter().filter(|other| other.name == function.name).count() > 1;
    let argument = |(slot, parameter): (&ArgumentSlot, &DeclaredParameter)| {
        let (value, given) = match *slot {
            ArgumentSlot::Item(at) => (format!("regrade_item{at}"), call.items[at]),
            ArgumentSlot::Length(at) => {
                (format!("regrade_item{at}.length()"), DeclaredType::UNKNOWN)
            }
            _ => return "nullptr".into(),
        };
        let is_moved = scan::find(&parameter.spelling, "& &").is_some();
        match spelling(parameter, given, is_overloaded || is_moved) {
            Some(spelling) if is_moved => format!("std::move({value}.as<{spelling}>())"),
            Some(spelling) => format!("{value}.as<{spelling}>()"),
            None => value,
        }
    };
    Vec::from_iter(call.slots.iter().zip(&function.parameters).map(argument)).join(", ")
}

/// The type to read, where the compiler cannot take it from the parameter.
fn spelling(parameter: &DeclaredParameter, given: DeclaredType, is_needed: bool) -> Option<String> {
    let has = |words| parameter.spelling.iter().any(|token| token.is_any(words));
    if parameter.of.leaf == LeafType::Unknown {
        // A template's parameter, or `auto`.
        let leaf = match given.leaf {
            LeafType::Text => "std::string",
            LeafType::Real => "double",
            LeafType::Boolean => "bool",
            LeafType::LinkedList => "ListNode*",
            LeafType::Tree => "TreeNode*",
            _ => "long long",
        };
        let around = |item, _| match parameter.is_pointer() {
            true => format!("{item}*"),
            false => format!("std::vector<{item}>"),
        };
        return Some((0..given.depth).fold(leaf.to_owned(), around));
    }
    if has("span string_view") {
        // A view needs an owner.
        let words = parameter.spelling.iter().filter(|token| !token.is("const"));
        return Some(scan::spelled(words).replace("span", "vector").replace("_view", ""));
    }
    is_needed.then(|| scan::spelled(&parameter.spelling))
}
