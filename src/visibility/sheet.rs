//! Sheets: runs of facets that go on from one to the next without a contour.
//!
//! A sheet that reaches into a convex piece, and has no rim within it, covers it all. Walking a
//! sheet thus proves a piece hidden without cutting anything, and where it does not, only the rim
//! has to cut.

use glam::DVec2;
use rustc_hash::FxHashSet;

use super::Visibility;
use super::order::{Order, Subject};
use super::rim::{Rim, cut_along};
use crate::geom::convex::{Convex, contains, cuts};
use crate::view::{Facet, Projected};

/// Above this many members, the index finds what covers a point sooner than a scan does.
const SCAN: usize = 256;
/// A walk over this many facets looks for a shorter way.
const LONG_WALK: usize = 128;

/// The part of a sheet that lies over one piece. Kept between walks for its memory.
pub struct Sheet {
    /// Each facet, with the one it was reached from.
    members: Vec<[u32; 2]>,
    known: FxHashSet<u32>,
    /// How many members have had their neighbours looked at.
    visited: usize,
    rim: Rim,
}

impl Default for Sheet {
    fn default() -> Self {
        let known = FxHashSet::with_capacity_and_hasher(SCAN / 2, Default::default());
        Self { members: Vec::with_capacity(SCAN / 2), known, visited: 0, rim: Rim::new() }
    }
}

impl Sheet {
    /// Walks from `seed`, which overlaps `piece`, over all facets that `belong`.
    pub fn walk(
        &mut self,
        projected: &Projected,
        seed: u32,
        piece: &[DVec2],
        belongs: impl Fn(u32) -> bool,
    ) {
        self.start(seed);
        self.spread(projected, piece, belongs, |_| false);
    }

    /// Whether such a walk covers the piece, and takes no more than a `budget` of facets to do so.
    pub fn proves(
        &mut self,
        projected: &Projected,
        seed: u32,
        piece: &[DVec2],
        budget: usize,
        belongs: impl Fn(u32) -> bool,
    ) -> bool {
        self.start(seed);
        self.spread(projected, piece, belongs, |sheet| {
            sheet.visited >= budget || !sheet.rim.is_empty()
        }) && self.rim.is_empty()
    }

    fn start(&mut self, seed: u32) {
        self.known.clear();
        self.known.shrink_to(4 * self.members.len().max(SCAN / 4));
        self.known.insert(seed);
        self.members.clear();
        self.members.push([seed, seed]);
        self.visited = 0;
        self.rim.clear();
    }

    /// Goes on with a walk until told to `stop`. Says whether it came to its end.
    #[inline]
    fn spread(
        &mut self,
        projected: &Projected,
        piece: &[DVec2],
        belongs: impl Fn(u32) -> bool,
        stop: impl Fn(&Self) -> bool,
    ) -> bool {
        while let Some(&[facet, from]) = self.members.get(self.visited) {
            if stop(self) {
                return false;
            }
            self.visited += 1;
            for (edge, neighbour) in projected.sides(facet) {
                if neighbour == from || !cuts(edge, piece) {
                    continue;
                }
                if neighbour == Facet::NONE || !belongs(neighbour) {
                    self.rim.push(edge);
                } else if self.known.insert(neighbour) {
                    self.members.push([neighbour, facet]);
                }
            }
        }
        true
    }

    /// Whether the last walk passed over a facet.
    pub fn has(&self, facet: u32) -> bool {
        self.known.contains(&facet)
    }

    /// The facets that the last walk passed over.
    pub fn members(&self) -> impl Iterator<Item = u32> {
        self.members.iter().map(|member| member[0])
    }

    /// An edge of the rim that the last walk found.
    pub fn rim_edge(&self) -> Option<[DVec2; 2]> {
        self.rim.get(self.rim.len() / 2).copied()
    }

    /// The members that lie over a point.
    pub fn over<'a>(&'a self, projected: &'a Projected, point: DVec2) -> impl Iterator<Item = u32> {
        self.members().filter(move |&facet| contains(&projected.outline(facet), point))
    }

    /// Keeps the cells of a piece of the subject that the sheet of `cover`, which is in front of it,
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
        if !self.spread(projected, piece, in_front, |sheet| sheet.visited >= LONG_WALK) {
            if let Some(rim) = visibility.rim_over(subject, piece) {
                let covers = |facet| facet != subject.facet && in_front(facet);
                return cut_along(rim, piece, |point| any_over(point, &covers), kept);
            }
            self.spread(projected, piece, in_front, |_| false);
        }
        let rim = std::mem::take(&mut self.rim);
        let covered = |point| match self.members.len() {
            ..=SCAN => self.over(projected, point).next().is_some(),
            _ => any_over(point, &|facet| self.has(facet)),
        };
        cut_along(rim, piece, covered, kept);
    }
}
