//! What each parameter of a function, or of a class's constructor and methods, is given.

pub use super::matcher::ArgumentSlot;
use super::matcher::{self, Pairing};
use crate::languages::text::function::{DeclaredParameter, Function};
use crate::languages::text::scan::{self, CodeToken};
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::model::call::Parameter;
use crate::model::template;

pub struct Binding {
    /// For a class, its constructor. One that is not written out has the class's name.
    pub function: Function,
    /// One for each of the call's methods, in their order. Only a class has any.
    pub methods: Vec<Binding>,
    /// The type of each of the input's items. It is of nodes only if the function gets nodes.
    pub items: Vec<DeclaredType>,
    /// One for each parameter, but for those at the end that keep their defaults.
    pub slots: Vec<ArgumentSlot>,
    pub notes: Vec<String>,
    /// A parameter that could get the row's length, although nothing says that it means that.
    pub unexplained: Option<String>,
}

impl Binding {
    pub fn new(function: &Function, given: &[Parameter]) -> Option<Self> {
        let mut items = Vec::from_iter(given.iter().map(item_type));
        let Pairing { slots, notes, unexplained } = matcher::pair(function, given, &items)?;
        // A list of values and a list of nodes are the same on the wire.
        for (slot, parameter) in slots.iter().zip(&function.parameters) {
            match *slot {
                ArgumentSlot::Item(at) if parameter.of.is_nodes() => items[at] = parameter.of,
                ArgumentSlot::Item(at) if parameter.of.leaf != LeafType::Unknown => {
                    items[at] = items[at].flattened();
                }
                _ => {}
            }
        }
        let (function, methods) = (function.clone(), Vec::new());
        Some(Self { function, methods, items, slots, notes, unexplained })
    }

    pub fn is_class(&self) -> bool {
        !self.methods.is_empty()
    }

    /// The function or the constructor, and then each method.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(&self.methods)
    }

    /// An untyped grid whose cells are assigned gets lists of characters, since strings are fixed.
    pub fn with_writable_grids(mut self, source: &[CodeToken]) -> Self {
        let strings = DeclaredType { depth: 1, leaf: LeafType::Text };
        for (parameter, slot) in self.function.parameters.iter_mut().zip(&self.slots) {
            if parameter.of.leaf == LeafType::Unknown
                && matches!(slot, ArgumentSlot::Item(item) if self.items[*item] == strings)
                && assigned_depths(source, &parameter.name).min() == Some(2)
            {
                parameter.of = DeclaredType { depth: 2, leaf: LeafType::Character };
            }
        }
        self
    }

    /// The parameter that gets this item. Only an integer can be left unused.
    pub fn taker(&self, item: usize) -> Option<&DeclaredParameter> {
        let at = self.slots.iter().position(|&slot| slot == ArgumentSlot::Item(item))?;
        Some(&self.function.parameters[at])
    }

    /// Fills in a harness that calls by reflection. Beside the language's `own` blanks it has the
    /// `plan`: a row for each of [`Self::all`], with `;` between them.
    pub fn fill(&self, harness: &str, own: &[(&str, String)]) -> String {
        let plan = ("plan", Vec::from_iter(self.all().map(Self::plan)).join(";"));
        template::fill(harness, &[&[plan], own].concat())
    }

    /// Such as `merge|1:integer 0:tree|0 -1 1|value`: the name, each item's depth and conversion,
    /// the slots, and the result. Slot i is item i, and -1 - i is its length. The result is `void`,
    /// `boolean`, `nodes` if a null in it is an empty list or tree, or else `value`.
    fn plan(&self) -> String {
        let item =
            |(at, item): (usize, &DeclaredType)| format!("{}:{}", item.depth, self.conversion(at));
        let items = Vec::from_iter(self.items.iter().enumerate().map(item));
        let slots = Vec::from_iter(self.slots.iter().filter_map(|slot| match slot {
            ArgumentSlot::Item(item) => Some(item.to_string()),
            ArgumentSlot::Length(item) => Some(format!("-{}", item + 1)),
            _ => None,
        }));
        let result = match self.function.result {
            DeclaredType::NOTHING => "void",
            DeclaredType { depth: 0, leaf: LeafType::Boolean } => "boolean",
            DeclaredType::UNKNOWN if self.items.iter().any(|item| item.is_nodes()) => "nodes",
            of if of.is_nodes() => "nodes",
            _ => "value",
        };
        format!("{}|{}|{}|{result}", self.function.name, items.join(" "), slots.join(" "))
    }

    /// For languages without types: what the harness makes of this item's values.
    pub fn conversion(&self, at: usize) -> &'static str {
        let (item, taker) = (self.items[at], self.taker(at));
        let of = taker.map_or(DeclaredType::UNKNOWN, |parameter| parameter.of);
        let mut spelling = taker.into_iter().flat_map(|parameter| &parameter.spelling);
        let is_either = |leaf| of.leaf == leaf || item.leaf == leaf;
        match of.leaf {
            _ if item.leaf == LeafType::LinkedList => "list",
            _ if item.leaf == LeafType::Tree => "tree",
            _ if of.depth > item.depth => "characters",
            LeafType::Text | LeafType::Character => "text",
            _ if is_either(LeafType::Boolean) => "boolean",
            _ if item.leaf == LeafType::Text => "text",
            _ if is_either(LeafType::Real) => "real",
            _ if spelling.any(|token| token.is_any("bigint BigInt")) => "bigint",
            _ => "integer",
        }
    }
}

fn item_type(item: &Parameter) -> DeclaredType {
    let row = DeclaredType { depth: 1, leaf: LeafType::Integer };
    item.kind.as_ref().map_or(row, DeclaredType::of_kind)
}

/// How many subscripts each assignment to `name` has. `self.grid = …` assigns a field, not `grid`.
fn assigned_depths(source: &[CodeToken], name: &str) -> impl Iterator<Item = usize> {
    (0..source.len()).filter(move |&at| source[at].is(name)).filter_map(|at| {
        let (mut next, mut depth) = (at + 1, 0);
        while source.get(next)?.is("[") {
            (next, depth) = (scan::closing(source, next) + 1, depth + 1);
        }
        let is_field = depth == 0 && at > 0 && source[at - 1].is(".");
        (source[next].is("=") && !is_field).then_some(depth)
    })
}

/// A type as it would be typed.
pub fn compact(spelling: &[CodeToken]) -> String {
    let words = spelling.chunk_by(|one, next| one.is_word() && next.is_word());
    String::from_iter(words.map(scan::spelled)).replace("...", "[]")
}

/// Why no binding was found.
pub fn mismatch(function: &Function, given: &[Parameter]) -> String {
    let declared = function.parameters.iter().map(|parameter| match &parameter.spelling[..] {
        [] => parameter.name.clone(),
        spelling => format!("{}: {}", parameter.name, compact(spelling)),
    });
    let items = given.iter().map(|item| {
        let of = item_type(item);
        let leaf = match of.leaf {
            LeafType::Text => "string",
            LeafType::Real => "real",
            LeafType::Boolean => "boolean",
            LeafType::LinkedList => "ListNode",
            LeafType::Tree => "TreeNode",
            _ => "integer",
        };
        format!("{}: {leaf}{}", item.name, "[]".repeat(of.depth))
    });
    format!(
        "the function {}({}) does not fit the input, which holds ({})",
        function.name,
        Vec::from_iter(declared).join(", "),
        Vec::from_iter(items).join(", ")
    )
}
