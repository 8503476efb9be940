//! Path data in the fewest bytes: whole numbers, relative moves, implied commands.

use crate::drawing::{Arc, Curve, Path};
use crate::write::common::grid::{Grid, Point, push_integer};

/// The most that one `a` command turns by, in radians. A reader finds the centre from the rounded
/// ends, which magnifies their error without bound toward half a turn, and twofold at this.
const SHARPEST_ARC: f64 = 2.1;

/// The `d` attribute of one path, appended to a buffer.
pub struct PathData<'a> {
    out: &'a mut Vec<u8>,
    start: usize,
    at: Point,
    /// The command that further numbers would repeat.
    implied: u8,
}

impl<'a> PathData<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Self { start: out.len(), out, at: Point::ZERO, implied: 0 }
    }

    /// The bytes so far.
    pub fn len(&self) -> usize {
        self.out.len() - self.start
    }

    /// Adds a closed ring, begun so that its longest side is the one that `z` draws for free.
    pub fn ring(&mut self, ring: &[Point]) {
        let Some(&last) = ring.last() else { return };
        let (mut before, mut longest, mut first) = (last, 0, 0);
        for (index, &point) in ring.iter().enumerate() {
            let side = (point - before).abs();
            let cost = side.x.saturating_mul(side.y);
            if cost > longest {
                (longest, first) = (cost, index);
            }
            before = point;
        }
        self.closed(ring[first], ring[first + 1..].iter().chain(&ring[..first]));
    }

    /// Adds a polyline, which keeps its start because a pen begins there.
    pub fn line(&mut self, line: &[Point]) {
        match line {
            [] => {}
            [first, rest @ .., last] if first == last && rest.len() > 1 => {
                self.closed(*first, rest.iter());
            }
            [first, rest @ ..] => {
                self.move_to(*first);
                rest.iter().for_each(|&point| self.line_to(point));
            }
        }
    }

    /// Adds a path that has curves.
    pub fn curved(&mut self, path: Path, grid: Grid) {
        let start = grid.point(path.points()[0]);
        self.move_to(start);
        for segment in path.segments() {
            let to = grid.point(segment.to);
            match segment.curve {
                None => self.line_to(to),
                Some(Curve::Cubic(controls)) => {
                    self.cubic_to(controls.map(|it| grid.point(it)), to)
                }
                Some(Curve::Arc(arc)) => {
                    let stops = arc.turns(SHARPEST_ARC).map(|stop| grid.point(stop));
                    stops.chain([to]).for_each(|stop| self.arc_to(&arc, grid, stop));
                }
            }
        }
        if self.at == start {
            self.out.push(b'z');
        }
    }

    fn cubic_to(&mut self, controls: [Point; 2], to: Point) {
        let [first, second, last] = [controls[0], controls[1], to].map(|point| point - self.at);
        self.command(b'c', first.x);
        [first.y, second.x, second.y, last.x, last.y]
            .into_iter()
            .for_each(|it| self.further_number(it));
        self.at = to;
    }

    /// Goes along less than half of the ellipse of `arc`.
    fn arc_to(&mut self, arc: &Arc, grid: Grid, to: Point) {
        let (radii, step) = (grid.point(arc.radii), to - self.at);
        self.command(b'a', radii.x);
        self.further_number(radii.y);
        // Enough decimals that the tips move by less than a step.
        let fineness = 10f64.powi((radii.x - radii.y).abs().max(10).ilog10() as i32 - 1);
        let tilt = if radii.x == radii.y { 0.0 } else { arc.tilt.to_degrees().rem_euclid(180.0) };
        let (tilt, clockwise) = ((tilt * fineness).round() / fineness, u8::from(arc.sweep > 0.0));
        self.out.extend(format!(" {tilt} 0 {clockwise}").bytes());
        self.further_number(step.x);
        self.further_number(step.y);
        self.at = to;
    }

    /// Adds a line of no length, which a round cap makes a dot.
    pub fn dot(&mut self, centre: Point) {
        self.line(&[centre, centre]);
    }

    #[inline]
    fn closed<'p>(&mut self, first: Point, rest: impl Iterator<Item = &'p Point>) {
        self.move_to(first);
        rest.for_each(|&point| self.line_to(point));
        self.out.push(b'z');
        self.at = first;
    }

    #[inline]
    fn move_to(&mut self, point: Point) {
        self.out.push(b'm');
        push_integer(self.out, point.x - self.at.x);
        self.further_number(point.y - self.at.y);
        (self.at, self.implied) = (point, b'l');
    }

    #[inline]
    fn line_to(&mut self, point: Point) {
        match (point - self.at).into() {
            (x, 0) => self.command(b'h', x),
            (0, y) => self.command(b'v', y),
            (x, y) => {
                self.command(b'l', x);
                self.further_number(y);
            }
        }
        self.at = point;
    }

    #[inline]
    fn command(&mut self, letter: u8, number: i64) {
        if self.implied == letter {
            self.further_number(number);
        } else {
            self.implied = letter;
            self.out.push(letter);
            push_integer(self.out, number);
        }
    }

    #[inline]
    fn further_number(&mut self, number: i64) {
        self.out.push(if number < 0 { b'-' } else { b' ' });
        push_integer(self.out, number.abs());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn path_data_has_no_needless_byte() {
        let mut out = Vec::new();
        let mut path = PathData::new(&mut out);
        path.ring(&[(10, 10), (20, 10), (20, 30), (10, 30)].map(Point::from));
        path.ring(&[(0, 0), (90, 80), (85, 82)].map(Point::from));
        path.line(&[(1, 1), (2, 3), (2, 5), (0, 0)].map(Point::from));
        path.dot(Point::new(4, 4));
        let expected = "m10 10h10v20h-10zm80 70-5 2-85-82zm-89-79 1 2v2l-2-5m4 4h0";
        assert_eq!(String::from_utf8(out).unwrap(), expected);
    }
}
