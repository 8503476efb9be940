//! The level plane that a model stands on.

use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

use crate::geom::tolerance::COINCIDENT;

/// A level plane in scene space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Floor {
    /// Turns scene directions so that y is up.
    upright: DMat3,
    height: f64,
}

impl Floor {
    /// The plane through the lowest of some points, if there are any.
    pub fn under<'a>(points: impl Iterator<Item = &'a DVec3>, upright: DMat3) -> Option<Self> {
        let up = upright.row(1);
        Some(Self { upright, height: points.map(|point| point.dot(up)).reduce(f64::min)? })
    }

    /// Its unit normal.
    #[inline]
    pub fn up(&self) -> DVec3 {
        self.upright.row(1)
    }

    /// Whether it is seen from above or edge-on, given the vector from any point toward the eye.
    pub fn faces(&self, toward_eye: impl Fn(DVec3) -> DVec3) -> bool {
        toward_eye(self.point(DVec2::ZERO)).dot(self.up()) > -COINCIDENT
    }

    /// How far a scene point is above it.
    #[inline]
    pub fn clearance(&self, point: DVec3) -> f64 {
        point.dot(self.up()) - self.height
    }

    /// The place on it that a scene point has behind it, seen from `direction`.
    #[inline]
    pub fn place(&self, point: DVec3, direction: DVec3) -> DVec2 {
        let landed = point - direction * (self.clearance(point) / direction.dot(self.up()));
        (self.upright * landed).xz()
    }

    /// The scene point at a place on it.
    #[inline]
    pub fn point(&self, place: DVec2) -> DVec3 {
        self.upright.transpose() * DVec3::new(place.x, self.height, place.y)
    }
}
