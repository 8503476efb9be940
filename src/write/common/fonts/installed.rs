//! The machine's own fonts, which are listed only when a character is first missed.

use std::sync::{LazyLock, OnceLock};

use fontdb::{Database, FaceInfo, Stretch, Style, Weight};
use skrifa::outline::pen::NullPen;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, MetadataProvider, Tag};

use super::font::Font;

/// The bits of `fsType` by which a font forbids embedding, or embedding a subset of its outlines.
const NO_EMBEDDING: u16 = 0x0302;

struct Installed {
    database: Database,
    /// Best first, each with its file once that has been read.
    faces: Vec<(FaceInfo, OnceLock<Option<Font>>)>,
}

static INSTALLED: LazyLock<Installed> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let mut faces: Vec<_> = database.faces().map(|face| (face.clone(), OnceLock::new())).collect();
    faces.sort_by_cached_key(|(face, _)| (unlikeness(face), face.post_script_name.clone()));
    Installed { database, faces }
});

/// Orders faces from the most like Helvetica.
fn unlikeness(face: &FaceInfo) -> impl Ord + use<> {
    let sans = ["Sans", "Gothic", "Hei"].iter().any(|word| face.post_script_name.contains(word));
    let weight = face.weight.0.abs_diff(Weight::NORMAL.0);
    (face.style != Style::Normal, weight, !sans, face.monospaced, face.stretch != Stretch::Normal)
}

/// Takes from `missing` the characters that installed fonts have, and gives those fonts.
pub fn covering(missing: &mut Vec<char>) -> Vec<&'static Font> {
    let mut fonts = Vec::new();
    for (face, font) in &INSTALLED.faces {
        if missing.is_empty() {
            break;
        }
        let helps = |file: &[u8], index| {
            FontRef::from_index(file, index).is_ok_and(|tables| {
                let charmap = tables.charmap();
                is_usable(&tables) && missing.iter().any(|&c| charmap.map(c).is_some())
            })
        };
        if INSTALLED.database.with_face_data(face.id, helps) == Some(true)
            && let Some(font) = font.get_or_init(|| read(face))
        {
            let glyphs = missing.iter().filter_map(|&c| font.glyph(c));
            if glyphs.into_iter().all(|glyph| font.outline(glyph, &mut NullPen)) {
                missing.retain(|&c| font.glyph(c).is_none());
                fonts.push(font);
            }
        }
    }
    fonts
}

/// Whether its glyphs are plain outlines that a PDF may carry. A colour font's are blank.
fn is_usable(tables: &FontRef) -> bool {
    let has = |tag| tables.table_data(Tag::new(tag)).is_some();
    (has(b"glyf") || has(b"CFF "))
        && ![b"COLR", b"CBDT", b"sbix", b"SVG "].into_iter().any(has)
        && tables.head().is_ok_and(|head| head.units_per_em() > 0)
        && !tables.os2().is_ok_and(|os2| os2.fs_type() & NO_EMBEDDING != 0)
}

fn read(face: &FaceInfo) -> Option<Font> {
    let (file, index) =
        INSTALLED.database.with_face_data(face.id, |file, at| (file.to_vec(), at))?;
    FontRef::from_index(&file, index).ok()?;
    Some(Font { name: face.post_script_name.clone().into(), file: file.into(), index })
}
