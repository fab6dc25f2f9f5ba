//! All that the page's script is told. Heights are exact; only places across the plot are floats.

use regrade::survey::Outlet;
use serde::Serialize;

use super::frames::{Bins, Exact, Frame, frames};
use super::game::Game;
use crate::model::work::{Detail, Work};
use crate::show::draw::axes::{Scale, Tick};
use crate::show::draw::markup::grouped;
use crate::show::draw::scene::{Marker, Mode, Scene};
use crate::show::words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Data {
    is_quiz: bool,
    /// The headline and facts that a quiz keeps back.
    title: String,
    facts: String,
    places: u32,
    /// The left edge of each bar and the right edge of the last, or each station, from 0 to 1.
    x: Vec<f64>,
    /// Sets of ticks for the horizontal axis, the fullest first.
    ticks: Vec<Vec<(f64, String)>>,
    is_section: bool,
    is_whole: bool,
    is_from_zero: bool,
    /// Whether rain runs off the left end, and the right.
    outlets: Option<[bool; 2]>,
    poses_water: bool,
    /// The lowest and highest height in view, without the plan and with it.
    posed_view: [Exact; 2],
    solved_view: [Exact; 2],
    start: Bins,
    target: Option<Bins>,
    frames: Vec<Frame>,
    /// What the running total is, and what it comes to.
    measure: &'static str,
    answer: Option<String>,
    peak: Option<Pointer>,
    deepest_cut: Option<Pointer>,
    game: Option<Game>,
}

#[derive(Serialize)]
struct Pointer {
    slot: usize,
    name: String,
}

impl Data {
    /// `scene` has the answer, whatever the `mode`.
    pub fn new(scene: &Scene<'_>, mode: Mode, facts: String) -> Self {
        let (work, slots) = (scene.work, &scene.slots);
        let start = Vec::from_iter((0..work.n()).map(|column| work.start(column)));
        let target = work.target().map(|row| {
            Bins::of(&Vec::from_iter(row.iter().map(|&height| height.into())), slots, None)
        });
        let rounded = |share: f64| (share * 1e5).round() / 1e5;
        let tick = |Tick { at, label }| (rounded(at), grouped(&label));
        let view = |scale: Scale| [Exact(scale.low), Exact(scale.high)];
        let pointer =
            |mark: &Marker| Pointer { slot: slots.holding(mark.column), name: grouped(&mark.name) };
        Self {
            is_quiz: mode == Mode::Quiz,
            title: grouped(&words::title(work)),
            facts,
            places: work.places,
            x: (0..=slots.len()).map(|slot| rounded(slots.left(slot))).collect(),
            ticks: [30, 15, 10, 5, 3]
                .map(|most| slots.ticks(most).into_iter().map(tick).collect())
                .into(),
            is_section: slots.is_section(),
            is_whole: !slots.is_binned(),
            is_from_zero: work.is_from_zero(),
            outlets: work.outlet().map(|outlet| [outlet != Outlet::Right, outlet != Outlet::Left]),
            poses_water: scene.poses_water(),
            posed_view: view(Scene::scale(work, Mode::Quiz)),
            solved_view: view(scene.scale),
            start: Bins::of(&start, slots, work.outlet()),
            target,
            frames: frames(work, slots, start),
            measure: measure(work),
            answer: work
                .answer
                .map(|answer| grouped(&answer.to_string()) + &words::area_unit(work)),
            peak: scene.peak.as_ref().map(pointer),
            deepest_cut: scene.deepest_cut.as_ref().map(pointer),
            game: (work.n() > 0 && !slots.is_binned()).then(|| Game::of(work)).flatten(),
        }
    }
}

fn measure(work: &Work) -> &'static str {
    match work.detail {
        Detail::Build(_) | Detail::BuildFrom { .. } | Detail::Level(_) | Detail::Drain { .. } => {
            "Moves"
        }
        Detail::Survey { .. } => "Area cut",
        Detail::Water => "Water",
        Detail::Solve { .. } => "Cost",
    }
}
