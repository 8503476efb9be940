//! Joins segments that meet end to end into polylines that go as straight on as they can.

use glam::DVec2;
use smallvec::SmallVec;

use crate::geom::tolerance::SAME_LINE;
use crate::geom::{Junctions, Lists, simplify_line};

/// With more exits than this, as at the hub of a fan, each goes on along the one halfway round.
const CROWDED: usize = 12;

/// The polylines of some segments on the page.
pub fn polylines(segments: &[[DVec2; 2]]) -> Lists<DVec2> {
    let junctions = Junctions::new(segments.iter().copied(), SAME_LINE);
    let links = (0..segments.len()).map(|segment| junctions.ends(segment));
    chain(
        &Vec::from_iter(links.filter(|[start, end]| start != end)),
        &junctions.points,
        2.0 * SAME_LINE,
    )
}

/// The fewest polylines along `links` between `points`, but for closed ones. They leave out points that
/// are within `straight` of a line.
pub fn chain(links: &[[u32; 2]], points: &[DVec2], straight: f64) -> Lists<DVec2> {
    let at = |exit: usize| points[links[exit / 2][exit % 2] as usize];
    let (mut lines, mut line) = (Lists::default(), Vec::new());
    walk(
        links,
        points,
        |_, _| false,
        |exits| {
            line.clear();
            line.push(at(exits[0]));
            line.extend(exits.iter().map(|exit| at(exit ^ 1)));
            if line[0] == line[line.len() - 1] {
                begin_at_a_corner(&mut line);
            }
            simplify_line(&mut line, straight);
            lines.push(line.iter().copied());
        },
    );
    lines
}

/// Visits the fewest walks along `links`, each as its exits. An exit is twice its link's number, plus
/// 1 if it leaves by the link's second end. Links that belong `together` follow one another if they can.
pub fn walk(
    links: &[[u32; 2]],
    points: &[DVec2],
    together: impl Fn(usize, usize) -> bool,
    mut visit: impl FnMut(&[usize]),
) {
    let at = |exit: usize| points[links[exit / 2][exit % 2] as usize];
    let heading = |exit: usize| (at(exit ^ 1) - at(exit)).normalize_or_zero();
    let mut exits: Vec<(u32, u32)> = links.as_flattened().iter().copied().zip(0..).collect();
    exits.sort_unstable();
    let mut onward = vec![usize::MAX; exits.len()];
    let mut pair = |a: usize, b: usize| (onward[a], onward[b]) = (b, a);
    for junction in exits.chunk_by(|a, b| a.0 == b.0) {
        let mut left: SmallVec<[usize; CROWDED]> =
            junction.iter().map(|it| it.1 as usize).collect();
        if left.len() > CROWDED {
            left.sort_by(|&a, &b| heading(a).to_angle().total_cmp(&heading(b).to_angle()));
            left.iter().zip(&left[left.len().div_ceil(2)..]).for_each(|(&a, &b)| pair(a, b));
            continue;
        }
        while left.len() > 1 {
            let choices = (1..left.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
            let turn = |&(a, b): &(usize, usize)| {
                heading(left[a]).dot(heading(left[b]))
                    - f64::from(together(left[a] / 2, left[b] / 2))
            };
            let (a, b) = choices.min_by(|a, b| turn(a).total_cmp(&turn(b))).unwrap_or((1, 0));
            pair(left.remove(a), left.remove(b));
        }
    }

    let (mut walk, mut used) = (Vec::new(), vec![false; links.len()]);
    let open = (0..onward.len()).filter(|&exit| onward[exit] == usize::MAX);
    for mut exit in open.chain(exits.iter().map(|it| it.1 as usize)) {
        walk.clear();
        while exit != usize::MAX && !std::mem::replace(&mut used[exit / 2], true) {
            walk.push(exit);
            exit = onward[exit ^ 1];
        }
        if !walk.is_empty() {
            visit(&walk);
        }
    }
}

/// Turns a closed line so that no straight stretch is split where it begins.
fn begin_at_a_corner(line: &mut Vec<DVec2>) {
    line.pop();
    let corner = (0..line.len())
        .min_by(|&a, &b| (line[a].x + 0.7 * line[a].y).total_cmp(&(line[b].x + 0.7 * line[b].y)));
    line.rotate_left(corner.unwrap_or(0));
    line.push(line[0]);
}
