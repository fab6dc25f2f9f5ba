//! Prints solved rows, and saves their pictures and spreadsheets.

use super::row_args::OutputArgs;
use super::{console, files};
use crate::model::failure::{Failure, Result};
use crate::model::paths;
use crate::model::text::shorten;
use crate::model::work::Work;
use crate::read::RowSource;
use crate::show;
use crate::show::draw::{self, Mode};

pub fn check_outputs(output: &OutputArgs, inputs: &[RowSource<'_>]) -> Result<()> {
    let inputs = Vec::from_iter(inputs.iter().filter_map(|input| input.path()));
    for (flag, path, endings) in
        [("--plot", &output.plot, &["svg", "html"][..]), ("--output", &output.output, &["csv"])]
    {
        let Some(path) = path else { continue };
        if !endings.contains(&&*paths::extension(path)) {
            let cause = format!("{flag} cannot write this kind of file");
            return Err(Failure::new(cause, format!("end the name in .{}", endings.join(" or .")))
                .in_file(&path.display().to_string()));
        }
        files::check_target(path, &inputs)?;
    }
    Ok(())
}

pub fn write_files(work: &Work, output: &OutputArgs, input: RowSource<'_>) -> Result<()> {
    if let Some(path) = &output.plot {
        let name = if let RowSource::File(path) = input { path.file_name() } else { None };
        let source = name.map_or(String::new(), |name| shorten(&name.to_string_lossy(), 48) + ": ");
        let draw = if paths::extension(path) == "svg" { draw::svg::draw } else { draw::html::draw };
        let mode = if output.quiz { Mode::Quiz } else { Mode::Answer };
        files::write(path, |out| out.write_all(draw(work, &source, mode).as_bytes()))?;
    }
    output.output.iter().try_for_each(|path| files::write(path, |out| show::csv::write(work, out)))
}

pub fn print(
    works: impl Iterator<Item = Result<Work>>,
    output: &OutputArgs,
    notes: &[String],
    are_cases: bool,
) -> Result<()> {
    if output.explain {
        for (work, number) in works.zip(1..) {
            if are_cases {
                let gap = if number > 1 { "\n" } else { "" };
                console::print(format_args!("{gap}Case {number}\n"))?;
            }
            console::print(show::explain::explain(&work?, console::width()))?;
        }
        return Ok(());
    }
    let mut outcome = Ok(());
    let mut works = works.map_while(|work| work.map_err(|failure| outcome = Err(failure)).ok());
    console::stream(|out| {
        works.try_for_each(|work| match output.json {
            true => show::json::write(&work, notes, out),
            false => writeln!(out, "{}", work.printed_answer()),
        })
    })?;
    outcome
}
