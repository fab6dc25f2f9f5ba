//! A seed, a size and a shape: all that is needed to make one input again.

use super::generate::distribution::any_scale;
use super::generate::sampler::Sampling;
use super::generate::worst_case::WorstCase;
use super::interval::Interval;
use super::shapes::Shape;
use super::space::InputSpace;
use super::tuning::{FULL_SIZE_TRIES, SMALLER_TRIES, rarity};
use crate::description::input::Input;
use crate::model::random::Random;

#[derive(Clone, Debug)]
pub struct Recipe {
    seed: u64,
    size: Option<usize>,
    shape: Option<Shape>,
}

impl Recipe {
    /// With a shape, the input is as large as `size` allows. Without one, all is left to the seed.
    pub fn new(seed: u64, size: Option<usize>, shape: Option<Shape>) -> Self {
        Self { seed, size, shape }
    }

    /// The cap on its lengths, if it has one.
    pub fn size(&self) -> Option<usize> {
        self.size
    }

    pub fn resized(&self, size: usize) -> Self {
        Self { size: Some(size), ..*self }
    }

    /// The flags with which `regrade gen` makes it.
    pub fn flags(&self) -> String {
        let shape = self.shape.map(|shape| format!("--shape {shape} ")).unwrap_or_default();
        let size = self.size.map(|size| format!(" --size {size}")).unwrap_or_default();
        format!("{shape}--seed {}{size}", self.seed)
    }
}

/// An input, or for a long one its recipe, so that only those being run are held in memory.
#[derive(Clone, Debug)]
pub enum LazyInput {
    Given(Input),
    Recipe(Recipe),
}

impl LazyInput {
    pub fn input(&self, space: &InputSpace) -> Input {
        match self {
            Self::Given(input) => input.clone(),
            Self::Recipe(recipe) => space.make(recipe),
        }
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        if let Self::Recipe(recipe) = self { Some(recipe) } else { None }
    }
}

impl InputSpace {
    /// After dead ends it gives up first the shape and then the size, so there is always an input.
    pub fn make(&self, &Recipe { seed, size, shape }: &Recipe) -> Input {
        let (greatest, is_row) = (self.greatest_size(), self.row_limits().is_some());
        let any = any_scale(&mut Random::new(!seed), Interval::new(1, greatest as i128)) as usize;
        let is_extreme = seed % rarity::EXTREME_SEED == 0;
        let size = size.unwrap_or(if shape.is_some() || is_extreme { greatest } else { any });
        let size = size.min(greatest);
        let worst = |shape| {
            let case = WorstCase::new(shape, seed);
            Sampling::Worst(WorstCase { is_pure: case.is_pure || is_row, ..case })
        };
        let attempt = |attempt: u64| {
            let sampling = match shape {
                Some(shape) if attempt < FULL_SIZE_TRIES / 2 => worst(shape),
                Some(_) if attempt < FULL_SIZE_TRIES => worst(Shape::Uniform),
                _ if attempt == 0 && is_extreme => Sampling::Extremes,
                _ => Sampling::Mixed,
            };
            let halvings = attempt.saturating_sub(FULL_SIZE_TRIES).min(31);
            let size = (size >> halvings).max(size.min(4));
            let mut sampler = self.sampler(seed.wrapping_add(attempt << 40), size, sampling);
            // So a plain row is just `Shape::row` for this seed, which no release may change.
            sampler.row_seed = is_row.then_some(seed);
            self.generate(&mut sampler)
        };
        let made = (0..FULL_SIZE_TRIES + SMALLER_TRIES).find_map(attempt);
        made.unwrap_or_else(|| self.example().clone())
    }
}
