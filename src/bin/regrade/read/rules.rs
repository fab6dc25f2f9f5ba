//! What a row must satisfy, whatever form it is written in, and how to say that it does not.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::no_data;
use super::number::{self, DecimalMark, NumberFlaw};
use crate::model::decimal::Decimal;
use crate::model::failure::{Failure, Refusal, Result, quoted};
use crate::model::row_problem::RowLimits;
use crate::model::text::{counted, shorten};

/// Elevation models mark a gap with the least 32-bit float, which is far too large to be read.
const LEAST_FLOAT: &str = "-3.4028";

#[derive(Clone, Debug, Default)]
pub struct RowRules {
    /// Building from zeros cannot reach a negative height.
    pub no_negatives: bool,
    /// The contest's limits, under `--strict`.
    pub limits: Option<RowLimits>,
}

impl RowRules {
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
            let gap = no_data::is_usual_mark(height)
                .then(|| format!("if it marks a gap, pass --no-data {height}"));
            return Err(Failure::new(cause, gap.unwrap_or(help.into())));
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

fn past_limits(what: &str, range: &RangeInclusive<impl Display>) -> Failure {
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
    if is_mark {
        let cause = format!("{} looks like a no-data mark", quoted(text));
        return Failure::new(cause, format!("--no-data {} drops it as a gap", shorten(text, 60)));
    }
    let (text, most) = (quoted(text), Decimal::new(i64::MAX, places));
    if places == 0 {
        let cause = format!("{text} is out of range: the limit is ±{most}");
        return Failure::new(cause, "heights must fit in 64 bits; check for a lost space");
    }
    let places = counted(places, "decimal place");
    let cause =
        format!("{text} cannot be held exactly: with {places}, a row must stay within ±{most}");
    Failure::new(cause, "keep fewer places with --decimals")
}

pub fn flawed(text: &str, flaw: NumberFlaw, places: u32, help: &str) -> Failure {
    let fits_whole = [DecimalMark::Point, DecimalMark::Comma]
        .iter()
        .any(|&mark| number::parse(text, mark, 0).is_ok());
    match flaw {
        NumberFlaw::TooLarge => too_large(text, if fits_whole { places } else { 0 }),
        NumberFlaw::NotANumber => Failure::new(format!("{} is not a number", quoted(text)), help),
    }
}

pub fn rounding_note(count: usize, places: u32) -> Option<String> {
    let (values, places) = (counted(count, "value"), counted(places, "decimal place"));
    (count > 0).then(|| format!("rounded {values} to {places}; --decimals changes that"))
}

pub fn empty_input() -> Failure {
    Failure::new(
        "the input is empty",
        "give a count and then the heights, or pass them inline: --heights '5 2 3 4 5'",
    )
}

/// Adds to a refusal's help what `more` makes of it, if anything.
pub fn with_help<T: Display>(
    mut failure: Failure,
    more: impl FnOnce(&Refusal) -> Option<T>,
) -> Failure {
    if let Failure::Refused(refusal) = &mut failure
        && let Some(more) = more(refusal)
    {
        refusal.help += &format!("; {more}");
    }
    failure
}
