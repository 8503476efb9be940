//! Welds a rounded copy of a surface to its original, so that its faces are plain doubles.

use rayon::prelude::*;

use super::repair::Repair;
use crate::geom::{Bounds, BoxTree};
use crate::scene::body::Body;

/// A model is searched only if one vertex in this many has the next along the curve for its twin.
const RAREST: usize = 16;

/// Welds each vertex to the nearest within the tolerance that is of another piece.
pub fn weld(body: &Body) -> Repair {
    let (mesh, reach) = (body.mesh(), body.tolerance.distance);
    let vertices = &mesh.vertices;
    let coincide = |a: usize, b: usize| {
        let apart = vertices[a] - vertices[b];
        let along_an_axis = || apart.to_array().iter().filter(|&&it| it != 0.0).count() == 1;
        apart.length_squared() <= reach * reach
            && !(body.tolerance.rounded_alike && along_an_axis())
    };
    let twins = (1..vertices.len()).into_par_iter().filter(|&vertex| coincide(vertex - 1, vertex));
    if twins.count() * RAREST <= vertices.len() || body.pieces().count == 1 {
        return Repair::default();
    }
    let mut pieces = vec![None; vertices.len()];
    for (triangle, &piece) in mesh.triangles.iter().zip(&body.pieces().of_triangle) {
        triangle.corners.into_iter().for_each(|vertex| pieces[vertex as usize] = Some(piece));
    }
    let around = |vertex: usize, reach: f64| {
        Bounds::new((vertices[vertex] - reach).into(), (vertices[vertex] + reach).into())
    };
    let tree = BoxTree::new(vertices.len(), |vertex| around(vertex, 0.0));
    let nearest = |vertex: usize| {
        let (piece, near, mut best) = (pieces[vertex]?, around(vertex, reach), (f64::MAX, None));
        tree.search(
            |bounds| bounds.meets(&near, 3),
            |other| {
                let distance = vertices[vertex].distance_squared(vertices[other]);
                if distance < best.0
                    && pieces[other].is_some_and(|it| it != piece)
                    && coincide(vertex, other)
                {
                    best = (distance, Some([vertex as u32, other as u32]));
                }
            },
        );
        best.1
    };
    Repair::welding(
        mesh,
        &(0..vertices.len()).into_par_iter().filter_map(nearest).collect::<Vec<_>>(),
    )
}
