//! Turns Markdown into HTML, with its formulas as they were written.

use pulldown_cmark::{Event, Options, Parser, html};

use super::formulas::formula_at;

/// While Markdown is read, the ASCII in a formula is moved this far, among private characters.
const HIDDEN: u32 = 0xF0000;

pub fn to_html(markdown: &str) -> String {
    let options = Options::ENABLE_TABLES | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
    let hidden = hide_formulas(markdown);
    // People end a line where they mean a new one, and `sections` joins those that were only wrapped.
    let events = Parser::new_ext(&hidden, options)
        .map(|event| if event == Event::SoftBreak { Event::HardBreak } else { event });
    let mut page = String::new();
    html::push_html(&mut page, events);
    let mut shown = String::new();
    for c in page.chars() {
        match u32::from(c).checked_sub(HIDDEN).and_then(|code| u8::try_from(code).ok()) {
            Some(b'<') => shown.push_str("&lt;"),
            Some(code) => shown.push(code.into()),
            None => shown.push(c),
        }
    }
    shown
}

/// Markdown would take `_` and `*` in a formula for emphasis, `<` for a tag, and `\{` for `{`.
fn hide_formulas(markdown: &str) -> String {
    let (mut hidden, mut rest) = (String::new(), markdown);
    while let Some(first) = rest.chars().next() {
        let before = hidden.chars().next_back().unwrap_or(' ');
        let length = match formula_at(rest) {
            // Converters write `a\[i\]` for plain brackets.
            Some((tex, length))
                if !tex.contains("</")
                    && (first == '$' || tex.contains(['\\', '_', '^']) || tex.len() == 1)
                    && (!rest.starts_with("\\[") || before == '\n') =>
            {
                hidden.extend(rest[..length].chars().map(hide));
                rest = &rest[length..];
                continue;
            }
            // Between two names or numbers, as in `2*n*m`, it is a product.
            _ if first == '*' && before.is_alphanumeric() && is_product(rest) => {
                hidden.push(hide('*'));
                rest = &rest[1..];
                continue;
            }
            _ if first == '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
            _ => first.len_utf8(),
        };
        hidden.push_str(&rest[..length]);
        rest = &rest[length..];
    }
    hidden
}

fn is_product(rest: &str) -> bool {
    rest[1..].starts_with(|c: char| c.is_alphanumeric() || c == '(')
}

fn hide(c: char) -> char {
    let moved = char::from_u32(HIDDEN + u32::from(c));
    moved.filter(|_| c.is_ascii_punctuation()).unwrap_or(c)
}
