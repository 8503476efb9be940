//! Triangles of no width, with which exporters close T-junctions. Once rounded they face any way, and
//! would show as creases.

use rayon::prelude::*;

use super::repair::Repair;
use crate::geom::tolerance::COPLANAR;
use crate::scene::body::Body;
use crate::scene::mesh::Side;

/// In tolerances: how far a sliver's apex is from both ends, and how wide its neighbour is, at least.
const SHORTEST: f64 = 30.0;
const WIDE: f64 = 4.0;

/// Drops each, and makes its apex a corner of the face beyond its longest side.
pub fn drop(body: &Body) -> Repair {
    let (mesh, tolerance) = (body.mesh(), body.tolerance.distance);
    let narrower = |side: Side, width: f64| {
        let [a, b, apex] = mesh.points(side);
        (b - a).cross(apex - a).length_squared() <= width * width * a.distance_squared(b)
    };
    let sliver = |triangle: usize| {
        let [a, b, c] = mesh.corners(triangle);
        let lengths = [a.distance_squared(b), b.distance_squared(c), c.distance_squared(a)];
        if lengths.iter().any(|&length| length < (SHORTEST * tolerance).powi(2)) {
            return None;
        }
        let corner = glam::DVec3::from(lengths).max_position();
        let side = Some(Side::new(triangle, corner)).filter(|&side| narrower(side, tolerance))?;
        let (twin, face) = (mesh.twin(side)?, mesh.face(side));
        let stray = body.model.faces.corners[face].len() == 3
            && !narrower(twin, WIDE * tolerance)
            && Side::of(triangle).into_iter().all(|side| {
                mesh.twin(side)
                    .is_some_and(|twin| mesh.fold_cosine(&body.normals, side, twin) < COPLANAR)
            });
        stray.then_some((face as u32, (twin, mesh.triangles[triangle].corners[(corner + 2) % 3])))
    };
    let (dropped, inserted) = (0..mesh.triangles.len()).into_par_iter().filter_map(sliver).unzip();
    Repair { dropped, inserted, ..Repair::default() }
}
