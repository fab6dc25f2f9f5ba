//! Which numbers of contest text are counts, which are heights, and whether they add up.

use super::sinks::Sink;
use crate::model::decimal::Decimal;
use crate::model::failure::{Excerpt, Failure, Notes, Result, quoted};
use crate::model::text::counted;
use crate::read::number::{self, DecimalMark, NumberFlaw};
use crate::read::options::Options;
use crate::read::rules;

const COUNT_WORDS: &str = "zero one two three four five six seven eight nine ten eleven twelve \
    thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
const IF_NO_COUNT: &str = "if the input has no count, pass --no-count";
const IF_ONE_ROW: &str = "if it holds a single row, drop --cases";

pub struct ContestGrammar<'a, S> {
    options: &'a Options,
    sink: &'a mut S,
    /// Rows promised. `None` until a count of cases is read.
    cases: Option<usize>,
    finished: usize,
    /// The last count. It is owed `promised - taken` more heights.
    promised: usize,
    taken: usize,
    /// Where the last count stands.
    pub count_excerpt: Option<Excerpt>,
    /// The index of the last count among the numbers last fed.
    pub count_index: Option<usize>,
    rounded: usize,
}

impl<'a, S: Sink> ContestGrammar<'a, S> {
    pub fn new(options: &'a Options, sink: &'a mut S) -> Self {
        Self {
            options,
            sink,
            cases: (!options.cases).then_some(1),
            finished: 0,
            promised: if options.no_count { usize::MAX } else { 0 },
            taken: 0,
            count_excerpt: None,
            count_index: None,
            rounded: 0,
        }
    }

    pub fn expects_count(&self) -> bool {
        self.taken == self.promised && self.cases != Some(self.finished)
    }

    /// Takes integers up to the first that is wrong, and says how many that was.
    pub fn feed(&mut self, numbers: &[i64]) -> Result<usize> {
        let mut at = 0;
        while at < numbers.len() {
            if self.expects_count() {
                if !usize::try_from(numbers[at]).is_ok_and(|count| self.take_count(count).is_ok()) {
                    break;
                }
                self.count_index = Some(at);
                at += 1;
                continue;
            }
            let owed = &numbers[at..][..(numbers.len() - at).min(self.promised - self.taken)];
            let sound = self.options.rules.allowed_prefix(owed);
            if sound == 0 {
                break;
            }
            self.take_heights(&owed[..sound])?;
            at += sound;
        }
        Ok(at)
    }

    /// Takes one token however it is spelled, or says what is wrong with it.
    pub fn take(&mut self, token: &str) -> Result<()> {
        if self.expects_count() {
            return self.take_count(read_count(token).ok_or_else(|| Self::not_a_count(token))?);
        }
        let places = self.options.decimals.unwrap_or(0);
        let height = self.read_height(token, places)?;
        if self.taken == self.promised {
            return Err(self.too_many());
        }
        self.options.rules.check_height(height)?;
        let units = height.units * 10i128.pow(places - height.places);
        self.take_heights(&[units.try_into().map_err(|_| rules::too_large(token, places))?])
    }

    fn read_height(&mut self, token: &str, places: u32) -> Result<Decimal> {
        let (_, unsigned) = number::split_sign(token);
        let parsed = match unsigned.contains([',', '\'', '\u{2019}']) {
            true => Err(NumberFlaw::NotANumber),
            false => number::parse(token, DecimalMark::Point, places),
        };
        let number =
            parsed.map_err(|flaw| rules::flawed(token, flaw, places, other_formats(token)))?;
        if self.options.decimals.is_none() && !unsigned.bytes().all(|byte| byte.is_ascii_digit()) {
            let cause = format!("{} is not written as a whole number", quoted(token));
            let help = "to allow decimals in contest text, pass --decimals 6";
            return Err(Failure::new(cause, help));
        }
        self.rounded += usize::from(number.was_rounded);
        Ok(number.value)
    }

    fn take_count(&mut self, count: usize) -> Result<()> {
        if self.cases.is_none() {
            self.cases = Some(count);
            return Ok(());
        }
        self.options.rules.check_length(count)?;
        (self.promised, self.taken) = (count, 0);
        self.take_heights(&[])
    }

    fn take_heights(&mut self, heights: &[i64]) -> Result<()> {
        self.sink.take(heights)?;
        self.taken += heights.len();
        if self.taken == self.promised {
            self.sink.end_row();
            self.finished += 1;
        }
        Ok(())
    }

    pub fn finish(self, notes: &mut Notes) -> Result<()> {
        notes.extend(rules::rounding_note(self.rounded, self.options.decimals.unwrap_or(0)));
        if self.options.no_count && self.taken > 0 {
            self.sink.end_row();
            return self.options.rules.check_length(self.taken);
        }
        match (self.cases, &self.count_excerpt) {
            (Some(cases), Some(_)) if cases == self.finished => Ok(()),
            (_, Some(count)) if self.taken < self.promised => {
                Err(self.too_few().at(count.of_count()))
            }
            (Some(cases), Some(_)) => {
                let (cases, found) = (counted(cases, "case"), self.finished);
                let cause = format!("the input promises {cases}, but ends after {found}");
                Err(Failure::new(cause, format!("{IF_ONE_ROW}; otherwise it may be cut short")))
            }
            _ => Err(rules::empty_input()),
        }
    }

    fn too_few(&self) -> Failure {
        let (promised, found) = (counted(self.promised, "height"), self.taken);
        let follow = if found == 1 { "follows" } else { "follow" };
        let (who, remedy) = match self.options.cases {
            true => (format!("case {}", self.finished + 1), IF_ONE_ROW),
            false => ("the first number".into(), IF_NO_COUNT),
        };
        let cause = format!("{who} promises {promised}, but {found} {follow}");
        Failure::new(cause, format!("{remedy}; otherwise it may be cut short"))
    }

    fn too_many(&self) -> Failure {
        let if_cases = "if it starts with a count of cases, --cases";
        let (promised, help) = match self.options.cases {
            true => (counted(self.finished, "case"), format!("check the counts; {IF_ONE_ROW}")),
            false => (counted(self.promised, "height"), format!("{IF_NO_COUNT}; {if_cases}")),
        };
        Failure::new(format!("the first number promises {promised}, but more follow"), help)
    }

    fn not_a_count(token: &str) -> Failure {
        let help = match number::fits_mark(token, DecimalMark::Point) && !token.contains(',') {
            true => IF_NO_COUNT,
            false => other_formats(token),
        };
        let cause = format!("expected a count of heights, found {}", quoted(token));
        Failure::new(cause, help)
    }
}

pub fn count_word(token: &str) -> Option<usize> {
    COUNT_WORDS.split(' ').position(|word| word.eq_ignore_ascii_case(token))
}

pub fn read_count(token: &str) -> Option<usize> {
    token.parse().ok().or_else(|| count_word(token))
}

fn other_formats(token: &str) -> &'static str {
    if token.contains(char::is_control) {
        return "this looks like binary data; give a text file";
    }
    if number::is_missing(token) {
        return "contest text cannot have gaps; a row with no count can, with --format list --skip-missing";
    }
    "contest text is a count and then integers; for other forms, pass --format list or --format table"
}
