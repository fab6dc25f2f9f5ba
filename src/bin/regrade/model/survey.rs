//! A solved survey. Heights and distances keep their own units, and areas are in the heights'.

use std::fmt::{self, Display};

use regrade::survey::{self, Fraction, Outlet};

use super::decimal::{Decimal, Row};
use super::failure::{Failure, Result};
use super::length::LengthUnit;
use super::slope::Slope;

/// Results are fractions, shown to this many places.
pub const SURVEY_PLACES: u32 = 6;

pub struct Survey {
    pub distances: Option<Row>,
    pub outlet: Outlet,
    pub slope: Option<Slope>,
    pub solution: survey::Solution,
    /// The decimal places of the solution's areas.
    area_places: u32,
    /// How many units of height one unit of distance makes, as a fraction.
    pub unit_ratio: (i128, i128),
}

impl Survey {
    pub fn solve(
        heights: &Row,
        distances: Option<Row>,
        outlet: Outlet,
        slope: Option<Slope>,
    ) -> Result<Self> {
        let profile = match &distances {
            Some(distances) => survey::Profile::with_walls(&distances.units, &heights.units)?,
            None => survey::Profile::of_columns(&heights.units),
        };
        let distance_places = distances.as_ref().map_or(0, |row| row.places);
        let is_sloped = slope.as_ref().is_some_and(|slope| slope.fall.units > 0);
        let unit_ratio =
            distances.as_ref().map_or(Ok((1, 1)), |row| unit_ratio(heights, row, is_sloped))?;
        let in_units =
            slope.as_ref().map(|slope| slope.in_units(heights.places, distance_places, unit_ratio));
        let solution =
            survey::solve(&profile, outlet, in_units.unwrap_or(Ok(survey::Slope::FLAT))?)?;
        Ok(Self {
            distances,
            outlet,
            slope,
            solution,
            area_places: heights.places + distance_places,
            unit_ratio,
        })
    }

    pub fn area(&self) -> Result<Decimal> {
        self.rounded_area(self.solution.area())
    }

    pub fn rounded_area(&self, area: Fraction) -> Result<Decimal> {
        let (times, over) = self.unit_ratio;
        let ratio = area.numerator().checked_mul(times).zip(area.denominator().checked_mul(over));
        let rounded = ratio.and_then(|(top, bottom)| {
            Decimal::from_ratio(top, bottom, self.area_places, SURVEY_PLACES)
        });
        Ok(rounded.ok_or(regrade::Error::Overflow)?)
    }

    pub fn outlet_name(&self) -> &'static str {
        match self.outlet {
            Outlet::Left => "left",
            Outlet::Right => "right",
            _ => "both",
        }
    }
}

/// The terms of the job: "outlet on the left, slope at least 0.1%".
impl Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.outlet {
            Outlet::Both => f.write_str("outlets at both ends")?,
            _ => write!(f, "outlet on the {}", self.outlet_name())?,
        }
        self.slope.as_ref().map_or(Ok(()), |slope| write!(f, ", slope at least {slope}"))
    }
}

/// A column that names no unit shares the other's, if that is one in which both are often given.
fn unit_ratio(heights: &Row, distances: &Row, is_sloped: bool) -> Result<(i128, i128)> {
    let (named, unnamed, unit) = match (LengthUnit::of(heights), LengthUnit::of(distances)) {
        (Some(up), Some(along)) => return Ok(along.per(up)),
        (Some(up), None) => ("heights", "distances", up.symbol),
        (None, Some(along)) => ("distances", "heights", along.symbol),
        (None, None) => return Ok((1, 1)),
    };
    if !is_sloped || matches!(unit, "m" | "ft") {
        return Ok((1, 1));
    }
    Err(Failure::new(
        format!(
            "the {named} are in {unit}, but the {unnamed} name no unit, and a slope needs both"
        ),
        "give them with --units DISTANCE,HEIGHT, as in --units km,m",
    ))
}

pub fn rounded(value: Fraction, from: u32, places: u32) -> Result<Decimal> {
    Ok(Decimal::from_ratio(value.numerator(), value.denominator(), from, places)
        .ok_or(regrade::Error::Overflow)?)
}
