//! One font file.

use std::borrow::Cow;

use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::Metrics;
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, GlyphId, MetadataProvider};

/// A font with TrueType or CFF outlines, whose file is known to parse.
pub struct Font {
    /// Its PostScript name.
    pub name: Cow<'static, str>,
    pub file: Cow<'static, [u8]>,
    /// Its place in a collection.
    pub index: u32,
}

/// The size at which lengths are shares of the font size.
fn em() -> Size {
    Size::new(1.0)
}

impl Font {
    /// DejaVu Sans Condensed: near Helvetica in width, with Greek, Cyrillic and many symbols.
    pub fn built_in() -> Self {
        let file = dejavu::sans_condensed::regular().into();
        Self { name: "DejaVuSansCondensed".into(), file, index: 0 }
    }

    pub fn tables(&self) -> FontRef<'_> {
        FontRef::from_index(&self.file, self.index).expect("the file has been parsed before")
    }

    /// The glyph of a character, if the font has one.
    pub fn glyph(&self, c: char) -> Option<GlyphId> {
        self.tables().charmap().map(c).filter(|&glyph| glyph != GlyphId::NOTDEF)
    }

    /// How far a glyph moves the pen, as a share of the font size.
    pub fn advance(&self, glyph: GlyphId) -> f32 {
        let metrics = self.tables().glyph_metrics(em(), LocationRef::default());
        metrics.advance_width(glyph).unwrap_or_default()
    }

    /// Heights and bounds, as shares of the font size.
    pub fn metrics(&self) -> Metrics {
        self.tables().metrics(em(), LocationRef::default())
    }

    /// Draws a glyph in the font's own units, of which [`Metrics::units_per_em`] make a font size.
    /// Returns whether its outline was sound.
    pub fn outline(&self, glyph: GlyphId, pen: &mut impl OutlinePen) -> bool {
        let outline = self.tables().outline_glyphs().get(glyph);
        outline.is_some_and(|outline| outline.draw(Size::unscaled(), pen).is_ok())
    }
}
