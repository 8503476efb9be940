//! glTF's linear colours, as sRGB materials.

use glam::{DVec3, Vec4};
use gltf::json;
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;

use crate::color::Color;
use crate::model::Material;

/// The linear base colour with its alpha, and whether a texture multiplies it.
pub fn base(json: &json::Material) -> (Vec4, bool) {
    let metallic = &json.pbr_metallic_roughness;
    match json.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        Some(glossy) => (glossy.diffuse_factor.0.into(), glossy.diffuse_texture.is_some()),
        None => (metallic.base_color_factor.0.into(), metallic.base_color_texture.is_some()),
    }
}

pub fn convert(json: &json::Material) -> Material {
    let (factor, textured) = base(json);
    let linear = factor.truncate().as_dvec3();
    let opacity = match json.alpha_mode {
        Valid(AlphaMode::Blend) => factor.w.clamp(0.0, 1.0).into(),
        Valid(AlphaMode::Mask) if factor.w < json.alpha_cutoff.unwrap_or_default().0 => 0.0,
        _ => 1.0,
    };
    Material {
        name: json.name.clone().unwrap_or_default(),
        // White only says that the texture stands as it is.
        color: (!textured || linear != DVec3::ONE).then(|| srgb(linear)),
        opacity,
        ..Material::default()
    }
}

pub fn srgb(linear: DVec3) -> Color {
    let encode =
        |c: f64| if c <= 0.003_130_8 { 12.92 * c } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 };
    Color::from_unit(linear.map(encode))
}
