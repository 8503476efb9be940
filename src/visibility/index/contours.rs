//! Finds the contours over a piece without walking the patches that they belong to.
//!
//! A sliver under a fan crosses most of the fan's facets, but hardly any contour.

use glam::DVec2;

use crate::geom::Rect;
use crate::geom::convex::{cuts, reaches};
use crate::view::{Facet, Projected};

const LEAF: usize = 8;

/// The contour edges of a view with their facets, under a binary tree of boxes.
pub struct Contours {
    edges: Vec<([DVec2; 2], u32)>,
    /// In heap order. The second half are the leaves.
    bounds: Vec<Rect>,
}

impl Contours {
    /// Facets are in curve order already. This runs on one thread, while others wait for it.
    pub fn new(projected: &Projected) -> Self {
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
    pub fn through<'a>(&'a self, piece: &'a [DVec2]) -> impl Iterator<Item = ([DVec2; 2], u32)> {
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
