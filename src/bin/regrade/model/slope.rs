//! The least fall of a drained bed.

use std::fmt::{self, Display};

use regrade::survey;

use super::decimal::Decimal;
use super::failure::{Failure, Result};

#[derive(Clone, Debug)]
pub struct Slope {
    pub fall: Decimal,
    pub run: Decimal,
    /// As it was typed.
    pub text: String,
}

impl Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Slope {
    /// The slope for heights and distances that are counted in their last decimal places, where
    /// one unit of distance is `times / over` units of height.
    pub fn in_units(
        &self,
        height_places: u32,
        distance_places: u32,
        (times, over): (i128, i128),
    ) -> Result<survey::Slope> {
        let (up, down) = (height_places + self.run.places, distance_places + self.fall.places);
        let scaled = |units: i128, power: u32| {
            u64::try_from(units.checked_mul(10i128.checked_pow(power)?)?).ok()
        };
        let (fall, run) = (
            scaled(self.fall.units * times, up.saturating_sub(down)),
            scaled(self.run.units * over, down.saturating_sub(up)),
        );
        fall.zip(run).and_then(|(fall, run)| survey::Slope::new(fall, run)).ok_or_else(|| {
            let cause =
                format!("the slope {self} has too many digits to use exactly with this input");
            Failure::new(cause, "round the slope, or keep fewer places with --decimals")
        })
    }
}
