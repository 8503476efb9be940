//! Removes all of a model that is beyond a plane.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Plane;
use crate::color::Color;
use crate::geom::convex::edges;
use crate::geom::tolerance::COINCIDENT;
use crate::model::{Elements, Model};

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

/// A corner of a face: its vertex, and the file's normal there.
type Corner = (u32, Vec3);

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
        let normal = |corner| whole.normals.get(corner).copied().unwrap_or_default();
        let normals = whole.faces.corners.range(face).map(normal);
        let corners: SmallVec<[Corner; 4]> = vertices.iter().copied().zip(normals).collect();
        let keep = |model: &mut Model, piece: &[Corner]| {
            model.faces.push(piece.iter().map(|corner| corner.0), tag);
            model.face_colors.extend(whole.face_colors.get(face));
            if !whole.normals.is_empty() {
                model.normals.extend(piece.iter().map(|corner| corner.1));
            }
        };
        if !is_cut[tag.part as usize] || vertices.iter().all(|&v| knife.height(v) <= highest_kept) {
            keep(&mut knife.model, &corners);
            continue;
        }
        let runs = knife.runs(&corners, -1.0);
        let pairs = knife.pairs(&runs);
        behind.extend(traces(face, &runs, &pairs));
        pieces(&runs, &pairs).iter().for_each(|piece| keep(&mut knife.model, piece));
        let runs = knife.runs(&corners, 1.0);
        in_front.extend(traces(face, &runs, &knife.pairs(&runs)));
    }
    knife.clip_lines(&whole.lines);
    for (vertices, tag) in whole.points.iter() {
        let kept: Vec<u32> = vertices.iter().copied().filter(|&v| knife.height(v) <= 0.0).collect();
        if !kept.is_empty() {
            knife.model.points.push(kept, tag);
        }
    }
    Clipped { model: knife.model, behind, in_front }
}

/// Corners of a face on one side of the plane, from where its border enters to where it leaves.
type Run = Vec<Corner>;

fn traces(face: usize, runs: &[Run], next: &[usize]) -> impl Iterator<Item = Trace> {
    let ends = runs.iter().zip(next).map(|(run, &next)| [runs[next][0].0, run[run.len() - 1].0]);
    ends.map(move |ends| Trace { face, ends })
}

/// The polygons that runs make when each is followed by its `next`.
fn pieces(runs: &[Run], next: &[usize]) -> Vec<Vec<Corner>> {
    let mut used = vec![false; runs.len()];
    let piece = |mut run: usize| {
        let mut piece = Vec::new();
        while !std::mem::replace(&mut used[run], true) {
            piece.extend(&runs[run]);
            run = next[run];
        }
        piece
    };
    (0..runs.len()).map(piece).filter(|piece| piece.len() >= 3).collect()
}

struct Knife {
    plane: Plane,
    /// Of the whole model's vertices; exactly zero for those in the plane.
    heights: Vec<f64>,
    /// The vertex made on each edge that crosses the plane.
    made: FxHashMap<[u32; 2], u32>,
    model: Model,
}

impl Knife {
    fn new(whole: &Model, plane: Plane) -> Self {
        let mut model = whole.subset(|_| false);
        let height = |position: &mut DVec3| match plane.height(*position) {
            height if height.abs() > COINCIDENT => height,
            _ => {
                *position = plane.foot(*position);
                0.0
            }
        };
        let heights = model.positions.iter_mut().map(height).collect();
        Self { plane, heights, made: FxHashMap::default(), model }
    }

    fn height(&self, vertex: u32) -> f64 {
        self.heights[vertex as usize]
    }

    /// Where the plane meets an edge that has its ends at different heights.
    fn meet(&mut self, a: Corner, b: Corner) -> Corner {
        // Measuring from the lower end gives every copy of an edge the very same point.
        let [low, high] = if self.height(a.0) < self.height(b.0) { [a, b] } else { [b, a] };
        if let Some(end) = [low, high].into_iter().find(|end| self.height(end.0) == 0.0) {
            return end;
        }
        let share = self.height(low.0) / (self.height(low.0) - self.height(high.0));
        let Model { positions, colors, .. } = &mut self.model;
        let vertex = *self.made.entry([low.0, high.0]).or_insert_with(|| {
            let [from, to] = [low.0 as usize, high.0 as usize];
            positions.push(self.plane.foot(positions[from].lerp(positions[to], share)));
            if !colors.is_empty() {
                let blend = |(a, b): (Color, Color)| a.to_unit().lerp(b.to_unit(), share);
                colors.push(colors[from].zip(colors[to]).map(blend).map(Color::from_unit));
            }
            positions.len() as u32 - 1
        });
        (vertex, low.1.lerp(high.1, share as f32))
    }

    /// The runs of a face's border on the side where heights have the sign of `side`. There are
    /// none if the whole face is there.
    fn runs(&mut self, corners: &[Corner], side: f64) -> Vec<Run> {
        let within = |knife: &Self, corner: Corner| knife.height(corner.0) * side > 0.0;
        let mut runs: Vec<Run> = Vec::new();
        let Some(start) = corners.iter().position(|&corner| !within(self, corner)) else {
            return runs;
        };
        for [a, b] in edges(corners).chain(edges(corners)).skip(start + 1).take(corners.len()) {
            let last = runs.len().wrapping_sub(1);
            match (within(self, a), within(self, b)) {
                (false, true) => runs.push(vec![self.meet(a, b), b]),
                (true, true) => runs[last].push(b),
                (true, false) => runs[last].push(self.meet(a, b)),
                (false, false) => {}
            }
        }
        runs
    }

    /// For each run, the one that starts where the face's trace from its end stops. Along the
    /// trace, starts and ends come in turn, so the two that are the same in order belong together.
    fn pairs(&self, runs: &[Run]) -> Vec<usize> {
        let position = |corner: &Corner| self.model.positions[corner.0 as usize];
        let ends = |run: usize| [&runs[run][0], &runs[run][runs[run].len() - 1]].map(position);
        let spokes = (0..runs.len()).flat_map(ends).map(|point| point - ends(0)[0]);
        let along = spokes.max_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or_default();
        let [starts, stops] = [0, 1].map(|end| {
            let mut order = Vec::from_iter(0..runs.len());
            order.sort_by(|&a, &b| ends(a)[end].dot(along).total_cmp(&ends(b)[end].dot(along)));
            order
        });
        let mut next = vec![0; runs.len()];
        stops.into_iter().zip(starts).for_each(|(stop, start)| next[stop] = start);
        next
    }

    fn clip_lines(&mut self, lines: &Elements) {
        for (vertices, tag) in lines.iter() {
            let mut kept: Vec<Vec<u32>> = Vec::new();
            for ends in vertices.windows(2) {
                let meet =
                    |knife: &mut Self| knife.meet((ends[0], Vec3::ZERO), (ends[1], Vec3::ZERO)).0;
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
