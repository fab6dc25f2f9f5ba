//! The `main` that calls a C++ function.

use crate::languages::call::binding::{ArgumentSlot, Binding};
use crate::languages::text::function::DeclaredParameter;
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::languages::text::{declarations, scan, source::Source};
use crate::model::template;

pub fn harness(source: &Source, call: &Binding) -> String {
    let function = &call.function;
    let all = declarations::functions(source);
    let is_overloaded = all.iter().filter(|other| other.name == function.name).count() > 1;
    let argument = |(slot, parameter): (&ArgumentSlot, &DeclaredParameter)| {
        let (value, given) = match *slot {
            ArgumentSlot::Item(at) => (format!("regrade_items[{at}]"), call.items[at]),
            ArgumentSlot::Length(at) => {
                (format!("regrade_items[{at}].length()"), DeclaredType::UNKNOWN)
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
    let arguments = Vec::from_iter(call.slots.iter().zip(&function.parameters).map(argument));
    let scope = String::from_iter(function.scope.iter().map(|name| format!("::{name}")));
    let callee = match function.is_member {
        true => format!("(new {scope}())->{}", function.name),
        false => format!("{scope}::{}", function.name),
    };
    let items = call.items.iter().map(|item| format!("regrade_harness::next_item({})", item.depth));
    let values = [
        ("items", Vec::from_iter(items).join(", ")),
        ("call", format!("{callee}({})", arguments.join(", "))),
    ];
    template::fill(include_str!("harness.cpp"), &values)
}

/// The type to read, where the compiler cannot take it from the parameter.
fn spelling(parameter: &DeclaredParameter, given: DeclaredType, is_needed: bool) -> Option<String> {
    let has = |words| parameter.spelling.iter().any(|token| token.is_any(words));
    if parameter.of.leaf == LeafType::Unknown {
        // A template's parameter, or `auto`.
        let leaf = if given.leaf == LeafType::Text { "std::string" } else { "long long" };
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
