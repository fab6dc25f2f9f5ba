//! Gathers the written numbers of a list or a table's column into a row.
//!
//! `1,234` is a thousand or so to some and a little over one to others. Both readings are kept
//! until a number turns up that only one of them can explain.

use super::number::{self, DecimalMark, NumberFlaw};
use super::options::Options;
use super::rules::{self, RowRules};
use crate::model::decimal::{Decimal, Row};
use crate::model::failure::{Excerpt, Failure, Result, quoted};

/// Whole numbers below this, beside `1.234`, are too small to suggest that it means 1234.
const LEAST_NEAR_THOUSANDS: i64 = 20;

/// What the rest of a file suggests about its decimal mark.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MarkHint {
    /// Other numbers show it.
    Uses(DecimalMark),
    /// Semicolons separate the cells, as in spreadsheets that group thousands with points.
    /// Coordinates keep their decimal points even there, so those show less.
    Semicolons { has_points: bool },
    #[default]
    Nothing,
}

/// The numbers under one decimal mark.
#[derive(Clone)]
pub struct CellReading {
    mark: DecimalMark,
    pub row: Row,
    pub rounded: usize,
}

impl CellReading {
    fn push(&mut self, text: &str, places: u32) -> Result<(), (NumberFlaw, u32)> {
        let number = number::parse(text, self.mark, places).map_err(|flaw| (flaw, places))?;
        self.rounded += usize::from(number.was_rounded);
        let needed = number.value.places.max(self.row.places);
        self.row.push(number.value).ok_or((NumberFlaw::TooLarge, needed))
    }
}

pub struct NumberSeries<'a> {
    rules: &'a RowRules,
    places: u32,
    reading: CellReading,
    /// Whether the mark is known, from a flag or from a number.
    is_settled: bool,
    /// The decimal-comma reading, while it is possible and differs from the other.
    rival: Option<CellReading>,
    /// The number that best shows the doubt.
    doubt: Option<(String, Excerpt)>,
    hint: MarkHint,
    /// Among the numbers with no mark, and those with one, the largest whole part.
    largest: [i64; 2],
}

impl<'a> NumberSeries<'a> {
    pub fn new(options: &Options, hint: MarkHint, rules: &'a RowRules) -> Self {
        let (mark, places) = (options.decimal_mark, options.places());
        let reading = CellReading {
            mark: mark.unwrap_or(DecimalMark::Point),
            row: Row::default(),
            rounded: 0,
        };
        let is_settled = mark.is_some();
        Self { rules, places, reading, is_settled, rival: None, doubt: None, hint, largest: [0; 2] }
    }

    pub fn push(&mut self, text: &str, excerpt: impl Fn() -> Excerpt) -> Result<()> {
        if !self.is_settled {
            self.weigh(text, &excerpt);
        }
        let mut readings = std::iter::once(&mut self.reading).chain(&mut self.rival);
        let pushed = readings.try_for_each(|reading| reading.push(text, self.places));
        let row = &self.reading.row;
        match pushed {
            Ok(()) => self.rules.check_height(row.get(row.units.len() - 1)),
            Err((flaw, places)) => Err(rules::flawed(text, flaw, places, remedy(text))),
        }
        .map_err(|failure| failure.at(excerpt()))
    }

    pub fn count(&self) -> usize {
        self.reading.row.units.len()
    }

    /// Whether `text` is exactly the sum of the numbers so far, two or more of which are not zero.
    pub fn adds_up_to(&self, text: &str) -> bool {
        std::iter::once(&self.reading).chain(&self.rival).any(
            |CellReading { mark, row, .. }| {
                let terms =
                    row.units.iter().filter(|&&units| units != 0).map(|&units| i128::from(units));
                let mark = number::only_mark(text).unwrap_or(*mark);
                number::parse(text, mark, self.places).is_ok_and(|number| {
                    let Decimal { units, places } = number.value;
                    let scaled =
                        row.places.checked_sub(places).map(|more| units * 10i128.pow(more));
                    terms.clone().nth(1).is_some() && scaled == Some(terms.sum())
                })
            },
        )
    }

    fn weigh(&mut self, text: &str, excerpt: impl Fn() -> Excerpt) {
        let mark_at = text.bytes().position(|byte| matches!(byte, b'.' | b','));
        let whole = number::split_sign(&text[..mark_at.unwrap_or(text.len())]).1;
        let largest = &mut self.largest[usize::from(mark_at.is_some())];
        *largest = whole.parse().unwrap_or(0).max(*largest);
        if mark_at.is_none() {
            return;
        }
        if let Some(mark) = number::only_mark(text) {
            return self.settle(mark);
        }
        self.rival.get_or_insert_with(|| CellReading {
            mark: DecimalMark::Comma,
            ..self.reading.clone()
        });
        if self.doubt.as_ref().is_none_or(|(shown, _)| text.contains(',') && !shown.contains(',')) {
            self.doubt = Some((text.to_owned(), excerpt()));
        }
    }

    fn settle(&mut self, mark: DecimalMark) {
        if let Some(rival) = self.rival.take().filter(|_| mark == DecimalMark::Comma) {
            self.reading = rival;
        }
        (self.reading.mark, self.is_settled, self.doubt) = (mark, true, None);
    }

    pub fn finish(mut self) -> Result<CellReading> {
        let Some((text, excerpt)) = self.doubt.take() else { return Ok(self.reading) };
        let [unmarked, marked] = self.largest;
        // `1.234` beside `987` may be 1234. Beside `2`, it hardly is, and `1500` shows no grouping.
        let suggests_thousands = (LEAST_NEAR_THOUSANDS.max(2 * marked)..1000).contains(&unmarked);
        let is_point_plain = !text.contains(',') && !suggests_thousands;
        self.settle(match self.hint {
            MarkHint::Uses(mark) => mark,
            MarkHint::Nothing | MarkHint::Semicolons { has_points: true } if is_point_plain => DecimalMark::Point,
            _ => {
                let cause = format!("{} could be a decimal or a number of thousands", quoted(&text));
                let help = "say which mark starts the decimals: --decimal-mark point or --decimal-mark comma";
                return Err(Failure::new(cause, help).at(excerpt));
            }
        });
        Ok(self.reading)
    }
}

fn remedy(text: &str) -> &'static str {
    if number::only_mark(text).is_some() {
        return "its decimal mark differs from the others or from --decimal-mark; write them all one way";
    }
    "write a plain number, with no unit or remark; --no-data names a mark for a gap; \
    in a table, --column picks another column"
}
