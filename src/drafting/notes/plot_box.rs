//! The far sides of the bounding box, with a grid and ticks, as behind the plot of a surface.

use glam::{DVec2, DVec3};

use super::marks::{Notes, Purpose, TEXT};
use super::ticks::ticks;
use crate::compose::SceneView;
use crate::drawing::{Anchor, text_width};
use crate::geom::tolerance::COINCIDENT;
use crate::scene::Space;
use crate::view::View;

/// In millimetres: the font size of numbers, the length of a tick, about how far apart ticks are,
/// and the shortest edge that has any.
const NUMBERS: f64 = 0.85 * TEXT;
const TICK: f64 = 1.2;
const PITCH: f64 = 9.0;
const SHORTEST: f64 = 4.0;

/// All points are in scene space.
pub struct PlotBox {
    /// What the model does not hide of its edges, and of its grid.
    edges: Vec<[DVec3; 2]>,
    grid: Vec<[DVec3; 2]>,
    scales: Vec<Graduation>,
}

/// An edge on the box's outline, and the numbers along it.
struct Graduation {
    name: &'static str,
    ends: [DVec3; 2],
    ticks: Vec<(DVec3, String)>,
}

fn with(mut point: DVec3, axis: usize, value: f64) -> DVec3 {
    point[axis] = value;
    point
}

impl PlotBox {
    /// The box of a space. Notes take `mm` pixels of the view for a millimetre.
    pub fn new(space: &Space, shown: &SceneView, view: &View, mm: f64) -> Self {
        let corners = space.bounds.map(|corner| space.place(corner));
        // Seen edge-on, a pair of sides still needs one to bound the others.
        let is_far = |axis: usize, end: usize| {
            let toward = view.pose.toward_eye(corners[end])[axis];
            if end == 0 { toward > -COINCIDENT } else { toward <= -COINCIDENT }
        };
        let (mut edges, mut grid, mut scales) = (Vec::new(), Vec::new(), Vec::new());
        for (axis, name) in ["x", "y", "z"].into_iter().enumerate() {
            let others = [(axis + 1) % 3, (axis + 2) % 3];
            let mut outline = Vec::new();
            for sides in [[0, 0], [0, 1], [1, 0], [1, 1]] {
                let moved = |at, i: usize| with(at, others[i], corners[sides[i]][others[i]]);
                let ends = corners.map(|corner| (0..2).fold(corner, moved));
                let far = [0, 1].map(|i| is_far(others[i], sides[i]));
                edges.extend((far[0] || far[1]).then_some(ends));
                outline.extend((far[0] != far[1]).then_some(ends));
            }
            // Numbers go below the box, or else to its left.
            let place = |ends: &[DVec3; 2]| {
                let [from, to] = ends.map(|end| view.on_page(end));
                let is_upright = (to - from).y.abs() > 3.0 * (to - from).x.abs();
                if is_upright { -from.midpoint(to).x } else { from.midpoint(to).y }
            };
            let Some(ends) = outline.into_iter().max_by(|a, b| place(a).total_cmp(&place(b)))
            else {
                continue;
            };
            let Some([from, to]) = view.segment(ends) else { continue };
            let length = (to - from).truncate().length() / mm;
            let range = space.bounds.map(|corner| corner[axis]);
            if length < SHORTEST || !(range[1] - range[0]).is_normal() {
                continue;
            }
            let at = |value| with(ends[0], axis, space.place(DVec3::splat(value))[axis]);
            let values = ticks(range, (length / PITCH).clamp(4.0, 7.0).floor()).into_iter();
            let ticks = Vec::from_iter(values.map(|(value, text)| (at(value), text)));
            let is_inner = |at: &f64| ends.iter().all(|end| (end[axis] - at).abs() > 1e-3);
            for level in ticks.iter().map(|tick| tick.0[axis]).filter(is_inner) {
                for (wall, end) in others.into_iter().flat_map(|wall| [(wall, 0), (wall, 1)]) {
                    let line =
                        corners.map(|it| with(with(it, axis, level), wall, corners[end][wall]));
                    grid.extend(is_far(wall, end).then_some(line));
                }
            }
            scales.push(Graduation { name, ends, ticks });
        }
        let [edges, grid] = [edges, grid]
            .map(|lines| lines.into_iter().flat_map(|it| shown.unhidden(it)).collect());
        Self { edges, grid, scales }
    }

    pub fn draw(&self, view: &View, notes: &mut Notes) {
        for (lines, purpose) in [(&self.grid, Purpose::BoxGrid), (&self.edges, Purpose::Box)] {
            lines.iter().for_each(|ends| notes.line(purpose, ends.map(|end| view.on_page(end))));
        }
        self.scales.iter().for_each(|scale| scale.draw(view, notes));
    }
}

impl Graduation {
    fn draw(&self, view: &View, notes: &mut Notes) {
        let (mm, [from, to]) = (notes.mm, self.ends.map(|end| view.on_page(end)));
        let along = (to - from).normalize_or(DVec2::X);
        let out = along.perp() * along.perp().dot(from - view.on_page(DVec3::ZERO)).signum();
        let half =
            |text: &str| DVec2::new(text_width(text, NUMBERS) / 2.0 + 0.3, 0.5 * NUMBERS) * mm;
        let widest = self.ticks.iter().map(|tick| half(&tick.1)).fold(DVec2::ZERO, DVec2::max);
        // Where numbers would touch, only some ticks have one.
        let needed = (2.1 * widest / along.abs()).min_element();
        let pitch = self
            .ticks
            .get(1)
            .map_or(needed, |next| view.on_page(next.0).distance(view.on_page(self.ticks[0].0)));
        let stride = (needed / pitch).ceil().max(1.0) as usize;
        for (index, (point, text)) in
            self.ticks.iter().enumerate().filter(|it| view.point(it.1.0).is_some())
        {
            let at = view.on_page(*point);
            notes.line(Purpose::Box, [at, at + out * TICK * mm]);
            let centre = at + out * (1.4 * TICK * mm + half(text).dot(out.abs()));
            if index % stride == 0 {
                notes.clear_text(text, centre, NUMBERS);
            }
        }
        let beyond = 1.4 * TICK * mm + 2.0 * widest.dot(out.abs()) + 0.6 * TEXT * mm;
        notes.text(self.name, from.midpoint(to) + out * beyond, Anchor::Middle, TEXT);
    }
}
