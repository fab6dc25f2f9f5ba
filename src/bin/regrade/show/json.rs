//! `--json`. Written as it is made, since a plan can have millions of steps.

use std::io::{self, BufWriter, Write};

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::model::decimal::Decimal;
use crate::model::work::{Detail, Work};

/// Raised only by a change that would break a reader.
pub const FORMAT: u32 = 1;

struct SolvedJson<'a>(&'a Work, &'a [String]);

impl Serialize for SolvedJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (work, mut map) = (self.0, serializer.serialize_map(None)?);
        let result = ColumnsJson(work, Work::end);
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("problem", work.name())?;
        map.serialize_entry("n", &work.n())?;
        map.serialize_entry("answer", &work.answer)?;
        match work.detail {
            Detail::Water => map.serialize_entry("depths", &ColumnsJson(work, Work::depth))?,
            _ => map.serialize_entry("plan", &PlanJson(work))?,
        }
        match &work.detail {
            Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Water => {}
            Detail::Drain { .. } | Detail::Survey { .. } => {
                map.serialize_entry("peak", &work.peak().map(|peak| peak + 1))?;
                map.serialize_entry("result", &result)?;
            }
            Detail::Solve { solution, .. } => {
                map.serialize_entry("result", &work.answer.map(|_| result))?;
                map.serialize_entry("weights", &solution.weights())?;
            }
        }
        if let Some(survey) = work.as_survey() {
            let station = |column: usize, depth| StationJson {
                column: column + 1,
                distance: work.distances().map(|row| row.get(column)),
                depth,
            };
            let cut = |column| station(column, Some(work.decimal(work.cut(column))));
            map.serialize_entry("outlet", survey.outlet_name())?;
            map.serialize_entry("divide", &work.peak().map(|peak| station(peak, None)))?;
            map.serialize_entry("deepest_cut", &work.deepest_cut().map(cut))?;
        }
        if !self.1.is_empty() {
            map.serialize_entry("notes", self.1)?;
        }
        map.end()
    }
}

#[derive(Serialize)]
struct StepJson {
    op: &'static str,
    first: usize,
    last: usize,
    times: Decimal,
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

pub fn write(work: &Work, notes: &[String], out: &mut dyn Write) -> io::Result<()> {
    // The serializer writes a few bytes at a time, which is slow through `dyn`.
    let mut near = BufWriter::with_capacity(1000, out);
    serde_json::to_writer(&mut near, &SolvedJson(work, notes))?;
    near.into_inner().map_err(io::IntoInnerError::into_error)?.write_all(b"\n")
}
