//! Sheets: runs of facets that go on from one to the next without a contour.
//!
//! A sheet that reaches into a convex piece, and has no rim within it, covers it all. Walking a
//! sheet thus proves a piece hidden without cutting anything, and where it does not, only the rim
//! has to cut.

use glam::DVec2;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Visibility;
use crate::geom::convex::{Convex, Linear, contains, cuts, middle};
use crate::view::{Facet, Projected};

/// Above this many members, the index finds what covers a point sooner than a scan does.
const SCAN: usize = 256;
/// Above this many rim edges, a cell is halved first. Cutting along a long convex rim edge by edge
/// would take quadratic time.
const LONG_RIM: usize = 12;

type Rim = SmallVec<[[DVec2; 2]; 4]>;

/// The part of a sheet that lies over one piece. Kept between walks for its memory.
pub struct Sheet {
    /// Each facet, with the one it was reached from.
    members: Vec<[u32; 2]>,
    known: FxHashSet<u32>,
    /// Edges that pass through the piece, with the sheet on their left and not on their right.
    rim: Rim,
}

impl Default for Sheet {
    fn default() -> Self {
        let known = FxHashSet::with_capacity_and_hasher(SCAN / 2, Default::default());
        Self { members: Vec::with_capacity(SCAN / 2), known, rim: Rim::new() }
    }
}

impl Sheet {
    /// Walks from `seed`, which overlaps `piece`, over all facets that `belong`. Says whether the
    /// sheet covers the piece. With a `budget` of facets it gives up when that is spent, or at the
    /// first sign of a rim; without one it finds all of the rim.
    pub fn walk(
        &mut self,
        projected: &Projected,
        seed: u32,
        piece: &[DVec2],
        budget: Option<usize>,
        belongs: impl Fn(u32) -> bool,
    ) -> bool {
        self.known.clear();
        self.known.shrink_to(4 * self.members.len().max(SCAN / 4));
        self.known.insert(seed);
        self.members.clear();
        self.members.push([seed, seed]);
        self.rim.clear();
        let mut next = 0;
        while let Some(&[facet, from]) = self.members.get(next) {
            next += 1;
            if budget.is_some_and(|budget| next > budget) {
                return false;
            }
            for (edge, neighbour) in projected.sides(facet) {
                if neighbour == from || !cuts(edge, piece) {
                    continue;
                }
                if neighbour != Facet::NONE && belongs(neighbour) {
                    if self.known.insert(neighbour) {
                        self.members.push([neighbour, facet]);
                    }
                } else if budget.is_none() {
                    self.rim.push(edge);
                } else {
                    return false;
                }
            }
        }
        self.rim.is_empty()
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

    /// Whether any member lies over a point, where it is known to be in front of `plane`.
    fn covers(&self, visibility: &Visibility, plane: &Linear, point: DVec2) -> bool {
        if self.members.len() <= SCAN {
            return self.over(&visibility.projected, point).next().is_some();
        }
        let ahead = point.extend(plane.at(point));
        visibility.over(ahead, f64::INFINITY, |facet| self.has(facet)).is_some()
    }

    /// Cuts the walked piece, which lies in `plane`, along the rim, and keeps the cells that may not
    /// be covered.
    pub fn subtract(
        &mut self,
        visibility: &Visibility,
        plane: &Linear,
        piece: Convex,
        kept: &mut Vec<Convex>,
    ) {
        let mut cells: SmallVec<[_; 4]> =
            smallvec::smallvec![(piece, std::mem::take(&mut self.rim))];
        while let Some((cell, mut rim)) = cells.pop() {
            let (halves, along_rim) = match halve(&cell, &rim) {
                Some(halves) => (halves, false),
                None => {
                    let [a, b] = rim.swap_remove(rim.len() / 2);
                    (share_out(&Linear::left_of(a, b), &cell, &rim), true)
                }
            };
            for ((half, rim), beyond_rim) in halves.into_iter().zip([false, along_rim]) {
                // With no rim in the cell, one point speaks for all of it.
                if !rim.is_empty() {
                    cells.push((half, rim));
                } else if !half.is_empty()
                    && (beyond_rim || !self.covers(visibility, plane, middle(&half)))
                {
                    kept.push(half);
                }
            }
        }
    }
}

/// The two sides of a cell, each with the rim edges that pass through it.
fn share_out(line: &Linear, cell: &[DVec2], rim: &Rim) -> [(Convex, Rim); 2] {
    line.split(cell).map(|half| {
        let rim = rim.iter().copied().filter(|&edge| cuts(edge, &half)).collect();
        (half, rim)
    })
}

/// Halves a cell across a long rim, if that leaves each half with clearly less of it.
fn halve(cell: &[DVec2], rim: &Rim) -> Option<[(Convex, Rim); 2]> {
    if rim.len() <= LONG_RIM {
        return None;
    }
    let mut middles: Vec<DVec2> = rim.iter().map(|edge| middle(edge)).collect();
    let halves = share_out(&Linear::median(&mut middles)?, cell, rim);
    halves.iter().all(|half| 4 * half.1.len() <= 3 * rim.len()).then_some(halves)
}
