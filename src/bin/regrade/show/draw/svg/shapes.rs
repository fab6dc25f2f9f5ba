//! A scene's bands and lines as path data.

use std::ops::Range;

use crate::show::draw::scene::Scene;

/// Maps a scene onto a rectangle whose top left corner is the origin.
pub struct Plot<'a> {
    pub scene: &'a Scene<'a>,
    pub width: f64,
    pub height: f64,
}

impl Plot<'_> {
    pub fn y(&self, value: i128) -> f64 {
        self.height * (1.0 - self.scene.scale.fraction(value))
    }

    /// The left edge of a bar, or the position of a station.
    pub fn x(&self, slot: usize) -> f64 {
        self.width * self.scene.slots.left(slot)
    }

    pub fn middle(&self, slot: usize) -> f64 {
        self.width * self.scene.slots.middle(slot)
    }

    pub fn rectangle(&self, slots: &Range<usize>, top: f64, bottom: f64) -> String {
        format!("M{:.1} {top:.1}H{:.1}V{bottom:.1}H{0:.1}Z", self.x(slots.start), self.x(slots.end))
    }

    /// A band in each slot: bars, or in a section the area between two lines.
    pub fn area(&self, bands: &[Range<i128>]) -> String {
        if self.scene.slots.is_section() {
            let tops = bands.iter().map(|band| band.end).enumerate();
            let bottoms = bands.iter().map(|band| band.start).enumerate();
            return self.line(tops.chain(bottoms.rev())) + "Z";
        }
        // However thin a band is, it shows.
        let bar = |(slots, band): (Range<usize>, &Range<i128>)| {
            let bottom = self.y(band.start);
            self.rectangle(&slots, self.y(band.end).min(bottom - 0.8), bottom)
        };
        runs(bands).filter(|(_, band)| !band.is_empty()).map(bar).collect()
    }

    /// A section's puddles. Each is flat out to its banks, and the ground is drawn over it.
    pub fn pools(&self, bands: &[Range<i128>]) -> String {
        let segments = bands.windows(2).enumerate();
        let wet = segments.filter(|(_, ends)| ends.iter().any(|band| !band.is_empty()));
        let pool = |(slot, ends): (usize, &[Range<i128>])| {
            self.rectangle(&(slot..slot + 1), self.y(ends[0].end.min(ends[1].end)), self.height)
        };
        wet.map(pool).collect()
    }

    /// A line through a height at each of some stations.
    pub fn line(&self, points: impl Iterator<Item = (usize, i128)>) -> String {
        let point = |(slot, value)| format!("{:.1} {:.1}", self.x(slot), self.y(value));
        format!("M{}", Vec::from_iter(points.map(point)).join("L"))
    }

    /// A stroke across each bar, at its own height.
    pub fn caps(&self, heights: &[i64]) -> String {
        let cap = |(slots, &height): (Range<usize>, &i64)| {
            let (left, right) = (self.x(slots.start), self.x(slots.end));
            format!("M{left:.1} {:.1}H{right:.1}", self.y(height.into()))
        };
        runs(heights).map(cap).collect()
    }
}

/// Each run of equal items: its indexes, and the item.
fn runs<T: PartialEq>(items: &[T]) -> impl Iterator<Item = (Range<usize>, &T)> {
    let mut end = 0;
    items.chunk_by(|a, b| a == b).map(move |run| {
        end += run.len();
        (end - run.len()..end, &run[0])
    })
}
