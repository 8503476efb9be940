//! Lines made of straight segments, arcs and cubics.

use std::borrow::Cow;
use std::ops::Range;

use glam::DVec2;

use super::curve::{Arc, Curve};
use crate::geom::tolerance::SAME_LINE;
use crate::geom::{Lists, Rect};

/// A list of paths. Each is a polyline in which some segments may be curved, so that one without
/// curves is only its points. A closed path ends on its first point.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paths {
    points: Lists<DVec2>,
    /// In order, each with the index among all points of the one that it leads to.
    curves: Vec<(u32, Curve)>,
}

/// One of [`Paths`].
#[derive(Clone, Copy, Debug)]
pub struct Path<'a> {
    points: &'a [DVec2],
    curves: &'a [(u32, Curve)],
    /// The index of its first point among those of all paths.
    first: usize,
}

/// A step along a path.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Segment {
    /// Where it ends.
    pub to: DVec2,
    /// How it gets there, if not straight.
    pub curve: Option<Curve>,
}

impl Segment {
    /// A straight segment.
    pub fn line(to: DVec2) -> Self {
        Self { to, curve: None }
    }

    /// An arc, which must begin where the path is.
    pub fn arc(arc: Arc) -> Self {
        Self { to: arc.point(if arc.is_whole() { 0.0 } else { 1.0 }), curve: Some(Curve::Arc(arc)) }
    }

    /// A cubic Bézier curve, by its last three control points.
    pub fn cubic([first, second, to]: [DVec2; 3]) -> Self {
        Self { to, curve: Some(Curve::Cubic([first, second])) }
    }

    /// The points after `from` of a polyline that follows it.
    pub fn flatten(self, from: DVec2) -> impl Iterator<Item = DVec2> {
        self.curve.into_iter().flat_map(move |curve| curve.flatten(from, self.to)).chain([self.to])
    }

    fn is_valid(self, from: DVec2) -> bool {
        let near = |a: DVec2, b: DVec2| a.distance(b) <= SAME_LINE;
        self.to.is_finite()
            && self.curve.is_none_or(|curve| match curve {
                Curve::Cubic(controls) => controls.iter().all(|point| point.is_finite()),
                Curve::Arc(arc) => {
                    (arc.radii.min_element() > 0.0 && arc.sweep.abs() <= std::f64::consts::TAU)
                        && (near(arc.point(0.0), from) && near(arc.point(1.0), self.to))
                }
            })
    }
}

impl Paths {
    /// The number of paths.
    pub fn len(&self) -> usize {
        self.points.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.points.is_empty()
    }

    /// Adds a path of at least one segment. Its numbers must be finite, and its arcs must join the
    /// points before and after them.
    pub fn push(&mut self, start: DVec2, segments: impl IntoIterator<Item = Segment>) {
        let (mut from, first) = (start, self.points.items().len() as u32);
        let rest = segments.into_iter().zip(first + 1..).map(|(segment, index)| {
            debug_assert!(from.is_finite() && segment.is_valid(from), "{segment:?} from {from}");
            self.curves.extend(segment.curve.map(|curve| (index, curve)));
            from = segment.to;
            segment.to
        });
        self.points.push([start].into_iter().chain(rest));
        debug_assert!(self.points[self.len() - 1].len() > 1, "a path without a segment");
    }

    /// Adds a path of straight segments.
    pub fn push_polyline(&mut self, points: impl IntoIterator<Item = DVec2>) {
        self.points.push(points);
    }

    /// Adds a path that is one arc, such as a circle.
    pub fn push_arc(&mut self, arc: Arc) {
        self.push(arc.point(0.0), [Segment::arc(arc)]);
    }

    /// Adds all the paths of `other`.
    pub fn append(&mut self, other: Self) {
        let offset = self.points.items().len() as u32;
        self.curves.extend(other.curves.into_iter().map(|(to, curve)| (to + offset, curve)));
        self.points.append(other.points);
    }

    /// The path at `index`.
    #[inline]
    pub fn get(&self, index: usize) -> Path<'_> {
        let range = self.points.range(index);
        let before = |point| self.curves.partition_point(|&(to, _)| (to as usize) < point);
        let curves = &self.curves[before(range.start)..before(range.end)];
        Path { first: range.start, points: &self.points.items()[range], curves }
    }

    /// Each path in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Path<'_>> + Clone {
        (0..self.len()).map(|index| self.get(index))
    }

    pub(crate) fn bounds(&self) -> Rect {
        let each = self.iter().map(|path| Rect::around(path.flattened().iter().copied()));
        each.fold(Rect::EMPTY, Rect::union)
    }
}

impl From<Lists<DVec2>> for Paths {
    fn from(polylines: Lists<DVec2>) -> Self {
        Self { points: polylines, curves: Vec::new() }
    }
}

impl<'a> Path<'a> {
    /// Its start, and the end of each segment.
    pub fn points(self) -> &'a [DVec2] {
        self.points
    }

    /// The stretch that has these of its points.
    pub(crate) fn stretch(self, points: Range<usize>) -> Self {
        let (first, end) = (self.first + points.start, self.first + points.end);
        let before = |point| self.curves.partition_point(|&(to, _)| (to as usize) < point);
        let curves = &self.curves[before(first + 1)..before(end)];
        Self { points: &self.points[points], curves, first }
    }

    /// Whether all its segments are straight.
    pub fn is_polyline(self) -> bool {
        self.curves.is_empty()
    }

    /// Its segments, which lead on from the first of [`Self::points`].
    pub fn segments(self) -> impl Iterator<Item = Segment> + 'a {
        let mut curves = self.curves.iter().peekable();
        self.points.iter().zip(self.first as u32..).skip(1).map(move |(&to, index)| Segment {
            to,
            curve: curves.next_if(|curve| curve.0 == index).map(|curve| curve.1),
        })
    }

    /// A polyline that follows it to a hundredth of a pixel.
    #[inline]
    pub fn flattened(self) -> Cow<'a, [DVec2]> {
        if self.is_polyline() {
            return self.points.into();
        }
        let rest = self.segments().zip(self.points).flat_map(|(it, &from)| it.flatten(from));
        [self.points[0]].into_iter().chain(rest).collect()
    }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;

    #[test]
    fn curves_stay_with_their_segments_when_paths_are_appended() {
        let bend = Segment::cubic([dvec2(5.0, 0.0), dvec2(9.0, 4.0), dvec2(9.0, 9.0)]);
        let segments = [Segment::line(DVec2::X), bend, Segment::line(DVec2::Y)];
        let mut more = Paths::default();
        more.push(DVec2::ZERO, segments);
        more.push_polyline([DVec2::X, DVec2::Y]);
        more.push_arc(Arc::circle(dvec2(20.0, 20.0), 5.0));
        let mut paths = Paths::from(Lists::from_iter([[DVec2::ZERO, DVec2::ONE]]));
        paths.append(more);
        assert_eq!(Vec::from_iter(paths.iter().map(Path::is_polyline)), [true, false, true, false]);
        assert_eq!(Vec::from_iter(paths.get(1).segments()), segments);
        assert!(paths.bounds().max.distance(DVec2::splat(25.0)) < 0.02);
    }

    #[test]
    #[cfg(debug_assertions)]
    #[should_panic(expected = "from [0, 0]")]
    fn arc_that_begins_elsewhere_is_caught() {
        Paths::default().push(DVec2::ZERO, [Segment::arc(Arc::circle(DVec2::ZERO, 5.0))]);
    }
}
