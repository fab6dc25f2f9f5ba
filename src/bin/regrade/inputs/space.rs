//! A description that is known to have inputs, and the ways to get them.

use std::ops::Range;

use super::bounds::{self, blaming};
use super::build::{Builder, Room, Source};
use super::compile::compile;
use super::draft::{Draft, Guided};
use super::interval::Interval;
use super::numbers::Flavour;
use super::odometer::{Alphabet, Odometer, Reach};
use super::plan::{Kind, Plan, Step, Var};
use super::sizing::{self, Stretch};
use super::state::State;
use super::taste::{Style, Taste};
use crate::description::Description;
use crate::description::input::Input;
use crate::model::failure::{Failure, Result};
use crate::model::row_problem::RowLimits;

/// The most values and letters that a description's largest input may have.
pub const MOST_WEIGHT: usize = 20_000_000;
/// Each list's length counts as a value while an input is made.
const ROOM: Room = Room { tokens: usize::MAX, letters: usize::MAX, weight: 2 * MOST_WEIGHT };
/// Tries at a first input, before the constraints are taken to have none.
const TRIES_AT_A_FIRST: u64 = 120;

pub struct InputSpace {
    description: Description,
    plan: Plan,
    /// What is known before any value is chosen, and the rules that this leaves in doubt.
    ranges: Vec<Interval>,
    rules: Vec<usize>,
    example: Input,
}

impl InputSpace {
    pub fn new(description: Description) -> Result<Self> {
        let plan = compile(&description);
        let State { ranges, rules, .. } = bounds::bounded(&description, &plan)?;
        let mut form = Self { description, plan, ranges, rules, example: Input::default() };
        form.refuse_if_too_large()?;
        form.example = form.find_example()?;
        Ok(form)
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Holds every value that `var` can take.
    pub fn range(&self, var: Var) -> Interval {
        self.ranges[var]
    }

    /// A legal input, and a small one.
    pub fn example(&self) -> &Input {
        &self.example
    }

    /// Its limits, if it is a count and a row of 64-bit values, with nothing but bounds on them.
    pub fn row_limits(&self) -> Option<RowLimits> {
        let [Step::Value(count) | Step::Hidden(count), Step::List(list)] = self.plan.steps[..]
        else {
            return None;
        };
        let list = &self.plan.lists[list];
        let is_free = |var: Var| {
            self.plan.variables[var].kind == Kind::Number
                && self.plan.variables[var].members.is_none()
        };
        let (n, values) = (self.ranges[count], self.ranges[list.marker]);
        let is_plain = self.description.is_one_row()
            && is_free(count)
            && is_free(list.marker)
            && self.plan.tuples.is_empty()
            && self.rules.iter().all(|&rule| self.plan.rules[rule].span.is_none());
        is_plain.then_some(RowLimits {
            n: n.low.try_into().ok()?..=n.high.try_into().ok()?,
            heights: values.low.try_into().ok()?..=values.high.try_into().ok()?,
        })
    }

    /// A random input. Nothing if it came to a dead end.
    pub fn sample(&self, taste: &mut Taste) -> Option<Input> {
        self.build(taste, ROOM).ok()
    }

    /// The legal input most like `draft`. What that lacks comes from `taste`, or is simplest.
    pub fn mend(&self, draft: &Draft<'_>, taste: Option<&mut Taste>) -> Option<Input> {
        let otherwise = taste.map(|taste| taste as &mut dyn Source);
        self.build(&mut Guided { draft, otherwise }, ROOM).ok()
    }

    /// Gives `take` every input within `reach` whose values come from `alphabet`.
    ///
    /// False if `take` declined one, or if `patience` ran out: each input or dead end costs 1.
    pub fn each_input(
        &self,
        alphabet: Alphabet,
        reach: Reach,
        patience: usize,
        take: &mut dyn FnMut(Input) -> bool,
    ) -> bool {
        let room = match reach {
            Reach::Printed { tokens, .. }
                if sizing::least_tokens(&self.state(), &self.plan.steps) > tokens as u128 =>
            {
                return true;
            }
            Reach::Printed { tokens, letters } => Room { tokens, letters, ..ROOM },
            Reach::Size(_) => ROOM,
        };
        let mut odometer = Odometer::new(alphabet, reach);
        for _ in 0..patience {
            if self.build(&mut odometer, room).is_ok_and(|input| !take(input)) {
                return false;
            }
            if !odometer.advance() {
                return true;
            }
        }
        false
    }

    /// About how many values and letters an input has, if its lengths are as near to `size` as can be.
    pub fn weight_at(&self, size: usize) -> usize {
        self.stretched(size, Stretch::Balanced).min(MOST_WEIGHT as u128) as usize
    }

    /// The greatest cap on lengths that keeps inputs to about `weight`.
    pub fn size_for(&self, weight: usize) -> usize {
        let sizes = Interval::new(1, self.greatest_size().min(weight).max(1) as i128);
        let fitting = sizes.preimage(Interval::at_most(weight as i128), |size| {
            self.weight_at(size as usize) as i128
        });
        fitting.high.max(1) as usize
    }

    /// The least cap on lengths that some list can keep to, of those whose length can vary.
    pub fn least_size(&self) -> usize {
        let lengths = self.plan.lists.iter().map(|list| self.ranges[list.length]);
        let least = |is_wanted: fn(&Interval) -> bool| {
            lengths.clone().filter(is_wanted).map(|range| range.low).min()
        };
        least(|range| range.value().is_none()).or(least(|_| true)).unwrap_or(1).max(1) as usize
    }

    /// A cap on lengths and counts that holds none of them back.
    pub fn greatest_size(&self) -> usize {
        sizing::greatest_cap(&self.state())
    }

    fn state(&self) -> State<'_> {
        State::new(&self.plan, self.ranges.clone(), self.rules.clone())
    }

    fn stretched(&self, size: usize, stretch: Stretch) -> u128 {
        let mut state = self.state();
        sizing::cap_lengths(&mut state, size);
        sizing::stretch(&mut state, stretch);
        sizing::most_weight(&state, &self.plan.steps)
    }

    /// An input that passed the description's own check, or the constraint that was in the way.
    fn build(&self, source: &mut dyn Source, room: Room) -> Result<Input, Option<Range<usize>>> {
        let mut builder = Builder::new(self.state(), source, room);
        let input = builder.input().ok_or_else(|| builder.obstacle())?;
        if self.description.allows(&input) { Ok(input) } else { Err(None) }
    }

    fn refuse_if_too_large(&self) -> Result<()> {
        let mut state = self.state();
        sizing::stretch(&mut state, Stretch::FirstFirst);
        if sizing::most_weight(&state, &self.plan.steps) <= MOST_WEIGHT as u128 {
            return Ok(());
        }
        let cause = format!(
            "an input could have more than {} million values and letters",
            MOST_WEIGHT / 1_000_000
        );
        let help = "lower a bound, or limit a total, as in `sum(n) <= 200000` or `h*w <= 10^6`";
        Err(match sizing::longest_name(&self.state()) {
            Some(var) => bounds::at_name(Failure::new(cause, help), &self.description, var),
            None => Failure::new(cause, help),
        })
    }

    fn find_example(&self) -> Result<Input> {
        let (mut obstacle, mut spent) = (None, 0);
        for seed in 0..TRIES_AT_A_FIRST {
            let (size, flavour) =
                (1 << (seed / 12), [Flavour::small(2), Flavour::Uniform, Flavour::Limits(2)]);
            let style = flavour
                .get(seed as usize % 6)
                .map_or(Style::Mixed, |&flavour| Style::Only(flavour));
            match self.build(&mut Taste::new(&self.plan, seed, size, style), ROOM) {
                Ok(input) => return Ok(input),
                Err(span) => obstacle = span.or(obstacle),
            }
            spent += self.weight_at(size);
            if spent > MOST_WEIGHT / 20 && seed > 2 {
                break;
            }
        }
        let mut found = None;
        let patience = MOST_WEIGHT / 1000 / self.weight_at(1).max(1);
        self.each_input(Alphabet::Whole, Reach::Size(MOST_WEIGHT), patience, &mut |input| {
            found = Some(input);
            false
        });
        let help = "look for a mistyped bound; if such inputs are only rare, move the rule to a validator and add a generator";
        found.ok_or_else(|| {
            blaming(&self.description, obstacle, "no input was found that satisfies", help)
        })
    }
}
