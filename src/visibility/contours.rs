//! Finds the rims over a piece without walking the sheets that they belong to.
//!
//! A sliver under a fan crosses most of the fan's facets, but hardly any contour.

use glam::DVec2;

use super::Visibility;
use super::index::Probe;
use super::order::{Order, Subject};
use super::rim::Rim;
use crate::geom::Rect;
use crate::geom::convex::{cuts, intersect, overlap, reaches};
use crate::view::{Facet, Projected};

const LEAF: usize = 8;
/// With more edges than this over a piece, the one sheet that a walk finds cuts it less.
const MOST: usize = 64;

/// The contour edges of a view with their facets, under a binary tree of boxes.
pub struct Contours {
    edges: Vec<([DVec2; 2], u32)>,
    /// In heap order. The second half are the leaves.
    bounds: Vec<Rect>,
}

impl Contours {
    /// Facets are in curve order already. This runs on one thread, while others wait for it.
    fn new(projected: &Projected) -> Self {
        let edges: Vec<_> = (0..projected.facets.len() as u32)
            .filter(|&facet| projected.facets[facet as usize].neighbours.contains(&Facet::NONE))
            .flat_map(|facet| projected.sides(facet).map(|(edge, next)| (edge, next, facet)))
            .filter_map(|(edge, next, facet)| (next == Facet::NONE).then_some((edge, facet)))
            .collect();
        let leaves = edges.len().div_ceil(LEAF).next_power_of_two();
        let mut bounds = vec![Rect::EMPTY; 2 * leaves];
        for (bounds, run) in bounds[leaves..].iter_mut().zip(edges.chunks(LEAF)) {
            *bounds = Rect::around(run.iter().flat_map(|edge| edge.0));
        }
        (1..leaves).rev().for_each(|i| bounds[i] = bounds[2 * i].union(bounds[2 * i + 1]));
        Self { edges, bounds }
    }

    /// The edges that pass through a convex piece.
    fn through<'a>(&'a self, piece: &'a [DVec2]) -> impl Iterator<Item = ([DVec2; 2], u32)> {
        let (around, leaves) = (Rect::around(piece.iter().copied()), self.bounds.len() / 2);
        let mut nodes = vec![1];
        let next_leaf = move || loop {
            let node = nodes.pop()?;
            let rect = self.bounds[node];
            if rect.meets(around) && reaches(piece, &rect.corners()) {
                if node >= leaves {
                    return self.edges.chunks(LEAF).nth(node - leaves);
                }
                nodes.extend([2 * node + 1, 2 * node]);
            }
        };
        std::iter::from_fn(next_leaf).flatten().copied().filter(|&(edge, _)| cuts(edge, piece))
    }
}

impl Visibility<'_> {
    /// All edges at which anything in front of a piece of the subject ends. There is no answer if
    /// they are many, or if a sheet may go from in front of the piece to behind it.
    pub(super) fn rim_over(&self, subject: &Subject, piece: &[DVec2]) -> Option<Rim> {
        let projected = &self.projected;
        let in_front = |facet| matches!(self.order(subject, facet, piece), Order::Front);
        let contours = self.contours.get_or_init(|| Contours::new(projected));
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
