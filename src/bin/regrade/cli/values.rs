//! Flags whose value is one of an enum's names.

use std::str::FromStr;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use strum::{EnumMessage, ParseError, VariantArray};

pub trait FlagValue:
    EnumMessage + FromStr<Err = ParseError> + Into<&'static str> + Copy + Send + Sync + 'static
{
}

impl<T> FlagValue for T where
    T: EnumMessage + FromStr<Err = ParseError> + Into<&'static str> + Copy + Send + Sync + 'static
{
}

/// A value's comment is its help.
fn possible(value: impl FlagValue) -> PossibleValue {
    let name: &'static str = value.into();
    let aliases = value.get_serializations().iter().filter(|&&other| other != name);
    PossibleValue::new(name).aliases(aliases).help(value.get_documentation())
}

/// Any value of `T`.
pub fn choice<T: FlagValue + VariantArray>() -> impl TypedValueParser<Value = T> {
    among(T::VARIANTS.iter().copied())
}

pub fn among<T: FlagValue>(values: impl Iterator<Item = T>) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(values.map(possible)).try_map(|name| name.parse::<T>())
}
