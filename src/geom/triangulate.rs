//! Polygons in space to triangles.

use glam::DVec3;

use super::convex::edges;
use super::tolerance::STRAIGHT_CORNER;

/// Flipping the slivers out of a polygon can take quadratic time, so larger ones keep theirs.
const MOST_REFINED: usize = 256;

/// Twice the area of a polygon, along its mean normal (Newell's method).
pub fn polygon_normal(corners: &[DVec3]) -> DVec3 {
    edges(corners).map(|[a, b]| (a - corners[0]).cross(b - corners[0])).sum()
}

/// Splits a polygon into triangles, given to `emit` as places in `corners` and wound as it is.
///
/// The split is made as seen along the mean normal, so it is the same in every view, and a concave
/// or warped polygon is not folded outside its outline. One without area gives no triangles or
/// flat ones.
pub fn triangulate(corners: &[DVec3], mut emit: impl FnMut([usize; 3])) {
    if corners.len() <= 3 {
        if corners.len() == 3 {
            emit([0, 1, 2]);
        }
        return;
    }
    let normal = polygon_normal(corners);
    let turn = |triangle: [usize; 3]| polygon_normal(&triangle.map(|i| corners[i])).dot(normal);
    if let [a, b, c, d] = *corners {
        let mut splits = [[[0, 1, 2], [0, 2, 3]], [[0, 1, 3], [1, 2, 3]]];
        // The shorter diagonal gives rounder triangles. The margin keeps rectangles alike.
        if b.distance_squared(d) < 0.999 * a.distance_squared(c) {
            splits.swap(0, 1);
        }
        // A corner on a straight side must not be cut off as a sliver, which could face any way.
        let above = |least: f64| splits.iter().find(|split| split.iter().all(|&t| turn(t) > least));
        if let Some(split) = above(STRAIGHT_CORNER * normal.length_squared()).or_else(|| above(0.0))
        {
            return split.iter().copied().for_each(emit);
        }
    }
    let Some(normal) = normal.try_normalize() else { return };
    let (u, v) = normal.any_orthonormal_pair();
    let flat = corners.iter().map(|&p| [u.dot(p - corners[0]), v.dot(p - corners[0])]);
    let mut places: Vec<u32> = Vec::new();
    let flat: Vec<_> = flat.collect();
    earcut::Earcut::new().earcut_slice(&flat, &[], &mut places);
    if corners.len() <= MOST_REFINED {
        earcut::refine(&mut places, &flat);
    }
    for triangle in places.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|place| place as usize);
        emit(if turn([a, b, c]) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}
