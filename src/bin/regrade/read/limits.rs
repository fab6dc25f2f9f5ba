//! How much a list, JSON or a table may hold. A plain file is measured before any of it is kept,
//! and a stream as it arrives.

use std::io::Read;

use super::disk::FileSlice;
use super::stream::{TextStream, unreadable};
use crate::model::failure::{Failure, Result};

pub const MOST_VALUES: usize = 20_000_000;
pub const MOST_LINES: u64 = 20_000_000;
const MOST_TEXT: u64 = 512 << 20;
const CHUNK: usize = 1 << 16;
const HELP: &str = "use contest text, which has no limit";

pub fn too_many_values() -> Failure {
    Failure::new("a list or table may hold at most 20 million values", HELP)
}

pub fn too_many_lines() -> Failure {
    Failure::new("a table may have at most 20 million lines", HELP)
}

fn too_much_text() -> Failure {
    Failure::new("the input is too large: a list or JSON may be at most 512 MiB", HELP)
}

pub fn check_lines(source: &TextStream) -> Result<()> {
    let mut ends = [(b'\n', 0), (b'\r', 0)];
    look_through(source, MOST_LINES, |chunk| {
        ends.iter_mut().try_for_each(|(end, count)| {
            *count += memchr::memchr_iter(*end, chunk).count() as u64;
            if *count > MOST_LINES { Err(too_many_lines()) } else { Ok(()) }
        })
    })
}

/// The whole text, for the readers that cannot stream. In a flat list every number is a value.
pub fn whole_text(source: TextStream, is_flat_list: bool) -> Result<String> {
    let size = source.on_disk.as_ref().map(|(_, span)| span.end.saturating_sub(span.start));
    if size > Some(MOST_TEXT) {
        return Err(too_much_text());
    }
    if is_flat_list {
        let mut tally = NumberCounter::default();
        look_through(&source, 2 * MOST_VALUES as u64, |chunk| tally.add(chunk))?;
    }
    let mut tally = (is_flat_list && size.is_none()).then(NumberCounter::default);
    let mut bytes = Vec::with_capacity(size.unwrap_or(0) as usize);
    let (mut reader, mut chunk) = (source.into_reader(), Vec::new());
    while next_chunk(&mut reader, &mut chunk).map_err(unreadable)? {
        tally.iter_mut().try_for_each(|tally| tally.add(&chunk))?;
        if (bytes.len() + chunk.len()) as u64 > MOST_TEXT {
            return Err(too_much_text());
        }
        if bytes.capacity() - bytes.len() < chunk.len() {
            // Doubling could ask for twice the limit.
            bytes.reserve_exact(chunk.len() + bytes.len() / 8);
        }
        bytes.extend_from_slice(&chunk);
    }
    Ok(String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// Shows `check` all of a plain file that is larger than `harmless` bytes.
fn look_through(
    source: &TextStream,
    harmless: u64,
    mut check: impl FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let large = source.on_disk.as_ref().filter(|(_, span)| span.end > span.start + harmless);
    let Some((file, span)) = large else { return Ok(()) };
    let (mut reader, mut chunk) = (FileSlice { file, span: span.clone() }, Vec::new());
    // A fault in reading is left for the real reading to report.
    while next_chunk(&mut reader, &mut chunk).unwrap_or(false) {
        check(&chunk)?;
    }
    Ok(())
}

fn next_chunk(reader: &mut impl Read, chunk: &mut Vec<u8>) -> std::io::Result<bool> {
    chunk.clear();
    Ok(reader.take(CHUNK as u64).read_to_end(chunk)? > 0)
}

/// Counts the numbers in a list by their first characters.
#[derive(Default)]
struct NumberCounter {
    count: usize,
    last: u8,
}

impl NumberCounter {
    fn add(&mut self, chunk: &[u8]) -> Result<()> {
        let starts = |(&before, &byte): (&u8, &u8)| {
            let is_gap = (before <= b' ') | (before == b',') | (before == b'[') | (before == b'{');
            u32::from(is_gap & (byte.is_ascii_digit() | (byte == b'-')))
        };
        let within: u32 = chunk.iter().zip(&chunk[1..]).map(starts).sum();
        self.count += (starts((&self.last, &chunk[0])) + within) as usize;
        self.last = chunk[chunk.len() - 1];
        if self.count > MOST_VALUES { Err(too_many_values()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_number_counts_once_wherever_the_text_is_cut() {
        let text = b"h2 = [10,-2.5, 3e-1\r\n44 ,5]";
        for size in 1..=text.len() {
            let mut tally = NumberCounter::default();
            text.chunks(size).for_each(|chunk| tally.add(chunk).unwrap());
            assert_eq!(tally.count, 5);
        }
    }
}
