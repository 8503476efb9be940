//! Puts faces that were made in one plane back into it exactly: a poster and its wall, or two blocks
//! that stand flush.
//!
//! Only faces of different pieces that touch are compared, so a single surface costs next to nothing.

use std::ops::ControlFlow;

use glam::{DMat2, DVec2, DVec3};
use smallvec::SmallVec;

use super::repair::Repair;
use crate::geom::tolerance::COINCIDENT;
use crate::geom::{Bounds, BoxTree, Lists, Sets, polygon_normal};
use crate::scene::body::Body;
use crate::scene::mesh::Mesh;
use crate::scene::plane::Plane;

/// In tolerances: how far a vertex may move to be in several planes at once.
const FARTHEST_MOVE: f64 = 8.0;
/// The most pairs of leaves that are looked at: so many, and one more for each triangle. Only a heap
/// of thousands of faces in one place has more.
const MOST_PAIRS: usize = 200_000;
/// The most planes at one vertex that are told apart.
const MOST_PLANES: usize = 8;

pub fn flatten(body: &Body) -> Repair {
    if body.tolerance.distance <= COINCIDENT || body.pieces().count < 2 {
        return Repair::default();
    }
    let mesh = body.mesh();
    let (mut sets, touching) = touching(body);
    // Flats that share a vertex and a plane are one, or the vertex could not be in both.
    let corners =
        |&triangle: &usize| mesh.triangles[triangle].corners.map(|vertex| (vertex, triangle));
    let mut uses: Vec<_> = touching.iter().flat_map(corners).collect();
    uses.sort_unstable();
    for around in uses.chunk_by(|a, b| a.0 == b.0) {
        let mut known = SmallVec::<[usize; MOST_PLANES]>::new();
        for &(_, triangle) in around {
            match known.iter().find(|&&other| coplanar(body, triangle, other)) {
                Some(&other) => sets.join(triangle, other),
                None if known.len() < MOST_PLANES => known.push(triangle),
                None => {}
            }
        }
    }
    let mut flats: Vec<_> =
        touching.into_iter().map(|triangle| (sets.root(triangle), triangle)).collect();
    flats.sort_unstable();
    let mut flats: Vec<_> = flats
        .chunk_by(|a, b| a.0 == b.0)
        .filter_map(|flat| fit(body, flat.iter().map(|it| it.1)))
        .collect();
    flats.sort_by_key(|(_, vertices)| std::cmp::Reverse(vertices.len()));

    let members = (0..)
        .zip(&flats)
        .flat_map(|(flat, (_, vertices))| vertices.iter().map(move |&vertex| (vertex, flat)));
    let flats_of: Lists<usize> = Lists::grouped(mesh.vertices.len(), members);
    let moved = (0..).zip(flats_of.iter()).filter_map(|(vertex, own)| {
        let from = mesh.vertices[vertex as usize];
        let to = nearest_in(
            own.iter().map(|&flat| flats[flat].0),
            from,
            FARTHEST_MOVE * body.tolerance.distance,
        );
        (from.distance(to) > COINCIDENT / 100.0).then_some((vertex, to))
    });
    Repair { moved: moved.collect(), ..Repair::default() }
}

/// The triangles that touch one of another piece in their own plane, and the sets that these links make.
fn touching(body: &Body) -> (Sets, Vec<usize>) {
    const PIECE: usize = 6;
    let (mesh, pieces, tolerance) =
        (body.mesh(), &body.pieces().of_triangle, body.tolerance.distance);
    // Place, then the normal without its signs, then the piece.
    let bounds = |triangle: usize| {
        let corners @ [a, b, c] = mesh.corners(triangle);
        let (min, max) = (a.min(b).min(c) - tolerance, a.max(b).max(c) + tolerance);
        let (normal, area) = polygon_normal(&corners).abs().normalize_and_length();
        let doubt = (2.0 * tolerance * min.distance(max) / area).min(1.0);
        let join = |at: DVec3, way: DVec3| [at.x, at.y, at.z, way.x, way.y, way.z, 0.0];
        let mut bounds = Bounds::new(join(min, normal - doubt), join(max, normal + doubt));
        (bounds.min[PIECE], bounds.max[PIECE]) = (pieces[triangle] as f32, pieces[triangle] as f32);
        bounds
    };
    let near = |a: &Bounds<7>, b: &Bounds<7>| {
        a.meets(b, PIECE) && a.min[PIECE].min(b.min[PIECE]) < a.max[PIECE].max(b.max[PIECE])
    };
    let count = mesh.triangles.len();
    let (mut sets, mut linked, mut left) =
        (Sets::new(count), vec![false; count], MOST_PAIRS + count);
    BoxTree::new(count, bounds).pairs(near, |leaves| {
        let [first, second] =
            leaves.map(|leaf| SmallVec::<[_; 8]>::from_iter(leaf.map(|it| (it, bounds(it)))));
        for (a, around) in &first {
            for (b, _) in second.iter().filter(|(b, other)| a < b && near(around, other)) {
                if sets.root(*a) != sets.root(*b) && coplanar(body, *a, *b) {
                    sets.join(*a, *b);
                    (linked[*a], linked[*b]) = (true, true);
                }
            }
        }
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (sets, (0..count).filter(|&triangle| linked[triangle]).collect())
}

/// Whether two triangles were in one plane. A narrow one magnifies its error in its own plane, so its
/// corners are held against the plane of the wider.
fn coplanar(body: &Body, a: usize, b: usize) -> bool {
    let triangles = [a, b];
    let mut both = triangles.map(|triangle| body.mesh().corners(triangle));
    let level = |[a, b, c]: [DVec3; 3], axis: usize| {
        (a[axis] == b[axis] && a[axis] == c[axis]).then_some(a[axis])
    };
    if body.tolerance.rounded_alike
        && let Some((a, b)) = (0..3).find_map(|axis| level(both[0], axis).zip(level(both[1], axis)))
    {
        return a == b;
    }
    let width = |corners @ [a, b, c]: [DVec3; 3]| {
        polygon_normal(&corners).length() / (a.distance(b) + b.distance(c) + c.distance(a))
    };
    if width(both[0]) < width(both[1]) {
        both.reverse();
    }
    let [wide @ [a, b, c], narrow] = both;
    let (normal, area) = polygon_normal(&wide).normalize_and_length();
    let off = |point: &DVec3| normal.dot(*point - a).abs() / body.tolerance.distance;
    // The plane is the less sure the farther it is carried beyond its triangle.
    let may_be_in = |point: &DVec3| {
        let weights =
            [[b, c], [c, a], [a, b]].map(|[p, q]| (p - point).cross(q - point).dot(normal).abs());
        off(point) <= (1.0 + weights.iter().sum::<f64>() / area) / 2.0
    };
    width(wide) > body.tolerance.distance
        && narrow.iter().all(may_be_in)
        && (narrow.iter().all(|point| off(point) <= 1.0)
            || fit(body, triangles.into_iter()).is_some())
}

/// The plane of least squares through some triangles, and their vertices, if all are near it.
fn fit(body: &Body, triangles: impl Iterator<Item = usize> + Clone) -> Option<(Plane, Vec<u32>)> {
    let mesh: &Mesh = body.mesh();
    let normals = triangles.clone().map(|triangle| polygon_normal(&mesh.corners(triangle)));
    let rough =
        normals.reduce(|sum, normal| sum + normal * sum.dot(normal).signum())?.try_normalize()?;
    let mut vertices: Vec<u32> =
        triangles.flat_map(|triangle| mesh.triangles[triangle].corners).collect();
    vertices.sort_unstable();
    vertices.dedup();
    let points = || vertices.iter().map(|&vertex| mesh.vertices[vertex as usize]);
    let centre = points().sum::<DVec3>() / vertices.len() as f64;
    let (u, v) = rough.any_orthonormal_pair();
    let (mut spread, mut rise) = (DMat2::ZERO, DVec2::ZERO);
    for offset in points().map(|point| point - centre) {
        let flat = DVec2::new(offset.dot(u), offset.dot(v));
        spread += DMat2::from_cols(flat * flat.x, flat * flat.y);
        rise += flat * offset.dot(rough);
    }
    let slope = spread.try_inverse()? * rise;
    let normal = (rough - u * slope.x - v * slope.y).try_normalize()?;
    let plane = Plane { normal, offset: normal.dot(centre) };
    points()
        .all(|point| plane.height(point).abs() <= body.tolerance.distance)
        .then_some((plane, vertices))
}

/// The nearest point to `from` that is in all the planes, but for those that would take it more
/// than `farthest` away.
fn nearest_in(planes: impl Iterator<Item = Plane>, from: DVec3, farthest: f64) -> DVec3 {
    let (mut point, mut fixed) = (from, SmallVec::<[DVec3; 3]>::new());
    for plane in planes {
        let free = fixed.iter().fold(plane.normal, |free, &way| free.reject_from_normalized(way));
        let moved = point - free * plane.height(point) / free.length_squared();
        if fixed.len() < 3 && free.length() > COINCIDENT && moved.distance(from) <= farthest {
            point = moved;
            fixed.push(free.normalize());
        }
    }
    point
}
