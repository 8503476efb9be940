use serde_json::{Value, json};

use super::save::{Mesh, glb};
use super::*;

const MIXED: &str = include_str!("data/mixed.gltf");

/// The faces of the parts called `name`.
fn faces_of(name: &str) -> Vec<Vec<[f64; 3]>> {
    let model = model("a.gltf", MIXED);
    faces(&model.subset(|tag| model.parts()[tag.part as usize].name == name))
}

/// A small GLB with some fields set, each by its JSON pointer.
fn changed(changes: &[(&str, Value)]) -> Vec<u8> {
    let (mut description, buffer) = Mesh::hills(1).gltf();
    for (pointer, value) in changes {
        let (parent, field) = pointer.rsplit_once('/').unwrap();
        description.pointer_mut(parent).unwrap()[field] = value.clone();
    }
    glb(&description, &buffer)
}

#[test]
fn only_the_default_scene_is_read_and_each_instance_is_a_part() {
    let model = model("a.gltf", MIXED);
    let names = ["turned|cart|plate", "plate|cart", "morphed", "row", "row", "skinned", "wire"];
    assert_eq!(part_names(&model), names);
    assert_eq!(
        [1, 3, 6].map(|part| model.instances(part).collect::<Vec<_>>()),
        [&[0, 1][..], &[3, 4], &[6]]
    );
    assert_eq!(model.unit_mm, Some(1000.0));
    assert_eq!((model.lines().corners.items().len(), model.points().corners.items().len()), (4, 3));
}

#[test]
fn node_transforms_nest_and_a_mirror_keeps_faces_outward() {
    assert_eq!(faces_of("turned"), [[[10., 0., 0.], [8., 0., 0.], [10., -2., 0.]]]);
    assert_eq!(faces_of("plate"), [[[10., 1., 0.], [9., 0., 0.], [10., 0., 0.]]]);
    assert_eq!(model("a.gltf", MIXED).corner_attributes().normals.0[..6], [glam::Vec3::Z; 6]);
}

#[test]
fn morph_weights_instances_and_skins_place_the_vertices() {
    assert_eq!(faces_of("morphed"), [[[0., 0., 0.], [1., 0., 0.], [0., 1., 2.]]]);
    assert_eq!(faces_of("row").iter().map(|face| face[0][2]).collect::<Vec<_>>(), [20.0, 30.0]);
    assert_eq!(faces_of("skinned"), [[[0., 7., -1.], [1., 7., -1.], [0., 8., -1.]]]);
}

#[test]
fn colours_become_srgb_and_alpha_counts_only_when_blended() {
    let model = model("a.gltf", MIXED);
    assert_eq!(looks(&model)[0], ("glass", Some([188, 0, 255]), 0.25));
    assert_eq!(looks(&model)[2], ("paint", Some([188, 255, 255]), 1.0));
    assert_eq!(rgb(&model.vertex_attributes().colors.0)[5..7], [None, Some([188, 0, 0])]);
    assert_eq!((model.materials()[2].name.as_str(), model.materials()[2].color), ("wood", None));
}

#[test]
fn quantised_positions_hidden_nodes_and_diffuse_colours_are_read() {
    let (mut description, _) = Mesh::hills(1).gltf();
    description["accessors"] = json!([
        {"bufferView": 0, "componentType": 5120, "normalized": true, "type": "VEC3", "count": 3},
    ]);
    description["bufferViews"] = json!([{"buffer": 0, "byteLength": 12, "byteStride": 4}]);
    description["meshes"][0]["primitives"] =
        json!([{"attributes": {"POSITION": 0}, "material": 0}]);
    let glossy = json!({"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [0, 1, 0, 1]}});
    description["materials"] = json!([{"extensions": glossy}]);
    let hidden = json!({"KHR_node_visibility": {"visible": false}});
    description["nodes"] = json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "extensions": hidden}]);
    let model = model("a.glb", glb(&description, &[0, 0, 0, 9, 127, 0, 0, 9, 0, 128, 0, 9]));
    assert_eq!(faces(&model), [[[0., 0., 0.], [1., 0., 0.], [0., -1., 0.]]]);
    assert_eq!(looks(&model), [("", Some([0, 255, 0]), 1.0)]);
}

#[test]
fn map_coordinates_in_a_transform_keep_their_digits() {
    let matrix = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 5400000.1, 0, 0, 1]);
    for change in [("/nodes/0/translation", json!([5400000.1, 0, 0])), ("/nodes/0/matrix", matrix)]
    {
        assert_eq!(model("a.glb", changed(&[change])).positions()[0].x, 5400000.1);
    }
}

#[test]
fn whole_numbers_may_be_written_with_a_point() {
    let changes = [
        ("/accessors/0/count", json!(4.0)),
        ("/accessors/0/componentType", json!(5126.0)),
        ("/nodes/0/mesh", json!(0.0)),
    ];
    assert_eq!(faces(&model("a.glb", changed(&changes))), faces(&model("a.glb", changed(&[]))));
}

#[test]
fn transmission_is_glass_that_can_still_be_seen() {
    let opacity = |factor: f64| {
        let extensions = json!({"KHR_materials_transmission": {"transmissionFactor": factor}});
        let changes = [
            ("/materials", json!([{"extensions": extensions}])),
            ("/meshes/0/primitives/0/material", json!(0)),
        ];
        (100.0 * model("a.glb", changed(&changes)).face_opacity(0)).round()
    };
    assert_eq!([0.0, 0.5, 1.0].map(opacity), [100.0, 60.0, 20.0]);
}

#[test]
fn vertex_alpha_follows_the_alpha_mode_and_yields_to_a_chosen_opacity() {
    let (mut description, mut buffer) = Mesh::hills(1).gltf();
    let view = json!({"buffer": 0, "byteOffset": buffer.len(), "byteLength": 16});
    let accessor = json!({"bufferView": 2, "componentType": 5121, "type": "VEC4", "count": 4});
    buffer.extend([0, 255, 0, 153].map(|alpha| [255, 255, 255, alpha]).as_flattened());
    description["bufferViews"].as_array_mut().unwrap().push(view);
    description["accessors"].as_array_mut().unwrap().push(accessor);
    description["meshes"][0]["primitives"][0]["attributes"]["COLOR_0"] = 2.into();
    description["meshes"][0]["primitives"][0]["material"] = 0.into();
    let percents = |model: &Model| [0, 1].map(|face| (100.0 * model.face_opacity(face)).round());
    for (mode, expected) in [("OPAQUE", [100., 100.]), ("MASK", [0., 100.]), ("BLEND", [20., 53.])]
    {
        description["materials"] = json!([{"alphaMode": mode}]);
        let mut model = model("a.glb", glb(&description, &buffer));
        assert_eq!(percents(&model), expected);
        model.set_opacity(&model.select(&["*".into()]).unwrap(), 0.7);
        assert_eq!(percents(&model), [70.0; 2]);
    }
}

#[test]
fn what_is_not_supported_is_named() {
    let requiring = |name: &str| changed(&[("/extensionsRequired", json!([name]))]);
    assert!(error("a.glb", requiring("ACME_shapes")).contains("ACME_shapes"));
    assert_eq!(faces(&model("a.glb", requiring("KHR_texture_basisu"))).len(), 2);
    assert!(error("a.gltf", r#"{"meshes": {}}"#).contains("glTF 1 is not supported"));
}

#[test]
fn broken_files_get_the_cause() {
    for (pointer, value, cause) in [
        ("/accessors/0/count", json!(3), "vertex 3 is used, but there are 3"),
        ("/accessors/0/count", json!(50_000_000), "past the end of its buffer"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "past the end of its buffer"),
        ("/accessors/0/type", json!("SCALAR"), "fewer than 3 numbers"),
        ("/accessors/1/count", json!(u64::MAX), "past the limit"),
        ("/bufferViews/0/byteStride", json!(4), "rows overlap"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(9), "there is no accessor 9"),
        ("/nodes/0/children", json!([0]), "contains itself"),
        ("/nodes/0/mesh", json!("box"), "nodes[0].mesh: invalid type"),
        ("/scenes/0/nodes", json!([4]), "there is no node 4"),
    ] {
        let message = error("a.glb", changed(&[(pointer, value)]));
        assert!(message.contains(cause), "{message}");
    }
    assert!(error("a.gltf", "{\n\"nodes\": [,]}").starts_with("a.gltf:2: the JSON is not valid"));
}

#[test]
fn rows_without_data_cannot_be_claimed_by_the_million() {
    let zeros =
        [("/accessors/1/bufferView", Value::Null), ("/accessors/1/count", json!(30_000_000))];
    assert!(error("a.glb", changed(&zeros)).contains("claims 30000000 rows"));
}

#[test]
fn nesting_and_expansion_are_limited() {
    let chain = |depth: usize, copies: usize| {
        let nodes = (1..depth).map(|next| json!({"children": vec![next; copies]}));
        changed(&[("/nodes", nodes.chain([json!({"mesh": 0})]).collect())])
    };
    assert_eq!(faces(&model("a.glb", chain(500, 1))).len(), 2);
    assert_eq!(error("a.glb", chain(50_000, 1)), "a.glb: past the limit of 500 levels of nesting");
    assert_eq!(error("a.glb", chain(60, 2)), "a.glb: past the limit of 2000000 instances");
}
