//! What a column's name means, and whether two spellings are one name.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::options::Options;
use crate::model::length::{LengthUnit, camel_case_spaced};

const HEIGHT_WORDS: &str = "height heights elevation elevations elev hgt altitude temperature \
    temperatures temp hohe hoehe hauteur altura altitud elevacion temperatur temperatura";
/// These mean height only as the whole name.
const SHORT_NAMES: &str = "z h alt ele rl ground";
/// With one of these, a name is about a height without being one.
const QUALIFIERS: &str = "id no number index error err accuracy uncertainty std sd unit units sensor \
    flag quality source change diff difference delta gain loss instrument antenna rod staff target prism cover";
const DISTANCE_WORDS: &str =
    "distance distances dist chainage stationing entfernung distanz distancia";
/// These mean distance only as the whole name.
const SHORT_DISTANCE_NAMES: &str = "station sta offset km";
/// These head a column that numbers or names the rows.
const KEY_WORDS: &str = "id no nr n x t time year yr yy yyyy month day hour date point points pt post \
    site name index position";
/// These head a column that says which of several profiles a row is in.
const PROFILE_WORDS: &str =
    "line profile profil section transect series run track route survey sensor";
const TEXT_WORDS: &str = "name label note notes remark remarks comment comments description date";
/// Besides those of length.
const UNITS: &str = "msl deg degrees c f k °c °f degc degf celsius s % mw mwh kwh";

/// Without case, accents or odd spacing.
pub fn fold(name: &str) -> String {
    let plain: String = name.nfkd().filter(|&c| !is_combining_mark(c)).collect();
    Vec::from_iter(plain.to_lowercase().split_whitespace()).join(" ")
}

pub fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

fn is_unit_word(word: &str) -> bool {
    is_in(UNITS, word) || word.parse::<LengthUnit>().is_ok()
}

/// The words of `groundElevation_m` or `Ground elevation (m)`, without the unit.
pub fn words(name: &str) -> Vec<String> {
    let folded = fold(&camel_case_spaced(name.nfkc().take_while(|c| !matches!(c, '(' | '['))));
    let mut words = folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let first = words.next();
    first.into_iter().chain(words.filter(|word| !is_unit_word(word))).map(String::from).collect()
}

/// Whether `name` is `wanted`, give or take punctuation, and a unit that `wanted` leaves out.
pub fn is_called(name: &str, wanted: &str) -> bool {
    let letters =
        |text: &str| String::from_iter(fold(text).chars().filter(|c| c.is_alphanumeric()));
    !letters(wanted).is_empty() && [letters(name), words(name).concat()].contains(&letters(wanted))
}

fn means(name: &str, among_others: &str, alone: &str) -> bool {
    let words = words(name);
    let has = |list| words.iter().any(|word| is_in(list, word));
    (has(among_others) && !has(QUALIFIERS)) || (words.len() == 1 && has(alone))
}

pub fn means_height(name: &str) -> bool {
    means(name, HEIGHT_WORDS, SHORT_NAMES)
}

pub fn means_distance(name: &str) -> bool {
    means(name, DISTANCE_WORDS, SHORT_DISTANCE_NAMES)
}

/// Whether it can mean nothing but distance, as `Station` may.
pub fn surely_means_distance(name: &str) -> bool {
    means(name, DISTANCE_WORDS, "")
}

/// Whether a column with this name would number or name the rows.
pub fn means_key(name: &str) -> bool {
    means_distance(name) || words(name).first().is_some_and(|word| is_in(KEY_WORDS, word))
}

/// Whether a column with this name would tell one profile from another.
pub fn means_profile(name: &str) -> bool {
    let words = words(name);
    let is_tag = |word: &String| is_in("id no nr name number", word);
    words
        .split_first()
        .is_some_and(|(first, rest)| is_in(PROFILE_WORDS, first) && rest.iter().all(is_tag))
}

/// Whether a column with this name would hold words.
pub fn means_text(name: &str) -> bool {
    words(name).last().is_some_and(|word| is_in(TEXT_WORDS, word))
}

/// Whether a flag asks for this name, or it plainly means height.
pub fn is_wanted(name: &str, options: &Options) -> bool {
    means_height(name)
        || options.column.iter().chain(&options.distance).any(|wanted| is_called(name, wanted))
}

pub fn is_height_word(name: &str) -> bool {
    matches!(&words(name)[..], [word] if is_in(HEIGHT_WORDS, word))
}

pub fn is_unit(text: &str) -> bool {
    let is_bracketed = text.starts_with(['(', '[']) && !text.contains(|c: char| c.is_ascii_digit());
    is_bracketed || fold(text).split(' ').next().is_some_and(is_unit_word)
}

/// Whether the commas in a header belong to one name, as in `Elevation, m` or `Height (m, AOD)`.
pub fn has_only_inner_commas(header: &str, needs_space: bool) -> bool {
    header.split(',').skip(1).all(|part| {
        let closes_bracket = part.ends_with([')', ']']) && !part.contains(['(', '[']);
        closes_bracket || (is_unit(part.trim()) && (part.starts_with(' ') || !needs_space))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_a_height_by_its_name() {
        for name in
            ["HEIGHT", "Tempe\u{301}rature", "Ground elevation (m)", "elevM", "z_m", "Höhe [m]"]
        {
            assert!(means_height(name), "{name}");
        }
        for name in
            ["time (h)", "time_h", "attempt", "height_error", "Temp sensor ID", "weight", ""]
        {
            assert!(!means_height(name), "{name}");
        }
    }
}
