//! The `regrade` command. Each folder uses only those that are listed after it.

mod class;
mod cli;

mod judge;

mod package;

mod problem;

mod statement;

mod languages;

mod run;

mod show;

mod read;

mod inputs;

mod description;

mod model;

fn main() -> std::process::ExitCode {
    cli::main()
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
