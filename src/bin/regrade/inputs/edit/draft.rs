//! An input taken apart by variable, so that it can be edited with no regard for the rules.

use std::ops::Range;

use crate::description::input::{Input, Value};
use crate::inputs::compile::schema::{ListId, Node, Schema, Var, VarKind};
use crate::inputs::space::InputSpace;

/// The turn of each list around something, outermost first, from 0. A prefix of one is a *scope*.
pub type Address = Vec<usize>;

#[derive(Clone)]
pub struct Draft<'a> {
    pub space: &'a InputSpace,
    /// For each variable, its values, nested as its lists are.
    trees: Vec<ValueTree>,
}

pub struct DraftValue {
    pub var: Var,
    pub address: Address,
    pub value: i128,
}

/// Something to do to the turns of a list.
pub enum ListEdit<'a> {
    Cut(Range<usize>),
    /// Keeps the turns that are marked true.
    Retain(&'a [bool]),
    Swap(usize, usize),
    /// Puts a copy of the first turn in the place of the second.
    Copy(usize, usize),
    Reverse,
    /// Repeats these turns. If the flag is set, the copies have the same lengths but no values.
    Double(Range<usize>, bool),
}

impl<'a> Draft<'a> {
    pub fn of(space: &'a InputSpace, input: &Input) -> Self {
        let schema = space.schema();
        let mut draft = Self { space, trees: vec![ValueTree::Missing; schema.variables.len()] };
        visit(schema, input, &mut |var, address, value| {
            let mut put = |var: Var, tree: ValueTree| {
                draft.trees[var].change(address, address.len(), &mut |old| *old = tree.clone())
            };
            match schema.lists.iter().position(|list| list.length == var) {
                Some(list) => held(schema, list).for_each(|var| {
                    put(var, ValueTree::Branch(vec![ValueTree::Missing; value as usize]))
                }),
                None => put(var, ValueTree::Leaf(value)),
            }
        });
        draft
    }

    pub fn schema(&self) -> &'a Schema {
        self.space.schema()
    }

    pub fn edited(&self, edit: impl FnOnce(&mut Self)) -> Self {
        let mut copy = self.clone();
        edit(&mut copy);
        copy
    }

    /// A copy with `new` in the place of `old`.
    pub fn with(&self, old: &DraftValue, new: i128) -> Self {
        self.edited(|copy| copy.set(old.var, &old.address, new))
    }

    pub fn get(&self, var: Var, address: &[usize]) -> Option<i128> {
        let tree = self.trees[var].at(address.get(..self.schema().depth(var))?)?;
        if let ValueTree::Leaf(value) = tree { Some(*value) } else { None }
    }

    pub fn set(&mut self, var: Var, address: &[usize], value: i128) {
        self.change(var, address, |_| value);
    }

    /// Changes each value of `var` within `scope`.
    pub fn change(&mut self, var: Var, scope: &[usize], mut change: impl FnMut(i128) -> i128) {
        self.trees[var].change(scope, self.space.schema().depth(var), &mut |tree| {
            if let ValueTree::Leaf(value) = tree {
                *value = change(*value);
            }
        });
    }

    /// Drops the values of `var`, for the repair to choose anew. The lengths stay.
    pub fn forget(&mut self, var: Var) {
        self.trees[var].forget();
    }

    /// Each value of `var` within `scope`.
    pub fn values(&self, var: Var, scope: &[usize]) -> Vec<DraftValue> {
        let leaf = |(address, tree): (Address, &ValueTree)| match *tree {
            ValueTree::Leaf(value) => Some(DraftValue { var, address, value }),
            _ => None,
        };
        let trees = self.trees[var].level(scope, self.schema().depth(var));
        trees.into_iter().filter_map(leaf).collect()
    }

    /// Where `list` occurs within `scope`, and how long it is there.
    pub fn lengths(&self, list: ListId, scope: &[usize]) -> Vec<(Address, usize)> {
        let list = &self.schema().lists[list];
        let trees = self.trees[list.element].level(scope, list.depth).into_iter();
        trees.filter_map(|(address, tree)| Some((address, tree.turns()?.len()))).collect()
    }

    /// The greatest length that `list` has within `scope`.
    pub fn longest(&self, list: ListId, scope: &[usize]) -> usize {
        self.lengths(list, scope).iter().map(|found| found.1).max().unwrap_or(0)
    }

    /// The two ends of each edge within `scope`.
    pub fn edges(&self, [from, to]: [Var; 2], scope: &[usize]) -> Vec<(DraftValue, DraftValue)> {
        self.values(from, scope).into_iter().zip(self.values(to, scope)).collect()
    }

    /// Edits `list` wherever it occurs within `scope`. Turns that it lacks are passed over.
    pub fn edit(&mut self, list: ListId, scope: &[usize], edit: &ListEdit<'_>) {
        let mut apply = |tree: &mut ValueTree| {
            let ValueTree::Branch(turns) = tree else { return };
            let count = turns.len();
            match *edit {
                ListEdit::Cut(ref cut) => {
                    drop(turns.drain(cut.start.min(count)..cut.end.min(count)))
                }
                ListEdit::Retain(marks) => {
                    let mut marks = marks.iter();
                    turns.retain(|_| marks.next() != Some(&false));
                }
                ListEdit::Swap(a, b) if a.max(b) < count => turns.swap(a, b),
                ListEdit::Copy(from, to) if from.max(to) < count => turns[to] = turns[from].clone(),
                ListEdit::Reverse => turns.reverse(),
                ListEdit::Double(ref part, is_blank) if part.end <= count => {
                    let mut more = turns[part.clone()].to_vec();
                    more.iter_mut().filter(|_| is_blank).for_each(ValueTree::forget);
                    turns.splice(part.end..part.end, more);
                }
                _ => {}
            }
        };
        for var in held(self.schema(), list) {
            self.trees[var].change(scope, self.space.schema().lists[list].depth, &mut apply);
        }
    }
}

/// The variables of the input that lie inside `list`.
fn held(schema: &Schema, list: ListId) -> impl Iterator<Item = Var> {
    let inside = schema.vars().filter(move |&var| schema.is_inside(var, list));
    inside.filter(|&var| schema.variables[var].kind != VarKind::Derived)
}

#[derive(Clone)]
enum ValueTree {
    Missing,
    Leaf(i128),
    Branch(Vec<ValueTree>),
}

impl ValueTree {
    fn turns(&self) -> Option<&[Self]> {
        if let Self::Branch(turns) = self { Some(turns) } else { None }
    }

    fn at(&self, address: &[usize]) -> Option<&Self> {
        address.iter().try_fold(self, |tree, &turn| tree.turns()?.get(turn))
    }

    /// The trees at `depth` within `scope`.
    fn level(&self, scope: &[usize], depth: usize) -> Vec<(Address, &Self)> {
        if depth <= scope.len() {
            let address = &scope[..depth];
            return Vec::from_iter(self.at(address).map(|tree| (address.to_vec(), tree)));
        }
        let mut found = Vec::new();
        for (address, tree) in self.level(scope, depth - 1) {
            let turns = tree.turns().unwrap_or_default().iter().enumerate();
            found.extend(turns.map(|(index, turn)| ([&address[..], &[index]].concat(), turn)));
        }
        found
    }

    /// Changes the trees at `depth` within `scope`.
    fn change(&mut self, scope: &[usize], depth: usize, change: &mut dyn FnMut(&mut Self)) {
        match (self, scope.split_first()) {
            (tree, _) if depth == 0 => change(tree),
            (Self::Branch(turns), Some((&turn, rest))) if turn < turns.len() => {
                turns[turn].change(rest, depth - 1, change);
            }
            (Self::Branch(turns), None) => {
                turns.iter_mut().for_each(|turn| turn.change(scope, depth - 1, change));
            }
            _ => {}
        }
    }

    fn forget(&mut self) {
        match self {
            Self::Branch(turns) => turns.iter_mut().for_each(Self::forget),
            _ => *self = Self::Missing,
        }
    }
}

/// Calls `see` on each length, number, letter, word and choice of `input`, in order.
pub fn visit(schema: &Schema, input: &Input, see: &mut dyn FnMut(Var, &[usize], i128)) {
    InputVisitor { schema, address: Vec::new(), see }.nodes(&schema.nodes, &input.0);
}

struct InputVisitor<'a> {
    schema: &'a Schema,
    address: Address,
    see: &'a mut dyn FnMut(Var, &[usize], i128),
}

impl InputVisitor<'_> {
    fn nodes(&mut self, nodes: &[Node], values: &[Value]) {
        for (&node, value) in nodes.iter().filter(|&&node| node != Node::Fixed).zip(values) {
            match (node, value) {
                (_, Value::Text(text)) => self.text(node, text),
                (Node::Value(var) | Node::Hidden(var), &Value::Integer(value)) => {
                    self.see(var, value)
                }
                (Node::List(list), Value::Integers(row)) => {
                    self.turns(list, row, |this, element, &value| this.see(element, value));
                }
                (Node::List(list), Value::Texts(row)) => {
                    let string = self.schema.lists[list].bodies[0][0];
                    self.turns(list, row, |this, _, text| this.text(string, text));
                }
                (Node::List(list), Value::Repeat(turns)) => {
                    self.turns(list, turns, |this, of, turn| {
                        this.see(of, turn.alternative as i128);
                        this.nodes(&this.schema.lists[list].bodies[turn.alternative], &turn.values);
                    })
                }
                _ => {}
            }
        }
    }

    fn text(&mut self, node: Node, text: &str) {
        if let Node::Value(var) | Node::Hidden(var) = node {
            self.see(var, self.schema.variables[var].index_of(text).unwrap_or(0));
        } else if let Node::List(list) = node {
            let letters = Vec::from_iter(text.split_inclusive(|_| true));
            self.turns(list, &letters, |this, var, letter| this.text(Node::Value(var), letter));
        }
    }

    fn turns<T>(&mut self, list: ListId, turns: &[T], each: impl Fn(&mut Self, Var, &T)) {
        self.see(self.schema.lists[list].length, turns.len() as i128);
        for (index, turn) in turns.iter().enumerate() {
            self.address.push(index);
            each(self, self.schema.lists[list].element, turn);
            self.address.pop();
        }
    }

    fn see(&mut self, var: Var, value: i128) {
        (self.see)(var, &self.address, value);
    }
}
