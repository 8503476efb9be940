//! The textures that give glTF's materials their base colour.

use std::sync::Arc;

use anyhow::Context;
use glam::{DAffine2, DVec2};
use gltf::json::{Index, Value};
use percent_encoding::percent_decode_str;

use super::document::Document;
use crate::color::Color;
use crate::model::{AlphaMode, Cutout, Image, Material, Texture, Wrap};
use crate::read::images::Images;
use crate::read::source::Source;

/// OpenGL's numbers, which samplers use.
const NEAREST: u64 = 9728;
const CLAMP_TO_EDGE: u64 = 33071;
const MIRRORED_REPEAT: u64 = 33648;

/// The parts of a file's JSON that are read here. They stay untyped, so that a fault in them costs
/// a texture and not the model.
pub fn descriptions(file: &Value) -> Value {
    let names = ["materials", "textures", "samplers", "images"];
    names.into_iter().map(|name| (name, file[name].clone())).collect()
}

/// Gives the file's `materials` their textures. Returns the set of UVs that each of them uses.
pub fn add(
    document: &Document,
    materials: &mut [Material],
    source: &mut Source,
) -> Vec<Option<u32>> {
    let (all, mut images) = (&document.textures, Images::default());
    let add = |(index, material): (usize, &mut Material)| {
        let json = &all["materials"][index];
        let glossy = json["extensions"].get("KHR_materials_pbrSpecularGlossiness");
        let metallic = &json["pbrMetallicRoughness"]["baseColorTexture"];
        let usage = glossy.map_or(metallic, |glossy| &glossy["diffuseTexture"]);
        let texture = &all["textures"][usage["index"].as_u64()? as usize];
        let image = image(document, texture, &mut images, source)?;
        let sampler =
            texture["sampler"].as_u64().map_or(&Value::Null, |it| &all["samplers"][it as usize]);
        let moved = &usage["extensions"]["KHR_texture_transform"];
        let pair = |name: &str, usual| {
            DVec2::from([0, 1].map(|i| moved[name][i].as_f64().unwrap_or(usual)))
        };
        // Anticlockwise as the image is seen, whose y runs down.
        let angle = -moved["rotation"].as_f64().unwrap_or(0.0);
        let texture = Texture {
            transform: DAffine2::from_scale_angle_translation(
                pair("scale", 1.0),
                angle,
                pair("offset", 0.0),
            ),
            wrap: ["wrapS", "wrapT"].map(|name| match sampler[name].as_u64() {
                Some(CLAMP_TO_EDGE) => Wrap::Clamp,
                Some(MIRRORED_REPEAT) => Wrap::Mirror,
                _ => Wrap::Repeat,
            }),
            nearest: sampler["magFilter"] == NEAREST,
            tint: material.color.unwrap_or(Color::WHITE),
            modulated: true,
            ..Texture::new(image)
        };
        let factor = glossy
            .map_or(&json["pbrMetallicRoughness"]["baseColorFactor"], |it| &it["diffuseFactor"]);
        let cutoff =
            json["alphaCutoff"].as_f64().unwrap_or(0.5) / factor[3].as_f64().unwrap_or(1.0);
        let mode = match json["alphaMode"].as_str() {
            Some("MASK") if cutoff > 0.0 => Some(AlphaMode::Mask(cutoff)),
            Some("BLEND") => Some(AlphaMode::Blend),
            _ => None,
        };
        let mode = mode.filter(|_| texture.image.has_alpha());
        material.cutout = mode.map(|mode| Cutout { texture: texture.clone(), mode });
        material.texture = Some(texture);
        Some(moved["texCoord"].as_u64().or(usage["texCoord"].as_u64()).unwrap_or(0) as u32)
    };
    materials.iter_mut().enumerate().map(add).collect()
}

fn image(
    document: &Document,
    texture: &Value,
    images: &mut Images,
    source: &mut Source,
) -> Option<Arc<Image>> {
    // One that has only an unread format, such as KTX2, is opened for the sake of the warning.
    let mut others = texture["extensions"].as_object().into_iter().flat_map(|all| all.values());
    let webp = texture["extensions"]["EXT_texture_webp"]["source"].as_u64();
    let index = texture["source"]
        .as_u64()
        .or(webp)
        .or_else(|| others.find_map(|it| it["source"].as_u64()))?;
    let json = &document.textures["images"][index as usize];
    let name = json["name"].as_str().map_or(format!("#{index}"), |name| format!("#{index} {name}"));
    let Some(uri) = json["uri"].as_str() else {
        return images.held(&name, source, || {
            let view = json["bufferView"].as_u64().and_then(|view| view.try_into().ok());
            Ok(document.view(Index::new(view.context("the file does not hold it")?))?.to_vec())
        });
    };
    match data_url::DataUrl::process(uri) {
        Ok(data) => images
            .held(&name, source, || Ok(data.decode_to_vec().context("it is not valid base64")?.0)),
        // Not every exporter escapes the `%` of a file's name.
        Err(_) => images.named(&[&percent_decode_str(uri).decode_utf8_lossy(), uri], source),
    }
}
