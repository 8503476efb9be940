//! Text that can be searched and copied, in an embedded subset of the built-in font.

use std::hash::BuildHasher;

use anyhow::{Result, anyhow};
use indexmap::IndexSet;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Name, Rect, Ref, Str};
use rustc_hash::FxBuildHasher;
use subsetter::GlyphRemapper;

use super::file::File;
use crate::drawing::Text;
use crate::write::common::font::Font;
use crate::write::common::grid::Grid;

/// What the page's resources call the font.
pub const FONT: Name = Name(b"F");

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The characters set so far. Each has a code of its own, so that even one without a glyph is
/// copied as itself.
#[derive(Default)]
pub struct Characters(IndexSet<char>);

impl Characters {
    /// The operators that show `texts`.
    pub fn show(&mut self, texts: &[Text], grid: Grid) -> Vec<u8> {
        let (font, mut content) = (Font::new(), Content::new());
        content.begin_text().set_font(FONT, 1.0);
        for text in texts {
            let (shown, placing) = font.set(text);
            let codes = shown.chars().flat_map(|c| code(self.0.insert_full(c).0).to_be_bytes());
            let [red, green, blue] = text.color.to_unit().as_vec3().to_array();
            content
                .set_fill_rgb(red, green, blue)
                .set_text_matrix(placing.to_cols_array().map(|it| grid.length(it) as f32))
                .show(Str(&Vec::from_iter(codes)));
        }
        content.end_text();
        [&content.finish()[..], b"\n"].concat()
    }

    /// Adds the font to the file, if any text needs it.
    pub fn embed(&self, file: &mut File) -> Result<Option<Ref>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        let (font, mut subset) = (Font::new(), GlyphRemapper::new());
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        let mut glyphs = vec![0, 0];
        for (index, &c) in self.0.iter().enumerate() {
            unicode.pair(code(index), c);
            glyphs.extend(subset.remap(font.glyph(c).to_u32() as u16).to_be_bytes());
        }
        let program = subsetter::subset(Font::file(), 0, &subset)
            .map_err(|error| anyhow!("cannot embed the font: {error}"))?;

        // A subset's name begins with six capitals that tell it from other subsets.
        let hash = FxBuildHasher.hash_one(&glyphs).to_le_bytes();
        let tag = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26));
        let name = format!("{}+{}", String::from_iter(tag), Font::NAME);
        let name = Name(name.as_bytes());

        let [program, glyphs, unicode] =
            [&program[..], &glyphs, &unicode.finish()].map(|bytes| file.stream(bytes));
        let [composite, descendant, descriptor] = [(); 3].map(|()| file.next.bump());
        (file.pdf.type0_font(composite))
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        (file.pdf.cid_font(descendant))
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_stream(glyphs)
            .widths()
            .consecutive(code(0), self.0.iter().map(|&c| font.advance(c) * 1000.0));
        let metrics = font.metrics();
        let bounds = metrics.bounds.unwrap_or_default().scale(1000.0);
        (file.pdf.font_descriptor(descriptor))
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max))
            .italic_angle(0.0)
            .ascent(metrics.ascent * 1000.0)
            .descent(metrics.descent * 1000.0)
            .cap_height(metrics.cap_height.unwrap_or(metrics.ascent) * 1000.0)
            .stem_v(80.0)
            .font_file2(program);
        Ok(Some(composite))
    }
}

/// Code 0 is kept for the missing glyph.
fn code(index: usize) -> u16 {
    (index + 1) as u16
}
