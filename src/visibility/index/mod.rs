//! A tree of prisms over the facets, four wide so that one SIMD test serves all of a node.

mod build;
mod contours;
mod prism;
mod probe;

use std::ops::{ControlFlow, Range};

use glam::{Vec3, Vec4};

pub use contours::Contours;
pub use probe::Probe;

use crate::geom::convex::Linear;
use prism::Prism;

/// The facets are cut into about this many tasks, within limits on their size.
const TASKS: usize = 128;
const SMALLEST_TASK: usize = 32;
const LARGEST_TASK: usize = 1024;
/// Several times the relative error of single precision; every bound is padded by this much.
const ROUNDING: f64 = 1e-6;

/// The tree of a view.
pub struct Index {
    root: Node,
}

/// Up to four branches. Each vector has one lane for each.
#[derive(Default)]
pub struct Node {
    centre: [Vec4; 3],
    axis: [Vec4; 2],
    slope: [Vec4; 2],
    half: [Vec4; 3],
    /// Branch `i` holds the facets from `starts[i]` to `starts[i + 1]`.
    starts: [u32; 5],
    count: usize,
    nodes: [Option<Box<Node>>; 4],
    /// If the facets fan out from one point, the two sides of the wedge that holds them. The prisms
    /// of a fan all meet at its hub, and so cannot tell its facets apart.
    wedge: Option<Box<[Linear; 2]>>,
}

/// A run of facets and what bounds it.
#[derive(Clone, Copy)]
pub struct Branch<'a> {
    parent: &'a Node,
    lane: usize,
}

impl<'a> Branch<'a> {
    /// The facets in it.
    #[inline]
    pub fn facets(&self) -> Range<u32> {
        self.parent.starts[self.lane]..self.parent.starts[self.lane + 1]
    }

    /// What it divides into, unless it is a leaf.
    #[inline]
    pub fn node(&self) -> Option<&'a Node> {
        self.parent.nodes[self.lane].as_deref()
    }

    /// A prism around its facets and all that coincides with them.
    pub fn prism(&self) -> Prism {
        let lane = |vector: Vec4| f64::from(vector[self.lane]);
        Prism {
            centre: self.parent.centre.map(lane).into(),
            axis: self.parent.axis.map(lane).into(),
            slope: self.parent.slope.map(lane).into(),
            half: self.parent.half.map(lane).into(),
        }
    }
}

impl Node {
    /// Its branches, in facet order.
    pub fn branches(&self) -> impl Iterator<Item = Branch<'_>> {
        (0..self.count).map(|lane| Branch { parent: self, lane })
    }

    /// For each branch, the stretch of the probe's length, from -1 to 1, that may meet it.
    #[inline]
    fn meet(&self, probe: &Probe) -> [Vec4; 2] {
        let ([ux, uy], [sx, sy]) = (self.axis, self.slope);
        let measure =
            |[x, y, z]: [Vec4; 3]| [ux * x + uy * y, ux * y - uy * x, z - sx * x - sy * y];
        let splat = |v: Vec3| [Vec4::splat(v.x), Vec4::splat(v.y), Vec4::splat(v.z)];
        let (at, [x, y, z]) = (probe.centre, self.centre);
        let offset = measure([x - at.x, y - at.y, z - at.z]);
        let (along, across) = (measure(splat(probe.along)), measure(splat(probe.across)));
        let (mut start, mut end) = (Vec4::NEG_ONE, Vec4::ONE);
        for slab in 0..3 {
            let reach = self.half[slab] + across[slab].abs();
            let (mut low, mut high) = (offset[slab] - reach, offset[slab] + reach);
            if slab == 2 {
                (low, high) = (low - probe.ahead, high + probe.behind);
            }
            // Adding a trifle spares a probe that runs along the slab from dividing by zero.
            let rate = (along[slab] + 1e-30).recip();
            let (low, high) = (low * rate, high * rate);
            (start, end) = (start.max(low.min(high)), end.min(low.max(high)));
        }
        [start, end]
    }

    fn search<T>(
        &self,
        probe: &Probe,
        near: u32,
        visit: &mut impl FnMut(Branch, [f32; 2]) -> ControlFlow<T, bool>,
    ) -> ControlFlow<T> {
        if let Some(wedge) = &self.wedge
            && !wedge.iter().all(|side| side.sides(&probe.outline).inside)
        {
            return ControlFlow::Continue(());
        }
        let [start, end] = self.meet(probe);
        let met = start.cmple(end).bitmask() & ((1 << self.count) - 1);
        let first: u32 = self.starts[1..4].iter().map(|&start| u32::from(start <= near)).sum();
        // Lanes from `first` upward, then those below it downward.
        let (mut upward, mut downward) = (met >> first << first, met & ((1 << first) - 1));
        while upward | downward != 0 {
            let lane = if upward != 0 { upward.trailing_zeros() } else { downward.ilog2() };
            (upward, downward) = (upward & !(1 << lane), downward & !(1 << lane));
            let lane = lane as usize & 3;
            let branch = Branch { parent: self, lane };
            if visit(branch, [start[lane], end[lane]])?
                && let Some(node) = branch.node()
            {
                node.search(probe, near, visit)?;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Index {
    /// Branches that hold all facets, in order, to be worked on side by side. They do not depend on
    /// the number of threads.
    pub fn tasks(&self) -> Vec<Branch<'_>> {
        fn gather<'a>(node: &'a Node, size: usize, tasks: &mut Vec<Branch<'a>>) {
            for branch in node.branches() {
                match branch.node() {
                    Some(node) if branch.facets().len() > size => gather(node, size, tasks),
                    _ => tasks.push(branch),
                }
            }
        }
        let mut tasks = Vec::new();
        gather(
            &self.root,
            (self.root.starts[4] as usize / TASKS).clamp(SMALLEST_TASK, LARGEST_TASK),
            &mut tasks,
        );
        tasks
    }

    /// Offers `visit` each branch that the probe may meet, those around facet `near` first, with
    /// the stretch of the probe's length, from -1 to 1, that may meet it. `visit` says whether to
    /// go into it, or ends the search.
    #[inline]
    pub fn search<T>(
        &self,
        probe: &Probe,
        near: u32,
        mut visit: impl FnMut(Branch, [f32; 2]) -> ControlFlow<T, bool>,
    ) -> Option<T> {
        self.root.search(probe, near, &mut visit).break_value()
    }

    /// The first answer that `test` gives for a facet that the probe may meet.
    #[inline]
    pub fn find<T>(
        &self,
        probe: &Probe,
        near: u32,
        mut test: impl FnMut(u32) -> Option<T>,
    ) -> Option<T> {
        self.search(probe, near, |branch, _| {
            let found = branch.node().is_none().then(|| branch.facets().find_map(&mut test));
            found.flatten().map_or(ControlFlow::Continue(true), ControlFlow::Break)
        })
    }

    /// Visits every facet that the probe may meet.
    #[inline]
    pub fn each(&self, probe: &Probe, mut visit: impl FnMut(u32)) {
        self.find(probe, 0, |facet| {
            visit(facet);
            None::<()>
        });
    }
}
