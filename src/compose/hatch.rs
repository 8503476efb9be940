//! Tone as pen strokes, in the manner of an engraving.
//!
//! Each family of strokes is where a stack of parallel planes slices the visible surface, so the
//! strokes bend with the form and run on from face to face. Where they would lie closer than the
//! tone asks, every other one ends, then every other of those.

use glam::{DVec2, DVec3, Vec3};
use rayon::prelude::*;

use super::lines::stretches;
use super::stage::overpainted;
use super::{Shading, Stage, network, tour};
use crate::drawing::{Dash, Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::Lists;
use crate::geom::Rect;
use crate::geom::convex::Linear;
use crate::view::Projected;
use crate::visibility::{Exposure, Translucency};

/// In line widths: the width of strokes, the distance between planes, and the shortest stroke.
const WEIGHT: f64 = 0.7;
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
pub fn layer(stage: &Stage, above: &[Stage]) -> Option<Layer> {
    let (style, visibility, seen) = (stage.style, stage.visibility.as_ref()?, stage.seen.as_ref()?);
    if style.shading != Shading::Hatch {
        return None;
    }
    let projected = &visibility.projected;
    let facets: Vec<u32> = (0..)
        .zip(&seen.exposures)
        .filter(|(_, exposure)| **exposure != Exposure::Hidden)
        .map(|(i, _)| i)
        .collect();
    let usual_z = projected.corners(*facets.get(facets.len() / 2)?)[0].z;
    let glass = ClearGlass { stage, projected };
    let families = FAMILIES.par_iter().map(|family| {
        let engraver =
            Engraver { stage, projected, family, z_per_pixel: stage.view.z_per_pixel(usual_z) };
        let segments = facets.par_iter().fold(Vec::new, |mut segments, &facet| {
            seen.pieces_of(visibility, facet, |piece| {
                visibility.layers(facet, piece, &glass, |cell, layers| {
                    if let Some(&solid) = layers.last().filter(|&&last| glass.opacity(last) >= 1.0)
                    {
                        engraver.engrave(solid, cell, |ends| segments.extend(spared(above, ends)));
                    }
                });
            });
            segments
        });
        network::polylines(&segments.flatten_iter().collect::<Vec<_>>())
    });
    let families: Vec<_> = families.collect();
    let length =
        |line: &[DVec2]| line.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f64>();
    let long = (families.iter().flat_map(|lines| lines.iter()))
        .filter(|line| length(line) > SHORTEST * style.line_width);
    Some(stroke_layer("hatch", WEIGHT, long.map(|line| line.iter().copied()).collect(), stage))
}

/// A layer of solid strokes that are `weight` line widths wide, in an order that suits a pen.
pub fn stroke_layer(name: &str, weight: f64, lines: Lists<DVec2>, stage: &Stage) -> Layer {
    let (style, lines) = (stage.style, tour::order(lines));
    let pen = Pen { color: style.line_color, width: weight * style.line_width, dash: Dash::Solid };
    let marks =
        Marks::Strokes(Strokes { pen, groups: vec![StrokeGroup { name: String::new(), lines }] });
    Layer { name: name.into(), block: stage.body.block, marks }
}

/// The parts of a segment that the stages `above` do not paint over.
pub fn spared(above: &[Stage], [from, to]: [DVec2; 2]) -> impl Iterator<Item = [DVec2; 2]> {
    let lost = overpainted(above, [from, to]);
    (stretches(lost.iter(), from.distance(to)).into_iter())
        .filter(move |span| !lost.covers([(span[0] + span[1]) / 2.0; 2]))
        .map(move |span| span.map(|share| from.lerp(to, share)))
}

/// Translucency is left clear, so all of it looks alike, and what is behind it is hatched.
struct ClearGlass<'a> {
    stage: &'a Stage<'a>,
    projected: &'a Projected<'a>,
}

impl Translucency for ClearGlass<'_> {
    type Look = f64;

    fn opacity(&self, facet: u32) -> f64 {
        self.stage.opacity(self.projected, facet)
    }

    fn look(&self, facet: u32, _: f64) -> Option<f64> {
        Some(self.opacity(facet)).filter(|&opacity| opacity < 1.0)
    }
}

/// Cuts the strokes of one family.
struct Engraver<'a> {
    stage: &'a Stage<'a>,
    projected: &'a Projected<'a>,
    family: &'a Family,
    /// One measure of z for the whole picture, so that the planes stay planes in perspective.
    z_per_pixel: f64,
}

impl Engraver<'_> {
    /// Gives `emit` the strokes over a convex cell of a facet.
    fn engrave(&self, facet: u32, cell: &[DVec2], mut emit: impl FnMut([DVec2; 2])) {
        let Self { stage, projected, family, .. } = self;
        let color = stage.body.face_color(projected.face(facet), stage.style.fill).to_unit();
        let darker = DARK_COLOR * (1.0 - color.dot(DVec3::new(0.3, 0.59, 0.11)) / PALE).max(0.0);
        let normals = stage.corner_normals(projected, facet);
        let depths = normals.map(|normal| family.tones[0] + darker - stage.tones.tone(normal));
        if depths.iter().all(|&depth| depth <= 0.0) {
            return;
        }
        let shade = projected.interpolate(facet, depths);
        let plane = projected.plane(facet);
        let room = projected
            .interpolate(facet, [0, 1, 2].map(|i| self.room(depths[i], normals[i], plane.value)));

        // Plane `n` is where `level` is n.
        let pitch = PITCH * stage.style.line_width;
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
        let view = &self.stage.view;
        let share = (depth / (tones[0] - tones[1])).clamp(0.0, 1.0);
        let wanted = (1.0 - share) / spacings[0] + share / spacings[1];
        let normal = view.pose.rotation * normal.as_dvec3();
        let slope = DVec2::new(-normal.x, normal.y) / normal.z.max(0.05);
        let crowding =
            (self.across() + slope * lean * view.z_per_pixel(z) / self.z_per_pixel).length();
        PITCH * wanted / crowding.max(0.3)
    }
}
