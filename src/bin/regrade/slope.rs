//! The value of `--min-slope`.

use std::fmt::{self, Display};
use std::str::FromStr;

use regrade::survey;

use crate::decimal::Decimal;
use crate::failure::{Failure, Result};
use crate::read::number::{self, Mark};

#[derive(Clone, Debug)]
pub struct Slope {
    fall: Decimal,
    run: Decimal,
    text: String,
}

impl FromStr for Slope {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (fall, run) = match (text.trim().strip_suffix('%'), text.split_once([':', '/'])) {
            (Some(percent), _) => (percent, "100"),
            (None, Some(ratio)) => ratio,
            (None, None) => (text, "1"),
        };
        let exact = |text: &str| {
            let number = number::parse(text.trim(), Mark::Point, 18).ok();
            number
                .filter(|number| !number.was_rounded && !text.contains(','))
                .map(|number| number.value)
        };
        match (exact(fall), exact(run)) {
            (Some(fall), Some(run)) if fall.units >= 0 && run.units > 0 => {
                Ok(Self { fall, run, text: text.trim().into() })
            }
            _ => Err("a slope is zero or more, written as 0.1%, 0.001 or 1:1000"),
        }
    }
}

impl Display for Slope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Slope {
    /// The slope for heights and distances that are counted in their last decimal places.
    pub fn in_units(&self, height_places: u32, distance_places: u32) -> Result<survey::Slope> {
        let (up, down) = (height_places + self.run.places, distance_places + self.fall.places);
        let scaled = |units: i128, power: u32| {
            u64::try_from(units.checked_mul(10i128.checked_pow(power)?)?).ok()
        };
        let (fall, run) = (
            scaled(self.fall.units, up.saturating_sub(down)),
            scaled(self.run.units, down.saturating_sub(up)),
        );
        fall.zip(run).and_then(|(fall, run)| survey::Slope::new(fall, run)).ok_or_else(|| {
            let cause =
                format!("the slope {self} has too many digits to use exactly with this input");
            Failure::new(cause, "round the slope, or keep fewer places with --decimals")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn three_spellings_agree() {
        for text in ["0.1%", "0.001", "1:1000", "1e-3", "0.5 : 500"] {
            let slope: Slope = text.parse().unwrap();
            assert_eq!(slope.in_units(2, 1).ok(), survey::Slope::new(1, 100), "{text}");
        }
        for text in ["-1%", "1:0", "steep", "0,1%", "1,000", "", "1e-30"] {
            assert!(text.parse::<Slope>().is_err(), "{text}");
        }
    }
}
