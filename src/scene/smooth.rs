//! Normals at the corners of triangles, for shading that runs on across faces.

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::mesh::{Mesh, Side};
use super::surfaces::{Fold, Surfaces};
use crate::geom::polygon_normal;
use crate::model::Model;

/// The normal at each corner, on the front side of its triangle: the file's if it has one, or else
/// the mean by angle over the triangles around the vertex that no sharp edge divides from it.
pub fn normals(model: &Model, mesh: &Mesh, surfaces: &Surfaces) -> Vec<[Vec3; 3]> {
    let given = |corner: u32| model.corner_normal(corner as usize).normalize_or_zero();
    let mut normals: Vec<_> =
        mesh.face_corners.par_iter().map(|corners| corners.map(given)).collect();
    normals.resize(mesh.triangles.len(), [Vec3::ZERO; 3]);
    let area_normal = |triangle| polygon_normal(&mesh.corners(triangle));
    let mut done = vec![[false; 3]; normals.len()];
    // The corners around one vertex, each with 1 or -1 as its triangle is wound like the first.
    let mut fan: Vec<(usize, usize, f64)> = Vec::new();
    for first in 0..3 * normals.len() {
        let (triangle, corner) = (first / 3, first % 3);
        if std::mem::replace(&mut done[triangle][corner], true) {
            continue;
        }
        let vertex = mesh.triangles[triangle].corners[corner];
        fan.clear();
        fan.push((triangle, corner, 1.0));
        for behind in [corner, (corner + 2) % 3] {
            let mut sign = 1.0;
            for [side, twin] in mesh.fan(Side::new(triangle, behind), vertex) {
                let corner = (twin.corner() + usize::from(mesh.ends(twin)[0] != vertex)) % 3;
                if done[twin.triangle()][corner] || surfaces.fold(side) == Fold::Sharp {
                    break;
                }
                done[twin.triangle()][corner] = true;
                sign = if mesh.ends(twin) == mesh.ends(side) { -sign } else { sign };
                fan.push((twin.triangle(), corner, sign));
            }
        }
        // Weighing by angle gives the same mean however a polygon was split.
        let weighted = |&(triangle, corner, sign): &(usize, usize, f64)| {
            let [at, a, b] = mesh.points(Side::new(triangle, corner));
            let (normal, sine) = (a - at).cross(b - at).normalize_and_length();
            normal * sign * f64::from((sine as f32).atan2((a - at).dot(b - at) as f32))
        };
        // A flat stays flat, and the round surface that runs into it does all the bending.
        let on_flat = fan.iter().any(|member| surfaces.is_flat(member.0));
        let sum: DVec3 =
            fan.iter().filter(|member| !on_flat || surfaces.is_flat(member.0)).map(weighted).sum();
        let mean = sum.normalize_or_zero();
        for &(triangle, corner, sign) in &fan {
            let normal = &mut normals[triangle][corner];
            if *normal == Vec3::ZERO {
                *normal = (mean * sign).as_vec3();
            } else if normal.as_dvec3().dot(area_normal(triangle)) < 0.0 {
                *normal = -*normal;
            }
        }
    }
    normals
}
