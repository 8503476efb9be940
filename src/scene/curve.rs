//! The Morton curve, which orders points so that neighbours in space are mostly near in the order.

use glam::DVec3;

const BITS: u32 = 21;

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
