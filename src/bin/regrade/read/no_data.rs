//! Notices the values, such as -9999, that instruments and elevation models write for a gap.

use crate::model::decimal::{Decimal, Row};
use crate::model::failure::{Failure, Result};

/// Hardly any real height is one of these. Any fraction may follow.
const USUAL_MARKS: [i64; 10] =
    [-999, -7777, -8888, -9999, -99_999, -999_999, -32_767, -32_768, -2_147_483_647, -1 << 31];
/// Loggers use these too, but they are fair heights, so they must lie further from the others
/// than those do from each other.
const RARE_MARKS: [i64; 7] = [-99, 999, 9999, 99_999, 999_999, 32_767, 65_535];

pub fn is_usual_mark(height: Decimal) -> bool {
    USUAL_MARKS.iter().any(|&mark| i128::from(mark) == height.units / 10i128.pow(height.places))
}

/// Refuses a mark that stands apart from the other heights, as -999 does not in a deep trench.
/// `is_logged` says that an instrument may have written the row.
pub fn check(row: &Row, is_logged: bool) -> Result<()> {
    let scale = 10i64.pow(row.places);
    let is_mark = |units: i64| {
        let whole = units / scale;
        USUAL_MARKS.contains(&whole) || (is_logged && RARE_MARKS.contains(&whole))
    };
    let mut marks = row.units.iter().filter(|&&units| is_mark(units)).peekable();
    if marks.peek().is_none() {
        return Ok(());
    }
    let others = row.units.iter().filter(|&&units| !is_mark(units)).map(|&units| i128::from(units));
    let bounds = others.clone().min().zip(others.max());
    let stands_apart = |mark: &Decimal| {
        let Some((low, high)) = bounds else { return is_usual_mark(*mark) };
        let gap = (low - mark.units).max(mark.units - high);
        2 * gap > mark.units.abs() && (is_usual_mark(*mark) || gap > high - low)
    };
    let found = marks.map(|&units| Decimal::new(units, row.places)).find(stands_apart);
    let Some(mark) = found else { return Ok(()) };
    let help = format!("--no-data {mark} drops it as a gap; --no-data none reads it as a height");
    Err(Failure::new(format!("{mark} could be a height or a no-data mark"), help))
}
