//! A statement's sentences, as words in which to look for phrases. Phrases come between bars, as in
//! `"any order|arbitrary order"`, and any one of them will do.

use super::parts::Statement;

pub struct PlainSentence<'a> {
    pub written: &'a str,
    /// In lower case, with one space before and after each.
    words: String,
    /// It is in the section on output, so it is about the answer whatever its verb.
    pub is_on_output: bool,
    /// It may speak of one sample only.
    pub is_note: bool,
}

impl<'a> PlainSentence<'a> {
    /// Those on the output come first.
    pub fn all(statement: &'a Statement) -> Vec<Self> {
        let Statement { story, constraints, output, notes, .. } = statement;
        let mut all = Vec::new();
        for (paragraphs, is_on_output, is_note) in [
            (output, true, false),
            (story, false, false),
            (constraints, false, false),
            (notes, false, true),
        ] {
            all.extend(Self::each(paragraphs).map(|one| Self { is_on_output, is_note, ..one }));
        }
        all
    }

    pub fn each(paragraphs: &'a [String]) -> impl Iterator<Item = Self> {
        paragraphs.iter().flat_map(|paragraph| paragraph.split_inclusive(". ")).map(|written| {
            let lower = written.to_lowercase();
            let words = lower.split(|c: char| !c.is_alphanumeric());
            let words = Vec::from_iter(words.filter(|word| !word.is_empty())).join(" ");
            let (written, words) = (written.trim(), format!(" {words} "));
            Self { written, words, is_on_output: false, is_note: false }
        })
    }

    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.words.split_whitespace()
    }

    pub fn count(&self, phrases: &str) -> usize {
        phrases.split('|').map(|phrase| self.words.matches(&format!(" {phrase} ")).count()).sum()
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.count(phrases) > 0
    }

    pub fn opens_with(&self, words: &str) -> bool {
        words.split('|').any(|word| self.words().next() == Some(word))
    }

    /// Whether one of the `words` comes after one of the `phrases`, with at most `gap` between.
    pub fn has_near(&self, phrases: &str, gap: usize, words: &str) -> bool {
        phrases.split('|').any(|phrase| {
            let phrase = format!(" {phrase} ");
            let afters = self.words.split(&phrase).skip(1);
            let mut near = afters.flat_map(|after| after.split(' ').take(gap + 1));
            near.any(|one| words.split('|').any(|word| word == one))
        })
    }
}
