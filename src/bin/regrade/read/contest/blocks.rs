//! Cuts text into cache-sized blocks of whole tokens.

use std::io::{self, Read};

use super::token::{LEAD, is_space};

pub const BLOCK: usize = 1 << 16;

pub struct TextBlocks {
    buffer: Vec<u8>,
    /// The start of a token that the last block did not finish.
    unfinished: std::ops::Range<usize>,
}

pub struct TextBlock<'a> {
    /// [`LEAD`] spaces, then the text.
    pub padded: &'a [u8],
    /// Whether it ends in a token too long for any block.
    pub is_cut: bool,
}

impl TextBlocks {
    pub fn new() -> Self {
        let mut buffer = vec![0; LEAD + BLOCK];
        buffer[..LEAD].fill(b' ');
        Self { buffer, unfinished: 0..0 }
    }

    /// Blocks are filled whole, so a pipe is cut in the same places as a file.
    pub fn next(&mut self, reader: &mut impl Read) -> io::Result<Option<TextBlock<'_>>> {
        self.buffer.copy_within(self.unfinished.clone(), LEAD);
        let mut filled = LEAD + self.unfinished.len();
        while filled < self.buffer.len() {
            match reader.read(&mut self.buffer[filled..]) {
                Ok(0) => break,
                Ok(count) => filled += count,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
        // A non-breaking space ends in 0xa0.
        let last_gap =
            || self.buffer[LEAD..].iter().rposition(|&byte| is_space(byte) || byte == 0xa0);
        let end = if filled < self.buffer.len() {
            Some(filled)
        } else {
            last_gap().map(|at| LEAD + at + 1)
        };
        self.unfinished = end.unwrap_or(filled)..filled;
        let block =
            TextBlock { padded: &self.buffer[..self.unfinished.start], is_cut: end.is_none() };
        Ok((filled > LEAD).then_some(block))
    }
}
