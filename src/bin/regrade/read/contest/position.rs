//! Keeps the line and column of streamed text, for messages.

use std::ops::Range;

use crate::model::failure::Excerpt;

#[derive(Clone, Copy, Default)]
pub struct TextPosition {
    lines: u64,
    columns: u64,
    after_cr: bool,
}

impl TextPosition {
    /// Moves past ASCII text.
    pub fn pass_ascii(&mut self, text: &[u8]) {
        let line_start = self.pass_lines(text);
        self.columns += (text.len() - line_start) as u64;
    }

    pub fn pass(&mut self, text: &str) {
        let line_start = self.pass_lines(text.as_bytes());
        self.columns += text[line_start..].chars().count() as u64;
    }

    /// Moves to the start of the last line of `text`, and returns that offset.
    fn pass_lines(&mut self, text: &[u8]) -> usize {
        let after_cr = std::mem::replace(&mut self.after_cr, text.last() == Some(&b'\r'));
        let Some(last) = memchr::memrchr2(b'\n', b'\r', text) else { return 0 };
        let mut breaks = memchr::memchr_iter(b'\n', text).count();
        if memchr::memchr(b'\r', text).is_some() {
            let is_lone_cr =
                |(&this, &next): (&u8, &u8)| u32::from((this == b'\r') & (next != b'\n'));
            breaks += text.iter().zip(&text[1..]).map(is_lone_cr).sum::<u32>() as usize;
            breaks += usize::from(self.after_cr);
        }
        self.lines += (breaks - usize::from(after_cr && text[0] == b'\n')) as u64;
        self.columns = 0;
        last + 1
    }

    /// The bytes `span` of `text`, which starts here.
    pub fn excerpt(mut self, text: &str, span: Range<usize>) -> Excerpt {
        let (before, after) = (&text[..span.start], &text[span.end..]);
        self.pass(before);
        Excerpt::new(self.lines + 1, self.columns + 1, before, &text[span], after)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_line_end_counts_once_wherever_it_is_cut() {
        let text = b"1\r\n2\r3\n\r\r\n\n45 6";
        for first in 1..text.len() {
            for second in first + 1..text.len() {
                let mut place = TextPosition::default();
                for part in [&text[..first], &text[first..second], &text[second..]] {
                    place.pass_ascii(part);
                }
                assert_eq!((place.lines, place.columns), (6, 4));
            }
        }
    }
}
