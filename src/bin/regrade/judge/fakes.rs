//! Stand-ins for programs, so that the judge's own tests start no process.

use std::process::ExitStatus;
use std::time::Duration;

use super::oracle::Oracle;
use super::player::{Plays, Terms};
use super::test::Test;
use super::tester::{Entrant, Limits, Tester};
use crate::description::input::{Input, Value};
use crate::model::failure::Result;
use crate::model::progress::Progress;
use crate::problem::{self as catalog, Problem};
use crate::run::runner::{Run, Start};

struct Rows<F>(F);

/// A program that sees the input's numbers after the first.
pub fn rows(program: impl Fn(&[i128], Start) -> Run + Sync) -> impl Plays {
    Rows(program)
}

impl<F: Fn(&[i128], Start) -> Run + Sync> Plays for Rows<F> {
    fn play(&self, test: &Test, terms: Terms, _: &dyn Fn() -> bool) -> Result<Option<Run>> {
        let numbers = str::from_utf8(&test.text).unwrap().split_whitespace().skip(1);
        Ok(Some(self.0(&Vec::from_iter(numbers.map(|text| text.parse().unwrap())), terms.start)))
    }
}

pub fn printing(output: impl ToString) -> Run {
    Run {
        status: ExitStatus::default(),
        excess: None,
        stdout: output.to_string().into(),
        stderr_start: String::new(),
        stderr_end: String::new(),
        time: Duration::ZERO,
        elapsed: Duration::ZERO,
        was_warm: false,
        peak_bytes: 0,
    }
}

pub fn task(name: &str) -> Problem {
    Problem::new(name, catalog::file(name).unwrap(), None, &mut Vec::new()).unwrap()
}

pub fn row_test(row: &[i128]) -> Test {
    let input = Input(vec![Value::Integer(row.len() as i128), Value::Integers(row.to_vec())]);
    Test::new(task("level").description(), input)
}

struct Unwatched;

impl Progress for Unwatched {
    fn stage(&self, _: String) {}
    fn tick(&self) {}
}

/// Works with a tester of that program on a problem that is built in.
pub fn with_tester<T>(name: &str, player: &dyn Plays, work: impl FnOnce(&Tester<'_>) -> T) -> T {
    let (task, limits) = (task(name), Limits { time: Duration::from_secs(2), memory_mb: 64 });
    let entrant =
        Entrant { player, limits, is_function: false, is_in_place: false, is_finding: None };
    work(&Tester::new(&Oracle::of_solver(&task), entrant, &Unwatched))
}
