//! What each problem's package is made of.

use crate::model::row_problem::RowProblem;
use crate::model::template;
use crate::model::verdict::Verdict::{self, Accepted, RuntimeError, TimeLimit, WrongAnswer};
use crate::package::bounds::PackageBounds;

pub struct Contents {
    pub problem: RowProblem,
    pub title: &'static str,
    /// What the statement calls the columns.
    pub columns: &'static str,
    pub story: &'static str,
    /// A row, and the paragraph that works it through.
    pub example: (&'static [i64], &'static str),
    /// Whether the story makes sense of a height below zero.
    pub has_depths: bool,
    /// Leaves the accepted Python solution, under PyPy, at least half to spare.
    pub default_seconds: u64,
    /// The C++ that this problem's solutions share.
    helpers: &'static str,
    solutions: &'static [SolutionFile],
    /// About how many simple steps the slow solution takes on its worst row, from n and the
    /// span of the heights.
    slow_steps: fn(f64, f64) -> f64,
}

struct SolutionFile {
    verdict: Verdict,
    name: &'static str,
    text: &'static str,
}

#[derive(Clone)]
pub struct ExampleSolution {
    pub verdict: Verdict,
    pub name: &'static str,
    pub source: String,
}

macro_rules! solutions {
    ($folder:literal: $($verdict:ident $name:literal),* $(,)?) => {
        &[$(SolutionFile {
            verdict: $verdict,
            name: $name,
            text: include_str!(concat!("files/", $folder, "/", $name)),
        }),*]
    };
}

impl Contents {
    /// `None` for a problem that is not set on its own.
    pub fn of(problem: RowProblem) -> Option<Self> {
        Some(match problem {
            RowProblem::Water => return None,
            RowProblem::Build => Contents {
                problem: RowProblem::Build,
                title: "Courses of Brick",
                columns: "columns",
                story: include_str!("files/build/story.tex"),
                example: (&[1, 3, 1], include_str!("files/build/example.tex")),
                has_depths: false,
                default_seconds: 2,
                helpers: "",
                solutions: solutions!("build":
                    Accepted "rises.cpp", Accepted "rises.py", Accepted "rises.rs",
                    WrongAnswer "forgets_first_column.cpp",
                    WrongAnswer "skips_zeros.cpp",
                    WrongAnswer "strict_peaks.cpp", WrongAnswer "tallest_only.cpp",
                    RuntimeError "crashes_on_all_zeros.cpp",
                    TimeLimit "one_move_at_a_time.cpp",
                ),
                slow_steps: |n, span| span * n * n / 4.0,
            },
            RowProblem::Drain => Contents {
                problem: RowProblem::Drain,
                title: "No Puddles",
                columns: "columns",
                story: include_str!("files/drain/story.tex"),
                example: (&[4, 1, 2], include_str!("files/drain/example.tex")),
                has_depths: false,
                default_seconds: 4,
                helpers: include_str!("files/drain/costs.cpp"),
                solutions: solutions!("drain":
                    Accepted "cheapest_peak.cpp", Accepted "cheapest_peak.py", Accepted "cheapest_peak.rs",
                    WrongAnswer "int_overflow.cpp",
                    WrongAnswer "never_first_peak.cpp",
                    WrongAnswer "strict_peaks.cpp", WrongAnswer "tallest_peak.cpp",
                    RuntimeError "crashes_on_one_column.cpp", TimeLimit "every_peak_afresh.cpp",
                ),
                slow_steps: |n, _| n * n,
            },
            RowProblem::Level => Contents {
                problem: RowProblem::Level,
                title: "Level the Road",
                columns: "sections",
                story: include_str!("files/level/story.tex"),
                example: (&[0, 1, 0], include_str!("files/level/example.tex")),
                has_depths: true,
                default_seconds: 2,
                helpers: "",
                solutions: solutions!("level":
                    Accepted "gaps.cpp", Accepted "gaps.py", Accepted "gaps.rs",
                    WrongAnswer "drops_first_sign.cpp",
                    WrongAnswer "forgets_remainder.cpp",
                    WrongAnswer "int_overflow.cpp",
                    WrongAnswer "signed_remainder.cpp",
                    RuntimeError "crashes_on_one_column.cpp", TimeLimit "one_move_at_a_time.cpp",
                ),
                slow_steps: |n, span| span * n * n / 2.0,
            },
        })
    }

    /// The slow solution is left out unless even a fast machine would need several times the limit.
    pub fn solutions(&self, bounds: PackageBounds, seconds: f64) -> Vec<ExampleSolution> {
        let steps = (self.slow_steps)(bounds.max_n as f64, bounds.span() as f64);
        let is_slow_enough = steps >= 2e10 * seconds.max(1.0);
        let kept = self.solutions.iter().filter(|one| one.verdict != TimeLimit || is_slow_enough);
        kept.map(|&SolutionFile { verdict, name, text }| ExampleSolution {
            verdict,
            name,
            source: self.whole_source(name, text),
        })
        .collect()
    }

    /// A C++ file holds only its comment and `solve`. This adds the reading and printing.
    fn whole_source(&self, name: &str, text: &str) -> String {
        if name.ends_with(".py") {
            // Without this, the legacy format takes it for Python 2.
            return format!("#!/usr/bin/env python3\n{text}");
        }
        let Some((comment, solve)) = text.split_once('\n').filter(|_| name.ends_with(".cpp"))
        else {
            return text.into();
        };
        let helpers = if solve.contains("peak_costs") { self.helpers } else { "" };
        format!(
            "{comment}\n{}",
            template::fill(
                include_str!("files/main.cpp"),
                &[("solve", format!("{helpers}{solve}"))]
            )
        )
    }
}

impl ExampleSolution {
    /// Its path in the package, under the folder for its verdict.
    pub fn path(&self) -> String {
        let folder = match self.verdict {
            Accepted => "accepted",
            TimeLimit => "time_limit_exceeded",
            RuntimeError => "run_time_error",
            _ => "wrong_answer",
        };
        format!("submissions/{folder}/{}", self.name)
    }
}
