//! Patches: runs of facets that go on from one to the next without a contour.
//!
//! A patch that reaches into a convex piece, and has no rim within it, covers it all. Walking a
//! patch thus proves a piece hidden without cutting anything, and where it does not, only the rim
//! has to cut.

use glam::DVec2;
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use crate::geom::convex::{contains, cuts};
use crate::view::{Facet, Projected};

/// Few walks pass over more facets than this.
const USUAL: usize = 128;

/// Edges that pass through a piece, with a patch on their left and not on their right.
pub type Rim = SmallVec<[[DVec2; 2]; 4]>;

/// The part of a patch that lies over one piece. Kept between walks for its memory.
pub struct Patch {
    /// Each facet, with the one it was reached from.
    members: Vec<[u32; 2]>,
    known: FxHashSet<u32>,
    /// How many members have had their neighbours looked at.
    pub visited: usize,
    /// Where the walk has found the patch to end.
    pub rim: Rim,
}

impl Default for Patch {
    fn default() -> Self {
        let known = FxHashSet::with_capacity_and_hasher(USUAL, Default::default());
        Self { members: Vec::with_capacity(USUAL), known, visited: 0, rim: Rim::new() }
    }
}

impl Patch {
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
        self.spread(projected, piece, belongs, |patch| {
            patch.visited >= budget || !patch.rim.is_empty()
        }) && self.rim.is_empty()
    }

    /// Begins a walk at `seed`.
    pub fn start(&mut self, seed: u32) {
        self.known.clear();
        self.known.shrink_to(4 * self.members.len().max(USUAL / 2));
        self.known.insert(seed);
        self.members.clear();
        self.members.push([seed, seed]);
        self.visited = 0;
        self.rim.clear();
    }

    /// Goes on with a walk until told to `stop`. Says whether it came to its end.
    #[inline]
    pub fn spread(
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
    pub fn members(&self) -> impl ExactSizeIterator<Item = u32> {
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
}
