//! A [`Drawing`] as the bytes of a file.

mod cut;
mod fig;
mod font;
mod grid;
mod holes;
mod pdf;
mod png;
mod stream;
mod svg;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;

use crate::drawing::{Drawing, Fills, Layer, Shape};

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Format {
    /// Scalable Vector Graphics
    Svg,
    /// XFig 3.2
    Fig,
    /// One vector page, ready for LaTeX
    Pdf,
    /// A raster preview
    Png,
}

impl Format {
    /// The format that a path's extension names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Svg, Self::Fig, Self::Pdf, Self::Png]
            .into_iter()
            .find(|format| extension.eq_ignore_ascii_case(format.extension()))
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Svg => "svg",
            Self::Fig => "fig",
            Self::Pdf => "pdf",
            Self::Png => "png",
        }
    }

    /// Whether its bytes would garble a terminal.
    pub fn is_binary(self) -> bool {
        matches!(self, Self::Pdf | Self::Png)
    }
}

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
    match format {
        Format::Svg => svg::write(drawing, out)?,
        Format::Fig => fig::write(drawing, options, out)?,
        Format::Pdf => pdf::write(drawing, out)?,
        Format::Png => png::write(drawing, options, out)?,
    }
    Ok(())
}

/// The width in pixels of the stroke that a shape gets in its own colour. Without it,
/// anti-aliasing lets the page show between neighbours.
///
/// The least width leaves a faint trace of the seams; more would fatten a bare silhouette.
/// On a smooth surface even a trace stands out.
fn seam_width(fills: &Fills) -> f64 {
    if fills.banded { 1.0 } else { fills.outline_width.clamp(0.4, 1.0) }
}

/// A seam stroke would swamp a hairline, and show as a darker rim on a translucent shape.
fn has_seam_stroke(shape: &Shape, hairline: bool) -> bool {
    !hairline && shape.opacity >= 1.0
}

/// A shape's opacity with its layer's.
fn opacity(fills: &Fills, shape: &Shape) -> f64 {
    f64::from(shape.opacity) * fills.glass.as_ref().map_or(1.0, |glass| glass.opacity)
}

/// The layers that have something in them.
fn inked_layers(drawing: &Drawing) -> impl Iterator<Item = &Layer> + Clone {
    drawing.layers.iter().filter(|layer| !layer.marks.is_empty())
}

/// A user's text with a stand-in for each character that would end a line or break a file.
fn printable(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    text.chars().map(shown).collect()
}
