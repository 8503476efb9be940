//! A model's faces as welded triangles that know their neighbours.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::morton;
use crate::geom::{Lists, triangulate};
use crate::model::Model;

/// Welded triangles, ordered along a space-filling curve.
pub struct Mesh {
    /// One for each distinct position, in scene space.
    pub vertices: Vec<DVec3>,
    /// For each vertex of the model, its index among those.
    pub welded: Vec<u32>,
    /// Wound as their faces are.
    pub triangles: Vec<Triangle>,
    /// For each triangle, its corners among those of the model's faces; empty if neither they nor
    /// the vertices carry anything.
    pub face_corners: Vec<[u32; 3]>,
    /// For each side, the next one on the same edge, in a circle.
    around: Vec<u32>,
}

/// Part or all of a face.
#[derive(Clone, Copy)]
pub struct Triangle {
    /// Its place along the curve.
    pub place: u64,
    /// Indices into [`Mesh::vertices`], all different.
    pub corners: [u32; 3],
    /// The face it comes from.
    pub face: u32,
}

/// The side of a triangle that runs from one of its corners to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Side(u32);

impl Side {
    /// The side that starts at `corner`.
    #[inline]
    pub fn new(triangle: usize, corner: usize) -> Self {
        Self((3 * triangle + corner) as u32)
    }

    /// The three sides of a triangle.
    #[inline]
    pub fn of(triangle: usize) -> [Self; 3] {
        [0, 1, 2].map(|corner| Self::new(triangle, corner))
    }

    /// Its number among all sides.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The triangle it belongs to.
    #[inline]
    pub fn triangle(self) -> usize {
        self.0 as usize / 3
    }

    /// The corner where it starts.
    #[inline]
    pub fn corner(self) -> usize {
        self.0 as usize % 3
    }
}

impl Mesh {
    /// Welds, triangulates and links the faces of a model that is in scene space.
    pub fn new(model: &Model) -> Self {
        let (vertices, welded) = weld(&model.positions);
        let mut mesh =
            Self { vertices, welded, triangles: vec![], face_corners: vec![], around: vec![] };
        mesh.add_faces(model);
        mesh.link();
        mesh
    }

    /// The vertices at the start and end of a side.
    #[inline]
    pub fn ends(&self, side: Side) -> [u32; 2] {
        let corners = self.triangles[side.triangle()].corners;
        [corners[side.corner()], corners[(side.corner() + 1) % 3]]
    }

    /// The next side on the same edge; the side itself at a boundary. Going on comes full circle.
    #[inline]
    pub fn next(&self, side: Side) -> Side {
        Side(self.around[side.0 as usize])
    }

    /// The other side of an edge that has exactly two.
    #[inline]
    pub fn twin(&self, side: Side) -> Option<Side> {
        let next = self.next(side);
        (next != side && self.next(next) == side).then_some(next)
    }

    /// Whether a side is the last of its edge. Each edge has one such.
    #[inline]
    pub fn is_last(&self, side: Side) -> bool {
        self.next(side) <= side
    }

    /// All sides of the edge that has `side`, beginning with it.
    #[inline]
    pub fn edge(&self, side: Side) -> SmallVec<[Side; 4]> {
        let following = |&last: &Side| Some(self.next(last)).filter(|&next| next != side);
        std::iter::successors(Some(side), following).collect()
    }

    /// Goes around `vertex`, an end of `side`, away from that side and through its triangle. Gives
    /// the two sides of each edge that it crosses, until it comes back or cannot go on.
    #[inline]
    pub fn fan(&self, side: Side, vertex: u32) -> impl Iterator<Item = [Side; 2]> {
        let cross = move |entry: Side| {
            let exit = self.turn(entry, vertex);
            self.twin(exit).filter(|&twin| twin != side).map(|twin| [exit, twin])
        };
        std::iter::successors(cross(side), move |&[_, entry]| cross(entry))
    }

    /// The side without a twin that comes next around `vertex`, an end of the boundary `side`.
    pub fn along_boundary(&self, side: Side, vertex: u32) -> Side {
        self.turn(self.fan(side, vertex).last().map_or(side, |[_, entry]| entry), vertex)
    }

    /// The other side of a triangle that has `vertex` for an end.
    #[inline]
    fn turn(&self, side: Side, vertex: u32) -> Side {
        let steps = if self.ends(side)[0] == vertex { 2 } else { 1 };
        Side::new(side.triangle(), (side.corner() + steps) % 3)
    }

    /// The end of a side that is not `vertex`.
    #[inline]
    pub fn far_end(&self, side: Side, vertex: u32) -> u32 {
        let [start, end] = self.ends(side);
        if start == vertex { end } else { start }
    }

    /// Every side of every triangle.
    pub fn sides(&self) -> impl IndexedParallelIterator<Item = Side> + use<> {
        (0..self.around.len() as u32).into_par_iter().map(Side)
    }

    /// The face that a side belongs to.
    #[inline]
    pub fn face(&self, side: Side) -> usize {
        self.triangles[side.triangle()].face as usize
    }

    /// Where a side starts and ends, and the third corner of its triangle.
    #[inline]
    pub fn points(&self, side: Side) -> [DVec3; 3] {
        let corners = self.corners(side.triangle());
        [0, 1, 2].map(|step| corners[(side.corner() + step) % 3])
    }

    /// The corners of a triangle.
    #[inline]
    pub fn corners(&self, triangle: usize) -> [DVec3; 3] {
        let [a, b, c] = self.triangles[triangle].corners;
        [self.vertices[a as usize], self.vertices[b as usize], self.vertices[c as usize]]
    }

    /// The cosine of the angle by which the surface turns between two sides of one edge, however
    /// their faces are wound. `normals` are those of the faces.
    #[inline]
    pub fn fold_cosine(&self, normals: &[Vec3], a: Side, b: Side) -> f32 {
        let normal = |side: Side| normals[self.triangles[side.triangle()].face as usize];
        let cosine = normal(a).dot(normal(b));
        if self.ends(a) == self.ends(b) { -cosine } else { cosine }
    }

    fn add_faces(&mut self, model: &Model) {
        let welded = &self.welded;
        let vertex = |corner: u32| welded[model.faces.corners.items()[corner as usize] as usize];
        // Until they are in order, triangles name the model's corners.
        let mut triangles: Vec<Triangle> = (0..model.faces.tags.len())
            .into_par_iter()
            .flat_map_iter(|face| {
                let (first, points) = (model.faces.corners.range(face).start, model.polygon(face));
                let mut parts = SmallVec::<[Triangle; 2]>::new();
                triangulate(&points, |places| {
                    let [a, b, c] = places.map(|place| points[place]);
                    if a != b && b != c && c != a {
                        let place = morton::triangle_place([a, b, c]);
                        let corners = places.map(|place| (first + place) as u32);
                        parts.push(Triangle { place, corners, face: face as u32 });
                    }
                });
                parts
            })
            .collect();
        triangles.par_sort_unstable_by_key(|triangle| (triangle.place, triangle.face));
        if !(model.corner_attributes.is_empty() && model.vertex_attributes.is_empty()) {
            self.face_corners = triangles.par_iter().map(|t| t.corners).collect();
        }
        triangles.par_iter_mut().for_each(|t| t.corners = t.corners.map(vertex));
        self.triangles = triangles;
    }

    /// Where parts that each go on across an edge have it in common, gives each an edge of its own.
    /// They are then surfaces that touch, just as if their vertices were not the same.
    pub fn separate_parts(&mut self, model: &Model) {
        if model.parts.len() < 2 {
            return;
        }
        let part = |side: &Side| model.faces.tags[self.face(*side)].part;
        let pairs = |side| {
            let mut sides = self.edge(side);
            sides.sort_by_key(part);
            sides.chunk_by(|a, b| part(a) == part(b)).all(|own| own.len() == 2).then_some(sides)
        };
        let crowded =
            self.sides().filter(|&side| self.is_last(side) && self.next(self.next(side)) != side);
        let pairs: Vec<Side> = crowded.filter_map(pairs).flatten_iter().collect();
        for &[a, b] in pairs.as_chunks().0 {
            (self.around[a.index()], self.around[b.index()]) = (b.0, a.0);
        }
    }

    /// Joins the sides of each edge in a circle of rising numbers.
    fn link(&mut self) {
        let count = 3 * self.triangles.len();
        let lower_ends = self.triangles.iter().zip(0..).flat_map(|(triangle, index)| {
            let [a, b, c] = triangle.corners;
            [(a.min(b), 3 * index), (b.min(c), 3 * index + 1), (c.min(a), 3 * index + 2)]
        });
        let by_vertex: Lists<u32> = Lists::grouped(self.vertices.len(), lower_ends);
        let around: Vec<_> = (0..count).into_par_iter().map(|_| AtomicU32::new(0)).collect();
        (0..by_vertex.len()).into_par_iter().for_each_init(Vec::new, |sides, vertex| {
            sides.clear();
            sides.extend(by_vertex[vertex].iter().map(|&side| {
                let [a, b] = self.ends(Side(side));
                u64::from(a.max(b)) << 32 | u64::from(side)
            }));
            sides.sort_unstable();
            for edge in sides.chunk_by(|a, b| a >> 32 == b >> 32) {
                for [side, next] in crate::geom::convex::edges(edge) {
                    around[side as u32 as usize].store(next as u32, Relaxed);
                }
            }
        });
        self.around = around.into_iter().map(AtomicU32::into_inner).collect();
    }
}

/// The distinct positions in curve order, and for each given one its index among them.
fn weld(positions: &[DVec3]) -> (Vec<DVec3>, Vec<u32>) {
    let mut order: Vec<(u64, u32)> =
        positions.par_iter().enumerate().map(|(i, &p)| (morton::place(p), i as u32)).collect();
    // Adding zero makes -0 and 0 the same bits.
    let bits = |vertex: u32| (positions[vertex as usize] + 0.0).to_array().map(f64::to_bits);
    order.par_sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| bits(a.1).cmp(&bits(b.1))));
    let mut vertices = Vec::with_capacity(positions.len());
    let mut welded = vec![0; positions.len()];
    for (_, vertex) in order {
        let position = positions[vertex as usize];
        if vertices.last() != Some(&position) {
            vertices.push(position);
        }
        welded[vertex as usize] = vertices.len() as u32 - 1;
    }
    vertices.shrink_to_fit();
    (vertices, welded)
}
