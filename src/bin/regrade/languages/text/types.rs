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
    /// A whole `ListNode` list, or none.
    LinkedList,
    /// A whole `TreeNode` tree, or none.
    Tree,
    Nothing,
    /// Not declared, or generic.
    Unknown,
}

const LISTS: &str = "vector deque array span pair tuple list valarray basic_string List ArrayList \
    LinkedList Collection Iterable Sequence Vector Vec VecDeque Array ReadonlyArray Tuple";

/// `unsigned char` and `long double` are told by their last word, so integers come last.
const LEAVES: [(LeafType, &str); 8] = [
    (LeafType::LinkedList, "ListNode"),
    (LeafType::Tree, "TreeNode"),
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
            [open, ..] if open.is("[") => {
                !tokens[..*at].last().is_some_and(|t| t.is_any("Optional Union"))
            }
            // Python's `tuple[int, ...]`.
            [dots, close, ..] if dots.is("...") && close.is("]") => false,
            rest => rest[0].is_any(LISTS) || rest[0].is_any("* ..."),
        };
        let named = LEAVES.iter().find(|(_, words)| tokens.iter().any(|token| token.is_any(words)));
        let sized = tokens.iter().any(is_sized_integer).then_some(LeafType::Integer);
        let leaf = named.map(|&(leaf, _)| leaf).or(sized).unwrap_or(LeafType::Unknown);
        let marked = Self { depth: (0..tokens.len()).filter(marks_list).count(), leaf };
        // One star belongs to the node.
        let has_own_star = marked.is_nodes() && tokens.iter().any(|token| token.is("*"));
        Self { depth: marked.depth - usize::from(has_own_star), leaf }
    }

    pub fn of_kind(kind: &Kind) -> Self {
        let leaf = match kind {
            Kind::Integer => LeafType::Integer,
            Kind::Real => LeafType::Real,
            Kind::Boolean => LeafType::Boolean,
            Kind::Text => LeafType::Text,
            Kind::LinkedList => LeafType::LinkedList,
            Kind::Tree => LeafType::Tree,
            Kind::List(item) => {
                let item = Self::of_kind(item);
                return Self { depth: item.depth + 1, ..item };
            }
        };
        Self { depth: 0, leaf }
    }

    /// What an input would hold for it. A list of characters is one string.
    pub fn kind(self) -> Option<Kind> {
        let leaf = match self.leaf {
            LeafType::Unknown if self.depth == 0 => return None,
            LeafType::Character | LeafType::Text => Kind::Text,
            LeafType::Real => Kind::Real,
            LeafType::Boolean => Kind::Boolean,
            LeafType::LinkedList => Kind::LinkedList,
            LeafType::Tree => Kind::Tree,
            LeafType::Integer | LeafType::Nothing | LeafType::Unknown => Kind::Integer,
        };
        let depth = self.depth.saturating_sub((self.leaf == LeafType::Character).into());
        Some((0..depth).fold(leaf, |item, _| Kind::List(Box::new(item))))
    }

    pub fn is_nodes(self) -> bool {
        matches!(self.leaf, LeafType::LinkedList | LeafType::Tree)
    }

    /// Nodes as the list of their values, and any other type as it is.
    pub fn flattened(self) -> Self {
        if self.is_nodes() { Self { depth: self.depth + 1, leaf: LeafType::Integer } } else { self }
    }

    /// Whether a parameter of this type can be given such a value.
    pub fn takes(self, given: Self) -> bool {
        let is_text = given.leaf == LeafType::Text;
        let splits = is_text && self.depth == given.depth + 1;
        match (self.leaf, given.leaf) {
            (LeafType::Unknown, _) => self.depth <= given.depth || splits,
            (LeafType::LinkedList | LeafType::Tree, _) => {
                self == given || self.flattened() == given
            }
            (_, LeafType::LinkedList) => self.takes(given.flattened()),
            // Its nulls are no numbers.
            (_, LeafType::Tree) => false,
            (LeafType::Text | LeafType::Character, _) => self.depth == given.depth || splits,
            (LeafType::Boolean, _) | (_, LeafType::Integer) | (LeafType::Real, LeafType::Real) => {
                self.depth == given.depth
            }
            _ => false,
        }
    }
}

/// The word that makes this a type of which no input can be made, such as `Node` or `map`.
pub fn foreign_word(spelling: &[CodeToken], of: DeclaredType) -> Option<&CodeToken> {
    const MAPS_AND_CALLBACKS: &str = "map unordered_map multimap Map HashMap TreeMap BTreeMap dict \
        Dict Mapping Record function Function func fn Fn FnMut FnOnce Callable => chan Promise";
    const WRAPPERS: &str = "Optional Union Option Box Any any Object Number Self NoReturn";
    let is_own_type = |at: usize| {
        let (word, follows) = (&spelling[at], |texts| at > 0 && spelling[at - 1].is_any(texts));
        let name = word.text.trim_start_matches('_');
        // A short name, such as `T`, is a generic parameter.
        let is_proper = name.starts_with(char::is_uppercase) && name.len() > 2;
        (is_proper || follows("struct"))
            && !follows("@")
            && !word.is_any(LISTS)
            && !word.is_any(WRAPPERS)
    };
    let own = || (0..spelling.len()).find(|&at| of.leaf == LeafType::Unknown && is_own_type(at));
    spelling.iter().find(|word| word.is_any(MAPS_AND_CALLBACKS)).or_else(|| Some(&spelling[own()?]))
}

/// `i64`, `uint32`, `int64_t` and their like.
fn is_sized_integer(token: &CodeToken) -> bool {
    let name = token.text.trim_end_matches("_t");
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    stem.len() < name.len() && matches!(stem, "i" | "u" | "int" | "uint")
}
