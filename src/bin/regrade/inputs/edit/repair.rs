//! The strategy that proposes a draft's values, and so gives the legal input that is most like it.

use super::draft::Draft;
use crate::description::input::Input;
use crate::inputs::compile::schema::{ListId, Role, Var, VarKind};
use crate::inputs::generate::sampler::Sampler;
use crate::inputs::generate::strategy::Strategy;
use crate::inputs::interval::Interval;
use crate::inputs::propagate::domains::Domains;

impl Draft<'_> {
    /// Values that the draft lacks come from `filler`, or are the simplest. Nothing at a dead end.
    pub fn repair(&self, filler: Option<Sampler>) -> Option<Input> {
        self.space.generate(&mut Repairer { draft: self, filler })
    }
}

struct Repairer<'a> {
    draft: &'a Draft<'a>,
    filler: Option<Sampler>,
}

impl Repairer<'_> {
    /// The draft's lengths are fixed first, so that the counts before them follow.
    fn keep_length(&self, domains: &mut Domains<'_>, list: ListId) {
        let length = domains.schema.lists[list].length;
        let lengths = self.draft.lengths(list, &domains.address()).into_iter();
        let hull =
            lengths.map(|(_, length)| Interval::point(length as i128)).reduce(Interval::join);
        if let Some(hull) = hull.filter(|_| !domains.schema.variables[length].follows_position) {
            domains.narrow(length, hull);
        }
    }
}

impl Strategy for Repairer<'_> {
    fn before_input(&mut self, domains: &mut Domains<'_>) {
        (0..domains.schema.lists.len()).for_each(|list| self.keep_length(domains, list));
    }

    fn before_list(&mut self, domains: &Domains<'_>) {
        self.filler.iter_mut().for_each(|filler| filler.before_list(domains));
    }

    fn before_turn(&mut self, domains: &mut Domains<'_>) {
        let (schema, Some(open)) = (domains.schema, domains.open.last()) else { return };
        schema.lists[open.list].nested.iter().for_each(|&list| self.keep_length(domains, list));
    }

    fn propose(&mut self, domains: &Domains<'_>, var: Var, attempt: usize) -> i128 {
        let variable = &domains.schema.variables[var];
        match (self.draft.get(var, &domains.address()), &mut self.filler) {
            (Some(value), _) if variable.kind == VarKind::Choice => value,
            (Some(value), _) => value.saturating_sub(attempt as i128),
            (None, Some(filler)) if variable.role != Role::Size => {
                filler.propose(domains, var, attempt)
            }
            (None, _) => 0,
        }
    }
}
