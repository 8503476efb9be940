//! Planes that cut.

use glam::DVec3;

use crate::geom::tolerance::COINCIDENT;

/// A plane in scene space.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    /// Of unit length, toward the side that is removed.
    pub normal: DVec3,
    /// From the origin, along the normal.
    pub offset: f64,
}

impl Plane {
    /// How far a point is on the side that is removed.
    pub fn height(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// Whether a point is in it.
    pub fn holds(&self, point: DVec3) -> bool {
        self.height(point).abs() < COINCIDENT
    }

    /// The plane's nearest point to `point`.
    pub fn foot(&self, point: DVec3) -> DVec3 {
        point.reject_from_normalized(self.normal) + self.normal * self.offset
    }

    /// The same plane, turned if need be to face the way that `toward_eye` gives for a point. On a
    /// tie it stays.
    pub fn facing(self, toward_eye: impl Fn(DVec3) -> DVec3) -> Self {
        let direction = toward_eye(self.foot(DVec3::ZERO));
        let away = self.normal.dot(direction.normalize_or_zero()) < -1e-9;
        if away { self.flipped() } else { self }
    }

    /// The same plane, facing the other way.
    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }
}
