//! The evidence that a row sums up the data and is no part of it: its label, or its value.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use super::cells::is_year;
use crate::model::decimal::Row;
use crate::read::names;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SummaryLabel {
    Total,
    Mean,
    /// `Max` or `Count`, which among names may be a name.
    Statistic,
    /// `Year`, or a label that says more, such as `Total station`.
    Perhaps,
}

const WORDS: [(SummaryLabel, &str); 4] = [
    (
        SummaryLabel::Total,
        "total totals subtotal sum summe gesamt gesamtsumme gesamtergebnis insgesamt zwischensumme \
        totale totales totaux totaal totalt somme somma soma suma summa yhteensä razem ogółem celkem \
        spolu összesen ukupno toplam jumlah итого всего сумма разом усього σύνολο \
        合计 合計 总计 總計 总和 小计 小計 総計 합계 총계 المجموع",
    ),
    (
        SummaryLabel::Mean,
        "average avg mean median overall annual mittelwert durchschnitt moyenne promedio gemiddelde \
        średnia průměr среднее 平均 平均值 평균",
    ),
    (SummaryLabel::Statistic, "min max minimum maximum count n std stdev sd variance"),
    (SummaryLabel::Perhaps, "year jahr année año anno rok год all media média"),
];
/// These add nothing to a label such as `Grand total`.
const FILLERS: &str = "grand sub of the general général rows values";
/// Rows with these names are in a calendar, whatever they add up to.
const CALENDAR: &str = "jan feb mar apr may jun jul aug sep oct nov dec january february march april \
    june july august september october november december mon tue wed thu fri sat sun monday tuesday \
    wednesday thursday friday saturday sunday";
/// A footer with more rows of numbers than this would be a table.
pub const MOST_FOOTER_ROWS: usize = 3;
/// A total that is rounded, or made of rounded heights, is off by no more than this share of it.
const MOST_ROUNDING: f64 = 0.1;
/// Any value this near to the sum of the rest, as a share of it, may be that sum to two digits.
const NEAR: f64 = 0.02;
/// A value at the mean is suspect if the heights span this many of its last digit. With fewer, too
/// many real heights would be.
const LEAST_SPREAD: f64 = 40.0;

/// What `text` says, if it has a word such as `Total`. It may repeat the `header` of the heights.
pub fn label(text: &str, header: &str) -> Option<SummaryLabel> {
    static MEANINGS: LazyLock<HashMap<&str, SummaryLabel>> = LazyLock::new(|| {
        WORDS
            .iter()
            .flat_map(|&(label, words)| words.split(' ').map(move |word| (word, label)))
            .collect()
    });
    let text = text.split(['(', '[']).next()?.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let found = words().find_map(|word| MEANINGS.get(word).copied())?;
    let is_plain = words().all(|word| {
        MEANINGS.contains_key(word)
            || names::is_in(FILLERS, word)
            || names::means_height(word)
            || names::words(header).contains(&names::fold(word))
            || is_year(word)
    });
    match found {
        _ if is_plain => Some(found),
        SummaryLabel::Total | SummaryLabel::Mean => Some(SummaryLabel::Perhaps),
        SummaryLabel::Statistic | SummaryLabel::Perhaps => None,
    }
}

pub fn is_in_calendar(key: &str) -> bool {
    CALENDAR.split(' ').any(|name| name.eq_ignore_ascii_case(key))
}

/// A row whose key, a word in any language or nothing, leaves open that it is a summary.
pub struct NamedRow {
    /// Among the heights.
    pub index: usize,
    pub lines: RangeInclusive<u64>,
    pub is_statistic: bool,
}

/// The first of the `named` rows whose value is what a summary's would be, and what that is.
pub fn find_by_value<'a>(
    heights: &Row,
    named: &'a [NamedRow],
) -> Option<(&'a NamedRow, &'static str)> {
    let (units, one) = (&heights.units, 10f64.powi(heights.places as i32));
    let (mut above, mut added) = (RunningFigures::default(), 0);
    named.iter().find_map(|row| {
        units[added..row.index].iter().for_each(|&height| above.add(height));
        added = row.index;
        let mut others = above;
        if row.index == 0 {
            units[1..].iter().for_each(|&height| others.add(height));
        }
        let RunningFigures { count, terms, sum, low, high } = others;
        let (value, from_end) = (units[row.index] as f64, units.len() - row.index);
        // The size of the value's last digit, to which it may have been rounded.
        let digit = 10f64.powi(
            (1..=heights.places)
                .take_while(|&power| units[row.index] % 10i64.pow(power) == 0)
                .count() as i32,
        );
        let slack =
            ((digit + if terms > 2.0 { count } else { 0.0 }) / 2.0).min(MOST_ROUNDING * sum.abs());
        let is_sum = (value - sum).abs() < slack.max(NEAR * sum.abs());
        let stands_out = terms > 2.0 && value.abs() > high.max(-low);
        let is_mean =
            (value - sum / count).abs() <= digit / 2.0 && high - low >= LEAST_SPREAD * digit;
        let is_year = digit == one
            && (1900.0..2100.0).contains(&(value / one))
            && !(1000.0..).contains(&(high / one));
        let what = match () {
            () if is_sum && (stands_out || (from_end == 1 && terms > 1.0)) => {
                "the total of the others"
            }
            () if count < 2.0 => return None,
            () if is_mean && from_end <= 2 && count > 2.0 => "the mean of the others",
            () if is_year && from_end <= MOST_FOOTER_ROWS => "a year",
            () if row.is_statistic
                && from_end <= MOST_FOOTER_ROWS
                && [low, high, count * one].contains(&value) =>
            {
                "a figure about the others"
            }
            () => return None,
        };
        Some((row, what))
    })
}

#[derive(Clone, Copy, Default)]
struct RunningFigures {
    count: f64,
    /// How many are not zero.
    terms: f64,
    sum: f64,
    low: f64,
    high: f64,
}

impl RunningFigures {
    fn add(&mut self, height: i64) {
        let value = height as f64;
        (self.low, self.high) = if self.count == 0.0 {
            (value, value)
        } else {
            (self.low.min(value), self.high.max(value))
        };
        self.count += 1.0;
        self.terms += f64::from(height != 0);
        self.sum += value;
    }
}
