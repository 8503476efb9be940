//! A binary tree of boxes over items that are already in an order of nearness.

use std::ops::{ControlFlow, Range};

use rayon::prelude::*;

const LEAF: usize = 8;

/// An upright box in `N` dimensions.
#[derive(Clone, Copy, Debug)]
pub struct Bounds<const N: usize> {
    pub min: [f32; N],
    pub max: [f32; N],
}

impl<const N: usize> Bounds<N> {
    const EMPTY: Self = Self { min: [f32::INFINITY; N], max: [f32::NEG_INFINITY; N] };

    /// A box that holds the one between these corners, however they round.
    #[inline]
    pub fn new(min: [f64; N], max: [f64; N]) -> Self {
        let pad = |value: f64, way: f32| value as f32 + way * f32::EPSILON * value.abs() as f32;
        Self { min: min.map(|it| pad(it, -1.0)), max: max.map(|it| pad(it, 1.0)) }
    }

    #[inline]
    fn union(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    /// Whether the two overlap along the first `axes`.
    #[inline]
    pub fn meets(&self, other: &Self, axes: usize) -> bool {
        (0..axes).fold(true, |all, i| {
            all & (self.min[i] <= other.max[i]) & (other.min[i] <= self.max[i])
        })
    }
}

/// Items numbered from 0, to be searched by their boxes.
pub struct BoxTree<const N: usize> {
    /// In heap order. The second half are the leaves.
    nodes: Vec<Bounds<N>>,
    count: usize,
}

impl<const N: usize> BoxTree<N> {
    pub fn new(count: usize, item: impl Fn(usize) -> Bounds<N> + Sync) -> Self {
        let leaves = count.div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        nodes[leaves..].par_iter_mut().enumerate().for_each(|(leaf, bounds)| {
            *bounds =
                (leaf * LEAF..count.min((leaf + 1) * LEAF)).map(&item).fold(*bounds, Bounds::union);
        });
        (1..leaves).rev().for_each(|node| nodes[node] = nodes[2 * node].union(nodes[2 * node + 1]));
        Self { nodes, count }
    }

    /// The items of a node, if it is a leaf.
    #[inline]
    fn leaf(&self, node: usize) -> Option<Range<usize>> {
        let first = node.checked_sub(self.nodes.len() / 2)? * LEAF;
        Some(first..self.count.min(first + LEAF))
    }

    /// Visits the items of every leaf whose box is `near`, as are all boxes around it.
    pub fn search(&self, near: impl Fn(&Bounds<N>) -> bool, mut visit: impl FnMut(usize)) {
        let mut pending: smallvec::SmallVec<[usize; 32]> = smallvec::smallvec![1];
        while let Some(node) = pending.pop() {
            if near(&self.nodes[node]) {
                match self.leaf(node) {
                    Some(items) => items.for_each(&mut visit),
                    None => pending.extend([2 * node + 1, 2 * node]),
                }
            }
        }
    }

    /// Visits each two leaves that are `near`, as are all boxes around them, and each leaf with
    /// itself likewise, until told to stop.
    pub fn pairs(
        &self,
        near: impl Fn(&Bounds<N>, &Bounds<N>) -> bool,
        mut visit: impl FnMut([Range<usize>; 2]) -> ControlFlow<()>,
    ) {
        let mut pending = vec![(1, 1)];
        while let Some((a, b)) = pending.pop() {
            if !near(&self.nodes[a], &self.nodes[b]) {
                continue;
            }
            if let Some(leaves) = self.leaf(a).zip(self.leaf(b)) {
                if visit(leaves.into()).is_break() {
                    return;
                }
            } else {
                pending.extend([(2 * a, 2 * b), (2 * a, 2 * b + 1), (2 * a + 1, 2 * b + 1)]);
                pending.extend((a != b).then_some((2 * a + 1, 2 * b)));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_two_boxes_that_meet_are_found_once() {
        let mut random = fastrand::Rng::with_seed(3);
        let mut next = |index| {
            let min = [f64::from(index) + 9.0 * random.f64(), 9.0 * random.f64()];
            Bounds::new(min, min.map(|it| it + 3.0))
        };
        let boxes: Vec<_> = (0..203).map(&mut next).collect();
        let tree = BoxTree::new(boxes.len(), |item| boxes[item]);
        let meet = |&(a, b): &(usize, usize)| a < b && boxes[a].meets(&boxes[b], 2);
        let all = |[a, b]: [Range<usize>; 2]| a.flat_map(move |a| b.clone().map(move |b| (a, b)));
        let (mut paired, mut searched) = (Vec::new(), Vec::new());
        tree.pairs(
            |a, b| a.meets(b, 2),
            |leaves| {
                paired.extend(all(leaves).filter(meet));
                ControlFlow::Continue(())
            },
        );
        paired.sort_unstable();
        for (a, own) in boxes.iter().enumerate() {
            tree.search(
                |other| own.meets(other, 2),
                |b| searched.extend(Some((a, b)).filter(meet)),
            );
        }
        let expected: Vec<_> = all([0..203, 0..203]).filter(meet).collect();
        assert!(expected.len() > 200 && paired == expected && searched == expected);
    }
}
