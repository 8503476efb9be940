//! The table that says what the balloons' numbers stand for.

use glam::DVec2;

use super::labels::shortened;
use super::marks::{Notes, Purpose, TEXT};
use crate::drawing::{Anchor, text_width};
use crate::geom::Rect;
use crate::scene::PartsList;

const HEADINGS: [&str; 3] = ["No.", "Part", "Qty"];
/// In font sizes: the height of a row, the space beside text, and that before the table.
const ROW: f64 = 1.6;
const PADDING: f64 = 0.5;
const GAP: f64 = 1.5;
/// A longer list has smaller text, down to half size, and then goes on in another table.
const ROWS: usize = 20;
const LONGEST_NAME: usize = 32;

/// Lists the items that are drawn, to the right of what is `taken` and within `window`. Returns the
/// room that it would need if all were.
pub fn draw(list: &PartsList, taken: Rect, window: Rect, notes: &mut Notes) -> Rect {
    let size = TEXT * (ROWS as f64 / list.items.len() as f64).clamp(0.5, 1.0);
    let em = size * notes.mm;
    let rows = Vec::from_iter((1..).zip(&list.items).map(|(number, (name, count)): (u32, _)| {
        [number.to_string(), shortened(name, LONGEST_NAME), count.to_string()]
    }));
    // LaTeX's usual font is a little wider.
    let widths = [0, 1, 2].map(|column| {
        let texts = rows.iter().map(|row| &*row[column]).chain([HEADINGS[column]]);
        texts.map(|text| 1.15 * text_width(text, em)).fold(0.0, f64::max) + 2.0 * PADDING * em
    });
    let (width, tables) = (widths.iter().sum::<f64>(), rows.len().div_ceil(2 * ROWS + 10));
    let length = rows.len().div_ceil(tables);
    let whole = DVec2::new(tables as f64 * (width + em) - em, (length + 1) as f64 * ROW * em);
    let wished = DVec2::new(taken.max.x + GAP * em, taken.centre().y - whole.y / 2.0);
    let wanted = Rect { min: wished, max: wished + whole };
    let inset = if window.union(wanted) == window { 0.0 } else { PADDING * em };
    let corner = wished.min(window.max - whole - inset).max(window.min + inset);

    let headings = HEADINGS.map(String::from);
    let drawn = rows.iter().zip(&list.items).filter(|(_, item)| item.1 > 0).map(|it| it.0);
    for (table, rows) in Vec::from_iter(drawn).chunks(length).enumerate() {
        let min = corner + DVec2::X * table as f64 * (width + em);
        let max = min + DVec2::new(width, (rows.len() + 1) as f64 * ROW * em);
        let rules = [min.x + widths[0], max.x - widths[2]];
        notes.rectangle(Purpose::PartsList, Rect { min, max });
        notes.line(Purpose::PartsList, [min.x, max.x].map(|x| DVec2::new(x, min.y + ROW * em)));
        rules
            .into_iter()
            .for_each(|x| notes.line(Purpose::PartsList, [min.with_x(x), max.with_x(x)]));
        for (index, row) in [&headings].into_iter().chain(rows.iter().copied()).enumerate() {
            let y = min.y + (index as f64 + 0.5) * ROW * em;
            let places = [
                (rules[0], -1.0, Anchor::End),
                (rules[0], 1.0, Anchor::Start),
                (max.x, -1.0, Anchor::End),
            ];
            for (text, (rule, side, anchor)) in row.iter().zip(places) {
                notes.text(text, DVec2::new(rule + side * PADDING * em, y), anchor, size);
            }
        }
    }
    Rect { min: corner, max: corner + whole }
}
