//! The scene in block characters. Each paint has its own character, so colour is optional.

use std::ops::Range;

use anstyle::{AnsiColor, Style};

use super::scene::{Marker, Mode, Paint, Scene, Viewport};
use crate::model::work::{Detail, Work};
use crate::show::page::Page;

const MOST_ROWS: i128 = 14;
/// Heights that only some of a bin's columns reach.
const PALE: char = '░';

/// The character at one place, and its paint.
type Glyph = Option<(char, Paint)>;

/// A line of labels under the picture: its sign, what that means, and a label for each slot.
type Caption = (&'static str, &'static str, Vec<String>);

pub fn draw(work: &Work, page: &mut Page) {
    let scale = Scene::scale(work, Mode::Answer);
    let step = scale.round_step(MOST_ROWS);
    // Row k covers the heights from k to k + 1 steps.
    let rows = scale.low.div_euclid(step)..-(-scale.high).div_euclid(step);
    let gutter =
        (rows.start..=rows.end).map(|row| scale.label(row * step).len()).max().unwrap_or(1);
    let room = page.width.saturating_sub(gutter + 4).max(2);
    let scene = Scene::new(work, Mode::Answer, scale, Viewport { columns: room, bins: room });
    let mut captions = heights(&scene);
    let shares = Shares::new(scene.slots.len(), &captions, room);
    captions.retain(|(_, _, labels)| labels.iter().all(|label| label.len() < shares.each));
    captions.push(places(&scene));
    let stacks = Vec::from_iter((0..shares.count).map(|slot| stack(&scene, slot, step, &rows)));
    let mut line = |label: &str, axis: char, text: String| {
        page.verbatim(format!("  {label:>gutter$} {axis}{text}").trim_end().to_owned() + "\n")
    };
    let pointer =
        |mark: &Marker, arrow: &str| shares.labels([(scene.slots.holding(mark.column), arrow)]);

    scene.peak.iter().for_each(|peak| line("", ' ', pointer(peak, "▼")));
    let rule = "─".repeat(shares.width());
    if rows.end == 0 {
        line("0", '┼', rule.clone());
    }
    for row in rows.clone().rev() {
        let edge = if row >= 0 { row + 1 } else { row };
        let cells = stacks.iter().map(|stack| stack[(row - rows.start) as usize]);
        line(&scale.label(edge * step), '┤', shares.cells(cells));
        if row == 0 {
            line("0", '┼', rule.clone());
        }
    }
    if rows.start > 0 {
        line(&scale.label(rows.start * step), '┴', rule);
    }
    scene.deepest_cut.iter().for_each(|cut| line("", ' ', pointer(cut, "▲")));
    for (sign, _, labels) in &captions {
        line(sign, ' ', shares.labels(labels.iter().map(String::as_str).enumerate()));
    }
    page.verbatim('\n');
    page.paragraph(&legend(&scene, &stacks, &captions).join(" · "));
    scene.note().iter().for_each(|note| page.paragraph(note));
}

fn heights(scene: &Scene<'_>) -> Vec<Caption> {
    let work = scene.work;
    if scene.slots.is_binned() {
        return Vec::new();
    }
    let labels = |height: &dyn Fn(usize) -> i128| {
        Vec::from_iter((0..work.n()).map(|column| work.decimal(height(column)).to_string()))
    };
    let given = (0..work.n()).map(|column| work.heights.get(column).to_string());
    let mut captions = vec![("h", "height", given.collect())];
    // For the other problems, the picture says as much.
    if let Detail::Solve { rules, .. } = &work.detail {
        captions.extend(match rules.target() {
            Some(target) => Some(("→", "target", labels(&|column| target[column].into()))),
            None if work.is_from_zero() => None,
            None => work.answer.map(|_| ("→", "result", labels(&|column| work.end(column)))),
        });
    }
    captions
}

fn places(scene: &Scene<'_>) -> Caption {
    let firsts = scene.slots.columns.iter().map(|columns| columns.start);
    match scene.work.distances() {
        Some(row) => {
            ("x", "distance, not to scale", firsts.map(|at| row.get(at).to_string()).collect())
        }
        None => ("#", "column", firsts.map(|at| (at + 1).to_string()).collect()),
    }
}

fn legend(scene: &Scene<'_>, stacks: &[Vec<Glyph>], captions: &[Caption]) -> Vec<String> {
    let is_drawn = |paint| stacks.iter().flatten().flatten().any(|cell| cell.1 == paint);
    let layers = scene.layers.iter().filter(|layer| is_drawn(layer.paint));
    let mut legend =
        Vec::from_iter(layers.map(|layer| format!("{} {}", glyph(layer.paint), layer.name)));
    legend.extend(scene.peak.iter().map(|peak| format!("▼ {}", peak.name)));
    legend.extend(scene.deepest_cut.iter().map(|_| "▲ deepest cut".into()));
    legend.extend(captions.iter().map(|(sign, meaning, _)| format!("{sign} {meaning}")));
    legend
}

fn glyph(paint: Paint) -> char {
    match paint {
        Paint::Ground => '█',
        Paint::Lowered => '╳',
        Paint::Raised => '▒',
        Paint::Water => '~',
        Paint::Target => '□',
    }
}

fn style(paint: Paint) -> Style {
    match paint {
        Paint::Ground => Style::new(),
        Paint::Lowered => AnsiColor::Red.on_default(),
        Paint::Raised => AnsiColor::Yellow.on_default(),
        Paint::Target => AnsiColor::Magenta.on_default(),
        Paint::Water => AnsiColor::Cyan.on_default(),
    }
}

/// One slot's cells, from the bottom up. However thin a band is, it shows.
fn stack(scene: &Scene<'_>, slot: usize, step: i128, rows: &Range<i128>) -> Vec<Glyph> {
    let mut cells = vec![None; (rows.end - rows.start) as usize];
    let mut put = |row: i128, glyph: char, paint: Paint| {
        cells[(row.clamp(rows.start, rows.end - 1) - rows.start) as usize] = Some((glyph, paint));
    };
    let nearest = |height: i128| (2 * height + step).div_euclid(2 * step);
    let touched = |band: &Range<i128>| band.start.div_euclid(step)..-(-band.end).div_euclid(step);
    let layers = scene.layers.iter().filter(|layer| !layer.spread[slot].is_empty());
    let (ground, others) = layers.partition::<Vec<_>, _>(|layer| layer.paint == Paint::Ground);
    let (targets, over) =
        others.into_iter().partition::<Vec<_>, _>(|layer| layer.paint == Paint::Target);
    for layer in targets {
        touched(&layer.spread[slot]).for_each(|row| put(row, glyph(layer.paint), layer.paint));
    }
    for layer in ground {
        let (band, spread) = (&layer.solid[slot], &layer.spread[slot]);
        touched(spread).for_each(|row| put(row, PALE, layer.paint));
        let is_covered = over.iter().any(|above| above.spread[slot].start == band.end);
        for row in touched(band).filter(|_| !band.is_empty()) {
            let eighths = |units: i128| ((8 * units + step / 2) / step).clamp(1, 8) as usize;
            let glyph = match scene.base == band.end {
                // Half a block under something else would look like a hole.
                _ if touched(band) != touched(spread) => '█',
                false if is_covered => '█',
                true => ['▔', '▔', '▀', '▀', '▀', '▀', '█', '█']
                    [eighths((row + 1) * step - band.start) - 1],
                false => {
                    ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][eighths(band.end - row * step) - 1]
                }
            };
            put(row, glyph, layer.paint);
        }
    }
    for layer in over {
        let band = &layer.spread[slot];
        let (low, high) = (nearest(band.start), nearest(band.end));
        let thin = (band.start + band.end).div_euclid(2 * step);
        (if low < high { low..high } else { thin..thin + 1 })
            .for_each(|row| put(row, glyph(layer.paint), layer.paint));
    }
    cells
}

/// Equal shares of a line, one for each slot.
struct Shares {
    count: usize,
    each: usize,
}

impl Shares {
    fn new(count: usize, captions: &[Caption], room: usize) -> Self {
        let widest = captions.iter().flat_map(|(_, _, labels)| labels).map(String::len).max();
        Self { count, each: (room / count.max(1)).clamp(1, widest.unwrap_or(0).max(3) + 1) }
    }

    fn width(&self) -> usize {
        self.count * self.each
    }

    /// Wide shares start with a space, which sets the columns apart.
    fn gap(&self) -> usize {
        usize::from(self.each > 2)
    }

    fn cells(&self, cells: impl Iterator<Item = Glyph>) -> String {
        let slot = |cell: Glyph| match cell {
            Some((glyph, paint)) => {
                let (style, bar) = (style(paint), glyph.to_string().repeat(self.each - self.gap()));
                format!("{}{style}{bar}{style:#}", " ".repeat(self.gap()))
            }
            None => " ".repeat(self.each),
        };
        cells.map(slot).collect()
    }

    /// Each label under its slot, leaving out those that would crowd the one before or overrun.
    fn labels<'a>(&self, labels: impl IntoIterator<Item = (usize, &'a str)>) -> String {
        let mut line = String::new();
        for (index, label) in labels {
            let length = label.chars().count();
            let start = index * self.each
                + self.gap()
                + (self.each - self.gap()).saturating_sub(length) / 2;
            let spacing = if length < self.each { 1 } else { 4 };
            if (line.is_empty() || start >= line.len() + spacing) && start + length <= self.width()
            {
                line = format!("{line:start$}{label}");
            }
        }
        line
    }
}
