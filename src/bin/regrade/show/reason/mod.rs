//! Why no fewer moves will do, in the row's own numbers. The work comes in, and the paragraphs and
//! tables of `text.rs` go out, for the terminal or the page to lay out. Each other file is one kind
//! of proof.

mod peaks;
mod sums;
mod text;
mod weights;

use crate::model::work::{Detail, Work};
pub use text::{Block, Reason};

/// No table has many more than `most` rows.
pub fn give(work: &Work, most: usize) -> Reason {
    let heading = match work.detail {
        Detail::Water => "Depths",
        Detail::Survey { .. } => "Why no smaller cut will do",
        Detail::Solve { .. } if work.answer.is_none() => "Why it cannot be done",
        Detail::Solve { .. } => "Why it cannot cost less",
        Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Drain { .. } => {
            "Why no fewer will do"
        }
    };
    let mut reason = Reason { heading, blocks: Vec::new(), most };
    match &work.detail {
        _ if work.n() == 0 => reason.say("The row is empty, so there is nothing to do."),
        Detail::Build(_) => sums::rises(work, &mut reason),
        Detail::BuildFrom { .. } => sums::rises_of_change(work, &mut reason),
        Detail::Level(_) => sums::gaps(work, &mut reason),
        Detail::Water => sums::depths(work, &mut reason),
        Detail::Drain { .. } => peaks::of_drain(work, &mut reason),
        Detail::Survey { survey, .. } => peaks::of_survey(work, survey, &mut reason),
        Detail::Solve { rules, solution } => match solution.weights() {
            Some(weights) => weights::prove(work, rules, weights, &mut reason),
            None => peaks::of_any_moves(work, solution.peak_costs(), &mut reason),
        },
    }
    reason
}
