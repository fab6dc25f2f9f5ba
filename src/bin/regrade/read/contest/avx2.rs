//! The vector scan. One pass validates every byte and finds where tokens end; a second converts
//! four tokens at a time, reading backwards from their ends.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::scan::{LEAD, integer, is_space};

/// Bytes per round, so that text, ends and numbers all stay in the first-level cache.
const ROUND: usize = 4096;
/// Ends are written in groups, which may overshoot.
const MOST_ENDS: usize = ROUND / 2 + 64;

/// Exists only on a processor that has the instructions.
pub struct Kernel {
    /// Offsets within the round, each just past a token's last digit.
    ends: Box<[u16; MOST_ENDS]>,
    /// Whether the last round had tokens of eight digits or more.
    expect_long: bool,
}

/// What the masks of one 64-byte line pass to the next, each in its lowest bit.
struct Carry {
    digit: u64,
    sign: u64,
}

impl Kernel {
    pub fn detect() -> Option<Self> {
        let is_supported = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("popcnt");
        is_supported.then(|| Self { ends: Box::new([0; MOST_ENDS]), expect_long: false })
    }

    pub fn scan<'a>(&mut self, padded: &[u8], numbers: &'a mut Vec<i64>) -> Option<&'a [i64]> {
        // SAFETY: `detect` made `self` only after finding these features.
        let count = unsafe { self.scan_rounds(padded, numbers) }?;
        Some(&numbers[..count])
    }

    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn scan_rounds(&mut self, padded: &[u8], numbers: &mut Vec<i64>) -> Option<usize> {
        let (mut carry, mut total) = (Carry { digit: 0, sign: 0 }, 0);
        let mut last_round = [b' '; LEAD + ROUND];
        self.expect_long = false;
        // The last round is never full, so spaces always follow the last token.
        for start in (0..=padded.len() - LEAD).step_by(ROUND) {
            let rest = &padded[start..];
            let round: &[u8; LEAD + ROUND] = rest.first_chunk().unwrap_or_else(|| {
                last_round[..rest.len()].copy_from_slice(rest);
                &last_round
            });
            let lines = ((rest.len() - LEAD) / 64 + 1).min(ROUND / 64);
            let (count, has_signs) = self.find_ends(&round[LEAD..][..lines * 64], &mut carry)?;
            if numbers.len() < total + count + 4 {
                numbers.resize(total + MOST_ENDS, 0);
            }
            let signed = has_signs || round[..LEAD].contains(&b'-');
            if !self.convert(round, count, signed, &mut numbers[total..]) {
                for (number, &end) in numbers[total..].iter_mut().zip(&self.ends[..count]) {
                    let text = &padded[..start + LEAD + usize::from(end)];
                    *number = integer(text.rsplit(|&byte| is_space(byte)).next()?)?;
                }
            }
            total += count;
        }
        Some(total)
    }

    /// How many tokens end in `text` and whether it has signs. `None` if any byte is out of place.
    #[target_feature(enable = "avx2,bmi1,popcnt")]
    fn find_ends(&mut self, text: &[u8], carry: &mut Carry) -> Option<(usize, bool)> {
        // Each kind of whitespace sits at the index of its own low four bits.
        let spaces = _mm256_broadcastsi128_si256(_mm_setr_epi8(32, 0, 0, 0, 0, 0, 0, 0, 0, 9, 10, 11, 12, 13, 0, 0));
        let is_space = |bytes| _mm256_cmpeq_epi8(_mm256_shuffle_epi8(spaces, bytes), bytes);
        let is_digit = |bytes| _mm256_cmpgt_epi8(_mm256_add_epi8(bytes, splat(127 - b'9')), splat(117));
        let is_sign = |bytes| _mm256_or_si256(_mm256_cmpeq_epi8(bytes, splat(b'-')), _mm256_cmpeq_epi8(bytes, splat(b'+')));
        let mask = |[low, high]: [__m256i; 2]| {
            u64::from(_mm256_movemask_epi8(low) as u32) | u64::from(_mm256_movemask_epi8(high) as u32) << 32
        };

        let (mut count, mut has_signs) = (0, false);
        for (line, offset) in text.as_chunks::<64>().0.iter().zip((0u16..).step_by(64)) {
            // SAFETY: two vectors are 64 bytes, and any bytes are a valid vector.
            let [low, high]: [__m256i; 2] = unsafe { std::mem::transmute(*line) };
            let digits = mask([is_digit(low), is_digit(high)]);
            let after_digit = digits << 1 | carry.digit;
            let others = !(digits | mask([is_space(low), is_space(high)]));
            if others | carry.sign != 0 {
                // Each must be a sign, with no digit before it and one after it.
                let strays = others ^ mask([is_sign(low), is_sign(high)]);
                if strays | (others & after_digit) | ((others << 1 | carry.sign) & !digits) != 0 {
                    return None;
                }
                (has_signs, carry.sign) = (true, others >> 63);
            }
            carry.digit = digits >> 63;

            let mut ends = after_digit & !digits;
            let found = ends.count_ones() as usize;
            let slots = &mut self.ends[count..count + 33];
            let mut write = |slots: &mut [u16]| {
                for slot in slots {
                    *slot = offset + ends.trailing_zeros() as u16;
                    ends &= ends.wrapping_sub(1);
                }
            };
            // A loop of just the right length would mispredict on most lines.
            write(&mut slots[..7]);
            if found > 7 {
                write(&mut slots[7..11]);
                if found > 11 {
                    write(&mut slots[11..15]);
                    if found > 15 {
                        write(&mut slots[15..]);
                    }
                }
            }
            count += found;
        }
        // The last group of four is filled up with a token that is known to be sound.
        let first = self.ends[0];
        self.ends[count..count + 4].fill(first);
        Some((count, has_signs))
    }

    /// Fails if a token has sixteen digits or more.
    #[target_feature(enable = "avx2")]
    fn convert(&mut self, round: &[u8; LEAD + ROUND], count: usize, signed: bool, numbers: &mut [i64]) -> bool {
        let ends = &self.ends.as_chunks::<4>().0[..count.div_ceil(4)];
        let numbers = numbers.as_chunks_mut::<4>().0;
        self.expect_long = self.expect_long
            || !match signed {
                false => convert_all::<false, false>(round, ends, numbers),
                true => convert_all::<false, true>(round, ends, numbers),
            };
        !self.expect_long
            || match signed {
                false => convert_all::<true, false>(round, ends, numbers),
                true => convert_all::<true, true>(round, ends, numbers),
            }
    }
}

#[target_feature(enable = "avx2")]
fn splat(byte: u8) -> __m256i {
    _mm256_set1_epi8(byte as i8)
}

/// Converts tokens of up to 7 digits, or up to 15 if `LONG`. Fails if one is longer.
#[target_feature(enable = "avx2")]
fn convert_all<const LONG: bool, const SIGNED: bool>(
    round: &[u8; LEAD + ROUND],
    ends: &[[u16; 4]],
    numbers: &mut [[i64; 4]],
) -> bool {
    let zero = _mm256_setzero_si256();
    let reverse = _mm256_broadcastsi128_si256(_mm_setr_epi8(15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0));
    let load = |end: u16| -> __m128i {
        let bytes: [u8; 16] = round[usize::from(end) % ROUND..][..LEAD].try_into().unwrap_or_default();
        // SAFETY: the sizes match, and any bytes are a valid vector.
        unsafe { std::mem::transmute(bytes) }
    };
    // Reversed, so that byte k is worth 10^k and a borrow runs from the last digit to the first.
    let load_pair = |low, high| _mm256_shuffle_epi8(_mm256_set_m128i(load(high), load(low)), reverse);
    // Of the bytes that passed validation, only digits have this bit.
    let stops_in = |bytes| _mm256_andnot_si256(bytes, splat(0x10));
    // The value of each four digits that `token` covers.
    let quads = |bytes, token| {
        let digits = _mm256_and_si256(_mm256_subs_epu8(bytes, splat(b'0')), token);
        let pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(10 << 8 | 1));
        _mm256_madd_epi16(pairs, _mm256_set1_epi32(100 << 16 | 1))
    };
    let minus_in = |bytes, token| _mm256_and_si256(_mm256_cmpeq_epi8(bytes, splat(b'-')), token);

    let mut too_long = zero;
    for (&[a, b, c, d], four) in ends.iter().zip(numbers) {
        let (even, odd) = (load_pair(a, c), load_pair(b, d));
        let low = _mm256_unpacklo_epi64(even, odd);
        let low_stops = stops_in(low);
        // Subtracting 1 sets the low four bits of each byte up to the first stop, and of no other.
        let low_token = _mm256_add_epi64(low_stops, _mm256_set1_epi64x(-1));
        let mut runs_on = _mm256_cmpeq_epi64(low_stops, zero);
        let mut minus = minus_in(low, low_token);
        let mut high_quads = zero;
        if LONG {
            let high = _mm256_unpackhi_epi64(even, odd);
            let high_stops = stops_in(high);
            let high_token = _mm256_add_epi64(high_stops, runs_on);
            runs_on = _mm256_and_si256(runs_on, _mm256_cmpeq_epi64(high_stops, zero));
            minus = _mm256_or_si256(minus, minus_in(high, high_token));
            high_quads = quads(high, high_token);
        }
        too_long = _mm256_or_si256(too_long, runs_on);

        let packed = _mm256_packus_epi32(quads(low, low_token), high_quads);
        let octets = _mm256_madd_epi16(packed, _mm256_set1_epi32(10_000 << 16 | 1));
        let mut value = _mm256_unpacklo_epi32(octets, zero);
        if LONG {
            let high = _mm256_unpackhi_epi32(octets, zero);
            value = _mm256_add_epi64(value, _mm256_mul_epu32(high, _mm256_set1_epi64x(100_000_000)));
        }
        if SIGNED {
            let positive = _mm256_cmpeq_epi64(_mm256_and_si256(minus, splat(1)), zero);
            value = _mm256_sub_epi64(positive, _mm256_xor_si256(value, positive));
        }
        // SAFETY: the sizes match, and any bits are valid integers.
        *four = unsafe { std::mem::transmute::<__m256i, [i64; 4]>(value) };
    }
    _mm256_testz_si256(too_long, too_long) == 1
}
