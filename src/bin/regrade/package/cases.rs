//! A package's samples and secret tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::bounds::Bounds;
use super::catalogue::Entry;
use crate::inputs::shapes::{Recipe, Shape};
use strum::VariantArray;

/// The shapes that are worth a file of the largest size.
const LARGEST: [Shape; 10] = [
    Shape::AllMinimum,
    Shape::AllMaximum,
    Shape::Ascending,
    Shape::Descending,
    Shape::Zigzag,
    Shape::Mountain,
    Shape::Valley,
    Shape::Uniform,
    Shape::Notch,
    Shape::Pit,
];

pub struct Case {
    /// Its path under `data`, without an extension.
    pub name: String,
    pub heights: Vec<i64>,
}

/// Samples first, then secret tests from short to long. No row comes twice.
/// A long row is made only when it is asked for.
pub fn cases(entry: &Entry, bounds: Bounds, seed: u64) -> impl Iterator<Item = Case> {
    let shaped = move |(shape, n): (Shape, usize)| {
        let n = n.min(bounds.max_n);
        let recipe = Recipe { shape, n, seed, values: bounds.low..=bounds.high };
        (format!("-{shape}-{n}"), Vec::from_iter(recipe.heights()))
    };
    let samples = entry.problem.examples().iter().map(move |row| (String::new(), bounds.fit(row)));
    let single = [(Shape::AllMinimum, 1), (Shape::AllMaximum, 1)].map(shaped);
    let traps = (entry.traps)(bounds).into_iter();
    let traps = traps.filter_map(|(name, row)| Some((format!("-{name}"), row?)));
    let short = [(Shape::Ties, 12), (Shape::Uniform, 12), (Shape::Hills, 30)];
    let others = Shape::VARIANTS.iter().filter(|shape| !LARGEST.contains(shape));
    let longer = (short.into_iter().chain(others.map(|&shape| (shape, 1000))))
        .chain(LARGEST.map(|shape| (shape, bounds.max_n)));
    let secret = single.into_iter().chain(traps).chain(longer.map(shaped));

    let (hasher, mut seen) = (RandomState::new(), HashSet::new());
    let (mut current, mut number) = ("", 0);
    (samples.map(|case| ("sample", case)).chain(secret.map(|case| ("secret", case))))
        .filter(move |(_, (_, row))| row.len() <= bounds.max_n && seen.insert(hasher.hash_one(row)))
        .map(move |(group, (label, heights))| {
            (current, number) = (group, if group == current { number + 1 } else { 1 });
            Case { name: format!("{group}/{number:02}{label}"), heights }
        })
}
