//! Reads LeetCode's form of a class in C: `shelfCreate`, `shelfRead` and `shelfFree`, on a `Shelf*`.

use crate::languages::text::declarations;
use crate::languages::text::function::{Function, folded};
use crate::languages::text::source::Source;

pub const CREATE: &str = "Create";

/// A method is named without its prefix, and the function that frees the object is left out.
pub fn functions(source: &Source) -> Vec<Function> {
    let mut functions = declarations::functions(source);
    let classes = Vec::from_iter(functions.iter().filter_map(created));
    for (prefix, class) in classes {
        functions.retain(|function| function.name != format!("{prefix}Free"));
        functions.iter_mut().for_each(|function| adopt(function, &prefix, &class));
    }
    functions
}

/// The prefix and the class, if this is a constructor.
fn created(function: &Function) -> Option<(String, String)> {
    let prefix = function.name.strip_suffix(CREATE)?;
    let class =
        function.result_spelling.iter().find(|word| folded(&word.text) == folded(prefix))?;
    Some((prefix.to_owned(), class.text.clone()))
}

fn adopt(function: &mut Function, prefix: &str, class: &str) {
    let Some(name) = function.name.strip_prefix(prefix).map(str::to_owned) else { return };
    let first = function.parameters.first();
    if name == CREATE {
        function.is_constructor = true;
    } else if first.is_some_and(|object| object.spelling.iter().any(|word| word.is(class))) {
        function.parameters.remove(0);
        function.name = name;
    } else {
        return;
    }
    (function.scope, function.is_member) = (vec![class.to_owned()], true);
    function.is_private = function.result_spelling.iter().any(|word| word.is("static"));
    // So that a call of one method by another is seen.
    for token in &mut function.body {
        token.text = token.text.strip_prefix(prefix).unwrap_or(&token.text).to_owned();
    }
}
