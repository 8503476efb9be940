//! Tells the grain of a scanned surface from its features.
//!
//! A rough mesh has sharp edges and little silhouettes all over, and drawing them would blacken
//! it. They are short, lead nowhere, and hide next to nothing. A feature runs on for some way, or
//! lies between machined flats, or stands clear of what is behind it.

use glam::DVec3;

use super::kinds::own_kinds;
use crate::compose::body_view::BodyView;
use crate::compose::edges::Edge;
use crate::geom::polygon_normal;
use crate::geom::tolerance::FLAT;
use crate::scene::{Body, Mesh, Side};
use crate::view::Projected;
use crate::visibility::{Spans, Visibility};

/// In line widths: how far a feature runs on, and how far it stands clear.
const RUN: f64 = 20.0;
const CLEARANCE: f64 = 6.0;
/// The cosine of the sharpest turn that a run can take.
const STRAIGHT: f64 = 0.85;
/// The most edges around a vertex among which a run's next is sought.
const MOST_SPOKES: usize = 16;

/// Whether a crease or silhouette with two sides, which lies about `z`, is neither part of a long
/// run nor between flats.
pub fn is_grain(shown: &BodyView, projected: &Projected, sides: [Side; 2], z: f64) -> bool {
    let mesh = projected.mesh;
    let ends = mesh.ends(sides[0]);
    let [start, end] = ends.map(|vertex| mesh.vertices[vertex as usize]);
    let sight = shown.view.pose.toward_eye(start).normalize_or_zero();
    let wanted = RUN * shown.style.line_width / shown.view.pixels_per_unit(z)
        - sight.cross(end - start).length();
    if wanted <= 0.0 || sides.iter().all(|&side| in_a_flat(shown.body, side.triangle())) {
        return false;
    }
    let kinds = |sides: [Side; 2]| own_kinds(shown, projected, &sides);
    let kind = if kinds(sides).has(Edge::Crease) { Edge::Crease } else { Edge::Silhouette };
    let onward =
        |wanted, vertex| run(mesh, sides[0], vertex, sight, wanted, |other| kinds(other).has(kind));
    ends.into_iter().fold(wanted, onward) > 0.0
}

/// The stretches of a view segment that do not stand clear, but have a surface close on both sides.
pub fn backed(shown: &BodyView, visibility: &Visibility, ends: [DVec3; 2]) -> Spans {
    let depth = CLEARANCE * shown.style.line_width * shown.view.z_per_pixel(ends[0].z);
    visibility.hidden(ends.map(|end| end - DVec3::Z * depth), 2.0 * depth, |_| true)
}

/// Whether a triangle lies in one plane with a neighbour.
fn in_a_flat(body: &Body, triangle: usize) -> bool {
    let mesh = body.mesh();
    let normal = |triangle| polygon_normal(&mesh.corners(triangle));
    let own = normal(triangle);
    (0..3).filter_map(|corner| mesh.twin(Side::new(triangle, corner))).any(|twin| {
        let [a, _, apex] = mesh.points(twin);
        let height = own.normalize_or_zero().dot(apex - a).abs();
        height
            <= (FLAT * apex.distance(a))
                .max(2.0 * body.tolerance.distance)
                .min(0.01 * apex.distance(a))
    })
}

/// The direction in which the surface folds away from an edge. It tells a ridge from a valley.
fn keel(mesh: &Mesh, sides: [Side; 2]) -> DVec3 {
    let inward = |side: Side| {
        let corners = mesh.corners(side.triangle());
        let [a, b, apex] = [0, 1, 2].map(|step| corners[(side.corner() + step) % 3]);
        (apex - a).reject_from(b - a).normalize_or_zero()
    };
    inward(sides[0]) + inward(sides[1])
}

/// Follows edges that are `alike` and fold the same way, straight on from the end `vertex` of `side`, and returns how
/// much of the `wanted` length, across the line of `sight`, is still missing.
fn run(
    mesh: &Mesh,
    mut side: Side,
    mut vertex: u32,
    sight: DVec3,
    mut wanted: f64,
    alike: impl Fn([Side; 2]) -> bool,
) -> f64 {
    let first = side;
    while wanted > 0.0 {
        let far_end = |side| mesh.ends(side)[usize::from(mesh.ends(side)[0] == vertex)];
        let spoke = |side| mesh.vertices[far_end(side) as usize] - mesh.vertices[vertex as usize];
        let bend = mesh.twin(side).map_or(DVec3::ZERO, |twin| keel(mesh, [side, twin]));
        let heading = -spoke(side).normalize_or_zero();
        let next = mesh.fan(side, vertex).take(MOST_SPOKES).find(|&[onward, twin]| {
            heading.dot(spoke(onward)) > STRAIGHT * spoke(onward).length()
                && alike([onward, twin])
                && keel(mesh, [onward, twin]).dot(bend) > 0.0
        });
        let Some([onward, twin]) = next else { break };
        if onward == first || twin == first {
            // A smooth closed loop is a feature, however small.
            return 0.0;
        }
        wanted -= sight.cross(spoke(onward)).length();
        (side, vertex) = (onward, far_end(onward));
    }
    wanted
}
