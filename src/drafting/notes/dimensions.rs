//! Overall sizes, on lines beside the model's bounding box.

use glam::{DVec2, DVec3};

use super::marks::{ARROW, Notes, Purpose, TEXT};
use crate::compose::Scene;
use crate::drafting::spec::Spec;
use crate::drawing::{Anchor, text_width};
use crate::geom::tolerance::{COINCIDENT, COPLANAR};
use crate::view::{Pose, View};

/// In millimetres: from the drawing to a dimension line, from the model to an extension line, and
/// from a dimension line to the end of its extension lines and to its text.
const STANDOFF: f64 = 10.0;
const GAP: f64 = 1.2;
const OVERSHOOT: f64 = 2.0;
const LIFT: f64 = 1.0;

/// An axis that a view shortens to less than this is seen too nearly end-on to carry a dimension.
const FORESHORTENED: f64 = 0.15;

/// The size of a model along one axis, and where a view shows it. Points are in scene space.
pub struct Dimension {
    text: String,
    /// The ends of the edge of the bounding box that it stands beside.
    corners: [DVec3; 2],
    /// Where each extension line meets the model, or else the corner.
    feet: [DVec3; 2],
    /// The axis along which the extension lines run outward.
    outward: DVec3,
    /// How far it stands from the box, in millimetres on the page.
    pub standoff: f64,
}

/// How far a scene reaches along an axis, as it was designed.
pub struct Reach {
    /// A round surface may bulge past its facets.
    pub ends: [f64; 2],
    /// Whether one cylinder makes both ends.
    pub is_diameter: bool,
}

impl Reach {
    pub fn of(scene: &Scene, axis: usize) -> Self {
        let places = scene.model_points().flatten().map(|point| point[axis]);
        let [min, max] = places
            .fold([f64::INFINITY, f64::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)]);
        let mut reach = Self { ends: [min, max], is_diameter: false };
        for body in scene.bodies() {
            for round in body.rounds().all.iter().filter(|round| !round.is_hollow) {
                let way = (round.ends[1] - round.ends[0]).normalize_or_zero();
                if way.cross(DVec3::AXES[axis]).length() < f64::from(COPLANAR) {
                    continue;
                }
                let slack = 4.0 * body.tolerance.distance;
                let bulges = |by: f64| (-slack..round.sag + slack).contains(&by);
                let [low, high] = [-1.0, 1.0].map(|way| round.ends[0][axis] + way * round.radius);
                if bulges(min - low) {
                    reach.ends[0] = reach.ends[0].min(low);
                }
                if bulges(high - max) {
                    reach.ends[1] = reach.ends[1].max(high);
                }
                reach.is_diameter |= bulges(min - low) && bulges(high - max) && !round.is_half;
            }
        }
        reach
    }
}

impl Dimension {
    /// Every dimension that a view can show, below the image or to its left. One that would lie
    /// nearly along another goes to the opposite side.
    pub fn all(scene: &Scene, pose: &Pose, spec: &Spec) -> Vec<Self> {
        let mut taken: Vec<DVec2> = Vec::new();
        let dimension = |axis| {
            let across = seen(pose, DVec3::AXES[axis]).perp().normalize_or_zero();
            let mut side = across * across.dot(DVec2::new(-1e-3, -1.0)).signum();
            if taken.iter().any(|other| other.dot(side) > 0.9) {
                side = -side;
            }
            Self::new(scene, pose, axis, side, spec).inspect(|_| taken.push(side))
        };
        (0..3).filter_map(dimension).fold(Vec::new(), |mut all, new| {
            if !new.repeats(&all) {
                all.push(new);
            }
            all
        })
    }

    /// The dimension of a scene along `axis`, on the side of the image that `side` points to,
    /// with y up. There is none where the model is flat or the axis is seen end-on.
    pub fn new(scene: &Scene, pose: &Pose, axis: usize, side: DVec2, spec: &Spec) -> Option<Self> {
        let points = || scene.model_points().flatten().copied();
        let (min, max) = (points().reduce(DVec3::min)?, points().reduce(DVec3::max)?);
        let seen = |direction| seen(pose, direction);
        let along = seen(DVec3::AXES[axis]);
        if along.length() < FORESHORTENED || max[axis] - min[axis] < COINCIDENT {
            return None;
        }
        let across = along.perp().normalize() * along.perp().dot(side).signum();
        let reach = |other: usize| seen(DVec3::AXES[other]).dot(across);
        let others = [(axis + 1) % 3, (axis + 2) % 3];
        let mut start = min;
        for other in others {
            start[other] = if reach(other) > 0.0 { max[other] } else { min[other] };
        }
        let mut end = start;
        end[axis] = max[axis];
        let steepest =
            if reach(others[0]).abs() > reach(others[1]).abs() { others[0] } else { others[1] };
        let outward = DVec3::AXES[steepest] * reach(steepest).signum();

        let foot = |corner: DVec3| {
            let in_line = |point: &DVec3| {
                let aside = seen(*point - corner).perp_dot(seen(outward).normalize());
                (point[axis] - corner[axis]).abs().max(aside.abs()) < 100.0 * COINCIDENT
            };
            let heights = points().filter(in_line).map(|point| (point - corner).dot(outward));
            corner + outward * heights.reduce(f64::max).unwrap_or(0.0)
        };
        let Reach { ends: [least, most], is_diameter } = Reach::of(scene, axis);
        let size = stated((most - least) * spec.scene_mm / spec.unit.millimetres());
        let corners = [start, end];
        Some(Self {
            text: if is_diameter { format!("Ø{size}") } else { size },
            corners,
            feet: corners.map(foot),
            outward,
            standoff: STANDOFF,
        })
    }

    /// Whether it is a diameter that one of the `others` states already.
    pub fn repeats(&self, others: &[Self]) -> bool {
        self.text.starts_with('Ø') && others.iter().any(|other| other.text == self.text)
    }

    pub fn draw(&self, view: &View, notes: &mut Notes) {
        let mm = notes.mm;
        let corners = self.corners.map(|corner| view.on_page(corner));
        let Some(along) = (corners[1] - corners[0]).try_normalize() else { return };
        let [from, to] = [0, 1].map(|end| {
            let nudged = view.on_page(self.corners[end] + self.outward * 1e-3);
            let way = (nudged - corners[end]).normalize_or(along.perp());
            let tip = corners[end] + way * self.standoff * mm / way.perp_dot(along).abs().max(0.3);
            let foot = view.on_page(self.feet[end]);
            notes.line(Purpose::Dimensions, [foot + way * GAP * mm, tip + way * OVERSHOOT * mm]);
            tip
        });

        // Text reads from the bottom or from the right.
        let backward = along.x < -1e-9 || (along.x < 1e-9 && along.y > 0.0);
        let (from, to, along) = if backward { (to, from, -along) } else { (from, to, along) };
        let (length, width) = (from.distance(to) / mm, text_width(&self.text, TEXT));
        // Where there is no room between the extension lines, arrows and then text go outside.
        let (inward, tail) = if length < 2.5 * ARROW { (1.0, 2.0 * ARROW) } else { (-1.0, 0.0) };
        let (middle, beyond) = if length < width + 2.0 {
            (length + 1.5 * ARROW + width / 2.0, 1.5 * ARROW + width)
        } else {
            (length / 2.0, 0.0)
        };
        let ends = [from - along * tail * mm, to + along * tail.max(beyond) * mm];
        notes.line(Purpose::Dimensions, ends);
        notes.arrowhead(Purpose::Dimensions, from, along * inward, ARROW);
        notes.arrowhead(Purpose::Dimensions, to, -along * inward, ARROW);
        let at = from + (along * middle - along.perp() * LIFT) * mm;
        let angle = (-along.to_angle().to_degrees() * 1e3).round() / 1e3;
        notes.turned_text(&self.text, at, Anchor::Middle, TEXT, angle);
    }
}

/// The image of a direction, with y up, in the middle of the view.
fn seen(pose: &Pose, direction: DVec3) -> DVec2 {
    pose.homogeneous(pose.origin + direction).0
}

/// A size to two decimals or four digits, whichever is finer, without trailing zeros.
fn stated(size: f64) -> String {
    if !(1e-6..1e12).contains(&size) {
        return format!("{size:.3e}");
    }
    let decimals = (3.0 - size.log10().floor()).max(2.0) as usize;
    format!("{size:.decimals$}").trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_keep_the_digits_that_matter() {
        let sizes = [100.0, 79.999_997, 12.345_6, 1234.567, 0.080_51, 2e15];
        assert_eq!(sizes.map(stated), ["100", "80", "12.35", "1234.57", "0.08051", "2.000e15"]);
    }
}
