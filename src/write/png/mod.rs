//! PNG. The page is painted in bands, on all cores, each of which is compressed by itself.

mod bands;
mod canvas;
mod coverage;
mod deflate;
mod glyphs;

use std::io::{self, Write};

use anyhow::{Result, ensure};
use flate2::Compression;
use png::{BitDepth, ColorType, Encoder, PixelDimensions, Unit, chunk};

use self::bands::Bands;
use self::deflate::{Checksum, ZLIB_HEADER};
use super::common::fonts::Fonts;
use super::common::prepare::Prepared;
use super::common::stream::{Item, in_batches};
use crate::error::Remedy;

/// The longest side, in pixels. An A0 sheet at 600 dpi is within it.
const LONGEST_SIDE: f64 = 30_000.0;

/// An image of more pixels is mostly flat colour, on which a quicker search does nearly as well.
const MANY_PIXELS: f64 = 8e6;

/// The number of a band.
struct Band(usize);

impl Item for Band {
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
    let per_metre = (dpi / 0.0254).round() as u32;
    encoder.set_pixel_dims(Some(PixelDimensions {
        xppu: per_metre,
        yppu: per_metre,
        unit: Unit::Meter,
    }));
    let mut file = encoder.write_header()?;

    let glyphs = Vec::from_iter(drawing.texts().map(|text| glyphs::rings(text, fonts)));
    let bands = Bands::new(drawing, &glyphs, scale, [width as usize, height as usize]);
    let level = Compression::new(if size.element_product() > MANY_PIXELS { 2 } else { 6 });
    let compress = |batch: &[Band]| deflate::band(&bands.paint(batch[0].0), width as usize, level);
    let mut checksum = Checksum::OF_NOTHING;
    file.write_chunk(chunk::IDAT, &ZLIB_HEADER)?;
    in_batches((0..bands.count()).map(Band), compress, |(blocks, sum)| {
        checksum = checksum.followed_by(*sum);
        file.write_chunk(chunk::IDAT, blocks).map_err(io::Error::other)
    })?;
    file.write_chunk(chunk::IDAT, &checksum.trailer())?;
    file.finish()?;
    Ok(out.write_all(&bytes)?)
}
