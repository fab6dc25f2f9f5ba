//! A package's samples and secret tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use clap::ValueEnum;

use super::catalogue::Entry;
use crate::judge::suite::Case;
use crate::shapes::{Recipe, Shape};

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

pub struct Test {
    /// Its path under `data`, without an extension.
    pub name: String,
    pub case: Case,
}

/// Samples first, then secret tests from short to long. No row comes twice.
pub fn tests(entry: &Entry, max_n: usize, seed: u64) -> Vec<Test> {
    let values = entry.problem.limits().heights;
    let shaped = |shape: Shape, n: usize| {
        let n = n.min(max_n);
        (format!("-{shape}-{n}"), Case::Recipe(Recipe { shape, n, seed, values: values.clone() }))
    };
    let samples = Vec::from_iter(
        entry.problem.examples().iter().map(|row| (String::new(), Case::Row(row.to_vec()))),
    );
    let mut secret = vec![shaped(Shape::AllMinimum, 1), shaped(Shape::AllMaximum, 1)];
    secret.extend(
        entry.traps.iter().map(|(name, row)| (format!("-{name}"), Case::Row(row.to_vec()))),
    );
    secret.extend([shaped(Shape::Ties, 12), shaped(Shape::Uniform, 12), shaped(Shape::Hills, 30)]);
    secret.extend(
        Shape::value_variants()
            .iter()
            .filter(|shape| !LARGEST.contains(shape))
            .map(|&shape| shaped(shape, 1000)),
    );
    secret.extend(LARGEST.map(|shape| shaped(shape, max_n)));

    let (hasher, mut seen, mut tests) = (RandomState::new(), HashSet::new(), Vec::new());
    for (group, mut cases) in [("sample", samples), ("secret", secret)] {
        cases.retain(|(_, case)| case.n() <= max_n && seen.insert(hasher.hash_one(case.heights())));
        tests.extend(cases.into_iter().zip(1..).map(|((label, case), number)| Test {
            name: format!("{group}/{number:02}{label}"),
            case,
        }));
    }
    tests
}
