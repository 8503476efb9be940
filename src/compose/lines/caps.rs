//! The hatching of what a section has cut through.

use indexmap::IndexMap;

use super::hatch;
use crate::compose::body_view::BodyView;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::Overpaint;
use crate::drawing::{Layer, Pen};
use crate::geom::Ruling;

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
        parts.entry(tag.part).or_insert_with(|| (Ruling::new(angle, share * spacing), Vec::new()));
    }
    for facet in 0..visibility.projected.facets.len() as u32 {
        let tag = body.tag(visibility.projected.face(facet));
        if body.is_cap(tag) {
            let (ruling, spans) = &mut parts[&tag.part];
            seen.pieces_of(visibility, facet, |piece| spans.extend(ruling.across(piece)));
        }
    }
    let shortest = WEIGHT * shown.style.line_width;
    let strokes = parts.into_values().flat_map(|(ruling, spans)| ruling.join(spans, shortest));
    let lines = strokes.flat_map(|ends| above.spared(ends)).collect();
    let usual = Pen { width: shortest, ..shown.style.usual_pen(LineKind::Hatch) };
    Some(hatch::stroke_layer("section", shown.style.chosen(LineKind::Hatch, usual), lines, shown))
}
