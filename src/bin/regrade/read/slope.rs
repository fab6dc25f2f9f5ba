//! A slope, as people write it.

use std::str::FromStr;

use super::number::{self, DecimalMark};
use crate::model::slope::Slope;

impl FromStr for Slope {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (fall, run) = match (text.trim().strip_suffix('%'), text.split_once([':', '/'])) {
            (Some(percent), _) => (percent, "100"),
            (None, Some(ratio)) => ratio,
            (None, None) => (text, "1"),
        };
        let exact = |text: &str| {
            let number = number::parse(text.trim(), DecimalMark::Point, 18).ok()?;
            (!number.was_rounded && !text.contains(',')).then_some(number.value)
        };
        match (exact(fall), exact(run)) {
            (Some(fall), Some(run)) if fall.units >= 0 && run.units > 0 => {
                Ok(Self { fall, run, text: text.trim().into() })
            }
            _ => Err("a slope is zero or more, written as 0.1%, 0.001 or 1:1000"),
        }
    }
}

#[cfg(test)]
mod tests {
    use regrade::survey;

    use super::*;

    #[test]
    fn three_spellings_agree() {
        for text in ["0.1%", "0.001", "1:1000", "1e-3", "0.5 : 500"] {
            let slope: Slope = text.parse().unwrap();
            assert_eq!(slope.in_units(2, 1, (1, 1)).ok(), survey::Slope::new(1, 100), "{text}");
        }
        for text in ["-1%", "1:0", "steep", "0,1%", "1,000", "", "1e-30"] {
            assert!(text.parse::<Slope>().is_err(), "{text}");
        }
    }
}
