//! Circles as they land on the page.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3};

use crate::drawing::Arc;
use crate::geom::tolerance::{LARGEST_PAGE, NEAR_PLANE, SAME_ELLIPSE, THINNEST_ELLIPSE};
use crate::scene::Rim;
use crate::view::View;

/// The image of a rim.
#[derive(Clone, Copy, Debug)]
pub struct Ellipse {
    pub centre: DVec2,
    /// The longer first.
    pub radii: DVec2,
    /// A unit vector along the longer.
    axis: DVec2,
    /// How far it may stand off its chords.
    pub sag: f64,
}

impl Ellipse {
    /// None if the rim is seen edge-on, or reaches behind the eye.
    pub fn of(Rim { circle, sag }: Rim, view: &View) -> Option<Self> {
        let (pose, scale) = (view.pose, view.placement.scale);
        let lift = |point: DVec3| {
            let (image, depth) = pose.homogeneous(point);
            image.with_y(-image.y).extend(if pose.perspective { depth } else { 1.0 })
        };
        let (first, second) = circle.normal.any_orthonormal_pair();
        let middle = lift(circle.centre);
        let [u, v] = [first, second]
            .map(|axis| (lift(circle.centre + axis * circle.radius) - middle) / middle.z);
        let nearest = 1.0 - u.z.hypot(v.z);
        if middle.z < NEAR_PLANE || nearest < NEAR_PLANE {
            return None;
        }
        // The dual conic is uu' + vv' - mm', taken here about the image of the circle's centre.
        let image = middle.truncate() / middle.z;
        let [a, b] = [u, v].map(|axis| (axis.truncate() - image * axis.z) * scale);
        let weight = 1.0 - u.z * u.z - v.z * v.z;
        let shift = -(a * u.z + b * v.z) / weight;
        let squares = (a * a + b * b) / weight + shift * shift;
        let product = (a.x * a.y + b.x * b.y) / weight + shift.x * shift.y;
        let skew = DVec2::new((squares.x - squares.y) / 2.0, product);
        let mean = squares.element_sum() / 2.0;
        let radii = DVec2::new((mean + skew.length()).sqrt(), (mean - skew.length()).sqrt());
        (radii.y > THINNEST_ELLIPSE && radii.x < LARGEST_PAGE).then(|| Self {
            centre: view.on_page(circle.centre) + shift,
            radii,
            axis: DVec2::from_angle(skew.to_angle() / 2.0),
            sag: sag / circle.radius * radii.x / nearest,
        })
    }

    /// Whether the two cannot be told apart.
    pub fn is_like(&self, other: &Self) -> bool {
        let turned = self.axis.perp_dot(other.axis).abs() * (self.radii.x - self.radii.y);
        self.centre.distance(other.centre) + self.radii.distance(other.radii) + turned
            < SAME_ELLIPSE
    }

    /// A vector in the frame where the ellipse is the unit circle.
    fn unit(&self, vector: DVec2) -> DVec2 {
        DVec2::new(self.axis.dot(vector), self.axis.perp_dot(vector)) / self.radii
    }

    /// The point at an eccentric angle.
    pub fn point(&self, angle: f64) -> DVec2 {
        self.centre + self.axis.rotate(DVec2::from_angle(angle) * self.radii)
    }

    /// The direction and pace with which [`Self::point`] moves.
    pub fn tangent(&self, angle: f64) -> DVec2 {
        self.point(angle + PI / 2.0) - self.centre
    }

    /// The eccentric angle of the nearest point to one that is close by.
    pub fn angle(&self, point: DVec2) -> f64 {
        let mut angle = self.unit(point - self.centre).to_angle();
        for _ in 0..4 {
            let (off, tangent) = (point - self.point(angle), self.tangent(angle));
            let next = angle + off.dot(tangent) / tangent.length_squared();
            if point.distance(self.point(next)) >= off.length() {
                break;
            }
            angle = next;
        }
        angle.rem_euclid(TAU)
    }

    /// Where the line through `point` along `direction` meets it, nearest to that point.
    pub fn meet(&self, point: DVec2, direction: DVec2) -> Option<DVec2> {
        let (at, way) = (self.unit(point - self.centre), self.unit(direction));
        let (along, outside) = (at.dot(way), at.length_squared() - 1.0);
        let root = (along * along - way.length_squared() * outside).sqrt();
        Some(point - direction * outside / (along + root.copysign(along)))
            .filter(|it| it.is_finite())
    }

    /// Where a line along `direction` touches it, on the side of `point`.
    pub fn touch(&self, point: DVec2, direction: DVec2) -> DVec2 {
        let across = self.unit(direction).perp();
        self.point((across * across.dot(self.unit(point - self.centre)).signum()).to_angle())
    }

    pub fn arc(&self, start: f64, sweep: f64) -> Arc {
        Arc { centre: self.centre, radii: self.radii, tilt: self.axis.to_angle(), start, sweep }
    }
}

/// The angle from one eccentric angle to another, the shorter way round.
pub fn sweep(from: f64, to: f64) -> f64 {
    (to - from + PI).rem_euclid(TAU) - PI
}
