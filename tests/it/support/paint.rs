//! Colours that change across a face: textures, and the colours of corners.

use std::io::Cursor;

use glam::{DMat3, DVec2, DVec3, dvec2};
use image::{DynamicImage, ImageFormat, RgbaImage};

use super::Rgb;

/// An image, as the colour at each UV from 0 to 1. `None` is clear.
pub type Pattern = fn(DVec2) -> Option<Rgb>;

/// What the corners of a convex face carry.
#[derive(Clone, Debug)]
pub enum Paint {
    /// The pattern repeats. All faces of a scene have the same.
    Texture(Vec<DVec2>, Pattern),
    Corners(Vec<Rgb>),
}

impl Paint {
    /// The colour at a point of the face with these corners, or `None` in a hole.
    pub fn at(&self, corners: &[DVec3], point: DVec3) -> Option<Rgb> {
        let weighted = (2..corners.len()).map(|last| {
            let [a, b, c] = [0, last - 1, last].map(|corner| corners[corner]);
            let frame = DMat3::from_cols(b - a, c - a, (b - a).cross(c - a));
            let [along_b, along_c, _] = (frame.inverse() * (point - a)).to_array();
            ([0, last - 1, last], [1.0 - along_b - along_c, along_b, along_c])
        });
        let inside = |weights: &[f64; 3]| DVec3::from(*weights).min_element();
        let (corners, weights) = weighted.max_by(|a, b| inside(&a.1).total_cmp(&inside(&b.1)))?;
        let terms = corners.into_iter().zip(weights);
        match self {
            Self::Texture(uvs, pattern) => {
                pattern(terms.map(|(i, w)| uvs[i] * w).sum::<DVec2>().fract_gl())
            }
            Self::Corners(colors) => {
                let mix: DVec3 =
                    terms.map(|(i, w)| DVec3::from(colors[i].map(f64::from)) * w).sum();
                Some(mix.round().to_array().map(|channel| channel as u8))
            }
        }
    }
}

/// The file of a pattern, `side` pixels square, in the format of an extension. It has an alpha
/// channel only if it needs one.
pub fn image_file(pattern: Pattern, side: u32, extension: &str) -> Vec<u8> {
    let image = RgbaImage::from_fn(side, side, |x, y| {
        let color = pattern((dvec2(x.into(), (side - 1 - y).into()) + 0.5) / f64::from(side));
        color.map_or([0; 4], |[red, green, blue]| [red, green, blue, 255]).into()
    });
    let is_solid = image.pixels().all(|pixel| pixel[3] == 255);
    let image = DynamicImage::from(image);
    let image = if is_solid { image.into_rgb8().into() } else { image };
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, ImageFormat::from_extension(extension).unwrap()).unwrap();
    file.into_inner()
}
