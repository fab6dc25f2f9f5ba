//! `regrade describe`: writes what a statement says as a problem file.

use std::path::PathBuf;

use clap::Args;

use super::{console, files, problem_args};
use crate::judge::JudgeOptions;
use crate::model::failure::{Failure, Result};
use crate::model::paths;
use crate::problem::{DraftProblem, Problem, ProblemFile, Starter, StatementFile, comment, disk};

const EXAMPLES: &str = "\
Examples:
  regrade describe problem.html
  regrade describe problem.html --output problem.toml --starter brute.py
  regrade describe problem.txt solution.py
  regrade describe problem.toml --starter checker.py";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct DescribeArgs {
    /// A saved page (.html), Markdown, TeX or copied text (.txt), or - for standard input
    statement: PathBuf,
    /// For a function: a solution, whose signature names the arguments
    solution: Option<PathBuf>,
    /// Write the problem file here, and do not print it
    #[arg(long, value_name = "FILE.toml")]
    output: Option<PathBuf>,
    /// Also write a program that reads the input: brute.py or brute.cpp to become a reference, or checker.py
    #[arg(long, value_name = "FILE")]
    starter: Vec<PathBuf>,
}

pub fn run(args: &DescribeArgs) -> Result<()> {
    let starters = args.starter.iter().map(|path| Ok((path, Starter::named(path)?)));
    let starters: Vec<_> = starters.collect::<Result<_>>()?;
    check_targets(args)?;
    let name = args.statement.display().to_string();
    let file = match paths::extension(&args.statement) == "toml" {
        true if starters.is_empty() || args.output.is_some() => {
            let failure =
                Failure::new("this is a problem file already", "give it only a --starter");
            return Err(failure.in_file(&name));
        }
        true => ProblemFile::open(&args.statement)?,
        false => describe(args)?,
    };
    for (path, starter) in starters {
        let problem = Problem::new(&name, file.clone(), None)?;
        let source = starter.source(&file, problem.description()?);
        files::write(path, |out| out.write_all(source.as_bytes()))?;
    }
    Ok(())
}

/// Prints or saves the problem file, even if it then fails because no layout fits.
fn describe(args: &DescribeArgs) -> Result<ProblemFile> {
    let page = StatementFile::open(&args.statement)?;
    if let Some(solution) = args.solution.as_deref() {
        disk::read(solution)?;
    }
    let solutions = Vec::from_iter(args.solution.as_deref());
    let DraftProblem { file, misfit } =
        problem_args::draft(&page, &solutions, &JudgeOptions::default());
    let unfinished = misfit.iter().map(|why| comment(&format!("To finish: {}", why.in_brief())));
    let text = String::from_iter(unfinished) + &file.written_out()?;
    match &args.output {
        Some(path) => files::write(path, |out| out.write_all(text.as_bytes()))?,
        None => console::stream(|out| out.write_all(text.as_bytes()))?,
    }
    if let Some(Failure::Refused(mut refusal)) = misfit {
        refusal.file = refusal.file.or(Some(page.name));
        return Err(Failure::Refused(refusal));
    }
    Ok(file)
}

/// A file that is there may hold someone's work, so nothing is written unless all are new.
fn check_targets(args: &DescribeArgs) -> Result<()> {
    let targets = Vec::from_iter(args.output.iter().chain(&args.starter));
    for (at, &path) in targets.iter().enumerate() {
        let refuse =
            |cause, help| Err(Failure::new(cause, help).in_file(&path.display().to_string()));
        files::check_target(path, &[])?;
        if path.symlink_metadata().is_ok() || targets[..at].contains(&path) {
            return refuse(
                "describe never writes over a file",
                "give another name, or remove this one",
            );
        }
        if at == 0 && args.output.is_some() && paths::extension(path) != "toml" {
            return refuse("--output writes a problem file", "end the name in .toml");
        }
    }
    Ok(())
}
