//! The engine against rays that are cast at every triangle.

mod faces;
mod glass;
mod lines;

use glam::{DVec2, DVec3};

use super::{Seen, Visibility};
use crate::geom::convex::area;
use crate::scene::Mesh;
use crate::view::fixture::PAGE;
use crate::view::{Projected, View};

/// Rays are cast on a grid of this many to a side.
const RAYS: u32 = 40;

fn solved(mesh: &Mesh, view: View) -> Visibility<'_> {
    Visibility::new(Projected::new(mesh, view, |_| false))
}

/// One point in each square of the grid.
fn samples(rng: &mut fastrand::Rng) -> Vec<DVec2> {
    let square = |i| DVec2::new(f64::from(i % RAYS), f64::from(i / RAYS));
    let within = |i| (square(i) + DVec2::new(rng.f64(), rng.f64())) * PAGE / f64::from(RAYS);
    (0..RAYS * RAYS).map(within).collect()
}

/// The faces on the sight line through a scene point, from the front, each with how far it is in
/// front of the point.
fn cast(mesh: &Mesh, view: &View, point: DVec3) -> Vec<(f64, usize)> {
    let toward = view.pose.toward_eye(point);
    let eye = if view.pose.perspective { 1.0 } else { f64::INFINITY };
    let hit = |triangle| {
        let [a, b, c] = mesh.corners(triangle).map(|corner| corner - point);
        let volumes = [b.cross(c), c.cross(a), a.cross(b)].map(|side| side.dot(toward));
        let inside = volumes.iter().all(|&it| it > 0.0) || volumes.iter().all(|&it| it < 0.0);
        let ahead = a.dot(b.cross(c)) / volumes.iter().sum::<f64>();
        (inside && ahead < eye).then(|| (ahead, mesh.triangles[triangle].face as usize))
    };
    let mut hits: Vec<_> = (0..mesh.triangles.len()).filter_map(hit).collect();
    hits.sort_by(|a, b| b.0.total_cmp(&a.0));
    hits
}

/// The faces behind a point of the page, from the front.
fn faces_at(mesh: &Mesh, view: &View, at: DVec2) -> Vec<usize> {
    let point = view.unproject(at.extend(view.placement.scale));
    cast(mesh, view, point).into_iter().map(|(_, face)| face).collect()
}

/// Each visible piece, with its facet.
fn pieces(visibility: &Visibility, seen: &Seen) -> Vec<(u32, Vec<DVec2>)> {
    let mut pieces = Vec::new();
    for facet in 0..visibility.projected.facets.len() as u32 {
        seen.pieces_of(visibility, facet, |piece| pieces.push((facet, piece.to_vec())));
    }
    pieces
}

fn total_area<'a, T: 'a>(pieces: impl IntoIterator<Item = &'a (T, Vec<DVec2>)>) -> f64 {
    pieces.into_iter().map(|(_, piece)| area(piece)).sum()
}
