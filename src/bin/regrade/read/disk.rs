//! Reading a file at any offset. Where that is not offered, the sequential readers do without.

use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;

/// Part of a file, read without moving the file's own position.
pub struct FileSlice<'a> {
    pub file: &'a File,
    pub span: Range<u64>,
}

impl Read for FileSlice<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let wanted = (self.span.end - self.span.start).min(buffer.len() as u64) as usize;
        if wanted == 0 {
            return Ok(0);
        }
        let count = read_at(self.file, &mut buffer[..wanted], self.span.start)?;
        self.span.start += count as u64;
        if count == 0 { Err(io::ErrorKind::UnexpectedEof.into()) } else { Ok(count) }
    }
}

#[cfg(unix)]
pub fn stdin_file() -> Option<File> {
    std::os::fd::AsFd::as_fd(&io::stdin()).try_clone_to_owned().ok().map(File::from)
}

#[cfg(unix)]
pub fn read_at(file: &File, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
    std::os::unix::fs::FileExt::read_at(file, buffer, offset)
}

#[cfg(not(unix))]
pub fn stdin_file() -> Option<File> {
    None
}

#[cfg(not(unix))]
pub fn read_at(_: &File, _: &mut [u8], _: u64) -> io::Result<usize> {
    Err(io::ErrorKind::Unsupported.into())
}
