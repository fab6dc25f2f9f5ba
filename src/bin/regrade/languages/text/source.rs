//! A source file as its compiler will see it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use encoding_rs::{GBK, SHIFT_JIS, UTF_8, WINDOWS_1252};

use super::scan::{self, Edit, Syntax, Token};

/// The text that pasting the file into a judge would give. Old editors save comments in the
/// system's own encoding, where the second byte of a character may be a backslash.
pub fn decoded(bytes: &[u8]) -> String {
    let mut readings = [UTF_8, GBK, SHIFT_JIS].into_iter().map(|encoding| encoding.decode(bytes));
    let sound = readings.find(|(_, _, has_errors)| !has_errors);
    sound.unwrap_or_else(|| WINDOWS_1252.decode(bytes)).0.into_owned()
}

/// The comments that editors' LeetCode plug-ins put around the part that they submit.
const MARKS: [(&str, &str); 5] = [
    ("@lc code=start", "@lc code=end"),
    ("@lc code=begin", "@lc code=end"),
    ("@leet start", "@leet end"),
    ("leetcode submit region begin", "leetcode submit region end"),
    ("submission codes start", "submission codes end"),
];

pub struct Source {
    /// The path as the user gave it, which is how messages should name it.
    pub shown: PathBuf,
    pub text: String,
    pub syntax: Syntax,
    /// The code, without directives and the branches that they leave out.
    pub tokens: Vec<Token>,
    /// C's directives that take effect, each without its `#`. Conditions are not among them.
    pub directives: Vec<Vec<Token>>,
}

impl Source {
    pub fn new(shown: &Path, text: String, syntax: Syntax) -> Self {
        let tokens = scan::scan(&text, syntax);
        let (tokens, directives) =
            if syntax == Syntax::C { preprocess(&tokens) } else { (tokens, Vec::new()) };
        Self { shown: shown.to_owned(), text, syntax, tokens, directives }
    }

    /// The text after these edits, which must not overlap.
    pub fn with(&self, edits: impl IntoIterator<Item = Edit>) -> String {
        let (mut edits, mut text) = (Vec::from_iter(edits), self.text.clone());
        edits.sort_by_key(|(bytes, _)| bytes.start);
        edits.into_iter().rev().for_each(|(bytes, new)| text.replace_range(bytes, &new));
        text
    }

    /// Whether a tool can read the text from these bytes, so that it needs no copy.
    pub fn is_saved_as(&self, bytes: &[u8]) -> bool {
        let declares_encoding = self.syntax == Syntax::Python
            && self.text.lines().take(2).any(|line| line.contains("coding"));
        declares_encoding
            || bytes.strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes) == self.text.as_bytes()
    }

    /// The lines between a plug-in's marks, if the file has them and they hold this function.
    pub fn submitted(&self, function: &str) -> Option<Range<usize>> {
        let part = MARKS.iter().find_map(|(first, last)| {
            let mark = self.text.find(first)?;
            let start = mark + self.text[mark..].find('\n')?;
            let marked = &self.text[start..];
            Some(start..start + marked[..marked.find(last)?].rfind('\n')?)
        })?;
        let is_inside = |token: &Token| token.is(function) && part.contains(&token.at);
        self.tokens.iter().any(is_inside).then_some(part)
    }

    /// The code, then each macro that it may use.
    pub fn passages(&self) -> impl Iterator<Item = &[Token]> {
        let in_macro = |name: &Token| {
            self.macros().any(|other| other[1..].iter().any(|token| token.is(&name.text)))
        };
        let is_used = move |tokens: &&[Token]| {
            self.tokens.iter().any(|token| token.is(&tokens[0].text)) || in_macro(&tokens[0])
        };
        std::iter::once(&self.tokens[..]).chain(self.macros().filter(is_used))
    }

    /// Each macro's name and all that follows it.
    pub fn macros(&self) -> impl Iterator<Item = &[Token]> {
        self.directives.iter().filter(|line| scan::starts(line, "define _")).map(|line| &line[1..])
    }

    /// Whether the code has any of these patterns, which have a comma and a space between them.
    pub fn has(&self, patterns: &str) -> bool {
        self.passages()
            .any(|code| patterns.split(", ").any(|pattern| scan::find(code, pattern).is_some()))
    }
}

/// One `#if`, with its `#elif` and `#else`.
struct Branches {
    is_taken: bool,
    was_taken: bool,
}

fn preprocess(tokens: &[Token]) -> (Vec<Token>, Vec<Vec<Token>>) {
    let (mut code, mut directives) = (Vec::new(), Vec::<Vec<Token>>::new());
    let mut open = Vec::<Branches>::new();
    for line in tokens.chunk_by(|_, next| next.indent.is_none()) {
        let is_live = open.iter().all(|branches| branches.is_taken);
        match line {
            [hash, word, condition @ ..] if hash.is("#") => match word.text.as_str() {
                "if" | "ifdef" | "ifndef" => {
                    let is_taken = holds(condition, &directives) != word.is("ifndef");
                    open.push(Branches { is_taken, was_taken: is_taken });
                }
                "elif" | "else" => {
                    if let Some(last) = open.last_mut() {
                        last.is_taken = !last.was_taken && holds(condition, &directives);
                        last.was_taken |= last.is_taken;
                    }
                }
                "endif" => drop(open.pop()),
                _ if is_live => directives.push(line[1..].to_vec()),
                _ => {}
            },
            _ if is_live => code.extend_from_slice(line),
            _ => {}
        }
    }
    (code, directives)
}

/// Decides a condition on one name. Any other is taken to hold.
fn holds(condition: &[Token], directives: &[Vec<Token>]) -> bool {
    let is_defined = |name: &Token| {
        name.is_any("ONLINE_JUDGE __cplusplus __GNUC__")
            || directives.iter().any(|line| scan::starts(line, &format!("define {}", name.text)))
    };
    let mut words = Vec::from_iter(condition.iter().filter(|token| !token.is_any("defined ( )")));
    let is_negated = words.first().is_some_and(|token| token.is("!"));
    words.drain(..usize::from(is_negated));
    match words[..] {
        [name] if name.is_word() => is_defined(name) != is_negated,
        [number] => number.is("0") == is_negated,
        _ => true,
    }
}
