//! The problem and its answer in words, the same in the terminal and in the pictures.

use regrade::Direction;
use regrade::moves::{self, Goal, Rules, Span};

use crate::model::length::LengthUnit;
use crate::model::text::counted;
use crate::model::work::{Detail, Move, Work};

/// Past this many, moves are counted and not spelt out.
const MOST_MOVES: usize = 6;

/// The answer, as a headline.
pub fn title(work: &Work) -> String {
    let name = work.name();
    let Some(answer) = work.answer else { return format!("{name}: it cannot be done") };
    match work.detail {
        Detail::Survey { .. } => format!("{name}: a cut area of {answer}{}", area_unit(work)),
        Detail::Water => format!("{name}: {answer} trapped"),
        Detail::Solve { .. } => format!("{name}: a least cost of {answer}"),
        Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Drain { .. } => {
            match work.places {
                0 => format!("{name}: {}", counted(answer, "move")),
                _ => format!("{name}: moves that total {answer}"),
            }
        }
    }
}

/// A headline that keeps the answer back.
pub fn question(work: &Work) -> String {
    let asked = match work.detail {
        Detail::Survey { .. } => "how small a cut will do",
        Detail::Water => "how much is trapped",
        Detail::Solve { .. } => "what is the least cost",
        Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Drain { .. } => {
            "how few moves will do"
        }
    };
    format!("{}: {asked}?", work.name())
}

/// " m²", or nothing unless both headers give a unit.
pub fn area_unit(work: &Work) -> String {
    match (LengthUnit::of(&work.heights), work.distances().and_then(LengthUnit::of)) {
        (Some(up), Some(_)) => format!(" {}²", up.symbol),
        _ => String::new(),
    }
}

/// How much a station loses: "0.152 m".
pub fn cut(work: &Work, station: usize) -> String {
    let unit =
        LengthUnit::of(&work.heights).map_or(String::new(), |unit| format!(" {}", unit.symbol));
    format!("{}{unit}", work.decimal(work.cut(station)))
}

pub fn noun(work: &Work) -> &'static str {
    if work.distances().is_some() { "station" } else { "column" }
}

/// "10 columns".
pub fn size(work: &Work) -> String {
    counted(work.n(), noun(work))
}

/// Short sentences to go under the headline.
pub fn facts(work: &Work) -> Vec<String> {
    let size = size(work);
    let Some(survey) = work.as_survey() else {
        return vec![match work.moves().count() {
            0 => format!("{size}."),
            steps => format!("{size}, {}.", counted(steps, "step")),
        }];
    };
    let divide = work.peak().map(|peak| format!("Divide at {}.", work.place(peak)));
    let deepest = work
        .deepest_cut()
        .map(|station| format!("Deepest cut {} at {}.", cut(work, station), work.place(station)));
    [Some(format!("{size}, {survey}.")), divide, deepest].into_iter().flatten().collect()
}

/// "lower columns 1–3 by 2", with its cost if moves have their own.
pub fn step(work: &Work, step: &Move) -> String {
    let words = format!("{} {} by {}", step.verb(), work.places_of(&step.columns), step.times());
    if step.cost == step.times() { words } else { format!("{words}, for {}", step.cost) }
}

/// What is asked, and what may be done: each a label and a sentence.
pub fn task(work: &Work) -> [(&'static str, String); 2] {
    let [goal, moves] = match &work.detail {
        Detail::Build(_) => [
            "Build the target from nothing, in the fewest moves.",
            "Raise any range of columns by 1.",
        ],
        Detail::BuildFrom { .. } => [
            "Turn the row into the target, in the fewest moves.",
            "Raise or lower any range of columns by 1.",
        ],
        Detail::Level(_) => [
            "Bring every column to zero, in the fewest moves.",
            "Lower a range that touches either end by 1, or raise the whole row by 1.",
        ],
        Detail::Drain { .. } => [
            "Leave no puddle, in the fewest moves. Rain runs off both ends.",
            "Lower one column by 1, by breaking its top block.",
        ],
        Detail::Survey { survey, .. } => {
            let goal = format!("Shed all rain with the least cut area: {survey}.");
            return [("Goal", goal), ("Move", "Cut the ground at any station. Never fill.".into())];
        }
        Detail::Water => {
            let [goal, rule] = ["Find how much rain the row traps.", "Rain runs off both ends."];
            return [("Goal", goal.into()), ("Rule", rule.into())];
        }
        Detail::Solve { rules, .. } => {
            let goal = format!("{}, at the least cost.", goal(work, rules));
            return [("Goal", goal), ("Move", moves(rules.moves()))];
        }
    };
    [("Goal", goal.into()), ("Move", moves.into())]
}

fn goal(work: &Work, rules: &Rules) -> String {
    let margin = match work.places {
        0 => String::new(),
        _ => format!(" by {} or more", work.decimal(rules.step().into())),
    };
    match rules.goal() {
        Goal::Zero if rules.target().is_some() => "Turn the row into the target".into(),
        Goal::Zero => "Bring every column to zero".into(),
        Goal::Equal => "Make all the columns equal".into(),
        Goal::NonDecreasing => "Make a row that never falls".into(),
        Goal::NonIncreasing => "Make a row that never rises".into(),
        Goal::Increasing => format!("Make each column higher than the one before{margin}"),
        Goal::Decreasing => format!("Make each column lower than the one before{margin}"),
        Goal::Unimodal => "Make a row that never rises again once it has fallen".into(),
        Goal::StrictlyUnimodal => {
            format!("Make each column rise{margin} up to a peak, and each after it fall{margin}")
        }
        other => format!("Make the row {other}"),
    }
}

fn moves(moves: &[moves::Move]) -> String {
    let mut listed = Vec::from_iter(moves.iter().take(MOST_MOVES).map(priced));
    if moves.len() > MOST_MOVES {
        listed.push(format!("or one of {} more", moves.len() - MOST_MOVES));
    }
    let sentence = listed.join("; ");
    let (first, rest) = sentence.split_at(sentence.len().min(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// "lower any range by 1 (cost 3)".
pub fn priced(kind: &moves::Move) -> String {
    let price = if kind.cost() == 0 { "free".into() } else { format!("cost {}", kind.cost()) };
    format!("{} {} by 1 ({price})", verb(kind.direction()), span(kind.span()))
}

pub fn verb(direction: Option<Direction>) -> &'static str {
    match direction {
        Some(Direction::Raise) => "raise",
        Some(Direction::Lower) => "lower",
        None => "raise or lower",
    }
}

pub fn span(span: Span) -> String {
    match span {
        Span::One | Span::Width(1) => "one column".into(),
        Span::Range => "any range".into(),
        Span::Prefix => "any range from the left end".into(),
        Span::Suffix => "any range to the right end".into(),
        Span::All => "the whole row".into(),
        Span::Width(width) => format!("any {width} neighbours"),
        Span::Columns { start, end } if start + 1 == end => format!("column {end}"),
        Span::Columns { start, end } => format!("columns {}–{end}", start + 1),
        other => other.to_string(),
    }
}
