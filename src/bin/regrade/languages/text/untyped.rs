//! The types that a script does not declare, where its use of a name gives them away.

use super::function::{DeclaredParameter, Function};
use super::scan;
use super::source::Source;
use super::types::DeclaredType;

/// The fields that show each type. `Node` has links that no input can stand for, so it comes first.
const FIELDS: [(&str, &str); 3] =
    [("Node", "children neighbors random child"), ("TreeNode", "left right"), ("ListNode", "next")];

pub fn inferred(mut function: Function, source: &Source) -> Function {
    let Function { parameters, body, .. } = &mut function;
    for parameter in parameters.iter_mut().filter(|parameter| parameter.spelling.is_empty()) {
        let Some(spelling) = guess(&parameter.name, body, source) else { continue };
        let typed = DeclaredParameter::new(&parameter.name, &scan::scan(&spelling, source.syntax));
        *parameter = DeclaredParameter { is_optional: parameter.is_optional, ..typed };
    }
    // Another class's nodes are more likely its own affair.
    let may_build = function.class().is_none_or(|class| class == "Solution");
    let made = ["TreeNode", "ListNode"].into_iter().find(|node| source.has(&format!("{node} (")));
    if let Some(node) = made.filter(|_| may_build && function.result == DeclaredType::UNKNOWN) {
        function.result = DeclaredType::read(&scan::scan(node, source.syntax));
    }
    function
}

fn guess(name: &str, body: &[scan::CodeToken], source: &Source) -> Option<String> {
    let field_of = |tokens: &[scan::CodeToken], owner: &str, fields: &str| {
        let is_field = |at: usize| {
            let is_method = tokens.get(at + 3).is_some_and(|next| next.is("("));
            tokens[at + 1].is(".")
                && tokens[at + 2].is_any(fields)
                && !is_method
                && (tokens[at].is(owner) || (owner.is_empty() && !tokens[at].is_any("self this")))
        };
        (0..tokens.len().saturating_sub(2)).any(is_field)
    };
    let is_called = |three: &[scan::CodeToken]| {
        !three[0].is_any(". def function") && three[1].is(name) && three[2].is("(")
    };
    // A name that the body also defines or assigns may be some other thing there.
    let is_reused = ["def", "function"]
        .iter()
        .any(|word| scan::find(body, &format!("{word} {name}")).is_some())
        || scan::find(body, &format!("{name} =")).is_some();
    if body.windows(3).any(is_called) && !is_reused {
        return Some("Function".into());
    }
    let lower = name.to_lowercase();
    let stem = lower.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_numbered_list = stem.len() < name.len() && matches!(stem, "l" | "list");
    let is_tree = stem.contains("root") && stem != "roots";
    let is_list = stem.starts_with("head") || is_numbered_list || stem == "lists";
    let is_node = field_of(body, name, "val next left right children neighbors");
    let is_named = |node: &str| {
        if node == "ListNode" { is_list } else { is_tree || (node == "Node" && is_list) }
    };
    let is_shown = |(node, fields): &&(&str, &str)| {
        let is_somewhere = field_of(&source.tokens, "", fields);
        field_of(body, name, fields)
            || (is_somewhere && (is_named(node) || (is_node && !is_list && !is_tree)))
    };
    let (node, _) = FIELDS.iter().find(is_shown)?;
    Some(format!("{node}{}", if stem == "lists" { "[]" } else { "" }))
}
