//! Cuts source text into tokens, so that no comment or string is ever taken for code.

use std::ops::Range;

/// Some bytes of a source, and what takes their place.
pub type SourceEdit = (Range<usize>, String);

/// How a language writes its comments and strings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Syntax {
    C,
    Go,
    Java,
    JavaScript,
    Python,
    Rust,
}

#[derive(Clone, Debug)]
pub struct CodeToken {
    /// A string keeps its quotes, so it equals no word or symbol.
    pub text: String,
    /// Its first byte in the source.
    pub at: usize,
    /// Its column from 0, if it is the first on its line.
    pub indent: Option<usize>,
}

impl CodeToken {
    pub fn is(&self, text: &str) -> bool {
        self.text == text
    }

    /// Whether it is one of these, which have a space between them.
    pub fn is_any(&self, texts: &str) -> bool {
        texts.split(' ').any(|text| self.is(text))
    }

    pub fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| is_in_word(c) && !c.is_ascii_digit())
    }

    /// What lies between a string's quotes.
    pub fn string(&self) -> Option<&str> {
        let quotes = ['"', '\'', '`'];
        self.text.starts_with(quotes).then(|| self.text.trim_matches(quotes))
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn becomes(&self, text: String) -> SourceEdit {
        (self.at..self.end(), text)
    }

    pub fn blanked(&self) -> SourceEdit {
        self.becomes(" ".repeat(self.text.len()))
    }
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

pub fn scan(text: &str, syntax: Syntax) -> Vec<CodeToken> {
    let mut tokens = Vec::<CodeToken>::new();
    let (mut at, mut line_start) = (0, Some(0));
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(joined) = rest.strip_prefix("\\\n").or(rest.strip_prefix("\\\r\n")) {
            at = text.len() - joined.len();
        } else if first.is_whitespace() {
            at += first.len_utf8();
            line_start = if first == '\n' { Some(at) } else { line_start };
        } else if let Some(length) = comment(rest, syntax) {
            at += length;
        } else {
            let length = string(rest, syntax, tokens.last()).unwrap_or_else(|| plain(rest, first));
            let indent = line_start.take().map(|start| at - start);
            tokens.push(CodeToken { text: rest[..length].to_owned(), at, indent });
            at += length;
        }
    }
    tokens
}

/// The length of `text` through the first `end` at or after `from`.
fn through(text: &str, from: usize, end: &str) -> usize {
    text[from..].find(end).map_or(text.len(), |at| from + at + end.len())
}

fn comment(text: &str, syntax: Syntax) -> Option<usize> {
    let line = || text.find('\n').unwrap_or(text.len());
    match syntax {
        Syntax::Python => text.starts_with('#').then(line),
        _ if text.starts_with("//") => Some(line()),
        _ if !text.starts_with("/*") => None,
        Syntax::Rust => {
            let mut end = through(text, 2, "*/");
            while end < text.len()
                && text[..end].matches("/*").count() > text[..end].matches("*/").count()
            {
                end = through(text, end, "*/");
            }
            Some(end)
        }
        _ => Some(through(text, 2, "*/")),
    }
}

/// The length of the string, character or regular expression that starts here.
fn string(text: &str, syntax: Syntax, last: Option<&CodeToken>) -> Option<usize> {
    let follows = |texts| last.is_some_and(|token| token.is_any(texts));
    let hashes = text.len() - text.trim_start_matches('#').len();
    Some(match (syntax, text.as_bytes()[0]) {
        (Syntax::C, b'"') if follows("R LR uR UR u8R") => {
            let open = text.find('(')?;
            through(text, open, &format!("){}\"", &text[1..open]))
        }
        (Syntax::Rust, _) if follows("r br") && text[hashes..].starts_with('"') => {
            through(text, hashes + 1, &format!("\"{}", &text[..hashes]))
        }
        // A lifetime.
        (Syntax::Rust, b'\'') if !text.starts_with("'\\") && text.chars().nth(2) != Some('\'') => {
            1 + text[1..].find(|c| !is_in_word(c))?
        }
        (Syntax::Python | Syntax::Java, _) if text.starts_with("\"\"\"") => quoted(text, 3, true),
        (Syntax::Python, _) if text.starts_with("'''") => quoted(text, 3, true),
        (Syntax::Go, b'`') => through(text, 1, "`"),
        (Syntax::JavaScript, b'`') | (Syntax::Rust, b'"') => quoted(text, 1, true),
        (Syntax::JavaScript, b'/') if follows("( , = : [ ! & | ? { ; => return") => {
            quoted(text, 1, false)
        }
        (_, b'"' | b'\'') => quoted(text, 1, false),
        _ => return None,
    })
}

fn quoted(text: &str, quote_length: usize, spans_lines: bool) -> usize {
    let mut chars = text.char_indices().skip(quote_length);
    while let Some((at, c)) = chars.next() {
        match c {
            '\\' => drop(chars.next()),
            '\n' if !spans_lines => return at,
            _ if text[at..].starts_with(&text[..quote_length]) => return at + quote_length,
            _ => {}
        }
    }
    text.len()
}

/// The length of the word, number or symbol that starts here.
fn plain(text: &str, first: char) -> usize {
    if is_in_word(first) {
        let goes_on = |c| is_in_word(c) || (c == '\'' && first.is_ascii_digit());
        return text.find(|c| !goes_on(c)).unwrap_or(text.len());
    }
    let symbol = ["...", "<=>", "::", "->", "=>", "=="].into_iter().find(|s| text.starts_with(s));
    symbol.map_or(first.len_utf8(), str::len)
}

/// The place of the bracket that closes the one at `open`, or the end.
pub fn closing(tokens: &[CodeToken], open: usize) -> usize {
    let mut depth = 0;
    let mut closes = |token: &CodeToken| {
        depth += i32::from(token.is_any("( [ {")) - i32::from(token.is_any(") ] }"));
        depth <= 0
    };
    (open..tokens.len()).find(|&at| closes(&tokens[at])).unwrap_or(tokens.len())
}

/// What lies between the bracket at `open` and its partner.
pub fn inside(tokens: &[CodeToken], open: usize) -> &[CodeToken] {
    tokens.get(open + 1..closing(tokens, open)).unwrap_or_default()
}

/// The places of the tokens that no bracket encloses. Opening brackets are among them.
pub fn outermost(tokens: &[CodeToken]) -> impl Iterator<Item = usize> {
    let next = |&at: &usize| (at < tokens.len()).then(|| closing(tokens, at) + 1);
    std::iter::successors(Some(0), next).take_while(|&at| at < tokens.len())
}

/// The items of a list with commas, where angle brackets count as brackets.
pub fn items(tokens: &[CodeToken]) -> impl Iterator<Item = &[CodeToken]> {
    let mut depth = 0;
    let ends_item = move |token: &CodeToken| {
        depth += i32::from(token.is_any("( [ { <")) - i32::from(token.is_any(") ] } >"));
        depth <= 0 && token.is(",")
    };
    tokens.split(ends_item).filter(|item| !item.is_empty())
}

/// Up to a semicolon, or to a line that starts at the margin.
pub fn expression(tokens: &[CodeToken]) -> &[CodeToken] {
    let ends = |&at: &usize| tokens[at].is(";") || (at > 0 && tokens[at].indent == Some(0));
    &tokens[..outermost(tokens).find(ends).unwrap_or(tokens.len())]
}

/// What comes before and after the first `separator`, if there is one.
pub fn cut<'a>(
    tokens: &'a [CodeToken],
    separator: &str,
) -> (&'a [CodeToken], Option<&'a [CodeToken]>) {
    match tokens.iter().position(|token| token.is(separator)) {
        Some(at) => (&tokens[..at], Some(&tokens[at + 1..])),
        None => (tokens, None),
    }
}

/// Whether the tokens start with this pattern: tokens with spaces between, where `_` is any word.
pub fn starts(tokens: &[CodeToken], pattern: &str) -> bool {
    pattern.split(' ').enumerate().all(|(at, wanted)| {
        tokens.get(at).is_some_and(|token| token.is(wanted) || (wanted == "_" && token.is_word()))
    })
}

/// Where the pattern first starts.
pub fn find(tokens: &[CodeToken], pattern: &str) -> Option<usize> {
    (0..tokens.len()).find(|&at| starts(&tokens[at..], pattern))
}

/// The tokens with nothing between them.
pub fn joined(tokens: &[CodeToken]) -> String {
    tokens.iter().map(|token| token.text.as_str()).collect()
}

/// The tokens with a space between them.
pub fn spelled<'a>(tokens: impl IntoIterator<Item = &'a CodeToken>) -> String {
    Vec::from_iter(tokens.into_iter().map(|token| token.text.as_str())).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_and_strings_hide_their_words() {
        for (syntax, text) in [
            (Syntax::C, "a /* no */ 1'000 '\"' R\"x(\" no )\" no)x\" // no\n \"\\\" no\" z"),
            (Syntax::Go, "a `no \\` '`' z"),
            (Syntax::Java, "a \"\"\"\n\" no\"\"\" '\\'' z"),
            (Syntax::JavaScript, "a = /no'/; `\nno` / 2 // no\nz"),
            (Syntax::Python, "a '''\n' no''' # no\n 1 // z"),
            (Syntax::Rust, "a /* /* no */ no */ &'x '\"' r#\"\" no\"# \"\nno\" z"),
        ] {
            let tokens = scan(text, syntax);
            assert!(find(&tokens, "no").is_none() && tokens.last().unwrap().is("z"), "{tokens:?}");
        }
    }
}
