//! A mesh as one view sees it.

use std::ops::{Add, Mul};

use glam::{DVec2, DVec3};
use rayon::prelude::*;

use super::{Placement, View};
use crate::geom::Varying;
use crate::geom::convex::Linear;
use crate::geom::tolerance::EDGE_ON;
use crate::scene::{Mesh, Side};

/// A triangle on the page with positive area: one of the mesh, or part of one that was clipped.
#[derive(Clone, Copy)]
pub struct Facet {
    /// Indices into [`Projected::points`].
    pub corners: [u32; 3],
    /// The facet that goes on beyond the side from each corner to the next. It is [`Self::NONE`]
    /// at a contour, where the surface ends, branches or folds back.
    pub neighbours: [u32; 3],
    /// The mesh triangle it shows.
    pub triangle: u32,
}

impl Facet {
    /// Stands for no facet.
    pub const NONE: u32 = u32::MAX;
}

/// The facets of a view, in the order of their triangles.
pub struct Projected<'a> {
    /// What is seen.
    pub mesh: &'a Mesh,
    /// How it is seen.
    pub view: View,
    /// In view space: the mesh's vertices, then those that clipping made.
    pub points: Vec<DVec3>,
    /// What is on the page, less what is edge-on or culled.
    pub facets: Vec<Facet>,
    /// For each triangle: 1 if its front is seen, -1 if its back, 0 if it is edge-on or off the page.
    pub facing: Vec<i8>,
}

/// The facing of a triangle in view space. The page's y runs down, so fronts have negative area.
#[inline]
fn facing(corners: [DVec3; 3]) -> i8 {
    let [a, b, c] = corners.map(DVec3::truncate);
    let area = (b - a).perp_dot(c - a);
    let noise = EDGE_ON * (b - a).abs().max((c - a).abs()).element_sum();
    i8::from(area < -noise) - i8::from(area > noise)
}

/// A triangle's corners or sides in the order of its facet's.
#[inline]
fn wound<T>(facing: i8, [a, b, c]: [T; 3]) -> [T; 3] {
    if facing > 0 { [c, b, a] } else { [a, b, c] }
}

impl<'a> Projected<'a> {
    /// Projects and clips a mesh. Faces that face away get no facets if `culls` says so.
    pub fn new(mesh: &'a Mesh, view: View, culls: impl Fn(usize) -> bool) -> Self {
        let (mut points, beyond): (Vec<DVec3>, Vec<u8>) = (mesh.vertices.par_iter())
            .map(|&vertex| view.unclipped(vertex))
            .map(|point| (point.project(), view.beyond(point)))
            .unzip();
        let (mut facings, cut): (Vec<i8>, Vec<bool>) = (mesh.triangles.par_iter())
            .map(|triangle| match triangle.corners.map(|vertex| beyond[vertex as usize]) {
                [0, 0, 0] => (facing(triangle.corners.map(|v| points[v as usize])), false),
                [a, b, c] => (0, a & b & c == 0),
            })
            .unzip();

        let mut facets = Vec::with_capacity(mesh.triangles.len());
        let mut whole = vec![Facet::NONE; mesh.triangles.len()];
        for (index, triangle) in mesh.triangles.iter().enumerate() {
            let shown = |facing: i8| facing > 0 || (facing < 0 && !culls(triangle.face as usize));
            let facet = |facing, corners| Facet {
                corners: wound(facing, corners),
                neighbours: [Facet::NONE; 3],
                triangle: index as u32,
            };
            if shown(facings[index]) {
                whole[index] = facets.len() as u32;
                facets.push(facet(facings[index], triangle.corners));
            } else if cut[index] {
                let first = points.len() as u32;
                points.extend(view.polygon(&mesh.corners(index)));
                for last in first + 2..points.len() as u32 {
                    let corners = [first, last - 1, last];
                    let facing = facing(corners.map(|point| points[point as usize]));
                    if facing != 0 {
                        facings[index] = facing;
                    }
                    facets.extend(shown(facing).then(|| facet(facing, corners)));
                }
            }
        }

        let mut projected = Self { mesh, view, points, facets: Vec::new(), facing: facings };
        facets.par_iter_mut().filter(|f| !cut[f.triangle as usize]).for_each(|facet| {
            let triangle = facet.triangle as usize;
            let sides = if projected.facing[triangle] > 0 { [1, 0, 2] } else { [0, 1, 2] };
            facet.neighbours = sides.map(|corner| {
                let onward = projected.onward(Side::new(triangle, corner));
                onward.map_or(Facet::NONE, |twin| whole[twin.triangle()])
            });
        });
        projected.facets = facets;
        projected
    }

    /// Whether all of the mesh is on the page in this view, and would be at `placement`.
    pub fn can_move(&self, placement: Placement) -> bool {
        let views = [self.view, View { placement, ..self.view }];
        let within = |&vertex: &DVec3| views.iter().all(|view| view.point(vertex).is_some());
        self.mesh.vertices.par_iter().all(within)
    }

    /// Moves the same facets to another place on the page, for which [`Self::can_move`] holds.
    pub fn move_to(&mut self, placement: Placement) {
        self.view.placement = placement;
        let project = |&vertex: &DVec3| self.view.unclipped(vertex).project();
        self.points = self.mesh.vertices.par_iter().map(project).collect();
    }

    /// Which way a side's triangle spreads from its edge on the page: 1 or -1, or 0 if edge-on.
    #[inline]
    pub fn spread(&self, side: Side) -> i8 {
        let [start, end] = self.mesh.ends(side);
        self.facing[side.triangle()] * if start < end { 1 } else { -1 }
    }

    /// The twin of a side, if the surface goes on across their edge however the two are wound.
    #[inline]
    fn onward(&self, side: Side) -> Option<Side> {
        self.mesh.twin(side).filter(|&twin| self.spread(side) * self.spread(twin) < 0)
    }

    /// A facet's corners in view space.
    #[inline]
    pub fn corners(&self, facet: u32) -> [DVec3; 3] {
        let [a, b, c] = self.facets[facet as usize].corners;
        [self.points[a as usize], self.points[b as usize], self.points[c as usize]]
    }

    /// A facet's corners on the page.
    #[inline]
    pub fn outline(&self, facet: u32) -> [DVec2; 3] {
        let [a, b, c] = self.corners(facet);
        [a.truncate(), b.truncate(), c.truncate()]
    }

    /// A facet's sides on the page, each with the neighbour beyond it.
    #[inline]
    pub fn sides(&self, facet: u32) -> [([DVec2; 2], u32); 3] {
        let ([a, b, c], beyond) = (self.outline(facet), self.facets[facet as usize].neighbours);
        [([a, b], beyond[0]), ([b, c], beyond[1]), ([c, a], beyond[2])]
    }

    /// A facet's z over the page.
    #[inline]
    pub fn plane(&self, facet: u32) -> Linear {
        let [a, b, c] = self.corners(facet);
        Linear::through(self.outline(facet), [a.z, b.z, c.z])
    }

    /// Whether a facet is only part of its triangle.
    #[inline]
    pub fn is_clipped(&self, facet: u32) -> bool {
        self.facets[facet as usize].corners[0] as usize >= self.mesh.vertices.len()
    }

    /// From values at the corners of a facet's triangle to those at its own.
    #[inline]
    pub fn at_corners<T>(&self, facet: u32, values: [T; 3]) -> [T; 3]
    where
        T: Copy + Add<Output = T> + Mul<f64, Output = T>,
    {
        let triangle = self.facets[facet as usize].triangle;
        if !self.is_clipped(facet) {
            return wound(self.facing[triangle as usize], values);
        }
        let [a, b, c] = self.mesh.corners(triangle as usize);
        self.corners(facet).map(|corner| {
            let p = self.view.unproject(corner);
            let areas = [[b, c], [c, a], [a, b]].map(|[u, v]| (u - p).cross(v - p).length());
            let weights = DVec3::from(areas) / areas.iter().sum::<f64>();
            values[0] * weights.x + values[1] * weights.y + values[2] * weights.z
        })
    }

    /// The function on the page that has these values at the corners of a facet's triangle.
    #[inline]
    pub fn interpolate(&self, facet: u32, values: [f64; 3]) -> Linear {
        Linear::through(self.outline(facet), self.at_corners(facet, values))
    }

    /// The same for values that are linear in space, and so are foreshortened in perspective.
    #[inline]
    pub fn varying(&self, facet: u32, values: [DVec3; 3]) -> Varying {
        let nearness = self.corners(facet).map(|corner| self.view.pixels_per_unit(corner.z));
        Varying::through(self.outline(facet), nearness, self.at_corners(facet, values))
    }

    /// 1 if a facet shows the front of its face, -1 if the back.
    #[inline]
    pub fn facing_of(&self, facet: u32) -> i8 {
        self.facing[self.facets[facet as usize].triangle as usize]
    }

    /// The model face that a facet shows.
    #[inline]
    pub fn face(&self, facet: u32) -> usize {
        self.mesh.triangles[self.facets[facet as usize].triangle as usize].face as usize
    }
}
