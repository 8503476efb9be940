//! The bands in which light is painted, and a colour in each.

use std::iter::successors;
use std::sync::LazyLock;

use glam::DVec3;

use crate::color::{Color, decode_srgb, encode_srgb};
use crate::compose::style::{Shading, Sort, Style};

/// The step from one band to the next on white, of 255. Between faces that are not `BRIGHT` the coarse
/// one is not noticed, and lets more of them share a path.
const FINE_STEP: u8 = 2;
const COARSE_STEP: u8 = 3;
const BRIGHT: u8 = 225;
/// How far toward white a black surface goes in full light, so that its shape still shows.
const SHEEN: f64 = 0.25;
/// What light is left in the shade has bounced off like surfaces. So a colour's weaker channels fade
/// by this much more, and it keeps its saturation.
const BOUNCE: f64 = 0.2;
/// How much more the green in yellow fades. Dark yellow looks olive unless it leans to amber.
const AMBER: f64 = 0.36;

/// The linear value of each sRGB byte, and the sRGB value of each of 4096 steps of linear light.
static CURVES: LazyLock<(Vec<f64>, Vec<f32>)> = LazyLock::new(|| {
    let decoded = (0..256).map(|byte| decode_srgb(f64::from(byte) / 255.0));
    let encoded = (0..=4096).map(|step| encode_srgb(f64::from(step) / 4096.0) as f32);
    (decoded.collect(), encoded.collect())
});

/// Bands of light, from dark to bright. There are none where a style leaves colours as they are.
pub struct Bands {
    /// The light at which one band gives way to the next.
    pub steps: Vec<f64>,
    /// The light that each band is painted in.
    lights: Vec<f64>,
    /// Whether the bands stand for a gradual change.
    gradual: bool,
    sheen: f64,
}

impl Bands {
    pub fn new(style: &Style) -> Self {
        // Even to the eye, and ending on exactly 1.
        let even = |darker_step: u8| {
            let step = |level: u8| if level > BRIGHT { FINE_STEP } else { darker_step };
            let levels = successors(Some(u8::MAX), |&level| level.checked_sub(step(level)));
            let mut levels: Vec<f64> = levels.map(|level| f64::from(level) / 255.0).collect();
            levels.reverse();
            let steps = levels.windows(2).map(|pair| decode_srgb(pair[0].midpoint(pair[1])));
            (steps.collect(), levels.into_iter().map(decode_srgb).collect())
        };
        // Toon's two darker bands are those that the key light does not reach.
        let ambient = style.ambient.clamp(0.0, 1.0);
        let lit = |share: f64| ambient + (1.0 - ambient) * share;
        let (steps, lights) = match style.shading {
            Shading::Hatch => Default::default(),
            Shading::None if !(style.shadows || style.occlusion) || style.sort != Sort::Exact => {
                Default::default()
            }
            Shading::Toon => (
                vec![0.72 * ambient, lit(0.06), lit(0.6)],
                vec![0.66 * ambient, 0.96 * ambient, lit(0.52), 1.0],
            ),
            Shading::Auto | Shading::Flat if !style.occlusion => even(COARSE_STEP),
            _ => even(FINE_STEP),
        };
        let gradual = !matches!(style.shading, Shading::Toon | Shading::None);
        let sheen = if style.shading == Shading::None { 0.0 } else { SHEEN };
        Self { steps, lights, gradual, sheen }
    }

    /// Whether light changes no colour.
    #[inline]
    pub fn are_none(&self) -> bool {
        self.lights.is_empty()
    }

    /// The band that holds an amount of light.
    #[inline]
    pub fn of(&self, light: f64) -> usize {
        self.steps.partition_point(|&step| step <= light)
    }

    /// How many bands can be taken as one in a layer of glass, or behind it, that gives only `share`
    /// of a colour. The steps that are seen stay as small as those of flat shading.
    #[inline]
    pub fn stride(&self, share: f64) -> usize {
        let per_flat = self.steps.len() as f64 * f64::from(COARSE_STEP) / 255.0;
        if self.gradual {
            ((per_flat / share) as usize).clamp(1, self.lights.len().max(1))
        } else {
            1
        }
    }

    /// A colour as it looks in a band.
    #[inline]
    pub fn shade(&self, color: Color, band: usize) -> Color {
        let Some(&light) = self.lights.get(band) else { return color };
        let (decoded, encoded) = &*CURVES;
        let own = DVec3::from(color.0.map(|byte| decoded[usize::from(byte)]));
        let hue = own / own.max_element().max(1e-9);
        let yellow = (hue.x.min(hue.y) - hue.z).max(0.0) * hue.x;
        let fading = (1.0 - hue) * BOUNCE + DVec3::Y * (AMBER * yellow);
        let lit = own * light * (1.0 - fading * (1.0 - light));
        let shown = lit.map(|channel| encoded[(channel * 4096.0 + 0.5) as usize].into());
        Color::from_unit(shown + self.sheen * light * (1.0 - color.to_unit().max_element()).powi(3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn full_light_without_shading_keeps_every_value_of_a_channel() {
        let bands =
            Bands::new(&Style { shading: Shading::None, shadows: true, ..Style::default() });
        for color in (0..=255).map(|value| Color([value, 255 - value, value / 2])) {
            assert_eq!(bands.shade(color, bands.of(1.0)), color);
        }
    }
}
