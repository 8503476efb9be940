//! The colour of a thing before light falls on it.
//!
//! The first of these that there is decides it: a colour chosen by name, one for the whole model, a
//! field, a texture, the face's colour, those of its vertices, and its material's.

mod gradient;
mod source;
mod tracings;
mod whole;

use glam::{DVec2, DVec3};

use self::source::Source;
use self::tracings::Tracings;
pub use self::whole::{of_face, of_sample, of_vertex};
use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::field::ColorScale;
use crate::compose::resolved::Resolved;
use crate::scene::Body;
use crate::view::Projected;

/// The colours of the facets of one body in one view.
pub struct Albedo<'a> {
    body: &'a Body,
    projected: &'a Projected<'a>,
    style: &'a Resolved,
    /// None if each face has one colour.
    tracings: Option<Tracings<'a>>,
}

impl<'a> Albedo<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        let BodyView { body, style, .. } = *view;
        let tracings = Self::varies(view).then(|| Tracings::new(view));
        Self { body, projected: &view.visibility().projected, style, tracings }
    }

    /// Whether colours may change within a face.
    pub fn varies(BodyView { body, style, .. }: &BodyView) -> bool {
        let of_vertices = |scale: &ColorScale| !scale.on_faces;
        style.shows_own_colors()
            && (body.model.has_vertex_colors()
                || style.coloring.scale.as_ref().is_some_and(of_vertices)
                || body.model.materials.iter().any(|material| material.texture.is_some()))
    }

    /// A facet's colour, if it is the same all over.
    #[inline]
    pub fn uniform(&self, facet: u32) -> Option<Color> {
        match &self.tracings {
            None => Some(of_face(self.body, self.projected.face(facet), self.style)),
            Some(tracings) => self.uniform_in(tracings, facet),
        }
    }

    /// Gives `emit` the convex cells of one colour each that a convex `piece` of a facet has.
    #[inline]
    pub fn split(&self, facet: u32, piece: &[DVec2], mut emit: impl FnMut(&[DVec2], Color)) {
        let Some(tracings) = &self.tracings else {
            return emit(piece, of_face(self.body, self.projected.face(facet), self.style));
        };
        // Behind glass, a facet of one colour may stand for others beyond its edges.
        match self.body.has_glass.then(|| self.uniform_in(tracings, facet)).flatten() {
            Some(color) => emit(piece, color),
            None => self.cut(tracings, facet, piece, &mut emit),
        }
    }

    fn uniform_in(&self, tracings: &Tracings, facet: u32) -> Option<Color> {
        let (mut first, mut is_uniform) = (None, true);
        let (outline, source) = (self.projected.outline(facet), self.source(facet));
        // Most facets that vary tell so at their corners, which is much quicker than cutting.
        let may_be_uniform = match source {
            Source::Plain(color) => return Some(color),
            Source::Field(shares, scale) => gradient::is_in_one_band(shares, scale, &outline),
            Source::Vertices(colors) => gradient::may_be_one_color(colors, &outline),
            Source::Texture { uvs, .. } => {
                tracings.may_be_uniform(self.material(facet), uvs, &outline)
            }
        };
        if may_be_uniform {
            let compare =
                &mut |_: &[DVec2], color| is_uniform &= *first.get_or_insert(color) == color;
            self.cut(tracings, facet, &outline, compare);
        }
        first.filter(|_| is_uniform)
    }

    fn material(&self, facet: u32) -> u32 {
        self.body.tag(self.projected.face(facet)).material
    }

    #[inline]
    fn source(&self, facet: u32) -> Source<'a> {
        let triangle = self.projected.facets[facet as usize].triangle as usize;
        let corners = self.projected.mesh.face_corners.get(triangle).copied();
        Source::of(self.body, self.projected.face(facet), corners, self.style)
    }

    fn cut(
        &self,
        tracings: &Tracings,
        facet: u32,
        piece: &[DVec2],
        emit: &mut dyn FnMut(&[DVec2], Color),
    ) {
        let (palette, outline) =
            (self.style.coloring.palette.as_ref(), self.projected.outline(facet));
        let over = |values| self.projected.varying(facet, values);
        let blended = |colors: [Color; 3]| over(colors.map(Color::to_unit));
        match self.source(facet) {
            Source::Plain(color) => emit(piece, color),
            Source::Field(shares, scale) => {
                gradient::of_field(&over(shares.map(DVec3::splat)), scale, &outline, piece, emit);
            }
            Source::Vertices(colors) => {
                gradient::of_colors(&blended(colors), palette, &outline, piece, emit)
            }
            Source::Texture { uvs, tints, .. } => {
                let mut emit = |cell: &[DVec2], color: Color| match tints {
                    None => emit(cell, color),
                    Some(tints) => {
                        let product = blended(tints).mapped(color.to_unit(), DVec3::ZERO);
                        gradient::of_colors(&product, palette, &outline, cell, emit);
                    }
                };
                let tracing = tracings.of(self.material(facet));
                let places = uvs.map(|uv| tracing.sampler.place(uv));
                if places == [places[0]; 3] {
                    emit(piece, tracing.at(places[0]));
                } else {
                    tracing.split(&over(places.map(|it| it.extend(0.0))), piece, &mut emit);
                }
            }
        }
    }
}
