//! Tone as pen strokes.
//!
//! Each family of strokes is a set of parallel lines across the whole page, inked wherever the
//! surface under them is darker than the line's own threshold. Strokes therefore run on from face
//! to face, and taper off one by one toward the light.

use glam::DVec2;
use rayon::prelude::*;

use super::lines::stretches;
use super::stage::overpainted;
use super::{Shading, Stage, tour};
use crate::drawing::{Dash, Layer, Marks, Pen, StrokeGroup, Strokes};
use crate::geom::Ruling;
use crate::geom::convex::positive_span;

/// The width of strokes, and the distance between those of a family, in line widths.
const WEIGHT: f64 = 0.6;
const SPACING: f64 = 2.6;
/// Strokes shorter than this many line widths are left out.
const SHORTEST: f64 = 2.0;

/// Each family's angle in degrees, and the tones below which its lines are inked, line by line.
const FAMILIES: [(f64, &[f64]); 3] = [
    (35.0, &[0.86, 0.66, 0.78, 0.70]),
    (-40.0, &[0.58, 0.40, 0.52, 0.44]),
    (85.0, &[0.34, 0.22, 0.29, 0.25]),
];

/// The layer of a body's hatching, if the style has any.
pub fn layer(stage: &Stage, above: &[Stage]) -> Option<Layer> {
    let style = stage.style;
    let (visibility, seen) = (stage.visibility.as_ref()?, stage.seen.as_ref()?);
    if style.shading != Shading::Hatch {
        return None;
    }
    let projected = &visibility.projected;
    let family = |(angle, thresholds): (f64, &[f64])| {
        let ruling = Ruling::new(angle, SPACING * style.line_width);
        let inked = (0..projected.facets.len() as u32).into_par_iter().fold(
            Vec::new,
            |mut inked, facet| {
                seen.pieces_of(visibility, facet, |piece| {
                    let tone = stage.tone(projected, facet);
                    for (line, span) in ruling.across(piece) {
                        let threshold =
                            thresholds[line.rem_euclid(thresholds.len() as i32) as usize];
                        let darkness =
                            span.map(|along| threshold - tone.at(ruling.point(line, along)));
                        let dark = positive_span(darkness, [0.0, 1.0]);
                        if dark[0] < dark[1] {
                            inked.push((
                                line,
                                dark.map(|share| span[0] + share * (span[1] - span[0])),
                            ));
                        }
                    }
                });
                inked
            },
        );
        ruling.join(inked.flatten_iter().collect(), SHORTEST * style.line_width)
    };
    let strokes = FAMILIES.into_iter().flat_map(family).flat_map(|[from, to]: [DVec2; 2]| {
        let lost = overpainted(above, [from, to]);
        let spans = stretches(lost.iter(), from.distance(to)).into_iter();
        spans
            .filter(move |span| !lost.covers([(span[0] + span[1]) / 2.0; 2]))
            .map(move |span| span.map(|share| from.lerp(to, share)))
    });
    let pen = Pen { color: style.line_color, width: WEIGHT * style.line_width, dash: Dash::Solid };
    let groups = vec![StrokeGroup { name: String::new(), lines: tour::order(strokes.collect()) }];
    Some(Layer {
        name: "hatch".into(),
        block: stage.body.block,
        marks: Marks::Strokes(Strokes { pen, groups }),
    })
}
