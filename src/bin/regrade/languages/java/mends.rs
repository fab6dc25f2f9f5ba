//! Mends and advice for Java that was written for another version.

use crate::languages::advice::Advice;
use crate::languages::mends::{FailedBuild, Mend};
use crate::languages::text::scan::{self, SourceEdit};

pub const UNUSED_IMPORTS: Mend =
    (unused_imports, "unused imports that this Java lacks were left out");
pub const PROJECT_NODES: Mend =
    (project_nodes, "ListNode and TreeNode are LeetCode's, and not those that the file imports");
pub const UNDERSCORES: Mend =
    (underscores, "the variable `_` was renamed, since this Java forbids it; your judge's may too");

/// An editor adds these by mistake, and Java 8 had many packages that later ones hide.
fn unused_imports(failed: &FailedBuild) -> Vec<SourceEdit> {
    let source = failed.source;
    failed.without("import", |statement| {
        let [_, .., last, _] = statement else { return false };
        let path = scan::joined(&statement[1..]);
        let uses = source.tokens.iter().filter(|token| token.is(&last.text)).count();
        last.is_word() && uses == 1 && failed.says(path.trim_start_matches("static"))
    })
}

fn project_nodes(failed: &FailedBuild) -> Vec<SourceEdit> {
    let is_missing = failed.function.is_some() && failed.says("does not exist");
    failed.without("import", |statement| {
        is_missing && matches!(statement, [.., last, _] if last.is_any("ListNode TreeNode"))
    })
}

fn underscores(failed: &FailedBuild) -> Vec<SourceEdit> {
    let is_refused = failed.says("'_' is a keyword");
    let tokens = failed.source.tokens.iter().filter(|token| is_refused && token.is("_"));
    tokens.map(|token| token.becomes("$_".into())).collect()
}

pub const ADVICE: &[Advice] = &[(
    &["error: package", "does not exist", "import "],
    "it imports a package that is not installed. Put its jar on the CLASSPATH",
)];
