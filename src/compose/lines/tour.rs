//! Orders polylines so that a pen travels little between them.

use glam::DVec2;

use crate::geom::{Lists, PointTree};

/// The longest run of lines that is tried in reverse.
const WINDOW: usize = 48;
const PASSES: usize = 2;

/// A line in the tour.
#[derive(Clone, Copy)]
struct Leg {
    line: usize,
    reversed: bool,
    /// Where the pen goes down and comes up.
    ends: [DVec2; 2],
}

/// The lines in a good order and direction: always on to the nearest end, then improved by
/// reversing short runs (2-opt).
pub fn order(lines: Lists<DVec2>) -> Lists<DVec2> {
    let ends = Vec::from_iter(lines.iter().map(|line| [line[0], line[line.len() - 1]]));
    let points = |(line, reversed): (usize, bool)| {
        let line = &lines[line];
        (0..line.len()).map(move |i| line[if reversed { line.len() - 1 - i } else { i }])
    };
    plan(&ends).map(points).collect()
}

/// The same for `lines` that are given by their ends: each one's index, and whether it is reversed.
pub fn plan(lines: &[[DVec2; 2]]) -> impl Iterator<Item = (usize, bool)> + use<> {
    let mut tree = PointTree::new(lines.as_flattened().iter().copied());
    let mut drawn = vec![false; lines.len()];
    let mut legs: Vec<Leg> = Vec::with_capacity(lines.len());
    let mut pen = DVec2::ZERO;
    while let Some(end) = tree.nearest(pen, |end| !drawn[end as usize / 2]) {
        let (line, reversed) = (end as usize / 2, end % 2 == 1);
        let [first, last] = lines[line];
        legs.push(Leg {
            line,
            reversed,
            ends: if reversed { [last, first] } else { [first, last] },
        });
        drawn[line] = true;
        pen = if reversed { first } else { last };
    }
    for _ in 0..PASSES {
        improve(&mut legs);
    }
    legs.into_iter().map(|leg| (leg.line, leg.reversed))
}

fn improve(legs: &mut [Leg]) {
    for first in 1..legs.len() {
        for last in first..(first + WINDOW).min(legs.len() - 1) {
            let (before, start) = (legs[first - 1].ends[1], legs[first].ends[0]);
            let (end, after) = (legs[last].ends[1], legs[last + 1].ends[0]);
            let saved = before.distance(start) + end.distance(after);
            if before.distance(end) + start.distance(after) < saved {
                legs[first..=last].reverse();
                for leg in &mut legs[first..=last] {
                    leg.reversed ^= true;
                    leg.ends.reverse();
                }
            }
        }
    }
}
