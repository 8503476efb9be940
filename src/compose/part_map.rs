//! A coarse map of which part is seen where, for placing notes clear of the model.

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::body_view::BodyView;
use super::landmarks;
use super::occluder::Overpaint;
use crate::geom::Rect;
use crate::geom::convex::{area, contains, edges, middle};
use crate::view::Placement;

/// Squares along the longer side.
const FINENESS: f64 = 320.0;
/// What a square holds if not a key: nothing, or something that has none or misses its centre.
const FREE: u32 = u32::MAX;
const TAKEN: u32 = u32::MAX - 1;
/// A key's spots are this many squares within it, if it is wide enough, and no more than so many.
const INSET: u8 = 5;
const MOST_SPOTS: usize = 20;

/// Its points are those of the page at a scale of 1, from the camera's axis.
pub struct PartMap {
    corner: DVec2,
    /// The side of a square.
    pub side: f64,
    size: IVec2,
    squares: Vec<u32>,
    /// For each corner of a square, how many above and to the left of it are not free.
    sums: Vec<u32>,
    /// For each key that is seen, points on it at which a leader may end.
    pub spots: FxHashMap<u32, Vec<DVec2>>,
}

impl PartMap {
    /// Maps what is seen within `drawing` on the page. Each part is known by its `key`, if it has one.
    pub(super) fn new<'a, 'b: 'a>(
        bodies: impl Iterator<Item = (&'a BodyView<'b>, Overpaint<'a>)>,
        Placement { scale, origin, .. }: Placement,
        drawing: Rect,
        key: &dyn Fn(u32) -> Option<u32>,
    ) -> Self {
        let side = drawing.size().max_element().max(1.0) / FINENESS;
        let size = (drawing.size() / side).as_ivec2() + 1;
        let (corner, squares) =
            ((drawing.min - origin) / scale, vec![FREE; size.element_product() as usize]);
        let mut map = Self {
            corner,
            side: side / scale,
            size,
            squares,
            sums: Vec::new(),
            spots: FxHashMap::default(),
        };
        // For a part too thin or too covered to own a square, its best cell.
        let mut best = FxHashMap::<u32, ((bool, f64), DVec2)>::default();
        let in_squares = |point: DVec2| (point - drawing.min) / side;
        for (shown, above) in bodies {
            let mut ring = Vec::new();
            landmarks::cells(shown, |cell, _, parts, owner| {
                ring.clear();
                ring.extend(cell.iter().copied().map(in_squares));
                map.fill(&ring, key(owner).unwrap_or(TAKEN));
                for (part, key) in parts.iter().filter_map(|&part| Some((part, key(part)?))) {
                    let merit = (part == owner, area(cell));
                    if best.get(&key).is_none_or(|it| merit > it.0) && !above.covers(middle(cell)) {
                        best.insert(key, (merit, (middle(cell) - origin) / scale));
                    }
                }
            });
            let model = &shown.body.model;
            let position = |vertex: u32| model.positions[vertex as usize];
            let pairs = model.lines.corners.iter().flat_map(|line| line.windows(2));
            for ends in pairs.filter_map(|it| shown.view.segment([it[0], it[1]].map(position))) {
                map.stroke(ends.map(|end| in_squares(end.truncate())));
            }
            for dot in
                model.points.corners.items().iter().filter_map(|&it| shown.view.point(position(it)))
            {
                map.stroke([in_squares(dot.truncate()); 2]);
            }
        }
        map.find_spots();
        for (key, (_, spot)) in best {
            map.spots.entry(key).or_insert(vec![spot]);
        }
        map.sum();
        map
    }

    fn index(&self, square: IVec2) -> Option<usize> {
        let is_within = (square.cmpge(IVec2::ZERO) & square.cmplt(self.size)).all();
        is_within.then(|| (square.y * self.size.x + square.x) as usize)
    }

    /// Gives a key to the squares whose centres a convex polygon holds.
    fn fill(&mut self, ring: &[DVec2], key: u32) {
        let Rect { min, max } = Rect::around(ring.iter().copied());
        let low = (min - 0.5).ceil().as_ivec2().max(IVec2::ZERO);
        let high = (max - 0.5).floor().as_ivec2().min(self.size - 1);
        for y in low.y..=high.y {
            for x in (low.x..=high.x).filter(|&x| contains(ring, IVec2::new(x, y).as_dvec2() + 0.5))
            {
                self.squares[(y * self.size.x + x) as usize] = key;
            }
        }
        edges(ring).for_each(|ends| self.stroke(ends));
    }

    /// Takes the free squares along a segment.
    fn stroke(&mut self, [from, to]: [DVec2; 2]) {
        let steps = (to - from).abs().max_element().min(2.0 * FINENESS) as u32 + 1;
        for at in (0..steps).map(|step| from.lerp(to, f64::from(step) / f64::from(steps))) {
            if let Some(index) = self.index(at.as_ivec2()) {
                self.squares[index] = self.squares[index].min(TAKEN);
            }
        }
    }

    /// Peels each key's squares from its border inward, and keeps some of the last peel.
    fn find_spots(&mut self) {
        let all = (0..self.size.y).flat_map(|y| (0..self.size.x).map(move |x| IVec2::new(x, y)));
        let mut left = Vec::from_iter(
            all.zip(0..).filter(|&(_, index): &(_, usize)| self.squares[index] < TAKEN),
        );
        let mut depths = vec![0; self.squares.len()];
        let mut peels = FxHashMap::<u32, (u8, Vec<DVec2>)>::default();
        for depth in 1..=INSET {
            let is_inner = |&(square, own): &(IVec2, usize)| {
                [
                    IVec2::ONE,
                    IVec2::NEG_ONE,
                    IVec2::new(1, -1),
                    IVec2::new(-1, 1),
                    IVec2::X,
                    IVec2::Y,
                    IVec2::NEG_X,
                    IVec2::NEG_Y,
                ]
                .into_iter()
                .all(|step| {
                    let next = self.index(square + step);
                    next.is_some_and(|it| self.squares[it] == self.squares[own] && depths[it] == 0)
                })
            };
            let (inner, peel): (Vec<_>, Vec<_>) = left.into_iter().partition(is_inner);
            for (square, index) in peel {
                depths[index] = depth;
                let (deepest, spots) = peels.entry(self.squares[index]).or_default();
                if std::mem::replace(deepest, depth) < depth {
                    spots.clear();
                }
                spots.push(self.corner + (square.as_dvec2() + 0.5) * self.side);
            }
            left = inner;
        }
        let some = |spots: Vec<DVec2>| {
            spots.iter().copied().step_by(spots.len().div_ceil(MOST_SPOTS) | 1).collect()
        };
        self.spots = peels.into_iter().map(|(key, (_, spots))| (key, some(spots))).collect();
    }

    fn sum(&mut self) {
        let width = self.size.x as usize + 1;
        self.sums = vec![0; width];
        for row in self.squares.chunks(width - 1) {
            let mut count = 0;
            self.sums.push(0);
            for &square in row {
                count += u32::from(square != FREE);
                self.sums.push(count + self.sums[self.sums.len() - width]);
            }
        }
    }

    /// Whether anything is seen at a point but the key `own`.
    pub fn has_other(&self, point: DVec2, own: Option<u32>) -> bool {
        let index = self.index(((point - self.corner) / self.side).floor().as_ivec2());
        index.is_some_and(|index| self.squares[index] != FREE && Some(self.squares[index]) != own)
    }

    /// Whether nothing is seen in a rectangle.
    pub fn is_free(&self, Rect { min, max }: Rect) -> bool {
        let [low, high] =
            [((min - self.corner) / self.side).floor(), ((max - self.corner) / self.side).ceil()]
                .map(|corner| corner.as_ivec2().clamp(IVec2::ZERO, self.size));
        let sum = |x: i32, y: i32| self.sums[(y * (self.size.x + 1) + x) as usize];
        sum(high.x, high.y) + sum(low.x, low.y) == sum(low.x, high.y) + sum(high.x, low.y)
    }
}
