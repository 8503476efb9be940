//! What keeps light from a surface: cast shadows and occlusion.

mod shadows;

use std::sync::Arc;

use glam::DVec3;

pub use self::shadows::{Shadows, Sunlight};
use super::style::Style;
use crate::lazy::Lazy;
use crate::scene::{Body, Floor, Occlusion};
use crate::view::Pose;

/// What the views of a body share of its light: all of its occlusion, and its shadows as long as
/// the light stands still.
#[derive(Default)]
pub struct SharedLight {
    shadows: Lazy<(DVec3, Arc<Shadows>)>,
    occlusion: Lazy<(Option<Floor>, Arc<Occlusion>)>,
    bulges: Lazy<Vec<f32>>,
}

/// The light on a body in one view. Each answer is worked out when first asked for.
pub struct BodyLight<'a> {
    body: &'a Body,
    shared: &'a SharedLight,
    style: &'a Style,
    /// The unit vector toward the light.
    pub direction: DVec3,
    /// The ground, if the style has one and the eye is not under it.
    pub floor: Option<Floor>,
    shadows: Lazy<Arc<Shadows>>,
    occlusion: Lazy<Arc<Occlusion>>,
}

impl<'a> BodyLight<'a> {
    pub fn new(
        body: &'a Body,
        shared: &'a SharedLight,
        style: &'a Style,
        pose: &Pose,
        floor: Option<Floor>,
    ) -> Self {
        let (direction, (shadows, occlusion)) = (direction(style, pose), Default::default());
        Self { body, shared, style, direction, floor, shadows, occlusion }
    }

    /// Faces that face away from the light let it pass if `culls` says so.
    pub fn shadows(&self, culls: impl Fn(usize) -> bool) -> &Shadows {
        let Self { body, style, direction, .. } = *self;
        let make = || Shadows::new(body, direction, &culls, style.ground);
        self.shadows.get(|| shared(&self.shared.shadows, direction, make))
    }

    pub fn occlusion(&self) -> &Occlusion {
        let make = || Occlusion::new(self.body, self.floor);
        self.occlusion.get(|| shared(&self.shared.occlusion, self.floor, make))
    }

    /// For each vertex, the farthest that a smooth normal there is from that of its face.
    pub fn bulges(&self) -> &'a [f32] {
        self.shared.bulges.get(|| {
            let mesh = self.body.mesh();
            let mut bulges = vec![0.0f32; mesh.vertices.len()];
            for (triangle, normals) in mesh.triangles.iter().zip(self.body.smooth_normals()) {
                let flat = self.body.normals[triangle.face as usize];
                for (vertex, normal) in triangle.corners.into_iter().zip(normals) {
                    bulges[vertex as usize] = bulges[vertex as usize].max(normal.distance(flat));
                }
            }
            bulges
        })
    }
}

/// The unit vector toward a style's light.
pub fn direction(style: &Style, pose: &Pose) -> DVec3 {
    match style.sun {
        Some([azimuth, elevation]) => pose.world_direction(azimuth, elevation),
        None => pose.direction(style.light[0], style.light[1]),
    }
}

/// What the first view made, if it had the same `key`, and else a new one.
fn shared<K: Copy + PartialEq, T>(
    first: &Lazy<(K, Arc<T>)>,
    key: K,
    make: impl Fn() -> T,
) -> Arc<T> {
    let (made_for, made) = first.get(|| (key, Arc::new(make())));
    if *made_for == key { made.clone() } else { Arc::new(make()) }
}
