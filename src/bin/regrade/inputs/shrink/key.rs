//! Which of two inputs is the simpler.

use crate::description::input::Input;
use crate::inputs::InputSpace;
use crate::inputs::draft::visit;
use crate::inputs::odometer::{Alphabet, Reach};
use crate::inputs::plan::{Kind, Role};

/// No fault needs values up to this for their size alone.
pub const PLAINLY_SMALL: u128 = 1000;

/// Less is simpler. The fields count in this order.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key {
    pub tokens: usize,
    letters: usize,
    /// Values and letters.
    pub weight: usize,
    /// Of the numbers that are no length.
    pub largest: u128,
    total: u128,
    negatives: usize,
    sizes: Vec<u128>,
}

impl Key {
    pub fn of(form: &InputSpace, input: &Input) -> Self {
        let mut key = Self { tokens: form.description().tokens(input), ..Self::default() };
        visit(form.plan(), input, &mut |var, _, value| {
            let (variable, size) = (&form.plan().variables[var], value.unsigned_abs());
            key.weight += usize::from(variable.kind != Kind::Choice);
            key.letters += usize::from(matches!(variable.kind, Kind::Letter(_)));
            if variable.kind == Kind::Number && variable.role != Role::Size {
                key.largest = key.largest.max(size);
            }
            key.total = key.total.saturating_add(size);
            key.negatives += usize::from(value < 0);
            key.sizes.push(size);
        });
        key
    }

    pub fn size(&self) -> (usize, usize) {
        (self.tokens, self.letters)
    }

    /// Gives `take` every input with fewer tokens, or as many and fewer letters. Some may come twice.
    ///
    /// False if `take` declined one, or if `patience` ran out.
    pub fn each_shorter(
        &self,
        form: &InputSpace,
        patience: usize,
        take: &mut dyn FnMut(Input) -> bool,
    ) -> bool {
        let reaches = [
            self.tokens.checked_sub(1).map(Reach::tokens),
            self.letters
                .checked_sub(1)
                .map(|letters| Reach::Printed { tokens: self.tokens, letters }),
        ];
        let mut reaches = reaches.into_iter().flatten();
        reaches.all(|reach| form.each_input(Alphabet::Whole, reach, patience, take))
    }
}
