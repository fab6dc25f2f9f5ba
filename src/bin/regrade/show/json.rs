//! `--json`. Written as it is made, since a plan can have millions of steps.

use std::io::{self, BufWriter, Write};

use serde::{Serialize, Serializer};

use crate::model::decimal::Decimal;
use crate::model::work::{Detail, Work};

/// Raised only by a change that would break a reader.
pub const FORMAT: u32 = 1;

#[derive(Serialize)]
struct SolvedJson<'a> {
    format: u32,
    problem: &'static str,
    n: usize,
    answer: Option<Decimal>,
    #[serde(flatten)]
    working: DetailJson<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum DetailJson<'a> {
    PlanJson {
        plan: PlanJson<'a>,
    },
    Drain {
        plan: PlanJson<'a>,
        peak: Option<usize>,
        result: ColumnsJson<'a>,
        #[serde(flatten)]
        survey: Option<Box<SurveyJson>>,
    },
    Water {
        depths: ColumnsJson<'a>,
    },
    Solve {
        plan: PlanJson<'a>,
        result: Option<ColumnsJson<'a>>,
        weights: Option<&'a [i64]>,
    },
}

#[derive(Serialize)]
struct StepJson {
    op: &'static str,
    first: usize,
    last: usize,
    times: Decimal,
}

#[derive(Serialize)]
struct SurveyJson {
    outlet: &'static str,
    divide: Option<StationJson>,
    deepest_cut: Option<StationJson>,
}

#[derive(Serialize)]
struct StationJson {
    column: usize,
    distance: Option<Decimal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<Decimal>,
}

struct PlanJson<'a>(&'a Work);

impl Serialize for PlanJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.moves().map(|step| StepJson {
            op: step.verb(),
            first: step.columns.start + 1,
            last: step.columns.end,
            times: step.times(),
        }))
    }
}

/// A number for each column.
struct ColumnsJson<'a>(&'a Work, fn(&Work, usize) -> i128);

impl Serialize for ColumnsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(work, measure) = *self;
        serializer.collect_seq((0..work.n()).map(|column| work.decimal(measure(work, column))))
    }
}

pub fn write(work: &Work, out: &mut dyn Write) -> io::Result<()> {
    let (problem, n, answer) = (work.name(), work.n(), work.answer);
    let report = SolvedJson { format: FORMAT, problem, n, answer, working: working(work) };
    // The serializer writes a few bytes at a time, which is slow through `dyn`.
    let mut near = BufWriter::with_capacity(1000, out);
    serde_json::to_writer(&mut near, &report)?;
    near.into_inner().map_err(io::IntoInnerError::into_error)?.write_all(b"\n")
}

fn working(work: &Work) -> DetailJson<'_> {
    let (plan, result) = (PlanJson(work), ColumnsJson(work, Work::end));
    match &work.detail {
        Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) => {
            DetailJson::PlanJson { plan }
        }
        Detail::Drain { .. } | Detail::Survey { .. } => {
            let peak = work.peak().map(|peak| peak + 1);
            DetailJson::Drain { plan, peak, result, survey: survey(work).map(Box::new) }
        }
        Detail::Water => DetailJson::Water { depths: ColumnsJson(work, Work::depth) },
        Detail::Solve { solution, .. } => DetailJson::Solve {
            plan,
            result: work.answer.map(|_| result),
            weights: solution.weights(),
        },
    }
}

fn survey(work: &Work) -> Option<SurveyJson> {
    let station = |column: usize, depth| StationJson {
        column: column + 1,
        distance: work.distances().map(|row| row.get(column)),
        depth,
    };
    Some(SurveyJson {
        outlet: work.as_survey()?.outlet_name(),
        divide: work.peak().map(|peak| station(peak, None)),
        deepest_cut: work.deepest_cut().map(|at| station(at, Some(work.decimal(work.cut(at))))),
    })
}
