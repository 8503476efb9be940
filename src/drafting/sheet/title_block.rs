//! A sheet's frame and title block.

use glam::DVec2;

use crate::drafting::notes::labels::shortened;
use crate::drafting::notes::marks::{Notes, Purpose, TEXT};
use crate::drafting::spec::{Arrangement, Spec};
use crate::drawing::{Anchor, text_width};
use crate::geom::Rect;
use crate::view::Scale;

/// In millimetres, as are the other sizes here.
pub const SIZE: DVec2 = DVec2::new(126.0, 14.0);
/// The heading and width of each field of text. The projection symbol has the rest.
const FIELDS: [(&str, f64); 3] = [("TITLE", 60.0), ("SCALE", 22.0), ("UNITS", 16.0)];
const HEADING: f64 = 2.2;
const VALUE: f64 = 5.0;
const INSET: f64 = 1.5;
/// The most characters of a title that can be read in its field.
const LONGEST_TITLE: usize = 48;

/// Draws the frame, and the title block in its bottom right corner.
pub fn draw(frame: Rect, spec: &Spec, scale: Scale, how: Arrangement, notes: &mut Notes) {
    let mm = notes.mm;
    let corner = frame.max - SIZE * mm;
    let at = |x: f64, y: f64| corner + DVec2::new(x, y) * mm;
    notes.rectangle(Purpose::Frame, frame);
    notes.line(Purpose::Frame, [at(0.0, SIZE.y), corner, at(SIZE.x, 0.0)]);

    let values =
        [shortened(&spec.title, LONGEST_TITLE), scale.to_string(), spec.unit.name().into()];
    let mut left = 0.0;
    for ((heading, width), value) in FIELDS.into_iter().zip(values) {
        let size = VALUE.min((width - 2.0 * INSET) / text_width(&value, 1.0));
        notes.text(heading, at(left + INSET, 2.4), Anchor::Start, HEADING);
        notes.text(&value, at(left + INSET, 8.8), Anchor::Start, size);
        left += width;
        notes.line(Purpose::TitleBlock, [at(left, 0.0), at(left, SIZE.y)]);
    }
    let heading = match how {
        Arrangement::ThirdAngle => "THIRD ANGLE",
        Arrangement::FirstAngle => "FIRST ANGLE",
    };
    notes.text(heading, at(left + INSET, 2.4), Anchor::Start, HEADING);
    symbol(at((left + SIZE.x) / 2.0, 8.8), how, notes);
}

/// Two views of a cut-off cone, after ISO 5456-2. It narrows to the left, and the view of that end
/// stands on the left in third angle and on the right in first.
fn symbol(centre: DVec2, how: Arrangement, notes: &mut Notes) {
    let radius = 0.9 * TEXT * notes.mm;
    let at = |x: f64, y: f64| centre + DVec2::new(x, y) * radius;
    let end = if how == Arrangement::ThirdAngle { -1.35 } else { 1.35 };
    let cone = [[-1.0, -0.5], [1.0, -1.0], [1.0, 1.0], [-1.0, 0.5], [-1.0, -0.5]];
    notes.line(Purpose::TitleBlock, cone.map(|[x, y]| at(x - end, y)));
    notes.circle(Purpose::TitleBlock, at(end, 0.0), radius);
    notes.circle(Purpose::TitleBlock, at(end, 0.0), radius / 2.0);
    notes.line(Purpose::TitleBlock, [at(-2.7, 0.0), at(2.7, 0.0)]);
    notes.line(Purpose::TitleBlock, [at(end, -1.25), at(end, 1.25)]);
}
