//! Text as rings.

use glam::{DAffine2, DVec2};
use skrifa::outline::OutlinePen;

use crate::drawing::{Segment, Text};
use crate::geom::Lists;
use crate::write::common::fonts::Fonts;

/// The rings of a text's glyphs, on the page.
pub fn rings(text: &Text, fonts: &Fonts) -> Lists<DVec2> {
    let (glyphs, mut at) = fonts.set(text);
    let mut tracer = Tracer { placing: at, ring: Vec::new(), rings: Lists::default() };
    for glyph in glyphs {
        let font = fonts.fonts[glyph.font];
        let unit = f64::from(font.metrics().units_per_em).recip();
        tracer.placing = at * DAffine2::from_scale(DVec2::splat(unit));
        font.outline(glyph.id, &mut tracer);
        at *= DAffine2::from_translation(DVec2::X * f64::from(glyph.advance));
    }
    tracer.rings
}

struct Tracer {
    /// From the font's units to the page.
    placing: DAffine2,
    ring: Vec<DVec2>,
    rings: Lists<DVec2>,
}

impl Tracer {
    fn place(&self, x: f32, y: f32) -> DVec2 {
        self.placing.transform_point2(DVec2::new(x.into(), y.into()))
    }

    fn cubic(&mut self, controls: impl FnOnce(DVec2) -> [DVec2; 3]) {
        if let Some(&from) = self.ring.last() {
            self.ring.extend(Segment::cubic(controls(from)).flatten(from));
        }
    }
}

impl OutlinePen for Tracer {
    fn move_to(&mut self, x: f32, y: f32) {
        self.close();
        self.line_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.ring.push(self.place(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let (control, to) = (self.place(x1, y1), self.place(x, y));
        self.cubic(|from| [control.lerp(from, 1.0 / 3.0), control.lerp(to, 1.0 / 3.0), to]);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let controls = [self.place(x1, y1), self.place(x2, y2), self.place(x, y)];
        self.cubic(|_| controls);
    }

    fn close(&mut self) {
        if !self.ring.is_empty() {
            self.rings.push(self.ring.drain(..));
        }
    }
}
