//! SVG. The `viewBox` is the rounding grid, so that every coordinate is a short whole number.

mod element;
mod file;
mod fills;
mod limits;
mod names;
mod path;
mod strokes;
mod text;

use std::io::{self, Write};

use self::file::Svg;
use super::common::prepare::{Prepared, PreparedMarks};

pub fn write(page: &Prepared, out: &mut dyn Write) -> io::Result<()> {
    let mut svg = Svg::begin(page, out)?;
    for (index, layer) in page.layers.iter().enumerate() {
        let group = svg.ids.layer(index + 1, layer.name);
        match &layer.marks {
            PreparedMarks::Fills(fills) => svg.fills(group, fills)?,
            PreparedMarks::Strokes(pen, runs) => svg.strokes(group, *pen, runs)?,
            PreparedMarks::Dots(dots) => svg.dots(group, dots)?,
            PreparedMarks::Text(texts) => svg.texts(group, texts)?,
        }
        svg.out.put("</g>\n")?;
    }
    svg.out.put("</svg>\n")
}
