//! What a row must satisfy, whatever form it is written in, and how to say that it does not.

use std::ops::RangeInclusive;

use super::number::{self, Flaw, Mark};
use crate::model::decimal::Decimal;
use crate::model::failure::{Failure, Result, quoted};
use crate::model::row_problem::RowLimits;
use crate::model::text::counted;

/// What instruments and elevation models write where they have no value. Any fraction may follow.
const NO_DATA_MARKS: [i128; 6] = [-999, -9999, -99_999, -999_999, -32_767, -32_768];
/// So is the least 32-bit float, which is far too large to be read.
const LEAST_FLOAT: &str = "-3.4028";
const NO_DATA_HELP: &str = "if it marks a gap, write NA in its place and pass --skip-missing";

#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Building from zeros cannot reach a negative height.
    pub no_negatives: bool,
    /// The contest's limits, under `--strict`.
    pub limits: Option<RowLimits>,
}

impl Rules {
    /// The whole heights that are allowed, unless all are.
    fn heights(&self) -> Option<RangeInclusive<i64>> {
        let contest = self.limits.as_ref().map(|limits| limits.heights.clone());
        contest.or(self.no_negatives.then_some(0..=i64::MAX))
    }

    /// How many leading `heights` are allowed.
    pub fn allowed_prefix(&self, heights: &[i64]) -> usize {
        let Some(range) = self.heights() else { return heights.len() };
        // Sign bits are gathered first because a search does not vectorise.
        let (low, high) = (*range.start(), *range.end());
        let outside = |height: i64| height.wrapping_sub(low) | high.wrapping_sub(height);
        if heights.iter().fold(0, |bits, &height| bits | outside(height)) >= 0 {
            return heights.len();
        }
        heights.iter().take_while(|height| range.contains(height)).count()
    }

    pub fn check_height(&self, height: Decimal) -> Result<()> {
        if self.no_negatives && height.units < 0 {
            let cause = format!("the height {height} is negative, and build only raises from zero");
            let help = "to lower ranges too, give a start row with --from; drain and level take any height";
            return Err(Failure::new(
                cause,
                if is_no_data_mark(height) { NO_DATA_HELP } else { help },
            ));
        }
        let Some(RowLimits { heights, .. }) = &self.limits else { return Ok(()) };
        let scale = 10i128.pow(height.places);
        let whole = i64::try_from(height.units / scale).ok().filter(|_| height.units % scale == 0);
        if whole.is_some_and(|whole| heights.contains(&whole)) {
            return Ok(());
        }
        Err(past_limits(&format!("the height {height}"), heights))
    }

    pub fn check_length(&self, n: usize) -> Result<()> {
        match &self.limits {
            Some(limits) if !limits.n.contains(&n) => {
                Err(past_limits(&format!("n = {n}"), &limits.n))
            }
            _ => Ok(()),
        }
    }
}

fn past_limits(what: &str, range: &RangeInclusive<impl std::fmt::Display>) -> Failure {
    let (low, high) = (range.start(), range.end());
    Failure::new(
        format!("{what} is outside the contest's limits: whole numbers from {low} to {high}"),
        "drop --strict to solve it anyway",
    )
}

/// Why `text` cannot be held with `places` decimal places.
pub fn too_large(text: &str, places: u32) -> Failure {
    let is_mark =
        text.starts_with(LEAST_FLOAT) && text.ends_with("38") && text.contains(['e', 'E']);
    let (text, most) = (quoted(text), Decimal::new(i64::MAX, places));
    if is_mark {
        return Failure::new(format!("{text} looks like a no-data mark"), NO_DATA_HELP);
    }
    if places == 0 {
        let cause = format!("{text} is out of range: the limit is ±{most}");
        return Failure::new(cause, "heights must fit in 64 bits; check for a lost space");
    }
    let places = counted(places, "decimal place");
    let cause =
        format!("{text} cannot be held exactly: with {places}, a row must stay within ±{most}");
    Failure::new(cause, "keep fewer places with --decimals")
}

pub fn flawed(text: &str, flaw: Flaw, places: u32, help: &str) -> Failure {
    let fits_whole =
        [Mark::Point, Mark::Comma].iter().any(|&mark| number::parse(text, mark, 0).is_ok());
    match flaw {
        Flaw::TooLarge => too_large(text, if fits_whole { places } else { 0 }),
        Flaw::NotANumber => Failure::new(format!("{} is not a number", quoted(text)), help),
    }
}

pub fn rounding_note(count: usize, places: u32) -> Option<String> {
    let (values, places) = (counted(count, "value"), counted(places, "decimal place"));
    (count > 0).then(|| format!("rounded {values} to {places}; --decimals changes that"))
}

fn is_no_data_mark(height: Decimal) -> bool {
    height.units <= NO_DATA_MARKS[0]
        && NO_DATA_MARKS.contains(&(height.units / 10i128.pow(height.places)))
}

pub fn no_data_note(mut heights: impl Iterator<Item = Decimal>) -> Option<String> {
    let mark = heights.find(|&height| is_no_data_mark(height))?;
    Some(format!("read {mark} as a height, though it looks like a no-data mark; {NO_DATA_HELP}"))
}

pub fn empty_input() -> Failure {
    Failure::new(
        "the input is empty",
        "give a count and then the heights, or pass them inline: --heights '5 2 3 4 5'",
    )
}
