//! The variables, lists and steps of a layout.

use super::plan::{
    Alternatives, EVERY, Holder, Kind, List, ListId, ListKind, Plan, Step, Var, Variable,
};
use crate::description::{Description, Item, NameId, Rule};

pub struct Layout<'a> {
    pub description: &'a Description,
    pub plan: Plan,
}

impl<'a> Layout<'a> {
    pub fn new(description: &'a Description) -> Self {
        let mut layout = Self { description, plan: Plan::default() };
        layout.plan.variables =
            (0..description.names.len()).map(|name| named(description, NameId(name))).collect();
        layout.plan.lists = description.sequences.iter().map(|_| List::default()).collect();
        layout.plan.steps = layout.steps(&description.items, &[]);
        layout.pair_lists();
        layout
    }

    pub fn add(&mut self, kind: Kind, place: &[Holder]) -> Var {
        self.plan.variables.push(Variable { kind, place: place.to_vec(), ..Variable::default() });
        self.plan.variables.len() - 1
    }

    fn steps(&mut self, items: &[Item], place: &[Holder]) -> Vec<Step> {
        let mut step = |item: &Item| match item {
            Item::Value(name) => Some(self.value(name.0, place)),
            Item::Hidden(name) => {
                self.occurs(name.0, place);
                Some(Step::Hidden(name.0))
            }
            Item::Row(sequence, name) => {
                let inside = self.open(sequence.0, ListKind::Row, name.0, place);
                self.plan.lists[sequence.0].bodies = vec![vec![self.value(name.0, &inside)]];
                Some(Step::List(sequence.0))
            }
            Item::Repeat(sequence, bodies) => Some(self.repeat(sequence.0, bodies, place)),
            Item::Fixed(_) => Some(Step::Fixed),
            Item::LineEnd => None,
        };
        items.iter().filter_map(&mut step).collect()
    }

    fn value(&mut self, var: Var, place: &[Holder]) -> Step {
        if !matches!(self.plan.variables[var].kind, Kind::Letter(_)) {
            self.occurs(var, place);
            return Step::Value(var);
        }
        let list = self.plan.list_of(var).unwrap_or_else(|| {
            self.plan.lists.push(List::default());
            self.plan.lists.len() - 1
        });
        let inside = self.open(list, ListKind::Text, var, place);
        self.occurs(var, &inside);
        self.plan.lists[list].bodies = vec![vec![Step::Value(var)]];
        Step::List(list)
    }

    fn repeat(&mut self, list: ListId, bodies: &[Vec<Item>], place: &[Holder]) -> Step {
        let is_new = self.plan.lists[list].bodies.is_empty();
        let choice =
            if is_new { self.add(Kind::Choice, &[]) } else { self.plan.lists[list].marker };
        self.plan.variables[choice].members = Some((0..bodies.len() as i128).collect());
        let mut inside = self.open(list, ListKind::Repeat, choice, place);
        self.occurs(choice, &inside);
        let mut body = |(index, items): (usize, &Vec<Item>)| {
            inside[place.len()].alternatives = if bodies.len() == 1 { EVERY } else { 1 << index };
            self.steps(items, &inside)
        };
        self.plan.lists[list].bodies = bodies.iter().enumerate().map(&mut body).collect();
        Step::List(list)
    }

    /// Notes that a list occurs at `place`, and gives the place inside it.
    fn open(&mut self, list: ListId, kind: ListKind, marker: Var, place: &[Holder]) -> Vec<Holder> {
        if self.plan.lists[list].bodies.is_empty() {
            let (length, position) = (self.add(Kind::Derived, &[]), self.add(Kind::Derived, &[]));
            let (depth, class) = (place.len(), list);
            self.plan.lists[list] =
                List { kind, length, position, marker, depth, class, ..List::default() };
            place.iter().for_each(|outer| self.plan.lists[outer.list].nested.push(list));
        }
        let inside = [place, &[Holder { list, alternatives: EVERY }]].concat();
        self.occurs(self.plan.lists[list].length, place);
        self.occurs(self.plan.lists[list].position, &inside);
        inside
    }

    fn occurs(&mut self, var: Var, place: &[Holder]) {
        let known = &mut self.plan.variables[var].place;
        if known.is_empty() {
            *known = place.to_vec();
        }
        known.iter_mut().zip(place).for_each(|(known, now)| known.alternatives |= now.alternatives);
    }

    /// Gives one class to lists that always have the same length in the same turn.
    fn pair_lists(&mut self) {
        let plan = &mut self.plan;
        for holder in plan.variables.iter_mut().flat_map(|variable| &mut variable.place) {
            let count = plan.lists[holder.list].bodies.len() as u32;
            if holder.alternatives == Alternatives::MAX >> (Alternatives::BITS - count) {
                holder.alternatives = EVERY;
            }
        }
        let sequences = &self.description.sequences;
        let mut outermost_first = Vec::from_iter(0..sequences.len());
        outermost_first.sort_by_key(|&list| plan.lists[list].depth);
        for &list in &outermost_first {
            let place = |list: ListId| &plan.variables[plan.lists[list].length].place;
            let is_alike = |(a, b): (&Holder, &Holder)| {
                a == b
                    || (a.alternatives & b.alternatives == EVERY && plan.are_paired(a.list, b.list))
            };
            let pairs = |&other: &ListId| {
                sequences[other].length == sequences[list].length
                    && place(other).len() == place(list).len()
                    && place(other).iter().zip(place(list)).all(is_alike)
            };
            plan.lists[list].class = (0..list).find(pairs).unwrap_or(list);
        }
    }
}

fn named(description: &Description, name: NameId) -> Variable {
    let mut variable = Variable::default();
    if description.names[name.0].is_text {
        variable.kind = Kind::Letter(Vec::new());
    }
    let (mut letters, mut words) = (None, None);
    for constraint in &description.constraints {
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
    let is_ordered = description
        .constraints
        .iter()
        .any(|constraint| matches!(constraint.rule, Rule::Neighbours(of, _) if of == name));
    if is_ordered {
        letters.iter_mut().for_each(|letters| letters.sort_unstable());
        words.iter_mut().for_each(|words| words.sort_unstable());
    }
    variable.kind = words.map(Kind::Word).or(letters.map(Kind::Letter)).unwrap_or(variable.kind);
    variable
}

fn keep_shared<T: Clone + PartialEq>(known: &mut Option<Vec<T>>, listed: &[T]) {
    known.get_or_insert_with(|| listed.to_vec()).retain(|member| listed.contains(member));
}
