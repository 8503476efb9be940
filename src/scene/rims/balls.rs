//! Round surfaces that are parts of spheres.

use crate::geom::tolerance::ON_RIM;
use crate::geom::{Lists, Sets, Sphere};
use crate::scene::{Body, Fold, Side};

/// The fewest triangles of a ball.
const FEWEST: usize = 24;

/// A sphere, and how far it stands off its facets.
pub struct Ball {
    pub sphere: Sphere,
    pub sag: f64,
}

/// Each ball with its triangles.
pub fn find(body: &Body) -> Vec<(Ball, Vec<u32>)> {
    let (mesh, surfaces) = (body.mesh(), body.surfaces());
    let round = || (0..mesh.triangles.len()).filter(|&triangle| surfaces.is_round(triangle));
    if round().next().is_none() {
        return Vec::new();
    }
    let (mut sets, mut is_on_rim) =
        (Sets::new(mesh.triangles.len()), vec![false; mesh.vertices.len()]);
    for side in round().flat_map(Side::of) {
        match mesh
            .twin(side)
            .filter(|it| surfaces.fold(side) == Fold::Smooth && surfaces.is_round(it.triangle()))
        {
            Some(twin) => sets.join(side.triangle(), twin.triangle()),
            None => mesh.ends(side).into_iter().for_each(|end| is_on_rim[end as usize] = true),
        }
    }
    for (on_rim, &at) in is_on_rim.iter_mut().zip(&mesh.vertices) {
        *on_rim |= body.cut_by.iter().any(|plane| plane.holds(at));
    }
    let (numbers, count) = sets.numbered();
    let members =
        Lists::grouped(count, round().map(|triangle| (numbers[triangle], triangle as u32)));
    let tolerance = (3.0 * body.tolerance.distance).max(ON_RIM);
    let ball = |triangles: &[u32]| {
        let vertices = || {
            triangles
                .iter()
                .flat_map(|&it| mesh.triangles[it as usize].corners)
                .map(|it| it as usize)
        };
        // A cut leaves vertices within the facets, and the two rims of any cylinder are on a sphere.
        let inner =
            Vec::from_iter(vertices().filter(|&it| !is_on_rim[it]).map(|it| mesh.vertices[it]));
        let sphere = Sphere::fit(&inner)
            .filter(|it| inner.iter().all(|&at| it.height(at).abs() <= tolerance))?;
        let middles = triangles.iter().flat_map(|&it| Side::of(it as usize)).map(|side| {
            let [a, b, _] = mesh.points(side);
            -sphere.height(a.midpoint(b))
        });
        let sag = middles.fold(0.0, f64::max);
        let within = vertices().all(|it| sphere.height(mesh.vertices[it]) <= tolerance);
        (within && sag < 0.1 * sphere.radius).then(|| (Ball { sphere, sag }, triangles.to_vec()))
    };
    members.iter().filter(|triangles| triangles.len() >= FEWEST).filter_map(ball).collect()
}
