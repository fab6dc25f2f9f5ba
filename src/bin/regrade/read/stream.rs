//! Opens a file or pipe, and unpacks and decodes it so that the readers see UTF-8.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::ops::Range;
use std::path::Path;

use encoding_rs::UTF_8;
use flate2::read::MultiGzDecoder;

use super::disk;
use crate::model::decode;
use crate::model::failure::{Failure, Result};

/// How much is looked at to tell what the input is.
const HEAD: usize = 1 << 16;
const MOST_DECOMPRESSED: u64 = 1 << 30;
const BOM: &[u8] = b"\xef\xbb\xbf";

pub struct TextStream {
    /// The first bytes of the text.
    pub head: Vec<u8>,
    rest: Box<dyn Read>,
    /// Where the text lies, if that is in a plain file that threads can share.
    pub on_disk: Option<(File, Range<u64>)>,
    /// Whether its encoding was guessed, so that anything outside ASCII may be wrong.
    pub is_guessed: bool,
}

impl TextStream {
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let file = match path {
            Some(path) if path.is_dir() => {
                return Err(Failure::new("this is a folder, not a file", "name a file inside it"));
            }
            Some(path) => Some(File::open(path).map_err(|error| {
                let cause = format!("cannot open the file: {error}");
                Failure::new(cause, "check the path, or pass heights inline with --heights")
            })?),
            None => disk::stdin_file(),
        };
        let Some(mut file) = file else { return Self::new(Box::new(io::stdin()))?.decoded() };
        let size = file.metadata().ok().filter(|about| about.is_file()).map(|about| about.len());
        let span = file.stream_position().ok().zip(size).map(|(start, end)| start..end);
        let on_disk = file.try_clone().ok().zip(span);
        Self { on_disk, ..Self::new(Box::new(file))? }.decoded()
    }

    pub fn of_text(text: &str) -> Result<Self> {
        Self::new(Box::new(Cursor::new(text.to_owned())))?.decoded()
    }

    fn new(mut reader: Box<dyn Read>) -> Result<Self> {
        let mut head = Vec::with_capacity(HEAD);
        reader.by_ref().take(HEAD as u64).read_to_end(&mut head).map_err(unreadable)?;
        // Asking a terminal again would wait for a second Ctrl-D.
        let rest = if head.len() < HEAD { Box::new(io::empty()) } else { reader };
        Ok(Self { head, rest, on_disk: None, is_guessed: false })
    }

    fn decoded(mut self) -> Result<Self> {
        if self.head.starts_with(b"\x1f\x8b") {
            let unpacked = MultiGzDecoder::new(self.into_reader());
            self = Self::new(Box::new(Capped { reader: unpacked, left: MOST_DECOMPRESSED }))?;
        }
        if self.head.starts_with(b"PK\x03\x04") || self.head.starts_with(b"\xd0\xcf\x11\xe0") {
            let cause = "this is a spreadsheet workbook or an archive, not text";
            return Err(Failure::new(cause, "open it and save the sheet as CSV"));
        }
        let encoding = decode::encoding_of(&self.head, self.head.len() < HEAD);
        if encoding != UTF_8 {
            let is_guessed = decode::is_guess(encoding, &self.head);
            let text = decode::decode_stream(self.into_reader(), encoding);
            self = Self { is_guessed, ..Self::new(Box::new(text))? };
        }
        if self.head.starts_with(BOM) {
            self.head.drain(..BOM.len());
            self.on_disk.iter_mut().for_each(|(_, span)| span.start += BOM.len() as u64);
        }
        check_is_text(&self.head)?;
        Ok(self)
    }

    pub fn into_reader(self) -> impl Read {
        Cursor::new(self.head).chain(self.rest)
    }
}

pub fn unreadable(error: io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::FileTooLarge => Failure::new(
            "the input is too large",
            "it decompresses to more than 1 GiB; unpack it first, or pipe it from zcat",
        ),
        _ => {
            Failure::new(format!("cannot read the input: {error}"), "check that the file is whole")
        }
    }
}

fn check_is_text(head: &[u8]) -> Result<()> {
    // A stray control character is left for a reader to point at.
    let start = &head[..head.len().min(1024)];
    let controls = start.iter().filter(|byte| matches!(byte, 0..=8 | 14..=26 | 28..=31)).count();
    if controls * 20 > start.len() && (controls > 1 || start[0] < 9) {
        return Err(Failure::new(
            "this is binary data, not text",
            "give contest text, a list or a CSV table, plain or gzipped; if it is one, save it as UTF-8",
        ));
    }
    Ok(())
}

/// Fails past a size, where `Read::take` would pretend that the input ended.
struct Capped<R> {
    reader: R,
    left: u64,
}

impl<R: Read> Read for Capped<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(buffer)?;
        self.left = self.left.checked_sub(count as u64).ok_or(io::ErrorKind::FileTooLarge)?;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_is_an_error_and_not_an_end() {
        let read = |left| Capped { reader: &b"1 2 3"[..], left }.read_to_end(&mut Vec::new());
        assert_eq!(read(5).unwrap(), 5);
        assert_eq!(read(4).unwrap_err().kind(), io::ErrorKind::FileTooLarge);
    }
}
