//! Bounding volumes that follow the surface they hold.
//!
//! Upright boxes around long slanted slivers, or around a stack of tilted plates, all overlap.
//! A rectangle turned along the points, between two planes tilted with them, stays tight.

use glam::{DVec2, DVec3};

use crate::geom::convex::Linear;

/// A turned rectangle on the page, between two parallel planes.
#[derive(Clone, Copy, Default)]
pub struct Prism {
    /// The middle, in view space.
    pub centre: DVec3,
    /// The unit direction of the rectangle's length.
    pub axis: DVec2,
    /// The planes' gradient over the page.
    pub slope: DVec2,
    /// Half the length, width and thickness in z.
    pub half: DVec3,
}

/// The count, mean and scatter of a set of points.
#[derive(Clone, Copy, Default)]
pub struct Moments {
    count: f64,
    mean: DVec3,
    /// The sums of x times each coordinate, about the mean.
    x: DVec3,
    /// The same for y.
    y: DVec3,
}

impl Moments {
    /// The moments of at least one point.
    #[inline]
    pub fn of(points: &[DVec3]) -> Self {
        let count = points.len() as f64;
        let mean = points.iter().sum::<DVec3>() * count.recip();
        let mut moments = Self { count, mean, ..Self::default() };
        for &point in points {
            let offset = point - mean;
            moments.x += offset * offset.x;
            moments.y += offset * offset.y;
        }
        moments
    }

    /// The moments of both sets together.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        let count = self.count + other.count;
        let (apart, share) = (other.mean - self.mean, other.count / count);
        let weighted = apart * (self.count * share);
        Self {
            count,
            mean: self.mean + apart * share,
            x: self.x + other.x + weighted * apart.x,
            y: self.y + other.y + weighted * apart.y,
        }
    }

    /// An empty prism along the points' main axis and least-squares plane.
    #[inline]
    fn frame(&self) -> Prism {
        let (xx, xy, yy) = (self.x.x, self.x.y, self.y.y);
        let lean = (xx - yy) / 2.0;
        let root = (lean * lean + xy * xy).sqrt();
        let axis =
            if lean > 0.0 { DVec2::new(lean + root, xy) } else { DVec2::new(xy, root - lean) };
        let axis = axis.normalize_or(DVec2::X);
        let (spread, rise) = ((xx + yy) / 2.0, DVec2::new(self.x.z, self.y.z));
        // Damping keeps the slope across an edge-on surface small enough for single precision.
        let damping = 1e-6 * spread + 1e-30;
        let slope = axis * (axis.dot(rise) / (spread + root + damping))
            + axis.perp() * (axis.perp_dot(rise) / (spread - root + damping));
        Prism { centre: self.mean, axis, slope, half: DVec3::ZERO }
    }

    /// A prism around the points that these are the moments of.
    #[inline]
    pub fn around_points(&self, points: &[DVec3]) -> Prism {
        let frame = self.frame();
        frame.stretched(
            points.iter().map(|&point| (frame.measure(point - frame.centre), DVec3::ZERO)),
        )
    }

    /// A prism around others, which hold the points that these are the moments of.
    pub fn around_prisms<'a>(&self, prisms: impl Iterator<Item = &'a Prism>) -> Prism {
        let frame = self.frame();
        frame.stretched(prisms.map(|prism| {
            let reach = prism.arms().map(|arm| frame.measure(arm).abs());
            (frame.measure(prism.centre - frame.centre), reach[0] + reach[1] + reach[2])
        }))
    }
}

impl Prism {
    /// A vector's parts along, across and above the prism.
    #[inline]
    fn measure(&self, vector: DVec3) -> DVec3 {
        let flat = vector.truncate();
        DVec3::new(self.axis.dot(flat), self.axis.perp_dot(flat), vector.z - self.slope.dot(flat))
    }

    /// The vector with these parts; the inverse of [`Self::measure`].
    #[inline]
    fn vector(&self, parts: DVec3) -> DVec3 {
        let flat = self.axis * parts.x + self.axis.perp() * parts.y;
        flat.extend(parts.z + self.slope.dot(flat))
    }

    /// The vectors from the centre to the middles of three sides.
    #[inline]
    fn arms(&self) -> [DVec3; 3] {
        DVec3::AXES.map(|axis| self.vector(axis * self.half))
    }

    /// Moved and sized to hold some things, each measured as a middle and a reach.
    #[inline]
    fn stretched(&self, things: impl Iterator<Item = (DVec3, DVec3)>) -> Self {
        let (low, high) = things.fold((DVec3::MAX, DVec3::MIN), |(low, high), (middle, reach)| {
            (low.min(middle - reach), high.max(middle + reach))
        });
        let centre = self.centre + self.vector((low + high) / 2.0);
        Self { centre, half: (high - low) / 2.0, ..*self }
    }

    /// The rectangle.
    pub fn outline(&self) -> [DVec2; 4] {
        let [along, across, _] = self.arms().map(DVec3::truncate);
        let centre = self.centre.truncate();
        [-along - across, along - across, along + across, across - along].map(|arm| centre + arm)
    }

    /// The far plane and the near one.
    pub fn planes(&self) -> [Linear; 2] {
        let (origin, gradient) = (self.centre.truncate(), self.slope);
        [-self.half.z, self.half.z].map(|z| Linear { origin, value: self.centre.z + z, gradient })
    }
}
