//! Decides what each parameter of a function is given.

use crate::languages::text::function::{DeclaredParameter, Function, folded};
use crate::languages::text::scan::{self, CodeToken};
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::model::call::Parameter;
use crate::model::template;

/// What one parameter is given. The numbers are places among the input's items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArgumentSlot {
    Item(usize),
    Length(usize),
    /// C: the length of each row of a list of lists.
    Widths(usize),
    /// C: where the function writes its result's length.
    ResultLength,
    ResultWidths,
}

pub struct Binding {
    pub function: Function,
    /// The type of each of the input's items.
    pub items: Vec<DeclaredType>,
    /// One for each parameter, but for those at the end that keep their defaults.
    pub slots: Vec<ArgumentSlot>,
    pub notes: Vec<String>,
    /// A parameter that could get the row's length, although nothing says that it means that.
    pub unexplained: Option<String>,
}

impl Binding {
    pub fn new(function: &Function, given: &[Parameter]) -> Option<Self> {
        let row = DeclaredType { depth: 1, leaf: LeafType::Integer };
        let items = given.iter().map(|item| item.kind.as_ref().map_or(row, DeclaredType::of_kind));
        let declared = &function.parameters;
        let mut matcher =
            ParameterMatcher { declared, given, items: items.collect(), heeds_names: true };
        let required = declared.iter().filter(|parameter| !parameter.is_optional).count();
        let counts = || required..=declared.len();
        let in_order = |matcher: &ParameterMatcher| {
            counts().find_map(|count| Some((matcher.by_position(count)?, Vec::new())))
        };
        let mut unexplained = None;
        let (slots, notes) = in_order(&matcher)
            .or_else(|| counts().find_map(|count| matcher.by_name(count)))
            .or_else(|| {
                let (slots, name) = matcher.with_spare_integer(required)?;
                unexplained = name;
                Some((slots, Vec::new()))
            })
            .or_else(|| {
                matcher.heeds_names = false;
                in_order(&matcher)
            })?;
        Some(Self { function: function.clone(), items: matcher.items, slots, notes, unexplained })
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
    /// function's `name`, each item's `depths` and `conversions`, and the `slots`, where i stands
    /// for item i and -1 - i for its length.
    pub fn fill(&self, harness: &str, own: &[(&str, String)]) -> String {
        let depths = self.items.iter().map(|item| item.depth.to_string());
        let conversions = (0..self.items.len()).map(|at| self.conversion(at));
        let slots = self.slots.iter().filter_map(|slot| match slot {
            ArgumentSlot::Item(item) => Some(item.to_string()),
            ArgumentSlot::Length(item) => Some(format!("-{}", item + 1)),
            _ => None,
        });
        let shared = [
            ("name", self.function.name.clone()),
            ("depths", Vec::from_iter(depths).join(", ")),
            ("conversions", Vec::from_iter(conversions).join(" ")),
            ("slots", Vec::from_iter(slots).join(", ")),
        ];
        template::fill(harness, &[&shared, own].concat())
    }

    /// For languages without types: what the harness makes of this item's values.
    pub fn conversion(&self, at: usize) -> &'static str {
        let (item, taker) = (self.items[at], self.taker(at));
        let of = taker.map_or(DeclaredType::UNKNOWN, |parameter| parameter.of);
        let mut spelling = taker.into_iter().flat_map(|parameter| &parameter.spelling);
        match of.leaf {
            _ if of.depth > item.depth => "characters",
            LeafType::Boolean => "boolean",
            LeafType::Text | LeafType::Character => "text",
            _ if item.leaf == LeafType::Text || taker.is_none() => "text",
            _ if spelling.any(|token| token.is_any("bigint BigInt")) => "bigint",
            _ => "integer",
        }
    }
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

/// The parameters that an input must supply: all but those that C needs to pass lists about.
pub fn parameters(function: &Function) -> Vec<Parameter> {
    let declared = &function.parameters;
    let is_pointers_length = |at: usize| {
        let is_bare =
            |other: &DeclaredParameter| other.is_pointer() && bookkeeping(other).is_none();
        let follows = at > 0 && is_bare(&declared[at - 1]);
        let name = folded(&declared[at].name);
        let is_named_for =
            |other: &DeclaredParameter| is_bare(other) && name.starts_with(&folded(&other.name));
        let is_only_for =
            |other: &DeclaredParameter| is_bare(other) && other.of.leaf != LeafType::Character;
        // Beside `numsSize`, an `n` means something else.
        let is_alone = declared.iter().filter(|other| is_length(other)).count() == 1;
        is_length(&declared[at])
            && (declared.iter().any(is_named_for)
                || (follows && is_only_for(&declared[at - 1]))
                || (is_alone && declared.iter().any(is_only_for)))
    };
    let kept = (0..declared.len()).filter(|&at| {
        !declared[at].is_optional && bookkeeping(&declared[at]).is_none() && !is_pointers_length(at)
    });
    kept.map(|at| Parameter { name: declared[at].name.clone(), kind: declared[at].of.kind() })
        .collect()
}

/// The slot of a pointer that holds no data of the problem's. The item of `Widths` is not yet set.
fn bookkeeping(parameter: &DeclaredParameter) -> Option<ArgumentSlot> {
    let name = folded(&parameter.name);
    match name.as_str() {
        _ if !parameter.is_pointer() => None,
        "returnsize" | "resultcount" => Some(ArgumentSlot::ResultLength),
        "returncolumnsizes" => Some(ArgumentSlot::ResultWidths),
        _ => (name.ends_with("colsize") || name.ends_with("colsizes"))
            .then_some(ArgumentSlot::Widths(0)),
    }
}

fn means_length(name: &str) -> bool {
    let folded = folded(name);
    matches!(&*folded, "n" | "m" | "num" | "sz" | "cnt")
        || ["n_", "num_", "len"].iter().any(|start| name.to_lowercase().starts_with(start))
        || ["size", "count", "length", "len"].iter().any(|end| folded.ends_with(end))
}

fn is_length(parameter: &DeclaredParameter) -> bool {
    parameter.may_be_integer() && means_length(&parameter.name)
}

struct ParameterMatcher<'a> {
    declared: &'a [DeclaredParameter],
    given: &'a [Parameter],
    items: Vec<DeclaredType>,
    /// Where no type is declared, the name is the only sign of one.
    heeds_names: bool,
}

impl ParameterMatcher<'_> {
    fn namesake(&self, parameter: usize) -> Option<usize> {
        let name = &self.declared[parameter].name;
        let exact = self.given.iter().position(|item| item.name == *name);
        exact.or_else(|| self.given.iter().position(|item| folded(&item.name) == folded(name)))
    }

    fn fits(&self, parameter: usize, item: usize) -> bool {
        let declared = &self.declared[parameter];
        let suits_name = match self.namesake(parameter) {
            Some(other) => self.items[other] == self.items[item],
            None => !means_length(&declared.name) || self.items[item].depth == 0,
        };
        let is_belied = self.heeds_names && declared.of == DeclaredType::UNKNOWN && !suits_name;
        declared.of.takes(self.items[item]) && !is_belied
    }

    /// Whether it is a length that follows a pointer, as `numsSize` does.
    fn measures_pointer(&self, parameter: usize) -> bool {
        let before = self.declared[..parameter].last();
        before.is_some_and(|before| before.is_pointer() && before.of.leaf != LeafType::Character)
            && is_length(&self.declared[parameter])
    }

    /// The first `count` parameters, without C's bookkeeping.
    fn wanting(&self, count: usize) -> Vec<usize> {
        (0..count).filter(|&at| bookkeeping(&self.declared[at]).is_none()).collect()
    }

    fn by_position(&self, count: usize) -> Option<Vec<ArgumentSlot>> {
        let wanting = self.wanting(count);
        let pairs = Vec::from_iter(wanting.iter().copied().zip(0..self.items.len()));
        let fits = wanting.len() == self.items.len() && pairs.iter().all(|&(p, i)| self.fits(p, i));
        // `numsSize` is never the `k` that happens to stand in its place.
        let steals = |&(parameter, item): &(usize, usize)| {
            self.measures_pointer(parameter) && !means_length(&self.given[item].name)
        };
        (fits && !pairs.iter().any(steals)).then(|| self.slots(count, &pairs))?
    }

    /// Pairs equal names, then the rest in order. Lengths may be left over on either side.
    fn by_name(&self, count: usize) -> Option<(Vec<ArgumentSlot>, Vec<String>)> {
        let mut wanting = self.wanting(count);
        let mut pairs = Vec::<(usize, usize)>::new();
        let is_free = |pairs: &[(usize, usize)], item| pairs.iter().all(|pair| pair.1 != item);
        wanting.retain(|&parameter| {
            let item = self.namesake(parameter);
            let item = item.filter(|&item| self.fits(parameter, item) && is_free(&pairs, item));
            pairs.extend(item.map(|item| (parameter, item)));
            item.is_none()
        });
        let is_count = |item: usize| {
            self.items[item].depth == 0
                && self.items[item].leaf == LeafType::Integer
                && means_length(&self.given[item].name)
        };
        wanting.retain(|&parameter| !self.measures_pointer(parameter));
        wanting.sort_by_key(|&parameter| is_length(&self.declared[parameter]));
        for parameter in wanting {
            let is_length = is_length(&self.declared[parameter]);
            let free = (0..self.items.len()).filter(|&item| is_free(&pairs, item));
            let mut fitting = free.filter(|&item| self.fits(parameter, item));
            match fitting.find(|&item| !is_count(item)) {
                Some(item) => pairs.push((parameter, item)),
                None if is_length => {}
                None => return None,
            }
        }
        let unused = Vec::from_iter((0..self.items.len()).filter(|&item| is_free(&pairs, item)));
        let has_lists = self.items.iter().any(|item| item.depth > 0 || item.leaf == LeafType::Text);
        if !unused.iter().all(|&item| is_count(item) && has_lists) {
            return None;
        }
        let names = unused.iter().map(|&item| &self.given[item].name);
        let note =
            |name| format!("the function has no parameter for `{name}`, so it is not passed");
        Some((self.slots(count, &pairs)?, names.map(note).collect()))
    }

    /// Gives a plain row's length to a second parameter, which is named if it may mean something
    /// else. Beside a pointer it cannot, or the function would not know where the row ends.
    fn with_spare_integer(&self, count: usize) -> Option<(Vec<ArgumentSlot>, Option<String>)> {
        let (&[item], &[first, second]) = (&self.items[..], &self.wanting(count)[..]) else {
            return None;
        };
        let is_integer_first = match self.declared[first].of {
            DeclaredType::UNKNOWN => {
                self.declared[second].of.depth > 0 || self.declared[first].name == "k"
            }
            of => of.depth == 0,
        };
        let (row, spare) = if is_integer_first { (second, first) } else { (first, second) };
        let (fits, spare) = (self.declared[row].of.takes(item), &self.declared[spare]);
        let is_length = means_length(&spare.name) || self.declared[row].is_pointer();
        let unexplained = (!is_length).then(|| spare.name.clone());
        (fits && item.depth == 1 && spare.may_be_integer())
            .then(|| Some((self.slots(count, &[(row, 0)])?, unexplained)))?
    }

    /// Completes the pairs of a parameter and an item: what is left is lengths and bookkeeping.
    fn slots(&self, count: usize, pairs: &[(usize, usize)]) -> Option<Vec<ArgumentSlot>> {
        let item_of = |parameter| pairs.iter().find(|pair| pair.0 == parameter).map(|pair| pair.1);
        let is_list = |parameter: &usize| {
            let depth = self.declared[*parameter].of.depth;
            item_of(*parameter).is_some_and(|item| depth.max(self.items[item].depth) > 0)
        };
        let lists = Vec::from_iter((0..count).filter(is_list));
        let mut lengths = self.wanting(count);
        lengths.retain(|&parameter| item_of(parameter).is_none());
        let nearest = |at: usize| lists.iter().rfind(|&&list| list < at).or(lists.first());
        let measured = |at: usize| match lengths.len() {
            all if all == lists.len() => lists.get(lengths.binary_search(&at).ok()?),
            all if all < lists.len() => nearest(at),
            _ => None,
        };
        let slot = |at: usize| match (item_of(at), bookkeeping(&self.declared[at])) {
            (Some(item), _) => Some(ArgumentSlot::Item(item)),
            (None, Some(ArgumentSlot::Widths(_))) => {
                item_of(*nearest(at)?).map(ArgumentSlot::Widths)
            }
            (None, Some(slot)) => Some(slot),
            (None, None) => item_of(*measured(at)?).map(ArgumentSlot::Length),
        };
        (0..count).map(slot).collect()
    }
}

fn compact(spelling: &[CodeToken]) -> String {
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
        let of = item.kind.as_ref().map_or(DeclaredType::UNKNOWN, DeclaredType::of_kind);
        let leaf = if of.leaf == LeafType::Text { "string" } else { "integer" };
        format!("{}: {leaf}{}", item.name, "[]".repeat(of.depth))
    });
    format!(
        "the function {}({}) does not fit the input, which holds ({})",
        function.name,
        Vec::from_iter(declared).join(", "),
        Vec::from_iter(items).join(", ")
    )
}
