//! The stroke that keeps the page from showing between neighbouring shapes.

use glam::DVec2;

use crate::geom::Rect;
use crate::geom::convex::area;
use crate::geom::tolerance::{BAND_BORDER, HAIRLINE};

/// The stroke that each sealed shape of a layer gets in its own colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seam {
    /// Its width where a reader anti-aliases each shape by itself, which lets the page through
    /// even between shapes that meet exactly.
    pub width: f64,
    /// Its width where the picture is sampled as a whole: the widest real crack, or 0 for none.
    pub gap: f64,
}

impl Seam {
    /// The seam of shapes with a line of `outline_width` around them, under which they may spread
    /// unseen. They are `banded` if they are bands of a smooth surface, with simplified borders.
    ///
    /// The least width leaves a faint trace of the seams; more would fatten a bare silhouette.
    /// On a smooth surface even a trace stands out.
    pub fn new(outline_width: f64, banded: bool) -> Self {
        if banded {
            Self { width: 1.0, gap: 2.5 * BAND_BORDER }
        } else {
            Self { width: outline_width.clamp(0.4, 1.0), gap: 0.0 }
        }
    }
}

impl Default for Seam {
    /// For shapes that meet exactly and have no outline.
    fn default() -> Self {
        Self::new(0.0, false)
    }
}

/// Whether a ring is a glimpse through a slit far thinner than a pixel, which a seam would swamp.
pub(super) fn is_hairline(ring: &[DVec2]) -> bool {
    let length = Rect::around(ring.iter().copied()).size().max_element();
    length > 1.0 && (0.0..length * HAIRLINE / 2.0).contains(&area(ring))
}
