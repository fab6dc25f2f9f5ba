//! A choice of a file's lines, as `--rows` takes it and as a refusal offers it.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

/// Stands for the last line of the file.
pub const END: u64 = u64::MAX;
/// A message that listed more ranges than this could not be read.
const MOST_SHOWN: usize = 12;

/// Lines from 1, ends included, in rising order.
#[derive(Clone, Debug, Default)]
pub struct LineRanges(pub Vec<RangeInclusive<u64>>);

impl LineRanges {
    pub fn first(&self) -> u64 {
        self.0.first().map_or(1, |range| *range.start())
    }

    pub fn last(&self) -> u64 {
        self.0.last().map_or(END, |range| *range.end())
    }

    pub fn contains(&self, line: u64) -> bool {
        let after = self.0.partition_point(|range| *range.start() <= line);
        self.0[..after].last().is_some_and(|range| range.contains(&line))
    }

    /// Adds `lines`, and all between them and the last range unless the line `barrier` lies there.
    pub fn extend(&mut self, lines: RangeInclusive<u64>, barrier: u64) {
        match self.0.last_mut().filter(|last| *last.end() >= barrier) {
            Some(last) => *last = *last.start()..=*lines.end(),
            None => self.0.push(lines),
        }
    }

    pub fn without(&self, first: u64, last: u64) -> Self {
        let ends = self.0.iter().map(|range| (*range.start(), *range.end()));
        let after = last.saturating_add(1);
        let parts = ends.flat_map(|(from, to)| [from..=to.min(first - 1), from.max(after)..=to]);
        Self(parts.filter(|part| !part.is_empty()).collect())
    }
}

impl Display for LineRanges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown =
            self.0.iter().take(MOST_SHOWN).map(|it| format!("{}..{}", it.start(), it.end()));
        let more = if self.0.len() > MOST_SHOWN { ",…" } else { "" };
        write!(f, "{}{more}", Vec::from_iter(shown).join(","))
    }
}

impl FromStr for LineRanges {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let range = |text: &str| {
            let (first, last) = text.split_once("..")?;
            let last = if last.is_empty() { END } else { last.trim().parse().ok()? };
            Some(first.trim().parse().ok()?..=last)
                .filter(|range| *range.start() > 0 && !range.is_empty())
        };
        let ranges = text.split(',').map(range).collect::<Option<Vec<_>>>();
        ranges.filter(|ranges| ranges.is_sorted_by(|a, b| a.end() < b.start())).map(Self).ok_or(
            "give the first and last lines, counting from 1, as in 7..120; \
            7.. reads to the end, and 2..9,12..20 leaves lines out",
        )
    }
}
