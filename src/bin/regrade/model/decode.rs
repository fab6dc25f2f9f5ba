//! The one place where a file's bytes become text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Neither UTF-8 nor declared by a byte-order mark, so letters outside ASCII may be wrong.
    pub is_guessed: bool,
}

/// The likeliest encoding of a file that begins with `start`. A byte-order mark outranks it.
pub fn encoding_of(start: &[u8], is_whole: bool) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let (text, used, _) = encoding_of(bytes, true).decode(bytes);
    Decoded { text, is_guessed: used != UTF_8 && Encoding::for_bom(bytes).is_none() }
}
