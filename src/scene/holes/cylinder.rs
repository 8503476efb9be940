//! The cylinder that passes through some points.

use glam::DVec3;

use crate::geom::Circle;

/// Longer lists of points are thinned to about this many.
const MOST_POINTS: usize = 400;
const MOST_STEPS: usize = 10;

/// A cylinder without ends. A point's *height* is its dot product with the axis.
#[derive(Clone, Copy, Debug)]
pub struct Cylinder {
    /// The point of the axis at height 0.
    pub foot: DVec3,
    /// Of unit length. Parallel cylinders have the same one, not opposite ones.
    pub axis: DVec3,
    pub radius: f64,
}

impl Cylinder {
    /// A direction that no design favours.
    pub const ASKEW: DVec3 = DVec3::new(0.267_3, 0.534_9, 0.801_5);

    fn new(through: DVec3, axis: DVec3, radius: f64) -> Self {
        let axis = axis * axis.dot(Self::ASKEW).signum();
        Self { foot: through.reject_from_normalized(axis), axis, radius }
    }

    /// The point of the axis at a height.
    pub fn at(&self, height: f64) -> DVec3 {
        self.foot + self.axis * height
    }

    /// From the axis to a point, square to it.
    #[inline]
    pub fn radial(&self, point: DVec3) -> DVec3 {
        point.reject_from_normalized(self.axis) - self.foot
    }

    /// How far a point is outside.
    #[inline]
    pub fn offset(&self, point: DVec3) -> f64 {
        self.radial(point).length() - self.radius
    }

    /// The one of least squares, from a rough idea of its `axis`. There is none for points in a plane.
    pub fn fit(points: &[DVec3], axis: DVec3) -> Option<Self> {
        let stride = points.len().div_ceil(MOST_POINTS).max(1);
        let points: Vec<_> = points.iter().step_by(stride).copied().collect();
        let Circle { mut centre, normal: mut axis, mut radius } =
            Circle::fit_across(&points, axis.try_normalize()?)?;

        // Gauss-Newton, in a shift and a tilt of the axis and the radius.
        for _ in 0..MOST_STEPS {
            let (u, v) = axis.any_orthonormal_pair();
            let mut system = [[0.0; 6]; 5];
            for point in points.iter().map(|&point| point - centre) {
                let (x, y, height) = (point.dot(u), point.dot(v), point.dot(axis));
                let distance = (x * x + y * y).sqrt();
                let (x, y) = (x / distance, y / distance);
                let row = [x, y, x * height, y * height, 1.0, distance - radius];
                for (equation, weight) in system.iter_mut().zip(row) {
                    equation.iter_mut().zip(row).for_each(|(sum, term)| *sum += weight * term);
                }
            }
            let [x, y, tilt_x, tilt_y, wider] = solve(system)?;
            centre += u * x + v * y;
            axis = (axis + u * tilt_x + v * tilt_y).normalize();
            radius += wider;
            if (x.abs() + y.abs() + wider.abs()) / radius + tilt_x.abs() + tilt_y.abs() < 1e-5 {
                return (radius > 0.0).then(|| Self::new(centre, axis, radius));
            }
        }
        None
    }
}

/// Solves normal equations, each of which ends in its right side.
fn solve(mut system: [[f64; 6]; 5]) -> Option<[f64; 5]> {
    for index in 0..5 {
        let pivot = system[index];
        for (_, row) in system.iter_mut().enumerate().filter(|(other, _)| *other != index) {
            let factor = row[index] / pivot[index];
            row.iter_mut().zip(pivot).for_each(|(term, above)| *term -= factor * above);
        }
    }
    let solution: [f64; 5] = std::array::from_fn(|index| system[index][5] / system[index][index]);
    solution.iter().all(|it| it.is_finite()).then_some(solution)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_third_of_a_tilted_cylinder_gives_its_axis_and_radius() {
        let (through, axis) = (DVec3::new(0.1, -0.2, 0.05), DVec3::new(1.0, 2.0, 2.0) / 3.0);
        let (u, v) = axis.any_orthonormal_pair();
        let points = Vec::from_iter((0..12).map(|step| {
            let (sine, cosine) = (f64::from(step) * 0.18).sin_cos();
            through + (u * cosine + v * sine) * 0.03 + axis * f64::from(step % 3) * 0.04
        }));
        let found = Cylinder::fit(&points, axis + u * 0.05).unwrap();
        assert!((found.radius - 0.03).abs() < 1e-9 && found.axis.abs_diff_eq(axis, 1e-8));
        assert!(found.radial(through).length() < 1e-9);
    }
}
