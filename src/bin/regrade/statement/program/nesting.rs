//! Tries every end for each repeat that prose begins.

use std::collections::HashMap;

use super::proposal::{Amount, Proposals};

/// Past these, nesting would take too long. No real input comes near them.
const MOST_STEPS: usize = 40;
const MOST_REPEATS: usize = 10;

pub enum ProseStep {
    Values(Proposals),
    /// A repeat begins. Cases are likelier to last to the end, and lines to end at once.
    Repeat {
        count: Amount,
        is_lines: bool,
        doubt: u32,
        doubt_without: u32,
    },
}

pub fn nestings(steps: &[ProseStep]) -> Proposals {
    let repeats = steps.iter().filter(|step| matches!(step, ProseStep::Repeat { .. })).count();
    if steps.len() > MOST_STEPS || repeats > MOST_REPEATS {
        return Proposals::default();
    }
    nested(steps, 0, steps.len(), &mut HashMap::new())
}

fn nested(
    steps: &[ProseStep],
    from: usize,
    to: usize,
    known: &mut HashMap<(usize, usize), Proposals>,
) -> Proposals {
    if let Some(proposals) = known.get(&(from, to)) {
        return proposals.clone();
    }
    let proposals = match steps[from..to].first() {
        None => Proposals::blank(0),
        Some(ProseStep::Values(own)) => own.then(&nested(steps, from + 1, to, known)),
        Some(ProseStep::Repeat { count, is_lines, doubt, doubt_without }) => {
            let mut all = nested(steps, from + 1, to, known).doubted(*doubt_without);
            let ends =
                (from + 2..=to).filter(|&end| matches!(steps[end - 1], ProseStep::Values(_)));
            for (place, end) in ends.enumerate() {
                let is_likely = if *is_lines { place == 0 } else { end == to };
                let body =
                    nested(steps, from + 1, end, known).doubted(doubt + u32::from(!is_likely));
                all = all.or(body.repeated(count).then(&nested(steps, end, to, known)));
            }
            all
        }
    };
    known.insert((from, to), proposals.clone());
    proposals
}
