//! Removing and adding the items that an input counts: the values of a row, vertices, cases.
//!
//! Removing an item shortens each list that has a turn for it, lowers the count, and renumbers the
//! indices that point past it.

use std::collections::HashSet;
use std::ops::Range;

use super::draft::{Address, Draft, ListEdit};
use crate::inputs::compile::schema::{Formula, ListId, ListKind, Role, Schema, Var};
use crate::inputs::space::InputSpace;
use crate::model::random::Random;

/// Past this, sums of extents could overflow. Such a count is lowered as any other value is.
const GREATEST_EXTENT: usize = usize::MAX / 4;

/// One occurrence of a count, such as the `n` of one case, with all that depends on it.
#[derive(Clone)]
pub struct Dimension {
    count: Var,
    pub scope: Address,
    /// The number of items.
    pub extent: usize,
    pub lists: Vec<ListId>,
    /// The variables that point at its items, and the value that points at the first.
    pub indices: Vec<Var>,
    first: i128,
}

/// What becomes of the indices when items are removed.
#[derive(Clone, Copy, PartialEq)]
pub enum Reindex {
    Unchanged,
    /// They keep to their items. One whose item is gone takes the item before.
    Shift,
    /// A turn that points at a removed item is removed too.
    Drop,
    /// One whose item is gone takes what that pointed at, as in a cycle or a list of parents.
    Follow,
    /// The values above the removed one fall by one, as in a permutation.
    Rank,
}

pub fn dimensions(draft: &Draft<'_>) -> Vec<Dimension> {
    let (space, schema, mut all) = (draft.space, draft.schema(), Vec::new());
    let counts = |&var: &Var| matches!(schema.variables[var].role, Role::Size | Role::Count);
    for count in schema.vars().filter(counts).filter(|&var| schema.is_number(var)) {
        let values = draft.values(count, &[]).into_iter();
        let extents = values.filter_map(|it| Some((it.address, it.value.try_into().ok()?)));
        all.extend(along(space, count, extents));
    }
    for (id, list) in schema.lists.iter().enumerate() {
        let is_counted = all.iter().any(|dimension: &Dimension| dimension.lists.contains(&id));
        if !is_counted && space.range(list.length).value().is_none() {
            let lengths = draft.lengths(id, &[]);
            // Strings that must stay equally long, or alike, lose a letter together.
            let together = (lengths.len() > 1).then(|| (Address::new(), draft.longest(id, &[])));
            all.extend(along(space, list.length, together.into_iter().chain(lengths)));
        }
    }
    all
}

pub fn remove_any<'a>(draft: &Draft<'a>, random: &mut Random) -> Option<Draft<'a>> {
    let dimension = random.choose(&dimensions(draft))?.clone();
    let at = random.below(dimension.extent);
    Some(dimension.without(draft, at..at + 1, random.pick(dimension.ways(1))))
}

fn along(
    space: &InputSpace,
    count: Var,
    extents: impl Iterator<Item = (Address, usize)>,
) -> Vec<Dimension> {
    let (schema, tied) = (space.schema(), tied_to(space.schema(), count));
    let lists = (0..schema.lists.len()).filter(|&list| tied.contains(&schema.lists[list].length));
    let points_here =
        |&var: &Var| matches!(schema.variables[var].role, Role::Index(at) if tied.contains(&at));
    let (lists, indices) = (lists.collect(), Vec::from_iter(schema.vars().filter(points_here)));
    let first = indices.iter().map(|&var| space.range(var).low).min().unwrap_or(1).clamp(0, 1);
    let shared = Dimension { count, scope: Address::new(), extent: 0, lists, indices, first };
    let extents = extents.filter(|(_, extent)| (1..=GREATEST_EXTENT).contains(extent));
    extents.map(|(scope, extent)| Dimension { scope, extent, ..shared.clone() }).collect()
}

/// `count`, and the sizes that equations make follow it.
fn tied_to(schema: &Schema, count: Var) -> Vec<Var> {
    let mut tied = vec![count];
    let follows = |var: Var, tied: &[Var]| {
        let mut used = schema.equals(var).flat_map(Formula::vars);
        !tied.contains(&var) && used.any(|used| tied.contains(&used))
    };
    while let Some(var) = schema.with_role(Role::Size).find(|&var| follows(var, &tied)) {
        tied.push(var);
    }
    tied
}

impl Dimension {
    /// The ways worth trying when `width` items are removed.
    pub fn ways(&self, width: usize) -> &'static [Reindex] {
        use Reindex::*;
        match (self.indices.is_empty(), width) {
            (true, _) => &[Unchanged],
            (false, 1) => &[Drop, Follow, Shift, Rank, Unchanged],
            (false, _) => &[Drop, Shift, Unchanged],
        }
    }

    /// The draft without the items in `cut`.
    pub fn without<'a>(&self, original: &Draft<'a>, cut: Range<usize>, way: Reindex) -> Draft<'a> {
        let mut draft = original.clone();
        let gone = self.first + cut.start as i128..self.first + cut.end as i128;
        let done =
            if way == Reindex::Drop { self.drop_turns(&mut draft, &gone) } else { Vec::new() };
        for &var in self.indices.iter().filter(|_| way != Reindex::Unchanged) {
            let removed = self.first_removed(original, var, &cut);
            draft.change(var, &self.scope, |value| match (way, removed) {
                (Reindex::Rank, Some(removed)) => value - i128::from(value > removed),
                (Reindex::Follow, Some(removed)) if gone.contains(&value) => {
                    shifted(removed, &gone)
                }
                _ => shifted(value, &gone),
            });
        }
        for &list in self.lists.iter().filter(|list| !done.contains(list)) {
            draft.edit(list, &self.scope, &ListEdit::Cut(self.turns_of(original, list, &cut)));
        }
        draft.change(self.count, &self.scope, |count| count - cut.len() as i128);
        draft
    }

    /// The draft with the items in `part` twice over. If `is_blank`, the copies have no values.
    pub fn doubled<'a>(&self, from: &Draft<'a>, part: Range<usize>, is_blank: bool) -> Draft<'a> {
        let mut draft = from.clone();
        for &list in &self.lists {
            let turns = self.turns_of(from, list, &part);
            draft.edit(list, &self.scope, &ListEdit::Double(turns, is_blank));
        }
        draft.change(self.count, &self.scope, |count| count.saturating_add(part.len() as i128));
        draft
    }

    /// The draft with the vertex `gone` merged into `kept`, less the loops and repeated edges.
    pub fn merged<'a>(&self, original: &Draft<'a>, gone: i128, kept: i128) -> Option<Draft<'a>> {
        let (mut draft, at) = (original.clone(), usize::try_from(gone - self.first).ok()?);
        for &var in &self.indices {
            draft.change(var, &self.scope, |value| if value == gone { kept } else { value });
        }
        let ends = original.schema().graphs.iter().map(|graph| graph.ends);
        for [from, to] in ends.filter(|ends| self.indices.contains(&ends[0])) {
            let mut seen = HashSet::new();
            self.keep_turns(&mut draft, original.schema().list_of(from)?, |draft, address| {
                let edge = draft.get(from, address).zip(draft.get(to, address));
                edge.is_none_or(|(a, b)| a != b && seen.insert((a.min(b), a.max(b))))
            });
            put_ends_in_order(&mut draft, [from, to]);
        }
        Some(self.without(&draft, at..at + 1, Reindex::Drop))
    }

    /// The draft with two items exchanged, and the indices that point at them.
    pub fn relabelled<'a>(&self, original: &Draft<'a>, one: usize, other: usize) -> Draft<'a> {
        let (mut draft, labels) =
            (original.clone(), [one, other].map(|at| self.first + at as i128));
        let swap =
            |value| if labels.contains(&value) { labels[0] + labels[1] - value } else { value };
        self.indices.iter().for_each(|&var| draft.change(var, &self.scope, swap));
        for &list in &self.lists {
            if original.longest(list, &self.scope) == self.extent {
                draft.edit(list, &self.scope, &ListEdit::Swap(one, other));
            }
        }
        draft.schema().graphs.iter().for_each(|graph| put_ends_in_order(&mut draft, graph.ends));
        draft
    }

    /// A list may have several turns for each item, or none for the first.
    fn turns_of(&self, draft: &Draft<'_>, list: ListId, items: &Range<usize>) -> Range<usize> {
        let length = draft.longest(list, &self.scope);
        let (each, missing) = ((length / self.extent).max(1), self.extent.saturating_sub(length));
        let start = items.start.saturating_sub(missing);
        start * each..(start + items.len()) * each
    }

    /// The value of `var` in the first turn to be cut, if it is in one of the dimension's lists.
    fn first_removed(&self, draft: &Draft<'_>, var: Var, cut: &Range<usize>) -> Option<i128> {
        let list = draft.schema().list_of(var).filter(|list| self.lists.contains(list))?;
        draft.get(var, &[&self.scope[..], &[self.turns_of(draft, list, cut).start]].concat())
    }

    /// Removes the turns that point into `gone`. Gives the lists that so need no further cut.
    fn drop_turns(&self, draft: &mut Draft<'_>, gone: &Range<i128>) -> Vec<ListId> {
        let schema = draft.schema();
        let mut lists = Vec::from_iter(self.indices.iter().filter_map(|&var| schema.list_of(var)));
        lists.dedup();
        lists.retain(|&list| {
            let holds_edges = schema.lists[list].kind == ListKind::Repeat
                && schema.graphs.iter().any(|graph| schema.list_of(graph.ends[0]) == Some(list));
            schema.lists[list].depth >= self.scope.len()
                && (holds_edges || !self.lists.contains(&list))
        });
        for &list in &lists {
            let own = self.indices.iter().filter(|&&var| schema.list_of(var) == Some(list));
            self.keep_turns(draft, list, |draft, address| {
                !own.clone().filter_map(|&var| draft.get(var, address)).any(|at| gone.contains(&at))
            });
        }
        lists
    }

    fn keep_turns(
        &self,
        draft: &mut Draft<'_>,
        list: ListId,
        mut is_kept: impl FnMut(&Draft<'_>, &[usize]) -> bool,
    ) {
        let schema = draft.schema();
        for (scope, length) in draft.lengths(list, &self.scope) {
            let turns = (0..length).map(|turn| [&scope[..], &[turn]].concat());
            let marks = Vec::from_iter(turns.map(|address| is_kept(draft, &address)));
            for paired in (0..schema.lists.len()).filter(|&other| schema.are_paired(other, list)) {
                draft.edit(paired, &scope, &ListEdit::Retain(&marks));
            }
        }
    }
}

fn shifted(value: i128, gone: &Range<i128>) -> i128 {
    if value < gone.start { value } else { (value - (gone.end - gone.start)).max(gone.start - 1) }
}

fn put_ends_in_order(draft: &mut Draft<'_>, [from, to]: [Var; 2]) {
    if draft.schema().order(from, to).is_some() {
        for (one, other) in draft.edges([from, to], &[]) {
            draft.set(from, &one.address, one.value.min(other.value));
            draft.set(to, &other.address, one.value.max(other.value));
        }
    }
}
