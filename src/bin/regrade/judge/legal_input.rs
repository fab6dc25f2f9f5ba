//! An input for `regrade gen`, which the problem's own programs may have a say in.

use super::compile::ProblemPrograms;
use super::oracle::Oracle;
use super::submission::JudgeOptions;
use super::test::Test;
use crate::inputs::Recipe;
use crate::model::failure::{Failure, Result};
use crate::problem::Problem;
use crate::run::scratch::Scratch;

/// The first of the recipes' inputs that keeps the problem's promise about its
/// answer, and passes its validator.
pub fn first_legal(
    problem: &Problem,
    recipes: impl Iterator<Item = Recipe>,
    is_trusted: bool,
) -> Result<Vec<u8>> {
    let scratch = problem.file.validator.as_ref().map(|_| Scratch::new()).transpose()?;
    let options = &JudgeOptions { is_trusted, ..JudgeOptions::default() };
    let oracle =
        scratch.as_ref().map(|scratch| ProblemPrograms { scratch, problem, options }.oracle());
    let oracle = oracle.unwrap_or_else(|| Ok(Oracle::of(problem)))?;
    let promise = problem.solver.as_ref().filter(|_| problem.file.max_answer.is_some());
    let mut rule = "keeps to `max-answer`";
    for recipe in recipes {
        let test = Test::new(problem, problem.space()?.make(&recipe))?;
        if let Some(solver) = promise
            && solver.answer(&test.input)?.is_none()
        {
            continue;
        }
        if oracle.is_valid(&test)? {
            return Ok(test.bytes);
        }
        rule = "the validator accepts";
    }
    let cause = format!("no input was found that {rule}");
    Err(Failure::new(cause, "try another --seed, or a smaller --size"))
}
