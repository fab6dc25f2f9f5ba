//! Refuses rows whose cells may have slipped into the wrong columns.

use super::cells::{is_label, is_quantity};
use super::layout::TableLayout;
use super::records::Record;
use crate::model::failure::{Failure, Result, quoted};
use crate::model::text::counted;
use crate::read::names;
use crate::read::number::is_number;
use crate::read::options::Delimiter;

/// `read` are the columns in use. `above` keeps the row above, where it is needed.
pub fn check(
    layout: &TableLayout,
    read: [usize; 2],
    row: &Record,
    above: &mut Option<Record>,
) -> Result<()> {
    if row.hides_rows(layout.delimiter, layout.columns.count()) {
        return Err(row.stray_quote());
    }
    if row.width() != layout.columns.count() || layout.is_ragged() {
        read.into_iter().try_for_each(|at| check_width(layout, row, at))?;
    }
    if layout.delimiter == Delimiter::Space {
        let last = above.as_ref().or(layout.header.as_ref());
        last.map_or(Ok(()), |last| check_alignment(layout, row, last))?;
        *above = Some(row.clone());
    }
    Ok(())
}

/// In columns lined up with spaces, a gap pulls the later cells left, and a remark of two words
/// can hide that. It shows as a word among numbers, in a row that is out of line.
fn check_alignment(layout: &TableLayout, record: &Record, above: &Record) -> Result<()> {
    let Some(word) = layout.columns.numeric().rfind(|&at| is_label(record.cell(at))) else {
        return Ok(());
    };
    let has_slipped = |&at: &usize| {
        let span = record.span(at);
        at + 1 < above.width()
            && record.text[..span.start].ends_with("   ")
            && span.start >= above.span(at).end
            && span.end > above.span(at + 1).start
    };
    let Some(at) = layout.columns.numeric().take_while(|&at| at <= word).find(has_slipped) else {
        return Ok(());
    };
    Err(Failure::new(
        format!("row {} seems to have a gap in column {}", record.line, at + 1),
        "write NA in the gap, and pass --skip-missing to drop it",
    )
    .at(record.excerpt(at)))
}

/// Refuses a row in which the number of column `at` could as well be in another cell, or in two.
fn check_width(layout: &TableLayout, row: &Record, at: usize) -> Result<()> {
    let TableLayout { columns, delimiter, widths, .. } = layout;
    let (count, is_spaced) = (columns.count(), *delimiter == Delimiter::Space);
    // Where every row is too long, they may just end in separators, and no column's kind is known.
    let are_all_long = widths[0] > count;
    let spare = row.cells().rev().take_while(|cell| are_all_long && cell.is_empty()).count();
    let misfits = |by| columns.numeric().any(|later| later > at && is_label(row.cell(later + by)));
    let fits_shifted = |by: usize| is_quantity(row.cell(at + by)) && (are_all_long || !misfits(by));
    let last_number = columns.numeric().next_back();
    let has_slipped = (1..=row.width().saturating_sub(count + spare)).any(fits_shifted)
        || (is_spaced && row.width() != count && last_number >= Some(row.width().min(count - 1)));
    if has_slipped {
        let (cells, wanted) = (counted(row.width(), "cell"), counted(count, "column"));
        return Err(Failure::new(
            format!("row {} has {cells}, but the table has {wanted}", row.line),
            "quote any cell that holds a separator, name every column, and write NA in a gap; \
            --delimiter names the separator",
        )
        .at(row.excerpt(row.width().min(count))));
    }
    // Where rows may leave out their remark, `1,000.4` fills that column and is no longer for it.
    if *delimiter == Delimiter::Comma && layout.is_ragged() && at + 1 < row.width() {
        let both = &row.text[row.span(at).start..row.span(at + 1).end];
        let is_remark = !columns.is_numeric(at + 1) || names::means_text(columns.name(at + 1));
        if is_remark && is_number(both) && is_number(row.cell(at + 1)) {
            let cause = format!("in row {}, {} could be one number or two", row.line, quoted(both));
            return Err(Failure::new(cause, "put quotes around each number").at(row.excerpt(at)));
        }
    }
    Ok(())
}
