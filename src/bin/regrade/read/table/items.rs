//! Reads the items of a JSON array as a table's rows, so that a total or a second profile among
//! them is noticed by the same rules. Each item's number, from 1, stands for a line's.

use super::body;
use super::data_rows::DataRows;
use super::layout::{OPENING_ROWS, TableLayout};
use super::line_kinds::LineSorter;
use super::records::Record;
use crate::model::failure::{Excerpt, Notes, Result};
use crate::model::profile::Profile;
use crate::read::columns::Columns;
use crate::read::options::Options;
use crate::read::series::MarkHint;

/// `cells` run item by item, with one for each of the `columns`. `locate` finds an item's cell.
pub fn read_items<'a>(
    cells: impl Iterator<Item = &'a str> + Clone,
    locate: impl Fn(u64, usize) -> Excerpt,
    columns: Columns,
    (height, distance): (usize, Option<usize>),
    mark_hint: MarkHint,
    options: &Options,
    notes: &mut Notes,
) -> Result<Profile> {
    let width = columns.count();
    let is_chosen = |number| options.rows.as_ref().is_none_or(|rows| rows.contains(number));
    let start = || {
        let (mut cells, mut numbers) = (cells.clone(), 1..);
        move |record: &mut Record| {
            numbers.any(|number| {
                record.fill(number, cells.by_ref().take(width));
                record.width() == 0 || is_chosen(number)
            }) && record.width() > 0
        }
    };
    let (mut next, mut record) = (start(), Record::default());
    let first = std::iter::from_fn(|| next(&mut record).then(|| record.clone()));
    let mut opening = Vec::from_iter(first.take(OPENING_ROWS));
    opening.truncate(if opening.len() > 1 { OPENING_ROWS } else { 0 });
    let layout = TableLayout { is_json: true, columns, opening, mark_hint, ..Default::default() };

    let sorter = LineSorter::new(&layout, height, options.rows.is_some());
    let locate = |record: &Record, at| locate(record.line, at);
    let (mut rows, mut next) = (DataRows::new(&sorter, distance, options, &locate), start());
    body::walk_records(|it| Ok(next(it)), &sorter, |it, kind, is_end| rows.see(it, kind, is_end))?;
    rows.finish(notes)
}
