//! The source that goes through every input over some alphabet, each once.

use super::build::Source;
use super::interval::Interval;
use super::numbers;
use super::plan::{Kind, ListKind, Role, Var};
use super::sizing;
use super::state::State;

/// The values that each number, letter or word may take. Sizes and indices take all of theirs.
#[derive(Clone, Copy)]
pub enum Alphabet {
    /// So many of those nearest to zero.
    Small(usize),
    /// So many of those at and beside the bounds.
    Limits(usize),
    Whole,
}

#[derive(Clone, Copy)]
pub enum Reach {
    /// No list is longer, unless it must be.
    Size(usize),
    /// Every input with up to so many tokens, and so many letters in its strings.
    Printed { tokens: usize, letters: usize },
}

impl Reach {
    pub fn tokens(tokens: usize) -> Self {
        Self::Printed { tokens, letters: usize::MAX }
    }
}

pub struct Odometer {
    alphabet: Alphabet,
    reach: Reach,
    /// For each choice of the input under way, the option taken and the last option.
    digits: Vec<(u128, u128)>,
    used: usize,
}

impl Odometer {
    pub fn new(alphabet: Alphabet, reach: Reach) -> Self {
        Self { alphabet, reach, digits: Vec::new(), used: 0 }
    }

    /// Moves on from the choices that the last input got as far as. False if none are left.
    pub fn advance(&mut self) -> bool {
        self.digits.truncate(std::mem::take(&mut self.used));
        while let Some((digit, last)) = self.digits.pop() {
            if digit < last {
                self.digits.push((digit + 1, last));
                return true;
            }
        }
        false
    }

    fn digit(&mut self, last: u128) -> u128 {
        if self.used == self.digits.len() {
            self.digits.push((0, last));
        }
        self.used += 1;
        self.digits[self.used - 1].0
    }

    fn pick(&mut self, options: &[i128]) -> i128 {
        options[self.digit(options.len() as u128 - 1) as usize]
    }

    /// The values nearest to zero come first.
    fn outwards(&mut self, range: Interval) -> i128 {
        let (step, centre) = (self.digit(range.span()), range.simplest());
        let both_ways = centre.abs_diff(range.low).min(centre.abs_diff(range.high));
        match step.checked_sub(2 * both_ways + 1) {
            None if step % 2 == 1 => centre + step.div_ceil(2) as i128,
            None => centre - (step / 2) as i128,
            Some(_) if centre.abs_diff(range.high) > both_ways => {
                centre.wrapping_add_unsigned(step - both_ways)
            }
            Some(_) => centre.wrapping_sub_unsigned(step - both_ways),
        }
    }
}

impl Source for Odometer {
    fn is_exact(&self) -> bool {
        true
    }

    fn enter(&mut self, state: &mut State<'_>) {
        match self.reach {
            _ if !state.frames.is_empty() => {}
            Reach::Size(size) => {
                sizing::cap_lengths(state, size);
                sizing::cap_counts(state, size);
            }
            Reach::Printed { tokens, letters } => {
                for list in &state.plan.lists {
                    let turn =
                        list.bodies.iter().map(|body| sizing::least_tokens(state, body)).min();
                    let most = match list.kind {
                        ListKind::Text => Some(letters as u128),
                        _ => turn.and_then(|turn| (tokens as u128).checked_div(turn)),
                    };
                    if let Some(most) = most {
                        state.prefer(list.length, Interval::at_most(most as i128));
                    }
                }
            }
        }
    }

    fn wish(&mut self, state: &State<'_>, var: Var, _attempt: usize) -> i128 {
        let (variable, range) = (&state.plan.variables[var], state.ranges[var]);
        let is_few = matches!(self.reach, Reach::Size(size) if range.span() <= size as u128);
        let takes_all = variable.kind == Kind::Choice
            || variable.role == Role::Size
            || (variable.role != Role::Value && is_few);
        // A value that must differ from the earlier ones needs more to choose from.
        let is_distinct = state.plan.tuples.iter().any(|tuple| tuple.members == [var]);
        let more = state.frames.last().filter(|_| is_distinct).map_or(0, |frame| frame.length - 1);
        match (if takes_all { Alphabet::Whole } else { self.alphabet }, variable.members_in(range))
        {
            (Alphabet::Whole, Some(members)) => self.pick(members),
            (Alphabet::Small(count) | Alphabet::Limits(count), Some(members)) => {
                self.pick(&members[..members.len().min(count + more)])
            }
            (Alphabet::Whole, None) => self.outwards(range),
            (Alphabet::Small(count), None) => {
                self.outwards(range.window(0, (count + more) as i128))
            }
            (Alphabet::Limits(count), None) => self.pick(&numbers::limits(range, count + more)),
        }
    }
}
