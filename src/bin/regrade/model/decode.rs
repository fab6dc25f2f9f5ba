//! The one place where a file's bytes become text.

use std::borrow::Cow;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// Neither UTF-8 nor declared by a byte-order mark, so letters outside ASCII may be wrong.
    pub is_guessed: bool,
}

/// The encoding that a file's byte-order mark declares, or else the likeliest for its `start`.
pub fn encoding_of(start: &[u8], is_whole: bool) -> &'static Encoding {
    if let Some((declared, _)) = Encoding::for_bom(start) {
        return declared;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(start, is_whole);
    detector.guess(None, Utf8Detection::Allow)
}

/// Whether `encoding`, found for a file that begins with `start`, may be the wrong one.
pub fn is_guess(encoding: &'static Encoding, start: &[u8]) -> bool {
    encoding != UTF_8 && Encoding::for_bom(start).is_none()
}

pub fn decode(bytes: &[u8]) -> Decoded<'_> {
    let encoding = encoding_of(bytes, true);
    Decoded { text: encoding.decode(bytes).0, is_guessed: is_guess(encoding, bytes) }
}

/// `bytes` as UTF-8, for input that is too large to hold.
pub fn decode_stream(bytes: impl Read, encoding: &'static Encoding) -> impl Read {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).build(bytes)
}
