//! A rough likeness of a model with fewer faces, by clustering vertices (Rossignac and Borrel 1993).

use glam::{DVec3, U16Vec3};
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::{Elements, Model};

/// The fewest and the most cells along the longest side of a model.
const COARSEST: f64 = 8.0;
const FINEST: f64 = 512.0;

impl Model {
    /// A likeness for previews, with at most about so many `faces`, and as many points. Vertices
    /// that share a cell of a grid become one of them, and faces that collapse are dropped. The
    /// rest keep their attributes and tags, and vertices keep their numbers.
    ///
    /// Faces that each span much of the model do not collapse, so more may be left.
    pub fn coarsened(mut self, faces: usize) -> Self {
        let step = self.points.corners.items().len().div_ceil(faces.max(1)).max(1);
        for (points, tag) in std::mem::take(&mut self.points).iter() {
            self.points.push(points.iter().copied().step_by(step), tag);
        }
        // A compact surface leaves about six triangles for each square of the grid that it spans.
        let mut cells = (faces as f64 / 2.0).sqrt().clamp(COARSEST, FINEST);
        while self.faces.tags.len() > faces {
            let (elements, sources, corners) = self.clustered(cells);
            if sources.is_empty() {
                break;
            }
            if sources.len() <= faces || cells == COARSEST {
                return Self {
                    faces: elements,
                    face_attributes: self.face_attributes.gather(sources.into_iter()),
                    corner_attributes: self.corner_attributes.gather(corners.into_iter()),
                    ..self
                };
            }
            cells = (0.95 * cells * (faces as f64 / sources.len() as f64).sqrt()).max(COARSEST);
        }
        self
    }

    /// The faces that are left on a grid, and the numbers that they and their corners had.
    fn clustered(&self, cells: f64) -> (Elements, Vec<usize>, Vec<usize>) {
        let leaders = self.leaders(cells);
        let (mut faces, mut sources, mut corners) = (Elements::default(), Vec::new(), Vec::new());
        let mut known = FxHashSet::default();
        let leader = |corner: &usize| leaders[self.faces.corners.items()[*corner] as usize];
        for (face, &tag) in self.faces.tags.iter().enumerate() {
            let mut kept: SmallVec<[usize; 4]> = self.faces.corners.range(face).collect();
            kept.dedup_by_key(|corner| leader(corner));
            if kept.first().map(leader) == kept.last().map(leader) {
                kept.pop();
            }
            let mut vertices: SmallVec<[u32; 4]> = kept.iter().map(leader).collect();
            vertices.sort_unstable();
            if kept.len() >= 3 && known.insert(vertices) {
                faces.push(kept.iter().map(leader), tag);
                sources.push(face);
                corners.extend(kept);
            }
        }
        (faces, sources, corners)
    }

    /// For each vertex of a face, the one that is nearest to the mean of those in its cell.
    fn leaders(&self, cells: f64) -> Vec<u32> {
        let mut is_used = vec![false; self.positions.len()];
        self.faces.corners.items().iter().for_each(|&vertex| is_used[vertex as usize] = true);
        let used = || self.positions.iter().enumerate().filter(|(vertex, _)| is_used[*vertex]);
        let (min, max) = used()
            .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), (_, &at)| {
                (min.min(at), max.max(at))
            });
        let scale = cells / (max - min).max_element();

        let mut numbers = FxHashMap::<U16Vec3, usize>::default();
        let (mut sums, mut cell_of) = (Vec::new(), vec![0; self.positions.len()]);
        for (vertex, &at) in used() {
            cell_of[vertex] =
                *numbers.entry(((at - min) * scale).as_u16vec3()).or_insert_with(|| {
                    sums.push(glam::DVec4::ZERO);
                    sums.len() - 1
                });
            sums[cell_of[vertex]] += at.extend(1.0);
        }
        let mut nearest = vec![(f64::INFINITY, 0); sums.len()];
        for (vertex, &at) in used() {
            let (cell, best) = (sums[cell_of[vertex]], &mut nearest[cell_of[vertex]]);
            let distance = at.distance_squared(cell.project());
            if distance <= best.0 {
                *best = (distance, vertex as u32);
            }
        }
        cell_of.into_iter().map(|cell| nearest[cell].1).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Attributes, Model};
    use crate::color::Color;
    use crate::geom::polygon_normal;

    #[test]
    fn a_cloud_of_points_is_thinned_evenly() {
        let cloud = Model::builder((0..10).map(|i| [f64::from(i); 3])).points(0..10);
        assert_eq!(cloud.build().unwrap().coarsened(4).points.corners.items(), [0, 3, 6, 9]);
    }

    #[test]
    fn a_coarsened_surface_keeps_its_area_and_its_colours() {
        let positions = (0..101 * 101).map(|i| [f64::from(i % 101), f64::from(i / 101), 0.0]);
        let firsts = (0..100 * 100).map(|i| i / 100 * 101 + i % 100);
        let colors = firsts.clone().map(|i| Color([(i % 101) as u8, 0, 0])).collect();
        let fine = Model::builder(positions)
            .faces(firsts.map(|i| [i, i + 1, i + 102, i + 101]))
            .face_attributes(Attributes { colors, ..Attributes::default() })
            .build()
            .unwrap();
        assert_eq!(fine.clone().coarsened(10_000).faces.corners, fine.faces.corners);

        let coarse = fine.coarsened(500);
        coarse.validate().unwrap();
        let faces = 0..coarse.faces.tags.len();
        assert!((200..=500).contains(&faces.len()));
        let area: f64 = faces.clone().map(|it| polygon_normal(&coarse.polygon(it)).z / 2.0).sum();
        assert!((9000.0..=10_000.0).contains(&area), "{area}");
        for face in faces {
            let red = f64::from(coarse.face_color(face).unwrap().0[0]);
            assert!((red - coarse.polygon(face)[0].x).abs() < 7.0);
        }
    }
}
