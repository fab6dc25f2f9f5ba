//! How `judge` and `gen` are told their problem: a name or a file, and flags that override it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::Args;
use regrade::moves::Goal;

use crate::languages;
use crate::model::failure::{Failure, Result, quoted};
use crate::model::text::shell_word;
use crate::model::{paths, settings};
use crate::package::{self, Package};
use crate::problem::{ProblemFile, catalog};

#[derive(Args)]
#[command(next_help_heading = "Describing the input")]
pub struct DescriptionArgs {
    /// Its layout, such as 'n k; a[n]'
    #[arg(long, value_name = "LAYOUT")]
    input: Option<String>,
    /// Its constraints, as the statement has them
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    constraints: Option<String>,
    /// A rule that nothing enforces, which a failure then quotes; repeat it for each
    #[arg(long, value_name = "SENTENCE", allow_hyphen_values = true)]
    unchecked: Vec<String>,
    /// For one row: the range of its values, ends included
    #[arg(long, value_name = "LOW..HIGH", allow_hyphen_values = true, value_parser = settings::range::<i64>)]
    pub values: Option<RangeInclusive<i64>>,
}

#[derive(Args)]
#[command(next_help_heading = "Right answers")]
pub struct AnswerArgs {
    /// A slow but trusted solution, whose output is taken as right
    #[arg(long, value_name = "BRUTE")]
    reference: Option<PathBuf>,
    /// In place of a reference: a move, as for `solve`; repeat it for each
    #[arg(long = "move", value_name = "DIRECTION:SPAN[:COST]", conflicts_with = "reference")]
    moves: Vec<String>,
    /// What the moves must reach, as for `solve` [default: zero]
    #[arg(long, conflicts_with = "reference")]
    goal: Option<Goal>,
    /// A program that decides whether an output is right, run as `checker INPUT OUTPUT ANSWER`
    #[arg(long, value_name = "PROGRAM")]
    checker: Option<PathBuf>,
    /// Numbers may differ by this much, absolutely or relatively
    #[arg(long, value_name = "ERROR", value_parser = settings::relative_error)]
    tolerance: Option<f64>,
    /// Numbers may differ by this much, whatever their size
    #[arg(long, value_name = "ERROR", value_parser = settings::absolute_error)]
    absolute_tolerance: Option<f64>,
    /// Numbers may differ by this share of the right one
    #[arg(long, value_name = "ERROR", value_parser = settings::relative_error)]
    relative_tolerance: Option<f64>,
    /// YES equals yes
    #[arg(long)]
    ignore_case: bool,
    /// Compare this argument as the function left it; nums[:return] takes as many items as it returned
    #[arg(long, value_name = "ARGUMENT")]
    result: Option<settings::ResultArgument>,
    /// The outermost list, or a program's lines, may come in any order; with 2, so may what each holds
    #[arg(long, value_name = "LEVELS", value_parser = settings::levels)]
    any_order: Option<usize>,
    /// Right outputs may differ, so only a --checker can call one wrong
    #[arg(long)]
    several_answers: bool,
}

#[derive(Args)]
#[command(next_help_heading = "More about the input")]
pub struct SourceArgs {
    /// A program that reads an input, and exits 0 or 42 if that is legal
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// A program that prints an input for the seed in its first argument
    #[arg(long, value_name = "PROGRAM")]
    generator: Option<PathBuf>,
    /// An input to run first, or a folder of .in files with optional .ans or .out
    #[arg(long, value_name = "PATH")]
    tests: Option<PathBuf>,
    /// Also supply the input as a file of this name
    #[arg(long, value_name = "NAME", value_parser = settings::file_name)]
    input_file: Option<String>,
    /// If the solution writes a file of this name, that is its output
    #[arg(long, value_name = "NAME", value_parser = settings::file_name)]
    output_file: Option<String>,
}

impl DescriptionArgs {
    pub fn settings(&self) -> ProblemFile {
        let (input, constraints) = (self.input.clone(), self.constraints.clone());
        let (unchecked, values) = (self.unchecked.clone(), self.values.clone());
        ProblemFile { input, constraints, unchecked, values, ..ProblemFile::default() }
    }

    pub fn has_text(&self) -> bool {
        self.input.is_some() || self.constraints.is_some()
    }
}

impl AnswerArgs {
    pub fn added_to(&self, settings: ProblemFile) -> ProblemFile {
        ProblemFile {
            reference: self.reference.clone(),
            moves: self.moves.clone(),
            goal: self.goal,
            checker: self.checker.clone(),
            tolerance: self.tolerance,
            absolute_tolerance: self.absolute_tolerance,
            relative_tolerance: self.relative_tolerance,
            ignore_case: self.ignore_case,
            result: self.result.clone(),
            any_order: self.any_order,
            several_answers: self.several_answers,
            ..settings
        }
    }
}

impl SourceArgs {
    pub fn added_to(&self, settings: ProblemFile) -> ProblemFile {
        ProblemFile {
            validator: self.validator.clone(),
            generator: self.generator.clone(),
            tests: self.tests.clone(),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            ..settings
        }
    }
}

/// `None` if the name is no package's. One that has a name of ours is reached as `./NAME`.
pub fn open_package(problem: &str, flags: &ProblemFile) -> Result<Option<Package>> {
    let is_built_in = problem == "custom" || catalog::file(problem).is_some();
    let package = if is_built_in { None } else { Package::open(Path::new(problem))? };
    if package.is_some()
        && *flags != (ProblemFile { program: flags.program, ..ProblemFile::default() })
    {
        return Err(Failure::new(
            "a package has its own tests and answers",
            "drop the flags that describe a problem, or name the problem in place of the package",
        ));
    }
    Ok(package)
}

/// The settings of `custom`, of a problem that is built in, or of a problem file.
pub fn load(problem: &str) -> Result<ProblemFile> {
    let path = Path::new(problem);
    match catalog::file(problem) {
        Some(file) => Ok(file),
        None if problem == "custom" => Ok(ProblemFile::default()),
        None if package::is_settings(path) && path.is_file() => {
            let folder = path.parent().filter(|folder| *folder != Path::new(""));
            let folder = shell_word(&folder.unwrap_or(Path::new(".")).to_string_lossy());
            let help = format!("name the package's folder: regrade judge {folder} SOLUTION");
            Err(Failure::new("this is only one file of a package", help).in_file(problem))
        }
        None if paths::is_archive(path) && path.is_file() => Err(Failure::new(
            "an archive is not a problem file",
            "a package has its own tests, which `regrade judge` runs",
        )
        .in_file(problem)),
        None if path.is_file() && !languages::is_source(path) => ProblemFile::open(path),
        None => Err(unknown(problem)),
    }
}

pub fn unknown(problem: &str) -> Failure {
    let help = match &catalog::similar(problem)[..] {
        _ if problem == "solve" => "name `custom`, with --move, --goal, --n and --values".into(),
        _ if languages::is_source(Path::new(problem)) => {
            "this is a source file, so the arguments may be swapped: regrade judge PROBLEM SOLUTION".into()
        }
        _ if Path::new(problem).is_dir() => {
            "only `regrade judge` takes a folder here, and it must be a package, with a problem.yaml; a folder of solutions comes after the problem".into()
        }
        similar if similar.is_empty() || Path::new(problem).extension().is_some() => {
            "name build, drain, level, water, custom, a problem file or a package; `regrade problems` lists the rest".into()
        }
        similar => format!("perhaps {}; `regrade problems` lists them all", similar.join(" or ")),
    };
    Failure::new(format!("{} is neither a problem nor a problem file", quoted(problem)), help)
}
