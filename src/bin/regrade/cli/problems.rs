//! `regrade problems`.

use clap::Args;

use super::{console, problem_args};
use crate::model::failure::Result;
use crate::model::text::shorten;
use crate::problem::catalog;

#[derive(Args)]
#[command(after_help = "Example:\n  regrade problems cses-1094 > mine.toml")]
pub struct ProblemsArgs {
    /// Print this one's problem file, as a start for your own
    name: Option<String>,
}

pub fn run(args: &ProblemsArgs) -> Result<()> {
    if let Some(name) = &args.name {
        let text = catalog::text(name).ok_or_else(|| problem_args::unknown(name))?;
        return console::stream(|out| out.write_all(text.as_bytes()));
    }
    let widest = catalog::all().map(|(name, _)| name.len()).max().unwrap_or(0);
    let room = console::width().saturating_sub(widest + 9).max(20);
    console::stream(|out| {
        catalog::all().try_for_each(|(name, file)| {
            let family = file.solver.map_or("solve".into(), |problem| problem.to_string());
            writeln!(
                out,
                "{name:widest$}  {family:5}  {}",
                shorten(file.title.as_deref().unwrap_or_default(), room)
            )
        })
    })
}
