//! An SVG file on its way out.

use std::io::{self, Write};

use svg::Document;

use super::limits::Paced;
use super::names::{Ids, start_tag};
use crate::write::common::grid::Grid;
use crate::write::common::prepare::Prepared;

pub struct Svg<'a> {
    pub out: Paced<'a>,
    pub grid: Grid,
    pub ids: Ids,
}

impl<'a> Svg<'a> {
    /// Opens the root element, and paints the background.
    pub fn begin(page: &Prepared, out: &'a mut dyn Write) -> io::Result<Self> {
        let (mut out, grid) = (Paced::new(out), Grid::for_page(page));
        let (unit, per_pixel) = if page.physical { ("mm", 25.4 / 96.0) } else { ("", 1.0) };
        let stated = |pixels: f64| format!("{}{unit}", Grid { per_pixel }.length(pixels));
        let [width, height] = page.size.to_array().map(|side| grid.length(side));
        let root = Document::new()
            .set("xmlns:inkscape", "http://www.inkscape.org/namespaces/inkscape")
            .set("width", stated(page.size.x))
            .set("height", stated(page.size.y))
            .set("viewBox", (0, 0, width, height));
        out.put(start_tag(root))?;
        if let Some(color) = page.background {
            out.put(format!("<rect width=\"{width}\" height=\"{height}\" fill=\"{color}\"/>\n"))?;
        }
        Ok(Self { out, grid, ids: Ids::default() })
    }
}
