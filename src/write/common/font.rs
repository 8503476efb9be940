//! The font that PDF and PNG carry with them, so that text shows on any machine.

use glam::{DAffine2, DVec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::text::printable;
use crate::drawing::Text;

/// DejaVu Sans Condensed: near Helvetica in width, with Greek, Cyrillic and many symbols.
pub struct Font(FontRef<'static>);

/// The size at which lengths are shares of the font size.
fn em() -> Size {
    Size::new(1.0)
}

impl Font {
    pub const NAME: &str = "DejaVuSansCondensed";

    pub fn new() -> Self {
        Self(FontRef::new(Self::file()).expect("the built-in font is valid"))
    }

    pub fn file() -> &'static [u8] {
        dejavu::sans_condensed::regular()
    }

    /// The glyph of a character; an empty box for one that the font lacks.
    pub fn glyph(&self, c: char) -> GlyphId {
        self.0.charmap().map(c).unwrap_or(GlyphId::NOTDEF)
    }

    /// How far a character moves the pen, as a share of the font size.
    pub fn advance(&self, c: char) -> f32 {
        let metrics = self.0.glyph_metrics(em(), LocationRef::default());
        metrics.advance_width(self.glyph(c)).unwrap_or_default()
    }

    /// Heights and bounds, as shares of the font size.
    pub fn metrics(&self) -> Metrics {
        self.0.metrics(em(), LocationRef::default())
    }

    /// Draws a character in the font's own units, and returns how many of them make a font size.
    pub fn outline(&self, c: char, pen: &mut impl OutlinePen) -> f32 {
        if let Some(glyph) = self.0.outline_glyphs().get(self.glyph(c)) {
            glyph.draw(Size::unscaled(), pen).expect("the built-in font is valid");
        }
        self.metrics().units_per_em.into()
    }

    /// The characters of a text, and the map from font sizes (y up) to the page.
    ///
    /// The line is fitted to the length it has in Helvetica, for which the page was laid out.
    pub fn set(&self, text: &Text) -> (String, DAffine2) {
        let shown = printable(&text.text);
        let natural = f64::from(shown.chars().map(|c| self.advance(c)).sum::<f32>());
        let [start, end] = text.baseline();
        let up: DVec2 = -text.direction().perp() * text.size;
        let along = if natural > 0.0 { (end - start) / natural } else { up.perp() };
        (shown, DAffine2::from_cols(along, up, start))
    }
}
