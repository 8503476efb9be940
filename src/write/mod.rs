//! A [`Drawing`] as the bytes of a file.

mod common;
mod fig;
mod format;
mod pdf;
mod png;
mod svg;

use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;

use self::common::prepare::Prepared;
pub use self::format::Format;
use crate::drawing::Drawing;

/// Choices that only some formats have.
#[derive(Clone, Debug)]
pub struct Options {
    /// The FIG depths to use, within 0 to 999.
    pub layers: RangeInclusive<u16>,
    /// The pixels to the inch of a PNG. At 96 it has the page's own pixels.
    pub dpi: f64,
}

impl Default for Options {
    fn default() -> Self {
        Self { layers: 0..=999, dpi: 96.0 }
    }
}

/// Writes a drawing. The bytes are the same on every run and with any number of threads.
///
/// They arrive in large blocks, so `out` needs no buffer.
pub fn write(
    drawing: &Drawing,
    format: Format,
    options: &Options,
    out: &mut dyn Write,
) -> Result<()> {
    let page = &Prepared::new(drawing, format);
    match format {
        Format::Svg => svg::write(page, out)?,
        Format::Fig => fig::write(page, &options.layers, out)?,
        Format::Pdf => pdf::write(page, out)?,
        Format::Png => png::write(page, options.dpi, out)?,
    }
    Ok(())
}
