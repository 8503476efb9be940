//! PNG. The page is painted in bands, on all cores, and compressed as they come.

mod band;

use std::io::Write;
use std::ops::Range;

use anyhow::{Result, ensure};
use png::{BitDepth, ColorType, Compression, Encoder, PixelDimensions, Unit};

use super::common::fonts::Fonts;
use super::common::prepare::Prepared;
use super::common::stream::{Item, in_batches};
use crate::error::Remedy;

/// The longest side, in pixels. An A0 sheet at 600 dpi is within it.
const LONGEST_SIDE: f64 = 30_000.0;

const BAND_ROWS: u32 = 64;

impl Item for Range<u32> {
    fn points(&self) -> usize {
        // Each band is a batch of its own.
        usize::MAX / 2
    }
}

pub fn write(drawing: &Prepared, fonts: &Fonts, dpi: f64, out: &mut dyn Write) -> Result<()> {
    let scale = dpi / 96.0;
    let size = (drawing.size * scale).round().max(glam::DVec2::ONE);
    ensure!(
        size.max_element() <= LONGEST_SIDE,
        Remedy::SmallerImage.because(format!(
            "a PNG of {}x{} pixels is past the limit of {LONGEST_SIDE} a side",
            size.x, size.y
        ))
    );
    let (width, height) = size.as_uvec2().into();

    // The encoder would hide the kind of a failed write, by which callers know a closed pipe.
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, width, height);
    encoder.set_color(ColorType::Rgba);
    encoder.set_depth(BitDepth::Eight);
    encoder.set_compression(Compression::Balanced);
    let per_metre = (dpi / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    let mut file = encoder.write_header()?;
    let mut rows = file.stream_writer_with_size(1 << 16)?;

    let tops = (0..height).step_by(BAND_ROWS as usize);
    let bands = tops.map(|top| top..height.min(top + BAND_ROWS));
    let paint = |batch: &[Range<u32>]| band::paint(drawing, fonts, scale, width, batch[0].clone());
    in_batches(bands, paint, |pixels| rows.write_all(pixels))?;
    rows.finish()?;
    file.finish()?;
    Ok(out.write_all(&bytes)?)
}
