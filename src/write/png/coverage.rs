//! Which samples a shape covers, at a cost that follows its outline and not its area.

use std::ops::Range;

use glam::DVec2;

/// Samples along each side of a pixel.
pub const SAMPLES: usize = 4;

/// A bit for each sample of a pixel, column by column.
pub type Mask = u16;

/// The outline of one shape within some rows of pixels. Lengths are in samples.
pub struct Coverage {
    rows: Range<usize>,
    width: f64,
    /// Where the outline crosses rows of samples. From the highest bits down: the row of pixels, the
    /// first sample past the outline, the row within the pixel, and whether the outline rises.
    crossings: Vec<u64>,
}

/// The first sample at or past a place, within `0..=limit`.
#[inline]
fn first_sample(at: f64, limit: f64) -> usize {
    // `ceil` is a library call on baseline x86-64; a cast is one instruction.
    let at = (at - 0.5).clamp(0.0, limit);
    at as usize + usize::from((at as usize as f64) < at)
}

impl Coverage {
    /// For these `rows` of an image that is `width` pixels wide.
    pub fn new(width: usize, rows: Range<usize>) -> Self {
        let rows = rows.start * SAMPLES..rows.end * SAMPLES;
        Self { rows, width: (width * SAMPLES) as f64, crossings: Vec::new() }
    }

    /// Adds one edge of a ring. All its edges that meet the rows must be added, in any order.
    #[inline]
    pub fn add_edge(&mut self, from: DVec2, to: DVec2) {
        let rises = to.y < from.y;
        // Measuring from the top gives the shapes on both sides of an edge the same samples.
        let (top, bottom) = if rises { (to, from) } else { (from, to) };
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        for row in self.rows_between(top.y, bottom.y) {
            self.cross(row, top.x + (row as f64 + 0.5 - top.y) * slope, rises);
        }
    }

    /// Adds all that is within `radius` of a segment.
    pub fn add_stroke(&mut self, from: DVec2, to: DVec2, radius: f64) {
        let (top, bottom) = if to.y < from.y { (to, from) } else { (from, to) };
        let rows = self.rows_between(top.y - radius, bottom.y + radius);
        if rows.is_empty() {
            return;
        }
        let along = bottom - top;
        let (slope, aside) = (along.x / along.y, along.normalize_or(DVec2::X).perp() * radius);
        for row in rows {
            // Each side is the round end at the top, a straight stretch, and the end at the bottom.
            let side = |aside: DVec2, sign: f64| {
                let y = row as f64 + 0.5;
                let end = if y <= top.y + aside.y {
                    top
                } else if y >= bottom.y + aside.y {
                    bottom
                } else {
                    return top.x + aside.x + (y - top.y - aside.y) * slope;
                };
                end.x + sign * (radius * radius - (y - end.y) * (y - end.y)).max(0.0).sqrt()
            };
            self.cross(row, side(aside, -1.0), true);
            self.cross(row, side(-aside, 1.0), false);
        }
    }

    #[inline]
    fn rows_between(&self, top: f64, bottom: f64) -> Range<usize> {
        let limit = self.rows.end as f64;
        first_sample(top, limit).max(self.rows.start)..first_sample(bottom, limit)
    }

    #[inline]
    fn cross(&mut self, row: usize, x: f64, rises: bool) {
        let (row, x) = ((row - self.rows.start) as u64, first_sample(x, self.width) as u64);
        self.crossings.push((row / 4) << 32 | x << 3 | (row % 4) << 1 | u64::from(rises));
    }

    /// Visits runs of pixels in which the same samples are wound around, each with its row counted
    /// from the first. The outline is then forgotten.
    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, Range<usize>, Mask)) {
        self.crossings.sort_unstable();
        let (mut windings, mut inside, mut next) = ([0i32; SAMPLES], 0, 0);
        for in_pixel in self.crossings.chunk_by(|a, b| a >> 5 == b >> 5) {
            let (row, pixel) = ((in_pixel[0] >> 32) as usize, (in_pixel[0] as u32 >> 5) as usize);
            if inside != 0 && next < pixel {
                visit(row, next..pixel, inside);
            }
            let mut mask = inside;
            for &crossing in in_pixel {
                let (column, line) = (crossing >> 3 & 3, (crossing >> 1 & 3) as usize);
                windings[line] += if crossing & 1 == 1 { 1 } else { -1 };
                let whole_line: Mask = 0x1111 << line;
                inside = inside & !whole_line | if windings[line] != 0 { whole_line } else { 0 };
                let onward = Mask::MAX << (column * 4);
                mask = mask & !onward | inside & onward;
            }
            next = pixel + 1;
            if mask != 0 {
                visit(row, pixel..next, mask);
            }
        }
        self.crossings.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geom::convex::edges;

    /// Fails unless just those samples of a 10 by 6 pixel window are covered that are `within`.
    fn assert_covers(add: impl Fn(&mut Coverage), within: impl Fn(DVec2) -> bool) {
        let (mut coverage, mut masks) = (Coverage::new(10, 2..8), [[0; 10]; 6]);
        add(&mut coverage);
        coverage.drain(|row, run, mask| run.for_each(|pixel| masks[row][pixel] ^= mask));
        for (x, y) in (0..40).flat_map(|x| (8..32).map(move |y| (x, y))) {
            let covered = masks[y / 4 - 2][x / 4] >> (x % 4 * 4 + y % 4) & 1 == 1;
            assert_eq!(covered, within(DVec2::new(x as f64, y as f64) + 0.5), "{x}, {y}");
        }
    }

    #[test]
    fn strokes_and_triangles_cover_just_the_samples_within_them() {
        let mut random = fastrand::Rng::with_seed(5);
        for round in 0..600 {
            let [a, b, c] = [(); 3].map(|()| DVec2::new(random.f64(), random.f64()) * 60.0 - 10.0);
            let end = [b, b, b.with_y(a.y), b.with_x(a.x), a][round % 5];
            let radius = 0.3 + 8.0 * random.f64();
            assert_covers(
                |coverage| coverage.add_stroke(a, end, radius),
                |point| {
                    let share = (point - a).dot(end - a) / a.distance_squared(end).max(1e-300);
                    point.distance(a.lerp(end, share.clamp(0.0, 1.0))) < radius
                },
            );
            assert_covers(
                |coverage| edges(&[a, b, c]).for_each(|[from, to]| coverage.add_edge(from, to)),
                |point| {
                    let left =
                        |[from, to]: &[DVec2; 2]| (*to - *from).perp_dot(point - *from) > 0.0;
                    edges(&[a, b, c]).filter(left).count() % 3 == 0
                },
            );
        }
    }
}
