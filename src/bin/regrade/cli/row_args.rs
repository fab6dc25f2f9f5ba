//! The flags of the commands that read a row and solve it.

use std::path::{Path, PathBuf};

use clap::Args;
use regrade::survey::Outlet;

use super::input_args::InputArgs;
use super::move_args::Moves;
use crate::model::length::LengthUnit;
use crate::model::row_problem::RowProblem;
use crate::model::slope::Slope;

/// What is asked of the row.
pub enum Task<'a> {
    Plain(RowProblem),
    BuildFrom(&'a Path),
    Survey(SurveyArgs),
    Solve(Moves<'a>),
}

impl Task<'_> {
    /// The contest problem whose limits `--strict` enforces.
    pub fn contest(&self) -> Option<RowProblem> {
        match self {
            Self::Plain(problem) => Some(*problem),
            Self::BuildFrom(_) => Some(RowProblem::Build),
            Self::Survey(_) => Some(RowProblem::Drain),
            Self::Solve(_) => None,
        }
    }

    /// The file with a second row: the start, or the target.
    pub fn other_row(&self) -> Option<&Path> {
        match self {
            Self::BuildFrom(path) => Some(path),
            Self::Solve(moves) => moves.args.to.as_deref(),
            Self::Plain(_) | Self::Survey(_) => None,
        }
    }
}

#[derive(Args)]
pub struct SolveArgs {
    #[command(flatten)]
    pub input: InputArgs,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputArgs {
    /// Show a picture, the steps, and why no fewer will do
    #[arg(long, conflicts_with = "json")]
    pub explain: bool,
    /// Print the answer and its plan as JSON
    #[arg(long)]
    pub json: bool,
    /// Draw a picture (.svg) or a page to step through and play (.html)
    #[arg(long, value_name = "FILE", conflicts_with = "cases")]
    pub plot: Option<PathBuf>,
    /// Pose the row in the plot: keep the answer back, and open the page on "Your turn"
    #[arg(long, requires = "plot")]
    pub quiz: bool,
    /// Write a spreadsheet row for each column
    #[arg(long, value_name = "FILE.csv", conflicts_with = "cases")]
    pub output: Option<PathBuf>,
}

impl OutputArgs {
    pub fn needs_working(&self) -> bool {
        self.explain || self.json || self.plot.is_some() || self.output.is_some()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Surveys (the answer becomes the least cut area)")]
pub struct SurveyArgs {
    /// The table column that holds each station's distance, or none
    #[arg(long, value_name = "COLUMN")]
    pub distance: Option<String>,
    /// The units of the distances and the heights, as in km,m [default: from the header]
    #[arg(long, value_name = "DISTANCE,HEIGHT", requires = "distance", value_parser = two_units)]
    pub units: Option<[LengthUnit; 2]>,
    /// Where water can leave [default: both]
    #[arg(long, value_parser = ["both", "left", "right"])]
    outlet: Option<String>,
    /// The least fall of the new bed: 0.1%, 0.001 or 1:1000
    #[arg(long, value_name = "SLOPE", allow_hyphen_values = true)]
    pub min_slope: Option<Slope>,
}

fn two_units(text: &str) -> Result<[LengthUnit; 2], &'static str> {
    let (distance, height) = text.split_once(',').ok_or("give two units, as in km,m")?;
    Ok([distance.parse()?, height.parse()?])
}

impl SurveyArgs {
    pub fn task(self) -> Task<'static> {
        match self {
            Self { distance: None, outlet: None, min_slope: None, .. } => {
                Task::Plain(RowProblem::Drain)
            }
            _ => Task::Survey(self),
        }
    }

    pub fn outlet(&self) -> Outlet {
        match self.outlet.as_deref() {
            Some("left") => Outlet::Left,
            Some("right") => Outlet::Right,
            _ => Outlet::Both,
        }
    }
}
