//! The text in which a harness gets its arguments.
//!
//! It is all tokens. A list is its length and then its items. A string follows a quote, so that an
//! empty one is still a token, and has U+0001 for each space.

use std::io::Write;

use crate::model::value::TypedValue;

/// A harness's standard input.
pub fn encode(arguments: &[TypedValue]) -> Vec<u8> {
    let mut bytes = Vec::new();
    arguments.iter().try_for_each(|argument| write(&mut bytes, argument)).expect("a vector grows");
    bytes
}

fn write(out: &mut Vec<u8>, argument: &TypedValue) -> std::io::Result<()> {
    match argument {
        TypedValue::Integer(value) => writeln!(out, "{value}"),
        TypedValue::Text(text) => writeln!(out, "\"{}", text.replace(' ', "\u{1}")),
        TypedValue::Integers(values) => {
            writeln!(out, "{}", values.len())?;
            for (at, &value) in values.iter().enumerate() {
                out.extend((at > 0).then_some(b' '));
                // 128-bit numbers print several times slower.
                match i64::try_from(value) {
                    Ok(small) => write!(out, "{small}")?,
                    Err(_) => write!(out, "{value}")?,
                }
            }
            writeln!(out)
        }
        TypedValue::List(items) => {
            writeln!(out, "{}", items.len())?;
            items.iter().try_for_each(|item| write(out, item))
        }
        other => writeln!(out, "{other}"),
    }
}
