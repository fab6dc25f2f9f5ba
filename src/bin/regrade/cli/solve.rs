//! `regrade build|drain|level|water|solve`: read the rows, solve each, and report.

use std::io::{self, IsTerminal};
use std::iter::once;

use super::row_args::{SolveArgs, SurveyArgs, Task};
use super::{console, report};
use crate::model::decimal::{Decimal, Row};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::length::LengthUnit;
use crate::model::profile::Profile;
use crate::model::row_problem::RowProblem;
use crate::model::survey::Survey;
use crate::model::work::Work;
use crate::read::{COLUMN_HINT, Reader, RowSource};

/// Columns of solved cases that wait in memory to be printed. Later cases are solved twice instead.
const MOST_HELD: usize = 1_000_000;
/// Counted for each case besides its columns, so that tiny cases fill the room too.
const CASE_OVERHEAD: usize = 100;

pub fn run(task: &Task<'_>, args: &SolveArgs) -> Result<()> {
    let (input, other) = (args.input.source(), task.other_row().map(RowSource::of_path));
    let mut options = args.input.options();
    options.rules.limits =
        task.contest().filter(|_| args.input.strict).map(RowProblem::strict_limits);
    let mut inputs = Vec::from_iter([Some(input), other].into_iter().flatten());
    match task {
        Task::Plain(problem) => options.rules.no_negatives = !problem.allows_negatives(),
        Task::BuildFrom(_) => {}
        Task::Survey(SurveyArgs { distance, units, min_slope, .. }) => {
            options.distance = distance.clone().filter(|column| column != "none");
            options.units = *units;
            options.needs_distance =
                distance.is_none() && min_slope.as_ref().is_some_and(|slope| slope.fall.units > 0);
        }
        Task::Solve(moves) => inputs.extend(moves.args.file()),
    }
    report::check_outputs(&args.output, &inputs)?;
    check_stdin(&inputs)?;

    let (reader, mut notes) = (Reader { input, options: &options }, Notes::new());
    if !args.output.needs_working()
        && let Some(answers) = answers(task, &reader, &mut notes)?
    {
        notes.iter().for_each(console::note);
        return console::stream(|out| {
            answers.iter().try_for_each(|answer| writeln!(out, "{answer}"))
        });
    }
    if options.cases {
        let cases = reader.cases(&mut notes)?;
        let rows = || cases.iter().enumerate();
        let solve = |(case, row): (usize, Row)| solve(task, row.into(), None, Some(case));
        let held = solve_ahead(task, rows().map(solve), &mut notes)?;
        let rest = rows().skip(held.len()).map(solve);
        return report::print(held.into_iter().map(Ok).chain(rest), &args.output, &notes, true);
    }
    let other = other.map(|input| read_other(&Reader { input, ..reader }, &mut notes));
    let (other, row) = (other.transpose()?, reader.row(&mut notes)?);
    let other = other.map(|other| paired_with(&row, other, options.places())).transpose()?;
    let held = solve_ahead(task, once(solve(task, row, other, None)), &mut notes)?;
    report::write_files(&held[0], &args.output, input)?;
    report::print(held.into_iter().map(Ok), &args.output, &notes, false)
}

/// Solves every row before any is shown, so that a failure leaves no partial answer. Prints the
/// notes, keeps those for `--json`, and returns the first rows.
fn solve_ahead(
    task: &Task<'_>,
    works: impl Iterator<Item = Result<Work>>,
    notes: &mut Notes,
) -> Result<Vec<Work>> {
    let (mut held, mut size, mut caveat) = (Vec::new(), 0, None);
    let (mut cases, mut out_of_reach) = (0, 0);
    for work in works {
        let work = work?;
        cases += 1;
        out_of_reach += usize::from(work.answer.is_none());
        if let Task::Solve(moves) = task {
            caveat = caveat.or_else(|| moves.step_note(&work.heights));
        }
        if size < MOST_HELD {
            size += work.n() + CASE_OVERHEAD;
            held.push(work);
        }
    }
    notes.extend(caveat);
    notes.iter().for_each(console::note);
    // Nearly every table has this one, and a script takes any note as a reason to look.
    notes.retain(|note| !note.ends_with(COLUMN_HINT));
    if out_of_reach > 0 {
        let which = (cases > 1).then(|| format!(" in {out_of_reach} of {cases} cases"));
        let which = which.unwrap_or_default();
        console::note(format!("these moves cannot reach the goal{which}; --explain shows why"));
    }
    Ok(held)
}

fn check_stdin(inputs: &[RowSource<'_>]) -> Result<()> {
    let readers = inputs.iter().filter(|input| matches!(input, RowSource::Stdin)).count();
    if readers > 1 {
        let cause = "two inputs cannot both be standard input";
        return Err(Failure::new(cause, "put one of them in a file"));
    }
    if readers == 1 && io::stdin().is_terminal() {
        console::note("type a count and the heights, then Ctrl-D; or try --heights '5 2 3 4 5'");
    }
    Ok(())
}

/// The answers alone, where that is quicker than with their working.
fn answers(
    task: &Task<'_>,
    reader: &Reader<'_>,
    notes: &mut Notes,
) -> Result<Option<Vec<Decimal>>> {
    match task {
        Task::Plain(problem) => reader.answers(*problem, notes).map(Some),
        Task::Survey(args) if !reader.options.cases => {
            let Profile { heights, distances, .. } = reader.row(notes)?;
            let survey = Survey::solve(&heights, distances, args.outlet(), args.min_slope.clone())?;
            Ok(Some(vec![survey.area()?]))
        }
        Task::Survey(_) | Task::BuildFrom(_) | Task::Solve(_) => Ok(None),
    }
}

/// `other` is the start or target, if the task has one. `case` counts from 0.
fn solve(task: &Task<'_>, row: Profile, other: Option<Row>, case: Option<usize>) -> Result<Work> {
    match task {
        Task::Plain(problem) => Work::new(*problem, row.heights),
        Task::BuildFrom(_) => Work::build_from(other.unwrap_or_default(), row.heights),
        Task::Survey(args) => Work::survey(row, args.outlet(), args.min_slope.clone()),
        Task::Solve(moves) => moves.solve(row.heights, other, case),
    }
}

fn read_other(reader: &Reader<'_>, notes: &mut Notes) -> Result<Profile> {
    let mut own_notes = Notes::new();
    let profile = reader.row(&mut own_notes)?;
    notes.extend(own_notes.iter().map(|note| format!("{}: {note}", reader.input.name())));
    Ok(profile)
}

/// The heights of `other`, the start or the target, in the unit of `row`.
fn paired_with(row: &Profile, other: Profile, places: u32) -> Result<Row> {
    if !row.skipped.is_empty() && !other.skipped.is_empty() && row.skipped != other.skipped {
        return Err(Failure::new(
            "the start and the target lack values in different places, so their columns do not pair up",
            "fill the gaps in, or remove each such position from both",
        ));
    }
    match (LengthUnit::of(&other.heights), LengthUnit::of(&row.heights)) {
        (Some(from), Some(to)) if from != to => {
            Ok(from.convert(&other.heights, to, places).ok_or(regrade::Error::Overflow)?)
        }
        _ => Ok(other.heights),
    }
}
