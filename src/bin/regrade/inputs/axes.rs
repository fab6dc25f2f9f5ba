//! What an input has so many of. Taking one away shortens its lists, lowers its count, and moves
//! the indices that point past it.

use std::ops::Range;

use super::InputSpace;
use super::draft::{Draft, Edit, Path};
use super::plan::{Kind, ListId, ListKind, Plan, Role, Term, Var};
use crate::model::random::Random;

/// Past this, sums of extents could overflow. Such a count is lowered as any other value is.
const MOST_THINGS: usize = usize::MAX / 4;

/// One count, where it occurs once.
#[derive(Clone)]
pub struct Axis {
    count: Var,
    pub scope: Path,
    pub extent: usize,
    pub lists: Vec<ListId>,
    /// The variables that point along it, and the value that points at its first.
    pub indices: Vec<Var>,
    pub first: i128,
}

/// What becomes of the indices when things are taken away.
#[derive(Clone, Copy, PartialEq)]
pub enum Pointers {
    Stay,
    /// They keep to their things. One whose thing is gone takes the thing before.
    Shift,
    /// A turn that points at what is gone goes too.
    Drop,
    /// One whose thing is gone takes what that pointed at, as in a cycle or a list of parents.
    Follow,
    /// The values that are left close ranks, as in a permutation.
    Rank,
}

pub fn axes(form: &InputSpace, draft: &Draft<'_>) -> Vec<Axis> {
    let plan = form.plan();
    let is_named_count = |&var: &Var| {
        plan.variables[var].kind == Kind::Number
            && matches!(plan.variables[var].role, Role::Size | Role::Count)
    };
    let mut axes = Vec::new();
    for count in (0..plan.variables.len()).filter(is_named_count) {
        let values = draft.cells_of(count, &[]).into_iter();
        let extents =
            values.filter_map(|cell| Some((cell.path, usize::try_from(cell.value).ok()?)));
        axes.extend(along(form, count, extents));
    }
    for (id, list) in plan.lists.iter().enumerate() {
        let is_tied = axes.iter().any(|axis: &Axis| axis.lists.contains(&id));
        if !is_tied && form.range(list.length).value().is_none() {
            let lengths = draft.lengths(id, &[]);
            // Strings that must stay equally long, or alike, lose a letter together.
            let longest = lengths.iter().map(|found| found.1).max().filter(|_| lengths.len() > 1);
            axes.extend(along(
                form,
                list.length,
                longest.map(|length| (Path::new(), length)).into_iter().chain(lengths),
            ));
        }
    }
    axes
}

pub fn less_a_thing<'a>(
    form: &InputSpace,
    draft: &Draft<'a>,
    random: &mut Random,
) -> Option<Draft<'a>> {
    let all = axes(form, draft);
    let axis = all.get(random.below(all.len().max(1)))?;
    let at = random.below(axis.extent);
    Some(axis.without(draft, at..at + 1, random.pick(axis.ways(1))))
}

fn along(form: &InputSpace, count: Var, extents: impl Iterator<Item = (Path, usize)>) -> Vec<Axis> {
    let (plan, tied) = (form.plan(), tied_to(form.plan(), count));
    let lists = Vec::from_iter(
        (0..plan.lists.len()).filter(|&list| tied.contains(&plan.lists[list].length)),
    );
    let points_here =
        |&var: &Var| matches!(plan.variables[var].role, Role::Index(at) if tied.contains(&at));
    let indices = Vec::from_iter((0..plan.variables.len()).filter(points_here));
    let first = indices.iter().map(|&var| form.range(var).low).min().unwrap_or(1).clamp(0, 1);
    let axis = |(scope, extent)| Axis {
        count,
        scope,
        extent,
        lists: lists.clone(),
        indices: indices.clone(),
        first,
    };
    extents.filter(|(_, extent)| (1..=MOST_THINGS).contains(extent)).map(axis).collect()
}

/// `count`, and the sizes that equations make follow it.
fn tied_to(plan: &Plan, count: Var) -> Vec<Var> {
    let mut tied = vec![count];
    let follows = |var: Var, tied: &[Var]| {
        !tied.contains(&var)
            && plan.equals(var).flat_map(Term::vars).any(|used| tied.contains(&used))
    };
    while let Some(var) = plan.with_role(Role::Size).find(|&var| follows(var, &tied)) {
        tied.push(var);
    }
    tied
}

impl Axis {
    pub fn ways(&self, width: usize) -> &'static [Pointers] {
        use Pointers::*;
        match (self.indices.is_empty(), width) {
            (true, _) => &[Stay],
            (false, 1) => &[Drop, Follow, Shift, Rank, Stay],
            (false, _) => &[Drop, Shift, Stay],
        }
    }

    /// The draft without the things in `cut`.
    pub fn without<'a>(
        &self,
        original: &Draft<'a>,
        cut: Range<usize>,
        pointers: Pointers,
    ) -> Draft<'a> {
        let (plan, mut draft) = (original.plan, original.clone());
        let gone = self.first + cut.start as i128..self.first + cut.end as i128;
        let mut cut_already = Vec::new();
        if pointers == Pointers::Drop {
            cut_already = self.drop_turns(&mut draft, &|value| gone.contains(&value));
        }
        for &var in self.indices.iter().filter(|_| pointers != Pointers::Stay) {
            let own = self.own_value(original, var, &cut);
            draft.change(var, &self.scope, |value| match (pointers, own) {
                (Pointers::Rank, Some(own)) => value - i128::from(value > own),
                (Pointers::Follow, Some(own)) if gone.contains(&value) => closed_up(own, &gone),
                _ => closed_up(value, &gone),
            });
        }
        for &list in self.lists.iter().filter(|list| !cut_already.contains(list)) {
            draft.edit(list, &self.scope, &Edit::Cut(self.turns_of(original, list, &cut)));
        }
        if plan.variables[self.count].kind == Kind::Number {
            draft.change(self.count, &self.scope, |count| count - cut.len() as i128);
        }
        draft
    }

    /// The draft with the things in `part` twice over. If `is_fresh`, the copies are left to chance.
    pub fn with_more<'a>(
        &self,
        original: &Draft<'a>,
        part: Range<usize>,
        is_fresh: bool,
    ) -> Draft<'a> {
        let mut draft = original.clone();
        for &list in &self.lists {
            let turns = self.turns_of(original, list, &part);
            draft.edit(list, &self.scope, &Edit::Double { turns, is_fresh });
        }
        if original.plan.variables[self.count].kind == Kind::Number {
            draft.change(self.count, &self.scope, |count| count.saturating_add(part.len() as i128));
        }
        draft
    }

    /// The draft with the thing `gone` merged into the thing `kept`. Both are values of indices.
    pub fn merged<'a>(&self, original: &Draft<'a>, gone: i128, kept: i128) -> Option<Draft<'a>> {
        let (mut draft, at) = (original.clone(), usize::try_from(gone - self.first).ok()?);
        for &var in &self.indices {
            draft.change(var, &self.scope, |value| if value == gone { kept } else { value });
        }
        for graph in
            original.plan.graphs.iter().filter(|graph| self.indices.contains(&graph.ends[0]))
        {
            let [from, to] = graph.ends;
            let mut seen = std::collections::HashSet::new();
            let mut is_kept = |path: &[usize], draft: &Draft<'_>| match (
                draft.get(from, path),
                draft.get(to, path),
            ) {
                (Some(a), Some(b)) => a != b && seen.insert((a.min(b), a.max(b))),
                _ => true,
            };
            self.keep_turns(&mut draft, original.plan.list_of(from)?, &mut is_kept);
            put_ends_in_order(&mut draft, graph.ends);
        }
        Some(self.without(&draft, at..at + 1, Pointers::Drop))
    }

    /// The draft with two things' labels exchanged.
    pub fn relabelled<'a>(&self, original: &Draft<'a>, one: usize, other: usize) -> Draft<'a> {
        let (mut draft, a, b) =
            (original.clone(), self.first + one as i128, self.first + other as i128);
        for &var in &self.indices {
            draft.change(var, &self.scope, |value| {
                if value == a {
                    b
                } else if value == b {
                    a
                } else {
                    value
                }
            });
        }
        for &list in self.lists.iter().filter(|&&list| self.length(original, list) == self.extent) {
            draft.edit(list, &self.scope, &Edit::Swap(one, other));
        }
        original.plan.graphs.iter().for_each(|graph| put_ends_in_order(&mut draft, graph.ends));
        draft
    }

    fn length(&self, draft: &Draft<'_>, list: ListId) -> usize {
        draft.lengths(list, &self.scope).iter().map(|found| found.1).max().unwrap_or(0)
    }

    /// A list may have several turns for each thing, or none for the first.
    fn turns_of(&self, draft: &Draft<'_>, list: ListId, cut: &Range<usize>) -> Range<usize> {
        let length = self.length(draft, list);
        let (each, missing) = ((length / self.extent).max(1), self.extent.saturating_sub(length));
        let start = cut.start.saturating_sub(missing);
        start * each..(start + cut.len()) * each
    }

    /// The value that `var` has in the first turn to be cut, if it is in one of the axis's lists.
    fn own_value(&self, draft: &Draft<'_>, var: Var, cut: &Range<usize>) -> Option<i128> {
        let list = draft.plan.list_of(var).filter(|list| self.lists.contains(list))?;
        draft.get(var, &[&self.scope[..], &[self.turns_of(draft, list, cut).start]].concat())
    }

    /// Removes the turns that point at what `is_gone`, and says which lists of edges it saw to.
    fn drop_turns(&self, draft: &mut Draft<'_>, is_gone: &dyn Fn(i128) -> bool) -> Vec<ListId> {
        let plan = draft.plan;
        let mut lists = Vec::from_iter(self.indices.iter().filter_map(|&var| plan.list_of(var)));
        lists.dedup();
        lists.retain(|&list| {
            let holds_edges =
                plan.graphs.iter().any(|graph| plan.list_of(graph.ends[0]) == Some(list));
            let is_inside = plan.lists[list].depth >= self.scope.len();
            is_inside
                && (!self.lists.contains(&list)
                    || (holds_edges && plan.lists[list].kind == ListKind::Repeat))
        });
        for &list in &lists {
            let own = self.indices.iter().filter(|&&var| plan.list_of(var) == Some(list));
            self.keep_turns(draft, list, &mut |path, draft| {
                !own.clone().any(|&var| draft.get(var, path).is_some_and(is_gone))
            });
        }
        lists
    }

    fn keep_turns(
        &self,
        draft: &mut Draft<'_>,
        list: ListId,
        is_kept: &mut dyn FnMut(&[usize], &Draft<'_>) -> bool,
    ) {
        for (path, length) in draft.lengths(list, &self.scope) {
            let kept = Vec::from_iter(
                (0..length).map(|turn| is_kept(&[&path[..], &[turn]].concat(), draft)),
            );
            let twins =
                (0..draft.plan.lists.len()).filter(|&twin| draft.plan.are_paired(twin, list));
            Vec::from_iter(twins).into_iter().for_each(|twin| draft.retain(twin, &path, &kept));
        }
    }
}

fn closed_up(value: i128, gone: &Range<i128>) -> i128 {
    if value < gone.start { value } else { (value - (gone.end - gone.start)).max(gone.start - 1) }
}

fn put_ends_in_order(draft: &mut Draft<'_>, [from, to]: [Var; 2]) {
    if draft.plan.order(from, to).is_some() {
        for (one, other) in draft.cells_of(from, &[]).into_iter().zip(draft.cells_of(to, &[])) {
            draft.set(from, &one.path, one.value.min(other.value));
            draft.set(to, &other.path, one.value.max(other.value));
        }
    }
}
