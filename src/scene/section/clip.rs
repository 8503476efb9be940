//! Removes all of a model that is beyond a plane.

use glam::DVec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::geom::tolerance::COINCIDENT;
use crate::geom::{Lists, Split};
use crate::model::{Blend, Elements, Model};
use crate::scene::plane::Plane;

/// A stretch along which a face meets the plane.
#[derive(Clone, Copy)]
pub struct Trace {
    /// The face, in the whole model.
    pub face: usize,
    /// Vertices of the clipped model, in the order in which a cap would pass them.
    pub ends: [u32; 2],
}

/// What is left of a model, and where it was cut.
pub struct Clipped {
    /// It has the vertices of the whole model, and more.
    pub model: Model,
    /// The outline of the model just behind the plane.
    pub behind: Vec<Trace>,
    /// The outline just in front. It is another only where faces lie in the plane.
    pub in_front: Vec<Trace>,
}

/// A corner of a face: its vertex, and its place among the corners of the whole model.
type Corner = (u32, Blend);

/// Cuts `whole` in two. A part that only reaches up to the plane is left as it is, and
/// of a model that only reaches down to it, the faces in the plane are left.
pub fn clip(whole: &Model, plane: Plane) -> Clipped {
    let mut knife = Knife::new(whole, plane);
    let mut is_cut = vec![false; whole.parts.len()];
    for (corners, tag) in whole.faces.iter() {
        is_cut[tag.part as usize] |= corners.iter().any(|&vertex| knife.height(vertex) > 0.0);
    }
    let highest_kept =
        if knife.heights.iter().any(|&height| height < 0.0) { -COINCIDENT } else { 0.0 };
    let (mut behind, mut in_front) = (Vec::new(), Vec::new());
    for (face, (vertices, tag)) in whole.faces.iter().enumerate() {
        let corners = knife.corners(face);
        if !is_cut[tag.part as usize] || vertices.iter().all(|&v| knife.height(v) <= highest_kept) {
            knife.keep(face, &corners);
        } else if vertices.iter().any(|&vertex| knife.height(vertex) <= 0.0) {
            let trace = |[from, to]: [Corner; 2]| Trace { face, ends: [to.0, from.0] };
            let (pieces, edges) = knife.split(&corners, -1.0);
            pieces.iter().for_each(|piece| knife.keep(face, piece));
            behind.extend(edges.into_iter().map(trace));
            in_front.extend(knife.split(&corners, 1.0).1.into_iter().map(trace));
        }
    }
    knife.clip_lines(&whole.lines);
    for (vertices, tag) in whole.points.iter() {
        let kept: Vec<u32> = vertices.iter().copied().filter(|&v| knife.height(v) <= 0.0).collect();
        if !kept.is_empty() {
            knife.model.points.push(kept, tag);
        }
    }
    Clipped { model: knife.finish().0, behind, in_front }
}

/// Divides the faces and lines that cross a plane, and keeps both sides. Gives each face's number in `whole` too.
pub fn divide(whole: &Model, plane: Plane) -> (Model, Vec<u32>) {
    let mut knife = Knife::new(whole, plane);
    for (face, (vertices, _)) in whole.faces.iter().enumerate() {
        let corners = knife.corners(face);
        if !knife.crosses(vertices) {
            knife.keep(face, &corners);
            continue;
        }
        for side in [-1.0, 1.0] {
            knife.split(&corners, side).0.iter().for_each(|piece| knife.keep(face, piece));
        }
    }
    for (vertices, tag) in whole.lines.iter() {
        let mut line = Vec::from_iter(vertices.first().copied());
        for ends in vertices.windows(2) {
            let [a, b] = [ends[0], ends[1]].map(|vertex| (vertex, vertex.into()));
            line.extend(knife.crosses(ends).then(|| knife.meet(a, b).0).into_iter().chain([b.0]));
        }
        knife.model.lines.push(line, tag);
    }
    knife.model.points = whole.points.clone();
    knife.finish()
}

struct Knife<'a> {
    whole: &'a Model,
    plane: Plane,
    /// Of the whole model's vertices; exactly zero for those in the plane.
    heights: Vec<f64>,
    /// The vertex made on each edge that crosses the plane.
    made: FxHashMap<[u32; 2], u32>,
    /// Where each of those lies among the vertices of the whole model.
    vertex_rows: Vec<Blend>,
    /// The same for the faces that are kept, and their corners if those carry anything.
    face_rows: Vec<u32>,
    corner_rows: Option<Vec<Blend>>,
    model: Model,
}

impl<'a> Knife<'a> {
    fn new(whole: &'a Model, plane: Plane) -> Self {
        let mut model = whole.subset(|_| false);
        let height = |position: &mut DVec3| match plane.height(*position) {
            height if height.abs() > COINCIDENT => height,
            _ => {
                *position = plane.foot(*position);
                0.0
            }
        };
        Self {
            whole,
            plane,
            heights: model.positions.iter_mut().map(height).collect(),
            made: FxHashMap::default(),
            vertex_rows: Vec::new(),
            face_rows: Vec::new(),
            corner_rows: (!whole.corner_attributes.is_empty()).then(Vec::new),
            model,
        }
    }

    fn corners(&self, face: usize) -> SmallVec<[Corner; 4]> {
        let corners = &self.whole.faces.corners;
        corners[face].iter().copied().zip(corners.range(face).map(Blend::from)).collect()
    }

    /// Keeps a piece of a face.
    fn keep(&mut self, face: usize, piece: &[Corner]) {
        self.model.faces.push(piece.iter().map(|corner| corner.0), self.whole.faces.tags[face]);
        self.face_rows.push(face as u32);
        if let Some(rows) = &mut self.corner_rows {
            rows.extend(piece.iter().map(|corner| corner.1));
        }
    }

    /// What was kept, with its attributes, and the face that each of its faces is a piece of.
    fn finish(self) -> (Model, Vec<u32>) {
        let Self { whole, mut model, vertex_rows, face_rows, corner_rows, .. } = self;
        let made = whole.vertex_attributes.gather(vertex_rows.iter().copied());
        model.vertex_attributes.append(whole.positions.len(), &made);
        model.corner_attributes =
            whole.corner_attributes.gather(corner_rows.iter().flatten().copied());
        model.face_attributes = whole.face_attributes.gather(face_rows.iter().copied());
        (model, face_rows)
    }

    /// Whether there are vertices on both sides.
    fn crosses(&self, vertices: &[u32]) -> bool {
        [-1.0, 1.0].iter().all(|side| vertices.iter().any(|&it| self.height(it) * side > 0.0))
    }

    fn height(&self, vertex: u32) -> f64 {
        self.heights[vertex as usize]
    }

    /// Where the plane meets an edge of the whole model that has its ends at different heights.
    fn meet(&mut self, a: Corner, b: Corner) -> Corner {
        // Measuring from the lower end gives every copy of an edge the very same point.
        let [low, high] = if self.height(a.0) < self.height(b.0) { [a, b] } else { [b, a] };
        if let Some(end) = [low, high].into_iter().find(|end| self.height(end.0) == 0.0) {
            return end;
        }
        let share = self.height(low.0) / (self.height(low.0) - self.height(high.0));
        let (positions, ends) = (&mut self.model.positions, [low.0, high.0]);
        let vertex = *self.made.entry(ends).or_insert_with(|| {
            let [from, to] = ends.map(|vertex| positions[vertex as usize]);
            positions.push(self.plane.foot(from.lerp(to, share)));
            self.vertex_rows.push(Blend { ends, share });
            positions.len() as u32 - 1
        });
        (vertex, Blend { ends: [low.1.ends[0], high.1.ends[0]], share })
    }

    /// The pieces of a face where heights have the sign of `side`, and their edges in the plane.
    fn split(&mut self, corners: &[Corner], side: f64) -> (Lists<Corner>, Vec<[Corner; 2]>) {
        let inside = |corner: &Corner| self.height(corner.0) * side > 0.0;
        let inside: SmallVec<[bool; 8]> = corners.iter().map(inside).collect();
        let first_place = corners[0].1.ends[0];
        let within = |corner: Corner| inside[(corner.1.ends[0] - first_place) as usize];
        let split = Split::new([corners], within, |a, b| self.meet(a, b));
        let position = |corner: Corner| self.model.positions[corner.0 as usize];
        let first = split.crossings().next().map(position).unwrap_or_default();
        let spokes = split.crossings().map(|corner| position(corner) - first);
        let along = spokes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        split.close(|corner| position(corner).dot(along))
    }

    fn clip_lines(&mut self, lines: &Elements) {
        for (vertices, tag) in lines.iter() {
            let mut kept: Vec<Vec<u32>> = Vec::new();
            for ends in vertices.windows(2) {
                let [a, b] = [ends[0], ends[1]].map(|vertex| (vertex, vertex.into()));
                let meet = |knife: &mut Self| knife.meet(a, b).0;
                let [from, to] = match [0, 1].map(|end| self.height(ends[end]) <= 0.0) {
                    [true, true] => [ends[0], ends[1]],
                    [true, false] => [ends[0], meet(self)],
                    [false, true] => [meet(self), ends[1]],
                    [false, false] => continue,
                };
                match kept.last_mut() {
                    Some(line) if line.last() == Some(&from) => line.push(to),
                    _ => kept.push(vec![from, to]),
                }
            }
            kept.into_iter().for_each(|line| self.model.lines.push(line, tag));
        }
    }
}
