//! The stroke that keeps the page from showing between neighbouring shapes.

use glam::DVec2;

use crate::geom::Rect;
use crate::geom::convex::area;
use crate::geom::tolerance::{BAND_BORDER, HAIRLINE, SAME_BORDER, STRIPE};

/// The stroke that each sealed shape of a layer gets in its own colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    /// Its width where a reader anti-aliases each shape by itself, which lets the page through
    /// even between shapes that meet exactly.
    pub width: f64,
    /// Its width where the picture is sampled as a whole: the widest real crack, or 0 for none.
    pub gap: f64,
    /// How many times an anti-aliasing reader is to paint the layer. Each coat covers most of what the last
    /// let through and, unlike a wider stroke, moves no border when the page is enlarged.
    pub coats: u8,
    /// Whether so many shapes are thin stripes that rounding them to the usual grid would change the tone.
    pub striped: bool,
}

/// A page whose longer side is under `SMALL_PAGE` is likely to be seen enlarged or printed finely,
/// so its seams are those of a `USUAL_PAGE` scaled down. One under `TINY_PAGE` has many shapes to a
/// pixel.
const USUAL_PAGE: f64 = 800.0;
const SMALL_PAGE: f64 = 600.0;
const TINY_PAGE: f64 = 130.0;
/// A page is striped if its stripes would cross it this many times.
const STRIPED_PAGE: f64 = 10.0;

impl Seam {
    /// The seam on a `page` of shapes with a line of `outline_width` around them, under which they
    /// may spread unseen. They are `banded` if they are bands of a smooth surface.
    ///
    /// The least width leaves a faint trace of the seams; more would fatten a bare silhouette.
    /// On a smooth surface even a trace stands out.
    pub fn new(outline_width: f64, banded: bool, page: DVec2) -> Self {
        let (widest, longer) = (reduction(page), page.max_element());
        let coats = 1 + u8::from(longer < SMALL_PAGE) + u8::from(longer < TINY_PAGE);
        if banded {
            Self { width: widest, gap: 2.5 * Self::band_border(page), coats, striped: false }
        } else {
            Self {
                width: outline_width.clamp(0.4 * widest, widest),
                gap: 0.0,
                coats,
                striped: false,
            }
        }
    }

    /// Whether some rings make a layer on a `page` striped, as the shadows of many small steps do.
    pub(crate) fn are_stripes<'a>(rings: impl Iterator<Item = &'a [DVec2]>, page: DVec2) -> bool {
        let stripe = |ring: &[DVec2]| {
            let length = Rect::around(ring.iter().copied()).size().max_element();
            (length > 10.0 && area(ring).abs() < length * STRIPE).then_some(length)
        };
        rings.filter_map(stripe).sum::<f64>() > STRIPED_PAGE * page.max_element()
    }

    /// How far the border of a band may move on a `page`, and still be under the seam.
    pub(crate) fn band_border(page: DVec2) -> f64 {
        (BAND_BORDER * reduction(page)).max(SAME_BORDER)
    }
}

impl Default for Seam {
    /// For shapes that meet exactly and have no outline, on a page of the usual size.
    fn default() -> Self {
        Self::new(0.0, false, DVec2::splat(USUAL_PAGE))
    }
}

fn reduction(page: DVec2) -> f64 {
    if page.max_element() < SMALL_PAGE { page.max_element() / USUAL_PAGE } else { 1.0 }
}

/// Whether a ring is a glimpse through a slit far thinner than a pixel, which a seam would swamp.
pub(super) fn is_hairline(ring: &[DVec2]) -> bool {
    let length = Rect::around(ring.iter().copied()).size().max_element();
    length > 1.0 && (0.0..length * HAIRLINE / 2.0).contains(&area(ring))
}
