//! The hatching of what a section has cut through.

use glam::DVec2;
use indexmap::IndexMap;

use super::curves::Ellipse;
use super::hatch;
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::drawing::{Layer, Pen};
use crate::geom::tolerance::SAME_LINE;
use crate::geom::{PointTree, Ruling};
use crate::scene::{Course, Side};

/// The width of strokes and the usual distance between them, in line widths.
const WEIGHT: f64 = 0.5;
const SPACING: f64 = 4.5;
/// The least usual distance, in pixels, so that fine pens do not fill a cap with grey.
const CLOSEST: f64 = 7.0;

/// Angles in degrees and shares of the usual distance. Caps come largest first, and small ones
/// need closer strokes.
const PATTERNS: [(f64, f64); 12] = [
    (45.0, 1.0),
    (135.0, 1.0),
    (60.0, 0.7),
    (120.0, 0.7),
    (25.0, 0.7),
    (155.0, 0.7),
    (70.0, 0.5),
    (110.0, 0.5),
    (35.0, 0.45),
    (145.0, 0.45),
    (15.0, 0.45),
    (165.0, 0.45),
];

/// The degrees by which a pattern is turned on each plane of a cutaway, so that the corners show.
const TURNS: [f64; 3] = [0.0, 90.0, 45.0];

/// The hatching of a body's caps, if it has any.
pub fn layer(shown: &BodyView, above: &Overpaint) -> Option<Layer> {
    let body = shown.body;
    if !body.has_caps {
        return None;
    }
    let (visibility, seen) = (shown.visibility(), shown.seen());
    let spacing = (SPACING * shown.style.line_width).max(CLOSEST);
    let mut parts = IndexMap::new();
    for tag in body.model.faces.tags.iter().filter(|&&tag| body.is_cap(tag)) {
        let (angle, share) = PATTERNS[parts.len() % PATTERNS.len()];
        let family = |turn: f64| (Ruling::new(angle + turn, share * spacing), Vec::new());
        parts.entry(tag.part).or_insert_with(|| TURNS.map(family));
    }
    for facet in 0..visibility.projected.facets.len() as u32 {
        let face = visibility.projected.face(facet);
        let tag = body.tag(face);
        if body.is_cap(tag) {
            let faces = |plane: usize| body.cut_by[plane].normal.dot(body.normals[face].as_dvec3());
            let plane = (0..body.cut_by.len()).max_by(|&a, &b| faces(a).total_cmp(&faces(b)));
            let (ruling, spans) = &mut parts[&tag.part][plane.unwrap_or(0)];
            seen.pieces_of(visibility, facet, |piece| spans.extend(ruling.across(piece)));
        }
    }
    let shortest = WEIGHT * shown.style.line_width;
    let strokes =
        parts.into_values().flatten().flat_map(|(ruling, spans)| ruling.join(spans, shortest));
    let mut strokes = Vec::from_iter(strokes.flat_map(|ends| above.spared(ends)));
    if shown.style.draws_curves() && shown.style.edges.has_outline() {
        end_on_rims(&mut strokes, shown);
    }
    let lines = strokes.into_iter().collect();
    let usual = Pen { width: shortest, ..shown.style.usual_pen(LineKind::Hatch) };
    Some(hatch::stroke_layer("section", shown.style.chosen(LineKind::Hatch, usual), lines, shown))
}

/// Moves the ends of strokes from the chords around a cap to the arcs that are drawn for them.
fn end_on_rims(strokes: &mut [[DVec2; 2]], shown: &BodyView) {
    let BodyView { body, view, .. } = shown;
    let (mesh, rims) = (body.mesh(), body.rims());
    let ends = PointTree::new(strokes.as_flattened().iter().copied());
    let sides = (0..mesh.triangles.len()).flat_map(Side::of);
    let is_cut = |side: Side| {
        let [from, to, _] = mesh.points(side);
        body.cut_by.iter().any(|plane| plane.holds(from) && plane.holds(to))
    };
    for side in sides.filter(|&side| mesh.is_last(side) && is_cut(side)) {
        if let Course::Rim(number) = rims.course(body, side)
            && let Some(rim) =
                rims.rim(number, |at| view.pose.toward_eye(at), view.pose.perspective)
            && let Some(ellipse) = Ellipse::of(rim, view)
            && let Some(chord) = view.segment(mesh.ends(side).map(|it| mesh.vertices[it as usize]))
        {
            ends.along(chord.map(|end| end.truncate()), SAME_LINE, |end, at| {
                let stroke = &mut strokes[end as usize / 2];
                let met = ellipse.meet(at, stroke[1] - stroke[0]);
                let is_near = |met: &DVec2| met.distance(at) < stroke[0].distance(stroke[1]) / 2.0;
                stroke[end as usize % 2] = met.filter(is_near).unwrap_or(at);
            });
        }
    }
}
