//! Moves junctions from chords onto their ellipses, so that the strokes there still meet.

use glam::DVec2;
use smallvec::SmallVec;

use super::Curves;
use super::ellipse::{Ellipse, sweep};
use crate::geom::Lists;
use crate::geom::tolerance::{SAME_ELLIPSE, SAME_LINE};
use crate::scene::Course;

/// A junction slides along a line that meets its ellipse at a slant by up to this many sags.
const SLIDE: f64 = 4.0;

/// The two junctions of a stretch of line, and what it stands for.
pub type Chord = ([u32; 2], Course);

impl Curves {
    /// Where the `points` belong, given the `chords` between them. Each may be off by `reach`.
    pub fn settled(&self, points: &[DVec2], chords: &[Chord], reach: f64) -> Vec<DVec2> {
        let ends =
            chords.iter().zip(0..).flat_map(|(chord, index)| chord.0.map(|end| (end, index)));
        let at: Lists<u32> = Lists::grouped(points.len(), ends);
        let settle = |(junction, &point): (usize, &DVec2)| {
            let chords = || at[junction].iter().map(|&chord| chords[chord as usize]);
            let mut rims = chords().filter_map(|chord| self.ellipse(chord.1));
            let Some(own) = rims.next().filter(|_| chords().all(|it| it.1 != Course::Given)) else {
                return point;
            };
            let nearest = own.point(own.angle(point));
            let is_near =
                |to: &DVec2| to.distance(point) <= SLIDE * own.sag + 2.0 * reach + SAME_ELLIPSE;
            if let Some(other) = rims.find(|other| !std::ptr::eq(*other, own)) {
                return crossing(own, other, nearest).filter(is_near).unwrap_or(nearest);
            }
            let ways: SmallVec<[_; 4]> = (chords().filter(|chord| self.ellipse(chord.1).is_none()))
                .map(|([a, b], _)| points[b as usize] - points[a as usize])
                .collect();
            // The outline of a cylinder leaves its rim at a tangent, and not at the nearest corner.
            if let [way] = ways[..]
                && chords().any(|chord| chord.1 == Course::Smooth)
                && let shift = own.touch(point, way) - point
                && shift.length() < way.length() / 2.0
                && shift.perp_dot(way.normalize()).abs() <= own.sag + SAME_ELLIPSE
                && shift.length_squared() <= 4.0 * own.sag * own.radii.x
            {
                return point + shift;
            }
            let longest = ways.iter().max_by(|a, b| a.length().total_cmp(&b.length()));
            let slid = longest
                .filter(|_| nearest.distance(point) > SAME_LINE)
                .and_then(|&way| own.meet(point, way));
            slid.filter(is_near).or(Some(nearest).filter(is_near)).unwrap_or(point)
        };
        points.iter().enumerate().map(settle).collect()
    }

    /// Divides chords of one ellipse at each other's ends, so that those which overlap coincide, as when
    /// the two rims of a bore have their corners in different places. Gives each piece with its chord's index.
    pub fn divided(&self, points: &[DVec2], chords: &[Chord]) -> Vec<(usize, [u32; 2])> {
        let mut stops = Vec::new();
        for &(ends, course) in chords {
            stops.extend(
                self.ellipse(course)
                    .iter()
                    .flat_map(|it| ends.map(|end| (course, it.angle(points[end as usize]), end))),
            );
        }
        let order = |a: &(Course, f64, u32), b: &(Course, f64, u32)| {
            a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        };
        stops.sort_unstable_by(order);
        stops.dedup();
        let mut pieces = Vec::with_capacity(chords.len());
        for (index, &(ends, course)) in chords.iter().enumerate() {
            let Some(ellipse) = self.ellipse(course) else {
                pieces.push((index, ends));
                continue;
            };
            let own = &stops[stops.partition_point(|it| it.0 < course)
                ..stops.partition_point(|it| it.0 <= course)];
            let [a, b] = ends.map(|end| (course, ellipse.angle(points[end as usize]), end));
            let ahead = sweep(a.1, b.1);
            let [from, to] = if ahead > 0.0 || (ahead == 0.0 && order(&a, &b).is_lt()) {
                [a, b]
            } else {
                [b, a]
            };
            let mut place = own.partition_point(|it| order(it, &from).is_lt());
            while own[place].2 != to.2 {
                let next = (place + 1) % own.len();
                pieces.push((index, [own[place].2, own[next].2]));
                place = next;
            }
        }
        pieces
    }
}

/// Where two ellipses cross near a point of the first, by Newton's method.
fn crossing(own: &Ellipse, other: &Ellipse, mut point: DVec2) -> Option<DVec2> {
    for _ in 0..6 {
        if other.point(other.angle(point)).distance(point) < SAME_LINE / 2.0 {
            return Some(point);
        }
        point = own.point(own.angle(other.meet(point, own.tangent(own.angle(point)))?));
    }
    None
}
