//! Cuts a piece of a facet into cells of one look.

use glam::DVec2;

use super::albedo::Albedo;
use super::bands::Bands;
use super::illumination::{FacetLight, Illumination};
use super::look::Look;
use crate::color::{Color, is_opaque};
use crate::compose::body_view::BodyView;
use crate::geom::convex::{Convex, Linear};
use crate::scene::Body;
use crate::view::Projected;
use crate::visibility::Translucency;

/// Works out the looks of the facets of one body in one view.
pub struct Shader<'a> {
    pub body: &'a Body,
    pub projected: &'a Projected<'a>,
    pub bands: Bands,
    pub albedo: Albedo<'a>,
    pub illumination: Illumination<'a>,
}

impl<'a> Shader<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        let BodyView { body, style, .. } = *view;
        Self {
            body,
            projected: &view.visibility().projected,
            bands: Bands::new(style),
            albedo: Albedo::new(view),
            illumination: Illumination::new(view),
        }
    }

    /// The look of a facet where it is in the `run`th run of `stride` bands.
    #[inline]
    fn look_in(&self, facet: u32, albedo: Color, run: usize, stride: usize) -> Look {
        let band = (run * stride + stride / 2).min(self.bands.steps.len());
        Look { albedo, band, opacity: self.opacity(facet) }
    }

    /// Gives `emit` the convex cells of one look each that a convex `piece` of a facet has. The less
    /// of its `light` gets out through glass, the fewer they are.
    #[inline]
    pub fn split(
        &self,
        facet: u32,
        piece: &[DVec2],
        light: f64,
        mut emit: impl FnMut(&[DVec2], Look),
    ) {
        let stride = self.bands.stride(self.opacity(facet) * light);
        let falling = self.illumination.on(facet);
        // A facet that stands for others keeps its own band beyond its edges.
        let only = self.only_run(&falling, stride);
        self.albedo.split(facet, piece, |cell, albedo| {
            let mut emit =
                |cell: &[DVec2], run| emit(cell, self.look_in(facet, albedo, run, stride));
            match only {
                Some(run) => emit(cell, run),
                None => self.illumination.split(&falling, cell, |cell, light| {
                    self.split_into_runs(cell, &light, stride, &mut emit);
                }),
            }
        });
    }

    /// The run of `stride` bands that all of a facet is in, if there is one.
    #[inline]
    fn only_run(&self, falling: &FacetLight, stride: usize) -> Option<usize> {
        if self.bands.are_none() {
            return Some(0);
        }
        let [least, most] = falling.range()?;
        let run = |light| self.bands.of(light) / stride;
        Some(run(least)).filter(|&darkest| least == most || darkest == run(most))
    }

    /// Cuts a convex piece where its `light` passes from one run of `stride` bands to the next.
    #[inline]
    fn split_into_runs(
        &self,
        piece: &[DVec2],
        light: &Linear,
        stride: usize,
        mut emit: impl FnMut(&[DVec2], usize),
    ) {
        let [darkest, lightest] = light.range_over(piece).map(|it| self.bands.of(it) / stride);
        let mut rest = Convex::from_slice(piece);
        for run in darkest..lightest {
            let [lighter, this] =
                light.plus(-self.bands.steps[(run + 1) * stride - 1]).split(&rest);
            if !this.is_empty() {
                emit(&this, run);
            }
            rest = lighter;
        }
        if !rest.is_empty() {
            emit(&rest, lightest);
        }
    }

    /// A facet's look, if it is opaque and the same all over.
    #[inline]
    pub fn plain(&self, facet: u32) -> Option<Look> {
        self.look(facet, 1.0).filter(|look| is_opaque(look.opacity))
    }
}

impl Translucency for Shader<'_> {
    type Look = Look;

    #[inline]
    fn opacity(&self, facet: u32) -> f64 {
        self.body.opacity(self.projected.face(facet))
    }

    #[inline]
    fn look(&self, facet: u32, light: f64) -> Option<Look> {
        let stride = self.bands.stride(self.opacity(facet) * light);
        let run = self.only_run(&self.illumination.on(facet), stride)?;
        Some(self.look_in(facet, self.albedo.uniform(facet)?, run, stride))
    }
}
