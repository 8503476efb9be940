//! Tells the grain of a scanned surface from its features.
//!
//! A rough mesh has sharp edges and little silhouettes all over, and drawing them would blacken
//! it. They are short, lead nowhere, and hide next to nothing. A feature runs on for some way, or
//! lies between machined flats, or stands clear of what is behind it.

use glam::DVec3;

use super::edges::own_kinds;
use super::{Edge, Stage};
use crate::geom::polygon_normal;
use crate::geom::tolerance::SPECK;
use crate::scene::{Mesh, Side};
use crate::visibility::Visibility;

/// In line widths: how far a feature runs on, and how far it stands clear.
const RUN: f64 = 20.0;
const CLEARANCE: f64 = 6.0;
/// The cosine of the sharpest turn that a run can take.
const STRAIGHT: f64 = 0.85;
/// The sine of the largest angle between two triangles of one flat. A scan has next to none so small.
const FLAT: f64 = 3e-4;
/// The most edges around a vertex among which a run's next is sought.
const MOST_SPOKES: usize = 16;

/// Whether an edge with two sides, whose first `kind` is silhouette or crease, is only grain.
pub fn is_grain(
    stage: &Stage,
    visibility: &Visibility,
    sides: [Side; 2],
    kind: Edge,
    ends: [DVec3; 2],
) -> bool {
    let mesh = visibility.projected.mesh;
    let middle = (ends[0] + ends[1]) / 2.0;
    let line_width = stage.style.line_width;
    let mut wanted = RUN * line_width / stage.view.pixels_per_unit(middle.z);
    let [start, end] = mesh.ends(sides[0]);
    wanted -= mesh.vertices[start as usize].distance(mesh.vertices[end as usize]);
    if wanted <= 0.0 || sides.iter().all(|&side| in_a_flat(mesh, side.triangle())) {
        return false;
    }
    let kinds = |sides: [Side; 2]| own_kinds(stage, &visibility.projected, &sides);
    let sharp = kinds(sides).has(Edge::Crease);
    let alike = |other| kinds(other).has(if sharp { Edge::Crease } else { kind });
    if run(mesh, sides[0], start, run(mesh, sides[0], end, wanted, alike), alike) <= 0.0 {
        return false;
    }
    let depth = CLEARANCE * line_width * stage.view.z_per_pixel(middle.z);
    let beside = (ends[1] - ends[0]).truncate().perp().normalize_or_zero() * SPECK;
    let backed = |offset: glam::DVec2| {
        visibility.in_front(middle + offset.extend(-depth), 2.0 * depth, |_| true).is_some()
    };
    kind == Edge::Crease || (backed(beside) && backed(-beside))
}

/// Whether a triangle lies in one plane with a neighbour.
fn in_a_flat(mesh: &Mesh, triangle: usize) -> bool {
    let normal = |triangle| polygon_normal(&mesh.corners(triangle));
    let own = normal(triangle);
    (0..3).filter_map(|corner| mesh.twin(Side::new(triangle, corner))).any(|twin| {
        let other = normal(twin.triangle());
        own.cross(other).length_squared()
            <= FLAT * FLAT * own.length_squared() * other.length_squared()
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
/// much of the `wanted` length is still missing.
fn run(
    mesh: &Mesh,
    mut side: Side,
    mut vertex: u32,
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
        wanted -= spoke(onward).length();
        (side, vertex) = (onward, far_end(onward));
    }
    wanted
}
