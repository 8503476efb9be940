//! glTF's linear colours, as sRGB materials.

use glam::{DVec3, Vec4};
use gltf::json;
use gltf::json::material::AlphaMode;
use gltf::json::validation::Checked::Valid;

use super::accessor::Accessor;
use crate::model::{Material, Model};
use crate::read::units::from_linear;

/// The linear base colour with its alpha, and whether a texture multiplies it.
fn base(json: &json::Material) -> (Vec4, bool) {
    let metallic = &json.pbr_metallic_roughness;
    match json.extensions.as_ref().and_then(|all| all.pbr_specular_glossiness.as_ref()) {
        Some(glossy) => (glossy.diffuse_factor.0.into(), glossy.diffuse_texture.is_some()),
        None => (metallic.base_color_factor.0.into(), metallic.base_color_texture.is_some()),
    }
}

/// The opacity where the vertices have this `alpha`.
fn opacity(json: &json::Material, alpha: f64) -> f64 {
    let factor = base(json).0.as_dvec4();
    let alpha = factor.w * alpha;
    let cover = match json.alpha_mode {
        Valid(AlphaMode::Blend) if !alpha.is_nan() => alpha.clamp(0.0, 1.0),
        Valid(AlphaMode::Mask) if alpha < json.alpha_cutoff.unwrap_or_default().0.into() => 0.0,
        _ => 1.0,
    };
    cover * transmitted(json, factor.truncate())
}

pub fn convert(json: &json::Material) -> Material {
    let (factor, textured) = base(json);
    let linear = factor.truncate().as_dvec3();
    Material {
        name: json.name.clone().unwrap_or_default(),
        // White only says that the texture stands as it is.
        color: (!textured || linear != DVec3::ONE).then(|| from_linear(linear)),
        opacity: opacity(json, 1.0),
        single_sided: !json.double_sided,
        ..Material::default()
    }
}

/// Gives a primitive the `colors` of its vertices, which are those `rows`. Each face gets the mean
/// of its corners' alpha.
pub fn paint(model: &mut Model, json: Option<&json::Material>, colors: &Accessor, rows: &[usize]) {
    // Exporters add white where nothing was painted.
    if rows.iter().any(|&row| colors.vector(row) != DVec3::ONE) {
        // A texture has the base colour in its tint.
        let untextured = json.filter(|_| model.vertex_attributes.uvs.is_empty());
        let base = untextured.map_or(DVec3::ONE, |json| base(json).0.truncate().as_dvec3());
        let color = |&row| from_linear(colors.vector(row) * base);
        model.vertex_attributes.colors = rows.iter().map(color).collect();
    }
    let alpha = |row: usize| colors.row::<4>(row)[3];
    let has_alpha =
        |json: &&json::Material| json.alpha_mode != Valid(AlphaMode::Opaque) && colors.width == 4;
    if let Some(json) = json.filter(has_alpha).filter(|_| rows.iter().any(|&row| alpha(row) != 1.0))
    {
        let own = |face: &[u32]| {
            let sum: f64 = face.iter().map(|&vertex| alpha(rows[vertex as usize])).sum();
            opacity(json, sum / face.len() as f64) as f32
        };
        model.face_attributes.opacities = model.faces.corners.iter().map(own).collect();
    }
}

/// The opacity of a material that lets light through: never nothing, or the glass would be lost,
/// and the more as it is tinted.
fn transmitted(json: &json::Material, color: DVec3) -> f64 {
    const CLEAR: f64 = 0.2;
    const DARK: f64 = 0.6;
    let fields =
        json.extensions.as_ref().and_then(|it| it.others.get("KHR_materials_transmission"));
    let factor = fields.and_then(|fields| fields["transmissionFactor"].as_f64()).unwrap_or(0.0);
    let glass = DARK + (CLEAR - DARK) * color.min_element().clamp(0.0, 1.0);
    1.0 + (glass - 1.0) * factor.clamp(0.0, 1.0)
}
