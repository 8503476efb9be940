//! The connected pieces of a mesh.

use glam::Vec3;

use super::mesh::{Mesh, Side};
use crate::geom::Sets;
use crate::geom::tolerance::COPLANAR;

/// Triangles that go on from one to the next.
pub struct Pieces {
    /// Numbered from 0.
    pub of_triangle: Vec<u32>,
    pub count: usize,
}

impl Pieces {
    /// `normals` are those of the faces.
    pub fn new(mesh: &Mesh, normals: &[Vec3]) -> Self {
        let mut sets = Sets::new(mesh.triangles.len());
        joints(mesh, normals).for_each(|[side, twin]| sets.join(side.triangle(), twin.triangle()));
        let (of_triangle, count) = sets.numbered();
        Self { of_triangle, count }
    }
}

/// The two sides of each edge across which the surface goes on. Faces that lie on each other are not
/// joined by an edge that they share.
pub fn joints(mesh: &Mesh, normals: &[Vec3]) -> impl Iterator<Item = [Side; 2]> {
    let sides = (0..mesh.triangles.len()).flat_map(Side::of);
    let pairs = sides.filter_map(|side| Some([side, mesh.twin(side).filter(|&twin| twin < side)?]));
    pairs.filter(|&[side, twin]| mesh.fold_cosine(normals, side, twin) > -COPLANAR)
}
