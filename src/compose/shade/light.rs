//! How much light a surface gets from its direction alone.
//!
//! Light is linear, and 1 shows a colour as it is. It comes straight from the key light, and from all
//! around: more of that from the sky above, and from a fill light across from the key.

use glam::{DVec3, Vec3};

use crate::compose::light;
use crate::compose::style::{Shading, Style};
use crate::view::Pose;

/// How much the ambient light grows toward the sky and toward the fill, as shares of its mean.
const SKY: f64 = 0.17;
const FILL: f64 = 0.11;
/// What occlusion takes of the ambient light, and of the key's. Hollows give some light back.
pub const OCCLUDED: [f64; 2] = [0.9, 0.5];
/// The share of the key light that goes with the square of the cosine, which tells lit slopes apart
/// and softens where the light ends.
const FOCUS: f32 = 0.2;

/// The lights of one view.
pub struct Lighting {
    key: Vec3,
    /// The ambient light is this, plus the dot product of `lean` with the normal.
    level: f64,
    lean: Vec3,
    /// The strength of the key light, if it does not depend on a surface's slant.
    unshaded: Option<f64>,
    strength: f64,
}

/// The light on a point, before any shadow.
#[derive(Clone, Copy)]
pub struct Light {
    pub ambient: f64,
    /// Negative where the surface is turned from the key light, so that it can be interpolated.
    pub direct: f64,
}

impl Lighting {
    pub fn new(style: &Style, pose: &Pose) -> Self {
        let (key, ambient) = (light::direction(style, pose), style.ambient.clamp(0.0, 1.0));
        let ambient = if style.shading == Shading::None && !style.shadows { 1.0 } else { ambient };
        let across = DVec3::new(-1.5 * (pose.rotation * key).x, -0.1, 0.6).clamp_length_max(1.0);
        let lean = pose.up() * SKY + pose.rotation.transpose() * across * FILL;
        let unshaded = (style.shading == Shading::None).then_some(1.0 - ambient);
        let lean = if unshaded.is_some() { DVec3::ZERO } else { lean };
        // A surface that faces the key light gets just 1. In toon shading it matters more that no
        // shadow gets more than its share, and passes for lit.
        let peak = if style.shading == Shading::Toon { lean.length() } else { lean.dot(key) };
        let level = ambient / (1.0 + peak);
        let lean = (lean * level).as_vec3();
        Self { key: key.as_vec3(), level, lean, unshaded, strength: 1.0 - ambient }
    }

    /// The light on a surface whose seen side has this unit normal.
    #[inline]
    pub fn on(&self, normal: Vec3) -> Light {
        self.on_bulge(normal, 0.0)
    }

    /// The same where shadows fall on a smooth surface whose faces' normals are up to `bulge` from
    /// this one. The key light then ends a little early, before any face turns from it, as else
    /// those faces' edges would show as stairs.
    #[inline]
    pub fn on_bulge(&self, normal: Vec3, bulge: f32) -> Light {
        let cosine = self.key.dot(normal);
        let early = bulge * (1.0 - 2.0 * (cosine - bulge)).clamp(0.0, 1.0);
        let cosine = cosine - early;
        let focused = cosine * (1.0 - FOCUS + FOCUS * cosine.max(0.0));
        Light {
            ambient: self.level + f64::from(self.lean.dot(normal)),
            direct: self.unshaded.unwrap_or(self.strength * f64::from(focused)),
        }
    }
}

impl Light {
    /// What is left of it under some `occlusion`, from 0 to 1.
    #[inline]
    pub fn occluded(self, occlusion: f64) -> Self {
        let [ambient, direct] = OCCLUDED.map(|taken| 1.0 - taken * occlusion);
        Self { ambient: self.ambient * ambient, direct: self.direct * direct }
    }

    /// All of it, where no shadow falls.
    #[inline]
    pub fn total(self) -> f64 {
        self.ambient + self.direct.max(0.0)
    }
}
