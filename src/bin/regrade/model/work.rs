//! A solved row with its working, in one form for all the reports and pictures.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regrade::moves::{self, Goal, Rules};
use regrade::survey::{self, Outlet};
use regrade::{Direction, Step, build, drain, level, water};

use super::decimal::{Decimal, Row};
use super::failure::Result;
use super::profile::Profile;
use super::row_problem::RowProblem;
use super::slope::Slope;
use super::survey::{SURVEY_PLACES, Survey, rounded};

pub struct Work {
    /// The row as given: the target for build, the start for the others.
    pub heights: Row,
    /// `None` if the goal is out of reach.
    pub answer: Option<Decimal>,
    /// The decimal places of `start`, `end`, `depth` and each move's change.
    pub places: u32,
    /// Water before any move, once it is asked for. Empty where rain is no part of the problem.
    depths: OnceLock<Vec<u64>>,
    pub detail: Detail,
}

pub enum Detail {
    Build(regrade::Solution),
    BuildFrom {
        solution: regrade::Solution,
        start: Row,
    },
    Level(regrade::Solution),
    /// The bed implies the plan, which would take four times the memory.
    Drain {
        peak: Option<usize>,
        bed: Vec<i64>,
    },
    Survey {
        survey: Box<Survey>,
        bed: Vec<i128>,
    },
    Water,
    Solve {
        rules: Arc<Rules>,
        solution: Box<moves::Solution>,
    },
}

/// One step of a plan.
#[derive(Clone)]
pub struct Move {
    pub columns: Range<usize>,
    pub change: Decimal,
    /// For all of its repeats.
    pub cost: Decimal,
}

impl Work {
    pub fn new(problem: RowProblem, heights: Row) -> Result<Self> {
        let row = &heights.units;
        let (answer, detail) = match problem {
            RowProblem::Build => {
                let solution = build::solve(row)?;
                (solution.answer(), Detail::Build(solution))
            }
            RowProblem::Level => {
                let solution = level::solve(row);
                (solution.answer(), Detail::Level(solution))
            }
            RowProblem::Drain => {
                let solution = drain::solve(row);
                let (peak, bed) = (solution.peak(), solution.result().to_vec());
                (solution.answer(), Detail::Drain { peak, bed })
            }
            RowProblem::Water => (water::total(row), Detail::Water),
        };
        Ok(Self::of(heights, Some(answer), detail))
    }

    pub fn build_from(mut start: Row, mut heights: Row) -> Result<Self> {
        start.align(&mut heights).ok_or(regrade::Error::Overflow)?;
        let solution = build::solve_from(&start.units, &heights.units)?;
        Ok(Self::of(heights, Some(solution.answer()), Detail::BuildFrom { solution, start }))
    }

    /// A target in `rules` is counted in the same decimal places as `heights`.
    pub fn solve(
        rules: impl Into<Arc<Rules>>,
        heights: Row,
        progress: impl FnMut(f64),
    ) -> Result<Self, regrade::Error> {
        let rules = rules.into();
        let solution = Box::new(moves::solve_with_progress(&heights.units, &rules, progress)?);
        Ok(Self::of(heights, solution.answer(), Detail::Solve { rules, solution }))
    }

    pub fn survey(
        Profile { heights, distances, .. }: Profile,
        outlet: Outlet,
        slope: Option<Slope>,
    ) -> Result<Self> {
        let survey = Survey::solve(&heights, distances, outlet, slope)?;
        let (answer, places) = (Some(survey.area()?), heights.places.max(SURVEY_PLACES));
        let bed =
            survey.solution.bed().map(|height| Ok(rounded(height, heights.places, places)?.units));
        let detail = Detail::Survey { bed: bed.collect::<Result<_>>()?, survey: Box::new(survey) };
        Ok(Self { heights, answer, places, depths: OnceLock::new(), detail })
    }

    fn of(heights: Row, answer: Option<i128>, detail: Detail) -> Self {
        let places = heights.places;
        let answer = answer.map(|units| Decimal::new(units, places));
        Self { heights, answer, places, depths: OnceLock::new(), detail }
    }

    /// The command that solves it.
    pub fn name(&self) -> &'static str {
        match self.detail {
            Detail::Build(_) | Detail::BuildFrom { .. } => "build",
            Detail::Level(_) => "level",
            Detail::Drain { .. } | Detail::Survey { .. } => "drain",
            Detail::Water => "water",
            Detail::Solve { .. } => "solve",
        }
    }

    /// The answer as contests print it: -1 if there is none.
    pub fn printed_answer(&self) -> Decimal {
        self.answer.unwrap_or(Decimal::new(-1, 0))
    }

    /// The row to reach, if the goal is one that was given.
    pub fn target(&self) -> Option<&[i64]> {
        match &self.detail {
            Detail::Build(_) | Detail::BuildFrom { .. } => Some(&self.heights.units),
            Detail::Solve { rules, .. } => rules.target(),
            Detail::Level(_) | Detail::Drain { .. } | Detail::Survey { .. } | Detail::Water => None,
        }
    }

    /// Whether it matters where zero is. Otherwise only the row's shape does.
    pub fn is_from_zero(&self) -> bool {
        match &self.detail {
            Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) => true,
            Detail::Solve { rules, .. } => rules.goal() == Goal::Zero,
            Detail::Drain { .. } | Detail::Survey { .. } | Detail::Water => false,
        }
    }

    /// Where rain runs off, if rain is part of the problem.
    pub fn outlet(&self) -> Option<Outlet> {
        match &self.detail {
            Detail::Drain { .. } | Detail::Water => Some(Outlet::Both),
            Detail::Survey { survey, .. } => Some(survey.outlet),
            Detail::Build(_)
            | Detail::BuildFrom { .. }
            | Detail::Level(_)
            | Detail::Solve { .. } => None,
        }
    }

    pub fn n(&self) -> usize {
        self.heights.units.len()
    }

    pub fn decimal(&self, units: i128) -> Decimal {
        Decimal::new(units, self.places)
    }

    fn widened(&self, units: impl Into<i128>) -> i128 {
        units.into() * 10i128.pow(self.places - self.heights.places)
    }

    /// A column's height before the plan.
    pub fn start(&self, column: usize) -> i128 {
        match &self.detail {
            Detail::Build(_) => 0,
            Detail::BuildFrom { start, .. } => start.units[column].into(),
            Detail::Survey { .. } => self.widened(self.heights.units[column]),
            Detail::Level(_) | Detail::Drain { .. } | Detail::Water | Detail::Solve { .. } => {
                self.heights.units[column].into()
            }
        }
    }

    /// A column's height after the plan.
    pub fn end(&self, column: usize) -> i128 {
        match &self.detail {
            Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Water => {
                self.heights.units[column].into()
            }
            Detail::Level(_) => 0,
            Detail::Drain { bed, .. } => bed[column].into(),
            Detail::Survey { bed, .. } => bed[column],
            Detail::Solve { solution, .. } => {
                solution.result().map_or(self.start(column), |row| row[column])
            }
        }
    }

    pub fn cut(&self, column: usize) -> i128 {
        self.start(column) - self.end(column)
    }

    /// The water over a column before the plan.
    pub fn depth(&self, column: usize) -> i128 {
        let ground = survey::Profile::of_columns(&self.heights.units);
        let depths = self
            .depths
            .get_or_init(|| self.outlet().map_or(Vec::new(), |outlet| ground.water_depths(outlet)));
        depths.get(column).map_or(0, |&depth| self.widened(depth))
    }

    pub fn peak(&self) -> Option<usize> {
        match &self.detail {
            Detail::Drain { peak, .. } => *peak,
            Detail::Survey { survey, .. } => survey.solution.divide(),
            Detail::Solve { solution, .. } => solution.peak(),
            Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Water => None,
        }
    }

    /// In a survey, the leftmost station of those that lose most, if any loses anything.
    pub fn deepest_cut(&self) -> Option<usize> {
        self.as_survey()?;
        (0..self.n())
            .rev()
            .max_by_key(|&column| self.cut(column))
            .filter(|&column| self.cut(column) > 0)
    }

    pub fn as_survey(&self) -> Option<&Survey> {
        match &self.detail {
            Detail::Survey { survey, .. } => Some(survey),
            Detail::Build(_)
            | Detail::BuildFrom { .. }
            | Detail::Level(_)
            | Detail::Drain { .. }
            | Detail::Water
            | Detail::Solve { .. } => None,
        }
    }

    pub fn distances(&self) -> Option<&Row> {
        self.as_survey()?.distances.as_ref()
    }

    /// "column 3", or "station 3 (distance 12.5)".
    pub fn place(&self, column: usize) -> String {
        match self.distances() {
            Some(distances) => {
                format!("station {} (distance {})", column + 1, distances.get(column))
            }
            None => format!("column {}", column + 1),
        }
    }

    /// "column 3", or "columns 1–3".
    pub fn places_of(&self, columns: &Range<usize>) -> String {
        match columns.len() {
            1 => self.place(columns.start),
            _ => format!("columns {}–{}", columns.start + 1, columns.end),
        }
    }

    pub fn moves(&self) -> Box<dyn Iterator<Item = Move> + '_> {
        match &self.detail {
            Detail::Build(solution)
            | Detail::BuildFrom { solution, .. }
            | Detail::Level(solution) => {
                Box::new(solution.plan().steps().iter().map(|step| self.priced(step, 1)))
            }
            Detail::Solve { rules, solution } => {
                let steps = solution.plan().steps().iter().zip(solution.moves_used());
                Box::new(steps.map(|(step, &used)| self.priced(step, rules.moves()[used].cost())))
            }
            Detail::Drain { .. } | Detail::Survey { .. } | Detail::Water => {
                let cuts = (0..self.n()).map(|column| (column, self.cut(column)));
                Box::new(cuts.filter(|&(_, cut)| cut > 0).map(|(column, cut)| Move {
                    columns: column..column + 1,
                    change: self.decimal(-cut),
                    cost: self.decimal(cut),
                }))
            }
        }
    }

    fn priced(&self, step: &Step, price: u32) -> Move {
        let sign = if step.direction() == Direction::Raise { 1 } else { -1 };
        let [change, cost] = [sign, price.into()].map(|each| self.decimal(each * step.times()));
        Move { columns: step.columns(), change, cost }
    }
}

impl Move {
    pub fn verb(&self) -> &'static str {
        if self.change.units > 0 { "raise" } else { "lower" }
    }

    pub fn times(&self) -> Decimal {
        Decimal::new(self.change.units.abs(), self.change.places)
    }
}
