//! A still picture, shaped for a slide. The work comes in, and SVG text goes out. This file lays out
//! the slide; `row.rs` and `steps.rs` draw its parts on the `canvas.rs`.

mod canvas;
mod row;
mod shapes;
mod steps;

use super::axes::Tick;
use super::markup::grouped;
use super::palette::{FAINT, GRID, INK};
use super::scene::{Mode, Scene};
use crate::model::text::shorten;
use crate::model::work::{Detail, Work};
use crate::show::{page, words};
use canvas::{Canvas, HEIGHT, Legend, WIDTH, length};
use shapes::Plot;

const MARGIN: f64 = 32.0;

/// How a picture shows the plan's steps.
#[derive(PartialEq)]
enum Steps {
    /// What is raised or lowered says it all.
    Implied,
    Slabs,
    Strip,
}

/// `source` names the input, to go before the facts.
pub fn draw(work: &Work, source: &str, mode: Mode) -> String {
    let scene = Scene::for_picture(work, mode);
    let steps = match work.detail {
        _ if mode == Mode::Quiz || scene.slots.is_binned() => Steps::Implied,
        Detail::Build(_) => Steps::Slabs,
        Detail::Level(_) | Detail::Solve { .. } => Steps::Strip,
        _ => Steps::Implied,
    };
    let (title, mut facts) = match mode {
        Mode::Answer => (words::title(work), words::facts(work)),
        Mode::Quiz => (words::question(work), vec![words::size(work) + "."]),
    };
    if matches!(work.detail, Detail::Solve { .. }) || mode == Mode::Quiz {
        facts.extend(words::task(work).map(|(label, sentence)| format!("{label}: {sentence}")));
    }

    let mut canvas = Canvas::default();
    let top = heading(&mut canvas, &title, &format!("{source}{}", grouped(&facts.join(" "))));
    let strip = if steps == Steps::Strip { steps::strip_height(work.moves().count()) } else { 0.0 };
    let left = MARGIN + 28.0 + widest(&scene.scale.ticks(8));
    let (width, height) = (WIDTH - MARGIN - 12.0 - left, HEIGHT - 108.0 - top - strip);
    let plot = Plot { scene: &scene, width, height };
    canvas.add(&format!(r#"<g transform="translate({left:.1} {top})">"#));
    axes(&mut canvas, &plot, left, strip);
    let mut legend = match steps {
        Steps::Slabs => steps::slabs(&mut canvas, &plot),
        Steps::Implied | Steps::Strip => row::layers(&mut canvas, &plot),
    };
    if strip > 0.0 {
        legend.extend(steps::strip(&mut canvas, &plot, strip));
    }
    row::annotate(&mut canvas, &plot);
    canvas.add("</g>");
    footer(&mut canvas, legend, scene.note());
    canvas.finish(&title)
}

/// Returns where the plot can start.
fn heading(canvas: &mut Canvas, title: &str, facts: &str) -> f64 {
    let title = grouped(title);
    let size = (13.0 * (WIDTH - 2.0 * MARGIN) / length(&title)).min(26.0);
    let attributes = format!(r#"font-size="{size:.0}" font-weight="700" fill="{}""#, INK.light);
    canvas.text(MARGIN, 46.0, &title, &attributes);
    let mut y = 53.0;
    for line in page::wrap(facts, 110) {
        y += 19.0;
        canvas.text(MARGIN, y, &line, "");
    }
    y + 42.0
}

fn footer(canvas: &mut Canvas, legend: Legend, note: Option<String>) {
    let mut x = MARGIN;
    for (fill, attributes, name) in legend {
        canvas.fill(&format!("M{x:.1} {}h16v16h-16Z", HEIGHT - 49.0), fill, attributes);
        x += 16.0;
        if !name.is_empty() {
            canvas.label(x + 6.0, HEIGHT - 36.0, name, "start", INK.light);
            x += 28.0 + 0.9 * length(name);
        }
    }
    note.iter().for_each(|note| canvas.text(MARGIN, HEIGHT - 13.0, note, r#"font-size="13""#));
}

fn widest(ticks: &[Tick]) -> f64 {
    ticks.iter().map(|tick| length(&grouped(&tick.label))).fold(0.0, f64::max)
}

fn axes(canvas: &mut Canvas, plot: &Plot<'_>, left: f64, strip: f64) {
    let (scene, bottom) = (plot.scene, plot.height + strip);
    for tick in scene.scale.ticks((plot.height / 24.0).clamp(2.0, 8.0) as i128) {
        let y = plot.height * (1.0 - tick.at);
        canvas.stroke(&format!("M0 {y:.1}H{:.1}", plot.width), GRID.light, "");
        canvas.label(-8.0, y + 5.0, &grouped(&tick.label), "end", FAINT.light);
    }
    let most = if scene.work.n() <= 20 && !scene.slots.is_section() { 20.0 } else { 10.0 };
    let fitting = plot.width / (widest(&scene.slots.ticks(10)) + 16.0);
    for tick in scene.slots.ticks(fitting.clamp(2.0, most) as i128) {
        let (x, label) = (plot.width * tick.at, grouped(&tick.label));
        canvas.stroke(&format!("M{x:.1} {bottom:.1}v5"), FAINT.light, "");
        let within = x.min(WIDTH - left - length(&label) / 2.0);
        canvas.label(within, bottom + 21.0, &label, "middle", FAINT.light);
    }
    canvas.stroke(&format!("M0 {bottom:.1}H{:.1}", plot.width), FAINT.light, r#"opacity=".5""#);
    let [across, up] = scene.axis_names();
    canvas.label(plot.width / 2.0, bottom + 42.0, &across, "middle", INK.light);
    let upright = format!(r#"transform="rotate(-90)" text-anchor="middle" fill="{}""#, INK.light);
    canvas.text(-plot.height / 2.0, MARGIN + 11.0 - left, &shorten(&up, 36), &upright);
}
