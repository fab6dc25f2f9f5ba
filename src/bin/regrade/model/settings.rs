//! Values that are written alike as a flag and in a problem file.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

/// Reads `1..200000`, with both ends included, or a single number.
pub fn range<T: FromStr + PartialOrd>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    match (low.parse(), high.trim_start_matches('=').parse()) {
        (Ok(low), Ok(high)) if low <= high => Ok(low..=high),
        _ => Err("write two whole numbers, the lower first, as in 1..200000"),
    }
}

pub fn range_text<T: Display>(range: &RangeInclusive<T>) -> String {
    format!("{}..{}", range.start(), range.end())
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.01..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.01 to 3600")
}

pub fn megabytes(text: &str) -> Result<u64, &'static str> {
    let megabytes = text.parse().ok().filter(|megabytes| (1..=1 << 24).contains(megabytes));
    megabytes.ok_or("give a whole number of megabytes from 1 to 16777216")
}

pub fn absolute_error(text: &str) -> Result<f64, String> {
    error_below(10.0, text)
}

/// With a relative error of 1, an answer of 0 would always pass.
pub fn relative_error(text: &str) -> Result<f64, String> {
    error_below(1.0, text)
}

/// An error past `limit` is most likely a power of ten that lost its minus sign.
fn error_below(limit: f64, text: &str) -> Result<f64, String> {
    match text.replace("10^", "1e").parse::<f64>() {
        Ok(error) if (0.0..limit).contains(&error) => Ok(error),
        Ok(error) if error.is_finite() && error >= limit => {
            let meant = format!("{error:e}").replace('e', "e-").replace("e-0", "e-6");
            Err(format!(
                "nearly any answer would pass; perhaps you meant {meant}, or else give a --checker"
            ))
        }
        _ => Err("give a number that is not negative, such as 1e-6".into()),
    }
}

/// The name is written into a harness, so it must be a name and nothing more.
pub fn identifier(text: &str) -> Result<String, &'static str> {
    let is_name = text.starts_with(|c: char| !c.is_numeric())
        && text.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name
        .then(|| text.into())
        .ok_or("give just the function's name, such as regulateTemperatures")
}

/// The file is made in a run's own folder, so its name may not lead out of it.
pub fn file_name(text: &str) -> Result<String, &'static str> {
    let is_plain = !text.contains(['/', '\\', ':', '\0']) && !matches!(text, "" | "." | "..");
    is_plain.then(|| text.into()).ok_or("give just a file's name, such as input.txt")
}

/// The argument that holds a function's result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResultArgument {
    pub name: String,
    /// The function returns a length, and only that many leading items count.
    pub is_cut: bool,
}

impl FromStr for ResultArgument {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.replace(' ', "");
        let cut = text.strip_suffix("[:return]");
        let name = identifier(cut.unwrap_or(&text))
            .or(Err("name an argument, as in nums, or its leading items, as in nums[:return]"))?;
        Ok(Self { name, is_cut: cut.is_some() })
    }
}

impl Display for ResultArgument {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}{}", self.name, if self.is_cut { "[:return]" } else { "" })
    }
}

/// How many levels of a list may come in any order.
pub fn levels(text: &str) -> Result<usize, &'static str> {
    let levels = text.parse().ok().filter(|levels| (0..=9).contains(levels));
    levels.ok_or("give 1 for the outermost list, or 2 for the lists inside it too")
}
