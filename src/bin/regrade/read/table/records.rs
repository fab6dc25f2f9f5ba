//! Splits a table's lines into cells.
//!
//! The `csv` crate cannot do this job: it takes a quote after a space as plain text, which shifts
//! the columns of hand-written files, and it has no runs of spaces and hides blank lines.

use std::ops::{Range, RangeInclusive};

use crate::model::failure::{Excerpt, Failure};
use crate::read::number;
use crate::read::options::Delimiter;
use crate::read::span::span_of;

impl Delimiter {
    /// The bytes that end a cell. UTF-8 never has 0xff.
    fn bytes(self) -> [u8; 2] {
        match self {
            Self::Comma => [b','; 2],
            Self::Semicolon => [b';'; 2],
            Self::Tab => [b'\t'; 2],
            Self::Space => [b' ', b'\t'],
            Self::None => [0xff; 2],
        }
    }
}

/// One row of the table. Quoted cells may carry it over several lines.
#[derive(Clone, Debug, Default)]
pub struct Record {
    pub line: u64,
    pub text: String,
    /// A line is short enough for 32 bits, and may have millions of cells.
    cells: Vec<Range<u32>>,
    pub is_multiline: bool,
}

impl Record {
    /// A line on its own, whatever quotes it leaves open.
    pub fn of_line(line: u64, text: &str, delimiter: Delimiter) -> Self {
        let mut record = Self { line, text: text.into(), ..Self::default() };
        record.split(delimiter);
        record
    }

    /// Becomes a row of cells that are already apart, as in JSON.
    pub fn fill<'a>(&mut self, line: u64, cells: impl Iterator<Item = &'a str>) {
        self.line = line;
        self.text.clear();
        self.cells.clear();
        for cell in cells {
            self.text += if self.cells.is_empty() { "" } else { "," };
            let start = self.text.len() as u32;
            self.text += cell;
            self.cells.push(start..self.text.len() as u32);
        }
    }

    /// The lines of the file that it takes up.
    pub fn lines(&self) -> RangeInclusive<u64> {
        let breaks = if self.is_multiline { self.text.matches('\n').count() } else { 0 };
        self.line..=self.line + breaks as u64
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Without quotes or spaces around it. Empty past the end of the record.
    pub fn cell(&self, index: usize) -> &str {
        &self.text[self.span(index)]
    }

    pub fn cells(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator + Clone {
        self.cells.iter().map(|span| &self.text[widened(span)])
    }

    /// The first cell that is not empty.
    pub fn first_filled(&self) -> &str {
        self.cells().find(|cell| !cell.is_empty()).unwrap_or_default()
    }

    pub fn excerpt(&self, index: usize) -> Excerpt {
        Excerpt::within(&self.text, self.line, self.span(index))
    }

    pub fn is_blank(&self) -> bool {
        // A lone `""` is how a single column writes a missing value.
        self.cells().all(str::is_empty) && self.text.trim() != "\"\""
    }

    /// A header such as `#,Height`, a label such as `#A1`, an error such as `#N/A` and a row such
    /// as `# 3,7.5` are not sure to be comments. A code fence counts as one.
    pub fn is_comment(&self) -> bool {
        let Some(rest) = self.text.strip_prefix('#') else {
            return self.text.starts_with("//") || self.text.starts_with("```");
        };
        let is_number = |cell: &str| number::is_number(cell.trim_start_matches(['#', ' ']));
        let is_row = is_number(self.cell(0)) && self.cells().skip(1).any(is_number);
        let first = rest.split([',', ';', '\t']).next().unwrap_or_default();
        !is_row && (rest.trim().is_empty() || first.contains([' ', ':', '=']))
    }

    /// Where a cell lies in the text.
    pub fn span(&self, index: usize) -> Range<usize> {
        self.cells.get(index).map_or(self.text.len()..self.text.len(), widened)
    }

    /// Finds the cells. `false` if the text ends inside quotes.
    pub fn split(&mut self, delimiter: Delimiter) -> bool {
        let (text, bytes) = (&self.text, self.text.as_bytes());
        let [one, other] = delimiter.bytes();
        let is_padding = |byte: u8| {
            matches!(byte, b' ' | b'\t') && (delimiter == Delimiter::Space || byte != one)
        };
        self.cells.clear();
        let trimmed = |cell: Range<usize>| {
            let cell = match bytes[cell.clone()] {
                [] | [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => cell,
                _ => span_of(text[cell].trim(), text),
            };
            cell.start as u32..cell.end as u32
        };
        let mut start = 0;
        if delimiter != Delimiter::Space && memchr::memchr(b'"', bytes).is_none() {
            for end in memchr::memchr_iter(one, bytes).chain([bytes.len()]) {
                self.cells.push(trimmed(start..end));
                start = end + 1;
            }
        }
        while start <= bytes.len() {
            start += bytes[start..].iter().take_while(|&&byte| is_padding(byte)).count();
            if start == bytes.len() && delimiter == Delimiter::Space {
                break;
            }
            let mut quoted = None;
            if bytes.get(start) == Some(&b'"') {
                let Some(close) = closing_quote(bytes, start + 1) else { return false };
                quoted = Some(start + 1..close);
            }
            // The space in `# 3` parts no cells.
            let mark = if start == 0 && text.starts_with("# ") { 2 } else { 0 };
            let after = quoted.as_ref().map_or(start + mark, |inside| inside.end + 1);
            let end = after
                + bytes[after..].iter().take_while(|&&byte| byte != one && byte != other).count();
            let cell = quoted.filter(|_| text[after..end].trim().is_empty()).unwrap_or(start..end);
            self.cells.push(trimmed(cell));
            start = end + 1;
        }
        true
    }

    /// Whether each of its lines is a whole row by itself, so that a stray quote has joined them.
    pub fn hides_rows(&self, delimiter: Delimiter, width: usize) -> bool {
        let is_row = |line: &str| {
            let mut cells = line.as_bytes().split(|byte| delimiter.bytes().contains(byte));
            cells.clone().count() >= width
                && cells.any(|cell| cell.trim_ascii().last().is_some_and(u8::is_ascii_digit))
        };
        self.is_multiline && self.text.lines().all(is_row)
    }

    pub fn stray_quote(&self) -> Failure {
        let at = self.text.lines().next().and_then(|line| line.rfind('"')).unwrap_or(0);
        Failure::new(
            "this quote is not closed on its line, and swallows the rows below",
            "close it or remove it",
        )
        .at(Excerpt::within(&self.text, self.line, at..at + 1))
    }
}

fn widened(span: &Range<u32>) -> Range<usize> {
    span.start as usize..span.end as usize
}

fn closing_quote(bytes: &[u8], mut from: usize) -> Option<usize> {
    loop {
        let at = from + memchr::memchr(b'"', &bytes[from..])?;
        if bytes.get(at + 1) != Some(&b'"') {
            return Some(at);
        }
        from = at + 2;
    }
}
