//! Convex polygons and the lines that cut them.

use glam::DVec2;

use super::{point, polygon, seeded, winding};
use crate::geom::Rect;
use crate::geom::convex::{
    Linear, area, contains, cuts, edges, intersect, is_convex, overlap, positive_span, surrounds,
};
use crate::geom::tolerance::ON_LINE;

fn square() -> [DVec2; 4] {
    Rect { min: DVec2::ZERO, max: DVec2::splat(10.0) }.corners()
}

#[test]
fn a_dent_or_a_reversed_ring_is_not_convex() {
    let [a, b, c, d] = square();
    assert!(is_convex(&[a, b, c, d]));
    assert!(is_convex(&[a, a.midpoint(b), b, c, d]));
    assert!(!is_convex(&[a, DVec2::new(5.0, 1e-5), b, c, d]));
    assert!(!is_convex(&[d, c, b, a]));
    assert!(!is_convex(&[a, b]));
}

#[test]
fn the_parts_of_a_split_are_convex_add_up_and_cannot_be_split_again() {
    seeded(500, |rng| {
        let whole = polygon(rng, 7);
        // Lines through corners, and a hair from them, are the hard ones.
        let hair = DVec2::X * ON_LINE * [0.0, 0.5, 2.0, 1e8][rng.usize(..4)];
        let line = Linear::left_of(whole[0] + hair, whole[rng.usize(1..7)]);
        let [inside, outside] = line.split(&whole);
        assert!((area(&inside) + area(&outside) - area(&whole)).abs() < 1e-9);
        assert!([&inside, &outside].iter().all(|part| part.is_empty() || is_convex(part)));
        assert!(!line.sides(&inside).outside && !line.sides(&outside).inside);
    });
}

#[test]
fn an_intersection_and_its_leftovers_hold_each_point_once() {
    seeded(200, |rng| {
        let (whole, window) = (polygon(rng, 6), polygon(rng, 3));
        if !overlap(&whole, window.as_array().unwrap()) {
            return assert!(
                (0..500).map(|_| point(rng)).all(|p| winding(&whole, p) * winding(&window, p) == 0)
            );
        }
        let mut rest = Vec::new();
        let shared = intersect(&whole, &window, |piece| rest.push(piece));
        assert!(area(&shared) > 0.0 && rest.iter().all(|piece| is_convex(piece)));
        for p in (0..500).map(|_| point(rng)) {
            let (in_whole, in_window) = (winding(&whole, p), winding(&window, p));
            assert_eq!(winding(&shared, p), in_whole * in_window);
            assert_eq!(
                rest.iter().map(|it| winding(it, p)).sum::<i32>(),
                in_whole * (1 - in_window)
            );
            assert_eq!(contains(&whole, p), in_whole == 1);
        }
    });
}

#[test]
fn shapes_that_only_touch_neither_overlap_nor_cut() {
    let [a, b, c, d] = square();
    let hair = DVec2::X * ON_LINE / 2.0;
    assert!(!overlap(&[a, b, c], &[a, c, d]));
    assert!(!overlap(&square(), &[b - hair, DVec2::new(20.0, 5.0), c - hair]));
    assert!(overlap(&square(), &[b - hair * 8.0, DVec2::new(20.0, 5.0), c]));
    assert!(cuts([a, c], &square()));
    assert!(!cuts([a, b], &square()) && !cuts([c, c * 2.0], &square()));
    assert!(contains(&square(), b + hair) && !surrounds(&square(), b.midpoint(c) - hair));
}

#[test]
fn a_function_through_a_triangle_takes_its_values() {
    seeded(100, |rng| {
        let corners = *polygon(rng, 3).as_array().unwrap();
        let values = [(); 3].map(|()| rng.f64());
        let function = Linear::through(corners, values);
        let other = Linear::left_of(point(rng), point(rng));
        for (corner, value) in corners.into_iter().zip(values) {
            assert!((function.at(corner) - value).abs() < 1e-9);
            assert!((function.minus(&other).at(corner) - value + other.at(corner)).abs() < 1e-9);
        }
    });
}

#[test]
fn a_chord_along_a_shared_edge_belongs_to_one_polygon() {
    let [a, b, c, d] = square();
    for line in [Linear::left_of(a, c), Linear::left_of(c, a)] {
        let chords = [[a, b, c], [a, c, d]].map(|triangle| line.chord(&triangle));
        let lengths: Vec<_> = chords.iter().flatten().map(|[p, q]| p.distance(*q)).collect();
        assert_eq!(lengths, [a.distance(c)]);
    }
}

#[test]
fn a_span_is_clipped_where_its_function_changes_sign() {
    for (values, span, clipped) in [
        ([1.0, 2.0], [0.1, 0.9], Some([0.1, 0.9])),
        ([1.0, -3.0], [0.0, 1.0], Some([0.0, 0.25])),
        ([-1.0, 1.0], [0.0, 0.75], Some([0.5, 0.75])),
        ([-1.0, 1.0], [0.0, 0.25], None),
        ([-1.0, -1.0], [0.0, 1.0], None),
    ] {
        assert_eq!(Some(positive_span(values, span)).filter(|[a, b]| a < b), clipped);
    }
}

#[test]
fn area_is_signed_and_keeps_its_precision_far_from_the_origin() {
    let mut ring = square().map(|corner| corner + 1e12);
    assert_eq!(area(&ring), 100.0);
    ring.reverse();
    assert_eq!(area(&ring), -100.0);
    assert_eq!(edges(&[1, 2, 3]).collect::<Vec<_>>(), [[3, 1], [1, 2], [2, 3]]);
    assert_eq!(area(&[]), 0.0);
}
