//! One input that keeps every rule of its problem, for `regrade gen`.

use super::oracle::Oracle;
use super::test::Test;
use crate::inputs::Recipe;
use crate::model::failure::{Failure, Result};
use crate::problem::Problem;
use crate::run::scratch::Scratch;

/// The text of the first recipe that keeps the problem's promise and passes its validator.
pub fn first_legal(task: &Problem, recipes: impl Iterator<Item = Recipe>) -> Result<Vec<u8>> {
    let scratch = task.file.validator.as_ref().map(|_| Scratch::new()).transpose()?;
    let oracle = scratch.as_ref().map(|scratch| Oracle::new(scratch, task, &[], None));
    let oracle = oracle.unwrap_or_else(|| Ok(Oracle::of_solver(task)))?;
    let promise = task.solver.as_ref().filter(|_| task.file.max_answer.is_some());
    let mut rule = "keeps to `max-answer`";
    for recipe in recipes {
        let test = Test::new(task.description(), task.make(&recipe)?);
        if let Some(solver) = promise
            && solver.answer(&test.input)?.is_none()
        {
            continue;
        }
        if oracle.is_valid(&test)? {
            return Ok(test.text);
        }
        rule = "the validator accepts";
    }
    let cause = format!("no input was found that {rule}");
    Err(Failure::new(cause, "try another --seed, or a smaller --size"))
}
