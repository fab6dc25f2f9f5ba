//! Reads a table's lines, and lets the first ones be looked at ahead of their turn.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use super::cells::is_quantity;
use super::records::Record;
use crate::model::failure::{Failure, Result};
use crate::read::limits::{self, MOST_LINES};
use crate::read::line_ranges::{END, LineRanges};
use crate::read::options::Delimiter;
use crate::read::stream::unreadable;

/// The most lines that are looked at to judge a layout.
pub const FULL_SAMPLE: usize = 1000;
const MOST_LINE_BYTES: usize = 32 << 20;
/// A quote that is still open after this many lines was never meant as one.
const MOST_LINES_IN_A_CELL: u64 = 200;

/// Lines with any line ends.
pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    ahead: VecDeque<String>,
    /// How many of those are sampled.
    reach: usize,
    /// The lines above `range` that could be its header, with their numbers.
    above: VecDeque<(u64, String)>,
    range: LineRanges,
    /// The number of the next line to be handed out.
    number: u64,
    after_cr: bool,
    bytes: Vec<u8>,
}

impl Lines {
    pub fn new(reader: impl Read + 'static) -> Self {
        Self {
            reader: BufReader::with_capacity(1 << 16, Box::new(reader)),
            ahead: VecDeque::new(),
            reach: 0,
            above: VecDeque::new(),
            range: LineRanges(vec![1..=END]),
            number: 1,
            after_cr: false,
            bytes: Vec::new(),
        }
    }

    /// Hands out only the lines in `range`. `header` is the line of their header, if that is known.
    pub fn narrow(&mut self, range: &LineRanges, header: Option<u64>) -> Result<()> {
        self.range = range.clone();
        let mut text = String::new();
        while self.number < range.first() && self.read(&mut text)? {
            if header == Some(self.number)
                || (header <= Some(self.number) && !has_number_cell(&text))
            {
                if self.above.len() == FULL_SAMPLE {
                    self.above.pop_front();
                }
                self.above.push_back((self.number, std::mem::take(&mut text)));
            }
            text.clear();
            self.number += 1;
        }
        Ok(())
    }

    /// What could be the header of the lines that were asked for.
    pub fn above(&self, delimiter: Delimiter) -> Vec<Record> {
        self.above.iter().map(|(line, text)| Record::of_line(*line, text, delimiter)).collect()
    }

    /// Reads ahead, so that a sample has up to `reach` lines.
    pub fn look_ahead(&mut self, reach: usize) -> Result<()> {
        self.reach = reach;
        let (mut line, mut size) = (String::new(), 0);
        while self.ahead.len() < reach
            && (size < 1 << 20 || self.ahead.len() < 4)
            && self.read(&mut line)?
        {
            size += line.len();
            self.ahead.push_back(std::mem::take(&mut line));
        }
        Ok(())
    }

    /// The lines read ahead, split at `delimiter`, up to any quote that is left open.
    pub fn sample(&self, delimiter: Delimiter) -> Vec<Record> {
        let ahead = self.ahead.iter().take(self.reach).cloned().collect();
        let range = LineRanges(vec![self.range.first()..=END]);
        let mut copy = Self { ahead, range, number: self.number, ..Self::new(io::empty()) };
        let mut record = Record::default();
        std::iter::from_fn(|| {
            copy.next(delimiter, &mut record).ok()?.then(|| std::mem::take(&mut record))
        })
        .collect()
    }

    /// Puts back a record, and blank lines for any between it and the next to be handed out.
    pub fn unread(&mut self, record: &Record) {
        (record.lines().end() + 1..self.number).for_each(|_| self.ahead.push_front(String::new()));
        record.text.rsplit('\n').for_each(|line| self.ahead.push_front(line.to_owned()));
        self.number = record.line;
    }

    /// `false` at the end of the input.
    pub fn next(&mut self, delimiter: Delimiter, record: &mut Record) -> Result<bool> {
        record.line = self.number;
        record.text.clear();
        record.is_multiline = false;
        if !self.append(&mut record.text)? {
            return Ok(false);
        }
        while !record.split(delimiter) && !record.is_comment() {
            record.text.push('\n');
            record.is_multiline = true;
            let is_short =
                self.number - record.line < MOST_LINES_IN_A_CELL && record.text.len() < 1 << 20;
            if !is_short || !self.append(&mut record.text)? {
                return Err(record.stray_quote());
            }
        }
        Ok(true)
    }

    fn append(&mut self, text: &mut String) -> Result<bool> {
        match self.ahead.pop_front() {
            Some(line) => text.push_str(&line),
            None if self.read(text)? => {}
            None => return Ok(false),
        }
        if self.number - self.range.first() >= MOST_LINES {
            return Err(limits::too_many_lines());
        }
        self.number += 1;
        Ok(true)
    }

    /// Adds the first line that is not yet read. `false` at the end of the range.
    fn read(&mut self, text: &mut String) -> Result<bool> {
        let line = self.number + self.ahead.len() as u64;
        if line > self.range.last() {
            return Ok(false);
        }
        let start = text.len();
        let is_read = self.read_line(line, text)?;
        // A line between two ranges is handed out blank.
        if line > self.range.first() && !self.range.contains(line) {
            text.truncate(start);
        }
        if !is_read && (line < self.range.first() || self.range.last() < END) {
            let cause = format!("--rows runs past the end of the file, which is line {}", line - 1);
            let help = "check that the file is whole; --rows FIRST.. reads to the end";
            return Err(Failure::new(cause, help));
        }
        Ok(is_read)
    }

    fn read_line(&mut self, line: u64, text: &mut String) -> Result<bool> {
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf().map_err(unreadable)?;
            if std::mem::take(&mut self.after_cr) && buffer.first() == Some(&b'\n') {
                self.reader.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', buffer);
            self.bytes.extend_from_slice(&buffer[..end.unwrap_or(buffer.len())]);
            if self.bytes.len() > MOST_LINE_BYTES {
                let cause = format!("line {line} is longer than 32 MiB");
                return Err(Failure::new(cause, "put one row on each line, or pass --format list"));
            }
            self.after_cr = end.is_some_and(|end| buffer[end] == b'\r');
            let used = end.map_or(buffer.len(), |end| end + 1);
            self.reader.consume(used);
            if end.is_some() || used == 0 {
                text.push_str(&String::from_utf8_lossy(&self.bytes));
                return Ok(end.is_some() || !self.bytes.is_empty());
            }
        }
    }
}

/// Whatever the delimiter turns out to be.
fn has_number_cell(line: &str) -> bool {
    let is_break = |c| matches!(c, ',' | ';' | '\t');
    match line.contains(is_break) {
        true => line.split(is_break).any(|cell| is_quantity(cell.trim_matches([' ', '"']))),
        false => line.split(' ').any(|cell| is_quantity(cell.trim_matches('"'))),
    }
}
