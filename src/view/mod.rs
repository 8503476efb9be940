//! From scene space to the page.
//!
//! View space has x and y in page pixels, and z growing toward the eye. In perspective z is the
//! inverse of distance, so that planes stay planes and one engine serves every projection.

mod camera;
#[cfg(test)]
pub mod fixture;
mod named;
mod page;
mod projected;
mod scale;
#[cfg(test)]
mod tests;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

pub use camera::{Camera, Pose, Projection};
pub use named::NamedView;
pub use page::{Page, Placement};
pub use projected::{Facet, Projected};
pub use scale::{PIXELS_PER_MM, Scale, Unit};

use crate::geom::Rect;
use crate::geom::convex::{Linear, edges, positive_span};
use crate::geom::tolerance::{BESIDE_LINE, COINCIDENT, COINCIDENT_ON_PAGE, NEAR_PLANE, STEEPEST};

/// A camera and where its image lands on the page.
#[derive(Clone, Copy, Debug)]
pub struct View {
    /// Where the camera stands and looks.
    pub pose: Pose,
    /// Where the image lands.
    pub placement: Placement,
}

/// A homogeneous view point, which can be clipped even if it is behind the eye.
type Unclipped = glam::DVec4;

impl View {
    #[inline]
    fn unclipped(&self, point: DVec3) -> Unclipped {
        let Placement { scale, origin, .. } = self.placement;
        let (image, depth) = self.pose.homogeneous(point);
        let (z, w) = if self.pose.perspective { (1.0, depth) } else { (-depth, 1.0) };
        (origin * w + DVec2::new(image.x, -image.y) * scale).extend(z * scale).extend(w)
    }

    /// The point's distance inside the near plane and each edge of the window.
    #[inline]
    fn clearances(&self, p: Unclipped) -> [f64; 5] {
        // The extra keeps what was fitted exactly to the window from being clipped by rounding.
        let Rect { min, max } = self.placement.window.grown(BESIDE_LINE / 100.0);
        let (low, high) = (min * p.w, max * p.w);
        [p.w - NEAR_PLANE, p.x - low.x, p.y - low.y, high.x - p.x, high.y - p.y]
    }

    /// A bit for each clipping plane that the point is beyond.
    #[inline]
    fn beyond(&self, point: Unclipped) -> u8 {
        let clearances = self.clearances(point);
        (0..5).map(|plane| u8::from(clearances[plane] < 0.0) << plane).sum()
    }

    /// A scene point in view space, unless it is clipped.
    #[inline]
    pub fn point(&self, point: DVec3) -> Option<DVec3> {
        let point = self.unclipped(point);
        (self.beyond(point) == 0).then(|| point.project())
    }

    /// Where a scene point in front of the eye lands, on the page or off it.
    pub fn on_page(&self, point: DVec3) -> DVec2 {
        self.unclipped(point).project().truncate()
    }

    /// A scene segment in view space, clipped.
    pub fn segment(&self, ends: [DVec3; 2]) -> Option<[DVec3; 2]> {
        let [a, b] = ends.map(|end| self.unclipped(end));
        let planes = self.clearances(a).into_iter().zip(self.clearances(b));
        let span = planes.fold([0.0, 1.0], |span, (from, to)| positive_span([from, to], span));
        (span[0] < span[1]).then(|| span.map(|share| self.confine(a.lerp(b, share))))
    }

    /// Replaces the contents of `ring` with a scene polygon as it lands on the page, clipped.
    #[inline]
    pub fn ring(&self, corners: &[DVec3], ring: &mut Vec<DVec2>) {
        ring.clear();
        ring.extend(corners.iter().map_while(|&corner| self.point(corner)).map(DVec3::truncate));
        if ring.len() < corners.len() {
            *ring = self.polygon(corners).into_iter().map(DVec3::truncate).collect();
        }
    }

    /// A scene polygon in view space, clipped by the method of Sutherland and Hodgman.
    fn polygon(&self, corners: &[DVec3]) -> SmallVec<[DVec3; 4]> {
        let mut polygon: SmallVec<[_; 8]> = corners.iter().map(|&p| self.unclipped(p)).collect();
        let beyond = polygon.iter().fold(0, |bits, &p| bits | self.beyond(p));
        for plane in (0..5).filter(|plane| beyond >> plane & 1 == 1) {
            for [a, b] in edges(&std::mem::take(&mut polygon)) {
                let [from, to] = [a, b].map(|p| self.clearances(p)[plane]);
                // Measuring from the inner end gives both faces of an edge the same point.
                match (from >= 0.0, to >= 0.0) {
                    (true, true) => polygon.push(b),
                    (true, false) => polygon.push(a + (b - a) * (from / (from - to))),
                    (false, true) => polygon.extend([b + (a - b) * (to / (to - from)), b]),
                    (false, false) => {}
                }
            }
        }
        polygon.iter().map(|&p| self.confine(p)).collect()
    }

    /// Divides a clipped point, which rounding may have left outside under an extreme zoom.
    #[inline]
    fn confine(&self, point: Unclipped) -> DVec3 {
        let point = point.with_w(point.w.max(NEAR_PLANE)).project();
        let Rect { min, max } = self.placement.window.grown(BESIDE_LINE / 100.0);
        point.truncate().max(min).min(max).extend(point.z)
    }

    /// The scene point that a view point shows.
    pub fn unproject(&self, point: DVec3) -> DVec3 {
        let Placement { scale, origin, .. } = self.placement;
        let image = (point.truncate() - origin) / scale * DVec2::new(1.0, -1.0);
        let depth = if self.pose.perspective { scale / point.z } else { -point.z / scale };
        self.pose.point_at(image, depth)
    }

    /// The page pixels that one unit of scene space spans at `z`.
    #[inline]
    pub fn pixels_per_unit(&self, z: f64) -> f64 {
        if self.pose.perspective { z.abs() } else { self.placement.scale }
    }

    /// The change in z, around `z`, of a step toward the eye as long as a pixel is wide there.
    #[inline]
    pub fn z_per_pixel(&self, z: f64) -> f64 {
        if self.pose.perspective { z.abs() / self.placement.scale } else { 1.0 }
    }

    /// The difference in z within which another surface coincides with one that faces the eye.
    #[inline]
    pub fn least_slack(&self, z: f64) -> f64 {
        (COINCIDENT * self.pixels_per_unit(z)).min(COINCIDENT_ON_PAGE) * self.z_per_pixel(z)
    }

    /// The same for a surface whose z is `plane`, at a point of the page.
    pub fn slack(&self, plane: &Linear, at: DVec2) -> f64 {
        let z = plane.at(at);
        let normal = if self.pose.perspective {
            (plane.gradient * self.placement.scale).extend(plane.at(self.placement.origin)) / z
        } else {
            plane.gradient.extend(1.0)
        };
        self.least_slack(z) * normal.length().min(STEEPEST)
    }
}
