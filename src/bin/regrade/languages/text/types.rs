//! A declared type, in terms that every language shares.

use super::scan::CodeToken;
use crate::model::call::Kind;

/// So many lists around a leaf.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DeclaredType {
    pub depth: usize,
    pub leaf: LeafType,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LeafType {
    Integer,
    Real,
    Boolean,
    Character,
    Text,
    Nothing,
    /// Not declared, or generic.
    Unknown,
}

const LISTS: &str = "vector deque array span pair tuple list valarray basic_string List ArrayList \
    LinkedList Collection Iterable Sequence Vector Vec VecDeque Array";

/// `unsigned char` and `long double` are told by their last word, so integers come last.
const LEAVES: [(LeafType, &str); 6] = [
    (LeafType::Real, "double float Double Float f32 f64 float32 float64"),
    (LeafType::Boolean, "bool _Bool boolean Boolean"),
    (LeafType::Character, "char Character character"),
    (LeafType::Text, "string string_view String str"),
    (
        LeafType::Integer,
        "int long short signed unsigned size_t ssize_t __int128 __int128_t __int64 Integer Long \
         Short BigInteger number integer bigint BigInt isize usize uint",
    ),
    (LeafType::Nothing, "void None"),
];

impl DeclaredType {
    pub const UNKNOWN: Self = Self { depth: 0, leaf: LeafType::Unknown };
    pub const NOTHING: Self = Self { depth: 0, leaf: LeafType::Nothing };

    /// Languages differ in where they mark a list, but each marks it once.
    pub fn read(tokens: &[CodeToken]) -> Self {
        let marks_list = |at: &usize| match &tokens[*at..] {
            [word, next, ..] if word.is_any(LISTS) => !next.is("["),
            [open, ..] if open.is("[") => !tokens[..*at].last().is_some_and(|t| t.is("Optional")),
            // Python's `tuple[int, ...]`.
            [dots, close, ..] if dots.is("...") && close.is("]") => false,
            rest => rest[0].is_any(LISTS) || rest[0].is_any("* ..."),
        };
        let named = LEAVES.iter().find(|(_, words)| tokens.iter().any(|token| token.is_any(words)));
        let sized = tokens.iter().any(is_sized_integer).then_some(LeafType::Integer);
        let leaf = named.map(|&(leaf, _)| leaf).or(sized).unwrap_or(LeafType::Unknown);
        Self { depth: (0..tokens.len()).filter(marks_list).count(), leaf }
    }

    pub fn of_kind(kind: &Kind) -> Self {
        match kind {
            Kind::LinkedList | Kind::Tree => Self { depth: 1, leaf: LeafType::Integer },
            Kind::Integer | Kind::Real | Kind::Boolean => {
                Self { depth: 0, leaf: LeafType::Integer }
            }
            Kind::Text => Self { depth: 0, leaf: LeafType::Text },
            Kind::List(item) => {
                let item = Self::of_kind(item);
                Self { depth: item.depth + 1, ..item }
            }
        }
    }

    /// What an input would hold for it. A list of characters is one string.
    pub fn kind(self) -> Option<Kind> {
        let (depth, leaf) = match self.leaf {
            LeafType::Character => (self.depth.saturating_sub(1), Kind::Text),
            LeafType::Text => (self.depth, Kind::Text),
            LeafType::Unknown if self.depth == 0 => return None,
            _ => (self.depth, Kind::Integer),
        };
        Some((0..depth).fold(leaf, |item, _| Kind::List(Box::new(item))))
    }

    /// Whether a parameter of this type can be given such a value.
    pub fn takes(self, given: Self) -> bool {
        let is_text = given.leaf == LeafType::Text;
        let splits = is_text && self.depth == given.depth + 1;
        match self.leaf {
            LeafType::Unknown => self.depth <= given.depth || splits,
            LeafType::Text | LeafType::Character => self.depth == given.depth || splits,
            LeafType::Boolean => self.depth == given.depth,
            _ => self.depth == given.depth && !is_text,
        }
    }
}

/// `i64`, `uint32`, `int64_t` and their like.
fn is_sized_integer(token: &CodeToken) -> bool {
    let name = token.text.trim_end_matches("_t");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && matches!(stem, "i" | "u" | "int" | "uint")
}
