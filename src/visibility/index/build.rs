//! Builds the index of a view.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec4};
use smallvec::SmallVec;

use super::prism::{Moments, Prism};
use super::{Index, Node, ROUNDING};
use crate::geom::convex::Linear;
use crate::geom::tolerance::STEEPEST;
use crate::view::{Facet, Projected};

const LEAF: usize = 8;
const PARALLEL_ABOVE: usize = 2048;

impl Index {
    /// Builds the tree. Facets are already in curve order, so it only has to cut them into runs.
    pub fn new(projected: &Projected) -> Self {
        let page = projected.view.placement.window.max.max_element();
        let builder = Builder { projected, pad: ROUNDING * page };
        let all = 0..projected.facets.len();
        Self { root: if all.is_empty() { Node::default() } else { builder.node(all).0 } }
    }
}

struct Builder<'a> {
    projected: &'a Projected<'a>,
    /// The rounding error of page coordinates.
    pad: f64,
}

/// A branch on its way to its parent.
struct Built {
    start: usize,
    node: Option<Box<Node>>,
    moments: Moments,
    prism: Prism,
    /// The prisms one level down. A parent fits those, as each level of fitting loosens.
    parts: SmallVec<[Prism; 4]>,
}

impl Builder<'_> {
    /// Cuts a run where the curve makes its largest jump.
    fn halve(&self, run: Range<usize>) -> [Range<usize>; 2] {
        let facets = &self.projected.facets[run.clone()];
        let place = |facet: &Facet| self.projected.mesh.triangles[facet.triangle as usize].place;
        let (first, last) = (place(&facets[0]), place(&facets[facets.len() - 1]));
        let middle = match (first ^ last).checked_ilog2() {
            Some(bit) => facets.partition_point(|facet| place(facet) >> bit & 1 == 0),
            None => facets.len() / 2,
        };
        [run.start..run.start + middle, run.start + middle..run.end]
    }

    fn branch(&self, run: Range<usize>) -> Built {
        let start = run.start;
        if run.len() > LEAF {
            let (node, moments, parts, prism) = self.node(run);
            return Built { start, node: Some(Box::new(node)), moments, prism, parts };
        }
        let mut points = [DVec3::ZERO; 3 * LEAF];
        let points = &mut points[..3 * run.len()];
        for (corners, facet) in points.as_chunks_mut().0.iter_mut().zip(run) {
            *corners = self.projected.corners(facet as u32);
        }
        let moments = Moments::of(points);
        let mut prism = moments.around_points(points);
        let nearest = points.iter().map(|point| point.z).fold(f64::MIN, f64::max);
        prism.half.z += STEEPEST * self.projected.view.least_slack(nearest);
        Built { start, node: None, moments, prism, parts: smallvec::smallvec![prism] }
    }

    /// The sides of the wedge that a run of facets lies in, if they share a corner and it is convex.
    fn wedge(&self, run: Range<usize>) -> Option<Box<[Linear; 2]>> {
        let Projected { facets, points, .. } = self.projected;
        let facets = &facets[run];
        let shared = |hub: &u32| facets.iter().rev().all(|facet| facet.corners.contains(hub));
        let hub = points[facets[0].corners.into_iter().find(shared)? as usize].truncate();
        let corners = facets.iter().flat_map(|facet| facet.corners);
        let spokes = corners.map(|corner| points[corner as usize].truncate() - hub);
        let outermost = |turn: f64| {
            let further = |a: DVec2, b: DVec2| a == DVec2::ZERO || turn * a.perp_dot(b) > 0.0;
            let spoke = spokes.clone().reduce(|a, b| if further(a, b) { b } else { a })?;
            let side = Linear { origin: hub, value: 0.0, gradient: -turn * spoke.perp() };
            spokes.clone().all(|other| !side.sides(&[hub + other]).outside).then_some(side)
        };
        Some(Box::new([outermost(-1.0)?, outermost(1.0)?]))
    }

    fn branches(&self, runs: &[Range<usize>]) -> SmallVec<[Built; 4]> {
        if runs.len() == 1 || runs[runs.len() - 1].end - runs[0].start <= PARALLEL_ABOVE {
            return runs.iter().map(|run| self.branch(run.clone())).collect();
        }
        let (low, high) = runs.split_at(runs.len() / 2);
        let (mut low, high) = rayon::join(|| self.branches(low), || self.branches(high));
        low.extend(high);
        low
    }

    fn node(&self, run: Range<usize>) -> (Node, Moments, SmallVec<[Prism; 4]>, Prism) {
        let mut runs: SmallVec<[_; 4]> = smallvec::smallvec![run.clone()];
        while runs.len() < 4
            && let Some(longest) = (0..runs.len()).max_by_key(|&i| runs[i].len())
            && runs[longest].len() > LEAF
        {
            let [low, high] = self.halve(runs[longest].clone());
            runs[longest] = high;
            runs.insert(longest, low);
        }
        let built = self.branches(&runs);
        let moments = built.iter().fold(Moments::default(), |sum, branch| sum.join(branch.moments));
        let whole = moments.around_prisms(built.iter().flat_map(|branch| &branch.parts));
        let parts = built.iter().map(|branch| branch.prism).collect();
        let (starts, wedge) = ([run.end as u32; 5], self.wedge(run));
        let mut node = Node { starts, count: built.len(), wedge, ..Node::default() };
        for (lane, branch) in built.into_iter().enumerate() {
            let Prism { centre, axis, slope, half } = branch.prism;
            let pad_z = ROUNDING * (centre.z.abs() + half.z) + self.pad * slope.abs().element_sum();
            let store = |vectors: &mut [Vec4], values: &[f64]| {
                vectors
                    .iter_mut()
                    .zip(values)
                    .for_each(|(vector, &value)| vector[lane] = value as f32);
            };
            store(&mut node.centre, &centre.to_array());
            store(&mut node.axis, &axis.to_array());
            store(&mut node.slope, &slope.to_array());
            store(&mut node.half, &(half + DVec3::new(self.pad, self.pad, pad_z)).to_array());
            node.starts[lane] = branch.start as u32;
            node.nodes[lane] = branch.node;
        }
        (node, moments, parts, whole)
    }
}
