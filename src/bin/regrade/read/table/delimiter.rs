//! Works out what separates a table's cells.

use super::cells::{has_quantity, is_number, is_quantity};
use super::layout::Layout;
use super::records::{Delimiter, Lines, Record};
use crate::read::{Mark, Options, names};

pub fn detect(lines: &Lines, options: &Options) -> Delimiter {
    let whole = lines.sample(Delimiter::None);
    match whole.first().map(|record| record.text.trim()) {
        Some("sep=;") => return Delimiter::Semicolon,
        Some("sep=,") => return Delimiter::Comma,
        _ => {}
    }
    let candidates = [Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma, Delimiter::Space];
    let [tabs, semicolons, commas, spaces] = candidates.map(|delimiter| {
        lines.sample(delimiter).iter().filter(|record| is_split_cleanly(record, delimiter)).count()
    });
    let lone = whole.iter().filter(|record| has_quantity(record)).count();
    let most = tabs.max(semicolons).max(commas).max(spaces).max(lone);

    // Tabs and semicolons are never part of a number. Commas and spaces may be.
    let choice = match () {
        () if 2 * tabs > most => return unless_commas_come_first(Delimiter::Tab, lines, options),
        () if 2 * semicolons > most => {
            return unless_commas_come_first(Delimiter::Semicolon, lines, options);
        }
        () if 2 * commas > most && !(spaces >= commas && commas_are_decimal(lines, options)) => {
            Delimiter::Comma
        }
        () if spaces == most && spaces > 0 => Delimiter::Space,
        () => return Delimiter::None,
    };
    if lone == most && is_single_column(lines, choice, options) { Delimiter::None } else { choice }
}

/// A whole table with commas, above one without, must not pass for a title.
fn unless_commas_come_first(delimiter: Delimiter, lines: &Lines, options: &Options) -> Delimiter {
    let [commas, other] =
        [Delimiter::Comma, delimiter].map(|delimiter| Layout::find(lines, delimiter, options));
    let is_first = commas.zip(other).is_some_and(|(commas, other)| {
        commas.header_fits && !commas.has_one_row && commas.first_line + 2 < other.first_line
    });
    if is_first { Delimiter::Comma } else { delimiter }
}

fn is_split_cleanly(record: &Record, delimiter: Delimiter) -> bool {
    let is_left_over = |cell: &str| cell.strip_suffix([',', ';']).is_some_and(is_quantity);
    let is_trailing_tab = delimiter == Delimiter::Tab && !record.text.trim_end().contains('\t');
    record.width() > 1
        && has_quantity(record)
        && !is_trailing_tab
        && !record.cells().any(is_left_over)
}

/// For lines such as `0,0 1,5`, which both commas and spaces split.
fn commas_are_decimal(lines: &Lines, options: &Options) -> bool {
    let has_header = |delimiter| {
        Layout::find(lines, delimiter, options).is_some_and(|layout| layout.header_fits)
    };
    let spaced = lines.sample(Delimiter::Space);
    let rows = || spaced.iter().filter(|record| has_quantity(record));
    let all_numbers = rows().filter(|record| record.cells().all(is_number)).count();
    options.decimal_mark == Some(Mark::Comma)
        || (!has_header(Delimiter::Comma)
            && (has_header(Delimiter::Space) || 2 * all_numbers > rows().count()))
}

/// For lines such as `1,5` or `1 234`, each of which could be one number or two.
fn is_single_column(lines: &Lines, rival: Delimiter, options: &Options) -> bool {
    let wants_several = options.distance.is_some()
        || options
            .column
            .as_ref()
            .is_some_and(|column| column.trim().parse::<usize>().is_ok_and(|number| number > 1));
    let (Some(split), Some(whole)) =
        (Layout::find(lines, rival, options), Layout::find(lines, Delimiter::None, options))
    else {
        return false;
    };
    let header = &whole.columns[0].name;
    let is_wanted = |name: &str| {
        options
            .column
            .as_ref()
            .map_or(names::means_height(name), |wanted| names::is_called(name, wanted))
    };
    let has_own_header = is_wanted(header) && (!split.header_fits || names::is_height_word(header));
    let is_told = rival == Delimiter::Comma && options.decimal_mark.is_some();
    !wants_several && (has_own_header || (!split.header_fits && (split.is_ragged || is_told)))
}
