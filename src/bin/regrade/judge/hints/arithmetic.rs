//! A wrong number that is the right one, badly held.

use crate::judge::engine::Engine;
use crate::judge::test::Outcome;
use crate::run::program::RuntimeSpeed;

/// From the first pair of tokens that differ.
pub fn hint(engine: &Engine<'_>, outcome: &Outcome) -> Option<String> {
    let matcher = engine.matcher(&outcome.test);
    let difference = matcher.difference(outcome.expected.as_ref()?, &outcome.run.stdout)?;
    of_integer(&difference.expected?, &difference.got?)
}

/// An overflow on the way to an answer leaves no trace, but it takes large values.
pub fn in_reference(engine: &Engine<'_>, least: &Outcome) -> Option<String> {
    let reference = engine.oracle.reference_for(&least.test)?;
    let is_suspect =
        least.test.size.digits >= 4 && reference.solution.speed != RuntimeSpeed::Interpreter;
    is_suspect.then(|| {
        "It takes large values to fail, so check that neither the solution nor the reference overflows on them.".into()
    })
}

/// Coincidences that are too unlikely to need more runs.
fn of_integer(expected: &str, text: &str) -> Option<String> {
    let expected: i128 = expected.parse().ok()?;
    let Ok(got) = text.parse::<i128>() else {
        let error = (text.parse::<f64>().ok()? - expected as f64).abs();
        return (error <= 1e-5 * expected.unsigned_abs() as f64).then(|| {
            "That is the right answer as a floating-point number. Keep it an integer.".into()
        });
    };
    let is_off_by = |modulus: i128| got != expected && got.wrapping_sub(expected) % modulus == 0;
    let hint = match () {
        () if got == expected => "The value is right, but it must be plain digits.",
        () if got == i128::from(expected as i32) || got == i128::from(expected as u32) => {
            "Your answer equals the right one wrapped to 32 bits."
        }
        () if is_off_by(1 << 64) => {
            "Your answer is off by a multiple of 2^64, so a value wrapped, perhaps an unsigned one."
        }
        () if is_off_by(1 << 32) => {
            "Your answer is off by a multiple of 2^32, so a 32-bit value on the way overflowed."
        }
        () if got == i128::from(expected as i16) || got == i128::from(expected as u16) => {
            "Your answer equals the right one wrapped to 16 bits."
        }
        () if got == expected % 1_000_000_007 => {
            "Your answer equals the right one modulo 10^9 + 7, but the expected one is not reduced."
        }
        () if expected.unsigned_abs() >> 48 >= got.abs_diff(expected) => {
            "Only the last digits differ. Floating point, such as a JavaScript number, holds integers only up to 2^53."
        }
        () => return None,
    };
    Some(hint.into())
}

#[cfg(test)]
mod tests {
    use super::of_integer as hint;

    #[test]
    fn each_way_of_holding_a_number_is_told_apart() {
        for (expected, got, words) in [
            ("4000000000", "-294967296", "wrapped to 32 bits"),
            ("9000000000", "4705032704", "multiple of 2^32"),
            ("-1", "18446744073709551615", "2^64"),
            ("70000", "4464", "16 bits"),
            ("1000000008", "1", "modulo"),
            ("12345678", "1.23457e+07", "floating-point"),
            ("9007199254740993", "9007199254740992", "2^53"),
            ("7", "+7", "plain digits"),
        ] {
            assert!(
                hint(expected, got).is_some_and(|hint| hint.contains(words)),
                "{expected} {got}"
            );
        }
        assert_eq!([hint("7", "8"), hint("7", "7.5"), hint("YES", "NO")], [None, None, None]);
    }
}
