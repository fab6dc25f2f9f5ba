//! A description with every name resolved: the layout as items, and the constraints as rules.

use std::ops::{Index, Range};

/// A place in [`Description::names`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NameId(pub usize);

/// A place in [`Description::sequences`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SequenceId(pub usize);

#[derive(Clone, Debug, Default)]
pub struct Description {
    /// In the order in which they first appear.
    pub names: Vec<Name>,
    pub sequences: Vec<Sequence>,
    pub items: Vec<Item>,
    pub constraints: Vec<Constraint>,
    /// The two texts as they were given, for errors to point into.
    pub layout_text: String,
    pub constraints_text: String,
}

impl Index<NameId> for Description {
    type Output = Name;

    fn index(&self, name: NameId) -> &Name {
        &self.names[name.0]
    }
}

impl Index<SequenceId> for Description {
    type Output = Sequence;

    fn index(&self, sequence: SequenceId) -> &Sequence {
        &self.sequences[sequence.0]
    }
}

/// A value of the input, or every value of a row. Alternatives that share a name share this.
#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub is_text: bool,
    pub notation: Notation,
    /// The repeats that hold it, outermost first, and then its own row if it is one.
    pub within: Vec<SequenceId>,
    /// In the layout's text.
    pub span: Range<usize>,
}

/// What the integer that an input holds for a name stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Plain,
    /// 0 is false and 1 is true.
    Boolean,
    /// So many units of `10^-places`. If it is fixed, it is printed with all its places.
    Real { places: u32, is_fixed: bool },
}

/// A row or a repeat. Two whose lengths are equal expressions pair up by position.
#[derive(Clone, Debug)]
pub struct Sequence {
    /// It uses only names that come earlier.
    pub length: Expr,
    /// The repeats that hold it, outermost first.
    pub within: Vec<SequenceId>,
    /// What a repeat is called, as in `edges[] { u v }`.
    pub label: Option<String>,
    pub structure: Structure,
}

/// What a function gets a row as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Structure {
    #[default]
    List,
    LinkedList,
    /// It is written as a row, but held as a repeat: see `binary_tree.rs`.
    Tree,
}

#[derive(Clone, Debug)]
pub enum Item {
    Value(NameId),
    /// An integer that is not printed, such as `nums.length`. It comes before whatever uses it.
    Hidden(NameId),
    Row(SequenceId, NameId),
    /// Each turn is one of the alternatives, and ends its line. Most repeats have just one.
    Repeat(SequenceId, Vec<Vec<Item>>),
    /// A number or word that stands for itself.
    Fixed(String),
    LineEnd,
}

#[derive(Clone, Debug)]
pub struct Constraint {
    pub rule: Rule,
    /// In the constraints' text.
    pub span: Range<usize>,
}

/// A rule holds at every place where all of its names have a value. Chains and lists arrive
/// split into pairs. Rules on a whole row hold afresh each time that the row occurs.
#[derive(Clone, Debug)]
pub enum Rule {
    Compare(Expr, Comparison, Expr),
    /// Where all that is `given` holds, so does all of some option.
    Either {
        given: Vec<Relation>,
        options: Vec<Vec<Relation>>,
    },
    /// The characters of a string, in the order given, without repeats.
    Alphabet(NameId, Vec<char>),
    NumberIn(NameId, Vec<i128>),
    WordIn(NameId, Vec<String>),
    /// No value, or tuple of values, comes twice. Strings may be distinct too.
    Distinct(Vec<NameId>),
    /// Each value stands so to the next: `Less` is increasing, and `NotEqual` forbids runs.
    Neighbours(NameId, Comparison),
    /// Each of `first..first + length` once.
    Permutation {
        name: NameId,
        first: i128,
    },
    /// The pairs are edges on the vertices `first..first + vertices`.
    Graph {
        property: GraphProperty,
        ends: [NameId; 2],
        vertices: Expr,
        first: i128,
    },
    /// Of the binary tree that holds this name.
    TreeShape(NameId, TreeProperty),
    Has(NameId, Quality),
    /// Each value of `part` is in the row, or each of its letters in the string, `whole`.
    Among {
        part: NameId,
        whole: NameId,
        /// Whether each comes equally often in both.
        is_rearranged: bool,
    },
}

pub type Relation = (Expr, Comparison, Expr);

/// What a name can be said to be, in one word.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Quality {
    Prime,
    /// The [`BRACKETS`] of a string match. Its other characters are free.
    Balanced,
    /// A string or a row reads the same backwards.
    Palindrome,
    /// A string has no space at either end, and no two together.
    Spaced,
    /// No value comes twice in all the rows of a matrix.
    AllDistinct,
    /// Each value is the position, from 0, of its parent in a tree. The first is the root, with -1.
    Parents,
}

pub const BRACKETS: [(char, char); 3] = [('(', ')'), ('[', ']'), ('{', '}')];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum TreeProperty {
    /// Every level is filled but perhaps the last, which is filled from the left.
    Complete,
    /// Every level is filled.
    Perfect,
    /// No node has just one child.
    Full,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum GraphProperty {
    Simple,
    Connected,
    Tree,
    Acyclic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    Less,
    AtMost,
    Equal,
    NotEqual,
    AtLeast,
    Greater,
}

/// A number. Parts with no names arrive folded into numbers, and a row's length as its own expression.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i128),
    /// Its digits, and how many of them follow the point. The last is no zero.
    Real(i128, u32),
    /// The name's value at the current place. Strings occur only on both sides of `=` or `!=`.
    Value(NameId),
    /// Its value at another position of its innermost sequence, from 1: `a[1]`, `a[n]`, `b[i+1]`.
    /// Where there is no such position, the rule does not apply.
    At(NameId, Box<Expr>),
    /// Its value at a position of each sequence around it. One more picks a string's character.
    Cell(NameId, Vec<Expr>),
    /// A fixed string or character, which another may equal.
    Word(String),
    /// The current position, from 1.
    Position(SequenceId),
    /// The length of a string.
    Length(NameId),
    Absolute(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    /// The total over the innermost sequence that holds the names of the expression.
    Sum(Box<Expr>),
    /// How often a character comes in one string.
    CountCharacter(NameId, char),
    /// How often a character comes in all the strings of the name's innermost sequence, as in a grid.
    CountInAll(NameId, char),
    /// How often a number comes in the name's innermost sequence.
    CountNumber(NameId, i128),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Never negative.
    Remainder,
    Power,
    Min,
    Max,
    /// Never negative.
    Gcd,
}
