//! The row itself, and what is pointed out on it.

use super::canvas::{Canvas, HATCH, Legend, PALE, RIPPLES, length};
use super::shapes::Plot;
use crate::show::draw::markup::grouped;
use crate::show::draw::palette::{GROUND, INK, LOWERED, PAPER, RAISED, TARGET, WATER};
use crate::show::draw::scene::{Layer, Marker, Paint};

const CRISP: &str = r#"shape-rendering="crispEdges""#;

pub fn layers(canvas: &mut Canvas, plot: &Plot<'_>) -> Legend {
    let scene = plot.scene;
    let mut legend = Legend::new();
    let water = scene.layers.iter().find(|layer| layer.paint == Paint::Water);
    let ripples = water.filter(|_| scene.slots.is_binned() && !scene.slots.is_section());
    for layer in &scene.layers {
        legend.extend(paint(canvas, plot, layer));
        if layer.paint == Paint::Water && scene.slots.is_binned() {
            // A pale band over blue would be a colour that means neither.
            let solids = scene.layers.iter().filter(|other| other.paint != Paint::Water);
            solids.for_each(|solid| canvas.fill(&plot.area(&solid.spread), PAPER.light, ""));
        }
    }
    ripples.iter().for_each(|water| canvas.fill(&plot.area(&water.spread), RIPPLES, ""));
    if scene.slots.is_binned() {
        return legend;
    }
    if !scene.slots.is_section() {
        seams(canvas, plot);
    } else if scene.deepest_cut.is_some() {
        let bed = plot.line((0..scene.work.n()).map(|at| (at, scene.work.end(at))));
        canvas.stroke(&bed, INK.light, r#"stroke-width="2" stroke-linejoin="round""#);
        legend.push((INK.light, "", "new bed"));
    }
    if let Some(target) = scene.work.target() {
        canvas.stroke(&plot.caps(target), PAPER.light, r#"stroke-width="7""#);
        canvas.stroke(&plot.caps(target), TARGET.light, r#"stroke-width="4""#);
        legend.retain(|&(fill, ..)| fill != TARGET.light);
        legend.push((TARGET.light, "", "target"));
    }
    legend
}

fn paint(canvas: &mut Canvas, plot: &Plot<'_>, layer: &Layer) -> Legend {
    let (colour, fill, attributes) = match layer.paint {
        Paint::Water => {
            let shape = if plot.scene.slots.is_section() { Plot::pools } else { Plot::area };
            canvas.fill(&shape(plot, &layer.spread), WATER.light, CRISP);
            return vec![(WATER.light, "", layer.name)];
        }
        Paint::Ground => (GROUND.light, GROUND.light, ""),
        Paint::Lowered => (LOWERED.light, HATCH, ""),
        Paint::Raised => (RAISED.light, RAISED.light, ""),
        Paint::Target => (TARGET.light, TARGET.light, r#"opacity=".2""#),
    };
    let mut legend = Legend::new();
    for (bands, fill, attributes, is_drawn) in [
        (&layer.spread, colour, PALE, layer.spread != layer.solid),
        (&layer.solid, fill, attributes, layer.solid.iter().any(|band| !band.is_empty())),
    ] {
        if is_drawn {
            canvas.fill(&plot.area(bands), fill, attributes);
            legend.push((fill, attributes, ""));
        }
    }
    legend.last_mut().into_iter().for_each(|last| last.2 = layer.name);
    legend
}

/// Lines that part the columns and, where there are few enough, the blocks.
fn seams(canvas: &mut Canvas, plot: &Plot<'_>) {
    let (n, scale) = (plot.scene.work.n(), plot.scene.scale);
    if n > 60 {
        return;
    }
    let mut path =
        String::from_iter((1..n).map(|at| format!("M{:.1} 0V{:.1}", plot.x(at), plot.height)));
    if scale.places == 0 && scale.high - scale.low <= 20 {
        let across = |level| format!("M0 {:.1}H{:.1}", plot.y(level), plot.width);
        path.extend((scale.low + 1..scale.high).map(across));
    }
    canvas.stroke(&path, PAPER.light, r#"stroke-opacity=".7""#);
}

/// The zero line, each column's height where there is room, the peak and the deepest cut.
pub fn annotate(canvas: &mut Canvas, plot: &Plot<'_>) {
    let scene = plot.scene;
    if (scene.scale.low..=scene.scale.high).contains(&0) {
        canvas.stroke(&format!("M0 {:.1}H{:.1}", plot.y(0), plot.width), INK.light, "");
    }
    let top_of = |slot: usize| {
        let solid = scene.layers.iter().filter(|layer| layer.paint != Paint::Water);
        plot.y(solid.map(|layer| layer.spread[slot].end).fold(scene.base, i128::max))
    };
    let labels = labels(plot);
    for (slot, label) in labels.iter().enumerate() {
        canvas.label(plot.middle(slot), top_of(slot) - 7.0, label, "middle", INK.light);
    }
    if let Some(Marker { column, name }) = &scene.peak {
        let slot = scene.slots.holding(*column);
        let (x, tip) =
            (plot.middle(slot), top_of(slot) - if labels.is_empty() { 3.0 } else { 23.0 });
        if tip > 0.0 {
            canvas.stroke(&format!("M{x:.1} -3V{tip:.1}"), INK.light, r#"stroke-dasharray="3 3""#);
        }
        let y = tip.min(-3.0);
        canvas.fill(&format!("M{x:.1} {y:.1}l-6-10h12Z"), INK.light, "");
        let (shift, anchor) = if x > plot.width / 2.0 { (-10.0, "end") } else { (10.0, "start") };
        canvas.label(x + shift, y, name, anchor, INK.light);
    }
    scene.deepest_cut.iter().for_each(|mark| deepest_cut(canvas, plot, mark));
}

/// A label for each column, or none if they do not all fit.
fn labels(plot: &Plot<'_>) -> Vec<String> {
    let (scene, work) = (plot.scene, plot.scene.work);
    if scene.slots.is_section() || scene.slots.is_binned() {
        return Vec::new();
    }
    let is_started = (0..work.n()).any(|column| work.start(column) != 0);
    let is_reshaped = work.outlet().is_none()
        && scene.layers.iter().any(|layer| [Paint::Raised, Paint::Lowered].contains(&layer.paint));
    let label = |column: usize| {
        let goal = work.target().map(|target| target[column].into());
        let goal = goal.or(is_reshaped.then(|| work.end(column))).filter(|_| is_started);
        let start = work.start(column);
        grouped(&match goal.filter(|&goal| goal != start) {
            Some(goal) => format!("{} → {}", work.decimal(start), work.decimal(goal)),
            None => work.heights.get(column).to_string(),
        })
    };
    let labels = Vec::from_iter((0..work.n()).map(label));
    if labels.iter().all(|label| length(label) + 6.0 < plot.x(1)) { labels } else { Vec::new() }
}

/// A line down through the cut, and its depth on a tag below.
fn deepest_cut(canvas: &mut Canvas, plot: &Plot<'_>, mark: &Marker) {
    let work = plot.scene.work;
    let (name, x) = (grouped(&mark.name), plot.middle(plot.scene.slots.holding(mark.column)));
    let [top, bed] = [work.start(mark.column), work.end(mark.column)].map(|height| plot.y(height));
    let y = (bed + 12.0).min(plot.height - 26.0);
    let line = format!("M{:.1} {top:.1}h10M{x:.1} {top:.1}V{:.1}", x - 5.0, y.max(bed));
    canvas.stroke(&line, INK.light, r#"stroke-width="2""#);
    let width = length(&name) + 6.0;
    let left = (x - width / 2.0).min(plot.width - width).max(0.0);
    let border = format!(r#"stroke="{}""#, INK.light);
    canvas.fill(&format!("M{left:.1} {y:.1}h{width:.1}v22H{left:.1}Z"), PAPER.light, &border);
    canvas.label(left + width / 2.0, y + 16.0, &name, "middle", INK.light);
}
