//! A tree of prisms over the facets, four wide so that one SIMD test serves all of a node.

use std::ops::{ControlFlow, Range};

use glam::{DVec2, DVec3, Vec3, Vec4};
use smallvec::SmallVec;

use super::prism::{Moments, Prism};
use crate::geom::convex::{Convex, Linear, edges};
use crate::geom::tolerance::{SPECK, STEEPEST};
use crate::view::Projected;

const LEAF: usize = 8;
const PARALLEL_ABOVE: usize = 2048;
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

/// A convex shape in view space, swept some way toward the eye and away from it.
pub struct Probe {
    outline: Convex,
    /// With `along` and `across`, a parallelogram around the shape.
    centre: Vec3,
    along: Vec3,
    across: Vec3,
    ahead: f32,
    behind: f32,
}

impl Probe {
    #[inline]
    fn new(outline: Convex, centre: DVec3, along: DVec3, across: DVec3) -> Self {
        let pad = (ROUNDING * (centre.z.abs() + along.z.abs() + across.z.abs())) as f32;
        let (centre, along, across) = (centre.as_vec3(), along.as_vec3(), across.as_vec3());
        Self { outline, centre, along, across, ahead: pad, behind: pad }
    }

    /// Around a segment, and `width` to each side of it. What lies only within a speck of its ends
    /// may be missed.
    #[inline]
    pub fn segment([a, b]: [DVec3; 2], width: f64) -> Self {
        let (direction, length) = (b - a).truncate().normalize_and_length();
        let (across, trim) =
            (direction.perp() * width, direction * ((SPECK / 2.0).min(length / 4.0) - width));
        let (start, end) = (a.truncate() + trim, b.truncate() - trim);
        let outline =
            Convex::from_slice(&[start - across, end - across, end + across, start + across]);
        Self::new(outline, (a + b) / 2.0, (b - a) / 2.0, across.extend(0.0))
    }

    /// Around a convex polygon that lies in `plane`.
    #[inline]
    pub fn polygon(polygon: &[DVec2], plane: &Linear) -> Self {
        let longer =
            |a: DVec2, b: DVec2| if b.length_squared() > a.length_squared() { b } else { a };
        let axis = edges(polygon).map(|[a, b]| b - a).fold(DVec2::ZERO, longer);
        let (mut low, mut high) = (DVec2::ZERO, DVec2::ZERO);
        for &corner in &polygon[1..] {
            let parts = DVec2::new(axis.x, -axis.y).rotate(corner - polygon[0]);
            (low, high) = (low.min(parts), high.max(parts));
        }
        let axis = axis * (0.5 / axis.length_squared());
        let centre = polygon[0] + axis.rotate(low + high);
        let lift = |arm: DVec2| arm.extend(plane.gradient.dot(arm));
        let (along, across) = (lift(axis * (high.x - low.x)), lift(axis.perp() * (high.y - low.y)));
        Self::new(Convex::from_slice(polygon), centre.extend(plane.at(centre)), along, across)
    }

    /// Swept `ahead` toward the eye and `behind` away from it. Either may be infinite.
    #[inline]
    pub fn reaching(mut self, ahead: f64, behind: f64) -> Self {
        self.ahead += ahead as f32;
        self.behind += behind as f32;
        self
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
    /// Builds the tree. Facets are already in curve order, so it only has to cut them into runs.
    pub fn new(projected: &Projected) -> Self {
        let page = projected.view.placement.window.max.max_element();
        let builder = Builder { projected, pad: ROUNDING * page };
        let all = 0..projected.facets.len();
        Self { root: if all.is_empty() { Node::default() } else { builder.node(all).0 } }
    }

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
        let place = |facet: &crate::view::Facet| {
            self.projected.mesh.triangles[facet.triangle as usize].place
        };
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
