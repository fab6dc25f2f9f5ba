//! `regrade build|drain|level|water|solve`: read the rows, solve each, and report.

use std::io::{self, IsTerminal};

use regrade::{Chunk, Stream};

use super::row_args::{OutputArgs, SolveArgs, Task};
use super::{console, report};
use crate::model::decimal::{Decimal, Row};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::length::LengthUnit;
use crate::model::profile::{Cases, Profile};
use crate::model::row_problem::RowProblem;
use crate::model::survey::Survey;
use crate::model::work::Work;
use crate::read::{Digest, Reader, RowSource};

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
        Task::Survey { distance, units, slope, .. } => {
            options.distance = distance.clone().filter(|column| column != "none");
            options.units = *units;
            options.needs_distance =
                distance.is_none() && slope.as_ref().is_some_and(|slope| slope.fall.units > 0);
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
        return run_cases(task, &reader.cases(&mut notes)?, &args.output, notes);
    }
    let other = other.map(|input| read_other(&Reader { input, ..reader }, &mut notes));
    let (other, row) = (other.transpose()?, reader.row(&mut notes)?);
    let other = other.map(|other| paired_with(&row, other, options.places())).transpose()?;
    let work = solve(task, row, other, None)?;
    let mut remarks = CaseRemarks::default();
    remarks.add(task, &work);
    notes.into_iter().chain(remarks.notes()).for_each(console::note);
    report::write_files(&work, &args.output, input)?;
    report::print([Ok(work)].into_iter(), &args.output, false)
}

/// Every case is solved before any is shown, so that a failure leaves no partial answer.
fn run_cases(task: &Task<'_>, cases: &Cases, output: &OutputArgs, notes: Notes) -> Result<()> {
    let solve = |(case, row): (usize, Row)| solve(task, row.into(), None, Some(case));
    let (mut held, mut size, mut remarks) = (Vec::new(), 0, CaseRemarks::default());
    for case in cases.iter().enumerate() {
        let work = solve(case)?;
        remarks.add(task, &work);
        if size < MOST_HELD {
            size += work.n() + CASE_OVERHEAD;
            held.push(work);
        }
    }
    notes.into_iter().chain(remarks.notes()).for_each(console::note);
    let rest = cases.iter().enumerate().skip(held.len()).map(solve);
    report::print(held.into_iter().map(Ok).chain(rest), output, true)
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
        Task::Plain(problem) => reader.digests(problem, notes).map(Some),
        Task::Survey { outlet, slope, .. } if !reader.options.cases => {
            let Profile { heights, distances, .. } = reader.row(notes)?;
            Ok(Some(vec![Survey::solve(&heights, distances, *outlet, slope.clone())?.area()?]))
        }
        Task::Survey { .. } | Task::BuildFrom(_) | Task::Solve(_) => Ok(None),
    }
}

/// `other` is the start or target, if the task has one. `case` counts from 0.
fn solve(task: &Task<'_>, row: Profile, other: Option<Row>, case: Option<usize>) -> Result<Work> {
    match task {
        Task::Plain(problem) => Work::new(*problem, row.heights),
        Task::BuildFrom(_) => Work::build_from(other.unwrap_or_default(), row.heights),
        Task::Survey { outlet, slope, .. } => Work::survey(row, *outlet, slope.clone()),
        Task::Solve(moves) => moves.solve(row.heights, other, case),
    }
}

/// What is worth a note, over all the cases.
#[derive(Default)]
struct CaseRemarks {
    caveat: Option<String>,
    cases: usize,
    out_of_reach: usize,
}

impl CaseRemarks {
    fn add(&mut self, task: &Task<'_>, work: &Work) {
        self.cases += 1;
        self.out_of_reach += usize::from(work.answer.is_none());
        self.caveat = self.caveat.take().or_else(|| match task {
            Task::Solve(moves) => moves.step_note(&work.heights),
            Task::Plain(_) | Task::BuildFrom(_) | Task::Survey { .. } => None,
        });
    }

    fn notes(self) -> impl Iterator<Item = String> {
        let Self { caveat, cases, out_of_reach } = self;
        let which =
            if cases > 1 { format!(" in {out_of_reach} of {cases} cases") } else { String::new() };
        let unreached = format!("these moves cannot reach the goal{which}; --explain shows why");
        caveat.into_iter().chain((out_of_reach > 0).then_some(unreached))
    }
}

/// Lets a reader feed a solver without knowing of it.
impl Digest for RowProblem {
    type Running = Stream;
    type Partial = Chunk;

    fn whole(&self) -> Stream {
        Stream::new(self.solver())
    }

    fn piece(&self) -> Chunk {
        Chunk::new(self.solver())
    }

    fn extend(whole: &mut Stream, heights: &[i64]) -> Result<()> {
        Ok(whole.push(heights)?)
    }

    fn extend_piece(piece: &mut Chunk, heights: &[i64]) -> Result<()> {
        Ok(piece.push(heights)?)
    }

    fn join(whole: &mut Stream, piece: Chunk) -> Result<()> {
        Ok(whole.append(piece)?)
    }

    fn finish(whole: Stream) -> i128 {
        whole.finish()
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
