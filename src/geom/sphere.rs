//! Spheres and circles in space, fitted to points.

use glam::{DMat3, DVec3};

/// A sphere.
#[derive(Clone, Copy, Debug)]
pub struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
}

impl Sphere {
    /// The sphere nearest to points that are not in one plane.
    pub fn fit(points: &[DVec3]) -> Option<Self> {
        Self::least_squares(points, DVec3::ZERO)
    }

    /// Kåsa's fit, which is linear in the centre. A unit `normal` flattens the points along it.
    fn least_squares(points: &[DVec3], normal: DVec3) -> Option<Self> {
        let count = points.len() as f64;
        let mean = points.iter().sum::<DVec3>() / count;
        let square = |v: DVec3| DMat3::from_cols(v * v.x, v * v.y, v * v.z);
        let (mut moments, mut pull, mut spread) = (DMat3::ZERO, DVec3::ZERO, 0.0);
        for spoke in points.iter().map(|&point| (point - mean) - normal * normal.dot(point - mean))
        {
            moments += square(spoke);
            pull += spoke * spoke.length_squared() / 2.0;
            spread += spoke.length_squared();
        }
        let moments = moments * spread.recip() + square(normal);
        let offset = (moments.determinant() > 1e-12).then(|| moments.inverse() * pull / spread)?;
        let radius = (spread / count + offset.length_squared()).sqrt();
        Some(Self { centre: mean + offset, radius })
    }

    /// How far a point is outside it.
    pub fn height(&self, point: DVec3) -> f64 {
        point.distance(self.centre) - self.radius
    }
}

/// A circle in space.
#[derive(Clone, Copy, Debug)]
pub struct Circle {
    pub centre: DVec3,
    /// Of unit length.
    pub normal: DVec3,
    pub radius: f64,
}

impl Circle {
    /// The circle nearest to points that follow one another around it.
    pub fn fit(points: &[DVec3]) -> Option<Self> {
        let area = points.windows(2).map(|pair| (pair[0] - points[0]).cross(pair[1] - points[0]));
        Self::fit_across(points, area.sum::<DVec3>().try_normalize()?)
    }

    /// The circle nearest to points as they are seen along a unit `normal`.
    pub fn fit_across(points: &[DVec3], normal: DVec3) -> Option<Self> {
        let Sphere { centre, radius } = Sphere::least_squares(points, normal)?;
        Some(Self { centre, normal, radius })
    }

    /// How far a point is outside the cylinder through it.
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.centre).reject_from_normalized(self.normal).length() - self.radius
    }

    /// Whether a point is on it, or no more than `sag` within.
    pub fn passes(&self, point: DVec3, sag: f64, tolerance: f64) -> bool {
        self.normal.dot(point - self.centre).abs() <= tolerance
            && (-sag - tolerance..=tolerance).contains(&self.height(point))
    }

    /// How far it stands off the middle of a chord of this length.
    pub fn sag(&self, chord: f64) -> f64 {
        self.radius - (self.radius.powi(2) - chord * chord / 4.0).max(0.0).sqrt()
    }
}
