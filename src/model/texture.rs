//! Images, and how they lie on faces.

use std::fmt;
use std::io::Cursor;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result, anyhow, ensure};
use glam::{DAffine2, DVec2, IVec2};
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use crate::color::Color;

/// The most pixels in one image: 16,384 squared.
const MOST_PIXELS: u64 = 1 << 28;

/// An image as its file holds it. It is decoded when a picture first needs it.
pub struct Image {
    name: String,
    encoded: Vec<u8>,
    format: ImageFormat,
    size: IVec2,
    has_alpha: bool,
    decoded: OnceLock<Result<Vec<u8>, String>>,
}

impl Image {
    /// A PNG, JPEG, WebP, BMP or TGA file, of which only the header is read now. TGA has no
    /// signature, so `name` must end in `.tga`.
    pub fn new(name: &str, encoded: Vec<u8>) -> Result<Self> {
        let signed = image::guess_format(&encoded).ok().filter(ImageFormat::reading_enabled);
        let format =
            signed.or(ImageFormat::from_path(name).ok().filter(|it| *it == ImageFormat::Tga));
        let format = format.context("it is no PNG, JPEG, WebP, TGA or BMP image")?;
        let header = reader(&encoded, format).into_decoder().map_err(|it| anyhow!(damage(it)))?;
        let ((width, height), has_alpha) = (header.dimensions(), header.color_type().has_alpha());
        drop(header);
        let pixels = u64::from(width) * u64::from(height);
        ensure!(pixels > 0, "it has no pixels");
        ensure!(
            pixels <= MOST_PIXELS,
            "it is {width} x {height}, past the limit of {MOST_PIXELS} pixels in an image"
        );
        let size = IVec2::new(width as i32, height as i32);
        Ok(Self { name: name.into(), encoded, format, size, has_alpha, decoded: OnceLock::new() })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its width and height in pixels.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// Whether it has an alpha channel.
    pub fn has_alpha(&self) -> bool {
        self.has_alpha
    }

    /// Red, green, blue and alpha, in rows from the top.
    pub(crate) fn pixels(&self) -> Result<&[[u8; 4]], &str> {
        let decode = || {
            let image = reader(&self.encoded, self.format).decode().map_err(damage)?;
            let fits = IVec2::new(image.width() as i32, image.height() as i32) == self.size;
            fits.then(|| image.into_rgba8().into_raw()).ok_or("its sizes disagree".to_owned())
        };
        let decoded = self.decoded.get_or_init(decode).as_ref();
        decoded.map(|bytes| bytes.as_chunks().0).map_err(String::as_str)
    }
}

fn reader(encoded: &[u8], format: ImageFormat) -> ImageReader<Cursor<&[u8]>> {
    let mut reader = ImageReader::with_format(Cursor::new(encoded), format);
    let mut limits = Limits::default();
    // A pixel has at most four channels of two bytes.
    limits.max_alloc = Some(8 * MOST_PIXELS);
    reader.limits(limits);
    reader
}

fn damage(error: image::ImageError) -> String {
    let cause = error.to_string();
    format!("it cannot be decoded ({})", Vec::from_iter(cause.split_whitespace()).join(" "))
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Image({:?}, {})", self.name, self.size)
    }
}

/// An image equals only itself.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// An image on the faces that have UVs.
#[derive(Clone, Debug, PartialEq)]
pub struct Texture {
    /// Any number of textures may share it.
    pub image: Arc<Image>,
    /// From UVs to the image, whose top left corner is 0,0 and bottom right 1,1.
    pub transform: DAffine2,
    /// What lies beyond the image, across and down.
    pub wrap: [Wrap; 2],
    /// Whether pixels are squares, as in pixel art, rather than blended.
    pub nearest: bool,
    /// What the image's colours are multiplied by.
    pub tint: Color,
    /// What is then added to each channel, from -1 to 1.
    pub lift: f64,
    /// The colour that shows through where the image is clear; by default its alpha is ignored.
    pub backdrop: Option<Color>,
    /// Whether vertex colours multiply it too, as in glTF. Otherwise it replaces them.
    pub modulated: bool,
}

impl Texture {
    /// The image repeated, with UV 0,0 at its bottom left corner.
    pub fn new(image: Arc<Image>) -> Self {
        Self {
            image,
            transform: DAffine2::from_cols(DVec2::X, DVec2::NEG_Y, DVec2::Y),
            wrap: [Wrap::Repeat; 2],
            nearest: false,
            tint: Color::WHITE,
            lift: 0.0,
            backdrop: None,
            modulated: false,
        }
    }
}

/// What lies beyond an image's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wrap {
    /// The image again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The pixels of the edge.
    Clamp,
}

/// A texture that makes holes in faces.
#[derive(Clone, Debug, PartialEq)]
pub struct Cutout {
    /// Its alpha counts, or its brightness if the image has no alpha.
    pub texture: Texture,
    /// What the values mean.
    pub mode: AlphaMode,
}

/// How a [`Cutout`] is read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AlphaMode {
    /// Below this value, from 0 to 1, is a hole.
    Mask(f64),
    /// It is the opacity: a face is cut into holes, glass and solid parts.
    Blend,
    /// The file does not say that it is one. It is a mask if some of the surface is quite clear.
    Unstated,
}
