//! Elliptical arcs and cubics, and the one way in which they become straight segments.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use glam::DVec2;

use crate::geom::tolerance::{FLATNESS, ON_LINE};

/// How a segment of a path bends between its two ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Curve {
    /// Along an ellipse.
    Arc(Arc),
    /// As a cubic Bézier curve with these two inner control points.
    Cubic([DVec2; 2]),
}

/// A stretch of an ellipse. Angles are radians from x toward y, so clockwise as the page is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arc {
    /// The ellipse's centre.
    pub centre: DVec2,
    /// Its two semi-axes, both positive.
    pub radii: DVec2,
    /// The direction of the first of them.
    pub tilt: f64,
    /// The eccentric angle at which the arc begins.
    pub start: f64,
    /// The eccentric angle that it covers: either way, and a whole turn at most.
    pub sweep: f64,
}

impl Arc {
    /// A whole circle.
    pub fn circle(centre: DVec2, radius: f64) -> Self {
        Self { centre, radii: DVec2::splat(radius), tilt: 0.0, start: 0.0, sweep: TAU }
    }

    /// The point at a `share` of the sweep, from 0 to 1.
    pub fn point(&self, share: f64) -> DVec2 {
        self.centre + self.spoke(self.start + share * self.sweep)
    }

    /// Whether its ends meet.
    pub fn is_whole(&self) -> bool {
        (TAU - self.sweep.abs()) * self.radii.max_element() < ON_LINE
    }

    /// Whether it is part of a circle.
    pub fn is_circular(&self) -> bool {
        (self.radii.x - self.radii.y).abs() < FLATNESS
    }

    /// From the centre to the point at an eccentric angle.
    fn spoke(&self, angle: f64) -> DVec2 {
        DVec2::from_angle(self.tilt).rotate(DVec2::from_angle(angle) * self.radii)
    }

    /// The inner points that cut it into equal turns of its tangent, none over `most` radians.
    pub(crate) fn turns(self, most: f64) -> impl Iterator<Item = DVec2> {
        // The normal's direction and the eccentric angle are always in the same quadrant.
        let skewed = |angle: f64, by: DVec2| {
            angle + ((DVec2::from_angle(angle) * by).to_angle() - angle + PI).rem_euclid(TAU) - PI
        };
        let [first, last] =
            [self.start, self.start + self.sweep].map(|it| skewed(it, self.radii.recip()));
        let count = ((last - first).abs() / most).ceil();
        (1..count as u32).map(move |piece| {
            let normal = first + (last - first) * f64::from(piece) / count;
            self.centre + self.spoke(skewed(normal, self.radii))
        })
    }

    /// Cubics that follow it within [`FLATNESS`], each as its last three control points.
    pub(crate) fn cubics(self) -> impl Iterator<Item = [DVec2; 3]> {
        // A quarter circle's cubic strays by this share of the radius, falling with the sixth power.
        let quarter_error = 2.8e-4 * self.radii.max_element();
        let most = FRAC_PI_2 * (FLATNESS / quarter_error).powf(1.0 / 6.0).min(1.0);
        let count = (self.sweep.abs() / most).ceil().max(1.0);
        let step = self.sweep / count;
        let handle = move |angle: f64| self.spoke(angle + FRAC_PI_2) * (step / 4.0).tan() / 0.75;
        (0..count as u32).map(move |piece| {
            let [from, to] = [piece, piece + 1].map(|it| self.start + step * f64::from(it));
            [self.spoke(from) + handle(from), self.spoke(to) - handle(to), self.spoke(to)]
                .map(|spoke| self.centre + spoke)
        })
    }
}

impl Curve {
    /// The points strictly between `from` and `to` of a polyline within [`FLATNESS`] of the curve.
    ///
    /// A chord over a step `h` of the parameter strays by `h² / 8` of the greatest second derivative.
    pub(super) fn flatten(self, from: DVec2, to: DVec2) -> impl Iterator<Item = DVec2> {
        let bend = match self {
            Self::Arc(arc) => arc.radii.max_element() * arc.sweep * arc.sweep,
            Self::Cubic([a, b]) => {
                6.0 * (from - 2.0 * a + b).length().max((a - 2.0 * b + to).length())
            }
        };
        let count = (bend / (8.0 * FLATNESS)).sqrt().ceil();
        (1..count as u32).map(move |step| {
            let t = f64::from(step) / count;
            match self {
                Self::Arc(arc) => arc.point(t),
                Self::Cubic([a, b]) => {
                    let s = 1.0 - t;
                    s * s * (s * from + 3.0 * t * a) + t * t * (3.0 * s * b + t * to)
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chords_and_cubics_stay_within_the_flatness_of_a_circle_of_any_size() {
        for radius in [0.3, 12.0, 900.0, 50_000.0] {
            let circle = Arc::circle(DVec2::ZERO, radius);
            let (start, off) = (circle.point(0.0), |point: DVec2| (point.length() - radius).abs());
            let first = Curve::Arc(circle).flatten(start, start).next().unwrap();
            assert!((FLATNESS / 2.0..=FLATNESS).contains(&off(start.midpoint(first))), "{radius}");

            let [a, b, to] = circle.cubics().next().unwrap();
            let points = Vec::from_iter(Curve::Cubic([a, b]).flatten(start, to));
            assert!(!points.is_empty() && points.into_iter().all(|point| off(point) <= FLATNESS));
        }
    }

    #[test]
    fn slender_ellipse_turns_at_its_tips() {
        let ellipse = Arc { radii: DVec2::new(100.0, 1.0), ..Arc::circle(DVec2::ZERO, 1.0) };
        let cuts = Vec::from_iter(ellipse.turns(2.1));
        assert!(cuts.len() == 2 && cuts.iter().all(|cut| cut.x < -99.9), "{cuts:?}");
    }
}
