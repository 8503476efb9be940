//! The colour of a thing before light falls on it.

use glam::{DVec2, DVec3};

use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::resolved::Resolved;
use crate::compose::style::Fill;
use crate::model::{Model, Tag};
use crate::scene::Body;
use crate::view::Projected;

/// The colour of faces that have none: a light slate blue, which also prints well in grey.
const DEFAULT_COLOR: Color = Color([0xb4, 0xcb, 0xe6]);

/// The colours of the facets of one body in one view.
pub struct Albedo<'a> {
    body: &'a Body,
    projected: &'a Projected<'a>,
    style: &'a Resolved,
}

impl<'a> Albedo<'a> {
    pub fn new(view: &'a BodyView) -> Self {
        Self { body: view.body, projected: &view.visibility().projected, style: view.style }
    }

    /// A facet's colour, if it is the same all over.
    #[inline]
    pub fn uniform(&self, facet: u32) -> Option<Color> {
        Some(of_face(self.body, self.projected.face(facet), self.style))
    }

    /// Gives `emit` the convex cells of one colour each that a convex `piece` of a facet has.
    #[inline]
    pub fn split(&self, facet: u32, piece: &[DVec2], mut emit: impl FnMut(&[DVec2], Color)) {
        emit(piece, of_face(self.body, self.projected.face(facet), self.style));
    }
}

/// A face's colour.
#[inline]
pub fn of_face(body: &Body, face: usize, style: &Resolved) -> Color {
    let model = &body.model;
    let own = || model.face_color(face).or_else(|| mean(model, &model.faces.corners[face]));
    chosen(model, body.tag(face), style.fill, own).unwrap_or(DEFAULT_COLOR)
}

/// The colour of a point with this tag, if it has any.
#[inline]
pub fn of_vertex(model: &Model, vertex: u32, tag: Tag, fill: Fill) -> Option<Color> {
    chosen(model, tag, fill, || mean(model, &[vertex]))
}

/// The colour chosen for an element by name, else for the whole model, else its `own`, else its
/// material's.
#[inline]
fn chosen(model: &Model, tag: Tag, fill: Fill, own: impl Fn() -> Option<Color>) -> Option<Color> {
    let material = &model.materials[tag.material as usize];
    match fill {
        _ if material.chosen => material.color,
        Fill::Color(color) => Some(color),
        Fill::Auto | Fill::Own | Fill::None => own().or(material.color),
    }
}

/// The mean colour of some vertices, if all have one.
#[inline]
fn mean(model: &Model, vertices: &[u32]) -> Option<Color> {
    if !model.has_vertex_colors() {
        return None;
    }
    let color = |&vertex: &u32| model.vertex_color(vertex).map(Color::to_unit);
    let sum: DVec3 = vertices.iter().map(color).sum::<Option<_>>()?;
    Some(Color::from_unit(sum / vertices.len() as f64))
}
