//! Cuts a piece of a facet into cells of one look.

use glam::{DVec2, Vec3};

use super::albedo::Albedo;
use super::light::Lighting;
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
    pub lighting: Lighting,
    pub albedo: Albedo<'a>,
    /// The normals at each triangle's corners, if tones run on across faces.
    smooth_normals: Option<&'a [[Vec3; 3]]>,
}

impl<'a> Shader<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        let BodyView { body, style, .. } = *view;
        Self {
            body,
            projected: &view.visibility().projected,
            lighting: Lighting::new(style, &view.view.pose),
            albedo: Albedo::new(view),
            smooth_normals: style.is_smooth().then(|| body.smooth_normals()),
        }
    }

    /// The normals at the corners of a facet's triangle, on the side that is seen.
    #[inline]
    pub fn corner_normals(&self, facet: u32) -> [Vec3; 3] {
        let triangle = self.projected.facets[facet as usize].triangle as usize;
        let normals = match self.smooth_normals {
            Some(normals) => normals[triangle],
            None => [self.body.normals[self.projected.face(facet)]; 3],
        };
        normals.map(|normal| normal * f32::from(self.projected.facing[triangle]))
    }

    /// A facet's tone over the page, and its darkest and lightest band.
    #[inline]
    fn tone(&self, facet: u32) -> (Linear, [usize; 2]) {
        let (lighting, normals) = (&self.lighting, self.corner_normals(facet));
        if self.smooth_normals.is_none() {
            let value = lighting.tone(normals[0]);
            let level = Linear { origin: DVec2::ZERO, value, gradient: DVec2::ZERO };
            return (level, [lighting.band(value); 2]);
        }
        let tone = self.projected.interpolate(facet, normals.map(|normal| lighting.tone(normal)));
        (tone, self.bands(&tone, &self.projected.outline(facet)))
    }

    #[inline]
    fn bands(&self, tone: &Linear, cell: &[DVec2]) -> [usize; 2] {
        tone.range_over(cell).map(|tone| self.lighting.band(tone))
    }

    /// The look of a facet where it is in the `run`th run of `stride` bands.
    #[inline]
    fn look_in(&self, facet: u32, albedo: Color, run: usize, stride: usize) -> Look {
        let band = (run * stride + stride / 2).min(self.lighting.steps.len());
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
        self.albedo.split(facet, piece, |cell, albedo| {
            self.split_by_light(facet, cell, albedo, light, &mut emit);
        });
    }

    /// The same for a piece of one `albedo`.
    #[inline]
    fn split_by_light(
        &self,
        facet: u32,
        piece: &[DVec2],
        albedo: Color,
        light: f64,
        mut emit: impl FnMut(&[DVec2], Look),
    ) {
        let (tone, [low, high]) = self.tone(facet);
        let stride = self.lighting.stride(self.opacity(facet) * light);
        // A facet that stands for others keeps its own bands beyond its edges.
        let [darkest, lightest] =
            self.bands(&tone, piece).map(|band| band.clamp(low, high) / stride);
        if darkest == lightest {
            return emit(piece, self.look_in(facet, albedo, darkest, stride));
        }
        let mut rest = Convex::from_slice(piece);
        for run in darkest..lightest {
            let step = self.lighting.steps[(run + 1) * stride - 1];
            let [lighter, this] = tone.plus(-step).split(&rest);
            if !this.is_empty() {
                emit(&this, self.look_in(facet, albedo, run, stride));
            }
            rest = lighter;
        }
        if !rest.is_empty() {
            emit(&rest, self.look_in(facet, albedo, lightest, stride));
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
        let stride = self.lighting.stride(self.opacity(facet) * light);
        let [darkest, lightest] = self.tone(facet).1.map(|band| band / stride);
        let albedo = (darkest == lightest).then(|| self.albedo.uniform(facet))??;
        Some(self.look_in(facet, albedo, darkest, stride))
    }
}
