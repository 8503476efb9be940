//! What surfaces are recovered from.

use glam::{DVec3, Vec3};

use crate::geom::polygon_normal;
use crate::model::Model;
use crate::scene::mesh::{Mesh, Side};

/// How the surface goes on across an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fold {
    /// The edge is only there because the surface was divided into facets, or it has one side.
    #[default]
    Smooth,
    /// A flat runs into a round surface.
    Tangent,
    /// Two surfaces meet at an angle.
    Sharp,
}

/// A mesh with what is known of its faces.
pub struct Shape<'a> {
    pub model: &'a Model,
    pub mesh: &'a Mesh,
    /// Of each face.
    pub normals: &'a [Vec3],
    pub tolerance: f64,
}

impl Shape<'_> {
    /// The angle in radians by which the faces turn between two sides of an edge.
    pub fn angle(&self, side: Side, other: Side) -> f64 {
        f64::from(self.mesh.fold_cosine(self.normals, side, other)).clamp(-1.0, 1.0).acos()
    }

    /// Twice a triangle's area, along its normal.
    #[inline]
    pub fn area(&self, triangle: usize) -> DVec3 {
        polygon_normal(&self.mesh.corners(triangle))
    }

    /// How far the apex of the narrower of an edge's two triangles is off the plane of the other, in
    /// multiples of what rounding could have done.
    pub fn step(&self, side: Side, twin: Side) -> f64 {
        let ([a, b, own], [.., other]) = (self.mesh.points(side), self.mesh.points(twin));
        let [first, second] = [own, other].map(|apex| (b - a).cross(apex - a));
        let volume = first.dot(other - a).abs();
        // Each corner's error counts with the area of the face opposite it.
        let rest = (own - a).cross(other - a).length() + (own - b).cross(other - b).length();
        2.0 * volume / (self.tolerance * (first.length() + second.length() + rest))
    }

    /// Whether a section made the face of a side.
    pub fn is_cap(&self, side: Side) -> bool {
        self.model.materials[self.model.faces.tags[self.mesh.face(side)].material as usize].cap
    }

    /// The angle in radians between the file's normals on the two sides of an edge, if it has smooth
    /// ones there. Those of a file that gives each face its own normal say nothing.
    pub fn given_angle(&self, side: Side, twin: Side) -> Option<f64> {
        let normals = |side: Side| {
            let corners = self.mesh.face_corners.get(side.triangle())?;
            let normal = |step: usize| {
                self.model
                    .corner_normal(corners[(side.corner() + step) % 3] as usize)
                    .try_normalize()
            };
            Some([normal(0)?, normal(1)?, normal(2)?])
        };
        let ([a, b, c], [d, e, f]) = (normals(side)?, normals(twin)?);
        let varies = a != b || a != c || d != e || d != f;
        let (d, e) = if self.mesh.ends(side) == self.mesh.ends(twin) { (-d, -e) } else { (e, d) };
        varies.then(|| f64::from(a.dot(d).max(b.dot(e))).clamp(-1.0, 1.0).acos())
    }
}
