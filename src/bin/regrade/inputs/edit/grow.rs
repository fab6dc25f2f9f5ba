//! The inputs that are one step larger than a given one.

use super::dimensions::dimensions;
use super::draft::Draft;
use crate::description::input::Input;
use crate::inputs::space::InputSpace;

impl InputSpace {
    /// Each has one more item in some list, or the values of one variable greater by 1.
    pub fn one_step_larger(&self, input: &Input) -> impl Iterator<Item = Input> {
        let draft = Draft::of(self, input);
        let lists = dimensions(&draft).into_iter();
        let longer = lists.map(|list| list.doubled(&draft, list.extent - 1..list.extent, false));
        let raise =
            |var| draft.edited(|draft| draft.change(var, &[], |value| value.saturating_add(1)));
        let drafts = Vec::from_iter(self.free_vars().map(raise).chain(longer));
        drafts.into_iter().filter_map(|draft| draft.repair(None)).filter(move |new| new != input)
    }
}
