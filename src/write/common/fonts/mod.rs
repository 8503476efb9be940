//! The fonts that PDF and PNG carry with them, so that text shows on any machine.

mod font;
#[cfg(feature = "installed-fonts")]
mod installed;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use glam::{DAffine2, DVec2};
use skrifa::GlyphId;

pub use self::font::Font;
use super::prepare::Prepared;
use super::text::printable;
use crate::drawing::Text;
use crate::warning::Warning;

static BUILT_IN: LazyLock<Font> = LazyLock::new(Font::built_in);

/// The fonts for one page: the built-in one, and then those that have what it lacks.
pub struct Fonts {
    pub fonts: Vec<&'static Font>,
    missing: Vec<char>,
}

/// A character as one of [`Fonts`] shows it.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub character: char,
    /// An index into [`Fonts::fonts`].
    pub font: usize,
    /// The built-in font's empty box, for a character that no font has.
    pub id: GlyphId,
    /// How far it moves the pen, as a share of the font size.
    pub advance: f32,
}

impl Fonts {
    pub fn for_page(page: &Prepared) -> Self {
        let mut characters = BTreeSet::new();
        page.texts().for_each(|text| characters.extend(printable(&text.text).chars()));
        let missing = characters.into_iter().filter(|&c| BUILT_IN.glyph(c).is_none()).collect();
        Self { fonts: vec![&BUILT_IN], missing }.with_installed()
    }

    #[cfg(feature = "installed-fonts")]
    fn with_installed(mut self) -> Self {
        if !self.missing.is_empty() {
            self.fonts.extend(installed::covering(&mut self.missing));
        }
        self
    }

    #[cfg(not(feature = "installed-fonts"))]
    fn with_installed(self) -> Self {
        self
    }

    pub fn warning(&self) -> Option<Warning> {
        (!self.missing.is_empty()).then(|| Warning::MissingCharacters(self.missing.clone()))
    }

    /// The glyphs of a text, and the map from font sizes (y up) to the page.
    ///
    /// The line is fitted to the length it has in Helvetica, for which the page was laid out.
    pub fn set(&self, text: &Text) -> (Vec<Glyph>, DAffine2) {
        let glyphs: Vec<_> = printable(&text.text).chars().map(|c| self.glyph(c)).collect();
        let natural = f64::from(glyphs.iter().map(|glyph| glyph.advance).sum::<f32>());
        let [start, end] = text.baseline();
        let up: DVec2 = -text.direction().perp() * text.size;
        let along = if natural > 0.0 { (end - start) / natural } else { up.perp() };
        (glyphs, DAffine2::from_cols(along, up, start))
    }

    fn glyph(&self, character: char) -> Glyph {
        let found =
            (0..).zip(&self.fonts).find_map(|(at, font)| Some((at, font.glyph(character)?)));
        let (font, id) = found.unwrap_or((0, GlyphId::NOTDEF));
        Glyph { character, font, id, advance: self.fonts[font].advance(id) }
    }
}
