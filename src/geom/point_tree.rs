//! A k-d tree of points on the page.

use glam::DVec2;

use super::Rect;

const LEAF: usize = 8;
const PARALLEL_ABOVE: usize = 4096;

/// Numbered points, to be searched by place.
pub struct PointTree {
    points: Vec<(DVec2, u32)>,
    /// The bounds of each node, in heap order. A node halves its run of `points`.
    bounds: Vec<Rect>,
}

/// A node's place in `bounds`, and its run of `points`.
#[derive(Clone, Copy)]
struct Node {
    index: usize,
    start: usize,
    end: usize,
}

impl Node {
    fn halves(self) -> Option<[Self; 2]> {
        let middle = self.start + (self.end - self.start) / 2;
        (self.end - self.start > LEAF).then_some([
            Self { index: 2 * self.index, end: middle, ..self },
            Self { index: 2 * self.index + 1, start: middle, ..self },
        ])
    }
}

impl PointTree {
    /// Numbers the points from 0.
    pub fn new(points: impl IntoIterator<Item = DVec2>) -> Self {
        let mut points: Vec<_> = points.into_iter().zip(0..).collect();
        arrange(&mut points);
        let nodes = 2 * points.len().div_ceil(LEAF).next_power_of_two();
        let mut tree = Self { points, bounds: vec![Rect::EMPTY; nodes] };
        tree.measure(tree.root());
        tree
    }

    fn root(&self) -> Node {
        Node { index: 1, start: 0, end: self.points.len() }
    }

    fn measure(&mut self, node: Node) -> Rect {
        self.bounds[node.index] = match node.halves() {
            Some([low, high]) => self.measure(low).union(self.measure(high)),
            None => Rect::around(self.points[node.start..node.end].iter().map(|point| point.0)),
        };
        self.bounds[node.index]
    }

    /// Visits each point within `reach` of a segment's bounding box and of its line.
    pub fn along(&self, [a, b]: [DVec2; 2], reach: f64, mut visit: impl FnMut(u32, DVec2)) {
        let around = Rect::around([a, b]).grown(reach);
        let across = (b - a).normalize_or_zero().perp();
        let near = |rect: Rect| {
            rect.meets(around)
                && across.dot(rect.centre() - a).abs()
                    <= reach + across.abs().dot(rect.size()) / 2.0
        };
        self.search(self.root(), &near, &mut visit);
    }

    fn search(&self, node: Node, near: &impl Fn(Rect) -> bool, visit: &mut impl FnMut(u32, DVec2)) {
        if let Some(halves) = node.halves() {
            for half in halves {
                if near(self.bounds[half.index]) {
                    self.search(half, near, visit);
                }
            }
            return;
        }
        for &(point, number) in &self.points[node.start..node.end] {
            if near(Rect { min: point, max: point }) {
                visit(number, point);
            }
        }
    }

    /// The nearest point that is `wanted`. A point once unwanted must stay so: the tree forgets it.
    pub fn nearest(&mut self, to: DVec2, wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mut best = (f64::INFINITY, None);
        self.approach(self.root(), to, &wanted, &mut best);
        best.1
    }

    fn approach(
        &mut self,
        node: Node,
        to: DVec2,
        wanted: &impl Fn(u32) -> bool,
        best: &mut (f64, Option<u32>),
    ) {
        let Some(halves) = node.halves() else {
            let left = self.points[node.start..node.end].iter().filter(|point| wanted(point.1));
            self.bounds[node.index] = Rect::around(left.map(|&(point, number)| {
                if point.distance_squared(to) < best.0 {
                    *best = (point.distance_squared(to), Some(number));
                }
                point
            }));
            return;
        };
        let distances = halves.map(|half| {
            let rect = self.bounds[half.index];
            (rect.min - to).max(to - rect.max).max(DVec2::ZERO).length_squared()
        });
        for side in if distances[0] <= distances[1] { [0, 1] } else { [1, 0] } {
            if distances[side] < best.0 {
                self.approach(halves[side], to, wanted, best);
            }
        }
        self.bounds[node.index] = self.bounds[halves[0].index].union(self.bounds[halves[1].index]);
    }
}

fn arrange(points: &mut [(DVec2, u32)]) {
    let count = points.len();
    if count <= LEAF {
        return;
    }
    let sample = points.iter().step_by(1 + count / 32).map(|point| point.0);
    let axis = Rect::around(sample).size().max_position();
    points.select_nth_unstable_by(count / 2, |a, b| a.0[axis].total_cmp(&b.0[axis]));
    let (low, high) = points.split_at_mut(count / 2);
    if count > PARALLEL_ABOVE {
        rayon::join(|| arrange(low), || arrange(high));
    } else {
        arrange(low);
        arrange(high);
    }
}
