//! Whether two outputs say the same, token by token.

use crate::problem::ProblemFile;
use crate::run::verdict::tokens;

#[derive(Clone, Copy, Default)]
pub struct Matcher {
    /// A number passes if it is within either of these.
    pub absolute_error: Option<f64>,
    pub relative_error: Option<f64>,
    pub ignores_case: bool,
    /// One side is a function's result and the other was printed, perhaps as `[1, 2]` or `True`.
    pub is_across_forms: bool,
}

/// Where two outputs part. `None` is the end of one.
#[derive(Debug, PartialEq, Eq)]
pub struct Difference<'a> {
    pub index: usize,
    pub expected: Option<&'a [u8]>,
    pub got: Option<&'a [u8]>,
}

impl Matcher {
    pub fn of(file: &ProblemFile) -> Self {
        Self {
            absolute_error: file.absolute_tolerance.or(file.tolerance),
            relative_error: file.relative_tolerance.or(file.tolerance),
            ignores_case: file.ignore_case,
            is_across_forms: false,
        }
    }

    pub fn has_tolerance(self) -> bool {
        self.absolute_error.or(self.relative_error).is_some()
    }

    pub fn difference<'a>(self, expected: &'a [u8], got: &'a [u8]) -> Option<Difference<'a>> {
        let plain = self.first(tokens(expected), tokens(got))?;
        let bare = |output| {
            let pieces =
                tokens(output).flat_map(|token| token.split(|byte| b"[](),'\"".contains(byte)));
            pieces.filter(|piece| !piece.is_empty())
        };
        // Brackets may be the answer itself, so only a whole printed list loses them.
        let is_list = |output: &[u8]| {
            let text = output.trim_ascii();
            text == b"[]"
                || (matches!(text, [b'[', .., b']'] | [b'(', .., b')'])
                    && text.iter().any(u8::is_ascii_alphanumeric))
        };
        let is_same_list = self.is_across_forms
            && is_list(expected) != is_list(got)
            && self.first(bare(expected), bare(got)).is_none();
        (!is_same_list).then_some(plain)
    }

    fn first<'a>(
        self,
        mut expected: impl Iterator<Item = &'a [u8]>,
        mut got: impl Iterator<Item = &'a [u8]>,
    ) -> Option<Difference<'a>> {
        let mut index = 0;
        loop {
            match (expected.next(), got.next()) {
                (None, None) => return None,
                (Some(ours), Some(theirs)) if self.is_same(ours, theirs) => index += 1,
                (expected, got) => return Some(Difference { index, expected, got }),
            }
        }
    }

    fn is_same(self, expected: &[u8], got: &[u8]) -> bool {
        let is_truth =
            || [&b"true"[..], b"false"].iter().any(|word| got.eq_ignore_ascii_case(word));
        expected == got
            || (expected.eq_ignore_ascii_case(got)
                && (self.ignores_case || (self.is_across_forms && is_truth())))
            || (self.has_tolerance() && self.is_near(expected, got) == Some(true))
    }

    /// `None` unless both are numbers.
    fn is_near(self, expected: &[u8], got: &[u8]) -> Option<bool> {
        let size = number(expected)?;
        // Past 2^53, integers that differ can round to the same real number.
        let error = match integer(expected).zip(integer(got)) {
            Some((expected, got)) => expected.abs_diff(got) as f64,
            None => (size - number(got)?).abs(),
        };
        let relative = self.relative_error.unwrap_or(0.0) * size.abs();
        // The slack keeps an error of exactly the tolerance from being lost to rounding.
        Some(error <= relative.max(self.absolute_error.unwrap_or(0.0)) * (1.0 + 1e-9))
    }
}

pub fn number(token: &[u8]) -> Option<f64> {
    str::from_utf8(token).ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn integer(token: &[u8]) -> Option<i128> {
    str::from_utf8(token).ok()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_setting_forgives_only_its_own_kind_of_difference() {
        let plain = Matcher::default();
        let near = Matcher { absolute_error: Some(1e-6), relative_error: Some(1e-6), ..plain };
        let caseless = Matcher { ignores_case: true, ..plain };
        let across = Matcher { is_across_forms: true, ..plain };
        for (expected, got, forgiven) in [
            ("1 2\n", " 1\r\n2", [true; 4]),
            ("1 2", "1 2 3", [false; 4]),
            ("0.5", "0.500001", [false, true, false, false]),
            ("0.5", "0.500002", [false; 4]),
            ("1000000000", "1.0000005e9", [false, true, false, false]),
            ("1", "nan", [false; 4]),
            ("YES", "yes", [false, false, true, false]),
            ("true", "True", [false, false, true, true]),
            ("[0, 1]", "0 1", [false, false, false, true]),
            ("[]", "", [false, false, false, true]),
            ("(())", "", [false; 4]),
            ("(a)b(c)", "(a(b)c)", [false; 4]),
        ] {
            let found = [plain, near, caseless, across]
                .map(|way| way.difference(expected.as_bytes(), got.as_bytes()).is_none());
            assert_eq!(found, forgiven, "{expected} and {got}");
        }
    }

    #[test]
    fn absolute_and_relative_errors_are_separate() {
        let absolute = Matcher { absolute_error: Some(0.01), ..Matcher::default() };
        let relative = Matcher { relative_error: Some(0.01), ..Matcher::default() };
        for (expected, got, forgiven) in [
            ("1000000", "1009999", [false, true]),
            ("0.001", "0.009", [true, false]),
            ("0", "-0.01", [true, false]),
            ("-100", "-101.1", [false, false]),
            ("1000000000000000000", "1000000000000000001", [false, true]),
        ] {
            let passes =
                |one: Matcher| one.difference(expected.as_bytes(), got.as_bytes()).is_none();
            assert_eq!([absolute, relative].map(passes), forgiven, "{expected} and {got}");
        }
    }
}
