//! The two ways in which binary STL files keep a colour in each triangle's spare bytes.

use glam::{DVec3, UVec3};

use crate::color::Color;
use crate::model::Model;

const FLAG: u16 = 1 << 15;

/// What programs leave in bytes that they never set.
const FILLERS: [u16; 5] = [0, 0x2020, 0xcccc, 0xcdcd, 0xffff];

/// Colours a model that has one material, given its file's header and each face's spare bytes.
///
/// Materialise Magics has `COLOR=` and a default in the header, red in the lowest five bits, and
/// the flag for "use the default". VisCAM and SolidView have blue lowest, and the flag for "valid".
pub fn apply(model: &mut Model, header: &[u8], spare: impl Iterator<Item = u16> + Clone) {
    let stated = memchr::memmem::find(header, b"COLOR=");
    let default = stated.and_then(|at| header[at + 6..].first_chunk().copied()).map(Color);
    let first = spare.clone().next().unwrap_or_default();
    let is_even = spare.clone().all(|bits| bits == first);
    // Some programs that follow Magics set the flag on every face, whatever its colour.
    let flag_is_void = default.is_some() && !is_even && spare.clone().all(|bits| bits & FLAG != 0);
    let color = |bits: u16| {
        let [low, middle, high] = [0, 5, 10].map(|shift| u32::from(bits >> shift & 31));
        let (is_valid, rgb) = match default {
            Some(_) => (bits & FLAG == 0 || flag_is_void, UVec3::new(low, middle, high)),
            None => (bits & FLAG != 0, UVec3::new(high, middle, low)),
        };
        is_valid.then(|| Color::from_unit(DVec3::from(rgb) / 31.0))
    };
    let common = if is_even && !FILLERS.contains(&first) { color(first) } else { None };
    model.materials[0].color = common.or(default);
    if !is_even && spare.clone().any(|bits| color(bits).is_some()) {
        model.face_attributes.colors = spare.map(color).collect();
    }
}
