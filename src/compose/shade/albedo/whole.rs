//! One colour for a whole face, or for a point.

use glam::DVec3;

use super::source::{Source, imposed};
use crate::color::Color;
use crate::compose::resolved::Resolved;
use crate::model::{Model, Sample, Tag};
use crate::scene::Body;
use crate::texture::Sampler;

/// The weights of the points at which a triangle is sampled for its mean colour.
const SPREAD: [[f64; 3]; 4] = [[2.0, 2.0, 2.0], [4.0, 1.0, 1.0], [1.0, 4.0, 1.0], [1.0, 1.0, 4.0]];

/// A face's colour, or the mean of its colours.
#[inline]
pub fn of_face(body: &Body, face: usize, style: &Resolved) -> Color {
    let model = &body.model;
    if model.vertex_attributes.is_empty() && model.corner_attributes.uvs.is_empty() {
        return at(Source::of(body, face, None, style), DVec3::X);
    }
    mean(body, face, style)
}

fn mean(body: &Body, face: usize, style: &Resolved) -> Color {
    let corners = body.model.faces.corners.range(face);
    let fan =
        (corners.start + 2..corners.end).map(|it| [corners.start, it - 1, it].map(|it| it as u32));
    let (mut sum, mut is_painted) = (glam::DVec4::ZERO, false);
    for source in fan.map(|corners| Source::of(body, face, Some(corners), style)) {
        let (points, painted) = match source {
            Source::Plain(_) | Source::Field(..) => (1, false),
            Source::Vertices(_) => (1, true),
            Source::Texture { .. } => (SPREAD.len(), true),
        };
        for &weights in &SPREAD[..points] {
            sum += at(source, DVec3::from(weights) / 6.0).to_unit().extend(1.0);
        }
        is_painted |= painted;
    }
    let mean = Color::from_unit(sum.project());
    if is_painted { style.coloring.allowed(mean) } else { mean }
}

/// The colour of a point with this tag, if it has any.
#[inline]
pub fn of_vertex(model: &Model, vertex: u32, tag: Tag, style: &Resolved) -> Option<Color> {
    let material = &model.materials[tag.material as usize];
    imposed(material, style).unwrap_or_else(|| match &style.coloring.scale {
        Some(scale) if scale.on_faces => Some(scale.color(f64::NAN)),
        Some(scale) => Some(scale.color(scale.shares(model).get(vertex as usize))),
        None => model.vertex_color(vertex).map(|it| style.coloring.allowed(it)).or(material.color),
    })
}

/// The colour that a texture or vertex colours give to a point of a face.
pub fn of_sample(model: &Model, sample: &Sample) -> Option<Color> {
    let material = &model.materials[model.faces.tags[sample.face].material as usize];
    let source = Source::painted(model, sample.face, material, sample.corners);
    source.filter(|_| !material.chosen).map(|source| at(source, sample.weights))
}

/// The colour where a triangle's corners have these weights.
#[inline]
fn at(source: Source, weights: DVec3) -> Color {
    let mix = |[a, b, c]: [DVec3; 3]| a * weights.x + b * weights.y + c * weights.z;
    match source {
        Source::Plain(color) => color,
        Source::Field(shares, scale) => scale.color(weights.dot(shares.into())),
        Source::Vertices(colors) => Color::from_unit(mix(colors.map(Color::to_unit))),
        Source::Texture { texture, uvs, tints } => {
            let color = Sampler::colors(texture, false).map_or(texture.tint, |sampler| {
                sampler.region_at(mix(uvs.map(|uv| sampler.place(uv).extend(0.0))).truncate())
            });
            Color::from_unit(
                color.to_unit() * tints.map_or(DVec3::ONE, |it| mix(it.map(Color::to_unit))),
            )
        }
    }
}
