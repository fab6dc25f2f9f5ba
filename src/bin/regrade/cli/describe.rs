//! `regrade describe`: writes what a statement says as a problem file.

use std::path::PathBuf;

use clap::Args;

use super::{console, files, problem_args};
use crate::judge::JudgeOptions;
use crate::model::failure::{Failure, Result};
use crate::problem::{DraftProblem, StatementFile, comment};

const EXAMPLES: &str = "\
Examples:
  regrade describe problem.html
  regrade describe problem.html --output problem.toml --starter brute.py
  regrade describe problem.txt solution.py";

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
    /// Print the statement's parts
    #[arg(long, hide = true)]
    parts: bool,
}

pub fn run(args: &DescribeArgs) -> Result<()> {
    let page = StatementFile::open(&args.statement)?;
    if args.parts {
        let (s, a) = (&page.statement, crate::statement::page::AnswerRules::of(&page.statement));
        let parts = serde_json::json!({"title": s.title, "story": s.story, "input": s.input, "format": s.format, "format_after": s.format_after, "constraints": s.constraints, "output": s.output, "notes": s.notes, "samples": s.samples, "limits": format!("{:?} {:?} {:?} {:?}", s.time_limit, s.memory_limit, s.input_file, s.output_file), "assumed": s.assumed, "function": s.wants_function(),
            "answers": {"case": a.ignores_case, "abs": a.absolute_error, "rel": a.relative_error, "order": a.any_order, "several": a.has_several, "result": a.result.map(|r| r.to_string()), "assumed": a.assumed}});
        return console::print(format_args!("{parts:#}\n"));
    }
    let solutions = Vec::from_iter(args.solution.as_deref());
    let DraftProblem { file, misfit } =
        problem_args::draft(&page, &solutions, &JudgeOptions::default());
    let unfinished = misfit.iter().map(|why| comment(&format!("To finish: {}", why.in_brief())));
    let text = String::from_iter(unfinished) + &file.written_out()?;
    match &args.output {
        Some(path) if path.exists() => {
            return Err(Failure::new("this file exists", "give another name"));
        }
        Some(path) => files::write(path, |out| out.write_all(text.as_bytes()))?,
        None => console::stream(|out| out.write_all(text.as_bytes()))?,
    }
    misfit.map_or(Ok(()), Err)
}
