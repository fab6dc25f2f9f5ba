//! Pairs a function's parameters with an input's items: by position, by name, or as lengths.

use crate::languages::text::function::{DeclaredParameter, Function, folded};
use crate::languages::text::types::{DeclaredType, LeafType};
use crate::model::call::Parameter;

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

pub struct Pairing {
    pub slots: Vec<ArgumentSlot>,
    pub notes: Vec<String>,
    pub unexplained: Option<String>,
}

/// `items` has the type of each of `given`.
pub fn pair(function: &Function, given: &[Parameter], items: &[DeclaredType]) -> Option<Pairing> {
    let declared = &function.parameters;
    let mut matcher = ParameterMatcher { declared, given, items, heeds_names: true };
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
    Some(Pairing { slots, notes, unexplained })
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
        "returnsize" | "retsize" | "resultcount" => Some(ArgumentSlot::ResultLength),
        "returncolumnsizes" | "retcolsize" => Some(ArgumentSlot::ResultWidths),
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
    items: &'a [DeclaredType],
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
        // JavaScript's one word stands for integers and reals alike.
        let is_number = declared.spelling.iter().any(|token| token.is("number"));
        let leaf = if is_number && declared.of.leaf == LeafType::Integer {
            LeafType::Real
        } else {
            declared.of.leaf
        };
        DeclaredType { leaf, ..declared.of }.takes(self.items[item]) && !is_belied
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
        let (&[item], &[first, second]) = (self.items, &self.wanting(count)[..]) else {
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
