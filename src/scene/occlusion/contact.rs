//! The occlusion of the floor around a model.

use glam::{DVec2, IVec2, Vec3};

use super::REACH;
use crate::geom::convex::edges;
use crate::geom::tolerance::SAME_BORDER;
use crate::geom::{Lists, Rect, Union};
use crate::scene::Floor;

/// How often the samples are blurred for where it is dark, and how often for where it is faint. What
/// is faint comes from afar, and so is smooth, but from few rays.
const BLURS: [usize; 2] = [1, 16];
/// The occlusion from which on it counts as dark.
const DARK: f32 = 0.3;

/// Occlusion on a square grid over the floor, with none along its rim.
pub struct Contact {
    floor: Floor,
    /// The place of the first spot.
    corner: DVec2,
    spacing: f64,
    counts: IVec2,
    values: Vec<f32>,
}

impl Contact {
    /// A grid, as yet without values, over all of the floor that some points can occlude.
    pub(super) fn around(points: &[Vec3], floor: Floor, spacing: f64) -> Self {
        let reach = f64::from(REACH);
        let low = points
            .iter()
            .map(|point| point.as_dvec3())
            .filter(|&point| floor.clearance(point) < reach);
        let places = Rect::around(low.map(|point| floor.place(point, floor.up())));
        let places = if places == Rect::EMPTY { Rect::around([DVec2::ZERO]) } else { places };
        let bounds = places.grown(reach);
        let counts = (bounds.size() / spacing).as_ivec2() + 2;
        Self { floor, corner: bounds.min, spacing, counts, values: Vec::new() }
    }

    fn nodes(&self) -> impl Iterator<Item = IVec2> + use<> {
        let [width, height] = self.counts.into();
        (0..height).flat_map(move |y| (0..width).map(move |x| IVec2::new(x, y)))
    }

    /// The scene points at which it needs values.
    pub(super) fn spots(&self) -> Vec<Vec3> {
        self.nodes().map(|node| self.floor.point(self.place(node.as_dvec2())).as_vec3()).collect()
    }

    /// The same grid with a value for each of its spots.
    pub(super) fn with(self, values: Vec<f32>) -> Self {
        let sharp = (0..BLURS[0]).fold(values, |values, _| self.blurred(&values));
        let soft = (BLURS[0]..BLURS[1]).fold(sharp.clone(), |values, _| self.blurred(&values));
        let mix = |(sharp, soft): (f32, f32)| soft + (sharp - soft) * (sharp / DARK).min(1.0);
        Self { values: sharp.into_iter().zip(soft).map(mix).collect(), ..self }
    }

    fn blurred(&self, values: &[f32]) -> Vec<f32> {
        let width = self.counts.x as usize;
        let mut blurred = vec![0.0; values.len()];
        for row in (width..values.len() - width).step_by(width) {
            let across = |at: usize| values[at - 1] + 2.0 * values[at] + values[at + 1];
            for (value, at) in blurred[row + 1..row + width - 1].iter_mut().zip(row + 1..) {
                *value = (across(at - width) + 2.0 * across(at) + across(at + width)) / 16.0;
            }
        }
        blurred
    }

    fn place(&self, node: DVec2) -> DVec2 {
        self.corner + node * self.spacing
    }

    /// The rings, in places on the floor, around all that has more occlusion than a `level` above 0.
    pub fn above(&self, level: f64) -> Lists<DVec2> {
        let (width, level) = (self.counts.x as usize, level as f32);
        let node = |at: usize| DVec2::new((at % width) as f64, (at / width) as f64);
        let within = |at: usize| self.values[at] > level;
        // Measuring from the inner end gives both triangles of an edge the same point.
        let crossing = |inner: usize, outer: usize| {
            let share = (self.values[inner] - level) / (self.values[inner] - self.values[outer]);
            node(inner).lerp(node(outer), share.clamp(0.01, 0.99).into())
        };
        let mut union = Union::default();
        for at in 0..self.values.len() - width - 1 {
            let [a, b, c, d] = [at, at + 1, at + width + 1, at + width];
            if [b, c, d].iter().all(|&corner| within(corner) == within(a)) {
                continue;
            }
            for triangle in [[a, b, c], [a, c, d]] {
                let leaving = edges(&triangle).find(|&[from, to]| within(from) && !within(to));
                let entering = edges(&triangle).find(|&[from, to]| !within(from) && within(to));
                if let Some(([p, q], [r, s])) = leaving.zip(entering) {
                    union.add_border([crossing(p, q), crossing(s, r)]);
                }
            }
        }
        let mut rings = union.finish(SAME_BORDER);
        rings.items_mut().iter_mut().for_each(|node| *node = self.place(*node));
        rings
    }
}
