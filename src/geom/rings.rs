//! Joins the edges of a region into rings.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::Lists;
use super::junctions::unsnap;

/// A number that grows with a direction's angle, from 0 to 4, without trigonometry.
fn bearing(direction: IVec2) -> f64 {
    let direction = direction.as_dvec2();
    let lean = direction.x / direction.abs().element_sum();
    if direction.y > 0.0 { 1.0 - lean } else { 3.0 + lean }
}

/// Whether as many edges leave each of `count` points as enter it.
fn is_balanced(count: usize, edges: &[[u32; 2]]) -> bool {
    let mut surplus = vec![0; count];
    for &[from, to] in edges {
        surplus[from as usize] += 1;
        surplus[to as usize] -= 1;
    }
    surplus.iter().all(|&surplus| surplus == 0)
}

/// Gives `emit` rings that repeat no point and do not cross. As many of the edges must leave each
/// point as enter it, and none may be of zero length.
pub(super) fn trace(edges: &[[IVec2; 2]], mut emit: impl FnMut(&mut Vec<DVec2>)) {
    let mut numbers = FxHashMap::default();
    numbers.reserve(edges.len());
    let mut points = Vec::with_capacity(edges.len());
    let mut number = |point: IVec2| {
        *numbers.entry(point).or_insert_with(|| {
            points.push(point);
            points.len() as u32 - 1
        })
    };
    let numbered: Vec<[u32; 2]> = edges.iter().map(|edge| edge.map(&mut number)).collect();
    debug_assert!(numbered.iter().all(|[from, to]| from != to), "an edge has no length");
    debug_assert!(is_balanced(points.len(), &numbered), "the edges do not close");
    let mut exits = Lists::grouped(points.len(), numbered.iter().map(|&[from, to]| (from, to)));
    let heading = |from: usize, to: u32| bearing(points[to as usize] - points[from]);
    for from in 0..points.len() {
        let range = exits.range(from);
        exits.items_mut()[range]
            .sort_unstable_by(|&a, &b| heading(from, a).total_cmp(&heading(from, b)));
    }

    let mut used = vec![false; edges.len()];
    let mut on_path = vec![false; points.len()];
    let mut path: Vec<usize> = Vec::new();
    let mut ring = Vec::new();
    for start in 0..points.len() {
        for mut exit in exits.range(start) {
            let mut here = start;
            while !std::mem::replace(&mut used[exit], true) {
                path.push(here);
                on_path[here] = true;
                let from = std::mem::replace(&mut here, exits.items()[exit] as usize);
                ring.clear();
                while on_path[here] {
                    let point = path.pop().expect("a point on the path is in it");
                    on_path[point] = false;
                    ring.push(unsnap(points[point]));
                }
                if !ring.is_empty() {
                    ring.reverse();
                    emit(&mut ring);
                }
                if path.is_empty() {
                    break;
                }
                // Where rings touch, the sharpest left turn stays with the same piece of region.
                let choices = exits.range(here);
                let turn = if choices.len() == 1 {
                    0
                } else {
                    let back = heading(here, from as u32);
                    exits[here].partition_point(|&to| heading(here, to) < back)
                };
                let (before, after) = (choices.start..choices.start + turn, choices.skip(turn));
                exit = (before.rev().chain(after.rev()).find(|&exit| !used[exit]))
                    .expect("an edge leaves each point that one enters");
            }
        }
    }
}
