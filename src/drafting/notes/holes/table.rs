//! The table of holes: for each kind its callout, and then where each hole's mouth is.

use glam::DVec2;

use super::words::AXES;
use crate::drafting::notes::marks::{Notes, Purpose};
use crate::drafting::notes::symbols;
use crate::drawing::{Anchor, text_width};
use crate::geom::Rect;

/// In millimetres, as are all sizes here.
const TEXT: f64 = 2.8;
const ROW: f64 = 4.2;
const PADDING: f64 = 1.2;
const NARROWEST: f64 = 58.0;
/// Between the parts of a table that is too long, and around it.
pub const GAP: f64 = 3.0;

enum Row {
    /// Text across all columns, and whether it goes on from the row above.
    Words(String, bool),
    Cells([String; 4]),
}

pub struct Table {
    rows: Vec<Row>,
    width: f64,
}

impl Table {
    /// Each kind has the lines of its callout, and a tag and three coordinates for each hole.
    pub fn new(kinds: Vec<(Vec<String>, Vec<[String; 4]>)>, datum: String) -> Self {
        let cells = kinds.iter().flat_map(|kind| kind.1.as_flattened());
        let cells = cells.map(|cell| 4.0 * (text_width(cell, TEXT) + 2.0 * PADDING));
        let lines = kinds.iter().flat_map(|kind| &kind.0).chain([&datum]);
        let room = |line: &String| symbols::width(line, TEXT) + 2.0 * PADDING;
        let width = lines.map(room).chain(cells).fold(NARROWEST, f64::max);
        let mut rows = Vec::new();
        for (lines, holes) in kinds {
            for (index, line) in lines.into_iter().enumerate() {
                match rows.last_mut() {
                    Some(Row::Words(last, _)) if room(&format!("{last}  {line}")) <= width => {
                        *last = format!("{last}  {line}");
                    }
                    _ => rows.push(Row::Words(line, index > 0)),
                }
            }
            rows.extend(holes.into_iter().map(Row::Cells));
        }
        rows.push(Row::Words(datum, false));
        Self { rows, width }
    }

    /// The height that keeps a table from growing much wider than high, or `least`.
    pub fn comfortable_height(&self, least: f64) -> f64 {
        (self.rows.len() as f64 * ROW * self.width).sqrt().max(least)
    }

    /// Its parts, none higher than `height`. A callout stays with its first hole.
    fn parts(&self, height: f64) -> Vec<&[Row]> {
        let most = ((height / ROW) as usize).max(2) - 1;
        let (mut parts, mut rest) = (Vec::new(), &self.rows[..]);
        while rest.len() > most {
            let last_hole = rest[..most].iter().rposition(|row| matches!(row, Row::Cells(_)));
            let (part, after) = rest.split_at(last_hole.map_or(most, |index| index + 1));
            parts.push(part);
            rest = after;
        }
        parts.push(rest);
        parts
    }

    pub fn size(&self, height: f64) -> DVec2 {
        let parts = self.parts(height);
        let rows = parts.iter().map(|part| part.len() + 1).max().unwrap_or(0);
        DVec2::new(parts.len() as f64 * (self.width + GAP) - GAP, rows as f64 * ROW)
    }

    /// Draws it from its top left corner, which is in pixels.
    pub fn draw(&self, corner: DVec2, height: f64, notes: &mut Notes) {
        let (mm, column) = (notes.mm, self.width / 4.0);
        let headings = Row::Cells(["HOLE", AXES[0], AXES[1], AXES[2]].map(String::from));
        for (index, part) in self.parts(height).into_iter().enumerate() {
            let left = index as f64 * (self.width + GAP);
            let at = |x: f64, row: f64| corner + DVec2::new(left + x, row * ROW) * mm;
            let max = at(self.width, (part.len() + 1) as f64);
            notes.rectangle(Purpose::HoleTable, Rect { min: at(0.0, 0.0), max });
            for (y, row) in (0..).map(f64::from).zip([&headings].into_iter().chain(part)) {
                if y > 0.0 && !matches!(row, Row::Words(_, true)) {
                    notes.line(Purpose::HoleTable, [at(0.0, y), at(self.width, y)]);
                }
                match row {
                    Row::Words(text, _) => symbols::write(text, at(PADDING, y + 0.5), TEXT, notes),
                    Row::Cells([tag, numbers @ ..]) => {
                        notes.text(tag, at(PADDING, y + 0.5), Anchor::Start, TEXT);
                        for (x, number) in (1..).map(|it| f64::from(it) * column).zip(numbers) {
                            notes.line(Purpose::HoleTable, [at(x, y), at(x, y + 1.0)]);
                            notes.text(
                                number,
                                at(x + column - PADDING, y + 0.5),
                                Anchor::End,
                                TEXT,
                            );
                        }
                    }
                }
            }
        }
    }
}
