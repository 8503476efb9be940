//! Painting some rows of the page.
//!
//! Marks are painted hard-edged on a finer raster that is then averaged. Anti-aliasing each shape
//! by itself would let the page show between neighbours.

use std::ops::Range;

use glam::DVec2;
use skrifa::outline::OutlinePen;
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, Pixmap, Stroke, Transform};

use crate::color::Color;
use crate::drawing::{Dots, Fills, Pen, Text};
use crate::write::common::fonts::Fonts;
use crate::write::common::prepare::{Prepared, PreparedMarks};
use crate::write::common::runs::{LineRun, Placed};

/// Samples along each side of a pixel.
const SAMPLES: u32 = 4;

struct Band {
    samples: Pixmap,
    /// Samples to a page pixel.
    scale: f64,
    /// The heights on the page that it covers.
    span: Range<f64>,
}

/// The RGBA bytes of `rows`, in an image with `scale` pixels to a page pixel.
pub fn paint(
    drawing: &Prepared,
    fonts: &Fonts,
    scale: f64,
    width: u32,
    rows: Range<u32>,
) -> Vec<u8> {
    let samples = Pixmap::new(width * SAMPLES, rows.len() as u32 * SAMPLES);
    let mut band = Band {
        samples: samples.expect("the image's size was checked"),
        scale: scale * f64::from(SAMPLES),
        span: f64::from(rows.start) / scale..f64::from(rows.end) / scale,
    };
    if let Some(Color([red, green, blue])) = drawing.background {
        band.samples.fill(tiny_skia::Color::from_rgba8(red, green, blue, 255));
    }
    for layer in &drawing.layers {
        match &layer.marks {
            PreparedMarks::Fills(fills) => band.fills(fills),
            PreparedMarks::Strokes(pen, runs) => band.strokes(*pen, runs),
            PreparedMarks::Dots(dots) => band.dots(dots),
            PreparedMarks::Text(texts) => texts.iter().for_each(|text| band.text(text, fonts)),
        }
    }
    band.pixels()
}

impl Band {
    fn fills(&mut self, fills: &Fills) {
        let width = (fills.seam.gap * self.scale) as f32;
        let gap_closer = Stroke { width, line_join: LineJoin::Bevel, ..Stroke::default() };
        for placed in Placed::all(fills) {
            let mut path = PathBuilder::new();
            for ring in placed.rings().filter(|ring| self.meets(ring, fills.seam.gap)) {
                self.trace(&mut path, ring);
                path.close();
            }
            let shape = placed.shape();
            let paint = solid(shape.color, fills.opacity(shape));
            if width > 0.0 && shape.sealed && fills.opacity(shape) >= 1.0 {
                self.stroke(path.clone(), &paint, &gap_closer);
            }
            self.fill(path, &paint, Transform::identity());
        }
    }

    fn strokes(&mut self, pen: Pen, runs: &[LineRun]) {
        let stroke = Stroke {
            width: (pen.width * self.scale) as f32,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        let paint = Paint { anti_alias: stroke.width < 2.0, ..solid(pen.color, 1.0) };
        for line in runs.iter().flat_map(LineRun::paths).map(|path| path.flattened()) {
            if self.meets(&line, pen.width) {
                let mut path = PathBuilder::new();
                self.trace_near(&mut path, &line, pen.width);
                self.stroke(path, &paint, &stroke);
            }
        }
    }

    fn dots(&mut self, dots: &Dots) {
        let radius = dots.diameter / 2.0;
        for &(centre, color) in &dots.dots {
            if self.meets(&[centre], radius) {
                let (mut path, (x, y)) = (PathBuilder::new(), self.sample(centre));
                path.push_circle(x, y, (radius * self.scale) as f32);
                self.fill(path, &solid(color, 1.0), Transform::identity());
            }
        }
    }

    fn text(&mut self, text: &Text, fonts: &Fonts) {
        if !self.meets(&text.baseline(), text.size * 1.5) {
            return;
        }
        let (glyphs, placing) = fonts.set(text);
        let [a, b, c, d] = (placing.matrix2 * self.scale).as_mat2().to_cols_array();
        let (x, y) = self.sample(placing.translation);
        let mut at = Transform::from_row(a, b, c, d, x, y);
        let paint = Paint { anti_alias: true, ..solid(text.color, 1.0) };
        for glyph in glyphs {
            let (font, mut outline) = (fonts.fonts[glyph.font], Outline(PathBuilder::new()));
            font.outline(glyph.id, &mut outline);
            let unit = f32::from(font.metrics().units_per_em).recip();
            self.fill(outline.0, &paint, at.pre_scale(unit, unit));
            at = at.pre_translate(glyph.advance, 0.0);
        }
    }

    /// Whether the heights of `points` come within `reach` of the band's.
    fn meets(&self, points: &[DVec2], reach: f64) -> bool {
        points.iter().any(|point| point.y >= self.span.start - reach)
            && points.iter().any(|point| point.y <= self.span.end + reach)
    }

    fn sample(&self, point: DVec2) -> (f32, f32) {
        ((point - DVec2::new(0.0, self.span.start)) * self.scale).as_vec2().into()
    }

    fn trace(&self, path: &mut PathBuilder, points: &[DVec2]) {
        for (index, (x, y)) in points.iter().map(|&point| self.sample(point)).enumerate() {
            if index == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
    }

    /// Traces the stretches of a line that come within `reach` of the band.
    fn trace_near(&self, path: &mut PathBuilder, line: &[DVec2], reach: f64) {
        for stretch in line.chunk_by(|&a, &b| self.meets(&[a, b], reach)).filter(|it| it.len() > 1)
        {
            self.trace(path, stretch);
        }
    }

    fn fill(&mut self, path: PathBuilder, paint: &Paint, transform: Transform) {
        if let Some(path) = path.finish() {
            self.samples.fill_path(&path, paint, FillRule::Winding, transform, None);
        }
    }

    fn stroke(&mut self, path: PathBuilder, paint: &Paint, stroke: &Stroke) {
        if let Some(path) = path.finish() {
            self.samples.stroke_path(&path, paint, stroke, Transform::identity(), None);
        }
    }

    /// The mean of each pixel's samples, no longer premultiplied.
    fn pixels(&self) -> Vec<u8> {
        let (side, width) = (SAMPLES as usize, self.samples.width() as usize);
        let (samples, _) = self.samples.data().as_chunks::<4>();
        let mut pixels = Vec::new();
        for rows in samples.chunks(width * side) {
            for left in (0..width).step_by(side) {
                let mut sum = [0u32; 4];
                for sample in (0..side).flat_map(|row| &rows[row * width + left..][..side]) {
                    sum = std::array::from_fn(|index| sum[index] + u32::from(sample[index]));
                }
                let [red, green, blue, alpha] = sum;
                let straight = |it: u32| (it * 255 + alpha / 2).checked_div(alpha).unwrap_or(0);
                let coverage = (alpha + SAMPLES * SAMPLES / 2) / (SAMPLES * SAMPLES);
                let pixel = [straight(red), straight(green), straight(blue), coverage];
                pixels.extend(pixel.map(|channel| channel as u8));
            }
        }
        pixels
    }
}

fn solid(Color([red, green, blue]): Color, opacity: f64) -> Paint<'static> {
    let mut paint = Paint { anti_alias: false, ..Paint::default() };
    paint.set_color_rgba8(red, green, blue, (opacity * 255.0).round() as u8);
    paint
}

struct Outline(PathBuilder);

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
