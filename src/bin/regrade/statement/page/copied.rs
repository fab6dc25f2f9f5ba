//! Mends what copying a page as text does to its formulas.

use super::headings::{Section, heading};
use super::parts::Statement;
use crate::description::lost_power;
use crate::statement::pasted::{line_ends_in_formulas, upright};

/// Bounds that are about as often themselves as a power of two. As they stand they blame no one.
const DOUBTFUL: [i128; 6] = [215, 216, 217, 218, 220, 253];

/// Puts KaTeX's formulas back on their lines. Samples are left alone, as their spaces mean nothing.
pub fn rejoined(text: &str) -> String {
    // Where every line ends in a space, an editor put it there, and no formula was cut.
    if text.lines().all(|line| line.is_empty() || line.ends_with(' ')) {
        return String::from_iter(text.lines().map(|line| format!("{}\n", line.trim_end())));
    }
    // KaTeX draws this sign as a stroke of its own over another.
    let text = text.replace("\n\u{e020}\n=", "≠");
    let is_sample = |line: &&str| {
        matches!(heading(line.trim()), Some((Section::Examples | Section::SampleInput, _)))
    };
    let lines = text.split_inclusive('\n').take_while(|line| !is_sample(line));
    let (prose, samples) = text.split_at(lines.map(str::len).sum());
    let mut breaks = line_ends_in_formulas(prose);
    // "Output" above "Output one line" looks like a formula's echo. A browser echoes all or none.
    breaks
        .retain(|(gap, _)| prose.get(gap.clone()).is_some_and(|gap| heading(gap.trim()).is_none()));
    if breaks.iter().filter(|(_, spelling)| spelling.is_empty()).count() < 3 {
        breaks.retain(|(_, spelling)| !spelling.is_empty());
    }
    let (mut joined, mut at) = (String::new(), 0);
    for (gap, spelling) in &breaks {
        joined += prose.get(at..gap.start).unwrap_or("");
        at = at.max(gap.end);
        // KaTeX leaves a space before a script, and one after it.
        if spelling.starts_with(['_', '^']) {
            joined.truncate(joined.strip_suffix(' ').unwrap_or(&joined).len());
        }
        joined += &spelling.replace(' ', "").replace("under{", " under {");
        at += usize::from(*spelling == "}" && prose[at..].starts_with(' '));
    }
    joined += &prose[at..];
    // It also starts a line at each formula, and then the line before ends in a space.
    let is_broken =
        !breaks.is_empty() || joined.matches(" \n").count() > 4 && has_lone_names(prose);
    let mut lines = joined.split_inclusive('\n').peekable();
    let mut whole = String::new();
    while let Some(line) = lines.next() {
        let goes_on = is_broken && lines.peek().is_some_and(|next| heading(next.trim()).is_none());
        whole += if goes_on && line.ends_with(" \n") { line.trim_end_matches('\n') } else { line };
    }
    whole + samples
}

fn has_lone_names(text: &str) -> bool {
    let is_name =
        |line: &&str| line.split([' ', '.', ',']).next().is_some_and(|word| word.len() == 1);
    text.split(" \n").skip(1).filter(is_name).filter(|line| !line.starts_with(['a', '-'])).count()
        > 2
}

/// Makes `10^5` of a bound of `105`, where the copy has kept no exponent at all.
pub fn raise_exponents(statement: &mut Statement) {
    let has_power = |paragraph: &mut String| {
        paragraph.contains("10^") || paragraph.contains(|c| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c))
    };
    if statement.paragraphs_mut().any(has_power) {
        return;
    }
    let mut readings = Vec::new();
    for paragraph in statement.paragraphs_mut() {
        *paragraph = with_powers(paragraph, &mut readings);
    }
    if !readings.is_empty() {
        let readings = readings.join(", ");
        statement.assumed.push(format!("this copy has lost its exponents, so {readings}"));
    }
}

fn with_powers(paragraph: &str, readings: &mut Vec<String>) -> String {
    let (mut mended, mut rest) = (String::new(), paragraph);
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        mended += &rest[..start];
        let after = rest[start..].trim_start_matches(|c: char| c.is_ascii_digit());
        let digits = &rest[start..rest.len() - after.len()];
        let number = digits.parse().unwrap_or(0);
        let (text, reading) = match lost_power(number).filter(|_| is_bound(&mended, digits, after))
        {
            Some(power) if DOUBTFUL.contains(&number) => {
                (digits.into(), Some(format!("{digits} may be {power} but is read as it stands")))
            }
            Some(power) => (power.clone(), Some(format!("{digits} is read as {power}"))),
            None => (digits.into(), None),
        };
        readings.extend(reading.filter(|reading| !readings.contains(reading)));
        mended += &text;
        rest = after;
    }
    mended + rest
}

fn is_bound(before: &str, digits: &str, after: &str) -> bool {
    let is_fraction = after.starts_with(['.', ',']) && after[1..].starts_with(char::is_numeric);
    let is_part = before.ends_with(|c: char| c.is_alphanumeric() || ".\"'".contains(c));
    let (before, after) = (before.trim_end_matches([' ', '$', '`']), after.trim_start());
    let signs = ['≤', '<', '≦', '=', '×', '⋅', '·', '*', '-', '−'];
    let words = [
        "exceed", "min(", "max(", "most", "than", "and", "to", "\\le", "\\leq", "\\cdot",
        "\\times", ",",
    ];
    let is_compared = before.ends_with(signs) && !before.ends_with(" =")
        || words.iter().any(|word| before.ends_with(word))
            && (!before.ends_with(',') || after.starts_with([']', ')']))
        || after.starts_with(['≤', '<']);
    is_compared && !is_part && !is_fraction && !digits.starts_with('0')
}

/// Without the characters that have no width, and with plain letters for mathematics' italic ones.
pub fn legible(text: &str) -> String {
    let is_seen = |c: &char| !"\u{200b}\u{200c}\u{200d}\u{2060}\u{2061}\u{ad}\u{feff}".contains(*c);
    text.chars().filter(is_seen).map(upright).collect()
}
