//! What a function or a class takes, in terms that every language shares.

/// What a parameter or result holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Kind {
    Integer,
    Real,
    Boolean,
    Text,
    /// `ListNode`.
    LinkedList,
    /// `TreeNode`.
    Tree,
    List(Box<Kind>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    /// `None` where the source does not say.
    pub kind: Option<Kind>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub returns_nothing: bool,
    /// It is public, but seems meant only for the class's own use.
    pub is_helper: bool,
}

/// A function, or a class with the parameters of its constructor.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// Only a class has any.
    pub methods: Vec<Method>,
    pub returns_nothing: bool,
    /// It is a method of `Solution`, which is LeetCode's form.
    pub is_solution_method: bool,
}
