//! A grid of squares over the page.

use glam::DVec2;

use super::Rect;
use super::convex::Convex;

/// Squares of one size, with a corner at the origin.
#[derive(Clone, Copy, Debug)]
pub struct Squares {
    /// The length of a side.
    pub side: f64,
}

impl Squares {
    /// The squares that a convex polygon reaches into, row by row.
    pub fn over(self, polygon: &[DVec2]) -> impl Iterator<Item = Rect> {
        let numbers = move |low: f64, high: f64| {
            let numbers = (low / self.side).floor() as i64..(high / self.side).ceil() as i64;
            numbers.map(move |number| [number, number + 1].map(|line| line as f64 * self.side))
        };
        let all = Rect::around(polygon.iter().copied());
        numbers(all.min.y, all.max.y).flat_map(move |[top, bottom]| {
            let row = Rect { min: all.min.with_y(top), max: all.max.with_y(bottom) };
            let Rect { min, max } = Rect::around(row.clip(polygon));
            numbers(min.x, max.x).map(move |[left, right]| Rect {
                min: DVec2::new(left, top),
                max: DVec2::new(right, bottom),
            })
        })
    }
}

impl Rect {
    /// The part of a convex polygon within it, which may be empty.
    pub fn clip(self, polygon: &[DVec2]) -> Convex {
        let sides = [
            (self.min, DVec2::X),
            (self.min, DVec2::Y),
            (self.max, -DVec2::X),
            (self.max, -DVec2::Y),
        ];
        sides.into_iter().fold(polygon.into(), |rest: Convex, (origin, gradient)| {
            let [inside, _] = super::convex::Linear { origin, value: 0.0, gradient }.split(&rest);
            inside
        })
    }
}
