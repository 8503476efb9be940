//! Where a section was taken, as a neighbouring view shows it.

use glam::DVec2;

use super::marks::{Notes, Purpose};
use crate::drawing::Anchor;
use crate::geom::Rect;
use crate::geom::convex::positive_span;
use crate::scene::Plane;
use crate::view::View;

/// The letter that links the line to its view.
pub const LETTER: &str = "A";
/// How far the line reaches past the drawing, in millimetres.
pub const OVERHANG: f64 = 7.0;
/// The lengths of its thick ends and of its arrows, and its letters' font size.
const END: f64 = 4.5;
const ARROW: f64 = 8.0;
const TEXT: f64 = 5.0;

/// Draws a chain line across `drawing`, with arrows that point the way the section is seen.
/// A plane that is not seen edge-on is shown where it passes the middle of the model's depth.
pub fn draw(plane: Plane, view: &View, drawing: Rect, notes: &mut Notes) {
    let (mm, taken) = (notes.mm, notes.obstacles().lines);
    let toward_eye = view.pose.toward_eye(plane.normal);
    let normal = plane.normal.reject_from(toward_eye);
    let point = normal * plane.offset / normal.length_squared();
    let through = view.on_page(point);
    let sight = (view.on_page(point - normal) - through).normalize();
    let along = sight.perp();

    let room = drawing.grown(OVERHANG * mm);
    let reach = through.distance(room.centre()) + room.size().length();
    let [a, b] = [-reach, reach].map(|distance| through + along * distance);
    let within = |span, axis: usize| {
        let span = positive_span([a, b].map(|end| end[axis] - room.min[axis]), span);
        positive_span([a, b].map(|end| room.max[axis] - end[axis]), span)
    };
    let ends = (0..2).fold([0.0, 1.0], within).map(|share| a.lerp(b, share));
    notes.line(Purpose::CuttingLine, ends);
    for (end, inward) in [(ends[0], along), (ends[1], -along)] {
        let tip = end + sight * ARROW * mm;
        notes.line(Purpose::CuttingLineEnds, [end + inward * END * mm, end, tip]);
        notes.arrowhead(Purpose::CuttingLineEnds, tip, sight, ARROW / 2.0);
        // The letter steps past any extension line that it would touch.
        let is_clear = |at: &DVec2| {
            let room = Rect::around([*at]).grown(0.5 * TEXT * mm);
            !taken.iter().any(|&ends| Rect::around(ends).meets(room))
        };
        let mut places = (0..20).map(|step| tip + sight * (TEXT * 0.7 + f64::from(step)) * mm);
        let at = places.find(is_clear).unwrap_or(tip + sight * TEXT * 0.7 * mm);
        notes.text(LETTER, at, Anchor::Middle, TEXT);
    }
}
