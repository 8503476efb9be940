//! A [`Drawing`] as the bytes of a file.

mod common;
#[cfg(feature = "dxf")]
mod dxf;
mod fig;
mod format;
mod latex;
mod pdf;
mod png;
mod svg;

use std::cell::LazyCell;
use std::io::Write;
use std::ops::RangeInclusive;

use anyhow::Result;

use self::common::fonts::Fonts;
use self::common::prepare::Prepared;
pub use self::format::Format;
pub use self::latex::check_pdf_name;
use crate::drawing::Drawing;
use crate::warning::{EmptyCause, Warning};

/// Choices that only some formats have.
#[derive(Clone, Debug)]
pub struct Options {
    /// The FIG depths to use, within 0 to 999.
    pub layers: RangeInclusive<u16>,
    /// The pixels to the inch of a PNG. At 96 it has the page's own pixels.
    pub dpi: f64,
    /// The name by which [`Format::PdfTex`] includes its [`Format::PdfUnderTex`].
    pub pdf_name: String,
}

impl Default for Options {
    fn default() -> Self {
        Self { layers: 0..=999, dpi: 96.0, pdf_name: "figure.pdf".into() }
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
    with_warnings(drawing, format, options, out).map(drop)
}

/// Does what [`write()`] does, and tells of anything in the drawing that the file fails to show.
pub fn with_warnings(
    drawing: &Drawing,
    format: Format,
    options: &Options,
    out: &mut dyn Write,
) -> Result<Vec<Warning>> {
    let underlay = (format == Format::PdfUnderTex).then(|| latex::underlay(drawing));
    let page = &Prepared::new(underlay.as_ref().unwrap_or(drawing), format);
    let fonts = LazyCell::new(|| Fonts::for_page(page));
    match format {
        Format::Svg => svg::write(page, out)?,
        Format::Fig => fig::write(page, &options.layers, out)?,
        Format::PdfTex => latex::write(page, &options.pdf_name, out)?,
        Format::Pdf | Format::PdfUnderTex => pdf::write(page, &fonts, out)?,
        Format::Png => png::write(page, &fonts, options.dpi, out)?,
        #[cfg(feature = "dxf")]
        Format::Dxf => dxf::write(page, out)?,
    }
    let lost = page.lost_all_with_fills.then_some(Warning::Empty(EmptyCause::OnlyFills));
    Ok(lost.into_iter().chain(LazyCell::get(&fonts).and_then(Fonts::warning)).collect())
}
