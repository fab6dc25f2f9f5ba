//! What every kind of markup is reduced to.

#[derive(Clone, Debug, PartialEq)]
pub enum PageBlock {
    /// The page's main heading.
    Title(String),
    Heading(String),
    /// A paragraph or a list item, with the line ends that a reader would see.
    Prose(String),
    Verbatim(String),
}

impl PageBlock {
    pub fn text(&self) -> &str {
        let (Self::Title(text) | Self::Heading(text) | Self::Prose(text) | Self::Verbatim(text)) =
            self;
        text
    }
}

/// The runs of two or more letters, which tell a sentence from data and formulas.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let trimmed = text.split_whitespace().map(|word| word.trim_matches(|c| ",.:;!?()".contains(c)));
    trimmed.filter(|word| word.chars().count() > 1 && word.chars().all(char::is_alphabetic))
}

/// With one space for each run of any kind of space, and none at the ends.
pub fn squeezed(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
