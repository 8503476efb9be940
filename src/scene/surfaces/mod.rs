//! The surfaces that a mesh stands for: flats, round surfaces and organic hides, and the sharp or tangent
//! edges between them.

mod chains;
mod designed;
mod facets;
mod organic;
mod profile;
mod shape;

use rayon::prelude::*;

pub use shape::{Fold, Shape};

use super::mesh::Side;
use super::pieces::Pieces;
use facets::Planar;
use profile::GENTLE;

/// What a triangle is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Surface {
    Flat,
    Round,
    Organic,
}

/// What is known of each side and triangle of a mesh.
pub struct Surfaces {
    folds: Vec<Fold>,
    of_triangle: Vec<Surface>,
    /// Whether any piece was scanned or sculpted, and not designed.
    pub has_organic: bool,
    /// Faces that are not neighbours, or that meet several at an edge, have a crease between them if
    /// their normals have a smaller dot product than this.
    pub crease_cosine: f32,
}

impl Surfaces {
    /// With a `crease_angle`, in degrees, just the edges that fold by more are sharp.
    pub fn new(shape: &Shape, pieces: &Pieces, crease_angle: Option<f64>) -> Self {
        let (mesh, organic) = (shape.mesh, organic::pieces(shape, pieces));
        let is_organic = |triangle: usize| organic[pieces.of_triangle[triangle] as usize];
        let is_designed = |triangle| !is_organic(triangle);
        let mut folds = vec![Fold::Smooth; 3 * mesh.triangles.len()];
        let mut of_triangle = vec![Surface::Organic; mesh.triangles.len()];
        if organic.contains(&false) {
            let planar = Planar::new(shape, is_designed);
            let flats = designed::find(shape, &planar, is_designed, &mut folds);
            for (triangle, surface) in
                of_triangle.iter_mut().enumerate().filter(|it| is_designed(it.0))
            {
                *surface = if flats[planar.of_triangle[triangle] as usize] {
                    Surface::Flat
                } else {
                    Surface::Round
                };
            }
        }
        let has_organic = organic.contains(&true);
        // The extra keeps the sides of a prism, which meet at just the angle, all alike.
        let crease_cosine =
            crease_angle.map_or(GENTLE, |angle| (angle + 0.1).min(180.0).to_radians()).cos() as f32;
        if crease_angle.is_some() {
            folds.par_iter_mut().zip(mesh.sides()).for_each(|(fold, side)| {
                let sharp = mesh.twin(side).is_some_and(|twin| {
                    mesh.fold_cosine(shape.normals, side, twin) < crease_cosine
                });
                if sharp || *fold == Fold::Sharp {
                    *fold = if sharp { Fold::Sharp } else { Fold::Smooth };
                }
            });
        } else if has_organic {
            organic::creases(shape, is_organic, &mut folds);
        }
        Self { folds, of_triangle, has_organic, crease_cosine }
    }

    /// How the surface goes on across a side that has a twin.
    #[inline]
    pub fn fold(&self, side: Side) -> Fold {
        self.folds[side.index()]
    }

    /// Whether a triangle is part of a true flat.
    #[inline]
    pub fn is_flat(&self, triangle: usize) -> bool {
        self.of_triangle[triangle] == Surface::Flat
    }

    /// Whether a triangle is a facet of a designed surface that is curved.
    #[inline]
    pub fn is_round(&self, triangle: usize) -> bool {
        self.of_triangle[triangle] == Surface::Round
    }

    /// Whether a triangle is part of a scanned or sculpted piece.
    #[inline]
    pub fn is_organic(&self, triangle: usize) -> bool {
        self.of_triangle[triangle] == Surface::Organic
    }
}
