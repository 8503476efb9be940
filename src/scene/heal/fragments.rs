//! The faces between edges where more than two meet.
//!
//! A polygon that was saved twice may have been split into triangles in two ways. Its two fragments
//! still have the same vertices.

use rayon::prelude::*;
use smallvec::SmallVec;

use crate::geom::{Lists, Sets};
use crate::model::Tag;
use crate::scene::body::Body;
use crate::scene::mesh::Side;
use crate::scene::pieces::joints;

/// A fragment of more triangles is a surface in its own right, and is not compared with others.
const LARGEST: usize = 10_000;

/// Runs of faces with one tag each, numbered in the order of their first faces.
pub struct Fragments<'a> {
    body: &'a Body,
    of_face: Vec<u32>,
    triangles: Lists<u32>,
    /// Those that border on a crowded edge, or lie on another triangle, in rising order.
    pub suspects: Vec<u32>,
}

impl<'a> Fragments<'a> {
    /// None if the mesh has no sign of a double.
    pub fn new(body: &'a Body) -> Option<Self> {
        let mesh = body.mesh();
        let crowded = |&triangle: &usize| {
            let sides = Side::of(triangle);
            let [a, b, _] = sides.map(|side| mesh.next(side).triangle());
            (a == b && a != triangle)
                || sides.iter().any(|&side| mesh.next(mesh.next(side)) != side)
        };
        let crowded: Vec<_> = (0..mesh.triangles.len()).into_par_iter().filter(crowded).collect();
        if crowded.is_empty() {
            return None;
        }
        let mut sets = Sets::new(body.normals.len());
        for [side, twin] in joints(mesh, &body.normals) {
            let [a, b] = [mesh.face(side), mesh.face(twin)];
            if body.tag(a) == body.tag(b) {
                sets.join(a, b);
            }
        }
        let (of_face, count) = sets.numbered();
        let of_triangle = |triangle: usize| of_face[mesh.triangles[triangle].face as usize];
        let triangles =
            Lists::grouped(count, (0..mesh.triangles.len()).map(|it| (of_triangle(it), it as u32)));
        let mut suspects: Vec<_> = crowded.into_iter().map(of_triangle).collect();
        suspects.par_sort_unstable();
        suspects.dedup();
        Some(Self { body, of_face, triangles, suspects })
    }

    fn triangles(&self, fragment: u32) -> impl Iterator<Item = usize> {
        self.triangles[fragment as usize].iter().map(|&triangle| triangle as usize)
    }

    /// The number of its triangles.
    pub fn size(&self, fragment: u32) -> usize {
        self.triangles[fragment as usize].len()
    }

    /// One of its faces.
    pub fn face(&self, fragment: u32) -> usize {
        self.body.mesh().triangles[self.triangles[fragment as usize][0] as usize].face as usize
    }

    pub fn tag(&self, fragment: u32) -> Tag {
        self.body.tag(self.face(fragment))
    }

    /// All its faces.
    pub fn faces(&self, fragment: u32) -> impl Iterator<Item = u32> {
        self.triangles(fragment).map(|triangle| self.body.mesh().triangles[triangle].face)
    }

    /// Its vertices in rising order, unless it is too large to be a double.
    pub fn vertices(&self, fragment: u32) -> Option<SmallVec<[u32; 4]>> {
        let corners =
            self.triangles(fragment).flat_map(|it| self.body.mesh().triangles[it].corners);
        let mut vertices: SmallVec<_> =
            (self.size(fragment) <= LARGEST).then(|| corners.collect())?;
        vertices.sort_unstable();
        vertices.dedup();
        Some(vertices)
    }

    /// The ends of each of its sides beyond which it does not simply go on.
    pub fn border(&self, fragment: u32) -> impl Iterator<Item = [u32; 2]> {
        let mesh = self.body.mesh();
        let outer = move |side: &Side| {
            let own = |other: &&Side| self.of_face[mesh.face(**other)] == fragment;
            mesh.edge(*side).iter().filter(own).count() == 1
        };
        self.triangles(fragment).flat_map(Side::of).filter(outer).map(|side| mesh.ends(side))
    }
}
