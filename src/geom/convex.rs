//! Convex polygons on the page, and the lines that cut them.
//!
//! Every predicate here has one tie-break: a point within [`ON_LINE`] of a line is on neither
//! side. Shapes that only touch therefore never overlap, and a line that has cut a polygon cannot
//! cut its parts again, which is why cutting always ends.

use glam::DVec2;
use smallvec::SmallVec;

use super::Rect;
use super::tolerance::ON_LINE;

/// The corners of a convex polygon with positive area.
pub type Convex = SmallVec<[DVec2; 7]>;

/// A linear function on the page. Its zeros are a line, and its inside is where it is positive.
#[derive(Clone, Copy, Debug)]
pub struct Linear {
    /// A point near where it is used, which keeps steep functions precise.
    pub origin: DVec2,
    /// The value at `origin`.
    pub value: f64,
    /// The slope along x and y.
    pub gradient: DVec2,
}

/// On which sides of a line some points lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sides {
    /// Whether any is where the function is positive.
    pub inside: bool,
    /// Whether any is where it is negative.
    pub outside: bool,
}

impl Sides {
    /// Whether the line runs between the points.
    #[inline]
    pub fn both(self) -> bool {
        self.inside & self.outside
    }
}

impl Linear {
    /// Positive to the left of the line from `a` to `b`.
    #[inline]
    pub fn left_of(a: DVec2, b: DVec2) -> Self {
        Self { origin: a, value: 0.0, gradient: (b - a).perp() }
    }

    /// The function with these values at the corners of a triangle, which must have an area.
    #[inline]
    pub fn through([a, b, c]: [DVec2; 3], values: [f64; 3]) -> Self {
        let (ab, ac) = (b - a, c - a);
        debug_assert!(ab.perp_dot(ac) != 0.0, "the triangle has no area");
        let slope = ab.perp() * (values[2] - values[0]) - ac.perp() * (values[1] - values[0]);
        Self { origin: a, value: values[0], gradient: slope * ab.perp_dot(ac).recip() }
    }

    /// The upright or level line through the median of some points, across their longer extent.
    pub fn median(points: &mut [DVec2]) -> Option<Self> {
        if points.is_empty() {
            return None;
        }
        let axis = Rect::around(points.iter().copied()).size().max_position();
        let origin =
            *points.select_nth_unstable_by(points.len() / 2, |a, b| a[axis].total_cmp(&b[axis])).1;
        Some(Self { origin, value: 0.0, gradient: DVec2::AXES[axis] })
    }

    /// The value at `p`.
    #[inline]
    pub fn at(&self, p: DVec2) -> f64 {
        self.value + self.gradient.dot(p - self.origin)
    }

    /// The least and greatest value over a polygon.
    #[inline]
    pub fn range_over(&self, polygon: &[DVec2]) -> [f64; 2] {
        range(polygon.iter().map(|&corner| self.at(corner)))
    }

    /// This function less `other`.
    #[inline]
    pub fn minus(&self, other: &Self) -> Self {
        let value = self.value - other.at(self.origin);
        Self { origin: self.origin, value, gradient: self.gradient - other.gradient }
    }

    /// This function plus a constant.
    #[inline]
    pub fn plus(&self, constant: f64) -> Self {
        Self { value: self.value + constant, ..*self }
    }

    /// This function times a constant.
    #[inline]
    pub fn times(&self, factor: f64) -> Self {
        Self { origin: self.origin, value: self.value * factor, gradient: self.gradient * factor }
    }

    /// Values no larger than this count as zero.
    #[inline]
    fn noise(&self) -> f64 {
        ON_LINE * self.gradient.abs().element_sum()
    }

    /// On which sides the points lie.
    #[inline(always)]
    pub fn sides(&self, points: &[DVec2]) -> Sides {
        let (mut low, mut high) = (0.0, 0.0);
        for &point in points {
            let value = self.at(point);
            (low, high) =
                (if value < low { value } else { low }, if value > high { value } else { high });
        }
        Sides { inside: high > self.noise(), outside: low < -self.noise() }
    }

    /// The parts of a convex polygon inside and outside. A part that is not there is empty; a
    /// polygon that lies all along the line is outside.
    pub fn split(&self, polygon: &[DVec2]) -> [Convex; 2] {
        let sides = self.sides(polygon);
        let (mut inside, mut outside) = (Convex::new(), Convex::new());
        if !sides.both() {
            if sides.inside { &mut inside } else { &mut outside }.extend_from_slice(polygon);
            return [inside, outside];
        }
        let noise = self.noise();
        for [a, b] in edges(polygon) {
            let (from, to) = (self.at(a), self.at(b));
            if (from > noise && to < -noise) || (from < -noise && to > noise) {
                let crossing = a + (b - a) * (from / (from - to));
                inside.push(crossing);
                outside.push(crossing);
            }
            if to >= -noise {
                inside.push(b);
            }
            if to <= noise {
                outside.push(b);
            }
        }
        [inside, outside]
    }

    /// Where the line crosses a convex polygon. Polygons that share an edge agree on which has a
    /// chord that runs along it.
    #[inline]
    pub fn chord(&self, polygon: &[DVec2]) -> Option<[DVec2; 2]> {
        let mut crossings = edges(polygon).filter_map(|[a, b]| {
            let (from, to) = (self.at(a), self.at(b));
            ((from > 0.0) != (to > 0.0)).then(|| a.lerp(b, from / (from - to)))
        });
        Some([crossings.next()?, crossings.last()?])
    }

    /// The stretch of `span` that is inside, as shares of the way from `a` to `b`.
    #[inline]
    pub fn clip_span(&self, [a, b]: [DVec2; 2], span: [f64; 2]) -> [f64; 2] {
        positive_span([self.at(a), self.at(b)], span)
    }
}

/// The stretch of `span` where a linear function, given at 0 and 1, is not negative. It is empty
/// if it does not start before it ends.
#[inline]
pub fn positive_span([from, to]: [f64; 2], [start, end]: [f64; 2]) -> [f64; 2] {
    match (from >= 0.0, to >= 0.0) {
        (true, true) => [start, end],
        (true, false) => [start, end.min(from / (from - to))],
        (false, true) => [start.max(from / (from - to)), end],
        (false, false) => [1.0, 0.0],
    }
}

/// The least and greatest of some values.
#[inline]
pub fn range(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
    let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
    values.into_iter().fold([f64::MAX, f64::MIN], widen)
}

/// The edges of a closed ring, beginning with the one that ends at its first corner.
#[inline]
pub fn edges<T: Copy>(ring: &[T]) -> impl Iterator<Item = [T; 2]> {
    let last = ring.len().wrapping_sub(1);
    (0..ring.len()).map(move |i| [ring[if i == 0 { last } else { i - 1 }], ring[i]])
}

/// The signed area of any ring.
pub fn area(ring: &[DVec2]) -> f64 {
    edges(ring).map(|[a, b]| (a - ring[0]).perp_dot(b - ring[0])).sum::<f64>() / 2.0
}

/// Whether a ring is a [`Convex`]: no corner turns right, by a triangle thicker than [`ON_LINE`].
/// Rounding may leave a needle's tip with no area, so a ring as thin as that passes.
pub fn is_convex(ring: &[DVec2]) -> bool {
    let dented = |i: usize| {
        let [a, b, c] = [i, i + 1, i + 2].map(|corner| ring[corner % ring.len()]);
        (b - a).perp_dot(c - b) < -ON_LINE * (b - a).abs().max((c - b).abs()).element_sum()
    };
    ring.len() >= 3 && ring.iter().all(|corner| corner.is_finite()) && !(0..ring.len()).any(dented)
}

/// A point well inside a convex polygon: the mean of its corners.
pub fn middle(polygon: &[DVec2]) -> DVec2 {
    polygon.iter().sum::<DVec2>() / polygon.len() as f64
}

/// Whether `point` is inside or on a convex polygon.
#[inline]
pub fn contains(polygon: &[DVec2], point: DVec2) -> bool {
    edges(polygon).all(|[a, b]| !Linear::left_of(a, b).sides(&[point]).outside)
}

/// Whether `point` is inside a convex polygon and not on it.
#[inline]
pub fn surrounds(polygon: &[DVec2], point: DVec2) -> bool {
    reaches(polygon, &[point])
}

/// Whether no edge of `polygon` has all the points beyond it.
#[inline(always)]
pub fn reaches(polygon: &[DVec2], points: &[DVec2]) -> bool {
    // Testing every edge costs less than the mispredicted branch of stopping early.
    let Some(&(mut from)) = polygon.last() else { return false };
    let mut all = true;
    for &to in polygon {
        all &= Linear::left_of(from, to).sides(points).inside;
        from = to;
    }
    all
}

/// Whether a convex polygon and a triangle share some area, by separating axes.
#[inline]
pub fn overlap(polygon: &[DVec2], triangle: &[DVec2; 3]) -> bool {
    // Nearly all polygons are triangles, and with the length known the loops unroll.
    match polygon.as_array::<3>() {
        Some(polygon) => reaches(polygon, triangle) && reaches(triangle, polygon),
        None => reaches(polygon, triangle) && reaches(triangle, polygon),
    }
}

/// Whether a segment passes through the inside of a convex polygon.
#[inline]
pub fn cuts(segment: [DVec2; 2], polygon: &[DVec2]) -> bool {
    let line = Linear::left_of(segment[0], segment[1]);
    match polygon.as_array::<3>() {
        Some(polygon) => line.sides(polygon).both() & reaches(polygon, &segment),
        None => line.sides(polygon).both() && reaches(polygon, &segment),
    }
}

/// The part of `polygon` within `window`. What is left over goes to `outside` in convex pieces.
/// The two must [`overlap`].
pub fn intersect(polygon: &[DVec2], window: &[DVec2], mut outside: impl FnMut(Convex)) -> Convex {
    let mut rest = Convex::from_slice(polygon);
    for edge in edges(window) {
        if cuts(edge, &rest) {
            let [inside, beyond] = Linear::left_of(edge[0], edge[1]).split(&rest);
            outside(beyond);
            rest = inside;
        }
    }
    rest
}
