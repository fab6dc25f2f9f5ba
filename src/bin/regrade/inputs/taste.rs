//! The source of random inputs. Each input has a taste of its own, so that its values go together.

use super::build::Source;
use super::columns;
use super::interval::Interval;
use super::networks::{Network, Wanted};
use super::numbers::{self, Flavour, between};
use super::plan::{Graph, Kind, ListId, Plan, Role, Summand, Total, Trend, Var};
use super::sizing::{self, Stretch};
use super::state::State;
use crate::description::GraphProperty;
use crate::inputs::shapes::Shape;
use crate::model::random::Random;

/// How many earlier values are kept for later ones to coincide with.
const REMEMBERED: usize = 24;

#[derive(Clone, Copy)]
pub enum Style {
    /// Whatever the seed says.
    Mixed,
    /// Every value of one flavour, in no pattern.
    Only(Flavour),
    /// Each length and each variable at one of its own extremes.
    Corner,
    Worst(Worst),
}

/// As large as the size allows, and of one shape.
#[derive(Clone, Copy, PartialEq)]
pub struct Worst {
    pub shape: Shape,
    pub stretch: Stretch,
    pub network: Network,
    /// Whether every variable takes the shape, or only the first that is no index.
    pub is_pure: bool,
}

pub struct Taste {
    random: Random,
    style: Style,
    /// The cap on lengths.
    size: usize,
    pub caps_counts: bool,
    /// For a worst case, the value that each size should have.
    targets: Vec<Interval>,
    /// What most numbers, and most symbols, are like.
    shared: [Flavour; 2],
    flavours: Vec<Option<Flavour>>,
    /// For each size, how far above its least it goes in this input.
    reaches: Vec<Option<i128>>,
    /// For each variable of a list under way, its wish in each turn.
    planned: Vec<Vec<i128>>,
    last_planned: Option<Var>,
    earlier: Vec<i128>,
    last_size: i128,
    is_greedy: bool,
}

impl Taste {
    pub fn new(plan: &Plan, seed: u64, size: usize, style: Style) -> Self {
        let (mut random, count) = (Random::new(seed), plan.variables.len());
        let shared = [Flavour::for_numbers(&mut random), Flavour::for_symbols(&mut random)];
        Self {
            is_greedy: matches!(style, Style::Mixed) && random.below(5) == 0,
            random,
            style,
            size,
            caps_counts: true,
            targets: Vec::new(),
            shared,
            flavours: vec![None; count],
            reaches: vec![None; count],
            planned: vec![Vec::new(); count],
            last_planned: None,
            earlier: Vec::new(),
            last_size: 0,
        }
    }

    fn flavour(&mut self, state: &State<'_>, var: Var) -> Flavour {
        if let Some(known) = self.flavours[var] {
            return known;
        }
        let (variable, random) = (&state.plan.variables[var], &mut self.random);
        let is_symbol = variable.kind != Kind::Number || state.hull(var).span() < 3;
        let is_small_index = matches!(variable.role, Role::Index(_))
            && state.hull(var).span() <= 2 * self.size as u128;
        let flavour = match (self.style, self.shared[usize::from(is_symbol)]) {
            (Style::Worst(_), _) => Flavour::Uniform,
            (Style::Corner, _) if random.below(5) == 0 => Flavour::Uniform,
            (Style::Corner, _) if variable.kind != Kind::Choice => Flavour::extreme(random),
            _ if variable.kind == Kind::Choice && random.below(3) > 0 => Flavour::Uniform,
            _ if is_small_index && random.below(4) > 0 => Flavour::Uniform,
            (Style::Only(flavour), _) => flavour,
            _ if is_symbol && random.below(5) == 0 => Flavour::for_symbols(random),
            _ if !is_symbol && random.below(4) == 0 => Flavour::for_numbers(random),
            // A lone number is often a budget for many of the others.
            (_, Flavour::Near { centre: 0, count }) if variable.place.is_empty() => Flavour::small(
                count * random.pick(&[1, 1, 2, 4, self.size.clamp(1, 1 << 20) as i128]),
            ),
            (_, shared) => shared,
        };
        *self.flavours[var].insert(flavour)
    }

    fn draw(&mut self, state: &State<'_>, var: Var, flavour: Flavour, range: Interval) -> i128 {
        let members =
            state.plan.variables[var].members_in(range).filter(|members| !members.is_empty());
        let places = members.map_or(range, |members| Interval::new(0, members.len() as i128 - 1));
        let drawn = flavour.draw(&mut self.random, places, &self.earlier);
        let value = members.map_or(drawn, |members| members[drawn as usize]);
        if state.plan.variables[var].kind == Kind::Number {
            self.remember(value);
        }
        value
    }

    fn remember(&mut self, value: i128) {
        if self.earlier.len() < REMEMBERED {
            self.earlier.push(value);
        } else {
            self.earlier[self.random.below(REMEMBERED)] = value;
        }
    }

    fn size(&mut self, state: &State<'_>, var: Var) -> i128 {
        let range = state.ranges[var];
        if let Style::Worst(worst) = self.style {
            let is_free = state.plan.depth(var) > 0 && state.plan.totals.is_empty();
            let is_alone = matches!(worst.stretch, Stretch::LastAlone | Stretch::FirstAlone);
            return if is_free && !is_alone { range.high } else { self.targets[var].high };
        }
        let range = range.window(range.low, self.reach(state, var).saturating_add(1));
        let any = between(&mut self.random, range);
        self.last_size = match self.random.below(8) {
            _ if matches!(self.style, Style::Corner) => range.high,
            0..=2 => range.high,
            3 if self.last_size > 0 => self.last_size + self.random.pick(&[-1, 0, 0, 1]),
            4 => any.max(between(&mut self.random, range)),
            _ => any,
        };
        self.remember(range.clamp(self.last_size));
        self.last_size
    }

    /// Keeping some sizes small gives many queries on few things, and many small cases.
    fn reach(&mut self, state: &State<'_>, var: Var) -> i128 {
        let is_only =
            |other: Var| other == var || state.plan.variables[other].kind == Kind::Derived;
        let is_alone = state.plan.lists.len() == 1
            && state
                .plan
                .with_role(Role::Size)
                .chain(state.plan.with_role(Role::Count))
                .all(is_only);
        let random = &mut self.random;
        *self.reaches[var].get_or_insert_with(|| match random.below(6) {
            0 if !is_alone => random.up_to(2),
            1 if !is_alone => {
                numbers::any_scale(random, Interval::new(1, self.size.max(1) as i128))
            }
            _ => i128::MAX,
        })
    }

    fn column(&mut self, state: &State<'_>, var: Var, length: usize) -> Vec<i128> {
        let (plan, range) = (state.plan, state.hull(var));
        let is_distinct = plan.tuples.iter().any(|tuple| tuple.members == [var]);
        let mut values = match self.style {
            Style::Worst(worst) => self.worst_column(state, var, length, worst),
            _ => self.mixed_column(state, var, length, is_distinct),
        };
        if let Some((total, summand)) = self.fitted(plan, var) {
            columns::fit(&mut values, range, summand.is_distinct.into(), state.ranges[total.sum]);
        }
        match plan.variables[var].trend {
            Some(Trend::Rising) => values.sort_unstable(),
            Some(Trend::Falling) => values.sort_unstable_by(|a, b| b.cmp(a)),
            None if is_distinct && range.span() < length as u128 => {
                columns::rank(&mut self.random, &mut values, range.low);
                if self.random.below(4) == 0
                    && !matches!(self.style, Style::Worst(worst) if worst.is_pure)
                {
                    columns::make_cycles(&mut self.random, &mut values, range.low);
                }
            }
            None => {}
        }
        values
    }

    /// The sum that the whole column of `var` is fitted to, where shares would spoil its shape or order.
    fn fitted<'a>(&self, plan: &'a Plan, var: Var) -> Option<(&'a Total, Summand)> {
        let of_var = |total: &'a Total| Some((total, total.summand.filter(|of| of.var == var)?));
        let (found, variable) = (plan.totals.iter().find_map(of_var)?, &plan.variables[var]);
        let has_pattern = matches!(self.style, Style::Worst(_))
            || variable.trend.is_some()
            || found.1.is_distinct;
        (has_pattern && variable.kind == Kind::Number && variable.role != Role::Size)
            .then_some(found)
    }

    fn mixed_column(
        &mut self,
        state: &State<'_>,
        var: Var,
        length: usize,
        is_distinct: bool,
    ) -> Vec<i128> {
        let (variable, range) = (&state.plan.variables[var], state.hull(var));
        let flavour = match self.flavour(state, var) {
            Flavour::Near { centre, count } if is_distinct || variable.trend.is_some() => {
                Flavour::Near { centre, count: count + self.random.up_to(2 * length as i128) }
            }
            flavour => flavour,
        };
        let mut values = Vec::from_iter((0..length).map(|_| self.draw(state, var, flavour, range)));
        if matches!(self.style, Style::Mixed) {
            let is_alike = |&other: &Var| state.plan.variables[other].kind == variable.kind;
            let model =
                self.last_planned.filter(is_alike).map_or(&[][..], |other| &self.planned[other]);
            let rarity = if variable.kind == Kind::Number { 8 } else { 3 };
            match (flavour, self.random.below(8)) {
                _ if !model.is_empty() && self.random.below(rarity) == 0 => {
                    columns::echo(&mut self.random, model, &mut values);
                }
                (Flavour::Near { centre, count }, 0) => {
                    let shape = self.random.pick(&[Shape::Walk, Shape::Plateaus, Shape::Hills]);
                    values =
                        columns::shaped(shape, length, self.seed(), range.window(centre, count));
                }
                _ => columns::arrange(&mut self.random, &mut values),
            }
        }
        values
    }

    fn worst_column(
        &mut self,
        state: &State<'_>,
        var: Var,
        length: usize,
        worst: Worst,
    ) -> Vec<i128> {
        let variables = &state.plan.variables;
        let is_plain =
            |var: &Var| variables[*var].role == Role::Value && !variables[*var].place.is_empty();
        let is_shaped = worst.is_pure || (0..variables.len()).find(is_plain) == Some(var);
        let (shape, range) =
            (if is_shaped { worst.shape } else { Shape::Uniform }, state.hull(var));
        let mut values = columns::shaped(shape, length, self.seed(), range);
        // The lower end of a range goes the other way, so that high values make wide ranges.
        if variables[var].is_lower_end && variables[var].trend.is_none() {
            values
                .iter_mut()
                .for_each(|value| *value = range.low.wrapping_add(range.high.wrapping_sub(*value)));
        }
        values
    }

    fn seed(&mut self) -> u64 {
        self.random.below(1 << 30) as u64
    }

    fn plan_edges(&mut self, state: &State<'_>, graph: &Graph, edges: usize) -> Option<()> {
        let is_stated = !graph.properties.is_empty();
        let (network, is_tidy) = match self.style {
            Style::Worst(worst) => (worst.network, worst.is_pure),
            _ if self.random.below(2) == 0 => (Network::Scattered, false),
            _ => (self.random.pick(&Network::ALL), self.random.below(6) == 0),
        };
        let [from, to] = graph.ends;
        let labels = match state.evaluate(&graph.vertices)?.value() {
            Some(count) if is_stated => {
                Interval::new(graph.first, graph.first.saturating_add(count - 1))
            }
            _ => state.ranges[from].join(state.ranges[to]),
        };
        if labels.is_empty() || (!is_stated && network == Network::Scattered) {
            return None;
        }
        let has = |property| graph.properties.contains(&property);
        let is_distinct = state.plan.tuples.iter().any(|tuple| tuple.members.contains(&to));
        let is_simple = is_distinct || self.random.below(2) == 0;
        let (is_connected, is_acyclic) = (graph.is_connected(), has(GraphProperty::Acyclic));
        let wanted =
            Wanted { network, labels, edges, is_connected, is_acyclic, is_simple, is_tidy };
        let mut edges = wanted.edges(&mut self.random);
        if state.plan.order(from, to).is_some() {
            edges.iter_mut().for_each(|edge| edge.sort_unstable());
        } else if state.plan.order(to, from).is_some() {
            edges.iter_mut().for_each(|edge| *edge = [edge[0].max(edge[1]), edge[0].min(edge[1])]);
        }
        (self.planned[from], self.planned[to]) = edges.into_iter().map(|[a, b]| (a, b)).unzip();
        Some(())
    }

    /// Gives this turn about its share of each total, so that the first turns do not take it all.
    fn share_totals(&mut self, state: &mut State<'_>, list: ListId, turns_left: i128) {
        for (index, total) in state.plan.totals.iter().enumerate() {
            let is_fitted =
                total.summand.is_some_and(|of| self.fitted(state.plan, of.var).is_some());
            if total.list != list || !state.is_present(total.part) || self.is_greedy || is_fitted {
                continue;
            }
            let (each, turns) = (state.hull_in_any_turn(total.part), Interval::point(turns_left));
            let used = Interval::point(state.sum_so_far(index))
                .plus(turns.times(Interval::point(each.low)));
            let spare = state.ranges[total.sum].minus(used);
            let sixteenths =
                if matches!(self.style, Style::Worst(_)) { 16 } else { self.random.up_to(32) };
            let rounding = self.random.up_to(16 * turns_left - 1);
            let share = |spare: i128| {
                let above = spare.max(0).saturating_mul(sixteenths).saturating_add(rounding)
                    / (16 * turns_left);
                state.ranges[total.part].clamp(each.low.saturating_add(above))
            };
            let is_scarce =
                (spare.high.max(0) as u128) < each.span().saturating_mul(turns_left as u128);
            let most = if is_scarce { share(spare.high) } else { i128::MAX };
            state.prefer(total.part, Interval::new(share(spare.low), most));
        }
    }

    fn lone_worst(&mut self, range: Interval, worst: Worst) -> i128 {
        match (worst.shape, self.random.below(6)) {
            (Shape::AllMinimum, _) if worst.is_pure => range.low,
            (Shape::AllMaximum, _) | (_, 0..=2) => range.high,
            (_, 3) => range.low.midpoint(range.high),
            (_, 4) => numbers::any_scale(&mut self.random, range),
            _ => between(&mut self.random, range),
        }
    }
}

impl Source for Taste {
    fn enter(&mut self, state: &mut State<'_>) {
        if let Some(frame) = state.frames.last() {
            return self.share_totals(state, frame.list, (frame.length - frame.turn) as i128);
        }
        sizing::cap_lengths(state, self.size);
        if self.caps_counts {
            sizing::cap_counts(state, self.size);
        }
        if let Style::Worst(worst) = self.style {
            let mut stretched = state.clone();
            sizing::stretch(&mut stretched, worst.stretch);
            self.targets = stretched.ranges;
        }
    }

    fn begin(&mut self, state: &State<'_>) {
        let (plan, Some(frame)) = (state.plan, state.frames.last()) else { return };
        let list = &plan.lists[frame.list];
        for &var in &list.own {
            // The second end of an edge was planned with the first, perhaps in an earlier row.
            let is_planned = |graph: &Graph| {
                graph.ends[1] == var && plan.list_of(graph.ends[0]) != Some(frame.list)
            };
            let is_needed =
                plan.variables[var].role != Role::Size && state.hull(var).value().is_none();
            if is_needed && !plan.graphs.iter().any(is_planned) {
                self.planned[var] = self.column(state, var, frame.length);
                self.last_planned = Some(var);
            }
        }
        for graph in
            plan.graphs.iter().filter(|graph| plan.list_of(graph.ends[0]) == Some(frame.list))
        {
            self.plan_edges(state, graph, frame.length);
        }
    }

    fn wish(&mut self, state: &State<'_>, var: Var, attempt: usize) -> i128 {
        let (variable, range) = (&state.plan.variables[var], state.ranges[var]);
        if attempt > 0 && variable.kind != Kind::Choice {
            return between(
                &mut self.random,
                range.window(0, if attempt > 3 { 2 } else { i128::MAX }),
            );
        }
        if variable.role == Role::Size {
            return self.size(state, var);
        }
        let planned =
            state.frames.last().and_then(|frame| self.planned[var].get(frame.turn)).copied();
        let is_edge = state.plan.graphs.iter().any(|graph| graph.ends.contains(&var));
        match (planned, self.style) {
            (Some(wish), _)
                if variable.trend.is_some() || self.fitted(state.plan, var).is_some() =>
            {
                wish
            }
            (Some(wish), Style::Worst(_))
                if !(is_edge && range.contains(wish)) && range != state.hull(var) =>
            {
                columns::rescale(wish, state.hull(var), range)
            }
            (Some(wish), _) if range.contains(wish) => wish,
            (None, Style::Worst(_)) if variable.role == Role::Count => range.high,
            (None, Style::Worst(worst)) => self.lone_worst(range, worst),
            (None, _) if variable.role == Role::Count && range.high <= self.size as i128 => {
                self.size(state, var)
            }
            _ => {
                let flavour = self.flavour(state, var);
                self.draw(state, var, flavour, range)
            }
        }
    }
}
