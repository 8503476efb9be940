//! A coarse map of what is on the page around a view.

use glam::DVec2;

use crate::geom::Rect;

/// The side of a cell in millimetres, unless the map would have more than so many along a side.
const CELL: f64 = 0.47;
const MOST_CELLS: f64 = 2000.0;

/// What a cell holds, from least to most in the way.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ink {
    None,
    Model,
    Note,
    Text,
}

pub struct Clearance {
    corner: DVec2,
    cell: f64,
    size: [usize; 2],
    cells: Vec<Ink>,
}

impl Clearance {
    /// An empty map of `area`. All beyond it stays clear.
    pub fn new(area: Rect, mm: f64) -> Self {
        let cell = (CELL * mm).max(area.size().max_element() / MOST_CELLS);
        let size = (area.size() / cell).to_array().map(|cells| cells as usize + 1);
        Self { corner: area.min, cell, size, cells: vec![Ink::None; size[0] * size[1]] }
    }

    fn along(&self, ends: [DVec2; 2]) -> impl Iterator<Item = usize> + use<> {
        let ([a, b], [width, height]) =
            (ends.map(|end| (end - self.corner) / self.cell), self.size);
        let steps = (b - a).abs().max_element().min(2.0 * MOST_CELLS) as usize + 1;
        (0..=steps).filter_map(move |step| {
            let at = a.lerp(b, step as f64 / steps as f64);
            let (x, y) = (at.x as usize, at.y as usize);
            (at.min_element() >= 0.0 && x < width && y < height).then_some(y * width + x)
        })
    }

    fn within(&self, rect: Rect) -> impl Iterator<Item = usize> + use<> {
        let [min, max] = [rect.min, rect.max + self.cell].map(|at| (at - self.corner) / self.cell);
        let range = |axis: usize| min[axis] as usize..self.size[axis].min(max[axis] as usize);
        let (columns, width) = (range(0), self.size[0]);
        range(1).flat_map(move |y| columns.clone().map(move |x| y * width + x))
    }

    pub fn add_line(&mut self, ends: [DVec2; 2], ink: Ink) {
        self.along(ends).for_each(|cell| self.cells[cell] = self.cells[cell].max(ink));
    }

    pub fn add_text(&mut self, room: Rect) {
        self.within(room).for_each(|cell| self.cells[cell] = Ink::Text);
    }

    pub fn is_clear(&self, rect: Rect) -> bool {
        self.within(rect).all(|cell| self.cells[cell] == Ink::None)
    }

    /// What a line would run over, cell by cell.
    pub fn under(&self, ends: [DVec2; 2]) -> impl Iterator<Item = Ink> {
        self.along(ends).map(|cell| self.cells[cell])
    }
}
