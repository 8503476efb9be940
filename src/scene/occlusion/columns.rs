//! A surface as columns of bits along one axis, in which a ray is one load and a count of zeros.

use glam::{Mat3A, Vec3, Vec3A};

/// The cells that a ray passes: what a load of eight bytes holds, wherever it starts in the first.
pub const RUN: u32 = 56;
/// The empty bits before and after each column.
const GAP: usize = 64;

/// A bit for each cubic cell that holds any surface. The outermost cells are empty.
#[derive(Default)]
pub struct Columns {
    /// Takes a scene direction into the frame in which the axis is z.
    pub turn: Mat3A,
    /// With `origin`, takes a scene point to its place, in cells.
    scaled: Mat3A,
    origin: Vec3A,
    /// The place of the last cell.
    last: Vec3A,
    /// The bits from one column to the next along x, and along y.
    strides: [usize; 2],
    bytes: Vec<u8>,
}

impl Columns {
    /// Replaces the contents with `points`, which lie within `bounds`, in cells of a `side`.
    pub fn fill(&mut self, points: &[Vec3], [min, max]: [Vec3; 2], side: f32, axis: Vec3) {
        let (u, v) = axis.any_orthonormal_pair();
        self.turn = Mat3A::from_cols(u.into(), v.into(), axis.into()).transpose();
        self.scaled = self.turn / side;
        let half = self.scaled.abs() * Vec3A::from(max - min) / 2.0 + 1.0;
        self.origin = half - self.scaled * Vec3A::from(min + max) / 2.0;
        self.last = (2.0 * half).ceil();
        let [width, height, depth] = self.last.to_array().map(|last| last as usize + 1);
        let stride = depth + GAP;
        self.strides = [stride, stride * width];
        self.bytes.clear();
        self.bytes.resize((stride * width * height + 2 * GAP) / 8, 0);
        for &point in points {
            let bit = self.bit(self.place(point));
            self.bytes[bit / 8] |= 1 << (bit % 8);
        }
    }

    /// A scene point in cells.
    #[inline(always)]
    pub fn place(&self, point: Vec3) -> Vec3A {
        self.scaled * Vec3A::from(point) + self.origin
    }

    /// The bit of the cell at a place. Outside, it is one from which a run is just as empty.
    #[inline(always)]
    fn bit(&self, at: Vec3A) -> usize {
        // Adding 2^23 leaves the nearest whole number in the low bits, much sooner than a cast does.
        const WHOLE: f32 = (1 << 23) as f32;
        let within = at.max(Vec3A::new(0.0, 0.0, -(RUN as f32))).min(self.last);
        let shifted = within + Vec3A::new(WHOLE, WHOLE, WHOLE + GAP as f32);
        let whole = |number: f32| (number.to_bits() - WHOLE.to_bits()) as usize;
        whole(shifted.x) * self.strides[0] + whole(shifted.y) * self.strides[1] + whole(shifted.z)
    }

    /// The [`RUN`] of bits that begins at a place. Others may follow it.
    #[inline(always)]
    fn run(&self, at: Vec3A) -> u64 {
        let bit = self.bit(at);
        let bytes = self.bytes[bit / 8..].first_chunk().expect("a gap follows each column");
        u64::from_le_bytes(*bytes) >> (bit % 8)
    }

    /// The empty cells from a place on along the axis, up to a [`RUN`].
    #[inline(always)]
    pub fn ahead(&self, at: Vec3A) -> u32 {
        (self.run(at) | 1 << RUN).trailing_zeros()
    }

    /// The same against the axis.
    #[inline(always)]
    pub fn behind(&self, at: Vec3A) -> u32 {
        let run = self.run(at - Vec3A::Z * (RUN - 1) as f32);
        ((run << 1 | 1) << (63 - RUN)).leading_zeros()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_counts_the_cells_to_a_point_from_either_side_and_from_outside() {
        let mut columns = Columns::default();
        columns.fill(&[Vec3::ZERO], [Vec3::splat(-3.0), Vec3::splat(3.0)], 1.0, Vec3::Z);
        let both = |x: f32, z: f32| {
            let at = columns.place(Vec3::new(x, 0.0, z));
            [columns.ahead(at), columns.behind(at)]
        };
        assert_eq!([both(0.0, 0.0), both(0.0, -2.0), both(0.0, 3.0)], [[0, 0], [2, RUN], [RUN, 3]]);
        assert_eq!([both(0.0, -55.0), both(0.0, 55.0)], [[55, RUN], [RUN, 55]]);
        for (x, z) in [(0.0, -400.0), (0.0, 400.0), (1.0, -2.0), (-90.0, 1.0), (90.0, -1.0)] {
            assert_eq!(both(x, z), [RUN; 2]);
        }
    }
}
