//! Which part of a texture some triangles show, and how finely.

use glam::DVec2;

use super::cover::Cover;
use super::grid::{Texels, halved};
use super::palette::Palette;
use super::sampler::Sampler;
use super::tracing::Tracing;
use crate::geom::Rect;
use crate::geom::convex::area;
use crate::geom::tolerance::FINEST_TEXEL;

/// Magnifications are told apart in this many steps to an octave, up and down through `OCTAVES`.
const STEPS: f64 = 4.0;
const OCTAVES: f64 = 16.0;
/// The share of the area that may be traced more coarsely than the page would show it.
const COARSER: f64 = 0.15;
/// So many texels are always worth tracing.
const CHEAP: f64 = 1_100_000.0;
/// An image no larger than this has too few texels to tell a border from a blend.
const SMALL: i32 = 128;
/// Where texels blend, they are divided until they are no larger than this, in pixels.
const LARGEST_TEXEL: f64 = 4.0;

pub struct Survey<'a> {
    pub sampler: Sampler<'a>,
    cover: Cover,
    /// The area on the page at each size of texel, from large to small.
    areas: [f64; (2.0 * STEPS * OCTAVES) as usize + 1],
}

impl<'a> Survey<'a> {
    pub fn new(sampler: Sampler<'a>) -> Self {
        Self { sampler, cover: Cover::default(), areas: [0.0; _] }
    }

    /// Adds a triangle with these `places` in the image and this area on the page.
    pub fn add(&mut self, places: [DVec2; 3], pixels: f64) {
        self.cover.add(Rect::around(places), self.sampler.texture.wrap);
        let texels = area(&places).abs() * self.sampler.size.as_dvec2().element_product();
        let octave = ((texels / pixels).log2() / 2.0).clamp(-OCTAVES, OCTAVES);
        self.areas[((octave + OCTAVES) * STEPS).round() as usize] += pixels;
    }

    /// Traces the texture, in the colours of `palette` if one is given.
    pub fn trace(self, palette: Option<&'a Palette>) -> Tracing<'a> {
        let Self { sampler, cover, areas } = self;
        let (pixels, mut sum) = (areas.iter().sum::<f64>(), 0.0);
        let step = areas.iter().position(|area| {
            sum += area;
            sum >= COARSER * pixels
        });
        let texel = (OCTAVES - step.unwrap_or(0) as f64 / STEPS).exp2();
        let count = |halvings| halved(sampler.size, halvings).as_dvec2().element_product();
        let mut halvings = (FINEST_TEXEL / texel).log2().ceil().max(0.0) as i32;
        while count(halvings) * cover.share() > CHEAP.max(4.0 * pixels) {
            halvings += 1;
        }
        let too_large = |halvings: i32| {
            texel * 2f64.powi(halvings) > LARGEST_TEXEL
                && count(halvings - 1) <= CHEAP
                && count(halvings - 1) * cover.share() <= pixels / 4.0
        };
        let blends = || {
            sampler.size.max_element() <= SMALL
                || Texels::resampled(&sampler, 0, &cover, 2).is_grainy(&cover)
        };
        if halvings == 0 && !sampler.texture.nearest && too_large(0) && blends() {
            while too_large(halvings) {
                halvings -= 1;
            }
        }
        Tracing::new(sampler, cover, palette, halvings, texel)
    }
}
