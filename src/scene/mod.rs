//! What holds for all views of a model.
//!
//! Scene space is the model's own, moved and scaled so that its bounding box is centred on the
//! origin with a diagonal of 1. Map coordinates then keep their precision, and tolerances need no
//! unit.

mod explode;
mod mesh;
mod morton;
mod section;

use glam::{DVec3, Vec3};
use rayon::prelude::*;
use smallvec::SmallVec;

pub use explode::explode;
pub use mesh::{Mesh, Side};
pub use section::{Plane, Section, cut};

use crate::geom::polygon_normal;
use crate::model::Model;

/// The link between model space and scene space.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// The least and greatest corner of the model's bounding box, in model space.
    pub bounds: [DVec3; 2],
    centre: DVec3,
    /// Half the diagonal, as the whole could overflow.
    radius: f64,
}

impl Space {
    /// The space of all that a model draws. Unused vertices do not count.
    pub fn of(model: &Model) -> Self {
        let nothing = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        let [min, max] = (model.positions.iter().zip(used(model)))
            .filter(|(_, used)| *used)
            .fold(nothing, |[min, max], (&p, _)| [min.min(p), max.max(p)]);
        let [min, max] = if min.is_finite() { [min, max] } else { [DVec3::ZERO; 2] };
        let half = max / 2.0 - min / 2.0;
        let longest = half.max_element();
        let radius = if longest > 0.0 { (half / longest).length() * longest } else { 0.5 };
        Self { bounds: [min, max], centre: min + half, radius: radius.min(f64::MAX) }
    }

    /// A point of model space in scene space.
    pub fn place(&self, point: DVec3) -> DVec3 {
        (point - self.centre) / self.radius / 2.0
    }

    /// A point of scene space in model space.
    pub fn restore(&self, point: DVec3) -> DVec3 {
        point * self.radius * 2.0 + self.centre
    }

    /// The length in model space of one unit of scene space.
    pub fn unit(&self) -> f64 {
        2.0 * self.radius
    }
}

/// Which of a model's vertices are drawn.
fn used(model: &Model) -> Vec<bool> {
    let mut used = vec![false; model.positions.len()];
    for elements in [&model.faces, &model.lines, &model.points] {
        elements.corners.items().iter().for_each(|&vertex| used[vertex as usize] = true);
    }
    used
}

/// A model made ready to be viewed.
pub struct Scene {
    /// The model, with its positions in scene space. Unused ones lie on a used one.
    pub model: Model,
    /// The unit normal of each face, or zero where it has no area.
    pub normals: Vec<Vec3>,
}

impl Scene {
    /// Moves a model into the scene space of `space`.
    pub fn new(mut model: Model, space: &Space) -> Self {
        let used = used(&model);
        let spare = used.iter().position(|&used| used);
        let spare = spare.map_or(DVec3::ZERO, |vertex| space.place(model.positions[vertex]));
        (model.positions.par_iter_mut().zip(used))
            .for_each(|(p, used)| *p = if used { space.place(*p) } else { spare });
        let mut scene = Self { model, normals: Vec::new() };
        scene.normals = (0..scene.model.faces.tags.len())
            .into_par_iter()
            .map(|face| polygon_normal(&scene.corners(face)).normalize_or_zero().as_vec3())
            .collect();
        scene
    }

    /// The corners of a face.
    #[inline]
    pub fn corners(&self, face: usize) -> SmallVec<[DVec3; 4]> {
        let position = |vertex: u32| self.model.positions[vertex as usize];
        match self.model.faces.corners[face] {
            // Collecting costs several times as much as the three loads.
            [a, b, c] => {
                SmallVec::from_buf_and_len([position(a), position(b), position(c), DVec3::ZERO], 3)
            }
            ref vertices => vertices.iter().copied().map(position).collect(),
        }
    }
}
