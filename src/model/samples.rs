//! The triangles of a model's faces, points on them, and the values there.

use glam::{DVec2, DVec3, Vec2};
use smallvec::SmallVec;

use super::{Attributes, Blend, Model};
use crate::geom::{polygon_normal, triangulate};

/// A point of a triangle of a face.
#[derive(Clone, Copy)]
pub(crate) struct Sample {
    pub face: usize,
    /// Items of the faces' corners.
    pub corners: [u32; 3],
    pub weights: DVec3,
}

impl Model {
    /// The corners of a face.
    #[inline]
    pub(crate) fn polygon(&self, face: usize) -> SmallVec<[DVec3; 4]> {
        let position = |vertex: u32| self.positions[vertex as usize];
        match self.faces.corners[face] {
            // Collecting costs several times as much as the three loads.
            [a, b, c] => {
                SmallVec::from_buf_and_len([position(a), position(b), position(c), DVec3::ZERO], 3)
            }
            ref vertices => vertices.iter().copied().map(position).collect(),
        }
    }

    /// Gives `visit` the triangles of a face, as items of the faces' corners.
    pub(crate) fn triangles(&self, face: usize, mut visit: impl FnMut([u32; 3])) {
        let first = self.faces.corners.range(face).start;
        triangulate(&self.polygon(face), |places| visit(places.map(|it| (first + it) as u32)));
    }

    /// The vertices at some items of the faces' corners.
    #[inline]
    pub(crate) fn vertices_at(&self, corners: [u32; 3]) -> [u32; 3] {
        corners.map(|corner| self.faces.corners.items()[corner as usize])
    }

    /// The UVs of a triangle, if it has them all.
    #[inline]
    pub(crate) fn uvs_at(&self, corners: [u32; 3]) -> Option<[Vec2; 3]> {
        let [a, b, c] = corners.map(|corner| self.corner_attributes.uvs.get(corner as usize));
        Some([a?, b?, c?])
    }

    /// The UV of a sample.
    pub(crate) fn uv_of(&self, sample: &Sample) -> Option<Vec2> {
        let ([a, b, c], weights) = (self.uvs_at(sample.corners)?, sample.weights.as_vec3());
        Some(a * weights.x + b * weights.y + c * weights.z)
    }

    /// About `count` points, spread evenly over some faces.
    pub(crate) fn samples(&self, faces: &[u32], count: usize) -> Vec<Sample> {
        // The steps of the R2 sequence, which fills a square evenly.
        const STEP: DVec2 = DVec2::new(0.754_877_666_246_693, 0.569_840_290_998_053);
        let faces = faces.iter().step_by(faces.len() / count + 1).map(|&face| face as usize);
        let mut triangles = Vec::new();
        for face in faces {
            self.triangles(face, |corners| {
                let points = self.vertices_at(corners).map(|it| self.positions[it as usize]);
                triangles.push((face, corners, polygon_normal(&points).length()));
            });
        }
        let total: f64 = triangles.iter().map(|triangle| triangle.2).sum();
        let (mut samples, mut due) = (Vec::new(), 0.0);
        for (face, corners, area) in triangles {
            due += area / total * count as f64;
            while (samples.len() as f64) < due {
                let at = (STEP * samples.len() as f64 + 0.3).fract();
                let at = if at.element_sum() > 1.0 { 1.0 - at } else { at };
                samples.push(Sample { face, corners, weights: at.extend(1.0 - at.element_sum()) });
            }
        }
        samples
    }
}

impl Attributes {
    /// A row for each mix of three rows.
    pub(crate) fn mix(&self, mixes: impl Iterator<Item = ([u32; 3], DVec3)> + Clone) -> Self {
        let pairs = self.gather(mixes.clone().flat_map(|([a, b, c], weights)| {
            let share = weights.y / (weights.x + weights.y).max(f64::MIN_POSITIVE);
            [Blend { ends: [a, b], share }, c.into()]
        }));
        let mixes = mixes.zip((0..).step_by(2));
        pairs.gather(mixes.map(|((_, weights), i)| Blend { ends: [i, i + 1], share: weights.z }))
    }
}
