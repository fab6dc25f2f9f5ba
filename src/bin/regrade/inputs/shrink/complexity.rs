//! Which of two inputs is the simpler.

use crate::description::input::Input;
use crate::inputs::compile::schema::{Role, VarKind};
use crate::inputs::edit::draft::visit;
use crate::inputs::generate::enumerator::{SizeLimit, ValueSet};
use crate::inputs::space::InputSpace;

/// Less is simpler. The fields count in this order.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Complexity {
    pub tokens: usize,
    letters: usize,
    pub weight: usize,
    /// How many digits follow the points of all reals.
    places: u32,
    /// The greatest magnitude among the numbers that are no size. A real's point is left out.
    pub largest: u128,
    total: u128,
    negatives: usize,
    magnitudes: Vec<u128>,
}

impl Complexity {
    pub fn of(space: &InputSpace, input: &Input) -> Self {
        let mut of = Self { tokens: space.description().tokens(input), ..Self::default() };
        visit(space.schema(), input, &mut |var, _, value| {
            let variable = &space.schema().variables[var];
            let grain = variable.grain(value);
            let magnitude = (value / grain).unsigned_abs();
            of.places += variable.places - grain.ilog10();
            let is_size = variable.role == Role::Size;
            match variable.kind {
                VarKind::Derived => return,
                VarKind::Letter(_) => of.letters += 1,
                VarKind::Number if !is_size => of.largest = of.largest.max(magnitude),
                _ => {}
            }
            of.weight += usize::from(!matches!(variable.kind, VarKind::Choice | VarKind::Steps));
            of.total = of.total.saturating_add(magnitude);
            of.negatives += usize::from(value < 0);
            of.magnitudes.push(magnitude);
        });
        of
    }

    /// An input is *shorter* if this is less.
    pub fn length(&self) -> (usize, usize) {
        (self.tokens, self.letters)
    }

    /// Every shorter input, as [`InputSpace::enumerate`] gives them. Some may come twice.
    pub fn shorter(&self, space: &InputSpace, steps: usize) -> impl Iterator<Item = Option<Input>> {
        let fewer_letters = |letters| SizeLimit::Printed { tokens: self.tokens, letters };
        let limits = self.tokens.checked_sub(1).map(SizeLimit::tokens).into_iter();
        let limits = limits.chain(self.letters.checked_sub(1).map(fewer_letters));
        limits.flat_map(move |limit| space.enumerate(ValueSet::Whole, limit, steps))
    }
}
