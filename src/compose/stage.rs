//! One body in one view.

use glam::{DVec2, DVec3, Vec3};

use super::body::Body;
use super::tone::Tones;
use super::{Edge, Hidden, Shading, Sort, Style};
use crate::geom::convex::Linear;
use crate::view::{Projected, View};
use crate::visibility::{Seen, Spans, Visibility};

/// A z behind everything in view space.
const BEHIND_ALL: f64 = -1e15;

/// A body as a view sees it. What the style does not need is not worked out.
pub struct Stage<'a> {
    pub(super) body: &'a Body,
    pub(super) style: &'a Style,
    pub(super) tones: Tones,
    pub(super) crease_cosine: f32,
    /// How the body is seen.
    pub view: View,
    /// Its facets and their index.
    pub visibility: Option<Visibility<'a>>,
    /// What is foremost everywhere.
    pub seen: Option<Seen>,
}

impl<'a> Stage<'a> {
    pub(super) fn new(body: &'a Body, view: View, style: &'a Style) -> Self {
        let index = |mesh| Visibility::new(Projected::new(mesh, view, style.cull));
        let visibility = body.mesh.as_ref().map(index);
        let needs_faces = (style.sort == Sort::Exact && style.is_filled())
            || style.shading == Shading::Hatch
            || body.has_caps
            || (style.edges.has(Edge::Intersection) && style.hidden == Hidden::Hide);
        let seen = visibility.as_ref().filter(|_| needs_faces).map(Visibility::faces);
        let (tones, crease_cosine) = (Tones::new(style, &view.pose), style.crease_cosine());
        Self { body, style, tones, crease_cosine, view, visibility, seen }
    }

    /// The normal of a facet's face, on the side that is seen.
    #[inline]
    pub(super) fn normal(&self, projected: &Projected, facet: u32) -> Vec3 {
        self.body.scene.normals[projected.face(facet)] * f32::from(projected.facing_of(facet))
    }

    /// A facet's tone over the page.
    #[inline]
    pub(super) fn tone(&self, projected: &Projected, facet: u32) -> Linear {
        if self.body.normals.is_empty() {
            let value = self.tones.tone(self.normal(projected, facet));
            return Linear { origin: DVec2::ZERO, value, gradient: DVec2::ZERO };
        }
        let tones = self.corner_normals(projected, facet).map(|normal| self.tones.tone(normal));
        projected.interpolate(facet, tones)
    }

    /// The smooth normals at the corners of a facet's triangle, on the side that is seen.
    #[inline]
    pub(super) fn corner_normals(&self, projected: &Projected, facet: u32) -> [Vec3; 3] {
        let triangle = projected.facets[facet as usize].triangle as usize;
        self.body.normals[triangle].map(|normal| normal * f32::from(projected.facing[triangle]))
    }

    /// A facet's opacity.
    #[inline]
    pub(super) fn opacity(&self, projected: &Projected, facet: u32) -> f64 {
        self.body.opacity(projected.face(facet))
    }

    /// The facets and their index, if any of them can hide a line or point.
    fn solid(&self) -> Option<&Visibility<'a>> {
        self.visibility.as_ref().filter(|_| self.body.has_solid)
    }

    /// Whether a facet hides the lines and points behind it.
    #[inline]
    fn opaque(&self, visibility: &Visibility, facet: u32) -> bool {
        !self.body.has_glass || self.opacity(&visibility.projected, facet) >= 1.0
    }

    /// The stretches of a view segment that the body hides.
    pub(super) fn hides(&self, ends: [DVec3; 2]) -> Spans {
        let hidden = |v: &Visibility| v.hidden(ends, f64::INFINITY, |facet| self.opaque(v, facet));
        self.solid().map(hidden).unwrap_or_default()
    }

    /// Whether the body hides a view point.
    pub(super) fn hides_point(&self, point: DVec3) -> bool {
        let cover =
            |v: &Visibility| v.in_front(point, f64::INFINITY, |facet| self.opaque(v, facet));
        self.solid().and_then(cover).is_some()
    }
}

/// The stretches of a page segment that the stages `above` paint over.
pub fn overpainted(above: &[Stage], ends: [DVec2; 2]) -> Spans {
    above.iter().map(|stage| stage.hides(ends.map(|end| end.extend(BEHIND_ALL)))).collect()
}

/// Whether the stages `above` paint over a page point.
pub fn overpainted_point(above: &[Stage], point: DVec2) -> bool {
    above.iter().any(|stage| stage.hides_point(point.extend(BEHIND_ALL)))
}
