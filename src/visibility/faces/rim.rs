//! Cuts a piece along the rim of what covers it.

use glam::DVec2;
use smallvec::SmallVec;

use crate::geom::convex::{Convex, Linear, cuts, middle};
use crate::visibility::patch::Rim;

/// Above this many rim edges, a cell is halved first. Cutting along a long convex rim edge by edge
/// would take quadratic time.
const LONG_RIM: usize = 12;

/// Cuts a piece along the rim of what covers some of it, and keeps the cells that may not be covered.
pub fn cut_along(
    rim: Rim,
    piece: &[DVec2],
    covered: impl Fn(DVec2) -> bool,
    kept: &mut Vec<Convex>,
) {
    if rim.is_empty() {
        return;
    }
    let mut cells: SmallVec<[_; 4]> = smallvec::smallvec![(Convex::from_slice(piece), rim)];
    while let Some((cell, mut rim)) = cells.pop() {
        let (halves, along_rim) = match halve(&cell, &rim) {
            Some(halves) => (halves, false),
            None => {
                let [a, b] = rim.swap_remove(rim.len() / 2);
                (share_out(&Linear::left_of(a, b), &cell, &rim), true)
            }
        };
        for ((half, rim), beyond_rim) in halves.into_iter().zip([false, along_rim]) {
            // With no rim in the cell, one point speaks for all of it.
            if !rim.is_empty() {
                cells.push((half, rim));
            } else if !half.is_empty() && (beyond_rim || !covered(middle(&half))) {
                kept.push(half);
            }
        }
    }
}

/// The two sides of a cell, each with the rim edges that pass through it.
fn share_out(line: &Linear, cell: &[DVec2], rim: &Rim) -> [(Convex, Rim); 2] {
    line.split(cell).map(|half| {
        let rim = rim.iter().copied().filter(|&edge| cuts(edge, &half)).collect();
        (half, rim)
    })
}

/// Halves a cell across a long rim, if that leaves each half with clearly less of it.
fn halve(cell: &[DVec2], rim: &Rim) -> Option<[(Convex, Rim); 2]> {
    if rim.len() <= LONG_RIM {
        return None;
    }
    let mut middles: Vec<DVec2> = rim.iter().map(|edge| middle(edge)).collect();
    let halves = share_out(&Linear::median(&mut middles)?, cell, rim);
    halves.iter().all(|half| 4 * half.1.len() <= 3 * rim.len()).then_some(halves)
}
