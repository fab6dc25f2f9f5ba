//! An input taken apart by variable, to be edited freely and then mended into a legal one.

use std::ops::Range;

use super::build::Source;
use super::interval::Interval;
use super::plan::{Kind, ListId, Plan, Role, Step, Var};
use super::state::State;
use crate::description::input::{Input, Value};

/// The turn of each list around something, outermost first, from 0.
pub type Path = Vec<usize>;

#[derive(Clone, Default)]
enum Tree {
    #[default]
    Missing,
    Leaf(i128),
    Branch(Vec<Tree>),
}

#[derive(Clone)]
pub struct Draft<'a> {
    pub plan: &'a Plan,
    /// For each variable, its values, nested as its lists are.
    trees: Vec<Tree>,
}

#[derive(Clone)]
pub struct Cell {
    pub var: Var,
    pub path: Path,
    pub value: i128,
}

/// Calls `see` on each number, letter, word and choice of `input`, in order.
pub fn visit(plan: &Plan, input: &Input, see: &mut dyn FnMut(Var, &[usize], i128)) {
    Visitor { plan, path: Vec::new(), see, see_list: &mut |_, _, _| {} }
        .steps(&plan.steps, &input.0);
}

struct Visitor<'a> {
    plan: &'a Plan,
    path: Path,
    see: &'a mut dyn FnMut(Var, &[usize], i128),
    see_list: &'a mut dyn FnMut(ListId, &[usize], usize),
}

impl Visitor<'_> {
    fn steps(&mut self, steps: &[Step], values: &[Value]) {
        for (&step, value) in steps.iter().filter(|step| !matches!(step, Step::Fixed)).zip(values) {
            match (step, value) {
                (_, Value::Text(text)) => self.text(step, text),
                (Step::Value(var) | Step::Hidden(var), Value::Integer(value)) => {
                    (self.see)(var, &self.path, *value)
                }
                (Step::List(list), Value::Integers(row)) => {
                    self.turns(list, row, |this, marker, &value| {
                        (this.see)(marker, &this.path, value);
                    })
                }
                (Step::List(list), Value::Texts(row)) => self.turns(list, row, |this, _, text| {
                    this.text(this.plan.lists[list].bodies[0][0], text);
                }),
                (Step::List(list), Value::Repeat(turns)) => {
                    self.turns(list, turns, |this, marker, turn| {
                        (this.see)(marker, &this.path, turn.alternative as i128);
                        this.steps(&this.plan.lists[list].bodies[turn.alternative], &turn.values);
                    })
                }
                _ => {}
            }
        }
    }

    fn text(&mut self, step: Step, text: &str) {
        let var = match step {
            Step::List(list) => self.plan.lists[list].marker,
            Step::Value(var) | Step::Hidden(var) => var,
            Step::Fixed => return,
        };
        match (step, &self.plan.variables[var].kind) {
            (_, Kind::Word(words)) => {
                (self.see)(
                    var,
                    &self.path,
                    words.iter().position(|word| word == text).unwrap_or(0) as i128,
                );
            }
            (Step::List(list), Kind::Letter(letters)) => {
                self.turns(list, &Vec::from_iter(text.chars()), |this, _, letter| {
                    (this.see)(
                        var,
                        &this.path,
                        letters.iter().position(|other| other == letter).unwrap_or(0) as i128,
                    );
                });
            }
            _ => {}
        }
    }

    fn turns<T>(&mut self, list: ListId, turns: &[T], each: impl Fn(&mut Self, Var, &T)) {
        (self.see_list)(list, &self.path, turns.len());
        for (index, turn) in turns.iter().enumerate() {
            self.path.push(index);
            each(self, self.plan.lists[list].marker, turn);
            self.path.pop();
        }
    }
}

impl Tree {
    fn at(&self, path: &[usize]) -> Option<&Self> {
        path.iter().try_fold(self, |tree, &turn| match tree {
            Self::Branch(turns) => turns.get(turn),
            _ => None,
        })
    }

    fn at_mut(&mut self, path: &[usize]) -> Option<&mut Self> {
        path.iter().try_fold(self, |tree, &turn| match tree {
            Self::Branch(turns) => turns.get_mut(turn),
            _ => None,
        })
    }

    /// Calls `see` on each tree that lies `levels` below this one.
    fn below(&self, levels: usize, path: &mut Path, see: &mut dyn FnMut(&Path, &Self)) {
        match self {
            _ if levels == 0 => see(path, self),
            Self::Branch(turns) => turns.iter().enumerate().for_each(|(index, turn)| {
                path.push(index);
                turn.below(levels - 1, path, see);
                path.pop();
            }),
            _ => {}
        }
    }

    /// Drops the values, and keeps the lengths.
    fn forget(&mut self) {
        match self {
            Self::Branch(turns) => turns.iter_mut().for_each(Self::forget),
            _ => *self = Self::Missing,
        }
    }

    fn change_below(&mut self, levels: usize, change: &mut dyn FnMut(&mut Self)) {
        match self {
            _ if levels == 0 => change(self),
            Self::Branch(turns) => {
                turns.iter_mut().for_each(|turn| turn.change_below(levels - 1, change))
            }
            _ => {}
        }
    }
}

/// Something to do to the turns of a list.
#[derive(Clone)]
pub enum Edit {
    Cut(Range<usize>),
    Swap(usize, usize),
    /// Puts a copy of the first turn in the place of the second.
    Copy(usize, usize),
    Reverse,
    /// Puts as many turns again after these: copies, or fresh ones that are left to chance.
    Double {
        turns: Range<usize>,
        is_fresh: bool,
    },
}

impl<'a> Draft<'a> {
    pub fn of(plan: &'a Plan, input: &Input) -> Self {
        let trees = std::cell::RefCell::new(vec![Tree::Missing; plan.variables.len()]);
        let put = |var: Var, path: &[usize], tree: Tree| {
            trees.borrow_mut()[var]
                .at_mut(path)
                .into_iter()
                .for_each(|place| *place = tree.clone());
        };
        let mut see_list = |list: ListId, path: &[usize], length: usize| {
            held(plan, list)
                .for_each(|var| put(var, path, Tree::Branch(vec![Tree::Missing; length])));
        };
        let mut see = |var: Var, path: &[usize], value: i128| put(var, path, Tree::Leaf(value));
        Visitor { plan, path: Vec::new(), see: &mut see, see_list: &mut see_list }
            .steps(&plan.steps, &input.0);
        Self { plan, trees: trees.into_inner() }
    }

    pub fn get(&self, var: Var, path: &[usize]) -> Option<i128> {
        match self.trees[var].at(path.get(..self.plan.depth(var))?) {
            Some(&Tree::Leaf(value)) => Some(value),
            _ => None,
        }
    }

    pub fn set(&mut self, var: Var, path: &[usize], value: i128) {
        self.change(var, path, |_| value);
    }

    /// Changes each value of `var` whose path begins with `scope`.
    pub fn change(&mut self, var: Var, scope: &[usize], mut change: impl FnMut(i128) -> i128) {
        self.edit_trees(var, scope, self.plan.depth(var), &mut |tree| {
            if let Tree::Leaf(value) = tree {
                *value = change(*value);
            }
        });
    }

    /// Leaves the values of `var` to chance, and keeps the lengths.
    pub fn forget(&mut self, var: Var) {
        self.trees[var].forget();
    }

    /// Each value of `var` whose path begins with `scope`.
    pub fn cells_of(&self, var: Var, scope: &[usize]) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.see_trees(var, scope, self.plan.depth(var), &mut |path, tree| {
            if let &Tree::Leaf(value) = tree {
                cells.push(Cell { var, path: path.clone(), value });
            }
        });
        cells
    }

    /// Where `list` occurs within `scope`, and how long it is there.
    pub fn lengths(&self, list: ListId, scope: &[usize]) -> Vec<(Path, usize)> {
        let (list, mut found) = (&self.plan.lists[list], Vec::new());
        self.see_trees(list.marker, scope, list.depth, &mut |path, tree| {
            if let Tree::Branch(turns) = tree {
                found.push((path.clone(), turns.len()));
            }
        });
        found
    }

    /// Edits `list` wherever it occurs within `scope`. Turns that it lacks are passed over.
    pub fn edit(&mut self, list: ListId, scope: &[usize], edit: &Edit) {
        for var in held(self.plan, list) {
            self.edit_trees(var, scope, self.plan.lists[list].depth, &mut |tree| {
                let Tree::Branch(turns) = tree else { return };
                let length = turns.len();
                match *edit {
                    Edit::Cut(ref cut) => {
                        drop(turns.drain(cut.start.min(length)..cut.end.min(length)))
                    }
                    Edit::Swap(a, b) if a.max(b) < length => turns.swap(a, b),
                    Edit::Copy(from, to) if from.max(to) < length => {
                        turns[to] = turns[from].clone()
                    }
                    Edit::Reverse => turns.reverse(),
                    Edit::Double { turns: ref part, is_fresh } if part.end <= length => {
                        let mut more = turns[part.clone()].to_vec();
                        more.iter_mut().filter(|_| is_fresh).for_each(Tree::forget);
                        turns.splice(part.end..part.end, more);
                    }
                    _ => {}
                }
            });
        }
    }

    /// Keeps the turns of `list` at `path` for which `is_kept` holds.
    pub fn retain(&mut self, list: ListId, path: &[usize], is_kept: &[bool]) {
        for var in held(self.plan, list) {
            if let Some(Tree::Branch(turns)) = self.trees[var].at_mut(path) {
                let mut is_kept = is_kept.iter();
                turns.retain(|_| is_kept.next() != Some(&false));
            }
        }
    }

    fn see_trees(
        &self,
        var: Var,
        scope: &[usize],
        depth: usize,
        see: &mut dyn FnMut(&Path, &Tree),
    ) {
        let scope = &scope[..scope.len().min(depth)];
        if let Some(tree) = self.trees[var].at(scope) {
            tree.below(depth - scope.len(), &mut scope.to_vec(), see);
        }
    }

    fn edit_trees(
        &mut self,
        var: Var,
        scope: &[usize],
        depth: usize,
        change: &mut dyn FnMut(&mut Tree),
    ) {
        let scope = &scope[..scope.len().min(depth)];
        if let Some(tree) = self.trees[var].at_mut(scope) {
            tree.change_below(depth - scope.len(), change);
        }
    }
}

/// The variables of the input that lie inside `list`.
fn held(plan: &Plan, list: ListId) -> impl Iterator<Item = Var> {
    (0..plan.variables.len()).filter(move |&var| {
        let variable = &plan.variables[var];
        variable.kind != Kind::Derived && variable.place.iter().any(|holder| holder.list == list)
    })
}

/// The source that wishes for a draft. Its lengths come first, so the counts follow from them.
pub struct Guided<'a> {
    pub draft: &'a Draft<'a>,
    /// For what the draft lacks. Without it, that is as simple as can be.
    pub otherwise: Option<&'a mut dyn Source>,
}

fn path_of(state: &State<'_>) -> Path {
    state.frames.iter().map(|frame| frame.turn).collect()
}

impl Source for Guided<'_> {
    fn enter(&mut self, state: &mut State<'_>) {
        let plan = state.plan;
        let everything =
            Vec::from_iter(0..if state.frames.is_empty() { plan.lists.len() } else { 0 });
        for &list in state.frames.last().map_or(&everything, |frame| &plan.lists[frame.list].nested)
        {
            let lengths = self.draft.lengths(list, &path_of(state));
            let lengths = lengths.iter().map(|&(_, length)| Interval::point(length as i128));
            let length = plan.lists[list].length;
            if let Some(range) = lengths.reduce(Interval::join)
                && !plan.variables[length].follows_position
            {
                state.prefer(length, range);
            }
        }
    }

    fn begin(&mut self, state: &State<'_>) {
        self.otherwise.iter_mut().for_each(|source| source.begin(state));
    }

    fn wish(&mut self, state: &State<'_>, var: Var, attempt: usize) -> i128 {
        match (self.draft.get(var, &path_of(state)), &mut self.otherwise) {
            (Some(value), _) if state.plan.variables[var].kind == Kind::Choice => value,
            (Some(value), _) => value.saturating_sub(attempt as i128),
            (None, Some(source)) if state.plan.variables[var].role != Role::Size => {
                source.wish(state, var, attempt)
            }
            (None, _) => 0,
        }
    }
}
