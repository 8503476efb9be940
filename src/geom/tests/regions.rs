//! Uniting polygons, tracing rings and meeting at junctions.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use super::{distance_to_segment, point, polygon, seeded, winding};
use crate::geom::convex::{Convex, Linear, area, edges};
use crate::geom::junctions::snap;
use crate::geom::tolerance::SAME_BORDER;
use crate::geom::{Junctions, Lists, Rect, Union, rings};

fn cell(x: i32, y: i32) -> [DVec2; 4] {
    let min = IVec2::new(x, y).as_dvec2() * 10.0;
    Rect { min, max: min + 10.0 }.corners()
}

/// A polygon in pieces, which meet at a T wherever a later cut ends on an earlier one.
fn shattered(rng: &mut fastrand::Rng, whole: &[DVec2]) -> Vec<Convex> {
    let mut pieces = vec![Convex::from_slice(whole)];
    for _ in 0..60 {
        let piece = pieces.swap_remove(rng.usize(..pieces.len()));
        let parts = Linear::left_of(point(rng), point(rng)).split(&piece);
        pieces.extend(parts.into_iter().filter(|part| !part.is_empty()));
    }
    pieces
}

fn united<'a>(pieces: impl IntoIterator<Item = &'a [DVec2]>) -> Lists<DVec2> {
    let mut union = Union::default();
    pieces.into_iter().for_each(|piece| union.add_polygon(piece));
    union.finish(SAME_BORDER)
}

#[test]
fn the_pieces_of_a_polygon_unite_into_it_again() {
    seeded(100, |rng| {
        let whole = polygon(rng, 5);
        let region = united(shattered(rng, &whole).iter().map(|piece| &piece[..]));
        assert_eq!(region.len(), 1);
        for corner in &whole {
            assert!(region[0].iter().any(|kept| kept.distance(*corner) < 2.0 * SAME_BORDER));
        }
        for &kept in &region[0] {
            assert!(edges(&whole).any(|edge| distance_to_segment(kept, edge) < 2.0 * SAME_BORDER));
        }
    });
}

#[test]
fn a_union_covers_what_its_pieces_do_and_nothing_else() {
    seeded(100, |rng| {
        let whole = polygon(rng, 8);
        let mut pieces = shattered(rng, &whole);
        pieces.retain(|_| rng.bool());
        let region = united(pieces.iter().map(|piece| &piece[..]));
        for p in (0..200).map(|_| point(rng)) {
            let covered: i32 = pieces.iter().map(|piece| winding(piece, p)).sum();
            assert_eq!(region.iter().map(|ring| winding(ring, p)).sum::<i32>(), covered);
        }
    });
}

#[test]
fn a_frame_has_four_corners_and_a_hole_of_four_however_it_is_gathered() {
    let cells = (0..9).filter(|&i| i != 4).map(|i| cell(i % 3, i / 3));
    for add in [Union::add_polygon, Union::add_tile] {
        let mut halves = [Union::default(), Union::default()];
        cells.clone().enumerate().for_each(|(i, cell)| add(&mut halves[i / 4], &cell));
        let [mut union, other] = halves;
        union.compact();
        union.absorb(other);
        let mut rings: Vec<_> = union.finish(0.0).iter().map(|it| (area(it), it.len())).collect();
        rings.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert_eq!(rings, [(-100.0, 4), (900.0, 4)]);
    }
}

#[test]
fn cells_that_touch_at_a_corner_keep_a_ring_each() {
    let region = united([&cell(0, 0)[..], &cell(1, 1)]);
    assert_eq!(region.iter().map(area).collect::<Vec<_>>(), [100.0, 100.0]);
}

#[test]
fn rings_use_each_edge_once_and_repeat_no_point() {
    seeded(100, |rng| {
        let cells = (0..36).filter(|_| rng.bool()).map(|i| cell(i % 6, i / 6).map(snap));
        let all: Vec<_> = cells.flat_map(|cell| edges(&cell).collect::<Vec<_>>()).collect();
        let mut border: Vec<_> =
            all.iter().copied().filter(|&[a, b]| !all.contains(&[b, a])).collect();
        rng.shuffle(&mut border);
        let mut unused = FxHashSet::from_iter(border.iter().copied());
        rings::trace(&border, |ring| {
            let ring: Vec<_> = ring.iter().copied().map(snap).collect();
            assert_eq!(FxHashSet::from_iter(&ring).len(), ring.len());
            assert!(edges(&ring).all(|edge| unused.remove(&edge)));
        });
        assert!(unused.is_empty());
    });
}

#[test]
fn a_route_passes_the_ends_that_lie_on_its_segment_in_order() {
    let segments = [
        [[0.0, 0.0], [10.0, 0.0]],
        [[7.0, 0.05], [7.0, 5.0]],
        [[3.0, 5.0], [3.0, -0.05]],
        [[5.0, 0.5], [5.0, 5.0]],
        [[10.05, 0.0], [12.0, 0.0]],
    ];
    let junctions = Junctions::new(segments.into_iter().map(|ends| ends.map(DVec2::from)), 0.1);
    let end = |segment, end: usize| junctions.ends(segment)[end];
    assert_eq!(junctions.route(0)[..], [end(0, 0), end(2, 1), end(1, 0), end(4, 0)]);
    assert_eq!(junctions.route(3).len(), 2);
}

#[test]
fn no_end_moves_beyond_reach_to_its_junction() {
    seeded(20, |rng| {
        let segments: Vec<_> = (0..300).map(|_| [point(rng).round(), point(rng).round()]).collect();
        let junctions = Junctions::new(segments.iter().copied(), 3.0);
        let mut moved = 0;
        for (index, ends) in segments.iter().enumerate() {
            for (end, junction) in ends.iter().zip(junctions.ends(index)) {
                let shift = (junctions.points[junction as usize] - end).abs().max_element();
                assert!(shift <= 3.0);
                moved += usize::from(shift > 0.0);
            }
        }
        assert!(moved > 100);
    });
}
