//! JSON: an array of numbers or of records, or an object that holds one.
//!
//! Values stay as raw text, so numbers are read exactly and errors can point at them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::list::{self, MOST_NESTING};
use super::names::{self, Column};
use super::number;
use super::series::{Collector, Habit};
use super::{Notes, Options, Profile, Rules, span_of};
use crate::failure::{Excerpt, Failure, Result, quoted};

pub enum Opening {
    /// `[5, 2`, which the list reader takes too, and more forgivingly.
    Flat,
    Structured,
}

/// How `text` begins, if it begins as JSON does.
pub fn opening(text: &str) -> Option<Opening> {
    let mut marks = text.chars().filter(|c| !c.is_whitespace());
    match (marks.next()?, marks.next()?) {
        ('{', '"') | ('[', '{' | '[' | '"') => Some(Opening::Structured),
        ('[', '-' | '0'..='9') => Some(Opening::Flat),
        _ => None,
    }
}

pub fn read(text: &str, options: &Options, rules: &Rules, notes: &mut Notes) -> Result<Profile> {
    let document = Document { text };
    let root: &RawValue = document.parse(list::content(text))?;
    let mut arrays = Vec::new();
    document.find_arrays(root, "", 0, &mut arrays)?;
    let mut table = match &arrays[..] {
        [] => {
            return Err(Failure::new(
                "this JSON holds no array of numbers",
                "give an array, or an object that holds one",
            ));
        }
        [(_, items)] if items.first().is_some_and(|item| is_container(item)) => {
            document.transpose(items)?
        }
        _ => arrays
            .into_iter()
            .map(|(name, items)| (name, items.iter().map(|item| item.get()).collect()))
            .collect(),
    };
    if let [(_, items)] = &table[..]
        && items.is_empty()
    {
        return Ok(crate::decimal::Row::default().into());
    }
    let is_number = |item: &str| number::is_number_with_either_mark(unquote(item));
    // Nested rows count too, so that they are not passed over for an index beside them.
    let has_number =
        |items: &[&str]| items.iter().any(|item| is_number(item) || item.starts_with('['));
    let describe = |(name, items): &mut (String, Vec<&str>)| Column {
        name: std::mem::take(name),
        is_numeric: has_number(items),
    };
    let columns = Vec::from_iter(table.iter_mut().map(describe));
    let choice = names::choose(&columns, options, notes)?;
    let (heights, distances) =
        (&table[choice.height].1, choice.distance.map(|index| &table[index].1));
    if distances.is_some_and(|distances| distances.len() != heights.len()) {
        return Err(Failure::new(
            "the arrays of distances and heights differ in length",
            "give a height for each distance",
        ));
    }

    let mut collector =
        Collector::new(options, rules, options.decimal_mark, Habit::LeansToPoint, "item");
    for (index, height) in heights.iter().enumerate() {
        let distance = distances.map(|distances| distances[index]);
        let at_distance = || document.at(distance.unwrap_or(height));
        let distance = distance.map(|text| (unquote(text), &at_distance as _));
        collector.push(index as u64 + 1, (unquote(height), &|| document.at(height)), distance)?;
    }
    let mut profile = collector.finish(notes)?;
    names::attach(&columns, &choice, &mut profile);
    Ok(profile)
}

fn unquote(value: &str) -> &str {
    value.trim_matches('"').trim()
}

fn is_container(value: &RawValue) -> bool {
    value.get().starts_with(['[', '{'])
}

struct Document<'a> {
    text: &'a str,
}

impl<'a> Document<'a> {
    fn at(&self, part: &str) -> Excerpt {
        Excerpt::within(self.text, 1, span_of(part, self.text))
    }

    fn parse<T: Deserialize<'a>>(&self, part: &'a str) -> Result<T> {
        serde_json::from_str(part).map_err(|error| {
            let line = part.split('\n').nth(error.line().saturating_sub(1)).unwrap_or(part);
            let start =
                line.char_indices().map(|(at, _)| at).take_while(|&at| at < error.column()).last();
            let cause = error.to_string();
            let cause = cause.rsplit_once(" at line").unwrap_or((&cause, "")).0;
            Failure::new(
                format!("this is not valid JSON: {cause}"),
                "mend it, or keep just the list of heights",
            )
            .at(self.at(&line[start.unwrap_or(0)..][..0]))
        })
    }

    /// Adds each array that is not inside another, with its key.
    fn find_arrays(
        &self,
        value: &'a RawValue,
        key: &str,
        depth: usize,
        found: &mut Vec<(String, Vec<&'a RawValue>)>,
    ) -> Result<()> {
        if depth > MOST_NESTING {
            return Err(list::too_deep());
        }
        if value.get().starts_with('{') {
            let Members(members) = self.parse(value.get())?;
            return members
                .into_iter()
                .try_for_each(|(key, value)| self.find_arrays(value, &key, depth + 1, found));
        }
        if value.get().starts_with('[') {
            let items: Vec<&RawValue> = self.parse(value.get())?;
            match items[..] {
                [only] if is_container(only) && only.get().contains('[') => {
                    self.find_arrays(only, key, depth + 1, found)?
                }
                _ => found.push((key.to_owned(), items)),
            }
        }
        Ok(())
    }

    /// Each field of the records, with its value in every record.
    fn transpose(&self, records: &[&'a RawValue]) -> Result<Vec<(String, Vec<&'a str>)>> {
        let are_objects = records[0].get().starts_with('{');
        let mut table: Vec<(String, Vec<&str>)> = Vec::new();
        let mut indexes = BTreeMap::new();
        for (row, record) in records.iter().map(|record| record.get()).enumerate() {
            let members = match are_objects {
                true => self.parse::<Members<'_>>(record)?.0,
                false => self
                    .parse::<Vec<_>>(record)?
                    .into_iter()
                    .map(|value| (String::new(), value))
                    .collect(),
            };
            // An empty slice of the record stands for each value that it lacks.
            table.iter_mut().for_each(|(_, values)| values.push(&record[..0]));
            for (position, (key, value)) in members.into_iter().enumerate() {
                let name = (key, if are_objects { 0 } else { position });
                let index = *indexes.entry(name.clone()).or_insert(table.len());
                if index == table.len() {
                    table.push((
                        name.0,
                        Vec::from_iter(records[..=row].iter().map(|record| &record.get()[..0])),
                    ));
                }
                if table.len() * records.len() > self.text.len() {
                    return Err(Failure::new(
                        "these records do not share their fields",
                        "give every record the same fields",
                    ));
                }
                if !std::mem::replace(&mut table[index].1[row], value.get()).is_empty() {
                    let cause = format!("a record has the key {} twice", quoted(&table[index].0));
                    return Err(Failure::new(cause, "keep one of them").at(self.at(value.get())));
                }
            }
        }
        Ok(table)
    }
}

/// An object's members in order. A map would drop a repeated key without a word.
struct Members<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Deserialize<'a> for Members<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Members(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
