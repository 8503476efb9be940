//! Runs of triangles in one plane. Each is a true flat, or one facet of a round surface.

use glam::DVec3;
use rayon::prelude::*;

use super::shape::Shape;
use crate::geom::Sets;
use crate::scene::mesh::Side;

/// A triangle narrower than this many tolerances, or this share of the model, is a sliver.
const NARROW: f64 = 8.0;
const NARROWEST: f64 = 2e-4;
/// Slivers that turn by less than this are in one plane.
const LEVEL: f64 = 0.2_f64.to_radians();

pub struct Planar {
    /// The run of each triangle, numbered from 0.
    pub of_triangle: Vec<u32>,
    /// Of each run, its unit normal on one of its sides, and the number of its triangles.
    pub runs: Vec<(DVec3, u32)>,
}

impl Planar {
    /// Triangles that are not `wanted` stay alone.
    pub fn new(shape: &Shape, wanted: impl Fn(usize) -> bool + Sync) -> Self {
        let mesh = shape.mesh;
        let joined = |side: Side| {
            let twin = mesh.twin(side).filter(|&twin| twin < side && wanted(side.triangle()))?;
            (mesh.face(side) == mesh.face(twin) || in_one_plane(shape, side, twin))
                .then_some([side.triangle() as u32, twin.triangle() as u32])
        };
        let mut sets = Sets::new(mesh.triangles.len());
        let pairs: Vec<_> = mesh.sides().filter_map(joined).collect();
        pairs.into_iter().for_each(|[a, b]| sets.join(a as usize, b as usize));
        let (of_triangle, count) = sets.numbered();
        let mut runs = vec![(DVec3::ZERO, 0); count];
        for (triangle, &run) in of_triangle.iter().enumerate().filter(|(it, _)| wanted(*it)) {
            let (area, (sum, size)) = (shape.area(triangle), &mut runs[run as usize]);
            *sum += area * sum.dot(area).signum();
            *size += 1;
        }
        runs.par_iter_mut().for_each(|run| run.0 = run.0.normalize_or_zero());
        Self { of_triangle, runs }
    }

    /// The run that a side belongs to.
    #[inline]
    pub fn of(&self, side: Side) -> usize {
        self.of_triangle[side.triangle()] as usize
    }

    /// The number of triangles in it.
    #[inline]
    pub fn size(&self, side: Side) -> u32 {
        self.runs[self.of(side)].1
    }

    /// The normal of a side's run, on the front of the side's own face.
    #[inline]
    pub fn normal(&self, shape: &Shape, side: Side) -> DVec3 {
        let normal = self.runs[self.of(side)].0;
        normal * normal.dot(shape.normals[shape.mesh.face(side)].as_dvec3()).signum()
    }
}

/// The ways in which the sides of a polygon run, up to one more than a quadrilateral has.
#[derive(Clone, Default)]
pub struct Headings(Vec<DVec3>);

impl Headings {
    pub fn add(&mut self, shape: &Shape, side: Side) {
        let [a, b, _] = shape.mesh.points(side);
        let heading = (b - a).normalize();
        if self.0.len() < 5 && self.0.iter().all(|other| other.dot(heading) < 0.999) {
            self.0.push(heading);
        }
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }
}

/// Whether the surface goes on flat across an edge. A sliver is in the plane of all its neighbours,
/// and so joins only that along its longest side.
pub fn in_one_plane(shape: &Shape, side: Side, twin: Side) -> bool {
    let may_join = |side| {
        let [a, b, apex] = shape.mesh.points(side);
        let longest = a.distance(apex).max(b.distance(apex));
        a.distance(b) >= longest
            || (b - a).cross(apex - a).length()
                > (NARROW * shape.tolerance).max(NARROWEST) * longest
    };
    shape.step(side, twin) <= 1.0
        && shape.mesh.fold_cosine(shape.normals, side, twin) > 0.0
        && ((may_join(side) && may_join(twin)) || shape.angle(side, twin) < LEVEL)
}
