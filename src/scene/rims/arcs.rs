//! The circles along one chain of edges.

use std::ops::Range;

use glam::DVec3;

use super::Rim;
use crate::geom::Circle;
use crate::geom::tolerance::{DEEPEST_SAG, ON_RIM};

/// The cosine of the sharpest turn between two chords of a circle.
const SHARPEST: f64 = 0.65;
/// Any few points of a smooth curve are nearly on a circle. Unless they are evenly spaced or are all
/// of their chain, it takes this many, over this many radians.
const MANY: usize = 6;
const WIDE: f64 = 0.6;
/// An arc rises over its chord by at least this many tolerances.
const LEAST_RISE: f64 = 10.0;
/// The fewest edges of a loop that is a circle although its vertices lie anywhere on the facets.
const FEWEST_LOOSE: usize = 12;

/// A chain of edges beside a round surface. A closed one ends on its first point.
pub struct Chain<'a> {
    pub points: &'a [DVec3],
    /// If a plane has cut the chain out of facets, the corners that they had; else none.
    pub anchors: &'a [DVec3],
    /// That of the body.
    pub tolerance: f64,
}

impl Chain<'_> {
    /// Each circle, with the edges that are its chords. In a closed chain their numbers may wrap around.
    pub fn arcs(&self) -> Vec<(Range<usize>, Rim)> {
        let (edges, tolerance) = (self.points.len() - 1, (3.0 * self.tolerance).max(ON_RIM));
        let closed = self.points[0] == self.points[edges];
        let first = if closed { self.best_start() } else { 0 };
        let points = [
            &self.points[first..edges],
            &self.points[if closed { 0..first + 1 } else { edges..edges + 1 }],
        ]
        .concat();
        let mut arcs = Vec::new();
        let mut start = 0;
        for end in (1..=edges).filter(|&end| end == edges || turn(&points[end - 1..]) < SHARPEST) {
            let stretch = Stretch { points: &points[start..=end], tolerance };
            let whole = |rim| vec![(0..end - start, rim)];
            let found = stretch.of_cylinder(self.anchors).map(whole).unwrap_or_else(|| {
                let found = stretch.arcs();
                let is_partial = found.first().is_none_or(|arc| arc.0.len() < end - start);
                let loose = (is_partial && !self.anchors.is_empty()).then(|| stretch.around_loop());
                loose.flatten().map_or(found, whole)
            });
            let shift = first + start;
            arcs.extend(found.into_iter().map(|(it, rim)| (it.start + shift..it.end + shift, rim)));
            start = end;
        }
        arcs
    }

    /// Where a closed chain bends most unlike the way it did just before, as where two arcs meet.
    fn best_start(&self) -> usize {
        let ring = &self.points[1..];
        let at = |index: usize| self.points[index % ring.len()];
        let turns = Vec::from_iter((0..ring.len()).map(|index| {
            turn(&[at(index + ring.len() - 1), at(index), at(index + 1)]).min(1.0).acos()
        }));
        let change =
            |index: usize| turns[index] + (turns[index] - turns[(index + 1) % ring.len()]).abs();
        (0..ring.len()).max_by(|&a, &b| change(a).total_cmp(&change(b))).unwrap_or(0)
    }
}

/// The cosine of the turn at the second of some points.
fn turn(points: &[DVec3]) -> f64 {
    (points[1] - points[0]).normalize_or_zero().dot((points[2] - points[1]).normalize_or_zero())
}

/// Points of a chain with no corner between them.
struct Stretch<'a> {
    points: &'a [DVec3],
    tolerance: f64,
}

impl Stretch<'_> {
    fn arcs(&self) -> Vec<(Range<usize>, Rim)> {
        let places = self.bends();
        let bends = Vec::from_iter(places.iter().map(|&place| self.points[place]));
        let (mut arcs, mut start) = (Vec::<(Range<usize>, Rim)>::new(), 0);
        while start + 3 <= bends.len() {
            let (count, circle) = self.longest(&bends[start..]);
            let on = &bends[start..start + count];
            // The first and last edge may be what a cut has left of a chord.
            let nearly_all = start <= 1 && start + count + 1 >= bends.len();
            let Some(circle) =
                circle.filter(|it| self.convinces(it, on, count == bends.len(), nearly_all))
            else {
                start += (count / 2).max(1);
                continue;
            };
            let rim = Rim { circle, sag: circle.sag(longest_chord(on)) };
            let on_facet =
                |place: usize| circle.passes(self.points[place], rim.sag, self.tolerance);
            let (from, to) = (places[start], places[start + count - 1]);
            let leads_in = start == 1 && arcs.is_empty() && (0..from).all(on_facet);
            let leads_out =
                start + count + 1 == bends.len() && (to..self.points.len()).all(on_facet);
            arcs.push((
                if leads_in { 0 } else { from }..if leads_out { self.points.len() - 1 } else { to },
                rim,
            ));
            start += count - 1;
        }
        arcs
    }

    /// The places of the points that are not merely on a chord, as where a plane has cut a facet's diagonal.
    fn bends(&self) -> Vec<usize> {
        let mut places = vec![0];
        for place in 1..self.points.len() - 1 {
            let from = self.points[places[places.len() - 1]];
            let along = (self.points[place + 1] - from).normalize_or_zero();
            if (self.points[place] - from).cross(along).length() > self.tolerance / 3.0 {
                places.push(place);
            }
        }
        places.push(self.points.len() - 1);
        places
    }

    /// How many of the first `points` are on one circle, and that circle.
    fn longest(&self, points: &[DVec3]) -> (usize, Option<Circle>) {
        let fit = |count: usize| {
            let on = &points[..count];
            Circle::fit(on).filter(|it| on.iter().all(|&at| it.passes(at, 0.0, self.tolerance)))
        };
        let (mut best, mut too_many) = ((3, fit(3)), points.len() + 1);
        while best.0 + 1 < too_many {
            let count = if too_many > points.len() {
                (2 * best.0).min(points.len())
            } else {
                best.0.midpoint(too_many)
            };
            match fit(count) {
                None => too_many = count,
                circle => best = (count, circle),
            }
        }
        best
    }

    /// Whether it is by design that the points are `on` a circle.
    fn convinces(&self, circle: &Circle, on: &[DVec3], all: bool, nearly_all: bool) -> bool {
        let chords = || on.windows(2).map(|ends| ends[0].distance(ends[1]));
        let (length, longest) = (chords().sum::<f64>(), longest_chord(on));
        let even = chords().all(|chord| longest - chord <= self.tolerance);
        circle.sag(length) > LEAST_RISE * self.tolerance
            && match on.len() {
                3 | 4 => even && (all || on.len() == 4) && circle.sag(longest) < DEEPEST_SAG,
                count => even || nearly_all || (count >= MANY && length > WIDE * circle.radius),
            }
    }

    /// The circle of a cut square across a cylinder, from the corners of its facets. The cut's own
    /// vertices are all within that if the facets lie askew.
    fn of_cylinder(&self, anchors: &[DVec3]) -> Option<Rim> {
        let Self { points, tolerance } = *self;
        let rough =
            Circle::fit(points).filter(|_| !anchors.is_empty() && self.bends().len() > 4)?;
        let Circle { centre, normal, radius } = Circle::fit_across(anchors, rough.normal)
            .filter(|it| anchors.iter().all(|&at| it.height(at).abs() <= tolerance))?;
        let centre = centre + normal * normal.dot(rough.centre - centre);
        self.within(Circle { centre, normal, radius }, 0.05 * radius)
    }

    /// The least circle around a loop that is round but for its facets, as where a ball is cut.
    fn around_loop(&self) -> Option<Rim> {
        let points = self.points;
        let is_loop = points.len() > FEWEST_LOOSE && points.first() == points.last();
        let rough = Circle::fit(points).filter(|_| is_loop)?;
        let beyond = points.iter().map(|&at| rough.height(at)).fold(0.0, f64::max);
        // A facet is about as wide as the two edges that its diagonal divides it into.
        let widest = points.windows(3).map(|it| it[0].distance(it[2])).fold(0.0, f64::max);
        let depth = rough.sag(widest).min(0.02 * rough.radius);
        self.within(Circle { radius: rough.radius + beyond, ..rough }, depth)
    }

    /// The rim of a circle, if no point is outside it or more than `depth` within.
    fn within(&self, circle: Circle, depth: f64) -> Option<Rim> {
        let middles = self.points.windows(2).map(|ends| ends[0].midpoint(ends[1]));
        let sag = middles
            .chain(self.points.iter().copied())
            .map(|at| -circle.height(at))
            .fold(0.0, f64::max);
        let passes = self.points.iter().all(|&at| circle.passes(at, depth, self.tolerance));
        passes.then_some(Rim { circle, sag })
    }
}

fn longest_chord(points: &[DVec3]) -> f64 {
    points.windows(2).map(|ends| ends[0].distance(ends[1])).fold(0.0, f64::max)
}
