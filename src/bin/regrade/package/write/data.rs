//! A package's samples, and its secret tests, which are a spread of the judge's own search.

use std::collections::HashSet;

use super::staging::Staging;
use crate::description::input::{Input, Value, fingerprint};
use crate::inputs::search::spread;
use crate::inputs::search::{LazyInput, stages};
use crate::model::failure::Result;
use crate::model::row_problem::RowProblem;
use crate::model::text::escaped;
use crate::package::bounds::PackageBounds;
use crate::problem::{Problem, Sample};

/// A judge runs every test in a fresh process, so a package has dozens, where a search has thousands.
const FROM_EACH_STAGE: usize = 3;
/// Only these show slowness and overflow, but each is megabytes long.
const FROM_THE_LARGEST: usize = 12;

/// Writes each test with its answer, and no row twice. Gives the number of tests, and the samples.
pub fn write(
    staging: &mut Staging,
    (ours, problem): (RowProblem, &Problem),
    bounds: PackageBounds,
    seed: u64,
) -> Result<(usize, Vec<Sample>)> {
    let (space, description) = (problem.space()?, problem.description()?);
    let mut chosen = Vec::new();
    for row in ours.examples().iter().filter(|row| row.len() <= bounds.max_n) {
        let heights = Value::Integers(bounds.fit(row).into_iter().map(i128::from).collect());
        chosen.push((
            "sample",
            LazyInput::Given(Input(vec![Value::Integer(row.len() as i128), heights])),
        ));
    }
    for stage in stages(space, 1, seed) {
        let count = if stage.is_large { FROM_THE_LARGEST } else { FROM_EACH_STAGE };
        chosen.extend(spread(&stage.cases, count).map(|input| ("secret", input.clone())));
    }
    let (mut seen, mut samples) = (HashSet::new(), Vec::new());
    for (group, input) in chosen {
        let input = input.input(space);
        if !seen.insert(fingerprint(&input)) {
            continue;
        }
        let (bytes, n) = (description.print(&input), description.row(&input).map_or(0, <[_]>::len));
        let answer = problem.solver.as_ref().map_or(Ok(None), |solver| solver.answer(&input))?;
        let label = if group == "sample" { String::new() } else { format!("-n{n}") };
        let name = format!(
            "data/{group}/{:02}{label}",
            seen.len() - samples.len() * usize::from(group != "sample")
        );
        staging.write(&format!("{name}.in"), &bytes)?;
        staging.write(&format!("{name}.ans"), answer.as_deref().unwrap_or_default())?;
        if group == "sample" {
            samples.push(Sample { input: escaped(&bytes), output: answer });
        }
    }
    Ok((seen.len(), samples))
}
