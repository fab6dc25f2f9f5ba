//! Inputs of middle size, which a slow reference can still answer, and the largest in each worst shape.

use super::short::Short;
use super::{LazyInput, SMALL};
use crate::inputs::networks::Network::{self, *};
use crate::inputs::shapes::{self, Shape};
use crate::inputs::sizing::Stretch::{self, *};
use crate::inputs::taste::Worst;
use crate::inputs::{InputSpace, Recipe};
use strum::VariantArray;

/// Each shape of row, with the lengths and the graph that go with it, and whether it is pure.
const WORST: [(Shape, Stretch, Network, bool); 20] = [
    (Shape::AllMinimum, LastFirst, Star, true),
    (Shape::AllMaximum, LastFirst, Path, true),
    (Shape::Ascending, LastFirst, Path, false),
    (Shape::Descending, Balanced, Caterpillar, true),
    (Shape::Zigzag, LastFirst, Binary, true),
    (Shape::Uniform, LastFirst, Scattered, false),
    (Shape::Uniform, FirstFirst, Bushy, false),
    (Shape::Uniform, LastAlone, Scattered, false),
    (Shape::AllMaximum, FirstAlone, Path, true),
    (Shape::Ascending, FirstFirst, Broom, true),
    (Shape::Mountain, LastFirst, Star, false),
    (Shape::Valley, Balanced, Deep, false),
    (Shape::Longest, Balanced, Scattered, true),
    (Shape::Ties, LastFirst, Scattered, false),
    (Shape::Plateaus, LastFirst, Deep, true),
    (Shape::AllMinimum, Balanced, Scattered, false),
    (Shape::AllMaximum, Balanced, Scattered, true),
    (Shape::Pit, LastAlone, Star, false),
    (Shape::Walk, FirstAlone, Bushy, false),
    (Shape::Sawtooth, LastFirst, Broom, false),
];

pub fn longer(short: &mut Short<'_>, effort: usize) -> Vec<LazyInput> {
    let (form, seed) = (short.form, short.seed);
    let is_row = form.row_limits().is_some();
    let size_for = |weight| if is_row { weight } else { form.size_for(weight) };
    let shaped = |weight: usize| {
        let is_wanted = |shape| match weight {
            0..2000 => true,
            // Great sums, at a length that a quadratic solution still gets through.
            2000..10_000 => shape == Shape::AllMaximum,
            _ => [Shape::Uniform, Shape::Walk, Shape::Zigzag].contains(&shape),
        };
        let size = Some(size_for(weight))
            .filter(|size| (form.least_size()..form.greatest_size()).contains(size));
        size.map(|size| worst(form, size, seed, is_wanted)).unwrap_or_default()
    };
    let mut recipes = [9, 64, 1025, 3300].map(shaped).concat();
    // Where there are several lengths, many more mixtures of long and short are worth a try.
    let effort = effort.min(10);
    recipes.extend(mixed(short, size_for(1025), if is_row { effort } else { 5 * effort }));
    recipes.extend(mixed(short, size_for(5000), if is_row { 0 } else { 2 * effort }));
    recipes.extend([10_001, 65_537].map(shaped).concat());
    cases(short, recipes)
}

pub fn largest(short: &mut Short<'_>) -> Vec<LazyInput> {
    let (form, seed, size) = (short.form, short.seed, short.form.greatest_size());
    let mut recipes = worst(form, size, seed, |_| true);
    if size > form.least_size() {
        recipes.extend(worst(form, size - 1, seed, |shape| shape == Shape::Zigzag));
    }
    cases(short, recipes)
}

fn mixed(short: &mut Short<'_>, size: usize, count: usize) -> Vec<Recipe> {
    let size = size.min(short.form.greatest_size());
    (0..count)
        .map(|_| Recipe::new(short.random.below(1_000_000) as u64, Some(size), None))
        .collect()
}

fn worst(
    form: &InputSpace,
    size: usize,
    seed: u64,
    is_wanted: impl Fn(Shape) -> bool,
) -> Vec<Recipe> {
    if let Some(limits) = form.row_limits() {
        let row = |shape| shapes::Recipe { shape, n: size, seed, values: limits.heights.clone() };
        return Shape::VARIANTS
            .iter()
            .copied()
            .filter(|&shape| is_wanted(shape))
            .map(row)
            .map(Recipe::of_row)
            .collect();
    }
    let all =
        WORST.map(|(shape, stretch, network, is_pure)| Worst { shape, stretch, network, is_pure });
    all.into_iter()
        .filter(|worst| is_wanted(worst.shape))
        .map(|worst| Recipe::of_worst(worst, size, seed))
        .collect()
}

/// A short input is made at once, so that it is not given twice.
fn cases(short: &mut Short<'_>, recipes: Vec<Recipe>) -> Vec<LazyInput> {
    let form = short.form;
    let case = |recipe: Recipe| match recipe.size() {
        _ if short.is_done => None,
        Some(size) if form.weight_at(size) <= SMALL => short.unseen(form.make(&recipe).ok()?),
        _ => Some(LazyInput::Recipe(recipe)),
    };
    recipes.into_iter().filter_map(case).collect()
}
