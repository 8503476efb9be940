//! Simplifying polylines, and ruling polygons.

use glam::DVec2;

use super::{distance_to_segment, point, polygon, seeded};
use crate::geom::convex::{Linear, area, contains};
use crate::geom::{Rect, Ruling, simplify_line, simplify_ring};

#[test]
fn a_simplified_line_keeps_its_ends_and_stays_within_the_tolerance() {
    seeded(200, |rng| {
        let (mut at, mut heading) = (point(rng), 0.0);
        let step = |_| {
            heading += (rng.f64() - 0.5) * if rng.u8(..20) == 0 { 6.0 } else { 0.1 };
            at += DVec2::from_angle(heading) * rng.f64();
            at
        };
        let line: Vec<_> = (0..200).map(step).collect();
        let mut simple = line.clone();
        simplify_line(&mut simple, 0.1);
        assert!(simple.len() < line.len() / 3);
        assert_eq!((simple.first(), simple.last()), (line.first(), line.last()));
        for &point in &line {
            assert!(simple.array_windows().any(|&ends| distance_to_segment(point, ends) <= 0.1));
        }
    });
}

#[test]
fn a_line_that_turns_back_keeps_its_tip_and_loses_its_repeats() {
    for (line, simple) in [
        (&[][..], &[][..]),
        (&[1.0, 1.0], &[1.0]),
        (&[0.0, 0.0, 1.0, 2.0, 2.0, 3.0], &[0.0, 3.0]),
        (&[0.0, 2.0, 5.0, 1.0], &[0.0, 5.0, 1.0]),
    ] {
        let mut line: Vec<_> = line.iter().map(|&x| DVec2::splat(x)).collect();
        simplify_line(&mut line, 0.1);
        assert_eq!(line.iter().map(|point| point.x).collect::<Vec<_>>(), simple);
    }
}

#[test]
fn a_ring_keeps_only_its_corners_wherever_it_begins() {
    let [a, b, c, d] = Rect { min: DVec2::ZERO, max: DVec2::new(8.0, 2.0) }.corners();
    for start in 0..7 {
        let mut ring = vec![a, a.midpoint(b), b, b.midpoint(c), c, c.midpoint(d), d];
        ring.rotate_left(start);
        simplify_ring(&mut ring, 1e-3);
        assert_eq!((ring.len(), area(&ring)), (4, 16.0));
    }
}

#[test]
fn a_ruling_fills_a_polygon_evenly_and_joins_across_its_pieces() {
    seeded(100, |rng| {
        let (whole, spacing) = (polygon(rng, 6), 0.1);
        let ruling = Ruling::new(rng.f64() * 360.0, spacing);
        let strokes = ruling.join(ruling.across(&whole).collect(), 0.0);
        assert!(strokes.iter().flatten().all(|&end| contains(&whole, end)));
        let length: f64 = strokes.iter().map(|[a, b]| a.distance(*b)).sum();
        assert!((length * spacing / area(&whole) - 1.0).abs() < 0.01);

        let pieces = Linear::left_of(whole[0], whole[3]).split(&whole);
        let joined = ruling.join(pieces.iter().flat_map(|it| ruling.across(it)).collect(), 0.0);
        assert_eq!(joined.len(), strokes.len());
        let mut ends = joined.iter().flatten().zip(strokes.iter().flatten());
        assert!(ends.all(|(a, b)| a.distance(*b) < 1e-6));
    });
}

#[test]
fn a_ruling_at_45_degrees_rises_to_the_right_as_the_page_is_seen() {
    let way = Ruling::new(45.0, 1.0).point(0, 2f64.sqrt());
    assert!(way.abs_diff_eq(DVec2::new(1.0, -1.0), 1e-12));
}
