//! Path data in the fewest bytes: whole numbers, relative moves, implied commands.

use crate::write::grid::{Point, push_integer};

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
