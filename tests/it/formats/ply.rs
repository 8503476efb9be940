use super::save::Mesh;
use super::*;

const MIXED: &str = include_str!("data/mixed.ply");

#[test]
fn faces_strips_edges_colours_and_normals_are_read() {
    let model = model("a.ply", MIXED);
    let corners: Vec<_> = model.faces().corners.iter().collect();
    assert_eq!(corners, [&[0, 1, 2, 3][..], &[0, 1, 3], &[1, 2, 3], &[0, 1, 2]]);
    assert_eq!(model.positions()[2].to_array(), [1.0, 0.5, 0.0]);
    assert_eq!(model.lines().corners.items(), [0, 2]);
    assert_eq!(
        rgb(&model.vertex_attributes().colors.0),
        [[255, 0, 0], [0, 255, 0], [0, 0, 255], [1; 3]].map(Some)
    );
    assert_eq!(rgb(&model.face_attributes().colors.0), [Some([0, 51, 255])]);
    assert_eq!(model.corner_attributes().normals.0, [glam::Vec3::Z; 13]);
}

#[test]
fn every_spelling_gives_the_same_faces() {
    let expected = faces(&model("a.ply", MIXED));
    for file in [
        format!("\u{feff}{}", MIXED.replace('\n', " \r\n")),
        MIXED.replace('\n', "\r"),
        MIXED.replace(' ', "\t"),
        MIXED.replace("comment every", "Créé par"),
        MIXED.replace("vertex_indices", "vertex_index"),
        MIXED.replace("nan", "-1.#QNAN"),
    ] {
        assert_eq!(faces(&model("a.ply", &file)), expected, "{file}");
    }
}

#[test]
fn errors_give_the_line_and_the_cause() {
    for (old, new, expected) in [
        ("4 0 1 2 3", "4 0 1 2 4", ":34: vertex 4 is used, but the file has 4, numbered from 0"),
        ("1. 0 0", "nan 0 0", ":30: a coordinate is not a finite number"),
        ("\n0 2\n", "\n0\n", ":36: \"0\" does not fit the header's edge element"),
        ("float x", "real x", ":5: \"property real x\" is not a valid header line"),
        ("camera 1", "camera 99", ": the file is cut short: its header promises 99 camera rows"),
        ("vertex_indices", "corners", ": the face element has no vertex_indices"),
    ] {
        assert_eq!(error("a.ply", MIXED.replace(old, new)), format!("a.ply{expected}"));
    }
}

#[test]
fn a_count_that_the_header_only_claims_is_refused() {
    let file = Mesh::hills(1).binary_ply("little", u32::to_le_bytes);
    let at = file.windows(8).position(|word| word == b"vertex 4").unwrap() + 7;
    let claim =
        |count: &str| error("a.ply", [&file[..at], count.as_bytes(), &file[at + 1..]].concat());
    assert!(claim("149000000").contains("cut short"));
    assert_eq!(claim("99999999999"), "a.ply: past the limit of 150000000 vertices");
}

#[test]
fn a_cloud_leaves_out_the_points_that_a_scanner_missed() {
    let cloud = Mesh { positions: vec![[1.0; 3], [f32::NAN; 3], [2.0; 3]], triangles: vec![] };
    let loaded = attempt("a.ply", cloud.text_ply()).unwrap();
    assert_eq!(loaded.model.positions(), [1.0, 2.0].map(glam::DVec3::splat));
    assert_eq!(loaded.model.points().corners.items(), [0, 1]);
    assert_eq!(loaded.warnings, ["a.ply: points without finite coordinates are left out: 1"]);
}

#[test]
fn a_binary_file_may_have_properties_of_any_name_and_type() {
    let header = "ply\nformat binary_big_endian 1.0\nelement vertex 1\nproperty float 强度\n\
        property float 分类\nproperty int64 X\nproperty uchar 3d error\nproperty uchar 3d error\n\
        property list uint64 short near\nproperty half y\nproperty int16 z\nend_header\n";
    let row: [&[u8]; 7] = [
        &[1; 8],
        &(-7_i64).to_be_bytes(),
        &[2; 2],
        &1_u64.to_be_bytes(),
        &[3; 2],
        &[0xc1, 0],
        &[0xff, 0xfe],
    ];
    let model = model("a.ply", [header.as_bytes(), &row.concat()].concat());
    assert_eq!(model.positions()[0].to_array(), [-7.0, -2.5, -2.0]);
}

#[test]
fn a_gaussian_splat_has_the_colour_of_its_constant_harmonic() {
    let names =
        ["x", "y", "z", "f_dc_0", "f_dc_1", "f_dc_2"].map(|it| format!("property float {it}\n"));
    let file = format!(
        "ply\nformat ascii 1.0\nelement vertex 1\n{}end_header\n0 0 0 1 0 -9\n",
        names.concat()
    );
    assert_eq!(model("a.ply", file).vertex_color(0).unwrap().0, [199, 128, 0]);
}
