//! Text that can be searched and copied, in embedded subsets of its fonts.

use std::hash::BuildHasher;

use anyhow::{Context, Result, anyhow};
use indexmap::IndexMap;
use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Content, Filter, Name, Rect, Ref, Str};
use rustc_hash::FxBuildHasher;
use skrifa::{FontRef, GlyphId, Tag};
use subsetter::GlyphRemapper;

use super::file::{File, deflate};
use crate::drawing::Text;
use crate::write::common::fonts::{Font, Fonts, Glyph};
use crate::write::common::grid::Grid;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

const CFF: Tag = Tag::new(b"CFF ");

/// The text of a page.
pub struct Typesetter<'a> {
    fonts: &'a Fonts,
    subsets: Vec<Subset>,
}

/// What has been set in one font so far.
struct Subset {
    font: &'static Font,
    is_cff: bool,
    /// In the order of their codes. In a TrueType font each character has a code of its own, so
    /// that even one without a glyph is copied as itself. In a CFF font a code is a glyph.
    glyphs: IndexMap<(GlyphId, Option<char>), Glyph>,
}

/// What the page's resources call a font.
fn resource(font: usize) -> String {
    format!("F{font}")
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a Fonts) -> Self {
        let subset = |&font: &&'static Font| {
            let is_cff = font.tables().table_data(CFF).is_some();
            Subset { font, is_cff, glyphs: IndexMap::new() }
        };
        Self { fonts, subsets: fonts.fonts.iter().map(subset).collect() }
    }

    /// The operators that show `texts`.
    pub fn show(&mut self, texts: &[Text], grid: Grid) -> Vec<u8> {
        let (mut content, mut current) = (Content::new(), None);
        content.begin_text();
        for text in texts {
            let (glyphs, placing) = self.fonts.set(text);
            let [red, green, blue] = text.color.to_unit().as_vec3().to_array();
            content
                .set_fill_rgb(red, green, blue)
                .set_text_matrix(placing.to_cols_array().map(|it| grid.length(it) as f32));
            for run in glyphs.chunk_by(|a, b| a.font == b.font) {
                let font = run[0].font;
                if current.replace(font) != Some(font) {
                    content.set_font(Name(resource(font).as_bytes()), 1.0);
                }
                let codes = run.iter().flat_map(|&it| self.subsets[font].add(it).to_be_bytes());
                content.show(Str(&Vec::from_iter(codes)));
            }
        }
        content.end_text();
        [&content.finish()[..], b"\n"].concat()
    }

    /// Adds the fonts that any text needs to the file, and gives each with its resource name.
    pub fn embed(&self, file: &mut File) -> Result<Vec<(String, Ref)>> {
        let used = self.subsets.iter().enumerate().filter(|(_, it)| !it.glyphs.is_empty());
        used.map(|(index, subset)| {
            let failed = || format!("cannot embed the font {}", subset.font.name);
            Ok((resource(index), subset.embed(file).with_context(failed)?))
        })
        .collect()
    }
}

impl Subset {
    /// The code of a glyph.
    fn add(&mut self, glyph: Glyph) -> u16 {
        let entry = self.glyphs.entry((glyph.id, (!self.is_cff).then_some(glyph.character)));
        let index = entry.index();
        entry.or_insert(glyph);
        code(index)
    }

    fn embed(&self, file: &mut File) -> Result<Ref> {
        let (font, mut kept) = (self.font, GlyphRemapper::new());
        let mut unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        let mut glyph_map = vec![0, 0];
        for (index, glyph) in self.glyphs.values().enumerate() {
            unicode.pair(code(index), glyph.character);
            glyph_map.extend(kept.remap(glyph.id.to_u32() as u16).to_be_bytes());
        }
        let program = subsetter::subset(&font.file, font.index, &kept).map_err(|it| anyhow!(it))?;

        // A subset's name begins with six capitals that tell it from other subsets.
        let hash = FxBuildHasher.hash_one(&program).to_le_bytes();
        let tag = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26));
        let name = format!("{}+{}", String::from_iter(tag), font.name);
        let name = Name(name.as_bytes());

        let program = self.program(&program, file)?;
        let glyph_map = (!self.is_cff).then(|| file.stream(&glyph_map));
        let unicode = file.stream(&unicode.finish());
        let [composite, descendant, descriptor] = [(); 3].map(|()| file.next.bump());
        (file.pdf.type0_font(composite))
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(unicode);
        let mut cid_font = file.pdf.cid_font(descendant);
        match glyph_map {
            Some(map) => cid_font.subtype(CidFontType::Type2).cid_to_gid_map_stream(map),
            None => cid_font.subtype(CidFontType::Type0),
        };
        (cid_font.base_font(name).system_info(IDENTITY).font_descriptor(descriptor).widths())
            .consecutive(code(0), self.glyphs.values().map(|glyph| glyph.advance * 1000.0));
        drop(cid_font);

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
            .pair(Name(if self.is_cff { b"FontFile3" } else { b"FontFile2" }), program);
        Ok(composite)
    }

    /// Adds the subset's font file. PDF 1.4 takes CFF outlines only as the bare table.
    fn program(&self, subset: &[u8], file: &mut File) -> Result<Ref> {
        if !self.is_cff {
            return Ok(file.stream(subset));
        }
        let table = FontRef::new(subset)?.table_data(CFF).context("it has no outlines")?;
        let id = file.next.bump();
        (file.pdf.stream(id, &deflate(table.as_bytes())))
            .filter(Filter::FlateDecode)
            .pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        Ok(id)
    }
}

/// Code 0 is kept for the missing glyph.
fn code(index: usize) -> u16 {
    (index + 1) as u16
}
