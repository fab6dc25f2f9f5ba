//! Rewrites an ES module as a plain script, in whose scope a harness can reach. No line moves.

use crate::languages::text::scan::{self, CodeToken, SourceEdit};
use crate::languages::text::source::Source;

pub fn as_script(source: &Source) -> String {
    let tokens = &source.tokens;
    let mut edits = Vec::new();
    for at in scan::outermost(tokens) {
        let rest = &tokens[at..];
        if rest[0].is("export") && !tokens[..at].last().is_some_and(|last| last.is(".")) {
            edits.extend(export(rest));
        } else if let Some(statement) = import_statement(rest) {
            edits.push(statement[0].becomes(requiring(statement)));
            edits.extend(statement[1..].iter().map(CodeToken::blanked));
        }
    }
    // A driver asks this whether the file is the main one.
    let metas = tokens.windows(3).filter(|three| scan::starts(three, "import . meta"));
    edits.extend(metas.flat_map(|three| {
        [three[0].becomes("({})".into()), three[1].blanked(), three[2].blanked()]
    }));
    source.with(edits)
}

fn export(tokens: &[CodeToken]) -> Vec<SourceEdit> {
    let is_named = ["export default function _", "export default class _"]
        .iter()
        .any(|form| scan::starts(tokens, form));
    let length = if scan::starts(tokens, "export {") {
        let end = scan::closing(tokens, 1) + 1;
        if tokens.get(end).is_some_and(|next| next.is("from")) { end + 2 } else { end }
    } else if is_named {
        2
    } else if scan::starts(tokens, "export default") {
        return vec![tokens[0].becomes(";exports.".into()), tokens[1].becomes("default =".into())];
    } else {
        1
    };
    tokens.iter().take(length).map(CodeToken::blanked).collect()
}

/// From `import` to the module's name.
fn import_statement(tokens: &[CodeToken]) -> Option<&[CodeToken]> {
    if !tokens[0].is("import") || tokens.get(1)?.is_any("( .") {
        return None;
    }
    let is_in_clause = |token: &CodeToken| token.is_word() || token.is_any("{ } , *");
    let end = tokens.iter().position(|token| !is_in_clause(token))?;
    let is_one = !tokens[1..end].iter().any(|token| token.is_any("import export"));
    (is_one && tokens[end].string().is_some()).then(|| &tokens[..=end])
}

fn requiring(statement: &[CodeToken]) -> String {
    let module = format!("require({})", statement[statement.len() - 1].text);
    let [_, clause @ .., _, _] = statement else { return format!(";{module};") };
    // The harness has these, wherever the file's project keeps them.
    if clause.iter().all(|token| token.is_any("{ } , ListNode TreeNode")) {
        return String::new();
    }
    let declarations = scan::items(clause).map(|item| match item {
        [name] => format!("const {} = {module}.default ?? {module};", name.text),
        [star, _, name] if star.is("*") => format!("const {} = {module};", name.text),
        names => format!("const {} = {module};", scan::spelled(names).replace(" as ", ": ")),
    });
    declarations.collect()
}
