//! glTF with Draco and meshopt compression.

use super::save::Mesh;
use super::*;

/// Compression reorders the faces, and turns each one's corners round.
fn in_any_order(model: &Model) -> Vec<String> {
    let spelt = |face: Vec<_>| {
        (0..3).map(|turn| format!("{:?}", [0, 1, 2].map(|at| face[(at + turn) % 3]))).min()
    };
    let mut all: Vec<_> = faces(model).into_iter().flat_map(spelt).collect();
    all.sort();
    all
}

#[test]
fn a_compressed_mesh_has_the_faces_of_the_plain_one() {
    let mesh = Mesh::hills(20);
    let plain = in_any_order(&model("a.obj", mesh.obj()));
    assert!(in_any_order(&model("a.glb", mesh.draco())) == plain);
    assert!(in_any_order(&model("a.glb", mesh.meshopt())) == plain);
}

#[test]
fn a_damaged_stream_is_named() {
    let mesh = Mesh::hills(3);
    for (mut bytes, name) in [(mesh.draco(), "Draco"), (mesh.meshopt(), "meshopt")] {
        let start = bytes.windows(4).position(|word| word == b"BIN\0").unwrap() + 4;
        bytes[start] = 0;
        assert!(error("a.glb", bytes).contains(&format!("the {name} compression of")));
    }
}
