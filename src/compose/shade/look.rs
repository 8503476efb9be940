//! All that decides the colour of a bit of surface.

use super::albedo;
use super::bands::Bands;
use crate::color::Color;
use crate::compose::resolved::Resolved;
use crate::scene::Body;

/// Surfaces of equal looks may stand for one another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Look {
    /// The colour before light falls on it.
    pub albedo: Color,
    /// One of the [`Bands`] of light.
    pub band: usize,
    pub opacity: f64,
}

impl Look {
    /// The look of a whole face that lies in one band.
    #[inline]
    pub fn of_face(body: &Body, face: usize, style: &Resolved, band: usize) -> Self {
        Self { albedo: albedo::of_face(body, face, style), band, opacity: body.opacity(face) }
    }

    /// The colour that is painted.
    #[inline]
    pub fn color(self, bands: &Bands) -> Color {
        bands.shade(self.albedo, self.band)
    }
}
