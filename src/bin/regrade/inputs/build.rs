//! Makes an input value by value. A source wishes for each, and gets the nearest that is legal.

use std::cmp::Reverse;
use std::ops::Range;

use super::interval::Interval;
use super::plan::{Kind, List, ListId, ListKind, Plan, Step, Trend, Var, only};
use super::state::State;
use super::taken::{Components, Taken};
use super::unlike::Spellings;
use crate::description::input::{Input, Turn, Value};

/// Tries at finding the nearest legal value, for one value and at first for a whole input.
const MOST_TRIES: usize = 400;
const TRIES_AT_FIRST: usize = 20_000;
/// What each value adds to those, which keeps the time linear.
const TRIES_FOR_EACH: usize = 8;
/// How often a turn that came to a dead end is begun again.
const SECOND_CHANCES: usize = 6;

pub trait Source {
    /// Whether a wish that cannot be met gives up the input.
    fn is_exact(&self) -> bool {
        false
    }

    /// The input, or a turn, is about to be made. The source may narrow ranges.
    fn enter(&mut self, _state: &mut State<'_>) {}

    /// The list of the last frame is about to be made.
    fn begin(&mut self, _state: &State<'_>) {}

    /// `attempt` counts the dead ends that this turn has met.
    fn wish(&mut self, state: &State<'_>, var: Var, attempt: usize) -> i128;
}

/// What an input may not exceed.
#[derive(Clone, Copy)]
pub struct Room {
    pub tokens: usize,
    pub letters: usize,
    /// Values and letters.
    pub weight: usize,
}

pub struct Builder<'a, 'b> {
    pub state: State<'a>,
    source: &'b mut dyn Source,
    room: Room,
    tries: usize,
    attempt: usize,
    taken: Vec<Taken>,
    /// A dead end ruled out the beginning of a tuple, so trying again gets further.
    has_learned: bool,
    /// The last tuple to run out of values.
    crowded: Option<usize>,
    components: Vec<Components>,
    spellings: Spellings,
}

impl<'a, 'b> Builder<'a, 'b> {
    pub fn new(state: State<'a>, source: &'b mut dyn Source, room: Room) -> Self {
        let taken = state.plan.tuples.iter().map(|_| Taken::default()).collect();
        let components = state.plan.graphs.iter().map(|_| Components::default()).collect();
        let tries = TRIES_AT_FIRST;
        Self {
            state,
            source,
            room,
            tries,
            attempt: 0,
            taken,
            has_learned: false,
            crowded: None,
            components,
            spellings: Spellings::default(),
        }
    }

    pub fn input(&mut self) -> Option<Input> {
        self.source.enter(&mut self.state);
        let mut values = Vec::new();
        self.steps(&self.state.plan.steps, &mut values)?;
        Some(Input(values))
    }

    /// The constraint that was last in the way.
    pub fn obstacle(&self) -> Option<Range<usize>> {
        let plan = self.state.plan;
        let rule = self.state.blamed.and_then(|rule| plan.rules[rule].span.clone());
        self.crowded.map(|tuple| plan.tuples[tuple].span.clone()).or(rule)
    }

    fn steps(&mut self, steps: &[Step], values: &mut Vec<Value>) -> Option<()> {
        for &step in steps {
            let is_letter =
                |var: Var| matches!(self.state.plan.variables[var].kind, Kind::Letter(_));
            if matches!(step, Step::Fixed) || matches!(step, Step::Value(var) if !is_letter(var)) {
                self.room.tokens = self.room.tokens.checked_sub(1)?;
            }
            match step {
                Step::Value(var) | Step::Hidden(var) => {
                    let value = self.choose(var)?;
                    values.push(match &self.state.plan.variables[var].kind {
                        Kind::Word(words) => Value::Text(words[value as usize].clone()),
                        _ => Value::Integer(value),
                    });
                }
                Step::List(list) => values.push(self.list(list)?),
                Step::Fixed => {}
            }
        }
        Some(())
    }

    fn list(&mut self, id: ListId) -> Option<Value> {
        let plan = self.state.plan;
        let list = &plan.lists[id];
        let length = usize::try_from(self.choose(list.length)?).ok()?;
        (length <= self.room.weight).then_some(())?;
        if list.kind == ListKind::Text {
            self.room.tokens = self.room.tokens.checked_sub(length.min(1))?;
            self.room.letters = self.room.letters.checked_sub(length)?;
        }
        for (tuple, taken) in plan.tuples.iter().zip(&mut self.taken) {
            if tuple.holder.list == id {
                *taken = Taken::default();
            }
        }
        for (graph, components) in plan.graphs.iter().zip(&mut self.components) {
            if plan.list_of(graph.ends[1]) == Some(id) {
                *components = Components::default();
            }
        }
        let rules = self.state.rules_in_doubt();
        self.state.push(id, length, rules);
        self.source.begin(&self.state);
        let outer_attempt = self.attempt;
        let made = self.turns(id, length);
        self.attempt = outer_attempt;
        self.state.pop();
        let made = sorted(plan, list, made?);
        for (index, total) in plan.totals.iter().enumerate().filter(|(_, total)| total.list == id) {
            self.state
                .prefer(total.sum, Interval::point(self.state.sum_so_far(index)))
                .then_some(())?;
        }
        Some(made)
    }

    fn turns(&mut self, id: ListId, length: usize) -> Option<Value> {
        let plan = self.state.plan;
        let list = &plan.lists[id];
        let kind = &plan.variables[list.marker].kind;
        let mut made = match (list.kind, kind) {
            (ListKind::Repeat, _) => Value::Repeat(Vec::with_capacity(length)),
            (ListKind::Text, _) => Value::Text(String::with_capacity(length)),
            (ListKind::Row, Kind::Number) => Value::Integers(Vec::with_capacity(length)),
            (ListKind::Row, _) => Value::Texts(Vec::with_capacity(length)),
        };
        let mut values = Vec::new();
        for _ in 0..length {
            let alternative = self.persist(id, &mut values)?;
            match (&mut made, values.last_mut(), kind) {
                (Value::Repeat(turns), ..) => {
                    turns.push(Turn { alternative, values: values.split_off(0) })
                }
                (Value::Integers(row), Some(Value::Integer(value)), _) => row.push(*value),
                (Value::Texts(row), Some(Value::Text(text)), _) => row.push(std::mem::take(text)),
                (Value::Text(text), Some(Value::Integer(index)), Kind::Letter(letters)) => {
                    text.push(letters[*index as usize]);
                }
                _ => return None,
            }
        }
        Some(made)
    }

    /// Makes one turn, beginning again after a dead end. Gives its alternative.
    fn persist(&mut self, id: ListId, values: &mut Vec<Value>) -> Option<usize> {
        let list = &self.state.plan.lists[id];
        let can_retry = list.kind == ListKind::Repeat || !list.nested.is_empty();
        let mark = (can_retry && !self.source.is_exact()).then(|| self.state.mark());
        let room = self.room;
        self.attempt = 0;
        loop {
            values.clear();
            if let Some(alternative) = self.turn(id, values) {
                return Some(alternative);
            }
            let mark = mark.as_ref()?;
            let is_own_tuple = self.state.plan.tuples.iter().any(|tuple| tuple.holder.list == id);
            if self.has_learned && !is_own_tuple {
                return None;
            }
            if !std::mem::take(&mut self.has_learned) {
                self.attempt += 1;
                let cost = MOST_TRIES / 4 + room.weight - self.room.weight;
                self.tries =
                    self.tries.checked_sub(cost).filter(|_| self.attempt <= SECOND_CHANCES)?;
            }
            self.state.rewind(mark);
            self.room = room;
        }
    }

    fn turn(&mut self, id: ListId, values: &mut Vec<Value>) -> Option<usize> {
        let plan = self.state.plan;
        let list = &plan.lists[id];
        let known = self.state.renew();
        self.state.revisit(known).then_some(())?;
        let alternative = if list.bodies.len() > 1 { self.alternative(id)? } else { 0 };
        for (tuple, taken) in plan.tuples.iter().zip(&mut self.taken) {
            if tuple.holder.list == id {
                taken.restart();
                let is_known = |&&var: &&Var| {
                    !plan.variables[var].place.iter().any(|holder| holder.list == id)
                };
                tuple
                    .members
                    .iter()
                    .filter(is_known)
                    .for_each(|&var| taken.advance(self.state.ranges[var].low));
            }
        }
        self.source.enter(&mut self.state);
        self.steps(&list.bodies[alternative], values)?;
        self.remember(id, alternative);
        self.state.finish_turn();
        Some(alternative)
    }

    /// The wished alternative, or the next that can be met.
    fn alternative(&mut self, id: ListId) -> Option<usize> {
        let list = &self.state.plan.lists[id];
        let count = list.bodies.len();
        let wish = self.source.wish(&self.state, list.marker, self.attempt);
        let inside = list.renewed.iter().fold(0, |set, &var| set | only(var));
        let before = self.state.ranges.clone();
        (0..if self.source.is_exact() { 1 } else { count }).find_map(|step| {
            let alternative =
                (wish.rem_euclid(count as i128) as usize + self.attempt + step) % count;
            self.state.ranges.clone_from(&before);
            self.state.frames.last_mut()?.alternative = Some(alternative);
            self.state.revisit(inside).then_some(alternative)
        })
    }

    fn remember(&mut self, id: ListId, alternative: usize) {
        let (plan, ranges) = (self.state.plan, &self.state.ranges);
        for (tuple, taken) in plan.tuples.iter().zip(&mut self.taken) {
            if tuple.holder.list == id && tuple.holder.alternatives >> alternative & 1 == 1 {
                taken.spend();
                if tuple.is_unordered {
                    taken.restart();
                    tuple.members.iter().rev().for_each(|&var| taken.advance(ranges[var].low));
                    taken.spend();
                }
            }
        }
        for (graph, components) in plan.graphs.iter().zip(&mut self.components) {
            let [from, to] = graph.ends;
            if graph.is_connected() && plan.list_of(to) == Some(id) && self.state.is_present(to) {
                components.join(ranges[from].low, ranges[to].low);
            }
        }
    }

    /// The tuples that `var` continues in this turn.
    fn tuples_of(&self, var: Var) -> Vec<usize> {
        let tuples = &self.state.plan.tuples;
        let applies = |&index: &usize| {
            let holder = tuples[index].holder;
            let frame = self.state.frame(holder.list).filter(|frame| frame.list == holder.list);
            tuples[index].members.contains(&var)
                && frame
                    .and_then(|frame| frame.alternative)
                    .is_some_and(|at| holder.alternatives >> at & 1 == 1)
        };
        (0..tuples.len()).filter(applies).collect()
    }

    /// If `var` ends an edge that must join two components: its graph, and the edge's other end.
    fn joining(&self, var: Var) -> Option<(usize, i128)> {
        let graphs = &self.state.plan.graphs;
        let index = graphs.iter().position(|graph| graph.ends[1] == var && graph.is_connected())?;
        let frame = self.state.frames.last()?;
        let vertices = self.state.evaluate(&graphs[index].vertices)?.low;
        let joins_needed = vertices - 1 - self.components[index].joins() as i128;
        let start = self.state.ranges[graphs[index].ends[0]].low;
        (joins_needed >= (frame.length - frame.turn) as i128).then_some((index, start))
    }

    fn choose(&mut self, var: Var) -> Option<i128> {
        self.room.weight = self.room.weight.checked_sub(1)?;
        self.tries += TRIES_FOR_EACH;
        let range = self.state.ranges[var];
        let wish = range
            .value()
            .unwrap_or_else(|| range.clamp(self.source.wish(&self.state, var, self.attempt)));
        let (tuples, joining) = (self.tuples_of(var), self.joining(var));
        let barred = self.spellings.barred(&self.state, var);
        let (taken, components) = (&mut self.taken, &mut self.components);
        let mut skip = |mut at: i128, direction: i128| loop {
            let from = at;
            tuples.iter().for_each(|&tuple| at = taken[tuple].skip(at, direction));
            if let Some((graph, start)) = joining
                && components[graph].leader(at) == components[graph].leader(start)
            {
                at = at.saturating_add(direction);
            }
            if barred.contains(&at) {
                at += direction;
            }
            if at == from {
                return at;
            }
        };
        let is_free = skip(wish, 1) == wish;
        let value = if is_free && self.state.prefer(var, Interval::point(wish)) {
            wish
        } else if self.source.is_exact() {
            return None;
        } else {
            let is_spent = !range.contains(skip(range.low, 1));
            let nearest = nearest(&mut self.state, var, wish, &mut self.tries, &mut skip);
            let Some(value) = nearest else {
                self.crowded = tuples.first().copied().filter(|_| is_spent);
                let is_full = is_spent || self.tries > MOST_TRIES;
                self.has_learned =
                    is_full && matches!(tuples[..], [tuple] if self.taken[tuple].spend());
                return None;
            };
            self.state.prefer(var, Interval::point(value)).then_some(value)?
        };
        tuples.iter().for_each(|&tuple| self.taken[tuple].advance(value));
        self.spellings.record(&self.state, var, value);
        Some(value)
    }
}

fn sorted(plan: &Plan, list: &List, mut made: Value) -> Value {
    let Some((var, trend)) = list.sorted_by else { return made };
    let text = |turn: &Turn| {
        let steps =
            list.bodies[turn.alternative].iter().filter(|step| !matches!(step, Step::Fixed));
        steps.zip(&turn.values).find_map(|pair| match pair {
            (&Step::List(of), Value::Text(text)) if plan.list_of(var) == Some(of) => {
                Some(text.clone())
            }
            _ => None,
        })
    };
    match (&mut made, trend) {
        (Value::Texts(row), Trend::Rising) => row.sort(),
        (Value::Texts(row), Trend::Falling) => row.sort_by(|a, b| b.cmp(a)),
        (Value::Repeat(turns), Trend::Rising) => turns.sort_by_cached_key(text),
        (Value::Repeat(turns), Trend::Falling) => {
            turns.sort_by_cached_key(|turn| Reverse(text(turn)))
        }
        _ => {}
    }
    made
}

/// The possible value nearest to `wish`, or failing that one near an end of the range.
fn nearest(
    state: &mut State<'_>,
    var: Var,
    wish: i128,
    tries: &mut usize,
    skip: &mut dyn FnMut(i128, i128) -> i128,
) -> Option<i128> {
    let range = state.ranges[var];
    let mut search = |from: i128, direction: i128| {
        let allowed = (*tries / 4).clamp(2, MOST_TRIES);
        let mut left = allowed;
        let found = state.first_possible(var, from, direction, &mut left, skip);
        *tries = tries.saturating_sub(allowed - left);
        found
    };
    let both = [search(wish, -1), search(wish, 1)];
    let nearest =
        both.into_iter().flatten().min_by_key(|value| (value.abs_diff(wish), value.unsigned_abs()));
    nearest.or_else(|| search(range.low, 1)).or_else(|| search(range.high, -1))
}
