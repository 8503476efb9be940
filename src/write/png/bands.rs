//! A page's marks, dealt out to the bands of rows that they reach, and the painting of a band.
//!
//! Marks are painted hard-edged on samples that are then averaged. Anti-aliasing each shape by
//! itself would let the page show between neighbours.

use std::ops::Range;

use glam::DVec2;

use super::canvas::{Canvas, Rgba, faded, opaque, to_alpha};
use super::coverage::{Coverage, Mask, SAMPLES};
use crate::drawing::{Fills, Pen};
use crate::geom::{Lists, Rect};
use crate::write::common::prepare::{Prepared, PreparedMarks};
use crate::write::common::runs::{LineRun, Placed};

/// A band has about this many pixels, which the cache holds, within these bounds on its rows.
const BAND_PIXELS: usize = 1 << 17;
const BAND_ROWS: [usize; 2] = [16, 64];

/// Outlines are dealt out in stretches of this many edges.
const STRETCH: usize = 32;

/// Text under this many pixels high has soft-edged samples, or its stems would be uneven.
const SMALL_TEXT: f64 = 40.0;

pub struct Bands<'a> {
    width: usize,
    height: usize,
    rows_each: usize,
    /// Samples to a page pixel.
    scale: f64,
    background: Rgba,
    /// One for each mark, in paint order.
    brushes: Vec<Brush>,
    stretches: Vec<Vec<Stretch<'a>>>,
}

/// How one mark is painted.
#[derive(Clone, Copy)]
struct Brush {
    action: Action,
    /// Whether its outline is rings, whose inside is painted.
    filled: bool,
    /// How far paint reaches from the outline, in samples.
    radius: f32,
}

#[derive(Clone, Copy)]
enum Action {
    Paint(Rgba),
    /// Paints each sample by the share of it that is covered.
    PaintSoftly(Rgba),
    /// Paints on the pane, which holds a layer of glass while it is still opaque.
    PaintPane(Rgba),
    /// Lays the pane on the page, with this alpha.
    LayPane(u8),
}

/// Edges of a mark's outline, through `points` and on to `end`.
#[derive(Clone, Copy)]
struct Stretch<'a> {
    brush: u32,
    points: &'a [DVec2],
    end: &'a DVec2,
}

impl<'a> Bands<'a> {
    /// For an image with `scale` pixels to a page pixel. `glyphs` has the rings of each text in turn.
    pub fn new(
        page: &'a Prepared,
        glyphs: &'a [Lists<DVec2>],
        scale: f64,
        [width, height]: [usize; 2],
    ) -> Self {
        let rows_each = (BAND_PIXELS / width).clamp(BAND_ROWS[0], BAND_ROWS[1]);
        let mut bands = Self {
            width,
            height,
            rows_each,
            scale: scale * SAMPLES as f64,
            background: page.background.map_or(0, opaque),
            brushes: Vec::new(),
            stretches: vec![Vec::new(); height.div_ceil(rows_each)],
        };
        let mut glyphs = glyphs.iter();
        for layer in &page.layers {
            match &layer.marks {
                PreparedMarks::Fills(fills) => bands.add_fills(fills),
                PreparedMarks::Strokes(pen, runs) => bands.add_strokes(*pen, runs),
                PreparedMarks::Dots(dots) => {
                    for (centre, color) in &dots.dots {
                        bands.take_brush(Action::Paint(opaque(*color)), false, dots.diameter);
                        bands.add_edges(std::slice::from_ref(centre), centre);
                    }
                }
                PreparedMarks::Text(texts) => {
                    for (text, rings) in texts.iter().zip(&mut glyphs) {
                        let small = text.size * scale < SMALL_TEXT;
                        let action = if small { Action::PaintSoftly } else { Action::Paint };
                        bands.add_shape(action(opaque(text.color)), 0.0, rings.iter());
                    }
                }
            }
        }
        bands
    }

    pub fn count(&self) -> usize {
        self.stretches.len()
    }

    fn add_fills(&mut self, fills: &'a Fills) {
        let pane = fills.glass.as_ref().filter(|glass| !glass.outline.is_empty());
        for placed in Placed::all(fills) {
            let shape = placed.shape();
            let (action, opacity): (fn(Rgba) -> Action, _) = match pane {
                Some(_) => (Action::PaintPane, shape.opacity.into()),
                None => (Action::Paint, fills.opacity(shape)),
            };
            let seam = if shape.sealed && opacity >= 1.0 { fills.seam.gap } else { 0.0 };
            let color = faded(opaque(shape.color), to_alpha(opacity));
            self.add_shape(action(color), seam, placed.rings());
        }
        if let Some(glass) = pane {
            self.add_shape(Action::LayPane(to_alpha(glass.opacity)), 0.0, glass.outline.iter());
        }
    }

    fn add_strokes(&mut self, pen: Pen, runs: &'a [LineRun]) {
        // A line under a pixel wide would take now more rows of samples and now fewer, so it is
        // widened to a whole number of them and faded to match.
        let samples = pen.width * self.scale;
        let widening =
            if samples < SAMPLES as f64 { (samples - 0.01).ceil().max(1.0) / samples } else { 1.0 };
        let color = faded(opaque(pen.color), to_alpha(pen.opacity / widening));
        for path in runs.iter().flat_map(LineRun::paths) {
            debug_assert!(path.is_polyline());
            if let Some((end, points)) = path.points().split_last() {
                self.take_brush(Action::Paint(color), false, pen.width * widening);
                self.add_edges(points, end);
            }
        }
    }

    fn add_shape(&mut self, action: Action, seam: f64, rings: impl Iterator<Item = &'a [DVec2]>) {
        self.take_brush(action, true, seam);
        rings.filter(|ring| !ring.is_empty()).for_each(|ring| self.add_edges(ring, &ring[0]));
    }

    /// Begins a mark that has a stroke of `width` page pixels along its outline.
    fn take_brush(&mut self, action: Action, filled: bool, width: f64) {
        self.brushes.push(Brush { action, filled, radius: (width * self.scale / 2.0) as f32 });
    }

    fn add_edges(&mut self, points: &'a [DVec2], end: &'a DVec2) {
        let brush = self.brushes.len() - 1;
        let reach = f64::from(self.brushes[brush].radius) + 1.0;
        let per_band = ((self.rows_each * SAMPLES) as f64).recip();
        for (index, chunk) in points.chunks(STRETCH).enumerate() {
            let end = points.get((index + 1) * STRETCH).unwrap_or(end);
            let Rect { min, max } = Rect::around(chunk.iter().chain([end]).copied());
            let [first, last] = [min.y * self.scale - reach, max.y * self.scale + reach]
                .map(|y| (y * per_band) as usize);
            for band in self.stretches.iter_mut().take(last.saturating_add(1)).skip(first) {
                band.push(Stretch { brush: brush as u32, points: chunk, end });
            }
        }
    }

    /// The pixels of a band, with red in the lowest byte and alpha in the highest.
    pub fn paint(&self, band: usize) -> Vec<u32> {
        let rows = band * self.rows_each..self.height.min((band + 1) * self.rows_each);
        let (mut canvas, mut pane) = (Canvas::new(self.width, rows.len(), self.background), None);
        let clear = || Canvas::new(self.width, rows.len(), 0);
        let mut coverage = Coverage::new(self.width, rows.clone());
        let mut finer =
            Coverage::new(self.width * SAMPLES, rows.start * SAMPLES..rows.end * SAMPLES);
        for mark in self.stretches[band].chunk_by(|a, b| a.brush == b.brush) {
            let brush = self.brushes[mark[0].brush as usize];
            match brush.action {
                Action::Paint(color) => trace(&mut coverage, mark, brush, self.scale)
                    .drain(|row, run, mask| canvas.paint(row, run, mask, color)),
                Action::PaintSoftly(color) => {
                    trace(&mut finer, mark, brush, self.scale * SAMPLES as f64)
                        .drain(|row, run, mask| paint_samples(&mut canvas, row, run, mask, color))
                }
                Action::PaintPane(color) => {
                    let pane = pane.get_or_insert_with(clear);
                    trace(&mut coverage, mark, brush, self.scale)
                        .drain(|row, run, mask| pane.paint(row, run, mask, color));
                }
                // The pane is not wiped, since the next layer covers all that will be seen of it.
                Action::LayPane(alpha) => {
                    let pane = pane.get_or_insert_with(clear);
                    trace(&mut coverage, mark, brush, self.scale)
                        .drain(|row, run, mask| canvas.lay(row, run, mask, pane, alpha));
                }
            }
        }
        canvas.finish()
    }
}

fn trace<'c>(
    coverage: &'c mut Coverage,
    mark: &[Stretch],
    brush: Brush,
    scale: f64,
) -> &'c mut Coverage {
    for Stretch { points, end, .. } in mark {
        let mut from = points[0] * scale;
        for to in points[1..].iter().chain([*end]).map(|point| point * scale) {
            if brush.filled {
                coverage.add_edge(from, to);
            }
            if brush.radius > 0.0 {
                coverage.add_stroke(from, to, brush.radius.into());
            }
            from = to;
        }
    }
    coverage
}

/// Paints a run of single samples, each of which is covered as far as `mask` says.
fn paint_samples(canvas: &mut Canvas, row: usize, run: Range<usize>, mask: Mask, color: Rgba) {
    let color = faded(color, (mask.count_ones() * 255 / Mask::BITS) as u8);
    for x in run {
        let sample = 1 << (x % SAMPLES * SAMPLES + row % SAMPLES);
        canvas.paint(row / SAMPLES, x / SAMPLES..x / SAMPLES + 1, sample, color);
    }
}
