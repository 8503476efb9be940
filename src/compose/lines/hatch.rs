//! Tone as pen strokes, in the manner of an engraving.
//!
//! Each family of strokes is where a stack of parallel planes slices the visible surface, so the
//! strokes bend with the form and run on from face to face. Where they would lie closer than the
//! tone asks, every other one ends, then every other of those.

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::{chain, tour};
use crate::color::Color;
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::compose::shade::{Clear, Shader};
use crate::compose::style::Shading;
use crate::drawing::{Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::convex::{Linear, positive_span};
use crate::geom::{Lists, Rect, length};
use crate::visibility::Exposure;

/// In line widths: the distance between planes, and the shortest stroke.
const PITCH: f64 = 1.2;
const SHORTEST: f64 = 3.0;
/// A black surface is hatched as if it had this much less light, and a pale one as it is.
const DARK_COLOR: f64 = 0.22;
const PALE: f64 = 0.75;

/// One direction of strokes.
struct Family {
    /// On a surface that faces the eye: the strokes' angle in degrees, anticlockwise.
    angle: f64,
    /// How far the planes lean toward the eye, which is how much the strokes bend.
    lean: f64,
    /// The light where the first strokes appear, and that where they are closest.
    lights: [f64; 2],
    /// The distance between strokes there, in line widths.
    spacings: [f64; 2],
}

const FAMILIES: [Family; 3] = [
    Family { angle: 32.0, lean: 0.45, lights: [0.89, 0.53], spacings: [7.0, 2.4] },
    Family { angle: -42.0, lean: 0.25, lights: [0.59, 0.37], spacings: [6.0, 2.6] },
    Family { angle: 86.0, lean: 0.15, lights: [0.38, 0.19], spacings: [5.0, 2.6] },
];

/// The layer of a body's hatching, if the style has any.
pub fn layer(shown: &BodyView, above: &Overpaint) -> Option<Layer> {
    let style = shown.style;
    if style.shading != Shading::Hatch {
        return None;
    }
    let (visibility, seen, shader) = (shown.visibility(), shown.seen(), &Shader::new(shown));
    let projected = &visibility.projected;
    let facets: Vec<u32> = (0..)
        .zip(&seen.exposures)
        .filter(|(_, exposure)| **exposure != Exposure::Hidden)
        .map(|(i, _)| i)
        .collect();
    let usual_z = projected.corners(*facets.get(facets.len() / 2)?)[0].z;
    // Glass is left clear, and what is behind it is hatched.
    let glass = Clear { body: shown.body, projected };
    let families = FAMILIES.par_iter().map(|family| {
        let engraver = Engraver {
            shader,
            line_width: style.line_width,
            family,
            z_per_pixel: shown.view.z_per_pixel(usual_z),
        };
        let segments = facets.par_iter().fold(Vec::new, |mut segments, &facet| {
            seen.pieces_of(visibility, facet, |piece| {
                visibility.stacks(facet, piece, &glass, |cell, layers| {
                    let last = layers[layers.len() - 1];
                    let (body, face) = (shown.body, projected.face(last));
                    // The caps of a section have a pattern of their own.
                    if body.is_opaque(face) && !body.is_cap(body.tag(face)) {
                        engraver.engrave(last, cell, |ends| segments.extend(above.spared(ends)));
                    }
                });
            });
            segments
        });
        chain::polylines(&segments.flatten_iter().collect::<Vec<_>>())
    });
    let families: Vec<_> = families.collect();
    let long = (families.iter().flat_map(|lines| lines.iter()))
        .filter(|line| length(line) > SHORTEST * style.line_width);
    Some(stroke_layer(
        "hatch",
        style.pen(LineKind::Hatch),
        long.map(|line| line.iter().copied()).collect(),
        shown,
    ))
}

/// A layer of strokes in an order that suits a pen.
pub fn stroke_layer(name: &str, pen: Pen, lines: Lists<DVec2>, shown: &BodyView) -> Layer {
    let lines = tour::order(lines);
    let marks = Marks::Strokes(Strokes {
        pen,
        groups: vec![StrokeGroup { name: String::new(), lines: lines.into() }],
    });
    Layer { name: name.into(), block: shown.block, marks }
}

/// Cuts the strokes of one family.
struct Engraver<'a> {
    shader: &'a Shader<'a>,
    line_width: f64,
    family: &'a Family,
    /// One measure of z for the whole picture, so that the planes stay planes in perspective.
    z_per_pixel: f64,
}

impl Engraver<'_> {
    /// Gives `emit` the strokes over a convex piece of a facet.
    fn engrave(&self, facet: u32, piece: &[DVec2], mut emit: impl FnMut([DVec2; 2])) {
        let Shader { albedo, illumination, projected, .. } = self.shader;
        let falling = illumination.on(facet);
        albedo.split(facet, piece, |cell, color| {
            let first = self.family.lights[0] + darkness(color);
            if falling.range().is_some_and(|[least, _]| least >= first) {
                return;
            }
            let gaps = projected.interpolate(facet, self.gaps(facet));
            illumination.split(&falling, cell, |cell, light| {
                self.strokes(facet, cell, &light.times(-1.0).plus(first), &gaps, &mut emit);
            });
        });
    }

    /// Gives `emit` the strokes over a convex cell, where its `shade`, the light that it lacks to be
    /// bare, is positive.
    fn strokes(
        &self,
        facet: u32,
        cell: &[DVec2],
        shade: &Linear,
        gaps: &Linear,
        mut emit: impl FnMut([DVec2; 2]),
    ) {
        let (family, plane) = (self.family, self.shader.projected.plane(facet));
        // Plane `n` is where `level` is n.
        let pitch = PITCH * self.line_width;
        let lean = family.lean / self.z_per_pixel;
        let level = Linear {
            origin: plane.origin,
            value: (self.across().dot(plane.origin) + lean * plane.value) / pitch,
            gradient: (self.across() + lean * plane.gradient) / pitch,
        };
        let [low, high] = level.range_over(cell);
        // However the normals mislead, no more strokes are tried than could lie side by side.
        let step = ((high - low) * pitch
            / (Rect::around(cell.iter().copied()).size().element_sum() + 50.0 * pitch))
            as u32;
        let step = i64::from(step.max(1).next_power_of_two());
        for number in ((low / step as f64).ceil() as i64..(high / step as f64).ceil() as i64)
            .map(|i| i * step)
        {
            // A stroke whose number ends in k zero bits goes on until strokes 2^k planes apart are
            // too close. The next bit staggers the ends.
            let rank = number.trailing_zeros().min(40);
            let stagger = if number >> rank & 2 == 0 { 0.62 } else { 0.82 };
            let Some(chord) = level.plus(-number as f64).chord(cell) else { continue };
            let span = shade.clip_span(chord, [0.0, 1.0]);
            let room = chord.map(|end| gaps.at(end) * self.density(shade.at(end)));
            let span = positive_span(room.map(|it| it - stagger / (1u64 << rank) as f64), span);
            if span[0] < span[1] {
                emit(span.map(|share| chord[0].lerp(chord[1], share)));
            }
        }
    }

    /// The page direction across the strokes, on a surface that faces the eye.
    fn across(&self) -> DVec2 {
        DVec2::from_angle(-self.family.angle.to_radians()).perp()
    }

    /// The strokes that are wanted in a shade, for each line width across them.
    fn density(&self, shade: f64) -> f64 {
        let Family { lights, spacings, .. } = self.family;
        let share = (shade / (lights[0] - lights[1])).clamp(0.0, 1.0);
        (1.0 - share) / spacings[0] + share / spacings[1]
    }

    /// The distance between neighbouring planes on the page, in line widths, at the corners of a
    /// facet's triangle. It comes from smooth normals, so that strokes do not break at every facet,
    /// and is the same all over a flat in any projection.
    fn gaps(&self, facet: u32) -> [f64; 3] {
        let Shader { illumination, projected, .. } = self.shader;
        let (pose, normals) = (&projected.view.pose, illumination.corner_normals(facet));
        let corners = projected.mesh.corners(projected.facets[facet as usize].triangle as usize);
        std::array::from_fn(|corner| {
            let normal = normals[corner].as_dvec3();
            let facing = normal.dot(pose.toward_eye(corners[corner])) * self.z_per_pixel;
            let slope =
                (pose.rotation * normal).truncate() * DVec2::new(-1.0, 1.0) / facing.max(0.05);
            PITCH / (self.across() + slope * self.family.lean).length().max(0.3)
        })
    }
}

/// How much less light a surface of this colour seems to have.
fn darkness(color: Color) -> f64 {
    DARK_COLOR * (1.0 - color.to_unit().dot(DVec3::new(0.3, 0.59, 0.11)) / PALE).max(0.0)
}
