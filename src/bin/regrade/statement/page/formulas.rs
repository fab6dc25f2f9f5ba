//! Brings every way of fencing a formula to `$…$`.

use super::block::{squeezed, words};

/// Longer ones first, since each begins as the next does.
const FENCES: [(&str, &str); 7] = [
    ("$$$$$$", "$$$$$$"),
    ("$$$", "$$$"),
    ("$$", "$$"),
    ("$`", "`$"),
    ("$", "$"),
    ("\\(", "\\)"),
    ("\\[", "\\]"),
];

/// No real formula is longer, and the limit keeps a page of unclosed ones quick.
const LONGEST: usize = 1500;

/// The TeX of the formula that `text` begins with, and its length with its fences.
pub fn formula_at(text: &str) -> Option<(&str, usize)> {
    let (open, close) = FENCES.into_iter().find(|(open, _)| text.starts_with(open))?;
    let rest = &text[open.len()..];
    let mut ends = rest.char_indices().map(|(at, _)| at).take(LONGEST);
    let is_escaped = |at: usize| rest[..at].ends_with('\\') && !rest[..at].ends_with("\\\\");
    let tex = &rest[..ends.find(|&at| rest[at..].starts_with(close) && !is_escaped(at))?];
    // The words between two prices are no formula.
    let is_prose = open == "$" && !tex.contains(['\\', '_', '^']) && words(tex).count() > 2;
    let is_formula = !is_prose && !tex.contains('`') && !tex.contains("\n\n");
    is_formula.then_some((tex, open.len() + tex.len() + close.len()))
}

/// A dollar sign that opens no formula becomes code, so that each one outside code is a fence.
pub fn with_plain_fences(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let code = rest.strip_prefix('`').and_then(|rest| rest.split_once('`'));
        let (piece, length) = match (formula_at(rest), code) {
            (Some((tex, length)), _) if tex.trim().is_empty() => (" ".into(), length),
            (Some((tex, length)), _) => (format!("${}$", unescaped(tex)), length),
            (_, Some((code, _))) => (format!("`{}`", code.replace("$$$", "$")), code.len() + 2),
            _ if rest.starts_with("\\$") => ("`$`".into(), 2),
            _ if first == '$' => ("`$`".into(), 1),
            _ => (first.into(), first.len_utf8()),
        };
        plain += &piece;
        rest = &rest[length..];
    }
    plain
}

/// Converters to Markdown escape what is inside a formula too.
fn unescaped(tex: &str) -> String {
    let tex = squeezed(tex);
    let is_doubled = tex.contains("\\\\") && !tex.replace("\\\\", "").contains("\\begin");
    let has_single = |tex: &str| {
        let singles = tex.replace("\\\\", "");
        singles.split('\\').skip(1).any(|after| after.starts_with(char::is_alphabetic))
    };
    let tex = if is_doubled && !has_single(&tex) { tex.replace("\\\\", "\\") } else { tex };
    let is_text = tex.contains("\\text") || tex.contains("\\math");
    if is_text { tex } else { tex.replace("\\_", "_").replace("\\*", "*") }
}
