//! A row's key is the cell that numbers or names it. One of another kind than the rest, as
//! `Surveyed` is below `1`, `2` and `3`, may belong to a heading or a footer.

use super::records::Record;
use super::summaries;
use crate::read::number::is_missing;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KeyKind {
    /// `12`, `1+50`, `BM2` or `B`.
    Code,
    /// `Post 12`, or a date.
    Numbered,
    /// `Mill Road`.
    Word,
    Empty,
}

/// `Shell` or `BP`, but not `B`, `P1` or `Jan`.
fn is_name(key: &str) -> bool {
    key.len() > 1 && !key.contains(char::is_numeric) && !summaries::is_in_calendar(key)
}

impl KeyKind {
    pub fn of(key: &str) -> Self {
        let key = key.trim_start_matches(['#', ' ']);
        let has_digit = key.bytes().any(|byte| byte.is_ascii_digit());
        let is_initials = matches!(key.as_bytes(), [b'A'..=b'z'] | [b'A'..=b'Z', b'A'..=b'Z']);
        match () {
            () if has_digit && (key.contains(' ') || key.matches(['-', '/']).count() > 1) => {
                Self::Numbered
            }
            () if is_missing(key) && !key.contains(char::is_alphabetic) => Self::Empty,
            () if has_digit || is_initials || is_missing(key) => Self::Code,
            () => Self::Word,
        }
    }

    /// The kind that `column` usually holds. A footer may outnumber a short table, so two codes at
    /// the top decide, and nothing counts from a total on.
    pub fn usual(rows: &[&Record], column: usize) -> Self {
        let keys = rows.iter().map(|row| row.cell(column)).enumerate();
        let above = keys.take_while(|&(at, key)| at == 0 || summaries::label(key, "").is_none());
        let mut keys = Vec::from_iter(above.map(|(_, key)| key));
        // Below `Shell`, `BP` is one more name.
        if keys.first().is_some_and(|key| Self::of(key) == Self::Word) {
            keys.retain(|key| !is_name(key) || Self::of(key) == Self::Word);
        }
        let kinds = Vec::from_iter(keys.into_iter().map(Self::of));
        let count = |kind: &Self| kinds.iter().filter(|&other| other == kind).count();
        let most =
            [Self::Empty, Self::Word, Self::Numbered, Self::Code].into_iter().max_by_key(count);
        most.filter(|_| !kinds.starts_with(&[Self::Code; 2])).unwrap_or(Self::Code)
    }

    /// Whether `key` stands out among keys of this kind. Among words, any key may be a name.
    pub fn finds_odd(self, key: &str) -> bool {
        matches!(self, Self::Code | Self::Numbered) && ![self, Self::Code].contains(&Self::of(key))
    }
}
