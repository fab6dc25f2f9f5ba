//! What a picture shows, apart from how it is drawn.

use std::ops::Range;

use super::axes::Scale;
use super::slots::Slots;
use crate::model::decimal::Row;
use crate::model::text::shorten;
use crate::model::work::{Detail, Work};
use crate::show::words;

/// The columns that the SVG and the page draw one by one, and their bins for a longer row.
const PICTURE: Viewport = Viewport { columns: 300, bins: 150 };

#[derive(Clone, Copy)]
pub struct Viewport {
    pub columns: usize,
    pub bins: usize,
}

/// Whether a picture gives the answer, or keeps it back.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Answer,
    Quiz,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    Ground,
    Lowered,
    Raised,
    Water,
    Target,
}

/// One paint, with the heights that it covers in each slot. Later layers cover earlier ones.
pub struct Layer {
    pub paint: Paint,
    pub name: &'static str,
    /// Where it covers every column of the slot.
    pub solid: Vec<Range<i128>>,
    /// From the lowest to the highest that it covers in any.
    pub spread: Vec<Range<i128>>,
}

/// A column that is pointed out. It has a slot of its own wherever there is room.
pub struct Marker {
    pub column: usize,
    pub name: String,
}

pub struct Scene<'a> {
    pub work: &'a Work,
    pub slots: Slots<'a>,
    pub scale: Scale,
    /// Where columns stand or hang from.
    pub base: i128,
    pub layers: Vec<Layer>,
    pub peak: Option<Marker>,
    pub deepest_cut: Option<Marker>,
}

type Band<'a> = &'a dyn Fn(usize) -> Range<i128>;

impl<'a> Scene<'a> {
    pub fn for_picture(work: &'a Work, mode: Mode) -> Self {
        Self::new(work, mode, Self::scale(work, mode), PICTURE)
    }

    pub fn scale(work: &Work, mode: Mode) -> Scale {
        let target = work.target();
        let other = |column: usize| match (target, mode) {
            (Some(target), _) => target[column].into(),
            (None, Mode::Answer) => work.end(column),
            (None, Mode::Quiz) => work.start(column),
        };
        Scale::of_heights(work, (0..work.n()).flat_map(|at| [work.start(at), other(at)]))
    }

    pub fn new(work: &'a Work, mode: Mode, scale: Scale, room: Viewport) -> Self {
        let is_solved = mode == Mode::Answer && work.answer.is_some();
        let peak = work.peak().filter(|_| is_solved).map(|column| Marker {
            column,
            name: if work.as_survey().is_some() { "divide" } else { "peak" }.into(),
        });
        let deepest_cut = work.deepest_cut().filter(|_| is_solved).map(|column| Marker {
            column,
            name: format!("deepest cut {}", words::cut(work, column)),
        });
        let pinned = Vec::from_iter(peak.iter().chain(&deepest_cut).map(|mark| mark.column));
        let slots = match work.n() > room.columns {
            true => Slots::binned(work, room.bins, &pinned),
            false => Slots::whole(work),
        };
        let base = if work.is_from_zero() { 0 } else { scale.low };
        let mut scene = Self { work, slots, scale, base, layers: Vec::new(), peak, deepest_cut };
        scene.layers = if is_solved { scene.solved_layers() } else { scene.posed_layers() };
        scene.layers.retain(|layer| layer.spread.iter().any(|band| !band.is_empty()));
        scene
    }

    /// Whether the puddles are part of the question, and not its answer.
    pub fn poses_water(&self) -> bool {
        matches!(self.work.detail, Detail::Drain { .. } | Detail::Survey { .. })
    }

    fn posed_layers(&self) -> Vec<Layer> {
        let mut layers = Vec::from_iter(self.poses_water().then(|| self.water("water")));
        layers.push(self.ground("the row", Work::start));
        layers.extend(self.work.target().map(|target| {
            self.layer(Paint::Target, "target", &|column| self.column_of(target[column].into()))
        }));
        layers
    }

    fn solved_layers(&self) -> Vec<Layer> {
        let work = self.work;
        let cut = |name| self.layer(Paint::Lowered, name, &|at| work.end(at)..work.start(at));
        let added = |name| self.layer(Paint::Raised, name, &|at| work.start(at)..work.end(at));
        let kept = || self.ground("kept", Work::end);
        match work.detail {
            Detail::Build(_) => vec![self.ground("built", Work::end)],
            Detail::Solve { .. } if work.is_from_zero() && work.target().is_none() => {
                vec![self.ground("the row", Work::start)]
            }
            Detail::BuildFrom { .. } | Detail::Solve { .. } => {
                vec![self.ground("start", Work::start), cut("lowered"), added("raised")]
            }
            Detail::Level(_) => vec![self.ground("the row", Work::start)],
            Detail::Drain { .. } => vec![self.water("water before"), kept(), cut("broken")],
            Detail::Survey { .. } => vec![self.water("puddles before"), kept(), cut("cut")],
            Detail::Water => vec![self.water("water"), self.ground("ground", Work::start)],
        }
    }

    fn ground(&self, name: &'static str, top: fn(&Work, usize) -> i128) -> Layer {
        self.layer(Paint::Ground, name, &|column| self.column_of(top(self.work, column)))
    }

    fn water(&self, name: &'static str) -> Layer {
        self.layer(Paint::Water, name, &|column| {
            let ground = self.work.start(column);
            ground..ground + self.work.depth(column)
        })
    }

    fn layer(&self, paint: Paint, name: &'static str, band: Band<'_>) -> Layer {
        let bands = self.slots.columns.iter().map(|columns| merged(columns.clone().map(band)));
        let (solid, spread) = bands.unzip();
        Layer { paint, name, solid, spread }
    }

    /// The band that a column of this height fills.
    fn column_of(&self, height: i128) -> Range<i128> {
        self.base.min(height)..self.base.max(height)
    }

    pub fn note(&self) -> Option<String> {
        let (bins, noun) = (self.slots.len(), words::noun(self.work));
        self.slots.is_binned().then(|| {
            format!("Binned: each of {bins} bins is shaded from its lowest {noun} to its highest.")
        })
    }

    /// The names of the horizontal and vertical axes.
    pub fn axis_names(&self) -> [String; 2] {
        let name = |row: &Row, plain: &str| shorten(row.name.as_deref().unwrap_or(plain), 48);
        let distances = self.work.distances().filter(|_| self.slots.is_section());
        let across = distances.map_or(words::noun(self.work).into(), |row| name(row, "distance"));
        [across, name(&self.work.heights, "height")]
    }
}

/// What all of `bands` cover, and the span of what any does. An empty result still has a height,
/// so that a section's outline can pass through it.
fn merged(bands: impl Iterator<Item = Range<i128>>) -> (Range<i128>, Range<i128>) {
    let (mut floor, mut ceiling, mut low, mut high) = (i128::MIN, i128::MAX, i128::MAX, i128::MIN);
    for band in bands {
        (floor, ceiling) = (floor.max(band.start), ceiling.min(band.end));
        if !band.is_empty() {
            (low, high) = (low.min(band.start), high.max(band.end));
        }
    }
    (floor..ceiling.max(floor), if low < high { low..high } else { floor..floor })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::row_problem::RowProblem;

    fn ground<'a>(scene: &'a Scene<'_>) -> &'a Layer {
        scene.layers.iter().find(|layer| layer.paint == Paint::Ground).unwrap()
    }

    #[test]
    fn a_bin_spans_its_lowest_and_highest_column() {
        let mut row = vec![50; 100_000];
        (row[777], row[778]) = (99, 1);
        for problem in [RowProblem::Build, RowProblem::Level, RowProblem::Water] {
            let work = Work::new(problem, Row::of_integers(row.clone())).unwrap();
            let scene = Scene::for_picture(&work, Mode::Answer);
            let (layer, slot) = (ground(&scene), scene.slots.holding(777));
            assert_eq!((&layer.solid[slot], &layer.spread[slot]), (&(0..1), &(0..99)));
            assert_eq!((&layer.solid[slot + 1], &layer.spread[slot + 1]), (&(0..50), &(0..50)));
        }
    }

    #[test]
    fn the_kept_peak_has_a_slot_to_itself() {
        let row = Vec::from_iter((0..10_000).map(|at| at * at % 1009 + 1));
        let work = Work::new(RowProblem::Drain, Row::of_integers(row.clone())).unwrap();
        let (scene, peak) = (Scene::for_picture(&work, Mode::Answer), work.peak().unwrap());
        let slot = scene.slots.holding(peak);
        assert!(scene.slots.len() <= PICTURE.bins && scene.slots.columns[slot] == (peak..peak + 1));
        assert_eq!(ground(&scene).solid[slot].end, row[peak].into());
    }
}
