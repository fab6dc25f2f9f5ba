//! Undoes what typesetting and copying do to a text. Text comes in, and the strict grammar's tokens
//! go out, with English words left as they are.
//!
//! Read `spellings.rs` first: it is the table that the `lexer` follows. `rendered` mends a
//! browser's copy, `brackets` reads lists of characters, and `formulas` rewrites notation that
//! spans several tokens. What could be read in two ways is refused in `ambiguities`.

mod ambiguities;
mod brackets;
mod formulas;
mod lexer;
mod rendered;
mod spellings;

pub use ambiguities::check_numbers;
pub use formulas::{plain_formulas, plain_runs, run_in};
pub use lexer::{TextRole, supplied, tokens};
pub use rendered::line_ends_in_formulas;
pub use spellings::{SYMBOLS, upright};

use crate::description::grammar::{TextResult, Token, TokenKind, is_next};

/// Formulas are left to [`plain_formulas`], since a line may first have to be joined to the next.
pub fn constraint_tokens(text: &str) -> TextResult<Vec<Token>> {
    ambiguities::without_bullets(tokens(text, TextRole::Constraints)?)
}

/// For a sentence that stands at byte `start` of a longer text. It has no bullet, so a `-` before a
/// number is a minus sign.
pub fn sentence_tokens(sentence: &str, start: usize) -> TextResult<Vec<Token>> {
    let mut all = tokens(sentence, TextRole::Constraints)?;
    all.retain(|token| !token.is(lexer::BULLET));
    for token in &mut all {
        token.span = token.span.start + start..token.span.end + start;
        if token.is(lexer::DASH) {
            token.text = "-".into();
        }
    }
    Ok(all)
}

/// `x_1` and `max_load` become names. `u_i` is just `u`, unless it stands alone, as in `S_i S_j`.
pub fn layout_tokens(text: &str) -> TextResult<Vec<Token>> {
    let written = tokens(text, TextRole::Layout)?;
    let (mut plain, mut rest, mut depth) = (Vec::<Token>::new(), &written[..], 0);
    let mut spellings = std::collections::HashMap::new();
    while let Some((first, after)) = rest.split_first() {
        let (mut token, mut parts) = (first.clone(), Vec::new());
        rest = after;
        while let [line, part, after @ ..] = rest
            && first.kind == TokenKind::Word
            && line.is("_")
            && matches!(part.kind, TokenKind::Word | TokenKind::Number(_))
        {
            parts.push(part);
            (token.span.end, rest) = (part.span.end, after);
        }
        depth += token.nesting();
        let is_alone = depth == 0 && !is_next(rest, &["["]);
        parts.retain(|part| is_alone || !part.is_any(&["i", "j"]));
        token.text.extend(parts.iter().map(|part| format!("_{}", part.text)));
        // `n1` is the `n_1` before it.
        if token.kind == TokenKind::Word {
            token.text = spellings.entry(token.text.replace('_', "")).or_insert(token.text).clone();
        }
        plain.push(token);
    }
    Ok(plain_formulas(&plain, TextRole::Layout))
}
