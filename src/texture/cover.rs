//! Which parts of an image are used.

use std::ops::Range;

use glam::IVec2;
use smallvec::SmallVec;

use crate::geom::Rect;
use crate::model::Wrap;

const BLOCKS: i64 = 128;

/// A bit for each block of the image.
pub struct Cover([u128; BLOCKS as usize]);

impl Default for Cover {
    fn default() -> Self {
        Self([0; _])
    }
}

impl Cover {
    /// Marks a box, which may reach beyond the image.
    pub fn add(&mut self, Rect { min, max }: Rect, wrap: [Wrap; 2]) {
        let [across, down] = [0, 1].map(|axis| blocks(min[axis], max[axis], wrap[axis]));
        runs(down).flatten().for_each(|row| self.0[row as usize] |= across);
    }

    /// The share of the image that is marked.
    pub fn share(&self) -> f64 {
        f64::from(self.0.iter().map(|row| row.count_ones()).sum::<u32>()) / BLOCKS.pow(2) as f64
    }

    /// The stretches of row `y`, in a grid of `size`, that are within `margin` texels of a mark.
    pub fn spans(&self, size: IVec2, y: i32, margin: i32) -> SmallVec<[Range<i32>; 8]> {
        let (width, height) = (i64::from(size.x), i64::from(size.y));
        let block = |y: i32| (i64::from(y) * BLOCKS / height).clamp(0, BLOCKS - 1) as usize;
        let rows = &self.0[block(y - margin)..=block(y + margin + 1)];
        let mut spans = SmallVec::<[Range<i32>; 8]>::new();
        for run in runs(rows.iter().fold(0, |all, row| all | row)) {
            let [start, end] = [run.start, run.end].map(|it| (it * width / BLOCKS) as i32);
            let (start, end) = ((start - margin).max(0), (end + margin + 1).min(size.x));
            match spans.last_mut() {
                Some(last) if last.end >= start => last.end = end,
                _ => spans.push(start..end),
            }
        }
        spans
    }
}

/// The blocks along one axis that a stretch falls on.
fn blocks(low: f64, high: f64, wrap: Wrap) -> u128 {
    let bits = |first: i64, last: i64| (u128::MAX << first) & (u128::MAX >> (BLOCKS - 1 - last));
    let [first, last] = [low, high].map(|it| (it * BLOCKS as f64).floor() as i64);
    if wrap == Wrap::Clamp || (first >= 0 && last < BLOCKS) {
        return bits(first.clamp(0, BLOCKS - 1), last.clamp(0, BLOCKS - 1));
    }
    if last.saturating_sub(first) >= BLOCKS {
        return u128::MAX;
    }
    let (start, end) = (first.rem_euclid(BLOCKS), last.rem_euclid(BLOCKS));
    let bits = if start <= end { bits(start, end) } else { bits(start, BLOCKS - 1) | bits(0, end) };
    if wrap == Wrap::Mirror { bits | bits.reverse_bits() } else { bits }
}

/// The runs of set bits.
fn runs(mut bits: u128) -> impl Iterator<Item = Range<i64>> {
    std::iter::from_fn(move || {
        let start = (bits != 0).then(|| bits.trailing_zeros())?;
        let end = start + (bits >> start).trailing_ones();
        bits &= u128::MAX.checked_shl(end).unwrap_or(0);
        Some(start.into()..end.into())
    })
}
