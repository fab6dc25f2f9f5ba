//! One number, as people write it, read exactly.

use crate::model::decimal::Decimal;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

/// The character between the whole part and the fraction. The other one may group thousands.
#[derive(Clone, Copy, Debug, PartialEq, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum DecimalMark {
    /// 1,234.5
    Point,
    /// 1.234,5
    Comma,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberFlaw {
    NotANumber,
    TooLarge,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParsedNumber {
    /// With no more places than it needs.
    pub value: Decimal,
    pub was_rounded: bool,
}

const MINUS_SIGNS: [char; 4] = ['-', '\u{2212}', '\u{2013}', '\u{ff0d}'];

/// Whether it is negative, and the rest.
pub fn split_sign(text: &str) -> (bool, &str) {
    match text.strip_prefix(MINUS_SIGNS) {
        Some(rest) => (true, rest),
        None => (false, text.strip_prefix('+').unwrap_or(text)),
    }
}

/// The ways that a cell says it has no value.
pub fn is_missing(text: &str) -> bool {
    if text.as_bytes().last().is_some_and(u8::is_ascii_digit) {
        return false;
    }
    let words = ["nan", "na", "n/a", "#n/a", "#nv", "<na>", "null", "none"];
    let is_dash = |c| MINUS_SIGNS.contains(&c) || c == '\u{2014}';
    text.chars().all(is_dash) || words.iter().any(|word| text.eq_ignore_ascii_case(word))
}

pub fn starts_like_number(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
        || split_sign(text).1.trim_start_matches(['.', ',']).starts_with(char::is_numeric)
}

/// Whether it is a number when `mark` starts the decimals.
pub fn fits_mark(text: &str, mark: DecimalMark) -> bool {
    // With every place kept, a plain decimal needs no rounding, which is slow.
    parse(text, mark, 18) != Err(NumberFlaw::NotANumber)
}

/// Under either decimal mark.
pub fn is_number(text: &str) -> bool {
    starts_like_number(text) && DecimalMark::VARIANTS.iter().any(|&mark| fits_mark(text, mark))
}

/// The decimal mark that `text` must be using, if it is a number under just one.
pub fn only_mark(text: &str) -> Option<DecimalMark> {
    match [DecimalMark::Point, DecimalMark::Comma].map(|mark| fits_mark(text, mark)) {
        [true, false] => Some(DecimalMark::Point),
        [false, true] => Some(DecimalMark::Comma),
        _ => None,
    }
}

/// Reads a sign, grouped digits, a fraction and an exponent, rounding half to even at `places`.
pub fn parse(text: &str, mark: DecimalMark, places: u32) -> Result<ParsedNumber, NumberFlaw> {
    let point = if mark == DecimalMark::Point { b'.' } else { b',' };
    if let Some(value) = parse_plain(text.as_bytes(), point).filter(|it| it.places <= places) {
        return Ok(ParsedNumber { value, was_rounded: false });
    }
    let (negative, text) = split_sign(text);
    let (mantissa, exponent) = match text.bytes().position(|byte| byte | 0x20 == b'e') {
        Some(at) => (&text[..at], parse_exponent(&text[at + 1..])?),
        None => (text, 0),
    };
    let (whole, fraction) = match mantissa.bytes().position(|byte| byte == point) {
        Some(at) => (&mantissa[..at], &mantissa[at + 1..]),
        None => (mantissa, ""),
    };
    let ungrouped;
    let whole = if all_digits(whole) {
        whole
    } else {
        ungrouped = ungroup(whole).ok_or(NumberFlaw::NotANumber)?;
        &ungrouped
    };
    if !all_digits(fraction) || whole.len() + fraction.len() == 0 {
        return Err(NumberFlaw::NotANumber);
    }
    let digits = whole.bytes().chain(fraction.bytes()).map(|digit| digit - b'0');
    let written = (whole.len() + fraction.len()) as i64;
    let mut number = round(digits, written, exponent - fraction.len() as i64, places)?;
    number.value.units *= if negative { -1 } else { 1 };
    i64::try_from(number.value.units).map_err(|_| NumberFlaw::TooLarge)?;
    Ok(number)
}

/// A few digits and perhaps a point, as most of a large table is, in one pass and 64 bits.
fn parse_plain(text: &[u8], point: u8) -> Option<Decimal> {
    if text.len() > 18 || !text.first()?.is_ascii_digit() {
        return None;
    }
    let (mut units, mut places) = (0i64, None);
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' => units = units * 10 + i64::from(byte - b'0'),
            _ if byte == point && places.is_none() => places = Some(text.len() - at - 1),
            _ => return None,
        }
    }
    let mut places = places.unwrap_or(0) as u32;
    while places > 0 && units % 10 == 0 {
        (units, places) = (units / 10, places - 1);
    }
    Some(Decimal::new(units, places))
}

fn all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_exponent(text: &str) -> Result<i64, NumberFlaw> {
    let (negative, digits) = split_sign(text);
    if digits.is_empty() || !all_digits(digits) {
        return Err(NumberFlaw::NotANumber);
    }
    let size = i64::from(digits.parse().unwrap_or(u32::MAX));
    Ok(if negative { -size } else { size })
}

/// The digits of `1,234,567`, `1 234` or `12,34,567`, if they are grouped as thousands are.
fn ungroup(whole: &str) -> Option<String> {
    let separator = whole.chars().find(|c| !c.is_ascii_digit())?;
    if !",.' \u{a0}\u{2009}\u{202f}\u{2019}".contains(separator) {
        return None;
    }
    let groups: Vec<&str> = whole.split(separator).collect();
    let [first, middle @ .., last] = &groups[..] else { return None };
    let sized = |size: usize| first.len() <= size && middle.iter().all(|group| group.len() == size);
    let is_grouped = (sized(3) || (separator == ',' && sized(2))) && last.len() == 3;
    let digits = groups.concat();
    (is_grouped && !first.is_empty() && !first.starts_with('0') && all_digits(&digits))
        .then_some(digits)
}

/// The `count` digits times `10^exponent`, to at most `places` places.
fn round(
    mut digits: impl Iterator<Item = u8>,
    count: i64,
    exponent: i64,
    places: u32,
) -> Result<ParsedNumber, NumberFlaw> {
    let dropped = (-exponent - i64::from(places)).max(0);
    let mut units = 0u128;
    for digit in digits.by_ref().take((count - dropped).max(0) as usize) {
        if units >> 123 != 0 {
            return Err(NumberFlaw::TooLarge);
        }
        units = units * 10 + u128::from(digit);
    }
    // Half to even, by the first digit that is dropped and by whether any follows it.
    let next = if dropped > count { 0 } else { digits.next().unwrap_or(0) };
    let more = digits.any(|digit| digit != 0);
    units += u128::from(next > 5 || (next == 5 && (more || units % 2 == 1)));

    let mut places = (-exponent - dropped).max(0) as u32;
    while places > 0 && units.is_multiple_of(10) {
        (units, places) = (units / 10, places - 1);
    }
    if exponent > 0 && units > 0 {
        let scale = u32::try_from(exponent).ok().and_then(|power| 10u128.checked_pow(power));
        units = scale.and_then(|scale| units.checked_mul(scale)).ok_or(NumberFlaw::TooLarge)?;
    }
    let units = i128::try_from(units).map_err(|_| NumberFlaw::TooLarge)?;
    Ok(ParsedNumber { value: Decimal::new(units, places), was_rounded: next != 0 || more })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str, mark: DecimalMark) -> Result<String, NumberFlaw> {
        parse(text, mark, 6).map(|number| number.value.to_string())
    }

    #[test]
    fn everyday_spellings() {
        for (text, value) in [
            ("+12", "12"),
            ("\u{2212}0.50", "-0.5"),
            (".5", "0.5"),
            ("5.", "5"),
            ("1,234.5", "1234.5"),
            ("1'234'567", "1234567"),
            ("12,34,567", "1234567"),
            ("1.5E+3", "1500"),
            ("25e-3", "0.025"),
            ("0e99999999999", "0"),
            ("7e-99999999999", "0"),
            ("-9223372036854775808.000", "-9223372036854775808"),
        ] {
            assert_eq!(read(text, DecimalMark::Point).as_deref(), Ok(value), "{text}");
        }
        assert_eq!(read("10.493,75", DecimalMark::Comma).as_deref(), Ok("10493.75"));
        assert_eq!(read("1\u{a0}234,5", DecimalMark::Comma).as_deref(), Ok("1234.5"));
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn rounds_as_integer_division_does(bits: i64, shift in 0..64u32, written in 0..=18u32, places in 0..=18u32) {
            let units = bits >> shift;
            let text = Decimal::new(units, written).to_string();
            let wanted = Decimal::from_ratio(units.into(), 1, written, places).unwrap();
            assert_eq!(parse(&text, DecimalMark::Point, places).unwrap().value.to_string(), wanted.to_string());
        }
    }

    #[test]
    fn rounds_half_to_even() {
        for (text, value) in [
            ("0.0000005", "0"),
            ("0.0000015", "0.000002"),
            ("0.00000250001", "0.000003"),
            ("-0.9999995", "-1"),
            ("6e-7", "0.000001"),
            ("6e-8", "0"),
        ] {
            assert_eq!(read(text, DecimalMark::Point).as_deref(), Ok(value), "{text}");
            assert!(parse(text, DecimalMark::Point, 6).unwrap().was_rounded);
        }
        assert!(!parse("0.50000000", DecimalMark::Point, 6).unwrap().was_rounded);
    }

    #[test]
    fn refuses_what_is_not_exactly_a_number() {
        for text in "|.|-|1e|e1|1,23|0,123|1.2.3|1,234 567|--1|1-|0x10|inf".split('|') {
            assert_eq!(read(text, DecimalMark::Point), Err(NumberFlaw::NotANumber), "{text}");
        }
        for text in ["9223372036854775808", "1e19", "1e99999999999", &"9".repeat(99)] {
            assert_eq!(read(text, DecimalMark::Point), Err(NumberFlaw::TooLarge), "{text}");
        }
    }
}
