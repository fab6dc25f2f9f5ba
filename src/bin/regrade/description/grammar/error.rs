//! What is wrong with a part of the layout or of the constraints.

use crate::model::failure::{Excerpt, Failure};

/// Bytes of the text as the user gave it.
pub type TextSpan = std::ops::Range<usize>;

/// The span of a clause that is added, and that can be in no error.
pub const NOWHERE: TextSpan = 0..0;

pub type TextResult<T> = Result<T, TextError>;

pub const USE_A_VALIDATOR: &str =
    "move it to --unchecked, or give a program that checks it with --validator";

#[derive(Debug)]
pub struct TextError {
    cause: String,
    help: String,
    span: TextSpan,
}

impl TextError {
    pub fn in_layout(self, text: &str) -> Failure {
        Failure::new(self.cause, self.help)
            .at(Excerpt::within(text, 1, self.span))
            .in_file("--input")
    }

    pub fn in_constraints(self, text: &str) -> Failure {
        self.in_layout(text).in_file("--constraints")
    }
}

pub fn refuse<T>(at: &TextSpan, cause: impl ToString, help: impl ToString) -> TextResult<T> {
    Err(TextError { cause: cause.to_string(), help: help.to_string(), span: at.clone() })
}

/// For a rule that is understood, but that no input can be built for.
pub fn unsupported<T>(span: &TextSpan, cause: &str) -> TextResult<T> {
    refuse(span, cause, USE_A_VALIDATOR)
}

pub fn only_in_places<T>(span: &TextSpan) -> TextResult<T> {
    unsupported(span, "this rule would have to hold for some positions only")
}

pub fn too_large<T>(span: &TextSpan) -> TextResult<T> {
    let help = "describe a longer number as a string of digits: `s in [0-9]`";
    refuse(span, "this number needs more than 128 bits", help)
}

pub fn not_whole<T>(span: &TextSpan) -> TextResult<T> {
    refuse(span, "this needs whole numbers", "scale the values to whole numbers")
}
