//! The lines along which parts may come apart.

use glam::{DMat3, DVec3};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::scene::mesh::Mesh;

/// Besides X, Y and Z.
const MOST_SLANTED: usize = 6;
/// Flats that face one way give a part an axis if they are this share of its surface.
const FLAT_SHARE: f64 = 0.04;
/// Axes whose cosine is above this are one.
const SAME_AXIS: f64 = 0.999;

/// For each axis, the turn that makes it z: X, Y, Z, and then the slanted normals of parts' largest
/// flats.
pub fn find(mesh: &Mesh, part_of: &[u32], parts: usize) -> Vec<DMat3> {
    let mut flats = IndexMap::<_, DVec3, FxBuildHasher>::default();
    let mut areas = vec![0.0; parts];
    for (triangle, &part) in part_of.iter().enumerate() {
        let [a, b, c] = mesh.corners(triangle);
        let area = (b - a).cross(c - a);
        let area = area * area.dot(DVec3::new(0.31, 0.57, 0.76)).signum();
        areas[part as usize] += area.length();
        let way = (area.normalize_or_zero() * 100.0).round().as_i8vec3();
        *flats.entry((part, way)).or_default() += area;
    }
    let mut largest = vec![DVec3::ZERO; parts];
    for ((part, _), area) in flats {
        let (best, least) = (&mut largest[part as usize], FLAT_SHARE * areas[part as usize]);
        if area.length() > best.length().max(least) {
            *best = area;
        }
    }
    largest.sort_by(|a, b| b.length().total_cmp(&a.length()));
    let mut axes = DVec3::AXES.to_vec();
    for normal in largest.into_iter().filter_map(DVec3::try_normalize) {
        let is_new = axes.iter().all(|axis| axis.dot(normal).abs() < SAME_AXIS);
        if is_new && axes.len() < 3 + MOST_SLANTED {
            axes.push(normal);
        }
    }
    let turn = |axis: DVec3| {
        let (x, y) = axis.any_orthonormal_pair();
        DMat3::from_cols(x, y, axis).transpose()
    };
    axes.into_iter().map(turn).collect()
}
