//! Tone as pen strokes, in the manner of an engraving.
//!
//! Each family of strokes is where a stack of parallel planes slices the visible surface, so the
//! strokes bend with the form and run on from face to face. Where they would lie closer than the
//! tone asks, every other one ends, then every other of those.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;

use super::{chain, tour};
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::compose::shade::{Clear, Look, Shader};
use crate::compose::style::Shading;
use crate::drawing::{Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::convex::Linear;
use crate::geom::{Lists, Rect, length};
use crate::visibility::Exposure;

/// In line widths: the distance between planes, and the shortest stroke.
const PITCH: f64 = 1.2;
const SHORTEST: f64 = 3.0;
/// A black surface is hatched as if its tone were this much lower, and a pale one as it is.
const DARK_COLOR: f64 = 0.3;
const PALE: f64 = 0.75;

/// One direction of strokes.
struct Family {
    /// On a surface that faces the eye: the strokes' angle in degrees, anticlockwise.
    angle: f64,
    /// How far the planes lean toward the eye, which is how much the strokes bend.
    lean: f64,
    /// The tone where the first strokes appear, and that where they are closest.
    tones: [f64; 2],
    /// The distance between strokes at those tones, in line widths.
    spacings: [f64; 2],
}

const FAMILIES: [Family; 3] = [
    Family { angle: 32.0, lean: 0.45, tones: [0.92, 0.58], spacings: [7.0, 2.4] },
    Family { angle: -42.0, lean: 0.25, tones: [0.66, 0.34], spacings: [6.0, 2.6] },
    Family { angle: 86.0, lean: 0.15, tones: [0.36, 0.12], spacings: [5.0, 2.6] },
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
                    if shown.body.is_opaque(projected.face(last)) {
                        shader.split(last, cell, 1.0, |cell, look| {
                            engraver.engrave(last, cell, look, |ends| {
                                segments.extend(above.spared(ends))
                            })
                        });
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
    /// Gives `emit` the strokes over a convex cell of a facet.
    fn engrave(&self, facet: u32, cell: &[DVec2], look: Look, mut emit: impl FnMut([DVec2; 2])) {
        let (Self { shader, family, .. }, projected) = (self, self.shader.projected);
        let color = look.albedo.to_unit();
        let darker = DARK_COLOR * (1.0 - color.dot(DVec3::new(0.3, 0.59, 0.11)) / PALE).max(0.0);
        let normals = shader.corner_normals(facet);
        let depths = normals.map(|normal| family.tones[0] + darker - shader.lighting.tone(normal));
        if depths.iter().all(|&depth| depth <= 0.0) {
            return;
        }
        let shade = projected.interpolate(facet, depths);
        let plane = projected.plane(facet);
        let room = projected
            .interpolate(facet, [0, 1, 2].map(|i| self.room(depths[i], normals[i], plane.value)));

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
            let span = room.plus(-stagger / (1u64 << rank) as f64).clip_span(chord, span);
            if span[0] < span[1] {
                emit(span.map(|share| chord[0].lerp(chord[1], share)));
            }
        }
    }

    /// The page direction across the strokes, on a surface that faces the eye.
    fn across(&self) -> DVec2 {
        DVec2::from_angle(-self.family.angle.to_radians()).perp()
    }

    /// The distance between neighbouring planes on the page, as a share of that wanted between
    /// strokes. It comes from smooth normals, so that strokes do not break at every facet.
    fn room(&self, depth: f64, normal: Vec3, z: f64) -> f64 {
        let Family { lean, tones, spacings, .. } = self.family;
        let view = &self.shader.projected.view;
        let share = (depth / (tones[0] - tones[1])).clamp(0.0, 1.0);
        let wanted = (1.0 - share) / spacings[0] + share / spacings[1];
        let normal = view.pose.rotation * normal.as_dvec3();
        let slope = DVec2::new(-normal.x, normal.y) / normal.z.max(0.05);
        let crowding =
            (self.across() + slope * lean * view.z_per_pixel(z) / self.z_per_pixel).length();
        PITCH * wanted / crowding.max(0.3)
    }
}
