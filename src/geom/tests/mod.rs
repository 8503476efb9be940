//! Unit and property tests of geometry, and the random shapes that they share.

mod collections;
mod convex;
mod lines;
mod regions;
mod triangulate;

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::DVec2;

use super::convex::edges;

/// Runs `case` with each of `count` seeds. The last seed printed is the one that failed.
fn seeded(count: u64, case: impl Fn(&mut Rng)) {
    for seed in 0..count {
        println!("seed {seed}");
        case(&mut Rng::with_seed(seed));
    }
}

/// A point of a page 100 px square.
fn point(rng: &mut Rng) -> DVec2 {
    DVec2::new(rng.f64(), rng.f64()) * 100.0
}

/// `count` rising angles that go once round. From four on, no step reaches half a turn.
fn angles(rng: &mut Rng, count: usize) -> Vec<f64> {
    let start = rng.f64() * TAU;
    (0..count).map(|i| start + (i as f64 + 0.8 * rng.f64()) / count as f64 * TAU).collect()
}

/// A convex polygon with its corners on an ellipse within the page.
fn polygon(rng: &mut Rng, corners: usize) -> Vec<DVec2> {
    let (centre, radii) = (30.0 + point(rng) * 0.4, 5.0 + point(rng) * 0.25);
    angles(rng, corners).into_iter().map(|it| centre + DVec2::from_angle(it) * radii).collect()
}

/// How many times a ring goes round a point.
fn winding(ring: &[DVec2], point: DVec2) -> i32 {
    let turned: f64 = edges(ring).map(|[a, b]| (a - point).angle_to(b - point)).sum();
    (turned / TAU).round() as i32
}

fn distance_to_segment(point: DVec2, [a, b]: [DVec2; 2]) -> f64 {
    let share = (point - a).dot(b - a) / (b - a).length_squared().max(f64::MIN_POSITIVE);
    point.distance(a.lerp(b, share.clamp(0.0, 1.0)))
}
