//! Values that are linear over a triangle in space, as the page shows them.

use glam::{DVec2, DVec3, DVec4};

use super::convex::{Convex, Linear, range};

/// Three values over the page. In perspective each is a ratio of linear functions, so its level
/// lines are still straight.
#[derive(Clone, Copy, Debug)]
pub struct Varying {
    origin: DVec2,
    /// The values times the weight, and the weight: at `origin`, and their slopes along x and y.
    terms: [DVec4; 3],
}

impl Varying {
    /// From the values at the corners of a triangle with an area. Their `weights` are as the
    /// inverses of their distances from the eye.
    #[inline]
    pub fn through([a, b, c]: [DVec2; 3], weights: [f64; 3], values: [DVec3; 3]) -> Self {
        let [at_a, at_b, at_c] = [0, 1, 2].map(|i| values[i].extend(1.0) * weights[i]);
        let (ab, ac, to_b, to_c) = (b - a, c - a, at_b - at_a, at_c - at_a);
        let scale = ab.perp_dot(ac).recip();
        let slopes = [to_b * ac.y - to_c * ab.y, to_c * ab.x - to_b * ac.x];
        Self { origin: a, terms: [at_a, slopes[0] * scale, slopes[1] * scale] }
    }

    #[inline]
    fn homogeneous(&self, point: DVec2) -> DVec4 {
        let step = point - self.origin;
        self.terms[0] + self.terms[1] * step.x + self.terms[2] * step.y
    }

    /// The values at a point.
    #[inline]
    pub fn at(&self, point: DVec2) -> DVec3 {
        self.homogeneous(point).project()
    }

    /// How many times as far from the eye a polygon's farthest corner is as its nearest.
    pub fn depth_ratio(&self, polygon: &[DVec2]) -> f64 {
        let [low, high] = range(polygon.iter().map(|&corner| self.homogeneous(corner).w));
        high / low
    }

    /// The values times `scale`, plus `offset`.
    #[inline]
    pub fn mapped(&self, scale: DVec3, offset: DVec3) -> Self {
        let map = |term: DVec4| (term.truncate() * scale + offset * term.w).extend(term.w);
        Self { terms: self.terms.map(map), ..*self }
    }

    /// Positive where the values' dot product with `direction` is above `level`.
    #[inline]
    pub fn above(&self, direction: DVec3, level: f64) -> Linear {
        let [value, x, y] = self.terms.map(|term| term.dot(direction.extend(-level)));
        Linear { origin: self.origin, value, gradient: DVec2::new(x, y) }
    }

    /// Cuts a convex polygon wherever value `axis` is a multiple of `step` between 0 and `most`.
    pub fn bands(
        &self,
        polygon: &[DVec2],
        axis: usize,
        [step, most]: [f64; 2],
        mut emit: impl FnMut(&[DVec2]),
    ) {
        let [low, high] = range(polygon.iter().map(|&corner| self.at(corner)[axis]));
        let mut level = ((low.max(0.0) / step).floor() + 1.0) * step;
        let mut rest = Convex::from_slice(polygon);
        while level < high.min(most) {
            let [higher, band] = self.above(DVec3::AXES[axis], level).split(&rest);
            if higher.is_empty() {
                break;
            }
            if !band.is_empty() {
                emit(&band);
            }
            (rest, level) = (higher, level + step);
        }
        emit(&rest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::convex::area;

    const TRIANGLE: [DVec2; 3] = [DVec2::ZERO, DVec2::new(80.0, 0.0), DVec2::new(0.0, 60.0)];

    #[test]
    fn the_nearer_half_of_an_edge_takes_more_of_the_page() {
        let varying = Varying::through(TRIANGLE, [3.0, 1.0, 3.0], DVec3::AXES);
        assert!(varying.at(DVec2::new(60.0, 0.0)).abs_diff_eq(DVec3::new(0.5, 0.5, 0.0), 1e-12));
    }

    #[test]
    fn bands_tile_the_polygon_and_each_stays_between_two_levels() {
        let values = [-1.5, 3.5, 9.0].map(DVec3::splat);
        let (varying, mut areas) = (Varying::through(TRIANGLE, [3.0, 1.0, 2.0], values), vec![]);
        varying.bands(&TRIANGLE, 1, [1.0, 6.0], |band| {
            let [low, high] =
                range(band.iter().map(|&corner| varying.at(corner).y.clamp(0.0, 6.0)));
            assert!((low - areas.len() as f64).abs() < 1e-9 && (high - low - 1.0).abs() < 1e-9);
            areas.push(area(band));
        });
        assert!(areas.len() == 6 && (areas.iter().sum::<f64>() - 2400.0).abs() < 1e-9);
    }
}
