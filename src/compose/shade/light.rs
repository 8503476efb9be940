//! From the light on a surface to its colour.
//!
//! A tone runs from 0, facing away from the light, to 1, facing it. Light that wraps around like
//! this keeps the shape of the shaded side readable.

use glam::{DVec3, Vec3};

use crate::color::Color;
use crate::compose::style::{Shading, Style};
use crate::view::Pose;

/// Enough that no step is seen between faces, and few enough that many share a path.
const FLAT_BANDS: usize = 64;
const SMOOTH_BANDS: usize = 36;
/// The tones between the bands of toon shading, and the tone that each band is painted in.
const TOON: ([f64; 3], [f64; 4]) = ([0.45, 0.7, 0.93], [0.3, 0.58, 0.82, 1.0]);
/// The share of its colour that a surface keeps at tone 0.
const AMBIENT: f64 = 0.38;
/// How far toward white a black surface goes at tone 1, so that its shape still shows.
const SHEEN: f64 = 0.25;

/// A light, and the bands of tone that surfaces are painted in.
pub struct Lighting {
    light: Vec3,
    /// The tones at which one band gives way to the next.
    pub steps: Vec<f64>,
    /// Whether the steps are evenly spaced, so that a band is found without a search.
    even: bool,
    /// For each band, the share of a colour that is kept, and the sheen.
    bands: Vec<(f64, f64)>,
}

impl Lighting {
    pub fn new(style: &Style, pose: &Pose) -> Self {
        let even = |count: usize| {
            let tone = |band: usize, part: f64| (band as f64 + part) / count as f64;
            ((1..count).map(|i| tone(i, 0.0)).collect(), (0..count).map(|i| tone(i, 0.5)).collect())
        };
        let (steps, tones): (Vec<f64>, Vec<f64>) = match style.shading {
            Shading::Auto | Shading::Flat => even(FLAT_BANDS),
            Shading::Smooth => even(SMOOTH_BANDS),
            Shading::Toon => (TOON.0.to_vec(), TOON.1.to_vec()),
            Shading::Hatch | Shading::None => (Vec::new(), Vec::new()),
        };
        let band = |&tone: &f64| {
            (AMBIENT + (1.0 - AMBIENT) * tone * tone * (2.5 - 1.5 * tone), SHEEN * tone.powi(2))
        };
        let light = pose.direction(style.light[0], style.light[1]).as_vec3();
        Self {
            light,
            steps,
            even: style.shading != Shading::Toon,
            bands: tones.iter().map(band).collect(),
        }
    }

    /// The tone of a surface whose seen side has this unit normal.
    #[inline]
    pub fn tone(&self, normal: Vec3) -> f64 {
        f64::from(self.light.dot(normal) + 1.0) / 2.0
    }

    /// The band that holds a tone.
    #[inline]
    pub fn band(&self, tone: f64) -> usize {
        if self.even {
            return ((tone * self.bands.len() as f64) as usize).min(self.steps.len());
        }
        self.steps.partition_point(|&step| step <= tone)
    }

    /// How many bands can be taken as one in a layer of glass, or behind it, that gives only `share`
    /// of a colour. The steps that are seen stay as small as those of flat shading.
    #[inline]
    pub fn stride(&self, share: f64) -> usize {
        ((self.bands.len() as f64 / FLAT_BANDS as f64 / share) as usize).clamp(1, FLAT_BANDS)
    }

    /// A colour as it looks in a band.
    #[inline]
    pub fn shade(&self, color: Color, band: usize) -> Color {
        let Some(&(kept, sheen)) = self.bands.get(band) else { return color };
        let color = color.to_unit();
        Color::from_unit(color * kept + DVec3::splat(sheen * (1.0 - color.max_element()).powi(3)))
    }
}
