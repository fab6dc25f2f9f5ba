//! Finds the columns in a JSON document: its arrays, and the fields of its records.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::document::{
    JsonDocument, inside, is_container, is_record_per_line, members, unquote, values,
};
use crate::model::failure::{Failure, Result, quoted};
use crate::read::columns::{ColumnContent, Columns};
use crate::read::limits::{self, MOST_VALUES};
use crate::read::list::{self, MOST_NESTING};
use crate::read::number;

/// Records with more different fields than this are no table.
const MOST_FIELDS: usize = 1 << 20;

/// An array, or what stands for one.
#[derive(Clone, Copy)]
struct JsonArray<'a> {
    text: &'a str,
    has_keys: bool,
}

impl<'a> JsonArray<'a> {
    fn iter(self) -> impl Iterator<Item = &'a str> + Clone {
        let keys = usize::from(self.has_keys);
        values(self.text).skip(keys).step_by(keys + 1)
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum JsonStep<'a> {
    Key(Cow<'a, str>),
    Position(usize),
}

/// Where a column's values are. They are found again when read, and never held.
pub struct JsonColumn<'a> {
    items: JsonArray<'a>,
    /// The way from each item to its value.
    path: Vec<JsonStep<'a>>,
    pub length: usize,
}

impl<'a> JsonColumn<'a> {
    /// An empty slice of a record stands for a value that it lacks.
    fn value_in(&self, item: &'a str) -> &'a str {
        let follow = |value: &'a str, step: &JsonStep<'_>| match step {
            JsonStep::Key(key) if value.starts_with('{') => {
                members(value).find(|member| member.0 == *key).map(|member| member.1)
            }
            JsonStep::Position(position) => values(inside(value)).nth(*position),
            JsonStep::Key(_) => None,
        };
        self.path.iter().try_fold(item, follow).unwrap_or(&item[..0])
    }
}

/// The values of `fields` side by side: each one's first, then each one's second, and so on.
pub fn cells<'a>(fields: &[&JsonColumn<'a>]) -> impl Iterator<Item = &'a str> + Clone {
    let mut arrays = Vec::from_iter(fields.iter().map(|field| field.items.iter()));
    let mut item = "";
    (0..fields.len()).cycle().map_while(move |at| {
        // The fields of one record share the work of finding it.
        if at == 0 || !std::ptr::eq(fields[at - 1].items.text, fields[at].items.text) {
            item = arrays[at].next()?;
        }
        Some(fields[at].value_in(item))
    })
}

pub struct JsonTable<'a> {
    document: &'a JsonDocument,
    pub columns: Columns,
    pub fields: Vec<JsonColumn<'a>>,
}

/// The fields seen in an array of records: each one's column, and the last record that had it.
type SeenFields<'a> = BTreeMap<Vec<JsonStep<'a>>, (usize, usize)>;

impl<'a> JsonTable<'a> {
    /// The document is one value, or a record on each line.
    pub fn of(document: &'a JsonDocument) -> Result<Self> {
        let content = list::content(&document.text);
        let mut arrays = Vec::new();
        if is_record_per_line(content) {
            arrays.push((Cow::from(""), JsonArray { text: content, has_keys: false }));
        } else {
            document.check(content)?;
            find_arrays(content, "".into(), 0, &mut arrays)?;
        }
        let is_alone = arrays.len() == 1;
        let mut table = Self { document, columns: Columns::default(), fields: Vec::new() };
        for (name, items) in arrays {
            let are_objects = || items.iter().all(|item| item.starts_with('{'));
            if items.iter().next().is_some_and(is_container) && (is_alone || are_objects()) {
                table.add_records(items)?;
            } else {
                table.add_array(&name, items);
            }
        }
        Ok(table)
    }

    fn add_column(&mut self, name: &str, items: JsonArray<'a>, path: Vec<JsonStep<'a>>) -> usize {
        self.columns.names.push(name.into());
        self.columns.contents.push(ColumnContent::Nothing);
        self.fields.push(JsonColumn { items, path, length: 0 });
        self.fields.len() - 1
    }

    fn weigh(&mut self, column: usize, value: &str) {
        let (content, cell) = (&mut self.columns.contents[column], unquote(value));
        if *content != ColumnContent::Numbers && !number::is_missing(cell) {
            // Nested rows count too, so that they are not passed over for an index beside them.
            let is_number = value.starts_with('[') || number::is_number(cell);
            *content = if is_number { ColumnContent::Numbers } else { ColumnContent::Text };
        }
    }

    fn add_array(&mut self, name: &str, items: JsonArray<'a>) {
        let column = self.add_column(name, items, Vec::new());
        for item in items.iter() {
            self.weigh(column, item);
            self.fields[column].length += 1;
        }
        if self.fields[column].length == 0 {
            self.columns.contents[column] = ColumnContent::Text;
        }
    }

    fn add_records(&mut self, items: JsonArray<'a>) -> Result<()> {
        let opening = items.iter().next().map_or("", |first| &first[..1]);
        let (first_column, mut seen, mut count) = (self.fields.len(), SeenFields::new(), 0);
        let mut path = Vec::new();
        for record in items.iter() {
            count += 1;
            if count > MOST_VALUES {
                return Err(limits::too_many_values());
            }
            if !record.starts_with(opening) {
                let help = "make them all numbers, all arrays or all objects";
                let failure = Failure::new("this item is not like the first", help);
                return Err(failure.at(self.document.at(record)));
            }
            each_field(record, &mut path, &mut |path, value| {
                let name = if let Some(JsonStep::Key(key)) = path.last() { key } else { "" };
                let (column, last) = match seen.get_mut(path) {
                    Some((column, last)) => (*column, std::mem::replace(last, count)),
                    None => {
                        let column = self.add_column(name, items, path.to_vec());
                        seen.insert(path.to_vec(), (column, count));
                        (column, 0)
                    }
                };
                if last == count {
                    let cause = format!("a record has the key {} twice", quoted(name));
                    return Err(Failure::new(cause, "keep one of them").at(self.document.at(value)));
                }
                if seen.len() > MOST_FIELDS {
                    let cause = "these records have more than a million different fields";
                    return Err(Failure::new(cause, "give every record the same few fields"));
                }
                self.weigh(column, value);
                Ok(())
            })?;
        }
        self.fields[first_column..].iter_mut().for_each(|field| field.length = count);
        Ok(())
    }
}

/// Adds each array that is not inside another, with its key.
fn find_arrays<'a>(
    value: &'a str,
    key: Cow<'a, str>,
    depth: usize,
    found: &mut Vec<(Cow<'a, str>, JsonArray<'a>)>,
) -> Result<()> {
    if depth > MOST_NESTING {
        return Err(list::too_deep());
    }
    if value.starts_with('{') && !is_keyed_by_row_number(value) {
        return members(value)
            .try_for_each(|(key, value)| find_arrays(value, key, depth + 1, found));
    }
    if is_container(value) {
        let items = JsonArray { text: inside(value), has_keys: value.starts_with('{') };
        match Vec::from_iter(items.iter().take(2))[..] {
            [only] if is_container(only) && only.contains('[') => {
                find_arrays(only, key, depth + 1, found)?
            }
            _ => found.push((key, items)),
        }
    }
    Ok(())
}

/// pandas writes a column as an object whose keys are row numbers.
fn is_keyed_by_row_number(object: &str) -> bool {
    let numbers = members(object).map(|(key, _)| key.parse::<u64>().ok());
    numbers.clone().all(|number| number.is_some())
        && numbers.clone().nth(1).is_some()
        && numbers.is_sorted_by(|a, b| a < b)
        && members(object).next().is_some_and(|(_, first)| !first.starts_with('['))
}

/// Visits each value of an array, or of an object and the objects within it.
fn each_field<'a>(
    record: &'a str,
    path: &mut Vec<JsonStep<'a>>,
    visit: &mut impl FnMut(&[JsonStep<'a>], &'a str) -> Result<()>,
) -> Result<()> {
    if path.len() > MOST_NESTING {
        return Err(list::too_deep());
    }
    if record.starts_with('[') {
        let mut cells = values(inside(record)).enumerate();
        return cells
            .try_for_each(|(position, value)| visit(&[JsonStep::Position(position)], value));
    }
    for (key, value) in members(record) {
        path.push(JsonStep::Key(key));
        if value.starts_with('{') { each_field(value, path, visit) } else { visit(path, value) }?;
        path.pop();
    }
    Ok(())
}
