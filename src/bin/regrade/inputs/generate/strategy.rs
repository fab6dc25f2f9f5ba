//! What the builder asks of whoever chooses the values.

use crate::inputs::compile::schema::Var;
use crate::inputs::propagate::domains::Domains;

/// Proposes values. It need not know the rules: the builder takes the nearest legal value.
pub trait Strategy {
    /// `attempt` counts the dead ends that the current turn has met.
    fn propose(&mut self, domains: &Domains<'_>, var: Var, attempt: usize) -> i128;

    /// All the values of the row just opened, if they are known. Only a range restricts them.
    fn propose_row(&mut self, _domains: &Domains<'_>, _var: Var) -> Option<Vec<i128>> {
        None
    }

    /// If so, an illegal proposal abandons the input.
    fn is_exact(&self) -> bool {
        false
    }

    /// The chance to narrow ranges for the whole input.
    fn before_input(&mut self, domains: &mut Domains<'_>);

    /// A list has been opened, and its length is known.
    fn before_list(&mut self, _domains: &Domains<'_>) {}

    /// The chance to narrow ranges for one turn.
    fn before_turn(&mut self, _domains: &mut Domains<'_>) {}
}
