//! sRGB colours, and opacity.

use std::fmt;

use glam::DVec3;

/// Opacities are told apart in this many steps from clear to opaque.
pub(crate) const OPACITY_STEPS: u16 = 200;

/// The nearest of the [`OPACITY_STEPS`] to an opacity from 0 to 1.
#[inline]
pub(crate) fn opacity_step(opacity: f64) -> u16 {
    (opacity * f64::from(OPACITY_STEPS) + 0.5) as u16
}

/// Whether nothing is seen through a surface of this opacity. All else is glass.
#[inline]
pub fn is_opaque(opacity: f64) -> bool {
    opacity_step(opacity) >= OPACITY_STEPS
}

/// The linear light of an sRGB channel, both from 0 to 1.
pub(crate) fn decode_srgb(channel: f64) -> f64 {
    if channel <= 0.04045 { channel / 12.92 } else { ((channel + 0.055) / 1.055).powf(2.4) }
}

/// The sRGB channel of linear light, both from 0 to 1.
pub(crate) fn encode_srgb(light: f64) -> f64 {
    if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * light.powf(1.0 / 2.4) - 0.055 }
}

/// An opaque sRGB colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Color(pub [u8; 3]);

impl Color {
    /// `#000000`.
    pub const BLACK: Self = Self([0; 3]);
    /// `#ffffff`.
    pub const WHITE: Self = Self([255; 3]);

    /// From channels in 0..=1. Values outside are clamped.
    pub fn from_unit(rgb: DVec3) -> Self {
        Self(rgb.to_array().map(|channel| (channel * 255.0 + 0.5) as u8))
    }

    /// The nearest colour on an even scale that has `bits` fewer bits in each channel.
    pub(crate) fn rounded(self, bits: u32) -> Self {
        let steps = f64::from(255u8 >> bits.min(7));
        Self::from_unit((self.to_unit() * steps).round() / steps)
    }

    /// This colour with another of some `opacity` over it.
    pub(crate) fn blended(self, over: Self, opacity: f64) -> Self {
        Self::from_unit(self.to_unit().lerp(over.to_unit(), opacity))
    }

    /// The channels in 0..=1.
    pub fn to_unit(self) -> DVec3 {
        DVec3::from_array(self.0.map(f64::from)) / 255.0
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [r, g, b] = self.0;
        write!(f, "#{r:02x}{g:02x}{b:02x}")
    }
}
