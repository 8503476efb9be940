//! A sheet's frame and title block.

use glam::DVec2;
use indexmap::IndexMap;

use crate::drafting::notes::labels::shortened;
use crate::drafting::notes::marks::{Notes, Purpose, TEXT};
use crate::drafting::spec::{Arrangement, Spec};
use crate::drawing::{Anchor, text_width};
use crate::geom::Rect;
use crate::view::Scale;

/// In millimetres, as are the other sizes here.
const SIZE: DVec2 = DVec2::new(126.0, 14.0);
/// The heading and width of each field of text. The projection symbol has the rest.
const FIELDS: [(&str, f64); 3] = [("TITLE", 60.0), ("SCALE", 22.0), ("UNITS", 16.0)];
const HEADING: f64 = 2.2;
const VALUE: f64 = 5.0;
const INSET: f64 = 1.5;
/// The most characters of a title that can be read in its field.
const LONGEST_TITLE: usize = 48;

/// A further field is a whole number of thirds of the block wide, in a row of this height.
const THIRD: f64 = SIZE.x / 3.0;
const ROW: f64 = 10.0;
const LONGEST_VALUE: usize = 120;

/// What a title block says.
pub struct TitleBlock {
    how: Arrangement,
    title: String,
    /// Above the usual fields, from the top: each field's heading, text and width.
    rows: Vec<Vec<(String, String, f64)>>,
}

impl TitleBlock {
    pub fn new(fields: &[(String, String)], how: Arrangement, spec: &Spec) -> Self {
        let mut fields = IndexMap::<_, _>::from_iter(
            fields.iter().map(|(key, text)| (key.to_uppercase(), text)),
        );
        let title =
            shortened(fields.shift_remove(FIELDS[0].0).unwrap_or(&spec.title), LONGEST_TITLE);
        let mut rows: Vec<Vec<(String, String, f64)>> = Vec::new();
        let used = |row: &[(String, String, f64)]| row.iter().map(|field| field.2).sum::<f64>();
        for (heading, text) in fields {
            let (heading, text) =
                (shortened(&heading, LONGEST_TITLE), shortened(text, LONGEST_VALUE));
            let needed = text_width(&heading, HEADING).max(text_width(&text, TEXT)) + 2.0 * INSET;
            let field = (heading, text, (needed / THIRD).ceil().min(3.0) * THIRD);
            match rows.last_mut().filter(|row| used(row) + field.2 <= SIZE.x) {
                Some(row) => row.push(field),
                None => rows.push(vec![field]),
            }
        }
        for row in &mut rows {
            let stretch = SIZE.x / used(row);
            row.iter_mut().for_each(|field| field.2 *= stretch);
        }
        Self { how, title, rows }
    }

    pub fn size(&self) -> DVec2 {
        SIZE + DVec2::Y * ROW * self.rows.len() as f64
    }

    /// Draws the frame, and the block in its bottom right corner.
    pub fn draw(&self, frame: Rect, spec: &Spec, scale: Scale, notes: &mut Notes) {
        let (mm, size) = (notes.mm, self.size());
        let at = |x: f64, y: f64| frame.max + (DVec2::new(x, y) - size) * mm;
        notes.rectangle(Purpose::Frame, frame);
        notes.line(Purpose::Frame, [at(0.0, size.y), at(0.0, 0.0), at(size.x, 0.0)]);

        let values = [self.title.clone(), scale.to_string(), spec.unit.name().into()];
        let usual = FIELDS.into_iter().zip(values).map(|(it, text)| (it.0.into(), text, it.1));
        let projection = match self.how {
            Arrangement::ThirdAngle => "THIRD ANGLE",
            Arrangement::FirstAngle => "FIRST ANGLE",
        };
        let rest = SIZE.x - FIELDS.iter().map(|field| field.1).sum::<f64>();
        let usual = Vec::from_iter(usual.chain([(projection.into(), String::new(), rest)]));
        let rows = self.rows.iter().map(|row| (row, ROW, 6.6, TEXT));
        let mut top = 0.0;
        for (row, height, middle, font) in rows.chain([(&usual, SIZE.y, 8.8, VALUE)]) {
            if top > 0.0 {
                notes.line(Purpose::TitleBlock, [at(0.0, top), at(size.x, top)]);
            }
            let mut left = 0.0;
            for (heading, text, width) in row {
                if left > 0.0 {
                    notes.line(Purpose::TitleBlock, [at(left, top), at(left, top + height)]);
                }
                notes.text(heading, at(left + INSET, top + 2.4), Anchor::Start, HEADING);
                if !text.is_empty() {
                    let font = font.min((width - 2.0 * INSET) / text_width(text, 1.0));
                    notes.text(text, at(left + INSET, top + middle), Anchor::Start, font);
                }
                left += width;
            }
            top += height;
        }
        symbol(at(size.x - rest / 2.0, size.y - SIZE.y + 8.8), self.how, notes);
    }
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
