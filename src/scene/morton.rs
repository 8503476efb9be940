//! The Morton curve, which orders points so that neighbours in space are mostly near in the order.

use glam::DVec3;

const BITS: u32 = 21;

/// A triangle is a sliver if it is longer than this, and this many times as long as it is wide.
const LONG: f64 = 1.0 / 32.0;
const SLENDER: f64 = 16.0;

/// A triangle's place along the curve.
///
/// Slivers whose middles are close can point anywhere, so they go apart, after all others, on a
/// curve through the six dimensions of their two ends.
#[inline]
pub fn triangle_place([a, b, c]: [DVec3; 3]) -> u64 {
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    if min.distance_squared(max) > LONG * LONG {
        let length = |[p, q]: &[DVec3; 2]| p.distance_squared(*q);
        let longer = |best, next| if length(&next) > length(&best) { next } else { best };
        let mut ends = [[b, c], [c, a]].into_iter().fold([a, b], longer);
        if length(&ends) > SLENDER * (b - a).cross(c - a).length() {
            let axis = (max - min).max_position();
            ends.sort_by(|p, q| p[axis].total_cmp(&q[axis]));
            let [first, second] = ends.map(place);
            let digits = |level: u32| (first >> (3 * level) & 7) << 3 | second >> (3 * level) & 7;
            return (BITS - 10..BITS).rev().fold(0b1000, |code, level| code << 6 | digits(level));
        }
    }
    place((min + max) / 2.0)
}

/// A scene point's place along the curve.
#[inline]
pub fn place(point: DVec3) -> u64 {
    let cell = ((point + 0.5) * f64::from(1 << BITS)).as_uvec3();
    let [x, y, z] = cell.to_array().map(|index| spread(index.min((1 << BITS) - 1).into()));
    x << 2 | y << 1 | z
}

/// Puts two zeros before each bit.
#[inline]
fn spread(mut bits: u64) -> u64 {
    bits = (bits | bits << 32) & 0x001f_0000_0000_ffff;
    bits = (bits | bits << 16) & 0x001f_0000_ff00_00ff;
    bits = (bits | bits << 8) & 0x100f_00f0_0f00_f00f;
    bits = (bits | bits << 4) & 0x10c3_0c30_c30c_30c3;
    (bits | bits << 2) & 0x1249_2492_4924_9249
}
