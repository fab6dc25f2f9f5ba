//! One input as it is put to a program, and what came of it.

use std::sync::Arc;

use crate::description::Description;
use crate::description::input::Input;
pub use crate::description::input::fingerprint;
use crate::model::text::shorten;
use crate::model::verdict::Verdict;
use crate::run::runner::Run;
use crate::run::verdict::tokens;

/// An input of up to this many bytes is shown in full.
const READABLE_BYTES: usize = 1300;
/// Up to this many bytes, starting a program costs more than its work.
const SMALL_BYTES: usize = 1 << 16;

pub struct Test {
    pub input: Input,
    pub text: Vec<u8>,
    /// The answer that came with it.
    pub answer: Option<Arc<str>>,
    pub size: Size,
}

/// A program may be slow in the length of an input, or in its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Numbers, and characters of strings.
    pub length: usize,
    /// Of the longest number.
    pub digits: usize,
}

impl Test {
    pub fn new(description: &Description, input: Input) -> Self {
        Self::of_text(description.print(&input), input)
    }

    pub fn of_text(text: Vec<u8>, input: Input) -> Self {
        let mut size = Size { length: 0, digits: 0 };
        for token in tokens(&text) {
            let digits = token.strip_prefix(b"-").unwrap_or(token);
            if digits.len() < 40 && digits.iter().all(u8::is_ascii_digit) {
                size = Size { length: size.length + 1, digits: size.digits.max(digits.len()) };
            } else {
                size.length += token.len();
            }
        }
        Self { input, text, answer: None, size }
    }

    pub fn is_small(&self) -> bool {
        self.text.len() <= SMALL_BYTES
    }

    pub fn is_readable(&self) -> bool {
        self.text.len() <= READABLE_BYTES
    }

    /// On one line: a short input in full, or the start of a long one.
    pub fn in_brief(&self) -> String {
        let start = String::from_utf8_lossy(&self.text[..self.text.len().min(400)]);
        shorten(&start.trim_end().replace('\n', " / "), 120)
    }
}

impl Size {
    pub fn is_at_least(self, other: Self) -> bool {
        self.length >= other.length && self.digits >= other.digits
    }
}

#[derive(Clone)]
pub struct Outcome {
    pub verdict: Verdict,
    pub test: Arc<Test>,
    /// `None` where nothing could say.
    pub expected: Option<Arc<str>>,
    /// Whether the output was found right or wrong, and not just the time and exit code.
    pub is_checked: bool,
    /// What a checker said of it.
    pub remark: Option<String>,
    pub run: Run,
}

impl Outcome {
    pub fn got(&self) -> String {
        String::from_utf8_lossy(&self.run.stdout).trim().to_owned()
    }
}

pub fn last_lines(text: &str, count: usize) -> Vec<String> {
    let lines = Vec::from_iter(text.trim_end().lines());
    lines[lines.len().saturating_sub(count)..].iter().map(|line| shorten(line, 200)).collect()
}
