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

#[test]
fn both_kinds_of_colour_are_read_and_filler_is_not() {
    let colors = |header: &[u8], spare: [u16; 2]| {
        let mut bytes = Mesh::hills(1).binary_stl();
        bytes[..header.len()].copy_from_slice(header);
        bytes[132..134].copy_from_slice(&spare[0].to_le_bytes());
        bytes[182..].copy_from_slice(&spare[1].to_le_bytes());
        let model = model("a.stl", bytes);
        [0, 1].map(|face| model.face_color(face).map(|color| color.0).or(looks(&model)[face].1))
    };
    let (magics, default) = (b"COLOR=\x10\x20\x30\xff", Some([16, 32, 48]));
    let [red, blue] = [[255, 0, 0], [0, 0, 255]].map(Some);
    assert_eq!(colors(b"", [0x801f, 0x001f]), [blue, None]);
    assert_eq!(colors(b"", [0xfc00; 2]), [red; 2]);
    assert_eq!(colors(magics, [0x001f, 0x801f]), [red, default]);
    assert_eq!(colors(magics, [0x801f, 0xfc00]), [red, blue]);
    assert_eq!(colors(magics, [0; 2]), [default; 2]);
    assert_eq!(colors(b"", [0xcccc; 2]), [None; 2]);
}
