//! A binary partition of an image along its borders, whose leaves are convex and of one label.

use std::ops::Range;

use glam::{DVec2, DVec3};
use smallvec::SmallVec;

use super::level::{Label, UNUSED};
use crate::geom::convex::{Convex, Linear};
use crate::geom::{Rect, Varying};

/// Of no more segments than this, each is tried as the next to cut along.
const FEW: usize = 6;
/// How many segments of a larger set are asked which line would part them best.
const ASKED: usize = 15;

/// A straight stretch of border.
#[derive(Clone, Copy)]
pub struct Segment {
    pub ends: [DVec2; 2],
    /// The labels on its left and right.
    pub sides: [Label; 2],
}

impl Segment {
    fn line(&self) -> Linear {
        Linear::left_of(self.ends[0], self.ends[1])
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Child {
    Leaf(Label),
    Node(u32),
}

struct Node {
    normal: DVec2,
    level: f64,
    /// Where the dot product with `normal` is above `level`, and where it is not.
    children: [Child; 2],
}

pub struct Partition {
    nodes: Vec<Node>,
    root: Child,
}

type Cells = SmallVec<[(Convex, Label); 4]>;

impl Partition {
    pub fn new(mut segments: Vec<Segment>) -> Self {
        let mut partition = Self { nodes: Vec::new(), root: Child::Leaf(UNUSED) };
        let all = 0..segments.len();
        partition.root = partition.build(&mut segments, all, UNUSED);
        partition
    }

    /// The tree of the segments in `range`, or a leaf with `label`. `stack` is left as it was.
    fn build(&mut self, stack: &mut Vec<Segment>, range: Range<usize>, label: Label) -> Child {
        if range.is_empty() {
            return Child::Leaf(label);
        }
        let (line, labels) = cut(&stack[range.clone()]);
        let (node, top) = (self.nodes.len(), stack.len());
        let (normal, level) = (line.gradient, line.gradient.dot(line.origin));
        self.nodes.push(Node { normal, level, children: [Child::Leaf(UNUSED); 2] });
        for side in 0..2 {
            for index in range.clone() {
                let mut segment = stack[index];
                let sides = line.sides(&segment.ends);
                if sides.both() {
                    let [from, to] = segment.ends.map(|end| line.at(end));
                    let crossing = segment.ends[0].lerp(segment.ends[1], from / (from - to));
                    segment.ends[usize::from((from > 0.0) == (side == 0))] = crossing;
                }
                if [sides.inside, sides.outside][side] {
                    stack.push(segment);
                }
            }
            self.nodes[node].children[side] = self.build(stack, top..stack.len(), labels[side]);
            stack.truncate(top);
        }
        Child::Node(node as u32)
    }

    /// Cuts a convex piece of the page into cells of one label. `texels` are its places in the image.
    pub fn split(&self, texels: &Varying, piece: &[DVec2], mut emit: impl FnMut(&[DVec2], Label)) {
        let mut cells = Cells::new();
        self.descend(self.root, texels, piece, &mut cells);
        cells.iter().for_each(|(cell, label)| emit(cell, *label));
    }

    fn descend(&self, mut child: Child, texels: &Varying, piece: &[DVec2], cells: &mut Cells) {
        loop {
            let node = match child {
                Child::Leaf(label) => return cells.push((Convex::from_slice(piece), label)),
                Child::Node(node) => &self.nodes[node as usize],
            };
            let line = texels.above(DVec3::from((node.normal, 0.0)), node.level);
            let sides = line.sides(piece);
            if !sides.both() {
                child = node.children[usize::from(!sides.inside)];
                continue;
            }
            let first = cells.len();
            for (half, child) in line.split(piece).iter().zip(node.children) {
                self.descend(child, texels, half, cells);
            }
            if let [(_, a), (_, b)] = cells[first..]
                && a == b
            {
                cells.truncate(first);
                cells.push((Convex::from_slice(piece), a));
            }
            return;
        }
    }
}

/// The line that parts some segments best, and the labels beside it if it is one of them.
fn cut(segments: &[Segment]) -> (Linear, [Label; 2]) {
    let along = |segment: &Segment| (segment.line(), segment.sides);
    let asked = || segments.iter().step_by(segments.len().div_ceil(ASKED));
    let counts = |line: &Linear| {
        let sides = asked().map(|segment| line.sides(&segment.ends));
        sides.fold([0, 0], |[a, b], it| [a + usize::from(it.inside), b + usize::from(it.outside)])
    };
    let cost = |(line, _): &(Linear, _)| {
        let [a, b] = counts(line);
        a.max(b) + 2 * (a + b)
    };
    if segments.len() <= FEW {
        return segments.iter().map(along).min_by_key(cost).expect("there is a segment");
    }
    let mut middles: SmallVec<[DVec2; ASKED]> =
        asked().map(|it| it.ends[0].midpoint(it.ends[1])).collect();
    let longer = Rect::around(middles.iter().copied()).size().max_position();
    let upright = [longer, 1 - longer].map(|axis| {
        let halfway = middles.len() / 2;
        let origin = *middles.select_nth_unstable_by(halfway, |a, b| a[axis].total_cmp(&b[axis])).1;
        // No crack lies just there, so no border runs along the line.
        Linear { origin: origin + 1e-3, value: 0.0, gradient: DVec2::AXES[axis] }
    });
    // Such a line tells no label, so it must leave segments on both sides, and fewer than all.
    let parts =
        |line: &Linear| counts(line).iter().all(|count| (1..asked().count()).contains(count));
    let upright = upright.into_iter().filter(parts).map(|line| (line, [UNUSED; 2]));
    upright.min_by_key(cost).unwrap_or_else(|| along(&segments[segments.len() / 2]))
}
