//! Takes from a piece of a facet what a patch in front of it hides.

use glam::DVec2;

use super::rim::cut_along;
use crate::geom::convex::{Convex, intersect, overlap};
use crate::visibility::Visibility;
use crate::visibility::index::Probe;
use crate::visibility::order::{Order, Subject};
use crate::visibility::patch::{Patch, Rim};

/// Above this many members, the index finds what covers a point sooner than a scan does.
const SCAN: usize = 256;
/// A walk over this many facets looks for a shorter way.
const LONG_WALK: usize = 128;
/// With more edges than this over a piece, the one patch that a walk finds cuts it less.
const MOST: usize = 64;

impl Patch {
    /// Keeps the cells of a piece of the subject that the patch of `cover`, which is in front of it,
    /// may not hide.
    pub fn subtract(
        &mut self,
        visibility: &Visibility,
        subject: &Subject,
        piece: &[DVec2],
        cover: u32,
        kept: &mut Vec<Convex>,
    ) {
        let projected = &visibility.projected;
        let in_front = |facet| matches!(visibility.order(subject, facet, piece), Order::Front);
        let any_over = |point: DVec2, counts: &dyn Fn(u32) -> bool| {
            visibility.over(point.extend(subject.plane.at(point)), f64::INFINITY, counts).is_some()
        };
        self.start(cover);
        if !self.spread(projected, piece, in_front, |patch| patch.visited >= LONG_WALK) {
            if let Some(rim) = visibility.rim_over(subject, piece) {
                let covers = |facet| facet != subject.facet && in_front(facet);
                return cut_along(rim, piece, |point| any_over(point, &covers), kept);
            }
            self.spread(projected, piece, in_front, |_| false);
        }
        let rim = std::mem::take(&mut self.rim);
        let covered = |point| match self.members().len() {
            ..=SCAN => self.over(projected, point).next().is_some(),
            _ => any_over(point, &|facet| self.has(facet)),
        };
        cut_along(rim, piece, covered, kept);
    }
}

impl Visibility<'_> {
    /// All edges at which anything in front of a piece of the subject ends. There is no answer if
    /// they are many, or if a patch may go from in front of the piece to behind it.
    fn rim_over(&self, subject: &Subject, piece: &[DVec2]) -> Option<Rim> {
        let projected = &self.projected;
        let in_front = |facet| matches!(self.order(subject, facet, piece), Order::Front);
        let contours = self.contours();
        let found = contours.through(piece).filter(|&(_, facet)| in_front(facet));
        let rim: Rim = found.map(|(edge, _)| edge).take(MOST + 1).collect();

        let dips = |&facet: &u32| {
            let outline = projected.outline(facet);
            facet != subject.facet && overlap(piece, &outline) && !in_front(facet) && {
                let gap = projected.plane(facet).minus(&subject.plane);
                gap.range_over(&intersect(piece, &outline, drop))[1] > -subject.most_slack
            }
        };
        let probe = Probe::polygon(piece, &subject.plane);
        let dipping = || self.index.find(&probe, subject.facet, |facet| Some(facet).filter(dips));
        (rim.len() <= MOST && dipping().is_none()).then_some(rim)
    }
}
