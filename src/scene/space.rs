//! Scene space: the model's own, moved and scaled so that its bounding box is centred on the origin
//! with a diagonal of 1. Map coordinates then keep their precision, and tolerances need no unit.

use glam::DVec3;

use crate::model::Model;

/// The link between model space and scene space.
#[derive(Clone, Copy, Debug)]
pub struct Space {
    /// The least and greatest corner of the model's bounding box, in model space.
    pub bounds: [DVec3; 2],
    centre: DVec3,
    /// Half the diagonal, as the whole could overflow.
    radius: f64,
}

impl Space {
    /// The space of all that a model draws. Unused vertices do not count.
    pub fn of(model: &Model) -> Self {
        let nothing = [DVec3::INFINITY, DVec3::NEG_INFINITY];
        let [min, max] = (model.positions.iter().zip(used(model)))
            .filter(|(_, used)| *used)
            .fold(nothing, |[min, max], (&p, _)| [min.min(p), max.max(p)]);
        let [min, max] = if min.is_finite() { [min, max] } else { [DVec3::ZERO; 2] };
        let half = max / 2.0 - min / 2.0;
        let longest = half.max_element();
        let radius = if longest > 0.0 { (half / longest).length() * longest } else { 0.5 };
        Self { bounds: [min, max], centre: min + half, radius: radius.min(f64::MAX) }
    }

    /// The same at the scale of a space that is no smaller.
    pub fn at_scale_of(self, other: &Self) -> Self {
        Self { radius: other.radius, ..self }
    }

    /// The corners of the bounding box, in scene space.
    pub fn corners(&self) -> [DVec3; 8] {
        let [min, max] = self.bounds.map(|corner| self.place(corner));
        std::array::from_fn(|i| {
            DVec3::select([i & 1, i & 2, i & 4].map(|bit| bit > 0).into(), max, min)
        })
    }

    /// A point of model space in scene space.
    pub fn place(&self, point: DVec3) -> DVec3 {
        (point - self.centre) / self.radius / 2.0
    }

    /// The length in model space of one unit of scene space.
    pub fn unit(&self) -> f64 {
        2.0 * self.radius
    }
}

/// Which of a model's vertices are drawn.
pub(super) fn used(model: &Model) -> Vec<bool> {
    let mut used = vec![false; model.positions.len()];
    for elements in [&model.faces, &model.lines, &model.points] {
        elements.corners.items().iter().for_each(|&vertex| used[vertex as usize] = true);
    }
    used
}
