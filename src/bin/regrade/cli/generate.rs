//! `regrade gen`: prints one legal input.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::Args;

use super::console;
use super::problem_args::{self, DescriptionArgs};
use super::values::choice;
use crate::inputs::Recipe;
use crate::inputs::shapes::Shape;
use crate::judge::{JudgeOptions, first_legal};
use crate::model::failure::{Failure, Notes, Result};
use crate::model::row_problem::{RowLimits, RowProblem};
use crate::model::settings;
use crate::problem::{Problem, ProblemFile};
use crate::show::contest::write_contest_text;

/// Seeds to try for an input that keeps a promise about its answer, and passes the validator.
const MOST_TRIES: u64 = 200;

const EXAMPLES: &str = "\
Examples:
  regrade gen drain --shape valley --n 1000 --seed 7
  regrade gen codeforces-1700c --size 5 --seed 7
  regrade gen custom --input 'n; n-1 { u v }' --constraints '2 <= n <= 9; tree(u, v, n)'";

#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct GenArgs {
    /// A statement, a problem file, a name from `regrade problems`, or custom
    problem: String,
    /// The kind of row; --help says what each one hunts [default: uniform, or for a described problem chosen by the seed]
    #[arg(long, value_name = "S", value_parser = choice::<Shape>())]
    shape: Option<Shape>,
    /// For one row: its length, or LOW..HIGH [default: for our four problems, the contest's largest]
    #[arg(long, value_parser = settings::range::<usize>)]
    n: Option<RangeInclusive<usize>>,
    /// No length or count is greater than this, where the constraints allow
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// The same seed gives the same input; for a row of a given length, in every release
    #[arg(long, value_name = "K", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    description: DescriptionArgs,
    /// A program that reads an input, and exits 0 or 42 if that is legal
    #[arg(long, value_name = "PROGRAM")]
    validator: Option<PathBuf>,
    /// Do not confine the validator
    #[arg(long)]
    trusted: bool,
}

/// Prints the input. A row is made only as it is printed, since it may be billions long.
type Generated = Box<dyn FnOnce(&mut dyn Write) -> std::io::Result<()>>;

pub fn run(args: &GenArgs) -> Result<()> {
    let mut notes = Notes::new();
    let print = args.generate(&mut notes)?;
    notes.iter().for_each(console::note);
    console::stream(|out| print(out))
}

impl GenArgs {
    fn generate(&self, notes: &mut Notes) -> Result<Generated> {
        let is_exact = self.size.is_none() && self.n.as_ref().is_none_or(|n| n.start() == n.end());
        let is_seeded_row = is_exact && !self.description.has_text();
        // These rows keep the contest's limits in every release, even where the judge tries more.
        let ours = self.problem.parse().ok().filter(|_| is_seeded_row).map(RowProblem::limits);
        if is_seeded_row && self.validator.is_none() && (ours.is_some() || self.problem == "custom")
        {
            return self.row(ours, notes);
        }
        let (n, validator) = (self.n.clone(), self.validator.clone());
        let values = self.description.values.clone().or(ours.map(|limits| limits.heights));
        let flags = ProblemFile { n, values, validator, ..self.description.settings() };
        let file = problem_args::settings(&self.problem, flags, &[], &JudgeOptions::default())?;
        // No answer is wanted, so the programs that give one are not built.
        let file = ProblemFile { reference: None, checker: None, ..file };
        let problem = Problem::new(&self.problem, file, None)?;
        notes.extend(problem.notes.iter().cloned());
        let is_row = is_exact && self.n.is_some() && problem.space()?.row_limits().is_some();
        let first =
            Recipe::new(self.seed, self.size, self.shape.or(is_row.then_some(Shape::Uniform)));
        let spare =
            |step: u64| Recipe::new(self.seed.wrapping_add(step << 32), self.size, self.shape);
        let recipes = [first].into_iter().chain((1..MOST_TRIES).map(spare));
        let text = first_legal(&problem, recipes, self.trusted)?;
        Ok(Box::new(move |out| out.write_all(&text)))
    }

    fn row(&self, limits: Option<RowLimits>, notes: &mut Notes) -> Result<Generated> {
        let own = limits.as_ref();
        let values = self.description.values.as_ref().or(own.map(|limits| &limits.heights));
        let n = self.n.as_ref().or(own.map(|limits| &limits.n)).map(|n| *n.end());
        let (n, values) = n.zip(values.cloned()).ok_or_else(|| {
            Failure::new(
                "a custom problem has no limits of its own",
                "give --n and --values LOW..HIGH for one row, or --input and --constraints",
            )
        })?;
        if n > u32::MAX as usize {
            let help = format!("give --n at most {}", u32::MAX);
            return Err(Failure::new(format!("{n} heights is too many"), help));
        }
        let is_inside = |RowLimits { n: lengths, heights }: RowLimits| {
            let ends = [values.start(), values.end()];
            lengths.contains(&n) && ends.iter().all(|end| heights.contains(end))
        };
        if !limits.is_none_or(is_inside) {
            notes.push("this row is outside the contest's limits".into());
        }
        let row = self.shape.unwrap_or(Shape::Uniform).row(n, values, self.seed);
        Ok(Box::new(move |out| write_contest_text(out, n, row)))
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::inputs::search::stages;

    #[derive(Parser)]
    struct GenCommand {
        #[command(flatten)]
        args: GenArgs,
    }

    fn printed(arguments: &str) -> Vec<u8> {
        let args = GenCommand::parse_from(shlex::split(&format!("gen {arguments}")).unwrap()).args;
        let mut printed = Vec::new();
        args.generate(&mut Notes::new()).unwrap()(&mut printed).unwrap();
        printed
    }

    #[test]
    fn a_row_is_the_same_whether_it_is_built_in_or_described() {
        for shape in <Shape as strum::VariantArray>::VARIANTS {
            let row = |how: &str| printed(&format!("{how} --shape {shape} --seed 93"));
            let described = "custom --input n;a[n] --constraints 1<=n<=99;0<=a<=10000";
            for how in ["build --size 40", &format!("{described} --n 40")] {
                assert_eq!(row(how), row("build --n 40"), "{how} {shape}");
            }
        }
    }

    #[test]
    fn the_command_in_a_report_prints_the_input_that_was_run() {
        let described = ProblemFile {
            input: Some("n;a[n]".into()),
            constraints: Some("1<=n<=500\n0<=a<=9000\ndistinct(a)".into()),
            ..Default::default()
        };
        let narrowed = || ProblemFile { n: Some(2..=3000), ..Default::default() };
        for (name, flags) in [
            ("drain", narrowed()),
            ("water", narrowed()),
            ("build", ProblemFile { values: Some(5..=70), ..narrowed() }),
            ("custom", ProblemFile { values: Some(-5..=70), ..narrowed() }),
            ("custom", described),
            ("leetcode-462", narrowed()),
            ("codeforces-1313c1", ProblemFile::default()),
            ("usaco-drought", narrowed()),
        ] {
            let file = problem_args::load(name).unwrap().overridden_by(flags);
            let problem = Problem::new(name, file, None).unwrap();
            let space = problem.space().unwrap();
            let large = stages(space, 1, 3).filter(|stage| stage.is_large);
            let cases = Vec::from_iter(large.flat_map(|stage| stage.cases));
            assert!(cases.iter().any(|case| case.recipe().is_some()), "{name}");
            for recipe in cases.iter().filter_map(|case| case.recipe()) {
                let line = problem.gen_command(recipe).unwrap().replace("regrade gen ", "");
                let run = space.description().print(&problem.make(recipe).unwrap());
                assert!(printed(&line) == run, "{line}");
            }
        }
    }
}
