//! The evidence that a row sums up the data and is no part of it: its label, or its value.

use std::collections::HashMap;
use std::iter::repeat;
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
    /// `Year`, `Somme`, which is a place too, or a label that says more, such as `Total station`.
    Perhaps,
}

const TOTALS: &str = "total totals subtotal sum summe gesamt gesamtsumme gesamtergebnis insgesamt \
    zwischensumme totale totales totaux totaal totalt yhteensä razem ogółem celkem spolu összesen \
    ukupno toplam jumlah итого всего сумма разом σύνολο 合计 合計 总计 總計 小计 小計 総計 합계 المجموع";
const MEANS: &str = "average avg mean overall annual mittelwert durchschnitt moyenne promedio \
    gemiddelde średnia průměr среднее 平均 平均值 평균";
const STATISTICS: &str = "min max median minimum maximum count n std stdev stddev sd variance highest \
    lowest largest smallest tallest shortest deepest greatest biggest deviation stderr percentile \
    quartile quantile iqr midrange skewness kurtosis rms médiane mediana mediaan máximo mínimo massimo \
    minimo anzahl varianz standardabweichung écart медиана максимум минимум 最大值 最小值 中位数";
/// These name people and places too, so among names only their value makes them statistics.
const ALSO_NAMES: &str = "min max n high low peak top bottom most least best worst";
const DOUBTFUL: &str = "year jahr année año anno rok all media média somme somma soma suma summa \
    rows records page surveyed version range mode spread";
/// These add nothing to a label such as `Grand total`.
const FILLERS: &str = "grand sub of the general général values value standard dev error";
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
const LEAST_SPREAD: f64 = 150.0;

/// Rules out nearly every name at once, by its length and its first and last letters. A large table
/// asks this of each row, and most of its time would otherwise go on lowering and hashing names.
fn may_be_listed(word: &[u8]) -> bool {
    fn slot(word: &[u8]) -> usize {
        // The low five bits of a letter are the same in either case.
        let letter = |byte: Option<&u8>| usize::from(byte.unwrap_or(&0) % 32);
        (word.len() % 16 * 32 + letter(word.first())) * 32 + letter(word.last())
    }
    static IS_TAKEN: LazyLock<Vec<bool>> = LazyLock::new(|| {
        let mut is_taken = vec![false; 16 * 32 * 32];
        for word in [TOTALS, MEANS, STATISTICS, ALSO_NAMES, DOUBTFUL, CALENDAR].join(" ").split(' ')
        {
            is_taken[slot(word.as_bytes())] = true;
        }
        is_taken
    });
    IS_TAKEN[slot(word)]
}

/// What `text` says, if it has a word such as `Total`. It may repeat the `header` of the heights.
pub fn label(text: &str, header: &str) -> Option<SummaryLabel> {
    static MEANINGS: LazyLock<HashMap<&str, SummaryLabel>> = LazyLock::new(|| {
        use SummaryLabel::{Mean, Perhaps, Statistic, Total};
        let lists = [(TOTALS, Total), (MEANS, Mean), (STATISTICS, Statistic), (DOUBTFUL, Perhaps)];
        lists.iter().flat_map(|&(list, label)| list.split(' ').zip(repeat(label))).collect()
    });
    let mut ascii_words = text.as_bytes().split(|byte| !byte.is_ascii_alphanumeric());
    if text.is_ascii() && !ascii_words.any(may_be_listed) {
        return None;
    }
    let text = text.split(['(', '[']).next()?.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let (word, &found) = words().find_map(|word| MEANINGS.get_key_value(word))?;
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
        // `Highest point` may be one, but `Max Planck` and `Count Basie` are not.
        SummaryLabel::Statistic if word.len() > "count".len() => Some(SummaryLabel::Perhaps),
        SummaryLabel::Statistic | SummaryLabel::Perhaps => None,
    }
}

pub fn is_name_or_statistic(key: &str) -> bool {
    may_be_listed(key.as_bytes()) && names::is_in(ALSO_NAMES, &key.to_lowercase())
}

pub fn is_in_calendar(key: &str) -> bool {
    may_be_listed(key.as_bytes()) && CALENDAR.split(' ').any(|name| name.eq_ignore_ascii_case(key))
}

/// A row whose key, a word in any language or nothing, leaves open that it is a summary.
pub struct NamedRow {
    /// Among the heights.
    pub index: usize,
    pub lines: RangeInclusive<u64>,
    pub is_statistic: bool,
}

/// The first of the `named` rows whose value is what a summary's would be, and what that is.
pub fn find_by_value<'a>(row: &Row, named: &'a [NamedRow]) -> Option<(&'a NamedRow, &'static str)> {
    let (units, one) = (&row.units, 10f64.powi(row.places as i32));
    // The count, the count of those that are not zero, the sum, the least and the greatest.
    let add = |[count, terms, sum, low, high]: [f64; 5], &height: &i64| {
        let value = height as f64;
        [count + 1.0, terms + f64::from(height != 0), sum + value, value.min(low), value.max(high)]
    };
    let (mut above, mut added) = ([0.0, 0.0, 0.0, f64::MAX, f64::MIN], 0);
    named.iter().find_map(|named @ &NamedRow { index, is_statistic, .. }| {
        (above, added) = (units[added..index].iter().fold(above, add), index);
        let others = if index == 0 { units[1..].iter().fold(above, add) } else { above };
        let [count, terms, sum, low, high] = others;
        let (value, below) = (units[index] as f64, units.len() - index - 1);
        let is_footer = below < MOST_FOOTER_ROWS && count > 1.0;
        // The size of the value's last digit, to which it may have been rounded.
        let digits = (0..=row.places).map(|power| 10i64.pow(power));
        let digit = digits.rev().find(|digit| units[index] % digit == 0)? as f64;
        let rounding = (digit + if terms > 2.0 { count } else { 0.0 }) / 2.0;
        let share = if is_footer || index == 0 { MOST_ROUNDING } else { NEAR };
        let is_sum = (value - sum).abs() < rounding.clamp(NEAR * sum.abs(), share * sum.abs());
        let stands_out = terms > 2.0 && value.abs() > high.max(-low);
        let is_mean = (value - sum / count).abs() <= digit / 2.0 && count > 2.0;
        let is_year = is_footer && high < 1000.0 * one && is_year(&row.get(index).to_string());
        let is_extreme =
            [low, high, count * one].iter().any(|it| (value - it).abs() <= digit / 2.0);
        let signs = [
            (is_sum && (stands_out || (below == 0 && terms > 1.0)), "the total of the others"),
            (is_mean && below < 2 && high - low >= LEAST_SPREAD * digit, "the mean of the others"),
            (is_year, "a year"),
            ((is_footer || index == 0) && is_statistic && is_extreme, "a statistic"),
        ];
        Some((named, signs.iter().find(|sign| sign.0)?.1))
    })
}
