//! A [`Drawing`] as the bytes of a file.

mod grid;
mod holes;
mod stream;
mod svg;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use clap::ValueEnum;

use crate::drawing::{Drawing, Layer, Shape};

/// A file format for pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// Scalable Vector Graphics
    Svg,
}

impl Format {
    /// The format that a path's extension names, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        Self::from_str(path.extension()?.to_str()?, true).ok()
    }
}

/// Choices that only some formats have.
#[derive(Clone, Debug)]
pub struct Options {
    /// The FIG depths to use, within 0 to 999.
    pub layers: RangeInclusive<u16>,
}

impl Default for Options {
    fn default() -> Self {
        Self { layers: 0..=999 }
    }
}

/// Writes a drawing. The bytes are the same on every run and with any number of threads.
///
/// They arrive in large blocks, so `out` needs no buffer.
pub fn write(drawing: &Drawing, format: Format, _: &Options, out: &mut dyn Write) -> Result<()> {
    match format {
        Format::Svg => svg::write(drawing, out)?,
    }
    Ok(())
}

/// The width in pixels of the stroke that a shape gets in its own colour. Without it,
/// anti-aliasing lets the page show between neighbours.
const SEAM_WIDTH: f64 = 0.4;

/// A seam stroke would swamp a hairline, and show as a darker rim on a translucent shape.
fn has_seam_stroke(shape: &Shape) -> bool {
    !shape.hairline && shape.opacity >= 1.0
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
