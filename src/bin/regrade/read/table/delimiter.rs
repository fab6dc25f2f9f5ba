//! Works out what separates a table's cells.

use super::cells::{has_quantity, is_quantity};
use super::layout::TableLayout;
use super::lines::Lines;
use super::records::Record;
use crate::model::failure::{Failure, Result};
use crate::read::names;
use crate::read::number::{DecimalMark, is_number};
use crate::read::options::{Delimiter, Options};

pub fn detect(lines: &Lines, options: &Options) -> Result<Delimiter> {
    let whole = lines.sample(Delimiter::None);
    match whole.first().map(|record| record.text.trim()) {
        Some("sep=;") => return Ok(Delimiter::Semicolon),
        Some("sep=,") => return Ok(Delimiter::Comma),
        _ => {}
    }
    let candidates = [Delimiter::Tab, Delimiter::Semicolon, Delimiter::Comma, Delimiter::Space];
    // A tab at the end of a line is stray, unless some line has one between two cells.
    let has_tabs = whole.iter().any(|record| record.text.trim_end().contains('\t'));
    let [tabs, semicolons, commas, spaces] = candidates.map(|delimiter| {
        lines.sample(delimiter).iter().filter(|record| is_split_cleanly(record)).count()
    });
    let tabs = if has_tabs { tabs } else { 0 };
    let lone = whole.iter().filter(|record| has_quantity(record)).count();
    let most = tabs.max(semicolons).max(commas).max(spaces).max(lone);

    // Tabs and semicolons are never part of a number. Commas and spaces may be.
    if 2 * tabs.max(semicolons) > most {
        let delimiter = if 2 * tabs > most { Delimiter::Tab } else { Delimiter::Semicolon };
        // A whole table with commas, above one without, must not pass for a title.
        let find = |delimiter| TableLayout::find(lines, delimiter, options);
        let is_second = find(Delimiter::Comma).zip(find(delimiter)).is_some_and(|(commas, it)| {
            commas.header_fits && !commas.has_one_row() && commas.first_line + 2 < it.first_line
        });
        return Ok(if is_second { Delimiter::Comma } else { delimiter });
    }
    let is_comma = 2 * commas > most && !(spaces >= commas && commas_are_decimal(lines, options));
    let choice = if is_comma { Delimiter::Comma } else { Delimiter::Space };
    let is_split = is_comma || (spaces == most && spaces > 0);
    let is_whole = !is_split || (lone == most && is_single_column(lines, choice, options)?);
    Ok(if is_whole { Delimiter::None } else { choice })
}

fn is_split_cleanly(record: &Record) -> bool {
    let is_left_over = |cell: &str| cell.strip_suffix([',', ';']).is_some_and(is_quantity);
    record.width() > 1 && has_quantity(record) && !record.cells().any(is_left_over)
}

/// For lines such as `0,0 1,5`, which both commas and spaces split.
fn commas_are_decimal(lines: &Lines, options: &Options) -> bool {
    let has_header = |delimiter| {
        TableLayout::find(lines, delimiter, options).is_some_and(|layout| layout.header_fits)
    };
    let spaced = lines.sample(Delimiter::Space);
    let rows = || spaced.iter().filter(|record| has_quantity(record));
    let all_numbers = rows().filter(|record| record.cells().all(is_number)).count();
    options.decimal_mark == Some(DecimalMark::Comma)
        || (!has_header(Delimiter::Comma)
            && (has_header(Delimiter::Space) || 2 * all_numbers > rows().count()))
}

/// For lines such as `1,5` or `1 234`, each of which could be one number or two.
fn is_single_column(lines: &Lines, rival: Delimiter, options: &Options) -> Result<bool> {
    let is_past_first =
        |column: &String| column.trim().parse::<usize>().is_ok_and(|number| number > 1);
    let wants_several =
        options.distance.is_some() || options.column.as_ref().is_some_and(is_past_first);
    let [Some(split), Some(whole)] =
        [rival, Delimiter::None].map(|delimiter| TableLayout::find(lines, delimiter, options))
    else {
        return Ok(false);
    };
    let header = whole.header.filter(|header| {
        (header.line + 1 == whole.first_line || options.rows.is_some()) && !header.is_comment()
    });
    let is_named = |name: &str| {
        names::is_height_word(name)
            || options.column.iter().any(|wanted| names::is_called(name, wanted))
    };
    let is_told = rival == Delimiter::Comma && options.decimal_mark.is_some();
    let is_one_name = |name: &str| {
        rival == Delimiter::Space
            || !split.header_fits
            || names::has_only_inner_commas(name, !is_told)
    };
    match header {
        _ if wants_several => Ok(false),
        Some(header) if is_named(header.cell(0)) && is_one_name(header.cell(0)) => Ok(true),
        _ if split.header_fits => Ok(false),
        _ if split.is_ragged() || is_told => Ok(true),
        Some(header) if rival == Delimiter::Comma => Err(Failure::new(
            "this could be the header of one column whose numbers hold commas, or the title of two",
            "for one column, pass --decimal-mark comma or point; for two, --column 2 or --delimiter comma",
        )
        .at(header.excerpt(0))),
        _ => Ok(false),
    }
}
