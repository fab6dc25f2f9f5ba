//! Strings that must differ. The later of two is steered away at its last letter.

use std::collections::HashMap;

use super::draft::Path;
use super::plan::{Kind, Plan, Unlike, Var};
use super::state::State;

/// The strings that some other must differ from, as far as they have been spelled.
#[derive(Default)]
pub struct Spellings(HashMap<(Var, Path), String>);

impl Spellings {
    /// The values of `var` that would complete a string that is not allowed here.
    pub fn barred(&self, state: &State<'_>, var: Var) -> Vec<i128> {
        let plan = state.plan;
        let rivals = plan.unlike.iter().filter(|unlike| unlike.var == var);
        let rivals = rivals.filter_map(|unlike| self.rival(state, unlike));
        let completion = |rival: &str| match &plan.variables[var].kind {
            Kind::Word(words) => words.iter().position(|word| word == rival),
            Kind::Letter(letters) => {
                let frame = state.frames.last()?;
                let so_far = match frame.turn {
                    0 => "",
                    _ => self.0.get(&(var, place(state, var)))?,
                };
                let last: char = rival.strip_prefix(so_far)?.parse().ok()?;
                letters.iter().position(|&letter| letter == last)
            }
            _ => None,
        };
        let is_ending = !is_spelled(plan, var)
            || state.frames.last().is_some_and(|frame| frame.turn + 1 == frame.length);
        rivals.take_while(|_| is_ending).filter_map(completion).map(|at| at as i128).collect()
    }

    pub fn record(&mut self, state: &State<'_>, var: Var, value: i128) {
        if !state.plan.unlike.iter().any(|unlike| unlike.var == var) {
            return;
        }
        let text = self.0.entry((var, place(state, var))).or_default();
        match &state.plan.variables[var].kind {
            Kind::Word(words) => text.clone_from(&words[value as usize]),
            Kind::Letter(letters) => {
                if state.frames.last().is_some_and(|frame| frame.turn == 0) {
                    text.clear();
                }
                text.push(letters[value as usize]);
            }
            _ => {}
        }
    }

    fn rival(&self, state: &State<'_>, &Unlike { var, from }: &Unlike) -> Option<&str> {
        let mut path = place(state, var);
        path.truncate(depth(state.plan, from));
        if from == var {
            *path.last_mut()? = path.last()?.checked_sub(1)?;
        }
        self.0.get(&(from, path)).map(String::as_str)
    }
}

fn is_spelled(plan: &Plan, var: Var) -> bool {
    matches!(plan.variables[var].kind, Kind::Letter(_))
}

/// How many lists hold the string as a whole.
fn depth(plan: &Plan, var: Var) -> usize {
    plan.depth(var) - usize::from(is_spelled(plan, var))
}

fn place(state: &State<'_>, var: Var) -> Path {
    state.frames.iter().take(depth(state.plan, var)).map(|frame| frame.turn).collect()
}
