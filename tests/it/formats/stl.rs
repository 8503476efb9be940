use meshink::model::Up;

use super::save::Mesh;
use super::*;

#[test]
fn every_spelling_of_text_gives_the_same_faces() {
    let clean = Mesh::hills(2).text_stl();
    let expected = faces(&model("a.stl", &clean));
    for file in [
        clean.to_uppercase(),
        format!("\u{feff} {clean}"),
        clean.replace('\n', "\r"),
        clean.replace('.', ","),
        clean.replace("normal 0 0 0", "normal -1.#IND nan nan"),
        clean.replace("endsolid\n", ""),
        clean.replace("endfacet\n", "endfacet\nendsolid\nsolid more\n"),
    ] {
        assert_eq!(faces(&model("a.stl", &file)), expected, "{file}");
    }
}

#[test]
fn each_solid_is_a_part_and_z_is_up() {
    let solid =
        |name: &str| Mesh::hills(1).text_stl().replacen("solid", &format!("solid {name}"), 1);
    let model = model("a.stl", solid("left arm") + &solid("leg"));
    assert_eq!(part_names(&model), ["left arm", "leg"]);
    assert_eq!(model.up, Up::Z);
}

#[test]
fn a_broken_facet_is_an_error_with_its_line() {
    let start = "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\n";
    for (rest, expected) in [
        ("", "a.stl:5: the file ends in the middle of a facet"),
        ("endloop\n", "a.stl:5: a facet needs three vertices, but this has 2"),
        (
            "vertex 1 x\n",
            "a.stl:6: a vertex needs three finite numbers, but this is \"vertex 1 x\"",
        ),
    ] {
        assert_eq!(error("a.stl", format!("{start}{rest}")), expected);
    }
}

#[test]
fn a_binary_count_is_checked_against_the_size() {
    let with_count = |count: u32| {
        let mut bytes = Mesh::hills(2).binary_stl();
        bytes[80..84].copy_from_slice(&count.to_le_bytes());
        bytes
    };
    assert_eq!(faces(&model("a.stl", with_count(0))).len(), 8);
    let message = error("a.stl", with_count(u32::MAX));
    assert!(
        message.contains("promises 4294967295 triangles, but there is room for 8"),
        "{message}"
    );
    let warnings = attempt("a.stl", with_count(7)).unwrap().warnings;
    assert_eq!(warnings, ["a.stl: 50 bytes follow the last triangle"]);
}
