//! Finds phrases in a sentence, and replaces them.

use std::ops::Range;

/// A sentence as its words, quotations and marks. Backticks only part them.
pub struct WordList<'a> {
    text: &'a str,
    spans: Vec<Range<usize>>,
}

fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

impl<'a> WordList<'a> {
    pub fn of(text: &'a str) -> Self {
        let (mut spans, mut at) = (Vec::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let rest = &text[at..];
            let length = match next {
                _ if is_letter(next) => rest.find(|c| !is_letter(c)).unwrap_or(rest.len()),
                '"' | '\'' if !text[..at].ends_with(is_letter) => {
                    rest[1..].find(next).map_or(1, |inside| inside + 2)
                }
                _ => next.len_utf8(),
            };
            spans.extend((!next.is_whitespace() && next != '`').then_some(at..at + length));
            at += length;
        }
        Self { text, spans }
    }

    pub fn count(&self) -> usize {
        self.spans.len()
    }

    /// Empty past the end.
    pub fn word(&self, at: usize) -> &'a str {
        self.spans.get(at).map_or("", |span| &self.text[span.clone()])
    }

    pub fn all(&self) -> impl Iterator<Item = &'a str> {
        self.spans.iter().map(|span| &self.text[span.clone()])
    }

    /// The text of those words, with the backticks that touch them.
    pub fn part(&self, words: Range<usize>) -> &'a str {
        let (Some(first), Some(last)) =
            (self.spans[words.clone()].first(), self.spans[words].last())
        else {
            return "";
        };
        let start = first.start - usize::from(self.text[..first.start].ends_with('`'));
        &self.text[start..last.end + usize::from(self.text[last.end..].starts_with('`'))]
    }

    /// Whether that word stands between backticks.
    pub fn is_code(&self, at: usize) -> bool {
        self.spans.get(at).is_some_and(|span| self.text[..span.start].matches('`').count() % 2 == 1)
    }

    /// The furthest end of `pattern`, if it begins at `start`.
    ///
    /// In a pattern `a/b` is a choice, and `~` joins the words of one choice. `?` after a choice
    /// makes it optional, and `*` lets it come any number of times. Case does not count.
    pub fn end_of(&self, pattern: &str, start: usize) -> Option<usize> {
        let mut places = vec![start];
        for element in pattern.split(' ') {
            let choices = element.strip_suffix(['?', '*']).unwrap_or(element);
            let after = |at: usize| choices.split('/').filter_map(move |each| self.past(each, at));
            let mut next = Vec::from_iter(places.iter().copied().flat_map(after));
            let mut done = 0;
            while let Some(&at) = next.get(done).filter(|_| element.ends_with('*')) {
                next.extend(Vec::from_iter(after(at).filter(|end| !next.contains(end))));
                done += 1;
            }
            if choices.len() < element.len() {
                next.append(&mut places);
            }
            next.sort_unstable();
            next.dedup();
            next.first()?;
            places = next;
        }
        places.pop()
    }

    fn past(&self, choice: &str, start: usize) -> Option<usize> {
        let step = |at: usize, word: &str| {
            (at < self.count() && self.word(at).eq_ignore_ascii_case(word)).then_some(at + 1)
        };
        choice.split('~').try_fold(start, step)
    }

    /// Where `pattern` first occurs.
    pub fn find(&self, pattern: &str) -> Option<Range<usize>> {
        (0..self.count()).find_map(|start| Some(start..self.end_of(pattern, start)?))
    }

    pub fn has(&self, pattern: &str) -> bool {
        self.find(pattern).is_some()
    }

    /// Whether `pattern` is all of it, but for a bullet and a final stop.
    pub fn is(&self, pattern: &str) -> bool {
        self.end_of(&format!("-/•? {pattern} .?"), 0) == Some(self.count())
    }

    /// The sentence, with what `replacement` gives in place of the words from each place to the end
    /// that it names. If that changes anything the backticks go, as they may no longer pair up.
    pub fn rewritten(&self, replacement: impl Fn(usize) -> Option<(usize, String)>) -> String {
        let (mut text, mut copied, mut at) = (String::new(), 0, 0);
        while at < self.count() {
            let Some((end, new)) = replacement(at).filter(|found| found.0 > at) else {
                at += 1;
                continue;
            };
            text += &self.text[copied..self.spans[at].start];
            text += &new;
            (copied, at) = (self.spans[end - 1].end, end);
        }
        if copied == 0 {
            self.text.to_owned()
        } else {
            (text + &self.text[copied..]).replace('`', "")
        }
    }
}
