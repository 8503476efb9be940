//! Page coordinates rounded to the integers of a file.

use glam::{DVec2, I64Vec2};

use super::prepare::{Prepared, PreparedMarks};
use crate::drawing::Shape;

/// A point of a [`Grid`].
pub type Point = I64Vec2;

/// A square lattice over the page.
#[derive(Clone, Copy)]
pub struct Grid {
    /// Steps to the pixel.
    pub per_pixel: f64,
}

/// How one shape is to be written.
#[derive(Clone, Copy)]
pub struct Rounding {
    pub grid: Grid,
    /// Whether that grid is [`Grid::FINER`] times finer than the page's.
    pub finer: bool,
    /// Whether the shape gets its layer's seam.
    pub stroked: bool,
}

impl Grid {
    /// How much finer the grid of an unsealed shape is than that of other shapes.
    pub const FINER: f64 = 1000.0;

    /// The coarsest round grid that shows no steps when the page is enlarged. A physical page may
    /// be measured or cut, and so is true to a few micrometres.
    pub fn for_page(page: &Prepared) -> Self {
        let striped = (page.layers.iter())
            .any(|layer| matches!(&layer.marks, PreparedMarks::Fills(it) if it.seam.striped));
        let coarsest = match (striped, page.physical) {
            (true, _) => 1000.0,
            (false, true) => 100.0,
            (false, false) => 20.0,
        };
        let needed = (16_000.0 / page.size.max_element()).max(coarsest);
        let round = [20.0, 50.0, 100.0, 200.0, 500.0].into_iter().find(|&steps| steps >= needed);
        Self { per_pixel: round.unwrap_or(1000.0) }
    }

    /// Has `draw` write a shape. It returns whether anything was left after rounding; a shape that
    /// vanishes gets a second try on the finer grid.
    #[inline]
    pub fn shape(self, shape: &Shape, mut draw: impl FnMut(Rounding) -> bool) {
        // A seam would show as a darker rim on a translucent shape.
        let usual = Rounding { grid: self, finer: false, stroked: shape.opacity >= 1.0 };
        if !shape.sealed || !draw(usual) {
            let grid = Self { per_pixel: self.per_pixel * Self::FINER };
            draw(Rounding { grid, finer: true, stroked: false });
        }
    }

    /// A length in steps, to three decimals.
    pub fn length(self, pixels: f64) -> f64 {
        (pixels * self.per_pixel * 1000.0).round() / 1000.0
    }

    /// The nearest grid point.
    #[inline]
    pub fn point(self, point: DVec2) -> Point {
        // `round` is a library call on baseline x86-64; a cast is one instruction.
        let nearest = |value: f64| (value + 0.5f64.copysign(value)) as i64;
        Point::new(nearest(point.x * self.per_pixel), nearest(point.y * self.per_pixel))
    }

    /// Rounds a ring, less the points that enclose nothing. It is empty if it collapses.
    pub fn ring<'a>(self, ring: &[DVec2], scratch: &'a mut Vec<Point>) -> &'a [Point] {
        self.round(ring, scratch, in_line);
        let mut ring = &scratch[..];
        while let [first, second, ..] = *ring
            && let [_, .., before_last, last] = *ring
        {
            if in_line(before_last, last, first) {
                ring = &ring[..ring.len() - 1];
            } else if in_line(last, first, second) {
                ring = &ring[1..];
            } else {
                return ring;
            }
        }
        &[]
    }

    /// Rounds a polyline, less the points it runs straight through. It is empty if it collapses.
    pub fn line<'a>(self, line: &[DVec2], scratch: &'a mut Vec<Point>) -> &'a [Point] {
        self.round(line, scratch, |a, b, c| {
            in_line(a, b, c) && (b - a).signum() == (c - b).signum()
        });
        if scratch.len() < 2 { &[] } else { scratch }
    }

    #[inline]
    fn round(
        self,
        points: &[DVec2],
        rounded: &mut Vec<Point>,
        needless: impl Fn(Point, Point, Point) -> bool,
    ) {
        rounded.clear();
        for &point in points {
            let point = self.point(point);
            while let [.., a, b] = rounded[..]
                && b != point
                && needless(a, b, point)
            {
                rounded.pop();
            }
            if rounded.last() != Some(&point) {
                rounded.push(point);
            }
        }
    }
}

#[inline]
fn in_line(a: Point, b: Point, c: Point) -> bool {
    let (u, v) = (b - a, c - b);
    i128::from(u.x) * i128::from(v.y) == i128::from(u.y) * i128::from(v.x)
}

/// Appends an integer in decimal.
#[inline]
pub fn push_integer(out: &mut Vec<u8>, value: i64) {
    out.extend_from_slice(itoa::Buffer::new().format(value).as_bytes());
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIT: Grid = Grid { per_pixel: 1.0 };

    #[test]
    fn ring_loses_repeated_and_collinear_points_even_across_its_start() {
        let ring = [(2.0, 0.0), (4.0, 0.1), (4.2, 0.0), (4.0, 4.0), (0.0, 0.0), (1.0, 0.0)];
        let corners = [(4, 0), (4, 4), (0, 0)].map(Point::from);
        assert_eq!(UNIT.ring(&ring.map(DVec2::from), &mut Vec::new()), corners);
    }

    #[test]
    fn sliver_thinner_than_the_grid_is_dropped() {
        let ring = [(0.0, 0.0), (9.0, 0.0), (9.0, 0.3), (0.0, 0.3)].map(DVec2::from);
        assert!(UNIT.ring(&ring, &mut Vec::new()).is_empty());
    }

    #[test]
    fn line_that_turns_back_keeps_its_far_end() {
        let line = [(0.0, 0.0), (2.0, 0.0), (5.0, 0.0), (3.0, 0.0)].map(DVec2::from);
        assert_eq!(UNIT.line(&line, &mut Vec::new()), [(0, 0), (5, 0), (3, 0)].map(Point::from));
    }
}
