//! What the index is searched with.

use glam::{DVec2, DVec3, Vec3};

use super::ROUNDING;
use crate::geom::convex::{Convex, Linear, edges};
use crate::geom::tolerance::line_end;

/// A convex shape in view space, swept some way toward the eye and away from it.
pub struct Probe {
    pub(super) outline: Convex,
    /// With `along` and `across`, a parallelogram around the shape.
    pub(super) centre: Vec3,
    pub(super) along: Vec3,
    pub(super) across: Vec3,
    pub(super) ahead: f32,
    pub(super) behind: f32,
}

impl Probe {
    #[inline]
    fn new(outline: Convex, centre: DVec3, along: DVec3, across: DVec3) -> Self {
        let pad = (ROUNDING * (centre.z.abs() + along.z.abs() + across.z.abs())) as f32;
        let (centre, along, across) = (centre.as_vec3(), along.as_vec3(), across.as_vec3());
        Self { outline, centre, along, across, ahead: pad, behind: pad }
    }

    /// Around a segment, and `width` to each side of it. What lies only within [`line_end`] of its ends
    /// may be missed.
    #[inline]
    pub fn segment([a, b]: [DVec3; 2], width: f64) -> Self {
        let (direction, length) = (b - a).truncate().normalize_and_length();
        let (across, trim) = (
            direction.perp() * width,
            direction * ((0.9 * line_end(length)).min(length / 4.0) - width),
        );
        let (start, end) = (a.truncate() + trim, b.truncate() - trim);
        let outline =
            Convex::from_slice(&[start - across, end - across, end + across, start + across]);
        Self::new(outline, (a + b) / 2.0, (b - a) / 2.0, across.extend(0.0))
    }

    /// Around a convex polygon that lies in `plane`.
    #[inline]
    pub fn polygon(polygon: &[DVec2], plane: &Linear) -> Self {
        let longer =
            |a: DVec2, b: DVec2| if b.length_squared() > a.length_squared() { b } else { a };
        let axis = edges(polygon).map(|[a, b]| b - a).fold(DVec2::ZERO, longer);
        let (mut low, mut high) = (DVec2::ZERO, DVec2::ZERO);
        for &corner in &polygon[1..] {
            let parts = DVec2::new(axis.x, -axis.y).rotate(corner - polygon[0]);
            (low, high) = (low.min(parts), high.max(parts));
        }
        let axis = axis * (0.5 / axis.length_squared());
        let centre = polygon[0] + axis.rotate(low + high);
        let lift = |arm: DVec2| arm.extend(plane.gradient.dot(arm));
        let (along, across) = (lift(axis * (high.x - low.x)), lift(axis.perp() * (high.y - low.y)));
        Self::new(Convex::from_slice(polygon), centre.extend(plane.at(centre)), along, across)
    }

    /// Swept `ahead` toward the eye and `behind` away from it. Either may be infinite.
    #[inline]
    pub fn reaching(mut self, ahead: f64, behind: f64) -> Self {
        self.ahead += ahead as f32;
        self.behind += behind as f32;
        self
    }
}
