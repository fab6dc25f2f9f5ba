//! Booleans and reals, which an input holds as integers: how they are written and read.

use super::types::Notation;
use crate::model::call::Kind;
use crate::model::decimal::Decimal;
use crate::model::value::TypedValue;

/// With no more than this, a value and a product of two still fit in 128 bits.
pub const MOST_PLACES: u32 = 18;

impl Notation {
    /// The integer that is held counts units of `10^-places`.
    pub fn places(self) -> u32 {
        if let Self::Real { places, .. } = self { places } else { 0 }
    }

    pub fn kind(self) -> Kind {
        match self {
            Self::Plain => Kind::Integer,
            Self::Boolean => Kind::Boolean,
            Self::Real { .. } => Kind::Real,
        }
    }

    pub fn written(self, units: i128) -> String {
        match self {
            Self::Plain => units.to_string(),
            Self::Boolean => (units != 0).to_string(),
            Self::Real { places, is_fixed } => {
                let shortest = Decimal::new(units, places).to_string();
                let (whole, fraction) = shortest.split_once('.').unwrap_or((&shortest, ""));
                let width = places as usize;
                if is_fixed { format!("{whole}.{fraction:0<width$}") } else { shortest }
            }
        }
    }

    /// A whole real keeps a point, so that a language with no declared types takes it for one.
    pub fn typed(self, units: i128) -> TypedValue {
        match self {
            Self::Plain => TypedValue::Integer(units),
            Self::Boolean => TypedValue::Boolean(units != 0),
            Self::Real { .. } => {
                let written = self.written(units);
                TypedValue::Real(if written.contains('.') { written } else { written + ".0" })
            }
        }
    }

    /// Nothing if `word` is not what [`Self::wanted`] says.
    pub fn read(self, word: &str) -> Option<i128> {
        match (self, word) {
            (Self::Plain, _) => word.parse().ok(),
            (Self::Boolean, "true" | "True" | "1") => Some(1),
            (Self::Boolean, "false" | "False" | "0") => Some(0),
            (Self::Boolean, _) => None,
            (Self::Real { places, .. }, _) => units_of(word, places),
        }
    }

    pub fn wanted(self) -> String {
        match self {
            Self::Plain => "an integer".into(),
            Self::Boolean => "true or false".into(),
            Self::Real { places, .. } => format!("a number with at most {places} decimal places"),
        }
    }
}

/// Exactly, or not at all. `word` may have an exponent, and any number of zeros at its end.
fn units_of(word: &str, places: u32) -> Option<i128> {
    let (digits, exponent) = word.split_once(['e', 'E']).unwrap_or((word, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if !fraction.bytes().all(|digit| digit.is_ascii_digit()) {
        return None;
    }
    let fraction = if fraction.len() > 1 { fraction.trim_end_matches('0') } else { fraction };
    let number: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift =
        i64::from(exponent.parse::<i32>().ok()?) + i64::from(places) - fraction.len() as i64;
    let scale = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    if shift >= 0 {
        number.checked_mul(scale)
    } else {
        (number % scale == 0).then(|| number / scale)
    }
}
