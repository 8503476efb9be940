//! The scales in which files give colours and lengths.

use glam::DVec3;

use crate::color::{Color, decode_srgb, encode_srgb};

/// The value of a full channel, judged from the largest: some programs write 0 to 255.
pub fn full_scale(largest: f64) -> f64 {
    if largest > 2.0 { 255.0 } else { 1.0 }
}

/// The colour that has these channels in linear light.
pub fn from_linear(linear: DVec3) -> Color {
    Color::from_unit(linear.map(encode_srgb))
}

/// A colour's channels in linear light.
pub fn to_linear(color: Color) -> DVec3 {
    color.to_unit().map(decode_srgb)
}

/// The length of a unit, by the name that files give it.
pub fn millimetres(unit: &str) -> Option<f64> {
    match unit {
        "micron" => Some(0.001),
        "millimeter" => Some(1.0),
        "centimeter" => Some(10.0),
        "inch" => Some(25.4),
        "foot" => Some(304.8),
        "meter" => Some(1000.0),
        _ => None,
    }
}
