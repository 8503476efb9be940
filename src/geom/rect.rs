//! Upright rectangles.

use glam::DVec2;

/// An upright rectangle, empty where `min` exceeds `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// The corner with the least coordinates.
    pub min: DVec2,
    /// The opposite corner.
    pub max: DVec2,
}

impl Rect {
    /// Holds no point.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    /// The smallest rectangle that holds the points.
    #[inline]
    pub fn around(points: impl IntoIterator<Item = DVec2>) -> Self {
        let points = points.into_iter().map(|p| Self { min: p, max: p });
        points.reduce(Self::union).unwrap_or(Self::EMPTY)
    }

    /// The smallest rectangle that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the two share a point.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The corners, as a polygon with positive area.
    #[inline]
    pub fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, min.with_x(max.x), max, max.with_x(min.x)]
    }

    /// Width and height.
    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// The middle.
    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }
}
