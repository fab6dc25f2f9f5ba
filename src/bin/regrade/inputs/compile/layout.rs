//! Declares the variables and lists of a description's layout.

use super::schema::{AlternativeSet, Container, EVERY_TURN, ListId, ListKind, Node, Schema};
use super::schema::{ConstraintSpan, Var, VarKind, VarList, Variable};
use crate::description::{Constraint, Description, Expr, Item, NameId, Notation, Rule};

pub struct SchemaBuilder<'a> {
    pub description: &'a Description,
    pub schema: Schema,
    /// The constraint that new rules come from, for an error to point at.
    pub span: ConstraintSpan,
}

impl<'a> SchemaBuilder<'a> {
    pub fn new(description: &'a Description, constraints: &[Constraint]) -> Self {
        let mut builder = Self { description, schema: Schema::default(), span: None };
        builder.schema.variables =
            description.name_ids().map(|name| named(description, constraints, name)).collect();
        builder.schema.lists = description.sequences.iter().map(|_| VarList::default()).collect();
        builder.schema.nodes = builder.nodes(&description.items, &[]);
        builder.pair_lists();
        let class = description.class_layout().map(|class| class.calls);
        // A program's queries may look the same, but their number is printed.
        let is_hidden = |length: &Expr| length.names().iter().any(|&it| description.is_hidden(it));
        builder.schema.calls =
            class.filter(|&it| is_hidden(&description[it].length)).map(|it| it.0);
        builder
    }

    pub fn add(&mut self, kind: VarKind, within: &[Container]) -> Var {
        let within = within.to_vec();
        self.schema.variables.push(Variable { kind, within, ..Variable::default() });
        self.schema.variables.len() - 1
    }

    fn nodes(&mut self, items: &[Item], within: &[Container]) -> Vec<Node> {
        let mut node = |item: &Item| match item {
            Item::Value(name) => Some(self.value(name.0, within)),
            Item::Hidden(name) => {
                self.occurs(name.0, within);
                Some(Node::Hidden(name.0))
            }
            Item::Row(sequence, name) => {
                let inside = self.open(sequence.0, ListKind::Row, name.0, within);
                self.schema.lists[sequence.0].bodies = vec![vec![self.value(name.0, &inside)]];
                Some(Node::List(sequence.0))
            }
            Item::Repeat(sequence, bodies) => Some(self.repeat(sequence.0, bodies, within)),
            Item::Fixed(_) => Some(Node::Fixed),
            Item::LineEnd => None,
        };
        items.iter().filter_map(&mut node).collect()
    }

    /// A string becomes a list of letters.
    fn value(&mut self, var: Var, within: &[Container]) -> Node {
        if !self.schema.is_letter(var) {
            self.occurs(var, within);
            return Node::Value(var);
        }
        let list = self.schema.list_of(var).unwrap_or_else(|| {
            self.schema.lists.push(VarList::default());
            self.schema.lists.len() - 1
        });
        let inside = self.open(list, ListKind::Text, var, within);
        self.occurs(var, &inside);
        self.schema.lists[list].bodies = vec![vec![Node::Value(var)]];
        Node::List(list)
    }

    fn repeat(&mut self, list: ListId, bodies: &[Vec<Item>], within: &[Container]) -> Node {
        let is_new = self.schema.lists[list].bodies.is_empty();
        let choice =
            if is_new { self.add(VarKind::Choice, &[]) } else { self.schema.lists[list].element };
        self.schema.variables[choice].members = Some((0..bodies.len() as i128).collect());
        let mut inside = self.open(list, ListKind::Repeat, choice, within);
        self.occurs(choice, &inside);
        let mut body = |(index, items): (usize, &Vec<Item>)| {
            inside[within.len()].alternatives =
                if bodies.len() == 1 { EVERY_TURN } else { 1 << index };
            self.nodes(items, &inside)
        };
        self.schema.lists[list].bodies = bodies.iter().enumerate().map(&mut body).collect();
        Node::List(list)
    }

    /// Records that a list occurs `within` others, and gives the containers of its contents.
    fn open(
        &mut self,
        list: ListId,
        kind: ListKind,
        element: Var,
        within: &[Container],
    ) -> Vec<Container> {
        if self.schema.lists[list].bodies.is_empty() {
            let [length, position] = [(); 2].map(|()| self.add(VarKind::Derived, &[]));
            let (depth, class) = (within.len(), list);
            self.schema.lists[list] =
                VarList { kind, length, position, element, depth, class, ..VarList::default() };
            within.iter().for_each(|outer| self.schema.lists[outer.list].nested.push(list));
        }
        let inside = [within, &[Container { list, alternatives: EVERY_TURN }]].concat();
        self.occurs(self.schema.lists[list].length, within);
        self.occurs(self.schema.lists[list].position, &inside);
        inside
    }

    /// A name may occur in several alternatives of a repeat. Each is added to those known.
    fn occurs(&mut self, var: Var, within: &[Container]) {
        let known = &mut self.schema.variables[var].within;
        if known.is_empty() {
            *known = within.to_vec();
        }
        known.iter_mut().zip(within).for_each(|(old, new)| old.alternatives |= new.alternatives);
    }

    /// Gives one class to lists that always have the same length in the same turn.
    fn pair_lists(&mut self) {
        let schema = &mut self.schema;
        for container in schema.variables.iter_mut().flat_map(|variable| &mut variable.within) {
            let count = schema.lists[container.list].bodies.len() as u32;
            if container.alternatives == AlternativeSet::MAX >> (AlternativeSet::BITS - count) {
                container.alternatives = EVERY_TURN;
            }
        }
        let sequences = &self.description.sequences;
        let mut outermost_first = Vec::from_iter(0..sequences.len());
        outermost_first.sort_by_key(|&list| schema.lists[list].depth);
        for &list in &outermost_first {
            let within = |list: ListId| &schema.variables[schema.lists[list].length].within;
            let is_alike = |(a, b): (&Container, &Container)| {
                let are_whole = a.alternatives & b.alternatives == EVERY_TURN;
                a == b || (are_whole && schema.are_paired(a.list, b.list))
            };
            let pairs = |&other: &ListId| {
                sequences[other].length == sequences[list].length
                    && within(other).len() == within(list).len()
                    && within(other).iter().zip(within(list)).all(is_alike)
            };
            schema.lists[list].class = (0..list).find(pairs).unwrap_or(list);
        }
    }
}

/// The variable for a name, with the letters, words or numbers that its constraints list.
fn named(description: &Description, constraints: &[Constraint], name: NameId) -> Variable {
    let notation = description[name].notation;
    let members = (notation == Notation::Boolean).then(|| vec![0, 1]);
    let mut variable = Variable { members, places: notation.places(), ..Variable::default() };
    let (mut letters, mut words) = (None, None);
    for constraint in constraints {
        match &constraint.rule {
            Rule::Alphabet(of, listed) if *of == name => keep_shared(&mut letters, listed),
            Rule::WordIn(of, listed) if *of == name => keep_shared(&mut words, listed),
            Rule::NumberIn(of, listed) if *of == name => keep_shared(&mut variable.members, listed),
            _ => {}
        }
    }
    if let Some(members) = &mut variable.members {
        members.sort_unstable();
        members.dedup();
    }
    // In sorted order, values compare as their text does.
    let mut rules = constraints.iter().map(|constraint| &constraint.rule);
    if rules.any(|rule| matches!(*rule, Rule::Neighbours(of, _) if of == name)) {
        letters.iter_mut().for_each(|letters| letters.sort_unstable());
        words.iter_mut().for_each(|words| words.sort_unstable());
    }
    let letters = letters.or(description.names[name.0].is_text.then(Vec::new));
    variable.kind = words.map(VarKind::Word).or(letters.map(VarKind::Letter)).unwrap_or_default();
    variable
}

fn keep_shared<T: Clone + PartialEq>(known: &mut Option<Vec<T>>, listed: &[T]) {
    known.get_or_insert_with(|| listed.to_vec()).retain(|member| listed.contains(member));
}
