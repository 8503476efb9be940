//! Tells scanned and sculpted pieces from designed ones, and finds the few true creases that they have.

use rayon::prelude::*;
use smallvec::SmallVec;

use super::chains::{Chains, Evidence};
use super::facets::{Headings, in_one_plane};
use super::profile::GENTLE;
use super::shape::{Fold, Shape};
use crate::geom::Lists;
use crate::scene::mesh::Side;
use crate::scene::pieces::Pieces;

/// A piece of fewer triangles is just the polyhedron that it seems to be.
const FEWEST: usize = 100;
/// How many triangles of a piece are looked at, and how many of the plane around each.
const SAMPLE: usize = 400;
const LARGE_FLAT: usize = 150;
/// The shares of its area that make a piece designed: in flats and slivers, or between sharp folds.
const MACHINED: f64 = 0.3;
const ANGULAR: f64 = 0.6;
/// With more triangles than this, sharp folds everywhere are the noise of a scan.
const MOST_ANGULAR: usize = 2000;
/// A triangle this many times as long as it is wide comes from a CAD program.
const SLENDER: f64 = 12.0;
/// A flat ends clearly where the surface steps off it by this many times what rounding could do.
const CLEAR_STEP: f64 = 5.0;
const NEARLY_FLAT: f64 = 0.5_f64.to_radians();

/// A crease folds by this much, and by so many times as much as the facets beside it.
const CREASE: f64 = 40_f64.to_radians();
const CONTRAST: f64 = 3.0;
/// It runs on for this many edges.
const SHORTEST_CREASE: usize = 6;
/// The file's normals make an edge sharp if they differ by this much.
const HARD: f64 = 20_f64.to_radians();

/// For each piece, whether it is organic.
pub fn pieces(shape: &Shape, pieces: &Pieces) -> Vec<bool> {
    let count = pieces.of_triangle.len();
    let stride = (count / (SAMPLE * 8 * pieces.count.max(1))) | 1;
    let mut sizes = vec![0; pieces.count];
    pieces.of_triangle.iter().for_each(|&piece| sizes[piece as usize] += 1);
    // Large pieces are thinned before they are listed.
    let listed = (0..).zip(&pieces.of_triangle).filter(|&(triangle, &piece)| {
        (triangle as usize).is_multiple_of(stride) || sizes[piece as usize] < SAMPLE * stride
    });
    let members: Lists<u32> =
        Lists::grouped(pieces.count, listed.map(|(triangle, &piece)| (piece, triangle)));
    (0..pieces.count)
        .into_par_iter()
        .map(|piece| sizes[piece] >= FEWEST && is_organic(shape, &members[piece]))
        .collect()
}

fn is_organic(shape: &Shape, triangles: &[u32]) -> bool {
    let own = triangles.iter().map(|&it| it as usize).filter(|&it| !shape.is_cap(Side::new(it, 0)));
    let areas: Vec<_> = own.map(|triangle| (triangle, shape.area(triangle).length())).collect();
    let (count, total) = (SAMPLE.min(areas.len()) as f64, areas.iter().map(|it| it.1).sum::<f64>());
    // Samples are spread evenly over the area.
    let (mut passed, mut machined, mut angular) = (0.0, 0.0, 0.0);
    for (triangle, area) in areas {
        let before: f64 = passed;
        passed += count * area / total;
        let samples = passed.round() - before.round();
        if samples > 0.0 {
            let [a, b, c] = shape.mesh.corners(triangle);
            let longest =
                a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            let folds = Side::of(triangle)
                .map(|side| shape.mesh.twin(side).map_or(f64::NAN, |twin| shape.angle(side, twin)));
            // A flat whose vertices are less exact than their digits still ends abruptly.
            let abrupt = folds.iter().any(|&fold| fold > CREASE)
                && Side::of(triangle).into_iter().filter_map(|side| shape.mesh.twin(side)).any(
                    |twin| {
                        shape.area(triangle).angle_between(shape.area(twin.triangle()))
                            < NEARLY_FLAT
                    },
                );
            machined += if longest > SLENDER * area || abrupt || is_in_flat(shape, triangle) {
                samples
            } else {
                0.0
            };
            angular += samples * folds.iter().filter(|&&fold| fold > GENTLE).count() as f64 / 3.0;
        }
    }
    machined < MACHINED * count && (angular < ANGULAR * count || triangles.len() > MOST_ANGULAR)
}

/// Whether a triangle lies in a flat that is no accident: a large one, or one that ends clearly and is
/// more than a triangle that was subdivided.
fn is_in_flat(shape: &Shape, triangle: usize) -> bool {
    let (mesh, normal) = (shape.mesh, shape.area(triangle).normalize_or_zero());
    let origin = mesh.corners(triangle)[0];
    let (mut members, mut visited) = (SmallVec::<[usize; 16]>::from_elem(triangle, 1), 0);
    let mut headings = Headings::default();
    while let Some(&member) = members.get(visited) {
        visited += 1;
        for side in Side::of(member) {
            let twin = mesh.twin(side);
            if let Some(twin) = twin.filter(|&twin| in_one_plane(shape, side, twin)) {
                let apex = mesh.points(twin)[2] - origin;
                if normal.dot(apex).abs() > CLEAR_STEP * shape.tolerance + 1e-3 * apex.length() {
                    return false;
                }
                if !members.contains(&twin.triangle()) {
                    members.push(twin.triangle());
                }
            } else if twin.is_some_and(|twin| shape.step(side, twin) < CLEAR_STEP) {
                return false;
            } else {
                headings.add(shape, side);
            }
        }
        if members.len() > LARGE_FLAT {
            return true;
        }
    }
    headings.count() > 3
}

/// Sets the `folds` of the triangles that are `wanted`.
pub fn creases(shape: &Shape, wanted: impl Fn(usize) -> bool + Sync, folds: &mut [Fold]) {
    let (mesh, steep) = (shape.mesh, HARD.cos() as f32);
    let crease = |side: Side| {
        let twin = mesh.twin(side).filter(|&twin| twin < side)?;
        if mesh.fold_cosine(shape.normals, side, twin) > steep || !wanted(side.triangle()) {
            return None;
        }
        if shape.is_cap(side) != shape.is_cap(twin)
            || shape.given_angle(side, twin).is_some_and(|angle| angle > HARD)
        {
            return Some(([side, twin], Evidence::Certain));
        }
        let angle = shape.angle(side, twin);
        // One other side of each triangle may be the crease itself, at a corner.
        let calm = |own: Side| {
            let beside = Side::of(own.triangle()).into_iter().filter(|&other| other != own);
            let turns = beside.filter_map(|other| Some(shape.angle(other, mesh.twin(other)?)));
            turns.into_iter().all(|turn| turn * CONTRAST < angle || turn > 0.8 * angle) && {
                let [_, _, apex] = [0, 1, 2]
                    .map(|step| mesh.triangles[own.triangle()].corners[(own.corner() + step) % 3]);
                let start = Side::new(own.triangle(), (own.corner() + 1) % 3);
                let around: SmallVec<[f64; 8]> =
                    mesh.fan(start, apex).take(8).map(|[a, b]| shape.angle(a, b)).collect();
                2 * around.iter().filter(|&&turn| turn * CONTRAST * 2.0 < angle).count()
                    >= around.len()
            }
        };
        (angle > CREASE).then(|| {
            (
                [side, twin],
                if calm(side) && calm(twin) { Evidence::Likely } else { Evidence::Faint },
            )
        })
    };
    let edges: Vec<_> = mesh.sides().filter_map(crease).collect();
    for (sides, _) in edges.iter().filter(|edge| edge.1 >= Evidence::Likely) {
        sides.iter().for_each(|side| folds[side.index()] = Fold::Sharp);
    }
    let mut chains = Chains::new(mesh, edges.into_iter(), folds);
    chains.drop_strays(|chain| !chain.is_loose || chain.edges.len() >= SHORTEST_CREASE);
    chains.follow_fading();
}
