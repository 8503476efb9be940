//! The transforms of glTF nodes and instances.

use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json::Value;
use serde::Deserialize;

/// A node's own transform. A field of the wrong form counts as absent; the crate reports it.
pub fn of(node: &Value) -> DAffine3 {
    match Deserialize::deserialize(&node["matrix"]) {
        Ok(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(&matrix)),
        Err(_) => compose(
            Deserialize::deserialize(&node["scale"]).ok().map(DVec3::from_array),
            Deserialize::deserialize(&node["rotation"]).ok().map(DVec4::from_array),
            Deserialize::deserialize(&node["translation"]).ok().map(DVec3::from_array),
        ),
    }
}

pub fn compose(
    scale: Option<DVec3>,
    rotation: Option<DVec4>,
    translation: Option<DVec3>,
) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale.unwrap_or(DVec3::ONE),
        rotation.and_then(DVec4::try_normalize).map_or(DQuat::IDENTITY, DQuat::from_vec4),
        translation.unwrap_or_default(),
    )
}
