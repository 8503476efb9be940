//! Lines along which a field has one value.

use glam::DVec3;
use rayon::prelude::*;

use super::network::{Ink, Network, Stroke};
use crate::compose::body_view::BodyView;
use crate::compose::field::ColorScale;
use crate::compose::line_kind::LineKind;
use crate::compose::occluder::{Occluder, Overpaint};
use crate::compose::style::Hidden;
use crate::geom::convex::{edges, range};
use crate::geom::tolerance::GRID;
use crate::scene::Body;
use crate::visibility::{Exposure, Spans, stretches};

/// The inks of isolines where they are seen, and where they are hidden.
fn inks(network: &mut Network, shown: &BodyView) -> [Ink; 2] {
    let style = shown.style;
    [
        network.ink("isolines", shown.block, style.pen(LineKind::Isoline)),
        network.hidden_ink("isolines hidden", shown.block, style.pen(LineKind::Hidden)),
    ]
}

/// Adds the isolines that the style asks for.
pub fn add_isolines(network: &mut Network, shown: &BodyView, above: &Overpaint) {
    let BodyView { body, style, view, .. } = *shown;
    let Some(scale) = style.coloring.scale.as_ref().filter(|it| it.field.isolines > 0) else {
        return;
    };
    let (mesh, projected) = (body.mesh(), &shown.visibility().projected);
    let (inks, occluder) = (inks(network, shown), Occluder::of(shown));
    let exposures =
        shown.seen_if_known().filter(|_| !body.has_glass).map(|it| it.by_triangle(projected));
    let means = if scale.on_faces { means(body, scale) } else { Vec::new() };
    let shares = scale.shares(&body.model);

    let trace = |mut strokes: Vec<Stroke>, index: usize| {
        let (triangle, exposure) =
            (mesh.triangles[index], exposures.as_ref().and_then(|it| it[index]));
        let tag = body.tag(triangle.face as usize);
        if (exposure == Some(Exposure::Hidden) && style.hidden == Hidden::Hide)
            || (style.cull && projected.facing[index] < 0)
            || (body.is_cap(tag) && !scale.is_coordinate)
        {
            return strokes;
        }
        let values = match mesh.face_corners.get(index) {
            _ if scale.on_faces => triangle.corners.map(|vertex| means[vertex as usize]),
            Some(&corners) => body.model.vertices_at(corners).map(|it| shares.get(it as usize)),
            None => return strokes,
        };
        for ends in chords(scale, mesh.corners(index), values).filter_map(|ends| view.segment(ends))
        {
            let flat = ends.map(DVec3::truncate);
            let length = flat[0].distance(flat[1]);
            if length < GRID {
                continue;
            }
            let is_clear = exposure == Some(Exposure::Whole) || style.hidden == Hidden::Show;
            let behind = if is_clear { Spans::default() } else { occluder.hides(ends) };
            let lost = above.spans(flat);
            for span in stretches(behind.iter().chain(lost.iter()), length) {
                let middle = [(span[0] + span[1]) / 2.0; 2];
                let hidden = behind.covers(middle);
                if !(lost.covers(middle) || (hidden && style.hidden == Hidden::Hide)) {
                    let ends = span.map(|share| flat[0].lerp(flat[1], share));
                    strokes.push(Stroke { ends, ink: inks[usize::from(hidden)], part: tag.part });
                }
            }
        }
        strokes
    };
    network.add(
        (0..mesh.triangles.len()).into_par_iter().fold(Vec::new, trace).flatten_iter().collect(),
    );
}

/// Where the isolines cross a triangle that has these shares of the range at its corners.
fn chords(
    scale: &ColorScale,
    points: [DVec3; 3],
    values: [f64; 3],
) -> impl Iterator<Item = [DVec3; 2]> {
    let count = if values.iter().any(|value| value.is_nan()) { 0 } else { scale.field.isolines };
    let [first, last] = range(values).map(|share| (share * (count + 1) as f64) as usize);
    (first.max(1)..=(last + 1).min(count)).filter_map(move |number| {
        let heights = values.map(|value| value - scale.isoline(number));
        let crossing = |[a, b]: [usize; 2]| {
            let [low, high] = if heights[a] > 0.0 { [b, a] } else { [a, b] };
            let share = heights[low] / (heights[low] - heights[high]);
            (heights[low] <= 0.0 && heights[high] > 0.0)
                .then(|| points[low].lerp(points[high], share))
        };
        let mut crossings = edges(&[0, 1, 2]).filter_map(crossing);
        Some([crossings.next()?, crossings.next()?])
    })
}

/// For each vertex of the mesh, the mean of a field over the triangles around it.
fn means(body: &Body, scale: &ColorScale) -> Vec<f64> {
    let (mesh, shares) = (body.mesh(), scale.shares(&body.model));
    let mut sums = vec![(0.0, 0.0); mesh.vertices.len()];
    for triangle in mesh.triangles.iter().filter(|it| !body.is_cap(body.tag(it.face as usize))) {
        let share = shares.get(triangle.face as usize);
        for vertex in triangle.corners.into_iter().filter(|_| !share.is_nan()) {
            let (sum, count) = &mut sums[vertex as usize];
            (*sum, *count) = (*sum + share, *count + 1.0);
        }
    }
    sums.into_iter().map(|(sum, count)| sum / count).collect()
}
