//! Makes segments that run along one another share their vertices.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::PointTree;
use super::tolerance::GRID;

/// The nearest point of the [`GRID`]. This is the one place where coordinates are quantised before
/// a writer rounds them.
#[inline]
pub(super) fn snap(point: DVec2) -> IVec2 {
    debug_assert!(
        point.abs().cmplt(DVec2::splat(GRID * f64::from(i32::MAX))).all(),
        "{point} is off the grid"
    );
    // Truncation rounds down here, as nothing lies more than a hair off the page.
    (point / GRID + 0.5).as_ivec2()
}

/// The page point of a grid point.
#[inline]
pub(super) fn unsnap(point: IVec2) -> DVec2 {
    point.as_dvec2() * GRID
}

/// The ends of a set of segments, with those that nearly meet made one.
pub struct Junctions {
    /// Where each junction is.
    pub points: Vec<DVec2>,
    /// The points at the two ends of each segment.
    ends: Vec<[u32; 2]>,
    /// For each point, the one that stands for it.
    merged: Vec<u32>,
    tree: PointTree,
    reach: f64,
}

impl Junctions {
    /// Merges ends that are within `reach` of one another. None moves farther than that.
    pub fn new(segments: impl Iterator<Item = [DVec2; 2]>, reach: f64) -> Self {
        let mut numbers = FxHashMap::default();
        numbers.reserve(segments.size_hint().0);
        let mut points = Vec::new();
        let mut number = |point| {
            *numbers.entry(snap(point)).or_insert_with_key(|&snapped| {
                points.push(unsnap(snapped));
                points.len() as u32 - 1
            })
        };
        let ends = segments.map(|segment| segment.map(&mut number)).collect();
        let tree = PointTree::new(points.iter().copied());
        let mut merged = vec![u32::MAX; points.len()];
        for (leader, &point) in points.iter().enumerate() {
            if merged[leader] == u32::MAX {
                tree.along([point; 2], reach, |other, _| {
                    let other = &mut merged[other as usize];
                    *other = (*other).min(leader as u32);
                });
            }
        }
        Self { points, ends, merged, tree, reach }
    }

    /// The junctions at the start and end of a segment.
    pub fn ends(&self, segment: usize) -> [u32; 2] {
        self.ends[segment].map(|point| self.merged[point as usize])
    }

    /// The junctions that a segment passes, from its start to its end.
    pub fn route(&self, segment: usize) -> SmallVec<[u32; 6]> {
        let [start, end] = self.ends(segment);
        if start == end {
            return smallvec::smallvec![start];
        }
        let [a, b] = [start, end].map(|point| self.points[point as usize]);
        let way = |point: DVec2| (point - a).dot(b - a);
        let mut route = smallvec::smallvec![start];
        self.tree.along([a, b], self.reach, |junction, point| {
            if self.merged[junction as usize] == junction && 0.0 < way(point) && way(point) < way(b)
            {
                route.push(junction);
            }
        });
        let way_to = |junction: &u32| way(self.points[*junction as usize]);
        route.sort_unstable_by(|p, q| way_to(p).total_cmp(&way_to(q)));
        route.push(end);
        route
    }
}
