//! Everything needed to make one input again. A row's recipe gives the same row in every release.

use super::interval::Interval;
use super::networks::Network;
use super::numbers::any_scale;
use super::sizing::Stretch;
use super::space::InputSpace;
use super::taste::{Style, Taste, Worst};
use crate::description::input::{Input, Value};
use crate::inputs::shapes::{self, Shape};
use crate::model::failure::Result;
use crate::model::random::Random;

/// Tries that keep to the recipe, and then tries at ever smaller inputs.
const FAITHFUL_TRIES: u64 = 4;
const OTHER_TRIES: u64 = 40;
/// With a shape, the seed's remainder by this decides the stretch, the network and the purity.
const VARIANTS: u64 = (Stretch::ALL.len() * Network::ALL.len() * 2) as u64;

#[derive(Clone, Debug)]
pub enum Recipe {
    Row(shapes::Recipe),
    Seeded { seed: u64, size: Option<usize>, shape: Option<Shape> },
}

impl Recipe {
    /// With a shape, the input is as large as `size` allows. Without one, all is left to the seed.
    pub fn new(seed: u64, size: Option<usize>, shape: Option<Shape>) -> Self {
        Self::Seeded { seed, size, shape }
    }

    pub fn of_row(row: shapes::Recipe) -> Self {
        Self::Row(row)
    }

    /// The recipe for `worst`, whose random parts depend on `seed`.
    pub fn of_worst(worst: Worst, size: usize, seed: u64) -> Self {
        let variant = (0..VARIANTS).find(|&variant| Self::worst(variant, worst.shape) == worst);
        Self::new(seed % 1000 * VARIANTS + variant.unwrap_or(0), Some(size), Some(worst.shape))
    }

    fn worst(seed: u64, shape: Shape) -> Worst {
        let (variant, stretches) = ((seed % VARIANTS) as usize, Stretch::ALL.len());
        Worst {
            shape,
            stretch: Stretch::ALL[variant % stretches],
            network: Network::ALL[variant / stretches % Network::ALL.len()],
            is_pure: variant < stretches * Network::ALL.len(),
        }
    }

    /// The cap on its lengths, if it has one.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Row(row) => Some(row.n),
            Self::Seeded { size, .. } => *size,
        }
    }

    pub fn resized(&self, size: usize) -> Self {
        match *self {
            Self::Row(ref row) => Self::Row(shapes::Recipe { n: size, ..row.clone() }),
            Self::Seeded { seed, shape, .. } => Self::new(seed, Some(size), shape),
        }
    }

    /// The flags with which `regrade gen` makes it.
    pub fn flags(&self, form: &InputSpace) -> String {
        match self {
            Self::Row(shapes::Recipe { shape, n, seed, values }) => {
                let is_own = form.row_limits().is_some_and(|limits| limits.heights == *values);
                let values = format!(" --values {}..{}", values.start(), values.end());
                format!(
                    "--shape {shape} --n {n} --seed {seed}{}",
                    if is_own { "" } else { &values }
                )
            }
            Self::Seeded { seed, size, shape } => {
                let shape = shape.map(|shape| format!("--shape {shape} ")).unwrap_or_default();
                let size = size.map(|size| format!(" --size {size}")).unwrap_or_default();
                format!("{shape}--seed {seed}{size}")
            }
        }
    }
}

impl InputSpace {
    /// A size that is too small gives way to the least that is legal.
    pub fn make(&self, recipe: &Recipe) -> Result<Input> {
        let (seed, size, shape) = match *recipe {
            Recipe::Seeded { seed, size, shape } => (seed, size, shape),
            Recipe::Row(ref row) => {
                let least = self.row_limits().map_or(0, |limits| *limits.n.start());
                let row = shapes::Recipe { n: row.n.max(least), ..row.clone() };
                let heights = Value::Integers(row.heights().map(i128::from).collect());
                return Ok(Input(vec![Value::Integer(row.n as i128), heights]));
            }
        };
        let (mut random, greatest) = (Random::new(!seed), self.greatest_size());
        let size = match (size, shape) {
            (Some(size), _) => size.min(greatest),
            (None, Some(_)) => greatest,
            (None, None) => any_scale(&mut random, Interval::new(1, greatest as i128)) as usize,
        };

        let attempt = |attempt: u64| {
            let shapeless =
                if attempt == 0 && seed % 3 == 0 { Style::Corner } else { Style::Mixed };
            let style = shape.filter(|_| attempt < FAITHFUL_TRIES).map_or(shapeless, |shape| {
                let shape = if attempt < FAITHFUL_TRIES / 2 { shape } else { Shape::Uniform };
                Style::Worst(Recipe::worst(seed, shape))
            });
            let halvings = attempt.saturating_sub(FAITHFUL_TRIES);
            let size = (size >> halvings.min(31)).max(size.min(4));
            self.sample(&mut Taste::new(self.plan(), seed.wrapping_add(attempt << 40), size, style))
        };
        Ok((0..FAITHFUL_TRIES + OTHER_TRIES)
            .find_map(attempt)
            .unwrap_or_else(|| self.example().clone()))
    }
}
