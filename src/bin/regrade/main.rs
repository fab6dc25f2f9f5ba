//! The `regrade` command. Data flows one way: bytes, heights, answer and plan, then text or picture.

mod args;
mod console;
mod decimal;
mod draw;
mod failure;
mod files;
mod generate;
mod judge;
mod package;
mod problem;
mod read;
mod report;
mod shapes;
mod slope;
mod solve;
mod survey;
mod sys;
mod template;
mod work;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use failure::{Failure, Result};
use problem::Problem;
use solve::Variant;

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(code) => code,
        Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Interrupted) => ExitCode::from(130),
        Err(Failure::Refused(refusal)) => {
            console::tell(refusal);
            ExitCode::from(2)
        }
    }
}

fn run(command: Command) -> Result<ExitCode> {
    match command {
        Command::Build { from, args } => solve::run(
            Problem::Build,
            &args,
            &from.as_deref().map_or(Variant::Plain, Variant::From),
        )?,
        Command::Drain { args, survey } => solve::run(Problem::Drain, &args, &survey.variant())?,
        Command::Level(args) => solve::run(Problem::Level, &args, &Variant::Plain)?,
        Command::Water(args) => solve::run(Problem::Water, &args, &Variant::Plain)?,
        Command::Judge(args) => return judge::run(&args),
        Command::Gen(args) => generate::run(&args)?,
        Command::Package(args) => package::run(&args)?,
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is given memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "regrade", &mut script);
            console::stream(|out| out.write_all(&script))?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
