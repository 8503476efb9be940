use super::*;

const TRIANGLE: &str = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n";

fn with_library(obj: impl AsRef<[u8]>, mtl: impl AsRef<[u8]>) -> Loaded {
    let folder = Folder::new();
    folder.write("a.obj", obj);
    folder.write("mixed.mtl", mtl);
    load(&folder, "a.obj").unwrap()
}

fn mixed() -> Model {
    with_library(include_str!("data/mixed.obj"), include_str!("data/mixed.mtl")).model
}

#[test]
fn every_spelling_gives_the_same_face() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{TRIANGLE}").encode_utf16().flat_map(bytes).collect()
    };
    let mut files = vec![utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
    files.push([b"# \xe9\xff\n", TRIANGLE.as_bytes()].concat());
    let changes = [
        ("v 0 0 0", "\u{feff}v 0 0 0"),
        ("v 0 1 0", "\u{feff}v 0 1 0"),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\r\r\n"),
        ("\n", "  \n\n\t"),
        (" ", " \t"),
        ("\n", " # note\n"),
        ("\n", "#note\n"),
        ("3\n", "3"),
        ("3\n", "3\n\x1a"),
        ("3\n", "3\n\0\0\0"),
        (" ", " \\\r\n"),
        (" 3", "\\ \n3"),
        ("f ", "# from C:\\models\\\nf "),
        ("1.5", "+.15E+001"),
        ("1.5", "1,5"),
        (" 0\n", " 0 2\n"),
        (" 0\n", " 0 0\n"),
        ("v", "V"),
        ("f ", "fo "),
        ("1 2 3", "-3 -2 -1"),
        ("1 2 3", "+1 02 3"),
        ("1 2 3", "1/ 2// 3/9/9"),
        ("f 1 2 3", "vt 1\nvn -1.#IND nan 0\nvp 1\nf 1/1/1 2//1 3/1"),
        ("f ", "g\no\ns off\nusemtl\nusemtl (null)\nmtllib\nf\nf "),
    ];
    files.extend(changes.map(|(old, new)| TRIANGLE.replace(old, new).into_bytes()));
    files.push("f 1 2 3\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\n".into());
    for file in files {
        let found = attempt("a.obj", &file).map(|loaded| (faces(&loaded.model), loaded.warnings));
        let expected = vec![vec![[0., 0., 0.], [1.5, 0., 0.], [0., 1., 0.]]];
        assert_eq!(found.ok(), Some((expected, vec![])), "{:?}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    let vertex = "a vertex needs three finite numbers, but this is";
    for (old, new, expected) in [
        ("2 3", "2 4", "4: face uses vertex 4, but the file has 3"),
        ("2 3", "2 -4", "4: face uses vertex -4, but only 3 precede it"),
        ("f 1", "l 0", "4: line uses vertex 0, but vertices are numbered from 1"),
        ("2 3", "2 x", "4: face has \"x\" where a vertex number belongs"),
        ("v 1.5", "v1.5", "2: \"v1.5 0 0\" needs plain spaces between its words"),
        ("f ", "\u{a0}f ", "4: \"\\u{a0}f 1 2 3\" needs plain spaces between its words"),
        ("2 3\n", "2", "4: the file ends in the middle of a face"),
        ("1.5 0 0", "1.5 0", &format!("2: {vertex} \"v 1.5 0\"")),
        ("1.5", "1e999", &format!("2: {vertex} \"v 1e999 0 0\"")),
        ("1.5 0 0", "0 0 1.#INF", &format!("2: {vertex} \"v 0 0 1.#INF\"")),
    ] {
        for ending in ["\n", "\r\n", "\r"] {
            let file = TRIANGLE.replace(old, new).replace('\n', ending);
            assert_eq!(error("a.obj", file), format!("a.obj:{expected}"));
        }
    }
}

#[test]
fn the_most_negative_index_is_an_error() {
    let file = TRIANGLE.replace("f 1", "f -9223372036854775808");
    assert!(error("a.obj", file).starts_with("a.obj:4: face has"));
}

#[test]
fn relative_indices_continuations_and_names_carry_across_chunks() {
    let mut file = String::new();
    for index in 0..20_000 {
        if index % 7000 == 0 {
            file += &format!("o part{index}\n");
        }
        file += &format!("v {index} 0 0\nv 0 \\\r\n1 0\nv 0 0 1\nf -3 \\\r\n-2 \\\n-1\n");
    }
    let model = model("a.obj", &file);
    assert_eq!(part_names(&model), ["part0", "part7000", "part14000"]);
    assert_eq!(model.faces().tags.len(), 20_000);
    for (index, (face, tag)) in (0..).zip(faces(&model).iter().zip(&model.faces().tags)) {
        assert_eq!(face, &[[f64::from(index), 0., 0.], [0., 1., 0.], [0., 0., 1.]]);
        assert_eq!(tag.part, index / 7000);
    }
    assert!(error("a.obj", file + "f 1 2 0\n").starts_with("a.obj:140004: "));
}

#[test]
fn lines_points_normals_and_colours_are_kept_apart() {
    let model = mixed();
    assert_eq!(model.faces().corners.iter().collect::<Vec<_>>(), [&[0, 1, 2, 3][..], &[0, 1, 2]]);
    assert_eq!(model.lines().corners.items(), [0, 1, 2]);
    assert_eq!(model.points().corners.items(), [3, 0]);
    assert_eq!(
        rgb(&model.vertex_attributes().colors.0),
        [Some([255, 0, 0]), Some([0, 255, 0]), None, None]
    );
    assert_eq!(
        model.corner_attributes().normals.0.iter().map(|n| n.z).collect::<Vec<_>>(),
        [1., 1., 0., 0., 0., 0., 0.]
    );
}

#[test]
fn a_group_answers_to_its_object_and_to_each_of_its_words() {
    assert_eq!(part_names(&mixed()), ["body left|body|left|cart", "wheel|cart", "rope"]);
}

#[test]
fn materials_follow_what_exporters_mean() {
    let model = mixed();
    assert_eq!(looks(&model), [("Material #1", Some([51; 3]), 0.75), ("Material #2", None, 1.0)]);
    assert_eq!(model.materials()[2].opacity, 0.5);
}

#[test]
fn every_spelling_gives_the_same_material() {
    let obj = format!("mtllib mixed.mtl\nusemtl red paint\n{TRIANGLE}");
    let mtl = "newmtl red paint\nKd 1 0.2 0\n";
    for (old, new) in [
        ("newmtl", "\u{feff}newmtl"),
        ("\n", " # note\r\n"),
        ("\n", " #note\n"),
        (" ", "\t"),
        ("Kd", "Ka spectral a.rfl\nNs\nillum 2.0\nmap_Ks\nkd"),
        ("0.2", "0,2"),
        ("0.2 0", "0.2 \\\n0 1"),
        ("1 0.2 0", "255 51 0"),
        ("red paint", "\"red paint\""),
        ("red paint", "Red Paint"),
        ("Kd", "d 1\nTr 0.5\nKd"),
    ] {
        let loaded = with_library(&obj, mtl.replace(old, new));
        assert_eq!(looks(&loaded.model), [("red paint", Some([255, 51, 0]), 1.0)], "{new:?}");
        assert_eq!(loaded.warnings, [""; 0]);
    }
}

#[test]
fn names_in_a_legacy_encoding_stay_distinct() {
    // Two names in CP1251, and one in Shift-JIS whose last byte is a backslash.
    let names: [&[u8]; 3] = [b"\xef\xee\xeb", b"\xe4\xee\xec", b"\x95\x5c"];
    let (mut obj, mut mtl) = (b"mtllib mixed.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\n".to_vec(), vec![]);
    for (name, color) in names.iter().zip(["1 0 0", "0 1 0", "0 0 1"]) {
        obj.extend([b"usemtl ", *name, b"\nf 1 2 3\n"].concat());
        mtl.extend([b"newmtl ", *name, b"\nKd ", color.as_bytes(), b"\n"].concat());
    }
    let colors: Vec<_> = looks(&with_library(obj, mtl).model).iter().map(|look| look.1).collect();
    assert_eq!(colors, [Some([255, 0, 0]), Some([0, 255, 0]), Some([0, 0, 255])]);
}

#[test]
fn missing_materials_are_one_warning_and_keep_their_names() {
    let faces = format!("usemtl a\n{TRIANGLE}usemtl b\nf 3 2 1\n");
    let loaded = with_library(format!("mtllib gone.mtl\n{faces}"), "");
    let warning = "a.obj: drawn without the materials of \"gone.mtl\": there is no such file";
    assert_eq!(loaded.warnings, [warning]);
    assert_eq!(looks(&loaded.model), [("a", None, 1.0), ("b", None, 1.0)]);
    let loaded = with_library(format!("mtllib mixed.mtl\n{faces}"), "");
    assert_eq!(loaded.warnings, ["a.obj: no MTL file defines a, b; using the default colour"]);
}

#[test]
fn a_bad_line_in_a_library_costs_only_that_line() {
    let obj = format!("mtllib mixed.mtl\nusemtl a\n{TRIANGLE}");
    let loaded = with_library(obj, "newmtl a\nKd 1 0\nd 0.5\n");
    assert_eq!(looks(&loaded.model), [("a", None, 0.5)]);
    let warning = "a.obj: mixed.mtl:2: \"Kd 1 0\" is not understood, and is left out";
    assert_eq!(loaded.warnings, [warning]);
}

#[test]
fn a_model_whose_every_material_is_clear_is_drawn_opaque() {
    let obj = format!("mtllib mixed.mtl\nusemtl a\n{TRIANGLE}");
    assert_eq!(looks(&with_library(&obj, "newmtl a\nd 0\n").model)[0].2, 1.0);
    let loaded = with_library(obj + "usemtl b\nf 3 2 1\n", "newmtl a\nd 0\nnewmtl b\nd 1\n");
    assert_eq!(looks(&loaded.model)[0].2, 0.0);
}

#[test]
fn vertices_alone_are_points_in_their_colours() {
    let cloud = model("a.obj", "v 0 0 0 255 128 0\nv 1 1 1 1 1 1\n");
    assert_eq!(cloud.points().corners.items(), [0, 1]);
    assert_eq!(rgb(&cloud.vertex_attributes().colors.0), [Some([255, 128, 0]), Some([1, 1, 1])]);
}

#[test]
fn normals_after_the_coordinates_are_not_taken_for_colours() {
    assert_eq!(model("a.obj", "v 0 0 0 0 0 1\nv 1 1 1 0 -1 0\n").vertex_attributes().colors.0, []);
}

#[test]
fn the_unit_that_sketchup_or_maya_states_is_read() {
    let unit = |top: &str| model("a.obj", format!("{top}\r\n{TRIANGLE}")).unit_mm;
    assert_eq!(unit("# Alias OBJ Model File\n\n# File units = inches"), Some(25.4));
    assert_eq!(
        unit("# This file uses centimeters as units for non-parametric coordinates."),
        Some(10.0)
    );
    assert_eq!(unit("# This file uses quads"), None);
}

#[test]
fn zbrush_polypaint_colours_the_vertices() {
    let painted = model("a.obj", format!("{TRIANGLE}#MRGB ffff000000102030\r\n#MRGB ff0000ff\n"));
    assert_eq!(
        rgb(&painted.vertex_attributes().colors.0),
        [Some([255, 0, 0]), Some([16, 32, 48]), Some([0, 0, 255])]
    );
}

#[test]
fn free_form_surfaces_are_named() {
    let surface = "cstype bezier\nsurf 0 1 0 1 1 2 3\nend\n";
    assert!(error("a.obj", TRIANGLE.replace("f 1 2 3\n", surface)).contains("free-form"));
    let beside_faces = attempt("a.obj", format!("{TRIANGLE}{surface}")).unwrap();
    assert!(beside_faces.warnings[0].contains("free-form"));
}

#[test]
fn a_face_or_name_past_its_limit_is_refused() {
    let file = TRIANGLE.replace("1 2 3", &"1 ".repeat(1_000_001));
    assert_eq!(error("a.obj", file), "a.obj:4: past the limit of 1000000 corners in one face");
    let file = format!("g {}\n{TRIANGLE}", "a".repeat(5000));
    assert_eq!(error("a.obj", file), "a.obj:1: past the limit of 4096 bytes in a name");
}
