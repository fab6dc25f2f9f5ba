//! Bad input or usage: the cause, where it is, and what to do about it.

use super::text::{printable, shorten};

/// Remarks on how something was understood. They are shown only if it was.
pub type Notes = Vec<String>;

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub const UNEQUAL_ROWS: &str = "give both rows the same number of columns; \
    if a height was taken for a count, put that row in brackets";

/// Anything that ends the command without a result.
#[derive(Debug)]
pub enum Failure {
    Refused(Box<Refusal>),
    /// Whoever was reading our output has seen enough.
    ClosedPipe,
    Interrupted,
}

#[derive(Debug)]
pub struct Refusal {
    pub cause: String,
    pub file: Option<String>,
    pub excerpt: Option<Excerpt>,
    pub help: String,
}

impl Failure {
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        let (cause, help) = (cause.into(), help.into());
        Self::Refused(Box::new(Refusal { cause, file: None, excerpt: None, help }))
    }

    /// On one line. A quoted message is cut to its last, which says what went wrong.
    pub fn in_brief(&self) -> String {
        let Self::Refused(refusal) = self else { return "it was interrupted".into() };
        let mut lines = refusal.cause.trim_end().lines().map(str::trim);
        let cause = Vec::from_iter(lines.next().into_iter().chain(lines.next_back())).join(": ");
        format!("{cause}; {}", refusal.help)
    }

    pub fn at(mut self, excerpt: Excerpt) -> Self {
        if let Self::Refused(refusal) = &mut self {
            refusal.excerpt = Some(excerpt);
        }
        self
    }

    pub fn in_file(mut self, name: &str) -> Self {
        if let Self::Refused(refusal) = &mut self {
            refusal.file = Some(name.to_owned());
        }
        self
    }
}

impl From<regrade::Error> for Failure {
    fn from(error: regrade::Error) -> Self {
        let help = match error {
            regrade::Error::Overflow => "use larger units, or keep fewer places with --decimals",
            regrade::Error::LengthMismatch { .. } => UNEQUAL_ROWS,
            _ => "check the input",
        };
        Self::new(error.to_string(), help)
    }
}

/// The offending text with a little on each side. A line can be gigabytes long.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub line: u64,
    pub column: u64,
    pub before: String,
    pub text: String,
    pub after: String,
    pub label: &'static str,
}

impl Excerpt {
    const CONTEXT: usize = 24;

    /// `text` at `line` and `column`. What lies `before` and `after` may run over other lines.
    pub fn new(line: u64, column: u64, before: &str, text: &str, after: &str) -> Self {
        let in_line = |c: &char| !matches!(c, '\n' | '\r');
        let mut before: Vec<char> =
            before.chars().rev().take_while(in_line).take(Self::CONTEXT).collect();
        if column - 1 > before.len() as u64 {
            before.push('…');
        }
        let before: String = before.into_iter().rev().collect();
        let after: String = after.chars().take_while(in_line).take(Self::CONTEXT + 1).collect();
        let after = shorten(&after, Self::CONTEXT);
        Self { line, column, before: printable(&before), text: shorten(text, 40), after, label: "" }
    }

    pub fn of_count(&self) -> Self {
        Self { label: " read as the count", ..self.clone() }
    }

    /// The bytes `span` of `text`, which starts at the beginning of line `first_line`.
    pub fn within(text: &str, first_line: u64, span: std::ops::Range<usize>) -> Self {
        let before = &text[..span.start];
        let breaks = before.matches(['\n', '\r']).count() - before.matches("\r\n").count();
        let column = before.chars().rev().take_while(|c| !matches!(c, '\n' | '\r')).count() + 1;
        Self::new(
            first_line + breaks as u64,
            column as u64,
            before,
            &text[span.clone()],
            &text[span.end..],
        )
    }
}

/// Someone's text, set in backticks and cut to fit a message.
pub fn quoted(text: &str) -> String {
    format!("`{}`", shorten(text, 40))
}
