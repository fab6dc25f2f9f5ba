//! `regrade judge`.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::Args;

use super::problem_args::{self, AnswerArgs, DescriptionArgs, SourceArgs};
use super::{bar, class, console, files};
use crate::judge::report::table::{self, Mark};
use crate::judge::report::{Report, json};
use crate::judge::{Judge, Marker, Options, Submission};
use crate::languages::Entry;
use crate::model::failure::{Failure, Notes, Result};
use crate::model::verdict::Verdict;
use crate::model::{paths, settings};
use crate::package;
use crate::problem::{Problem, ProblemFile};
use crate::run::scratch::Scratch;

const EXAMPLES: &str = "\
Examples:
  regrade judge drain solution.cpp
  regrade judge leetcode-42 solution.py
  regrade judge build -- ruby solution.rb
  regrade judge custom fast.cpp --reference brute.py \\
      --input 'n k; a[n]' --constraints '1 <= k <= n <= 2*10^5; 1 <= a[i] <= 10^9'
  regrade judge problem.toml submissions/ --output marks.csv

This is not a sandbox: the solution can do anything that you can.";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct JudgeArgs {
    /// A name from `regrade problems`, a problem file, a package, or custom
    problem: String,
    /// A C, C++, Go, Java, JavaScript, Python or Rust file, or an executable; for a class, several or a folder
    #[arg(required_unless_present = "command")]
    solution: Vec<PathBuf>,
    /// A command to run in place of SOLUTION
    #[arg(last = true, conflicts_with_all = ["solution", "function"])]
    command: Vec<OsString>,
    /// Judge this function [default: the problem's usual one, or the file's only one]
    #[arg(long, value_name = "NAME", value_parser = settings::identifier)]
    function: Option<String>,
    /// Processor time for each test [default: the problem's or 2; three times that for interpreted and JVM languages]
    #[arg(long, value_name = "SECONDS", value_parser = settings::seconds)]
    time_limit: Option<Duration>,
    /// The memory for each test [default: the problem's, or 1024]
    #[arg(long, value_name = "MB", value_parser = settings::megabytes)]
    memory_limit: Option<u64>,
    /// Leave out the search for undefined behaviour in C and C++
    #[arg(long)]
    no_sanitize: bool,
    /// Chooses the inputs
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    /// Write the failing input here
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the table of marks here
    #[arg(long, value_name = "FILE.csv")]
    output: Option<PathBuf>,
    /// Print the report as JSON, an object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    description: DescriptionArgs,
    /// For one row: the range of its length, ends included
    #[arg(long, value_name = "LOW..HIGH", value_parser = settings::range::<usize>)]
    n: Option<RangeInclusive<usize>>,
    #[command(flatten)]
    answers: AnswerArgs,
    #[command(flatten)]
    sources: SourceArgs,
}

type Judging<'a> = &'a dyn Fn(&Submission) -> Result<Report>;

pub fn run(args: &JudgeArgs) -> Result<ExitCode> {
    let flags = ProblemFile { n: args.n.clone(), ..args.description.settings() };
    let flags = args.sources.added_to(args.answers.added_to(flags));
    let set = if problem_args::is_built_in(&args.problem) {
        None
    } else {
        package::open(Path::new(&args.problem))?
    };
    if set.is_some() && flags != ProblemFile::default() {
        return Err(Failure::new(
            "a package has its own tests and answers",
            "drop the flags that describe a problem, or name the problem in place of the package",
        ));
    }
    let file =
        if set.is_some() { flags } else { problem_args::load(&args.problem)?.overridden_by(flags) };
    let options = Options {
        function: args.function.clone(),
        time_limit: args.time_limit,
        memory_mb: args.memory_limit,
        seed: args.seed,
        sanitizes: !args.no_sanitize,
        is_class: args.solution.len() > 1 || args.solution.iter().any(|path| path.is_dir()),
    };
    let submissions = match &args.command[..] {
        [] => class::gather(&args.solution, &file)?,
        words => vec![Submission::Command(words.to_vec())],
    };
    check_outputs(args, &file, &submissions, options.is_class)?;

    let (scratch, bar) = (Scratch::new()?, bar::Bar::of(submissions.len()));
    let finish = |judging: Judging<'_>| match options.is_class {
        true => class::mark(&submissions, judging, &bar),
        false => Ok(vec![Mark {
            file: class::name(&submissions[0]),
            report: Ok(judging(&submissions[0])?),
        }]),
    };
    let marks = if let Some(set) = &set {
        let marker = Marker::new(&scratch, &args.problem, set, &options, &bar)?;
        finish(&|submission| marker.mark(submission))?
    } else {
        let task = task(&args.problem, file, &submissions, &options, &bar)?;
        let judge = Judge::new(&scratch, &task, &options, &bar)?;
        finish(&|submission| judge.judge(submission))?
    };
    drop(bar);
    deliver(args, &marks, options.is_class)
}

/// With constraints but no layout, the first function that they fit supplies it. The reference goes
/// first, so that no student's way of naming things sets the others' inputs.
fn task(
    name: &str,
    file: ProblemFile,
    submissions: &[Submission],
    options: &Options,
    bar: &bar::Bar,
) -> Result<Problem> {
    let reference = file.reference.clone().map(Submission::File);
    let signatures = reference
        .iter()
        .chain(submissions)
        .filter(|_| file.input.is_none())
        .filter_map(|one| match one.entry(options, &file) {
            Ok(Entry::Function { parameters, .. }) if !parameters.is_empty() => Some(parameters),
            _ => None,
        });
    let (mut first_failure, mut notes) = (None, Notes::new());
    for parameters in signatures.map(Some).chain([None]) {
        notes.clear();
        match Problem::new(name, file.clone(), parameters.as_deref(), &mut notes) {
            Ok(task) => {
                bar.pause(|| notes.iter().for_each(console::note));
                return Ok(task);
            }
            Err(failure) => first_failure = first_failure.or(Some(failure)),
        }
    }
    Err(first_failure.unwrap_or(Failure::Interrupted))
}

fn check_outputs(
    args: &JudgeArgs,
    file: &ProblemFile,
    submissions: &[Submission],
    is_class: bool,
) -> Result<()> {
    if is_class && args.save.is_some() {
        return Err(Failure::new(
            "--save takes one solution's failing input",
            "judge that file alone, or save the table with --output",
        ));
    }
    if let Some(path) = args.output.as_ref().filter(|path| paths::extension(path) != "csv") {
        let failure =
            Failure::new("--output cannot write this kind of file", "end the name in .csv");
        return Err(failure.in_file(&path.display().to_string()));
    }
    let sources =
        submissions.iter().filter_map(Submission::source).chain(args.command.iter().map(Path::new));
    let inputs = Vec::from_iter(sources.chain(file.paths()).chain([Path::new(&args.problem)]));
    args.save.iter().chain(&args.output).try_for_each(|path| files::check_target(path, &inputs))
}

fn deliver(args: &JudgeArgs, marks: &[Mark], is_class: bool) -> Result<ExitCode> {
    let only = marks.first().and_then(|mark| mark.report.as_ref().ok()).filter(|_| !is_class);
    let shown = match only {
        Some(report) if args.json => console::stream(|out| json::write(report, None, out)),
        Some(report) => console::print(report.page(console::width())),
        None => class::show(&args.problem, marks, args.json),
    };
    if let Some((path, fault)) = args.save.as_ref().zip(only.and_then(Report::fault)) {
        files::write(path, |out| out.write_all(&fault.outcome.test.text))?;
    }
    if let Some(path) = &args.output {
        files::write(path, |out| table::write_csv(marks, out))?;
    }
    let verdicts = Vec::from_iter(marks.iter().map(Mark::verdict));
    match shown {
        // The verdict holds even if nobody read the report.
        Ok(()) | Err(Failure::ClosedPipe) => Ok(ExitCode::from(match () {
            () if verdicts.iter().flatten().any(|&verdict| verdict != Verdict::Accepted) => 1,
            () if verdicts.contains(&None) => 2,
            () => 0,
        })),
        Err(failure) => Err(failure),
    }
}
