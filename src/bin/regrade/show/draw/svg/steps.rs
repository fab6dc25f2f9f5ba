//! A plan's steps in a still picture, for a row that is drawn whole.

use super::canvas::{BLACK, Canvas, Legend, length};
use super::shapes::Plot;
use crate::show::draw::markup::grouped;
use crate::show::draw::palette::{INK, LOWERED, PAPER, RAISED};
use crate::show::words;

const SLABS: [&str; 5] = ["#56b4e9", "#f0b43c", "#7fd1b9", "#f0e442", "#dda6c4"];
/// The space between the row and the strip of steps.
const GAP: f64 = 14.0;

/// Build's steps, each a slab that lies on those before.
pub fn slabs(canvas: &mut Canvas, plot: &Plot<'_>) -> Legend {
    let work = plot.scene.work;
    let outline = format!(r#"stroke="{}" stroke-width="1.5""#, PAPER.light);
    let outline = if work.n() <= 60 { &outline } else { "" };
    let mut built = vec![0; work.n()];
    for (index, step) in work.moves().enumerate() {
        let base = built[step.columns.start];
        built[step.columns.clone()].fill(base + step.change.units);
        let (left, right) = (plot.x(step.columns.start), plot.x(step.columns.end));
        let bottom = plot.y(base);
        let top = plot.y(base + step.change.units).min(bottom - 0.8);
        let colour = SLABS[index % SLABS.len()];
        canvas.fill(&plot.rectangle(&step.columns, top, bottom), colour, outline);
        let labels =
            [grouped(&format!("step {}: +{}", index + 1, step.times())), format!("{}", index + 1)];
        let label = labels.iter().find(|label| length(label) + 4.0 < right - left);
        if let Some(label) = label.filter(|_| bottom - top > 17.0) {
            let (x, y) = (f64::midpoint(left, right), f64::midpoint(top, bottom) + 5.0);
            canvas.label(x, y, label, "middle", BLACK);
        }
    }
    Vec::from_iter(work.moves().next().map(|_| (SLABS[0], "", "each slab is one step")))
}

pub fn strip_height(steps: usize) -> f64 {
    match steps {
        1..=10 => (24.0 * steps as f64).min(170.0) + GAP,
        11..=30 => 120.0 + GAP,
        // More would merge into one slab.
        _ => 0.0,
    }
}

/// The steps one under another below the row, each across the columns that it moves.
pub fn strip(canvas: &mut Canvas, plot: &Plot<'_>, height: f64) -> Legend {
    let work = plot.scene.work;
    let pitch = (height - GAP) / work.moves().count() as f64;
    for (index, step) in work.moves().enumerate() {
        let top = plot.height + GAP - 2.0 + pitch * index as f64;
        let bottom = top + pitch * 0.86;
        let colour = if step.change.units < 0 { LOWERED } else { RAISED };
        canvas.fill(&plot.rectangle(&step.columns, top, bottom), colour.light, "");
        let caption = grouped(&format!("{}. {}", index + 1, words::step(work, &step)));
        let (left, right) = (plot.x(step.columns.start), plot.x(step.columns.end));
        let places = [
            (right - left, f64::midpoint(left, right), "middle", BLACK),
            (plot.width - right, right + 6.0, "start", INK.light),
            (left, left - 6.0, "end", INK.light),
        ];
        let fitting = [caption, format!("{}.", index + 1)].into_iter().find_map(|text| {
            Some((places.into_iter().find(|place| place.0 > 0.87 * length(&text))?, text))
        });
        if let Some(((_, x, anchor, fill), caption)) = fitting.filter(|_| pitch >= 14.0) {
            let attributes = format!(r#"text-anchor="{anchor}" font-size="13" fill="{fill}""#);
            canvas.text(x, f64::midpoint(top, bottom) + 4.5, &caption, &attributes);
        }
    }
    let ways = [(-1, LOWERED, "a step that lowers"), (1, RAISED, "a step that raises")];
    let made =
        ways.into_iter().filter(|way| work.moves().any(|step| step.change.units.signum() == way.0));
    made.map(|(_, colour, name)| (colour.light, "", name)).collect()
}
