//! Which faces bound a solid.

use glam::DVec3;

use super::mesh::Mesh;
use super::section::Shells;
use crate::geom::tolerance::COINCIDENT;
use crate::model::Model;

/// For each face, whether it is of a closed surface that faces outward, or of a cavity in one.
///
/// A sheet with a face on each side holds nothing, and a room that faces inward is no solid.
pub fn solid_faces(model: &Model, mesh: &Mesh) -> Vec<bool> {
    let shells = Shells::new(model, mesh);
    // Each shell's volume, its area, and one of its parts.
    let mut sizes = vec![(0.0, 0.0, 0); shells.list.len()];
    for (index, triangle) in mesh.triangles.iter().enumerate() {
        let face = triangle.face as usize;
        let Some(shell) = shells.of_face[face].map(|shell| shell as usize) else { continue };
        let [min, max] = shells.list[shell].bounds;
        let [a, b, c] = mesh.corners(index).map(|corner| corner - min.midpoint(max));
        let (volume, area, part) = &mut sizes[shell];
        *volume += a.cross(b).dot(c) / 6.0;
        *area += (b - a).cross(c - a).length() / 2.0;
        *part = model.faces.tags[face].part as usize;
    }
    let closed = |shell: usize, sign: f64| {
        let (volume, area, _) = sizes[shell];
        shells.list[shell].is_solid() && volume * sign > COINCIDENT * area
    };
    let mut filled = vec![[DVec3::INFINITY, DVec3::NEG_INFINITY]; model.parts.len()];
    for shell in (0..sizes.len()).filter(|&shell| closed(shell, 1.0)) {
        let ([min, max], [low, high]) = (&mut filled[sizes[shell].2], shells.list[shell].bounds);
        (*min, *max) = (min.min(low), max.max(high));
    }
    let is_solid = |shell: usize| {
        let ([min, max], [low, high]) = (filled[sizes[shell].2], shells.list[shell].bounds);
        closed(shell, 1.0) || closed(shell, -1.0) && min.cmple(low).all() && high.cmple(max).all()
    };
    shells.of_face.iter().map(|shell| shell.is_some_and(|shell| is_solid(shell as usize))).collect()
}
